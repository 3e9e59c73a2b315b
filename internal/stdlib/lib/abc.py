"""Abstract base classes."""

import _abc
from _abc import get_cache_token
from _types import _as_method
from typing import Any


def abstractmethod(funcobj: Any) -> Any:
    """Mark a method that a class must override before it can have instances."""
    funcobj.__isabstractmethod__ = True
    return funcobj


class abstractclassmethod(classmethod):
    """Deprecated: put @classmethod over @abstractmethod."""

    __isabstractmethod__ = True

    def __init__(self, callable: Any) -> None:
        classmethod.__init__(self, abstractmethod(callable))


class abstractstaticmethod(staticmethod):
    """Deprecated: put @staticmethod over @abstractmethod."""

    __isabstractmethod__ = True

    def __init__(self, callable: Any) -> None:
        staticmethod.__init__(self, abstractmethod(callable))


class abstractproperty(property):
    """Deprecated: put @property over @abstractmethod."""

    __isabstractmethod__ = True


class ABCMeta(type):
    """The metaclass of abstract classes, with which unrelated classes can be registered as subclasses."""

    def __new__(mcls, name: str, bases: Any, namespace: Any, /, **kwargs: Any) -> Any:
        made = super().__new__(mcls, name, bases, namespace, **kwargs)
        _abc._abc_init(made)
        return made

    def register(cls, subclass: Any) -> Any:
        """Make a class count as a subclass, and return it."""
        return _abc._abc_register(cls, subclass)

    __instancecheck__ = _as_method(_abc._abc_instancecheck, "__instancecheck__")
    __subclasscheck__ = _as_method(_abc._abc_subclasscheck, "__subclasscheck__")
    _abc_registry_clear = _as_method(_abc._reset_registry, "_abc_registry_clear")
    _abc_caches_clear = _as_method(_abc._reset_caches, "_abc_caches_clear")

    def _dump_registry(cls, file: Any = None) -> None:
        print(f"Class: {cls.__module__}.{cls.__qualname__}\nInv. counter: {get_cache_token()}", file=file)
        labels = "registry", "cache", "negative_cache", "negative_cache_version"
        for label, value in zip(labels, _abc._get_dump(cls), strict=True):
            print(f"_abc_{label}: {value!r}", file=file)


def update_abstractmethods(cls: Any) -> Any:
    """Work out again which of a class's methods are abstract, after it has been changed."""
    if hasattr(cls, "__abstractmethods__"):
        inherited = [name for base in cls.__bases__ for name in getattr(base, "__abstractmethods__", ())]
        candidates = [(name, getattr(cls, name, None)) for name in inherited] + list(cls.__dict__.items())
        cls.__abstractmethods__ = frozenset([n for n, v in candidates if getattr(v, "__isabstractmethod__", False)])
    return cls


class ABC(metaclass=ABCMeta):
    """A base that makes its subclasses abstract classes."""

    __slots__ = ()
