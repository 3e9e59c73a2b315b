"""Matches names against a shell's wildcards: *, ?, [set] and [!set]."""

from _fnmatch import match as _match
from _ospath import normcase as _text
from typing import Any

__all__ = ["filter", "fnmatch", "fnmatchcase", "translate"]


def fnmatch(name: Any, pat: Any) -> bool:
    """Report whether a name fits a pattern, treating case as the system does."""
    return _match(_text(name), _text(pat))


def fnmatchcase(name: Any, pat: Any) -> bool:
    """Report whether a name fits a pattern, with regard to case."""
    return _match(name, pat)


def filter(names: Any, pat: Any) -> list[Any]:
    """Return those of the names that fit a pattern."""
    pat = _text(pat)
    return [name for name in names if _match(name, pat)]


def _character_class(members: str, negated: bool) -> str:
    def quoted(c: str) -> str:
        return "\\" + c if c in "\\&~|" else c

    parts, i = [], 0
    while i < len(members):
        low = high = members[i]
        is_range = members[i + 1 : i + 2] == "-" and i + 2 < len(members)
        if is_range:
            high = members[i + 2]
        if low <= high:
            parts.append([low, high] if is_range else [low])
        i += 3 if is_range else 1
    if not parts:
        return "." if negated else "(?!)"
    body = "-".join(["".join(["\\-" if c == "-" else quoted(c) for c in run]) for run in _between_dashes(parts)])
    return "[" + ("^" if negated else "\\" * (body[0] in "^[")) + body + "]"


def _between_dashes(parts: list[list[str]]) -> list[list[str]]:
    runs: list[list[str]] = [[]]
    for first, *end in parts:
        runs[-1].append(first)
        runs += [end] if end else []
    return runs


def _translate(pat: str, STAR: Any, QUESTION_MARK: str) -> list[Any]:
    """Return a piece of a regular expression for each item of a pattern."""
    from re import escape

    pieces: list[Any] = []
    i = 0
    while i < len(pat):
        c, negated = pat[i], pat[i + 1 : i + 2] == "!"
        if c == "[" and (end := pat.find("]", i + 2 + negated)) > 0:
            pieces.append(_character_class(pat[i + 1 + negated : end], negated))
            i = end
        elif c != "*":
            pieces.append(QUESTION_MARK if c == "?" else escape(c))
        elif not pieces or pieces[-1] is not STAR:
            pieces.append(STAR)
        i += 1
    return pieces


def translate(pat: str) -> str:
    """Return a regular expression that matches what a pattern does."""
    fixed = [""]  # what lies between the stars
    for piece in _translate(pat, None, "."):
        fixed[-1:] = [fixed[-1], ""] if piece is None else [fixed[-1] + piece]
    # A middle part may as well match at its first chance, and then nothing backtracks.
    middle = "".join([f"(?>.*?{part})" for part in fixed[1:-1]])
    return f"(?s:{fixed[0]}{middle}{'.*' + fixed[-1] if fixed[1:] else ''})\\Z"
