"""Starts tasks, and waits for them."""

from _asyncio import Future, Task, _eager_tasks, _scheduled_tasks, current_task, get_event_loop, get_running_loop
from _contextvars import copy_context
from asyncio import timeouts
from asyncio.coroutines import iscoroutine
from asyncio.exceptions import CancelledError
from asyncio.futures import _copy_outcome, _settle, isfuture
from types import coroutine
from typing import Any

__all__ = """
    Task create_task FIRST_COMPLETED FIRST_EXCEPTION ALL_COMPLETED wait wait_for as_completed sleep gather shield
    ensure_future run_coroutine_threadsafe current_task all_tasks create_eager_task_factory eager_task_factory to_thread
""".split()

FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED = "FIRST_COMPLETED", "FIRST_EXCEPTION", "ALL_COMPLETED"


def create_task(coro: Any, *, name: Any = None, context: Any = None) -> Any:
    """Start a coroutine as a task of the running loop."""
    return get_running_loop().create_task(coro, name=name, context=context)


def all_tasks(loop: Any = None) -> set[Any]:
    """Return the tasks of a loop that are not done."""
    loop = loop or get_running_loop()
    return {task for task in (*_scheduled_tasks, *_eager_tasks) if task.get_loop() is loop and not task.done()}


def create_eager_task_factory(custom_task_constructor: Any) -> Any:
    """Return a task factory whose tasks run at once, up to their first wait."""

    def factory(loop: Any, coro: Any, *, name: Any = None, context: Any = None) -> Any:
        return custom_task_constructor(coro, loop=loop, name=name, context=context, eager_start=True)

    return factory


eager_task_factory = create_eager_task_factory(Task)


async def _wrap_awaitable(awaitable: Any) -> Any:
    return await awaitable


def ensure_future(coro_or_future: Any, *, loop: Any = None) -> Any:
    """Return a future as it is, and start anything else that can be awaited as a task."""
    work = coro_or_future
    if isfuture(work):
        if loop not in (None, work.get_loop()):
            raise ValueError("The future belongs to a different loop than the one specified as the loop argument")
        return work
    if not iscoroutine(work):
        if not hasattr(type(work), "__await__") and not getattr(getattr(work, "gi_code", None), "co_flags", 0) & 0x100:
            raise TypeError("An asyncio.Future, a coroutine or an awaitable is required")
        work = _wrap_awaitable(work)
    return (loop or get_event_loop()).create_task(work)


@coroutine
def _give_way() -> Any:
    yield


async def sleep(delay: float, result: Any = None) -> Any:
    """Let other tasks run for some seconds, and return result."""
    if delay <= 0:
        await _give_way()
        return result
    if delay != delay:
        raise ValueError("Invalid delay: NaN (not a number)")
    loop = get_running_loop()
    alarm = loop.create_future()
    timer = loop.call_later(delay, _settle, alarm, result)
    try:
        return await alarm
    finally:
        timer.cancel()


async def to_thread(func: Any, /, *args: Any, **kwargs: Any) -> Any:
    """Call a function in another thread, and return its result."""
    context = copy_context()
    return await get_running_loop().run_in_executor(None, lambda: context.run(func, *args, **kwargs))


def run_coroutine_threadsafe(coro: Any, loop: Any) -> Any:
    """Start a coroutine in the loop of another thread. Return a concurrent.futures.Future for its result."""
    from concurrent.futures import Future as ThreadFuture

    if not iscoroutine(coro):
        raise TypeError("A coroutine object is required")
    outcome: Any = ThreadFuture()
    loop.call_soon_threadsafe(lambda: loop.create_task(coro).add_done_callback(lambda task: _copy_outcome(task, outcome)))
    return outcome


def _refuse_single(fs: Any, wanted: str) -> None:
    if isfuture(fs) or iscoroutine(fs):
        raise TypeError(f"{wanted} of futures, not {type(fs).__name__}")


async def wait(fs: Any, *, timeout: Any = None, return_when: str = ALL_COMPLETED) -> Any:
    """Wait for some futures, without cancelling any. Return the set of those that are done, and that of the rest."""
    _refuse_single(fs, "expect a list")
    futures = set(fs)
    if not futures:
        raise ValueError("Set of Tasks/Futures is empty.")
    if return_when not in (FIRST_COMPLETED, FIRST_EXCEPTION, ALL_COMPLETED):
        raise ValueError(f"Invalid return_when value: {return_when}")
    if any(map(iscoroutine, futures)):
        raise TypeError("Passing coroutines is forbidden, use tasks explicitly.")
    loop, left = get_running_loop(), set(futures)
    enough = loop.create_future()

    def note(done: Any) -> None:
        left.discard(done)
        failed = return_when == FIRST_EXCEPTION and not done.cancelled() and done.exception() is not None
        if failed or not left or return_when == FIRST_COMPLETED:
            _settle(enough)

    timer = None if timeout is None else loop.call_later(timeout, _settle, enough)
    for future in futures:
        future.add_done_callback(note)
    try:
        await enough
    finally:
        if timer:
            timer.cancel()
        for future in left:
            future.remove_done_callback(note)
    pending = {future for future in futures if not future.done()}
    return futures - pending, pending


