"""Make a pivot table from lines of JSON."""
import io, itertools, json, operator, random
from collections import defaultdict
from datetime import date, timedelta
from decimal import Decimal

random.seed(3)
feed = io.StringIO()
for _ in range(120):
    sale = {"day": date(2024, 1, 1) + timedelta(random.randrange(366)), "region": random.choice(["north", "south", "west"]), "amount": round(random.triangular(5, 900, 80), 2)}
    print(json.dumps(sale, default=str), file=feed)
feed.seek(0)
table = defaultdict(lambda: [0] * 4)
for sale in (json.loads(line, parse_float=Decimal) for line in feed):
    table[sale["region"]][(date.fromisoformat(sale["day"]).month - 1) // 3] += sale["amount"]
print(f"{'':8}" + "".join(f"{f'Q{q}':>11}" for q in range(1, 5)))
for region, sums in sorted(table.items(), key=operator.itemgetter(0)):
    print(f"{region.title():8}" + "".join(f"{x:>11,.2f}" for x in sums))
print(f"{'To date':8}" + "".join(f"{x:>11,}" for x in itertools.accumulate(map(sum, zip(*table.values())))))
