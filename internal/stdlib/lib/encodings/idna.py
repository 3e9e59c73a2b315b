"""Domain names beyond ASCII, as RFC 3490 and RFC 3491 define them."""

import codecs

from _re import compile
from encodings import _builtin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

dots = compile("[.\u3002\uff0e\uff61]")
ace_prefix, sace_prefix = b"xn--", "xn--"

# The tables of RFC 3454: B.1, and what C.1.2 to C.9 have beside whole categories.
_DROPPED = compile("[\xad\u034f\u1806\u180b-\u180d\u200b-\u200d\u2060\ufe00-\ufe0f\ufeff]")
_PROHIBITED = compile(
    "[\u0340\u0341\u06dd\u070f\u180e\u200c-\u200f\u2028-\u202e\u2060-\u2063\u206a-\u206f\u2ff0-\u2ffb\ufdd0-\ufdef"
    "\ufeff\ufff9-\ufffd\U0001d173-\U0001d17a\U000e0001\U000e0020-\U000e007f]"
)


def nameprep(label: str) -> str:
    """Fold the case of a label and normalise it. Characters that a name may not have are an error."""
    from unicodedata import ucd_3_2_0 as unicode

    label = unicode.normalize("NFKC", unicode.normalize("NFKC", _DROPPED.sub("", label).casefold()).casefold())
    for i, c in enumerate(label):
        if c > "\x7f" and (_PROHIBITED.match(c) or unicode.category(c) in "Zs Cc Co Cs" or ord(c) % 0x10000 >= 0xFFFE):
            raise UnicodeEncodeError("idna", label, i, i + 1, f"Invalid character {c!r}")
    directions = list(map(unicode.bidirectional, label))
    if "R" in directions or "AL" in directions:
        faults = [(i, 2) for i, direction in enumerate(directions) if direction == "L"]
        faults += [(i, 3) for i in (0, len(label) - 1) if directions[i] not in ("R", "AL")]
        for i, rule in faults:
            raise UnicodeEncodeError("idna", label, i, i + 1, f"Violation of BIDI requirement {rule}")
    return label


def ToASCII(label: str) -> bytes:
    """Return a label in ASCII."""
    if not label.isascii():
        label = nameprep(label)
    if not label.isascii() and label.lower().startswith(sace_prefix):
        raise UnicodeEncodeError("idna", label, 0, len(sace_prefix), "Label starts with ACE prefix")
    data = label.encode() if label.isascii() or len(label) > 63 else ace_prefix + label.encode("punycode")
    if not 0 < len(data) < 64:
        raise UnicodeEncodeError("idna", label, 0, len(label) or 1, "label too long" if data else "label empty")
    return data


def ToUnicode(label: str | bytes) -> str:
    """Return a label as people read it."""
    if len(label) > 1024:
        data = label.encode("utf-8", "backslashreplace") if isinstance(label, str) else label
        raise UnicodeDecodeError("idna", data, 0, len(data), "label way too long")
    data = (label if label.isascii() else nameprep(label)).encode("ascii") if isinstance(label, str) else label
    if data[:4].lower() != ace_prefix:
        return data.decode("ascii")
    try:
        text = data[4:].decode("punycode")
    except UnicodeDecodeError as fault:
        raise UnicodeDecodeError("idna", data, fault.start + 4, fault.end + 4, fault.reason) from None
    if (again := ToASCII(text)) != data.lower():
        raise UnicodeDecodeError("idna", data, 0, len(data), f"IDNA does not round-trip, '{data!r}' != '{again!r}'")
    return text


def _convert(input: Any, errors: str, final: bool, encoding: bool) -> tuple[Any, int]:
    """Convert the labels that a dot has ended, and if final is true the last one too."""
    if errors != "strict":
        raise UnicodeError(f"Unsupported error handling: {errors}")
    if not (encoding or isinstance(input, str)):
        input = bytes(input)
        if not input.isascii():  # no label can mend that, so there is no waiting for its dot
            final = True
    *labels, last = dots.split(input) if isinstance(input, str) else input.split(b".")
    convert, dot, kind = (ToASCII, b".", UnicodeEncodeError) if encoding else (ToUnicode, ".", UnicodeDecodeError)
    out: list[Any] = []
    used = 0
    for label in [*labels, last] if final and last else labels:
        try:
            out.append(convert(label))
        except (UnicodeEncodeError, UnicodeDecodeError) as fault:
            raise kind("idna", input, used + fault.start, used + fault.end, fault.reason) from None
        used += len(label) + 1
    return dot.join(out if final and last else [*out, dot[:0]]), min(used, len(input))


def _encode(input: str, errors: str = "strict", final: bool = True) -> tuple[bytes, int]:
    return _convert(input, errors, final, True)


def _decode(input: Any, errors: str = "strict", final: bool = True) -> tuple[str, int]:
    return _convert(input, errors, final, False)


_builtin.define(
    globals(),
    "idna",
    *_builtin._named(globals(), _encode, _decode),
    IncrementalEncoder=type("Encoder", (codecs.BufferedIncrementalEncoder,), {"_buffer_encode": staticmethod(_encode)}),
    IncrementalDecoder=type("Decoder", (codecs.BufferedIncrementalDecoder,), {"_buffer_decode": staticmethod(_decode)}),
)
