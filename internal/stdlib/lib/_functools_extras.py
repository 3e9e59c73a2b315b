"""The parts of functools that few programs use."""

from _functools import partial
from _thread import RLock
from _types import GenericAlias
from collections import namedtuple
from typing import Any

__name__ = "functools"

_CacheInfo = namedtuple("CacheInfo", "hits misses maxsize currsize")
_HashedSeq = tuple
_KEYWORDS = object()


def _make_key(args: Any, kwds: Any, typed: bool) -> Any:
    """Return a hashable key for the arguments of a call."""
    key = (*args, _KEYWORDS, *kwds.items()) if kwds else args
    return (*key, *map(type, args), *map(type, (kwds or {}).values())) if typed else key


class partialmethod:
    """A method that calls another with some arguments already given."""

    __class_getitem__ = classmethod(GenericAlias)

    def __init__(self, func: Any, /, *args: Any, **keywords: Any) -> None:
        if not (callable(func) or hasattr(func, "__get__")):
            raise TypeError(f"{func!r} is not callable or a descriptor")
        if isinstance(func, partialmethod):
            func, args, keywords = func.func, func.args + args, func.keywords | keywords
        self.func: Any = func
        self.args: Any = args
        self.keywords: Any = keywords

    def __repr__(self) -> str:
        shown = [repr(arg) for arg in (self.func, *self.args)] + [f"{k}={v!r}" for k, v in self.keywords.items()]
        return f"{type(self).__module__}.{type(self).__qualname__}({', '.join(shown)})"

    @property
    def __isabstractmethod__(self) -> Any:
        return getattr(self.func, "__isabstractmethod__", False)

    def __get__(self, obj: Any, cls: Any = None) -> Any:
        bound = self.func
        if hasattr(bound, "__get__") and not isinstance(bound, partial):
            bound = bound.__get__(obj, cls)
        if bound is not self.func:
            filled: Any = partial(bound, *self.args, **self.keywords)
            if hasattr(bound, "__self__"):
                filled.__self__ = bound.__self__
            return filled

        def _method(cls_or_self: Any, /, *args: Any, **keywords: Any) -> Any:
            return self.func(cls_or_self, *self.args, *args, **self.keywords | keywords)

        vars(_method).update(__isabstractmethod__=self.__isabstractmethod__, __partialmethod__=self)
        return _method.__get__(obj, cls)


def _unwrap_partialmethod(func: Any) -> Any:
    """Return the function under any layers of partial and partialmethod."""
    while True:
        if isinstance(getattr(func, "__partialmethod__", None), partialmethod):
            func = func.__partialmethod__
        if not isinstance(func, (partial, partialmethod)):
            return func
        func = func.func
