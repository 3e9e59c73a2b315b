"""Compile source files to .pyc, and write what this Python's dis prints for each.

Each line of input is a source path, a tab, and the stem of the two files to
write. Each is answered by a line that says "ok" or "skip". It must run on
Python 2.7, so its types are in comments.
"""

import dis
import marshal
import py_compile
import sys
import types
import warnings

VERSION = sys.version_info[:2]
HEADER_SIZE = 8 if VERSION < (3, 0) else 12 if VERSION < (3, 7) else 16


def show(code):
    # type: (types.CodeType) -> None
    dis.dis(code)
    if VERSION < (3, 7):
        for inner in code.co_consts:
            if isinstance(inner, types.CodeType):
                sys.stdout.write("\nDisassembly of " + repr(inner) + ":\n")
                show(inner)


def convert(source, stem):
    # type: (str, str) -> str
    answers = sys.stdout
    try:
        py_compile.compile(source, stem + ".pyc", doraise=True)
        with open(stem + ".pyc", "rb") as compiled:
            code = marshal.loads(compiled.read()[HEADER_SIZE:])
        with open(stem + ".txt", "w") as sys.stdout:
            show(code)
    except (py_compile.PyCompileError, ValueError):  # a number too long to print
        return "skip"
    finally:
        sys.stdout = answers
    return "ok"


warnings.simplefilter("ignore")
for request in iter(sys.stdin.readline, ""):
    sys.stdout.write(convert(*request.rstrip("\n").split("\t")) + "\n")
    sys.stdout.flush()
