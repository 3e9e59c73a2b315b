"""Classes whose __init__, __repr__, __eq__ and more are made from their annotated fields."""

from __future__ import annotations

import sys
from _types import FunctionType, GenericAlias, MappingProxyType, MemberDescriptorType, _repr_once
from typing import Any

__all__ = (
    "dataclass field Field FrozenInstanceError InitVar KW_ONLY MISSING fields asdict astuple make_dataclass replace "
    "is_dataclass"
).split()

_FIELDS, _PARAMS, _POST_INIT_NAME = "__dataclass_fields__", "__dataclass_params__", "__post_init__"
_EMPTY_METADATA: Any = MappingProxyType({})
_ATOMIC_TYPES = frozenset({type(None), bool, int, float, str, complex, bytes, range, type, FunctionType})


class FrozenInstanceError(AttributeError):
    """An attempt to change an instance of a frozen dataclass."""


class _MISSING_TYPE:
    """The class of MISSING, which says that a field has no default."""


class _KW_ONLY_TYPE:
    """The class of KW_ONLY, after which fields are keyword-only."""


class _Mark:
    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return self.name


MISSING: Any = _MISSING_TYPE()
KW_ONLY = _KW_ONLY_TYPE()
_FIELD, _FIELD_CLASSVAR, _FIELD_INITVAR = _Mark("_FIELD"), _Mark("_FIELD_CLASSVAR"), _Mark("_FIELD_INITVAR")
_HAS_DEFAULT_FACTORY = _Mark("<factory>")


class InitVar:
    """Marks a field that is only passed to __init__, and on to __post_init__."""

    __slots__ = ("type",)

    def __init__(self, type: Any) -> None:
        self.type = type

    def __class_getitem__(cls, type: Any) -> InitVar:
        return InitVar(type)

    def __repr__(self) -> str:
        return f"dataclasses.InitVar[{self.type.__name__ if isinstance(self.type, type) else repr(self.type)}]"


def _guarded(show: Any) -> Any:
    """Return a __repr__ that gives "..." for an object inside itself."""

    def __repr__(self: Any) -> str:
        return _repr_once(show, self)

    __repr__.__wrapped__ = show
    return __repr__


def _show_slots(self: Any) -> str:
    return f"{type(self).__name__}({','.join([f'{name}={getattr(self, name)!r}' for name in self.__slots__])})"


class Field:
    """The description of one field. field() makes it, and the decorator adds the name and the type."""

    __slots__ = tuple("name type default default_factory init repr hash compare metadata kw_only _field_type".split())
    __class_getitem__ = classmethod(GenericAlias)
    __repr__ = _guarded(_show_slots)

    def __init__(
        self, default: Any, default_factory: Any, init: Any, repr: Any, hash: Any, compare: Any, metadata: Any, kw_only: Any
    ) -> None:
        self.name: Any = None
        self.type: Any = None
        self._field_type: Any = None
        self.default, self.default_factory, self.kw_only = default, default_factory, kw_only
        self.init, self.repr, self.hash, self.compare = init, repr, hash, compare
        self.metadata = _EMPTY_METADATA if metadata is None else MappingProxyType(metadata)

    def __set_name__(self, owner: Any, name: str) -> None:
        if set_name := getattr(type(self.default), "__set_name__", None):
            set_name(self.default, owner, name)


class _DataclassParams:
    __slots__ = tuple("init repr eq order unsafe_hash frozen match_args kw_only slots weakref_slot".split())
    __repr__ = _show_slots

    def __init__(self, *values: Any) -> None:
        for name, value in zip(self.__slots__, values, strict=True):
            setattr(self, name, value)


