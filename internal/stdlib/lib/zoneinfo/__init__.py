"""The time zones of the IANA database: from the files on TZPATH, the package tzdata, or the copy that is built in."""

import posix

import _tzif
from _weakref import ref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

__all__ = ["ZoneInfo", "reset_tzpath", "available_timezones", "TZPATH", "ZoneInfoNotFoundError", "InvalidTZPathWarning"]

_USUAL_PATH = "/usr/share/zoneinfo", "/usr/lib/zoneinfo", "/usr/share/lib/zoneinfo", "/etc/zoneinfo"
# Package time wants a file to have a kind of local time, even if its rule says all.
_RULE_ONLY = b"TZif2" + bytes(31) + b"\0\0\0\1\0\0\0\4" + bytes(6) + b"UTC\0"
TZPATH: tuple[str, ...] = _USUAL_PATH


class ZoneInfoNotFoundError(KeyError):
    """No zone has that key."""


class InvalidTZPathWarning(RuntimeWarning):
    """PYTHONTZPATH names a relative folder."""


def _complaint(folders: Any) -> str | None:
    from os.path import isabs

    relative = "".join(f"\n    {folder}" for folder in folders if not isabs(folder))
    return relative and "Paths should be absolute but found the following relative paths:" + relative


def _path_from_environment(text: str | None) -> tuple[str, ...]:
    if not text:
        return _USUAL_PATH if text is None else ()
    import os
    import warnings

    if complaint := _complaint(folders := text.split(os.pathsep)):
        warnings.warn("Invalid paths specified in PYTHONTZPATH environment variable. " + complaint, InvalidTZPathWarning, 3)
    return tuple(filter(os.path.isabs, folders))


def reset_tzpath(to: Any = None) -> None:
    """Set TZPATH to a sequence of absolute folders, or back to what PYTHONTZPATH says."""
    global TZPATH
    import os

    if isinstance(to, (str, bytes)):
        raise TypeError(f"tzpaths must be a list or tuple, not {type(to)}: {to!r}")
    if to is not None and (complaint := _complaint(to)):
        raise ValueError(complaint)
    TZPATH = _path_from_environment(os.environ.get("PYTHONTZPATH")) if to is None else tuple(to)


if b"PYTHONTZPATH" in posix.environ:
    TZPATH = _path_from_environment(__import__("os").environ.get("PYTHONTZPATH"))


def _folders() -> list[str]:
    """List where zone files may be: on TZPATH, and in the package tzdata if that is installed."""
    try:
        return [*TZPATH, __import__("tzdata").__path__[0] + "/zoneinfo"]
    except ImportError:
        return [*TZPATH]


def _read(folders: Any, key: str) -> bytes | None:
    for folder in folders:
        try:
            with open(f"{posix.fspath(folder)}/{key}", "rb") as file:
                return file.read()
        except (OSError, UnicodeError):
            pass
    return None


def _check_key(key: str) -> None:
    steps = str.split(key, "/")
    if key.startswith("/"):
        raise ValueError(f"ZoneInfo keys may not be absolute paths, got: {key}")
    if steps[0] == ".." or key == ".":
        raise ValueError(f"ZoneInfo keys must refer to subdirectories of TZPATH, got: {key}")
    if not {"", ".", ".."}.isdisjoint(steps):
        raise ValueError(f"ZoneInfo keys must be normalized relative paths, got: {key}")


def _check_rule(text: bytes) -> None:
    """Refuse a bad POSIX rule, which package time would pass over in silence."""
    from _re import fullmatch

    name, fraction = rb"(?:[A-Za-z]+|<[-+\w]+>)", rb"(?::[0-5]\d){0,2}"
    offset, hour = rb"[-+]?(?:2[0-4]|[01]?\d)" + fraction, rb"[-+]?(?:16[0-7]|1[0-5]\d|0?\d?\d)" + fraction
    count = rb"(?:36[0-5]|3[0-5]\d|[0-2]?\d?\d)"
    change = rb",(?:M(?:1[0-2]|0?[1-9])\.[1-5]\.[0-6]|%s|J(?!0+\b)%s)(?:/%s)?" % (count, count, hour)
    if text and not fullmatch(b"%s(?:%s(?:%s(?:%s)?(?:%s){2})?)?" % (name, offset, name, offset, change), text):
        raise ValueError(f"Invalid TZ string: {text!r}")


