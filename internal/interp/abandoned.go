package interp

// What becomes of a generator, a coroutine or an awaitable that is dropped before it has ended.

import (
	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

func (g *generator) watch(t *thread) {
	if !g.watched {
		g.watched = true
		t.WatchFinalizer(g.Value())
	}
}

// Unwatch implements [object.Unwatcher]. A yield that needs it lists the generator again.
func (g *generator) Unwatch() bool {
	hooked := g.async != nil && !g.async.finalizer.IsNil()
	g.watched = g.state != finished && (hooked || g.state != suspended || g.pc.Sub&ir.Guarded != 0)
	return !g.watched
}

//py:def generator,coroutine,async_generator.__del__()
func (g *generator) finalize(t *object.Thread) (err error) {
	switch {
	case g.state == finished:
	case g.async != nil && !g.async.finalizer.IsNil() && !g.async.closed:
		_, err = t.Call(g.async.finalizer, g.Value())
	case g.state == created && g.Type() == CoroutineType:
		err = g.warnUnawaited(threadOf(t))
	default:
		_, err = g.close(t)
	}
	return threadOf(t).unraisable(err, g.Value())
}

// warnUnawaited leaves the words to the module warnings, if that is in use.
func (g *generator) warnUnawaited(t *thread) error {
	if g.origin != nil || !t.Interp.Modules.GetStr(t.Intern("warnings")).IsNil() {
		warn, err := t.ImportFrom("warnings", "_warn_unawaited_coroutine")
		if err == nil {
			if _, err = t.Call(warn, g.Value()); err == nil || object.Matches(err, object.RuntimeWarning) {
				return err
			}
		} else if object.Matches(err, object.ImportError) || object.Matches(err, object.AttributeError) {
			err = nil
		}
		if err := t.unraisable(err, g.Value()); err != nil {
			return err
		}
	}
	return t.Warn(object.RuntimeWarning, 1, "coroutine '%s' was never awaited", g.getQualName(&t.Thread))
}

// expectAwait sees to it that a coroutine which the saved instruction has just
// made, and does not await at once, gets its warning if it is never started.
func (t *thread) expectAwait(g *generator, mayBeDropped bool) error {
	if !mayBeDropped || !t.dropsResult() {
		g.watch(t)
		return nil
	}
	defer t.Unpin(t.Pin(g.Value()))
	return g.finalize(&t.Thread)
}

// dropsResult reports whether the saved instruction is a call that is a whole statement.
func (t *thread) dropsResult() bool {
	form, site := locate(t.here())
	code := form.Code.Data
	next := int(site.Offset) + 2 + 2*int(code.Version.Info(code.Version.Op(code.Code[site.Offset])).Caches)
	return next < len(code.Code) && code.Version.Op(code.Code[next]) == bytecode.POP_TOP
}

// callers returns cr_origin: the file, line and function of the calls that led to the running one.
func (t *thread) callers() *object.Tuple {
	var entries []object.Value
	for depth := t.depth() - 1; depth > 0 && len(entries) < t.OriginDepth; depth-- {
		f := t.frameAt(depth)
		entries = append(entries, t.NewTuple(t.NewStr(f.Code.Data.Filename).Value(), object.Int(f.Line(&t.Thread)), f.Code.Name(&t.Thread).Value()).Value())
	}
	return t.TupleOf(entries)
}

// Unwatch implements [object.Unwatcher].
func (s *asyncStep) Unwatch() bool { return s.state != created }

//py:def async_generator_asend,async_generator_athrow.__del__()
func (s *asyncStep) finalize(t *object.Thread) error {
	if s.state != created {
		return nil
	}
	method := "asend"
	if s.closes() {
		method = "aclose"
	} else if s.Type() == AThrowType {
		method = "athrow"
	}
	return t.Warn(object.RuntimeWarning, 1, "coroutine method '%s' of '%s' was never awaited", method, s.g.getQualName(t))
}
