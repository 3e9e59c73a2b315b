"""The classes of pathlib. Pickles name this module."""

from __future__ import annotations

import _io
import os
import posixpath
import sys
from _collections_abc import Sequence
from _ospath import _tidy
from typing import Any

__all__ = ["PurePath", "PurePosixPath", "PureWindowsPath", "Path", "PosixPath", "WindowsPath"]

_new = object.__new__
_NOT_THERE = 2, 9, 20, 40  # ENOENT, EBADF, ENOTDIR and ELOOP
_REMOVED = "is deprecated and scheduled for removal in Python"


class UnsupportedOperation(NotImplementedError):
    """An operation that this kind of path, or this system, does not have."""


def _deprecated(message: str) -> None:
    from _warnings import warn

    warn(message, DeprecationWarning, 3)


def _text_of(segment: Any, parser: Any) -> str:
    if isinstance(segment, PurePath):
        return segment._text if segment.parser is parser else segment._text.replace(segment.parser.sep, "/")
    text = os.fspath(segment) if hasattr(type(segment), "__fspath__") else segment
    if not isinstance(text, str):
        raise TypeError(
            "argument should be a str or an os.PathLike object where __fspath__ returns a str, "
            f"not {type(text).__name__!r}"
        )
    return text


class _PathParents(Sequence):
    """The directories above a path, nearest first."""

    __slots__ = "_path", "_anchor", "_names"

    def __init__(self, path: PurePath) -> None:
        self._path, (self._anchor, self._names) = path, path._split()

    def __len__(self) -> int:
        return len(self._names)

    def __getitem__(self, idx: Any) -> Any:
        if isinstance(idx, slice):
            return tuple(map(self.__getitem__, range(len(self))[idx]))
        if not -len(self) <= idx < len(self):
            raise IndexError(idx)
        return self._path._assemble(self._anchor, self._names[: ~(idx % len(self))])

    def __repr__(self) -> str:
        return f"<{type(self._path).__name__}.parents>"


