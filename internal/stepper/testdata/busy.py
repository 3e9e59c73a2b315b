# Over a million steps, with calls, a generator, containers and exceptions.
def collatz(n):
    while n != 1:
        yield n
        n = 3 * n + 1 if n % 2 else n // 2

def longest(limit):
    lengths, best = {}, []
    for start in range(1, limit):
        path = []
        for n in collatz(start):
            path.append(n)
        try:
            lengths[len(path)] += 1
        except KeyError:
            lengths[len(path)] = 1
        if len(path) > len(best):
            best = path
            print(start, len(path))
    return best

longest(1000)
