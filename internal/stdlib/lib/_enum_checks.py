"""The decorator enum.verify, and a comparison of two enumerations."""

from enum import Enum, Flag, StrEnum, _iter_bits_lsb, _listed_aliases
from typing import Any

__name__ = "enum"


class EnumCheck(StrEnum):
    """What verify() can demand of an enumeration."""

    CONTINUOUS = "no skipped integer values"
    NAMED_FLAGS = "multi-flag aliases may not contain unnamed flags"
    UNIQUE = "one name per value"


CONTINUOUS, NAMED_FLAGS, UNIQUE = EnumCheck


def _aliases(cls: Any) -> Any:
    aliases = _listed_aliases(cls)
    return aliases and f"aliases found in {cls!r}: {aliases}"


def _gaps(cls: Any) -> Any:
    values, is_flag = {found.value for found in cls}, issubclass(cls, Flag)
    if len(values) < 2:
        return None
    low, high = min(values), max(values)
    between = [1 << place for place in range(low.bit_length(), high.bit_length())] if is_flag else range(low, high)
    missing = ", ".join([str(value) for value in between if value not in values])
    return missing and f"invalid {'flag' if is_flag else 'enum'} {cls.__name__!r}: missing values {missing}"[:256]


def _unnamed_bits(cls: Any) -> Any:
    gaps = {name: found.value & ~cls._singles_mask_ for name, found in cls.__members__.items() if found.value > 0}
    names = [name for name, bits in gaps.items() if bits]
    if not names:
        return None
    bits = sum({bit for name in names for bit in _iter_bits_lsb(gaps[name])})
    who = f"alias {names[0]} is" if len(names) == 1 else f"aliases {', '.join(names[:-1])} and {names[-1]} are"
    what = "value" if bits.bit_count() == 1 else "combined values of"
    return f"invalid Flag {cls.__name__!r}: {who} missing {what} {bits:#x} [use enum.show_flag_values(value) for details]"


class verify:
    """A decorator that refuses an enumeration unless it passes the checks."""

    def __init__(self, *checks: EnumCheck) -> None:
        self.checks = checks

    def __call__(self, enumeration: Any) -> Any:
        if not issubclass(enumeration, Enum):
            raise TypeError("the 'verify' decorator only works with Enum and Flag")
        for check in self.checks:
            if fault := {UNIQUE: _aliases, CONTINUOUS: _gaps, NAMED_FLAGS: _unnamed_bits}[check](enumeration):
                raise ValueError(fault)
        return enumeration


def _test_simple_enum(checked_enum: Any, simple_enum: Any) -> None:
    """Raise TypeError unless two enumerations have the same members, with the same attributes."""

    def described(cls: Any) -> dict[str, Any]:
        return {name: {k: v for k, v in vars(m).items() if k[0] != "_"} | {"": m._value_} for name, m in cls.__members__.items()}

    wanted, found = described(checked_enum), described(simple_enum)
    if faults := [name for name in wanted | found if wanted.get(name) != found.get(name)]:
        raise TypeError(f"enum mismatch: {', '.join(faults)}")
