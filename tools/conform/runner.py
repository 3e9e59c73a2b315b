"""Run one module of CPython's test suite and log each test's outcome to a file.

usage: runner.py MODULE LOG [WANTED]

WANTED is a file of test names, one to a line; without it every test runs. Each
line of LOG is an event, a test's name, a cause and a traceback, between tabs.
A test's "start" is written first, so that a crash can be laid at its door.
"""

import importlib
import os
import sys
import traceback
import types
import unittest
from collections.abc import Callable, Iterator
from typing import Any, NoReturn

# Tests that reach into CPython's C internals through these do not count.
C_HOOKS = """
    _testcapi _testinternalcapi _testlimitedcapi _testclinic _testclinic_limited
    _testbuffer _testsinglephase _testmultiphase _testexternalinspection
""".split()
C_ONLY = ["ctypes", "_ctypes", "tracemalloc", "_tracemalloc"]
# These cannot even be imported unless the hooks seem to be there.
NEED_STAND_INS = {"bytes", "class", "compile", "importlib", "pkgutil", "types"}


class Log:
    """The file of events. Children that a test forks do not write to it."""

    def __init__(self, path: str) -> None:
        self.file = open(path, "ab", buffering=0)
        self.pid = os.getpid()

    def write(self, event: str, name: str = "", cause: str = "", detail: str = "") -> None:
        if os.getpid() == self.pid:
            fields = [field.replace("\t", " ").replace("\n", "\v") for field in (event, name, cause, detail)]
            self.file.write(("\t".join(fields) + "\n").encode("utf-8", "backslashreplace"))


def explain(error: BaseException) -> tuple[str, str]:
    """Give an error's first line and its traceback, even if formatting fails."""
    kind = type(error).__name__
    try:
        return f"{kind}: {error}".partition("\n")[0][:200], "".join(traceback.format_exception(error))
    except Exception as failure:
        return kind, f"{kind} could not be formatted: {failure!r}"


class Outcome(unittest.TestResult):
    """What became of the current test, or of the fixture that kept it from running."""

    passed = False
    problem: tuple[str, str] | None = None
    fixture_problem = ("not run", "")

    def note(self, test: object, problem: tuple[str, str]) -> None:
        if isinstance(test, unittest.TestCase):
            self.problem = self.problem or problem
        else:
            self.fixture_problem = problem

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.passed = True

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.passed = True

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.note(test, ("unexpected success", ""))

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        self.note(test, (f"skipped: {reason}", ""))

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self.note(test, explain(err[1]))

    addFailure = addError

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err is not None and self.problem is None:
            cause, detail = explain(err[1])
            self.note(test, (cause, f"{subtest}\n{detail}"))


class LoggedSuite(unittest.TestSuite):
    """Logs around each step of unittest's loop, which includes class and module fixtures."""

    _cleanup = False

    def __init__(self, tests: dict[str, unittest.TestCase], log: Log) -> None:
        super().__init__()
        self.named, self.log, self.outcome = tests, log, Outcome()

    def __iter__(self) -> Iterator[unittest.TestCase]:
        outcome = self.outcome
        for name in list(self.named):
            self.log.write("start", name)
            outcome.passed, outcome.problem = False, None
            yield self.named.pop(name)
            if outcome.passed:
                self.log.write("pass", name)
            else:
                self.log.write("fail", name, *(outcome.problem or outcome.fixture_problem))


def stand_in(name: str) -> types.ModuleType:
    """Make a module in which every function skips the test that calls it."""

    def skip(*args: object, **kwargs: object) -> NoReturn:
        raise unittest.SkipTest(f"needs {name}")

    def lookup(attribute: str) -> Callable[..., NoReturn]:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        return skip

    module = types.ModuleType(name)
    vars(module)["__getattr__"] = lookup
    return module


def hide_internals(module: str) -> None:
    """Make every implementation look alike to the tests: no C hooks, no resources."""
    modules: dict[str, Any] = sys.modules
    modules.update(dict.fromkeys(C_HOOKS + C_ONLY))
    vars(importlib.import_module("test.support")).update(
        use_resources=[],
        verbose=0,
        cpython_only=unittest.skip("cpython_only"),
        has_no_debug_ranges=lambda: False,
        skip_if_suppress_immortalization=lambda: lambda test: test,
    )
    if module.partition(".")[0] in NEED_STAND_INS:
        modules.update({name: stand_in(name) for name in C_HOOKS})


def flatten(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        if isinstance(test, unittest.TestSuite):
            yield from flatten(test)
        else:
            yield test


def load(module: str) -> dict[str, unittest.TestCase]:
    """Find a module's tests. A name that comes again gains a prime."""
    loader = unittest.TestLoader()
    suite = loader.loadTestsFromModule(importlib.import_module(f"test.test_{module}"))
    for error in loader.errors:
        print(error, file=sys.stderr)
    tests: dict[str, unittest.TestCase] = {}
    for test in flatten(suite):
        name = test.id().removeprefix(f"test.test_{module}.")
        name = ascii(name)[1:-1]
        while name in tests:
            name += "'"
        tests[name] = test
    return tests


def main(module: str, log_path: str, wanted_path: str = "") -> None:
    log = Log(log_path)
    del sys.argv[1:]
    try:
        hide_internals(module)
        tests = load(module)
    except Exception as error:
        cause, detail = explain(error)
        log.write("done", "", f"on import: {cause}", detail)
        return
    if wanted_path:
        with open(wanted_path, encoding="utf-8") as file:
            wanted = set(file.read().split("\n"))
        tests = {name: test for name, test in tests.items() if name in wanted}
    suite = LoggedSuite(tests, log)
    suite.run(suite.outcome)
    log.write("done")


if __name__ == "__main__":
    main(*sys.argv[1:])
    os._exit(0)  # threads that a failed test left behind must not hold the process