def field(
    *,
    default: Any = MISSING,
    default_factory: Any = MISSING,
    init: bool = True,
    repr: bool = True,
    hash: Any = None,
    compare: bool = True,
    metadata: Any = None,
    kw_only: Any = MISSING,
) -> Any:
    """Describe a field that needs more than a default."""
    if default is not MISSING and default_factory is not MISSING:
        raise ValueError("cannot specify both default and default_factory")
    return Field(default, default_factory, init, repr, hash, compare, metadata, kw_only)


def _is_classvar(a_type: Any, typing: Any) -> bool:
    return a_type is typing.ClassVar or type(a_type) is typing._GenericAlias and a_type.__origin__ is typing.ClassVar


def _is_initvar(a_type: Any, dataclasses: Any = None) -> bool:
    return a_type is InitVar or type(a_type) is InitVar


def _named_in_text(cls: type, text: str) -> Any:
    """Return what the start of an annotation in quotes names, as far as it may be one of the marks."""
    length = next((i for i, c in enumerate(text) if not (c.isalnum() or c in "_. ")), len(text))
    names = [name.strip() for name in text[:length].rstrip(". ").split(".")]
    found = getattr(sys.modules.get(cls.__module__), "__dict__", {}).get(names[0])
    if len(names) == 2 and found is not None and found in (sys.modules.get("typing"), sys.modules.get(__name__)):
        return getattr(found, names[1], None)
    return found if len(names) == 1 else None


def _own_fields(cls: Any, kw_only: bool) -> list[Field]:
    """Return the fields that a class itself declares, and leave their defaults as its attributes."""
    typing, hints, found = sys.modules.get("typing"), cls.__dict__.get("__annotations__") or {}, []
    for name, value in cls.__dict__.items():
        if isinstance(value, Field) and name not in hints:
            raise TypeError(f"{name!r} is a field but has no type annotation")
    switched = False
    for name, hint in hints.items():
        mark = _named_in_text(cls, hint) if isinstance(hint, str) else hint
        if mark is KW_ONLY:
            if switched:
                raise TypeError(f"{name!r} is KW_ONLY, but KW_ONLY has already been specified")
            switched = kw_only = True
            continue
        f = written = getattr(cls, name, MISSING)
        if not isinstance(f, Field):
            f = field(default=MISSING if isinstance(f, MemberDescriptorType) else f)
        f.name, f.type = name, hint
        f._field_type = _FIELD_CLASSVAR if typing and _is_classvar(mark, typing) else _FIELD_INITVAR if _is_initvar(mark) else _FIELD
        if f._field_type is not _FIELD and f.default_factory is not MISSING:
            raise TypeError(f"field {name} cannot have a default factory")
        if f._field_type is _FIELD_CLASSVAR and f.kw_only is not MISSING:
            raise TypeError(f"field {name} is a ClassVar but specifies kw_only")
        if f._field_type is _FIELD and f.default.__class__.__hash__ is None:
            raise ValueError(f"mutable default {type(f.default)} for field {name} is not allowed: use default_factory")
        if f._field_type is not _FIELD_CLASSVAR and f.kw_only is MISSING:
            f.kw_only = kw_only
        if written is f:
            delattr(cls, name) if f.default is MISSING else setattr(cls, name, f.default)
        found.append(f)
    return found


def _default_of(f: Field) -> Any:
    return f.default if f.default_factory is MISSING else _HAS_DEFAULT_FACTORY


class _Methods:
    """The methods of one class that are written as source, to be compiled together."""

    def __init__(self, cls: Any) -> None:
        self.cls, self.sources, self.values = cls, {}, {}

    def refer(self, name: str, value: Any) -> str:
        """Return the name by which the source can use a value."""
        name = f"__dataclass_{name}__"
        self.values[name] = value
        return name

    def add(self, name: str, parameters: str, *lines: str) -> None:
        self.sources[name] = f" def {name}({parameters}):\n  " + "\n  ".join(lines or ["pass"])

    def compile(self) -> dict[str, Any]:
        if not self.sources:
            return {}
        text = "\n".join([f"def make({', '.join(self.values)}):", *self.sources.values(), f" return {', '.join(self.sources)},"])
        # The module's own globals let get_type_hints() resolve the annotations of __init__.
        scope: dict[str, Any] = {}
        exec(text, getattr(sys.modules.get(self.cls.__module__), "__dict__", {}), scope)
        return dict(zip(self.sources, scope["make"](*self.values.values()), strict=True))


