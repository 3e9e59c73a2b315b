# What a program can see of its own frames is the same once its code is compiled.
import _thread
import sys

TURNS = 40000


def lines(error):
    tb, found = error.__traceback__, []
    while tb:
        found.append((tb.tb_frame.f_code.co_name, tb.tb_lineno, sorted(tb.tb_frame.f_locals.items())[:3] if found else None))
        tb = tb.tb_next
    return found


def inner(a, b=2.5):
    c = a + 1
    return b / (TURNS - c)


def outer(a):
    return inner(a) + 1


try:
    for i in range(TURNS):
        outer(i)
except ZeroDivisionError as error:
    print(lines(error))


def peek(n):
    if n == TURNS - 3:
        caller = sys._getframe(1)
        print(caller.f_lineno, caller.f_locals["total"], caller.f_locals["scale"])
        caller.f_locals["scale"] = 0.5
    return 1


def written_from_outside():
    total, scale = 0, 2
    for n in range(TURNS):
        total += peek(n) * scale
    return locals()


print(written_from_outside())
events = []


def tracer(frame, event, arg):
    events.append((frame.f_code.co_name, event, frame.f_lineno))
    return tracer


def switch_on(n):
    if n == TURNS - 2:
        sys._getframe(1).f_trace = tracer
        sys.settrace(tracer)


def traced_in_mid_run():
    total = 0
    for n in [*range(TURNS)]:
        switch_on(n)
        total += n
    return total


print(traced_in_mid_run())
sys.settrace(None)
print(events)


def small(n):
    return n + 1


def dive(depth):
    return dive(small(depth))


def deepest():
    try:
        dive(0)
    except RecursionError as error:
        return len(lines(error)), lines(error)[-1]


print({deepest()[0] for _ in range(60)}, deepest()[1])

flag = 0


def raise_flag():
    global flag
    flag = 1


_thread.start_new_thread(raise_flag, ())
while not flag:
    pass
try:
    for i in range(10**12):
        if i == TURNS:
            _thread.interrupt_main()
except KeyboardInterrupt:
    print("interrupted")


class Declines:
    def __add__(self, other):
        return NotImplemented if other > TURNS - 3 else other

    def __init__(self, result=None):
        return result


for body in (lambda i: Declines() + i), (lambda i: Declines(None if i < TURNS - 3 else i)):
    try:
        for i in range(TURNS):
            body(i)
    except TypeError as error:
        print(i, error)

print(sum(x * 0.1 for x in range(TURNS)), sum(x**5 for x in range(TURNS)), sum(x if x < TURNS - 9 else 0.25 for x in range(TURNS)))
print(any(x > TURNS - 2 for x in range(TURNS)), all(x or 0 for x in range(TURNS, -1, -1)), len(list(x for x in range(TURNS) if x % 3)))
