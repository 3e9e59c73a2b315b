"""Read and write files in the format of gzip (RFC 1952)."""

import builtins
import io
import posix
import zlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["BadGzipFile", "GzipFile", "open", "compress", "decompress"]

FTEXT, FHCRC, FEXTRA, FNAME, FCOMMENT = 1, 2, 4, 8, 16
READ, WRITE = "rb", "wb"
READ_BUFFER_SIZE = 128 * 1024
_WRITE_BUFFER_SIZE = 4 * io.DEFAULT_BUFFER_SIZE
_COMPRESS_LEVEL_FAST, _COMPRESS_LEVEL_TRADEOFF, _COMPRESS_LEVEL_BEST = 1, 6, 9
_MAGIC = b"\x1f\x8b"
_CUT_SHORT = "Compressed file ended before the end-of-stream marker was reached"


class BadGzipFile(OSError):
    """The data is not in the format of gzip, or is damaged."""


def _word(n: int) -> bytes:
    return (n % 2**32).to_bytes(4, "little")


def write32u(output: Any, value: int) -> None:
    """Write a number as the format does."""
    output.write(_word(value))


def _header(level: int, mtime: Any, name: bytes = b"") -> bytes:
    if mtime is None:
        from time import time

        mtime = time()
    effort = 2 if level == 9 else 4 if level == 1 else 0
    return _MAGIC + bytes([8, FNAME if name else 0]) + _word(int(mtime)) + bytes([effort, 255]) + (name and name + b"\0")


def _read_exact(file: Any, size: int) -> bytes:
    data = b""
    while len(data) < size:
        if not (more := file.read(size - len(data))):
            raise EOFError(_CUT_SHORT)
        data += more
    return data


def _read_gzip_header(file: Any) -> int | None:
    """Read up to a member's compressed data. Return its time, or None at the end of the file."""
    if not (magic := file.read(2)):
        return None
    if magic != _MAGIC:
        raise BadGzipFile(f"Not a gzipped file ({magic!r})")
    method, flags, *rest = _read_exact(file, 8)
    if method != 8:
        raise BadGzipFile("Unknown compression method")
    if flags & FEXTRA:
        _read_exact(file, int.from_bytes(_read_exact(file, 2), "little"))
    for flag in FNAME, FCOMMENT:
        while flags & flag and file.read(1).strip(b"\0"):
            pass
    _read_exact(file, flags & FHCRC)  # whose value is also its size
    return int.from_bytes(rest[:4], "little")


class _Lookahead:
    """A file to which what was read too early can be given back."""

    def __init__(self, file: Any) -> None:
        self.file, self._held = file, io.BytesIO()

    def prepend(self, data: bytes = b"") -> None:
        self._held = io.BytesIO(data + self._held.read())

    def read(self, size: int) -> bytes:
        data = self._held.read(size)
        return data + self.file.read(size - len(data)) if len(data) < size and (size < 16 or not data) else data


class _GzipReader(io.RawIOBase):
    """The contents of all the members of a file, as one stream."""

    def __init__(self, fp: Any) -> None:
        self._last_mtime = None
        self._start(fp)

    def _start(self, file: Any) -> None:
        self._fp, self._position = _Lookahead(file), 0
        self._inflater: Any = None  # between members

    def _check_trailer(self) -> None:
        self._fp.prepend(self._inflater.unused_data)
        trailer, self._inflater = _read_exact(self._fp, 8), None
        if (crc := int.from_bytes(trailer[:4], "little")) != self._crc:
            raise BadGzipFile(f"CRC check failed {crc:#x} != {self._crc:#x}")
        if trailer[4:] != _word(self._position - self._member_start):
            raise BadGzipFile("Incorrect length of data produced")
        while (byte := self._fp.read(1)) == b"\0":  # tapes pad with zeros
            pass
        self._fp.prepend(byte)

    def read(self, size: int = -1) -> bytes:
        if size < 0:
            return self.readall()
        data = b""
        while size and not data:
            if self._inflater is not None and self._inflater.eof:
                self._check_trailer()
            if self._inflater is None:
                if (mtime := _read_gzip_header(self._fp)) is None:
                    return b""
                self._last_mtime, self._crc, self._member_start = mtime, 0, self._position
                self._inflater = zlib._ZlibDecompressor(-zlib.MAX_WBITS)
            hungry = self._inflater.needs_input
            more = self._fp.read(READ_BUFFER_SIZE) if hungry else b""
            if not (data := self._inflater.decompress(more, size)) and hungry and not more:
                raise EOFError(_CUT_SHORT)
            self._crc, self._position = zlib.crc32(data, self._crc), self._position + len(data)
        return data

    def readall(self) -> bytes:
        return b"".join(iter(lambda: self.read(1 << 22), b""))

    def readinto(self, buffer: Any) -> int:
        if type(buffer) is memoryview and buffer.format == "B" and buffer.ndim == 1:
            data = self.read(len(buffer))
            buffer[: len(data)] = data
            return len(data)
        with memoryview(buffer) as view, view.cast("B") as room:
            data = self.read(len(room))
            room[: len(data)] = data
        return len(data)

    def seek(self, offset: int, whence: int = 0) -> int:
        if whence not in (0, 1, 2):
            raise ValueError(f"Invalid value for whence: {whence}")
        while whence == 2 and self.read(READ_BUFFER_SIZE):
            pass
        target = offset + self._position if whence else offset
        if target < self._position:
            self._fp.file.seek(0)
            self._start(self._fp.file)
        while self._position < target and self.read(min(target - self._position, READ_BUFFER_SIZE)):
            pass
        return self._position

    def tell(self) -> int:
        return self._position

    def readable(self) -> bool:
        return True

    seekable = readable


