"""Abstract base classes for containers, iterators and callables."""

import sys
from _collections import deque as _deque
from _types import AsyncGeneratorType as async_generator
from _types import CoroutineType, FunctionType, GenericAlias, _FrameLocalsProxy
from _types import GeneratorType as generator
from _types import MappingProxyType as mappingproxy
from abc import ABCMeta, abstractmethod
from typing import Any

__all__ = (
    "Awaitable Coroutine AsyncIterable AsyncIterator AsyncGenerator Hashable Iterable Iterator Generator Reversible "
    "Sized Container Callable Collection Set MutableSet Mapping MutableMapping MappingView KeysView ItemsView "
    "ValuesView Sequence MutableSequence ByteString Buffer"
).split()

# The classes live here so that os can have them without the rest of collections.
__name__ = "collections.abc"

_SEQUENCE, _MAPPING = 1 << 5, 1 << 6
_MISSING: Any = object()
_generic: Any = classmethod(GenericAlias)
dict_keys, dict_values, dict_items = type({}.keys()), type({}.values()), type({}.items())


def _check_methods(C: type, *methods: str) -> Any:
    """Return True if a class has all the methods, and has not set one to None. Otherwise return NotImplemented."""
    namespaces = [base.__dict__ for base in C.__mro__]
    for name in methods:
        for namespace in namespaces:
            if name in namespace:
                break
        if namespace.get(name) is None:
            return NotImplemented
    return True


def _recognised_by(*methods: str) -> Any:
    """Return a decorator by which any class with these methods counts as a subclass."""

    def decorate(owner: Any) -> Any:
        def __subclasshook__(cls: type, C: type) -> Any:
            return _check_methods(C, *methods) if cls is owner else NotImplemented

        owner.__subclasshook__ = classmethod(__subclasshook__)
        return owner

    return decorate


def _thrown(typ: Any, val: Any, tb: Any) -> Any:
    """Return the exception that the arguments of throw() stand for."""
    if tb is None:
        return typ if val is None else val
    return (typ() if val is None else val).with_traceback(tb)


def _close(thrower: Any, kind: str) -> None:
    try:
        thrower.throw(GeneratorExit)
    except (GeneratorExit, StopIteration):
        return
    raise RuntimeError(f"{kind} ignored GeneratorExit")


@_recognised_by("__hash__")
class Hashable(metaclass=ABCMeta):
    __slots__ = ()

    @abstractmethod
    def __hash__(self) -> int:
        return 0


@_recognised_by("__len__")
class Sized(metaclass=ABCMeta):
    __slots__ = ()

    @abstractmethod
    def __len__(self) -> int:
        return 0


@_recognised_by("__contains__")
class Container(metaclass=ABCMeta):
    __slots__ = ()
    __class_getitem__ = _generic

    @abstractmethod
    def __contains__(self, x: Any) -> bool:
        return False


@_recognised_by("__buffer__")
class Buffer(metaclass=ABCMeta):
    __slots__ = ()

    @abstractmethod
    def __buffer__(self, flags: int, /) -> memoryview:
        raise NotImplementedError


@_recognised_by("__iter__")
class Iterable(metaclass=ABCMeta):
    __slots__ = ()
    __class_getitem__ = _generic

    @abstractmethod
    def __iter__(self) -> Any:
        yield from ()


@_recognised_by("__iter__", "__next__")
class Iterator(Iterable):
    __slots__ = ()

    def __iter__(self) -> Any:
        return self

    @abstractmethod
    def __next__(self) -> Any:
        raise StopIteration


@_recognised_by("__iter__", "__reversed__")
class Reversible(Iterable):
    __slots__ = ()

    @abstractmethod
    def __reversed__(self) -> Any:
        yield from ()


