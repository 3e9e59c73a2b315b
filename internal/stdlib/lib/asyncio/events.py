"""The event loop: callbacks, timers, and calls from other threads."""

import sys
from _asyncio import Future, Task, _get_running_loop, _set_running_loop, get_event_loop, get_running_loop
from _collections import deque
from _contextvars import copy_context
from _heapq import heapify, heappop, heappush
from _queue import Empty, SimpleQueue
from _thread import _get_main_thread_ident, _local, get_ident
from _weakrefset import WeakSet
from asyncio.futures import _settle, isfuture, wrap_future
from time import monotonic
from typing import Any

__all__ = """
    AbstractEventLoop BaseEventLoop EventLoop SelectorEventLoop DefaultEventLoopPolicy Handle TimerHandle get_event_loop
    get_event_loop_policy get_running_loop new_event_loop set_event_loop set_event_loop_policy _get_running_loop
    _set_running_loop
""".split()

_LONGEST_WAIT = 86400.0


class Handle:
    """A call that a loop is going to make."""

    __slots__ = "_callback", "_args", "_loop", "_context", "_cancelled", "__weakref__"

    def __init__(self, callback: Any, args: Any, loop: Any, context: Any = None) -> None:
        self._callback, self._args, self._loop = callback, args, loop
        self._context, self._cancelled = copy_context() if context is None else context, False

    def _describe(self) -> str:
        from asyncio.base_futures import _describe_call

        return "cancelled" if self._cancelled else _describe_call(self._callback, self._args)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._describe()}>"

    def get_context(self) -> Any:
        """Return the context in which the call is made."""
        return self._context

    def cancel(self) -> None:
        """Call it off."""
        self._cancelled, self._callback, self._args = True, None, None

    def cancelled(self) -> bool:
        """Report whether it was called off."""
        return self._cancelled


class TimerHandle(Handle):
    """A call that a loop is going to make at a certain time."""

    __slots__ = ("_when",)

    def when(self) -> float:
        """Return that time, by the loop's clock."""
        return self._when

    def cancel(self) -> None:
        self._loop._dead_timers += not self._cancelled
        Handle.cancel(self)


class AbstractEventLoop:
    """The base of event loops."""


