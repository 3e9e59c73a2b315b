"""Containers for special purposes."""

from __future__ import annotations

import sys as _sys
from _collections import OrderedDict, _count_elements, _deque_iterator, _new_record, _tuplegetter, defaultdict, deque
from _collections import _commonest, _mark_record_maker
from _lazy import defer as _defer
from _operator import itemgetter as _itemgetter
from typing import Any

__all__ = "ChainMap Counter OrderedDict UserDict UserList UserString defaultdict deque namedtuple".split()

_defer(globals(), "_collections_wrappers", "ChainMap UserDict UserList UserString abc")


def _checked_fields(typename: str, fields: list[str], rename: bool) -> tuple[str, ...]:
    from keyword import iskeyword

    if rename:
        for i, name in enumerate(fields):
            if name[:1] == "_" or iskeyword(name) or not name.isidentifier() or name in fields[:i]:
                fields[i] = f"_{i}"
    for name in typename, *fields:
        if not name.isidentifier():
            raise ValueError(f"Type names and field names must be valid identifiers: {name!r}")
        if iskeyword(name):
            raise ValueError(f"Type names and field names cannot be a keyword: {name!r}")
    seen = set()
    for name in fields:
        if name[0] == "_" and not rename:
            raise ValueError(f"Field names cannot start with an underscore: {name!r}")
        if name in seen:
            raise ValueError(f"Encountered duplicate field name: {name!r}")
        seen.add(name)
    return tuple(map(_sys.intern, fields))


def _record_methods(fields: tuple[str, ...]) -> list[Any]:
    count, positions = len(fields), {name: i for i, name in enumerate(fields)}
    template = "(" + ", ".join([name + "=%r" for name in fields]) + ")"

    def _make(cls: Any, iterable: Any) -> Any:
        """Make an instance from the items of an iterable."""
        made = _new_record(cls, *iterable)
        if tuple.__len__(made) != count:
            raise TypeError(f"Expected {count} arguments, got {len(made)}")
        return made

    def _replace(self: Any, /, **kwds: Any) -> Any:
        """Return a copy in which some fields have new values."""
        values = [*self]
        del values[count:]  # a subclass may iterate over more than its fields
        for name in kwds:
            if name not in positions:
                raise TypeError(f"Got unexpected field names: {[name for name in kwds if name not in positions]!r}")
            values[positions[name]] = kwds[name]
        return self._make(values)

    def _asdict(self: Any) -> dict[str, Any]:
        """Return a dict from the names of the fields to their values."""
        return dict(zip(self._fields, self))  # noqa: B905

    def __repr__(self: Any) -> str:
        return self.__class__.__name__ + template % self

    def __getnewargs__(self: Any) -> Any:
        return tuple(self)

    return [_make, _replace, __repr__, _asdict, __getnewargs__]


def namedtuple(
    typename: Any, field_names: Any, *, rename: bool = False, defaults: Any = None, module: Any = None
) -> Any:
    """Return a subclass of tuple whose items also have names.

    >>> Size = namedtuple("Size", "width height", defaults=[1])
    >>> Size(3)
    Size(width=3, height=1)
    """
    typename = str(typename)
    if isinstance(field_names, str):
        field_names = field_names.replace(",", " ").split()
    fields = _checked_fields(typename, [str(name) for name in field_names], rename)
    listed = ", ".join(fields)
    scope = {"_new_record": _new_record, "__builtins__": {}, "__name__": f"namedtuple_{typename}"}
    new = eval(f"lambda _cls, {listed}: _new_record(_cls, {listed})", scope)
    _mark_record_maker(new)
    call = f"{typename}({listed}{',' * (len(fields) == 1)})"
    new.__name__, new.__doc__ = "__new__", f"Create new instance of {call}"
    if defaults is not None:
        defaults = new.__defaults__ = tuple(defaults)
        if len(defaults) > len(fields):
            raise TypeError("Got more default values than field names")
    body = {
        "__doc__": call,
        "__slots__": (),
        "_fields": fields,
        "_field_defaults": dict(zip(fields[-len(defaults) :], defaults, strict=True)) if defaults else {},
        "__match_args__": fields,
        "__module__": _sys._getframemodulename(1) or "__main__" if module is None else module,
    }
    for method in new, *_record_methods(fields):
        method.__qualname__ = f"{typename}.{method.__name__}"
        body[method.__name__] = method
    body["_make"], body["__replace__"] = classmethod(body["_make"]), body["_replace"]  # type: ignore[arg-type]
    for i, name in enumerate(fields):
        body[name] = _tuplegetter(i, _sys.intern(f"Alias for field number {i}"))
    return type(typename, (tuple,), body)


def _is_mapping(source: Any) -> bool:
    if type(source) in (list, str, tuple):
        return False
    if isinstance(source, dict):
        return True
    if not hasattr(source, "items"):
        return False
    from _collections_abc import Mapping

    return isinstance(source, Mapping)


def _positive(counts: Any) -> Counter:
    result = Counter()
    dict.update(result, [pair for pair in counts if pair[1] > 0])
    return result


def _pairs(left: Counter, right: Counter) -> Any:
    """Return each element of either counter with its count in both."""
    return [(key, left[key], right[key]) for key in {**left, **right}]


_count_of = _itemgetter(1)


