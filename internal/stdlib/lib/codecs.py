"""The registry of codecs, and the base classes of their encoders, decoders and streams."""

import builtins
import sys

from _codecs import *  # noqa: F403
from _codecs import lookup, lookup_error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, NoReturn, Self

__all__ = """
    register lookup open EncodedFile encode decode iterencode iterdecode register_error lookup_error
    CodecInfo Codec IncrementalEncoder IncrementalDecoder StreamReader StreamWriter StreamReaderWriter StreamRecoder
    getencoder getdecoder getincrementalencoder getincrementaldecoder getreader getwriter
    strict_errors ignore_errors replace_errors xmlcharrefreplace_errors backslashreplace_errors namereplace_errors
    BOM BOM_BE BOM_LE BOM32_BE BOM32_LE BOM64_BE BOM64_LE BOM_UTF8
    BOM_UTF16 BOM_UTF16_LE BOM_UTF16_BE BOM_UTF32 BOM_UTF32_LE BOM_UTF32_BE
""".split()

BOM_UTF8 = "\ufeff".encode()
BOM_UTF16_BE = BOM_BE = BOM32_BE = 0xFEFF.to_bytes(2)
BOM_UTF16_LE = BOM_LE = BOM32_LE = BOM_BE[::-1]
BOM_UTF32_BE = BOM64_BE = 0xFEFF.to_bytes(4)
BOM_UTF32_LE = BOM64_LE = BOM64_BE[::-1]
BOM_UTF16 = BOM = 0xFEFF.to_bytes(2, sys.byteorder)
BOM_UTF32 = 0xFEFF.to_bytes(4, sys.byteorder)

strict_errors, ignore_errors, replace_errors, xmlcharrefreplace_errors, backslashreplace_errors, namereplace_errors = map(
    lookup_error, "strict ignore replace xmlcharrefreplace backslashreplace namereplace".split()
)


class CodecInfo(tuple):
    """What lookup returns: the functions and the classes of a codec."""

    _is_text_encoding = True

    def __new__(
        cls, encode: Any, decode: Any, streamreader: Any = None, streamwriter: Any = None,
        incrementalencoder: Any = None, incrementaldecoder: Any = None, name: Any = None, *,
        _is_text_encoding: Any = None,
    ) -> Self:  # fmt: skip
        info = super().__new__(cls, [encode, decode, streamreader, streamwriter])
        info.encode, info.decode, info.streamreader, info.streamwriter = info
        info.incrementalencoder, info.incrementaldecoder, info.name = incrementalencoder, incrementaldecoder, name
        if _is_text_encoding is not None:
            info._is_text_encoding = _is_text_encoding
        return info

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self[:]

    def __repr__(self) -> str:
        return f"<{type(self).__module__}.{type(self).__qualname__} object for encoding {self.name} at {id(self):#x}>"


class Codec:
    """Converts whole objects. errors names the handler for what cannot be converted."""

    def encode(self, input: Any, errors: str = "strict") -> Any:
        """Return the output, and how much of the input was used."""
        raise NotImplementedError

    def decode(self, input: Any, errors: str = "strict") -> Any:
        """Return the output, and how much of the input was used."""
        raise NotImplementedError


class IncrementalEncoder:
    """Encodes a stream piece by piece."""

    def __init__(self, errors: str = "strict") -> None:
        self.errors, self.buffer = errors, ""

    def encode(self, input: Any, final: bool = False) -> Any:
        """Return the output for the next piece. final says that it is the last."""
        raise NotImplementedError

    def reset(self) -> None:
        """Go back to the start of a stream."""

    def getstate(self) -> Any:
        """Return the state, for setstate."""
        return 0

    def setstate(self, state: Any) -> None:
        """Go back to a state that getstate gave."""


class IncrementalDecoder:
    """Decodes a stream piece by piece."""

    def __init__(self, errors: str = "strict") -> None:
        self.errors = errors

    def decode(self, input: Any, final: bool = False) -> Any:
        """Return the output for the next piece. final says that it is the last."""
        raise NotImplementedError

    def reset(self) -> None:
        """Go back to the start of a stream."""

    def getstate(self) -> Any:
        """Return the bytes that are held back and a number, for setstate."""
        return b"", 0

    def setstate(self, state: Any) -> None:
        """Go back to a state that getstate gave."""


def _convert_some(coder: Any, convert: Any, input: Any, final: bool) -> Any:
    """Convert what is in the coder's buffer and the input, and keep what is left over."""
    whole = coder.buffer + input
    output, used = convert(whole, coder.errors, final)
    coder.buffer = whole[used:]
    return output


