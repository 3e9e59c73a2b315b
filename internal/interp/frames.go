package interp

import (
	"math/bits"
	"slices"

	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

// fillFrame makes f a Frame whose variables are the registers r.
func (t *thread) fillFrame(f *object.Frame, form *ir.Form, r regs) *object.Frame {
	t.Charge(160 + len(form.Code.Data.Locals)*object.ValueSize)
	f.Shape = object.FrameType.InstanceShape()
	f.Func, f.Code, f.Vars = r.function(), form.Code, r.window(0, len(form.Code.Data.Locals))
	if form.UsesNamespace {
		f.Names = *r.at(form.Namespace)
	} else if form.TopLevel {
		f.Names = f.Func.Globals.Value()
	}
	return f
}

// frameAt returns the Frame of the call at a depth, making it if need be.
func (t *thread) frameAt(depth int) *object.Frame {
	if depth < 1 {
		return nil
	}
	rec := &t.records[depth]
	if rec.flags&resumed != 0 {
		f := rec.regs().generator().frameObject(t)
		f.Thread, f.Depth = &t.Thread, depth
		return f
	}
	if rec.flags&hasFrame == 0 {
		form, _ := locate(rec.instr(), rec.regs())
		t.addFrame(depth, form)
	}
	return t.frames[depth].Frame
}

// stackFrame is the Frame of a call on the stack, and room for its variables once that has ended.
type stackFrame struct {
	*object.Frame
	room []object.Value
}

// newFrame allocates a Frame, or a struct that starts with one, together with room for n variables if they are few.
func newFrame[F any](n int) (*F, []object.Value) {
	switch {
	case n <= 1:
		b := new(withValues[F, [1]object.Value])
		return &b.head, b.values[:0]
	case n <= 3:
		b := new(withValues[F, [3]object.Value])
		return &b.head, b.values[:0]
	case n <= 6:
		b := new(withValues[F, [6]object.Value])
		return &b.head, b.values[:0]
	case n <= 10:
		b := new(withValues[F, [10]object.Value])
		return &b.head, b.values[:0]
	}
	return new(F), nil
}

// passThrough is arrive and then retireFrame, for a call that has no Frame and that e is about to end.
func (t *thread) passThrough(e *object.Exception, form *ir.Form, site *ir.Site) {
	both, room := newFrame[struct {
		frame object.Frame
		entry object.Traceback
	}](len(form.Code.Data.Locals))
	f := t.fillFrame(&both.frame, form, t.current().regs())
	f.Vars, f.Depth, f.LastOffset = keepValues(room, f.Vars), t.depth(), int(site.Offset)
	if t.records[f.Depth-1].flags&hasFrame != 0 {
		f.LastBack = t.frames[f.Depth-1].Frame
	}
	t.addToTraceback(e, &both.entry, f, site)
}

// keepValues copies values, into room if they fit. For a few, a loop is quicker than Go's calls.
func keepValues(room, values []object.Value) []object.Value {
	if len(values) > cap(room) {
		return slices.Clone(values)
	}
	room = room[:len(values)]
	for i, v := range values {
		room[i] = v
	}
	return room
}

func (t *thread) addFrame(depth int, form *ir.Form) {
	var f stackFrame
	f.Frame, f.room = newFrame[object.Frame](len(form.Code.Data.Locals))
	rec := &t.records[depth]
	t.fillFrame(f.Frame, form, rec.regs())
	if f.Thread, f.Depth = &t.Thread, depth; depth >= len(t.frames) {
		t.frames = append(t.frames, make([]stackFrame, len(t.records)-len(t.frames))...)
	}
	t.frames[depth] = f
	rec.flags |= hasFrame
}

// retireFrame parts the running call's Frame from the stack, which it outlives.
func (t *thread) retireFrame() {
	depth := t.depth()
	f := t.frames[depth]
	t.frames[depth] = stackFrame{}
	f.Vars = keepValues(f.room, f.Vars)
	t.markEnded(f.Frame)
}

// markEnded notes where the running frame f stopped. Its caller gets a Frame only
// if a program has seen f: else each caught exception would make one for every
// call beneath it.
func (t *thread) markEnded(f *object.Frame) {
	if f.LastOffset == 0 {
		_, site := locate(t.here())
		f.LastOffset = int(site.Offset)
	}
	if back := f.Depth - 1; back > 0 && (f.Seen || t.records[back].flags&hasFrame != 0) {
		f.LastBack = t.frameAt(back)
		f.LastBack.Seen = f.LastBack.Seen || f.Seen
	}
	f.Thread, f.Generator = nil, object.Value{}
}

// Frame returns the frame that many calls up.
func (Engine) Frame(ot *object.Thread, up int) *object.Frame {
	t := threadOf(ot)
	f := t.frameAt(t.depth() - up)
	if f != nil {
		f.Seen = true
	}
	return f
}

// Caller returns the function of the frame that many calls up.
func (Engine) Caller(ot *object.Thread, up int) *object.Function {
	t := threadOf(ot)
	if depth := t.depth() - up; depth > 0 {
		return t.records[depth].regs().function()
	}
	return nil
}

// Offset returns where a live frame stands.
func (Engine) Offset(f *object.Frame) int {
	if f.Thread == nil {
		return int(object.Cast[generator](f.Generator).site().Offset)
	}
	rec := &threadOf(f.Thread).records[f.Depth]
	_, site := locate(rec.instr(), rec.regs())
	return blamed(rec.instr(), rec.regs(), site)
}

// Back returns the caller of a live frame.
func (e Engine) Back(f *object.Frame) *object.Frame {
	if f.Thread == nil {
		return nil
	}
	return e.Frame(f.Thread, threadOf(f.Thread).depth()-f.Depth+1)
}

// Roots visits the values that the thread's frames still use.
func (Engine) Roots(ot *object.Thread, visit func(object.Value)) {
	t := threadOf(ot)
	for depth := 1; depth <= t.depth(); depth++ {
		rec := &t.records[depth]
		if rec.flags&(resumed|initializer) != 0 {
			visit(*rec.regs().before(2))
		}
		if rec.flags&hasFrame != 0 {
			visit(t.frames[depth].Value())
		}
		// A callee's frame may start among the operands, and then it speaks for them.
		end := rec.top
		if callee := &t.records[min(depth+1, t.depth())]; callee.r > rec.r && callee.r < rec.top {
			end = callee.r
		} else if rec.flags&resumed != 0 {
			end = ^uintptr(0)
		}
		visitFrame(rec.instr(), rec.regs(), end, visit)
	}
}

// visitFrame visits the registers below the address end that are in use at pc.
func visitFrame(pc *ir.Instr, r regs, end uintptr, visit func(object.Value)) {
	form, site := locate(pc, r)
	each := func(reg ir.Reg) {
		if v := *r.at(reg); !v.IsNil() && !v.IsScalar() && r.address()+uintptr(reg) < end {
			visit(v.Header().Value()) // without a cursor's position
		}
	}
	visit(r.function().Value())
	for reg := ir.Reg(0); reg < form.Namespace; reg += ir.RegSize {
		each(reg)
	}
	if form.UsesNamespace {
		each(form.Namespace)
	}
	for live := site.Live; live != 0; live &= live - 1 {
		each(form.Stack + ir.Reg(bits.TrailingZeros32(live))*ir.RegSize)
	}
	for i := int32(32); i < site.Depth; i++ {
		each(form.Stack + ir.Reg(i)*ir.RegSize)
	}
}
