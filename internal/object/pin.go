package object

// Pin keeps v alive for the finaliser's walk, which cannot see Go's stack, until
// Unpin gets the result.
func (t *Thread) Pin(v Value) int {
	t.pinned = append(t.pinned, v)
	return len(t.pinned) - 1
}

// pinArgs is Pin for self, unless it is nil, and then each of args.
func (t *Thread) pinArgs(self Value, args []Value) int {
	mark := len(t.pinned)
	if !self.IsNil() {
		t.pinned = append(t.pinned, self)
	}
	for _, v := range args {
		t.pinned = append(t.pinned, v)
	}
	return mark
}

// Pinned returns the values of that Pin and all later ones, as arguments for CallVector.
func (t *Thread) Pinned(mark int) []Value { return t.pinned[mark:len(t.pinned):len(t.pinned)] }

// Repin makes that Pin keep v instead.
func (t *Thread) Repin(mark int, v Value) { t.pinned[mark] = v }

// Unpin undoes that Pin and all later ones.
func (t *Thread) Unpin(mark int) {
	for i := mark; i < len(t.pinned); i++ {
		t.pinned[i] = Value{}
	}
	t.pinned = t.pinned[:mark]
}
