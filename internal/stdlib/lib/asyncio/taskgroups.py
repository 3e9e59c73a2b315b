"""Tasks that end together with a block."""

from _asyncio import current_task, get_running_loop
from asyncio.exceptions import CancelledError
from asyncio.futures import _settle
from typing import Any

__all__ = ["TaskGroup"]


class TaskGroup:
    """Waits for its tasks at the end of an "async with". If one fails it cancels the rest, and raises a group."""

    def __init__(self) -> None:
        self._tasks: dict[Any, None] = {}
        self._errors: list[BaseException] = []
        self._parent_task: Any = None
        self._all_done: Any = None
        self._entered = self._exiting = self._aborting = self._interrupted_parent = False

    def __repr__(self) -> str:
        counts = [f" {name}={len(items)}" for name, items in (("tasks", self._tasks), ("errors", self._errors)) if items]
        return f"<TaskGroup{''.join(counts)}{' cancelling' if self._aborting else ' entered' * self._entered}>"

    async def __aenter__(self) -> Any:
        if self._entered:
            raise RuntimeError(f"TaskGroup {self!r} has already been entered")
        self._loop, self._parent_task = get_running_loop(), current_task()
        if self._parent_task is None:
            raise RuntimeError(f"TaskGroup {self!r} cannot determine the parent task")
        self._entered = True
        return self

    def create_task(self, coro: Any, *, name: Any = None, context: Any = None) -> Any:
        """Start a coroutine as a task of the group."""
        over = "is finished" if self._exiting and not self._tasks else "is shutting down" * self._aborting
        if fault := over if self._entered else "has not been entered":
            coro.close()
            raise RuntimeError(f"TaskGroup {self!r} {fault}")
        task = self._loop.create_task(coro, name=name, context=context)
        self._tasks[task] = None
        task.add_done_callback(self._note)
        return task

    def _abort(self) -> bool:
        """Cancel the tasks, and report whether that is news."""
        first, self._aborting = not self._aborting, True
        for task in self._tasks if first else ():
            task.cancel()
        return first

    def _note(self, task: Any) -> None:
        del self._tasks[task]
        if self._all_done is not None and not self._tasks:
            _settle(self._all_done)
        if not task.cancelled() and task.exception() is not None:
            self._errors.append(task.exception())
            if self._abort() and not self._exiting:
                self._interrupted_parent = self._parent_task.cancel()

    async def __aexit__(self, et: Any, exc: Any, tb: Any) -> None:
        self._exiting, cancellation = True, exc if isinstance(exc, CancelledError) else None
        if exc is not None:
            self._abort()
        while self._tasks:
            self._all_done = self._loop.create_future()
            try:
                await self._all_done
            except CancelledError as request:
                if self._abort():
                    cancellation = request
        errors, self._errors = self._errors + [exc] * (exc is not None and not isinstance(exc, CancelledError)), []
        for error in errors:
            if isinstance(error, (SystemExit, KeyboardInterrupt)):
                raise error
        if self._interrupted_parent and not self._parent_task.uncancel():
            cancellation = None  # it was only our own
        if errors:
            if self._parent_task.cancelling():  # the group takes the place of that request, so it must come again
                self._parent_task.uncancel()
                self._parent_task.cancel()
            raise BaseExceptionGroup("unhandled errors in a TaskGroup", errors) from None
        if cancellation is not None:
            raise cancellation
