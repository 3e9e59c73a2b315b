"""The operating system: files, directories, the environment and processes."""

import posix
import sys
from _collections_abc import Mapping, MutableMapping, _recognised_by
from _lazy import defer as _defer
from _ospath import fsdecode, fsencode
from _types import GenericAlias
from abc import ABC, abstractmethod
from posix import *
from posix import _exit, fspath, mkdir, putenv, rename, rmdir, scandir, unsetenv
from typing import Any

name, linesep = "posix", "\n"
curdir, pardir, extsep, sep, altsep, pathsep = ".", "..", ".", "/", None, ":"
defpath, devnull = "/bin:/usr/bin", "/dev/null"
SEEK_SET, SEEK_CUR, SEEK_END = range(3)
P_WAIT, P_NOWAIT, P_NOWAITO = 0, 1, 1
supports_bytes_environ = True

import posixpath as path

sys.modules["os.path"] = path

_DEFERRED = (
    "execl execle execlp execlpe execvp execvpe spawnv spawnve spawnvp spawnvpe spawnl spawnle spawnlp spawnlpe popen"
)
_defer(globals(), "_os_processes", _DEFERRED + " _execvpe _wrap_close")


if hasattr(posix, "sendfile"):  # the host has Linux's own calls
    _LINUX_NAMES = (
        "confstr confstr_names ctermid fpathconf getgrouplist getlogin grantpt initgroups lockf pathconf pathconf_names "
        "posix_openpt preadv ptsname pwritev sysconf_names unlockpt"
    )
    _defer(globals(), "_os_linux", _LINUX_NAMES)
    _DEFERRED += " " + _LINUX_NAMES


def _get_exports_list(module: Any) -> list[str]:
    return list(getattr(module, "__all__", None) or [name for name in vars(module) if name[0] != "_"])


__all__ = _get_exports_list(posix) + (
    "altsep curdir pardir sep pathsep linesep defpath name path devnull SEEK_SET SEEK_CUR SEEK_END fsencode fsdecode "
    "get_exec_path fdopen extsep _exit makedirs removedirs renames walk fwalk getenv supports_bytes_environ environb "
    f"getenvb P_WAIT P_NOWAIT P_NOWAITO {_DEFERRED}"
).split()


def _functions(names: str) -> set[Any]:
    return {getattr(posix, name) for name in names.split()}


supports_dir_fd = _functions("access chmod chown link lstat mkdir mkfifo open readlink rename rmdir stat symlink unlink utime")
supports_effective_ids = _functions("access")
supports_fd = _functions("chdir chmod chown listdir scandir stat statvfs truncate utime")
supports_follow_symlinks = _functions("access chown link stat utime")
_fspath = fspath


@_recognised_by("__fspath__")
class PathLike(ABC):
    """An object that stands for a path."""

    __slots__ = ()
    __class_getitem__ = classmethod(GenericAlias)

    @abstractmethod
    def __fspath__(self) -> Any:
        """Return the path as a str or as bytes."""
        raise NotImplementedError


def _parent_of(name: Any) -> Any:
    """Return the directory that a path names before its last part, and that part."""
    parent, last = path.split(name)
    return (parent, last) if last else path.split(parent)


def makedirs(name: Any, mode: int = 0o777, exist_ok: bool = False) -> None:
    """Make a directory, and those above it that are missing. Only the last gets the mode."""
    missing = []
    parent, last = _parent_of(name)
    is_dot = last in (".", b".")
    while parent and last and not path.exists(parent):
        missing.append(parent)
        parent, last = _parent_of(parent)
    for folder in reversed(missing):
        try:
            mkdir(folder)
        except FileExistsError:  # another process was quicker
            pass
    if missing and is_dot:
        return
    try:
        mkdir(name, mode)
    except OSError:
        if not (exist_ok and path.isdir(name)):
            raise


def removedirs(name: Any) -> None:
    """Remove an empty directory, and each above it that this leaves empty."""
    rmdir(name)
    try:
        while all(parts := _parent_of(name)):
            rmdir(name := parts[0])
    except OSError:
        pass


def renames(old: Any, new: Any) -> None:
    """Rename a file, making the directories that it needs and removing those that it leaves empty."""
    if all(parts := path.split(new)):
        makedirs(parts[0], exist_ok=True)
    rename(old, new)
    if all(parts := path.split(old)):
        try:
            removedirs(parts[0])
        except OSError:
            pass


# As followlinks, this lists a link to a directory among the files.
_walk_symlinks_as_files = object()


def _sort_entries(folder: Any, links_are_files: bool = False) -> tuple[list[Any], list[Any]]:
    """Return the names of the directories in a directory, and those of the rest."""
    folders, files = [], []
    with scandir(folder) as entries:
        for entry in entries:
            try:
                is_folder = entry.is_dir(follow_symlinks=False) if links_are_files else entry.is_dir()
            except OSError:
                is_folder = False
            (folders if is_folder else files).append(entry.name)
    return folders, files


def walk(top: Any, topdown: bool = True, onerror: Any = None, followlinks: Any = False) -> Any:
    """Yield (path, directories, files) for each directory in a tree. Going down, the caller may prune directories."""
    sys.audit("os.walk", top, topdown, onerror, followlinks)
    pending = [fspath(top)]  # paths to visit, and results that wait for their subdirectories
    while pending:
        here = pending.pop()
        if type(here) is tuple:
            yield here
            continue
        try:
            folders, files = _sort_entries(here, followlinks is _walk_symlinks_as_files)
        except OSError as error:
            if onerror is not None:
                onerror(error)
            continue
        if topdown:
            yield here, folders, files
        else:
            pending.append((here, folders, files))
        for folder in folders[::-1]:
            below = path.join(here, folder)
            if followlinks or not path.islink(below):
                pending.append(below)


