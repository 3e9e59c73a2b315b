"""Logs events: loggers make records, filters pick among them, formatters word them, and handlers send them on."""

from __future__ import annotations

import atexit
import os
import sys
import time
import weakref
from _logging_formats import (
    _STYLES,
    BASIC_FORMAT,
    BufferingFormatter,
    Formatter,
    PercentStyle,
    StrFormatStyle,
    StringTemplateStyle,
    _defaultFormatter,
)
from _thread import RLock as _RLock
from _thread import _get_main_thread_ident, get_ident
from _types import GenericAlias as _GenericAlias
from typing import Any

__all__ = """
    BASIC_FORMAT BufferingFormatter CRITICAL DEBUG ERROR FATAL FileHandler Filter Formatter Handler INFO LogRecord
    Logger LoggerAdapter NOTSET NullHandler StreamHandler WARN WARNING addLevelName basicConfig captureWarnings
    critical debug disable error exception fatal getLevelName getLogger getLoggerClass info log makeLogRecord
    setLoggerClass shutdown warn warning getLogRecordFactory setLogRecordFactory lastResort raiseExceptions
    getLevelNamesMapping getHandlerByName getHandlerNames
""".split()

raiseExceptions = logThreads = logMultiprocessing = logProcesses = logAsyncioTasks = True

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = range(0, 60, 10)
FATAL, WARN = CRITICAL, WARNING
_nameToLevel = {name: globals()[name] for name in "CRITICAL FATAL ERROR WARN WARNING INFO DEBUG NOTSET".split()}
_levelToName = {level: name for name, level in _nameToLevel.items() if name not in ("FATAL", "WARN")}

_startTime = time.time_ns()
_lock = _RLock()  # guards the tree of loggers and the lists of handlers
_srcfile: Any = sys._getframe().f_code.co_filename
_handlers: Any = weakref.WeakValueDictionary()  # by name
_handlerList: list[Any] = []  # weak references to all, to close them at exit


def __getattr__(name: str) -> Any:
    # Programs reach these modules through this one, as the Lib's imports them all.
    if name not in ("collections", "io", "re", "threading", "traceback", "warnings"):
        raise AttributeError(f"module 'logging' has no attribute {name!r}")
    return __import__(name)


def getLevelNamesMapping() -> dict[str, int]:
    """Return the levels by their names."""
    return dict(_nameToLevel)


def getLevelName(level: Any) -> Any:
    """Return the name of a level, or the level that has a name."""
    return _levelToName[level] if level in _levelToName else _nameToLevel.get(level, f"Level {level}")


def addLevelName(level: int, levelName: str) -> None:
    """Give a level a name."""
    _levelToName[level], _nameToLevel[levelName] = levelName, level


def _checkLevel(level: Any) -> int:
    if isinstance(level, int):
        return level
    if str(level) != level:
        raise TypeError(f"Level not an integer or a valid string: {level!r}")
    if level not in _nameToLevel:
        raise ValueError(f"Unknown level: {level!r}")
    return _nameToLevel[level]


def currentframe() -> Any:
    """Return the frame of the caller."""
    return sys._getframe(1)


def _is_internal_frame(frame: Any) -> bool:
    filename = frame.f_code.co_filename
    return filename == _srcfile or "_bootstrap" in filename and "importlib" in filename


def _is_mapping(thing: Any) -> bool:
    from _collections_abc import Mapping

    return isinstance(thing, Mapping)


def _name_of_current(module: str, function: str) -> Any:
    """Return the name of the running process or task, if its module is in use at all."""
    try:
        running = getattr(sys.modules[module], function)()
        return running.get_name() if module == "asyncio" else running.name
    except Exception:  # there is none, or the module is still loading
        return None


_file_names: dict[Any, Any] = {}


def _name_file(path: Any) -> tuple[Any, Any]:
    """Return the names of a file and of its module, and remember them."""
    name = os.path.basename(path)
    names = name, os.path.splitext(name)[0]
    if len(_file_names) < 1000:
        _file_names[path] = names
    return names


