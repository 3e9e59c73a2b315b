"""Names for the interpreter's own types, and tools that make classes."""

from _types import *
from typing import Any

__all__ = (
    "FunctionType LambdaType CodeType MappingProxyType SimpleNamespace CellType GeneratorType CoroutineType "
    "AsyncGeneratorType MethodType BuiltinFunctionType BuiltinMethodType WrapperDescriptorType MethodWrapperType "
    "MethodDescriptorType ClassMethodDescriptorType ModuleType TracebackType FrameType GetSetDescriptorType "
    "MemberDescriptorType new_class resolve_bases prepare_class get_original_bases DynamicClassAttribute coroutine "
    "GenericAlias UnionType EllipsisType NoneType NotImplementedType CapsuleType"
).split()

_GENERATOR, _COROUTINE, _ITERABLE_COROUTINE = 0x20, 0x80, 0x100


def resolve_bases(bases: Any) -> Any:
    """Replace each base that is not a class by its __mro_entries__."""
    resolved: list[Any] = []
    changed = False
    for base in bases:
        entries: Any = (base,)
        if not isinstance(base, type) and hasattr(base, "__mro_entries__"):
            entries, changed = base.__mro_entries__(bases), True
            if not isinstance(entries, tuple):
                raise TypeError("__mro_entries__ must return a tuple")
        resolved += entries
    return tuple(resolved) if changed else bases


def _calculate_meta(meta: type, bases: Any) -> type:
    for other in map(type, bases):
        if issubclass(other, meta):
            meta = other
        elif not issubclass(meta, other):
            raise TypeError(
                "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass "
                "of the metaclasses of all its bases"
            )
    return meta


def prepare_class(name: str, bases: Any = (), kwds: Any = None) -> Any:
    """Return the metaclass, the namespace and the other keywords of a class statement."""
    options = dict(kwds or ())
    meta = options.pop("metaclass", type(bases[0]) if bases else type)
    if isinstance(meta, type):
        meta = _calculate_meta(meta, bases)
    return meta, meta.__prepare__(name, bases, **options) if hasattr(meta, "__prepare__") else {}, options


def new_class(name: str, bases: Any = (), kwds: Any = None, exec_body: Any = None) -> Any:
    """Make a class as a class statement would. exec_body fills its namespace."""
    real_bases = resolve_bases(bases)
    meta, namespace, options = prepare_class(name, real_bases, kwds)
    if exec_body is not None:
        exec_body(namespace)
    if real_bases is not bases:
        namespace["__orig_bases__"] = bases
    return meta(name, real_bases, namespace, **options)


def get_original_bases(cls: type, /) -> Any:
    """Return the bases as the class statement wrote them."""
    if not hasattr(cls, "__bases__"):
        raise TypeError(f"Expected an instance of type, not {type(cls).__name__!r}")
    return vars(cls).get("__orig_bases__", cls.__bases__)


class DynamicClassAttribute:
    """A property that exists on instances only. On the class, the metaclass's __getattr__ answers."""

    def __init__(self, fget: Any = None, fset: Any = None, fdel: Any = None, doc: Any = None) -> None:
        self.fget, self.fset, self.fdel = fget, fset, fdel
        self.__doc__, self.overwrite_doc = doc or fget.__doc__, doc is None
        self.__isabstractmethod__ = bool(getattr(fget, "__isabstractmethod__", False))

    def __get__(self, instance: Any, ownerclass: Any = None) -> Any:
        if instance is not None and self.fget is not None:
            return self.fget(instance)
        if instance is not None:
            raise AttributeError("unreadable attribute")
        if not self.__isabstractmethod__:
            raise AttributeError
        return self

    def __set__(self, instance: Any, value: Any) -> None:
        if self.fset is None:
            raise AttributeError("can't set attribute")
        self.fset(instance, value)

    def __delete__(self, instance: Any) -> None:
        if self.fdel is None:
            raise AttributeError("can't delete attribute")
        self.fdel(instance)

    def _with(self, fget: Any, fset: Any, fdel: Any, doc: Any) -> Any:
        changed = type(self)(fget, fset, fdel, doc or self.__doc__)
        changed.overwrite_doc = self.overwrite_doc
        return changed

    def getter(self, fget: Any) -> Any:
        return self._with(fget, self.fset, self.fdel, self.overwrite_doc and fget.__doc__)

    def setter(self, fset: Any) -> Any:
        return self._with(self.fget, fset, self.fdel, None)

    def deleter(self, fdel: Any) -> Any:
        return self._with(self.fget, self.fset, fdel, None)


class _GeneratorWrapper:
    """Makes something that acts as a generator awaitable."""

    def __init__(self, gen: Any) -> None:
        self._generator = gen
        self.__name__, self.__qualname__ = getattr(gen, "__name__", None), getattr(gen, "__qualname__", None)

    def send(self, val: Any) -> Any:
        return self._generator.send(val)

    def throw(self, tp: Any, *rest: Any) -> Any:
        return self._generator.throw(tp, *rest)

    def close(self) -> Any:
        return self._generator.close()

    def __next__(self) -> Any:
        return next(self._generator)

    def __iter__(self) -> Any:
        return self._generator if type(self._generator) is GeneratorType else self  # type: ignore[name-defined]

    __await__ = __iter__
    gi_code = cr_code = property(lambda self: self._generator.gi_code)
    gi_frame = cr_frame = property(lambda self: self._generator.gi_frame)
    gi_running = cr_running = property(lambda self: self._generator.gi_running)
    gi_suspended = cr_suspended = property(lambda self: self._generator.gi_suspended)
    gi_yieldfrom = cr_await = property(lambda self: self._generator.gi_yieldfrom)


def coroutine(func: Any) -> Any:
    """Make the generators that a function returns awaitable."""
    if not callable(func):
        raise TypeError("types.coroutine() expects a callable")
    flags = func.__code__.co_flags if type(func) is type(coroutine) else 0
    if flags & (_COROUTINE | _ITERABLE_COROUTINE):
        return func
    if flags & _GENERATOR:
        func.__code__ = func.__code__.replace(co_flags=flags | _ITERABLE_COROUTINE)
        return func

    from _collections_abc import Coroutine, Generator, generator
    from functools import wraps

    @wraps(func)
    def wrapped(*args: Any, **kwargs: Any) -> Any:
        result = func(*args, **kwargs)
        if type(result) is generator and result.gi_code.co_flags & _ITERABLE_COROUTINE:
            return result
        plain = isinstance(result, Generator) and not isinstance(result, Coroutine)
        return _GeneratorWrapper(result) if plain else result

    return wrapped
