package jit

import (
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// A generator's registers lie outside the register stack, so no frame can follow them.
// The frames of its callees are therefore lodged on the machine's stack, and move to the
// top of the register stack if they have to become real. Go does not scan them there, and
// need not: they move before any Go code runs.
const (
	lodging       slot = 1 << 28 // the first such slot
	lodgingSize   slot = 48 * slotSize
	lodgingOffset slot = 32 // from the stack pointer, past a return address and the words of enter
)

// lodged returns a bit for each lodged slot that holds a value, when f stands as for
// pushFrames. Any other slot may hold what the collector must not see.
func (f *frame) lodged(index int) (slots uint64) {
	if f.parent == nil {
		return 0
	}
	first, end := f.base-slotSize, f.base+slot(f.form.Namespace)
	if f.constructs {
		first -= slotSize
	}
	for s := first; s < min(f.base+slot(f.form.Size), lodging+lodgingSize); s += slotSize {
		if s < end || index >= 0 && s >= f.base+slot(f.form.Stack) && !f.isDropped(index, s) {
			slots |= 1 << ((s - lodging) / slotSize)
		}
	}
	return slots | f.parent.lodged(f.call)
}

// emitMoveLodgers emits the routine that moves the slots in the mask T0, and points Frame at where the first would be.
func (w *routineWriter) emitMoveLodgers(layout *Layout) {
	w.Load(Frame, At(Thread, layout.Record))
	w.Load(Frame, At(Frame, layout.RecordTop))
	w.Const(T1, 0)
	next, skip := w.here(), w.NewLabel()
	w.Move(T2, T0)
	w.OpConst(And, T2, 1)
	w.JumpIf(Equal, skip)
	for _, half := range [...]int{0, number} {
		w.Load(T2, Indexed(Stack, T1, 1).Plus(8+int(lodgingOffset)+half))
		w.Store(Indexed(Frame, T1, 1).Plus(half), T2)
	}
	w.Bind(skip)
	w.OpConst(Add, T1, int64(object.ValueSize))
	w.ShiftConst(RightUnsigned, T0, 1)
	w.JumpIf(NotEqual, next)
	w.Return()
}
