# sum makes up for rounding only until it meets something other than a float or a small int.
from fractions import Fraction


class Real(float):
    pass


LOSSY = [1e100, 1.0, -1e100]
for head in [], [1], [True], [Real(0)], [0.0, Real(0)], [Fraction(1)], [1.0, Fraction(0)], [2**64], [2**64, -(2**64)], [0.0, 2**64]:
    items = head + LOSSY
    print(head, sum(items), sum(iter(items)), sum(x for x in items), sum(items, True), sum(items, 0.0))
