"""Issues warnings, and filters and shows them. The filters are applied in _warnings."""

import sys
from _lazy import defer as _defer
from _warnings import _defaultaction, _filters_mutated, _onceregistry, filters, warn, warn_explicit
from typing import Any

__all__ = (
    "warn warn_explicit showwarning formatwarning filterwarnings simplefilter resetwarnings catch_warnings deprecated"
).split()

_defer(globals(), "_warnings_deprecated", "deprecated")

defaultaction, onceregistry = _defaultaction, _onceregistry
_ACTIONS = "default", "always", "ignore", "module", "once", "error"
_DEPRECATED_MSG = "{name!r} is deprecated and slated for removal in Python {remove}"


class WarningMessage:
    """A warning that has passed the filters."""

    _WARNING_DETAILS = "message", "category", "filename", "lineno", "file", "line", "source"

    def __init__(
        self, message: Any, category: Any, filename: Any, lineno: Any, file: Any = None, line: Any = None, source: Any = None
    ) -> None:
        self.message, self.category, self.filename, self.lineno = message, category, filename, lineno
        self.file, self.line, self.source = file, line, source
        self._category_name = category.__name__ if category else None

    def __str__(self) -> str:
        return (
            f"{{message : {self.message!r}, category : {self._category_name!r}, filename : {self.filename!r}, "
            f"lineno : {self.lineno}, line : {self.line!r}}}"
        )


def formatwarning(message: Any, category: Any, filename: Any, lineno: Any, line: Any = None) -> str:
    """Return the text of a warning, with its line of source."""
    if line is None:
        try:
            from linecache import getline

            line = getline(filename, lineno)
        except Exception:  # a warning is worth showing without its source
            line = None
    return f"{filename}:{lineno}: {category.__name__}: {message}\n" + (f"  {line.strip()}\n" if line else "")


def showwarning(message: Any, category: Any, filename: Any, lineno: Any, file: Any = None, line: Any = None) -> None:
    """Write a warning to a file, by default sys.stderr. A program may replace this function."""
    _showwarnmsg_impl(WarningMessage(message, category, filename, lineno, file, line))


_showwarning_orig, _formatwarning_orig = showwarning, formatwarning


def _showwarnmsg_impl(msg: WarningMessage) -> None:
    file = sys.stderr if msg.file is None else msg.file
    if file is None:
        return
    formatter = globals().get("formatwarning", _formatwarning_orig)
    text = formatter(msg.message, msg.category, msg.filename, msg.lineno, msg.line)
    if msg.source is not None and formatter is _formatwarning_orig:
        text += f"{msg.category.__name__}: Enable tracemalloc to get the object allocation traceback\n"
    try:
        file.write(text)
    except OSError:
        pass


def _showwarnmsg(msg: WarningMessage) -> None:
    """Show a warning. _warnings calls this."""
    show = globals().get("showwarning", _showwarning_orig)
    if show is _showwarning_orig:
        _showwarnmsg_impl(msg)
    elif callable(show):
        show(msg.message, msg.category, msg.filename, msg.lineno, msg.file, msg.line)
    else:
        raise TypeError("warnings.showwarning() must be set to a function or method")


def _add_filter(action: str, message: Any, category: Any, module: Any, lineno: Any, append: bool) -> None:
    if action not in _ACTIONS:
        raise ValueError(f"invalid action: {action!r}")
    if not isinstance(lineno, int):
        raise TypeError("lineno must be an int")
    if lineno < 0:
        raise ValueError("lineno must be an int >= 0")
    entry = action, message, category, module, lineno
    if not append:
        filters[:] = [entry, *[other for other in filters if other != entry]]
    elif entry not in filters:
        filters.append(entry)
    _filters_mutated()


def filterwarnings(
    action: str, message: Any = "", category: Any = Warning, module: Any = "", lineno: int = 0, append: bool = False
) -> None:
    """Add a filter. message and module are regular expressions that must match at the start."""
    if not isinstance(message, str):
        raise TypeError("message must be a string")
    if not (isinstance(category, type) and issubclass(category, Warning)):
        raise TypeError("category must be a Warning subclass")
    if not isinstance(module, str):
        raise TypeError("module must be a string")
    if message or module:
        import re

        message, module = message and re.compile(message, re.IGNORECASE), module and re.compile(module)
    _add_filter(action, message or None, category, module or None, lineno, append)


