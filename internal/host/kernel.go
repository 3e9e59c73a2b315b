package host

// Kernel is Linux's own calls, for what has no meaning on other systems. Of the
// hosts, only [OS] on 64-bit Linux has it; without it, modules leave those functions out.
type Kernel interface {
	// Call makes the system call with that name. An argument is an int, an int64,
	// a string, or a []byte, which stands for its address.
	Call(name string, args ...any) (int, error)
	// SetIdentity makes one of the set*id calls, or setgroups, for all threads.
	SetIdentity(name string, ids ...int) error
	// Map and Unmap are mmap and munmap. If the memory may still be in use, Unmap leaves zeros there.
	Map(fd int, offset int64, size, protection, flags int) ([]byte, error)
	Unmap(memory []byte, inUse bool) error
	// SendMessage and ReceiveMessage are Send and Receive with control messages.
	SendMessage(fd int, p, control []byte, flags int, to Address) (int, error)
	ReceiveMessage(fd int, p, control []byte, flags int) (n, controlSize, resultFlags int, from Address, err error)
}
