package interp

import (
	"cmp"
	"slices"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

// Observer follows a thread through every instruction of the code that it watches.
type Observer interface {
	// Watches reports whether to follow that code. It must answer alike until it is set anew.
	Watches(*object.Code) bool
	// Observe is told of an event, which is valid only during the call. An error
	// that is no exception stops the program.
	Observe(t *object.Thread, e *Event) error
}

// EventKind says what an Event is about.
type EventKind uint8

// The kinds of event.
const (
	Instruction EventKind = iota // the instruction at Offset is next
	Enter                        // the frame starts, or is resumed
	Return                       // it returns Value
	Yield                        // it yields Value
	Raise                        // the exception Value arises in it, or reaches it
	Reraise                      // it raises the exception Value again, which a trace function is not told
	Escape                       // the exception Value leaves it
)

// Event is something that a watched frame does.
type Event struct {
	Kind   EventKind
	Frame  *object.Frame
	Offset int
	Value  object.Value

	// For an Instruction, the stacks as CPython of that version would have them.
	Stack  []object.Value // nil is NULL; it may be the frame's own registers
	Blocks []Block

	notes []note         // for the few slots of Stack that have one
	spare []object.Value // room for a Stack that differs from the registers
}

type note struct {
	slot int
	text string
}

// Note says what a slot of the value stack stands for, if its value does not show that.
func (e *Event) Note(slot int) string {
	for _, n := range e.notes {
		if n.slot == slot {
			return n.text
		}
	}
	return ""
}

// Block is an entry of the block stack, which versions before 3.11 have.
type Block struct {
	Type           string // "loop", "except", "finally" or "except-handler"
	Handler, Level int
}

// watch is a thread's state for being watched.
type watch struct {
	watched  bool     // by an observer, or a trace or profile function
	observer Observer // the host's
	monitor  Observer // the program's own, sys.monitoring
	event    Event

	diversions map[diversion]*ir.Form

	// While a trace function runs: for which event, and where it has jumped to.
	tracing *object.Str
	jumped  *ir.Instr
	// looped says that the last instruction was a jump backward.
	looped bool
}

// WatchAll is Watch for a main thread, and for every thread that starts later.
func WatchAll(t *object.Thread, o Observer) { Watch(t, inherited{o}) }

type inherited struct{ Observer }

func (t *thread) inheritObserver() {
	if main := t.Interp.Main; main != nil {
		if o, ok := threadOf(main).observer.(inherited); ok {
			t.observer = o
		}
		t.monitor = threadOf(main).monitor
		t.reconfigure()
	}
}

// Watch has an observer, or none, follow a thread from now on.
func Watch(t *object.Thread, o Observer) {
	threadOf(t).observer = o
	threadOf(t).reconfigure()
}

// Monitor has a second observer, or none, follow all threads from now on.
func Monitor(t *object.Thread, o Observer) {
	for _, each := range t.Interp.Threads {
		threadOf(each).monitor = o
		threadOf(each).reconfigure()
	}
}

func (t *thread) traced() bool { return !t.InTrace && (!t.Trace.IsNil() || !t.Profile.IsNil()) }

func (t *thread) observed(code *object.Code) bool {
	return !t.InTrace && (t.observer != nil && t.observer.Watches(code) || t.monitor != nil && t.monitor.Watches(code))
}

func (t *thread) watches(code *object.Code) bool { return t.traced() || t.observed(code) }

func (t *thread) reconfigure() {
	t.watched = t.observer != nil || t.monitor != nil || !t.Trace.IsNil() || !t.Profile.IsNil()
	t.updateLimit()
	if !t.watched {
		return
	}
	// A trace function may set another, and the frames under it must then report to that.
	defer func(was bool) { t.InTrace = was }(t.InTrace)
	t.InTrace = false
	for depth := 1; depth <= t.depth(); depth++ {
		rec := &t.records[depth]
		if form, site := locate(rec.instr(), rec.regs()); !form.Literal && !form.Departing && t.divert(rec) == nil && t.traced() {
			t.frameAt(depth).TracedLine = int32(form.Code.Data.PositionAt(int(site.Offset)).Line)
		}
	}
}

// observe runs an Observe.
func (t *thread) observe(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	if !t.watched || t.InTrace {
		return pc.Next(), r
	}
	var err error
	switch pc.Sub {
	case ir.ObserveStep:
		err = t.reportStep(ir.Ref[ir.Step](pc), r)
	case ir.ObserveResume:
		t.frameAt(t.depth()).TracedLine = 0
		err = t.reportResume()
	case ir.ObserveReturn:
		err = t.reportExit(Return, *r.at(pc.B), *r.at(pc.B))
	case ir.ObserveYield:
		err = t.reportExit(Yield, *r.at(pc.B), *r.at(pc.B))
	}
	if to := t.jumped; to != nil {
		if t.jumped = nil; err == nil {
			return to, r
		}
	}
	return t.proceed(err)
}

// tell passes an event of the running frame, other than an Instruction, to the observers.
func (t *thread) tell(kind EventKind, v object.Value) error {
	if t.observer == nil && t.monitor == nil {
		return nil
	}
	form, site := locate(t.here())
	if !t.observed(form.Code) {
		return nil
	}
	e := &t.event
	e.Kind, e.Frame, e.Offset, e.Value, e.Stack, e.Blocks = kind, t.frameAt(t.depth()), int(site.Offset), v, nil, e.Blocks[:0]
	return t.publish(form.Code)
}

// publish passes t.event to those who watch code, of whom there is at least one.
func (t *thread) publish(code *object.Code) error {
	if t.monitor == nil {
		return t.observer.Observe(&t.Thread, &t.event)
	}
	for _, o := range [...]Observer{t.observer, t.monitor} {
		if o != nil && o.Watches(code) {
			if err := o.Observe(&t.Thread, &t.event); err != nil {
				return err
			}
		}
	}
	return nil
}

var notes = [...]string{
	ir.Lasti: "index of the raising instruction", ir.ReturnAddress: "return address",
	ir.PendingReturn: "pending return", ir.PendingBreak: "pending break", ir.PendingContinue: "pending continue", ir.Silenced: "exception silenced",
}

// describeSpecial makes e.Stack, which is the registers, into what CPython would have.
func (e *Event) describeSpecial(step *ir.Step) {
	version, copied, deleted := step.Form.Code.Data.Version, false, 0
	for _, special := range step.Special {
		i := special.Index - deleted
		if text := notes[special.Role]; text != "" {
			e.notes = append(e.notes, note{i, text})
		}
		stale := special.Role == ir.Null && !e.Stack[i].IsNil()
		moves := special.Role == ir.SelfOrNull && (version == bytecode.V36 || e.Stack[i].IsNil() && version < bytecode.V313 && i > 0)
		if (stale || moves) && !copied {
			e.spare, copied = append(e.spare[:0], e.Stack...), true
			e.Stack = e.spare
		}
		switch {
		case stale:
			e.Stack[i] = object.Value{}
		case moves && version == bytecode.V36: // lowering added it
			e.Stack, deleted = slices.Delete(e.Stack, i, i+1), deleted+1
		case moves:
			e.Stack[i], e.Stack[i-1] = e.Stack[i-1], e.Stack[i]
		}
	}
}

func (t *thread) reportStep(step *ir.Step, r regs) error {
	if !t.Trace.IsNil() {
		if err := t.traceStep(step); err != nil || t.jumped != nil {
			return err
		}
	}
	if !t.observed(step.Form.Code) {
		return nil
	}
	e := &t.event
	e.Kind, e.Frame, e.Offset, e.Value = Instruction, t.frameAt(t.depth()), step.Offset, object.Value{}
	e.Stack, e.notes, e.Blocks = r.window(step.Form.Stack, step.Depth), e.notes[:0], e.Blocks[:0]
	if len(step.Special) > 0 {
		e.describeSpecial(step)
	}
	for _, b := range step.Blocks {
		e.Blocks = append(e.Blocks, Block{b.Type.String(), b.Handler, b.Level})
	}
	return t.publish(step.Form.Code)
}

func (t *thread) reportResume() error {
	if err := t.traceCall(); err != nil {
		return err
	}
	return t.tell(Enter, object.Value{})
}

// reportExit tells that the running frame stops; shown is what a trace function gets.
func (t *thread) reportExit(kind EventKind, v, shown object.Value) error {
	if err := t.traceReturn(shown, kind == Yield); err != nil {
		return err
	}
	return t.tell(kind, v)
}

// reportException, reportReraise and reportEscape return e, or what a watcher raised instead.
func (t *thread) reportException(e *object.Exception) error {
	if err := t.traceException(e); err != nil {
		return err
	}
	return cmp.Or(t.tell(Raise, e.Value()), error(e))
}

func (t *thread) reportReraise(e *object.Exception) error {
	return cmp.Or(t.tell(Reraise, e.Value()), error(e))
}

func (t *thread) reportEscape(e *object.Exception) error {
	return cmp.Or(t.reportExit(Escape, e.Value(), object.None), error(e))
}
