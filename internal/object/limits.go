package object

// A run is all that happens between Begin and End. Its limits are looked at
// whenever a thread's countdown runs out, and reaching one halts every thread.

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime/debug"
	"time"
)

// Limits bounds each run. A zero field is no bound.
type Limits struct {
	Steps  int64
	Memory int // bytes that are alive, whichever run made them
	Depth  int // the highest recursion limit that a program can set
}

// Limit says what a run had too much of.
type Limit uint8

// The limits.
const (
	TimeLimit Limit = iota + 1 // also a context that was cancelled
	StepLimit
	MemoryLimit
	OutputLimit
)

// Stop is the error of a run that reached a limit.
type Stop struct {
	Limit Limit
	Cause error      // for TimeLimit, the context's error
	Where *Traceback // nil if no Python code was running
}

// Error is worded as the last line of a traceback.
func (s *Stop) Error() string {
	switch {
	case s.Limit == StepLimit:
		return "TimeoutError: the step limit was reached"
	case s.Limit == MemoryLimit:
		return "MemoryError: the memory limit was reached"
	case s.Limit == OutputLimit:
		return "OSError: the output limit was reached"
	case s.Cause == context.Canceled:
		return "KeyboardInterrupt: the run was cancelled"
	}
	return "TimeoutError: the time limit was reached"
}

// Fault is the error of a run in which Go code panicked.
type Fault struct {
	Value any
	Stack []byte
}

// NewFault is for the deferred function that has recovered the value.
func NewFault(recovered any) *Fault { return &Fault{recovered, debug.Stack()} }

func (f *Fault) Error() string { return fmt.Sprintf("internal error: %v\n%s", f.Value, f.Stack) }

// budget is what is left to an interpreter.
type budget struct {
	Limits
	run   watchedContext
	halt  error // why no thread may go on
	steps int64 // taken in this run, as far as they have been accounted

	nativeDepth int  // how deep Go code may recurse
	headroom    int  // bytes that may be allocated before the heap is measured
	crowded     bool // garbage that waits for its finalisers takes much of the limit
}

// SetLimits must come before any Python code runs.
func (in *Interp) SetLimits(l Limits) {
	if in.budget.Limits = l; l.Memory > 0 {
		in.MaxRequest, in.budget.headroom = l.Memory, l.Memory
		// Go's stack doubles as it grows, and must not outweigh a small limit.
		in.budget.nativeDepth = min(max(l.Memory/(8*nativeLevelBytes), minNativeDepth), maxNativeDepth)
		in.Main.maxDepth = in.budget.nativeDepth
	}
	if l.Depth > 0 {
		in.RecursionLimit = l.Depth
		in.Engine.Reconfigure(in.Main)
	}
}

// Limits returns what SetLimits was given.
func (in *Interp) Limits() Limits { return in.budget.Limits }

// Begin starts a run on the main thread. The countdown carries over from the last
// run, so that many short ones poll as one long one does.
func (t *Thread) Begin(ctx context.Context) {
	b := &t.Interp.budget
	if b.run.ctx, b.steps = ctx, 0; b.Steps > 0 {
		t.Countdown = int(min(int64(t.Countdown), b.Steps))
	}
	if t.Countdown > firstPollSteps && b.run.canEnd() {
		t.Countdown = firstPollSteps
	}
	t.granted, t.unsettled = t.Countdown, 0
}

// End ends the run. If that was halted, it ends all other threads and returns why.
func (t *Thread) End() error {
	b := &t.Interp.budget
	b.run.drop()
	halt := b.halt
	if halt != nil {
		t.EndThreads()
		t.Interp.Importer.Abandon(t)
		b.halt, t.Handled, t.unsettled, t.Countdown = nil, nil, 0, pollSteps
	}
	return halt
}

// EndThreads waits until the other threads have noticed that the run is halted.
func (t *Thread) EndThreads() { t.awaitThreads(math.MaxInt64) }

var errExiting = errors.New("the program has ended")

// EndDaemons ends the other threads of a program that is over, with none of their
// handlers run. They must not see their files closed by the finalisers that follow.
func (t *Thread) EndDaemons() {
	if b := &t.Interp.budget; b.halt == nil && len(t.Interp.Threads) > 1 {
		_ = t.Halt(errExiting)
		t.awaitThreads(250 * time.Millisecond) // one may be in a call that nothing interrupts
		b.halt = nil
	}
}

func (t *Thread) awaitThreads(patience time.Duration) {
	for in, start := t.Interp, time.Now(); len(in.Threads) > 1 && time.Since(start) < patience; {
		for _, other := range in.Threads[1:] {
			other.wakeUp()
		}
		t.Release()
		time.Sleep(20 * time.Microsecond)
		t.Acquire()
	}
}

// Halt has every step of every thread fail until the run ends, so that nothing can
// swallow the stop. It returns the first reason that it was given.
func (t *Thread) Halt(reason error) error {
	b := &t.Interp.budget
	if b.halt == nil {
		b.halt = reason
		for _, thread := range t.Interp.Threads {
			thread.PollSoon()
			thread.wakeUp()
		}
	}
	return b.halt
}

