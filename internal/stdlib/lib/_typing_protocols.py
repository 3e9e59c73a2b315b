"""Protocols, which are types that a class has by its members alone, and the types of files."""

import sys
import typing
from _abc import _checks_under_way
from _typing import Generic
from abc import ABCMeta, abstractmethod
from typing import Any

__name__ = "typing"

# What a class has for the sake of Python or of typing, and so is no member of a protocol.
EXCLUDED_ATTRIBUTES = frozenset(
    """
    __abstractmethods__ __annotations__ __class_getitem__ __dict__ __doc__ __firstlineno__ __init__ __match_args__
    __module__ __new__ __non_callable_proto_members__ __orig_bases__ __orig_class__ __parameters__ __protocol_attrs__
    __slots__ __static_attributes__ __subclasshook__ __type_params__ __weakref__ _is_protocol _is_runtime_protocol
    _MutableMapping__marker
    """.split()
)
_PROTO_ALLOWLIST = {
    "collections.abc": "Callable Awaitable Iterable Iterator AsyncIterable Hashable Sized Container Collection Reversible Buffer".split(),
    "contextlib": ["AbstractContextManager", "AbstractAsyncContextManager"],
}
_ABSENT = object()


def _get_protocol_attrs(cls: type) -> set[str]:
    own = [base for base in cls.__mro__[:-1] if base.__name__ not in ("Protocol", "Generic")]
    names = {name for base in own for name in (*vars(base), *getattr(base, "__annotations__", ()))}
    return {name for name in names - EXCLUDED_ATTRIBUTES if not name.startswith("_abc_")}


def _no_init_or_replace_init(self: Any, *args: Any, **kwargs: Any) -> None:
    """The __init__ of a protocol. For a class that implements one, it finds the real __init__ and steps aside."""
    cls = type(self)
    if cls._is_protocol:
        raise TypeError("Protocols cannot be instantiated")
    if cls.__init__ is _no_init_or_replace_init:
        inits = [vars(base).get("__init__", _no_init_or_replace_init) for base in cls.__mro__]
        cls.__init__ = next(init for init in inits if init is not _no_init_or_replace_init)
        cls.__init__(self, *args, **kwargs)


def _require_checkable(cls: Any, methods_only: bool) -> None:
    """Refuse a check of a protocol that is not meant for one, unless abc or functools asks in passing."""
    checkable = getattr(cls, "_is_runtime_protocol", False)
    data: Any = checkable and methods_only and cls.__non_callable_proto_members__
    if checkable and not data or _checks_under_way() or sys._getframemodulename(2) == "functools":
        return
    if not checkable:
        raise TypeError("Instance and class checks can only be used with @runtime_checkable protocols")
    shown = ", ".join(map(repr, sorted(data)))
    raise TypeError(f"Protocols with non-method members don't support issubclass(). Non-method members: {shown}.")


def _static_attribute(instance: Any, name: str) -> Any:
    """Return an attribute as it is stored, without running a descriptor or __getattr__."""
    found = _ABSENT
    for cls in (*(instance.__mro__ if isinstance(instance, type) else ()), *type.__dict__["__mro__"].__get__(type(instance))):
        if (found := cls.__dict__.get(name, _ABSENT)) is not _ABSENT:
            break
    if hasattr(type(found), "__set__"):
        return found
    try:
        return object.__getattribute__(instance, "__dict__").get(name, found)
    except AttributeError:
        return found


