"""The functions of os that a C library builds on Linux's calls."""

import errno
import fcntl
import os
import sys
from typing import Any

__name__ = "os"

confstr_names = {"CS_PATH": 0}
pathconf_names = {"PC_LINK_MAX": 0, "PC_MAX_CANON": 1, "PC_MAX_INPUT": 2, "PC_NAME_MAX": 3, "PC_PATH_MAX": 4, "PC_PIPE_BUF": 5}
sysconf_names = {
    "SC_CLK_TCK": 2, "SC_OPEN_MAX": 4, "SC_PAGESIZE": 30, "SC_PAGE_SIZE": 30, "SC_SEM_NSEMS_MAX": 32, "SC_IOV_MAX": 60,
    "SC_NPROCESSORS_CONF": 83, "SC_NPROCESSORS_ONLN": 84,
}  # fmt: skip
_TERMINAL_NUMBER, _LOCK_TERMINAL = 0x80045430, 0x40045431  # requests of ioctl


def _number(names: dict[str, int], name: Any) -> int:
    if (number := names.get(name, name)) not in names.values():
        raise ValueError("unrecognized configuration name")
    return number


def confstr(name: Any, /) -> str:
    """Return a text that describes the system."""
    return (os.defpath,)[_number(confstr_names, name)]


def pathconf(path: Any, name: Any) -> int:
    """Return a limit that holds for a file."""
    return (127, 255, 255, os.statvfs(path).f_namemax, 4096, 4096)[_number(pathconf_names, name)]


def fpathconf(fd: Any, name: Any, /) -> int:
    """Like pathconf(), for an open file."""
    return pathconf(fd.fileno() if hasattr(fd, "fileno") else fd, name)


def ctermid() -> str:
    """Return the name of the controlling terminal."""
    return "/dev/tty"


def getlogin() -> str:
    """Return the name of the user who logged in."""
    import pwd

    try:
        with open("/proc/self/loginuid") as file:
            return pwd.getpwuid(int(file.read())).pw_name
    except (KeyError, OverflowError):
        raise OSError(errno.ENXIO, os.strerror(errno.ENXIO)) from None


def getgrouplist(user: str, group: int, /) -> list[int]:
    """Return a group, and the others that a user belongs to."""
    import grp

    return [group] + [entry.gr_gid for entry in grp.getgrall() if user in entry.gr_mem and entry.gr_gid != group]


def initgroups(username: Any, gid: int, /) -> None:
    """Give the process the groups of a user."""
    os.setgroups(getgrouplist(os.fsdecode(username), gid))


def lockf(fd: int, command: int, length: int, /) -> None:
    """Take, test or drop a lock on bytes from the file's position on."""
    if command == os.F_TEST:
        import struct

        layout = "hhqqi4x"
        question = struct.pack(layout, fcntl.F_RDLCK, os.SEEK_CUR, 0, length, 0)
        if struct.unpack(layout, fcntl.fcntl(fd, fcntl.F_GETLK, question))[0] != fcntl.F_UNLCK:
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    else:
        operations = {os.F_ULOCK: fcntl.LOCK_UN, os.F_LOCK: fcntl.LOCK_EX, os.F_TLOCK: fcntl.LOCK_EX | fcntl.LOCK_NB}
        fcntl.lockf(fd, operations.get(command, 0), length, 0, os.SEEK_CUR)


def posix_openpt(oflag: int, /) -> int:
    """Return the controlling end of a new pseudo-terminal."""
    return os.open("/dev/ptmx", oflag)


def ptsname(fd: int, /) -> str:
    """Return the name of a pseudo-terminal's other end."""
    return f"/dev/pts/{int.from_bytes(fcntl.ioctl(fd, _TERMINAL_NUMBER, bytes(4)), sys.byteorder)}"


def grantpt(fd: int, /) -> None:
    """Check that a descriptor controls a pseudo-terminal. Linux has already granted its other end."""
    ptsname(fd)


def unlockpt(fd: int, /) -> None:
    """Let a pseudo-terminal's other end be opened."""
    fcntl.ioctl(fd, _LOCK_TERMINAL, bytes(4))


def _refuse_flags(flags: int) -> None:
    if flags:
        raise NotImplementedError("flags unavailable on this platform")


def preadv(fd: int, buffers: Any, offset: int, flags: int = 0, /) -> int:
    """Like readv(), at an offset."""
    _refuse_flags(flags)
    views = [memoryview(buffer).cast("B") for buffer in buffers]
    data, used = os.pread(fd, sum(map(len, views)), offset), 0
    for view in views:
        part = data[used : used + len(view)]
        view[: len(part)] = part
        used += len(part)
    return used


def pwritev(fd: int, buffers: Any, offset: int, flags: int = 0, /) -> int:
    """Like writev(), at an offset."""
    _refuse_flags(flags)
    return os.pwrite(fd, b"".join(buffers), offset)
