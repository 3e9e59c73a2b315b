# Aliases, unions and type parameters that need no typing module.
def attempt(action):
    try:
        print(repr(action()))
    except Exception as e:
        print(f"{type(e).__name__}: {e}")


def first[T: undefined, U: (int, str), *Ts, **P]():
    pass


T, U, Ts, P = first.__type_params__
print(first.__type_params__, U.__constraints__, P.args, T.has_default(), T.__default__)
attempt(lambda: T.__bound__)
type Pair[K = int] = tuple[K, K]
print(Pair, Pair.__value__, Pair[str], Pair.__type_params__[0].__default__, Pair | None, Pair.__module__)
print(dict[str, list[int]], tuple[()], tuple[int, ...], [*tuple[int]], dict[T, U].__parameters__, list[int]("ab"))
print(int | str | None | int, int | str == str | int, int | int, list[int] == list[int], list[int].__name__)
attempt(lambda: list[int][str])
attempt(lambda: int | 1)
attempt(lambda: int[str])
attempt(lambda: iter(Pair))
attempt(lambda: iter(int | str))
