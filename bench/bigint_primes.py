"""Number theory on integers from two words long to a few thousand."""


def probably_prime(n):
    odd, twos = n - 1, 0
    while odd % 2 == 0:
        odd //= 2
        twos += 1
    for base in (2, 3, 5, 7, 11):
        x = pow(base, odd, n)
        if x in (1, n - 1):
            continue
        for _ in range(twos - 1):
            x = x * x % n
            if x == n - 1:
                break
        else:
            return False
    return True


def next_prime(n):
    n |= 1
    while not probably_prime(n):
        n += 2
    return n


def rho(n):
    slow = fast = 2
    while True:
        slow = (slow * slow + 1) % n
        fast = ((fast * fast + 1) ** 2 + 1) % n
        a, b = abs(slow - fast), n
        while b:
            a, b = b, a % b
        if a > 1:
            return a


print([next_prime(3**power) - 3**power for power in (100, 200, 300, 400)])
print(rho(next_prime(3 * 10**9) * next_prime(10**18)))

a, b = 0, 1
for _ in range(130000):
    a, b = b, a + b
factorial = 1
for n in range(2, 15000):
    factorial *= n
print(a % 10**15, factorial.bit_length())