class Counter(dict):
    """A dict that counts: its keys are elements, and a missing one has the count 0.

    >>> stock = Counter(["nut", "bolt", "nut"])
    >>> stock["nut"], stock["screw"]
    (2, 0)
    """

    def __init__(self, iterable: Any = None, /, **kwds: Any) -> None:
        super().__init__()
        if kwds:
            self.update(iterable, **kwds)
        else:
            self.update(iterable)

    def __missing__(self, key: Any) -> int:
        return 0

    def update(self, iterable: Any = None, /, **kwds: Any) -> None:  # type: ignore[override]
        """Add the elements of an iterable, or the counts of a mapping.

        >>> stock = Counter(nut=1)
        >>> stock.update({"nut": 2}); stock
        Counter({'nut': 3})
        """
        if iterable is None:
            pass
        elif not _is_mapping(iterable):
            _count_elements(self, iterable)
        elif not self:
            super().update(iterable)
        else:
            for key, more in iterable.items():
                self[key] = more + self.get(key, 0)
        if kwds:
            self.update(kwds)

    def subtract(self, iterable: Any = None, /, **kwds: Any) -> None:
        """Take away the elements of an iterable, or the counts of a mapping. Counts may go below zero.

        >>> stock = Counter(nut=1)
        >>> stock.subtract(nut=3); stock
        Counter({'nut': -2})
        """
        if iterable is not None:
            for key, fewer in iterable.items() if _is_mapping(iterable) else ((key, 1) for key in iterable):
                self[key] = self.get(key, 0) - fewer
        if kwds:
            self.subtract(kwds)

    def total(self) -> Any:
        """Return the sum of the counts."""
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list[Any]:
        """Return the n commonest elements, or all, with their counts. Equal ones stay in order of arrival.

        >>> Counter("banana").most_common(2)
        [('a', 3), ('n', 2)]
        """
        if type(n) is int and n < 1000 and type(self) is Counter and (ranked := _commonest(self, max(n, 0))) is not None:
            return ranked
        ranked = sorted(self.items(), key=_count_of, reverse=True)
        return ranked if n is None else ranked[: max(n, 0)]

    def elements(self) -> Any:
        """Iterate over the elements, each as often as its count.

        >>> "".join(Counter("banana").elements())
        'baaann'
        """
        from itertools import chain, repeat, starmap

        return chain.from_iterable(starmap(repeat, self.items()))

    @classmethod
    def fromkeys(cls, iterable: Any, v: Any = None) -> Any:
        raise NotImplementedError("Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    def copy(self) -> Any:
        """Return a shallow copy."""
        return type(self)(self)

    def __reduce__(self) -> Any:
        return type(self), ({**self},)

    def __delitem__(self, elem: Any) -> None:
        if elem in self:
            super().__delitem__(elem)

    def __repr__(self) -> str:
        try:
            shown = dict(self.most_common())
        except TypeError:  # the counts have no order
            shown = {**self}
        return f"{type(self).__name__}({shown or ''})"

    def __eq__(self, other: Any) -> Any:
        return all([a == b for _, a, b in _pairs(self, other)]) if isinstance(other, Counter) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return all([a <= b for _, a, b in _pairs(self, other)]) if isinstance(other, Counter) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return all([a >= b for _, a, b in _pairs(self, other)]) if isinstance(other, Counter) else NotImplemented

    def __ne__(self, other: Any) -> Any:
        return not self == other if isinstance(other, Counter) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return self != other and self <= other if isinstance(other, Counter) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return self != other and self >= other if isinstance(other, Counter) else NotImplemented

    # The operators treat counters as multisets, so they drop counts that are not positive.

    def __add__(self, other: Any) -> Any:
        """Add the counts.

        >>> Counter("aab") + Counter("b")
        Counter({'a': 2, 'b': 2})
        """
        if not isinstance(other, Counter):
            return NotImplemented
        return _positive([(key, a + b) for key, a, b in _pairs(self, other)])

    def __sub__(self, other: Any) -> Any:
        """Subtract the counts.

        >>> Counter("aab") - Counter("bb")
        Counter({'a': 2})
        """
        if not isinstance(other, Counter):
            return NotImplemented
        return _positive([(key, a - b) for key, a, b in _pairs(self, other)])

    def __or__(self, other: Any) -> Any:
        """Take the larger counts.

        >>> Counter("aab") | Counter("abbb")
        Counter({'b': 3, 'a': 2})
        """
        if not isinstance(other, Counter):
            return NotImplemented
        return _positive([(key, b if a < b else a) for key, a, b in _pairs(self, other)])

    def __and__(self, other: Any) -> Any:
        """Take the smaller counts.

        >>> Counter("aab") & Counter("aac")
        Counter({'a': 2})
        """
        if not isinstance(other, Counter):
            return NotImplemented
        return _positive([(key, min(other[key], count)) for key, count in self.items()])

    def __pos__(self) -> Any:
        return _positive(self.items())

    def __neg__(self) -> Any:
        return _positive([(key, 0 - count) for key, count in self.items()])

    def _keep_positive(self) -> Any:
        for key, count in list(self.items()):
            if not count > 0:
                del self[key]
        return self

    def __iadd__(self, other: Any) -> Any:
        for key, more in other.items():
            self[key] += more
        return self._keep_positive()

    def __isub__(self, other: Any) -> Any:
        for key, fewer in other.items():
            self[key] -= fewer
        return self._keep_positive()

    def __ior__(self, other: Any) -> Any:
        for key, least in other.items():
            self[key] = max(self[key], least)
        return self._keep_positive()

    def __iand__(self, other: Any) -> Any:
        for key in self:
            self[key] = min(self[key], other[key])
        return self._keep_positive()