class BaseEventLoop(AbstractEventLoop):
    """Runs callbacks, and through them tasks, one at a time."""

    def __init__(self) -> None:
        self._ready: Any = deque()
        self._timers: list[Any] = []  # a heap of (time, serial number, handle)
        self._timers_made = self._dead_timers = 0
        self._doorbell: Any = SimpleQueue()  # other threads and signal handlers ring this
        self._stopping = self._closed = self._debug = False
        self._thread_id = self._task_factory = self._exception_handler = self._default_executor = None
        self._asyncgens, self._workers, self._former_signals = WeakSet(), set(), {}
        self.slow_callback_duration = 0.1

    def __repr__(self) -> str:
        return f"<{type(self).__name__} running={self.is_running()} closed={self._closed} debug={self._debug}>"

    def time(self) -> float:
        """Return the loop's clock, in seconds."""
        return monotonic()

    def _check_closed(self) -> None:
        if self._closed:
            raise RuntimeError("Event loop is closed")

    def call_soon(self, callback: Any, *args: Any, context: Any = None) -> Handle:
        """Have a function called, after those that are already waiting."""
        if self._closed:
            self._check_closed()
        self._ready.append(handle := Handle(callback, args, self, context))
        return handle

    def call_soon_threadsafe(self, callback: Any, *args: Any, context: Any = None) -> Handle:
        """Like call_soon(), from any thread."""
        handle = self.call_soon(callback, *args, context=context)
        self._doorbell.put(None)
        return handle

    def call_later(self, delay: float, callback: Any, *args: Any, context: Any = None) -> TimerHandle:
        """Have a function called after some seconds."""
        if delay is None:
            raise TypeError("delay must not be None")
        return self.call_at(self.time() + delay, callback, *args, context=context)

    def call_at(self, when: float, callback: Any, *args: Any, context: Any = None) -> TimerHandle:
        """Have a function called at a time on the loop's clock."""
        if when is None:
            raise TypeError("when cannot be None")
        self._check_closed()
        handle = TimerHandle(callback, args, self, context)
        handle._when, self._timers_made = when, self._timers_made + 1
        heappush(self._timers, (when, self._timers_made, handle))
        return handle

    def create_future(self: Any) -> Any:
        """Return a new future of this loop."""
        return Future(loop=self)

    def create_task(self: Any, coro: Any, *, name: Any = None, context: Any = None) -> Any:
        """Start a coroutine as a task of this loop."""
        self._check_closed()
        if self._task_factory is None:
            return Task(coro, loop=self, name=name, context=context)
        task = self._task_factory(self, coro, **{} if context is None else {"context": context})
        if name is not None:
            task.set_name(name)
        return task

    def _wait(self) -> None:
        """Sleep until there is something to do, and make ready the timers that are due."""
        timers = self._timers
        if self._dead_timers > 100 + len(timers) // 2:
            timers[:], self._dead_timers = [entry for entry in timers if not entry[2]._cancelled], 0
            heapify(timers)
        try:
            if not (self._ready or self._stopping):
                self._doorbell.get(True, min(max(timers[0][0] - self.time(), 0), _LONGEST_WAIT) if timers else None)
            while not self._doorbell.empty():
                self._doorbell.get()
        except Empty:
            pass
        now = self.time() if timers else 0
        while timers and timers[0][0] <= now:
            self._ready.append(heappop(timers)[2])

    def _run_once(self) -> None:
        ready = self._ready
        if self._timers or not ready:
            self._wait()
        for _ in range(len(ready)):
            handle = ready.popleft()
            try:
                if not handle._cancelled:
                    handle._context.run(handle._callback, *handle._args)
            except (SystemExit, KeyboardInterrupt):
                raise
            except BaseException as error:
                self.call_exception_handler({"message": f"Exception in callback {handle._describe()}", "exception": error, "handle": handle})

    def _check_running(self) -> None:
        self._check_closed()
        if self.is_running():
            raise RuntimeError("This event loop is already running")
        if _get_running_loop() is not None:
            raise RuntimeError("Cannot run the event loop while another loop is running")

    def run_forever(self: Any) -> None:
        """Run until stop() is called."""
        self._check_running()
        hooks, self._thread_id = sys.get_asyncgen_hooks(), get_ident()
        sys.set_asyncgen_hooks(self._asyncgens.add, self._finish_asyncgen)
        _set_running_loop(self)
        try:
            self._run_once()
            while not self._stopping:
                self._run_once()
        finally:
            self._stopping, self._thread_id = False, None
            _set_running_loop(None)
            sys.set_asyncgen_hooks(*hooks)

    def run_until_complete(self, future: Any) -> Any:
        """Run until a future or a coroutine is done, and return its result."""
        from asyncio.tasks import ensure_future

        def stop(done: Any) -> None:
            # These two end run_forever() by themselves, and a stop would then cut the next run short.
            if done.cancelled() or not isinstance(done.exception(), (SystemExit, KeyboardInterrupt)):
                self.stop()

        self._check_running()
        awaited = ensure_future(future, loop=self)
        if not isfuture(future):
            awaited._log_destroy_pending = False
        awaited.add_done_callback(stop)
        try:
            self.run_forever()
        finally:
            awaited.remove_done_callback(stop)
            if awaited is not future and awaited.done() and not awaited.cancelled():
                awaited.exception()  # the caller sees it, so it is not to be logged
        if not awaited.done():
            raise RuntimeError("Event loop stopped before Future completed.")
        return awaited.result()

    def stop(self) -> None:
        """Make run_forever() return, once the callbacks that are ready have run."""
        self._stopping = True

    def is_running(self) -> bool:
        return self._thread_id is not None

    def is_closed(self) -> bool:
        return self._closed

    def close(self) -> None:
        """Drop all that is waiting. The loop cannot run again."""
        if self.is_running():
            raise RuntimeError("Cannot close a running event loop")
        for number in list(self._former_signals):
            self.remove_signal_handler(number)
        self._closed = True
        self._ready.clear()
        self._timers.clear()

    def _finish_asyncgen(self, generator: Any) -> None:
        self._asyncgens.discard(generator)
        if not self._closed:
            self.call_soon_threadsafe(self.create_task, generator.aclose())

    async def shutdown_asyncgens(self) -> None:
        """Close the asynchronous generators that were left unfinished."""
        from asyncio.tasks import gather

        generators = list(self._asyncgens)
        self._asyncgens.clear()
        for each, result in zip(generators, await gather(*[g.aclose() for g in generators], return_exceptions=True), strict=True):
            if isinstance(result, Exception):
                message = f"an error occurred during closing of asynchronous generator {each!r}"
                self.call_exception_handler({"message": message, "exception": result, "asyncgen": each})

    def run_in_executor(self: Any, executor: Any, func: Any, *args: Any) -> Any:
        """Return a future for a call that an executor makes. With none, the call gets a thread of its own."""
        from threading import Thread

        self._check_closed()
        if (executor := executor or self._default_executor) is not None:
            return wrap_future(executor.submit(func, *args), loop=self)
        outcome, ended = self.create_future(), self.create_future()

        def report(result: Any, failure: Any) -> None:
            self._workers.discard(ended)
            _settle(ended)
            if not outcome.done():
                outcome.set_result(result) if failure is None else outcome.set_exception(failure)

        def work() -> None:
            try:
                details = func(*args), None
            except BaseException as failure:
                details = None, failure
            if not self._closed:
                self.call_soon_threadsafe(report, *details)

        Thread(target=work, name=f"asyncio_{len(self._workers)}").start()
        self._workers.add(ended)
        return outcome

    def set_default_executor(self, executor: Any) -> None:
        self._default_executor = executor

    async def shutdown_default_executor(self, timeout: Any = None) -> None:
        """Wait for the calls that run_in_executor() has started."""
        from asyncio.tasks import wait

        if self._workers:
            await wait(set(self._workers), timeout=timeout)
        if self._default_executor is not None:
            self._default_executor.shutdown()

    def add_signal_handler(self, sig: int, callback: Any, *args: Any) -> None:
        """Have a function called by the loop whenever a signal arrives."""
        import signal

        self._former_signals.setdefault(sig, signal.signal(sig, lambda *_: self.call_soon_threadsafe(callback, *args)))

    def remove_signal_handler(self, sig: int) -> bool:
        """Undo add_signal_handler(), and report whether there was one."""
        import signal

        if had := sig in self._former_signals:
            signal.signal(sig, self._former_signals.pop(sig))
        return had

    def default_exception_handler(self, context: dict[str, Any]) -> None:
        """Log a failure that nobody was waiting for."""
        from logging import getLogger

        details = [f"{key}: {context[key]!r}" for key in sorted(context.keys() - {"message", "exception"})]
        text = "\n".join([context.get("message") or "Unhandled exception in event loop", *details])
        getLogger("asyncio").error(text, exc_info=context.get("exception"))

    def call_exception_handler(self, context: dict[str, Any]) -> None:
        """Pass a failure to the handler."""
        if self._exception_handler is None:
            return self.default_exception_handler(context)
        try:
            self._exception_handler(self, context)
        except Exception as error:
            self.default_exception_handler({"message": "Unhandled error in exception handler", "exception": error, "context": context})

    def get_exception_handler(self) -> Any:
        return self._exception_handler

    def set_exception_handler(self, handler: Any) -> None:
        if handler is not None and not callable(handler):
            raise TypeError(f"A callable object or None is expected, got {handler!r}")
        self._exception_handler = handler

    def get_task_factory(self) -> Any:
        return self._task_factory

    def set_task_factory(self, factory: Any) -> None:
        if factory is not None and not callable(factory):
            raise TypeError("task factory must be a callable or None")
        self._task_factory = factory

    def get_debug(self) -> bool:
        return self._debug

    def set_debug(self, enabled: bool) -> None:
        self._debug = enabled


