"""A set that does not keep its items alive."""

from _types import GenericAlias
from _weakref import _key, ref
from typing import Any

__all__ = ["WeakSet"]


class WeakSet:
    """A set from which an item goes when nothing else refers to it."""

    __class_getitem__ = classmethod(GenericAlias)

    def __init__(self, data: Any = None) -> None:
        self.data: set[Any] = set()
        owner = ref(self)

        def forget(dead: Any) -> None:
            if (alive := owner()) is not None:
                alive.data.discard(dead)

        self._remove = forget
        if data is not None:
            self.update(data)

    def __iter__(self) -> Any:
        # An item may die at any step, so this goes over a copy.
        for link in list(self.data):
            if (item := link()) is not None:
                yield item

    def __len__(self) -> int:
        return len(self.data)

    def __contains__(self, item: Any) -> bool:
        try:
            link = _key(item)
        except TypeError:
            return False
        return link in self.data

    def __repr__(self) -> str:
        return repr(self.data)

    def __reduce__(self) -> Any:
        return type(self), (list(self),), self.__getstate__()

    def __getstate__(self) -> Any:
        state: Any = object.__getstate__(self)
        attributes = state[0] if isinstance(state, tuple) else state
        del attributes["data"], attributes["_remove"]
        return state

    def add(self, item: Any) -> None:
        self.data.add(ref(item, self._remove))

    def remove(self, item: Any) -> None:
        self.data.remove(_key(item))

    def discard(self, item: Any) -> None:
        self.data.discard(_key(item))

    def pop(self) -> Any:
        while self.data:
            if (item := self.data.pop()()) is not None:
                return item
        raise KeyError("pop from empty WeakSet")

    def clear(self) -> None:
        self.data.clear()

    def copy(self) -> Any:
        return type(self)(self)

    def update(self, other: Any) -> None:
        for item in other:
            self.add(item)

    def difference_update(self, other: Any) -> None:
        self.data -= _links(other)

    def intersection_update(self, other: Any) -> None:
        self.data -= self.data - _links(other)

    def symmetric_difference_update(self, other: Any) -> None:
        self.data ^= {ref(item, self._remove) for item in other}

    def __ior__(self, other: Any) -> Any:
        self.update(other)
        return self

    def __isub__(self, other: Any) -> Any:
        self.difference_update(other)
        return self

    def __iand__(self, other: Any) -> Any:
        self.intersection_update(other)
        return self

    def __ixor__(self, other: Any) -> Any:
        self.symmetric_difference_update(other)
        return self

    def union(self, other: Any) -> Any:
        return self.copy().__ior__(other)

    def difference(self, other: Any) -> Any:
        return self.copy().__isub__(other)

    def intersection(self, other: Any) -> Any:
        return type(self)([item for item in other if item in self])

    def symmetric_difference(self, other: Any) -> Any:
        return self.copy().__ixor__(other)

    def isdisjoint(self, other: Any) -> bool:
        return not self.intersection(other)

    def issubset(self, other: Any) -> bool:
        return self.data <= _links(other)

    def issuperset(self, other: Any) -> bool:
        return self.data >= _links(other)

    def __lt__(self, other: Any) -> bool:
        return self.data < _links(other)

    def __gt__(self, other: Any) -> bool:
        return self.data > _links(other)

    def __eq__(self, other: Any) -> Any:
        return self.data == _links(other) if isinstance(other, type(self)) else NotImplemented

    __or__, __sub__, __and__, __xor__ = union, difference, intersection, symmetric_difference
    __le__, __ge__ = issubset, issuperset


def _links(items: Any) -> set[Any]:
    return set(map(ref, items))
