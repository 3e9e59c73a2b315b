"""Finds the paths that fit a pattern with a shell's wildcards."""

import os
import sys
from _fnmatch import match as _match
from typing import Any

__all__ = ["glob", "iglob", "escape", "translate"]


def has_magic(s: Any) -> bool:
    s = os.fsdecode(s)
    return "*" in s or "?" in s or "[" in s


def escape(pathname: Any) -> Any:
    """Return a pattern that matches just that path."""
    pathname = os.fspath(pathname)
    if isinstance(pathname, bytes):
        return os.fsencode(escape(os.fsdecode(pathname)))
    return pathname.translate({42: "[*]", 63: "[?]", 91: "[[]"})


def __getattr__(name: str) -> Any:
    if name not in ("magic_check", "magic_check_bytes"):
        raise AttributeError(f"module 'glob' has no attribute {name!r}")
    import re

    return re.compile("([*?[])" if name == "magic_check" else b"([*?[])")


class _Search:
    """One call of iglob(). Its paths are str, and relative to root and dir_fd."""

    def __init__(self, root: str, dir_fd: Any, recursive: bool, hidden: bool) -> None:
        self.root, self.dir_fd, self.recursive, self.hidden = root, dir_fd, recursive, hidden

    def located(self, path: str) -> str:
        return os.path.join(self.root, path) if self.root and path else self.root or path

    def exists(self, path: str) -> bool:
        """A final slash in the path asks for a directory."""
        try:
            os.lstat(self.located(path), dir_fd=self.dir_fd)
        except (OSError, ValueError):
            return False
        return True

    def listing(self, folder: str) -> list[tuple[str, bool]]:
        """Return the names in a directory, each with whether it leads to another."""
        where, fd = self.located(folder), None
        try:
            if self.dir_fd is not None:
                fd = os.open(where or ".", os.O_RDONLY | os.O_DIRECTORY, dir_fd=self.dir_fd)
            with os.scandir(where or "." if fd is None else fd) as entries:
                return [(entry.name, _leads_to_folder(entry)) for entry in entries]
        except OSError:
            return []
        finally:
            if fd is not None:
                os.close(fd)

    def fitting(self, folder: str, pattern: str, folders_only: bool) -> list[str]:
        """Return the names in a directory that fit one part of a pattern."""
        if not has_magic(pattern):
            return [pattern] if (folder or pattern) and self.exists(os.path.join(folder, pattern)) else []
        hidden = self.hidden or pattern[0] == "."
        names = [name for name, is_folder in self.listing(folder) if is_folder or not folders_only]
        return [name for name in names if (hidden or name[0] != ".") and _match(name, pattern)]

    def descendants(self, top: str, folders_only: bool) -> Any:
        if not top or self.exists(os.path.join(top, "")):
            yield os.path.join(top, "")
        pending = [(top, iter(self.listing(top)))]
        while pending:
            folder, entries = pending[-1]
            for name, is_folder in entries:
                if (self.hidden or name[0] != ".") and (is_folder or not folders_only):
                    yield (path := os.path.join(folder, name))
                    if is_folder:
                        pending.append((path, iter(self.listing(path))))
                        break
            else:
                pending.pop()

    def paths(self, pattern: str, folders_only: bool = False) -> Any:
        if not has_magic(pattern):
            yield from [pattern] * (bool(pattern) and self.exists(pattern))
            return
        above, last = os.path.split(pattern)
        for folder in self.paths(above, True) if has_magic(above) else [above]:
            if last == "**" and self.recursive:
                yield from self.descendants(folder, folders_only)
            else:
                for name in self.fitting(folder, last, folders_only):
                    yield os.path.join(folder, name)


def _leads_to_folder(entry: Any, follow: bool = True) -> bool:
    try:
        return entry.is_dir() if follow else entry.is_dir(follow_symlinks=False)
    except OSError:
        return False


def iglob(
    pathname: Any, *, root_dir: Any = None, dir_fd: Any = None, recursive: bool = False, include_hidden: bool = False
) -> Any:
    """Iterate over the paths that fit a pattern. If recursive, ** stands for any number of directories."""
    sys.audit("glob.glob", pathname, recursive)
    sys.audit("glob.glob/2", pathname, recursive, root_dir, dir_fd)
    search = _Search(os.fsdecode(root_dir or ""), dir_fd, recursive, include_hidden)
    found = filter(None, search.paths(os.fsdecode(pathname)))
    return map(os.fsencode, found) if isinstance(os.fspath(pathname), bytes) else found


def glob(
    pathname: Any, *, root_dir: Any = None, dir_fd: Any = None, recursive: bool = False, include_hidden: bool = False
) -> list[Any]:
    """Return the paths that fit a pattern, in no certain order."""
    return [*iglob(pathname, root_dir=root_dir, dir_fd=dir_fd, recursive=recursive, include_hidden=include_hidden)]


def _in_folder(function: str, dirname: Any, pattern: Any) -> list[Any]:
    from warnings import warn

    advice = "Use glob.glob and pass a directory to its root_dir argument instead."
    warn(f"glob.{function} is deprecated and will be removed in Python 3.15. {advice}", DeprecationWarning, 3)
    return glob(pattern, root_dir=dirname) if pattern else [pattern] * (function == "glob0" and os.path.isdir(dirname))


