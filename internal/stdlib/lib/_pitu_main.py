"""Finds the code that "pitu -m NAME" or "pitu FOLDER" runs."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_bootstrap: "Any" = __import__("_frozen_importlib")
_imp: "Any" = __import__("_imp")


def _runs_as_program(spec: "Any") -> bool:
    """Report whether a module of ours has a command line. If it has none, the Lib's serves."""
    code = spec.loader.get_code(spec.name)
    return spec.submodule_search_locations is not None or code is not None and "__main__" in code.co_consts


def _find(name: str) -> "Any":
    """Return the spec of a module, or a str that says why there is none."""
    if name.startswith("."):
        return "Relative module names not supported"
    parent, path = name.rpartition(".")[0], None
    if parent:
        try:
            package = _bootstrap._gcd_import(parent)
            if not hasattr(package, "__path__"):
                raise ModuleNotFoundError(f"__path__ attribute not found on {parent!r} while trying to find {name!r}", name=parent)
        except ModuleNotFoundError as error:
            if not f"{parent}.".startswith(f"{error.name}."):
                raise
            hint = f". Try using '{name[:-3]}' instead of '{name}' as the module name." if name.endswith(".py") else ""
            return f"Error while finding module specification for {name!r} (ModuleNotFoundError: {error}){hint}"
        path = package.__path__
    spec = _bootstrap._find_spec(name, path) if name else None
    if spec and _imp._at_own_entry(name) and not spec.has_location and not _runs_as_program(spec):
        folders = [folder for folder in path or sys.path if not folder.startswith(_imp._own_entry)]
        spec = _bootstrap._bootstrap_external.PathFinder.find_spec(name, folders)
        if spec is None:
            return f"{name} cannot be run as a program{_imp._why_missing(name)}"
    if spec is None:
        return f"No module named {name}{_imp._why_missing(name)}"
    if spec.submodule_search_locations is None:
        return spec
    if name.rpartition(".")[2] == "__main__":
        return "Cannot use package as __main__ module"
    spec = _find(name + ".__main__")
    return f"{spec}; {name!r} is a package and cannot be directly executed" if isinstance(spec, str) else spec


def prepare(name: str, namespace: "dict[str, Any]") -> "Any":
    """Make namespace that of the module, and return its code, or a str that says why there is none."""
    if name == "__main__":
        external = _bootstrap._bootstrap_external
        spec = external.PathFinder.find_spec(name, sys.path[:1]) or f"can't find '__main__' module in {sys.path[0]!r}"
    else:
        spec = _find(name)
    if isinstance(spec, str):
        return spec
    code = spec.loader.get_code(spec.name)
    if code is None:
        return f"No code object available for {spec.name}"
    if name != "__main__":
        sys.argv[0] = spec.origin
    namespace.update(__file__=spec.origin, __cached__=spec.cached, __loader__=spec.loader, __package__=spec.parent, __spec__=spec)
    return code
