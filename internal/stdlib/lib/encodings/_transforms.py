"""The codecs from bytes to bytes and from text to text."""

import binascii
import codecs

from encodings import _builtin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_ROTATED = _LETTERS[13:] + _LETTERS[:13]
_ROT13 = str.maketrans(_LETTERS + _LETTERS.upper(), _ROTATED + _ROTATED.upper())


def _rot13(text: str) -> str:
    return str.translate(text, _ROT13)


def _refuse(_: Any) -> NoReturn:
    raise UnicodeError("undefined encoding")


def _uuencode(data: Any) -> bytes:
    data = bytes(memoryview(data))
    return b"begin 666 <data>\n" + b"".join(binascii.b2a_uu(data[i : i + 45]) for i in range(0, len(data), 45)) + b" \nend\n"


def _uudecode(data: Any) -> bytes:
    lines = iter(bytes(memoryview(data)).splitlines(True))
    if not any(line.startswith(b"begin") for line in lines):
        raise ValueError('Missing "begin" line in input data')
    decoded = []
    for line in lines:
        if line == b"end\n":
            return b"".join(decoded)
        # The first character counts the bytes, and some encoders add rubbish after them.
        decoded.append(binascii.a2b_uu(line[: (4 * ((line[0] - 32) % 64) + 5) // 3]))
    raise ValueError("Truncated input data")


def _streams(compressor: Any, decompressor: Any) -> dict[str, type]:
    """Make the incremental classes for a kind of compression."""

    class Encoder(codecs.IncrementalEncoder):
        _state: Any = None

        def encode(self, input: Any, final: bool = False) -> bytes:
            self._state = self._state or compressor()
            return self._state.compress(input) + (self._state.flush() if final else b"")

        def reset(self) -> None:
            self._state = None

    class Decoder(codecs.IncrementalDecoder):
        _state: Any = None

        def decode(self, input: Any, final: bool = False) -> bytes:
            self._state = self._state or decompressor()
            return b"" if self._state.eof else self._state.decompress(input)

        reset = Encoder.reset

    return {"IncrementalEncoder": Encoder, "IncrementalDecoder": Decoder}


def _functions(name: str) -> tuple[Any, Any, dict[str, type]] | None:
    match name:
        case "rot_13":
            return _rot13, _rot13, {}
        case "undefined":
            return _refuse, _refuse, {}
        case "hex_codec":
            return binascii.hexlify, binascii.unhexlify, {}
        case "uu_codec":
            return _uuencode, _uudecode, {}
        case "quopri_codec":
            return lambda data: binascii.b2a_qp(data, quotetabs=True), binascii.a2b_qp, {}
        case "base64_codec":
            import base64

            return base64.encodebytes, base64.decodebytes, {}
        case "zlib_codec":
            import zlib

            return zlib.compress, zlib.decompress, _streams(zlib.compressobj, zlib.decompressobj)
        case "bz2_codec":
            import bz2

            return bz2.compress, bz2.decompress, _streams(bz2.BZ2Compressor, bz2.BZ2Decompressor)
    return None


def _counting(convert: Any, strict_only: bool) -> Any:
    def function(input: Any, errors: str = "strict") -> tuple[Any, int]:
        assert errors == "strict" or not strict_only
        return convert(input), len(input)

    return function


def fill(module: dict[str, Any], name: str) -> bool:
    """Fill a module's namespace, if there is a transform of that name."""
    if (found := _functions(name)) is None:
        return False
    binary = name.endswith("_codec")
    functions = _builtin._named(module, _counting(found[0], binary), _counting(found[1], binary))
    _builtin.define(module, name.removesuffix("_codec").replace("_", "-"), *functions, text=name == "undefined", **found[2])
    module["StreamReader"].charbuffertype = bytes if binary else str
    return True
