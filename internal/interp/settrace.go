package interp

import (
	"slices"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

// The events of sys.settrace and sys.setprofile.
var (
	eventCall       = object.Name("call")
	eventLine       = object.Name("line")
	eventOpcode     = object.Name("opcode")
	eventReturn     = object.Name("return")
	eventYield      = object.Name("return") // told apart by its address
	eventException  = object.Name("exception")
	eventCCall      = object.Name("c_call")
	eventCReturn    = object.Name("c_return")
	eventCException = object.Name("c_exception")
)

// callHook calls a trace or profile function about the running frame, with tracing off.
func (t *thread) callHook(hook object.Value, event *object.Str, arg object.Value) (object.Value, error) {
	f, outer := t.frameAt(t.depth()), t.tracing
	f.Seen, t.InTrace, t.tracing = true, true, event
	result, err := t.Call(hook, f.Value(), event.Value(), arg)
	t.InTrace, t.tracing = false, outer
	return result, err
}

// trace tells the frame's trace function, or for a call the thread's. One that
// raises is switched off.
func (t *thread) trace(event *object.Str, arg object.Value) error {
	if t.Trace.IsNil() || t.InTrace {
		return nil
	}
	f, hook := t.frameAt(t.depth()), t.Trace
	if event != eventCall {
		if hook = f.Trace; hook.IsNilOrNone() {
			return nil
		}
	}
	switch result, err := t.callHook(hook, event, arg); {
	case err != nil:
		t.Trace, f.Trace = object.Value{}, object.Value{}
		t.reconfigure()
		return err
	case !result.IsNone():
		f.Trace = result
	}
	return nil
}

func (t *thread) profile(event *object.Str, arg object.Value) error {
	if t.Profile.IsNil() || t.InTrace {
		return nil
	}
	_, err := t.callHook(t.Profile, event, arg)
	if err != nil {
		t.Profile = object.Value{}
		t.reconfigure()
	}
	return err
}

func (t *thread) traceCall() error {
	if err := t.trace(eventCall, object.None); err != nil {
		return err
	}
	return t.profile(eventCall, object.None)
}

func (t *thread) traceReturn(v object.Value, yields bool) error {
	event := eventReturn
	if yields {
		event = eventYield
	}
	if err := t.trace(event, v); err != nil {
		return err
	}
	return t.profile(event, v)
}

func (t *thread) traceException(e *object.Exception) error {
	if t.Trace.IsNil() {
		return nil
	}
	return t.trace(eventException, t.NewTuple(e.Type().Value(), e.Value(), object.OrNone(e.Traceback)).Value())
}

// traceStopIteration tells of the end of a Python iterator, as if it had raised.
func (t *thread) traceStopIteration(result object.Value) error {
	if e, ok := t.RaiseStopIteration(result).(*object.Exception); ok {
		return t.traceException(e)
	}
	return nil
}

// traceStep tells of a new line, or a new turn of a loop within one, and of the instruction.
func (t *thread) traceStep(step *ir.Step) error {
	f := t.frameAt(t.depth())
	newLine := step.StartsLine && (int(f.TracedLine) != step.Line || t.looped)
	t.looped = step.Op == bytecode.JUMP_BACKWARD && f.Code.Data.Version >= bytecode.V311
	if f.TracedLine = int32(step.Line); newLine && !f.SkipLines {
		if err := t.trace(eventLine, object.None); err != nil || t.jumped != nil {
			return err
		}
	}
	if f.TraceOpcodes && step.Op != bytecode.RESUME {
		return t.trace(eventOpcode, object.None)
	}
	return nil
}

// watchedCall is a call in the literal form, where a profile function hears of built-ins.
func (t *thread) watchedCall(callee object.Value, args []object.Value, names *object.Tuple) (*ir.Instr, regs) {
	shown := callee
	if callee.IsMethod() {
		shown = object.Cast[object.Method](callee).Func
	}
	if t.Profile.IsNil() || t.InTrace {
		return t.invoke(callee, args, names)
	}
	if pos, _ := object.SplitArgs(args, names); callee.IsMethodDescriptor() && len(pos) > 0 {
		var err error
		if shown, err = t.Bind(callee, pos[0], pos[0].Type()); err != nil {
			return t.fail(err)
		}
	}
	if !shown.IsBuiltin() {
		return t.invoke(callee, args, names)
	}
	if err := t.profile(eventCCall, shown); err != nil {
		return t.fail(err)
	}
	v, err := t.CallVector(callee, args, names)
	event := eventCReturn
	if err != nil {
		event = eventCException
	}
	if failure := t.profile(event, shown); failure != nil {
		err = failure
	}
	return t.finish(v, err)
}

// Jump moves the frame that a trace function is being told of to the start of a line.
func (Engine) Jump(ot *object.Thread, f *object.Frame, line int) error {
	t, code := threadOf(ot), f.Code.Data
	refuse := func(format string, args ...any) error { return t.Raise(object.ValueError, format, args...) }
	switch {
	case t.tracing == nil || f.Thread != ot:
		return refuse("f_lineno can only be set by a trace function")
	case t.tracing == eventCall:
		return refuse("can't jump from the 'call' trace event of a new frame")
	case t.tracing != eventLine && t.tracing != eventOpcode:
		return refuse("can only jump from a 'line' trace event")
	case line < code.FirstLine:
		return refuse("line %d comes before the current code block", line)
	}
	rec := &t.records[f.Depth]
	if rec.instr().Op != ir.Observe || rec.instr().Sub != ir.ObserveStep {
		return refuse("f_lineno can only be set by a trace function")
	}
	form, _ := locate(rec.instr(), rec.regs())
	from := ir.Ref[ir.Step](rec.instr())
	wanted := line
	line = -1
	for span := range code.Spans() {
		if n := int(span.Line); n >= wanted && (line < 0 || n < line) {
			line = n
		}
	}
	if line < 0 {
		return refuse("line %d comes after the current code block", wanted)
	}
	var best *ir.Instr
	complaint, previous := "code may be unreachable.", -1
	for in, to := range form.Steps {
		starts := to.Line == line && previous != line && in.Sub == ir.ObserveStep
		if to.Line >= 0 {
			previous = to.Line
		}
		if !starts {
			continue
		}
		if reason := jumpFault(from, to); reason != "" {
			complaint = reason
		} else if best == nil || to.Depth > ir.Ref[ir.Step](best).Depth {
			best = in
		}
	}
	if best == nil {
		return refuse("%s", complaint)
	}
	return t.land(f, form, from, best)
}

// jumpFault says why the stack at one step cannot be cut down to serve another, or returns "".
func jumpFault(from, to *ir.Step) string {
	fits := to.Depth <= from.Depth && slices.Equal(from.Blocks[:min(len(from.Blocks), len(to.Blocks))], to.Blocks)
	for i := 0; fits && i < to.Depth; i++ {
		have, want := from.Role(i), to.Role(i)
		fits = have == want || want == ir.Null || want == ir.Plain && have != ir.Null && have != ir.SelfOrNull && have != ir.Saved
	}
	if fits {
		return ""
	}
	switch to.Role(to.Depth - 1) {
	case ir.Exception:
		return "can't jump into an 'except' block as there's no exception"
	case ir.Lasti:
		return "can't jump into a re-raising block as there's no location"
	case ir.Iterator:
		return "can't jump into the body of a for loop"
	}
	return "incompatible stacks"
}

// land makes a frame fit to go on at an Observe.
func (t *thread) land(f *object.Frame, form *ir.Form, from *ir.Step, at *ir.Instr) error {
	to, r, unbound := ir.Ref[ir.Step](at), t.records[f.Depth].regs(), 0
	for i, v := range f.Vars {
		if v.IsNil() {
			unbound++
		}
		// The code from there on does not check for what it has proved.
		if v.IsNil() && to.IsBound(i) && form.Code.Data.Kinds[i]&(bytecode.Cell|bytecode.Free) != 0 {
			return t.Raise(object.ValueError, "incompatible stacks")
		}
	}
	if unbound > 0 {
		if err := t.Warn(object.RuntimeWarning, 0, "assigning None to %d unbound local%s", unbound, object.Plural(unbound)); err != nil {
			return err
		}
		for i, v := range f.Vars {
			f.Vars[i] = v.OrNone()
		}
	}
	for i := from.Depth - 1; i >= to.Depth; i-- {
		if from.Role(i) == ir.Exception {
			t.Handled, _ = object.AsException(*r.at(form.Stack + ir.Reg(i)*ir.RegSize))
		}
	}
	t.records[f.Depth].setInstr(at)
	f.TracedLine, t.jumped, t.looped = int32(to.Line), at, false
	return nil
}
