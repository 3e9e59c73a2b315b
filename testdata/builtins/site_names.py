# The names that CPython's site module adds. Their texts differ.
import contextlib
import io
import sys

print([type(x).__name__ for x in (copyright, credits, license, help, exit, quit)], repr(copyright) == sys.copyright)
with contextlib.redirect_stdout(io.StringIO()) as out:
    result = credits()
print(result, out.getvalue() == repr(credits) + "\n")
