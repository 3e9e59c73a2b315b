package socket

import (
	"encoding/binary"
	"net/netip"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/object"
)

// parseAddress reads an address of a family, or of either IP family for 0.
func parseAddress(t *object.Thread, function string, family int, v object.Value) (a host.Address, err error) {
	if a.Family = family; family == host.FamilyUnix {
		if s, ok := object.AsStr(v); ok {
			a.Path, err = t.EncodeFS(s)
		} else {
			a.Path, err = t.TextOrBytes(v)
		}
		if len(a.Path) >= 108 {
			err = t.Raise(object.OSError, "AF_UNIX path too long")
		}
		return a, err
	}
	label, longest := "AF_INET6", 4
	if family == host.FamilyIPv4 {
		label, longest = "AF_INET", 2
	} else if family != host.FamilyIPv6 && family != 0 {
		return a, t.Raise(object.OSError, "%s(): bad family", function)
	}
	tuple, ok := object.AsTuple(v)
	if !ok {
		return a, t.Raise(object.TypeError, "%s(): %s address must be tuple, not %s", function, label, v.TypeName())
	}
	if len(tuple.Items) < 2 || len(tuple.Items) > longest {
		return a, t.Raise(object.TypeError, "%s address must be a pair (host, port)", label)
	}
	name, err := t.TextOrBytes(tuple.Items[0])
	var numbers [3]int // the port, the flow and the scope
	for i := 1; i < len(tuple.Items) && err == nil; i++ {
		numbers[i-1], err = t.IndexOr(tuple.Items[i], nil)
	}
	if a.Port, a.Scope = numbers[0], uint32(numbers[2]); err != nil {
		return a, err
	}
	if a.Port != int(uint16(a.Port)) {
		return a, t.Raise(object.OverflowError, "%s(): port must be 0-65535.", function)
	}
	a.IP, err = resolveOne(t, name, family)
	return a, err
}

func addressValue(t *object.Thread, a host.Address) object.Value {
	switch {
	case a.Family == host.FamilyUnix && strings.HasPrefix(a.Path, "\x00"):
		return t.NewBytes(a.Path).Value()
	case a.Family == host.FamilyUnix:
		return t.DecodeFS(a.Path).Value()
	case a.Family == host.FamilyIPv4:
		return t.NewTuple(t.NewStr(a.IP.String()).Value(), object.Int(a.Port)).Value()
	case a.Family == host.FamilyIPv6:
		return t.NewTuple(t.NewStr(a.IP.WithZone("").String()).Value(), object.Int(a.Port), object.Int(0), object.Int(a.Scope)).Value()
	}
	return object.None
}

// parseLooseIPv4 reads the forms of inet_aton(3): one to four numbers as C spells
// them, of which the last fills all the bytes that are left.
func parseLooseIPv4(text string) (ip netip.Addr, ok bool) {
	var address uint64
	parts := strings.SplitN(strings.ToLower(text), ".", 4)
	for i, part := range parts {
		base, width := 10, 8
		if digits, hex := strings.CutPrefix(part, "0x"); hex {
			base, part = 16, digits
		} else if strings.HasPrefix(part, "0") {
			base = 8
		}
		if i == len(parts)-1 {
			width = 32 - 8*i
		}
		n, err := strconv.ParseUint(part, base, width)
		if err != nil {
			return ip, false
		}
		address = address<<width | n
	}
	return netip.AddrFromSlice(binary.BigEndian.AppendUint32(nil, uint32(address)))
}

// parseNumericHost reads an address that needs no resolver.
func parseNumericHost(text string) (netip.Addr, bool) {
	if ip, err := netip.ParseAddr(text); err == nil {
		return ip, true
	}
	return parseLooseIPv4(text)
}

func illegalAddress(t *object.Thread, function, text string) error {
	if strings.Contains(text, "\x00") {
		return t.Raise(object.ValueError, "embedded null character")
	}
	return t.Raise(object.OSError, "illegal IP address string passed to %s", function)
}

// packIP returns the bytes of an IP address.
//
//py:def inet_pton(af, ip, /)
func packIP(t *object.Thread, family int, text string) ([]byte, error) {
	ip, err := netip.ParseAddr(text)
	if err != nil || familyOf(ip) != family || ip.Zone() != "" {
		return nil, illegalAddress(t, "inet_pton", text)
	}
	return ip.AsSlice(), nil
}

// packIPv4 returns the four bytes of an address such as '192.0.2.1', or '127.1' for short.
//
//py:def inet_aton(ip_addr, /)
func packIPv4(t *object.Thread, text string) ([]byte, error) {
	end := strings.IndexAny(text+" ", " \t\n\v\f\r") // glibc ignores the rest
	ip, ok := parseLooseIPv4(text[:end])
	if !ok {
		return nil, illegalAddress(t, "inet_aton", text)
	}
	return ip.AsSlice(), nil
}

// unpackIP is the inverse of inet_pton.
//
//py:def inet_ntop(af, packed_ip, /)
func unpackIP(t *object.Thread, family int, packed []byte) (string, error) {
	ip, ok := netip.AddrFromSlice(packed)
	if !ok || familyOf(ip) != family {
		return "", t.Raise(object.ValueError, "invalid length of packed IP address string")
	}
	return ip.String(), nil
}

// unpackIPv4 is the inverse of inet_aton.
//
//py:def inet_ntoa(packed_ip, /)
func unpackIPv4(t *object.Thread, packed []byte) (string, error) {
	if len(packed) != 4 {
		return "", t.Raise(object.OSError, "packed IP wrong length")
	}
	return unpackIP(t, host.FamilyIPv4, packed)
}
