"""Wrap, fill, shorten, indent and dedent text."""

import _re
import _textwrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["TextWrapper", "wrap", "fill", "dedent", "indent", "shorten"]

_whitespace = "\t\n\v\f\r "

# A chunk is white space, a dash between words, or a word up to where a line may break in it.
_SPACE, _LETTER, _BEFORE_DASH = r"[\t-\r ]", r"[^\d\W]", r"""(?<=[\w!"'&.,?])"""
_HYPHEN = f"-(?:(?<={_LETTER}{_LETTER}-)|(?<={_LETTER}-{_LETTER}-))(?={_LETTER}-?{_LETTER})"
_WORD_END = rf"{_HYPHEN}|(?={_SPACE}|\Z)|{_BEFORE_DASH}(?=--+\w)"
_PLAIN_WORD = r"[^-\t-\r ]++(?!-)"  # the usual case, found quickly
_CHUNK = rf"({_SPACE}+|{_PLAIN_WORD}|{_BEFORE_DASH}--+(?=\w)|[^\t-\r ]+?(?:{_WORD_END}))"


class TextWrapper:
    """Wraps paragraphs. Its attributes are the options, which the functions of this module take as keywords."""

    unicode_whitespace_trans = dict.fromkeys(_whitespace.encode(), ord(" "))
    wordsep_re = _re.compile(_CHUNK)
    wordsep_simple_re = _re.compile(f"({_SPACE}+)")
    sentence_end_re = _re.compile(r"""[a-z][.!?]["']?\Z""")

    def __init__(
        self, width: int = 70, initial_indent: str = "", subsequent_indent: str = "", expand_tabs: bool = True,
        replace_whitespace: bool = True, fix_sentence_endings: bool = False, break_long_words: bool = True,
        drop_whitespace: bool = True, break_on_hyphens: bool = True, tabsize: int = 8, *,
        max_lines: int | None = None, placeholder: str = " [...]",
    ) -> None:  # fmt: skip
        self.width, self.initial_indent, self.subsequent_indent = width, initial_indent, subsequent_indent
        self.expand_tabs, self.tabsize, self.replace_whitespace = expand_tabs, tabsize, replace_whitespace
        self.break_long_words, self.break_on_hyphens = break_long_words, break_on_hyphens
        self.fix_sentence_endings, self.drop_whitespace = fix_sentence_endings, drop_whitespace
        self.max_lines, self.placeholder = max_lines, placeholder

    # Packages override the methods with an underscore, so those keep their names and their contracts.

    def _munge_whitespace(self, text: str) -> str:
        text = text.expandtabs(self.tabsize) if self.expand_tabs else text
        return text.translate(self.unicode_whitespace_trans) if self.replace_whitespace else text

    def _split(self, text: str) -> list[str]:
        pattern = self.wordsep_re if self.break_on_hyphens is True else self.wordsep_simple_re
        return pattern.findall(text) if pattern.pattern is _CHUNK else list(filter(None, pattern.split(text)))

    def _split_chunks(self, text: str) -> list[str]:
        return self._split(self._munge_whitespace(text))

    def _fix_sentence_endings(self, chunks: list[str]) -> None:
        for i in range(1, len(chunks)):
            if chunks[i] == " " and self.sentence_end_re.search(chunks[i - 1]):
                chunks[i] = "  "

    def _handle_long_word(self, reversed_chunks: list[str], cur_line: list[str], cur_len: int, width: int) -> None:
        """Move what fits of the next chunk, which is longer than any line, to this one."""
        word, cut = reversed_chunks[-1], width - cur_len if width > 0 else 1
        if self.break_long_words:
            if self.break_on_hyphens and len(word) > cut:
                before, hyphen, _ = word[:cut].rpartition("-")
                if hyphen and before.strip("-"):
                    cut = len(before) + 1
            cur_line.append(word[:cut])
            reversed_chunks[-1] = word[cut:]
        elif not cur_line:
            cur_line.append(reversed_chunks.pop())

    def _take_line(self, pending: list[str], room: int) -> list[str]:
        line, left = [], room
        while pending and (size := len(pending[-1])) <= left:
            line.append(pending.pop())
            left -= size
        if pending and size > room:
            self._handle_long_word(pending, line, room - left, room)
        if self.drop_whitespace and line and not line[-1].strip():
            line.pop()
        return line

    def _cut_short(self, lines: list[str], line: list[str], margin: str) -> list[str]:
        """End the text with the placeholder, after as much of its last line as leaves room."""
        for count in range(len(line), 0, -1):
            if line[count - 1].strip() and len(text := margin + "".join(line[:count]) + self.placeholder) <= self.width:
                return [*lines, text]
        if lines and len(text := lines[-1].rstrip() + self.placeholder) <= self.width:
            return [*lines[:-1], text]
        return [*lines, margin + self.placeholder.lstrip()]

    def _wrap_chunks(self, chunks: list[str]) -> list[str]:
        width, most, drop = self.width, self.max_lines, self.drop_whitespace
        if width <= 0:
            raise ValueError(f"invalid width {width!r} (must be > 0)")
        if most is not None:
            if len((self.subsequent_indent if most > 1 else self.initial_indent) + self.placeholder.lstrip()) > width:
                raise ValueError("placeholder too large for max width")
        lines: list[str] = []
        margin, pending = self.initial_indent, chunks[::-1]
        while pending:
            if drop and lines and not pending[-1].strip():
                pending.pop()
            if not (line := self._take_line(pending, width - len(margin))):
                continue
            text = margin + "".join(line)
            if most is not None and len(lines) + 1 >= most:
                if len(text) > width or pending and not (drop and len(pending) == 1 and not pending[0].strip()):
                    return self._cut_short(lines, line, margin)
            lines.append(text)
            margin = self.subsequent_indent
        return lines

    def wrap(self, text: str) -> list[str]:
        """Return the lines of a paragraph, without line ends."""
        chunks = self._split_chunks(text)
        if self.fix_sentence_endings:
            self._fix_sentence_endings(chunks)
        return self._wrap_chunks(chunks)

    def fill(self, text: str) -> str:
        """Return the lines of a paragraph as one string."""
        return "\n".join(self.wrap(text))


