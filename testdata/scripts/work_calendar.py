"""Find paydays and count working days."""
import calendar
from datetime import date, timedelta

HOLIDAYS = {date(2024, 3, 29), date(2024, 4, 1)}

def is_working(day):
    return day.weekday() < calendar.SATURDAY and day not in HOLIDAYS

for month in range(2, 5):
    first, length = calendar.monthrange(2024, month)
    days = [day for n in range(length) if is_working(day := date(2024, month, 1) + timedelta(n))]
    print(f"{calendar.month_name[month]:9} starts {first!r}, {len(days)} days, pay {days[-1]:%A %d}, week {days[-1].isocalendar().week}")
print(calendar.TextCalendar(calendar.SUNDAY).formatmonth(2024, 2), date(2025, 1, 1) - date(2024, 2, 29))
for make in lambda: date(2023, 2, 29), lambda: date.fromisoformat("01/02/2024"):
    try:
        make()
    except ValueError as error:
        print(error)
