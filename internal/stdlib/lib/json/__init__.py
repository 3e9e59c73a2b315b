"""Read and write JSON.

>>> import json
>>> json.dumps({"sizes": (1, 2.5), "owner": None})
'{"sizes": [1, 2.5], "owner": null}'
>>> json.loads(_)
{'sizes': [1, 2.5], 'owner': None}
"""

from json.decoder import JSONDecodeError, JSONDecoder
from json.encoder import JSONEncoder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__version__ = "2.0.9"
__all__ = ["dump", "dumps", "load", "loads", "JSONDecoder", "JSONDecodeError", "JSONEncoder"]

_default_encoder = JSONEncoder()
_default_decoder = JSONDecoder()


def dump(
    obj: Any, fp: Any, *, skipkeys: bool = False, ensure_ascii: bool = True, check_circular: bool = True,
    allow_nan: bool = True, cls: Any = None, indent: Any = None, separators: Any = None, default: Any = None,
    sort_keys: bool = False, **kw: Any,
) -> None:  # fmt: skip
    """Write obj as JSON to a text file. The options are JSONEncoder's, and cls may be a subclass of it."""
    encoder = (cls or JSONEncoder)(
        skipkeys=skipkeys, ensure_ascii=ensure_ascii, check_circular=check_circular, allow_nan=allow_nan,
        indent=indent, separators=separators, default=default, sort_keys=sort_keys, **kw,
    )  # fmt: skip
    at_once = type(encoder).iterencode is JSONEncoder.iterencode
    for piece in encoder.iterencode(obj, True) if at_once else encoder.iterencode(obj):
        fp.write(piece)


def dumps(
    obj: Any, *, skipkeys: bool = False, ensure_ascii: bool = True, check_circular: bool = True,
    allow_nan: bool = True, cls: Any = None, indent: Any = None, separators: Any = None, default: Any = None,
    sort_keys: bool = False, **kw: Any,
) -> str:  # fmt: skip
    """Return obj as JSON. The options are JSONEncoder's, and cls may be a subclass of it."""
    if cls is indent is separators is default is None and ensure_ascii and check_circular and allow_nan:
        if not (skipkeys or sort_keys or kw):
            return _default_encoder.encode(obj)
    return (cls or JSONEncoder)(
        skipkeys=skipkeys, ensure_ascii=ensure_ascii, check_circular=check_circular, allow_nan=allow_nan,
        indent=indent, separators=separators, default=default, sort_keys=sort_keys, **kw,
    ).encode(obj)  # fmt: skip


def detect_encoding(b: bytes) -> str:
    """Tell which UTF some JSON is in, by its byte order mark or by where its first characters have zeros."""
    if b.startswith((b"\0\0\xfe\xff", b"\xff\xfe\0\0")):
        return "utf-32"
    if b.startswith((b"\xfe\xff", b"\xff\xfe")):
        return "utf-16"
    if b.startswith(b"\xef\xbb\xbf"):
        return "utf-8-sig"
    if len(b) in (0, 1, 3) or b[0] and b[1]:
        return "utf-8"
    if b[0]:
        return "utf-32-le" if b[2:4] == b"\0\0" else "utf-16-le"
    return "utf-32-be" if len(b) > 2 and not b[1] else "utf-16-be"


def load(
    fp: Any, *, cls: Any = None, object_hook: Any = None, parse_float: Any = None, parse_int: Any = None,
    parse_constant: Any = None, object_pairs_hook: Any = None, **kw: Any,
) -> Any:  # fmt: skip
    """Return the value that a file of JSON holds. The options are JSONDecoder's."""
    return loads(
        fp.read(), cls=cls, object_hook=object_hook, parse_float=parse_float, parse_int=parse_int,
        parse_constant=parse_constant, object_pairs_hook=object_pairs_hook, **kw,
    )  # fmt: skip


def loads(
    s: Any, *, cls: Any = None, object_hook: Any = None, parse_float: Any = None, parse_int: Any = None,
    parse_constant: Any = None, object_pairs_hook: Any = None, **kw: Any,
) -> Any:  # fmt: skip
    """Return the value that a str, bytes or bytearray of JSON holds. The options are JSONDecoder's."""
    if not isinstance(s, str):
        if not isinstance(s, (bytes, bytearray)):
            raise TypeError(f"the JSON object must be str, bytes or bytearray, not {s.__class__.__name__}")
        s = s.decode(detect_encoding(bytes(s[:4])), "surrogatepass")
    elif s.startswith("\ufeff"):
        raise JSONDecodeError("Unexpected UTF-8 BOM (decode using utf-8-sig)", s, 0)
    if cls is object_hook is parse_float is parse_int is parse_constant is object_pairs_hook is None and not kw:
        return _default_decoder.decode(s)
    hooks = {
        "object_hook": object_hook, "parse_float": parse_float, "parse_int": parse_int,
        "parse_constant": parse_constant, "object_pairs_hook": object_pairs_hook,
    }  # fmt: skip
    return (cls or JSONDecoder)(**{name: hook for name, hook in hooks.items() if hook is not None}, **kw).decode(s)
