# Daylight saving that lasts all year has no gap at New Year, east or west of Greenwich.
import io, struct
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo


def zone(rule, offset):
    head = b"TZif3" + bytes(15) + struct.pack(">6l", 0, 0, 0, 1, 1, 4)
    kinds = b"\0" + struct.pack(">lbb", offset, 1, 0) + b"DST\0"
    return ZoneInfo.from_file(io.BytesIO(head + bytes(4) + kinds + head + bytes(8) + kinds + b"\n" + rule + b"\n"))


for rule, offset in (b"STD5DST,0/0,J365/25", -4 * 3600), (b"STD-4DST,0/0,J365/25", 5 * 3600):
    place = zone(rule, offset)
    for year in 2019, 2021:
        walls = [datetime(year, 1, 1, tzinfo=place) + timedelta(hours=hours) for hours in range(-30, 30)]
        print(rule, year, {wall.tzname() for wall in walls})
        print(datetime(year, 1, 1, 4, tzinfo=UTC).astimezone(place))