@_recognised_by("__iter__", "__next__", "send", "throw", "close")
class Generator(Iterator):
    __slots__ = ()

    @abstractmethod
    def send(self, value: Any) -> Any:
        """Resume with a value, and return the next one yielded."""
        raise StopIteration

    @abstractmethod
    def throw(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        """Resume with an exception, and return the next value yielded."""
        raise _thrown(typ, val, tb)

    def __next__(self) -> Any:
        return self.send(None)

    def close(self) -> None:
        """Resume with GeneratorExit."""
        _close(self, "generator")


@_recognised_by("__await__")
class Awaitable(metaclass=ABCMeta):
    __slots__ = ()
    __class_getitem__ = _generic

    @abstractmethod
    def __await__(self) -> Any:
        yield


@_recognised_by("__await__", "send", "throw", "close")
class Coroutine(Awaitable):
    __slots__ = ()
    send, throw = Generator.send, Generator.throw

    def close(self) -> None:
        """Resume with GeneratorExit."""
        _close(self, "coroutine")


@_recognised_by("__aiter__")
class AsyncIterable(metaclass=ABCMeta):
    __slots__ = ()
    __class_getitem__ = _generic

    @abstractmethod
    def __aiter__(self) -> Any:
        return AsyncIterator()


@_recognised_by("__aiter__", "__anext__")
class AsyncIterator(AsyncIterable):
    __slots__ = ()

    def __aiter__(self) -> Any:
        return self

    @abstractmethod
    async def __anext__(self) -> Any:
        raise StopAsyncIteration


@_recognised_by("__aiter__", "__anext__", "asend", "athrow", "aclose")
class AsyncGenerator(AsyncIterator):
    __slots__ = ()

    @abstractmethod
    async def asend(self, value: Any) -> Any:
        """Resume with a value, and return the next one yielded."""
        raise StopAsyncIteration

    @abstractmethod
    async def athrow(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        """Resume with an exception, and return the next value yielded."""
        raise _thrown(typ, val, tb)

    async def __anext__(self) -> Any:
        return await self.asend(None)

    async def aclose(self) -> None:
        """Resume with GeneratorExit."""
        try:
            await self.athrow(GeneratorExit)
        except (GeneratorExit, StopAsyncIteration):
            return
        raise RuntimeError("asynchronous generator ignored GeneratorExit")


def _is_param_expr(obj: Any) -> bool:
    """Report whether something can stand for the parameters of a callable."""
    kind = type(obj)
    if kind.__module__ == "typing" and kind.__name__ in ("ParamSpec", "_ConcatenateGenericAlias"):
        return True
    return obj is ... or isinstance(obj, list)


def _type_repr(obj: Any) -> str:
    if isinstance(obj, type):
        return f"{obj.__module__}.{obj.__qualname__}".removeprefix("builtins.")
    return "..." if obj is ... else obj.__name__ if isinstance(obj, FunctionType) else repr(obj)


class _CallableGenericAlias(GenericAlias):
    """Callable[[A, B], R], whose __args__ are flat: (A, B, R)."""

    __slots__ = ()

    def __new__(cls, origin: Any, args: Any) -> Any:
        if not isinstance(args, tuple) or len(args) != 2:
            raise TypeError("Callable must be used as Callable[[arg, ...], result].")
        if isinstance(args[0], (tuple, list)):
            args = *args[0], args[1]
        elif not _is_param_expr(args[0]):
            raise TypeError(f"Expected a list of types, an ellipsis, ParamSpec, or Concatenate. Got {args[0]}")
        return GenericAlias.__new__(cls, origin, args)

    def __getitem__(self, item: Any) -> Any:
        filled = GenericAlias.__getitem__(self, item).__args__
        return type(self)(Callable, filled if isinstance(filled[0], (tuple, list)) else _nested(filled))

    def __reduce__(self) -> Any:
        return type(self), (Callable, _nested(self.__args__))

    def __repr__(self) -> str:
        taken, result = _nested(self.__args__)
        shown = f"[{', '.join(map(_type_repr, taken))}]" if isinstance(taken, list) else _type_repr(taken)
        return f"collections.abc.Callable[{shown}, {_type_repr(result)}]"


def _nested(args: Any) -> Any:
    """Return a callable's flat __args__ as they were written: the parameters, and the result."""
    return args if len(args) == 2 and _is_param_expr(args[0]) else (list(args[:-1]), args[-1])


@_recognised_by("__call__")
class Callable(metaclass=ABCMeta):
    __slots__ = ()
    __class_getitem__ = classmethod(_CallableGenericAlias)

    @abstractmethod
    def __call__(self, *args: Any, **kwds: Any) -> Any:
        return False


@_recognised_by("__len__", "__iter__", "__contains__")
class Collection(Sized, Iterable, Container):
    __slots__ = ()


def _within(small: Any, large: Any) -> bool:
    for item in small:
        if item not in large:
            return False
    return True


class Set(Collection):
    """A set. A subclass supplies __contains__, __iter__ and __len__."""

    __slots__ = ()

    @classmethod
    def _from_iterable(cls, it: Any) -> Any:
        """Make the result of an operator. Override this if the constructor takes no iterable."""
        return cls(it)  # type: ignore[call-arg]

    def __le__(self, other: Any) -> Any:
        return len(self) <= len(other) and _within(self, other) if isinstance(other, Set) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return len(self) >= len(other) and _within(other, self) if isinstance(other, Set) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return len(self) < len(other) and self.__le__(other) if isinstance(other, Set) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return len(self) > len(other) and self.__ge__(other) if isinstance(other, Set) else NotImplemented

    def __eq__(self, other: Any) -> Any:
        return len(self) == len(other) and self.__le__(other) if isinstance(other, Set) else NotImplemented

    def isdisjoint(self, other: Any) -> bool:
        """Report whether no item is in both."""
        return not any(item in self for item in other)

    def __and__(self, other: Any) -> Any:
        return self._from_iterable(x for x in other if x in self) if isinstance(other, Iterable) else NotImplemented

    def __or__(self, other: Any) -> Any:
        if isinstance(other, Iterable):
            return self._from_iterable(item for side in (self, other) for item in side)
        return NotImplemented

    def __sub__(self, other: Any) -> Any:
        other = _as_set(self, other)
        return other if other is NotImplemented else self._from_iterable(x for x in self if x not in other)

    def __rsub__(self, other: Any) -> Any:
        other = _as_set(self, other)
        return other if other is NotImplemented else self._from_iterable(x for x in other if x not in self)

    def __xor__(self, other: Any) -> Any:
        other = _as_set(self, other)
        return other if other is NotImplemented else (self - other) | (other - self)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def _hash(self) -> int:
        """Return the hash that an equal frozenset has."""
        return hash(frozenset(self))


def _as_set(model: Set, other: Any) -> Any:
    if isinstance(other, Set):
        return other
    return model._from_iterable(other) if isinstance(other, Iterable) else NotImplemented


def _drain(pop: Any, when_empty: type[Exception]) -> None:
    while True:
        try:
            pop()
        except when_empty:
            return


class MutableSet(Set):
    """A set that can change. A subclass also supplies add and discard."""

    __slots__ = ()

    @abstractmethod
    def add(self, value: Any) -> None:
        """Put an item in."""
        raise NotImplementedError

    @abstractmethod
    def discard(self, value: Any) -> None:
        """Take an item out, if it is there."""
        raise NotImplementedError

    def remove(self, value: Any) -> None:
        """Take out an item, which must be there."""
        if value in self:
            self.discard(value)
        else:
            raise KeyError(value)

    def pop(self) -> Any:
        """Take out some item, and return it."""
        item = next(iter(self), _MISSING)
        if item is _MISSING:
            raise KeyError
        self.discard(item)
        return item

    def clear(self) -> None:
        """Take out every item."""
        _drain(self.pop, KeyError)

    def __ior__(self, it: Any) -> Any:
        for item in it:
            self.add(item)
        return self

    def __iand__(self, it: Any) -> Any:
        for item in self - it:
            self.discard(item)
        return self

    def __isub__(self, it: Any) -> Any:
        for item in list(it) if it is self else it:
            self.discard(item)
        return self

    def __ixor__(self, it: Any) -> Any:
        for item in list(it) if it is self else it if isinstance(it, Set) else self._from_iterable(it):
            (self.discard if item in self else self.add)(item)
        return self


class Mapping(Collection):
    """A table from keys to values. A subclass supplies __getitem__, __iter__ and __len__."""

    __slots__ = ()
    __abc_tpflags__ = _MAPPING
    __reversed__ = None

    @abstractmethod
    def __getitem__(self, key: Any) -> Any:
        raise KeyError

    def __contains__(self, key: Any) -> bool:
        try:
            self[key]
            return True
        except KeyError:
            return False

    def get(self, key: Any, default: Any = None) -> Any:
        """Return the value of a key, or else default."""
        try:
            return self[key]
        except KeyError:
            return default

    def keys(self) -> Any:
        """Return a view of the keys."""
        return KeysView(self)

    def values(self) -> Any:
        """Return a view of the values."""
        return ValuesView(self)

    def items(self) -> Any:
        """Return a view of the pairs of a key and its value."""
        return ItemsView(self)

    def __eq__(self, other: Any) -> Any:
        return dict(self.items()) == dict(other.items()) if isinstance(other, Mapping) else NotImplemented


class MutableMapping(Mapping):
    """A mapping that can change. A subclass also supplies __setitem__ and __delitem__."""

    __slots__ = ()

    @abstractmethod
    def __setitem__(self, key: Any, value: Any) -> None:
        raise KeyError

    @abstractmethod
    def __delitem__(self, key: Any) -> None:
        raise KeyError

    def setdefault(self, key: Any, default: Any = None) -> Any:
        """Return the value of a key, which is first set to default if it has none."""
        value = Mapping.get(self, key, _MISSING)
        if value is _MISSING:
            value = self[key] = default
        return value

    def pop(self, key: Any, default: Any = _MISSING) -> Any:
        """Remove a key and return its value, or else default if that is given."""
        value = self[key] if default is _MISSING else Mapping.get(self, key, _MISSING)
        if value is _MISSING:
            return default
        del self[key]
        return value

    def popitem(self) -> Any:
        """Remove some key, and return it with its value."""
        key = next(iter(self), _MISSING)
        if key is _MISSING:
            raise KeyError
        return key, MutableMapping.pop(self, key)

    def clear(self) -> None:
        """Remove every key."""
        _drain(self.popitem, KeyError)

    def update(self, other: Any = (), /, **kwds: Any) -> None:
        """Add the items of a mapping, or pairs, and then the keywords."""
        is_mapping = isinstance(other, Mapping)
        if is_mapping or hasattr(other, "keys"):
            for key in other if is_mapping else other.keys():
                self[key] = other[key]
            other = ()
        for pairs in other, kwds.items():
            for key, value in pairs:
                self[key] = value


class MappingView(Sized):
    __slots__ = ("_mapping",)
    __class_getitem__ = _generic

    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._mapping!r})"

    def __len__(self) -> int:
        return len(self._mapping)


