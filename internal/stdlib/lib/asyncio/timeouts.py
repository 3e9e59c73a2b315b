"""Limits on how long a block may take."""

from _asyncio import current_task, get_running_loop
from asyncio.exceptions import CancelledError
from typing import Any

__all__ = ["Timeout", "timeout", "timeout_at"]


class Timeout:
    """Cancels the task inside an "async with" at a deadline, and turns that into TimeoutError."""

    def __init__(self, when: Any) -> None:
        self._when, self._state = when, "created"
        self._alarm: Any = None

    def when(self) -> Any:
        """Return the deadline, by the loop's clock."""
        return self._when

    def expired(self) -> bool:
        """Report whether the deadline has passed."""
        return self._state in ("expiring", "expired")

    def reschedule(self, when: Any) -> None:
        """Set another deadline, or None."""
        if self._state != "active":
            raise RuntimeError("Timeout has not been entered" if self._state == "created" else f"Cannot change state of {self._state} Timeout")
        self._disarm()
        loop, self._when = get_running_loop(), when
        if when is not None:
            self._alarm = loop.call_soon(self._expire) if when <= loop.time() else loop.call_at(when, self._expire)

    def _disarm(self) -> None:
        if self._alarm is not None:
            self._alarm.cancel()
            self._alarm = None

    def _expire(self) -> None:
        self._state, self._alarm = "expiring", None
        self._task.cancel()

    def __repr__(self) -> str:
        deadline = f" when={None if self._when is None else round(self._when, 3)}" * (self._state == "active")
        return f"<Timeout [{self._state}]{deadline}>"

    async def __aenter__(self) -> Any:
        if self._state != "created":
            raise RuntimeError("Timeout has already been entered")
        self._task: Any = current_task()
        if self._task is None:
            raise RuntimeError("Timeout should be used inside a task")
        self._state, self._earlier_requests = "active", self._task.cancelling()
        self.reschedule(self._when)
        return self

    async def __aexit__(self, exc_type: Any, exc_val: Any, exc_tb: Any) -> None:
        self._disarm()
        self._state = "expired" if self._state == "expiring" else "finished"
        # If somebody else has cancelled the task too, that goes on outward.
        if self._state == "finished" or self._task.uncancel() > self._earlier_requests or exc_val is None:
            return
        if isinstance(exc_val, CancelledError):
            raise TimeoutError from exc_val
        for link in exc_val, *getattr(exc_val, "exceptions", ()):
            while link is not None and not isinstance(link.__context__, CancelledError):
                link = link.__context__
            if link is not None:  # it failed while it dealt with our cancellation
                late = TimeoutError()
                late.__cause__ = late.__context__ = link.__context__
                link.__context__ = late


def timeout_at(when: Any) -> Timeout:
    """Return a Timeout with a deadline on the loop's clock, or with none."""
    return Timeout(when)


def timeout(delay: Any) -> Timeout:
    """Return a Timeout that allows some seconds, or any time if that is None."""
    return Timeout(None if delay is None else get_running_loop().time() + delay)
