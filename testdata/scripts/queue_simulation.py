"""Simulate the tills of a shop."""
import collections, heapq, itertools, random, statistics
from datetime import timedelta

def simulate(tills, seed):
    rng, free, waits = random.Random(seed), [0.0] * tills, []
    for arrival in itertools.takewhile(lambda t: t < 8 * 3600, itertools.accumulate(rng.expovariate(1 / 45) for _ in itertools.count())):
        start = max(arrival, free[0])
        heapq.heapreplace(free, start + rng.lognormvariate(4.3, 0.4) + rng.betavariate(2, 5) * 20)
        waits.append(start - arrival)
    return waits

for tills in 2, 3, 4:
    waits = simulate(tills, seed=tills)
    minutes = collections.Counter(min(int(w // 60), 3) for w in waits)
    print(tills, len(waits), timedelta(seconds=round(statistics.fmean(waits))), f"{statistics.median_high(waits):.1f}", sorted(minutes.items()))
