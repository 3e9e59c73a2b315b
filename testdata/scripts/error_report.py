"""Collect the failures of a batch, and report them."""
import os, re, sys, traceback

class RowError(Exception):
    pass

def parse(row):
    try:
        return int(row["count"]) / int(row["size"])
    except (KeyError, ValueError) as error:
        raise RowError(f"bad row {row}") from error

failures = []
for number, row in enumerate([{"count": "4", "size": "2"}, {"count": "x"}, {"count": 1, "size": 0}]):
    try:
        parse(row)
    except Exception as error:
        error.add_note(f"in row {number}")
        failures.append(error)
        last = traceback.extract_tb(sys.exception().__traceback__)[-1]
        print(os.path.basename(last.filename), last.lineno, last.name, last.line)
try:
    raise ExceptionGroup("import failed", failures)
except ExceptionGroup:
    print(re.sub(r'File ".*"', "File", traceback.format_exc()))