def _write_init(methods: _Methods, declared: list[Field], taken: list[Field], params: Any) -> None:
    me = "__dataclass_self__" if any(f.name == "self" for f in declared) else "self"
    parameters, lines, last_optional = [me], [], None
    for f in taken:
        if f.kw_only and "*" not in parameters:
            parameters.append("*")
        if _default_of(f) is not MISSING:
            parameters.append(f"{f.name}={methods.refer('default_' + f.name, _default_of(f))}")
            last_optional = f.name
        elif last_optional and not f.kw_only:
            raise TypeError(f"non-default argument {f.name!r} follows default argument {last_optional!r}")
        else:
            parameters.append(f.name)
    for f in declared:
        if f._field_type is not _FIELD:
            continue
        if f.default_factory is not MISSING:
            value = "[]" if f.default_factory is list else methods.refer("factory_" + f.name, f.default_factory) + "()"
            if f.init:
                value += f" if {f.name} is {methods.refer('unset', _HAS_DEFAULT_FACTORY)} else {f.name}"
        elif f.init:
            value = f.name
        elif params.slots and f.default is not MISSING:
            value = methods.refer("default_" + f.name, f.default)
        else:
            continue
        if params.frozen:
            lines.append(f"{methods.refer('set', object.__setattr__)}({me}, {f.name!r}, {value})")
        else:
            lines.append(f"{me}.{f.name} = {value}")
    if hasattr(methods.cls, _POST_INIT_NAME):
        lines.append(f"{me}.{_POST_INIT_NAME}({', '.join([f.name for f in declared if f._field_type is _FIELD_INITVAR])})")
    methods.add("__init__", ", ".join(parameters), *lines)


def _write_comparisons(methods: _Methods, names: list[str], params: Any) -> None:
    refusal = "if other.__class__ is not self.__class__: return NotImplemented"
    if params.eq:
        test = " and ".join([f"self.{name} == other.{name}" for name in names]) or "True"
        methods.add("__eq__", "self, other", refusal, f"return self is other or {test}")
    if params.order:
        for name, sign in ("__lt__", "<"), ("__le__", "<="), ("__gt__", ">"), ("__ge__", ">="):
            # As the tuples of their fields would compare, without making those.
            steps = [f"if (a := self.{n}) is not (b := other.{n}) and not a == b: return a {sign} b" for n in names]
            methods.add(name, "self, other", refusal, *steps, f"return {'=' in sign}")


def _tuple_of(owner: str, names: list[str]) -> str:
    return "(" + "".join([f"{owner}.{name}," for name in names]) + ")"


def _freezers(cls: Any, names: Any) -> dict[str, Any]:
    def __setattr__(self: Any, name: str, value: Any) -> None:
        if type(self) is cls or name in names:
            raise FrozenInstanceError(f"cannot assign to field {name!r}")
        super(cls, self).__setattr__(name, value)

    def __delattr__(self: Any, name: str) -> None:
        if type(self) is cls or name in names:
            raise FrozenInstanceError(f"cannot delete field {name!r}")
        super(cls, self).__delattr__(name)

    return {"__setattr__": __setattr__, "__delattr__": __delattr__}


def _shown_hint(hint: Any) -> str:
    if getattr(hint, "__module__", None) == "typing":
        return repr(hint).replace("typing.", "")
    if isinstance(hint, type):
        return f"{hint.__module__}.{hint.__qualname__}".removeprefix("builtins.")
    return repr(hint)


