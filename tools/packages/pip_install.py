"""Install the wheel that comes with ensurepip into the current folder, and run what was installed."""

import ensurepip
import os
import subprocess
import sys
from pathlib import Path

wheel = next((Path(ensurepip.__file__).parent / "_bundled").glob("pip-*.whl"))
pip = [sys.executable, "-m", "pip", "--isolated", "--disable-pip-version-check"]
subprocess.run([*pip, "install", "--no-index", "--no-compile", "--target", "target", str(wheel)], check=True)
print(sorted(os.listdir("target")), len(list(Path("target").rglob("*.py"))), flush=True)
subprocess.run([*pip, "list", "--path", "target"], check=True, env=os.environ | {"PYTHONPATH": "target"})
