"""Fill tables held in lists: a knapsack, a sieve and the game of life."""

capacity = 10000
items = [(n * 37 % 211 + 5, n * 91 % 307 + 1) for n in range(150)]
best = [0] * (capacity + 1)
for weight, value in items:
    for room in range(capacity, weight - 1, -1):
        best[room] = max(best[room], best[room - weight] + value)
print("knapsack:", best[-1])


def sieve(limit):
    is_prime = [False, False] + [True] * (limit - 1)
    for n in range(2, int(limit**0.5) + 1):
        if is_prime[n]:
            for multiple in range(n * n, limit + 1, n):
                is_prime[multiple] = False
    return is_prime.count(True)


NEIGHBOURS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def generation(grid):
    size = len(grid)
    following = [[0] * size for _ in range(size)]
    for y, row in enumerate(grid):
        for x, alive in enumerate(row):
            count = 0
            for dy, dx in NEIGHBOURS:
                count += grid[(y + dy) % size][(x + dx) % size]
            if count == 3 or (alive and count == 2):
                following[y][x] = 1
    return following


print("primes:", sieve(3000000))
world = [[int((x * x + y * 7 + x * y) % 5 < 2) for x in range(64)] for y in range(64)]
for _ in range(160):
    world = generation(world)
print("alive:", sum(map(sum, world)))
