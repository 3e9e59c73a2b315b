"""The standard codecs, each as a submodule with a function getregentry.

The submodules of the codecs that are built in are made when they are looked up. The others are imported.
"""

import codecs
import sys

from encodings import aliases

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_cache: dict[str, Any] = {}
_aliases = aliases.aliases


class CodecRegistryError(LookupError, SystemError):
    """A submodule does not describe a codec."""


def normalize_encoding(encoding: str | bytes) -> str:
    """Join the runs of ASCII letters, digits and dots in a name with underscores."""
    text = encoding.decode("ascii") if isinstance(encoding, bytes) else encoding
    words = "".join([c if c.isalnum() or c == "." else " " for c in text]).split()
    return "_".join(words).encode("ascii", "ignore").decode()


def _module(name: str) -> Any:
    from encodings import _builtin

    if not name or "." in name:
        return None
    try:
        return sys.modules.get("encodings." + name) or _builtin.make(name) or __import__("encodings." + name, fromlist=["*"])
    except ImportError:
        return None


def search_function(encoding: str) -> Any:
    """Return the CodecInfo of an encoding, or None."""
    if encoding in _cache:
        return _cache[encoding]
    name = normalize_encoding(encoding)
    module = _module(_aliases.get(name) or _aliases.get(name.replace(".", "_"), "")) or _module(name)
    info = module.getregentry() if hasattr(module, "getregentry") else None
    if info is not None and not isinstance(info, codecs.CodecInfo):
        if not (4 <= len(info) <= 7 and callable(info[0]) and callable(info[1])):
            raise CodecRegistryError(f'module "{module.__name__}" failed to register')
        info = codecs.CodecInfo(*info, *(None, None, module.__name__.partition(".")[2])[len(info) - 4 :])
    for alias in module.getaliases() if hasattr(module, "getaliases") else ():
        _aliases.setdefault(alias, module.__name__.partition(".")[2])
    return _cache.setdefault(encoding, info)


codecs.register(search_function)
