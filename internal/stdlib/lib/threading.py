"""Threads, and the means by which they wait for each other."""

from __future__ import annotations

import _thread
import sys as _sys
from _collections import deque as _deque
from _thread import TIMEOUT_MAX, get_ident, get_native_id, stack_size
from _thread import RLock as _CRLock
from _thread import _excepthook as excepthook
from _thread import _ExceptHookArgs as ExceptHookArgs
from _thread import _local as local
from _thread import error as ThreadError
from _thread import lock as Lock
from _thread import start_joinable_thread as _start_joinable_thread
from _warnings import warn as _warn
from _weakrefset import WeakSet
from time import monotonic as _time
from typing import Any

__all__ = (
    "get_ident active_count Condition current_thread enumerate main_thread TIMEOUT_MAX Event Lock RLock Semaphore "
    "BoundedSemaphore Thread Barrier BrokenBarrierError Timer ThreadError setprofile settrace local stack_size "
    "excepthook ExceptHookArgs gettrace getprofile setprofile_all_threads settrace_all_threads get_native_id"
).split()

__excepthook__ = excepthook
_RLock = _PyRLock = _CRLock
_allocate_lock = Lock
_HAVE_THREAD_NATIVE_ID = True
_profile_hook = _trace_hook = None


def setprofile(func: Any) -> None:
    """Set the profile function of the threads that start from now on."""
    global _profile_hook
    _profile_hook = func


def settrace(func: Any) -> None:
    """Set the trace function of the threads that start from now on."""
    global _trace_hook
    _trace_hook = func


def setprofile_all_threads(func: Any) -> None:
    """Like setprofile(), for those that are running too."""
    setprofile(func)
    _sys._setprofileallthreads(func)


def settrace_all_threads(func: Any) -> None:
    """Like settrace(), for those that are running too."""
    settrace(func)
    _sys._settraceallthreads(func)


def getprofile() -> Any:
    """Return what setprofile() set."""
    return _profile_hook


def gettrace() -> Any:
    """Return what settrace() set."""
    return _trace_hook


def RLock(*args: Any, **kwargs: Any) -> Any:
    """Return a lock that the thread which holds it may take again."""
    if args or kwargs:
        _warn("Passing arguments to RLock is deprecated and will be removed in 3.15", DeprecationWarning, 2)
    return _CRLock()


def _old_name(message: str, function: Any) -> Any:
    def deprecated(*args: Any) -> Any:
        _warn(message, DeprecationWarning, 2)
        return function(*args)

    return deprecated


def _described(thing: Any, state: str) -> str:
    return f"<{type(thing).__module__}.{type(thing).__qualname__} at {id(thing):#x}: {state}>"


class Condition:
    """A lock, and a place where threads that held it wait to be told of a change."""

    def __init__(self, lock: Any = None) -> None:
        self._lock = lock = _CRLock() if lock is None else lock
        self.acquire, self.release = lock.acquire, lock.release
        self._waiters: Any = _deque()  # a held lock for each
        if hasattr(lock, "_is_owned"):
            self._is_owned, self._release_save, self._acquire_restore = lock._is_owned, lock._release_save, lock._acquire_restore

    def __enter__(self) -> Any:
        return self._lock.__enter__()

    def __exit__(self, *args: Any) -> Any:
        return self._lock.__exit__(*args)

    def __repr__(self) -> str:
        return f"<Condition({self._lock}, {len(self._waiters)})>"

    def _is_owned(self) -> bool:
        # A plain lock knows no owner, so that it is held at all must do.
        if free := self._lock.acquire(False):
            self._lock.release()
        return not free

    def _release_save(self) -> Any:
        self._lock.release()

    def _acquire_restore(self, state: Any) -> None:
        self._lock.acquire()

    def _at_fork_reinit(self) -> None:
        self._lock._at_fork_reinit()
        self._waiters.clear()

    def wait(self, timeout: Any = None) -> bool:
        """Let go of the lock until notified or out of time, and take it again. Report whether it was notified."""
        if not self._is_owned():
            raise RuntimeError("cannot wait on un-acquired lock")
        bell, rung = Lock(), False
        bell.acquire()
        self._waiters.append(bell)
        state = self._release_save()
        try:
            rung = bell.acquire(True, -1 if timeout is None else max(timeout, 0))
        finally:
            self._acquire_restore(state)
            if not rung and bell in self._waiters:
                self._waiters.remove(bell)
        return rung

    def wait_for(self, predicate: Any, timeout: Any = None) -> Any:
        """Wait until a function's result is true or the time is up, and return its last result."""
        deadline, left = None if timeout is None else _time() + timeout, timeout
        expired = False
        while not (result := predicate()) and not expired:
            self.wait(left)
            if deadline is not None:
                left = deadline - _time()
                expired = left <= 0
        return result

    def notify(self, n: int = 1) -> None:
        """Wake up to n of the waiting threads."""
        if not self._is_owned():
            raise RuntimeError("cannot notify on un-acquired lock")
        while n > 0 and self._waiters:
            self._waiters.popleft().release()
            n -= 1

    def notify_all(self) -> None:
        """Wake all the waiting threads."""
        self.notify(len(self._waiters))

    notifyAll = _old_name("notifyAll() is deprecated, use notify_all() instead", lambda self: self.notify_all())