def _is_link(name: Any, dir_fd: Any) -> bool:
    try:
        return posix.lstat(name, dir_fd=dir_fd).st_mode >> 12 == 0o12
    except OSError:
        return False


def fwalk(
    top: Any = ".", topdown: bool = True, onerror: Any = None, *, follow_symlinks: bool = False, dir_fd: Any = None
) -> Any:
    """Like walk(), with a descriptor of each directory as a fourth item. It is safe against links that change."""
    sys.audit("os.fwalk", top, topdown, onerror, follow_symlinks, dir_fd)
    top = fspath(top)
    flags = posix.O_RDONLY | posix.O_NONBLOCK | posix.O_DIRECTORY | posix.O_NOFOLLOW * (not follow_symlinks)
    levels: list[Any] = []  # for each open directory: its result, and the names still to visit
    name, here, parent = top, top, dir_fd
    try:
        while True:
            fd = None
            try:
                fd = posix.open(name, flags, dir_fd=parent)
                folders, files = _sort_entries(fd)
            except OSError as error:
                if fd is not None:
                    posix.close(fd)
                is_file = isinstance(error, NotADirectoryError)
                if follow_symlinks or not (_is_link(name, parent) or is_file and not levels):
                    if is_file or not levels:
                        raise
                    if onerror is not None:
                        onerror(error)
            else:
                if isinstance(top, bytes):
                    folders, files = list(map(fsencode, folders)), list(map(fsencode, files))
                levels.append(((here, folders, files, fd), iter(folders)))
                if topdown:
                    yield levels[-1][0]
            while levels and (name := next(levels[-1][1], None)) is None:
                if not topdown:
                    yield levels[-1][0]
                posix.close(levels.pop()[0][3])
            if not levels:
                return
            here, parent = path.join(levels[-1][0][0], name), levels[-1][0][3]
    finally:
        for result, _ in levels:
            posix.close(result[3])


def _encode_text(value: Any) -> bytes:
    if not isinstance(value, str):
        raise TypeError(f"str expected, not {type(value).__name__}")
    return fsencode(value)


def _check_bytes(value: Any) -> bytes:
    if not isinstance(value, bytes):
        raise TypeError(f"bytes expected, not {type(value).__name__}")
    return value


class _Environ(MutableMapping):
    """The environment, as str or as bytes. A change also reaches the processes that start later."""

    def __init__(self, data: Any, encodekey: Any, decodekey: Any, encodevalue: Any, decodevalue: Any) -> None:
        self._data, self.encodekey, self.decodekey = data, encodekey, decodekey
        self.encodevalue, self.decodevalue = encodevalue, decodevalue

    def get(self, key: Any, default: Any = None) -> Any:
        value = self._data.get(self.encodekey(key))
        return default if value is None else self.decodevalue(value)

    def __contains__(self, key: Any) -> bool:
        return self.encodekey(key) in self._data

    def __getitem__(self, key: Any) -> Any:
        value = self._data.get(self.encodekey(key))
        if value is None:
            raise KeyError(key) from None
        return self.decodevalue(value)

    def __setitem__(self, key: Any, value: Any) -> None:
        entry = self.encodekey(key), self.encodevalue(value)
        putenv(*entry)
        self._data[entry[0]] = entry[1]

    def __delitem__(self, key: Any) -> None:
        unsetenv(self.encodekey(key))
        if self._data.pop(self.encodekey(key), None) is None:
            raise KeyError(key) from None

    def __iter__(self) -> Any:
        return map(self.decodekey, list(self._data))

    def __len__(self) -> int:
        return len(self._data)

    def __repr__(self) -> str:
        return f"environ({self.copy()!r})"

    def copy(self) -> dict[Any, Any]:
        return {self.decodekey(key): self.decodevalue(value) for key, value in list(self._data.items())}

    def __ior__(self, other: Any) -> Any:
        self.update(other)
        return self

    def __or__(self, other: Any) -> Any:
        return {**self, **other} if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return {**other, **self} if isinstance(other, Mapping) else NotImplemented


environ: Any = _Environ(posix.environ, _encode_text, fsdecode, _encode_text, fsdecode)
environb: Any = _Environ(posix.environ, _check_bytes, bytes, _check_bytes, bytes)


def getenv(key: str, default: Any = None) -> Any:
    """Return an environment variable, or else default."""
    return environ.get(key, default)


def getenvb(key: bytes, default: Any = None) -> Any:
    """Return an environment variable as bytes, or else default."""
    return environb.get(key, default)


def get_exec_path(env: Any = None) -> list[str]:
    """Return the directories in which a program is looked for."""
    env = environ if env is None else env
    found = []
    for key in "PATH", b"PATH":
        try:
            found.append(env[key])
        except (KeyError, TypeError):
            continue
    if len(found) > 1:
        raise ValueError("env cannot contain 'PATH' and b'PATH' keys")
    return (fsdecode(found[0]) if found else defpath).split(pathsep)


def fdopen(fd: int, mode: str = "r", buffering: int = -1, encoding: Any = None, *args: Any, **kwargs: Any) -> Any:
    """Return a file object for a descriptor."""
    import _io

    if not isinstance(fd, int):
        raise TypeError(f"invalid fd type ({type(fd)}, expected integer)")
    return _io.open(fd, mode, buffering, encoding if "b" in mode else _io.text_encoding(encoding), *args, **kwargs)


def process_cpu_count() -> Any:
    """Return the number of processors that this process may use."""
    if hasattr(posix, "sched_getaffinity") and "cpu_count" not in sys._xoptions:
        return len(posix.sched_getaffinity(0))
    return posix.cpu_count()