class PurePath:
    """A path that is only text. It never touches the disk."""

    __slots__ = ("_text",)  # in its tidy form, which for "." is empty
    parser: Any = posixpath

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        return _new(PurePosixPath if cls is PurePath else cls)

    def __init__(self, *args: Any) -> None:
        parser = self.parser
        if parser is posixpath and len(args) == 1 and type(args[0]) is str:
            self._text: str = _tidy(args[0])
            return
        texts = [_text_of(arg, parser) for arg in args]
        if parser is posixpath:
            self._text = _tidy(*texts)
        else:
            drive, root, names = self._parse_path(parser.join("", *texts))
            self._text = self._spell(drive + root, names)

    @classmethod
    def _parse_path(cls, path: str) -> tuple[str, str, list[str]]:
        sep = cls.parser.sep
        drive, root, rest = cls.parser.splitroot(path.replace(cls.parser.altsep or sep, sep))
        if not root and drive[:1] == sep != drive[-1:]:  # a whole share is its own root
            names = drive.split(sep)
            root = sep * (len(names) == 6 or len(names) == 4 and names[2] not in "?.")
        return drive, root, [name for name in rest.split(sep) if name and name != "."]

    @classmethod
    def _spell(cls, anchor: str, names: list[str]) -> str:
        if not anchor and names and cls.parser.splitroot(names[0])[0]:
            names = [".", *names]  # or the name would be read as a drive
        return anchor + cls.parser.sep.join(names)

    def _split(self) -> tuple[str, list[str]]:
        """Return the anchor and the names after it."""
        if self.parser is posixpath:
            rest = self._text.lstrip("/")
            return self._text[: len(self._text) - len(rest)], rest.split("/") if rest else []
        drive, root, names = self._parse_path(self._text)
        return drive + root, names

    def _derive(self, text: str) -> Any:
        """Return a path like this one, from text that is already tidy."""
        if type(self) not in _PLAIN:
            return self.with_segments(text)
        path = _new(type(self))
        path._text = text
        return path

    def _assemble(self, anchor: str, names: list[str]) -> Any:
        return self._derive(anchor + "/".join(names) if self.parser is posixpath else self._spell(anchor, names))

    def _coerce(self, other: Any) -> Any:
        return other if isinstance(other, PurePath) else self.with_segments(other)

    def with_segments(self, *pathsegments: Any) -> Any:
        """Make a path of this class. Every derived path comes from here, so a subclass can pass on its own state."""
        return type(self)(*pathsegments)

    def joinpath(self, *pathsegments: Any) -> Any:
        """Return the path with more segments. One that is absolute discards what comes before it."""
        return self.with_segments(self, *pathsegments)

    def __truediv__(self, key: Any) -> Any:
        if type(key) is str and type(self) in _PLAIN:
            return self._derive(_tidy(self._text, key))
        try:
            return self.with_segments(self, key)
        except TypeError:
            return NotImplemented

    def __rtruediv__(self, key: Any) -> Any:
        try:
            return self.with_segments(key, self)
        except TypeError:
            return NotImplemented

    def __str__(self) -> str:
        return self._text or "."

    def __fspath__(self) -> str:
        return str(self)

    def __bytes__(self) -> bytes:
        return os.fsencode(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.as_posix()!r})"

    def __reduce__(self) -> Any:
        return type(self), (self._text,)

    def as_posix(self) -> str:
        """Return the text with forward slashes."""
        return str(self).replace(self.parser.sep, "/")

    def as_uri(self) -> str:
        """Return an absolute path as a file: URI."""
        from urllib.parse import quote_from_bytes

        if not self.is_absolute():
            raise ValueError("relative path can't be expressed as a file URI")
        drive, text = self.drive, self.as_posix()
        if drive[1:] == ":":
            return f"file:///{drive}{quote_from_bytes(os.fsencode(text[2:]))}"
        return f"file:{'' if drive else '//'}{quote_from_bytes(os.fsencode(text))}"

    def _folded(self) -> str:
        return self._text if self.parser is posixpath else self._text.lower()

    def __hash__(self) -> int:
        return hash(self._folded())

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, PurePath):
            return self.parser is other.parser and self._folded() == other._folded()
        return NotImplemented

    def _rank(self) -> str:
        """Return text that sorts as the list of the path's parts does."""
        return (self._folded() or ".").replace(self.parser.sep, "\0")

    def _is_kin(self, other: Any) -> bool:
        return isinstance(other, PurePath) and self.parser is other.parser

    def __lt__(self, other: Any) -> Any:
        return self._rank() < other._rank() if self._is_kin(other) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return self._rank() <= other._rank() if self._is_kin(other) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return self._rank() > other._rank() if self._is_kin(other) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return self._rank() >= other._rank() if self._is_kin(other) else NotImplemented

    @property
    def drive(self) -> str:
        """The drive's letter or the share, if there is one."""
        return self.parser.splitroot(self._text)[0]

    @property
    def root(self) -> str:
        """The separator that starts an absolute path."""
        return self.parser.splitroot(self._text)[1]

    @property
    def anchor(self) -> str:
        """The drive and the root together."""
        return self._split()[0]

    @property
    def parts(self) -> tuple[str, ...]:
        """The anchor, if there is one, and each name."""
        anchor, names = self._split()
        return tuple(map(sys.intern, [anchor, *names] if anchor else names))

    @property
    def name(self) -> str:
        """The last name, or "" if there is none."""
        if self.parser is posixpath:
            return self._text[self._text.rfind("/") + 1 :]
        return "".join(self._split()[1][-1:])

    @property
    def suffix(self) -> str:
        """The last name's extension, with its dot."""
        name = self.name
        return name[dot:] if 0 < (dot := name.rfind(".")) < len(name) - 1 else ""

    @property
    def stem(self) -> str:
        """The last name without its suffix."""
        name = self.name
        return name[:dot] if 0 < (dot := name.rfind(".")) < len(name) - 1 else name

    @property
    def suffixes(self) -> list[str]:
        """All the last name's extensions."""
        name = self.name
        return [] if name[-1:] == "." else ["." + extension for extension in name.lstrip(".").split(".")[1:]]

    @property
    def parent(self) -> Any:
        """The path without its last name."""
        if self.parser is posixpath and (slash := self._text.rfind("/")) > 1:
            return self._derive(self._text[:slash])
        anchor, names = self._split()
        return self._assemble(anchor, names[:-1]) if names else self

    @property
    def parents(self) -> _PathParents:
        """The parent, its parent, and so on."""
        return _PathParents(self)

    def with_name(self, name: str) -> Any:
        """Return the path with another last name."""
        if not name or name == "." or "/" in name or self.parser.sep in name:
            raise ValueError(f"Invalid name {name!r}")
        if self.parser is posixpath and (slash := self._text.rfind("/")) > 1:
            return self._derive(self._text[: slash + 1] + name)
        anchor, names = self._split()
        if not names:
            raise ValueError(f"{self!r} has an empty name")
        names[-1] = name
        return self._assemble(anchor, names)

    def with_stem(self, stem: str) -> Any:
        """Return the path with another stem."""
        if self.suffix and not stem:
            raise ValueError(f"{self!r} has a non-empty suffix")
        return self.with_name(stem + self.suffix)

    def with_suffix(self, suffix: str) -> Any:
        """Return the path with another suffix, or with none if that is empty."""
        stem = self.stem
        if not stem:
            raise ValueError(f"{self!r} has an empty name")
        if suffix and (suffix == "." or not suffix.startswith(".")):
            raise ValueError(f"Invalid suffix {suffix!r}")
        return self.with_name(stem + suffix)

    def _route_from(self, other: Any) -> Any:
        """Return the names of other and of this path that follow what they share, or None if the anchors differ."""
        fold = str if self.parser is posixpath else str.lower
        (anchor, mine), (their_anchor, theirs) = self._split(), other._split()
        if other.parser is not self.parser or fold(anchor) != fold(their_anchor):
            return None
        shared, most = 0, min(len(mine), len(theirs))
        while shared < most and fold(mine[shared]) == fold(theirs[shared]):
            shared += 1
        return theirs[shared:], mine[shared:]

    def relative_to(self, other: Any, /, *_deprecated_more: Any, walk_up: bool = False) -> Any:
        """Return the way here from another path, which must lie above this one unless walk_up allows ".."."""
        if _deprecated_more:
            _deprecated(f"support for supplying more than one positional argument to pathlib.PurePath.relative_to() {_REMOVED} 3.14")
            other = self.with_segments(other, *_deprecated_more)
        route = self._route_from(other := self._coerce(other))
        if not walk_up and (route is None or route[0]):
            raise ValueError(f"{str(self)!r} is not in the subpath of {str(other)!r}")
        if route is None:
            raise ValueError(f"{str(self)!r} and {str(other)!r} have different anchors")
        if ".." in route[0]:
            raise ValueError(f"'..' segment in {str(other)!r} cannot be walked")
        return self._assemble("", [".."] * len(route[0]) + route[1])

    def is_relative_to(self, other: Any, /, *_deprecated_more: Any) -> bool:
        """Report whether another path is this one, or lies above it."""
        if _deprecated_more:
            _deprecated(f"support for supplying more than one argument to pathlib.PurePath.is_relative_to() {_REMOVED} 3.14")
            other = self.with_segments(other, *_deprecated_more)
        route = self._route_from(self._coerce(other))
        return route is not None and not route[0]

    def is_absolute(self) -> bool:
        """Report whether the path has a root, and a drive where those exist."""
        return self.parser.isabs(self._text)

    def is_reserved(self) -> bool:
        """Deprecated: report whether Windows keeps the path for itself."""
        _deprecated(f"pathlib.PurePath.is_reserved() {_REMOVED} 3.15. Use os.path.isreserved() to detect reserved paths on Windows.")
        return self.parser is not posixpath and self.parser.isreserved(self._text)

    def match(self, path_pattern: Any, *, case_sensitive: Any = None) -> bool:
        """Report whether the path ends as a pattern does. An absolute pattern must fit all of it."""
        from _fnmatch import match

        pattern = self._coerce(path_pattern)
        wanted, parts = pattern.parts, self.parts
        if not wanted:
            raise ValueError("empty pattern")
        if len(wanted) > len(parts) or pattern.anchor and len(wanted) < len(parts):
            return False
        fold = str if (self.parser is posixpath if case_sensitive is None else case_sensitive) else str.lower
        sep = self.parser.sep
        pairs = zip(parts[::-1], wanted[::-1], strict=False)
        return all(part.count(sep) == want.count(sep) and match(fold(part), fold(want)) for part, want in pairs)

    def full_match(self, pattern: Any, *, case_sensitive: Any = None) -> bool:
        """Report whether the whole path fits a pattern, in which ** stands for any number of names."""
        from glob import _Globber

        exact = self.parser is posixpath if case_sensitive is None else case_sensitive
        return _Globber(self.parser.sep, exact, recursive=True).compile(self._coerce(pattern)._text)(self._text) is not None


