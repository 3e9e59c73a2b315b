"""Tools for the with statement."""

import sys
from _collections_abc import _recognised_by
from _types import GenericAlias, MethodType
from abc import ABC, abstractmethod
from functools import wraps
from typing import Any

__all__ = (
    "asynccontextmanager contextmanager closing nullcontext AbstractContextManager AbstractAsyncContextManager "
    "AsyncExitStack ContextDecorator ExitStack redirect_stdout redirect_stderr suppress aclosing chdir"
).split()


@_recognised_by("__enter__", "__exit__")
class AbstractContextManager(ABC):
    """What a with statement takes."""

    __slots__ = ()
    __class_getitem__ = classmethod(GenericAlias)

    def __enter__(self) -> Any:
        return self

    @abstractmethod
    def __exit__(self, exc_type: Any, exc_value: Any, traceback: Any) -> Any:
        """Leave the block. A true result swallows its exception."""


@_recognised_by("__aenter__", "__aexit__")
class AbstractAsyncContextManager(ABC):
    """What an async with statement takes."""

    __slots__ = ()
    __class_getitem__ = classmethod(GenericAlias)

    async def __aenter__(self) -> Any:
        return self

    @abstractmethod
    async def __aexit__(self, exc_type: Any, exc_value: Any, traceback: Any) -> Any:
        """Leave the block. A true result swallows its exception."""


class ContextDecorator:
    """A base that lets a context manager decorate a function."""

    def _recreate_cm(self) -> Any:
        """Return the manager for one call."""
        return self

    def __call__(self, func: Any) -> Any:
        def inner(*args: Any, **kwds: Any) -> Any:
            with self._recreate_cm():
                return func(*args, **kwds)

        return wraps(func)(inner)


class AsyncContextDecorator:
    """A base that lets an asynchronous context manager decorate a coroutine function."""

    _recreate_cm = ContextDecorator._recreate_cm

    def __call__(self, func: Any) -> Any:
        async def inner(*args: Any, **kwds: Any) -> Any:
            async with self._recreate_cm():  # type: ignore[call-arg]
                return await func(*args, **kwds)

        return wraps(func)(inner)


class _GeneratorContextManagerBase:
    def __init__(self, func: Any, args: Any, kwds: Any) -> None:
        self.gen = func(*args, **kwds)
        self.func = func
        self.args = args
        self.kwds = kwds
        self.__doc__ = getattr(func, "__doc__", None) or type(self).__doc__

    def _recreate_cm(self) -> Any:
        return type(self)(self.func, self.args, self.kwds)


def _came_back(raised: BaseException, thrown: BaseException, traceback: Any) -> bool:
    """Report whether a generator only let the block's exception through, and if so take its frames off that."""
    converted = isinstance(thrown, (StopIteration, StopAsyncIteration)) and isinstance(raised, RuntimeError)
    if raised is thrown or converted and raised.__cause__ is thrown:
        BaseException.with_traceback(thrown, traceback)
        return True
    return False


class _GeneratorContextManager(_GeneratorContextManagerBase, AbstractContextManager, ContextDecorator):
    """A context manager that runs a generator up to its yield, and then to its end."""

    def __enter__(self) -> Any:
        self.args = self.kwds = None  # the generator alone keeps them alive from here on
        for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield") from None

    def __exit__(self, typ: Any, value: Any, traceback: Any) -> bool:
        if typ is None:
            for _ in self.gen:
                break
            else:
                return False
        else:
            value = typ() if value is None else value
            try:
                self.gen.throw(value)
            except StopIteration as stop:
                return stop is not value
            except BaseException as raised:
                if _came_back(raised, value, traceback):
                    return False
                raise
        try:
            raise RuntimeError("generator didn't stop" + " after throw()" * (typ is not None))
        finally:
            self.gen.close()


class _AsyncGeneratorContextManager(_GeneratorContextManagerBase, AbstractAsyncContextManager, AsyncContextDecorator):
    """A context manager that runs an asynchronous generator up to its yield, and then to its end."""

    async def __aenter__(self) -> Any:
        self.args = self.kwds = None
        async for value in self.gen:
            return value
        raise RuntimeError("generator didn't yield") from None

    # The end of this mirrors __exit__. Raising from a shared function would add its frame to tracebacks.
    async def __aexit__(self, typ: Any, value: Any, traceback: Any) -> bool:
        if typ is not None and value is None:
            value = typ()
        try:
            await (anext(self.gen) if typ is None else self.gen.athrow(value))
        except StopAsyncIteration as stop:
            return typ is not None and stop is not value
        except BaseException as raised:
            if _came_back(raised, value, traceback):
                return False
            raise
        try:
            raise RuntimeError("generator didn't stop" + " after athrow()" * (typ is not None))
        finally:
            await self.gen.aclose()


