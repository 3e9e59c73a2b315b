"""Summarise a web server's access log."""
import random, re
from collections import Counter, defaultdict
from datetime import datetime, timedelta, timezone

rng = random.Random(7)
moment, lines = datetime(2024, 2, 28, 22, tzinfo=timezone(timedelta(hours=1))), []
for _ in range(400):
    moment += timedelta(seconds=rng.expovariate(1 / 40))
    path, status = rng.choice(["/", "/login", "/api/items?id=3", "/img/a.png"]), rng.choices([200, 404, 500], [20, 3, 1])[0]
    lines.append(f'10.0.0.{rng.randint(1, 6)} - - [{moment:%d/%b/%Y:%H:%M:%S %z}] "GET {path} HTTP/1.1" {status} {rng.randrange(9000)}')
lines.insert(17, "garbage")

ENTRY = re.compile(r'(?P<ip>\S+) \S+ \S+ \[(?P<when>[^]]+)\] "\w+ (?P<path>[^ ?]+)\S* [^"]+" (?P<status>\d{3}) (?P<size>\d+)')
statuses, traffic = Counter(), defaultdict(list)
for number, line in enumerate(lines, 1):
    if not (m := ENTRY.fullmatch(line)):
        print(f"line {number}: cannot parse {line!r}")
        continue
    when = datetime.strptime(m["when"], "%d/%b/%Y:%H:%M:%S %z").astimezone(timezone.utc)
    statuses[m["path"], m["status"]] += 1
    traffic[when.replace(minute=0, second=0)].append(int(m["size"]))
for hour, sizes in traffic.items():
    print(f"{hour:%a %d %b %H:%M} {len(sizes):4} {sum(sizes):>9,} {'#' * (len(sizes) // 10)}")
print(statuses.most_common(4), statuses.total())
