"""Pay a loan off month by month."""
import calendar, datetime, decimal
from decimal import Decimal as D

decimal.getcontext().rounding = decimal.ROUND_HALF_UP

def months_after(day, count):
    year, month = divmod(day.year * 12 + day.month - 1 + count, 12)
    return day.replace(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))

balance, rate, term = D(12_000), D("6.9") / 1200, 8
payment = round(balance * rate / (1 - (1 + rate) ** -term), 2)
for n in range(1, term + 1):
    interest = round(balance * rate, 2)
    paid = balance + interest if n == term else payment
    balance -= paid - interest
    print(months_after(datetime.date(2023, 10, 31), n), f"{paid:9} {interest:7} {balance:10,}")
print(((1 + rate) ** 12 - 1).quantize(D("1e-6")).scaleb(2), D(0.1), D("1200.00").normalize(), payment.as_tuple())
