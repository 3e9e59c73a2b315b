"""The aliases in typing of the abstract collections, and of those in collections."""

from __future__ import annotations

import _collections_abc as _abc
from _collections import OrderedDict as _OrderedDict
from _collections import defaultdict, deque
from _typing_aliases import _CallableType, _SpecialGenericAlias, typing
from typing import Any

__name__ = "typing"


class _DeprecatedGenericAlias(_SpecialGenericAlias, _root=True):  # type: ignore[call-arg]
    def __instancecheck__(self, obj: Any) -> bool:
        typing._warn(f"'{self!r}' is deprecated and slated for removal in Python 3.14")
        return super().__instancecheck__(obj)


_alias = _SpecialGenericAlias
for _count, _names in (
    (0, "Hashable Sized"),
    (1, "Awaitable AsyncIterable AsyncIterator Iterable Iterator Reversible Container Collection MutableSet Sequence"),
    (1, "MutableSequence MappingView KeysView ValuesView"),
    (2, "Mapping MutableMapping ItemsView"),
    (3, "Coroutine"),
):
    globals().update({name: _alias(getattr(_abc, name), _count) for name in _names.split()})
AbstractSet = _alias(_abc.Set, 1, name="AbstractSet")
Generator = _alias(_abc.Generator, 3, defaults=(type(None), type(None)))
AsyncGenerator = _alias(_abc.AsyncGenerator, 2, defaults=(type(None),))
ByteString = _DeprecatedGenericAlias(_abc.ByteString, 0)
Callable = _CallableType(_abc.Callable, 2)
Deque = _alias(deque, 1, name="Deque")
DefaultDict = _alias(defaultdict, 2, name="DefaultDict")
OrderedDict = _alias(_OrderedDict, 2)
