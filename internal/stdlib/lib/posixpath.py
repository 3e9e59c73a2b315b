"""Works on paths, which may be str, bytes or path objects. This is os.path."""

import genericpath
import os
from _ospath import basename, dirname, isabs, join, normcase, normpath, split, splitdrive, splitext, splitroot
from _ospath import relative as _relative
from genericpath import *
from genericpath import islink
from typing import Any

__all__ = genericpath.__all__ + (
    "normcase isabs join splitdrive splitroot split splitext basename dirname ismount expanduser expandvars normpath "
    "abspath curdir pardir sep pathsep defpath altsep extsep devnull realpath supports_unicode_filenames relpath "
    "commonpath"
).split()

curdir, pardir, extsep, sep, altsep, pathsep = ".", "..", ".", "/", None, ":"
defpath, devnull = "/bin:/usr/bin", "/dev/null"
supports_unicode_filenames = os.sys.platform == "darwin"


def abspath(path: Any) -> Any:
    """Return a path from the root, without following links."""
    if type(path) is str and path.startswith("/"):
        return normpath(path)
    path = os.fspath(path)
    if not isabs(path):
        path = join(os.getcwd() if isinstance(path, str) else os.getcwdb(), path)
    return normpath(path)


def ismount(path: Any) -> bool:
    """Report whether a file system is mounted at a path."""
    try:
        here = os.lstat(path)
        if islink(path):
            return False
        above = os.lstat(realpath(join(os.fsdecode(path), pardir)))
    except (OSError, ValueError):
        return False
    return here.st_dev != above.st_dev or here.st_ino == above.st_ino


def _home_of(user: str) -> Any:
    if not user and "HOME" in os.environ:
        return os.environ["HOME"]
    try:
        import pwd

        return (pwd.getpwnam(user) if user else pwd.getpwuid(os.getuid())).pw_dir
    except (ImportError, KeyError):
        return None


def expanduser(path: Any) -> Any:
    """Replace a leading ~ or ~user by the home directory, if that is known."""
    path = os.fspath(path)
    if isinstance(path, bytes):
        return os.fsencode(expanduser(os.fsdecode(path)))
    if path[:1] != "~":
        return path
    user, slash, rest = path[1:].partition("/")
    home = _home_of(user)
    return path if home is None else home.rstrip("/") + slash + rest or "/"


def expandvars(path: Any) -> Any:
    """Replace each $name and ${name} by the environment variable, if that is set."""
    path = os.fspath(path)
    if isinstance(path, bytes):
        return os.fsencode(expandvars(os.fsdecode(path)))
    if "$" not in path:
        return path
    import re

    def value(found: Any) -> str:
        return os.environ.get(found[1] or found[2] or "", found[0])

    return re.sub(r"(?a)\$(?:(\w+)|\{([^}]*)\})", value, path)


def realpath(filename: Any, *, strict: Any = False) -> Any:
    """Return the path from the root with every link followed. Unless strict, what cannot be followed is kept."""
    filename = os.fspath(filename)
    if isinstance(filename, bytes):
        return os.fsencode(realpath(os.fsdecode(filename), strict=strict))
    here = "" if filename[:1] == "/" else os.getcwd().rstrip("/")
    ahead: list[Any] = filename.split("/")[::-1]  # names, and in a list each link whose target ends there
    targets: dict[str, str | None] = {}  # None while the link is being followed
    while ahead:
        name = ahead.pop()
        if isinstance(name, list):
            targets[name[0]] = here
        elif name == "..":
            here = here.rpartition("/")[0]
        elif name and name != ".":
            folder, here = here, f"{here}/{name}"
            if here in targets:
                known = targets[here]
                if known is None and strict:
                    os.stat(here)  # raises the system's error for a loop
                here = here if known is None else known
                continue
            try:
                if os.lstat(here).st_mode >> 12 != 0o12:
                    continue
                target = os.readlink(here)
            except OSError as error:
                if strict and not (strict is genericpath.ALLOW_MISSING and isinstance(error, FileNotFoundError)):
                    raise
                continue
            targets[here] = None
            ahead += [[here], *target.split("/")[::-1]]
            here = "" if target[:1] == "/" else folder
    return here or "/"


def _names(path: Any) -> list[Any]:
    slash, dot = ("/", ".") if isinstance(path, str) else (b"/", b".")
    return [name for name in path.split(slash) if name and name != dot]


def relpath(path: Any, start: Any = None) -> Any:
    """Return the way to a path from the directory start, by default the working one."""
    path = os.fspath(path)
    if not path:
        raise ValueError("no path specified")
    dot: Any = "." if isinstance(path, str) else b"."
    start = dot if start is None else os.fspath(start)
    if type(path) is not type(start):
        genericpath._check_arg_types("relpath", path, start)
    return _relative(abspath(path), abspath(start))


def commonpath(paths: Any) -> Any:
    """Return the longest path that all of some paths lie under."""
    paths = [os.fspath(path) for path in paths]
    if not paths:
        raise ValueError("commonpath() arg is an empty sequence")
    genericpath._check_arg_types("commonpath", *paths)
    if len({isabs(path) for path in paths}) > 1:
        raise ValueError("Can't mix absolute and relative paths")
    return join(paths[0][: isabs(paths[0])], *genericpath.commonprefix([_names(path) for path in paths]))
