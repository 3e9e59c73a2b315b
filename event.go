package pitu

import (
	"context"
	"strings"

	"github.com/pitu/pitu/internal/interp"
	"github.com/pitu/pitu/internal/object"
)

// EventKind says what an [Event] is about.
type EventKind string

// The kinds of event.
const (
	Instruction EventKind = "instruction" // the one at Offset is next
	Enter       EventKind = "enter"       // the frame starts, or is resumed
	Return      EventKind = "return"      // it returns Value
	Yield       EventKind = "yield"       // it yields Value
	Raise       EventKind = "raise"       // the exception Value arises in it, or reaches it
	Escape      EventKind = "escape"      // the exception Value leaves it
)

// Event is something that a frame does. Its methods work only while the observer is being told of it.
type Event struct {
	Kind EventKind
	Frame
	Offset int    // in CPython's bytecode
	Opcode string // of the instruction there
	Value  Value

	in    *Interpreter
	t     *object.Thread
	inner *interp.Event
}

// Stack returns the value stack before an instruction, top last. A NULL is given as None.
func (e *Event) Stack() (stack []Value) {
	if e.inner != nil {
		for _, v := range e.inner.Stack {
			stack = append(stack, e.in.wrap(e.t, v))
		}
	}
	return stack
}

// Locals returns the variables of a function's frame that have a value.
func (e *Event) Locals() map[string]Value {
	locals := map[string]Value{}
	if e.inner != nil {
		for i, name := range e.inner.Frame.Code.Data.Locals {
			if v := e.inner.Frame.Variable(i); !v.IsNil() {
				locals[name] = e.in.wrap(e.t, v)
			}
		}
	}
	return locals
}

// observer passes the engine's events on to Options.Observer.
type observer struct {
	in   *Interpreter
	tell func(context.Context, *Event) error
}

func (*observer) Watches(code *object.Code) bool {
	return !strings.HasPrefix(code.Data.Filename, "<frozen ") && !strings.HasPrefix(code.Data.Filename, libFolder)
}

var eventKinds = [...]EventKind{
	interp.Instruction: Instruction, interp.Enter: Enter, interp.Return: Return, interp.Yield: Yield, interp.Raise: Raise, interp.Escape: Escape,
}

func (o *observer) Observe(t *object.Thread, inner *interp.Event) error {
	code := inner.Frame.Code
	e := &Event{
		Kind: eventKinds[inner.Kind], Frame: Frame{code.Data.Filename, code.Data.Name, code.LineAt(inner.Offset)},
		Offset: inner.Offset, Opcode: code.Data.OpAt(inner.Offset).String(), Value: o.in.wrap(t, inner.Value),
		in: o.in, t: t, inner: inner,
	}
	t.InTrace = true // what the observer runs is not observed
	err := o.in.guard(t, true, func(c *hostCall) error {
		if err := o.tell(c, e); err != nil {
			return passOn{t.Halt(err)}
		}
		return nil
	})
	t.InTrace, e.inner = false, nil
	return err
}
