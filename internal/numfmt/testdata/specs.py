# Prints seeded uses of format: the kind of value, the value, the specification, the result.
import random

random.seed(2)
PARTS = [["", "", "<", "*^", "é>", "0=", "="], ["", "", "+", " ", "-"], ["", "", "z"], ["", "", "#"], ["", "", "0"], ["", "1", "8", "13"], ["", "", ",", "_"]]
FLOATS = [0.0, -0.0, 1.0, -0.004, 0.5, 2.5, 1e16, 1e15, 1e-5, 0.0001, 1234567.891, 999999.5, 100.0, 1e100, 5e-324, float("inf"), float("-inf"), float("nan")]
for _ in range(20000):
    spec = "".join(random.choice(part) for part in PARTS)
    kind = random.choice([int, float, float, complex])
    if kind is int:
        value = random.choice([0, -1, 255, 1000, -123456789, -2**63])
        spec += random.choice(["", *"bdoxXn"])
    else:
        value = kind(*random.choices(FLOATS, k=1 + (kind is complex)))
        spec += random.choice(["", "", ".0", ".1", ".3", ".17"]) + random.choice(["", "", *"eEfFgGn%"])
    try:
        print(kind.__name__, value.real, value.imag, spec, format(value, spec), sep="\t")
    except ValueError:
        pass
