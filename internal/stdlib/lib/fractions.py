"""Rational numbers, exactly."""
# The stubs of module numbers allow almost no arithmetic.
# mypy: disable-error-code="operator, call-overload, arg-type, return-value"

from __future__ import annotations

import numbers

import _fractions
import _operator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

__all__ = ["Fraction"]

_NOT_FINITE = float("inf"), float("-inf")
_DIGITS = r"\d+(?:_\d+)*"
_LITERAL = rf"\s*([-+]?)(?=\.?\d)({_DIGITS})?(?:\s*/\s*({_DIGITS})|(?:\.({_DIGITS})?)?(?:[eE]([-+]?{_DIGITS}))?)\s*"


def _is_decimal(x: Any) -> bool:
    from decimal import Decimal

    return isinstance(x, Decimal)


def _parse(text: str) -> tuple[int, int]:
    from _re import fullmatch

    if (found := fullmatch(_LITERAL, text)) is None:
        raise ValueError(f"Invalid literal for Fraction: {text!r}")
    sign, whole, bottom, places, exponent = found.groups("")
    places = places.replace("_", "")
    top, tens = int(whole or "0") * 10 ** len(places) + int(places or "0"), int(exponent or "0") - len(places)
    return (-top if sign == "-" else top) * 10 ** max(tens, 0), int(bottom or "1") * 10 ** max(-tens, 0)


def _nearest(top: int, bottom: int) -> int:
    """Divide by a positive number, and round half to even."""
    whole, rest = divmod(2 * top + bottom, 2 * bottom)
    return whole - 1 if rest == 0 and whole % 2 else whole


