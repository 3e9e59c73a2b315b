"""Runs a coroutine in a loop of its own, and clears up after it."""

import _signal
from _asyncio import _get_running_loop
from _contextvars import copy_context
from _thread import _get_main_thread_ident, get_ident
from asyncio.coroutines import iscoroutine
from asyncio.events import new_event_loop, set_event_loop
from asyncio.exceptions import CancelledError
from asyncio.tasks import all_tasks, gather
from typing import Any

__all__ = ["Runner", "run"]


class Runner:
    """A loop and a context in which several coroutines can be run, one after another."""

    def __init__(self, *, debug: Any = None, loop_factory: Any = None) -> None:
        self._debug, self._loop_factory, self._closed = debug, loop_factory, False
        self._loop: Any = None

    def __enter__(self) -> Any:
        self.get_loop()
        return self

    def __exit__(self, *details: Any) -> None:
        self.close()

    def get_loop(self) -> Any:
        """Return the loop, which is made at the first call."""
        if self._closed:
            raise RuntimeError("Runner is closed")
        if self._loop is None:
            self._loop, self._context = (self._loop_factory or new_event_loop)(), copy_context()
            if self._loop_factory is None:
                set_event_loop(self._loop)
            if self._debug is not None:
                self._loop.set_debug(self._debug)
        return self._loop

    def run(self, coro: Any, *, context: Any = None) -> Any:
        """Run a coroutine, and return its result. Ctrl-C cancels it, and a second Ctrl-C does not wait for that."""
        if not iscoroutine(coro):
            raise ValueError(f"a coroutine was expected, got {coro!r}")
        if _get_running_loop() is not None:
            raise RuntimeError("Runner.run() cannot be called from a running event loop")
        loop, interrupted = self.get_loop(), False
        task = loop.create_task(coro, context=self._context if context is None else context)

        def on_interrupt(number: int, frame: Any) -> None:
            nonlocal interrupted
            if interrupted or task.done():
                raise KeyboardInterrupt
            interrupted = task.cancel()
            loop.call_soon_threadsafe(int)

        if get_ident() == _get_main_thread_ident() and _signal.getsignal(_signal.SIGINT) is _signal.default_int_handler:
            try:
                _signal.signal(_signal.SIGINT, on_interrupt)
            except (OSError, ValueError):  # the host may keep signals to itself
                pass
        try:
            return loop.run_until_complete(task)
        except CancelledError:
            if interrupted and not task.uncancel():
                raise KeyboardInterrupt  # noqa: B904
            raise
        finally:
            if _signal.getsignal(_signal.SIGINT) is on_interrupt:
                _signal.signal(_signal.SIGINT, _signal.default_int_handler)

    def close(self) -> None:
        """Cancel the tasks that are left, finish generators and threads, and close the loop."""
        loop = self._loop
        if loop is None:
            return
        try:
            if left := list(all_tasks(loop)):
                for task in left:
                    task.cancel()
                for task, result in zip(left, loop.run_until_complete(gather(*left, return_exceptions=True)), strict=True):
                    if not task.cancelled() and task.exception() is not None:
                        message = "unhandled exception during asyncio.run() shutdown"
                        loop.call_exception_handler({"message": message, "exception": result, "task": task})
            loop.run_until_complete(loop.shutdown_asyncgens())
            loop.run_until_complete(loop.shutdown_default_executor())
        finally:
            self._loop, self._closed = None, True
            if self._loop_factory is None:
                set_event_loop(None)
            loop.close()


def run(main: Any, *, debug: Any = None, loop_factory: Any = None) -> Any:
    """Run a coroutine in a new loop, and return its result."""
    if _get_running_loop() is not None:
        raise RuntimeError("asyncio.run() cannot be called from a running event loop")
    with Runner(debug=debug, loop_factory=loop_factory) as runner:
        return runner.run(main)
