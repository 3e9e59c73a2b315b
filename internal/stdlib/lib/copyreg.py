"""The registry that pickle and copy share, and the helpers that pickles refer to."""

from typing import Any

__all__ = ["pickle", "constructor", "add_extension", "remove_extension", "clear_extension_cache"]

_HEAPTYPE = 1 << 9
_extension_registry: dict[tuple[str, str], int] = {}
_inverted_registry: dict[int, tuple[str, str]] = {}
_extension_cache: dict[int, object] = {}


def constructor(object: object) -> None:
    """Check that an object can serve as a constructor."""
    if not callable(object):
        raise TypeError("constructors must be callable")


def pickle(ob_type: type, pickle_function: Any, constructor_ob: object = None) -> None:
    """Declare the function that reduces instances of a type."""
    if not callable(pickle_function):
        raise TypeError("reduction functions must be callable")
    dispatch_table[ob_type] = pickle_function
    if constructor_ob is not None:
        constructor(constructor_ob)


def pickle_complex(c: complex) -> Any:
    return complex, (c.real, c.imag)


def pickle_union(obj: Any) -> Any:
    from functools import reduce
    from operator import or_

    return reduce, (or_, obj.__args__)


dispatch_table: dict[type, Any] = {complex: pickle_complex, type(int | str): pickle_union}


def __newobj__(cls: Any, *args: object) -> Any:
    return cls.__new__(cls, *args)


def __newobj_ex__(cls: Any, args: Any, kwargs: Any) -> Any:
    return cls.__new__(cls, *args, **kwargs)


def _reconstructor(cls: type, base: Any, state: object) -> Any:
    if base is object:
        return object.__new__(cls)
    made = base.__new__(cls, state)
    if base.__init__ != object.__init__:
        base.__init__(made, state)
    return made


def _is_native(cls: Any) -> bool:
    return not cls.__flags__ & _HEAPTYPE or type(cls.__new__) is type(len) and cls.__new__.__self__ is cls


def _reduce_ex(self: Any, proto: int) -> Any:
    """Reduce an object for protocols 0 and 1."""
    cls = self.__class__
    base: Any = next(filter(_is_native, cls.__mro__), object)
    if base is cls and base is not object:
        raise TypeError(f"cannot pickle {cls.__name__!r} object")
    recipe = _reconstructor, (cls, base, None if base is object else base(self))
    if getattr(self, "__slots__", None) and getattr(type(self), "__getstate__", None) is object.__getstate__:
        raise TypeError("a class that defines __slots__ without defining __getstate__ cannot be pickled")
    state = self.__getstate__() if hasattr(self, "__getstate__") else getattr(self, "__dict__", None)
    return (*recipe, state) if state else recipe


def _slotnames(cls: Any) -> list[str]:
    """Return the names of the slots of a class and its bases, and keep them in the class."""
    names = cls.__dict__.get("__slotnames__")
    if names is None:
        names = []
        for owner in cls.__mro__:
            slots, prefix = owner.__dict__.get("__slots__", ()), owner.__name__.lstrip("_")
            for name in [slots] if isinstance(slots, str) else slots:
                if name not in ("__dict__", "__weakref__"):
                    names.append(f"_{prefix}{name}" if prefix and name[:2] == "__" != name[-2:] else name)
        try:
            cls.__slotnames__ = names
        except Exception:  # a class need not be writable
            pass
    return names


def add_extension(module: str, name: str, code: int) -> None:
    """Let a number stand for a global in pickles."""
    key, code = (module, name), int(code)
    if not 0 < code < 2**31:
        raise ValueError("code out of range")
    if _extension_registry.get(key, code) != code:
        raise ValueError(f"key {key} is already registered with code {_extension_registry[key]}")
    if _inverted_registry.get(code, key) != key:
        raise ValueError(f"code {code} is already in use for key {_inverted_registry[code]}")
    _extension_registry[key], _inverted_registry[code] = code, key


def remove_extension(module: str, name: str, code: int) -> None:
    """Undo add_extension()."""
    key = module, name
    if _inverted_registry.get(code) != key:
        raise ValueError(f"key {key} is not registered with code {code}")
    del _extension_registry[key], _inverted_registry[code]
    _extension_cache.pop(code, None)


def clear_extension_cache() -> None:
    _extension_cache.clear()