def simplefilter(action: str, category: Any = Warning, lineno: int = 0, append: bool = False) -> None:
    """Add a filter for every message and module."""
    _add_filter(action, None, category, None, lineno, append)


def resetwarnings() -> None:
    """Remove all filters."""
    filters.clear()
    _filters_mutated()


class catch_warnings:
    """Restores the filters and showwarning after a block. With record, gives a list of the block's warnings."""

    def __init__(
        self,
        *,
        record: bool = False,
        module: Any = None,
        action: Any = None,
        category: Any = Warning,
        lineno: int = 0,
        append: bool = False,
    ) -> None:
        self._record, self._module, self._entered = record, module or sys.modules["warnings"], False
        self._filter = None if action is None else (action, category, lineno, append)

    def __repr__(self) -> str:
        shown = ["record=True"] * self._record + [f"module={self._module!r}"] * (self._module is not sys.modules["warnings"])
        return f"{type(self).__name__}({', '.join(shown)})"

    def __enter__(self) -> Any:
        if self._entered:
            raise RuntimeError(f"Cannot enter {self!r} twice")
        module, self._entered = self._module, True
        self._filters, self._showwarning, self._sink = module.filters, module.showwarning, module._showwarnmsg_impl
        module.filters = list(module.filters)
        module._filters_mutated()
        if self._filter:
            module.simplefilter(*self._filter)
        if not self._record:
            return None
        caught: list[WarningMessage] = []
        module.showwarning, module._showwarnmsg_impl = module._showwarning_orig, caught.append
        return caught

    def __exit__(self, *exc_info: Any) -> None:
        if not self._entered:
            raise RuntimeError(f"Cannot exit {self!r} without entering first")
        module = self._module
        module.filters, module.showwarning, module._showwarnmsg_impl = self._filters, self._showwarning, self._sink
        module._filters_mutated()


def _deprecated(name: str, message: str = _DEPRECATED_MSG, *, remove: Any, _version: Any = sys.version_info) -> None:
    """Warn that a part of the standard library goes in the version remove."""
    version, now = f"{remove[0]}.{remove[1]}", tuple(_version[:2])
    if now > remove or now == remove and _version[3] != "alpha":
        raise RuntimeError(f"{name!r} was slated for removal after Python {version} alpha")
    warn(message.format(name=name, remove=version), DeprecationWarning, 3)


def _is_internal_frame(frame: Any) -> bool:
    return "importlib" in frame.f_code.co_filename and "_bootstrap" in frame.f_code.co_filename


def _warn_unawaited_coroutine(coro: Any) -> None:
    text = f"coroutine '{coro.__qualname__}' was never awaited"
    if coro.cr_origin is not None:
        from traceback import format_list

        calls = "".join(format_list([(*call, None) for call in coro.cr_origin[::-1]]))
        text += f"\nCoroutine created at (most recent call last)\n{calls}".rstrip("\n")
    warn(text, RuntimeWarning, 2, coro)


class _OptionError(Exception):
    """A fault in a -W option."""


def _getaction(action: str) -> str:
    for name in _ACTIONS:
        if name.startswith("always" if action == "all" else action):
            return name
    raise _OptionError(f"invalid action: {action!r}")


def _getcategory(category: str) -> Any:
    home, _, name = (category or "Warning").rpartition(".")
    try:
        found = getattr(__import__(home or "builtins", fromlist=[name]), name, None)
    except ImportError:
        raise _OptionError(f"invalid module name: {home!r}") from None
    if found is None:
        raise _OptionError(f"unknown warning category: {category!r}")
    if not (isinstance(found, type) and issubclass(found, Warning)):
        raise _OptionError(f"invalid warning category: {category!r}")
    return found


def _setoption(arg: str) -> None:
    """Add the filter action:message:category:module:line, of which any part may be empty."""
    if arg.count(":") > 4:
        raise _OptionError(f"too many fields (max 5): {arg!r}")
    action, message, category, module, line = [part.strip() for part in (arg + "::::").split(":")[:5]]
    action, category = _getaction(action), _getcategory(category)
    if line and not line.isdecimal():
        raise _OptionError(f"invalid lineno {line!r}")
    if message or module:
        from re import escape

        message, module = escape(message), module and escape(module) + r"\Z"
    filterwarnings(action, message, category, module, int(line or 0))


def _processoptions(args: Any) -> None:
    for option in args:
        try:
            _setoption(option)
        except _OptionError as fault:
            print(f"Invalid -W option ignored: {fault}", file=sys.stderr)


_processoptions(sys.warnoptions)