def contextmanager(func: Any) -> Any:
    """Make a generator function return context managers. The block runs at its one yield."""

    def helper(*args: Any, **kwds: Any) -> Any:
        return _GeneratorContextManager(func, args, kwds)

    return wraps(func)(helper)


def asynccontextmanager(func: Any) -> Any:
    """Make an asynchronous generator function return context managers for async with."""

    def helper(*args: Any, **kwds: Any) -> Any:
        return _AsyncGeneratorContextManager(func, args, kwds)

    return wraps(func)(helper)


class closing(AbstractContextManager):
    """Calls thing.close() at the end of the block."""

    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __enter__(self) -> Any:
        return self.thing

    def __exit__(self, *details: Any) -> None:
        self.thing.close()


class aclosing(AbstractAsyncContextManager):
    """Awaits thing.aclose() at the end of the block."""

    __init__ = closing.__init__

    async def __aenter__(self) -> Any:
        return self.thing

    async def __aexit__(self, *details: Any) -> None:
        await self.thing.aclose()


class nullcontext(AbstractContextManager, AbstractAsyncContextManager):
    """Does nothing, for where a context manager is optional."""

    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    async def __aenter__(self) -> Any:
        return self.enter_result

    def __exit__(self, *details: Any) -> None:
        pass

    async def __aexit__(self, *details: Any) -> None:
        pass


class _RedirectStream(AbstractContextManager):
    _stream: Any = None

    def __init__(self, new_target: Any) -> None:
        self._new_target, self._old_targets = new_target, []  # a stack, as the manager may be entered again

    def __enter__(self) -> Any:
        self._old_targets += [getattr(sys, self._stream)]
        setattr(sys, self._stream, self._new_target)
        return self._new_target

    def __exit__(self, *details: Any) -> None:
        setattr(sys, self._stream, self._old_targets.pop())


class redirect_stdout(_RedirectStream):
    """Makes another file sys.stdout during the block."""

    _stream = "stdout"


class redirect_stderr(_RedirectStream):
    """Makes another file sys.stderr during the block."""

    _stream = "stderr"


class chdir(AbstractContextManager):
    """Changes the working directory during the block."""

    def __init__(self, path: Any) -> None:
        self.path, self._old_cwd = path, []

    def __enter__(self) -> None:
        import os

        self._old_cwd += [os.getcwd()]
        os.chdir(self.path)

    def __exit__(self, *details: Any) -> None:
        import os

        os.chdir(self._old_cwd.pop())


class suppress(AbstractContextManager):
    """Swallows exceptions of some classes, also where they are part of a group."""

    def __init__(self, *exceptions: Any) -> None:
        self._exceptions = exceptions

    def __enter__(self) -> None:
        pass

    def __exit__(self, exctype: Any, excinst: Any, exctb: Any) -> Any:
        if exctype is None:
            return None
        swallowed = issubclass(exctype, self._exceptions)
        if swallowed or not issubclass(exctype, BaseExceptionGroup):
            return swallowed
        if (others := excinst.split(self._exceptions)[1]) is not None:
            raise others
        return True


def _protocol(cm: Any, enter: str, leave: str, kind: str) -> Any:
    cls = type(cm)
    try:
        return getattr(cls, enter), MethodType(getattr(cls, leave), cm)
    except AttributeError:
        raise TypeError(f"'{cls.__module__}.{cls.__qualname__}' object does not support the {kind} protocol") from None


