package importer

import "github.com/pitu/pitu/internal/object"

// moduleLock is held while a module loads. It exists only while it is held.
type moduleLock struct {
	owner    *object.Thread
	count    int
	isNew    bool          // the module was not in sys.modules when the lock was taken
	released chan struct{} // made when a thread first waits
}

// lockModule waits for a module's lock and takes it. It returns False instead if
// that would deadlock.
//
//py:def _lock_module(name, /)
func lockModule(t *object.Thread, name string) (bool, error) {
	im := of(t)
	if im.locks == nil {
		im.locks, im.awaited = map[string]*moduleLock{}, map[*object.Thread]*moduleLock{}
	}
	for {
		lock := im.locks[name]
		if lock == nil {
			lock = &moduleLock{owner: t, isNew: t.Interp.Modules.GetStr(t.NewStr(name)).IsNil()}
			im.locks[name] = lock
		}
		if lock.owner == t {
			lock.count++
			return true, nil
		}
		for link := lock; link != nil && link.count > 0; link = im.awaited[link.owner] {
			if link.owner == t {
				return false, nil
			}
		}
		if lock.released == nil {
			lock.released = make(chan struct{})
		}
		im.awaited[t] = lock
		t.Release()
		select {
		case <-lock.released:
		case <-t.Wake():
		}
		t.Acquire()
		delete(im.awaited, t)
		if err := t.Poll(); err != nil {
			return false, err
		}
	}
}

//py:def _unlock_module(name, /)
func unlockModule(t *object.Thread, name string) error {
	lock := of(t).locks[name]
	if lock == nil || lock.owner != t {
		return t.Raise(object.RuntimeError, "not holding the import lock")
	}
	of(t).unlock(name)
	return nil
}

func (im *Importer) unlock(name string) {
	lock := im.locks[name]
	if lock.count--; lock.count == 0 {
		delete(im.locks, name)
		if lock.released != nil {
			close(lock.released)
		}
	}
}

// Abandon implements [object.Importer].
func (im *Importer) Abandon(t *object.Thread) {
	for name, lock := range im.locks {
		if lock.isNew {
			t.Interp.Modules.PopStr(t.NewStr(name))
		}
	}
	clear(im.locks)
}

//py:def _is_loading(name, /)
func isLoading(t *object.Thread, name string) bool { return of(t).locks[name] != nil }

// The global import lock is that of a name which no module can have.
const globalLock = ""

// acquireLock takes the global import lock.
//
//py:def acquire_lock()
func acquireLock(t *object.Thread) error {
	_, err := lockModule(t, globalLock)
	return err
}

// releaseLock gives the global import lock back.
//
//py:def release_lock()
func releaseLock(t *object.Thread) error { return unlockModule(t, globalLock) }

// lockHeld reports whether any thread holds the global import lock.
//
//py:def lock_held()
func lockHeld(t *object.Thread) bool { return isLoading(t, globalLock) }
