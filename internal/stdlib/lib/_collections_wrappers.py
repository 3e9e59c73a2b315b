"""The classes of collections that wrap other containers."""

import _collections_abc as abc
import _operator
from _collections_abc import Mapping, MutableMapping, MutableSequence, Sequence
from reprlib import recursive_repr
from typing import Any

__name__ = "collections"


class ChainMap(MutableMapping):
    """Several mappings seen as one. A look-up tries each in turn, and a change goes to the first."""

    def __init__(self, *maps: Any) -> None:
        self.maps = [*maps] if maps else [{}]

    @classmethod
    def fromkeys(cls, iterable: Any, value: Any = None, /) -> Any:
        """Return a chain of one dict with those keys."""
        return cls(dict.fromkeys(iterable, value))

    def new_child(self, m: Any = None, **kwargs: Any) -> Any:
        """Return a chain that has one more mapping in front."""
        if m is not None and kwargs:
            m.update(kwargs)
        return type(self)(kwargs if m is None else m, *self.maps)

    @property
    def parents(self) -> Any:
        """The chain without its first mapping."""
        return type(self)(*self.maps[1:])

    def copy(self) -> Any:
        """Return a chain with a copy of the first mapping, and the others themselves."""
        first, *others = self.maps
        return type(self)(first.copy(), *others)

    __copy__ = copy

    def __getitem__(self, key: Any) -> Any:
        for layer in self.maps:
            if type(layer) is dict:
                if key in layer:
                    return layer[key]
                continue
            try:
                return layer[key]
            except KeyError:
                continue
        return self.__missing__(key)

    def __missing__(self, key: Any) -> Any:
        raise KeyError(key)

    def __contains__(self, key: Any) -> bool:
        for layer in self.maps:
            if key in layer:
                return True
        return False

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default

    def __iter__(self) -> Any:
        return iter({key: None for layer in self.maps[::-1] for key in layer})

    def __len__(self) -> int:
        return len({key for layer in self.maps for key in layer})

    def __bool__(self) -> bool:
        return any(self.maps)

    @recursive_repr()
    def __repr__(self) -> str:
        return f"{type(self).__name__}({repr(list(self.maps))[1:-1]})"

    def __setitem__(self, key: Any, value: Any) -> None:
        self.maps[0][key] = value

    def __delitem__(self, key: Any) -> None:
        _in_first(key, _operator.delitem, self.maps[0], key)

    def pop(self, key: Any, *args: Any) -> Any:
        """Remove a key from the first mapping, and return its value."""
        return _in_first(key, self.maps[0].pop, key, *args)

    def popitem(self) -> Any:
        """Remove some key from the first mapping, and return it with its value."""
        if not self.maps[0]:
            raise KeyError("No keys found in the first mapping.")
        return self.maps[0].popitem()

    def clear(self) -> None:
        """Empty the first mapping."""
        self.maps[0].clear()

    def __ior__(self, other: Any) -> Any:
        self.maps[0].update(other)
        return self

    def __or__(self, other: Any) -> Any:
        return ChainMap.__ior__(self.copy(), other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        if not isinstance(other, Mapping):
            return NotImplemented
        return type(self)({key: layer[key] for layer in (other, *self.maps[::-1]) for key in layer})


def _in_first(key: Any, remove: Any, *args: Any) -> Any:
    try:
        return remove(*args)
    except KeyError:
        raise KeyError(f"Key not found in the first mapping: {key!r}") from None


def _clone(self: Any) -> Any:
    """Copy a wrapper and its data without running __init__."""
    clone = type(self).__new__(type(self))
    vars(clone).update(vars(self), data=vars(self)["data"].copy())
    return clone


def _define(cls: Any, names: str, make: Any) -> None:
    """Give a class the method make(name) for each of the names."""
    for name in names.split():
        method = make(name)
        method.__name__, method.__qualname__ = name, f"{cls.__name__}.{name}"
        setattr(cls, name, method)


def _passed_on(name: str) -> Any:
    return lambda self, /, *args, **kwargs: getattr(self.data, name)(*args, **kwargs)


def _compared_within(cls: type) -> Any:
    def make(name: str) -> Any:
        compare = getattr(_operator, name.strip("_"))
        return lambda self, other: compare(self.data, other.data if isinstance(other, cls) else other)

    return make


class UserDict(MutableMapping):
    """A dict in the attribute data, wrapped so that every change goes through __setitem__ and __delitem__."""

    def __init__(self, dict: Any = None, /, **kwargs: Any) -> None:
        self.data: Any = {}
        for source in dict, kwargs or None:
            if source is not None:
                self.update(source)

    @classmethod
    def fromkeys(cls, iterable: Any, value: Any = None) -> Any:
        made = cls()
        MutableMapping.update(made, ((key, value) for key in iterable))
        return made

    def __getitem__(self, key: Any) -> Any:
        if key in self.data:
            return self.data[key]
        if missing := getattr(type(self), "__missing__", None):
            return missing(self, key)
        raise KeyError(key)

    def __setitem__(self, key: Any, item: Any) -> None:
        self.data[key] = item

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def __contains__(self, key: Any) -> bool:
        return key in self.data

    def __iter__(self) -> Any:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return repr(self.data)

    get = ChainMap.get
    __copy__ = _clone

    def copy(self) -> Any:
        from copy import copy

        clone = copy(self)
        clone.data = {}
        clone.update(self)
        return clone

    def __or__(self, other: Any) -> Any:
        other = other.data if isinstance(other, UserDict) else other
        return type(self)(self.data | other) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        other = other.data if isinstance(other, UserDict) else other
        return type(self)(other | self.data) if isinstance(other, dict) else NotImplemented

    def __ior__(self, other: Any) -> Any:
        self.data |= other.data if isinstance(other, UserDict) else other
        return self


def _items(other: Any) -> Any:
    return other.data if isinstance(other, UserList) else other if isinstance(other, list) else list(other)


class UserList(MutableSequence):
    """A list in the attribute data, wrapped so that it is easy to subclass."""

    __hash__ = None
    __copy__ = _clone
    __contains__, __len__, __repr__ = UserDict.__contains__, UserDict.__len__, UserDict.__repr__
    __setitem__, __delitem__ = UserDict.__setitem__, UserDict.__delitem__

    def __init__(self, initlist: Any = None) -> None:
        self.data: Any = [] if initlist is None else list(_items(initlist))

    def __getitem__(self, i: Any) -> Any:
        return type(self)(self.data[i]) if isinstance(i, slice) else self.data[i]

    def __add__(self, other: Any) -> Any:
        return type(self)(self.data + _items(other))

    def __radd__(self, other: Any) -> Any:
        return type(self)(_items(other) + self.data)

    def __iadd__(self, other: Any) -> Any:
        self.data += _items(other)
        return self

    def __mul__(self, n: int) -> Any:
        return type(self)(self.data * n)

    __rmul__ = __mul__

    def __imul__(self, n: int) -> Any:
        self.data *= n
        return self

    def append(self, item: Any) -> None:
        self.data.append(item)

    def insert(self, i: int, item: Any) -> None:
        self.data.insert(i, item)

    def pop(self, i: int = -1) -> Any:
        return self.data.pop(i)

    def extend(self, other: Any) -> None:
        self.data.extend(other.data if isinstance(other, UserList) else other)

    def copy(self) -> Any:
        return type(self)(self)


_COMPARISONS = "__eq__ __lt__ __le__ __gt__ __ge__"
_define(UserList, _COMPARISONS, _compared_within(UserList))
_define(UserList, "remove clear count index reverse sort", _passed_on)


def _text(value: Any) -> Any:
    return value.data if isinstance(value, UserString) else value


class UserString(Sequence):
    """A str in the attribute data, wrapped so that it is easy to subclass."""

    __len__, __repr__ = UserDict.__len__, UserDict.__repr__
    __mul__ = __rmul__ = UserList.__mul__
    maketrans = str.maketrans

    def __init__(self, seq: Any) -> None:
        self.data: Any = seq if isinstance(seq, str) else str(_text(seq))

    def __str__(self) -> str:
        return str(self.data)

    def __int__(self) -> int:
        return int(self.data)

    def __float__(self) -> float:
        return float(self.data)

    def __complex__(self) -> complex:
        return complex(self.data)

    def __hash__(self) -> int:
        return hash(self.data)

    def __getnewargs__(self) -> Any:
        return (self.data,)

    def __contains__(self, char: Any) -> bool:
        return _text(char) in self.data

    def __getitem__(self, index: Any) -> Any:
        return type(self)(self.data[index])

    def __add__(self, other: Any) -> Any:
        return type(self)(self.data + str(other))

    def __radd__(self, other: Any) -> Any:
        return type(self)(str(other) + self.data)

    def __mod__(self, args: Any) -> Any:
        return type(self)(self.data % args)

    def __rmod__(self, template: Any) -> Any:
        return type(self)(str(template) % self)

    def encode(self, encoding: Any = "utf-8", errors: Any = "strict") -> bytes:
        return self.data.encode(encoding or "utf-8", errors or "strict")

    def replace(self, old: Any, new: Any, maxsplit: int = -1) -> Any:
        return type(self)(self.data.replace(_text(old), _text(new), maxsplit))


def _searching(name: str) -> Any:
    return lambda self, sub, start=0, end=None: getattr(self.data, name)(_text(sub), start, end)


def _editing(name: str) -> Any:
    return lambda self, *args, **kwargs: type(self)(getattr(self.data, name)(*map(_text, args), *kwargs.values()))


_define(UserString, _COMPARISONS, _compared_within(UserString))
_define(UserString, "count find rfind index rindex startswith endswith", _searching)
_define(
    UserString,
    "capitalize casefold center expandtabs ljust lower lstrip removeprefix removesuffix rjust rstrip strip swapcase "
    "title translate upper zfill",
    _editing,
)
_define(
    UserString,
    "format format_map isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric isprintable isspace "
    "istitle isupper join partition rpartition split rsplit splitlines",
    _passed_on,
)
