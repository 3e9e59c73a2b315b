"""Temporary files and directories, under names that nobody can guess."""

import io as _io
import os as _os
import sys as _sys
from _lazy import defer as _defer
from _types import GenericAlias as _GenericAlias
from typing import Any

__all__ = (
    "NamedTemporaryFile TemporaryFile SpooledTemporaryFile TemporaryDirectory mkstemp mkdtemp mktemp TMP_MAX "
    "gettempprefix tempdir gettempdir gettempprefixb gettempdirb"
).split()

_defer(globals(), "_tempfile_spooled", "SpooledTemporaryFile")

TMP_MAX = 238328
template = "tmp"
tempdir: Any = None
_bin_openflags = _text_openflags = _os.O_RDWR | _os.O_CREAT | _os.O_EXCL | _os.O_NOFOLLOW
_O_TMPFILE_WORKS = False


class _RandomNameSequence:
    """An endless supply of names. It leaves the state of the module random alone."""

    characters = "abcdefghijklmnopqrstuvwxyz0123456789_"

    def __iter__(self) -> Any:
        return self

    def __next__(self) -> str:
        return "".join([self.characters[byte % len(self.characters)] for byte in _os.urandom(8)])


_name_sequence = _RandomNameSequence()


def _get_candidate_names() -> Any:
    return _name_sequence


def _candidate_tempdir_list() -> list[str]:
    try:
        here = _os.getcwd()
    except OSError:
        here = _os.curdir
    return [*filter(None, map(_os.getenv, ("TMPDIR", "TEMP", "TMP"))), "/tmp", "/var/tmp", "/usr/tmp", here]


def _get_default_tempdir() -> str:
    """Return the first of the usual directories in which a file can be written."""
    candidates = _candidate_tempdir_list()
    for folder in map(_os.path.abspath, candidates):
        try:
            trial = _os.path.join(folder, next(_name_sequence))
            fd = _os.open(trial, _bin_openflags, 0o600)
            try:
                _os.write(fd, b"pitu")
            finally:
                _os.close(fd)
                _os.unlink(trial)
        except OSError:
            continue
        return folder
    raise FileNotFoundError(2, f"No usable temporary directory found in {candidates}")


def gettempdir() -> str:
    """Return the directory for temporary files."""
    global tempdir
    if tempdir is None:
        tempdir = _get_default_tempdir()
    return _os.fsdecode(tempdir)


def gettempdirb() -> bytes:
    """Return gettempdir() as bytes."""
    return _os.fsencode(gettempdir())


def gettempprefix() -> str:
    """Return how the names of temporary files start."""
    return _os.fsdecode(template)


def gettempprefixb() -> bytes:
    """Return gettempprefix() as bytes."""
    return _os.fsencode(template)


def _infer_return_type(*args: Any) -> type:
    given = [_os.fspath(arg) if isinstance(arg, _os.PathLike) else arg for arg in args if arg is not None]
    kinds = {isinstance(arg, bytes) for arg in given} or {isinstance(tempdir, bytes)}
    if len(kinds) > 1:
        raise TypeError("Can't mix bytes and non-bytes in path components.")
    return bytes if True in kinds else str


def _sanitize_params(prefix: Any, suffix: Any, dir: Any) -> Any:
    kind = _infer_return_type(prefix, suffix, dir)
    spell: Any = _os.fsencode if kind is bytes else _os.fsdecode
    return spell(template if prefix is None else prefix), suffix or kind(), spell(gettempdir() if dir is None else dir), kind


def _claim(dir: Any, prefix: Any, suffix: Any, kind: type, what: str, make: Any) -> Any:
    """Call make() on fresh paths until one is free, and return its result and the path."""
    names = _get_candidate_names()
    for _ in range(TMP_MAX):
        name = next(names)
        path = _os.path.join(dir, prefix + (_os.fsencode(name) if kind is bytes else name) + suffix)
        try:
            return make(path), path
        except FileExistsError:
            continue
    raise FileExistsError(17, f"No usable temporary {what} name found")


