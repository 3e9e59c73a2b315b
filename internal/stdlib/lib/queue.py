"""Queues through which threads pass items to each other."""

import threading
from _collections import deque
from _heapq import heappop, heappush
from _queue import Empty, SimpleQueue
from _types import GenericAlias
from typing import Any

__all__ = ["Empty", "Full", "ShutDown", "Queue", "PriorityQueue", "LifoQueue", "SimpleQueue"]

_PySimpleQueue = SimpleQueue


class Full(Exception):
    """A queue had no room in time."""


class ShutDown(Exception):
    """A queue has been shut down."""


def _await(condition: Any, ready: Any, block: bool, timeout: Any, failure: type[Exception]) -> None:
    if block and timeout is not None and timeout < 0:
        raise ValueError("'timeout' must be a non-negative number")
    if not (condition.wait_for(ready, timeout) if block else ready()):
        raise failure


class Queue:
    """First in, first out. It holds at most maxsize items, if that is above zero."""

    __class_getitem__ = classmethod(GenericAlias)

    def __init__(self, maxsize: int = 0) -> None:
        self.maxsize, self.unfinished_tasks, self.is_shutdown = maxsize, 0, False
        self._init(maxsize)
        self.mutex = threading.Lock()
        self.not_empty, self.not_full, self.all_tasks_done = [threading.Condition(self.mutex) for _ in range(3)]

    # A subclass overrides these four to change the order. They are called with the mutex held.

    def _init(self, maxsize: int) -> None:
        self.queue: Any = deque()

    def _qsize(self) -> int:
        return len(self.queue)

    def _put(self, item: Any) -> None:
        self.queue.append(item)

    def _get(self) -> Any:
        return self.queue.popleft()

    def qsize(self) -> int:
        """Return how many items there are just now."""
        with self.mutex:
            return self._qsize()

    def empty(self) -> bool:
        """Report whether there are no items just now."""
        return not Queue.qsize(self)

    def full(self) -> bool:
        """Report whether there is no room just now."""
        return 0 < self.maxsize <= Queue.qsize(self)

    def _can_put(self) -> bool:
        return self.is_shutdown or self._qsize() < self.maxsize

    def _can_get(self) -> Any:
        return self.is_shutdown or self._qsize()

    def put(self, item: Any, block: bool = True, timeout: Any = None) -> None:
        """Add an item. If there is no room, wait as block and timeout say, or raise Full."""
        with self.mutex:
            if self.maxsize > 0 and (timeout is not None or self._qsize() >= self.maxsize):
                _await(self.not_full, self._can_put, block, timeout, Full)
            if self.is_shutdown:
                raise ShutDown
            self._put(item)
            self.unfinished_tasks += 1
            if self.not_empty._waiters:
                self.not_empty.notify()

    def get(self, block: bool = True, timeout: Any = None) -> Any:
        """Take out an item. If there is none, wait as block and timeout say, or raise Empty."""
        with self.mutex:
            if timeout is not None or not self._qsize():
                _await(self.not_empty, self._can_get, block, timeout, Empty)
                if not self._qsize():
                    raise ShutDown
            item = self._get()
            if self.not_full._waiters:
                self.not_full.notify()
        return item

    def put_nowait(self, item: Any) -> None:
        """Add an item, or raise Full."""
        self.put(item, block=False)

    def get_nowait(self) -> Any:
        """Take out an item, or raise Empty."""
        return self.get(block=False)

    def task_done(self) -> None:
        """Say that the work on an item which was taken out is finished."""
        with self.mutex:
            if self.unfinished_tasks <= 0:
                raise ValueError("task_done() called too many times")
            self.unfinished_tasks -= 1
            if not self.unfinished_tasks:
                self.all_tasks_done.notify_all()

    def join(self) -> None:
        """Wait until task_done() has been called for every item."""
        with self.mutex:
            self.all_tasks_done.wait_for(lambda: not self.unfinished_tasks)

    def shutdown(self, immediate: bool = False) -> None:
        """Make put() raise ShutDown, and get() too once the queue is empty. If immediate, empty it now."""
        with self.mutex:
            self.is_shutdown = True
            while immediate and self._qsize():
                self._get()
                self.unfinished_tasks = max(self.unfinished_tasks - 1, 0)
            for condition in self.all_tasks_done, self.not_empty, self.not_full:
                condition.notify_all()


class LifoQueue(Queue):
    """Last in, first out."""

    def _init(self, maxsize: int) -> None:
        self.queue = []

    def _get(self) -> Any:
        return self.queue.pop()


class PriorityQueue(Queue):
    """Smallest first."""

    _init = LifoQueue._init

    def _put(self, item: Any) -> None:
        heappush(self.queue, item)

    def _get(self) -> Any:
        return heappop(self.queue)
