package interp

import (
	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

// call is the general path of every call instruction.
func (t *thread) call(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	t.save(pc)
	callee, first, count := *r.at(pc.B), pc.C, int(pc.K)
	hasSelf := pc.Sub&ir.CallsMethod != 0 && !r.at(first-ir.RegSize).IsNil()
	if hasSelf {
		first, count = first-ir.RegSize, count+1
	}
	var names *object.Tuple
	if pc.Op == ir.CallGeneral {
		names = ir.Ref[object.Tuple](pc)
	}
	args := r.window(first, count)
	if pc.N != 0 {
		return t.watchedCall(callee, args, names)
	}
	// withFirst puts one more argument in the free register before the others.
	withFirst := func(v object.Value) []object.Value {
		*r.at(first - ir.RegSize) = v
		return r.window(first-ir.RegSize, count+1)
	}
	switch {
	case callee.IsMethodDescriptor():
		native := object.Cast[object.Native](callee)
		if native.Owner == object.ListType && native.Name == "append" && hasSelf && count == 2 && names == nil {
			pc.Op = ir.CallAppend
			ir.SetRef(pc, native)
		}
		return t.finish(native.Call(&t.Thread, args, names))
	case callee.IsBuiltin():
		b := object.Cast[object.Builtin](callee)
		if kind := b.Native.Kind; kind == object.NativeMethod || kind == object.NativeClass {
			args = withFirst(b.Self)
		} else if count == 1 && pc.Sub == 0 && b.Native.Name == "len" && b.Native.Module == "builtins" && names == nil {
			pc.Op = ir.CallLen
			ir.SetRef(pc, b)
		} else if count == 1 && kind == object.NativeFunction && b.Native.F1 != nil && names == nil {
			return t.finish(b.Native.F1(&t.Thread, args[0]))
		}
		return t.finish(b.Native.Call(&t.Thread, args, names))
	case callee.IsFunction():
		return t.descend(object.Cast[object.Function](callee), object.Value{}, args, names, 0)
	case callee.Type().OwnCall() != nil && !hasSelf:
		if err := t.Enter(" while calling a Python object"); err != nil {
			return t.fail(err)
		}
		result, err := callee.Type().OwnCall().Call(&t.Thread, withFirst(callee), names)
		t.Leave()
		return t.finish(result, err)
	case callee.Shape().Kind == object.KindType:
		cls := object.Cast[object.Type](callee)
		if callee.Type() == object.TypeType && names == nil {
			if made, err := t.Construct(cls, args, object.Kwargs{}); !made.IsNil() || err != nil {
				return t.finish(made, err)
			}
		}
		if alloc := soleMaker(&t.Thread, cls); alloc != nil {
			return t.finish(alloc.Call(&t.Thread, withFirst(callee), names))
		}
		if alloc, init := t.NativeMakers(cls); alloc != nil {
			made, err := alloc.Call(&t.Thread, withFirst(callee), names)
			if err == nil {
				mark := t.Pin(made)
				_, err = init.Call(&t.Thread, withFirst(made), names)
				t.Unpin(mark)
			}
			return t.finish(made, err)
		}
	}
	return t.invoke(callee, args, names)
}

// callAppend is call for an instruction that has called list.append, whose list is mostly just full.
func (t *thread) callAppend(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	list := *r.at(pc.C - ir.RegSize)
	if r.at(pc.B).Header() != ir.Ref[object.Header](pc) || list.IsNil() || !list.IsExactList() {
		return t.call(pc, r)
	}
	t.save(pc)
	return t.finish(object.None, object.Cast[object.List](list).Append(&t.Thread, *r.at(pc.C)))
}

// soleMaker returns the __new__ of a static class that has no __init__ to run, or nil.
func soleMaker(t *object.Thread, cls *object.Type) *object.Native {
	if !cls.IsHeap() && cls != object.TypeType && t.Inherits(cls, object.ObjectType, object.SlotInit) {
		if alloc := object.Cast[object.Native](t.Special(cls, object.SlotNew)); alloc.Owner == cls {
			return alloc
		}
	}
	return nil
}

// invoke calls anything for the saved instruction, without leaving the loop if
// that comes down to a Python function.
func (t *thread) invoke(callee object.Value, args []object.Value, names *object.Tuple) (*ir.Instr, regs) {
	switch {
	case callee.IsFunction():
		return t.descend(object.Cast[object.Function](callee), object.Value{}, args, names, 0)
	case callee.IsMethod():
		if m := object.Cast[object.Method](callee); m.Func.IsFunction() {
			return t.descend(object.Cast[object.Function](m.Func), m.Self, args, names, 0)
		}
	case callee.Shape().Kind == object.KindType:
		cls := object.Cast[object.Type](callee)
		init := t.Special(cls, object.SlotInit)
		if !init.IsFunction() {
			break
		}
		if t.IsPlainClass(cls) {
			return t.descend(object.Cast[object.Function](init), t.NewInstance(cls), args, names, initializer)
		}
		if positional, _ := object.SplitArgs(args, names); t.IsPlainExceptionClass(cls) {
			return t.descend(object.Cast[object.Function](init), t.NewException(cls, positional).Value(), args, names, initializer)
		}
	case callee.Type().IsHeap():
		if method := t.Special(callee.Type(), object.SlotCall); !method.IsNil() && method.IsFunction() {
			return t.descend(object.Cast[object.Function](method), callee, args, names, 0)
		}
	}
	return t.finish(t.CallVector(callee, args, names))
}

// invokeWith is invoke with arguments that are in no registers.
func (t *thread) invokeWith(callee object.Value, args ...object.Value) (*ir.Instr, regs) {
	if m := object.Cast[object.Method](callee); callee.IsMethod() && m.Func.IsFunction() {
		return t.descend(object.Cast[object.Function](m.Func), m.Self, args, nil, 0)
	}
	return t.finish(t.Call(callee, args...))
}

// descend starts a call of fn, whose result goes to the saved instruction's R[A].
func (t *thread) descend(fn *object.Function, self object.Value, args []object.Value, names *object.Tuple, flags frameFlags) (*ir.Instr, regs) {
	return t.begin(t.push(fn, self, args, names, flags))
}

// begin goes on in a frame that has just been pushed, unless that failed.
func (t *thread) begin(pc *ir.Instr, r regs, err error) (*ir.Instr, regs) {
	if err != nil {
		return t.fail(err)
	}
	// The poll comes once the frame holds all that the call has made.
	if t.Countdown--; t.Countdown < 0 {
		t.save(pc)
		if err := t.poll(); err != nil {
			return t.fail(err)
		}
		return t.here()
	}
	return pc, r
}

// push makes a frame for fn(self, args...) above all others. self may be nil.
func (t *thread) push(fn *object.Function, self object.Value, args []object.Value, names *object.Tuple, flags frameFlags) (*ir.Instr, regs, error) {
	run, given := &fn.Code.Run, uint32(len(args))
	if !self.IsNil() {
		given++
	}
	var defaults []object.Value
	if missing := int(run.Arity) - int(given) - 1; missing > 0 && fn.Defaults != nil && missing <= len(fn.Defaults.Items) {
		defaults, given = fn.Defaults.Items[len(fn.Defaults.Items)-missing:], run.Arity-1
	}
	if start := t.current().top + framePrefix; run.Arity == given+1 && names == nil && start+run.FrameSize < t.limit && t.fp < t.fpLimit {
		r := regsAt(start)
		vars := r.window(0, int(run.Locals))
		if !self.IsNil() {
			vars[0] = self
			vars = vars[1:]
		}
		for i, v := range args {
			vars[i] = v
		}
		for i := len(args); i < len(vars); i++ {
			vars[i] = object.Value{}
		}
		for i, v := range defaults {
			vars[len(args)+i] = v
		}
		t.link(r, fn, self, start+run.FrameSize, flags)
		return entryOf(run), r, nil
	}
	form, err := t.formFor(fn.Code, false)
	if err != nil {
		return nil, regs{}, err
	}
	r, err := t.pushForm(form, fn, self, args, names, flags)
	return &form.Instrs[0], r, err
}

// framePrefix is the room before a pushed frame, for its function and an initializer's instance.
const framePrefix = 2 * uintptr(ir.RegSize)

func (t *thread) link(r regs, fn *object.Function, self object.Value, top uintptr, flags frameFlags) {
	*r.before(1) = fn.Value()
	if flags&initializer != 0 {
		*r.before(2) = self
	}
	t.fp += recordSize
	rec := t.current()
	rec.r, rec.top, rec.flags = r.address(), top, flags
}

// pushForm is push for any arguments, at any depth.
func (t *thread) pushForm(form *ir.Form, fn *object.Function, self object.Value, args []object.Value, names *object.Tuple, flags frameFlags) (regs, error) {
	if t.fp >= t.fpLimit {
		if err := t.makeRoom(); err != nil {
			return regs{}, err
		}
	}
	start, size := t.current().top, framePrefix+uintptr(form.Size)
	if start+size >= t.limit {
		var err error
		if start, err = t.nextChunk(size); err != nil {
			return regs{}, err
		}
		flags |= startedChunk
	}
	r := regsAt(start + framePrefix)
	vars := r.window(0, len(form.Code.Data.Locals))
	for i := range vars {
		vars[i] = object.Value{}
	}
	if err := t.bind(form, fn, self, args, names, vars); err != nil {
		return regs{}, err
	}
	if form.UsesNamespace {
		*r.at(form.Namespace) = fn.Globals.Value()
	}
	if flags&startedChunk != 0 {
		t.useChunk(t.chunk + 1)
	}
	t.link(r, fn, self, start+size, flags)
	return r, nil
}

// exit is where the loop goes to leave.
var exit = ir.Instr{Op: ir.Exit}

// leave is the general path of a return.
func (t *thread) leave(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	t.save(pc)
	if pc.Op == ir.ReturnK {
		return t.deliver(*pc.Const())
	}
	return t.deliver(*r.at(pc.B))
}

// deliver ends the running frame with its result.
func (t *thread) deliver(result object.Value) (*ir.Instr, regs) {
	flags, r := t.current().flags, t.current().regs()
	if flags&resumed != 0 {
		return t.complete(r.generator(), result)
	}
	t.pop()
	switch {
	case flags&entered != 0:
		t.result = result
		return &exit, regs{}
	case flags&initializer != 0:
		return t.finish(*r.before(2), t.CheckInitResult(result))
	case flags&operator != 0 && result.IsNotImplemented():
		pc, r := t.here()
		a, b := operands(pc, r)
		return t.finish(t.AfterDeclined(pc.Operator(), pc.Sub&ir.InPlace != 0, a, b))
	case flags&discarded != 0:
		return t.proceed(nil)
	}
	pc, r := t.here()
	*r.at(pc.A) = result
	return pc.Next(), r
}
