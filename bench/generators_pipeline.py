"""Stream sensor readings through chained generators, and walk a tree lazily."""

from itertools import islice


def readings(seed):
    while True:
        seed = (seed * 1103515245 + 12345) % 2**31
        yield seed % 7, seed // 65536 % 1000


def changes(values):
    previous = next(values)
    for value in values:
        yield value - previous
        previous = value


def batches(values, size):
    batch = []
    for value in values:
        batch.append(value)
        if len(batch) == size:
            yield batch
            batch = []


def running_peak():
    peak = 0
    while True:
        peak = max(peak, (yield peak))


def leaves(tree):
    for branch in tree:
        if isinstance(branch, list):
            yield from leaves(branch)
        else:
            yield branch


def grow(depth):
    return [depth, grow(depth - 1), grow(depth - 1), 1] if depth else [0]


valid = (value for sensor, value in islice(readings(1), 1400000) if sensor != 3)
tracker = running_peak()
next(tracker)
for batch in batches(changes(valid), 5):
    peak = tracker.send(sum(abs(change) for change in batch))
print(peak, sum(leaves(grow(17))))
