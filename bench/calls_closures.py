"""Price orders through closures, decorators, keyword arguments and *args."""

calls = {}


def counted(function):
    name = function.__name__
    calls[name] = 0

    def wrapper(*args, **kwargs):
        calls[name] += 1
        return function(*args, **kwargs)

    return wrapper


def discount(percent, minimum=0):
    def apply(cents):
        return cents - cents * percent // 100 if cents >= minimum else cents

    return apply


def pipeline(*steps):
    def run(value):
        for step in steps:
            value = step(value)
        return value

    return run


def clamp(value, low=0, high=50000):
    return max(low, min(value, high))


@counted
def shipping(weight, *, express=False, base=499):
    return base + weight * (12 if express else 5)


@counted
def quote(unit_price, quantity=1, rules=None, **options):
    cents = unit_price * quantity
    if rules is not None:
        cents = rules(cents)
    return cents + shipping(quantity * 3, **options)


def main():
    sale = pipeline(discount(10), discount(5, minimum=10000), lambda cents: cents + 30, clamp)
    total = 0
    for order in range(450000):
        total += quote(199 + order % 5000, order % 7 + 1, rules=sale, express=order % 4 == 0)
        total += quote(order % 900)
    print(total, sorted(calls.items()))


main()