def _signature_text(cls: Any, taken: Any) -> str:
    ordinary = type(cls).__call__ is type.__call__ and cls.__new__ is object.__new__
    if taken is None or not ordinary:
        if ordinary and cls.__init__ is object.__init__:
            return "()"
        try:
            from inspect import signature

            return str(signature(cls)).replace(" -> None", "")
        except (ImportError, TypeError, ValueError):
            return ""
    shown = []
    for f in taken:
        if f.kw_only and "*" not in shown:
            shown.append("*")
        shown.append(f"{f.name}: {_shown_hint(f.type)}" + ("" if _default_of(f) is MISSING else f" = {_default_of(f)!r}"))
    return f"({', '.join(shown)})"


def _check_settings(cls: Any, params: Any, has_hash: bool) -> None:
    frozen = [getattr(base, _PARAMS).frozen for base in cls.__mro__[1:] if getattr(base, _FIELDS, None) is not None]
    if any(frozen) and not params.frozen:
        raise TypeError("cannot inherit non-frozen dataclass from a frozen one")
    if params.frozen and not all(frozen):
        raise TypeError("cannot inherit frozen dataclass from a non-frozen one")
    if params.order and not params.eq:
        raise ValueError("eq must be true if order is true")
    if params.weakref_slot and not params.slots:
        raise TypeError("weakref_slot is True but slots is False")
    orderings = ["__lt__", "__le__", "__gt__", "__ge__"]
    claimed = orderings * bool(params.order) + ["__setattr__", "__delattr__"] * bool(params.frozen)
    for name in claimed + ["__hash__"] * bool(params.unsafe_hash and has_hash):
        if name in cls.__dict__:
            advice = " Consider using functools.total_ordering" * (name in orderings)
            raise TypeError(f"Cannot overwrite attribute {name} in class {cls.__name__}{advice}")


def _process_class(cls: Any, *settings: Any) -> Any:
    params: Any = _DataclassParams(*settings)
    by_name = {f.name: f for base in cls.__mro__[:0:-1] for f in (getattr(base, _FIELDS, None) or {}).values()}
    by_name.update([(f.name, f) for f in _own_fields(cls, params.kw_only)])
    # A class that defines __eq__ alone has its __hash__ set to None by Python, not by choice.
    has_hash = cls.__dict__.get("__hash__") is not None or "__hash__" in cls.__dict__ and "__eq__" not in cls.__dict__
    _check_settings(cls, params, has_hash)
    setattr(cls, _PARAMS, params)
    setattr(cls, _FIELDS, by_name)

    declared = [f for f in by_name.values() if f._field_type is not _FIELD_CLASSVAR]
    stored = [f for f in declared if f._field_type is _FIELD]
    positional = [f for f in declared if f.init and not f.kw_only]
    taken = positional + [f for f in declared if f.init and f.kw_only]
    methods = _Methods(cls)
    if params.init:
        _write_init(methods, declared, taken, params)
    if params.repr:
        shown = ", ".join([f"{f.name}={{self.{f.name}!r}}" for f in stored if f.repr])
        methods.add("__repr__", "self", f'return f"{{self.__class__.__qualname__}}({shown})"')
    _write_comparisons(methods, [f.name for f in stored if f.compare], params)
    if params.unsafe_hash or params.eq and params.frozen and not has_hash:
        hashed = [f.name for f in stored if (f.compare if f.hash is None else f.hash)]
        methods.add("__hash__", "self", f"return hash({_tuple_of('self', hashed)})")
    elif params.eq and not has_hash:
        cls.__hash__ = None

    made = methods.compile()
    if params.init:
        made["__init__"].__annotations__ = {**{f.name: f.type for f in taken}, "return": None}
    if params.repr:
        made["__repr__"] = _guarded(made["__repr__"])
    own_init = "__init__" in cls.__dict__
    for name, method in made.items():
        method.__qualname__, method.__module__ = f"{cls.__qualname__}.{name}", cls.__module__
        if name == "__hash__" or name not in cls.__dict__:
            setattr(cls, name, method)
    if not cls.__doc__:
        cls.__doc__ = cls.__name__ + _signature_text(cls, taken if params.init and not own_init else None)
    if "__replace__" not in cls.__dict__:
        cls.__replace__ = _replace
    if params.match_args and "__match_args__" not in cls.__dict__:
        cls.__match_args__ = tuple([f.name for f in positional])
    if params.slots:
        cls = _with_slots(cls, [f.name for f in stored], params)
    if params.frozen:
        for name, method in _freezers(cls, {f.name for f in stored}).items():
            method.__qualname__ = f"{cls.__qualname__}.{name}"
            setattr(cls, name, method)
    if getattr(cls, "__abstractmethods__", None):
        from abc import update_abstractmethods

        update_abstractmethods(cls)
    return cls


