"""Copies, moves and removes files and trees."""

import os
import stat
import sys
from _lazy import defer as _defer
from errno import EINVAL, ENODATA, ENOTSUP, EPERM, EACCES
from typing import Any

_ARCHIVE_NAMES = (
    "make_archive get_archive_formats register_archive_format unregister_archive_format get_unpack_formats "
    "register_unpack_format unregister_unpack_format unpack_archive"
)
__all__ = (
    "copyfileobj copyfile copymode copystat copy copy2 copytree move rmtree Error SpecialFileError ExecError "
    f"{_ARCHIVE_NAMES} ignore_patterns chown which get_terminal_size SameFileError disk_usage"
).split()

_defer(globals(), "_shutil_archives", _ARCHIVE_NAMES + " _ARCHIVE_FORMATS _UNPACK_FORMATS _ntuple_diskusage _ensure_directory")

COPY_BUFSIZE = 1 << 16
_use_fd_functions = True


class Error(OSError):
    """A fault of an operation on several files. For copytree(), its argument lists (source, target, reason)."""


class SameFileError(Error):
    """The source and the target of a copy are one file."""


class SpecialFileError(OSError):
    """An operation that a named pipe or the like does not allow."""


class ExecError(OSError):
    """A command could not be run."""


class ReadError(OSError):
    """An archive could not be read."""


class RegistryError(Exception):
    """A format of archives could not be registered."""


class _GiveupOnFastCopy(Exception):
    """The system cannot copy between these two files by itself."""


def copyfileobj(fsrc: Any, fdst: Any, length: int = 0) -> None:
    """Write the rest of one open file to another."""
    while chunk := fsrc.read(length or COPY_BUFSIZE):
        fdst.write(chunk)


_USE_CP_SENDFILE = sys.platform == "linux" and hasattr(os, "sendfile")


def _fastcopy_sendfile(fsrc: Any, fdst: Any) -> None:
    """Have the system copy a file, without passing it through this process."""
    global _USE_CP_SENDFILE
    try:
        source, target, done = fsrc.fileno(), fdst.fileno(), 0
    except Exception as error:
        raise _GiveupOnFastCopy(error) from None
    try:
        while sent := os.sendfile(target, source, done, 1 << 23):
            done += sent
    except OSError as error:
        error.filename, error.filename2 = fsrc.name, fdst.name
        if error.errno == 88:  # this system sends only to sockets
            _USE_CP_SENDFILE = False
        if done or error.errno == 28:  # trying another way cannot help with a full disk
            raise
        raise _GiveupOnFastCopy(error) from None


def _status(path: Any) -> Any:
    try:
        return os.stat(path)
    except OSError:
        return None


def _samefile(src: Any, dst: Any) -> bool:
    first, second = _status(src), _status(dst)
    return bool(first and second) and os.path.samestat(first, second)


def copyfile(src: Any, dst: Any, *, follow_symlinks: bool = True) -> Any:
    """Copy the contents of a file, and return dst."""
    sys.audit("shutil.copyfile", src, dst)
    if _samefile(src, dst):
        raise SameFileError(f"{src!r} and {dst!r} are the same file")
    for path in src, dst:
        if (status := _status(path)) and stat.S_ISFIFO(status.st_mode):
            raise SpecialFileError(f"`{os.fspath(path)}` is a named pipe")
    if not follow_symlinks and os.path.islink(src):
        os.symlink(os.readlink(src), dst)
        return dst
    with open(src, "rb") as source:
        try:
            opened = open(dst, "wb")
        except IsADirectoryError as error:
            if os.path.exists(dst):
                raise
            raise FileNotFoundError(f"Directory does not exist: {dst}") from error
        with opened as target:
            try:
                if not _USE_CP_SENDFILE:
                    raise _GiveupOnFastCopy
                _fastcopy_sendfile(source, target)
            except _GiveupOnFastCopy:
                copyfileobj(source, target)
    return dst


def _both_links(src: Any, dst: Any) -> bool:
    return os.path.islink(src) and os.path.islink(dst)


def copymode(src: Any, dst: Any, *, follow_symlinks: bool = True) -> None:
    """Copy the permissions of a file. Links have none of their own."""
    sys.audit("shutil.copymode", src, dst)
    if follow_symlinks or not _both_links(src, dst):
        os.chmod(dst, stat.S_IMODE(os.stat(src).st_mode))


def _copyxattr(src: Any, dst: Any, *, follow_symlinks: bool = True) -> None:
    def unless_unsupported(call: Any, *args: Any) -> Any:
        try:
            return call(*args, follow_symlinks=follow_symlinks)
        except OSError as error:
            if error.errno not in (ENOTSUP, ENODATA, EINVAL, EPERM, EACCES):
                raise

    for name in hasattr(os, "listxattr") and unless_unsupported(os.listxattr, src) or ():
        if (value := unless_unsupported(os.getxattr, src, name)) is not None:
            unless_unsupported(os.setxattr, dst, name, value)


