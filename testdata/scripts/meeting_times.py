"""Show a weekly meeting in several time zones, across the changes of the clocks."""
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

home = ZoneInfo("America/New_York")
others = [ZoneInfo(name) for name in ("Europe/London", "Asia/Kolkata", "Australia/Sydney")]
for week in range(6):
    start = datetime(2024, 3, 5, 9, 30, tzinfo=home) + timedelta(weeks=week)
    print(start.isoformat(), *(f"{start.astimezone(zone):%a %H:%M %Z}" for zone in others), sep=" | ")
twice = datetime(2024, 11, 3, 1, 30, tzinfo=home)
print([(t.tzname(), t.astimezone(UTC).hour, t.dst()) for t in (twice, twice.replace(fold=1))], repr(twice))
try:
    ZoneInfo("Mars/Olympus")
except ZoneInfoNotFoundError as error:
    print(error)
