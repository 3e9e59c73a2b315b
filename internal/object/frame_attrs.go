package object

import "github.com/pitu/pitu/internal/bytecode"

var frameNameClose = Name("close")

// Line returns the line that the frame is at, or -1 if its instruction has none.
func (f *Frame) Line(t *Thread) int { return f.Code.LineAt(f.Offset(t)) }

//py:get frame.f_lineno
func (f *Frame) lineAttr(t *Thread) Value { return knownNumber(f.Line(t)) }

//py:set frame.f_lineno
func (f *Frame) setLine(t *Thread, value Value) error {
	switch {
	case value.IsNil():
		return t.Raise(AttributeError, "cannot delete attribute")
	case value.Type() != IntType:
		return t.Raise(ValueError, "lineno must be an integer")
	case !t.InTrace || !f.IsLive():
		return t.Raise(ValueError, "f_lineno can only be set by a trace function")
	case !value.IsInt() || int64(int32(value.Int())) != value.Int():
		return t.Raise(ValueError, "lineno out of range")
	}
	return t.Interp.Engine.Jump(t, f, int(value.Int()))
}

//py:get frame.f_code
func (f *Frame) code() *Code { return f.Code }

//py:get frame.f_globals
func (f *Frame) globals() *Dict { return f.Func.Globals }

//py:get frame.f_builtins
func (f *Frame) builtins() *Dict { return f.Func.Builtins }

//py:get frame.f_trace
func (f *Frame) trace() Value { return f.Trace.OrNone() }

//py:set frame.f_trace
func (f *Frame) setTrace(t *Thread, value Value) {
	f.Trace = nilIfNone(value)
	t.Interp.Engine.Reconfigure(t)
}

//py:get frame.f_trace_lines
func (f *Frame) tracesLines() bool { return !f.SkipLines }

//py:set frame.f_trace_lines
func (f *Frame) setTracesLines(t *Thread, value Value) error {
	on := !f.SkipLines
	err := t.storeBool(&on, value)
	f.SkipLines = !on
	t.Interp.Engine.Reconfigure(t)
	return err
}

//py:get frame.f_trace_opcodes
func (f *Frame) tracesOpcodes() bool { return f.TraceOpcodes }

//py:set frame.f_trace_opcodes
func (f *Frame) setTracesOpcodes(t *Thread, value Value) error {
	err := t.storeBool(&f.TraceOpcodes, value)
	t.Interp.Engine.Reconfigure(t)
	return err
}

//py:def frame.__repr__()
func (f *Frame) repr(t *Thread) (Value, error) {
	return t.Interpolate("<frame at %s, file %R, line %d, code %s>", f.Value().Address(), f.Code.filename(t).Value(), f.Line(t), f.Code.Data.Name)
}

// clear drops the variables of a frame that has finished.
//
//py:def frame.clear()
func (f *Frame) clear(t *Thread) error {
	if f.Thread != nil {
		return t.Raise(RuntimeError, "cannot clear an executing frame")
	}
	if !f.Generator.IsNil() {
		if f.hasStarted(t) {
			return t.Raise(RuntimeError, "cannot clear a suspended frame")
		}
		generator := f.Generator
		t.finalize(generator) // a coroutine warns that it was never awaited
		if _, err := t.callSpecialIfAny(generator, frameNameClose); err != nil || f.IsLive() {
			return err
		}
	}
	f.Vars, f.ExtraLocals, f.Trace = nil, nil, Value{}
	return nil
}

// hasStarted reports whether a generator's frame has got to its first yield.
func (f *Frame) hasStarted(t *Thread) bool {
	offset := f.Offset(t)
	for _, in := range bytecode.Decode(f.Code.Data) {
		if in.Op == bytecode.YIELD_VALUE || in.Op == bytecode.YIELD_FROM {
			return offset >= in.Offset-2
		}
	}
	return false
}

// hasFastLocals reports whether the frame's local names are variables and not
// items of a namespace, as they are in a function or an inlined comprehension.
func (f *Frame) hasFastLocals() bool {
	for i, kind := range f.Code.Data.Kinds {
		if kind&bytecode.Hidden != 0 && !f.Variable(i).IsNil() {
			return true
		}
	}
	return f.Names.IsNil() || f.Code.Data.Flags&bytecode.Optimized != 0
}

//py:get frame.f_locals
func (f *Frame) localsAttr(t *Thread) Value {
	if f.hasFastLocals() {
		return localsProxyNew(t, LocalsProxyType, f).Value()
	}
	return f.Names
}

// Locals returns locals(): the namespace itself, or a snapshot of the variables.
func (f *Frame) Locals(t *Thread) (Value, error) {
	if !f.hasFastLocals() {
		return f.Names, nil
	}
	d := t.NewDict()
	if !f.Names.IsNil() {
		if err := d.Update(t, f.Names); err != nil {
			return Value{}, err
		}
	}
	return d.Value(), f.addVariables(t, d)
}

func (f *Frame) addVariables(t *Thread, d *Dict) error {
	for i, name := range f.Code.Data.Locals {
		if v := f.Variable(i); !v.IsNil() {
			d.SetStr(t, t.Intern(name), v)
		}
	}
	if f.ExtraLocals == nil {
		return nil
	}
	return d.Update(t, f.ExtraLocals.Value())
}