def copystat(src: Any, dst: Any, *, follow_symlinks: bool = True) -> None:
    """Copy the times, the extended attributes and the permissions of a file."""
    sys.audit("shutil.copystat", src, dst)
    follow = follow_symlinks or not _both_links(src, dst)
    status = os.stat(src, follow_symlinks=follow)
    os.utime(dst, ns=(status.st_atime_ns, status.st_mtime_ns), follow_symlinks=follow)
    _copyxattr(src, dst, follow_symlinks=follow)  # before the file may become read-only
    if follow:
        os.chmod(dst, stat.S_IMODE(status.st_mode))


def _copy_with(metadata: Any, src: Any, dst: Any, follow: bool) -> Any:
    target = os.path.join(dst, os.path.basename(src)) if os.path.isdir(dst) else dst
    copyfile(src, target, follow_symlinks=follow)
    metadata(src, target, follow_symlinks=follow)
    return target


def copy(src: Any, dst: Any, *, follow_symlinks: bool = True) -> Any:
    """Copy a file and its permissions, to a path or into a directory. Return the new path."""
    return _copy_with(copymode, src, dst, follow_symlinks)


def copy2(src: Any, dst: Any, *, follow_symlinks: bool = True) -> Any:
    """Like copy(), with the times too."""
    return _copy_with(copystat, src, dst, follow_symlinks)


def ignore_patterns(*patterns: str) -> Any:
    """Return an ignore function for copytree() that leaves out the names which fit any of the patterns."""
    import fnmatch

    return lambda path, names: {name for pattern in patterns for name in fnmatch.filter(names, pattern)}


def copytree(
    src: Any,
    dst: Any,
    symlinks: bool = False,
    ignore: Any = None,
    copy_function: Any = copy2,
    ignore_dangling_symlinks: bool = False,
    dirs_exist_ok: bool = False,
) -> Any:
    """Copy a directory and all that it holds, and return dst. Faults are gathered, and raised at the end as one Error."""
    sys.audit("shutil.copytree", src, dst)
    names = os.listdir(src)
    left_out = ignore(os.fspath(src), list(names)) if ignore else ()
    os.makedirs(dst, exist_ok=dirs_exist_ok)
    faults: list[Any] = []
    for source, target in [(os.path.join(src, n), os.path.join(dst, n)) for n in names if n not in left_out]:
        try:
            if symlinks and os.path.islink(source):
                os.symlink(os.readlink(source), target)
                copystat(source, target, follow_symlinks=False)
            elif os.path.isdir(source):
                copytree(source, target, symlinks, ignore, copy_function, ignore_dangling_symlinks, dirs_exist_ok)
            elif not (ignore_dangling_symlinks and os.path.islink(source) and not os.path.exists(source)):
                copy_function(source, target)
        except OSError as error:
            nested = isinstance(error, Error) and isinstance(error.args[0], list)
            faults += error.args[0] if nested else [(source, target, str(error))]
    try:
        copystat(src, dst)
    except OSError as error:
        faults.append((src, dst, str(error)))
    if faults:
        raise Error(faults)
    return dst


class _Removal:
    """One call of rmtree(). It works from descriptors, so that a directory swapped for a link leads it nowhere."""

    def __init__(self, report: Any) -> None:
        self.report = report
        self.levels: list[Any] = []  # for each open directory: its descriptor, name, path, and entries still to go

    def attempt(self, function: Any, path: Any, *args: Any, **options: Any) -> Any:
        """Return the result of a call, or else report its error. Below the top, a file that has gone is no error."""
        try:
            return function(*args, **options)
        except OSError as error:
            if not (isinstance(error, FileNotFoundError) and self.levels):
                error.filename = path
                self.report(function, path, error)
        return None

    def enter(self, name: Any, path: Any, parent: Any) -> None:
        seen = self.attempt(os.lstat, path, name, dir_fd=parent)
        fd = seen and self.attempt(os.open, path, name, os.O_RDONLY | os.O_NONBLOCK, dir_fd=parent)
        if fd is None:
            return
        entries: list[Any] = []
        self.levels.append((fd, name, path, entries))
        if not os.path.samestat(seen, os.fstat(fd)):
            os.close(self.levels.pop()[0])
            try:
                raise OSError("Cannot call rmtree on a symbolic link")
            except OSError as error:
                self.report(os.path.islink, path, error)
        elif listing := self.attempt(os.scandir, path, fd):
            with listing:
                entries += listing
            entries.reverse()

    def run(self, top: Any, dir_fd: Any) -> None:
        self.enter(top, top, dir_fd)
        while self.levels:
            fd, name, path, entries = self.levels[-1]
            if not entries:
                self.levels.pop()
                self.attempt(os.close, path, fd)
                self.attempt(os.rmdir, path, name, dir_fd=self.levels[-1][0] if self.levels else dir_fd)
                continue
            entry = entries.pop()
            below = os.path.join(path, entry.name)
            try:
                is_folder = entry.is_dir(follow_symlinks=False)
            except OSError:
                is_folder = False
            if is_folder:
                self.enter(entry.name, below, fd)
            else:
                self.attempt(os.unlink, below, entry.name, dir_fd=fd)