class BufferedIncrementalEncoder(IncrementalEncoder):
    """An encoder that holds back what its _buffer_encode(input, errors, final) does not use."""

    def _buffer_encode(self, input: Any, errors: str, final: bool) -> Any:
        raise NotImplementedError

    def encode(self, input: Any, final: bool = False) -> Any:
        return _convert_some(self, self._buffer_encode, input, final)

    def reset(self) -> None:
        self.buffer = ""

    def getstate(self) -> Any:
        return self.buffer or 0

    def setstate(self, state: Any) -> None:
        self.buffer = state or ""


class BufferedIncrementalDecoder(IncrementalDecoder):
    """A decoder that holds back what its _buffer_decode(input, errors, final) does not use."""

    def __init__(self, errors: str = "strict") -> None:
        self.errors, self.buffer = errors, b""

    def _buffer_decode(self, input: Any, errors: str, final: bool) -> Any:
        raise NotImplementedError

    def decode(self, input: Any, final: bool = False) -> Any:
        return _convert_some(self, self._buffer_decode, input, final)

    def reset(self) -> None:
        self.buffer = b""

    def getstate(self) -> Any:
        return self.buffer, 0

    def setstate(self, state: Any) -> None:
        self.buffer, _ = state


class _Wrapper:
    """Stands for its stream in all that it does not define."""

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "stream"), name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: Any) -> None:
        self.stream.close()

    def __reduce_ex__(self, protocol: Any) -> NoReturn:
        raise TypeError(f"can't serialize {type(self).__name__}")


class StreamWriter(Codec, _Wrapper):
    """Encodes what is written to a stream."""

    def __init__(self, stream: Any, errors: str = "strict") -> None:
        self.stream, self.errors = stream, errors

    def write(self, object: Any) -> None:
        """Encode and write."""
        self.stream.write(self.encode(object, self.errors)[0])

    def writelines(self, list: Iterable[str]) -> None:
        """Write some strings."""
        self.write("".join(list))

    def reset(self) -> None:
        """Go back to the state at the start of a stream."""

    def seek(self, offset: int, whence: int = 0) -> None:
        """Move in the stream."""
        self.stream.seek(offset, whence)
        if offset == whence == 0:
            self.reset()


class StreamReader(Codec, _Wrapper):
    """Decodes what is read from a stream."""

    charbuffertype: Any = str

    def __init__(self, stream: Any, errors: str = "strict") -> None:
        self.stream, self.errors = stream, errors
        StreamReader.reset(self)

    def reset(self) -> None:
        """Forget what was read and not yet returned."""
        self.bytebuffer, self.charbuffer = b"", self.charbuffertype()

    def _fill(self, size: int, firstline: bool) -> bool:
        """Decode more, and tell whether there was any. With firstline, a fault past a whole line waits."""
        fresh = self.stream.read() if size < 0 else self.stream.read(size)
        if data := self.bytebuffer + fresh:
            try:
                text, used = self.decode(data, self.errors)
            except UnicodeDecodeError as fault:
                text, used = self.decode(data[: fault.start], self.errors) if firstline else ("", 0)
                if len(text.splitlines()) < 2:
                    raise
            self.bytebuffer, self.charbuffer = data[used:], self.charbuffer + text
        return bool(fresh)

    def _take(self, count: int) -> Any:
        text, self.charbuffer = self.charbuffer[:count], self.charbuffer[count:]
        return text

    def read(self, size: int = -1, chars: int = -1, firstline: bool = False) -> Any:
        """Return so many characters, by default size or else all. The stream is read size bytes at a time."""
        wanted = size if chars < 0 else chars
        while not 0 <= wanted <= len(self.charbuffer) and self._fill(size, firstline):
            pass
        return self._take(len(self.charbuffer) if wanted < 0 else wanted)

    def readline(self, size: int | None = None, keepends: bool = True) -> Any:
        """Return a line. Given a size, it reads only once, and the line may be incomplete."""
        text, step = self.charbuffertype(), size or 72
        while True:
            text += (more := self.read(step, firstline=True))
            if more[-1:] in ("\r", b"\r"):
                text += self.read(1, 1)
            line, bare = (text.splitlines(keep)[0] if text else text for keep in (True, False))
            if line != bare or not more or size is not None:
                self.charbuffer = text[len(line) :] + self.charbuffer
                return line if keepends else bare
            step *= 2

    def readlines(self, sizehint: Any = None, keepends: bool = True) -> Any:
        """List the remaining lines."""
        return self.read().splitlines(keepends)

    def seek(self, offset: int, whence: int = 0) -> None:
        """Move in the stream."""
        self.stream.seek(offset, whence)
        self.reset()

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        if line := self.readline():
            return line
        raise StopIteration


