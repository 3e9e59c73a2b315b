"""Queues through which tasks pass items to each other."""

from _collections import deque
from _heapq import heappop, heappush
from _types import GenericAlias
from asyncio.locks import _Line
from typing import Any

__all__ = ["Queue", "PriorityQueue", "LifoQueue", "QueueFull", "QueueEmpty", "QueueShutDown"]


class QueueEmpty(Exception):
    """get_nowait() found no item."""


class QueueFull(Exception):
    """put_nowait() found no room."""


class QueueShutDown(Exception):
    """The queue has been shut down."""


class Queue:
    """First in, first out. It holds at most maxsize items, if that is above zero."""

    __class_getitem__ = classmethod(GenericAlias)
    maxsize = property(lambda self: self._maxsize, doc="How many items fit.")

    def __init__(self, maxsize: int = 0) -> None:
        self._maxsize, self._unfinished_tasks, self._is_shutdown = maxsize, 0, False
        self._getters, self._putters, self._joiners = _Line(), _Line(), _Line()
        self._init(maxsize)

    # A subclass overrides these three to change the order.

    def _init(self, maxsize: int) -> None:
        self._queue: Any = deque()

    def _put(self, item: Any) -> None:
        self._queue.append(item)

    def _get(self) -> Any:
        return self._queue.popleft()

    def _format(self) -> str:
        words = [f"maxsize={self._maxsize!r}"] + [f"_queue={list(self._queue)!r}"] * bool(self._queue)
        words += [f"{name}[{len(line)}]" for name in ("_getters", "_putters") if (line := getattr(self, name))]
        return " ".join(words + [f"tasks={self._unfinished_tasks}"] * bool(self._unfinished_tasks) + ["shutdown"] * self._is_shutdown)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x} {self._format()}>"

    def __str__(self) -> str:
        return f"<{type(self).__name__} {self._format()}>"

    def qsize(self) -> int:
        """Return how many items there are."""
        return len(self._queue)

    def empty(self) -> bool:
        """Report whether there are no items."""
        return not self._queue

    def full(self) -> bool:
        """Report whether there is no room."""
        return 0 < self._maxsize <= self.qsize()

    def put_nowait(self, item: Any) -> None:
        """Add an item, or raise QueueFull."""
        if self._is_shutdown or self.full():
            raise QueueShutDown if self._is_shutdown else QueueFull
        self._put(item)
        self._unfinished_tasks += 1
        self._getters.wake_one()

    def get_nowait(self) -> Any:
        """Take out an item, or raise QueueEmpty."""
        if self.empty():
            raise QueueShutDown if self._is_shutdown else QueueEmpty
        item = self._get()
        self._putters.wake_one()
        return item

    async def put(self, item: Any) -> None:
        """Add an item, once there is room."""
        while self.full() and not self._is_shutdown:
            await self._putters.join(self._putters.wake_one)
        self.put_nowait(item)

    async def get(self) -> Any:
        """Take out an item, once there is one."""
        while self.empty() and not self._is_shutdown:
            await self._getters.join(self._getters.wake_one)
        return self.get_nowait()

    def task_done(self) -> None:
        """Say that the work on an item which was taken out is finished."""
        if not self._unfinished_tasks:
            raise ValueError("task_done() called too many times")
        self._unfinished_tasks -= 1
        if not self._unfinished_tasks:
            self._joiners.wake_all()

    async def join(self) -> None:
        """Wait until task_done() has been called for every item."""
        if self._unfinished_tasks:
            await self._joiners.join()

    def shutdown(self, immediate: bool = False) -> None:
        """Make put() raise QueueShutDown, and get() too once the queue is empty. If immediate, empty it now."""
        self._is_shutdown = True
        while immediate and not self.empty():
            self._get()
            if self._unfinished_tasks:
                self.task_done()
        self._getters.wake_all()
        self._putters.wake_all()


class LifoQueue(Queue):
    """Last in, first out."""

    def _get(self) -> Any:
        return self._queue.pop()


class PriorityQueue(Queue):
    """Smallest first."""

    def _init(self, maxsize: int) -> None:
        self._queue = []

    def _put(self, item: Any) -> None:
        heappush(self._queue, item)

    def _get(self) -> Any:
        return heappop(self._queue)
