"""Digits of pi, e and the square root of two, in scaled integers."""


def arctan_inverse(x, one):
    power = total = one // x
    n, sign = 1, 1
    while power:
        power //= x * x
        n += 2
        sign = -sign
        total += sign * (power // n)
    return total


def euler(one):
    total, term, n = 0, one, 0
    while term:
        total += term
        n += 1
        term //= n
    return total


def square_root(n):
    guess = 1 << (n.bit_length() + 1) // 2
    while True:
        better = (guess + n // guess) // 2
        if better >= guess:
            return guess
        guess = better


one = 10**28000
pi = 4 * (4 * arctan_inverse(5, one) - arctan_inverse(239, one))
for value in (pi, euler(one), square_root(2 * one * one)):
    leading = str(value // 10**24000)
    print(leading[:20], sum(map(int, leading)), value // 10**10 % 10**12)
