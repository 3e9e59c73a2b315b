package jit

import (
	"slices"

	"github.com/pitu/pitu/internal/ir"
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// origin follows an object from its pool, for as long as all that hold it are facts of one
// straight path: slots of the stack, and variables of inlined frames. When the last of them
// lets go, it returns to the pool. So a temporary, such as the key in d[x, y] or the
// product in a + b * c, costs no allocation.
type origin struct {
	pool    *pool
	escaped bool
}

// escape notes that something other than a fact may hold the value.
func (v *value) escape() {
	if v.origin != nil {
		v.origin.escaped, v.origin = true, nil
	}
}

// giveBack reclaims an operand if this was its last use. No guard may follow. It
// overwrites T0, T2 and the conditions.
func (c *compiler) giveBack(f *fact) {
	if f.origin != nil && f.p.place == inRegister && c.consumes(f.slot) {
		c.reclaim(f, func(other *fact) bool { return other != f })
	}
}

// reclaim returns f's object to its pool, unless it has escaped or a fact that stays holds it.
func (c *compiler) reclaim(f *fact, stays func(*fact) bool) {
	from := f.origin
	if from == nil || from.escaped || slices.ContainsFunc(c.facts, func(other *fact) bool { return other.origin == from && stays(other) }) {
		return
	}
	f.escape()
	r, isShared := c.pointerIn(f, T1), c.NewLabel()
	switch from.pool {
	case c.strPool(): // see setStr
		c.MemOpConst(Cmp, 8, At(r, object.OffsetText+length), 1)
		c.JumpIf(BelowOrEqual, isShared)
	case c.widePool():
		c.OpConst(Cmp, r, intTag)
		c.JumpIf(Equal, isShared)
	default:
		if f.shape == nil || f.object != nil { // a pattern's result may be None
			return
		}
	}
	for i := range from.pool.attrs {
		c.write(At(r, object.InlineOffset+i*object.ValueSize), loose(c.constant(object.Value{})))
	}
	c.release(r, from.pool)
	c.Bind(isShared)
}

// release puts the object in a register in a pool. It overwrites T0, T2 and the conditions.
func (c *compiler) release(r Reg, p *pool) {
	full := c.NewLabel()
	left := fixed(c, &p.left)
	c.Load(T0, left)
	c.OpConst(Cmp, T0, poolSize)
	c.JumpIf(AboveOrEqual, full)
	c.Store(p.place(T0), r)
	c.MemOpConst(Add, 8, left, 1)
	c.Bind(full)
}

// consumes reports whether the instruction in hand is the last to read a slot of the stack.
func (c *compiler) consumes(s slot) bool {
	overwritten := false
	effects(c.pc, func(ir.Reg) {}, func(reg ir.Reg) { overwritten = overwritten || c.slot(reg) == s })
	var room [3]int
	return s >= c.slot(c.frame.form.Stack) &&
		(overwritten || !slices.ContainsFunc(successors(c.frame.form, c.index, &room), func(next int) bool { return !c.frame.isDropped(next, s) }))
}