class _TwoWay(_Wrapper):
    """A reader and a writer on one stream, with the conversions _outward and _inward between them and the program."""

    def __init__(self, stream: Any, Reader: Any, Writer: Any, errors: str = "strict") -> None:
        self.stream, self.errors = stream, errors
        self.reader, self.writer = Reader(stream, errors), Writer(stream, errors)

    def _outward(self, text: Any) -> Any:
        return text

    _inward = _outward

    def read(self, size: int = -1) -> Any:
        """Read so much, or all."""
        return self._outward(self.reader.read(size))

    def readline(self, size: int | None = None) -> Any:
        """Read a line."""
        return self._outward(self.reader.readline() if size is None else self.reader.readline(size))

    def readlines(self, sizehint: Any = None) -> Any:
        """List the remaining lines."""
        return self.read().splitlines(True)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        return self._outward(next(self.reader))

    def write(self, data: Any) -> Any:
        """Write something."""
        return self.writer.write(self._inward(data))

    def reset(self) -> None:
        """Reset the reader and the writer."""
        for half in self.reader, self.writer:
            half.reset()

    def seek(self, offset: int, whence: int = 0) -> None:
        """Move in the stream."""
        self.reader.seek(offset, whence)
        if offset == whence == 0:
            self.writer.reset()


class StreamReaderWriter(_TwoWay):
    """Decodes what is read from a stream, and encodes what is written."""

    encoding = "unknown"

    def writelines(self, list: Iterable[str]) -> Any:
        """Write some strings."""
        return self.writer.writelines(list)


class StreamRecoder(_TwoWay):
    """Shows a stream in one encoding, that of encode and decode, though it is in another."""

    data_encoding = file_encoding = "unknown"

    def __init__(self, stream: Any, encode: Any, decode: Any, Reader: Any, Writer: Any, errors: str = "strict") -> None:
        super().__init__(stream, Reader, Writer, errors)
        self.encode, self.decode = encode, decode

    def _outward(self, text: Any) -> Any:
        return self.encode(text, self.errors)[0]

    def _inward(self, data: Any) -> Any:
        return self.decode(data, self.errors)[0]

    def writelines(self, list: Iterable[bytes]) -> Any:
        """Write some bytes objects."""
        return self.write(b"".join(list))


def open(filename: Any, mode: str = "r", encoding: Any = None, errors: str = "strict", buffering: int = -1) -> Any:
    """Open a file. Given an encoding, it is binary underneath, so line ends are not translated."""
    if encoding is None:
        return builtins.open(filename, mode, buffering)
    file = builtins.open(filename, mode if "b" in mode else mode + "b", buffering)
    try:
        wrapped = StreamReaderWriter(file, *lookup(encoding)[2:], errors)
    except BaseException:
        file.close()
        raise
    wrapped.encoding = encoding
    return wrapped


def EncodedFile(file: Any, data_encoding: str, file_encoding: str | None = None, errors: str = "strict") -> Any:
    """Show a file in data_encoding, though it is in file_encoding."""
    stored = data_encoding if file_encoding is None else file_encoding
    recoder = StreamRecoder(file, *lookup(data_encoding)[:2], *lookup(stored)[2:], errors)
    recoder.data_encoding, recoder.file_encoding = data_encoding, stored
    return recoder


def _getter(name: str, part: str) -> Any:
    def get(encoding: str) -> Any:
        if (found := getattr(lookup(encoding), part)) is None and part.startswith("incremental"):
            raise LookupError(encoding)
        return found

    get.__name__ = get.__qualname__ = name
    get.__doc__ = f"Return lookup(encoding).{part}."
    return get


getencoder, getdecoder = _getter("getencoder", "encode"), _getter("getdecoder", "decode")
getreader, getwriter = _getter("getreader", "streamreader"), _getter("getwriter", "streamwriter")
getincrementalencoder = _getter("getincrementalencoder", "incrementalencoder")
getincrementaldecoder = _getter("getincrementaldecoder", "incrementaldecoder")


def _converted(convert: Any, pieces: Iterable[Any], nothing: Any) -> Iterator[Any]:
    yield from filter(None, map(convert, pieces))
    yield from filter(None, [convert(nothing, True)])


def iterencode(iterator: Iterable[str], encoding: str, errors: str = "strict", **kwargs: Any) -> Iterator[Any]:
    """Encode a stream of strings."""
    yield from _converted(getincrementalencoder(encoding)(errors, **kwargs).encode, iterator, "")


def iterdecode(iterator: Iterable[bytes], encoding: str, errors: str = "strict", **kwargs: Any) -> Iterator[Any]:
    """Decode a stream of bytes objects."""
    yield from _converted(getincrementaldecoder(encoding)(errors, **kwargs).decode, iterator, b"")


def make_identity_dict(rng: Iterable[int]) -> dict[int, int]:
    """Map each number to itself."""
    return {code: code for code in rng}


def make_encoding_map(decoding_map: Any) -> dict[Any, Any]:
    """Turn a mapping round. A value that comes more than once maps to None."""
    inverse = {}
    for code, character in decoding_map.items():
        inverse[character] = None if character in inverse else code
    return inverse