class Semaphore:
    """A count of permits. Taking one waits until there is one."""

    _initial_value: Any = None  # a bound, for BoundedSemaphore

    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("semaphore initial value must be >= 0")
        self._cond, self._value = Condition(Lock()), value

    def __repr__(self) -> str:
        return _described(self, f"value={self._value}" + ("" if self._initial_value is None else f"/{self._initial_value}"))

    def acquire(self, blocking: bool = True, timeout: Any = None) -> bool:
        """Take a permit, and report whether that could be done."""
        if timeout is not None and not blocking:
            raise ValueError("can't specify timeout for non-blocking acquire")
        with self._cond._lock:
            available = bool(self._value or blocking and self._cond.wait_for(lambda: self._value, timeout))
            self._value -= available
        return available

    __enter__ = acquire

    def release(self, n: int = 1) -> None:
        """Give permits back."""
        if n < 1:
            raise ValueError("n must be one or more")
        with self._cond._lock:
            if self._initial_value is not None and self._value + n > self._initial_value:
                raise ValueError("Semaphore released too many times")
            self._value += n
            if self._cond._waiters:
                self._cond.notify(n)

    def __exit__(self, *details: Any) -> None:
        self.release()


class BoundedSemaphore(Semaphore):
    """A semaphore that refuses to hold more permits than it began with."""

    def __init__(self, value: int = 1) -> None:
        super().__init__(value)
        self._initial_value = value


class Event:
    """A flag for which threads can wait."""

    def __init__(self) -> None:
        # An RLock is taken back in Go, where Ctrl-C cannot come between the wait and that.
        self._cond, self._flag = Condition(), False

    def __repr__(self) -> str:
        return _described(self, "set" if self._flag else "unset")

    def _at_fork_reinit(self) -> None:
        self._cond._at_fork_reinit()

    def is_set(self) -> bool:
        """Report whether the flag is up."""
        return self._flag

    isSet = _old_name("isSet() is deprecated, use is_set() instead", lambda self: self.is_set())

    def set(self) -> None:
        """Raise the flag, which wakes all who wait."""
        with self._cond._lock:
            self._flag = True
            self._cond.notify_all()

    def clear(self) -> None:
        """Lower the flag."""
        self._flag = False

    def wait(self, timeout: Any = None) -> bool:
        """Wait for the flag, and report whether it went up in time."""
        with self._cond._lock:
            return self._flag or self._cond.wait(timeout)


class BrokenBarrierError(RuntimeError):
    """A barrier was reset or broken while a thread waited at it."""


class _Round:
    """One gathering of threads at a barrier."""

    def __init__(self) -> None:
        self.arrived, self.passed, self.broken = 0, False, False


class Barrier:
    """A place where a fixed number of threads wait for each other."""

    def __init__(self, parties: int, action: Any = None, timeout: Any = None) -> None:
        if parties < 1:
            raise ValueError("parties must be > 0")
        self._cond, self._round = Condition(Lock()), _Round()
        self._parties, self._action, self._timeout = parties, action, timeout

    parties = property(lambda self: self._parties, doc="How many threads must come.")
    n_waiting = property(lambda self: 0 if self.broken else self._round.arrived, doc="How many have come.")
    broken = property(lambda self: self._round.broken, doc="Whether it refuses all threads until it is reset.")

    def __repr__(self) -> str:
        return _described(self, "broken" if self.broken else f"waiters={self.n_waiting}/{self.parties}")

    def wait(self, timeout: Any = None) -> int:
        """Wait for the others. Each thread gets a different number, from zero up."""
        with self._cond:
            current = self._round
            place, current.arrived = current.arrived, current.arrived + 1
            try:
                if current.arrived == self._parties and not current.broken:
                    if self._action:
                        self._action()
                    current.passed, self._round = True, _Round()
                self._cond.wait_for(lambda: current.passed or current.broken, self._timeout if timeout is None else timeout)
            finally:
                current.broken = not current.passed
                self._cond.notify_all()
        if current.broken:
            raise BrokenBarrierError
        return place

    def abort(self) -> None:
        """Break the barrier."""
        with self._cond:
            self._round.broken = True
            self._cond.notify_all()

    def reset(self) -> None:
        """Make the barrier as new. Threads that are waiting get BrokenBarrierError."""
        with self._cond:
            self._round.broken, self._round = True, _Round()
            self._cond.notify_all()


