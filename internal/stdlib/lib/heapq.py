"""Lists as heaps, in which item k is no greater than items 2k+1 and 2k+2, so that the least comes first."""

from _heapq import (  # noqa: F401
    _heapify_max, _heappop_max, _heapreplace_max, heapify, heappop, heappush, heappushpop, heapreplace, merge,
    nlargest, nsmallest,
)  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["heappush", "heappop", "heapify", "heapreplace", "merge", "nlargest", "nsmallest", "heappushpop"]


# Programs call these to mend a heap after changing one item.


def _siftdown(heap: list[Any], startpos: int, pos: int, descending: bool = False) -> None:
    """Move an item toward the root, no further than startpos."""
    while pos > startpos:
        above = (pos - 1) // 2
        if not (heap[above] < heap[pos] if descending else heap[pos] < heap[above]):
            return
        heap[above], heap[pos], pos = heap[pos], heap[above], above


def _siftup(heap: list[Any], pos: int, descending: bool = False) -> None:
    """Move an item toward the leaves."""
    start = pos
    while (below := 2 * pos + 1) < len(heap):
        if below + 1 < len(heap):
            below += not (heap[below + 1] < heap[below] if descending else heap[below] < heap[below + 1])
        heap[below], heap[pos], pos = heap[pos], heap[below], below
    _siftdown(heap, start, pos, descending)


def _siftdown_max(heap: list[Any], startpos: int, pos: int) -> None:
    _siftdown(heap, startpos, pos, True)


def _siftup_max(heap: list[Any], pos: int) -> None:
    _siftup(heap, pos, True)