class _Unwinding:
    """The exception that passes outward through a stack's callbacks, as if they were nested with statements."""

    def __init__(self, details: Any) -> None:
        self.current, self.details, self.is_new, self.outer = details[1], details, False, sys.exception()

    def __enter__(self) -> None:
        self.context = self.current.__context__ if self.is_new else None

    def __exit__(self, *details: Any) -> None:
        if self.is_new:  # raising it again has spoilt its context
            self.current.__context__ = self.context

    def swallow(self) -> None:
        self.current, self.details, self.is_new = None, (None, None, None), False

    def replace(self, raised: BaseException) -> None:
        # Python has chained it to what the statement's own frame is handling, which may be out of date.
        link = raised
        while link.__context__ is not None and link.__context__ is not self.current:
            if link.__context__ is self.outer:
                link.__context__ = self.current
                break
            link = link.__context__
        self.current, self.details, self.is_new = raised, (type(raised), raised, raised.__traceback__), True


class _BaseExitStack:
    def __init__(self) -> None:
        self._exit_callbacks: list[tuple[bool, Any]] = []  # whether it is synchronous, and what to call

    def _push_exit_callback(self, callback: Any, is_sync: bool = True) -> None:
        self._exit_callbacks.append((is_sync, callback))

    def enter_context(self, cm: Any) -> Any:
        """Enter a context manager, which the stack will leave."""
        enter, leave = _protocol(cm, "__enter__", "__exit__", "context manager")
        result = enter(cm)
        self._push_exit_callback(leave)
        return result

    def push(self, exit: Any) -> Any:
        """Add a context manager's __exit__, or a function like one."""
        self._push_exit_callback(MethodType(type(exit).__exit__, exit) if hasattr(type(exit), "__exit__") else exit)
        return exit

    def callback(self, callback: Any, /, *args: Any, **kwds: Any) -> Any:
        """Add a call, which cannot swallow exceptions."""

        def _exit_wrapper(*details: Any) -> None:
            callback(*args, **kwds)

        _exit_wrapper.__wrapped__ = callback
        self._push_exit_callback(_exit_wrapper)
        return callback

    def pop_all(self) -> Any:
        """Move the callbacks to a new stack, and return that."""
        heir = type(self)()
        heir._exit_callbacks, self._exit_callbacks = self._exit_callbacks, []
        return heir


class ExitStack(_BaseExitStack, AbstractContextManager):
    """Any number of context managers and callbacks, left in the reverse of their order."""

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *exc_details: Any) -> bool:
        passing = _Unwinding(exc_details)
        while self._exit_callbacks:
            try:
                if self._exit_callbacks.pop()[1](*passing.details):
                    passing.swallow()
            except BaseException as raised:
                passing.replace(raised)
        with passing:
            if passing.is_new:
                raise passing.current
        return exc_details[0] is not passing.details[0]

    def close(self) -> None:
        """Run the callbacks now."""
        self.__exit__(None, None, None)


class AsyncExitStack(_BaseExitStack, AbstractAsyncContextManager):
    """An ExitStack that also takes asynchronous context managers and callbacks."""

    async def enter_async_context(self, cm: Any) -> Any:
        """Enter an asynchronous context manager, which the stack will leave."""
        enter, leave = _protocol(cm, "__aenter__", "__aexit__", "asynchronous context manager")
        result = await enter(cm)
        self._push_exit_callback(leave, False)
        return result

    def push_async_exit(self, exit: Any) -> Any:
        """Add a context manager's __aexit__, or a coroutine function like one."""
        leave = MethodType(type(exit).__aexit__, exit) if hasattr(type(exit), "__aexit__") else exit
        self._push_exit_callback(leave, False)
        return exit

    def push_async_callback(self, callback: Any, /, *args: Any, **kwds: Any) -> Any:
        """Add a call to await, which cannot swallow exceptions."""

        async def _exit_wrapper(*details: Any) -> None:
            await callback(*args, **kwds)

        _exit_wrapper.__wrapped__ = callback
        self._push_exit_callback(_exit_wrapper, False)
        return callback

    async def __aenter__(self) -> Any:
        return self

    async def __aexit__(self, *exc_details: Any) -> bool:
        passing = _Unwinding(exc_details)
        while self._exit_callbacks:
            is_sync, leave = self._exit_callbacks.pop()
            try:
                if leave(*passing.details) if is_sync else await leave(*passing.details):
                    passing.swallow()
            except BaseException as raised:
                passing.replace(raised)
        with passing:
            if passing.is_new:
                raise passing.current
        return exc_details[0] is not passing.details[0]

    async def aclose(self) -> None:
        """Run the callbacks now."""
        await self.__aexit__(None, None, None)
