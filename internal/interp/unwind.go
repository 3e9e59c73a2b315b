package interp

import (
	"math/bits"

	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

// fail raises err at the saved instruction, and returns its handler.
func (t *thread) fail(err error) (*ir.Instr, regs) { return t.unwind(err, false) }

// passable are the flags that mean nothing to an exception.
const passable = initializer | operator | discarded

// unwind finds the handler of err, ending frames until one has it. again says
// that the running frame is in the exception's traceback already.
func (t *thread) unwind(err error, again bool) (*ir.Instr, regs) {
	for ; ; again = false {
		form, site := locate(t.here())
		if e, catchable := err.(*object.Exception); catchable && site.Handler < 0 && site.Owned == 0 && t.current().flags&^passable == 0 && !again && !t.watched {
			t.passThrough(e, form, site)
			t.fp -= recordSize
			continue
		}
		if pc, _ := t.here(); site.Handler >= 0 && uint32(form.Handlers[site.Handler].Target) <= uint32(form.Index(pc)) {
			// A handler that lies behind makes a loop, and so is a step like any jump back.
			if stop := t.Step(1); stop != nil {
				err = stop
			}
			form, site = locate(t.here())
		}
		if e, catchable := err.(*object.Exception); catchable && !again {
			err = t.arrive(e, form, site)
		} else if catchable && t.watched {
			err = t.reportReraise(e)
		}
		if e, catchable := err.(*object.Exception); catchable {
			var handler *ir.Instr
			if t.watched { // the frame may have been moved to another form
				form, site = locate(t.here())
			}
			if handler, err = t.catch(e, form, site); handler != nil {
				return handler, t.current().regs()
			}
		}
		if e, catchable := err.(*object.Exception); catchable && t.watched {
			err = t.reportEscape(e)
		}
		flags := t.current().flags
		if flags&resumed != 0 {
			g := t.current().regs().generator()
			if g.endsOnStopIteration() && object.Matches(err, object.StopIteration) {
				return t.deliver(stopValue(err))
			}
			t.endGenerator(g)
			if err = t.escape(g, err); flags&entered == 0 && g.async != nil {
				_, err = g.async.step.end(t, object.Value{}, err)
			}
		}
		if t.pop(); flags&entered != 0 {
			t.err = err
			return &exit, regs{}
		}
	}
}

// arrive adds the running frame to e's traceback. It returns e, or what a watcher raised instead.
func (t *thread) arrive(e *object.Exception, form *ir.Form, site *ir.Site) error {
	if depth := t.depth(); t.current().flags&(hasFrame|resumed) == 0 {
		t.addFrame(depth, form)
	}
	if t.addToTraceback(e, new(object.Traceback), t.frameAt(t.depth()), site); t.watched {
		return t.reportException(e)
	}
	return e
}

func (t *thread) addToTraceback(e *object.Exception, entry *object.Traceback, f *object.Frame, site *ir.Site) {
	if e.Traceback != nil {
		if callee := e.Traceback.Frame; !callee.IsLive() && callee.LastBack == nil && callee.Depth == f.Depth+1 {
			callee.LastBack = f
		}
	}
	t.AddTraceback(e, entry, f, int(site.Offset))
}

var noHandler = ir.Handler{Target: -1, Restore: -1}

// catch prepares the running frame's handler for e and returns it, or else returns
// the error that leaves the frame.
func (t *thread) catch(e *object.Exception, form *ir.Form, site *ir.Site) (*ir.Instr, error) {
	pc, r := t.here()
	h := &noHandler
	if site.Handler >= 0 {
		h = &form.Handlers[site.Handler]
	}
	slot := func(i int32) ir.Reg { return form.Stack + ir.Reg(i)*ir.RegSize }
	if h.Restore >= 0 {
		t.restoreHandled(*r.at(slot(h.Restore)))
	}
	if loops := site.Owned >> h.Depth << h.Depth; loops != 0 {
		if stop := t.leaveLoops(form, r, loops); stop != nil {
			return nil, stop
		}
	}
	switch offset := blamed(pc, r, site); {
	case h.Target < 0:
		if offset != int(site.Offset) || t.current().flags&hasFrame != 0 && !t.watched {
			t.frameAt(t.depth()).LastOffset = offset
		}
		return nil, e
	case h.Triple:
		slots := r.window(slot(h.Depth), 6)
		setTriple(slots[:3], t.setHandled(e))
		setTriple(slots[3:], e)
	case h.Lasti:
		r.at(slot(h.Depth)).SetInt(int64(offset / 2))
		*r.at(slot(h.Depth + 1)) = e.Value()
	default:
		*r.at(slot(h.Depth)) = e.Value()
	}
	return &form.Instrs[h.Target], nil
}

// setTriple lays an exception, or none, on the stack as versions before 3.11 do.
func setTriple(slots []object.Value, e *object.Exception) {
	if e == nil {
		slots[0], slots[1], slots[2] = object.Value{}, object.Value{}, object.None
	} else {
		slots[0], slots[1], slots[2] = object.OrNone(e.Traceback), e.Value(), e.Type().Value()
	}
}

func (t *thread) restoreHandled(saved object.Value) {
	e, _ := object.AsException(saved.OrNone())
	t.setHandled(e)
}

// blamed returns the offset at which an exception counts as raised: code that
// only cleans up and raises again names the instruction that first raised.
func blamed(pc *ir.Instr, r regs, site *ir.Site) int {
	if pc.Op == ir.Run && ir.Routine(pc.Sub) == ir.Reraise && pc.N != 0 && r.at(pc.C).IsInt() {
		return 2 * int(r.at(pc.C).Int())
	}
	return int(site.Offset)
}

// leaveLoops closes the generators that only the loops in those stack slots hold.
func (t *thread) leaveLoops(form *ir.Form, r regs, slots uint32) error {
	for slots != 0 {
		innermost := bits.Len32(slots) - 1
		slots &^= 1 << innermost
		if err := t.closeOwned(*r.at(form.Stack + ir.Reg(innermost)*ir.RegSize)); err != nil {
			return err
		}
	}
	return nil
}

// raise does the "raise" statement.
func (t *thread) raise(operands []object.Value) (*ir.Instr, regs) {
	if len(operands) == 0 {
		if t.Handled == nil {
			return t.fail(t.Raise(object.RuntimeError, "No active exception to reraise"))
		}
		return t.unwind(t.Handled, true)
	}
	if e, ok := object.AsException(operands[0]); ok && len(operands) == 1 {
		return t.unwind(t.Throw(e), false)
	}
	e, err := t.Instantiate(operands[0])
	if e == nil && err == nil {
		err = t.Raise(object.TypeError, "exceptions must derive from BaseException")
	}
	if err == nil && len(operands) > 1 {
		var cause *object.Exception
		if cause, err = t.Instantiate(operands[1]); cause == nil && err == nil && !operands[1].IsNone() {
			err = t.Raise(object.TypeError, "exception causes must derive from BaseException")
		} else if err == nil {
			e.Cause, e.SuppressContext = cause, true
		}
	}
	if err != nil {
		return t.fail(err)
	}
	return t.fail(t.Throw(e))
}

// reraise passes on an exception that a handler has caught.
func (t *thread) reraise(v object.Value) (*ir.Instr, regs) {
	e, ok := object.AsException(v)
	if !ok {
		return t.fail(t.badOperand("an exception", v))
	}
	return t.unwind(e, true)
}

// setHandled makes e, which may be nil, the exception that the running frame
// handles, and returns the one that it replaces. A generator has one of its own;
// while that is nil, it sees its caller's.
func (t *thread) setHandled(e *object.Exception) (previous *object.Exception) {
	if t.current().flags&resumed == 0 || t.current().regs().generator().swapsHandled {
		previous, t.Handled = t.Handled, e
		return previous
	}
	g := t.current().regs().generator()
	if previous, g.handled = g.handled, e; previous == nil {
		g.outer = t.Handled
	}
	if t.Handled = e; e == nil {
		t.Handled, g.outer = g.outer, nil
	}
	return previous
}

// checkCatchable returns the classes that an "except" names.
func (t *thread) checkCatchable(classes *[1]object.Value) ([]object.Value, error) {
	all := classes[:]
	if tuple, ok := object.AsTuple(classes[0]); ok {
		all = tuple.Items
	}
	for _, cls := range all {
		if !object.IsExceptionType(cls) {
			return nil, t.Raise(object.TypeError, "catching classes that do not inherit from BaseException is not allowed")
		}
	}
	return all, nil
}

// matchException reports whether an exception, or its class, is caught by "except classes".
func (t *thread) matchException(e, classes object.Value) (bool, error) {
	all, err := t.checkCatchable(&[1]object.Value{classes})
	raised, isClass := object.AsType(e)
	if !isClass {
		raised = e.Type()
	}
	for _, cls := range all {
		if raised.IsSubtype(object.Cast[object.Type](cls)) {
			return true, nil
		}
	}
	return false, err
}

var (
	nameEnter  = [...]*object.Str{object.Name("__enter__"), object.Name("__aenter__")}
	nameExit   = [...]*object.Str{object.Name("__exit__"), object.Name("__aexit__")}
	withPrefix = [...]string{"", "asynchronous "}
)

// enterWith replaces the manager in operands[0] with its __exit__, and calls its __enter__.
func (t *thread) enterWith(operands []object.Value, async uint16) (*ir.Instr, regs) {
	manager := operands[0]
	enter := t.Lookup(manager.Type(), nameEnter[async])
	if enter.IsNil() {
		return t.fail(t.Raise(object.TypeError, "'%s' object does not support the %scontext manager protocol", manager.TypeName(), withPrefix[async]))
	}
	leave, err := t.FindSpecial(manager, nameExit[async])
	if leave.IsNil() && err == nil {
		err = t.Raise(object.TypeError, "'%s' object does not support the %scontext manager protocol (missed %s method)", manager.TypeName(), withPrefix[async], nameExit[async])
	}
	if err != nil {
		return t.fail(err)
	}
	if operands[0] = leave; enter.IsFunction() {
		return t.descend(object.Cast[object.Function](enter), manager, nil, nil, 0)
	}
	return t.finish(t.CallUnbound(enter, manager))
}

func (t *thread) exitWith(leave, v object.Value) (*ir.Instr, regs) {
	e, ok := object.AsException(v)
	if !ok {
		return t.fail(t.badOperand("an exception", v))
	}
	return t.invokeWith(leave, e.Type().Value(), v, object.OrNone(e.Traceback))
}