def _dataclass_getstate(self: Any) -> list[Any]:
    return [getattr(self, f.name) for f in fields(self)]


def _dataclass_setstate(self: Any, state: Any) -> None:
    for f, value in zip(fields(self), state, strict=False):
        object.__setattr__(self, f.name, value)


def _slots_of(cls: Any) -> Any:
    slots = cls.__dict__.get("__slots__")
    if hasattr(slots, "__next__"):
        raise TypeError(f"Slots of '{cls.__name__}' cannot be determined")
    if slots is None:
        return ["__weakref__"] * bool(cls.__weakrefoffset__)
    return [slots] if isinstance(slots, str) else slots


def _with_slots(cls: Any, names: list[str], params: Any) -> Any:
    """Return the class made again, since __slots__ cannot be added to one that exists."""
    if "__slots__" in cls.__dict__:
        raise TypeError(f"{cls.__name__} already specifies __slots__")
    inherited = {slot for base in cls.__mro__[1:-1] for slot in _slots_of(base)}
    dropped = {*names, "__dict__", "__weakref__"}
    body = {name: value for name, value in cls.__dict__.items() if name not in dropped}
    body["__slots__"] = tuple([n for n in names + ["__weakref__"] * bool(params.weakref_slot) if n not in inherited])
    if params.frozen:  # pickle would otherwise use setattr()
        body = {"__getstate__": _dataclass_getstate, "__setstate__": _dataclass_setstate} | body
    remade = type(cls)(cls.__name__, cls.__bases__, body)
    remade.__qualname__ = cls.__qualname__
    return remade


def dataclass(
    cls: Any = None,
    /,
    *,
    init: bool = True,
    repr: bool = True,
    eq: bool = True,
    order: bool = False,
    unsafe_hash: bool = False,
    frozen: bool = False,
    match_args: bool = True,
    kw_only: bool = False,
    slots: bool = False,
    weakref_slot: bool = False,
) -> Any:
    """Give a class the special methods that the options ask for, made from its annotated fields."""
    settings = init, repr, eq, order, unsafe_hash, frozen, match_args, kw_only, slots, weakref_slot
    return (lambda cls: _process_class(cls, *settings)) if cls is None else _process_class(cls, *settings)


def fields(class_or_instance: Any) -> tuple[Field, ...]:
    """Return the fields of a dataclass, without its class variables and its InitVars."""
    by_name = getattr(class_or_instance, _FIELDS, None)
    if by_name is None:
        raise TypeError("must be called with a dataclass type or instance")
    return tuple([f for f in by_name.values() if f._field_type is _FIELD])


def _is_dataclass_instance(obj: Any) -> bool:
    return hasattr(type(obj), _FIELDS)


def is_dataclass(obj: Any) -> bool:
    """Report whether something is a dataclass or an instance of one."""
    return hasattr(obj if isinstance(obj, type) else type(obj), _FIELDS)