class PurePosixPath(PurePath):
    """A pure path by the rules of Unix."""

    __slots__ = ()
    parser = posixpath


class _WindowsParser:
    """Stands for ntpath until that is needed."""

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        try:
            import ntpath as parser
        except ImportError:
            import _windows_paths as parser
        PureWindowsPath.parser = parser
        return parser


class PureWindowsPath(PurePath):
    """A pure path by the rules of Windows."""

    __slots__ = ()
    parser = _WindowsParser()


class Path(PurePath):
    """A path on this machine, with the operations on its file."""

    __slots__ = ()

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        return _new(PosixPath if cls is Path else cls)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if kwargs:
            _deprecated(f"support for supplying keyword arguments to pathlib.PurePath {_REMOVED} 3.14")
        super().__init__(*args)

    @classmethod
    def cwd(cls) -> Any:
        """Return the working directory."""
        return cls().absolute()

    @classmethod
    def home(cls) -> Any:
        """Return the user's home directory."""
        return cls("~").expanduser()

    @classmethod
    def from_uri(cls, uri: str) -> Any:
        """Return the path that a file: URI names."""
        from urllib.parse import unquote_to_bytes

        if uri[:5] != "file:":
            raise ValueError(f"URI does not start with 'file:': {uri!r}")
        text = uri[5:].removeprefix("//" if uri[5:8] == "///" else "//localhost" if uri[5:17] == "//localhost/" else "")
        if text[:3] == "///" or text[:1] == "/" and text[2:3] in (":", "|"):  # a share, or a drive
            text = text[1:]
        path = cls(os.fsdecode(unquote_to_bytes(text)))
        if not path.is_absolute():
            raise ValueError(f"URI is not absolute: {uri!r}")
        return path

    def absolute(self) -> Any:
        """Return the path from the root, without following links or removing ".."."""
        return self if self.is_absolute() else self._derive(_tidy(os.getcwd(), self._text))

    def resolve(self, strict: bool = False) -> Any:
        """Return the path from the root, with every link followed."""
        return self.with_segments(os.path.realpath(self, strict=strict))

    def expanduser(self) -> Any:
        """Return the path with a leading ~ or ~user replaced by the home directory."""
        if self._text[:1] != "~":
            return self
        first, *rest = self.parts
        home = os.path.expanduser(first)
        if home[:1] == "~":
            raise RuntimeError("Could not determine home directory.")
        return self.with_segments(home, *rest)

    def readlink(self) -> Any:
        """Return what a symbolic link points at."""
        return self.with_segments(os.readlink(self))

    def stat(self, *, follow_symlinks: bool = True) -> Any:
        """Return what os.stat() does."""
        return os.stat(self, follow_symlinks=follow_symlinks)

    def lstat(self) -> Any:
        """Return what os.lstat() does."""
        return self.stat(follow_symlinks=False)

    def _kind(self, follow: bool = True) -> int:
        """Return the type bits of the file's mode, or 0 if there is no such file."""
        try:
            return self.stat(follow_symlinks=follow).st_mode >> 12
        except OSError as error:
            if error.errno not in _NOT_THERE:
                raise
        except ValueError:
            pass
        return 0

    def exists(self, *, follow_symlinks: bool = True) -> bool:
        """Report whether there is such a file."""
        return self._kind(follow_symlinks) != 0

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        """Report whether this is a regular file."""
        return self._kind(follow_symlinks) == 0o10

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        """Report whether this is a directory."""
        return self._kind(follow_symlinks) == 0o4

    def is_symlink(self) -> bool:
        """Report whether this is a symbolic link."""
        return self._kind(False) == 0o12

    def is_socket(self) -> bool:
        """Report whether this is a socket."""
        return self._kind() == 0o14

    def is_fifo(self) -> bool:
        """Report whether this is a named pipe."""
        return self._kind() == 0o1

    def is_block_device(self) -> bool:
        """Report whether this is a block device."""
        return self._kind() == 0o6

    def is_char_device(self) -> bool:
        """Report whether this is a character device."""
        return self._kind() == 0o2

    def is_mount(self) -> bool:
        """Report whether a file system is mounted here."""
        return os.path.ismount(self)

    def is_junction(self) -> bool:
        """Report whether this is a junction, which only Windows has."""
        return self.parser.isjunction(self)

    def samefile(self, other_path: Any) -> bool:
        """Report whether another path leads to the same file."""
        other = other_path if hasattr(other_path, "stat") else self.with_segments(other_path)
        return os.path.samestat(self.stat(), other.stat())

    def owner(self, *, follow_symlinks: bool = True) -> str:
        """Return the name of the user who owns the file."""
        from pwd import getpwuid

        return getpwuid(self.stat(follow_symlinks=follow_symlinks).st_uid).pw_name

    def group(self, *, follow_symlinks: bool = True) -> str:
        """Return the name of the file's group."""
        from grp import getgrgid

        return getgrgid(self.stat(follow_symlinks=follow_symlinks).st_gid).gr_name

    def open(self, mode: str = "r", buffering: int = -1, encoding: Any = None, errors: Any = None, newline: Any = None) -> Any:
        """Open the file, as the built-in open() does."""
        return _io.open(self, mode, buffering, encoding if "b" in mode else _io.text_encoding(encoding), errors, newline)

    def read_bytes(self) -> bytes:
        """Return the contents of the file."""
        with self.open(mode="rb") as file:
            return file.read()

    def read_text(self, encoding: Any = None, errors: Any = None, newline: Any = None) -> str:
        """Return the contents of the file as text."""
        with self.open(mode="r", encoding=_io.text_encoding(encoding), errors=errors, newline=newline) as file:
            return file.read()

    def write_bytes(self, data: Any) -> int:
        """Replace the contents of the file."""
        data = memoryview(data)  # data of the wrong type must not cost the old contents
        with self.open(mode="wb") as file:
            return file.write(data)

    def write_text(self, data: str, encoding: Any = None, errors: Any = None, newline: Any = None) -> int:
        """Replace the contents of the file with text."""
        if not isinstance(data, str):
            raise TypeError(f"data must be str, not {type(data).__name__}")
        with self.open(mode="w", encoding=_io.text_encoding(encoding), errors=errors, newline=newline) as file:
            return file.write(data)

    def iterdir(self) -> Any:
        """Iterate over the paths in a directory, in no certain order."""
        names = os.listdir(self)
        return (self._derive(posixpath.join(self._text, name)) for name in names)

    def _search(self, start: list[str], pattern: Any, case_sensitive: Any, recurse_symlinks: bool) -> Any:
        from glob import _no_recurse_symlinks, _StringGlobber

        anchor, names = self._coerce(pattern)._split()
        if anchor:
            raise NotImplementedError("Non-relative patterns are unsupported")
        if not start + names:
            raise ValueError(f"Unacceptable pattern: {self._coerce(pattern)!r}")
        folders_only = os.fspath(pattern)[-1:] in ("/", "")
        exact, pedantic = case_sensitive is None or case_sensitive, case_sensitive is not None
        globber = _StringGlobber("/", exact, pedantic, bool(recurse_symlinks) or _no_recurse_symlinks)
        select = globber.selector([""] * folders_only + (start + names)[::-1])
        return (self._derive(_tidy(text)) for text in select(self._text))

    def glob(self, pattern: Any, *, case_sensitive: Any = None, recurse_symlinks: bool = False) -> Any:
        """Iterate over the paths under this directory that fit a pattern."""
        sys.audit("pathlib.Path.glob", self, pattern)
        return self._search([], pattern, case_sensitive, recurse_symlinks)

    def rglob(self, pattern: Any, *, case_sensitive: Any = None, recurse_symlinks: bool = False) -> Any:
        """Like glob(), at any depth."""
        sys.audit("pathlib.Path.rglob", self, pattern)
        return self._search(["**"], pattern, case_sensitive, recurse_symlinks)

    def walk(self, top_down: bool = True, on_error: Any = None, follow_symlinks: bool = False) -> Any:
        """Like os.walk(). Unless they are followed, links to directories are listed as files."""
        sys.audit("pathlib.Path.walk", self, on_error, follow_symlinks)
        links: Any = follow_symlinks or os._walk_symlinks_as_files
        for text, folders, files in os.walk(str(self), top_down, on_error, links):
            yield self._derive(_tidy(text)), folders, files

    def touch(self, mode: int = 0o666, exist_ok: bool = True) -> None:
        """Make an empty file, or set the time of one that exists to now."""
        try:
            if exist_ok:
                return os.utime(self)
        except OSError:
            pass
        os.close(os.open(self, os.O_WRONLY | os.O_CREAT | os.O_EXCL * (not exist_ok), mode))

    def mkdir(self, mode: int = 0o777, parents: bool = False, exist_ok: bool = False) -> None:
        """Make the directory, and with parents those above it that are missing."""
        try:
            os.mkdir(self, mode)
        except OSError as error:
            if parents and isinstance(error, FileNotFoundError) and self.name:
                self.parent.mkdir(parents=True, exist_ok=True)
                self.mkdir(mode, exist_ok=exist_ok)
            elif not (exist_ok and self.is_dir()):
                raise

    def chmod(self, mode: int, *, follow_symlinks: bool = True) -> None:
        """Set the file's permissions."""
        os.chmod(self, mode, follow_symlinks=follow_symlinks)

    def lchmod(self, mode: int) -> None:
        """Like chmod(), for a symbolic link itself."""
        self.chmod(mode, follow_symlinks=False)

    def unlink(self, missing_ok: bool = False) -> None:
        """Remove the file or the link."""
        try:
            os.unlink(self)
        except FileNotFoundError if missing_ok else ():  # noqa: B030
            pass

    def rmdir(self) -> None:
        """Remove the directory, which must be empty."""
        os.rmdir(self)

    def rename(self, target: Any) -> Any:
        """Give the file another path, and return that."""
        os.rename(self, target)
        return self.with_segments(target)

    def replace(self, target: Any) -> Any:
        """Like rename(), and sure to replace a file that is there."""
        os.replace(self, target)
        return self.with_segments(target)

    def symlink_to(self, target: Any, target_is_directory: bool = False) -> None:
        """Make this path a symbolic link."""
        os.symlink(target, self, target_is_directory)

    def hardlink_to(self, target: Any) -> None:
        """Make this path another name of a file."""
        os.link(target, self)


class PosixPath(Path, PurePosixPath):
    """A path on a Unix machine."""

    __slots__ = ()


class WindowsPath(Path, PureWindowsPath):
    """A path on a Windows machine. pitu shows every system as Unix, so there is none."""

    __slots__ = ()

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        raise UnsupportedOperation(f"cannot instantiate {cls.__name__!r} on your system")


# The classes that nobody has extended, whose instances can be made without running their methods.
_PLAIN = PosixPath, PurePosixPath
