"""Handlers for signals. This is _signal, with enumerations for its numbers."""

import _signal
from _signal import *
from enum import IntEnum as _IntEnum
from typing import Any

Signals: Any = _IntEnum._convert_("Signals", __name__, lambda name: name[:3] == "SIG" and name[3:].isalnum() or name[:5] == "CTRL_")
Handlers: Any = _IntEnum._convert_("Handlers", __name__, lambda name: name in ("SIG_DFL", "SIG_IGN"))


def _named(value: Any, kind: Any) -> Any:
    return kind._value2member_map_.get(value, value) if type(value) is int else value


def _named_set(numbers: Any) -> set[Any]:
    return {_named(number, Signals) for number in numbers}


def signal(signalnum: int, handler: Any) -> Any:
    """Set what a signal does: SIG_DFL, SIG_IGN, or a call of handler(number, frame). Return what it did before."""
    return _named(_signal.signal(signalnum, int(handler) if isinstance(handler, Handlers) else handler), Handlers)


def getsignal(signalnum: int) -> Any:
    """Return what a signal does."""
    return _named(_signal.getsignal(signalnum), Handlers)


def valid_signals() -> set[Any]:
    """Return the signals that this system has."""
    return _named_set(_signal.valid_signals())


if hasattr(_signal, "pthread_sigmask"):
    Sigmasks = _IntEnum._convert_("Sigmasks", __name__, lambda name: name in ("SIG_BLOCK", "SIG_UNBLOCK", "SIG_SETMASK"))

    def pthread_sigmask(how: int, mask: Any) -> set[Any]:
        """Change which signals are blocked, and return those that were."""
        return _named_set(_signal.pthread_sigmask(how, mask))


if hasattr(_signal, "sigpending"):

    def sigpending() -> set[Any]:
        """Return the blocked signals that have arrived."""
        return _named_set(_signal.sigpending())


if hasattr(_signal, "sigwait"):

    def sigwait(sigset: Any) -> Any:
        """Wait for one of some signals, and return it."""
        return _named(_signal.sigwait(sigset), Signals)
