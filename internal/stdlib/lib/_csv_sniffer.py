"""The guesses of csv.Sniffer. They give attributes of a dialect as a dict."""

import re
from collections import Counter
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_MARK = r"""(?P<mark>[^\w\n"'])(?P<gap> ?)"""
_QUOTED = r"""(?P<quote>["']).*?(?P=quote)"""
_START, _END = r"(?:^|\n)", r"(?:$|\n)"
# A quoted field in the middle of a row, at its start, at its end, and alone.
_PLACES = _MARK + _QUOTED + "(?P=mark)", _START + _QUOTED + _MARK, _MARK + _QUOTED + _END, _START + _QUOTED + _END


def by_quotes(sample: str, allowed: Any) -> dict[str, Any]:
    """Look at what stands beside quoted fields."""
    for place in _PLACES:
        if fields := [found.groupdict() for found in re.finditer("(?sm)" + place, sample)]:
            break
    else:
        return {}
    [(quote, _)] = Counter(field["quote"] for field in fields).most_common(1)
    marks = Counter(field["mark"] for field in fields if "mark" in field and (allowed is None or field["mark"] in allowed))
    mark, count = marks.most_common(1)[0] if marks else ("", -1)
    escaped = re.escape(mark)
    inside = f"[^{escaped}\\n]*"
    doubled = re.search(f"(?m)(?:{escaped}|^)\\W*{quote}{inside}{quote}{inside}{quote}\\W*(?:{escaped}|$)", sample)
    spaced = count == sum(bool(field.get("gap")) for field in fields)
    return {"quotechar": quote, "doublequote": bool(doubled), "delimiter": mark, "skipinitialspace": spaced}


def _steadiness(counts: Counter[int]) -> tuple[int, int]:
    """Return a character's usual count in a line, and by how many the lines that have it outnumber the rest."""
    [(usual, lines)] = counts.most_common(1)
    return usual, 2 * lines - counts.total()


def by_counts(sample: str, allowed: Any, preferred: list[str]) -> dict[str, Any]:
    """Look, ten lines at a time, for the character that most lines have equally often."""
    lines = [line for line in sample.split("\n") if line]
    tallies = {c: Counter[int]() for c in sorted(set(sample)) if c < "\x7f" and (allowed is None or c in allowed)}
    candidates = {}
    for start in range(0, len(lines), 10):
        for c, tally in tallies.items():
            tally.update(line.count(c) for line in lines[start : start + 10])
        seen, demand = min(start + 10, len(lines)), 1.0
        scores = {c: _steadiness(tally) for c, tally in tallies.items()}
        while not candidates and demand >= 0.9:
            candidates = {c: score for c, score in scores.items() if min(score) > 0 and score[1] / seen >= demand}
            demand -= 0.01
        if candidates:
            mark = next((c for c in preferred if c in candidates), None) or max(candidates, key=lambda c: (candidates[c], c))
            return {"delimiter": mark, "skipinitialspace": lines[0].count(mark) == lines[0].count(mark + " ")}
    return {}


def _shape(field: str) -> int | None:
    """Return None for a number, and the length of anything else."""
    try:
        complex(field)
    except (ValueError, OverflowError):
        return len(field)
    return None


def first_row_differs(rows: Iterator[list[str]]) -> bool:
    """Have each column whose fields are all numbers, or all of one length, vote on whether its first is too."""
    first = next(rows)
    body = [row for row in islice(rows, 21) if len(row) == len(first)]
    votes = 0
    for i, title in enumerate(first):
        shapes = {_shape(row[i]) for row in body}
        if len(shapes) <= 1:
            alike = _shape(title) is None if None in shapes else len(title) in shapes
            votes += -1 if alike else 1
    return votes > 0