def _flatten(obj: Any, record: Any) -> Any:
    """Return a deep copy in which record(pairs) stands for each instance of a dataclass."""
    kind = type(obj)
    if kind in _ATOMIC_TYPES:
        return obj
    if kind is list:
        return [_flatten(item, record) for item in obj]
    if (by_name := getattr(kind, _FIELDS, None)) is not None:
        if record is dict:
            return {n: _flatten(getattr(obj, n), dict) for n, f in by_name.items() if f._field_type is _FIELD}
        return record([(n, _flatten(getattr(obj, n), record)) for n, f in by_name.items() if f._field_type is _FIELD])
    if isinstance(obj, dict):
        pairs = [(_flatten(key, record), _flatten(value, record)) for key, value in obj.items()]
        if not hasattr(kind, "default_factory"):
            return kind(iter(pairs))
        copied = kind(obj.default_factory)
        copied.update(pairs)
        return copied
    if isinstance(obj, (list, tuple)):
        items = (_flatten(item, record) for item in obj)
        return kind(*items) if isinstance(obj, tuple) and hasattr(obj, "_fields") else kind(items)
    from copy import deepcopy

    return deepcopy(obj)


def asdict(obj: Any, *, dict_factory: Any = dict) -> Any:
    """Return an instance's fields as a dict, and likewise for the instances inside it."""
    if not _is_dataclass_instance(obj):
        raise TypeError("asdict() should be called on dataclass instances")
    return _flatten(obj, dict_factory)


def astuple(obj: Any, *, tuple_factory: Any = tuple) -> Any:
    """Return the values of an instance's fields as a tuple, and likewise for the instances inside it."""
    if not _is_dataclass_instance(obj):
        raise TypeError("astuple() should be called on dataclass instances")
    return _flatten(obj, lambda pairs: tuple_factory([value for _, value in pairs]))


def _replace(self: Any, /, **changes: Any) -> Any:
    return _remake(self, changes)


def _remake(self: Any, changes: dict[str, Any]) -> Any:
    for name, f in self.__dataclass_fields__.items():
        if f._field_type is _FIELD_CLASSVAR:
            continue
        if name in changes:
            if not f.init:
                raise TypeError(f"field {name} is declared with init=False, it cannot be specified with replace()")
        elif f.init:
            if f._field_type is _FIELD_INITVAR and f.default is MISSING:
                raise TypeError(f"InitVar {name!r} must be specified with replace()")
            changes[name] = getattr(self, name)
    return self.__class__(**changes)


def replace(obj: Any, /, **changes: Any) -> Any:
    """Return a new instance that is like obj but for some fields."""
    if not _is_dataclass_instance(obj):
        raise TypeError("replace() should be called on dataclass instances")
    return _remake(obj, changes)


def make_dataclass(
    cls_name: str, fields: Any, *, bases: Any = (), namespace: Any = None, module: Any = None, **options: Any
) -> Any:
    """Return a new dataclass. Each field is a name, (name, type) or (name, type, Field). The options are dataclass()'s."""
    from keyword import iskeyword
    from types import new_class

    hints: dict[str, Any] = {}
    body = {**(namespace or {}), "__annotations__": hints}
    for item in fields:
        parts = (item, "typing.Any") if isinstance(item, str) else item
        if len(parts) not in (2, 3):
            raise TypeError(f"Invalid field: {item!r}")
        name, hint, *spec = parts
        if not (isinstance(name, str) and name.isidentifier()):
            raise TypeError(f"Field names must be valid identifiers: {name!r}")
        if iskeyword(name):
            raise TypeError(f"Field names must not be keywords: {name!r}")
        if name in hints:
            raise TypeError(f"Field name duplicated: {name!r}")
        hints[name] = hint
        body.update([(name, value) for value in spec])
    cls = new_class(cls_name, bases, {}, lambda namespace: namespace.update(body))
    cls.__module__ = sys._getframemodulename(1) or "__main__" if module is None else module
    return dataclass(cls, **options)
