package host

import (
	"context"
	"encoding/binary"
	"net"
	"net/netip"
	"strings"

	"golang.org/x/sys/unix"
)

// network is Linux's sockets.
type network struct{}

func (a Address) native() unix.Sockaddr {
	switch a.Family {
	case FamilyUnix:
		if strings.HasPrefix(a.Path, "@") { // which Go would take for an abstract name
			a.Path = "./" + a.Path
		}
		return &unix.SockaddrUnix{Name: a.Path}
	case FamilyIPv4:
		return &unix.SockaddrInet4{Port: a.Port, Addr: a.IP.As4()}
	case FamilyIPv6:
		return &unix.SockaddrInet6{Port: a.Port, Addr: a.IP.As16(), ZoneId: a.Scope}
	}
	return nil
}

func addressOf(native unix.Sockaddr) Address {
	switch a := native.(type) {
	case *unix.SockaddrUnix:
		name, abstract := strings.CutPrefix(a.Name, "@")
		if abstract && name != "" {
			name = "\x00" + name
		}
		return Address{Family: FamilyUnix, Path: name}
	case *unix.SockaddrInet4:
		return Address{Family: FamilyIPv4, IP: netip.AddrFrom4(a.Addr), Port: a.Port}
	case *unix.SockaddrInet6:
		return Address{Family: FamilyIPv6, IP: netip.AddrFrom16(a.Addr), Port: a.Port, Scope: a.ZoneId}
	}
	return Address{}
}

func (network) Socket(family, kind, protocol int) (int, error) {
	return counted(unix.Socket(family, kind|unix.SOCK_CLOEXEC, protocol))
}

func (network) SocketPair(family, kind, protocol int) (a, b int, err error) {
	ends, err := unix.Socketpair(family, kind|unix.SOCK_CLOEXEC, protocol)
	return ends[0], ends[1], failure(err)
}

func (network) Bind(fd int, address Address) error { return failure(unix.Bind(fd, address.native())) }
func (network) Listen(fd, backlog int) error       { return failure(unix.Listen(fd, backlog)) }
func (network) Shutdown(fd, how int) error         { return failure(unix.Shutdown(fd, how)) }

// withoutWaiting makes a call that has no flag for that.
func withoutWaiting(fd int, call func() error) error {
	if flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0); err == nil && flags&unix.O_NONBLOCK == 0 {
		if err := unix.SetNonblock(fd, true); err != nil {
			return failure(err)
		}
		defer unix.SetNonblock(fd, false)
	}
	return failure(call())
}

func (network) Accept(fd int) (accepted int, from Address, err error) {
	err = withoutWaiting(fd, func() (err error) {
		var native unix.Sockaddr
		accepted, native, err = unix.Accept4(fd, unix.SOCK_CLOEXEC)
		from = addressOf(native)
		return err
	})
	return accepted, from, err
}

func (network) Connect(fd int, address Address) error {
	return withoutWaiting(fd, func() error { return unix.Connect(fd, address.native()) })
}

func (network) Send(fd int, p []byte, flags int, to Address) (int, error) {
	return counted(unix.SendmsgN(fd, p, nil, to.native(), flags|unix.MSG_DONTWAIT))
}

func (network) Receive(fd int, p []byte, flags int) (int, Address, error) {
	n, from, err := unix.Recvfrom(fd, p, flags|unix.MSG_DONTWAIT)
	return max(n, 0), addressOf(from), failure(err)
}

func (network) SocketAddress(fd int, peer bool) (Address, error) {
	get := unix.Getsockname
	if peer {
		get = unix.Getpeername
	}
	native, err := get(fd)
	return addressOf(native), failure(err)
}

// SocketOption goes by the size asked for, since Go has no call for an option of any size.
func (network) SocketOption(fd, level, option int, p []byte) (int, error) {
	var data any
	var err error
	switch {
	case len(p) >= 16:
		data, err = unix.GetsockoptTimeval(fd, level, option)
	case len(p) >= 12:
		data, err = unix.GetsockoptUcred(fd, level, option)
	case len(p) >= 8:
		data, err = unix.GetsockoptLinger(fd, level, option)
	default:
		var n int
		n, err = unix.GetsockoptInt(fd, level, option)
		data = int32(n)
	}
	if err != nil {
		return 0, failure(err)
	}
	encoded, err := binary.Append(nil, binary.NativeEndian, data)
	return copy(p, encoded), failure(err)
}

func (network) SetSocketOption(fd, level, option int, p []byte) error {
	return failure(unix.SetsockoptString(fd, level, option, string(p)))
}

func (network) LookupHost(wake Wake, name string) (ips []netip.Addr, err error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	answer := make(chan []netip.Addr, 1)
	go func() {
		found, _ := net.DefaultResolver.LookupNetIP(ctx, "ip", name) // every failure is an unknown name
		answer <- found
	}()
	select {
	case <-wake:
		return nil, EINTR
	case ips = <-answer:
	}
	for i, ip := range ips {
		ips[i] = ip.Unmap()
	}
	return ips, nil
}
