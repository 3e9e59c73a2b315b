# An endless loop over all that charges steps.
class Point:
    def __init__(self, x):
        self.x = x

    def __add__(self, other):
        return Point(self.x + other.x)

    @property
    def double(self):
        return 2 * self.x


def items(n):
    yield from range(n)


def depth(n):
    return depth(n - 1) + 1 if n else 0


turns, table, numbers = 0, {1: 2, 3: 4}, [1, 2, 3]
while True:
    turns += 1
    n = (Point(1) + Point(turns)).double + depth(3) + len(numbers)
    for i, x in enumerate(numbers):
        n += max(i, x)
    for a, b in zip(numbers, numbers):
        n += table.get(a, b)
    for key, value in table.items():
        n += key in table
    for char in "abc":
        n += ord(char)
    for i in items(2):
        n += sum(x for x in numbers) + sum([x for x in numbers])
    n += any(x > 1 for x in numbers) + all(x for x in numbers) + max(x for x in numbers) + next(x for x in numbers)
    n += len(set(x for x in numbers)) + sum(a * b for a, b in zip(numbers, table)) + ((n, 1) < (n, 2)) + (n in numbers)
    for x in reversed(range(2)):
        n += len({x: "abc"[x:] + "d", 5: n} | {k: k for k in {x, 3}})
    while n > 300:
        n //= 2
