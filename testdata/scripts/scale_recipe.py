"""Scale a recipe, and solve equations exactly."""
import math, numbers
from fractions import Fraction

def mixed(amount):
    whole, part = divmod(amount, 1)
    return " ".join(str(x) for x in (whole, part) if x)

for name, text in {"flour": "2 1/4", "sugar": "3/4", "salt": "0.125"}.items():
    print(f"{name:6}", mixed(sum(map(Fraction, text.split())) * Fraction(10, 6)))
rows = [[Fraction(1, i + j + 1) for j in range(4)] + [1] for i in range(4)]
for i in range(4):
    pivot = [x / rows[i][i] for x in rows[i]]
    rows = [pivot if k == i else [a - row[i] * b for a, b in zip(row, pivot)] for k, row in enumerate(rows)]
print([row[-1] for row in rows], Fraction(math.pi).limit_denominator(1000), f"{Fraction(2, 3):.3f}", isinstance(rows[0][0], numbers.Rational))
