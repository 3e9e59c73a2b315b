"""What the suite tests."""

import warnings
from dataclasses import dataclass, field


def split(amount, ways):
    """Share out cents as evenly as can be.

    >>> split(10, 3)
    [4, 3, 3]
    """
    share, left = divmod(amount, ways)
    return [share + (n < left) for n in range(ways)]


@dataclass
class Account:
    owner: str
    entries: list = field(default_factory=list)

    def post(self, amount):
        if sum(self.entries) + amount < 0:
            raise ValueError(f"{self.owner} is short of {-amount - sum(self.entries)}")
        if amount == 0:
            warnings.warn("an empty entry", UserWarning, stacklevel=2)
        self.entries.append(amount)
        print("posted", amount)
