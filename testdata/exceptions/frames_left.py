"""The frames that an exception has passed through keep their variables and their callers."""


class Plain(Exception):
    pass


class Thing:
    def __init__(self, kind):
        fail(kind, 1)


def fail(kind, depth):
    a, b, c, d, e, f, g, h, i, j = range(depth, depth + 10)
    return fail(kind, depth - 1) if depth else throw(kind)


def throw(kind):
    raise kind("text", 2) if kind is Plain else kind()


def through_generator(kind):
    yield Thing(kind)


def describe(kind):
    try:
        sorted([kind], key=lambda k: list(through_generator(k)))
    except Exception as error:
        entry, found = error.__traceback__.tb_next, [error.args]
        while entry:
            frame = entry.tb_frame
            found.append((frame.f_code.co_name, entry.tb_lineno, frame.f_lineno, len(frame.f_locals), frame.f_locals.get("j")))
            if frame.f_code.co_name in ("fail", "throw"):
                found.append(frame.f_back.f_code.co_name)
            entry = entry.tb_next
        return str(found)


for kind in Plain, ValueError, StopIteration:
    print(*{describe(kind) for _ in range(400)})


def make():
    return Plain(1).args


before = {make() for _ in range(20000)}
Plain.__init__ = lambda self, n: Exception.__init__(self, n, n)
print(before, make())
