"""Keep a ledger with dataclasses, enums, dates, fractions, CSV and deep copies."""

import copy
import csv
import io
import pprint
import statistics
from dataclasses import asdict, dataclass, field
from datetime import date, timedelta
from enum import Enum
from fractions import Fraction


class Kind(Enum):
    RENT = "rent"
    FOOD = "food"
    TRAVEL = "travel"


@dataclass(order=True)
class Entry:
    day: date
    amount: Fraction
    kind: Kind = field(compare=False)
    tags: list = field(default_factory=list)


sheet = io.StringIO()
writer = csv.writer(sheet)
writer.writerow(["day", "amount", "kind"])
for n in range(28000):
    writer.writerow([date(2020, 1, 1) + timedelta(days=n * 7 % 1461), f"{n * 53 % 9000}/100", list(Kind)[n % 3].value])
sheet.seek(0)

entries = sorted(
    Entry(date.fromisoformat(row["day"]), Fraction(row["amount"]), Kind(row["kind"])) for row in csv.DictReader(sheet)
)
forecast = copy.deepcopy(entries[::2])
for entry in forecast:
    entry.amount *= Fraction(21, 20)
    entry.tags.append("forecast")
for kind in Kind:
    amounts = [entry.amount for entry in entries + forecast if entry.kind is kind]
    print(kind.name, sum(amounts), statistics.median(amounts))
print(len(pprint.pformat([asdict(entry) for entry in forecast[:2000]])))