def wrap(text: str, width: int = 70, **kwargs: Any) -> list[str]:
    """Return a paragraph as lines of at most that width."""
    return TextWrapper(width, **kwargs).wrap(text)


def fill(text: str, width: int = 70, **kwargs: Any) -> str:
    """Like wrap, but return one string."""
    return TextWrapper(width, **kwargs).fill(text)


def shorten(text: str, width: int, **kwargs: Any) -> str:
    """Put text on one line, and replace the words that do not fit with a placeholder."""
    return TextWrapper(width, max_lines=1, **kwargs).fill(" ".join(text.split()))


def dedent(text: str) -> str:
    """Remove the spaces and tabs that start every line alike. Lines of nothing else become empty."""
    lines = [line if line.strip(" \t") else "" for line in str.split(text, "\n")]
    # What the first and the last in order share, all do.
    low, high = min(filter(None, lines), default=""), max(lines)
    size = len(low) - len(low.lstrip(" \t"))
    while low[:size] != high[:size]:
        size -= 1
    return "\n".join([line[size:] for line in lines])


def indent(text: str, prefix: str, predicate: Callable[[str], Any] | None = None) -> str:
    """Put a prefix before the lines for which predicate is true, by default those that are not blank."""
    if predicate is None and type(text) is str and type(prefix) is str:
        return _textwrap.indent(text, prefix)
    if predicate is None:
        return "".join([line if line.isspace() else prefix + line for line in text.splitlines(True)])
    return "".join([prefix + line if predicate(line) else line for line in text.splitlines(True)])
