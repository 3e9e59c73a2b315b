"""Streams of bytes and of text, in files and in memory."""

import _io
from _io import (
    DEFAULT_BUFFER_SIZE, BlockingIOError, BufferedRandom, BufferedReader, BufferedRWPair, BufferedWriter, BytesIO,
    FileIO, IncrementalNewlineDecoder, StringIO, TextIOWrapper, UnsupportedOperation, open, open_code, text_encoding,
)  # fmt: skip
from abc import ABCMeta as _ABCMeta

__all__ = [
    "open", "open_code", "text_encoding", "IOBase", "RawIOBase", "BufferedIOBase", "TextIOBase", "FileIO", "BytesIO",
    "BufferedReader", "BufferedWriter", "BufferedRWPair", "BufferedRandom", "StringIO", "TextIOWrapper",
    "IncrementalNewlineDecoder", "BlockingIOError", "UnsupportedOperation", "DEFAULT_BUFFER_SIZE", "SEEK_SET",
    "SEEK_CUR", "SEEK_END",
]  # fmt: skip

SEEK_SET, SEEK_CUR, SEEK_END = range(3)


class IOBase(_io._IOBase, metaclass=_ABCMeta):
    """The base of all streams."""


class RawIOBase(_io._RawIOBase, IOBase):
    """The base of streams of bytes that make one system call for each operation."""


class BufferedIOBase(_io._BufferedIOBase, IOBase):
    """The base of streams of bytes that read and write all that they are asked to."""


class TextIOBase(_io._TextIOBase, IOBase):
    """The base of streams of text."""


for _base, _classes in (
    (RawIOBase, [FileIO]),
    (BufferedIOBase, [BufferedRandom, BufferedReader, BufferedRWPair, BufferedWriter, BytesIO]),
    (TextIOBase, [StringIO, TextIOWrapper]),
):
    for _class in _classes:
        _ABCMeta.register(_base, _class)  # type: ignore[arg-type]
del _base, _classes, _class
