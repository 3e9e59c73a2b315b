"""Extracts, formats and prints tracebacks. The layout is the interpreter's own, by way of _traceback."""

from __future__ import annotations

import _traceback
import linecache
import sys
from _types import CodeType as _CodeType
from _types import SimpleNamespace as _Namespace
from typing import Any

__all__ = """
    extract_stack extract_tb format_exception format_exception_only format_list format_stack format_tb print_exc
    format_exc print_exception print_last print_stack print_tb clear_frames FrameSummary StackSummary
    TracebackException walk_stack walk_tb
""".split()

_RECURSIVE_CUTOFF = 3
BUILTIN_EXCEPTION_LIMIT = object()  # as a limit, keeps the last sys.tracebacklimit entries, and not the first
_NO_SPAN = None, None, None


class _Sentinel:
    def __repr__(self) -> str:
        return "<implicit>"


_sentinel: Any = _Sentinel()


def _safe_string(value: Any, what: str, func: Any = str) -> str:
    try:
        return func(value)
    except BaseException:
        return f"<{what} {func.__name__}() failed>"


def _painted(text: str, style: str, colorize: bool) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if colorize else text


def _format_final_exc_line(etype: Any, value: Any, *, insert_final_newline: bool = True, colorize: bool = False) -> str:
    message = "" if value is None else _safe_string(value, "exception")
    line = _painted(str(etype), "1;35", colorize) + (message and ": " + _painted(message, "35", colorize))
    return line + "\n" * insert_final_newline


class FrameSummary:
    """One entry of a stack: a file, a line, a function, and perhaps the reprs of its variables."""

    __slots__ = "filename", "lineno", "end_lineno", "colno", "end_colno", "name", "locals", "_lines"

    def __init__(
        self,
        filename: str,
        lineno: Any,
        name: str,
        *,
        lookup_line: bool = True,
        locals: Any = None,
        line: Any = None,
        end_lineno: Any = None,
        colno: Any = None,
        end_colno: Any = None,
    ) -> None:
        self.filename, self.lineno, self.name, self._lines = filename, lineno, name, line
        self.end_lineno, self.colno, self.end_colno = lineno if end_lineno is None else end_lineno, colno, end_colno
        self.locals = {name: _safe_string(value, "local", repr) for name, value in locals.items()} if locals else None
        if lookup_line:
            self._source()

    def _source(self) -> Any:
        """Return all the lines that the entry spans."""
        if self._lines is None and self.lineno is not None:
            lines = linecache.getlines(self.filename)[max(self.lineno - 1, 0) : max(self.end_lineno, self.lineno)]
            self._lines = "\n".join([line.rstrip() for line in lines]) + "\n"
        return self._lines

    _original_lines = property(_source)

    @property
    def line(self) -> Any:
        """The first line of source, without the space around it."""
        source = self._source()
        return source and source.partition("\n")[0].strip()

    def __iter__(self) -> Any:
        return iter((self.filename, self.lineno, self.name, self.line))

    def __getitem__(self, pos: Any) -> Any:
        return tuple(self)[pos]

    def __len__(self) -> int:
        return 4

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, FrameSummary):
            return all(getattr(self, name) == getattr(other, name) for name in ("filename", "lineno", "name", "locals"))
        return tuple(self) == other if isinstance(other, tuple) else NotImplemented

    def __repr__(self) -> str:
        return f"<FrameSummary file {self.filename}, line {self.lineno} in {self.name}>"


def walk_stack(f: Any) -> Any:
    """Yield each frame with its line, from f outward."""
    if f is None:
        # As in CPython, this starts where the caller of StackSummary.extract() would be, whoever consumes it.
        f, by_extract = sys._getframe(1), sys._getframe(1).f_globals is globals()
        for _ in range(0 if by_extract else 3):
            f = f and f.f_back
        while by_extract and f is not None and f.f_globals is globals():
            f = f.f_back
    while f is not None:
        yield f, f.f_lineno
        f = f.f_back


def walk_tb(tb: Any) -> Any:
    """Yield each frame of a traceback with its line, from the outermost inward."""
    return ((frame, position[0]) for frame, position in _walk_tb_with_full_positions(tb, False))


