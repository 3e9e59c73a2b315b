package socket

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// The flags of getaddrinfo and getnameinfo.
const (
	passive, canonicalName, numericHost = 1, 2, 4
	onlyNumericHost, onlyNumericService = 1, 2
)

// table returns the words of each line of one of the system's lists, without comments.
func table(t *object.Thread, file string) (rows [][]string) {
	data, _ := host.ReadFile(t.Interp.Host, file) // a missing list has no entries
	for line := range strings.Lines(string(data)) {
		line, _, _ = strings.Cut(line, "#")
		if words := strings.Fields(line); len(words) >= 2 {
			rows = append(rows, words)
		}
	}
	return rows
}

func familyOf(ip netip.Addr) int {
	if ip.Is4() {
		return host.FamilyIPv4
	}
	return host.FamilyIPv6
}

func unknownName(t *object.Thread) error {
	return t.RaiseArgs(object.State[state](t).lookupError, object.Int(-2), t.Sprintf("Name or service not known"))
}

// resolve returns the addresses of a host in a family, or in any for 0.
func resolve(t *object.Thread, name string, family int, numeric bool) (ips []netip.Addr, err error) {
	if ip, ok := parseNumericHost(name); ok {
		ips = append(ips, ip)
	} else if !numeric {
		for _, row := range table(t, "/etc/hosts") {
			ip, err := netip.ParseAddr(row[0])
			if err == nil && !slices.Contains(ips, ip) && slices.ContainsFunc(row[1:], func(s string) bool { return strings.EqualFold(s, name) }) {
				ips = append(ips, ip)
			}
		}
		if ips == nil && name == "localhost" {
			ips = append(ips, loopback(host.FamilyIPv4))
		} else if ips == nil {
			err := oscall.Blocking(t, func(wake host.Wake) (err error) {
				ips, err = t.Interp.Host.LookupHost(wake, name)
				return err
			})
			if _, refused := err.(host.Errno); err != nil && !refused {
				return nil, err
			}
		}
	}
	if ips = slices.DeleteFunc(ips, func(ip netip.Addr) bool { return family != 0 && familyOf(ip) != family }); len(ips) == 0 {
		return nil, unknownName(t)
	}
	return ips, nil
}

func loopback(family int) netip.Addr {
	if family == host.FamilyIPv4 {
		return netip.AddrFrom4([4]byte{127, 0, 0, 1})
	}
	return netip.IPv6Loopback()
}

func anyAddress(family int) netip.Addr {
	if family == host.FamilyIPv4 {
		return netip.IPv4Unspecified()
	}
	return netip.IPv6Unspecified()
}

// resolveOne also knows the two names that only bind and sendto take.
func resolveOne(t *object.Thread, name string, family int) (netip.Addr, error) {
	switch name {
	case "":
		return anyAddress(family), nil
	case "<broadcast>":
		name = "255.255.255.255"
	}
	ips, err := resolve(t, name, family, false)
	if err != nil {
		return netip.Addr{}, err
	}
	return ips[0], nil
}

// hostName returns the name of this machine.
//
//py:def gethostname()
func hostName(t *object.Thread) *object.Str { return t.DecodeFS(t.Interp.Host.Uname().Node) }

// hostByName returns the IPv4 address of a host.
//
//py:def gethostbyname(host, /)
func hostByName(t *object.Thread, name string) (string, error) {
	ip, err := resolveOne(t, name, host.FamilyIPv4)
	return ip.String(), err
}

func namesOf(t *object.Thread, ip netip.Addr) []string {
	for _, row := range table(t, "/etc/hosts") {
		if listed, err := netip.ParseAddr(row[0]); err == nil && listed == ip {
			return row[1:]
		}
	}
	return nil
}

// hostByAddress returns the name of a host, its other names, and its addresses.
//
//py:def gethostbyaddr(host, /)
//py:def gethostbyname_ex(host, /)
func hostByAddress(t *object.Thread, name string) (*object.Tuple, error) {
	ip, err := resolveOne(t, name, 0)
	if err != nil {
		return nil, err
	}
	var names []object.Value
	for _, known := range namesOf(t, ip) {
		names = append(names, t.DecodeFS(known).Value())
	}
	if names == nil {
		return nil, t.RaiseArgs(object.State[state](t).hostError, object.Int(1), t.Sprintf("Unknown host"))
	}
	return t.NewTuple(names[0], t.ListOf(names[1:]).Value(), t.NewList(t.Sprintf("%s", ip)).Value()), nil
}

