"""Compile files for checkcompile, under any Python from 3.7.

Each input line names a source file and, after a tab, the file for its result.
"""

import marshal
import os
import sys
import warnings


def main() -> None:
    level = int(sys.argv[1])
    for line in sys.stdin:
        path, result = line.rstrip("\n").split("\t")
        with open(path, "rb") as file:
            source = file.read()
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                code = compile(source, path, "exec", dont_inherit=True, optimize=level)
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                code = None
        notes = tuple(f"{w.lineno}: {w.message}" for w in caught if w.category is SyntaxWarning)
        with open(result + ".part", "wb") as out:
            marshal.dump((code, notes), out)
        os.replace(result + ".part", result)


main()
