package monitoring

import (
	"slices"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/interp"
	"github.com/pitu/pitu/internal/object"
)

// progress is what a running frame has just done. Some events are known only at its next instruction.
type progress struct {
	offset        int // of the last instruction
	line          int32
	callee, first object.Value // of a call of anything but a Python function
	raised        object.Value
	thrown        bool // it has been resumed with an exception
}

// Watches implements [interp.Observer].
func (mon *monitor) Watches(code *object.Code) bool {
	for id := range mon.tools {
		if mon.tools[id].events != 0 {
			return true
		}
	}
	w := mon.codes[code]
	return w != nil && w.events != [toolCount]eventSet{}
}

// A teller calls the tools about one frame, until one of them raises.
type teller struct {
	*monitor
	t    *object.Thread
	code *object.Code
	*watchedCode
	err error
}

// Observe implements [interp.Observer].
func (mon *monitor) Observe(t *object.Thread, e *interp.Event) error {
	f, offset, v := e.Frame, e.Offset, e.Value
	tl := teller{monitor: mon, t: t, code: f.Code, watchedCode: mon.watched(t, f.Code)}
	p := mon.frames[f]
	if p == nil { // it starts, or was in the middle of a call when the watch began
		p = &progress{offset: -1, line: tl.lines[max(offset/2-1, 0)]}
		mon.frames[f] = p
	}
	switch code := f.Code.Data; e.Kind {
	case interp.Enter:
		if p.line = -1; code.OpAt(offset) != bytecode.RESUME {
			p.thrown = code.Version >= bytecode.V311
		} else if code.Code[offset+1]&3 == 0 {
			tl.tell(pyStart, offset)
		} else {
			p.line = tl.lines[offset/2]
			tl.tell(pyResume, offset)
		}
	case interp.Instruction:
		tl.step(p, e)
	case interp.Raise:
		if p.thrown {
			tl.tell(pyThrow, offset, v)
		}
		tl.endCall(p, cRaise)
		p.offset, p.raised, p.thrown = -1, v, false
		tl.tell(raise, offset, v)
	case interp.Reraise:
		p.offset, p.raised = -1, v
		tl.tell(reraise, offset, v)
	default:
		delete(mon.frames, f)
		tl.tell([...]event{interp.Return: pyReturn, interp.Yield: pyYield, interp.Escape: pyUnwind}[e.Kind], offset, v)
	}
	return tl.err
}

// step tells how the frame came to an instruction, and of the instruction.
func (tl *teller) step(p *progress, e *interp.Event) {
	code, offset := tl.code.Data, e.Offset
	op := code.OpAt(offset)
	if op == bytecode.RESUME {
		return
	}
	tl.endCall(p, cReturn)
	if raised := p.raised; !raised.IsNil() {
		p.raised = object.Value{}
		tl.tell(exceptionHandled, offset, raised)
	} else if p.offset >= 0 {
		switch code.OpAt(p.offset) {
		case bytecode.JUMP_FORWARD, bytecode.JUMP_BACKWARD:
			tl.tell(jump, p.offset, object.Int(offset))
		case bytecode.FOR_ITER, bytecode.POP_JUMP_IF_TRUE, bytecode.POP_JUMP_IF_FALSE, bytecode.POP_JUMP_IF_NONE, bytecode.POP_JUMP_IF_NOT_NONE:
			tl.tell(branch, p.offset, object.Int(offset))
		}
	}
	former := p.line
	if p.offset, p.line = offset, tl.lines[offset/2]; p.line != former && p.line >= 0 {
		tl.tell(line, offset)
	}
	tl.tell(instruction, offset)
	if callee, first := tl.operands(op, e); !callee.IsNil() {
		if tl.tell(call, offset, callee, first); !callee.IsFunction() && !callee.IsMethod() && tl.err == nil {
			p.callee, p.first = callee, first
		}
	}
}

// operands returns what a call instruction of 3.13 calls, and its first argument.
func (tl *teller) operands(op bytecode.Op, e *interp.Event) (callee, first object.Value) {
	code := tl.code.Data
	if code.Version != bytecode.V313 || op != bytecode.CALL && op != bytecode.CALL_KW && op != bytecode.CALL_FUNCTION_EX {
		return callee, first
	}
	stack, count := e.Stack, int(code.Code[e.Offset+1])
	switch op {
	case bytecode.CALL_KW:
		stack = stack[:max(len(stack)-1, 0)]
	case bytecode.CALL_FUNCTION_EX:
		count++
	}
	if len(stack) < count+2 {
		return callee, first
	}
	stack, first = stack[len(stack)-count-2:], tl.missing
	if i := slices.IndexFunc(stack[1:], func(v object.Value) bool { return !v.IsNil() }); i >= 0 {
		first = stack[1+i]
	}
	if op == bytecode.CALL_FUNCTION_EX {
		all := first
		if first = tl.missing; (all.IsExactTuple() || all.IsExactList()) && len(object.Cast[object.List](all).Items) > 0 {
			first = object.Cast[object.List](all).Items[0]
		}
	}
	return stack[0], first
}

func (tl *teller) endCall(p *progress, how event) {
	if callee := p.callee; !callee.IsNil() {
		p.callee = object.Value{}
		tl.tell(how, p.offset, callee, p.first)
	}
}

// tell calls each tool that wants an event at that offset, the highest number first.
func (tl *teller) tell(e event, offset int, details ...object.Value) {
	asked := e
	if e >= cReturn {
		asked = call
	}
	for id := toolCount - 1; id >= 0 && tl.err == nil; id-- {
		callback, at := tl.tools[id].callbacks[e], place{id, offset, asked}
		if (tl.tools[id].events|tl.events[id])>>asked&1 == 0 || callback.IsNilOrNone() || tl.disabled[at] {
			continue
		}
		where := object.Int(offset)
		if e == line {
			where = object.Int(tl.lines[offset/2])
		}
		tl.t.InTrace = true
		result, err := tl.t.Call(callback, append([]object.Value{tl.code.Value(), where}, details...)...)
		if tl.t.InTrace, tl.err = false, err; result != tl.disable {
			continue
		}
		if e < raise {
			tl.disabled[at] = true
		} else {
			tl.tools[id].callbacks[e] = object.Value{}
			tl.err = tl.t.Raise(object.ValueError, "Cannot disable %s events. Callback removed.", e)
		}
	}
}