class Fraction(_fractions.Ratio, numbers.Rational):
    """A ratio of two integers.

    It is made from two rationals, or from one, a float, a Decimal, or a string such as '3/7' or '1.5e-3'.
    """

    __slots__ = ()

    @classmethod
    def _parts(cls, top: Any, bottom: Any) -> tuple[Any, Any, bool]:
        if bottom is not None:
            if isinstance(top, numbers.Rational) and isinstance(bottom, numbers.Rational):
                return top.numerator * bottom.denominator, bottom.numerator * top.denominator, False
            raise TypeError("both arguments should be Rational instances")
        if isinstance(top, str):
            return *_parse(top), False
        if not isinstance(top, float) and isinstance(top, numbers.Rational):
            return top.numerator, top.denominator, True
        if isinstance(top, float) or _is_decimal(top):
            return *top.as_integer_ratio(), True
        raise TypeError("argument should be a string or a Rational instance")

    @classmethod
    def _convert(cls, x: Any, accepted: bool, method: str, plural: str) -> Self:
        if isinstance(x, numbers.Integral):
            return cls(int(x))
        if not accepted:
            raise TypeError(f"{cls.__name__}.{method}() only takes {plural}, not {x!r} ({type(x).__name__})")
        return cls._from_coprime_ints(*x.as_integer_ratio())

    @classmethod
    def from_float(cls, f: Any) -> Self:
        """Return the exact value of a float."""
        return cls._convert(f, isinstance(f, float), "from_float", "floats")

    @classmethod
    def from_decimal(cls, dec: Any) -> Self:
        """Return the exact value of a Decimal."""
        return cls._convert(dec, _is_decimal(dec), "from_decimal", "Decimals")

    def _mixed(self, name: str, other: Any, reflected: bool) -> Any:
        """Apply an operator where the other operand is neither a Fraction nor a plain int."""
        apply = divmod if name == "divmod" else getattr(_operator, name)
        whole, real, any_number = (
            (numbers.Rational, numbers.Real, numbers.Complex) if reflected else (int, float, complex)
        )
        if isinstance(other, whole):
            return apply(Fraction(other), self) if reflected else getattr(Fraction, f"__{name}__")(self, Fraction(other))
        if isinstance(other, real):
            return apply(float(other), float(self)) if reflected else apply(float(self), other)
        if isinstance(other, any_number) and name not in ("floordiv", "mod", "divmod"):
            return apply(complex(other), complex(self)) if reflected else apply(complex(self), other)
        return NotImplemented

    def _compare(self, name: str, other: Any) -> Any:
        """Compare with what is neither a Fraction nor a plain int."""
        holds = getattr(_operator, name)
        if not isinstance(other, float):
            if isinstance(other, numbers.Rational):
                return holds(self._numerator * other.denominator, self._denominator * other.numerator)
            if name == "eq" and isinstance(other, numbers.Complex) and other.imag == 0:
                other = other.real
            if not isinstance(other, float):
                return NotImplemented
        return holds(0.0, other) if other != other or other in _NOT_FINITE else holds(self, self.from_float(other))

    def is_integer(self) -> bool:
        """Tell whether the denominator is 1."""
        return self._denominator == 1

    def as_integer_ratio(self) -> tuple[int, int]:
        """Return the numerator and the denominator."""
        return self._numerator, self._denominator

    def limit_denominator(self, max_denominator: int = 1000000) -> Fraction:
        """Return the nearest fraction whose denominator is at most that."""
        if max_denominator < 1:
            raise ValueError("max_denominator should be at least 1")
        if self._denominator <= max_denominator:
            return Fraction(self)
        # Follow the continued fraction. The answer is its last convergent that fits, or the step toward the next.
        older, newer = (0, 1), (1, 0)
        top, bottom = self.as_integer_ratio()
        while True:
            term, rest = divmod(top, bottom)
            step = min(term, (max_denominator - older[1]) // newer[1]) if newer[1] else term
            older, newer = newer, (older[0] + step * newer[0], older[1] + step * newer[1])
            if step < term:
                return min(Fraction(*older), Fraction(*newer), key=lambda near: abs(near - self))
            top, bottom = bottom, rest

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._numerator}, {self._denominator})"

    def __str__(self) -> str:
        return str(self._numerator) if self._denominator == 1 else f"{self._numerator}/{self._denominator}"

    def __format__(self, format_spec: str, /) -> str:
        from _fraction_format import format_fraction

        return format_fraction(self, format_spec)

    def __pow__(self, other: Any) -> Any:
        if not isinstance(other, numbers.Rational):
            return float(self) ** other if isinstance(other, (float, complex)) else NotImplemented
        if other.denominator != 1:
            return float(self) ** float(other)
        count = other.numerator
        top, bottom = self._numerator ** abs(count), self._denominator ** abs(count)
        if count >= 0:
            return Fraction._from_coprime_ints(top, bottom)
        return Fraction._from_coprime_ints(bottom, top) if top > 0 else Fraction(bottom, top)

    def __rpow__(self, other: Any) -> Any:
        if self._denominator == 1 and self._numerator >= 0:
            return other**self._numerator
        if isinstance(other, numbers.Rational):
            return Fraction(other.numerator, other.denominator) ** self
        return other ** (self._numerator if self._denominator == 1 else float(self))

    def __floor__(self) -> int:
        return self._numerator // self._denominator

    def __ceil__(self) -> int:
        return -(-self._numerator // self._denominator)

    def __trunc__(self) -> int:
        return Fraction.__ceil__(self) if self._numerator < 0 else Fraction.__floor__(self)

    def __int__(self) -> int:
        return _operator.index(Fraction.__trunc__(self))

    def __round__(self, ndigits: int | None = None) -> Any:
        if ndigits is None:
            return _nearest(self._numerator, self._denominator)
        unit = Fraction(10) ** -ndigits
        return round(self / unit) * unit

    def __reduce__(self) -> Any:
        return type(self), (self._numerator, self._denominator)

    def __copy__(self) -> Self:
        return self if type(self) is Fraction else type(self)(self._numerator, self._denominator)

    def __deepcopy__(self, memo: Any) -> Self:
        return self.__copy__()
