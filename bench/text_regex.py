"""Pick apart a web server's log with regular expressions."""

import re

ENTRY = re.compile(
    r"(?P<host>\d+(?:\.\d+){3}) - (?P<user>\S+) \[(?P<time>[^\]]+)\] "
    r'"(?P<method>GET|POST|PUT) (?P<path>.*?) HTTP/1\.[01]" (?P<status>\d{3}) (?P<size>\d+)'
)
PATHS = ["/index.html", "/api/users/{}?fields=name,email", "/img/Logo-{}.PNG", "/mail?to=user{}@example.org&cc=no"]

lines = [
    '10.{}.{}.7 - user{} [{:02}/Mar/2024:10:{:02}:00] "{} {} HTTP/1.1" {} {}'.format(
        n % 13, n % 251, n % 40, n % 28 + 1, n % 60, ("GET", "POST", "HEAD")[n % 7 % 3],
        PATHS[n % 4].format(n), 404 if n % 9 == 0 else 200, n * 31 % 9000,
    )
    for n in range(80000)
]  # fmt: skip
log = "\n".join(lines)

traffic = {}
for line in lines:
    match = ENTRY.match(line)
    if match and match.group("status") == "200":
        route = re.sub(r"\d+", "N", re.split(r"[?&]", match.group("path"))[0])
        traffic[route] = traffic.get(route, 0) + int(match.group("size"))
print(sorted(traffic.items()))
print(len(re.findall(r"\b[\w.]+@\w+\.(?:org|com)\b", log)))
print(sum(1 for _ in re.finditer(r"\.(png|jpe?g|gif)\s", log, re.IGNORECASE)))
print(re.sub(r"\[(\d\d)/(\w+)/(\d{4})", lambda m: "[" + "-".join(reversed(m.groups())), log)[-90:])
