"""Escape text for HTML, and read its character references."""

import _html

__all__ = ["escape", "unescape"]


def escape(s: str, quote: bool = True) -> str:
    """Write &, < and > as references, and both quotation marks too if quote is true."""
    # Looking the method up first gives other objects the AttributeError that callers catch.
    return _html.escape(s if type(s) is str else s.replace("&", "&"), quote)


def unescape(s: str) -> str:
    """Replace each character reference with what it stands for, as HTML 5 reads them."""
    return _html.unescape(s) if "&" in s else s
