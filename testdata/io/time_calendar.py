# time_calendar.py: broken-down times, in zones given by rules.
import posix
import time

for rule in ("UTC0", "EST5EDT,M3.2.0,M11.1.0", "AEST-10AEDT,M10.1.0,M4.1.0/3"):
    posix.putenv("TZ", rule)
    time.tzset()
    print(time.tzname, time.timezone, time.altzone, time.daylight)
    for moment in (1e9, 1700000000.9):
        local = time.localtime(moment)
        print(local, time.mktime(local), time.ctime(moment), time.strftime("%F %T %Z %z %j %V", local))
print(time.gmtime(-1), time.asctime((12345, 1, 0, 0, 0, 0, 0, 0, 0)))
for bad in (lambda: time.sleep(-1), lambda: time.gmtime(1e30), lambda: time.strftime("", (2000, 13, 1, 0, 0, 0, 0, 1, 0))):
    try:
        bad()
    except (ValueError, OverflowError) as e:
        print(repr(e))
