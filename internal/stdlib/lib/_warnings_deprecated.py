"""The decorator warnings.deprecated."""

from _types import MethodType
from _warnings import warn
from functools import wraps
from typing import Any

__name__ = "warnings"


class deprecated:
    """Marks a function or a class as deprecated. Calling it, or making a subclass of it, then warns."""

    def __init__(self, message: str, /, *, category: Any = DeprecationWarning, stacklevel: int = 1) -> None:
        if not isinstance(message, str):
            raise TypeError(f"Expected an object of type str for 'message', not {type(message).__name__!r}")
        self.message, self.category, self.stacklevel = message, category, stacklevel

    def __call__(self, arg: Any, /) -> Any:
        if self.category is not None and not callable(arg):
            raise TypeError(
                f"@deprecated decorator with non-None category must be applied to a class or callable, not {arg!r}"
            )
        arg.__deprecated__ = self.message
        if self.category is None:
            return arg
        notice = self.message, self.category, self.stacklevel + 1
        if isinstance(arg, type):
            _guard_class(arg, notice)
            return arg
        guarded = _warning_first(arg, notice)
        code = getattr(arg, "__code__", None)
        if code is not None and code.co_flags & 0x80:  # a coroutine function
            from inspect import markcoroutinefunction

            markcoroutinefunction(guarded)
        return guarded


def _warning_first(func: Any, notice: Any) -> Any:
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        warn(*notice)
        return func(*args, **kwargs)

    guarded: Any = wraps(func)(wrapper)
    guarded.__deprecated__ = notice[0]
    return guarded


def _guard_class(owner: Any, notice: Any) -> None:
    new, hook = owner.__new__, owner.__init_subclass__

    def __new__(cls: Any, /, *args: Any, **kwargs: Any) -> Any:
        if cls is owner:
            warn(*notice)
        if new is not object.__new__:
            return new(cls, *args, **kwargs)
        if (args or kwargs) and cls.__init__ is object.__init__:
            raise TypeError(f"{cls.__name__}() takes no arguments")
        return new(cls)

    guarded: Any = wraps(new)(__new__)
    guarded.__deprecated__ = notice[0]
    owner.__new__ = staticmethod(guarded)
    if isinstance(hook, MethodType):
        owner.__init_subclass__ = classmethod(_warning_first(hook.__func__, notice))
    else:
        owner.__init_subclass__ = _warning_first(hook, notice)
