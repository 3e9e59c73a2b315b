"""Reads JSON."""

from json import scanner

from _json import first_error_class, scanstring, skip_space

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["JSONDecoder", "JSONDecodeError"]

c_scanstring = py_scanstring = scanstring
NaN, PosInf, NegInf = float("nan"), float("inf"), float("-inf")
_CONSTANTS = {"NaN": NaN, "Infinity": PosInf, "-Infinity": NegInf}
WHITESPACE_STR = " \t\n\r"


def __getattr__(name: str) -> Any:
    if name not in ("WHITESPACE", "FLAGS"):
        raise AttributeError(f"module 'json.decoder' has no attribute {name!r}")
    import re

    flags = re.VERBOSE | re.MULTILINE | re.DOTALL
    return flags if name == "FLAGS" else re.compile(r"[ \t\n\r]*", flags)


@first_error_class
class JSONDecodeError(ValueError):
    """Says what is wrong in a document (msg, doc), and where (pos, lineno, colno)."""

    def __init__(self, msg: str, doc: str, pos: int) -> None:
        self.msg, self.doc, self.pos = msg, doc, pos
        self.lineno, self.colno = doc.count("\n", 0, pos) + 1, pos - doc.rfind("\n", 0, pos)
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")

    def __reduce__(self) -> Any:
        return type(self), (self.msg, self.doc, self.pos)


def _value(scan_once: Any, s: str, idx: int) -> tuple[Any, int]:
    try:
        return scan_once(s, idx)
    except StopIteration as stop:
        raise JSONDecodeError("Expecting value", s, stop.value) from None


def _items(s: str, idx: int, read_item: Any, closer: str, kind: str) -> tuple[list[Any], int]:
    items, idx = [], skip_space(s, idx)
    while items or not s.startswith(closer, idx):
        item, idx = _value(read_item, s, idx)
        items.append(item)
        if s.startswith(closer, idx := skip_space(s, idx)):
            break
        if not s.startswith(",", comma := idx):
            raise JSONDecodeError("Expecting ',' delimiter", s, idx)
        if s.startswith(closer, idx := skip_space(s, idx + 1)):
            raise JSONDecodeError(f"Illegal trailing comma before end of {kind}", s, comma)
    return items, idx + 1


def JSONArray(s_and_end: tuple[str, int], scan_once: Any, *_: Any) -> tuple[list[Any], int]:
    """Read the rest of an array, for scanner.py_make_scanner."""
    return _items(*s_and_end, scan_once, "]", "array")


def JSONObject(
    s_and_end: tuple[str, int], strict: bool, scan_once: Any, object_hook: Any, object_pairs_hook: Any,
    memo: Any = None, *_: Any,
) -> tuple[Any, int]:  # fmt: skip
    """Read the rest of an object, for scanner.py_make_scanner."""

    def read_pair(s: str, idx: int) -> tuple[Any, int]:
        if not s.startswith('"', idx):
            raise JSONDecodeError("Expecting property name enclosed in double quotes", s, idx)
        key, idx = scanstring(s, idx + 1, strict)
        if not s.startswith(":", idx := skip_space(s, idx)):
            raise JSONDecodeError("Expecting ':' delimiter", s, idx)
        value, idx = scan_once(s, skip_space(s, idx + 1))
        return (key, value), idx

    pairs, end = _items(*s_and_end, read_pair, "}", "object")
    if object_pairs_hook is not None:
        return object_pairs_hook(pairs), end
    return dict(pairs) if object_hook is None else object_hook(dict(pairs)), end


class JSONDecoder:
    """Reads JSON. Each hook is called with what was read, and its result is used instead.

    Unless strict is true, strings may hold control characters.
    """

    def __init__(
        self, *, object_hook: Any = None, parse_float: Any = None, parse_int: Any = None, parse_constant: Any = None,
        strict: bool = True, object_pairs_hook: Any = None,
    ) -> None:  # fmt: skip
        self.strict, self.object_hook, self.object_pairs_hook = strict, object_hook, object_pairs_hook
        self.parse_float, self.parse_int = parse_float or float, parse_int or int
        self.parse_constant = parse_constant or _CONSTANTS.__getitem__
        self.parse_object, self.parse_array, self.parse_string, self.memo = JSONObject, JSONArray, scanstring, {}
        self.scan_once = scanner.make_scanner(self)  # type: ignore[arg-type]

    def decode(self, s: str, _w: Any = None) -> Any:
        """Return the value of a whole document."""
        value, end = self.raw_decode(s, idx=skip_space(s, 0))
        if end != len(s) and (end := skip_space(s, end)) != len(s):
            raise JSONDecodeError("Extra data", s, end)
        return value

    def raw_decode(self, s: str, idx: int = 0) -> tuple[Any, int]:
        """Return the value that starts at idx, and the index after it."""
        return _value(self.scan_once, s, idx)
