"""Write and read JSON, as one large document and as many small lines."""

import json

orders = [
    {
        "id": n,
        "customer": {"name": f"Zoë no. {n % 500}", "vip": n % 10 == 0, "note": None if n % 3 else 'say "hi"\n'},
        "items": [{"sku": f"A-{n * k % 977}", "count": k, "price": n % 400 * 0.25 + k} for k in range(1, n % 4 + 2)],
        "location": [n % 90 + 0.123456, -(n % 180) / 7],
    }
    for n in range(5000)
]

size = revenue = 0
for _ in range(8):
    document = json.dumps(orders)
    size += len(document)
    assert json.loads(document) == orders
    for line in [json.dumps(order, sort_keys=True) for order in orders]:
        revenue += sum(item["count"] * item["price"] for item in json.loads(line)["items"])
print(size, revenue, len(json.dumps(orders[:1500], indent=2, ensure_ascii=False)))
