"""Match buy and sell orders in a book of price levels."""

import bisect
import random
from collections import deque
from dataclasses import dataclass


@dataclass
class Order:
    number: int
    price: int
    quantity: int


class Side:
    def __init__(self, sign):
        self.sign = sign
        self.prices = []
        self.levels = {}

    def add(self, order):
        key = order.price * self.sign
        if key not in self.levels:
            bisect.insort(self.prices, key)
            self.levels[key] = deque()
        self.levels[key].append(order)

    def fill(self, order):
        while order.quantity and self.prices and self.prices[-1] >= order.price * self.sign:
            level = self.levels[self.prices[-1]]
            resting = level[0]
            amount = min(order.quantity, resting.quantity)
            order.quantity -= amount
            resting.quantity -= amount
            yield resting.price, amount
            if not resting.quantity:
                level.popleft()
            if not level:
                del self.levels[self.prices.pop()]


random.seed(11)
bids, asks = Side(1), Side(-1)
turnover = trades = 0
for number in range(250000):
    order = Order(number, 1000 + random.randint(-20, 20), random.randint(1, 50))
    own, other = (bids, asks) if random.random() < 0.5 else (asks, bids)
    for price, amount in other.fill(order):
        turnover += price * amount
        trades += 1
    if order.quantity:
        own.add(order)
print(trades, turnover, len(bids.prices), len(asks.prices))
