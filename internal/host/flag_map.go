package host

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
