"""The means by which tasks wait for each other."""

from _asyncio import get_running_loop
from _collections import deque
from asyncio.exceptions import BrokenBarrierError, CancelledError
from asyncio.futures import _settle
from typing import Any

__all__ = ["Lock", "Event", "Condition", "Semaphore", "BoundedSemaphore", "Barrier"]


class _Line(deque):
    """The tasks that wait for one thing, each as a future, in the order in which they came."""

    def wake_one(self) -> bool:
        for turn in self:
            if not turn.done():
                turn.set_result(True)
                return True
        return False

    def wake_all(self) -> None:
        for turn in self:
            _settle(turn, True)

    async def join(self, pass_on: Any = None) -> bool:
        """Wait to be woken. A task that is woken and then cancelled calls pass_on(), so that its turn is not lost."""
        self.append(turn := get_running_loop().create_future())
        try:
            return await turn
        except BaseException:
            if not turn.cancel() and not turn.cancelled() and pass_on is not None:
                pass_on()
            raise
        finally:
            self.remove(turn)


def _described(thing: Any, state: str) -> str:
    waiters = f", waiters:{len(thing._waiters)}" if thing._waiters else ""
    return f"{object.__repr__(thing)[:-1]} [{state}{waiters}]>"


class _Held:
    async def __aenter__(self) -> None:
        await self.acquire()

    async def __aexit__(self, *details: Any) -> None:
        self.release()


class Semaphore(_Held):
    """A count of permits. One that is given back goes straight to the task that has waited longest."""

    def __init__(self, value: int = 1) -> None:
        if value < 0:
            raise ValueError("Semaphore initial value must be >= 0")
        self._value, self._waiters = value, _Line()

    def __repr__(self) -> str:
        return _described(self, "locked" if self.locked() else f"unlocked, value:{self._value}")

    def locked(self) -> bool:
        """Report whether acquire() would have to wait."""
        return not self._value or any(not turn.cancelled() for turn in self._waiters)

    async def acquire(self) -> bool:
        """Take a permit."""
        if not self.locked():
            self._value -= 1
            return True
        try:
            return await self._waiters.join(self._give)
        finally:
            while self._value and self._waiters.wake_one():  # some came while this one was being woken
                self._value -= 1

    def _give(self) -> None:
        self._value += not self._waiters.wake_one()

    def release(self) -> None:
        """Give a permit back."""
        self._give()


class BoundedSemaphore(Semaphore):
    """A semaphore that refuses to hold more permits than it began with."""

    def __init__(self, value: int = 1) -> None:
        super().__init__(value)
        self._bound_value = value

    def release(self) -> None:
        if self._value >= self._bound_value:
            raise ValueError("BoundedSemaphore released too many times")
        self._give()


class Lock(_Held):
    """Lets one task at a time through, in the order in which they came."""

    def __init__(self) -> None:
        self._locked, self._promised, self._waiters = False, False, _Line()

    def __repr__(self) -> str:
        return _described(self, "locked" if self._locked else "unlocked")

    def locked(self) -> bool:
        """Report whether a task holds the lock."""
        return self._locked

    async def acquire(self) -> bool:
        """Take the lock."""
        if self._locked or self._promised:
            await self._waiters.join(self._promise)
        self._locked, self._promised = True, False
        return True

    def _promise(self) -> None:
        self._promised = self._waiters.wake_one()

    def release(self) -> None:
        """Give the lock back."""
        if not self._locked:
            raise RuntimeError("Lock is not acquired.")
        self._locked = False
        self._promise()


class Event:
    """A flag for which tasks can wait."""

    def __init__(self) -> None:
        self._value, self._waiters = False, _Line()

    def __repr__(self) -> str:
        return _described(self, "set" if self._value else "unset")

    def is_set(self) -> bool:
        """Report whether the flag is up."""
        return self._value

    def set(self) -> None:
        """Raise the flag, which wakes all who wait."""
        self._value = True
        self._waiters.wake_all()

    def clear(self) -> None:
        """Lower the flag."""
        self._value = False

    async def wait(self) -> bool:
        """Wait for the flag."""
        return self._value or await self._waiters.join()


class Condition(_Held):
    """A lock, and a place where tasks that held it wait to be told of a change."""

    def __init__(self, lock: Any = None) -> None:
        self._lock, self._waiters = Lock() if lock is None else lock, _Line()
        self.locked, self.acquire, self.release = self._lock.locked, self._lock.acquire, self._lock.release

    def __repr__(self) -> str:
        return _described(self, "locked" if self.locked() else "unlocked")

    def _require_lock(self, action: str) -> None:
        if not self.locked():
            raise RuntimeError(f"cannot {action} on un-acquired lock")

    async def wait(self) -> bool:
        """Let go of the lock until notified. It is held again on the way out, even after a cancellation."""
        self._require_lock("wait")
        self.release()
        cancellation, held = None, False
        try:
            await self._waiters.join(self._waiters.wake_one)
        except CancelledError as request:
            cancellation = request
        notified = cancellation is None
        while not held:
            try:
                held = await self.acquire()
            except CancelledError as request:
                cancellation = request
        if cancellation is None:
            return True
        if notified:
            self._waiters.wake_one()
        raise cancellation

    async def wait_for(self, predicate: Any) -> Any:
        """Wait until a function's result is true, and return it."""
        while not (result := predicate()):
            await self.wait()
        return result

    def notify(self, n: int = 1) -> None:
        """Wake up to n of the waiting tasks."""
        self._require_lock("notify")
        while n > 0 and self._waiters.wake_one():
            n -= 1

    def notify_all(self) -> None:
        """Wake all the waiting tasks."""
        self._require_lock("notify")
        self._waiters.wake_all()


class Barrier:
    """A place where a fixed number of tasks wait for each other."""

    def __init__(self, parties: int) -> None:
        if parties < 1:
            raise ValueError("parties must be > 0")
        self._parties, self._broken, self._waiters = parties, False, _Line()

    parties = property(lambda self: self._parties, doc="How many tasks must come.")
    n_waiting = property(lambda self: sum([not turn.done() for turn in self._waiters]), doc="How many have come.")
    broken = property(lambda self: self._broken, doc="Whether it refuses all tasks until it is reset.")

    def __repr__(self) -> str:
        state = "broken" if self._broken else f"filling, waiters:{self.n_waiting}/{self._parties}"
        return f"{object.__repr__(self)[:-1]} [{state}]>"

    async def wait(self) -> int:
        """Wait for the others. Each task gets a different number, from zero up."""
        if self._broken:
            raise BrokenBarrierError("Barrier aborted")
        waiting = [turn for turn in self._waiters if not turn.done()]
        if len(waiting) + 1 < self._parties:
            return await self._waiters.join()
        for place, turn in enumerate(waiting):
            turn.set_result(place)
        return len(waiting)

    async def __aenter__(self) -> int:
        return await self.wait()

    async def __aexit__(self, *details: Any) -> None:
        pass

    async def reset(self) -> None:
        """Make the barrier as new. Tasks that are waiting get BrokenBarrierError."""
        await self.abort()
        self._broken = False

    async def abort(self) -> None:
        """Break the barrier."""
        self._broken = True
        for turn in self._waiters:
            if not turn.done():
                turn.set_exception(BrokenBarrierError("Abort or reset of barrier"))