class LogRecord:
    """One event, with where and when it happened."""

    def __init__(
        self,
        name: Any,
        level: Any,
        pathname: Any,
        lineno: Any,
        msg: Any,
        args: Any,
        exc_info: Any,
        func: Any = None,
        sinfo: Any = None,
        **kwargs: Any,
    ) -> None:
        now, modules = time.time_ns(), sys.modules
        if args and len(args) == 1 and type(args[0]) not in (str, int, float) and _is_mapping(args[0]) and args[0]:
            args = args[0]  # for a message with %(name)s
        self.name, self.msg, self.args = name, msg, args
        self.levelname, self.levelno, self.pathname = getLevelName(level), level, pathname
        try:
            self.filename, self.module = _file_names.get(pathname) or _name_file(pathname)
        except TypeError:
            self.filename, self.module = pathname, "Unknown module"
        self.exc_info, self.exc_text, self.stack_info = exc_info, None, sinfo
        self.lineno, self.funcName, self.created = lineno, func, now / 1e9
        # The float may have been rounded up into the next second.
        self.msecs = float(now // 1_000_000 % 1000) if int(self.created) == now // 1_000_000_000 else 0.0
        self.relativeCreated = (now - _startTime) / 1e6
        self.thread = get_ident() if logThreads else None
        if "threading" in modules or self.thread != _get_main_thread_ident():
            self.threadName = (modules.get("threading") or __import__("threading")).current_thread().name if logThreads else None
        else:
            self.threadName = "MainThread"
        self.processName = "MainProcess" if logMultiprocessing else None
        if logMultiprocessing and "multiprocessing" in modules:
            self.processName = _name_of_current("multiprocessing", "current_process") or self.processName
        self.process = os.getpid() if logProcesses else None
        self.taskName = _name_of_current("asyncio", "current_task") if logAsyncioTasks and "asyncio" in modules else None

    def __repr__(self) -> str:
        return f'<LogRecord: {self.name}, {self.levelno}, {self.pathname}, {self.lineno}, "{self.msg}">'

    def getMessage(self) -> str:
        """Return the message with its arguments put in."""
        return str(self.msg) % self.args if self.args else str(self.msg)


_logRecordFactory: Any = LogRecord


def setLogRecordFactory(factory: Any) -> None:
    """Set what is called to make a record."""
    global _logRecordFactory
    _logRecordFactory = factory


def getLogRecordFactory() -> Any:
    """Return what is called to make a record."""
    return _logRecordFactory


def makeLogRecord(dict: Any) -> Any:
    """Return a record that has the items of a dict for its attributes."""
    record = _logRecordFactory(None, None, "", 0, "", (), None, None)
    vars(record).update(dict)
    return record


class Filter:
    """Lets through the records of one logger and of those below it."""

    def __init__(self, name: str = "") -> None:
        self.name, self.nlen = name, len(name)

    def filter(self, record: Any) -> Any:
        """Report whether a record is to be logged."""
        return not self.nlen or f"{record.name}.".startswith(f"{self.name}.")


class Filterer:
    """What loggers and handlers share: a list of filters."""

    def __init__(self) -> None:
        self.filters: list[Any] = []

    def addFilter(self, filter: Any) -> None:
        """Add a function of a record, or an object with the method filter()."""
        if filter not in self.filters:
            self.filters.append(filter)

    def removeFilter(self, filter: Any) -> None:
        """Remove a filter."""
        if filter in self.filters:
            self.filters.remove(filter)

    def filter(self, record: Any) -> Any:
        """Return False if a filter refuses a record, and otherwise the record, or one that a filter put in its place."""
        for each in self.filters:
            verdict = getattr(each, "filter", each)(record)
            if not verdict:
                return False
            record = verdict if isinstance(verdict, LogRecord) else record
        return record


def getHandlerByName(name: str) -> Any:
    """Return the handler that has a name, or None."""
    return _handlers.get(name)


def getHandlerNames() -> frozenset[str]:
    """Return the names of the handlers that have one."""
    return frozenset(_handlers)


def _removeHandlerRef(wr: Any) -> None:
    if wr in _handlerList:
        _handlerList.remove(wr)


def _addHandlerRef(handler: Any) -> None:
    _handlerList.append(weakref.ref(handler, _removeHandlerRef))


def _report_fault(record: Any) -> None:
    """Write the exception that a handler met, and the call that logged the record."""
    import traceback

    caller = sys._getframe()
    while caller is not None and (caller.f_code.co_filename == _srcfile or caller.f_globals.get("__package__") == __name__):
        caller = caller.f_back
    text = f"--- Logging error ---\n{traceback.format_exc()}Call stack:\n"
    text += "".join(traceback.format_stack(caller)) if caller else f"Logged from file {record.filename}, line {record.lineno}\n"
    try:
        text += f"Message: {record.msg!r}\nArguments: {record.args}\n"
    except RecursionError:
        raise
    except Exception:
        text += "Unable to print the message and arguments - possible formatting error.\n"
        text += "Use the traceback above to help find the error.\n"
    sys.stderr.write(text)


class Handler(Filterer):
    """Sends records somewhere. A subclass supplies emit()."""

    def __init__(self, level: Any = NOTSET) -> None:
        super().__init__()
        self._name: Any = None
        self.level, self.formatter, self._closed = _checkLevel(level), None, False
        _addHandlerRef(self)
        self.createLock()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._target()}({getLevelName(self.level)})>"

    def _target(self) -> str:
        return ""

    def get_name(self) -> Any:
        return self._name

    def set_name(self, name: Any) -> None:
        with _lock:
            _handlers.pop(self._name, None)
            self._name = name
            if name:
                _handlers[name] = self

    name = property(get_name, set_name, doc="The name by which getHandlerByName() finds it.")

    def createLock(self) -> None:
        """Make the lock that keeps threads from mixing their output."""
        self.lock: Any = _RLock()

    def acquire(self) -> None:
        """Take the handler's lock."""
        if self.lock:
            self.lock.acquire()

    def release(self) -> None:
        """Give the handler's lock back."""
        if self.lock:
            self.lock.release()

    def setLevel(self, level: Any) -> None:
        """Set the level below which records are passed over."""
        self.level = _checkLevel(level)

    def setFormatter(self, fmt: Any) -> None:
        """Set the formatter."""
        self.formatter = fmt

    def format(self, record: Any) -> str:
        """Return the text of a record."""
        return (self.formatter or _defaultFormatter).format(record)

    def handle(self, record: Any) -> Any:
        """Emit a record, with the lock held, if the filters let it through. Return what they said."""
        if passed := self.filter(record):
            with self.lock:
                self.emit(passed if isinstance(passed, LogRecord) else record)
        return passed

    def emit(self, record: Any) -> None:
        """Send a record on."""
        raise NotImplementedError("emit must be implemented by Handler subclasses")

    def flush(self) -> None:
        """Write out what is buffered."""

    def close(self) -> None:
        """Give up what the handler holds, and its name."""
        self._closed = True
        _handlers.pop(self._name, None)

    def handleError(self, record: Any) -> None:
        """Deal with an exception inside emit(): write it to standard error, if raiseExceptions is set."""
        try:
            if raiseExceptions and sys.stderr:
                _report_fault(record)
        except OSError:
            pass