def glob0(dirname: Any, pattern: Any) -> list[Any]:
    return _in_folder("glob0", dirname, escape(pattern))


def glob1(dirname: Any, pattern: Any) -> list[Any]:
    return _in_folder("glob1", dirname, pattern)


def translate(pat: str, *, recursive: bool = False, include_hidden: bool = False, seps: Any = None) -> str:
    """Return a regular expression that matches the paths which fit a pattern."""
    import re
    from fnmatch import _translate

    separators = "".join([re.escape(sep) for sep in seps or "/"])
    slash, plain = f"[{separators}]" if len(seps or "/") > 1 else separators, f"[^{separators}]"
    name = f"{plain}+" if include_hidden else f"[^{separators}.]{plain}*"
    folders = f"(?:.+{slash})?" if include_hidden else f"(?:{name}{slash})*"
    parts, text = re.split(slash, pat), ""
    for part, following in zip(parts, [*parts[1:], None], strict=True):
        if part == "**" and recursive:
            anything = ".*" if include_hidden else f"{folders}(?:{name})?"
            text += anything if following is None else folders * (following != "**")
            continue
        if part[:1] in ("*", "?") and part != "*" and not include_hidden:
            text += r"(?!\.)"
        text += name if part == "*" else "".join(_translate(part, plain + "*", plain))
        text += slash * (following is not None)
    return f"(?s:{text})\\Z"


# As the setting recursive, this makes ** pass over links to directories.
_no_recurse_symlinks = object()


class _Globber:
    """The search behind Path.glob(). This class works on path objects, and _StringGlobber on text."""

    def __init__(self, sep: str, case_sensitive: bool, case_pedantic: bool = False, recursive: Any = False) -> None:
        self.sep, self.case_sensitive, self.case_pedantic, self.recursive = sep, case_sensitive, case_pedantic, recursive

    def below(self, path: Any, name: str) -> Any:
        return path.with_segments(str(path.joinpath("")) + name)

    def children(self, path: Any) -> Any:
        """Return, for each file in a directory, something with a name and is_dir()."""
        return list(path.iterdir())

    def look(self, path: Any) -> None:
        path.lstat()

    def compile(self, pat: str) -> Any:
        """Return a function that matches the text of a whole path."""
        import re

        expression = translate(pat, recursive=self.recursive, include_hidden=True, seps=self.sep)
        return re.compile(expression, 0 if self.case_sensitive else re.IGNORECASE).match

    def selector(self, parts: list[str]) -> Any:
        """Return the search for a pattern whose parts are given last first."""
        steps = [part for i, part in enumerate(parts) if not (self.recursive and parts[i : i + 2] == ["**", "**"])]
        return lambda path, exists=False: self.select(path, steps[::-1], exists)

    def entries(self, path: Any) -> Any:
        try:
            return self.children(path)
        except OSError:
            return []

    def is_wild(self, part: str) -> bool:
        return has_magic(part) or self.case_pedantic and part not in ("", ".", "..")

    def fitting(self, entries: Any, part: str) -> list[Any]:
        if self.case_sensitive:
            return [entry for entry in entries if _match(entry.name, part)]
        return [entry for entry in entries if _match(entry.name.lower(), part.lower())]

    def select(self, path: Any, steps: list[str], exists: bool, entries: Any = None) -> Any:
        """Yield what lies at the steps from a path. entries is its listing, if that is at hand."""
        while steps and not self.is_wild(steps[0]):
            path, exists = self.below(path, steps[0]), exists and steps[0] in ("", ".", "..")
            steps, entries = steps[1:], None
        if not steps:
            try:
                exists or self.look(path)  # type: ignore[func-returns-value]
            except OSError:
                return
            yield path
        elif steps[0] == "**" and self.recursive:
            yield from self.descend(path, steps[1:], exists)
        else:
            for entry in self.fitting(self.entries(path) if entries is None else entries, steps[0]):
                if len(steps) == 1:
                    yield self.below(path, entry.name)
                elif _leads_to_folder(entry):
                    yield from self.select(self.below(path, entry.name), steps[1:], True)

    def descend(self, top: Any, steps: list[str], exists: bool) -> Any:
        follow, pending = self.recursive is not _no_recurse_symlinks, [top]
        if not steps:
            yield from self.select(self.below(top, ""), steps, exists)
        while pending:
            entries = self.entries(folder := pending.pop())
            if steps:
                yield from self.select(self.below(folder, ""), steps, exists or folder is not top, entries)
            for entry in entries:
                if not steps:
                    yield self.below(folder, entry.name)
                if _leads_to_folder(entry, follow):
                    pending.append(self.below(folder, entry.name))


class _StringGlobber(_Globber):
    below, look = staticmethod(os.path.join), staticmethod(lambda path: os.lstat(path or "."))

    def children(self, path: Any) -> Any:
        with os.scandir(path or ".") as entries:
            return list(entries)
