"""Print data structures over several lines, with indentation."""

import sys
from collections import ChainMap, Counter, OrderedDict, UserDict, UserList, UserString, defaultdict, deque

from _io import StringIO
from _operator import itemgetter
from _pprint import flat
from _re import findall

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

__all__ = ["pprint", "pformat", "isreadable", "isrecursive", "saferepr", "PrettyPrinter", "pp"]

_key_of = itemgetter(0)
_SCALARS = frozenset({str, bytes, bytearray, float, complex, bool, type(None)})
_MappingProxy, _Namespace = type(type.__dict__), type(sys.implementation)


class _safe_key:
    """Orders anything: as usual where that works, and else by class and identity."""

    __slots__ = ("obj",)

    def __init__(self, obj: Any) -> None:
        self.obj = obj

    def __lt__(self, other: Any) -> bool:
        try:
            return self.obj < other.obj
        except TypeError:
            mine, theirs = self.obj, other.obj
            return (str(type(mine)), id(mine)) < (str(type(theirs)), id(theirs))


def _safe_tuple(pair: Any) -> tuple[_safe_key, ...]:
    return tuple(map(_safe_key, pair))


def _in_order(mapping: Any) -> list[Any]:
    try:
        return sorted(mapping.items(), key=_key_of)
    except TypeError:
        return sorted(mapping.items(), key=_safe_tuple)


def _recursion(object: Any) -> str:
    return f"<Recursion on {type(object).__name__} with id={id(object)}>"


def _generated_fields(object: Any) -> list[tuple[str, Any]] | None:
    """Return what an instance of a dataclass shows, unless its repr is its author's own."""
    cls = type(object)
    if not getattr(getattr(cls, "__dataclass_params__", None), "repr", False):
        return None
    if getattr(cls.__repr__, "__code__", None) is not sys.modules["dataclasses"]._guarded(None).__code__:
        return None
    from dataclasses import fields

    return [(field.name, getattr(object, field.name)) for field in fields(object) if field.repr]


def _fit(parts: Iterable[Any], width: int, last_allowance: int) -> list[str]:
    """Join parts of a string or of bytes into literals that fit a width, where they can."""
    *most, last = parts
    runs = []
    for part, room in [(part, width) for part in most] + [(last, width - last_allowance)]:
        if runs and len(repr(runs[-1] + part)) <= room:
            runs[-1] += part
        else:
            runs.append(part)
    return list(map(repr, runs))


