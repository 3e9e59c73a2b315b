from __future__ import annotations

type Pair[T: (int, str), *Ts, **P] = tuple[T, *Ts]


def annotated(a: (x if y else z)[1:2, ::3] | -b ** -c, /, *b: *Ts, c: f(i for i in "x") or (lambda p, /, q=1, *r: {**q}) = 1) -> f"{a!r:{b}} {{":
    if (n := len(a)) > 1:
        return [last := x for x in a], f"{n = :>{n}} {"nested"}"


class Box[T: Bound](Base[T]):
    Bound = int
    names = {k: v for k, v in pairs if T}

    def get[U](self, a=1, *, b=2) -> U:
        type Local = T
        return super(Box, self).get


def groups():
    try:
        work()
    except* A as error:
        raise B from error
    except* C:
        pass
    else:
        return 1
    finally:
        done()


def patterns(value):
    match value, 1:
        case [1, *_, last] | [last, 2, 3] if last:
            pass
        case {"k": -1 + 2j, a.b: None, **rest}:
            return rest
        case Point(x, _, y=[y, *ys]) | Line(ys, y, x) as whole:
            return x, y, whole
        case _:
            pass
