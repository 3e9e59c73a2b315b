"""Validate messy records by trying first and catching what goes wrong."""


class ValidationError(Exception):
    def __init__(self, field, reason):
        super().__init__(f"{field}: {reason}")
        self.field = field


def number(record, field):
    try:
        return int(record[field])
    except KeyError:
        raise ValidationError(field, "missing") from None
    except (TypeError, ValueError) as error:
        raise ValidationError(field, "not a number") from error


def unit_price(record):
    price, quantity = number(record, "price"), number(record, "quantity")
    try:
        return price // quantity
    except ZeroDivisionError:
        return 0


RECORDS = [
    {"price": "1200", "quantity": "4"},
    {"price": "n/a", "quantity": "1"},
    {"price": "75"},
    {"price": "310", "quantity": "0"},
    {"price": None, "quantity": "2"},
    {"price": "999", "quantity": "3"},
]

total, rejected = 0, {}
for record in RECORDS * 120000:
    try:
        total += unit_price(record)
    except ValidationError as error:
        try:
            rejected[str(error)] += 1
        except KeyError:
            rejected[str(error)] = 1
print(total, sorted(rejected.items()))