_active: dict[Any, Thread] = {}  # by ident
_limbo: dict[Thread, Thread] = {}  # those that are about to start
_dangling = WeakSet()
_active_limbo_lock = _CRLock()
_counter = iter(range(1, _sys.maxsize)).__next__


class Thread:
    """A thread. Give it a target, or override run()."""

    _initialized = False

    def __init__(
        self, group: Any = None, target: Any = None, name: Any = None, args: Any = (), kwargs: Any = None, *, daemon: Any = None
    ) -> None:
        assert group is None, "group argument must be None for now"
        if not name:
            name = f"Thread-{_counter()}" + (f" ({target.__name__})" if hasattr(target, "__name__") else "")
        self._name, self._target, self._args, self._kwargs = str(name), target, args, kwargs or {}
        self._daemonic = current_thread().daemon if daemon is None else daemon
        self._ident: Any = None
        self._native_id: Any = None
        self._handle, self._started, self._stderr = _thread._ThreadHandle(), Event(), _sys.stderr
        self._initialized = True
        _dangling.add(self)

    def _require_init(self) -> None:
        if not self._initialized:
            raise RuntimeError("Thread.__init__() not called")

    def __repr__(self) -> str:
        stage = "stopped" if self._handle.is_done() else "started" if self._started.is_set() else "initial"
        words = [stage, *["daemon"] * bool(self._daemonic), *[str(self._ident)] * (self._ident is not None)]
        return f"<{type(self).__name__}({self._name}, {' '.join(words)})>"

    def start(self) -> None:
        """Have run() called in a new thread."""
        self._require_init()
        if self._started.is_set() or self in _limbo:
            raise RuntimeError("threads can only be started once")
        _limbo[self] = self
        try:
            _start_joinable_thread(self._bootstrap, handle=self._handle, daemon=self.daemon)
        except Exception:
            del _limbo[self]
            raise
        self._started.wait()

    def run(self) -> None:
        """Do the thread's work: by default, call its target."""
        try:
            if self._target is not None:
                self._target(*self._args, **self._kwargs)
        finally:
            del self._target, self._args, self._kwargs

    def _set_native_id(self) -> None:
        self._native_id = get_native_id()

    def _adopt(self) -> None:
        """Make this the object of the running thread."""
        self._ident = get_ident()
        self._set_native_id()
        _active[self._ident] = self
        _limbo.pop(self, None)
        self._started.set()

    def _bootstrap(self) -> None:
        self._bootstrap_inner()

    def _bootstrap_inner(self) -> None:
        try:
            self._adopt()
            if _trace_hook:
                _sys.settrace(_trace_hook)
            if _profile_hook:
                _sys.setprofile(_profile_hook)
            try:
                self.run()
            except BaseException:
                if not _sys.is_finalizing():  # by then the files of a daemon thread are being closed under it
                    _report_failure(self)
        finally:
            _active.pop(get_ident(), None)

    def join(self, timeout: Any = None) -> None:
        """Wait until the thread ends, or the time is up."""
        self._require_init()
        if not self._started.is_set():
            raise RuntimeError("cannot join thread before it is started")
        if self is current_thread():
            raise RuntimeError("cannot join current thread")
        self._handle.join(None if timeout is None else max(timeout, 0))

    def is_alive(self) -> bool:
        """Report whether the thread has started and not yet ended."""
        return self._started.is_set() and not self._handle.is_done()

    name = property(lambda self: self._name, lambda self, name: setattr(self, "_name", str(name)), doc="Its name.")
    ident = property(lambda self: self._ident, doc="What get_ident() returns in it, or None before it starts.")
    native_id = property(lambda self: self._native_id, doc="What get_native_id() returns in it, or None before it starts.")

    @property
    def daemon(self) -> bool:
        """Whether the program may end while the thread runs."""
        return self._daemonic

    @daemon.setter
    def daemon(self, daemonic: bool) -> None:
        self._require_init()
        if self._started.is_set():
            raise RuntimeError("cannot set daemon status of active thread")
        self._daemonic = daemonic

    isDaemon = _old_name("isDaemon() is deprecated, get the daemon attribute instead", lambda self: self.daemon)
    getName = _old_name("getName() is deprecated, get the name attribute instead", lambda self: self.name)
    setDaemon = _old_name("setDaemon() is deprecated, set the daemon attribute instead", lambda t, v: setattr(t, "daemon", v))
    setName = _old_name("setName() is deprecated, set the name attribute instead", lambda t, v: setattr(t, "name", v))


