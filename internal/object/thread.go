package object

import (
	"slices"
	"time"
)

// Thread is a Python thread. Every operation takes the one that runs it.
type Thread struct {
	Interp *Interp

	// Countdown is the steps left until the next Poll. Back edges and calls charge
	// it, and so does every native loop whose length the program chooses.
	Countdown int

	// Handled is the exception that sys.exception() returns, or nil.
	Handled *Exception

	Trace, Profile Value // the functions of sys.settrace and sys.setprofile, or nil
	InTrace        bool  // one of them is running

	// Horizon is how many objects had been listed for finalising when Go code last
	// called the Python code that is running. See RaiseHorizon.
	Horizon int

	ID      int64
	Context Value // the current contextvars.Context, or nil
	// The hooks of sys.set_asyncgen_hooks, or nil.
	AsyncGenFirstIter, AsyncGenFinalizer Value
	OriginDepth                          int // how many frames a new coroutine records in cr_origin

	allocated   int // bytes charged since the last account
	nativeDepth int
	maxDepth    int
	jitter      uint8
	pinned      []Value
	inRepr      []Value
	textBuffer  []byte     // spare memory for building a str
	spareList   *List      // see gather
	aheadRoom   *[64]Value // see pourAhead
	slice       Slice      // see SliceFor
	bigScratch  bigScratch
	wake        chan struct{}
	contended   time.Time // since when another thread has been seen waiting

	// For the limits.
	granted      int // what Countdown was at the last account
	grace        int // how far below zero Step may take it
	nested       []watchedContext
	reserved     int     // the part of allocated that was asked for
	unsettled    int     // see accountMemory
	position     uintptr // of the instruction that unsettled is about
	chargedDepth int     // nativeDepth at the last account
}

const (
	// pollSteps keeps the cost of polling out of sight and its delay near 100 µs.
	pollSteps = 10_000

	// maxNativeDepth bounds recursion through Go code. A level takes a few KB of
	// Go's stack at most, whose limit is 250 MB on 32-bit systems.
	maxNativeDepth = 10_000
	// minNativeDepth is the least that a small limit on memory brings that down to.
	minNativeDepth = 2000
)

// NewThread adds a thread. Its goroutine starts with Acquire and ends with Exit.
func (in *Interp) NewThread() *Thread {
	t := in.Engine.NewThread(in)
	t.Interp, t.maxDepth, t.wake = in, in.budget.nativeDepth, make(chan struct{}, 1)
	t.grant()
	in.Threads = append(in.Threads, t)
	return t
}

// Exit removes the thread from its interpreter and gives up the lock.
func (t *Thread) Exit() {
	t.Interp.Threads = slices.DeleteFunc(t.Interp.Threads, func(other *Thread) bool { return other == t })
	t.Release()
}

// Acquire waits for the interpreter's lock.
func (t *Thread) Acquire() {
	t.Interp.waiting.Add(1)
	t.Interp.lock <- struct{}{}
	t.Interp.waiting.Add(-1)
	t.Interp.running.Store(t)
	if t.Interp.hasPosts.Load() {
		t.Countdown = 0 // a signal came during the wait
	}
}

// Release lets other threads run while this one blocks. Until Acquire it may
// touch no object.
func (t *Thread) Release() {
	t.account()
	t.armAlarms()
	<-t.Interp.lock
}

// Wake is signalled when a blocked thread should stop waiting and Poll.
func (t *Thread) Wake() <-chan struct{} {
	t.armAlarms()
	return t.wake
}

func (t *Thread) wakeUp() {
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

// Step charges n steps, and polls if they have run out.
func (t *Thread) Step(n int) error {
	if t.Countdown -= n; t.Countdown < 0 {
		return t.pollAfterGrace()
	}
	return nil
}

func (t *Thread) pollAfterGrace() error {
	if t.Countdown >= -t.grace {
		return nil
	}
	return t.Poll()
}

// StepPinned is Step(1) for a caller that is about to run any code, and so has
// pinned what it holds.
func (t *Thread) StepPinned() error {
	if t.Countdown--; t.Countdown < 0 {
		return t.pollPinned()
	}
	return nil
}

func (t *Thread) pollPinned() error {
	t.settle()
	return t.Poll()
}

// Poll attends to limits, signals and waiting threads. Any Python code may run in it.
func (t *Thread) Poll() error {
	former := t.Horizon
	t.RaiseHorizon()
	err := t.attend()
	t.Horizon = former
	return err
}

// PollInLoop is Poll for the engine, between two instructions. No Go variable
// holds an object there, so it may also finalise what has died.
func (t *Thread) PollInLoop() error {
	t.settle()
	if err := t.attend(); err != nil {
		return err
	}
	t.collectIfDue()
	return t.Halted()
}

func (t *Thread) attend() error {
	if err := t.CheckLimits(); err != nil {
		return err
	}
	t.armAlarms()
	if t.grant(); t.Interp.waiting.Load() > 0 {
		if t.contended.IsZero() {
			t.contended = time.Now()
		} else if time.Since(t.contended) >= t.Interp.SwitchInterval {
			t.contended = time.Time{}
			t.Release()
			t.Acquire()
		}
	}
	if t == t.Interp.Main && t.Halted() == nil {
		return t.runPosted()
	}
	return t.Halted()
}

// Enter counts one level of recursion in Go code, and must be paired with Leave
// unless it fails. where ends the message, as " in comparison" does.
func (t *Thread) Enter(where string) error {
	if t.nativeDepth >= t.maxDepth {
		return t.TooDeep(where)
	}
	t.nativeDepth++
	return nil
}

// TooDeep returns the RecursionError of Enter.
func (t *Thread) TooDeep(where string) error {
	return t.Raise(RecursionError, "maximum recursion depth exceeded%s", where)
}

// Leave ends a level that Enter began.
func (t *Thread) Leave() { t.nativeDepth-- }

// EnterRepr reports whether v's repr is not yet in progress, and if so marks it
// until LeaveRepr.
func (t *Thread) EnterRepr(v Value) bool {
	if slices.Contains(t.inRepr, v) {
		return false
	}
	t.inRepr = append(t.inRepr, v)
	return true
}

// LeaveRepr undoes the latest EnterRepr that returned true.
func (t *Thread) LeaveRepr() {
	last := len(t.inRepr) - 1
	t.inRepr[last], t.inRepr = Value{}, t.inRepr[:last]
}