class _ProtocolMeta(ABCMeta):
    def __new__(mcls, name: str, bases: Any, namespace: Any, /, **kwargs: Any) -> Any:
        for base in bases if globals().get("Protocol") in bases else ():
            allowed = base in (object, Generic) or base.__name__ in _PROTO_ALLOWLIST.get(base.__module__, ())
            if not allowed and not (issubclass(base, Generic) and getattr(base, "_is_protocol", False)):
                raise TypeError(f"Protocols can only inherit from other protocols, got {base!r}")
        return super().__new__(mcls, name, bases, namespace, **kwargs)

    def __init__(cls, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if getattr(cls, "_is_protocol", False):
            cls.__protocol_attrs__ = _get_protocol_attrs(cls)

    def __subclasscheck__(cls, other: Any) -> bool:
        if cls is Protocol:
            return type.__subclasscheck__(cls, other)
        if getattr(cls, "_is_protocol", False):
            if not isinstance(other, type):
                raise TypeError("issubclass() arg 1 must be a class")
            _require_checkable(cls, cls.__dict__.get("__subclasshook__") is _proto_hook)
        return ABCMeta.__subclasscheck__(cls, other)

    def __instancecheck__(cls, instance: Any) -> bool:
        if cls is Protocol:
            return type.__instancecheck__(cls, instance)
        if not getattr(cls, "_is_protocol", False):
            return ABCMeta.__instancecheck__(cls, instance)
        _require_checkable(cls, False)
        if ABCMeta.__instancecheck__(cls, instance):
            return True
        for name in cls.__protocol_attrs__:
            member = _static_attribute(instance, name)
            if member is _ABSENT or member is None and name not in cls.__non_callable_proto_members__:
                return False
        return True


def _declares(cls: Any, name: str) -> bool:
    for base in cls.__mro__:
        if name in base.__dict__:
            return base.__dict__[name] is not None
        hints = getattr(base, "__annotations__", None)
        if hasattr(hints, "keys") and name in hints and issubclass(cls, Generic) and getattr(cls, "_is_protocol", False):  # type: ignore[operator]
            return True
    return False


@classmethod
def _proto_hook(cls: Any, other: Any) -> Any:
    if cls.__dict__.get("_is_protocol") and all(_declares(other, name) for name in cls.__protocol_attrs__):
        return True
    return NotImplemented


class Protocol(Generic, metaclass=_ProtocolMeta):
    """The base of protocols. A class that has a protocol's members is of that type, without naming it."""

    __slots__ = ()
    _is_protocol, _is_runtime_protocol = True, False

    def __init_subclass__(cls: Any, *args: Any, **kwargs: Any) -> None:
        super().__init_subclass__(*args, **kwargs)
        cls._is_protocol = cls.__dict__.get("_is_protocol") or any(base is Protocol for base in cls.__bases__)
        if "__subclasshook__" not in cls.__dict__:
            cls.__subclasshook__ = _proto_hook
        if cls._is_protocol and cls.__init__ is Protocol.__init__:
            cls.__init__ = _no_init_or_replace_init


def runtime_checkable(cls: Any) -> Any:
    """Let isinstance() and issubclass() check for a protocol's members, though not for their types."""
    if not (issubclass(cls, Generic) and getattr(cls, "_is_protocol", False)):
        raise TypeError(f"@runtime_checkable can be only applied to protocol classes, got {cls!r}")
    cls._is_runtime_protocol, cls.__non_callable_proto_members__ = True, set()
    for name in cls.__protocol_attrs__:
        try:
            member = getattr(cls, name, None)
        except Exception as error:
            raise TypeError(f"Failed to determine whether protocol member {name!r} is a method member") from error
        if not callable(member):
            cls.__non_callable_proto_members__.add(name)
    return cls


def is_protocol(tp: Any, /) -> bool:
    """Report whether a hint is a protocol.

    >>> from typing import SupportsInt
    >>> is_protocol(SupportsInt), is_protocol(int)
    (True, False)
    """
    return isinstance(tp, type) and getattr(tp, "_is_protocol", False) and tp != Protocol


def get_protocol_members(tp: Any, /) -> frozenset[str]:
    """Return the names of a protocol's members.

    >>> from typing import SupportsInt
    >>> get_protocol_members(SupportsInt)
    frozenset({'__int__'})
    """
    if not is_protocol(tp):
        raise TypeError(f"{tp!r} is not a Protocol")
    return frozenset(tp.__protocol_attrs__)


def _stub(owner: str, name: str, hint: Any = None) -> Any:
    def method(self: Any, *args: Any) -> None:
        pass

    method.__name__, method.__qualname__ = name, f"{owner}.{name}"
    method.__annotations__ = {} if hint is None else {"return": hint}
    return abstractmethod(method)


def _declare(name: str, written: Any, body: dict[str, Any]) -> Any:
    """Make a class of this module from its bases as a class statement would write them."""
    bases = [e for base in written for e in ([base] if isinstance(base, type) else base.__mro_entries__(written))]
    if tuple(bases) != written:
        body["__orig_bases__"] = written
    return type(bases[0])(name, tuple(bases), {"__module__": __name__, "__slots__": (), **body})


def _supports(what: str, result: Any = None) -> Any:
    name, method = f"Supports{what}", f"__{what.lower()}__"
    body = {"__doc__": f"What has the method {method}.", method: _stub(name, method, result or typing.T_co)}
    return runtime_checkable(_declare(name, (Protocol if result else Protocol[typing.T_co],), body))


SupportsInt, SupportsIndex = _supports("Int", int), _supports("Index", int)
SupportsFloat, SupportsComplex = _supports("Float", float), _supports("Complex", complex)
SupportsBytes, SupportsAbs, SupportsRound = _supports("Bytes", bytes), _supports("Abs"), _supports("Round")


def _file_type(name: str, base: Any, doc: str, methods: str, properties: str) -> Any:
    body = {method: _stub(name, method) for method in methods.split()}
    body |= {attribute: property(_stub(name, attribute)) for attribute in properties.split()}
    return _declare(name, (base,), {"__doc__": doc, **body})


IO = _file_type(
    "IO",
    Generic[typing.AnyStr],
    "The type of what open() returns.",
    "close fileno flush isatty read readable readline readlines seek seekable tell truncate writable write writelines "
    "__enter__ __exit__",
    "mode name closed",
)
BinaryIO = _file_type("BinaryIO", IO[bytes], "The type of a file of bytes.", "write __enter__", "")
TextIO = _file_type("TextIO", IO[str], "The type of a file of text.", "__enter__", "buffer encoding errors line_buffering newlines")
