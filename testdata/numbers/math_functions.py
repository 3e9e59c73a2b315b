# Modules math, cmath and _random.
import _random
import cmath
import math
from math import *


def show(*texts):
    for text in texts:
        try:
            print(text, "->", repr(eval(text)))
        except Exception as e:
            print(text, "->", repr(e))


for name in "sqrt exp exp2 expm1 log log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh gamma lgamma floor frexp modf ulp".split():
    show(*(f"{name}({x})" for x in (0.3, -1, 1e22, inf)))
show("log(10**400)", "log(8, 2)", "pow(2, 0.5)", "pow(0, -1)", "atan2(-1, -2)", "hypot(1e200, 1e200, 3)", "dist((1, 2), [4, 6])", "fmod(-7, 0.1)")
show("fsum([0.1] * 10)", "fsum([1e100, 1, -1e100])", "sumprod([0.1] * 10, [3] * 10)", "prod(range(1, 30))", "nextafter(0, -1, steps=2)", "isclose(1, 1 + 1e-10)")
show("factorial(30)", "comb(100, 50)", "perm(10**20, 2)", "gcd(6**40, 4**45, 10**30)", "gcd(2**70, 2**90)", "gcd(3**50, 12**33)", "lcm(4, -6)", "isqrt(10**60 - 1)", "factorial(-1)")
for name in "sqrt exp log sin cos tanh acos asinh atanh polar".split():
    show(*(f"cmath.{name}({z})" for z in ("0.5-2j", "-1+0j", "complex(-inf, 1)")))
for seed in (0, -42, 2**70, 1.5):
    r = _random.Random(seed)
    state = r.getstate()
    drawn = [r.random(), *map(r.getrandbits, (1, 32, 33, 64, 100))]
    r.setstate(state)
    print(drawn, r.random() == drawn[0])
