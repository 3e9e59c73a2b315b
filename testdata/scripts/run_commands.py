"""Run other programs, and deal with their failures."""
import os, subprocess, sys

def python(code):
    return [sys.executable, "-c", code]

done = subprocess.run(python("import sys; print(*sorted(sys.stdin.read().split()))"), input="pear fig apple", capture_output=True, text=True)
print(done.returncode, done.stdout)
print(subprocess.check_output(python("import os; print(os.environ['MODE'])"), env=os.environ | {"MODE": "test"}))
with subprocess.Popen(python("for i in range(3): print(i)"), stdout=subprocess.PIPE, text=True) as child:
    print([int(line) for line in child.stdout])
try:
    subprocess.run(python("raise SystemExit('no disk')"), check=True, stderr=subprocess.PIPE)
except subprocess.CalledProcessError as error:
    print(error.returncode, error.stderr)
try:
    subprocess.run(python("import time; time.sleep(60)"), timeout=0.05)
except subprocess.TimeoutExpired:
    print("timed out")
try:
    subprocess.call(["no-such-program"])
except FileNotFoundError as error:
    print(error)
