"""Price an invoice, and split it into instalments without losing a cent."""
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal, Inexact, InvalidOperation, localcontext

CENT = Decimal("0.01")

@dataclass(frozen=True)
class Line:
    item: str
    quantity: Decimal
    price: Decimal
    vat: Decimal = Decimal("0.19")

    @property
    def net(self):
        return (self.quantity * self.price).quantize(CENT, ROUND_HALF_UP)

lines = [Line("Consulting", Decimal("12.5"), Decimal("119.99")), Line("Book", Decimal(3), Decimal("24.905"), Decimal("0.07"))]
for line in lines:
    print(f"{line.item:.<16}{line.quantity:>6} x {line.price:>8.2f} {line.vat:4.0%} {line.net:>12,}")
total = sum((line.net * (1 + line.vat)).quantize(CENT) for line in lines)
share = (total / 7).quantize(CENT, ROUND_DOWN)
print(lines[0], total, [share + CENT * (i < (total - share * 7) / CENT) for i in range(7)], sep="\n")
with localcontext(prec=6) as context:
    print(total / 7, bool(context.flags[Inexact]), Decimal("1.05") ** 10, Decimal(2).ln())
try:
    Decimal("12,50")
except InvalidOperation as error:
    print(repr(error))
