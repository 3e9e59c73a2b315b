"""NamedTuple and TypedDict."""

import typing
from _typing import Generic
from _typing_aliases import _AnnotatedAlias, _generic_class_getitem, _GenericAlias, _type_check
from typing import Any

__name__ = "typing"

_UNSET: Any = object()
_prohibited = frozenset("__new__ __init__ __slots__ __getnewargs__ _fields _field_defaults _make _replace _asdict _source".split())


def _warn_of_no_fields(kind: str, name: str, fields: Any, empty: str) -> None:
    fault = "Failing to pass a value for the" if fields is _UNSET else "Passing `None` as the"
    typing._warn(
        f"{fault} 'fields' parameter is deprecated and will be disallowed in Python 3.15. To create a {kind} class "
        f"with 0 fields using the functional syntax, pass an empty {'list' if empty == '[]' else 'dictionary'}, "
        f"e.g. `{name} = {kind}({name!r}, {empty})`.",
        4,
    )


def _make_nmtuple(name: str, types: Any, module: Any, defaults: Any = ()) -> Any:
    from collections import namedtuple

    pairs = list(types)
    hints = {field: _type_check(hint, f"field {field} annotation must be a type") for field, hint in pairs}
    made: Any = namedtuple(name, [field for field, _ in pairs], defaults=defaults, module=module)  # type: ignore[call-arg]
    made.__annotations__ = made.__new__.__annotations__ = hints
    return made


class NamedTupleMeta(type):
    def __new__(cls, typename: str, bases: Any, ns: Any) -> Any:
        if [base for base in bases if base is not Generic] != [_NamedTuple]:
            raise TypeError("can only inherit from a NamedTuple type and Generic")
        hints, optional = ns.get("__annotations__", {}), []
        for field in hints:
            if field in ns:
                optional.append(field)
            elif optional:
                raise TypeError(
                    f"Non-default namedtuple field {field} cannot follow default "
                    f"field{'s' * (len(optional) > 1)} {', '.join(optional)}"
                )
        made = _make_nmtuple(typename, hints.items(), ns["__module__"], [ns[field] for field in optional])
        if Generic in bases:
            made.__bases__ = tuple([tuple if base is _NamedTuple else base for base in bases])
            made.__class_getitem__ = classmethod(_generic_class_getitem)
        for key, value in ns.items():
            if key in _prohibited:
                raise AttributeError(f"Cannot overwrite NamedTuple attribute {key}")
            if key not in ("__module__", "__name__", "__annotations__"):
                if key not in hints:
                    setattr(made, key, value)
                _tell_name(value, made, key)
        if Generic in bases:
            made.__init_subclass__()
        return made


def _tell_name(value: Any, owner: type, key: str) -> None:
    set_name = getattr(type(value), "__set_name__", None)
    try:
        if set_name is not None:
            set_name(value, owner, key)
    except BaseException as error:
        error.add_note(f"Error calling __set_name__ on {type(value).__name__!r} instance {key!r} in {owner.__name__!r}")
        raise


def NamedTuple(typename: str, fields: Any = _UNSET, /, **kwargs: Any) -> Any:
    """A named tuple with typed fields. Use it as a base, or call it with a name and pairs of a field and its type."""
    if kwargs and fields is None:
        raise TypeError("Cannot pass `None` as the 'fields' parameter and also specify fields using keyword arguments")
    if kwargs and fields is not _UNSET:
        raise TypeError("Either list of fields or keywords can be provided to NamedTuple, not both")
    if kwargs:
        typing._warn(
            "Creating NamedTuple classes using keyword arguments is deprecated and will be disallowed in Python 3.15. "
            "Use the class-based or functional syntax instead."
        )
    elif fields is _UNSET or fields is None:
        _warn_of_no_fields("NamedTuple", typename, fields, "[]")
    made = _make_nmtuple(typename, kwargs.items() if fields is _UNSET or fields is None else fields, typing._caller())
    made.__orig_bases__ = (NamedTuple,)
    return made


_NamedTuple = type.__new__(NamedTupleMeta, "NamedTuple", (), {})
NamedTuple.__mro_entries__ = lambda bases: (_NamedTuple,)


def _qualifiers(hint: Any) -> list[Any]:
    """Return those of Required, NotRequired and ReadOnly that wrap a hint."""
    if isinstance(hint, _AnnotatedAlias):
        return _qualifiers(hint.__origin__)
    if isinstance(hint, _GenericAlias) and hint.__origin__ in (typing.Required, typing.NotRequired, typing.ReadOnly):
        return [hint.__origin__, *_qualifiers(hint.__args__[0])]
    return []


class _TypedDictMeta(type):
    __call__ = dict

    def __new__(cls, name: str, bases: Any, ns: Any, total: bool = True) -> Any:
        if any(type(base) is not _TypedDictMeta and base is not Generic for base in bases):
            raise TypeError("cannot inherit from both a TypedDict type and a non-TypedDict base class")
        generic = any(issubclass(base, Generic) for base in bases)
        made: Any = type.__new__(_TypedDictMeta, name, (Generic, dict) if generic else (dict,), ns)
        hints, required, readonly = {}, {}, {}
        for base in bases:
            for key, hint in base.__dict__.get("__annotations__", {}).items():
                hints[key], required[key], readonly[key] = hint, key in base.__required_keys__, key in base.__readonly_keys__
        for key, hint in ns.get("__annotations__", {}).items():
            complaint = "TypedDict('Name', {f0: t0, f1: t1, ...}); each t must be a type"
            hints[key] = _type_check(hint, complaint, module=made.__module__)
            marks = _qualifiers(hints[key])
            if typing.ReadOnly in marks and readonly.get(key) is False:
                raise TypeError(f"Cannot override mutable key {key!r} with read-only key")
            required[key] = typing.Required in marks or total and typing.NotRequired not in marks
            readonly[key] = typing.ReadOnly in marks
        made.__orig_bases__ = getattr(made, "__orig_bases__", bases)
        made.__annotations__, made.__total__ = hints, total
        made.__required_keys__ = frozenset(filter(required.get, hints))
        made.__optional_keys__ = frozenset(hints) - made.__required_keys__
        made.__readonly_keys__ = frozenset(filter(readonly.get, hints))
        made.__mutable_keys__ = frozenset(hints) - made.__readonly_keys__
        return made

    def __subclasscheck__(cls, other: Any) -> bool:
        raise TypeError("TypedDict does not support instance and class checks")

    __instancecheck__ = __subclasscheck__


def TypedDict(typename: str, fields: Any = _UNSET, /, *, total: bool = True) -> Any:
    """The type of dicts with certain keys. Use it as a base, or call it with a name and a dict of types.

    >>> Film = TypedDict("Film", {"title": str})
    >>> Film(title="Up")
    {'title': 'Up'}
    """
    if fields is _UNSET or fields is None:
        _warn_of_no_fields("TypedDict", typename, fields, "{}")
        fields = {}
    body = {"__annotations__": dict(fields), "__module__": typing._caller(), "__orig_bases__": (TypedDict,)}
    return _TypedDictMeta(typename, (), body, total=total)


_TypedDict = type.__new__(_TypedDictMeta, "TypedDict", (), {})
TypedDict.__mro_entries__ = lambda bases: (_TypedDict,)


def is_typeddict(tp: Any) -> bool:
    """Report whether a hint is a class made with TypedDict.

    >>> is_typeddict(dict)
    False
    """
    return isinstance(tp, _TypedDictMeta)