class ZoneInfo(_tzif.Zone):
    """The time zone with a key such as 'Europe/Paris'. Equal keys give the same object."""

    __slots__ = "_cached", "_file_repr"
    _weak_cache: dict[str, Any] = {}
    _strong_cache: dict[str, Any] = {}  # the last few, oldest first

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls._weak_cache, cls._strong_cache = {}, {}

    @classmethod
    def _load(cls, key: str) -> Self:
        """Return a zone that is not among the last few. The base's __new__ calls this."""
        recent = cls._strong_cache
        if (zone := cls._weak_cache.get(key, lambda: None)()) is None:
            zone = cls.no_cache(key)
            zone._cached, cls._weak_cache[key] = True, ref(zone)
        if len(recent) >= 8:
            recent.pop(next(iter(recent)), None)
        return recent.setdefault(key, zone)

    @classmethod
    def _make(cls, key: str | None, data: bytes | None, file_repr: str | None = None) -> Self:
        if data is not None and not data.startswith(b"TZif"):
            raise ValueError("Invalid TZif file: magic not found")
        if data is not None and data[4:5] != b"\0" and data.endswith(b"\n") and file_repr:
            _check_rule(rule := data[:-1].rpartition(b"\n")[2])
            if not data[44 + 20 : 44 + 44].strip(b"\0") and data[44:48] == b"TZif":
                if not rule:
                    raise ValueError("No time zone information found.")
                data = _RULE_ONLY * 2 + b"\n" + rule + b"\n"
        zone = cls._read(key, data)
        zone._cached, zone._file_repr = False, file_repr
        return zone

    @classmethod
    def no_cache(cls, key: str) -> Self:
        """Load a zone afresh."""
        _check_key(key)
        data = _read(TZPATH, key) or _read(_folders()[len(TZPATH) :], key)
        try:
            # A program that chose its own folders gets no others.
            if data is not None or TZPATH == _USUAL_PATH:
                return cls._make(key, data)
        except KeyError:
            pass
        raise ZoneInfoNotFoundError(f"No time zone found with key {key}")

    @classmethod
    def from_file(cls, file_obj: Any, /, key: str | None = None) -> Self:
        """Load a zone from a binary file in the TZif format."""
        return cls._make(key, file_obj.read(), repr(file_obj))

    @classmethod
    def clear_cache(cls, *, only_keys: Any = None) -> None:
        """Forget the zones that were loaded, or those with some keys."""
        for key in list(cls._weak_cache) if only_keys is None else only_keys:
            cls._weak_cache.pop(key, None)
            cls._strong_cache.pop(key, None)

    @classmethod
    def _unpickle(cls, key: str, from_cache: bool, /) -> Self:
        return cls(key) if from_cache else cls.no_cache(key)

    def __reduce__(self) -> Any:
        if self._file_repr is not None:
            from pickle import PicklingError

            raise PicklingError("Cannot pickle a ZoneInfo file from a file stream.")
        return type(self)._unpickle, (self.key, self._cached)

    def __str__(self) -> str:
        return repr(self) if self.key is None else self.key

    def __repr__(self) -> str:
        name = "zoneinfo.ZoneInfo" if type(self) is ZoneInfo else type(self).__name__
        return f"{name}.from_file({self._file_repr})" if self.key is None else f"{name}(key={self.key!r})"


def available_timezones() -> set[str]:
    """Return the keys of the zones for which there are files."""
    import os

    keys = set()
    for root in _folders():
        for folder, inner, files in os.walk(root):
            if folder == os.fspath(root):
                inner[:] = set(inner) - {"posix", "right"}
            found = (os.path.relpath(os.path.join(folder, file), root).replace(os.sep, "/") for file in files)
            keys.update(key for key in found if (_read([root], key) or b"").startswith(b"TZif"))
    return keys - {"posixrules"}