async def wait_for(fut: Any, timeout: Any) -> Any:
    """Return the result of something awaited. If that takes too long, cancel it and raise TimeoutError."""
    if timeout is None or timeout > 0:
        async with timeouts.timeout(timeout):
            return await fut
    future = ensure_future(fut)
    if future.cancel():
        await wait([future])
        if future.cancelled():
            try:
                future.result()
            except CancelledError as cancellation:
                raise TimeoutError from cancellation
    return future.result()


class as_completed:
    """Iterates over some awaitables in the order in which they finish.

    A plain loop gets coroutines that give the results, and "async for" gets the futures.
    """

    def __init__(self, fs: Any, *, timeout: Any = None) -> None:
        from asyncio.queues import Queue

        _refuse_single(fs, "expects an iterable")
        self._running = dict.fromkeys([ensure_future(each) for each in dict.fromkeys(fs)])
        self._finished, self._turns = Queue(), iter(range(len(self._running)))
        self._timer = get_event_loop().call_later(timeout, self._give_up) if self._running and timeout is not None else None
        for future in self._running:
            future.add_done_callback(self._note)

    def _note(self, done: Any) -> None:
        if self._running.pop(done, False) is None:
            self._finished.put_nowait(done)
        if self._timer and not self._running:
            self._timer.cancel()

    def _give_up(self) -> None:
        for _ in self._running:
            self._finished.put_nowait(None)
        self._running.clear()

    async def _next_done(self, as_result: bool) -> Any:
        if (done := await self._finished.get()) is None:
            raise TimeoutError
        return done.result() if as_result else done

    def __iter__(self) -> Any:
        return self

    __aiter__ = __iter__

    def __next__(self) -> Any:
        next(self._turns)
        return self._next_done(True)

    async def __anext__(self) -> Any:
        if next(self._turns, None) is None:
            raise StopAsyncIteration
        return await self._next_done(False)


def _failure_of(done: Any) -> Any:
    return done._make_cancelled_error() if done.cancelled() else done.exception()


class _GatheringFuture(Future):
    """The results of several futures. To cancel it is to cancel them."""

    def __init__(self, children: list[Any], return_exceptions: bool) -> None:
        super().__init__(loop=children[0].get_loop())
        self._children, self._lenient, self._cancel_requested = children, return_exceptions, False
        distinct = dict.fromkeys(children)
        self._left = len(distinct)
        for child in sorted(distinct, key=lambda child: child.done()):
            self._note(child) if child.done() else child.add_done_callback(self._note)

    def cancel(self, msg: Any = None) -> bool:
        accepted = not self.done() and any([child.cancel(msg=msg) for child in self._children])
        self._cancel_requested |= accepted
        return accepted

    def _note(self, child: Any) -> None:
        failure, self._left = _failure_of(child), self._left - 1
        if self.done():
            return
        if failure is not None and not self._lenient:
            self.set_exception(failure)
        elif not self._left and self._cancel_requested:
            self.set_exception(failure if child.cancelled() else CancelledError())
        elif not self._left:
            self.set_result([
                CancelledError(each._cancel_message or "") if each.cancelled() else each.result() if each.exception() is None else each.exception()
                for each in self._children
            ])  # fmt: skip


def gather(*coros_or_futures: Any, return_exceptions: bool = False) -> Any:
    """Return a future for the list of several results. The first exception ends it, unless they are to be results too."""
    futures: dict[Any, Any] = {}
    loop = None
    for each in coros_or_futures:
        if each not in futures:
            future = futures[each] = ensure_future(each, loop=loop)
            loop = future.get_loop()
            if future is not each:
                future._log_destroy_pending = False
    if futures:
        return _GatheringFuture([futures[each] for each in coros_or_futures], return_exceptions)
    _settle(nothing := get_event_loop().create_future(), [])
    return nothing


def shield(arg: Any) -> Any:
    """Return a future that follows another, and that can be cancelled without cancelling that."""
    inner = ensure_future(arg)
    if inner.done():
        return inner
    outer = inner.get_loop().create_future()
    inner.add_done_callback(lambda done: _copy_outcome(done, outer))
    return outer