def _mkstemp_inner(dir: Any, pre: Any, suf: Any, flags: int, output_type: type) -> Any:
    def make(path: Any) -> int:
        _sys.audit("tempfile.mkstemp", path)
        return _os.open(path, flags, 0o600)

    return _claim(_os.path.abspath(dir), pre, suf, output_type, "file", make)


def mkstemp(suffix: Any = None, prefix: Any = None, dir: Any = None, text: bool = False) -> Any:
    """Make a file that only this user can use, and return its descriptor and its path. The caller removes it."""
    prefix, suffix, dir, kind = _sanitize_params(prefix, suffix, dir)
    return _mkstemp_inner(dir, prefix, suffix, _bin_openflags, kind)


def mkdtemp(suffix: Any = None, prefix: Any = None, dir: Any = None) -> Any:
    """Make a directory that only this user can use, and return its path. The caller removes it."""

    def make(path: Any) -> None:
        _sys.audit("tempfile.mkdtemp", path)
        _os.mkdir(path, 0o700)

    prefix, suffix, dir, kind = _sanitize_params(prefix, suffix, dir)
    return _claim(_os.path.abspath(dir), prefix, suffix, kind, "directory", make)[1]


def mktemp(suffix: str = "", prefix: str = template, dir: Any = None) -> str:
    """Deprecated: return a path that is free now. Somebody else may take it before it is used."""

    def check(path: str) -> None:
        if _os.path.lexists(path):
            raise FileExistsError

    return _claim(gettempdir() if dir is None else dir, prefix, suffix, str, "file", check)[1]


class _TemporaryFileCloser:
    """Closes and removes a file. The wrapper and its bound methods all hold this, and so keep the file."""

    def __init__(self, file: Any, name: Any, delete: bool, delete_on_close: bool) -> None:
        self.file, self.name, self.delete, self.delete_on_close = file, name, delete, delete_on_close

    def close(self, last_use: bool = False, unlink: Any = _os.unlink) -> None:
        try:
            if self.file is not None:
                file, self.file = self.file, None
                file.close()
        finally:
            if self.delete and (last_use or self.delete_on_close):
                self.delete = False
                try:
                    unlink(self.name)
                except FileNotFoundError:
                    pass

    def __del__(self) -> None:
        self.close(True)


class _TemporaryFileWrapper:
    """A file that is removed when it is no longer wanted. It passes everything else on to the attribute file."""

    def __init__(self, file: Any, name: Any, delete: bool = True, delete_on_close: bool = True) -> None:
        self.file, self.name, self._closer = file, name, _TemporaryFileCloser(file, name, delete, delete_on_close)

    def __getattr__(self, name: str) -> Any:
        attribute = getattr(self.__dict__["file"], name)
        if not callable(attribute):
            return attribute

        def method(*args: Any, **kwargs: Any) -> Any:
            return attribute(*args, **kwargs)

        method.__name__, method._closer = name, self._closer
        setattr(self, name, method)
        return method

    def __iter__(self) -> Any:
        for line in self.file:  # noqa: UP028 - "yield from" would close the file with the generator
            yield line

    def __enter__(self) -> Any:
        self.file.__enter__()
        return self

    def __exit__(self, exc: Any, value: Any, tb: Any) -> None:
        self._closer.close(True)

    def close(self) -> None:
        """Close the file, and remove it if that was asked for."""
        self._closer.close()


def _open_new(mode: str, buffering: int, encoding: Any, errors: Any, newline: Any, *naming: Any) -> Any:
    """Return a new file and its path. open() checks its arguments before the file is made."""
    made: list[Any] = []

    def opener(*_: Any) -> int:
        made.extend(mkstemp(*naming))
        return made[0]

    try:
        encoding = encoding if "b" in mode else _io.text_encoding(encoding, 3)
        return _io.open(naming[2] or ".", mode, buffering, encoding, errors, newline, opener=opener), made[1]
    except BaseException:
        if made:
            _os.unlink(made[1])
        raise


