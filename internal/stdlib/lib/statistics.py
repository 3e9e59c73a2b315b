"""Averages, measures of spread, and the normal distribution.

Results have the class of the data: int, float, Fraction or Decimal. Sums are exact, so only the result is rounded.

>>> wages = [1800, 2100, 2100, 2600, 9400]
>>> mean(wages), median(wages), mode(wages)
(3600, 2100, 2100)
"""

from __future__ import annotations

import math

import _statistics
from _statistics import _normal_dist_inv_cdf

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Self

__all__ = [
    "mean", "fmean", "geometric_mean", "harmonic_mean", "median", "median_low", "median_high", "median_grouped",
    "mode", "multimode", "quantiles", "variance", "pvariance", "stdev", "pstdev", "covariance", "correlation",
    "linear_regression", "kde", "kde_random", "NormalDist", "StatisticsError",
]  # fmt: skip

_SQRT2 = math.sqrt(2.0)


class StatisticsError(ValueError):
    """The data does not allow the statistic."""


def _need(condition: Any, complaint: str) -> None:
    if not condition:
        raise StatisticsError(complaint)


def _fraction(*terms: Any) -> Any:
    from fractions import Fraction

    return Fraction(*terms)


def _isfinite(x: Any) -> bool:
    return x.is_finite() if hasattr(x, "is_finite") else math.isfinite(x)


def _coerce(T: type, S: type) -> type:
    """Return the class for a result that comes from values of two classes."""
    if S in (T, int, bool):
        return T
    rational = type(_fraction())
    for wins in (
        issubclass,
        lambda a, b: issubclass(b, int),
        lambda a, b: issubclass(a, float) and issubclass(b, rational),
    ):
        for a, b in (S, T), (T, S):
            if wins(a, b):
                return a
    raise TypeError(f"don't know how to coerce {T.__name__} and {S.__name__}")


def _exact_ratio(x: Any) -> tuple[Any, int | None]:
    """Return a numerator and a denominator, or an infinity or a NaN and None.

    >>> _exact_ratio(2.5), _exact_ratio(math.inf)
    ((5, 2), (inf, None))
    """
    try:
        return x.as_integer_ratio() if hasattr(x, "as_integer_ratio") else (x.numerator, x.denominator)
    except (OverflowError, ValueError):
        return x, None
    except AttributeError:
        raise TypeError(f"can't convert type '{type(x).__name__}' to numerator/denominator") from None


