"""Define classes with attrs, then make, validate, compare and serialise their instances."""

import attrs
from attrs import define, field, frozen, validators


@frozen(order=True)
class Product:
    sku: str = field(validator=validators.matches_re(r"[A-Z]-\d+"))
    price: float = field(converter=float, validator=validators.ge(0))


@define
class Order:
    number: int = field(validator=validators.instance_of(int))
    products: list = field(factory=list, validator=validators.deep_iterable(validators.instance_of(Product)))
    note: str = field(default="", repr=False, converter=str.strip)


made = [attrs.make_class(f"Row{n}", [f"column{k}" for k in range(n % 9 + 1)], slots=n % 2 == 0) for n in range(100)]
print(made[-2](*range(9)))

orders = [Order(n, [Product(f"A-{n * k % 97}", k * 2) for k in range(n % 5)], " soon ") for n in range(15000)]
products = sorted({product for order in orders for product in order.products})
print(len(products), products[-1], attrs.evolve(orders[7], number=-1))
print(sum(len(str(attrs.asdict(order))) for order in orders))
try:
    orders[0].number = "one"
except TypeError as error:
    print(error.args[0])