def rmtree(path: Any, ignore_errors: bool = False, onerror: Any = None, *, onexc: Any = None, dir_fd: Any = None) -> None:
    """Remove a directory and all that it holds. onexc(function, path, exception) may deal with each fault."""
    sys.audit("shutil.rmtree", path, dir_fd)

    def report(function: Any, where: Any, error: OSError) -> None:
        if ignore_errors:
            return
        if onexc is not None:
            onexc(function, where, error)
        elif onerror is not None:
            onerror(function, where, (type(error), error, error.__traceback__))
        else:
            raise error

    removal = _Removal(report)
    try:
        removal.run(os.fsdecode(path) if isinstance(os.fspath(path), bytes) else path, dir_fd)
    finally:
        for fd, *_ in removal.levels:
            os.close(fd)


rmtree.avoids_symlink_attacks = True


def _destinsrc(src: Any, dst: Any) -> bool:
    inner, outer = [os.path.join(os.fsdecode(os.path.abspath(path)), "") for path in (dst, src)]
    return inner.startswith(outer)


def move(src: Any, dst: Any, copy_function: Any = copy2) -> Any:
    """Move a file or a tree to a path or into a directory, even on another file system. Return the new path."""
    sys.audit("shutil.move", src, dst)
    target = dst
    if os.path.isdir(dst):
        if _samefile(src, dst) and not os.path.islink(src):  # only the case of the name changes
            return os.rename(src, dst)
        target = os.path.join(dst, os.path.basename(src) or os.path.basename(os.path.dirname(src)))
        if os.path.exists(target):
            raise Error(f"Destination path '{target}' already exists")
    try:
        os.rename(src, target)
    except OSError:
        if os.path.islink(src):
            os.symlink(os.readlink(src), target)
        elif not os.path.isdir(src):
            copy_function(src, target)
        elif _destinsrc(src, dst):
            raise Error(f"Cannot move a directory '{src}' into itself '{dst}'.") from None
        else:
            copytree(src, target, symlinks=True, copy_function=copy_function)
            rmtree(src)
            return target
        os.unlink(src)
    return target


def disk_usage(path: Any) -> Any:
    """Return the total, the used and the free bytes of the file system that holds a path."""
    from _shutil_archives import _ntuple_diskusage

    s = os.statvfs(path)
    return _ntuple_diskusage(*[blocks * s.f_frsize for blocks in (s.f_blocks, s.f_blocks - s.f_bfree, s.f_bavail)])


def _look_up(module: str, function: str, name: Any) -> Any:
    try:
        return None if name is None else getattr(__import__(module), function)(name)[2]
    except KeyError:
        return None


def _get_uid(name: Any) -> Any:
    return _look_up("pwd", "getpwnam", name)


def _get_gid(name: Any) -> Any:
    return _look_up("grp", "getgrnam", name)


def _id_of(who: Any, kind: str, look_up: Any) -> int:
    number = -1 if who is None else who if isinstance(who, int) else look_up(who)
    if number is None:
        raise LookupError(f"no such {kind}: {who!r}")
    return number


def chown(path: Any, user: Any = None, group: Any = None, *, dir_fd: Any = None, follow_symlinks: bool = True) -> None:
    """Set the owner or the group of a file, by name or by number."""
    sys.audit("shutil.chown", path, user, group)
    if user is None and group is None:
        raise ValueError("user and/or group must be set")
    ids = _id_of(user, "user", _get_uid), _id_of(group, "group", _get_gid)
    os.chown(path, *ids, dir_fd=dir_fd, follow_symlinks=follow_symlinks)


def get_terminal_size(fallback: Any = (80, 24)) -> Any:
    """Return the columns and the lines: from COLUMNS and LINES, else from the terminal, else the fallback."""
    size = [os.environ.get(name, "").strip() for name in ("COLUMNS", "LINES")]
    chosen = [int(text) if text.isdecimal() else 0 for text in size]
    try:
        real = chosen if all(chosen) else os.get_terminal_size(sys.__stdout__.fileno())
    except (AttributeError, ValueError, OSError):
        real = fallback
    return os.terminal_size([chosen[i] or real[i] or fallback[i] for i in (0, 1)])


def which(cmd: Any, mode: int = os.F_OK | os.X_OK, path: Any = None) -> Any:
    """Return the path of the program that a command would run, or None."""
    folder, name = os.path.split(cmd)
    if folder:
        folders = [folder]
    else:
        if path is None and (path := os.environ.get("PATH")) is None:
            try:
                path = os.confstr("CS_PATH")
            except (AttributeError, ValueError):
                path = os.defpath
        folders = os.fsdecode(path).split(os.pathsep) if path else []
    for folder in folders:
        program = os.path.join(os.fsencode(folder) if isinstance(name, bytes) else folder, name)
        if os.access(program, mode) and not os.path.isdir(program):
            return program
    return None
