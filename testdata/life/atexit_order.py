# atexit calls the latest first, survives a failure, and runs before finalisers.
import atexit
import sys


class Last:
    def __del__(self):
        print("finalised")


def fail():
    raise ValueError("in a callback")


def dropped():
    print("never")


last = Last()
sys.unraisablehook = lambda args: print(args.err_msg.split("<")[0], repr(args.exc_value))
atexit.register(setattr, sys, "unraisablehook", sys.__unraisablehook__)
atexit.register(print, "first", "registered", sep="-")
atexit.register(dropped)
print(atexit.register(fail) is fail)
atexit.register(dropped)
atexit.register(print, "last registered")
atexit.unregister(dropped)
for args in (), (1,):
    try:
        atexit.register(*args)
    except TypeError as e:
        print(e)
