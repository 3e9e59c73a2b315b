# cProfile counts calls, recursive ones apart, and sys.getrefcount follows references as they come and go.
import cProfile
import pstats
import sys


def depth(n):
    return n and len("a") + depth(n - 1)


profile = cProfile.Profile()
profile.runcall(depth, 4)
print(sorted((key[2], row[:2]) for key, row in pstats.Stats(profile).stats.items()))

thing = object()
before = sys.getrefcount(thing)
holder = [thing, {1: thing}]
print(sys.getrefcount(thing) - before)
del holder
print(sys.getrefcount(thing) - before)
