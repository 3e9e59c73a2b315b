package host

import "os"

// flagMap pairs the flags of this package with those of the system.
type flagMap []struct{ ours, system int }

func (m flagMap) toSystem(flags int) (native int) {
	for _, f := range m {
		if flags&f.ours == f.ours {
			native |= f.system
		}
	}
	return native
}

// portableFlags are those of Open that package os has on every system.
var portableFlags = flagMap{
	{WriteOnly, os.O_WRONLY},
	{ReadWrite, os.O_RDWR},
	{Create, os.O_CREATE},
	{Exclusive, os.O_EXCL},
	{Truncate, os.O_TRUNC},
	{Append, os.O_APPEND},
}
