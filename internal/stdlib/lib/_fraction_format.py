"""Formats a fraction, as a ratio or in the styles of a float."""

from _re import fullmatch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fractions import Fraction

_SPEC = r"(?s)(?:(.)?([<>=^]))?([-+ ]?)(z?)(#?)(0(?=[0-9]))?(0|[1-9][0-9]*)?([,_]?)(?:\.(0|[1-9][0-9]*))?([eEfFgG%]?)"


def _in_units(x: Fraction, exponent: int) -> int:
    """Return the nearest number of units of 10**exponent."""
    return round(x / 10**exponent if exponent >= 0 else x * 10**-exponent)


def _figures(x: Fraction, count: int) -> tuple[int, int]:
    """Round to so many significant digits. Return them, and the exponent of the last."""
    exponent = 1 - count
    if x:
        top, bottom = str(x.numerator), str(x.denominator)
        exponent = len(top) - len(bottom) + (top.ljust(len(bottom), "0") >= bottom.ljust(len(top), "0")) - count
    digits = _in_units(x, exponent)
    return (digits // 10, exponent + 1) if digits == 10**count else (digits, exponent)


def _as_float(x: Fraction, style: str, precision: int, alternate: bool) -> tuple[int, str, bool]:
    """Return the whole part of a magnitude, what follows it, and whether all its digits are zero."""
    suffix = ""
    if style in "fF%":
        digits, places, suffix = _in_units(x, -precision - 2 * (style == "%")), precision, style.strip("fF")
    else:
        count = precision + 1 if style in "eE" else max(precision, 1)
        digits, exponent = _figures(x, count)
        places = -exponent
        if style in "eE" or exponent > 0 or exponent + count <= -4:
            places, suffix = count - 1, f"{'E' if style.isupper() else 'e'}{exponent + count - 1:+03d}"
    whole, rest = divmod(digits, 10**places)
    fraction = str(rest).zfill(places) if places else ""
    if style in "gG" and not alternate:
        fraction = fraction.rstrip("0")
    return whole, "." * bool(fraction or alternate) + fraction + suffix, not digits


def format_fraction(x: Fraction, spec: str) -> str:
    """Return format(x, spec)."""
    found = fullmatch(_SPEC, str.__str__(spec))
    fill, align, sign, unsigned_zero, alternate, zeros, width, comma, precision, style = (
        found.groups("") if found else [""] * 10
    )
    if not found or zeros and align or not style and (unsigned_zero or zeros or precision):
        raise ValueError(f"Invalid format specifier {spec!r} for object of type {type(x).__name__!r}")
    if style:
        whole, tail, is_zero = _as_float(abs(x), style, int(precision or 6), bool(alternate))
    else:
        whole, is_zero = abs(x.numerator), False
        tail = f"/{x.denominator:{comma}}" if alternate or x.denominator != 1 else ""
    sign = "-" if x < 0 and not (is_zero and unsigned_zero) else sign.strip("-")
    room = int(width or 0) - len(sign)
    body = (f"{whole:0{max(room - len(tail), 1)}{comma}}" if zeros else f"{whole:{comma}}") + tail
    if align == "=":
        return sign + body.rjust(room, fill or " ")
    gap = max(room - len(body), 0)
    left = 0 if align == "<" else gap // 2 if align == "^" else gap
    return (fill or " ") * left + sign + body + (fill or " ") * (gap - left)