def _header_name(path: Any) -> bytes:
    """Return the name to record for a file, which must be in Latin-1."""
    try:
        return (path if isinstance(path, bytes) else path.encode("latin-1")).rpartition(b"/")[2].removesuffix(b".gz")
    except UnicodeEncodeError:
        return b"" if "/" not in path else _header_name(path.rpartition("/")[2])


class GzipFile(io.BufferedIOBase):
    """A binary file that is compressed on the way. It is given by name, or as fileobj, which closing leaves open."""

    fileobj = myfileobj = None

    def __init__(
        self, filename: Any = None, mode: Any = None, compresslevel: int = 9, fileobj: Any = None, mtime: Any = None
    ) -> None:
        if mode and ("t" in mode or "U" in mode):
            raise ValueError(f"Invalid mode: {mode!r}")
        if fileobj is None:
            fileobj = self.myfileobj = builtins.open(filename, (mode or "r").replace("b", "") + "b")
        name = getattr(fileobj, "name", "") if filename is None else posix.fspath(filename)
        self.name = name if isinstance(name, (str, bytes)) else ""
        chosen = getattr(fileobj, "mode", "rb") if mode is None else mode
        if not chosen.startswith(("r", "w", "a", "x")):
            raise ValueError(f"Invalid mode: {chosen!r}")
        self.mode = READ if chosen[0] == "r" else WRITE
        if self.mode == READ:
            self._buffer = io.BufferedReader(_GzipReader(fileobj))
        else:
            if mode is None:
                import warnings

                warnings.warn(
                    "GzipFile was opened for writing, but this will change in future Python releases.  "
                    "Specify the mode argument for opening it for writing.", FutureWarning, 2,
                )  # fmt: skip
            self.compress = zlib.compressobj(compresslevel, zlib.DEFLATED, -zlib.MAX_WBITS)
            self.crc = self.size = self.offset = 0
            self._pending = bytearray()
            fileobj.write(_header(compresslevel, mtime, _header_name(self.name)))
        self.fileobj = fileobj

    def __repr__(self) -> str:
        return f"<gzip {repr(self.fileobj)[1:-1]} {id(self):#x}>"

    @property
    def mtime(self) -> int | None:
        """The time in the header that was read last, or None."""
        return self._buffer.raw._last_mtime

    @property
    def closed(self) -> bool:
        """Whether the file is closed."""
        return self.fileobj is None

    def _check(self, mode: str, method: str) -> None:
        if self.fileobj is None:
            raise ValueError("I/O operation on closed file")
        if self.mode != mode:
            raise OSError(9, f"{method}() on {'write' if mode == READ else 'read'}-only GzipFile object")

    def read(self, size: int | None = -1) -> bytes:
        """Read so many bytes, or all."""
        self._check(READ, "read")
        return self._buffer.read(size)

    def read1(self, size: int = -1) -> bytes:
        """Read up to so many bytes, as are at hand."""
        self._check(READ, "read1")
        return self._buffer.read1(io.DEFAULT_BUFFER_SIZE if size < 0 else size)

    def readline(self, size: int | None = -1) -> bytes:
        """Read a line."""
        self._check(READ, "readline")
        return self._buffer.readline(size)

    def peek(self, n: int) -> bytes:
        """Return some bytes without moving on."""
        self._check(READ, "peek")
        return self._buffer.peek(n)

    def write(self, data: Any) -> int:
        """Write bytes, and return how many."""
        self._check(WRITE, "write")
        size = len(data) if isinstance(data, bytes) else memoryview(data).nbytes
        self._pending += data
        self.offset += size
        if len(self._pending) > _WRITE_BUFFER_SIZE:
            self._deflate()
        return size

    def _deflate(self) -> None:
        data, self._pending = self._pending, bytearray()
        self.crc, self.size = zlib.crc32(data, self.crc), self.size + len(data)
        self.fileobj.write(self.compress.compress(data))  # type: ignore[union-attr]

    def flush(self, zlib_mode: int = zlib.Z_SYNC_FLUSH) -> None:
        """Write out all that has been written, so that it can be read."""
        self._check(self.mode, "flush")
        if self.mode == WRITE:
            self._deflate()
            self.fileobj.write(self.compress.flush(zlib_mode))  # type: ignore[union-attr]
            self.fileobj.flush()  # type: ignore[union-attr]

    def close(self) -> None:
        """Finish the file."""
        try:
            if self.fileobj is not None and self.mode == WRITE:
                self._deflate()
                self.fileobj.write(self.compress.flush() + _word(self.crc) + _word(self.size))
        finally:
            own, self.fileobj, self.myfileobj = self.myfileobj, None, None
            if own is not None:
                own.close()

    def seek(self, offset: int, whence: int = 0) -> int:
        """Move to a place in the contents. In writing, only forward, over zeros."""
        self._check(self.mode, "seek")
        if self.mode == READ:
            return self._buffer.seek(offset, whence)
        if whence not in (0, 1):
            raise ValueError("Seek from end not supported")
        target = offset + self.offset * whence
        if target < self.offset:
            raise OSError("Negative seek in write mode")
        while self.offset < target:
            self.write(bytes(min(target - self.offset, _WRITE_BUFFER_SIZE)))
        return target

    def rewind(self) -> None:
        """Go back to the start of the contents."""
        if self.mode != READ:
            raise OSError("Can't rewind in write mode")
        self.seek(0)

    def fileno(self) -> int:
        """Return the descriptor of the compressed file."""
        return self.fileobj.fileno()  # type: ignore[union-attr]

    def readable(self) -> bool:
        """Tell whether the file is for reading."""
        return self.mode == READ

    def writable(self) -> bool:
        """Tell whether the file is for writing."""
        return self.mode == WRITE

    def seekable(self) -> bool:
        """Return True."""
        return True