class NullHandler(Handler):
    """Does nothing. A library adds one so that its records do not go to the last resort."""

    def createLock(self) -> None:
        self.lock = None

    def handle(self, record: Any) -> None:
        """Do nothing."""

    emit = handle


class StreamHandler(Handler):
    """Writes records to an open file, by default standard error."""

    __class_getitem__ = classmethod(_GenericAlias)
    terminator = "\n"

    def __init__(self, stream: Any = None) -> None:
        Handler.__init__(self)
        self.stream = sys.stderr if stream is None else stream

    def _target(self) -> str:
        return f"{getattr(self.stream, 'name', '')} ".lstrip()

    def emit(self, record: Any) -> None:
        try:
            self.stream.write(self.format(record) + self.terminator)
            self.flush()
        except Exception as error:
            if isinstance(error, RecursionError):
                raise
            self.handleError(record)

    def flush(self) -> None:
        with self.lock:
            if self.stream and hasattr(self.stream, "flush"):
                self.stream.flush()

    def setStream(self, stream: Any) -> Any:
        """Write to another file from now on. Return the former one, or None if it is the same."""
        former = self.stream
        if stream is former:
            return None
        with self.lock:
            self.flush()
            self.stream = stream
        return former


class FileHandler(StreamHandler):
    """Writes records to a file, which it opens: at once, or with delay at the first record."""

    def __init__(self, filename: Any, mode: str = "a", encoding: Any = None, delay: bool = False, errors: Any = None) -> None:
        from _io import text_encoding

        self.baseFilename, self.mode, self.errors, self.delay = os.path.abspath(filename), mode, errors, delay
        self.encoding, self._builtin_open = encoding if "b" in mode else text_encoding(encoding), open
        self.stream = None if delay else self._open()
        Handler.__init__(self)

    def _target(self) -> str:
        return f"{self.baseFilename} "

    def _open(self) -> Any:
        return self._builtin_open(self.baseFilename, self.mode, encoding=self.encoding, errors=self.errors)

    def emit(self, record: Any) -> None:
        # To open it again for writing, once closed, would empty it.
        if self.stream is None and not (self._closed and self.mode == "w"):
            self.stream = self._open()
        if self.stream:
            StreamHandler.emit(self, record)

    def close(self) -> None:
        with self.lock:
            file = self.stream
            try:
                if file:
                    self.flush()
            finally:
                self.stream = None
                StreamHandler.close(self)
                if hasattr(file, "close"):
                    file.close()


