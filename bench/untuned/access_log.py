"""Parse a web server's log, skip its damaged lines, and report by page and by hour."""

import re
from collections import defaultdict

PAGES = ["/", "/shop/cart", "/shop/item?id={}", "/blog/{}/comments", "/static/app.js"]
LINE = re.compile(r'(?P<host>\S+) \[(?P<time>[\d:]+)\] "(?P<verb>\w+) (?P<path>\S+)" (?P<status>\d+) (?P<size>\S+)')


def log_lines(count):
    for n in range(count):
        path = PAGES[n * n % 7 % 5].format(n % 90)
        size = "-" if n % 41 == 0 else n * 37 % 9000
        yield f'10.0.{n % 13}.{n % 251} [{n // 3600 % 24:02}:{n // 60 % 60:02}:{n % 60:02}] "GET {path}" {404 if n % 17 == 0 else 200} {size}'


by_page, by_hour, visitors, damaged = defaultdict(list), [0] * 24, set(), 0
for line in log_lines(200000):
    fields = LINE.match(line).groupdict()
    try:
        size = int(fields["size"])
    except ValueError:
        damaged += 1
        continue
    visitors.add(fields["host"])
    by_hour[int(fields["time"].split(":")[0])] += 1
    if fields["status"] == "200":
        by_page[fields["path"].partition("?")[0].strip("/").split("/")[0] or "home"].append(size)
for page, sizes in sorted(by_page.items()):
    print(f"{page:<8}{len(sizes):>8,}{sum(sizes) / len(sizes):>10.1f}")
print(len(visitors), damaged, max(by_hour))
