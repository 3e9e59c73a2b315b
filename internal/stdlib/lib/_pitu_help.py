"""What help() shows where there is no pydoc to import."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OVERVIEW = """\
help(x) describes a module, a class, a function or any other object, and
help("name") a module. At the prompt, Tab completes a name, Ctrl-R searches the
history, Ctrl-D leaves, and %dis, %trace or %time may come before a statement."""


def _signature(thing: Any) -> str:
    thing = getattr(thing, "__func__", thing)
    code = getattr(thing, "__code__", None)
    if code is None:
        text = getattr(thing, "__text_signature__", None) or "(...)"
        return text.replace("$module, /, ", "").replace("$module, ", "").replace("$", "")
    end = code.co_argcount + code.co_kwonlyargcount
    positional, keywords = code.co_varnames[: code.co_argcount], code.co_varnames[code.co_argcount : end]
    defaults = dict(zip(reversed(positional), reversed(thing.__defaults__ or ()), strict=False)) | (thing.__kwdefaults__ or {})
    shown = [f"{name}={defaults[name]!r}" if name in defaults else name for name in positional + keywords]
    starred = iter(code.co_varnames[end:])
    if code.co_flags & 0x4 or keywords:
        shown.insert(len(positional), "*" + (next(starred) if code.co_flags & 0x4 else ""))
    if code.co_flags & 0x8:
        shown.append("**" + next(starred))
    if code.co_posonlyargcount:
        shown.insert(code.co_posonlyargcount, "/")
    return f"({', '.join(shown)})"


def _describe(name: str, thing: Any, margin: str) -> None:
    if isinstance(thing, type):
        print(f"{margin}class {name}({', '.join(base.__name__ for base in thing.__bases__)})")
    elif callable(thing):
        print(margin + name + _signature(thing))
    else:
        print(margin + name)
    if thing.__doc__ is not type(thing).__doc__:
        for line in str(thing.__doc__ or "").strip().splitlines():
            print(f"{margin}    {line}".rstrip())


def help(*request: Any) -> None:
    """Print the signature and the docstring of an object, and of its public members."""
    if not request:
        print(_OVERVIEW)
        return
    (thing,) = request
    if isinstance(thing, str):
        thing = getattr(__import__("builtins"), thing, None) or __import__(thing, fromlist=["__doc__"])
    if not hasattr(thing, "__name__"):
        thing = type(thing)
    _describe(thing.__name__, thing, "")
    if isinstance(thing, type) or type(thing).__name__ == "module":
        for name in dir(thing):
            if not name.startswith("_") and hasattr(thing, name):
                print()
                _describe(name, getattr(thing, name), "    ")
