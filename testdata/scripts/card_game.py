"""Deal poker hands and rank them."""
import random
from collections import Counter
from enum import Enum, IntEnum
from itertools import batched, product
from typing import NamedTuple

Rank = IntEnum("Rank", "TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING ACE", start=2)

class Suit(Enum):
    SPADES, HEARTS, DIAMONDS, CLUBS = "♠♥♦♣"

class Card(NamedTuple):
    rank: Rank
    suit: Suit

    def __str__(self):
        return f"{self.rank if self.rank <= 10 else self.rank.name[0]}{self.suit.value}"

def score(hand):
    match sorted(Counter(card.rank for card in hand).values(), reverse=True):
        case [3 | 4, *_]: return "three or more"
        case [2, 2, _]: return "two pairs"
        case [2, *_]: return "pair"
    return f"{max(card.rank for card in hand).name.title()} high"

deck = [Card(*pair) for pair in product(Rank, Suit)]
random.seed(2024)
random.shuffle(deck)
for hand in batched(deck[:25], 5):
    print(*hand, "->", score(hand))
print(deck[0], repr(deck[1]), Suit("♦"), Counter(score(random.sample(deck, 5)) for _ in range(500)).most_common(2))
