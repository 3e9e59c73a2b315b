"""Somebody looks at a new customer's large order before it is sent."""

from typing import Any

import shop


def check(order: dict[str, Any]) -> dict[str, object] | None:
    total = sum(item["cents"] * item["quantity"] for item in order["items"])
    if total > 500_00 and shop.past_orders(order["customer"]) == 0:
        return {"hold": True, "reason": f"a first order of {total / 100:,.2f}"}
    return None