EventLoop = SelectorEventLoop = BaseEventLoop


class DefaultEventLoopPolicy:
    """Keeps a loop for each thread. Only the main thread gets one without asking."""

    def __init__(self) -> None:
        self._local = _local()

    def new_event_loop(self) -> Any:
        return BaseEventLoop()

    def set_event_loop(self, loop: Any) -> None:
        self._local.loop = loop

    def get_event_loop(self) -> Any:
        if not hasattr(self._local, "loop") and get_ident() == _get_main_thread_ident():
            from _warnings import warn

            warn("There is no current event loop", DeprecationWarning, 2)
            self.set_event_loop(self.new_event_loop())
        if getattr(self._local, "loop", None) is None:
            from threading import current_thread

            raise RuntimeError(f"There is no current event loop in thread {current_thread().name!r}.")
        return self._local.loop


_policy: Any = DefaultEventLoopPolicy()


def get_event_loop_policy() -> Any:
    """Return the object that makes and keeps loops."""
    return _policy


def set_event_loop_policy(policy: Any) -> None:
    """Replace the object that makes and keeps loops. None restores the default."""
    global _policy
    _policy = policy or DefaultEventLoopPolicy()


def new_event_loop() -> Any:
    """Return a new loop."""
    return _policy.new_event_loop()


def set_event_loop(loop: Any) -> None:
    """Make a loop the one that get_event_loop() returns in this thread."""
    _policy.set_event_loop(loop)
