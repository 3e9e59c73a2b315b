"""What a trace is timed against: runs a program, and prints each offset and instruction from sys.settrace."""
import dis
import sys


def tracer(frame, event, arg):
    frame.f_trace_opcodes = True
    if event == "opcode":
        print(frame.f_lasti, dis.opname[frame.f_code.co_code[frame.f_lasti]])
    return tracer


with open(sys.argv[1]) as file:
    code = compile(file.read(), sys.argv[1], "exec")
sys._getframe().f_trace_opcodes = True
sys.settrace(tracer)
exec(code, {"__name__": "__main__"})