def _report_failure(thread: Thread) -> None:
    try:
        (globals().get("excepthook") or __excepthook__)(ExceptHookArgs([*_sys.exc_info(), thread]))
    except Exception as second:
        second.__suppress_context__ = True
        print("Exception in threading.excepthook:", file=_sys.stderr or thread._stderr, flush=True)
        _sys.excepthook(*_sys.exc_info())


class Timer(Thread):
    """A thread that calls a function after some seconds, unless it is cancelled first."""

    def __init__(self, interval: float, function: Any, args: Any = None, kwargs: Any = None) -> None:
        Thread.__init__(self)
        self.interval, self.function, self.finished = interval, function, Event()
        self.args, self.kwargs = [] if args is None else args, {} if kwargs is None else kwargs

    def cancel(self) -> None:
        """Call it off, if it is not too late."""
        self.finished.set()

    def run(self) -> None:
        if not self.finished.wait(self.interval):
            self.function(*self.args, **self.kwargs)
        self.finished.set()


class _MainThread(Thread):
    def __init__(self) -> None:
        Thread.__init__(self, name="MainThread", daemon=False)
        self._ident, self._native_id = _thread._get_main_thread_ident(), get_native_id()
        self._handle, _active[self._ident] = _thread._make_thread_handle(self._ident), self
        self._started.set()


class _DummyThread(Thread):
    """Stands for a thread that this module did not start."""

    def __init__(self) -> None:
        Thread.__init__(self, name=f"Dummy-{_counter()}", daemon=True)
        self._handle = _thread._make_thread_handle(get_ident())
        self._adopt()
        _per_thread.farewell = _Farewell(self)

    def is_alive(self) -> bool:
        if not Thread.is_alive(self):
            raise RuntimeError("thread is not alive")
        return True

    def join(self, timeout: Any = None) -> None:
        raise RuntimeError("cannot join a dummy thread")


class _Farewell:
    """Forgets a dummy thread once its thread's own data is collected."""

    def __init__(self, thread: Thread) -> None:
        self.thread = thread

    def __del__(self) -> None:
        if _active.get(self.thread.ident) is self.thread:
            del _active[self.thread.ident]


_per_thread = local()
_main_thread = _MainThread()
_threading_atexits: list[Any] = []
_SHUTTING_DOWN = False


def current_thread() -> Thread:
    """Return the object of the running thread."""
    thread = _active.get(get_ident())
    return _DummyThread() if thread is None else thread


def main_thread() -> Thread:
    """Return the thread in which the program started."""
    return _main_thread


def enumerate() -> list[Thread]:
    """Return the threads that are alive."""
    return [*_active.values(), *_limbo]


def active_count() -> int:
    """Return how many threads are alive."""
    return len(_active) + len(_limbo)


currentThread = _old_name("currentThread() is deprecated, use current_thread() instead", current_thread)
activeCount = _old_name("activeCount() is deprecated, use active_count() instead", active_count)


def _register_atexit(func: Any, *arg: Any, **kwargs: Any) -> None:
    """Have a function called at exit, before the threads are waited for."""
    if _SHUTTING_DOWN:
        raise RuntimeError("can't register atexit after shutdown")
    _threading_atexits.append((func, arg, kwargs))


def _shutdown() -> None:
    """Wait for the threads that are not daemons. The interpreter calls this at exit."""
    global _SHUTTING_DOWN
    if not _main_thread._handle.is_done():
        _SHUTTING_DOWN = True
        for func, args, kwargs in _threading_atexits[::-1]:
            func(*args, **kwargs)
        _main_thread._handle._set_done()
        _thread._shutdown()
