"""Tells coroutines from other things."""

from _collections_abc import Coroutine
from _types import CoroutineType
from typing import Any

__all__ = ["iscoroutine", "iscoroutinefunction"]

_is_coroutine = object()


def iscoroutine(obj: Any) -> bool:
    """Report whether something is a coroutine."""
    return type(obj) is CoroutineType or isinstance(obj, Coroutine)


def iscoroutinefunction(func: Any) -> bool:
    """Report whether something is an async def function, or a partial of one."""
    from functools import _unwrap_partial

    code = getattr(_unwrap_partial(func), "__code__", None)
    return code is not None and bool(code.co_flags & 0x80) or getattr(func, "_is_coroutine", None) is _is_coroutine
