"""Lets a module keep its rarely used parts in other modules, which load on first use."""

import sys
from typing import Any


def defer(namespace: dict[str, Any], part: str, names: str) -> None:
    """Make the names, separated by spaces, come from the module part when they are first asked for."""
    owner = namespace["__name__"]
    sources = namespace.setdefault("_deferred", {})
    sources.update(dict.fromkeys(names.split(), part))

    def __getattr__(name: str) -> Any:
        if name not in sources:
            raise AttributeError(f"module {owner!r} has no attribute {name!r}")
        __import__(sources[name])
        value = namespace[name] = getattr(sys.modules[sources[name]], name)
        return value

    namespace["__getattr__"] = __getattr__
    namespace["__dir__"] = lambda: list(namespace.keys() | sources.keys())
