# Runs most of the opcodes of 3.6 and later, with short names so that its .pyc is mostly code.
from itertools import chain as ch
from math import *


class M:
    z: int = 1

    def __enter__(s):
        return s

    def __exit__(s, *e):
        return e[0] is KeyError

    async def __aenter__(s):
        return await s

    async def __aexit__(s, *e):
        return await s

    def __await__(s):
        return (yield 1)

    def __aiter__(s):
        return a(s)

    def __repr__(s):
        return super().__repr__()[:2]


def d(x, *r, k=2, **o):
    p, *q = [x, *r, k]
    m = {**o, "a": p, x: {*q}}
    m[x] |= {i * j for i in q for j in (1, 2) if i}
    del m["a"], p
    return f"{m!r:>{k}}{x}", q[::2], q[1:], -x // 3 if 0 < x <= 9 and x not in m or not k else ~x, {i: x for i in r}


def c(n):
    def u(i=n):
        nonlocal n
        n += i
        return n

    for i, j in zip(range(300), ch("ab" * 150)):
        u(i)
    return d(*(1, 2), **{"k": u()}), d(1, 2, k=3, y=4), M().z, repr(M())


def b(n):
    while n:
        n -= 1
        try:
            with M() as m:
                m.y = n
                if n == 4:
                    continue
                if n == 3:
                    raise KeyError(n) from None
                assert n != 2, n
            if n == 1:
                break
        except (ValueError, AssertionError) as e:
            m.y = e
        else:
            del m.y
        finally:
            global G
            G = n
    for i in [n]:
        try:
            return i
        finally:
            n = sqrt(4)


def g(n):
    try:
        yield from (i for i in range(n))
    except KeyError:
        x = yield n
        raise
    finally:
        yield x


def t(n):
    x = g(n)
    return next(x), x.throw(KeyError), x.send(1)


async def a(m):
    yield await m
    yield 2


async def w(m):
    async with m as x:
        async for i in m:
            if i:
                return [j async for j in m]


def r(n):
    x = w(M())
    try:
        while True:
            x.send(None)
    except StopIteration as e:
        return e.value


for f in d, c, b, t, r:
    print(f(5))
