"""The names that PEP 249 asks of a database module."""

import _sqlite3
import datetime
from _collections_abc import Sequence as _Sequence
from _sqlite3 import *
from _warnings import warn as _warn
from typing import Any

paramstyle, apilevel = "qmark", "2.0"
sqlite_version_info = tuple(map(int, _sqlite3.sqlite_version.split(".")))
Date, Time, Timestamp, Binary = datetime.date, datetime.time, datetime.datetime, memoryview
_Sequence.register(_sqlite3.Row)


def TimestampFromTicks(ticks: float) -> datetime.datetime:
    """Return the local date and time, in whole seconds, of a time since 1970."""
    return Timestamp.fromtimestamp(ticks // 1)


def DateFromTicks(ticks: float) -> datetime.date:
    """Return the local date of a time since 1970."""
    return TimestampFromTicks(ticks).date()


def TimeFromTicks(ticks: float) -> datetime.time:
    """Return the local time of day of a time since 1970."""
    return TimestampFromTicks(ticks).time()


def _deprecated(role: str, function: Any) -> Any:
    advice = "see the sqlite3 documentation for suggested replacement recipes"

    def default(value: Any) -> Any:
        message = f"The default {role} is deprecated as of Python 3.12; {advice}"
        _warn(message, DeprecationWarning, 2, skip_file_prefixes=_sqlite3._HERE)
        return function(value)

    return default


def _read_timestamp(text: bytes) -> datetime.datetime:
    return Timestamp.fromisoformat(text.decode()).replace(tzinfo=None)


_sqlite3.register_adapter(Date, _deprecated("date adapter", Date.isoformat))
_sqlite3.register_adapter(Timestamp, _deprecated("datetime adapter", lambda moment: moment.isoformat(" ")))
_sqlite3.register_converter("date", _deprecated("date converter", lambda text: Date(*map(int, text.split(b"-")))))
_sqlite3.register_converter("timestamp", _deprecated("timestamp converter", _read_timestamp))


def __getattr__(name: str) -> Any:
    if name not in ("version", "version_info"):
        raise AttributeError(f"module 'sqlite3' has no attribute {name!r}")
    _warn(f"{name} is deprecated and will be removed in Python 3.14", DeprecationWarning, 2)
    return "2.6.0" if name == "version" else (2, 6, 0)