def open(
    filename: Any, mode: str = "rb", compresslevel: int = 9, encoding: str | None = None, errors: str | None = None,
    newline: str | None = None,
) -> Any:  # fmt: skip
    """Open a compressed file, by name or from another file. A mode with "t" gives text."""
    if "t" in mode and "b" in mode:
        raise ValueError(f"Invalid mode: {mode!r}")
    for name, value in {"encoding": encoding, "errors": errors, "newline": newline}.items():
        if value is not None and "t" not in mode:
            raise ValueError(f"Argument '{name}' not supported in binary mode")
    is_name = isinstance(filename, (str, bytes)) or hasattr(filename, "__fspath__")
    if not (is_name or hasattr(filename, "read") or hasattr(filename, "write")):
        raise TypeError("filename must be a str or bytes object, or a file")
    file = GzipFile(filename if is_name else None, mode.replace("t", ""), compresslevel, None if is_name else filename)
    return io.TextIOWrapper(file, io.text_encoding(encoding), errors, newline) if "t" in mode else file


def compress(data: Any, compresslevel: int = 9, *, mtime: Any = None) -> bytes:
    """Return data as a compressed file. mtime is the time to record, by default now."""
    return _header(compresslevel, mtime) + zlib.compress(data, compresslevel, 16 + zlib.MAX_WBITS)[10:]


def decompress(data: Any) -> bytes:
    """Return the contents of a compressed file."""
    # One member with nothing after it is the usual case. The reader deals with the rest, and words the errors.
    inflater = zlib._ZlibDecompressor(16 + zlib.MAX_WBITS)
    try:
        plain = inflater.decompress(data)
        if inflater.eof and not inflater.unused_data:
            return plain
    except zlib.error as error:
        if str(error).endswith("incorrect data check"):
            raise BadGzipFile("CRC check failed") from None
    return _GzipReader(io.BytesIO(data)).readall()
