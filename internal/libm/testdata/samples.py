"""Prints a function's name, two arguments and its result, for seeded random arguments."""

import math
import random
import sys

random.seed(1)


def spread(low: float, high: float) -> float:
    return math.exp(random.uniform(math.log(low), math.log(high)))


def signed(low: float, high: float) -> float:
    return random.choice((-1, 1)) * spread(low, high)


for i in range(int(sys.argv[1])):
    extreme = i % 10 == 0
    wide = (1e-320, 1e308) if extreme else (1e-3, 1e3)
    exponent = random.uniform(-1, 1) if extreme else random.choice((2, 0.5, 3, -1.5, signed(0.01, 50)))
    cases: list[tuple[str, *tuple[float, ...]]] = [
        ("pow", spread(*wide), exponent),
        ("atan2", signed(*wide), signed(*wide)),
        ("hypot", signed(*wide), signed(*wide)),
        ("acosh", 1 + spread(*wide)),
    ]
    cases += [(name, random.uniform(-745, 709) if extreme else signed(0.01, 30)) for name in ("exp", "exp2")]
    cases += [(name, signed(0.01, 710)) for name in ("sinh", "cosh", "tanh")]
    cases += [(name, signed(0.01, 170)) for name in ("gamma", "lgamma")]
    cases += [(name, spread(*wide)) for name in ("log", "log2", "log10")]
    cases += [(name, signed(*wide)) for name in ("sin", "cos", "tan", "atan", "asinh")]
    cases += [(name, random.uniform(-1, 1)) for name in ("asin", "acos")]
    for name, *args in cases:
        try:
            print(name, float(args[0]), float(args[-1]), getattr(math, name)(*args))
        except OverflowError:
            pass
