"""Pseudo-random numbers, choices and distributions. They are not for secrets: see module secrets."""

from math import e as _e  # noqa: F401
from math import exp as _exp  # noqa: F401
from math import log as _log  # noqa: F401

from _random import Sampler
from posix import urandom as _urandom

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_METHODS = """
    betavariate binomialvariate choice choices expovariate gammavariate gauss getrandbits getstate lognormvariate
    normalvariate paretovariate randbytes randint random randrange sample seed setstate shuffle triangular uniform
    vonmisesvariate weibullvariate
""".split()
__all__ = ["Random", "SystemRandom"]
__all__ += _METHODS

BPF, RECIP_BPF = 53, 2.0**-53
TWOPI = 6.283185307179586
NV_MAGICCONST, LOG4, SG_MAGICCONST = 1.7155277699214135, 1.3862943611198906, 2.504077396776274


def _old_hash(codes: list[int]) -> int:
    """Hash a string as Python 2 did."""
    total = codes[0] << 7 if codes else 0
    for code in codes:
        total = (total * 1000003 ^ code) % 2**64
    return total ^ len(codes)


class Random(Sampler):
    """A generator with a state of its own. A subclass may override random, seed, getstate, setstate and getrandbits."""

    VERSION = 3

    def __init__(self, x: Any = None) -> None:
        self.seed(x)

    def __init_subclass__(cls, /, **kwargs: Any) -> None:
        # Integers come from whichever source the nearest class defines.
        for names in map(vars, cls.__mro__):
            if "_randbelow" in names:
                return
            if "getrandbits" in names or "random" in names:
                by_bits = "getrandbits" in names
                cls._randbelow = cls._randbelow_with_getrandbits if by_bits else cls._randbelow_without_getrandbits
                return

    _randbelow = _randbelow_with_getrandbits = Sampler._randbelow

    def _randbelow_without_getrandbits(self, n: int, maxsize: int = 1 << BPF) -> int:
        if n >= maxsize:
            import warnings

            warnings.warn(
                "Underlying random() generator does not supply \nenough bits to choose from a population range this "
                "large.\nTo remove the range limitation, add a getrandbits() method.",
                stacklevel=1,
            )
            return int(self.random() * n)
        fair = (maxsize - maxsize % n) / maxsize
        while (x := self.random()) >= fair:
            pass
        return int(x * maxsize) % n

    def seed(self, a: Any = None, version: int = 2) -> None:
        """Start anew from a number, a str or bytes; or from the system's randomness, for None."""
        if version == 1 and isinstance(a, (str, bytes)):
            a = _old_hash(list(map(ord, a) if isinstance(a, str) else a))
        elif version == 2 and isinstance(a, (str, bytes, bytearray)):
            from _sha2 import sha512

            data = a.encode() if isinstance(a, str) else a
            a = int.from_bytes(data + sha512(data).digest())
        elif a is not None and not isinstance(a, (int, float, str, bytes, bytearray)):
            raise TypeError("The only supported seed types are:\nNone, int, float, str, bytes, and bytearray.")
        super().seed(a)
        self.gauss_next = None

    def getstate(self) -> tuple[Any, ...]:
        """Return the state, for setstate."""
        return self.VERSION, super().getstate(), self.gauss_next

    def setstate(self, state: Any) -> None:
        """Go back to a state that getstate gave."""
        if state[0] not in (2, 3):
            raise ValueError(f"state with version {state[0]} passed to Random.setstate() of version {self.VERSION}")
        version, words, self.gauss_next = state
        if version == 2:  # whose words had signs
            try:
                words = tuple(word % 2**32 for word in words)
            except ValueError as error:
                raise TypeError from error
        super().setstate(words)

    def __getstate__(self) -> Any:
        return self.getstate()

    def __setstate__(self, state: Any) -> None:
        self.setstate(state)

    def __reduce__(self) -> Any:
        return type(self), (), self.getstate()

    def randbytes(self, n: int) -> bytes:
        """Return n random bytes."""
        return self.getrandbits(8 * n).to_bytes(n, "little")

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        """Return k items from different places of a sequence, in which counts may say how often each stands."""
        if not isinstance(population, (list, range, tuple, str)):
            from _collections_abc import Sequence

            if not isinstance(population, Sequence):
                raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        if counts is None:
            return self._distinct(population, k)
        from itertools import accumulate

        from _bisect import bisect_right

        ends = list(accumulate(counts))
        if len(ends) != len(population):
            raise ValueError("The number of counts does not match the population")
        if not isinstance(total := ends.pop(), int):
            raise TypeError("Counts must be integers")
        if total <= 0:
            raise ValueError("Total of counts must be greater than zero")
        return [population[bisect_right(ends, place)] for place in self._distinct(range(total), k)]


class SystemRandom(Random):
    """A generator that takes every number from the operating system, and so has no state."""

    def random(self) -> float:
        """Return a float from 0 to below 1."""
        return (int.from_bytes(_urandom(7)) >> 3) * RECIP_BPF

    def getrandbits(self, k: int) -> int:
        """Return an int of k random bits."""
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        return int.from_bytes(_urandom(-(-k // 8))) >> (-k % 8)

    def randbytes(self, n: int) -> bytes:
        """Return n random bytes."""
        return _urandom(n)

    def seed(self, *args: Any, **kwds: Any) -> None:
        """Do nothing."""

    def getstate(self, *args: Any, **kwds: Any) -> NoReturn:
        """Raise NotImplementedError."""
        raise NotImplementedError("System entropy source does not have state.")

    setstate = getstate


_inst = Random()
globals().update({name: getattr(_inst, name) for name in _METHODS})


def _parse_args(arg_list: list[str] | None) -> tuple[Any, str]:
    import argparse

    parser = argparse.ArgumentParser()
    kinds = parser.add_mutually_exclusive_group()
    kinds.add_argument("-c", "--choice", nargs="+", help="print one of these")
    kinds.add_argument("-i", "--integer", type=int, metavar="N", help="print an integer from 1 to N")
    kinds.add_argument("-f", "--float", type=float, metavar="N", help="print a float from 0 to N")
    parser.add_argument("input", nargs="*", help="a number, or words to choose from")
    return parser.parse_args(arg_list), parser.format_help()


def main(arg_list: list[str] | None = None) -> Any:
    """Return what the command prints."""
    args, usage = _parse_args(arg_list)
    words = args.choice or args.input
    if len(args.input) == 1 and args.choice is args.integer is args.float is None:
        words = args.input[0].split()
        for kind in int, float:
            try:
                setattr(args, "integer" if kind is int else "float", kind(args.input[0]))
            except ValueError:
                pass
    if args.integer is not None:
        return _inst.randint(1, args.integer)
    if args.float is not None:
        return _inst.uniform(0, args.float)
    return _inst.choice(words) if words else usage


if __name__ == "__main__":
    print(main())