class _StderrHandler(StreamHandler):
    """Writes to whatever sys.stderr is at the time."""

    __init__ = Handler.__init__
    stream = property(lambda self: sys.stderr)


lastResort = _defaultLastResort = _StderrHandler(WARNING)


class PlaceHolder:
    """Stands in the tree for a logger that has not been asked for, though some below it have."""

    def __init__(self, alogger: Any) -> None:
        self.loggerMap = {alogger: None}

    def append(self, alogger: Any) -> None:
        self.loggerMap[alogger] = None


def _logger_class(klass: Any) -> Any:
    if not issubclass(klass, Logger):
        raise TypeError(f"logger not derived from logging.Logger: {klass.__name__}")
    return klass


def setLoggerClass(klass: Any) -> None:
    """Set the class of the loggers that are made from now on."""
    global _loggerClass
    _loggerClass = _logger_class(klass)


def getLoggerClass() -> Any:
    """Return the class of new loggers."""
    return _loggerClass


class Manager:
    """The tree of loggers."""

    def __init__(self, rootnode: Any) -> None:
        self.root, self.loggerDict, self._disable, self.emittedNoHandlerWarning = rootnode, {}, 0, False
        self.loggerClass = self.logRecordFactory = None

    disable = property(lambda self: self._disable, lambda self, level: setattr(self, "_disable", _checkLevel(level)))

    def getLogger(self, name: str) -> Any:
        """Return the logger with a dotted name, which is made if there is none."""
        if not isinstance(name, str):
            raise TypeError("A logger name must be a string")
        with _lock:
            known = self.loggerDict.get(name)
            if known is not None and not isinstance(known, PlaceHolder):
                return known
            logger = self.loggerDict[name] = (self.loggerClass or _loggerClass)(name)
            logger.manager, logger.parent = self, self._nearest_above(logger, name)
            for child in known.loggerMap if known else ():
                if not child.parent.name.startswith(name + "."):
                    child.parent = logger
            return logger

    def _nearest_above(self, logger: Any, name: str) -> Any:
        while name := name.rpartition(".")[0]:
            above = self.loggerDict.setdefault(name, PlaceHolder(logger))
            if not isinstance(above, PlaceHolder):
                return above
            above.append(logger)
        return self.root

    def setLoggerClass(self, klass: Any) -> None:
        self.loggerClass = _logger_class(klass)

    def setLogRecordFactory(self, factory: Any) -> None:
        self.logRecordFactory = factory

    def _clear_cache(self) -> None:
        with _lock:
            for logger in self.root, *self.loggerDict.values():
                if isinstance(logger, Logger):
                    logger._cache.clear()


def _named(name: str, function: Any) -> Any:
    function.__code__ = function.__code__.replace(co_name=name)
    function.__name__, function.__qualname__ = name, name
    function.__doc__ = f"Log msg % args at the level {name.upper()}."
    return function


def _logger_method(level: int) -> Any:
    def method(self: Any, msg: Any, *args: Any, **kwargs: Any) -> None:
        if self.isEnabledFor(level):
            self._log(level, msg, args, **kwargs) if kwargs else self._log(level, msg, args)

    return _named(_levelToName[level].lower(), method)


def _warn_of_warn(kind: str) -> None:
    from _warnings import warn

    warn(f"The 'warn' {kind} is deprecated, use 'warning' instead", DeprecationWarning, 3)


