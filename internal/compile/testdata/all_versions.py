"""Shapes that are rare in real code, and that every target accepts.

	tools/checkcompile compares their code objects with CPython's.
    """
import a.b.c as d, e.f
from .. import g as __h

FOLDED = (-0.0, 0.0, 1 + 2j, 2 ** -1, 2 ** 0.5, (-8) ** 0.5, 7 // -2, 7.5 % -2, 0 / -5, 1 << 127, True & False, ~5, "ab"[-1], b"ab"[0], (1,) * 3)
UNFOLDED = (1 / 0, 1 << 128, 2 ** 129, "a" * 4097, (1,) * 257, "%d" % 1, 1 << -1, "ab"[2], 1j // 1, 1e308 ** 2)
x: int
(y): int = 1
a.b: int
a[1:2, 3]: int


def loops(a, b=1, *c, d: int = 2, **e) -> None:
    "text " + "that is no docstring"
    while a < b < d:
        for x in [1, 2, 3]:
            try:
                if x in {1, 1.0, 2}:
                    continue
                with a as (p, *q), b:
                    return x
            except (A, B) as error:
                break
            except:
                raise
            else:
                del x
            finally:
                print(lambda: a, *c, k=1, **e)
        else:
            break
    while not 0 < a < 9 if b else a is None:
        a, b, d = b, d, a
    while 0:
        pass
    assert a and (b or not not d), f"{a!r:>{b}} {{ {d:}"
    return (
        "on a later line")


async def waits(items):
    async for x in items:
        async with x as y, x:
            yield [await z async for z in y if z]
    try:
        return
    finally:
        await (items
               .close())


class Private(Base, *more, metaclass=M):
    __x = [lambda: i for i in range(3) for j in [i]]

    @one
    @two.three(4)
    def __m(self, *, __k=1):
        global made
        self.__y[1:2] += super().m(a, b)

        def made():
            yield from ({**a, 1: 2, **b}, {*a, 1}, [*a, 1], "%s %-3r%%" % (a, b))
