"""Python's keywords."""

__all__ = ["iskeyword", "issoftkeyword", "kwlist", "softkwlist"]

kwlist = (
    "False None True and as assert async await break class continue def del elif else except finally for from global "
    "if import in is lambda nonlocal not or pass raise return try while with yield"
).split()
softkwlist = ["_", "case", "match", "type"]

_KEYWORDS, _SOFT_KEYWORDS = frozenset(kwlist), frozenset(softkwlist)


def iskeyword(s: object, /) -> bool:
    """Report whether a word is reserved."""
    return s in _KEYWORDS


def issoftkeyword(s: object, /) -> bool:
    """Report whether a word is a keyword only in some places."""
    return s in _SOFT_KEYWORDS
