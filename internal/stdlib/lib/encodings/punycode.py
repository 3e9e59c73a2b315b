"""Punycode, as RFC 3492 defines it."""

from bisect import bisect
from itertools import count

from encodings import _builtin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DIGITS = b"abcdefghijklmnopqrstuvwxyz0123456789"


def _threshold(position: int, bias: int) -> int:
    return min(max(36 * position - bias, 1), 26)


def _adapt(delta: int, is_first: bool, length: int) -> int:
    delta //= 700 if is_first else 2
    delta, bias = delta + delta // length, 0
    while delta > 455:
        delta, bias = delta // 35, bias + 36
    return bias + 36 * delta // (delta + 38)


def _encode(input: str, errors: str = "strict") -> tuple[bytes, int]:
    out = bytearray(basic := input.encode("ascii", "ignore"))
    out += b"-" if basic else b""
    length, bias, last, after = len(basic), 72, 128, 0
    places = [i for i, c in enumerate(input) if c <= "\x7f"]  # of the characters that a decoder has by now
    for code, place in sorted((ord(c), i) for i, c in enumerate(input) if c > "\x7f"):
        places.insert(index := bisect(places, place), place)
        length += 1
        delta = rest = (code - last) * length + index - after
        for position in count(1):
            if rest < (limit := _threshold(position, bias)):
                break
            rest, digit = divmod(rest - limit, 36 - limit)
            out.append(_DIGITS[limit + digit])
        out.append(_DIGITS[rest])
        bias, last, after = _adapt(delta, length == len(basic) + 1, length), code, index + 1
    return bytes(out), len(input)


def _decode(input: Any, errors: str = "strict") -> tuple[str, int]:
    if errors not in ("strict", "replace", "ignore"):
        raise UnicodeError(f"Unsupported error handling: {errors}")
    data = input.encode("ascii") if isinstance(input, str) else bytes(input)
    at = start = data.rfind(b"-") + 1
    try:
        text = list(data[: max(at - 1, 0)].decode("ascii", errors))
    except UnicodeDecodeError as fault:
        raise UnicodeDecodeError("ascii", data, fault.start, fault.end, fault.reason) from None
    bias, code, index = 72, 128, 0
    while at < len(data):
        delta, weight, is_first = 0, 1, at == start
        for position in count(1):
            if at == len(data) or (digit := _DIGITS.find(data[at : at + 1].lower())) < 0:
                if errors != "strict":
                    return "".join(text), len(input)
                reason = f"Invalid extended code point '{data[at]}'" if data[at:] else "incomplete punycode string"
                raise UnicodeDecodeError("punycode", data, at, at + 1, reason)
            at, delta = at + 1, delta + digit * weight
            if digit < (limit := _threshold(position, bias)):
                break
            weight *= 36 - limit
        rise, index = divmod(index + delta, len(text) + 1)
        if (code := code + rise) > 0x10FFFF:
            if errors == "strict":
                raise UnicodeDecodeError("punycode", data, at - 1, at, f"Invalid character U+{code:x}")
            code = ord("?")
        text.insert(index, chr(code))
        bias, index = _adapt(delta, is_first, len(text)), index + 1
    return "".join(text), len(input)


_builtin.define(globals(), "punycode", *_builtin._named(globals(), _encode, _decode))
