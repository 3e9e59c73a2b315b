"""Tools that work on functions."""

from _functools import _copy_attributes, _lru_cache_wrapper, cmp_to_key, partial, reduce
from _lazy import defer as _defer
from _types import GenericAlias
from typing import Any

__all__ = (
    "update_wrapper wraps WRAPPER_ASSIGNMENTS WRAPPER_UPDATES total_ordering cache cmp_to_key lru_cache reduce "
    "partial partialmethod singledispatch singledispatchmethod cached_property"
).split()

_defer(globals(), "_functools_dispatch", "singledispatch singledispatchmethod _c3_mro _compose_mro _find_impl")
_defer(globals(), "_functools_extras", "partialmethod _unwrap_partialmethod _CacheInfo _make_key _HashedSeq RLock")

WRAPPER_ASSIGNMENTS = "__module__", "__name__", "__qualname__", "__doc__", "__annotations__", "__type_params__"
WRAPPER_UPDATES = ("__dict__",)
_NOT_FOUND = object()


def update_wrapper(wrapper: Any, wrapped: Any, assigned: Any = WRAPPER_ASSIGNMENTS, updated: Any = WRAPPER_UPDATES) -> Any:
    """Make a wrapper look like the function that it wraps, and return it."""
    _copy_attributes(wrapper, wrapped, assigned)
    for name in updated:
        getattr(wrapper, name).update(getattr(wrapped, name, ()))
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped: Any, assigned: Any = WRAPPER_ASSIGNMENTS, updated: Any = WRAPPER_UPDATES) -> Any:
    """Return a decorator that applies update_wrapper()."""
    return lambda wrapper: update_wrapper(wrapper, wrapped, assigned, updated)


def _derived_comparison(cls: type, name: str, root: str) -> Any:
    """Return the comparison of that name, in terms of root and equality."""
    negated = name[2] != root[2]  # they look in opposite directions
    # The opposite of a strict comparison is a loose one.
    equal_differs = (name[3] == root[3]) == negated
    holds_if_equal = name[3] == "e"

    def compare(self: Any, other: Any) -> Any:
        verdict = getattr(type(self), root)(self, other)
        if verdict is NotImplemented:
            return verdict
        if negated:
            verdict = not verdict
        if not equal_differs:
            return verdict
        return verdict or self == other if holds_if_equal else verdict and self != other

    compare.__name__, compare.__qualname__, compare.__module__ = name, f"{cls.__qualname__}.{name}", cls.__module__
    return compare


def total_ordering(cls: Any) -> Any:
    """Give a class the comparisons that it lacks, from one that it has and from equality."""
    names = "__lt__", "__le__", "__gt__", "__ge__"
    own = [name for name in names if getattr(cls, name, None) is not getattr(object, name)]
    if not own:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in names:
        if name not in own:
            setattr(cls, name, _derived_comparison(cls, name, own[0]))
    return cls


def _unwrap_partial(func: Any) -> Any:
    return _unwrap_partial(func.func) if isinstance(func, partial) else func


def _cache_info(*figures: Any) -> Any:
    from _functools_extras import _CacheInfo

    return _CacheInfo(*figures)


def lru_cache(maxsize: Any = 128, typed: bool = False) -> Any:
    """Return a decorator that remembers a function's last maxsize results, or all if that is None."""
    if isinstance(maxsize, int):
        maxsize = max(maxsize, 0)
    elif maxsize is not None:
        if isinstance(typed, bool) and callable(maxsize):  # used without a call
            return lru_cache(128, typed)(maxsize)
        raise TypeError("Expected first argument to be an integer, a callable, or None")

    def decorating_function(user_function: Any) -> Any:
        cached = _lru_cache_wrapper(user_function, maxsize, typed, _cache_info)
        cached.cache_parameters = lambda: {"maxsize": maxsize, "typed": typed}
        return update_wrapper(cached, user_function)

    return decorating_function


def cache(user_function: Any, /) -> Any:
    """Remember all the results of a function."""
    return lru_cache(None)(user_function)


class cached_property:
    """A property that is computed once, and then is an ordinary attribute of the instance."""

    __class_getitem__ = classmethod(GenericAlias)

    def __init__(self, func: Any) -> None:
        self.func, self.attrname = func, None
        self.__doc__, self.__module__ = func.__doc__, func.__module__

    def __set_name__(self, owner: type, name: Any) -> None:
        if self.attrname not in (None, name):
            raise TypeError(
                f"Cannot assign the same cached_property to two different names ({self.attrname!r} and {name!r})."
            )
        self.attrname = name

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None:
            return self
        name, attributes = self.attrname, getattr(instance, "__dict__", None)
        if name is None:
            raise TypeError("Cannot use cached_property instance without calling __set_name__ on it.")
        if attributes is None:
            kind = type(instance).__name__
            raise TypeError(f"No '__dict__' attribute on {kind!r} instance to cache {name!r} property.")
        if name in attributes:
            return attributes[name]
        value = self.func(instance)
        if not hasattr(attributes, "__setitem__"):
            raise TypeError(
                f"The '__dict__' attribute on {type(instance).__name__!r} instance does not support item assignment "
                f"for caching {name!r} property."
            )
        attributes[name] = value
        return value
