"""At the weekend, every third one of an item is free."""

from typing import Any


def check(order: dict[str, Any]) -> dict[str, object] | None:
    free = sum(item["quantity"] // 3 * item["cents"] for item in order["items"])
    if free and order["placed"].weekday() >= 5:
        return {"discount_cents": free, "reason": f"three for two on {order['placed']:%A}"}
    return None