def _quotient(top: Any, bottom: Any, T: type) -> Any:
    """Return what _moments gave as an instance of T, or as a float if T is for integers and it is none."""
    if bottom is None:
        return T(top)
    if T is float or issubclass(T, int):
        return top / bottom if T is float or top % bottom else T(top // bottom)
    return _convert(_fraction(top, bottom), T)


def _convert(value: Any, T: Any) -> Any:
    if type(value) is T:
        return value
    if int in T.__mro__:
        return _quotient(value.numerator, value.denominator, T)
    try:
        return T(value)
    except TypeError:
        if not hasattr(T, "quantize"):
            raise
    return T(value.numerator) / T(value.denominator)  # a Decimal cannot be made from a Fraction


def _moments(data: list[Any], with_squares: bool = False) -> tuple[Any, Any, Any, Any]:
    """Return the class of the result, the sum over a denominator, the sum of squares over its square, and it.

    If a value is not finite, both sums are that of all such, and the denominator is None.
    """
    if found := _statistics.sums(data, with_squares):
        return found
    kind, ratios = int, list(map(_exact_ratio, data))
    for cls in dict.fromkeys(map(type, data)):
        kind = _coerce(kind, cls)
    if odd := [top for top, bottom in ratios if bottom is None]:
        return kind, sum(odd), sum(odd), None
    common = math.lcm(*{bottom or 1 for _, bottom in ratios})
    tops = [int(top) * (common // (bottom or 1)) for top, bottom in ratios]
    return kind, sum(tops), math.sumprod(tops, tops) if with_squares else 0, common


def _sum(data: Iterable[Any]) -> tuple[type, Any, int]:
    """Return the class of the result, the exact sum, and the count.

    >>> _sum([0.5, 2, 0.25])
    (<class 'float'>, Fraction(11, 4), 3)
    """
    kind, total, _, unit = _moments(values := list(data))
    return kind, total if unit is None else _fraction(total, unit), len(values)


def _fail_neg(values: Iterable[Any], errmsg: str = "negative value") -> Iterator[Any]:
    for x in values:
        _need(not x < 0, errmsg)
        yield x


def _integer_sqrt_of_frac_rto(n: int, m: int) -> int:
    """Return the square root of n/m, made odd if it is not exact, so that it can be rounded again."""
    root = math.isqrt(n // m)
    return root if root * root * m == n else root | 1


def _float_sqrt_of_frac(n: int, m: int) -> float:
    """Return the float nearest to the square root of n/m."""
    shift = 56 - (n.bit_length() - m.bit_length()) // 2  # for a root with a few bits more than a float
    up, down = max(shift, 0), max(-shift, 0)
    return (_integer_sqrt_of_frac_rto(n << 2 * up, m << 2 * down) << down) / (1 << up)


def _decimal_sqrt_of_frac(n: int, m: int) -> Any:
    """Return the Decimal nearest to the square root of n/m."""
    from decimal import Decimal

    if n == 0:
        return Decimal("0.0")
    guess = (Decimal(n) / Decimal(m)).sqrt()
    for neighbour, side in (guess.next_plus(), 1), (guess.next_minus(), -1):
        if (_fraction(n, m) - ((_fraction(guess) + _fraction(neighbour)) / 2) ** 2) * side > 0:
            return neighbour
    return guess


def _sqrtprod(x: float, y: float) -> float:
    """Return the square root of x*y, which need not fit a float."""
    if 0 < x < math.inf and 0 < y < math.inf:
        (a, b), (c, d) = x.as_integer_ratio(), y.as_integer_ratio()
        return _float_sqrt_of_frac(a * c, b * d)
    return math.sqrt(x * y)


def mean(data: Iterable[Any]) -> Any:
    """Return the sum over the count.

    >>> mean([2, 3, 7]), mean([2, 3])
    (4, 2.5)
    """
    _need(values := list(data), "mean requires at least one data point")
    kind, total, _, unit = _moments(values)
    return _quotient(total, unit and unit * len(values), kind)


def fmean(data: Iterable[Any], weights: Any = None) -> float:
    """Return the mean as a float, which is quicker.

    >>> fmean([70, 90], weights=[3, 1])
    75.0
    """
    values = list(data)
    if weights is None:
        _need(values, "fmean requires at least one data point")
        return math.fsum(values) / len(values)
    _need(len(weights := list(weights)) == len(values), "data and weights must be the same length")
    total = math.sumprod(values, weights)
    _need(weight := math.fsum(weights), "sum of weights must be non-zero")
    return total / weight


def geometric_mean(data: Iterable[Any]) -> float:
    """Return the nth root of the product of n values.

    >>> round(geometric_mean([2, 8]), 9)
    4.0
    """
    _need(values := list(data), "Must have a non-empty dataset")
    for x in values:
        if not (x >= 0.0 or math.isnan(x)):
            raise StatisticsError("No negative inputs allowed", x)
    logs = math.fsum([math.log(x) for x in values if x])
    if all(values):
        return math.exp(logs / len(values))
    return 0.0 if logs < math.inf else math.nan


def harmonic_mean(data: Iterable[Any], weights: Any = None) -> Any:
    """Return the reciprocal of the mean of the reciprocals, which suits rates.

    >>> harmonic_mean([30, 60])
    40.0
    """
    no_negatives = "harmonic mean does not support negative values"
    _need(values := list(data), "harmonic_mean requires at least one data point")
    if weights is None and len(values) == 1:
        _exact_ratio(values[0])
        return next(_fail_neg(values, no_negatives))
    weights = [1] * len(values) if weights is None else list(weights)
    _need(len(weights) == len(values), "Number of weights does not match data size")
    weight = _sum(_fail_neg(weights, no_negatives))[1]
    try:
        kind, total, _ = _sum(w and w / x for w, x in zip(weights, _fail_neg(values, no_negatives), strict=True))
    except ZeroDivisionError:
        return 0
    _need(not total <= 0, "Weighted sum must be positive")
    return _convert(weight / total, kind)


def _middle(data: Iterable[Any]) -> list[Any]:
    _need(values := sorted(data), "no median for empty data")
    return values[(len(values) - 1) // 2 : len(values) // 2 + 1]


def median(data: Iterable[Any]) -> Any:
    """Return the middle value, or the mean of the two in the middle.

    >>> median([9, 1, 4, 2])
    3.0
    """
    low, *high = _middle(data)
    return (low + high[0]) / 2 if high else low


def median_low(data: Iterable[Any]) -> Any:
    """Return the middle value, or the lesser of two.

    >>> median_low([9, 1, 4, 2])
    2
    """
    return _middle(data)[0]


def median_high(data: Iterable[Any]) -> Any:
    """Return the middle value, or the greater of two.

    >>> median_high([9, 1, 4, 2])
    4
    """
    return _middle(data)[-1]


def median_grouped(data: Iterable[Any], interval: Any = 1.0) -> float:
    """Estimate the median of values that were rounded to the middles of classes of that width.

    >>> median_grouped([10, 20, 20, 20, 20, 30, 30, 30], 10)
    22.5
    """
    centre = median_high(values := sorted(data))
    try:
        start, width = float(centre) - float(interval) / 2, float(interval)
    except ValueError:
        raise TypeError("Value cannot be converted to a float") from None
    return start + width * (len(values) / 2 - values.index(centre)) / values.count(centre)


def multimode(data: Iterable[Any]) -> list[Any]:
    """List the commonest values, in the order in which they first come.

    >>> multimode("mississippi")
    ['i', 's']
    """
    from collections import Counter

    counts = Counter(iter(data))
    most = max(counts.values(), default=0)
    return [value for value in counts if counts[value] == most]


def mode(data: Iterable[Any]) -> Any:
    """Return the commonest value, or the first of several.

    >>> mode("mississippi")
    'i'
    """
    _need(modes := multimode(data), "no mode for empty data")
    return modes[0]


def quantiles(data: Iterable[Any], *, n: int = 4, method: str = "exclusive") -> list[Any]:
    """List the n - 1 values that cut the data into equal parts. 'inclusive' says that it has the extremes."""
    _need(n >= 1, "n must be at least 1")
    _need(values := sorted(data), "must have at least one data point")
    if len(values) == 1:
        return values * (n - 1)
    if method not in ("exclusive", "inclusive"):
        raise ValueError(f"Unknown method: {method!r}")
    cuts = []
    for i in range(1, n):
        # In nths of a place.
        place = i * (len(values) - 1) if method == "inclusive" else i * (len(values) + 1) - n
        below = min(max(place // n, 0), len(values) - 2)
        past = place - below * n
        cuts.append((values[below] * (n - past) + values[below + 1] * past) / n)
    return cuts


def _spread(data: Iterable[Any], centre: Any, name: str, lost: int) -> tuple[Any, Any, type]:
    """Return the variance as the arguments of _quotient. lost is the degrees of freedom that the mean takes."""
    count = len(values := list(data))
    _need(count > lost, f"{name} requires at least {'two data points' if lost else 'one data point'}")
    if centre is not None:
        kind, total, _, unit = _moments([(x - centre) * (x - centre) for x in values])
        return total, unit and unit * (count - lost), kind
    kind, total, squares, unit = _moments(values, True)
    return (total, None, kind) if unit is None else (count * squares - total**2, unit**2 * count * (count - lost), kind)


def _root(top: Any, bottom: Any, kind: type) -> Any:
    if bottom is None:
        raise ValueError("inf or nan encountered in data")
    if not hasattr(kind, "quantize"):
        return _float_sqrt_of_frac(top, bottom)
    return _decimal_sqrt_of_frac(*_fraction(top, bottom).as_integer_ratio())


def variance(data: Iterable[Any], xbar: Any = None) -> Any:
    """Return the variance of a sample, about xbar if its mean is known.

    >>> variance([1, 2, 6])
    7
    """
    return _quotient(*_spread(data, xbar, "variance", 1))


def pvariance(data: Iterable[Any], mu: Any = None) -> Any:
    """Return the variance of a whole population, about mu if its mean is known.

    >>> pvariance([1, 2, 3, 6])
    3.5
    """
    return _quotient(*_spread(data, mu, "pvariance", 0))


def stdev(data: Iterable[Any], xbar: Any = None) -> Any:
    """Return the square root of variance.

    >>> stdev([1, 4, 7])
    3.0
    """
    return _root(*_spread(data, xbar, "stdev", 1))


def pstdev(data: Iterable[Any], mu: Any = None) -> Any:
    """Return the square root of pvariance.

    >>> pstdev([1, 5])
    2.0
    """
    return _root(*_spread(data, mu, "pstdev", 0))


def _check_pairs(x: Any, y: Any, name: str) -> None:
    _need(len(x) == len(y), f"{name} requires that both inputs have same number of data points")
    _need(len(x) > 1, f"{name} requires at least two data points")


def _deviations(values: Any) -> list[Any]:
    centre = fmean(values)
    return [x - centre for x in values]


def _rank(values: Any) -> list[float]:
    """Give each value its place in order, from 1. Equal ones share the mean of their places.

    >>> _rank([30, 10, 30, 20])
    [3.5, 1.0, 3.5, 2.0]
    """
    from _bisect import bisect_left, bisect_right

    ordered = sorted(values)
    return [(bisect_left(ordered, x) + bisect_right(ordered, x) + 1) / 2 for x in values]


def covariance(x: Any, y: Any, /) -> float:
    """Return how much two samples vary together.

    >>> covariance([1, 2, 3], [30, 20, 10])
    -10.0
    """
    _check_pairs(x, y, "covariance")
    return math.sumprod(_deviations(x), _deviations(y)) / (len(x) - 1)


def correlation(x: Any, y: Any, /, *, method: str = "linear") -> float:
    """Return Pearson's coefficient, from -1 to 1; or Spearman's, if the method is 'ranked'.

    >>> correlation([1, 2, 3], [1, 10, 1000], method="ranked")
    1.0
    """
    _check_pairs(x, y, "correlation")
    if method not in ("linear", "ranked"):
        raise ValueError(f"Unknown method: {method!r}")
    x, y = (_deviations(_rank(values) if method == "ranked" else values) for values in (x, y))
    _need(scale := _sqrtprod(math.sumprod(x, x), math.sumprod(y, y)), "at least one of the inputs is constant")
    return math.sumprod(x, y) / scale


def __getattr__(name: str) -> Any:
    if name != "LinearRegression":
        raise AttributeError(f"module 'statistics' has no attribute {name!r}")
    from collections import namedtuple

    return globals().get(name) or globals().setdefault(name, namedtuple(name, "slope intercept", module=__name__))


def linear_regression(x: Any, y: Any, /, *, proportional: bool = False) -> Any:
    """Fit a line by least squares, through the origin if it is proportional.

    >>> linear_regression([0, 1, 2], [5, 7, 9])
    LinearRegression(slope=2.0, intercept=5.0)
    """
    _check_pairs(x, y, "linear regression")
    dx, dy = (x, y) if proportional else (_deviations(x), _deviations(y))
    _need(squares := math.sumprod(dx, dx), "x is constant")
    slope = (math.sumprod(dx, dy) + 0.0) / squares
    return __getattr__("LinearRegression")(slope, 0.0 if proportional else fmean(y) - slope * fmean(x))


def _solved(cdf: Callable[[float], float]) -> Callable[[float], float]:
    """Invert a distribution on -1 to 1, by halving."""

    def quantile(p: float) -> float:
        x, step = 0.0, 0.5
        if not 1e-15 < p < 1 - 1e-15:
            return math.copysign(1.0, p - 0.5)
        while step > 1e-13:
            x, step = x + (step if cdf(x) < p else -step), step / 2
        return x

    return quantile


def _quartic(t: float) -> float:
    return 3 / 16 * t**5 - 5 / 8 * t**3 + 15 / 16 * t + 1 / 2


def _triweight(t: float) -> float:
    return 35 / 32 * (-1 / 7 * t**7 + 3 / 5 * t**5 - t**3 + t) + 1 / 2


# Each kernel's density, distribution and quantile, and whether it is zero beyond -1 and 1.
_KERNELS: dict[str, Any] = {
    name: kernel
    for names, *kernel in [
        (
            "normal gauss",
            lambda t: math.exp(-t * t / 2) / math.sqrt(math.tau),
            lambda t: (1.0 + math.erf(t / _SQRT2)) / 2,
            lambda p: _normal_dist_inv_cdf(p, 0.0, 1.0),
            False,
        ),
        (
            "logistic",
            lambda t: 0.5 / (1.0 + math.cosh(t)),
            lambda t: 1.0 - 1.0 / (math.exp(t) + 1.0),
            lambda p: math.log(p / (1 - p)),
            False,
        ),
        (
            "sigmoid",
            lambda t: 1 / math.pi / math.cosh(t),
            lambda t: 2 / math.pi * math.atan(math.exp(t)),
            lambda p: math.log(math.tan(p * math.pi / 2)),
            False,
        ),
        ("rectangular uniform", lambda t: 0.5, lambda t: (t + 1) / 2, lambda p: 2 * p - 1, True),
        (
            "triangular",
            lambda t: 1.0 - abs(t),
            lambda t: t - t * abs(t) / 2 + 0.5,
            lambda p: math.sqrt(2 * p) - 1 if p < 0.5 else 1 - math.sqrt(2 - 2 * p),
            True,
        ),
        (
            "parabolic epanechnikov",
            lambda t: 0.75 * (1.0 - t * t),
            lambda t: 0.75 * t - t**3 / 4 + 0.5,
            lambda p: 2 * math.cos((math.acos(2 * p - 1) + math.pi) / 3),
            True,
        ),
        ("quartic biweight", lambda t: 15 / 16 * (1.0 - t * t) ** 2, _quartic, _solved(_quartic), True),
        ("triweight", lambda t: 35 / 32 * (1.0 - t * t) ** 3, _triweight, _solved(_triweight), True),
        (
            "cosine",
            lambda t: math.pi / 4 * math.cos(math.pi / 2 * t),
            lambda t: (math.sin(math.pi / 2 * t) + 1) / 2,
            lambda p: 2 * math.asin(2 * p - 1) / math.pi,
            True,
        ),
    ]
    for name in str(names).split()
}
_kernel_invcdfs = {name: kernel[2] for name, kernel in _KERNELS.items()}


def _kernel(data: Any, h: float, kernel: str) -> Any:
    _need(len(data), "Empty data sequence")
    if not isinstance(data[0], (int, float)):
        raise TypeError("Data sequence must contain ints or floats")
    _need(not h <= 0.0, f"Bandwidth h must be positive, not {h=!r}")
    _need(kernel in _KERNELS, f"Unknown kernel name: {kernel!r}")
    return _KERNELS[kernel]


def kde(data: Any, h: float, kernel: str = "normal", *, cumulative: bool = False) -> Callable[[float], float]:
    """Return a density, or a cumulative distribution, that smooths a sample by a kernel of width h.

    >>> kde([0, 4], 1, "uniform")(0.5)
    0.25
    """
    from _bisect import bisect_left, bisect_right

    density, distribution, _, bounded = _kernel(data, h, kernel)
    ordered: list[Any] = []

    def within_reach(x: float) -> tuple[int, Any]:
        """Return how many values lie wholly below x, and those that are near it."""
        if not bounded:
            return 0, data
        if len(ordered) != len(data):
            ordered[:] = sorted(data)
        return (start := bisect_left(ordered, x - h)), ordered[start : bisect_right(ordered, x + h)]

    def pdf(x: float) -> float:
        return sum([density((x - value) / h) for value in within_reach(x)[1]]) / (len(data) * h)

    def cdf(x: float) -> float:
        below, near = within_reach(x)
        return sum([distribution((x - value) / h) for value in near], below) / len(data)

    estimate = cdf if cumulative else pdf
    estimate.__doc__ = f"{estimate.__name__.upper()} estimate with {h=!r} and {kernel=!r}"
    return estimate


def kde_random(data: Any, h: float, kernel: str = "normal", *, seed: Any = None) -> Callable[[], float]:
    """Return a function that draws from the density that kde gives.

    >>> 9 <= kde_random([10], 1, "triangular")() <= 11
    True
    """
    from random import Random

    quantile, source = _kernel(data, h, kernel)[2], Random(seed)

    def rand() -> float:
        return source.choice(data) + h * quantile(source.random())

    rand.__doc__ = f"Random KDE selection with {h=!r} and {kernel=!r}"
    return rand


class NormalDist:
    """A normal distribution. Adding and scaling work as on independent random variables."""

    __slots__ = {"_mu": "The mean", "_sigma": "The standard deviation"}

    def __init__(self, mu: Any = 0.0, sigma: Any = 1.0) -> None:
        _need(not sigma < 0.0, "sigma must be non-negative")
        self._mu, self._sigma = float(mu), float(sigma)

    @classmethod
    def from_samples(cls, data: Iterable[Any]) -> Self:
        """Return the distribution with the mean and the standard deviation of a sample."""
        top, bottom, _ = _spread(values := list(data), None, "stdev", 1)
        _, total, _, unit = _moments(values)
        return cls(total / (unit * len(values)), _float_sqrt_of_frac(top, bottom)) if unit else cls(total, abs(top))

    mean = median = mode = property(lambda self: self._mu, doc="The centre.")
    stdev = property(lambda self: self._sigma, doc="The standard deviation.")
    variance = property(lambda self: self._sigma * self._sigma, doc="The square of the standard deviation.")

    def _spread_for(self, method: str) -> float:
        _need(self._sigma, f"{method}() not defined when sigma is zero")
        return self._sigma

    def samples(self, n: int, *, seed: Any = None) -> list[float]:
        """Draw n values."""
        import random

        source = random if seed is None else random.Random(seed)
        return [_normal_dist_inv_cdf(source.random(), self._mu, self._sigma) for _ in range(n)]

    def pdf(self, x: float) -> float:
        """Return the density at x."""
        _need(square := self._sigma * self._sigma, "pdf() not defined when sigma is zero")
        return math.exp((x - self._mu) * (x - self._mu) / (-2.0 * square)) / math.sqrt(math.tau * square)

    def cdf(self, x: float) -> float:
        """Return the probability of a value up to x."""
        return (1.0 + math.erf((x - self._mu) / (self._spread_for("cdf") * _SQRT2))) / 2

    def inv_cdf(self, p: float) -> float:
        """Return the x for which cdf(x) is p."""
        _need(not (p <= 0.0 or p >= 1.0), "p must be in the range 0.0 < p < 1.0")
        return _normal_dist_inv_cdf(p, self._mu, self._sigma)

    def quantiles(self, n: int = 4) -> list[float]:
        """List the n - 1 values that cut the distribution into equally likely parts."""
        return [self.inv_cdf(part / n) for part in range(1, n)]

    def zscore(self, x: float) -> float:
        """Return how many standard deviations x is above the mean.

        >>> NormalDist(100, 15).zscore(130)
        2.0
        """
        return (x - self._mu) / self._spread_for("zscore")

    def overlap(self, other: Any) -> float:
        """Return the area that lies under both densities.

        >>> round(NormalDist(0, 1).overlap(NormalDist(2, 1)), 4)
        0.3173
        """
        if not isinstance(other, NormalDist):
            raise TypeError("Expected another NormalDist instance")
        narrow, wide = sorted([self, other], key=lambda d: (d._spread_for("overlap"), d._mu))
        gap, widening = abs(wide._mu - narrow._mu), wide.variance - narrow.variance
        if not widening:
            return 1.0 - math.erf(gap / (2.0 * narrow._sigma * _SQRT2))
        # The densities cross at the roots of a quadratic (Inman and Bradley, 1989).
        middle = narrow._mu * wide.variance - wide._mu * narrow.variance
        half = narrow._sigma * wide._sigma * math.sqrt(gap * gap + widening * math.log(wide.variance / narrow.variance))
        first, second = (abs(wide.cdf(x / widening) - narrow.cdf(x / widening)) for x in (middle + half, middle - half))
        return 1.0 - (first + second)

    def __add__(self, other: Any) -> NormalDist:
        if isinstance(other, NormalDist):
            return NormalDist(self._mu + other._mu, math.hypot(self._sigma, other._sigma))
        return NormalDist(self._mu + other, self._sigma)

    def __sub__(self, other: Any) -> NormalDist:
        return NormalDist.__add__(self, -other)

    def __rsub__(self, other: Any) -> NormalDist:
        return -(self - other)

    def __mul__(self, factor: Any) -> NormalDist:
        return NormalDist(self._mu * factor, self._sigma * math.fabs(factor))

    def __truediv__(self, divisor: Any) -> NormalDist:
        return NormalDist(self._mu / divisor, self._sigma / math.fabs(divisor))

    def __pos__(self) -> NormalDist:
        return self * 1

    def __neg__(self) -> NormalDist:
        return self * -1

    __radd__, __rmul__ = __add__, __mul__

    def __getstate__(self) -> tuple[float, float]:
        return self._mu, self._sigma

    def __setstate__(self, state: tuple[float, float]) -> None:
        self._mu, self._sigma = state

    def __eq__(self, other: object) -> Any:
        return (self._mu, self._sigma) == (other._mu, other._sigma) if isinstance(other, NormalDist) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._mu, self._sigma))

    def __repr__(self) -> str:
        return f"{type(self).__name__}(mu={self._mu!r}, sigma={self._sigma!r})"