class PrettyPrinter:
    """Writes a value on one line if it fits the width, and else each of its items on a line of its own.

    depth limits the levels that are shown. compact puts as many items on a line as fit.
    """

    def __init__(
        self, indent: int = 1, width: int = 80, depth: int | None = None, stream: Any = None, *,
        compact: bool = False, sort_dicts: bool = True, underscore_numbers: bool = False,
    ) -> None:  # fmt: skip
        self._indent_per_level, self._width, self._depth = int(indent), int(width), depth
        if self._indent_per_level < 0:
            raise ValueError("indent must be >= 0")
        if depth is not None and depth <= 0:
            raise ValueError("depth must be > 0")
        if self._width == 0:
            raise ValueError("width must be != 0")
        self._compact, self._sort_dicts, self._underscore_numbers = bool(compact), sort_dicts, underscore_numbers
        self._stream = sys.stdout if stream is None else stream

    def pprint(self, object: Any) -> None:
        """Write a value and a line end to the stream."""
        if self._stream is not None:
            self._stream.write(PrettyPrinter.pformat(self, object) + "\n")

    def pformat(self, object: Any) -> str:
        """Return the text for a value."""
        self._format(object, text := StringIO(), 0, 0, {}, 0)
        return text.getvalue()

    def isrecursive(self, object: Any) -> bool:
        """Tell whether a value holds itself."""
        return self.format(object, {}, 0, 0)[2]

    def isreadable(self, object: Any) -> bool:
        """Tell whether eval could rebuild a value from its text."""
        return self.format(object, {}, 0, 0)[1:] == (True, False)

    def format(self, object: Any, context: dict[int, Any], maxlevels: Any, level: int) -> tuple[str, bool, bool]:
        """Return a value on one line, whether that is readable, and whether the value holds itself.

        context has the ids of the containers around it.
        """
        return self._safe_repr(object, context, maxlevels, level)

    def _safe_repr(self, object: Any, context: dict[int, Any], maxlevels: Any, level: int) -> tuple[str, bool, bool]:
        if (cls := type(object)) in _SCALARS or cls is int and not self._underscore_numbers:
            return repr(object), True, False
        method = cls.__repr__
        if method is int.__repr__ and issubclass(cls, int):
            return f"{object:_d}" if self._underscore_numbers else repr(object), True, False
        base, brackets = _PLAIN.get(method, ((), "")) if type(method) is type(int.__repr__) else ((), "")
        if not issubclass(cls, base):
            text = repr(object)
            return text, text[:1] not in "<", False
        if not object:
            return brackets, True, False
        opener, closer = brackets[0], ",)" if base is tuple and len(object) == 1 else brackets[1]
        if maxlevels and level >= maxlevels:
            return f"{opener}...{closer}", False, id(object) in context
        if id(object) in context:
            return _recursion(object), False, True
        context[id(object)] = 1
        items, gaps = object, (", ", ", ")
        if base is dict:
            items, gaps = [x for pair in (_in_order(object) if self._sort_dicts else object.items()) for x in pair], (": ", ", ")
        pieces, readable, recursive = [opener], True, False
        is_plain = type(self) is PrettyPrinter and not self._underscore_numbers
        for i, item in enumerate(items):
            if is_plain and type(item) in (str, int):
                text = repr(item)
            else:
                text, good, again = self.format(item, context, maxlevels, level + 1)
                readable, recursive = readable and good, recursive or again
            pieces.append(text)
            pieces.append(gaps[i & 1])
        del context[id(object)]
        pieces[-1] = closer
        return "".join(pieces), bool(readable), bool(recursive)

    def _repr(self, object: Any, context: dict[int, Any], level: int) -> str:
        if type(self) is not PrettyPrinter:
            return self.format(object, context.copy(), self._depth, level)[0]
        text = None if self._depth or self._underscore_numbers else flat(object, context, self._sort_dicts)
        return text or self.format(object, context, self._depth, level)[0]

    # Packages add to _dispatch and call the methods that follow, so those share one signature. indent is the
    # column where the value starts, and allowance the room to leave after it.

    def _format(self, object: Any, stream: Any, indent: int, allowance: int, context: Any, level: int) -> None:
        if id(object) in context:
            stream.write(_recursion(object))
            return
        text = self._repr(object, context, level)
        layout = None
        if len(text) > self._width - indent - allowance:
            layout = self._dispatch.get(type(object).__repr__)
            if layout is None and _generated_fields(object) is not None:
                layout = _lay_out_record
        if layout is None:
            stream.write(text)
            return
        context[id(object)] = 1
        layout(self, object, stream, indent, allowance, context, level + 1)
        del context[id(object)]

    def _format_labelled(self, pairs: Any, stream: Any, indent: int, allowance: int, context: Any, level: int) -> None:
        for i, (label, value) in enumerate(pairs):
            stream.write(f",\n{' ' * indent}{label}" if i else label)
            self._format(value, stream, indent + len(label), 1 if i + 1 < len(pairs) else allowance, context, level)

    def _format_dict_items(self, items: Any, stream: Any, indent: int, allowance: int, context: Any, level: int) -> None:
        pairs = [(self._repr(key, context, level) + ": ", value) for key, value in items]
        self._format_labelled(pairs, stream, indent + self._indent_per_level, allowance, context, level)

    def _format_items(self, items: Any, stream: Any, indent: int, allowance: int, context: Any, level: int) -> None:
        items, indent = list(items), indent + self._indent_per_level
        stream.write(" " * (self._indent_per_level - 1))
        new_line, whole = ",\n" + " " * indent, self._width - indent + 1
        before, used = "", 0
        for i, item in enumerate(items, 1):
            if self._compact:
                text, room = self._repr(item, context, level), whole - allowance * (i == len(items))
                if used + len(text) + 2 > room:
                    before, used = before and new_line, 0
                if used + len(text) + 2 <= room:
                    stream.write(before + text)
                    before, used = ", ", used + len(text) + 2
                    continue
            stream.write(before)
            self._format(item, stream, indent, 1 if i < len(items) else allowance, context, level)
            before = new_line

    def _pprint_dict(self, object: Any, stream: Any, indent: int, allowance: int, context: Any, level: int) -> None:
        items = _in_order(object) if self._sort_dicts else object.items()
        _braced(self, items, stream, indent, allowance + 1, context, level)

    def _pprint_list(self, object: Any, stream: Any, indent: int, allowance: int, context: Any, level: int) -> None:
        opener, closer = "[]" if isinstance(object, list) else ("(", ",)" if len(object) == 1 else ")")
        _enclosed(opener, closer, self._format_items, object, stream, indent, allowance + len(closer), context, level)

    _pprint_tuple = _pprint_list

    def _pprint_set(self, object: Any, stream: Any, indent: int, allowance: int, context: Any, level: int) -> None:
        opener, closer = "{}" if type(object) is set else (type(object).__name__ + "({", "})")
        if len(object):
            place = indent + len(opener) - 1, allowance + len(closer), context, level
            _enclosed(opener, closer, self._format_items, sorted(object, key=_safe_key), stream, *place)
        else:
            stream.write(repr(object))

    def _pprint_str(self, object: Any, stream: Any, indent: int, allowance: int, context: Any, level: int) -> None:
        # Adjacent literals join, but at the top they need parentheses.
        outer = level == 1
        width, lines, literals = self._width - indent - outer, object.splitlines(True), []
        for i, line in enumerate(lines, 1):
            spare = allowance + outer if i == len(lines) else 0
            literals += [repr(line)] if len(repr(line)) <= width - spare else _fit(findall(r"\S+\s*|\s+", line), width, spare)
        text = ("\n" + " " * (indent + outer)).join(literals) if len(literals) > 1 else repr(object)
        stream.write(f"({text})" if outer and len(literals) > 1 else text)

    def _pprint_bytes(self, object: Any, stream: Any, indent: int, allowance: int, context: Any, level: int) -> None:
        outer = level == 1 and len(object) > 4
        parts = [object[i : i + 4] for i in range(0, len(object) or 1, 4)]
        literals = _fit(parts, self._width - indent - outer, allowance + outer if len(object) % 4 else 0)
        text = ("\n" + " " * (indent + outer)).join(literals)
        stream.write(f"({text})" if outer else text)

    _dispatch: dict[Any, Any] = {}


