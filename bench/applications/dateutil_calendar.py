"""Parse dates, expand recurrence rules and cross time zones with dateutil."""

from datetime import datetime

from dateutil import easter, parser, relativedelta, rrule, tz

layouts = "%Y-%m-%dT%H:%M:%S+02:00", "%A, %d %B %Y at %I:%M %p", "%b %d %Y %H:%M UTC", "%m/%d/%Y"
meetings = list(rrule.rrulestr("FREQ=WEEKLY;BYDAY=MO,TH;BYHOUR=9,15;COUNT=4000", dtstart=datetime(2001, 1, 1)))
parsed = [parser.parse(when.strftime(layouts[n % 4])) for n, when in enumerate(meetings)]
print(parsed[-1], sum(when.day for when in parsed))

paris, tokyo = tz.tzstr("CET-1CEST,M3.5.0,M10.5.0/3"), tz.tzoffset("JST", 9 * 3600)
print(sum(when.replace(tzinfo=paris).astimezone(tokyo).hour for when in meetings[:1500]))
last_friday = relativedelta.relativedelta(months=1, day=31, weekday=relativedelta.FR(-1))
print(len({when + last_friday for when in meetings}), relativedelta.relativedelta(meetings[-1], meetings[0]))
print(rrule.rrule(rrule.MONTHLY, datetime(1900, 1, 1), bymonthday=13, byweekday=rrule.FR, count=300)[-1], easter.easter(2031))
