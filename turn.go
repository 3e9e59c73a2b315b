package pitu

// One goroutine at a time has an interpreter's turn, and runs its main thread. A call
// that finds the turn taken nests if it comes from a host function, and else waits.

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/pitu/pitu/internal/goroutine"
	"github.com/pitu/pitu/internal/modules/iomod"
	"github.com/pitu/pitu/internal/object"
)

// turnLock is a mutex that knows its owner, serves in order of arrival, and lets a wait be cancelled.
type turnLock struct {
	owner   atomic.Uintptr // a goroutine's ID, or 0
	waiters atomic.Int32

	prepare sync.Once
	first   chan struct{} // held by the waiter who is next
	freed   chan struct{}
}

func (l *turnLock) tryLock(g uintptr) bool {
	return l.waiters.Load() == 0 && l.owner.CompareAndSwap(0, g)
}

func (l *turnLock) lock(ctx context.Context, g uintptr) error {
	l.prepare.Do(func() { l.first, l.freed = make(chan struct{}, 1), make(chan struct{}, 1) })
	l.waiters.Add(1)
	defer l.waiters.Add(-1)
	select {
	case l.first <- struct{}{}:
		defer func() { <-l.first }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for !l.owner.CompareAndSwap(0, g) {
		select {
		case <-l.freed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (l *turnLock) unlock() {
	if l.owner.Store(0); l.waiters.Load() > 0 {
		select {
		case l.freed <- struct{}{}:
		default:
		}
	}
}

// hostCall is a host function in progress, and the context that it gets. Calls that
// nest in it run on its Python thread, one at a time. A function that takes neither
// a context nor a callback needs none on the main thread: owning the turn says it all.
type hostCall struct {
	context.Context
	in        *Interpreter
	earlier   *hostCall
	goroutine uintptr

	mu     sync.Mutex
	t      *object.Thread // nil once the function has returned
	nester atomic.Uintptr // the goroutine that holds mu for a nested call
}

type hostCallKey struct{ in *Interpreter }

func (c *hostCall) Value(key any) any {
	if key == (hostCallKey{c.in}) {
		return c
	}
	return c.Context.Value(key)
}

func (in *Interpreter) openCall(t *object.Thread, g uintptr) *hostCall {
	c := &hostCall{Context: t.RunContext(), in: in, earlier: in.hostCalls.Load(), goroutine: g, t: t}
	for c.earlier != nil && c.earlier.t == nil {
		c.earlier = c.earlier.earlier
	}
	in.hostCalls.Store(c)
	return c
}

// close waits for a nested call that another goroutine is still making.
func (c *hostCall) close() {
	c.mu.Lock()
	c.t = nil
	c.mu.Unlock()
}

// shortCall is more steps than a call with no loop is likely to take.
const shortCall = 16

// do runs f with the turn and under the limits, and returns its error in public form.
func (in *Interpreter) do(ctx context.Context, f func(*object.Thread) error) (err error) {
	if g := goroutine.ID(); !in.turns.tryLock(g) {
		if nested, err := in.tryNested(ctx, g, f); nested {
			return err
		}
		if err := in.turns.lock(ctx, g); err != nil {
			return waitError(err)
		}
	}
	if in.py == nil {
		in.turns.unlock()
		return ErrClosed
	}
	t, returned := in.py.Thread, false
	defer func() {
		if !returned {
			err = in.abandon(t, recover())
		}
		in.turns.unlock()
	}()
	if in.host.Renew(); in.paused {
		in.paused = false
		in.host.Resume()
	}
	t.Begin(ctx)
	if ctx.Err() != nil {
		err = t.CheckLimits()
	}
	if err == nil {
		err = f(t)
	}
	// Calls that are too short to poll must still see finalisers run.
	if err == nil && in.py != nil && t.Countdown < shortCall {
		err = t.PollInLoop()
	}
	if err != nil || in.writable || t.Halted() != nil || len(t.Interp.Threads) > 1 {
		err = in.conclude(t, err)
	}
	_ = t.End() // conclude has said why
	returned = true
	return err
}

// conclude is all that the end of a call may need beyond End.
func (in *Interpreter) conclude(t *object.Thread, err error) error {
	if in.py == nil {
		return nil
	}
	e, raised := err.(*object.Exception)
	if raised {
		err = in.fromException(t, e)
	} else if err != nil && err != errInside {
		_ = t.Halt(err)
	}
	if t.Halted() != nil {
		t.EndThreads()
	}
	if in.writable {
		iomod.FlushFiles(t)
	}
	if halt := t.Halted(); halt != nil {
		return fromStop(t, halt)
	}
	// A thread in the middle of a write must not touch the host's writer after the call.
	if in.paused = len(t.Interp.Threads) > 1; in.paused {
		in.host.Pause()
	}
	return err
}

// abandon closes an interpreter whose stack a panic, or runtime.Goexit, has unwound.
func (in *Interpreter) abandon(t *object.Thread, recovered any) error {
	err := in.fault
	if err == nil {
		err = newPanicError(recovered)
	}
	_ = in.free(t) // err matters more
	_ = t.End()
	return err
}

// tryNested is do for a call that comes from a host function.
func (in *Interpreter) tryNested(ctx context.Context, g uintptr, f func(*object.Thread) error) (nested bool, err error) {
	carried, _ := ctx.Value(hostCallKey{in}).(*hostCall)
	for c := in.hostCalls.Load(); c != nil; c = c.earlier {
		if c.nester.Load() == g {
			return true, in.nest(ctx, c.t, f)
		}
		if c.goroutine == g || c == carried {
			if nested, err := c.nest(ctx, g, f); nested {
				return true, err
			}
		}
	}
	if in.turns.owner.Load() == g {
		if in.py == nil {
			return true, ErrClosed
		}
		return true, in.nest(ctx, in.py.Thread, f)
	}
	return false, nil
}

func (c *hostCall) nest(ctx context.Context, g uintptr, f func(*object.Thread) error) (nested bool, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.t == nil {
		return false, nil
	}
	c.nester.Store(g)
	defer c.nester.Store(0)
	return true, c.in.nest(ctx, c.t, f)
}

func (in *Interpreter) nest(ctx context.Context, t *object.Thread, f func(*object.Thread) error) (err error) {
	if in.fault != nil {
		return in.fault
	}
	defer func() {
		if recovered := recover(); recovered != nil {
			in.fault = newPanicError(recovered)
			err = in.fault
		}
	}()
	if _, ours := ctx.(*hostCall); !ours && ctx.Done() != nil {
		t.Nest(ctx)
		defer t.Unnest()
	}
	in.nesting++
	if err = t.Halted(); err == nil && ctx.Err() != nil {
		err = t.CheckLimits()
	}
	if err == nil {
		err = f(t)
	}
	in.nesting--
	if e, raised := err.(*object.Exception); raised {
		return in.fromException(t, e)
	}
	return fromStop(t, err)
}

var errInside = errors.New("pitu: a host function cannot close its interpreter")

// result is do for a call that has a value.
func (in *Interpreter) result(ctx context.Context, f func(*object.Thread) (object.Value, error)) (result Value, err error) {
	err = in.do(ctx, func(t *object.Thread) error {
		v, err := f(t)
		if err == nil {
			result = in.wrap(t, v)
		}
		return err
	})
	if err != nil {
		return Value{}, err
	}
	return result, nil
}
