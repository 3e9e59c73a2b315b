"""Regular expressions, for str and for bytes."""

from _re import compile, escape, findall, finditer, fullmatch, match, purge, search, split, sub, subn
from _sre import Match, Pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_FLAGS = (
    "NOFLAG", "ASCII", "A", "IGNORECASE", "I", "LOCALE", "L", "UNICODE", "U", "MULTILINE", "M", "DOTALL", "S",
    "VERBOSE", "X",
)  # fmt: skip
__all__ = [
    "match", "fullmatch", "search", "sub", "subn", "split", "findall", "finditer", "compile", "purge", "escape",
    "error", "Pattern", "Match", "PatternError",
]  # fmt: skip
__all__ += [*_FLAGS, "RegexFlag"]
__version__ = "2.2.1"


class PatternError(Exception):
    """A fault in a pattern or a replacement. msg says what; pos, lineno and colno say where, or are None."""

    def __init__(self, msg: str, pattern: Any = None, pos: int | None = None) -> None:
        self.msg, self.pattern, self.pos = msg, pattern, pos
        self.lineno = self.colno = None
        if pattern is not None and pos is not None:
            newline = "\n" if isinstance(pattern, str) else b"\n"
            lines = pattern[:pos].split(newline)
            self.lineno, self.colno = len(lines), len(lines[-1]) + 1
            msg += f" at position {pos}"
            if newline in pattern:
                msg += f" (line {self.lineno}, column {self.colno})"
        super().__init__(msg)


error = PatternError


def _compile(pattern: Any, flags: int) -> Pattern:
    """Pickles name this function."""
    return compile(pattern, flags)


def _define_flags() -> None:
    import enum

    class RegexFlag(enum.IntFlag, boundary=enum.KEEP):
        """The options of a pattern."""

        __qualname__ = "RegexFlag"
        __str__ = object.__str__
        _numeric_repr_ = hex
        NOFLAG = 0
        ASCII = A = 256
        IGNORECASE = I = 2  # noqa: E741
        LOCALE = L = 4
        UNICODE = U = 32
        MULTILINE = M = 8
        DOTALL = S = 16
        VERBOSE = X = 64
        DEBUG = 128

    globals()["RegexFlag"] = enum.global_enum(RegexFlag)


def __getattr__(name: str) -> Any:
    # The flags are an enumeration, which programs that use none should not pay for.
    if name in _FLAGS or name in ("RegexFlag", "DEBUG"):
        _define_flags()
    elif name in ("_parser", "_compiler", "_constants", "_casefix"):
        __import__(f"re.{name}")
    if name not in globals():
        raise AttributeError(f"module 're' has no attribute {name!r}")
    return globals()[name]


def __dir__() -> list[str]:
    return [*{*globals(), *__all__, "DEBUG"}]


class Scanner:
    """Cuts a string into tokens, by a list of patterns that each have an action."""

    def __init__(self, lexicon: Sequence[tuple[Any, Any]], flags: int = 0) -> None:
        self.lexicon = lexicon
        self._actions = {}
        is_text = all(isinstance(phrase, str) for phrase, _ in lexicon)
        end = "\n)" if flags & 64 else ")"  # a verbose phrase may end in a comment
        arms, group = [], 1
        for phrase, action in lexicon:
            self._actions[group] = action
            group += 1 + compile(phrase, flags).groups
            arms.append("(" + (phrase if isinstance(phrase, str) else phrase.decode("latin-1")) + end)
        whole = "|".join(arms)
        self.scanner = compile(whole if is_text else whole.encode("latin-1"), flags)

    def scan(self, string: Any) -> tuple[list[Any], Any]:
        """Return the tokens, and the rest of the string from where no pattern matches."""
        tokens, done = [], 0
        for found in iter(self.scanner.scanner(string).match, None):
            if found.end() == done:
                break
            done, token = found.end(), self._actions[found.lastindex]
            if callable(token):
                self.match = found
                token = token(self, found.group())
            if token is not None:
                tokens.append(token)
        return tokens, string[done:]