def _position(code: Any, offset: int) -> Any:
    if isinstance(code, _CodeType):
        return _traceback.position(code, offset)
    return list(code.co_positions())[offset // 2] if offset >= 0 else (None, *_NO_SPAN)  # programs imitate frames


def _walk_tb_with_full_positions(tb: Any, spans: bool = True) -> Any:
    while tb is not None:
        line, *span = _position(tb.tb_frame.f_code, tb.tb_lasti) if spans else (None, *_NO_SPAN)
        yield tb.tb_frame, (tb.tb_lineno if line is None else line, *span)
        tb = tb.tb_next


def _limited(entries: Any, limit: Any) -> Any:
    if limit is None or limit is BUILTIN_EXCEPTION_LIMIT:
        most = getattr(sys, "tracebacklimit", None)
        limit = most and max(most, 0) * (1 if limit is None else -1)
    if limit is None:
        return entries
    return list(entries)[limit:] if limit < 0 else [entry for _, entry in zip(range(limit), entries, strict=False)]


class StackSummary(list):
    """A list of FrameSummary, which keeps no frames alive."""

    @classmethod
    def extract(klass, frame_gen: Any, *, limit: Any = None, lookup_lines: bool = True, capture_locals: bool = False) -> Any:
        """Make one from pairs of a frame and its line."""
        entries = ((frame, (line, *_NO_SPAN)) for frame, line in frame_gen)
        return klass._extract_from_extended_frame_gen(entries, limit=limit, lookup_lines=lookup_lines, capture_locals=capture_locals)

    @classmethod
    def _extract_from_extended_frame_gen(
        klass, frame_gen: Any, *, limit: Any = None, lookup_lines: bool = True, capture_locals: bool = False
    ) -> Any:
        stack, checked = klass(), set()
        for frame, (line, end_line, column, end_column) in _limited(frame_gen, limit):
            file, variables = frame.f_code.co_filename, frame.f_locals if capture_locals else None
            if file not in checked:
                checked.add(file)
                linecache.checkcache(file)
                linecache.lazycache(file, frame.f_globals)
            entry = FrameSummary(file, line, frame.f_code.co_name, lookup_line=False, locals=variables, end_lineno=end_line)
            entry.colno, entry.end_colno = column, end_column
            if lookup_lines:
                entry._source()
            stack.append(entry)
        return stack

    @classmethod
    def from_list(klass, a_list: Any) -> Any:
        """Make one from FrameSummary objects, or from tuples of a file, a number, a function and a line."""
        return StackSummary([e if isinstance(e, FrameSummary) else FrameSummary(*e[:3], line=e[3]) for e in a_list])

    def format_frame_summary(self, frame_summary: Any, **kwargs: Any) -> Any:
        """Return the text of one entry. An override may return None to leave the entry out."""
        entry, colorize = frame_summary, kwargs.get("colorize", False)
        source = entry._source() if entry.line else ""
        columns = (-1, -1) if entry.colno is None or entry.end_colno is None else (entry.colno, entry.end_colno)
        text = _traceback.entry(str(entry.filename), str(entry.lineno), str(entry.name), source, *columns, colorize)
        return text + "".join([f"    {name} = {value}\n" for name, value in sorted((entry.locals or {}).items())])

    def format(self, **kwargs: Any) -> list[str]:
        """Return the text of each entry. A long run of the same one is cut short."""
        from itertools import groupby

        texts = [(entry, self.format_frame_summary(entry, colorize=kwargs.get("colorize", False))) for entry in self]
        shown = []
        for _, group in groupby([pair for pair in texts if pair[1] is not None], lambda pair: (pair[0].filename, pair[0].lineno, pair[0].name)):
            run = [text for _, text in group]
            shown += run[:_RECURSIVE_CUTOFF]
            if (more := len(run) - _RECURSIVE_CUTOFF) > 0:
                shown.append(f"  [Previous line repeated {more} more time{'s' * (more > 1)}]\n")
        return shown


_SYNTAX_FIELDS = "filename", "lineno", "end_lineno", "text", "offset", "end_offset", "msg"


class TracebackException:
    """All that is needed to print an exception, without keeping it or its frames alive."""

    def __init__(
        self,
        exc_type: Any,
        exc_value: Any,
        exc_traceback: Any,
        *,
        limit: Any = None,
        lookup_lines: bool = True,
        capture_locals: bool = False,
        compact: bool = False,
        max_group_width: int = 15,
        max_group_depth: int = 10,
        save_exc_type: bool = True,
        _seen: Any = None,
    ) -> None:
        options = {"limit": limit, "lookup_lines": lookup_lines, "capture_locals": capture_locals}
        self.stack = StackSummary._extract_from_extended_frame_gen(_walk_tb_with_full_positions(exc_traceback), **options)
        self.max_group_width, self.max_group_depth = max_group_width, max_group_depth
        self._exc_type, self._have_exc_type = exc_type if save_exc_type else None, exc_type is not None
        self.exc_type_qualname = getattr(exc_type, "__qualname__", None)
        self.exc_type_module = getattr(exc_type, "__module__", None)
        self._str = _safe_string(exc_value, "exception")
        self._is_syntax_error = self._have_exc_type and issubclass(exc_type, SyntaxError)
        if self._is_syntax_error:
            for name in _SYNTAX_FIELDS:
                value = getattr(exc_value, name)
                setattr(self, name, str(value) if name.endswith("lineno") and value is not None else value)
        elif isinstance(exc_value, (AttributeError, ImportError, NameError)):
            self._str += _traceback.suggestion(exc_value, exc_traceback)
        try:
            self.__notes__ = getattr(exc_value, "__notes__", None)
        except Exception as error:
            self.__notes__ = [f"Ignored error getting __notes__: {_safe_string(error, '__notes__', repr)}"]
        self.__suppress_context__ = exc_value is not None and exc_value.__suppress_context__
        self.__cause__: Any = None
        self.__context__: Any = None
        self.exceptions: Any = None
        if _seen is None and exc_value is not None:
            _capture_related(self, exc_value, compact, dict(options, max_group_width=max_group_width, max_group_depth=max_group_depth))

    @classmethod
    def from_exception(cls, exc: BaseException, *args: Any, **kwargs: Any) -> Any:
        """Make one from an exception and its own traceback."""
        return cls(type(exc), exc, exc.__traceback__, *args, **kwargs)

    @property
    def exc_type(self) -> Any:
        """Deprecated: the class of the exception."""
        from _warnings import warn

        warn("Deprecated in 3.13. Use exc_type_str instead.", DeprecationWarning, 2)
        return self._exc_type

    @property
    def exc_type_str(self) -> Any:
        """The name of the exception's class, as it is printed."""
        module = self.exc_type_module if isinstance(self.exc_type_module, str) else "<unknown>"
        plain = module in ("__main__", "builtins") or not self._have_exc_type
        return self.exc_type_qualname if plain else f"{module}.{self.exc_type_qualname}"

    def __eq__(self, other: Any) -> Any:
        return vars(self) == vars(other) if isinstance(other, TracebackException) else NotImplemented

    def __str__(self) -> str:
        return self._str

    def format_exception_only(self, *, show_group: bool = False, _depth: int = 0, **kwargs: Any) -> Any:
        """Yield the lines that follow the stack: the class, the message and the notes."""
        colorize, margin, message = kwargs.get("colorize", False), "   " * _depth, self._str
        lines: list[str] = []
        if self._is_syntax_error:
            *lines, message = _traceback.syntax_error(_Namespace(**{name: getattr(self, name) for name in _SYNTAX_FIELDS}), colorize)
        last = _format_final_exc_line(self.exc_type_str, message, insert_final_newline=False, colorize=colorize)
        lines += [part + "\n" for part in (last.split("\n") if _depth else [last])]
        notes = self.__notes__
        if isinstance(notes, (list, tuple)) or _is_sequence(notes):
            lines += [part + "\n" for note in notes for part in _safe_string(note, "note").split("\n")]
        elif notes is not None:
            lines.append(_safe_string(notes, "__notes__", repr) + "\n")
        yield from [margin + line for line in lines]
        for inner in show_group and self.exceptions or ():
            yield from inner.format_exception_only(show_group=True, _depth=_depth + 1, colorize=colorize)

    def format(self, *, chain: bool = True, **kwargs: Any) -> Any:
        """Yield the whole report in pieces, after those of the exceptions that led to it if chain is set."""
        colorize = kwargs.get("colorize", False)

        def parts(entry: Any) -> Any:
            earlier = (entry.__cause__, None if entry.__suppress_context__ else entry.__context__) if chain else (None, None)
            stack = entry.stack.format(colorize=colorize) if entry.stack else None
            return *earlier, entry.exceptions, stack, list(entry.format_exception_only(colorize=colorize))

        yield from _traceback.lay_out(self, parts, self.max_group_width, self.max_group_depth)

    def print(self, *, file: Any = None, chain: bool = True, **kwargs: Any) -> None:
        """Write the whole report, by default to standard error."""
        _write(self.format(chain=chain, colorize=kwargs.get("colorize", False)), file)


def _is_sequence(notes: Any) -> bool:
    if notes is None or isinstance(notes, (str, bytes)):
        return False
    from _collections_abc import Sequence

    return isinstance(notes, Sequence)


def _capture_related(first: TracebackException, exception: BaseException, compact: bool, options: Any) -> None:
    """Fill in the causes, contexts and members, without recursion: a chain may be of any length."""
    pending, seen = [(first, exception)], {id(exception)}

    def captured(related: Any, even_if_seen: bool = False) -> Any:
        if related is None or id(related) in seen and not even_if_seen:
            return None
        seen.add(id(related))
        pending.append((TracebackException.from_exception(related, _seen=seen, **options), related))
        return pending[-1][0]

    while pending:
        summary, exception = pending.pop()
        summary.__cause__ = captured(exception.__cause__)
        if not compact or summary.__cause__ is None and not exception.__suppress_context__:
            summary.__context__ = captured(exception.__context__)
        if isinstance(exception, BaseExceptionGroup):
            summary.exceptions = [captured(member, True) for member in exception.exceptions]


def _write(pieces: Any, file: Any) -> None:
    for piece in pieces:
        print(piece, end="", file=sys.stderr if file is None else file)


def _summary(exc: Any, value: Any, tb: Any, limit: Any) -> TracebackException:
    if (value is _sentinel) != (tb is _sentinel):
        raise ValueError("Both or neither of value and tb must be given")
    if value is _sentinel:
        if exc is not None and not isinstance(exc, BaseException):
            raise TypeError(f"Exception expected for value, {type(exc).__name__} found")
        value, tb = exc, getattr(exc, "__traceback__", None)
    return TracebackException(type(value), value, tb, limit=limit, compact=True)


def format_exception(
    exc: Any, /, value: Any = _sentinel, tb: Any = _sentinel, limit: Any = None, chain: bool = True, **kwargs: Any
) -> list[str]:
    """Return the report of an exception, in pieces that each end in a newline."""
    return list(_summary(exc, value, tb, limit).format(chain=chain, colorize=kwargs.get("colorize", False)))


def print_exception(
    exc: Any, /, value: Any = _sentinel, tb: Any = _sentinel, limit: Any = None, file: Any = None, chain: bool = True, **kwargs: Any
) -> None:
    """Write the report of an exception, by default to standard error."""
    _summary(exc, value, tb, limit).print(file=file, chain=chain, colorize=kwargs.get("colorize", False))


def format_exception_only(exc: Any, /, value: Any = _sentinel, *, show_group: bool = False, **kwargs: Any) -> list[str]:
    """Return the lines of an exception's report that follow the stack."""
    summary = _summary(exc, exc if value is _sentinel else value, None, 0)
    return list(summary.format_exception_only(show_group=show_group, colorize=kwargs.get("colorize", False)))


def _print_exception_bltin(exc: Any, /) -> None:
    from _colorize import can_colorize

    print_exception(exc, limit=BUILTIN_EXCEPTION_LIMIT, file=sys.stderr or sys.__stderr__, colorize=can_colorize())


def format_exc(limit: Any = None, chain: bool = True) -> str:
    """Return the report of the exception that is being handled."""
    return "".join(format_exception(sys.exception(), limit=limit, chain=chain))


def print_exc(limit: Any = None, file: Any = None, chain: bool = True) -> None:
    """Write the report of the exception that is being handled."""
    print_exception(sys.exception(), limit=limit, file=file, chain=chain)


def print_last(limit: Any = None, file: Any = None, chain: bool = True) -> None:
    """Write the report of the last exception that reached the prompt."""
    if hasattr(sys, "last_exc"):
        return print_exception(sys.last_exc, limit=limit, file=file, chain=chain)
    if not hasattr(sys, "last_type"):
        raise ValueError("no last exception")
    print_exception(sys.last_type, sys.last_value, sys.last_traceback, limit, file, chain)


def extract_tb(tb: Any, limit: Any = None) -> Any:
    """Return the StackSummary of a traceback."""
    return StackSummary._extract_from_extended_frame_gen(_walk_tb_with_full_positions(tb), limit=limit)


def extract_stack(f: Any = None, limit: Any = None) -> Any:
    """Return the StackSummary of the calls that led to a frame, by default the caller's."""
    return StackSummary(StackSummary.extract(walk_stack(f or sys._getframe(1)), limit=limit)[::-1])


def format_list(extracted_list: Any) -> list[str]:
    """Return the text of each entry of a stack."""
    return StackSummary.from_list(extracted_list).format()


def print_list(extracted_list: Any, file: Any = None) -> None:
    """Write the entries of a stack."""
    _write(format_list(extracted_list), file)


def format_tb(tb: Any, limit: Any = None) -> list[str]:
    """Return the text of each entry of a traceback."""
    return extract_tb(tb, limit).format()


def print_tb(tb: Any, limit: Any = None, file: Any = None) -> None:
    """Write the entries of a traceback."""
    _write(format_tb(tb, limit), file)


def format_stack(f: Any = None, limit: Any = None) -> list[str]:
    """Return the text of each call that led to a frame."""
    return extract_stack(f or sys._getframe(1), limit).format()


def print_stack(f: Any = None, limit: Any = None, file: Any = None) -> None:
    """Write the calls that led to a frame."""
    _write(format_stack(f or sys._getframe(1), limit), file)


def clear_frames(tb: Any) -> None:
    """Drop the variables of each frame in a traceback that has finished."""
    for frame, _ in walk_tb(tb):
        try:
            frame.clear()
        except RuntimeError:
            continue
