"""Write bytes as ASCII in base 16, 32, 64 or 85, and read them back."""

import binascii

from _base64 import decode32, decode85, encode32, encode85

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "encode", "decode", "encodebytes", "decodebytes", "b64encode", "b64decode", "b32encode", "b32decode",
    "b32hexencode", "b32hexdecode", "b16encode", "b16decode", "b85encode", "b85decode", "a85encode", "a85decode",
    "z85encode", "z85decode", "standard_b64encode", "standard_b64decode", "urlsafe_b64encode", "urlsafe_b64decode",
]  # fmt: skip

bytes_types = bytes, bytearray
MAXLINESIZE, MAXBINSIZE = 76, 57

_DIGITS, _CAPITALS = "0123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_ASCII85 = bytes(range(33, 118)).decode()
_BASE85 = _DIGITS + _CAPITALS + _CAPITALS.lower() + "!#$%&()*+-;<=>?@^_`{|}~"
_Z85 = _DIGITS + _CAPITALS.lower() + _CAPITALS + ".-:+=^!/*?&<>()[]{}@%$#"
_TO_URL, _FROM_URL = bytes.maketrans(b"+/", b"-_"), bytes.maketrans(b"-_", b"+/")


def _bytes_from_decode_data(s: Any) -> Any:
    if isinstance(s, bytes_types):
        return s
    if isinstance(s, str):
        if not s.isascii():
            raise ValueError("string argument should contain only ASCII characters")
        return s.encode()
    try:
        return bytes(memoryview(s))
    except TypeError:
        raise TypeError(f"argument should be a bytes-like object or ASCII string, not {type(s).__name__!r}") from None


def b64encode(s: Any, altchars: Any = None) -> bytes:
    """Return bytes in base 64. altchars may give two characters to use for + and /."""
    text = binascii.b2a_base64(s, newline=False)
    if altchars is None:
        return text
    assert len(altchars) == 2, repr(altchars)
    return text.translate(bytes.maketrans(b"+/", altchars))


def b64decode(s: Any, altchars: Any = None, validate: bool = False) -> bytes:
    """Read base 64. Other characters are skipped, unless validate is true."""
    text = _bytes_from_decode_data(s)
    if altchars is not None:
        altchars = _bytes_from_decode_data(altchars)
        assert len(altchars) == 2, repr(altchars)
        text = text.translate(bytes.maketrans(altchars, b"+/"))
    return binascii.a2b_base64(text, strict_mode=validate)


def standard_b64encode(s: Any) -> bytes:
    """Return bytes in base 64."""
    return b64encode(s)


def standard_b64decode(s: Any) -> bytes:
    """Read base 64."""
    return b64decode(s)


def urlsafe_b64encode(s: Any) -> bytes:
    """Return bytes in base 64, with - and _ for + and /."""
    return b64encode(s).translate(_TO_URL)


def urlsafe_b64decode(s: Any) -> bytes:
    """Read base 64 that has - and _ for + and /."""
    return binascii.a2b_base64(_bytes_from_decode_data(s).translate(_FROM_URL))


def _read32(s: Any, alphabet: str, casefold: bool, map01: Any = None) -> bytes:
    text = _bytes_from_decode_data(s)
    if len(text) % 8:
        raise binascii.Error("Incorrect padding")
    if map01 is not None:
        one = _bytes_from_decode_data(map01)
        assert len(one) == 1, repr(one)
        text = text.replace(b"0", b"O").replace(b"1", one)
    digits = (text.upper() if casefold else text).rstrip(b"=")
    if (data := decode32(digits, alphabet)) is None:
        raise binascii.Error("Non-base32 digit found")
    if len(text) - len(digits) not in (0, 1, 3, 4, 6):
        raise binascii.Error("Incorrect padding")
    return data


def b32encode(s: Any) -> bytes:
    """Return bytes in base 32."""
    return encode32(s, False)


def b32decode(s: Any, casefold: bool = False, map01: Any = None) -> bytes:
    """Read base 32. casefold allows small letters; map01 is the letter that a 1 stands for, and lets 0 stand for O."""
    return _read32(s, _CAPITALS + "234567", casefold, map01)


