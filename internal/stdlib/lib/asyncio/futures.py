"""Futures, which stand for results that are still to come."""

from _asyncio import Future, get_event_loop
from typing import Any

__all__ = ["Future", "isfuture", "wrap_future"]


def isfuture(obj: Any) -> bool:
    """Report whether something is a future, or acts as one."""
    return hasattr(type(obj), "_asyncio_future_blocking") and obj._asyncio_future_blocking is not None


def _settle(future: Any, result: Any = None) -> None:
    """Give a future its result, unless it is too late for that."""
    if not future.done():
        future.set_result(result)


def _copy_outcome(source: Any, target: Any) -> None:
    if source.cancelled():
        target.cancel()
    elif (failure := source.exception()) is None:
        _settle(target, source.result())
    elif not target.done():
        target.set_exception(failure)


def wrap_future(future: Any, *, loop: Any = None) -> Any:
    """Return a future of a loop that follows one of an executor."""
    if isfuture(future):
        return future
    loop = loop or get_event_loop()
    follower = loop.create_future()
    follower.add_done_callback(lambda done: done.cancelled() and future.cancel())
    future.add_done_callback(lambda done: loop.is_closed() or loop.call_soon_threadsafe(_copy_outcome, done, follower))
    return follower
