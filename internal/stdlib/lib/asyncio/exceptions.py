"""The exceptions of asyncio."""

from builtins import TimeoutError

__all__ = ["BrokenBarrierError", "CancelledError", "InvalidStateError", "TimeoutError"]


class CancelledError(BaseException):
    """The future or the task was cancelled."""


class InvalidStateError(Exception):
    """The future is not in a state that allows this."""


class BrokenBarrierError(RuntimeError):
    """The barrier was aborted or reset."""