_PLAIN = {dict.__repr__: (dict, "{}"), list.__repr__: (list, "[]"), tuple.__repr__: (tuple, "()")}


def _enclosed(opener: str, closer: str, layout: Any, object: Any, stream: Any, *place: Any) -> None:
    stream.write(opener)
    layout(object, stream, *place)
    stream.write(closer)


def _braced(printer: Any, items: Any, *place: Any) -> None:
    _enclosed("{" + " " * (printer._indent_per_level - 1), "}", printer._format_dict_items, items, *place)


def _lay_out_record(printer: Any, object: Any, stream: Any, indent: int, allowance: int, context: Any, level: int) -> None:
    fields = vars(object).items() if isinstance(object, _Namespace) else _generated_fields(object) or ()
    opener = "namespace(" if type(object) is _Namespace else type(object).__name__ + "("
    pairs = [(f"{name}=", _Again() if id(value) in context else value) for name, value in fields]
    _enclosed(opener, ")", printer._format_labelled, pairs, stream, indent + len(opener), allowance, context, level)


class _Again:
    """Stands for a field that holds a record around it."""

    def __repr__(self) -> str:
        return "..."


def _lay_out_call(printer: Any, object: Any, stream: Any, indent: int, allowance: int, context: Any, level: int) -> None:
    """Lay out a collection whose repr is a call."""
    if not (object.maps if isinstance(object, ChainMap) else object or isinstance(object, (bytearray, _MappingProxy))):
        stream.write(repr(object))
        return
    opener = "bytearray(" if isinstance(object, bytearray) else type(object).__name__ + "("
    indent += len(opener)
    stream.write(opener)
    margin, place = ",\n" + " " * indent, (stream, indent, allowance + 1, context, level)
    match object:
        case OrderedDict():
            printer._format(list(object.items()), *place)
        case defaultdict():
            stream.write(printer._repr(object.default_factory, context, level) + margin)
            printer._pprint_dict(object, *place)
        case Counter():
            _braced(printer, object.most_common(), stream, indent, allowance + 2, context, level)
        case ChainMap():
            printer._format_labelled([("", mapping) for mapping in object.maps], *place)
        case deque():
            closer, after = ("]", allowance + 2) if object.maxlen is None else (f"]{margin}maxlen={object.maxlen}", 2)
            _enclosed("[", closer, printer._format_items, object, stream, indent, after, context, level)
        case bytearray():
            printer._pprint_bytes(bytes(object), stream, indent, allowance + 1, context, level + 1)
        case _:
            printer._format(object.copy(), *place)
    stream.write(")")


