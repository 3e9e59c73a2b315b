"""Abstract base classes for numbers, from the most general to the integers."""

from abc import ABCMeta, abstractmethod
from typing import Any

__all__ = ["Number", "Complex", "Real", "Rational", "Integral"]


def _require(body: dict[str, Any], methods: str, properties: str = "") -> None:
    """Put abstract methods, written without their underscores, and abstract properties into a class's body."""

    def abstract(name: str) -> Any:
        def method(self: Any, *operands: Any) -> Any:
            raise NotImplementedError

        method.__name__, method.__qualname__ = name, f"{body['__qualname__']}.{name}"
        return abstractmethod(method)

    for name in methods.split():
        name = name if name == "conjugate" else f"__{name}__"
        body[name] = abstract(name)
    for name in properties.split():
        body[name] = property(abstract(name))


class Number(metaclass=ABCMeta):
    """Any number."""

    __slots__ = ()
    __hash__ = None


class Complex(Number):
    """A number with the operations of complex."""

    __slots__ = ()
    _require(vars(), "complex add radd neg pos mul rmul truediv rtruediv pow rpow abs eq conjugate", "real imag")

    def __bool__(self) -> bool:
        return self != 0

    def __sub__(self: Any, other: Any) -> Any:
        return self + -other

    def __rsub__(self: Any, other: Any) -> Any:
        return -self + other


class Real(Complex):
    """A number that has an order, and the operations of float."""

    __slots__ = ()
    _require(vars(), "float trunc floor ceil round floordiv rfloordiv mod rmod lt le")
    real = property(lambda self: +self, doc="The number itself.")
    imag = property(lambda self: 0, doc="Zero.")

    def __divmod__(self: Any, other: Any) -> Any:
        return self // other, self % other

    def __rdivmod__(self: Any, other: Any) -> Any:
        return other // self, other % self

    def __complex__(self: Any) -> complex:
        return complex(float(self))

    def conjugate(self: Any) -> Any:
        """Return the number itself."""
        return +self


class Rational(Real):
    """A fraction, in its lowest terms."""

    __slots__ = ()
    _require(vars(), "", "numerator denominator")

    def __float__(self) -> float:
        return int(self.numerator) / int(self.denominator)


class Integral(Rational):
    """A whole number, with the operations of int."""

    __slots__ = ()
    _require(vars(), "int pow lshift rlshift rshift rrshift and rand xor rxor or ror invert")
    numerator = property(lambda self: +self, doc="The number itself.")
    denominator = property(lambda self: 1, doc="One.")

    def __index__(self: Any) -> int:
        return int(self)

    def __float__(self: Any) -> float:
        return float(int(self))


Integral.register(int)
Real.register(float)
Complex.register(complex)
