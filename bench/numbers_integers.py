"""Integer puzzles written straight down the page, with no functions."""

longest, champion = 0, 0
for start in range(1, 38000):
    n, steps = start, 0
    while n != 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        steps += 1
    if steps > longest:
        longest, champion = steps, start
print("longest Collatz chain:", champion, longest)

primes = 0
for n in range(3, 100000, 2):
    divisor = 3
    while divisor * divisor <= n:
        if n % divisor == 0:
            break
        divisor += 2
    else:
        primes += 1
print("odd primes:", primes)

state, ones = 2463534242, 0
for _ in range(400000):
    state ^= (state << 13) & 0xFFFFFFFF
    state ^= state >> 17
    state ^= (state << 5) & 0xFFFFFFFF
    ones += state & 1
print("xorshift:", state, ones)