_plain_set: Any = classmethod(lambda cls, it: set(it))


class KeysView(MappingView, Set):
    __slots__ = ()
    _from_iterable = _plain_set

    def __iter__(self) -> Any:
        yield from self._mapping

    def __contains__(self, key: Any) -> bool:
        return key in self._mapping


class ItemsView(MappingView, Set):
    __slots__ = ()
    _from_iterable = _plain_set

    def __iter__(self) -> Any:
        mapping = self._mapping
        for key in mapping:
            yield key, mapping[key]

    def __contains__(self, item: Any) -> bool:
        key, wanted = item
        found = Mapping.get(self._mapping, key, _MISSING)
        return found is not _MISSING and (found is wanted or found == wanted)


class ValuesView(MappingView, Collection):
    __slots__ = ()

    def __iter__(self) -> Any:
        mapping = self._mapping
        for key in mapping:
            yield mapping[key]

    def __contains__(self, value: Any) -> bool:
        return value in ValuesView.__iter__(self)


class Sequence(Reversible, Collection):
    """A row of items. A subclass supplies __getitem__ and __len__."""

    __slots__ = ()
    __abc_tpflags__ = _SEQUENCE

    @abstractmethod
    def __getitem__(self, index: Any) -> Any:
        raise IndexError

    def __iter__(self) -> Any:
        return _items_from(self, 0)

    def __reversed__(self) -> Any:
        for index in range(len(self) - 1, -1, -1):
            yield self[index]

    def __contains__(self, value: Any) -> bool:
        return any(item is value or item == value for item in self)

    def count(self, value: Any) -> int:
        """Return how many items equal a value."""
        return len([None for item in self if item is value or item == value])

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        """Return the position of the first item that equals a value."""
        if start < 0:
            start = max(start + len(self), 0)
        stop = sys.maxsize if stop is None else stop if stop >= 0 else stop + len(self)
        for index, item in zip(range(start, stop), _items_from(self, start), strict=False):
            if item is value or item == value:
                return index
        raise ValueError


