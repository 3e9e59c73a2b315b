"""What os.path offers on every system."""

from _ospath import exists, isdir, isfile, islink, lexists
from typing import Any

__all__ = (
    "commonprefix exists getatime getctime getmtime getsize isdevdrive isdir isfile isjunction islink lexists "
    "samefile sameopenfile samestat ALLOW_MISSING"
).split()


class _AllowMissing:
    """As realpath()'s strict, this lets a path be missing and nothing else go wrong."""

    def __repr__(self) -> str:
        return "os.path.ALLOW_MISSING"

    def __reduce__(self) -> str:
        return "ALLOW_MISSING"


ALLOW_MISSING = _AllowMissing()


def getsize(filename: Any) -> int:
    """Return the size of a file in bytes."""
    return os.stat(filename).st_size


def getatime(filename: Any) -> float:
    """Return when a file was last read."""
    return os.stat(filename).st_atime


def getmtime(filename: Any) -> float:
    """Return when a file's contents last changed."""
    return os.stat(filename).st_mtime


def getctime(filename: Any) -> float:
    """Return when a file's metadata last changed."""
    return os.stat(filename).st_ctime


def isjunction(path: Any) -> bool:
    """Return False: only Windows has junctions."""
    os.fspath(path)
    return False


def isdevdrive(path: Any) -> bool:
    """Return False: only Windows has Dev Drives."""
    return isjunction(path)


def samestat(s1: Any, s2: Any) -> bool:
    """Report whether two results of stat() describe one file."""
    return (s1.st_dev, s1.st_ino) == (s2.st_dev, s2.st_ino)


def samefile(f1: Any, f2: Any) -> bool:
    """Report whether two paths lead to one file."""
    return samestat(os.stat(f1), os.stat(f2))


def sameopenfile(fp1: int, fp2: int) -> bool:
    """Report whether two descriptors are of one file."""
    return samestat(os.fstat(fp1), os.fstat(fp2))


def commonprefix(m: Any) -> Any:
    """Return the longest start that all the paths share, character by character."""
    if not m:
        return ""
    paths = m if isinstance(m[0], (list, tuple)) else [os.fspath(path) for path in m]
    first, last, length = min(paths), max(paths), 0
    while length < len(first) and first[length] == last[length]:
        length += 1
    return first[:length]


def _splitext(p: Any, sep: Any, altsep: Any, extsep: Any) -> Any:
    start, dot = max(p.rfind(sep), p.rfind(altsep or sep)) + 1, p.rfind(extsep)
    cut = dot if dot > start and p[start:dot].strip(extsep) else len(p)
    return p[:cut], p[cut:]


def _check_arg_types(funcname: str, *args: Any) -> None:
    for arg in args:
        if not isinstance(arg, (str, bytes)):
            kind = type(arg).__name__
            raise TypeError(f"{funcname}() argument must be str, bytes, or os.PathLike object, not {kind!r}") from None
    if len({isinstance(arg, str) for arg in args}) > 1:
        raise TypeError("Can't mix strings and bytes in path components") from None


import os  # noqa: E402  (last, since it imports this module)
