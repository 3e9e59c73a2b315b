"""Runs a .pyc under CPython's own opcode tracing, and writes each function and offset to a file."""
import marshal
import os
import sys

pyc, out = sys.argv[1:3]
with open(pyc, "rb") as file:
    code = marshal.loads(file.read()[16:])
steps = []


def tracer(frame, event, arg):
    if frame.f_code.co_filename != code.co_filename:
        return None
    frame.f_trace = tracer
    frame.f_trace_opcodes = True
    if event == "opcode":
        steps.append("%s %d\n" % (frame.f_code.co_name, frame.f_lasti))
    return tracer


sys.argv = [pyc, "0"]
names = {"__name__": "__main__"}
sys._getframe().f_trace_opcodes = True  # 3.12 looks for this before settrace
sys.settrace(tracer)
try:
    exec(code, names)
except Exception:
    pass
sys.settrace(None)
with open(out, "w") as file:
    file.writelines(steps)
os._exit(0)