def b32hexencode(s: Any) -> bytes:
    """Return bytes in base 32, with digits that sort as their values do."""
    return encode32(s, True)


def b32hexdecode(s: Any, casefold: bool = False) -> bytes:
    """Read what b32hexencode writes."""
    return _read32(s, _DIGITS + _CAPITALS[:22], casefold)


def b16encode(s: Any) -> bytes:
    """Return bytes in hexadecimal, in capitals."""
    return binascii.hexlify(s).upper()


def b16decode(s: Any, casefold: bool = False) -> bytes:
    """Read hexadecimal. casefold allows small letters."""
    text = _bytes_from_decode_data(s)
    if text.translate(None, b"0123456789ABCDEFabcdef" if casefold else b"0123456789ABCDEF"):
        raise binascii.Error("Non-base16 digit found")
    return binascii.unhexlify(text)


def a85encode(b: Any, *, foldspaces: bool = False, wrapcol: int = 0, pad: bool = False, adobe: bool = False) -> bytes:
    """Return bytes in Ascii85, in lines of wrapcol if that is not 0, and between <~ and ~> for adobe."""
    text = encode85(b, _ASCII85, pad, "zy" if foldspaces else "z")
    opener, closer = (b"<~", b"~>") if adobe else (b"", b"")
    text = opener + text
    if wrapcol:
        width = max(wrapcol, len(closer), 1)
        lines = [text[i : i + width] for i in range(0, len(text), width)]
        text = b"\n".join(lines) + (b"\n" if adobe and len(lines[-1]) + 2 > width else b"")
    return text + closer


def a85decode(b: Any, *, foldspaces: bool = False, adobe: bool = False, ignorechars: bytes = b" \t\n\r\v") -> bytes:
    """Read Ascii85."""
    text = _bytes_from_decode_data(b)
    if adobe:
        if not text.endswith(b"~>"):
            raise ValueError("Ascii85 encoded byte sequences must end with b'~>'")
        text = text[2 * text.startswith(b"<~") : -2]
    return decode85(text, _ASCII85, "Ascii85", "zy" if foldspaces else "z", ignorechars)


def b85encode(b: Any, pad: bool = False) -> bytes:
    """Return bytes in base 85, as Git writes it. pad first fills them up to a multiple of four."""
    return encode85(b, _BASE85, pad, "")


def b85decode(b: Any) -> bytes:
    """Read what b85encode writes."""
    return decode85(_bytes_from_decode_data(b), _BASE85, "base85")


def z85encode(s: Any) -> bytes:
    """Return bytes in base 85, as ZeroMQ writes it."""
    return encode85(s, _Z85, False, "")


def z85decode(s: Any) -> bytes:
    """Read what z85encode writes."""
    return decode85(_bytes_from_decode_data(s), _Z85, "z85")


def _flat(s: Any) -> memoryview:
    kind = type(s).__name__
    try:
        view = memoryview(s)
    except TypeError as error:
        raise TypeError(f"expected bytes-like object, not {kind}") from error
    if view.format not in ("c", "b", "B"):
        raise TypeError(f"expected single byte elements, not {view.format!r} from {kind}")
    if view.ndim != 1:
        raise TypeError(f"expected 1-D data, not {view.ndim}-D data from {kind}")
    return view


def encodebytes(s: Any) -> bytes:
    """Return bytes in base 64, in lines as MIME has them."""
    with _flat(s) as view:
        text = b64encode(view)
    return b"".join([text[i : i + MAXLINESIZE] + b"\n" for i in range(0, len(text), MAXLINESIZE)])


def decodebytes(s: Any) -> bytes:
    """Read lines of base 64."""
    with _flat(s) as view:
        return binascii.a2b_base64(view)


def encode(input: Any, output: Any) -> None:
    """Copy one binary file to another, in base 64."""
    held = b""
    while data := input.read(MAXBINSIZE * 256):
        held += data
        whole = len(held) - len(held) % MAXBINSIZE
        output.write(encodebytes(held[:whole]))
        held = held[whole:]
    output.write(encodebytes(held))


def decode(input: Any, output: Any) -> None:
    """Copy one binary file to another, from base 64."""
    while line := input.readline():
        output.write(binascii.a2b_base64(line))