def _lay_out_data(printer: Any, object: Any, stream: Any, indent: int, allowance: int, context: Any, level: int) -> None:
    printer._format(object.data, stream, indent, allowance, context, level - 1)


for _layout, _classes in (
    (PrettyPrinter._pprint_dict, [dict]),
    (PrettyPrinter._pprint_list, [list, tuple]),
    (PrettyPrinter._pprint_set, [set, frozenset]),
    (PrettyPrinter._pprint_str, [str]),
    (PrettyPrinter._pprint_bytes, [bytes]),
    (_lay_out_record, [_Namespace]),
    (_lay_out_call, [OrderedDict, defaultdict, Counter, ChainMap, deque, bytearray, _MappingProxy]),
    (_lay_out_data, [UserDict, UserList, UserString]),
):
    PrettyPrinter._dispatch.update({cls.__repr__: _layout for cls in _classes})


def pprint(
    object: Any, stream: Any = None, indent: int = 1, width: int = 80, depth: int | None = None, *,
    compact: bool = False, sort_dicts: bool = True, underscore_numbers: bool = False,
) -> None:  # fmt: skip
    """Write a value to a stream, by default to standard output. The options are PrettyPrinter's."""
    options = {"compact": compact, "sort_dicts": sort_dicts, "underscore_numbers": underscore_numbers}
    PrettyPrinter(indent, width, depth, stream, **options).pprint(object)


def pformat(
    object: Any, indent: int = 1, width: int = 80, depth: int | None = None, *, compact: bool = False,
    sort_dicts: bool = True, underscore_numbers: bool = False,
) -> str:  # fmt: skip
    """Return what pprint would write, without the last line end."""
    options = {"compact": compact, "sort_dicts": sort_dicts, "underscore_numbers": underscore_numbers}
    return PrettyPrinter(indent, width, depth, **options).pformat(object)


def pp(object: Any, *args: Any, sort_dicts: bool = False, **kwargs: Any) -> None:
    """Like pprint, but dicts keep their order."""
    pprint(object, *args, **kwargs, sort_dicts=sort_dicts)


def saferepr(object: Any) -> str:
    """Return a value on one line, with a mark wherever it holds itself."""
    return PrettyPrinter().format(object, {}, None, 0)[0]


def isreadable(object: Any) -> bool:
    """Tell whether eval could rebuild a value from its text."""
    return PrettyPrinter().isreadable(object)


def isrecursive(object: Any) -> bool:
    """Tell whether a value holds itself."""
    return PrettyPrinter().isrecursive(object)
