"""Makes the function with which a JSONDecoder reads one value."""

from _json import make_scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = ["make_scanner"]
c_make_scanner = make_scanner


def py_make_scanner(context: Any) -> Callable[[str, int], tuple[Any, int]]:
    """Like make_scanner, but it heeds the decoder's parse_string, parse_array and parse_object."""
    scan_atom = make_scanner(context)

    def scan_once(string: str, idx: int) -> tuple[Any, int]:
        match string[idx : idx + 1]:
            case '"':
                return context.parse_string(string, idx + 1, context.strict)
            case "[":
                return context.parse_array((string, idx + 1), scan_once)
            case "{":
                hooks = context.object_hook, context.object_pairs_hook
                return context.parse_object((string, idx + 1), context.strict, scan_once, *hooks, context.memo)
        return scan_atom(string, idx)

    return scan_once
