package threadmod

import (
	"math"
	"slices"
	"time"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

const maxTimeout = math.MaxInt64 / time.Second * time.Second

// Await lets other threads run until ready is closed or the timeout runs out. Signal handlers run meanwhile.
func Await(t *object.Thread, ready <-chan struct{}, timeout time.Duration) error {
	if patience := t.Patience(); timeout < 0 && patience > 0 {
		if err := Await(t, ready, patience); err != nil {
			return err
		}
		select {
		case <-ready:
			return nil
		default:
			t.CollectStalled()
		}
	}
	var expired <-chan time.Time
	if timeout >= 0 {
		timer := time.NewTimer(timeout)
		defer timer.Stop()
		expired = timer.C
	}
	return oscall.Blocking(t, func(wake host.Wake) error {
		select {
		case <-ready:
		case <-expired:
		case <-wake:
			return host.EINTR
		}
		return nil
	})
}

// mutex wakes its waiters one at a time, but a thread that is running may get in first:
// handing the lock over would make every later acquire a switch of threads.
type mutex struct {
	locked  bool
	waiters []chan struct{}
}

func (m *mutex) acquire(t *object.Thread, timeout time.Duration) (bool, error) {
	if m.locked && timeout != 0 {
		if err := m.wait(t, oscall.After(oscall.RealTimeout(t, timeout))); err != nil {
			return false, err
		}
		if m.locked {
			t.Interp.Host.Waited(timeout)
		}
	}
	free := !m.locked
	m.locked = true
	return free, nil
}

func (m *mutex) wait(t *object.Thread, deadline oscall.Deadline) error {
	for m.locked && deadline.Left() != 0 {
		turn := make(chan struct{})
		m.waiters = append(m.waiters, turn)
		err := Await(t, turn, deadline.Left())
		if i := slices.Index(m.waiters, turn); i >= 0 {
			m.waiters = slices.Delete(m.waiters, i, i+1)
		} else if err != nil && !m.locked {
			m.release() // pass the wake-up on
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *mutex) release() {
	if m.locked = false; len(m.waiters) > 0 {
		close(m.waiters[0])
		m.waiters = m.waiters[1:]
	}
}

func acquireTimeout(t *object.Thread, blocking bool, timeout object.Value) (time.Duration, error) {
	length, err := -time.Second, error(nil)
	if timeout != object.Int(-1) {
		length, err = oscall.Duration(t, timeout, time.Second)
	}
	switch unset := length == -time.Second; {
	case err != nil:
		return 0, err
	case !blocking && !unset:
		return 0, t.Raise(object.ValueError, "can't specify a timeout for a non-blocking call")
	case length < 0 && !unset:
		return 0, t.Raise(object.ValueError, "timeout value must be a non-negative number")
	case !blocking:
		return 0, nil
	}
	return length, nil
}

// Lock is held by one thread at a time, and may be released by any.
//
//py:type LockType _thread.lock weak
type Lock struct {
	object.Header
	mutex mutex
}

// allocateLock returns a new lock.
//
//py:def allocate_lock()
//py:def allocate()
func allocateLock(t *object.Thread) *Lock { return object.New[Lock](t, LockType) }

//py:def lock.__new__()
func newLock(t *object.Thread, _ *object.Type) *Lock { return allocateLock(t) }

// acquire takes the lock, waiting at most timeout seconds, and reports whether it did.
//
//py:def lock.acquire(blocking=True, timeout=-1)
//py:def lock.acquire_lock(blocking=True, timeout=-1)
//py:def lock.__enter__(blocking=True, timeout=-1)
func (l *Lock) acquire(t *object.Thread, blocking bool, timeout object.Value) (bool, error) {
	length, err := acquireTimeout(t, blocking, timeout)
	if err != nil {
		return false, err
	}
	return l.mutex.acquire(t, length)
}

// release frees the lock.
//
//py:def lock.release()
//py:def lock.release_lock()
func (l *Lock) release(t *object.Thread) error {
	if !l.mutex.locked {
		return t.Raise(object.RuntimeError, "release unlocked lock")
	}
	l.mutex.release()
	return nil
}

//py:def lock.__exit__(*args)
func (l *Lock) exit(t *object.Thread, _ []object.Value) error { return l.release(t) }

// isLocked reports whether the lock is held.
//
//py:def lock.locked()
//py:def lock.locked_lock()
func (l *Lock) isLocked() bool { return l.mutex.locked }

//py:def lock._at_fork_reinit()
func (l *Lock) reset() { l.mutex = mutex{} }

func (m *mutex) String() string {
	if m.locked {
		return "locked"
	}
	return "unlocked"
}

//py:def lock.__repr__()
func (l *Lock) repr(t *object.Thread) object.Value {
	return t.Sprintf("<%s %s object at %s>", &l.mutex, l.Type().Name, l.Value().Address())
}

// RLock is a lock that the thread that holds it may take again.
//
//py:type RLockType _thread.RLock subclass weak new
type RLock struct {
	object.Header
	mutex        mutex
	owner, depth int64
}

// acquire takes the lock once more, waiting at most timeout seconds, and reports whether it did.
//
//py:def RLock.acquire(blocking=True, timeout=-1)
//py:def RLock.__enter__(blocking=True, timeout=-1)
func (l *RLock) acquire(t *object.Thread, blocking bool, timeout object.Value) (bool, error) {
	length, err := acquireTimeout(t, blocking, timeout)
	got := err == nil && l.isOwned(t)
	if err == nil && !got {
		got, err = l.mutex.acquire(t, length)
	}
	if got {
		l.owner, l.depth = Ident(t), l.depth+1
	}
	return got, err
}

// release undoes one acquire.
//
//py:def RLock.release()
func (l *RLock) release(t *object.Thread) error {
	if !l.isOwned(t) {
		return t.Raise(object.RuntimeError, "cannot release un-acquired lock")
	}
	if l.depth--; l.depth == 0 {
		l.owner = 0
		l.mutex.release()
	}
	return nil
}

//py:def RLock.__exit__(*args)
func (l *RLock) exit(t *object.Thread, _ []object.Value) error { return l.release(t) }

//py:def RLock._is_owned()
func (l *RLock) isOwned(t *object.Thread) bool { return l.depth > 0 && l.owner == Ident(t) }

//py:def RLock._recursion_count()
func (l *RLock) recursionCount(t *object.Thread) int64 {
	if !l.isOwned(t) {
		return 0
	}
	return l.depth
}

//py:def RLock._release_save()
func (l *RLock) releaseAll(t *object.Thread) (*object.Tuple, error) {
	saved := t.NewTuple(object.Int(l.depth), object.Int(l.owner))
	if l.depth > 0 {
		l.owner, l.depth = Ident(t), 1
	}
	return saved, l.release(t)
}

//py:def RLock._acquire_restore(state, /)
func (l *RLock) restore(t *object.Thread, saved *object.Tuple) error {
	if len(saved.Items) != 2 || !saved.Items[0].IsInt() || !saved.Items[1].IsInt() {
		return t.Raise(object.TypeError, "_acquire_restore() argument must be a pair of integers")
	}
	// The caller will release the lock whatever happens, so a signal handler's exception has to wait.
	var raised error
	for {
		got, err := l.mutex.acquire(t, host.Forever)
		if got {
			l.depth, l.owner = saved.Items[0].Int(), saved.Items[1].Int()
			return raised
		}
		if _, ok := err.(*object.Exception); !ok {
			return err
		}
		raised = err
	}
}

//py:def RLock._at_fork_reinit()
func (l *RLock) reset() { l.mutex, l.owner, l.depth = mutex{}, 0, 0 }

//py:def RLock.__repr__()
func (l *RLock) repr(t *object.Thread) object.Value {
	return t.Sprintf("<%s %s object owner=%d count=%d at %s>", &l.mutex, l.Type().Name, l.owner, l.depth, l.Value().Address())
}
