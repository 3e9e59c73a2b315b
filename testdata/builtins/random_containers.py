"""Seeded operations on sets, dicts and lists, of sizes on both sides of their fast paths."""

import random
import zlib

rng = random.Random(5)
checksum = 0


def note(*values):
    global checksum
    checksum = zlib.crc32(repr(values).encode(), checksum)


def report(name):
    global checksum
    print(name, checksum)
    checksum = 0


class Key:
    def __init__(self, n):
        self.n = n

    def __hash__(self):
        return self.n % 7

    def __eq__(self, other):
        return self.n == getattr(other, "n", other)

    def __repr__(self):
        return f"Key({self.n})"


def keys(size):
    makers = [int, lambda n: n * 8, lambda n: -n, lambda n: n << 58, lambda n: (n, 1), lambda n: n / 2, Key, bool]
    chosen = rng.sample(makers, rng.choice([1, 1, 2, 4]))
    return [rng.choice(chosen)(rng.randrange(2 * size + 1)) for _ in range(size)]


for _ in range(300):
    size = rng.choice([0, 3, 6, 20, 150])
    a, b = set(keys(size)), set(keys(rng.choice([size, 2, 40])))
    for key in keys(size // 2):
        a.discard(key)
    note(a | b, a & b, a - b, a ^ b, a <= b, a >= b, a == b, a.isdisjoint(b), list(a), tuple(b), hash(frozenset(a)))
    for change in ("update", "difference_update", "symmetric_difference_update", "intersection_update"):
        getattr(a, change)(rng.choice([set, list, dict.fromkeys])(keys(size)))
        note(a)
report("sets")

for _ in range(300):
    size = rng.choice([0, 3, 8, 9, 21, 43, 200])
    d = dict.fromkeys(keys(size), 0) if rng.random() < 0.5 else dict([(key, 1) for key in keys(size)])
    for _ in range(6):
        for key in keys(rng.choice([1, 3, size])):
            if rng.random() < 0.5:
                d[key] = size
            elif key in d:
                del d[key]
            elif d and rng.random() < 0.3:
                note(d.popitem())
        d = {**d, rng.randrange(9): 2} if rng.random() < 0.5 else d.copy()
        note(list(d), list(d.values()), tuple(d.items()), all(key in d for key in d))
    note(d.keys() & dict.fromkeys(keys(size)).keys())
report("dicts")

for size in (10, 300, 1100, 5000):
    items = list(range(size))
    for step in range(3000):
        at = rng.choice([0, 1, 5, len(items) // 2, len(items)])
        match rng.randrange(7):
            case 0 | 1:
                items.insert(at, step)
            case 2:
                items[at:at + rng.randrange(3)] = range(rng.randrange(9))
            case 3:
                del items[at:at + rng.randrange(6)]
            case 4:
                items.append(step)
            case 5 if items:
                note(items.pop(0))
            case 6 if items:
                note(items.pop())
    note(items)
    del items[:-70]
    items.extend(reversed(items))
    note(items)
report("lists")

backward = reversed([1, 2, 3, 4])
next(backward)
print(list(backward), list(backward), tuple(range(9, 0, -4)), list(zip("ab", range(5))), list(filter(None, [0, 1, "", "a"])))
print(all([1, True, 2]), all([1, 0, 2]), any([0, False, 0]), any([0, -1]), (1, 2) * 3, [1, 2, 3] * 5)
print(hash(range(0)) == hash((0, None, None)), hash(range(3, 4)) == hash((1, 3, None)), range(1, 9, 3) == range(1, 8, 3))
print(range(2**70, 2**70 + 1) == range(2**70, 2**70 + 2, 5), range(1, 2, 2**70) == range(1, 2))
print([slice(*bounds).indices(7) for bounds in [(None,), (1, -1), (None, None, -2), (-99, 99, -(2**63))]])

for _ in range(300):
    values = sorted(rng.randrange(30) for _ in range(rng.choice([2, 5, 40])))
    pairs = list(enumerate(values[:: rng.choice([1, -1])]))
    for convert in (float, "{:02}".format):
        note([sorted(pairs, key=lambda pair: convert(pair[1]), reverse=reverse) for reverse in (False, True)])
    floats = [rng.choice([0.0, -0.0, 5e-324, float("inf"), 1, rng.random() * 2.0 ** rng.randrange(-1000, 1000), -1.0]) for _ in values]
    note([hash(x) for x in floats], set(floats), hash(tuple(floats)), dict.fromkeys(floats).keys() <= dict.fromkeys(floats[1:]).keys())
report("orders")

first, rows = [0], [[1], [2, 3], (4,), [5]]
print(sum(rows[:2] * 2, first), first, rows, sum([], first) is first)
try:
    sum(rows, first)
except TypeError as error:
    print(error)

for base, make in (int, lambda n: n << 62), (str, str), (tuple, lambda n: (n % 3, n)):
    for methods in {}, {"__lt__": lambda a, b: len(repr(a)) < len(repr(b))}:
        derived = type("Derived", (base,), methods)
        values = [derived(make(rng.randrange(-20, 120))) for _ in range(60)]
        places = {id(value): i for i, value in enumerate(values)}
        note([places[id(value)] for value in sorted(values) + sorted(values, reverse=True)])
d = dict.fromkeys(range(30))
for step in range(40):
    del d[next(reversed(d))]
    if step % 3 == 0:
        d |= {-step: step}
    note(d.copy(), step in d)
report("subclasses")
