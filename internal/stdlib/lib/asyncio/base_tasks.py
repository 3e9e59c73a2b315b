"""How tasks show themselves and their stacks. _asyncio calls this."""

from asyncio.base_futures import _future_repr_info
from reprlib import recursive_repr
from typing import Any


def _describe_coroutine(coro: Any) -> str:
    code, frame = getattr(coro, "cr_code", None), getattr(coro, "cr_frame", None)
    name = f"{getattr(coro, '__qualname__', type(coro).__name__)}()"
    if code is None:
        return name
    return f"{name} running at {code.co_filename}:{frame.f_lineno}" if frame else f"{name} done, defined at {code.co_filename}:{code.co_firstlineno}"


@recursive_repr()
def _task_repr(task: Any) -> str:
    state, *rest = _future_repr_info(task)
    words = ["cancelling" if task.cancelling() and not task.done() else state, f"name={task.get_name()!r}"]
    words += [f"coro=<{_describe_coroutine(task._coro)}>"] if task._coro else []
    words += [] if task._fut_waiter is None else [f"wait_for={task._fut_waiter!r}"]
    return f"<{type(task).__name__} {' '.join(words + rest)}>"


def _task_get_stack(task: Any, limit: Any) -> list[Any]:
    from traceback import walk_stack, walk_tb

    frame = getattr(task._coro, "cr_frame", None)
    entries = walk_stack(frame) if frame else walk_tb(task._exception and task._exception.__traceback__)
    frames = [each for each, _ in entries][: None if limit is None else max(limit, 0)]
    return frames[::-1] if frame else frames


def _task_print_stack(task: Any, limit: Any, file: Any) -> None:
    from traceback import StackSummary, format_exception_only

    stack, failure = StackSummary.extract([(f, f.f_lineno) for f in task.get_stack(limit=limit)]), task._exception
    title = f"{'Stack' if failure is None else 'Traceback'} for {task!r} (most recent call last):" if stack else f"No stack for {task!r}"
    print(title + "\n", *stack.format(), *(() if failure is None else format_exception_only(failure)), sep="", end="", file=file)
