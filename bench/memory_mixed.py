"""Hold about 500 MB of ordinary objects. Measured for memory, and left out of the means."""


class Customer:
    def __init__(self, number):
        self.number = number
        self.name = f"customer-{number}"
        self.balance = number * 0.75
        self.orders = []


customers = {}
emails = set()
for number in range(350000):
    customer = Customer(number)
    for line in range(number % 3 + 1):
        customer.orders.append({"id": number * 4 + line, "item": f"part {number % 9973}", "size": (line, number / 8)})
    customers[customer.name] = customer
    emails.add(f"{customer.name}@example.org")
readings = [[row * 0.5 + column for column in range(100)] for row in range(15000)]
print(len(customers), len(emails), sum(len(c.orders) for c in customers.values()), readings[-1][-1])
