package object

// Signals and timers reach an interpreter from other goroutines as posted functions.

import "time"

// Post has the main thread run f at its next poll, and wakes it if it is blocked.
// Any goroutine may call it.
func (in *Interp) Post(f func(*Thread) error) {
	in.postLock.Lock()
	in.posted = append(in.posted, f)
	in.hasPosts.Store(true)
	in.postLock.Unlock()
	in.Main.wakeUp()
}

// PostAfter is Post after a delay, unless cancel or CancelTimers comes first.
// All three need the interpreter's lock.
func (in *Interp) PostAfter(delay time.Duration, f func(*Thread) error) (cancel func()) {
	var timer *time.Timer
	cancel = func() {
		timer.Stop()
		delete(in.timers, timer)
	}
	due := func(t *Thread) error {
		if !in.timers[timer] {
			return nil
		}
		cancel()
		return f(t)
	}
	if timer = time.AfterFunc(delay, func() { in.Post(due) }); in.timers == nil {
		in.timers = map[*time.Timer]bool{}
	}
	in.timers[timer] = true
	return cancel
}

// CancelTimers lets an interpreter be freed, which a running timer would prevent.
func (in *Interp) CancelTimers() {
	for timer := range in.timers {
		timer.Stop()
	}
	in.timers = nil
}

func (t *Thread) runPosted() error {
	for in := t.Interp; in.hasPosts.Load(); {
		in.postLock.Lock()
		f := in.posted[0]
		in.posted = in.posted[1:]
		in.hasPosts.Store(len(in.posted) > 0)
		in.postLock.Unlock()
		if err := f(t); err != nil {
			return err
		}
	}
	return nil
}
