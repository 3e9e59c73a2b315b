"""Compile files for checkcompile, under any Python from 3.7.

Each input line names a source file and, after a tab, the file for its result.
"""

import marshal
import os
import sys
import warnings
from types import CodeType


def outcome(source: bytes, path: str, level: int) -> "CodeType | str":
    """Return the code object, or else the error as text."""
    try:
        return compile(source, path, "exec", dont_inherit=True, optimize=level)
    except SyntaxError as e:
        return f"{path}:{e.lineno or 0}:{e.offset or 0}: {type(e).__name__}: {e.msg}"
    except (ValueError, RecursionError, MemoryError, SystemError) as e:
        return f"{path}:0:0: {type(e).__name__}: {e}"


def main() -> None:
    level = int(sys.argv[1])
    for line in sys.stdin:
        path, result = line.rstrip("\n").split("\t")
        with open(path, "rb") as file:
            source = file.read()
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            code = outcome(source, path, level)
        notes = tuple(f"{w.lineno}: {w.message}" for w in caught if w.category is SyntaxWarning)
        with open(result + ".part", "wb") as out:
            marshal.dump((code, notes), out)
        os.replace(result + ".part", result)


main()