// findService returns the first service that matches, over that protocol or over any for "".
func findService(t *object.Thread, protocol string, matches func(names []string, port int) bool) (name string, port int) {
	for _, row := range table(t, "/etc/services") {
		number, over, _ := strings.Cut(row[1], "/")
		if port, _ := strconv.Atoi(number); (protocol == "" || protocol == over) && matches(row, port) {
			return row[0], port
		}
	}
	return "", 0
}

// serviceByName returns the port of a service, such as 'http'.
//
//py:def getservbyname(servicename, protocolname=None, /)
func serviceByName(t *object.Thread, name, protocol string) (int, error) {
	found, port := findService(t, protocol, func(names []string, _ int) bool { return slices.Contains(names, name) })
	if found == "" {
		return 0, t.Raise(object.OSError, "service/proto not found")
	}
	return port, nil
}

// serviceByPort returns the name of the service that uses a port.
//
//py:def getservbyport(port, protocolname=None, /)
func serviceByPort(t *object.Thread, port int, protocol string) (string, error) {
	name, _ := findService(t, protocol, func(_ []string, listed int) bool { return listed == port })
	if name == "" {
		return "", t.Raise(object.OSError, "port/proto not found")
	}
	return t.DecodeFS(name).String(), nil
}

func portNumber(t *object.Thread, v object.Value) (int, error) {
	if v.IsNone() {
		return 0, nil
	}
	if t.HasIndex(v) {
		port, err := t.IndexOr(v, nil)
		return port & 0xffff, err
	}
	name, err := t.TextOrBytes(v)
	if err != nil {
		return 0, t.Raise(object.OSError, "Int or String expected")
	}
	if port, err := strconv.ParseUint(name, 10, 16); err == nil || name == "" {
		return int(port), nil
	}
	port, err := serviceByName(t, name, "")
	if err != nil {
		return 0, t.RaiseArgs(object.State[state](t).lookupError, object.Int(-8), t.Sprintf("Servname not supported for ai_socktype"))
	}
	return port, nil
}

// addressInfo returns the ways to reach a host and port, each as (family, type, proto, canonname, address).
//
//py:def getaddrinfo(host, port, family=0, type=0, proto=0, flags=0)
func addressInfo(t *object.Thread, node, service object.Value, family, kind, protocol, flags int) (*object.List, error) {
	port, err := portNumber(t, service)
	if err != nil {
		return nil, err
	}
	var ips []netip.Addr
	var name string
	if !node.IsNone() {
		if name, err = t.TextOrBytes(node); err == nil {
			ips, err = resolve(t, name, family, flags&numericHost != 0)
		}
	} else if service.IsNone() {
		err = unknownName(t)
	} else {
		choose := loopback
		if flags&passive != 0 {
			choose = anyAddress
		}
		for _, f := range [...]int{host.FamilyIPv4, host.FamilyIPv6} {
			if family == 0 || family == f {
				ips = append(ips, choose(f))
			}
		}
	}
	var ways []object.Value
	for _, ip := range ips {
		for _, way := range [...]struct{ kind, protocol int }{{stream, tcp}, {datagram, udp}, {raw, 0}} {
			if (kind == 0 || kind == way.kind) && (protocol == 0 || protocol == way.protocol) {
				canonical := object.EmptyStr
				if ways == nil && flags&canonicalName != 0 {
					canonical = t.DecodeFS(name)
				}
				address := addressValue(t, host.Address{Family: familyOf(ip), IP: ip, Port: port})
				ways = append(ways, t.NewTuple(object.Int(familyOf(ip)), object.Int(way.kind), object.Int(way.protocol), canonical.Value(), address).Value())
			}
		}
	}
	return t.ListOf(ways), err
}

// nameInfo returns the names of the host and the port in an address.
//
//py:def getnameinfo(sockaddr, flags, /)
func nameInfo(t *object.Thread, address object.Value, flags int) (*object.Tuple, error) {
	a, err := parseAddress(t, "getnameinfo", 0, address)
	if err != nil {
		return nil, err
	}
	node, service := a.IP.String(), strconv.Itoa(a.Port)
	if names := namesOf(t, a.IP); names != nil && flags&onlyNumericHost == 0 {
		node = names[0]
	}
	if name, err := serviceByPort(t, a.Port, ""); err == nil && flags&onlyNumericService == 0 {
		service = name
	}
	return t.NewTuple(t.DecodeFS(node).Value(), t.NewStr(service).Value()), nil
}
