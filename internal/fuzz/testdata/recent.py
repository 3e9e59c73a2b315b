# Runs the opcodes that came with patterns, exception groups and type parameters.
type A[T] = list[T]


class P:
    __match_args__ = ("x",)
    x = 1
    type B = x

    def m(s):
        return super().__init__


def m[T: int, *U, **V](v: T, /):
    match v:
        case [1, *r, y] | (y, *r) if y:
            return r
        case {"k": k, **r}:
            return k, r
        case P(1, x=y) if False:
            return y
        case int(n) if (z := n) is not None:
            return [lambda: i for i in range(z)]


def e():
    try:
        raise ExceptionGroup("g", [KeyError(), OSError()])
    except* KeyError as k:
        print(k)
    except* OSError:
        pass


print([m(v) for v in ([1, 2, 3], {"k": 1}, 2, "s")], e(), A.__value__, P.B.__value__, P().m(), m.__type_params__[0].__bound__)
