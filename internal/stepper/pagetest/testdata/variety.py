
# Statements and expressions of many kinds, all of which 3.7 accepts.
import sys as system
from sys import argv


class Base:
    size: int = 1

    def get(self, *args, key=None, **rest):
        return args, key, rest


class Child(Base):
    def get(self, *args):
        return super().get(*args, key=1, **{"more": 2})


def outer(a, b=2):
    global kept
    seen = {a, b}

    def inner():
        nonlocal a
        a += 1
        return a

    class Local:
        copy = b

    first, *others = [*seen, inner(), Local.copy]
    table = {n: -n for n in others if n is not None}
    table[first] = {"a": 1, "b": (a, b)}
    others[1:2] = others[::2]
    del table[first], first
    Local.extra = f"{a!r:>{b}} {b} {~a}"
    del Local.extra
    assert a in [a] and not (1 < a < 0 or a is seen)
    kept = {**table, 1: {n for n in others}}, sorted(others, key=abs), (*others,)
    yield from (n * 2 for n in others)


list(outer(1))
Child().get(1, 2)
