"""Classic recursive definitions: deep call trees that do little in each call."""


def partitions(n, largest):
    if n == 0:
        return 1
    if n < 0 or largest == 0:
        return 0
    return partitions(n - largest, largest) + partitions(n, largest - 1)


def hanoi(discs, source, target, spare):
    if discs == 0:
        return
    hanoi(discs - 1, source, spare, target)
    target.append(source.pop())
    hanoi(discs - 1, spare, target, source)


def gcd(a, b):
    return a if b == 0 else gcd(b, a % b)


print("partitions:", partitions(56, 56))
left, middle, right = list(range(21, 0, -1)), [], []
hanoi(len(left), left, right, middle)
print("hanoi:", right[:5], len(right))
print("coprime pairs:", sum(gcd(a, b) == 1 for a in range(1, 750) for b in range(1, 750)))
