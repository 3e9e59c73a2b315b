# corners.py: small rules of the language that CPython's own tests hold it to.
import genericpath  # before os, which it imports
import io
import sys

print(open is io.open, genericpath.commonprefix(["ab", "ac"]))


def attempt(function, *args):
    try:
        print(function(*args))
    except SyntaxError as e:
        print(e.msg)
    except Exception as e:
        print(type(e).__name__, e)


for mode in "exec", "eval", "single":
    attempt(compile, "a\\", "", mode)
attempt(compile, "def f(*a: *b = 1): pass", "", "exec")
attempt(bytearray(b"abc").translate, b"1", 1)
attempt(b"abc".decode, "utf-8\udce2")


async def answer():
    return 42


steps = answer().__await__()
attempt(next, steps)
attempt(next, steps)


async def numbers():
    yield 1


async def loop():
    async for _ in numbers():
        pass


def tracer(frame, event, arg):
    events.append(event)
    return tracer


events = []
running = loop()
sys.settrace(tracer)
try:
    running.send(None)
except StopIteration:
    sys.settrace(None)
print(events)


def gives_up():
    try:
        raise KeyError
    except KeyError:
        raise ValueError


def line_tracer(frame, event, arg):
    print(event, frame.f_lineno - frame.f_code.co_firstlineno)
    return line_tracer


sys.settrace(line_tracer)
try:
    gives_up()
except ValueError:
    sys.settrace(None)
