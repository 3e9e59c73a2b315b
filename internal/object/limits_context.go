package object

import (
	"context"
	"sync"
	"time"
)

// watchedContext is a context that ends a run, or a call within one.
type watchedContext struct {
	ctx   context.Context
	alarm *alarm // set at the first poll or wait: a short call needs none
}

// firstPollSteps is how long a call that can be cancelled runs with no alarm.
const firstPollSteps = 32

// err reads the clock too: under WebAssembly no timer fires while a program runs.
func (w *watchedContext) err(ahead time.Duration) error {
	if w.ctx == nil {
		return nil
	}
	if err := w.ctx.Err(); err != nil {
		return err
	}
	if deadline, ok := w.ctx.Deadline(); ok && time.Until(deadline) <= ahead {
		return context.DeadlineExceeded
	}
	return nil
}

func (w *watchedContext) canEnd() bool { return w.ctx != nil && w.ctx.Done() != nil }

// alarm has a run notice at once that its context has ended, though it is blocked or
// each of its steps is slow, as the comparison of two huge strings is.
type alarm struct {
	disarm func() bool

	mu      sync.Mutex
	dropped bool
}

func (w *watchedContext) arm(t *Thread) {
	if w.alarm != nil || !w.canEnd() {
		return
	}
	a := new(alarm)
	w.alarm, a.disarm = a, context.AfterFunc(w.ctx, func() {
		for t.wakeUp(); a.ring(t.Interp); {
			time.Sleep(time.Millisecond)
		}
	})
}

// ring ends the countdown of the running thread, and reports whether to do so again.
// That thread owns the word and may overwrite it, but no lock could be afforded on
// every step, and either value is a valid one.
//
//go:norace
func (a *alarm) ring(in *Interp) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.dropped {
		in.running.Load().Countdown = -2 * pollSteps
	}
	return !a.dropped
}

func (w *watchedContext) drop() {
	if w.ctx = nil; w.alarm == nil {
		return
	}
	if a := w.alarm; !a.disarm() {
		a.mu.Lock()
		a.dropped = true
		a.mu.Unlock()
	}
	w.alarm = nil
}

// armAlarms needs the lock, unless it has been called with that since the last Begin or Nest.
func (t *Thread) armAlarms() {
	if t == t.Interp.Main {
		t.Interp.budget.run.arm(t)
	}
	for i := range t.nested {
		t.nested[i].arm(t)
	}
}

// Nest has ctx bound what t does until Unnest. Its stop is t's alone, and the run goes on.
func (t *Thread) Nest(ctx context.Context) {
	t.nested = append(t.nested, watchedContext{ctx: ctx})
	t.shorten(firstPollSteps)
}

// Unnest undoes the latest Nest.
func (t *Thread) Unnest() {
	last := len(t.nested) - 1
	t.nested[last].drop()
	t.nested = t.nested[:last]
}

// RunContext returns the context that bounds what t is doing.
func (t *Thread) RunContext() context.Context {
	if n := len(t.nested); n > 0 {
		return t.nested[n-1].ctx
	}
	return t.Interp.budget.run.ctx
}

// mayBeCancelled reports whether long operations are worth cutting into pieces.
func (t *Thread) mayBeCancelled() bool { return len(t.nested) > 0 || t.Interp.budget.run.canEnd() }
