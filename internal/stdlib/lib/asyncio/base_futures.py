"""How futures and callbacks show themselves. _asyncio calls this."""

from reprlib import recursive_repr
from reprlib import repr as short_repr
from typing import Any


def _describe_call(callback: Any, args: Any = ()) -> str:
    code = getattr(callback, "__code__", None)
    name = getattr(callback, "__qualname__", None) or repr(callback)
    return f"{name}({', '.join(map(short_repr, args))})" + (f" at {code.co_filename}:{code.co_firstlineno}" if code else "")


def _future_repr_info(future: Any) -> list[str]:
    words = [future._state.lower()]
    if future._state == "FINISHED":
        words.append(f"result={short_repr(future._result)}" if future._exception is None else f"exception={future._exception!r}")
    if future._callbacks:
        words.append(f"cb=[{', '.join([_describe_call(callback) for callback, _ in future._callbacks])}]")
    return words


@recursive_repr()
def _future_repr(future: Any) -> str:
    return f"<{type(future).__name__} {' '.join(_future_repr_info(future))}>"
