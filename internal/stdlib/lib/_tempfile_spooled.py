"""tempfile.SpooledTemporaryFile."""

import io
import tempfile
from _types import GenericAlias
from typing import Any

__name__ = "tempfile"


def _passed_on(name: str) -> Any:
    def method(self: Any, *args: Any) -> Any:
        return getattr(self._file, name)(*args)

    method.__name__, method.__qualname__ = name, f"SpooledTemporaryFile.{name}"
    return method


class SpooledTemporaryFile(io.IOBase):
    """A temporary file that stays in memory until it outgrows max_size, or its descriptor is asked for."""

    __class_getitem__ = classmethod(GenericAlias)
    _rolled = False

    def __init__(
        self,
        max_size: int = 0,
        mode: str = "w+b",
        buffering: int = -1,
        encoding: Any = None,
        newline: Any = None,
        suffix: Any = None,
        prefix: Any = None,
        dir: Any = None,
        *,
        errors: Any = None,
    ) -> None:
        self._file: Any = io.BytesIO()
        if "b" not in mode:
            self._file = io.TextIOWrapper(self._file, encoding := io.text_encoding(encoding), errors, newline)
        self._max_size, self._errors = max_size, errors
        self._opening = mode, buffering, encoding, newline, suffix, prefix, dir

    def rollover(self) -> None:
        """Move the contents to a real file."""
        if not self._rolled:
            memory, position = self._file, self._file.tell()
            self._file, self._rolled = tempfile.TemporaryFile(*self._opening, errors=self._errors), True
            contents = (memory if isinstance(memory, io.BytesIO) else memory.detach()).getvalue()
            getattr(self._file, "buffer", self._file).write(contents)
            self._file.seek(position)

    def write(self, s: Any) -> int:
        written = self._file.write(s)
        if not self._rolled and 0 < self._max_size < self._file.tell():
            self.rollover()
        return written

    def writelines(self, iterable: Any) -> None:
        for line in iterable:
            self.write(line)

    def truncate(self, size: Any = None) -> int:
        if size is not None and size > self._max_size:
            self.rollover()
        return self._file.truncate(size)

    def fileno(self) -> int:
        self.rollover()
        return self._file.fileno()

    vars().update(
        (name, _passed_on(name))
        for name in "__iter__ close detach flush isatty read read1 readable readinto readinto1 readline readlines seek "
        "seekable tell writable".split()
    )
    closed, newlines = property(lambda self: self._file.closed), property(lambda self: self._file.newlines)
    encoding, errors = property(lambda self: self._file.encoding), property(lambda self: self._file.errors)
    mode = property(lambda self: getattr(self._file, "mode", self._opening[0]))
    name = property(lambda self: getattr(self._file, "name", None))

    def __enter__(self) -> Any:
        if self.closed:
            raise ValueError("Cannot enter context with closed file")
        return self

    def __del__(self) -> None:
        if not self.closed:
            from _warnings import warn

            warn(f"Unclosed file {self!r}", ResourceWarning, 2, self)
            self.close()