class Logger(Filterer):
    """One channel of events. Its records also go to the handlers of the loggers above it."""

    manager: Any

    def __init__(self, name: str, level: Any = NOTSET) -> None:
        super().__init__()
        self.name, self.level, self.propagate, self.disabled = name, _checkLevel(level), True, False
        self.parent: Any = None
        self.handlers: list[Any] = []
        self._cache: dict[int, bool] = {}

    debug, info, warning, error, critical = map(_logger_method, (DEBUG, INFO, WARNING, ERROR, CRITICAL))

    def exception(self, msg: Any, *args: Any, exc_info: Any = True, **kwargs: Any) -> None:
        """Log at the level ERROR, with the exception that is being handled."""
        self.error(msg, *args, exc_info=exc_info, **kwargs)

    def fatal(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        """The same as critical()."""
        self.critical(msg, *args, **kwargs)

    def warn(self, msg: Any, *args: Any, **kwargs: Any) -> None:
        """Deprecated: the same as warning()."""
        _warn_of_warn("method")
        self.warning(msg, *args, **kwargs)

    def log(self, level: int, msg: Any, *args: Any, **kwargs: Any) -> None:
        """Log msg % args at a level."""
        if isinstance(level, int):
            if self.isEnabledFor(level):
                self._log(level, msg, args, **kwargs)
        elif raiseExceptions:
            raise TypeError("level must be an integer")

    def _log(
        self, level: int, msg: Any, args: Any, exc_info: Any = None, extra: Any = None, stack_info: Any = False, stacklevel: int = 1
    ) -> None:
        file, line, function, stack = self.findCaller(stack_info, stacklevel) if _srcfile else _NOWHERE
        if isinstance(exc_info, BaseException):
            exc_info = type(exc_info), exc_info, exc_info.__traceback__
        elif exc_info and not isinstance(exc_info, tuple):
            exc_info = sys.exc_info()
        self.handle(self.makeRecord(self.name, level, file, line, msg, args, exc_info, function, extra, stack))

    def findCaller(self, stack_info: Any = False, stacklevel: int = 1) -> Any:
        """Return the file, the line and the function of the call that logs, and perhaps the text of its stack."""
        frame = currentframe()
        if frame is None:
            return _NOWHERE
        while stacklevel > 0 and (back := frame.f_back) is not None:
            frame = back
            stacklevel -= not _is_internal_frame(frame)
        stack = None
        if stack_info:
            import traceback
            from _io import StringIO

            print("Stack (most recent call last):", file=(text := StringIO()))
            traceback.print_stack(frame, file=text)
            stack = text.getvalue().removesuffix("\n")
        return frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name, stack

    def makeRecord(
        self,
        name: Any,
        level: Any,
        fn: Any,
        lno: Any,
        msg: Any,
        args: Any,
        exc_info: Any,
        func: Any = None,
        extra: Any = None,
        sinfo: Any = None,
    ) -> Any:
        """Return a new record, with the items of extra as more attributes."""
        record = _logRecordFactory(name, level, fn, lno, msg, args, exc_info, func, sinfo)
        for key in () if extra is None else extra:
            if key in ("message", "asctime") or key in record.__dict__:
                raise KeyError(f"Attempt to overwrite {key!r} in LogRecord")
            record.__dict__[key] = extra[key]
        return record

    def handle(self, record: Any) -> None:
        """Pass a record to the handlers, if the filters let it through."""
        if not self.disabled and (passed := self.filter(record)):
            self.callHandlers(passed if isinstance(passed, LogRecord) else record)

    def callHandlers(self, record: Any) -> None:
        """Pass a record to the handlers of this logger and of those above, as far as it propagates."""
        logger, unheard = self, True
        while logger:
            for handler in logger.handlers:
                unheard = False
                if record.levelno >= handler.level:
                    handler.handle(record)
            logger = logger.propagate and logger.parent
        if unheard and lastResort:
            if record.levelno >= lastResort.level:
                lastResort.handle(record)
        elif unheard and raiseExceptions and not self.manager.emittedNoHandlerWarning:
            self.manager.emittedNoHandlerWarning = True
            sys.stderr.write(f'No handlers could be found for logger "{self.name}"\n')

    def addHandler(self, hdlr: Any) -> None:
        """Add a handler."""
        with _lock:
            self.handlers += [hdlr] * (hdlr not in self.handlers)

    def removeHandler(self, hdlr: Any) -> None:
        """Remove a handler."""
        with _lock:
            if hdlr in self.handlers:
                self.handlers.remove(hdlr)

    def hasHandlers(self) -> bool:
        """Report whether a record would meet any handler."""
        return bool(self.handlers or self.propagate and self.parent and self.parent.hasHandlers())

    def setLevel(self, level: Any) -> None:
        """Set the level below which nothing is logged. NOTSET leaves that to the parent."""
        self.level = _checkLevel(level)
        self._cache.clear()
        self.manager._clear_cache()

    def getEffectiveLevel(self) -> int:
        """Return the first level that is set, from this logger upward."""
        return self.level or (self.parent.getEffectiveLevel() if self.parent else NOTSET)

    def isEnabledFor(self, level: int) -> bool:
        """Report whether an event at a level would be logged."""
        if self.disabled:
            return False
        enabled = self._cache.get(level)
        if enabled is None:
            with _lock:
                enabled = self._cache[level] = self.manager.disable < level >= self.getEffectiveLevel()
        return enabled

    def getChild(self, suffix: str) -> Any:
        """Return the logger that has that name below this one."""
        return self.manager.getLogger(suffix if self is self.root else f"{self.name}.{suffix}")

    def getChildren(self) -> set[Any]:
        """Return the loggers that are directly below this one."""
        own = "" if self is self.manager.root else self.name
        loggers = list(self.manager.loggerDict.values())
        return {each for each in loggers if isinstance(each, Logger) and each.parent is self and each.name.rpartition(".")[0] == own}

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"

    def __reduce__(self) -> Any:
        if getLogger(self.name) is self:
            return getLogger, (self.name,)
        from pickle import PicklingError

        raise PicklingError("logger cannot be pickled")


class RootLogger(Logger):
    """The logger at the top of the tree."""

    def __init__(self, level: Any) -> None:
        super().__init__("root", level)

    def __reduce__(self) -> Any:
        return getLogger, ()


_NOWHERE = "(unknown file)", 0, "(unknown function)", None
_loggerClass: Any = Logger
root = Logger.root = RootLogger(WARNING)
Logger.manager = Manager(root)


def _adapter_method(level: int) -> Any:
    def method(self: Any, msg: Any, *args: Any, **kwargs: Any) -> None:
        self.log(level, msg, *args, **kwargs)

    return _named(_levelToName[level].lower(), method)


class LoggerAdapter:
    """Stands for a logger, and adds to each record what it knows of the context."""

    __class_getitem__ = classmethod(_GenericAlias)

    def __init__(self, logger: Any, extra: Any = None, merge_extra: bool = False) -> None:
        self.logger, self.extra, self.merge_extra = logger, extra, merge_extra

    def process(self, msg: Any, kwargs: Any) -> Any:
        """Return the message and the keywords to log. Override this to change them."""
        kwargs["extra"] = {**self.extra, **kwargs["extra"]} if self.merge_extra and "extra" in kwargs else self.extra
        return msg, kwargs

    def log(self, level: int, msg: Any, *args: Any, **kwargs: Any) -> None:
        """Log msg % args at a level."""
        if self.isEnabledFor(level):
            text, options = self.process(msg, kwargs)
            self.logger.log(level, text, *args, **options)

    debug, info, warning, error, critical = map(_adapter_method, (DEBUG, INFO, WARNING, ERROR, CRITICAL))
    warn = Logger.warn

    def exception(self, msg: Any, *args: Any, exc_info: Any = True, **kwargs: Any) -> None:
        """Log at the level ERROR, with the exception that is being handled."""
        self.log(ERROR, msg, *args, exc_info=exc_info, **kwargs)

    def _log(self, level: int, msg: Any, args: Any, **kwargs: Any) -> Any:
        return self.logger._log(level, msg, args, **kwargs)

    def isEnabledFor(self, level: int) -> bool:
        return self.logger.isEnabledFor(level)

    def setLevel(self, level: Any) -> None:
        self.logger.setLevel(level)

    def getEffectiveLevel(self) -> int:
        return self.logger.getEffectiveLevel()

    def hasHandlers(self) -> bool:
        return self.logger.hasHandlers()

    name = property(lambda self: self.logger.name)
    manager = property(lambda self: self.logger.manager, lambda self, value: setattr(self.logger, "manager", value))
    __repr__ = Logger.__repr__


def getLogger(name: Any = None) -> Any:
    """Return the logger with a dotted name, or the root."""
    return root if not name or isinstance(name, str) and name == root.name else Logger.manager.getLogger(name)


def _handlers_from(options: dict[str, Any]) -> list[Any]:
    handlers, encoding, errors = options.pop("handlers", None), options.pop("encoding", None), options.pop("errors", "backslashreplace")
    targets = options.keys() & {"stream", "filename"}
    if handlers is not None and targets:
        raise ValueError("'stream' or 'filename' should not be specified together with 'handlers'")
    if len(targets) > 1:
        raise ValueError("'stream' and 'filename' should not be specified together")
    if handlers is not None:
        return list(handlers)
    filename, mode = options.pop("filename", None), options.pop("filemode", "a")
    if filename:
        return [FileHandler(filename, mode, encoding=encoding, errors=None if "b" in mode else errors)]
    return [StreamHandler(options.pop("stream", None))]


def basicConfig(**kwargs: Any) -> None:
    """Give the root logger a handler, unless it has one.

    The options are filename, filemode, encoding, errors, stream, handlers, format, datefmt, style, level and force.
    """
    with _lock:
        for handler in list(root.handlers) if kwargs.pop("force", False) else ():
            root.removeHandler(handler)
            handler.close()
        if root.handlers:
            return
        handlers, style = _handlers_from(kwargs), kwargs.pop("style", "%")
        usual = _STYLES[style][1] if style in _STYLES else None
        formatter = Formatter(kwargs.pop("format", usual), kwargs.pop("datefmt", None), style)
        for handler in handlers:
            if handler.formatter is None:
                handler.setFormatter(formatter)
            root.addHandler(handler)
        if (level := kwargs.pop("level", None)) is not None:
            root.setLevel(level)
        if kwargs:
            raise ValueError(f"Unrecognised argument(s): {', '.join(kwargs)}")


def _ready_root() -> Any:
    if not root.handlers:
        basicConfig()
    return root


def _root_function(name: str) -> Any:
    def function(msg: Any, *args: Any, **kwargs: Any) -> None:
        getattr(_ready_root(), name)(msg, *args, **kwargs)

    return _named(name, function)


debug, info, warning, error, critical = map(_root_function, ("debug", "info", "warning", "error", "critical"))


def log(level: int, msg: Any, *args: Any, **kwargs: Any) -> None:
    """Log msg % args at a level."""
    _ready_root().log(level, msg, *args, **kwargs)


def exception(msg: Any, *args: Any, exc_info: Any = True, **kwargs: Any) -> None:
    """Log at the level ERROR, with the exception that is being handled."""
    error(msg, *args, exc_info=exc_info, **kwargs)


def fatal(msg: Any, *args: Any, **kwargs: Any) -> None:
    """The same as critical()."""
    critical(msg, *args, **kwargs)


def warn(msg: Any, *args: Any, **kwargs: Any) -> None:
    """Deprecated: the same as warning()."""
    _warn_of_warn("function")
    warning(msg, *args, **kwargs)


def disable(level: Any = CRITICAL) -> None:
    """Switch off, for all loggers, a level and those below it."""
    root.manager.disable = level
    root.manager._clear_cache()


def _retire(handler: Any) -> None:
    try:
        handler.acquire()
        if getattr(handler, "flushOnClose", True):
            handler.flush()
        handler.close()
    except (OSError, ValueError):  # its file may be closed already
        pass
    finally:
        handler.release()


def shutdown(handlerList: Any = _handlerList) -> None:
    """Flush and close every handler. This is done at exit."""
    for link in handlerList[::-1]:
        try:
            if handler := link():
                _retire(handler)
        except BaseException:
            if raiseExceptions:
                raise


atexit.register(shutdown)

_warnings_showwarning: Any = None  # what captureWarnings() has replaced


def _showwarning(message: Any, category: Any, filename: Any, lineno: Any, file: Any = None, line: Any = None) -> None:
    from warnings import formatwarning

    if file is None:
        logger = getLogger("py.warnings")
        logger.handlers or logger.addHandler(NullHandler())
        logger.warning(str(formatwarning(message, category, filename, lineno, line)))
    elif _warnings_showwarning is not None:
        _warnings_showwarning(message, category, filename, lineno, file, line)


def captureWarnings(capture: bool) -> None:
    """Start or stop sending warnings to the logger py.warnings."""
    import warnings

    global _warnings_showwarning
    if capture and _warnings_showwarning is None:
        _warnings_showwarning, warnings.showwarning = warnings.showwarning, _showwarning
    elif not capture and _warnings_showwarning is not None:
        warnings.showwarning, _warnings_showwarning = _warnings_showwarning, None