def _items_from(sequence: Sequence, index: int) -> Any:
    while True:
        try:
            item = sequence[index]
        except IndexError:
            return
        yield item
        index += 1


class MutableSequence(Sequence):
    """A sequence that can change. A subclass also supplies __setitem__, __delitem__ and insert."""

    __slots__ = ()

    @abstractmethod
    def __setitem__(self, index: Any, value: Any) -> None:
        raise IndexError

    @abstractmethod
    def __delitem__(self, index: Any) -> None:
        raise IndexError

    @abstractmethod
    def insert(self, index: int, value: Any) -> None:
        """Put an item before a position."""
        raise IndexError

    def append(self, value: Any) -> None:
        """Put an item at the end."""
        self.insert(len(self), value)

    def extend(self, values: Any) -> None:
        """Put each of some items at the end."""
        for item in list(values) if values is self else values:
            self.append(item)

    def __iadd__(self, values: Any) -> Any:
        self.extend(values)
        return self

    def pop(self, index: int = -1) -> Any:
        """Remove an item, by default the last, and return it."""
        item = self[index]
        del self[index]
        return item

    def remove(self, value: Any) -> None:
        """Remove the first item that equals a value."""
        del self[self.index(value)]

    def clear(self) -> None:
        """Remove every item."""
        _drain(self.pop, IndexError)

    def reverse(self) -> None:
        """Turn the order round, in place."""
        low, high = 0, len(self) - 1
        while low < high:
            self[low], self[high] = self[high], self[low]
            low, high = low + 1, high - 1


def _warn_of_byte_string() -> None:
    from warnings import warn

    warn("'collections.abc.ByteString' is deprecated and slated for removal in Python 3.14", DeprecationWarning, 3)


class _ByteStringMeta(ABCMeta):
    def __init__(cls, name: str, *details: Any, **options: Any) -> None:
        super().__init__(name, *details, **options)
        if name != "ByteString":
            _warn_of_byte_string()

    def __instancecheck__(cls, instance: Any) -> bool:
        _warn_of_byte_string()
        return super().__instancecheck__(instance)


class ByteString(Sequence, metaclass=_ByteStringMeta):
    """Deprecated: bytes or bytearray."""

    __slots__ = ()


# The built-in types that no hook recognises by their methods.
for _abstract, *_concrete in (
    (ByteString, bytes, bytearray),
    (MutableSequence, list, bytearray, _deque),
    (Sequence, tuple, str, range, memoryview),
    (KeysView, dict_keys),
    (ItemsView, dict_items),
    (ValuesView, dict_values),
    (MutableSet, set),
    (Set, frozenset),
    (MutableMapping, dict),
    (Mapping, mappingproxy, _FrameLocalsProxy),
):
    for _type in _concrete:
        _abstract.register(_type)  # type: ignore[union-attr]
