"""A repr with limits on its size, and a guard against a repr that reaches itself."""

import builtins
from _thread import get_ident
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["Repr", "repr", "recursive_repr"]


def recursive_repr(fillvalue: str = "...") -> Callable[[Any], Any]:
    """Make a __repr__ return fillvalue when it is called again for an object that it is describing."""

    def decorate(method: Any) -> Any:
        busy = set()

        def wrapper(self: Any) -> Any:
            if (call := (get_ident(), id(self))) in busy:
                return fillvalue
            busy.add(call)
            try:
                return method(self)
            finally:
                busy.remove(call)

        for name in "__module__", "__doc__", "__name__", "__qualname__", "__annotations__", "__type_params__":
            setattr(wrapper, name, getattr(method, name, getattr(wrapper, name)))
        wrapper.__wrapped__ = method
        return wrapper

    return decorate


def _possibly_sorted(x: Any) -> list[Any]:
    try:
        return sorted(x)
    except Exception:
        return list(x)


_METHODS = {list: "repr_list", tuple: "repr_tuple", dict: "repr_dict", float: "repr_float"}


class Repr:
    """Describes objects within limits. A method repr_NAME(x, level) handles the class of that name."""

    def __init__(
        self, *, maxlevel: int = 6, maxtuple: int = 6, maxlist: int = 6, maxarray: int = 5, maxdict: int = 4,
        maxset: int = 6, maxfrozenset: int = 6, maxdeque: int = 6, maxstring: int = 30, maxlong: int = 40,
        maxother: int = 30, fillvalue: str = "...", indent: Any = None,
    ) -> None:  # fmt: skip
        self.maxlevel, self.fillvalue, self.indent = maxlevel, fillvalue, indent
        self.maxtuple, self.maxlist, self.maxarray, self.maxdict = maxtuple, maxlist, maxarray, maxdict
        self.maxset, self.maxfrozenset, self.maxdeque = maxset, maxfrozenset, maxdeque
        self.maxstring, self.maxlong, self.maxother = maxstring, maxlong, maxother

    def repr(self, x: Any) -> str:
        """Describe an object."""
        return self.repr1(x, self.maxlevel)

    def repr1(self, x: Any, level: int) -> str:
        """Describe an object, down to so many more levels."""
        if (cls := type(x)) is int:
            return self.repr_int(x, level)
        if cls is str:
            return self.repr_str(x, level)
        name = type(cls) is type and _METHODS.get(cls) or "repr_" + cls.__name__.replace(" ", "_")
        return (getattr(self, name, None) or self.repr_instance)(x, level)

    def _join(self, pieces: list[str], level: int) -> str:
        unit = self.indent
        if unit is None or not pieces:
            return ", ".join(pieces)
        if isinstance(unit, int) and unit < 0:
            raise ValueError(f"Repr.indent cannot be negative int (was {unit!r})")
        if not isinstance(unit, (str, int)):
            raise TypeError(f"Repr.indent must be a str, int or None, not {type(unit)}")
        unit = " " * unit if isinstance(unit, int) else unit
        margin = "\n" + unit * (self.maxlevel - level)
        return "".join(f"{margin}{unit}{piece}," for piece in pieces) + margin

    def _listing(self, items: Any, table: Any, level: int, most: int) -> str:
        """Describe the first items, each with its value in a table unless that is None."""
        if (size := len(items)) and level <= 0:
            return self.fillvalue
        shown = []
        for item in islice(items, most):
            text = self.repr1(item, level - 1)
            shown.append(text if table is None else f"{text}: {self.repr1(table[item], level - 1)}")
        if size > most:
            shown.append(self.fillvalue)
        return self._join(shown, level)

    def _repr_iterable(self, x: Any, level: int, left: str, right: str, maxiter: int, trail: str = "") -> str:
        text = self._listing(x, None, level, maxiter)
        return left + text + (trail if len(x) == 1 and level > 0 and self.indent is None else "") + right

    def repr_tuple(self, x: Any, level: int) -> str:
        return self._repr_iterable(x, level, "(", ")", self.maxtuple, ",")

    def repr_list(self, x: Any, level: int) -> str:
        return self._repr_iterable(x, level, "[", "]", self.maxlist)

    def repr_deque(self, x: Any, level: int) -> str:
        return self._repr_iterable(x, level, "deque([", "])", self.maxdeque)

    def repr_array(self, x: Any, level: int) -> str:
        items = self._repr_iterable(x, level, ", [", "]", self.maxarray) if x else ""
        return f"array('{x.typecode}'{items})"

    def repr_set(self, x: Any, level: int) -> str:
        return self._repr_iterable(_possibly_sorted(x), level, "{", "}", self.maxset) if x else "set()"

    def repr_frozenset(self, x: Any, level: int) -> str:
        return f"frozenset({self._repr_iterable(_possibly_sorted(x), level, '{', '}', self.maxfrozenset) if x else ''})"

    def repr_dict(self, x: Any, level: int) -> str:
        return "{" + self._listing(_possibly_sorted(x), x, level, self.maxdict) + "}"

    def _ends(self, text: str, most: int, middle: str) -> str:
        head = max(most - 3, 0) // 2
        return text[:head] + middle + text[len(text) - max(most - 3 - head, 0) :]

    def _shorten(self, text: str, most: int) -> str:
        return self._ends(text, most, self.fillvalue) if len(text) > most else text

    def repr_str(self, x: Any, level: int) -> str:
        most = self.maxstring
        if len(text := builtins.repr(x[:most])) <= most:
            return text
        return self._ends(builtins.repr(self._ends(x, most, "")), most, self.fillvalue)

    def repr_int(self, x: Any, level: int) -> str:
        return self._shorten(builtins.repr(x), self.maxlong)

    def repr_instance(self, x: Any, level: int) -> str:
        try:
            return self._shorten(builtins.repr(x), self.maxother)
        except Exception:
            return f"<{x.__class__.__name__} instance at {id(x):#x}>"


aRepr = Repr()
repr = aRepr.repr
