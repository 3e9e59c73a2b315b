"""Format invoice lines in three styles, then read them back."""

CUSTOMERS = ["ada lovelace", "alan turing", "grace hopper", "kurt gödel", "émilie du châtelet"]
PRODUCTS = ["widget", "gear box", "spring", "long-handled spanner"]

lines = []
for number in range(200000):
    customer = CUSTOMERS[number % 5].title()
    product = PRODUCTS[number % 4]
    price = number % 9973 * 0.37
    date = "%04d-%02d-%02d" % (2000 + number % 25, number % 12 + 1, number % 28 + 1)
    code = "{}-{:05x}".format(product[:3].upper(), number)
    lines.append(f"{number:>7} | {date} | {customer:<20} | {code} | {price:12,.2f}")
report = "\n".join(lines)

total = 0.0
initials = ""
for line in report.splitlines():
    number, date, customer, code, price = [field.strip() for field in line.split("|")]
    if date.startswith("201") or code.endswith("f"):
        total += float(price.replace(",", ""))
        initials += customer[0] + str(int(number) % 10)
print(len(report), f"{total:.2f}", len(initials), initials[-12:])
print(lines[-1].lower().count("e"), report.find("2024-12-28"))
