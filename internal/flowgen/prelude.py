"""What the generated functions call, and the code that drives them.

This is compiled with them by every CPython from 3.6 on, and imports only sys.
Each function takes a Path as t, and notes in it every place that it reaches.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence
    from typing import Any

RUNS = 6  # of each function, each with other choices
RESUMPTIONS = 25  # after which a generator that will not end is left alone


class Red(Exception):
    pass


class Blue(Exception):
    pass


class Thrown(Red):
    pass


class Path:
    """The log of one run, and the source of its choices."""

    def __init__(self, seed: int) -> None:
        self.steps: "list[str]" = []
        self.state = seed * 7919 + 1
        self.fuel = 12

    def __call__(self, step: object) -> object:
        self.steps.append(str(step))
        return step

    def pick(self, choices: int) -> int:
        self.state = self.state * 16807 % 2147483647
        return self.state // 64 % choices

    def more(self) -> bool:
        self.fuel -= 1
        return self.fuel > 0 and self.pick(3) > 0

    def maybe(self, n: int) -> int:
        if self.pick(3) == 0:
            raise (Red, Blue)[self.pick(2)](n)
        return n

    def describe(self, error: "BaseException | None") -> str:
        """Name an exception, its cause and its contexts; built-in messages vary by version."""
        chain: "list[str]" = []
        while error is not None and len(chain) < 8:
            name = type(error).__name__
            if isinstance(error, (Red, Blue)):
                name += str(error)
            if error.__cause__ is not None:
                name += "^" + type(error.__cause__).__name__
            chain.append(name)
            error = error.__context__
        return "<".join(chain) or "-"

    def info(self, n: object) -> None:
        self(f"{n}:{self.describe(sys.exc_info()[1])}")


class Pause:
    """An awaitable and iterable that suspends once, and may catch what is thrown in."""

    def __init__(self, t: Path, n: int) -> None:
        self.t, self.n = t, n

    def __iter__(self) -> "Generator[int, object, object]":
        try:
            return (yield self.n)
        except Thrown:
            if self.t.pick(2):
                raise
            return "caught"

    __await__ = __iter__


class Manager:
    """A context manager of both kinds, which may fail or swallow the exception."""

    def __init__(self, t: Path, n: int) -> None:
        self.t, self.n = t, n

    def __enter__(self) -> int:
        self.t(f"enter{self.n}")
        return self.n if self.t.pick(4) else self.t.maybe(self.n)

    def __exit__(self, kind: object, error: "BaseException | None", traceback: object) -> bool:
        self.t.info(f"exit{self.n}({self.t.describe(error)})")
        if self.t.pick(3) == 0:
            self.t.maybe(self.n)
        return self.t.pick(3) == 0

    async def __aenter__(self) -> int:
        await Pause(self.t, self.n)
        return self.__enter__()

    async def __aexit__(self, kind: object, error: "BaseException | None", traceback: object) -> bool:
        swallow = self.__exit__(kind, error, traceback)
        await Pause(self.t, self.n)
        return swallow


class Items:
    """An iterator of both kinds, which may fail part of the way."""

    def __init__(self, t: Path, n: int) -> None:
        self.t, self.n = t, n

    def step(self, stop: "type[Exception]") -> int:
        if not self.t.more():
            raise stop
        return self.n if self.t.pick(4) else self.t.maybe(self.n)

    def __iter__(self) -> "Items":
        return self

    def __next__(self) -> int:
        return self.step(StopIteration)

    def __aiter__(self) -> "Items":
        return self

    async def __anext__(self) -> int:
        await Pause(self.t, self.n)
        return self.step(StopAsyncIteration)


def drive_function(t: Path, result: object) -> None:
    t(f"returned({result})")


def drive_generator(t: Path, generator: "Any") -> None:
    """Send to, throw into or close a generator or a coroutine until it ends."""
    try:
        t(f"got({generator.send(None)})")
        for turn in range(RESUMPTIONS):
            t.info("between")
            action = t.pick(8)
            if action == 0:
                t("close")
                generator.close()
                return
            t(f"got({generator.throw(Thrown(turn)) if action < 3 else generator.send(turn)})")
    except StopIteration as stop:
        t(f"returned({stop.value})")


def drive_async_generator(t: Path, generator: "Any") -> None:
    """Resume an asynchronous generator until it ends, waiting out each of its awaits."""
    step = generator.asend(None)
    for turn in range(RESUMPTIONS):
        try:
            t(f"awaits({step.send(None)})")
        except StopIteration as stop:
            t(f"got({stop.value})")
            step = generator.asend(turn) if t.pick(3) else generator.athrow(Thrown(turn))
        except StopAsyncIteration:
            t("returned")
            return


def main(cases: "Sequence[tuple[Callable[..., Any], Callable[..., None]]]") -> None:
    """Print a line for each case, from the one that the command line names."""
    # Nothing is ever dropped, since when a generator is finalised is not under test.
    kept = []
    for number in range(int(sys.argv[1]), len(cases)):
        function, drive = cases[number]
        paths = []
        for run in range(RUNS):
            t = Path(number * RUNS + run)
            try:
                kept.append(function(t))
                drive(t, kept[-1])
            except BaseException as error:
                t(f"raised({t.describe(error)})")
            t.info("end")
            paths.append(" ".join(t.steps))
        print(" | ".join(paths), flush=True)