// Halted returns why the run is halted, or nil.
func (t *Thread) Halted() error { return t.Interp.budget.halt }

// Exceed halts the run at a limit.
func (t *Thread) Exceed(limit Limit) error { return t.exceed(limit, nil) }

func (t *Thread) exceed(limit Limit, cause error) error {
	if halt := t.Halted(); halt != nil {
		return halt
	}
	return t.Halt(t.newStop(limit, cause))
}

// maxStopFrames bounds the work of saying where a deep recursion stopped.
const maxStopFrames = 1000

func (t *Thread) newStop(limit Limit, cause error) *Stop {
	stop, engine := &Stop{Limit: limit, Cause: cause}, t.Interp.Engine
	for up := range min(engine.Depth(t), maxStopFrames) {
		f := engine.Frame(t, up)
		stop.Where = &Traceback{Header{&tracebackTypeData.root}, stop.Where, f, engine.Offset(f), -1}
	}
	return stop
}

// PollSoon has the next step poll.
func (t *Thread) PollSoon() { t.shorten(0) }

// shorten leaves at most that many steps until the next poll.
func (t *Thread) shorten(steps int) {
	cut := max(t.Countdown-steps, 0)
	t.granted, t.Countdown, t.grace = t.granted-cut, t.Countdown-cut, 0
}

// account passes the thread's steps and bytes on to its interpreter.
func (t *Thread) account() {
	in := t.Interp
	in.budget.steps += int64(t.granted - t.Countdown)
	in.life.allocated += t.allocated
	if t.granted = t.Countdown; in.budget.Memory > 0 {
		t.accountMemory()
	}
	t.allocated, t.reserved = 0, 0
}

// grant starts the next countdown.
func (t *Thread) grant() {
	// At even intervals, polls could fall on the same spot of a loop for ever.
	t.jitter = 5*t.jitter + 1
	b, steps := &t.Interp.budget, pollSteps-int64(t.jitter)
	if t.Interp.life.isOverdue() {
		steps /= 16 // few polls come at a place where a walk can be made
	}
	if b.Steps > 0 {
		steps = min(steps, b.Steps-b.steps)
	}
	if b.halt != nil {
		steps = 0
	}
	t.Countdown, t.grace = int(steps), 0
	if t.unsettled > b.Memory/8 {
		// Go code may go on as long as ever, but the first step of Python code polls.
		t.Countdown, t.grace = 0, int(steps)
	}
	t.granted = t.Countdown
}

// CheckLimits is the part of a poll that runs no Python code. It leaves the countdown alone.
func (t *Thread) CheckLimits() error {
	t.account()
	if err := t.checkAhead(0); err != nil {
		return err
	}
	if t.Interp.budget.headroom < 0 {
		return t.measure(0)
	}
	return nil
}

// checkAhead fails if the steps are used up, or if the time will be that far ahead.
func (t *Thread) checkAhead(ahead time.Duration) error {
	b := &t.Interp.budget
	if b.halt != nil {
		return b.halt
	}
	// An alarm that has rung has spoilt the count of steps.
	if err := b.run.err(0); err != nil {
		return t.exceed(TimeLimit, err)
	}
	if b.Steps > 0 && b.steps > b.Steps {
		return t.Exceed(StepLimit)
	}
	if ahead > 0 && b.run.err(ahead) != nil {
		return t.exceed(TimeLimit, context.DeadlineExceeded)
	}
	for i := range t.nested {
		if err := t.nested[i].err(ahead); err != nil {
			t.PollSoon()
			return t.newStop(TimeLimit, err)
		}
	}
	return nil
}

// Overdrawn reports whether so many steps have been charged with no poll that
// CheckLimits is due. Code with no loop and no call would otherwise never look.
func (t *Thread) Overdrawn() bool { return t.Countdown < -pollSteps }

const (
	// longSteps is about a millisecond of work.
	longSteps = 50_000
	// stepTime is about the longest for a step of native work.
	stepTime = 20 * time.Nanosecond
)

// Afford charges for an operation of that many steps that cannot be interrupted,
// and refuses it if it would outlast the run. It runs no Python code.
func (t *Thread) Afford(steps int) error {
	if steps < longSteps {
		t.Countdown -= steps
		return nil
	}
	t.Countdown -= min(steps, math.MaxInt/4)
	t.account()
	t.Countdown, t.granted = -1, -1
	return t.checkAhead(time.Duration(min(int64(steps), math.MaxInt64/int64(stepTime))) * stepTime)
}

// InPieces gives all of data to do, and looks at the limits between pieces. It runs
// no Python code, so no other thread can change data, or what do is working on.
func (t *Thread) InPieces(data []byte, bytesPerStep int, do func(piece []byte)) error {
	for len(data) > 0 {
		n := min(len(data), longSteps*bytesPerStep)
		if err := t.Afford(n / bytesPerStep); err != nil {
			return err
		}
		do(data[:n])
		data = data[n:]
	}
	return nil
}
