package host

import "net/netip"

// Network works on sockets, which are descriptors. No call waits: where it
// would, it fails with EAGAIN or EINPROGRESS, and the caller polls.
type Network interface {
	Socket(family, kind, protocol int) (int, error)
	SocketPair(family, kind, protocol int) (a, b int, err error)
	Bind(fd int, address Address) error
	Listen(fd, backlog int) error
	Accept(fd int) (int, Address, error)
	Connect(fd int, address Address) error
	// Send goes to the peer if the address is zero.
	Send(fd int, p []byte, flags int, to Address) (int, error)
	Receive(fd int, p []byte, flags int) (int, Address, error)
	Shutdown(fd, how int) error
	// SocketAddress returns the address of this end, or of the peer.
	SocketAddress(fd int, peer bool) (Address, error)
	// SocketOption reads an option into p, and returns its size.
	SocketOption(fd, level, option int, p []byte) (int, error)
	SetSocketOption(fd, level, option int, p []byte) error
	// LookupHost asks the system's resolver for the addresses of a name. It is the one call that waits.
	LookupHost(wake Wake, name string) ([]netip.Addr, error)
}

// The families of addresses.
const (
	FamilyUnix = 1
	FamilyIPv4 = 2
	FamilyIPv6 = 10
)

// Address is one end of a socket.
type Address struct {
	Family int
	IP     netip.Addr
	Port   int
	Scope  uint32
	Path   string // of FamilyUnix; an abstract name starts with a null byte
}

// noNetwork refuses all sockets.
type noNetwork struct{}

// Socket is refused.
func (noNetwork) Socket(_, _, _ int) (int, error) { return -1, EACCES }

// SocketPair is refused.
func (noNetwork) SocketPair(_, _, _ int) (a, b int, err error) { return -1, -1, EACCES }

// Bind finds no socket.
func (noNetwork) Bind(int, Address) error { return ENOTSOCK }

// Listen finds no socket.
func (noNetwork) Listen(_, _ int) error { return ENOTSOCK }

// Accept finds no socket.
func (noNetwork) Accept(int) (int, Address, error) { return -1, Address{}, ENOTSOCK }

// Connect finds no socket.
func (noNetwork) Connect(int, Address) error { return ENOTSOCK }

// Send finds no socket.
func (noNetwork) Send(int, []byte, int, Address) (int, error) { return 0, ENOTSOCK }

// Receive finds no socket.
func (noNetwork) Receive(int, []byte, int) (int, Address, error) { return 0, Address{}, ENOTSOCK }

// Shutdown finds no socket.
func (noNetwork) Shutdown(_, _ int) error { return ENOTSOCK }

// SocketAddress finds no socket.
func (noNetwork) SocketAddress(int, bool) (Address, error) { return Address{}, ENOTSOCK }

// SocketOption finds no socket.
func (noNetwork) SocketOption(_, _, _ int, _ []byte) (int, error) { return 0, ENOTSOCK }

// SetSocketOption finds no socket.
func (noNetwork) SetSocketOption(_, _, _ int, _ []byte) error { return ENOTSOCK }

// LookupHost finds no host.
func (noNetwork) LookupHost(Wake, string) ([]netip.Addr, error) { return nil, ENOENT }
