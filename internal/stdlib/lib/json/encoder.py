"""Writes JSON."""

from _json import encode_basestring, encode_basestring_ascii
from _json import make_encoder as c_make_encoder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

INFINITY = float("inf")
c_encode_basestring = py_encode_basestring = encode_basestring
c_encode_basestring_ascii = py_encode_basestring_ascii = encode_basestring_ascii


def __getattr__(name: str) -> Any:
    if name != "ESCAPE_DCT":
        raise AttributeError(f"module 'json.encoder' has no attribute {name!r}")
    return {c: encode_basestring(c)[1:-1] for c in [*map(chr, range(32)), *'"\\']}


class JSONEncoder:
    """Writes dicts, lists, tuples, strings, numbers, booleans and None as JSON.

    indent is a string or a number of spaces; separators is a pair for between items and after keys.
    For other values, override the method default or pass a function for it.
    """

    item_separator, key_separator = ", ", ": "

    def __init__(
        self, *, skipkeys: bool = False, ensure_ascii: bool = True, check_circular: bool = True,
        allow_nan: bool = True, sort_keys: bool = False, indent: Any = None, separators: Any = None,
        default: Any = None,
    ) -> None:  # fmt: skip
        self.skipkeys, self.ensure_ascii, self.check_circular = skipkeys, ensure_ascii, check_circular
        self.allow_nan, self.sort_keys, self.indent = allow_nan, sort_keys, indent
        if separators is not None:
            self.item_separator, self.key_separator = separators
        elif indent is not None:
            self.item_separator = ","
        if default is not None:
            self.default = default

    def default(self, o: Any) -> Any:
        """Return something that can be written in place of o, or raise TypeError."""
        raise TypeError(f"Object of type {o.__class__.__name__} is not JSON serializable")

    def encode(self, o: Any) -> str:
        """Return o as JSON.

        >>> JSONEncoder(sort_keys=True).encode({"b": True, "a": "x"})
        '{"a": "x", "b": true}'
        """
        if isinstance(o, str):
            return (encode_basestring_ascii if self.ensure_ascii else encode_basestring)(o)
        return "".join(self.iterencode(o, _one_shot=True))

    def iterencode(self, o: Any, _one_shot: bool = False) -> Iterable[str]:
        """Give the JSON of o piece by piece."""
        markers, indent = {} if self.check_circular else None, self.indent
        quote = encode_basestring_ascii if self.ensure_ascii else encode_basestring
        if indent is not None and not isinstance(indent, str):
            indent = " " * indent
        colon, comma = self.key_separator, self.item_separator
        whole = _native_encoder(
            markers, self.default, quote, indent, colon, comma, self.sort_keys, self.skipkeys, self.allow_nan
        )
        if _one_shot and c_make_encoder is not None:
            return whole(o, 0)
        return _make_iterencode(
            markers, self.default, quote, indent, _scalar_writer(whole), colon, comma, self.sort_keys, self.skipkeys
        )(o, 0)


# Programs set c_make_encoder to None to have their own replacements of the other functions used.
_native_encoder = c_make_encoder


def _scalar_writer(whole: Any) -> Callable[[Any], str]:
    return lambda number: whole(number, 0)[0]


def _make_iterencode(
    markers: Any, _default: Any, _encoder: Any, _indent: Any, _floatstr: Any, _key_separator: str,
    _item_separator: str, _sort_keys: bool, _skipkeys: bool, _one_shot: bool = False, *,
    isinstance: Any = isinstance, _intstr: Any = int.__repr__, **_: Any,
) -> Callable[[Any, int], Iterator[str]]:  # fmt: skip
    """Return a generator function of a value and its depth. Programs call this to write floats their own way."""
    if isinstance(_indent, int):
        _indent = " " * _indent

    def scalar(o: Any) -> str | None:
        if isinstance(o, str):
            return _encoder(o)
        if o is None or o is True or o is False:
            return "null" if o is None else "true" if o else "false"
        return _intstr(o) if isinstance(o, int) else _floatstr(o) if isinstance(o, float) else None

    def members(o: Any) -> Iterator[tuple[str, Any]]:
        for key, value in sorted(o.items()) if _sort_keys else o.items():
            if (name := key if isinstance(key, str) else scalar(key)) is not None:
                yield _encoder(name) + _key_separator, value
            elif not _skipkeys:
                raise TypeError(f"keys must be str, int, float, bool or None, not {key.__class__.__name__}")

    def container(labelled: Iterable[tuple[str, Any]], brackets: str, depth: int) -> Iterator[str]:
        outer = "" if _indent is None else "\n" + _indent * depth
        inner = outer + (_indent or "")
        before, between = brackets[0] + inner, _item_separator + inner
        for label, value in labelled:
            if (text := scalar(value)) is None:
                yield before + label
                yield from pieces(value, depth + 1)
            else:
                yield before + label + text
            before = between
        yield (outer if before is between else before + outer) + brackets[1]

    def pieces(o: Any, depth: int) -> Iterator[str]:
        if (text := scalar(o)) is not None:
            yield text
            return
        if markers is not None:
            if id(o) in markers:
                raise ValueError("Circular reference detected")
            markers[id(o)] = o
        if isinstance(o, (list, tuple)):
            yield from container((("", item) for item in o), "[]", depth) if o else ["[]"]
        elif isinstance(o, dict):
            yield from container(members(o), "{}", depth) if o else ["{}"]
        else:
            yield from pieces(_default(o), depth)
        if markers is not None:
            del markers[id(o)]

    return pieces
