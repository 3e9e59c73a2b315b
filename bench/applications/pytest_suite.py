"""Run a suite of 200 tests with pytest, some of which fail, and print its report."""

import contextlib
import io
import os
import re

os.environ.update(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", COLUMNS="100", CI="true")
os.chdir(os.path.join(os.path.dirname(os.path.abspath(__file__)), "suite"))

import pytest  # noqa: E402

with contextlib.redirect_stdout(io.StringIO()) as report:
    status = pytest.main(["-v", "-ra", "--no-header", "--rootdir=.", "-p", "no:cacheprovider", "--doctest-modules", "--color=no"])
print(re.sub(r"0x[0-9a-f]+|=* ?in [\d.]+s.*", "", re.sub(r"(?m)^=+ (\d+ failed)", r"\1", report.getvalue())), status)