def _name_raw(file: Any, name: Any) -> None:
    buffer = getattr(file, "buffer", file)
    getattr(buffer, "raw", buffer).name = name


def NamedTemporaryFile(
    mode: str = "w+b",
    buffering: int = -1,
    encoding: Any = None,
    newline: Any = None,
    suffix: Any = None,
    prefix: Any = None,
    dir: Any = None,
    delete: bool = True,
    *,
    errors: Any = None,
    delete_on_close: bool = True,
) -> Any:
    """Return a new file whose path is its attribute name. Unless delete is false, it is removed after use."""
    file, path = _open_new(mode, buffering, encoding, errors, newline, suffix, prefix, dir)
    try:
        _name_raw(file, path)
        return _TemporaryFileWrapper(file, path, delete, delete_on_close)
    except BaseException:
        file.close()
        _os.unlink(path)
        raise


def TemporaryFile(
    mode: str = "w+b",
    buffering: int = -1,
    encoding: Any = None,
    newline: Any = None,
    suffix: Any = None,
    prefix: Any = None,
    dir: Any = None,
    *,
    errors: Any = None,
) -> Any:
    """Return a new file that has no name, and so is gone once it is closed."""
    file, path = _open_new(mode, buffering, encoding, errors, newline, suffix, prefix, dir)
    try:
        _os.unlink(path)
    except BaseException:
        file.close()
        raise
    _name_raw(file, file.fileno())
    return file


def _force_removal(top: Any, ignore_errors: bool) -> None:
    """Remove a tree, even where the permissions inside it forbid that."""
    from shutil import rmtree

    retried = set()

    def retry(func: Any, path: Any, error: BaseException) -> None:
        if isinstance(error, PermissionError) and path not in retried:
            retried.add(path)
            for each in [path] if path == top else [_os.path.dirname(path), path]:
                if _os.path.isdir(each) and not _os.path.islink(each):
                    _os.chmod(each, 0o700)
            if _os.path.isdir(path) and not _os.path.islink(path):
                return rmtree(path, onexc=retry)
            try:
                return _os.unlink(path)
            except OSError as again:
                error = again
        if not (ignore_errors or isinstance(error, FileNotFoundError)):
            raise error

    rmtree(top, onexc=retry)


class TemporaryDirectory:
    """A new directory, which is removed with all that it holds at the end of a with statement."""

    __class_getitem__ = classmethod(_GenericAlias)

    def __init__(
        self, suffix: Any = None, prefix: Any = None, dir: Any = None, ignore_cleanup_errors: bool = False, *, delete: bool = True
    ) -> None:
        from weakref import finalize

        self.name, self._ignore_cleanup_errors, self._delete = mkdtemp(suffix, prefix, dir), ignore_cleanup_errors, delete
        self._finalizer = finalize(self, self._cleanup, self.name, f"Implicitly cleaning up {self!r}", ignore_cleanup_errors, delete)

    @classmethod
    def _rmtree(cls, name: Any, ignore_errors: bool = False) -> None:
        _force_removal(name, ignore_errors)

    @classmethod
    def _cleanup(cls, name: Any, warn_message: str, ignore_errors: bool = False, delete: bool = True) -> None:
        from _warnings import warn

        if delete:
            cls._rmtree(name, ignore_errors)
            warn(warn_message, ResourceWarning)

    def cleanup(self) -> None:
        """Remove the directory now."""
        if self._finalizer.detach() or _os.path.exists(self.name):
            self._rmtree(self.name, self._ignore_cleanup_errors)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}>"

    def __enter__(self) -> Any:
        return self.name

    def __exit__(self, exc: Any, value: Any, tb: Any) -> None:
        if self._delete:
            self.cleanup()
