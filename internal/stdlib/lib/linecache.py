"""Gets lines of source files by number, and keeps the files that it has read."""

import sys
from typing import Any

__all__ = ["getline", "clearcache", "checkcache", "lazycache"]

# From a name to (size, time, lines, path), or to a tuple of one function that will return the source.
cache: dict[Any, Any] = {}


def getline(filename: Any, lineno: int, module_globals: Any = None) -> str:
    """Return a line with its newline, or "" if there is none such."""
    lines = getlines(filename, module_globals)
    return lines[lineno - 1] if 0 < lineno <= len(lines) else ""


def getlines(filename: Any, module_globals: Any = None) -> list[str]:
    """Return all the lines of a file, or none."""
    entry = cache.get(filename, ())
    try:
        return entry[2] if len(entry) > 1 else updatecache(filename, module_globals)
    except MemoryError:
        cache.clear()
        return []


def clearcache() -> None:
    """Forget every file."""
    cache.clear()


def _stamp(path: Any) -> Any:
    from posix import stat

    try:
        status = stat(path)
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime


def checkcache(filename: Any = None) -> None:
    """Forget a file, or any file, that has changed on disk."""
    for name in list(cache) if filename is None else [filename]:
        entry = cache.get(name, ())
        if len(entry) > 1 and entry[1] is not None and _stamp(entry[3]) != entry[:2]:
            cache.pop(name, None)


def _is_label(filename: Any) -> bool:
    return not filename or filename[0] == "<" and filename[-1] == ">"


def lazycache(filename: Any, module_globals: Any) -> bool:
    """Note how a module's loader can supply its source later. Report whether such a note is in the cache."""
    if filename not in cache and not _is_label(filename) and module_globals and "__name__" in module_globals:
        spec = module_globals.get("__spec__")
        name = getattr(spec, "name", None) or module_globals["__name__"]
        get_source = getattr(getattr(spec, "loader", None) or module_globals.get("__loader__"), "get_source", None)
        if name and get_source:
            cache[filename] = (lambda: get_source(name),)
    return len(cache.get(filename, ())) == 1


def _register_code(code: Any, string: str, name: Any) -> None:
    # Release 3.13.0 passes a file's name, and later ones a code object.
    cache[getattr(code, "co_filename", code)] = len(string), None, [line + "\n" for line in string.splitlines()], name


def _getline_from_code(code: Any, lineno: int) -> str:
    return getline(code.co_filename, lineno)


def _getlines_from_code(code: Any) -> list[str]:
    return getlines(code.co_filename)


def _read(filename: Any, path: Any, stamp: Any) -> list[str]:
    from _imp import _decode_source
    from _io import FileIO

    try:
        with FileIO(path) as file:
            text = _decode_source(file.readall())
    except (OSError, SyntaxError, ValueError):
        return []
    lines = [line + "\n" for line in text.removesuffix("\n").split("\n")]
    cache[filename] = *stamp, lines, path
    return lines


def updatecache(filename: Any, module_globals: Any = None) -> list[str]:
    """Read a file again: from the disk, from its module's loader, or from a directory on sys.path."""
    if len(cache.get(filename, ())) != 1:
        cache.pop(filename, None)
    if _is_label(filename):
        from _traceback import registered

        if source := isinstance(filename, str) and registered(filename):  # the text of -c
            _register_code(filename, source, filename)
        return cache[filename][2] if source else []
    if stamp := _stamp(filename):
        return _read(filename, filename, stamp)
    if lazycache(filename, module_globals):
        try:
            source = cache[filename][0]()
        except (ImportError, OSError):
            pass
        else:
            if source is None:
                return []
            _register_code(filename, source, filename)
            return cache[filename][2]
    for folder in [] if filename[:1] == "/" else sys.path:
        if isinstance(folder, str) and (stamp := _stamp(path := f"{folder}/{filename}")):
            return _read(filename, path, stamp)
    return []
