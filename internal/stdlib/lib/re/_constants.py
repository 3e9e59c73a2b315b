"""The names and numbers in parse trees and code words, for the Lib's re._parser and re._compiler."""

from re import PatternError, error  # noqa: F401

import _sre
from _sre import MAGIC, MAXGROUPS  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Self


class _NamedIntConstant(int):
    __reduce__ = None

    def __new__(cls, value: int, name: str) -> Self:
        constant = globals()[name] = int.__new__(cls, value)
        constant.name = name
        return constant

    def __repr__(self) -> str:
        return self.name


def _numbered(prefix: str, names: str) -> list[int]:
    return [_NamedIntConstant(i, prefix + name) for i, name in enumerate(names.split())]


def _variants(codes: list[int], old: str, new: str) -> dict[int, int]:
    """Map each code to the one whose name has new for old, or else to itself."""
    return {code: globals().get(code.name.replace(old, new, 1), code) for code in codes}


MAXREPEAT = _NamedIntConstant(_sre.MAXREPEAT, "MAXREPEAT")
OPCODES = _numbered(
    "",
    """FAILURE SUCCESS ANY ANY_ALL ASSERT ASSERT_NOT AT BRANCH CATEGORY CHARSET BIGCHARSET GROUPREF GROUPREF_EXISTS IN
    INFO JUMP LITERAL MARK MAX_UNTIL MIN_UNTIL NOT_LITERAL NEGATE RANGE REPEAT REPEAT_ONE SUBPATTERN MIN_REPEAT_ONE
    ATOMIC_GROUP POSSESSIVE_REPEAT POSSESSIVE_REPEAT_ONE GROUPREF_IGNORE IN_IGNORE LITERAL_IGNORE NOT_LITERAL_IGNORE
    GROUPREF_LOC_IGNORE IN_LOC_IGNORE LITERAL_LOC_IGNORE NOT_LITERAL_LOC_IGNORE GROUPREF_UNI_IGNORE IN_UNI_IGNORE
    LITERAL_UNI_IGNORE NOT_LITERAL_UNI_IGNORE RANGE_UNI_IGNORE MIN_REPEAT MAX_REPEAT""",
)[:-2]  # the last two never leave the parser
ATCODES = _numbered(
    "AT_",
    """BEGINNING BEGINNING_LINE BEGINNING_STRING BOUNDARY NON_BOUNDARY END END_LINE END_STRING LOC_BOUNDARY
    LOC_NON_BOUNDARY UNI_BOUNDARY UNI_NON_BOUNDARY""",
)
CHCODES = _numbered(
    "CATEGORY_",
    """DIGIT NOT_DIGIT SPACE NOT_SPACE WORD NOT_WORD LINEBREAK NOT_LINEBREAK LOC_WORD LOC_NOT_WORD UNI_DIGIT
    UNI_NOT_DIGIT UNI_SPACE UNI_NOT_SPACE UNI_WORD UNI_NOT_WORD UNI_LINEBREAK UNI_NOT_LINEBREAK""",
)

OP_IGNORE, OP_LOCALE_IGNORE, OP_UNICODE_IGNORE = (
    _variants(OPCODES[16:21:4], "LITERAL", f"LITERAL{how}_IGNORE") for how in ("", "_LOC", "_UNI")
)
AT_MULTILINE = {ATCODES[i]: ATCODES[i + 1] for i in (0, 5)}
AT_LOCALE, AT_UNICODE = (_variants(ATCODES[3:5], "_", how) for how in ("_LOC_", "_UNI_"))
CH_LOCALE, CH_UNICODE = (_variants(CHCODES[:8], "_", how) for how in ("_LOC_", "_UNI_"))

SRE_FLAG_IGNORECASE, SRE_FLAG_LOCALE, SRE_FLAG_MULTILINE, SRE_FLAG_DOTALL = 2, 4, 8, 16
SRE_FLAG_UNICODE, SRE_FLAG_VERBOSE, SRE_FLAG_DEBUG, SRE_FLAG_ASCII = 32, 64, 128, 256
SRE_INFO_PREFIX, SRE_INFO_LITERAL, SRE_INFO_CHARSET = 1, 2, 4
