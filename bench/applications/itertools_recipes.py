"""Group, window, split and combine streams with more-itertools."""

import more_itertools as more

readings = [n * n % 1009 for n in range(120_000)]
print(max(map(sum, more.windowed(readings, 5))), more.ilen(more.split_when(readings, lambda a, b: b < a)))
print(sum(map(max, more.chunked(readings, 7))), more.ilen(more.unique_everseen(readings)), more.minmax(readings))
print(sorted(more.map_reduce(readings, lambda n: n % 4, reducefunc=len).items()))
print(more.ilen(more.distinct_permutations("mississippi")), more.ilen(more.set_partitions(range(9))))
print(more.ilen(more.collapse([[n, (n, [n])] for n in range(20_000)])), more.last(more.sieve(500_000)))
print(sum(more.ilen(group) for group in more.consecutive_groups(sorted(set(readings)))))
stream, rises = more.peekable(readings), 0
for reading in stream:
    rises += stream.peek(0) > reading
print(rises, more.take(6, more.interleave_longest("abc", range(9))), more.nth_permutation(range(8), 8, 30_000))
