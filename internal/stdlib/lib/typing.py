"""Type hints, as they exist while a program runs."""

import sys
from _lazy import defer as _defer
from _types import GenericAlias, UnionType
from _typing import Generic, NoDefault, ParamSpec, ParamSpecArgs, ParamSpecKwargs, TypeAliasType, TypeVar, TypeVarTuple
from _typing import _idfunc
from _typing_aliases import (
    _AnnotatedAlias,
    _as_tuple,
    _BaseGenericAlias,
    _CallableGenericAlias,
    _CallableType,
    _check_generic_specialization,
    _cleanups,
    _collect_type_parameters,
    _ConcatenateGenericAlias,
    _deduplicate,
    _Final,
    _generic_class_getitem,
    _generic_init_subclass,
    _GenericAlias,
    _is_dunder,
    _is_param_expr,
    _is_unpacked_typevartuple,
    _LiteralGenericAlias,
    _make_union,
    _NotIterable,
    _or,
    _paramspec_prepare_subst,
    _paramspec_subst,
    _ror,
    _should_unflatten_callable_args,
    _SpecialGenericAlias,
    _tp_cache,
    _TupleType,
    _type_check,
    _type_convert,
    _type_repr,
    _typevar_subst,
    _typevartuple_prepare_subst,
    _UnionGenericAlias,
    _UnpackGenericAlias,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as Hint

__all__ = """
    Annotated Any Callable ClassVar Concatenate Final ForwardRef Generic Literal Optional ParamSpec Protocol Tuple Type
    TypeVar TypeVarTuple Union AbstractSet ByteString Container ContextManager Hashable ItemsView Iterable Iterator
    KeysView Mapping MappingView MutableMapping MutableSequence MutableSet Sequence Sized ValuesView Awaitable
    AsyncIterator AsyncIterable Coroutine Collection AsyncGenerator AsyncContextManager Reversible SupportsAbs
    SupportsBytes SupportsComplex SupportsFloat SupportsIndex SupportsInt SupportsRound ChainMap Counter Deque Dict
    DefaultDict List OrderedDict Set FrozenSet NamedTuple TypedDict Generator BinaryIO IO Match Pattern TextIO AnyStr
    assert_type assert_never cast clear_overloads dataclass_transform final get_args get_origin get_overloads
    get_protocol_members get_type_hints is_protocol is_typeddict LiteralString Never NewType no_type_check
    no_type_check_decorator NoDefault NoReturn NotRequired overload override ParamSpecArgs ParamSpecKwargs ReadOnly
    Required reveal_type runtime_checkable Self Text TYPE_CHECKING TypeAlias TypeGuard TypeIs TypeAliasType Unpack
""".split()

globals()["TYPE_CHECKING"] = False  # the assignment above is left out of the bytecode

_defer(
    globals(),
    "_typing_protocols",
    "Protocol runtime_checkable is_protocol get_protocol_members SupportsAbs SupportsBytes SupportsComplex "
    "SupportsFloat SupportsIndex SupportsInt SupportsRound IO BinaryIO TextIO EXCLUDED_ATTRIBUTES _ProtocolMeta "
    "_get_protocol_attrs _no_init_or_replace_init _PROTO_ALLOWLIST",
)
_defer(
    globals(),
    "_typing_records",
    "NamedTuple NamedTupleMeta TypedDict is_typeddict _NamedTuple _TypedDict _TypedDictMeta _make_nmtuple _prohibited",
)
_defer(
    globals(),
    "_typing_hints",
    "get_type_hints no_type_check no_type_check_decorator _eval_type _strip_annotations _allowed_types",
)
_defer(
    globals(),
    "_typing_collections",
    "Hashable Sized Awaitable AsyncIterable AsyncIterator Iterable Iterator Reversible Container Collection MutableSet "
    "Sequence MutableSequence MappingView KeysView ValuesView Mapping MutableMapping ItemsView Coroutine AbstractSet "
    "Generator AsyncGenerator ByteString Callable Deque DefaultDict OrderedDict _DeprecatedGenericAlias defaultdict deque",
)
_find_deferred = __getattr__  # type: ignore[name-defined]  # noqa: F821

# Aliases of classes whose modules load only if they are wanted: the module, the class, and its number of arguments.
_FOREIGN = {
    "ChainMap": ("collections", "ChainMap", 2),
    "Counter": ("collections", "Counter", 1),
    "Pattern": ("re", "Pattern", 1),
    "Match": ("re", "Match", 1),
    "ContextManager": ("contextlib", "AbstractContextManager", 2),
    "AsyncContextManager": ("contextlib", "AbstractAsyncContextManager", 2),
}


def __getattr__(name: str) -> Hint:
    if name == "_collect_parameters":
        _warn("The private _collect_parameters function is deprecated and will be removed in a future version of Python.")
        return _collect_type_parameters
    if name not in _FOREIGN:
        return _find_deferred(name)
    module, origin, count = _FOREIGN[name]
    defaults = (bool | None,) if module == "contextlib" else ()
    return globals().setdefault(name, _alias(getattr(__import__(module), origin), count, name=name, defaults=defaults))


def __dir__() -> list[str]:
    return list({*globals(), *__all__})


def _warn(message: str, depth: int = 3) -> None:
    from _warnings import warn

    warn(message, DeprecationWarning, depth)


def _caller(depth: int = 1, default: Hint = "__main__") -> Hint:
    """Return the name of the module that called the caller."""
    return sys._getframemodulename(depth + 1) or default


def _try_to_mark(target: Hint, name: str) -> Hint:
    try:
        setattr(target, name, True)
    except (AttributeError, TypeError):
        pass
    return target


_TypingEllipsis = ...  # typing_extensions looks for this among a hint's arguments


class _AnyMeta(type):
    def __repr__(cls) -> str:
        return "typing.Any" if cls is Any else type.__repr__(cls)

    def __instancecheck__(cls, obj: Hint) -> bool:
        if cls is Any:
            raise TypeError("typing.Any cannot be used with isinstance()")
        return type.__instancecheck__(cls, obj)


class Any(metaclass=_AnyMeta):
    """The type that agrees with every type."""

    def __new__(cls, *args: Hint, **kwargs: Hint) -> Hint:
        if cls is Any:
            raise TypeError("Any cannot be instantiated")
        return super().__new__(cls)


class _SpecialForm(_Final, _NotIterable, _root=True):  # type: ignore[call-arg]
    # A name such as Union, which is no class. It is made from the function that subscripts it.
    __slots__ = "_name", "_getitem", "__doc__"
    __or__, __ror__ = _or, _ror

    def __init__(self, getitem: Hint) -> None:
        self._getitem, self._name, self.__doc__ = getitem, getitem.__name__, getitem.__doc__

    @_tp_cache
    def __getitem__(self, parameters: Hint) -> Hint:
        return self._getitem(self, parameters)

    def __getattr__(self, item: str) -> str:
        if item not in ("__name__", "__qualname__"):
            raise AttributeError(item)
        return self._name

    def __repr__(self) -> str:
        return f"typing.{self._name}"

    def __reduce__(self) -> str:
        return self._name

    def __call__(self, *args: Hint, **kwds: Hint) -> Hint:
        raise TypeError(f"Cannot instantiate {self!r}")

    def __mro_entries__(self, bases: Hint) -> Hint:
        raise TypeError(f"Cannot subclass {self!r}")

    def __instancecheck__(self, obj: Hint) -> bool:
        raise TypeError(f"{self} cannot be used with isinstance()")

    def __subclasscheck__(self, cls: Hint) -> bool:
        raise TypeError(f"{self} cannot be used with issubclass()")


class _TypedCacheSpecialForm(_SpecialForm, _root=True):  # type: ignore[call-arg]
    """A form whose arguments are values, so that 1 and True must be told apart."""

    def __getitem__(self, parameters: Hint) -> Hint:
        return self._getitem(self, *_as_tuple(parameters))


def _form(name: str, doc: str, subscript: Hint) -> _SpecialForm:
    form = _SpecialForm(subscript)
    form._name, form.__doc__ = name, doc
    return form


def _bare(form: Hint, parameters: Hint) -> Hint:
    raise TypeError(f"{form} is not subscriptable")


def _one_type(form: Hint, hint: Hint) -> Hint:
    return _GenericAlias(form, (_type_check(hint, f"{form} accepts only single type."),))


def _one_variable(form: Hint, hint: Hint) -> Hint:
    return _GenericAlias(form, (_type_check(hint, f"{form} accepts only single type.", allow_special_forms=True),))


def _one_item(form: Hint, hint: Hint) -> Hint:
    return _GenericAlias(form, (_type_check(hint, f"{form._name} accepts only a single type."),))


NoReturn = _form("NoReturn", "The result of a function that never returns.", _bare)
Never = _form("Never", "The type that has no values.", _bare)
Self = _form("Self", "The class of self.", _bare)
LiteralString = _form("LiteralString", "A str that is made only of literals.", _bare)
TypeAlias = _form("TypeAlias", "Marks an assignment as naming a type.", _bare)
ClassVar = _form("ClassVar", "Marks a variable as the class's, and not its instances'.", _one_variable)
Final = _form("Final", "Marks a name that is not to be assigned again.", _one_variable)
TypeGuard = _form("TypeGuard", "The result of a function that, if true, tells its argument's type.", _one_type)
TypeIs = _form("TypeIs", "The result of a function that tells whether its argument has a type.", _one_type)
Required = _form("Required", "Marks a key that a TypedDict must have.", _one_item)
NotRequired = _form("NotRequired", "Marks a key that a TypedDict may lack.", _one_item)
ReadOnly = _form("ReadOnly", "Marks an item of a TypedDict that is not to be changed.", _one_item)


@_SpecialForm
def Union(form: Hint, hints: Hint) -> Hint:
    """Union[X, Y] is either X or Y."""
    if hints == ():
        raise TypeError("Cannot take a Union of no types.")
    members: Hint = []
    for hint in _as_tuple(hints):
        hint = _type_check(hint, "Union[arg, ...]: each arg must be a type.")
        members += hint.__args__ if isinstance(hint, (_UnionGenericAlias, UnionType)) else [hint]
    members = tuple(_deduplicate(members, unhashable_fallback=True))
    if len(members) == 1:
        return members[0]
    return _UnionGenericAlias(form, members, name="Optional" if len(members) == 2 and type(None) in members else None)


@_SpecialForm
def Optional(form: Hint, hint: Hint) -> Hint:
    """Optional[X] is either X or None."""
    return Union[_type_check(hint, f"{form} requires a single type."), type(None)]


@_TypedCacheSpecialForm
@_tp_cache(typed=True)
def Literal(form: Hint, *values: Hint) -> Hint:
    """Literal[a, b] is one of those values."""
    flat = [v for value in values for v in (value.__args__ if isinstance(value, _LiteralGenericAlias) else [value])]
    try:
        flat = [value for value, _ in _deduplicate([(value, type(value)) for value in flat])]
    except TypeError:  # some cannot be hashed
        pass
    return _LiteralGenericAlias(form, tuple(flat))


@_TypedCacheSpecialForm
@_tp_cache(typed=True)
def Annotated(form: Hint, *items: Hint) -> Hint:
    """Annotated[X, a, b] is X, with values that tools may read."""
    if len(items) < 2:
        raise TypeError("Annotated[...] should be used with at least two arguments (a type and an annotation).")
    if _is_unpacked_typevartuple(items[0]):
        raise TypeError("Annotated[...] should not be used with an unpacked TypeVarTuple")
    hint = _type_check(items[0], "Annotated[t, ...]: t must be a type.", allow_special_forms=True)
    return _AnnotatedAlias(hint, items[1:])


@_SpecialForm
def Concatenate(form: Hint, hints: Hint) -> Hint:
    """Concatenate[X, P] is the parameters P with one of type X in front."""
    if hints == ():
        raise TypeError("Cannot take a Concatenate of no types.")
    *first, last = _as_tuple(hints)
    if last is not ... and not isinstance(last, ParamSpec):
        raise TypeError("The last parameter to Concatenate should be a ParamSpec variable or ellipsis.")
    first = [_type_check(hint, "Concatenate[arg, ...]: each arg must be a type.") for hint in first]
    return _ConcatenateGenericAlias(form, (*first, last))


@_SpecialForm
def Unpack(form: Hint, hint: Hint) -> Hint:
    """Unpack[Ts] is the types in a tuple or a TypeVarTuple, one by one."""
    return _UnpackGenericAlias(form, (_type_check(hint, f"{form} accepts only single type."),))


def _rewrite_star_unpack(text: str) -> str:
    """Make an annotation such as "*Ts" an expression. The inspect of later patch releases imports this."""
    return f"({text},)[0]" if text[:1] == "*" else text


class ForwardRef(_Final, _root=True):  # type: ignore[call-arg]
    """A hint that is written as text, to be evaluated later."""

    __slots__ = tuple(f"__forward_{name}__" for name in "arg code evaluated value is_argument is_class module".split())
    __or__, __ror__ = _or, _ror

    def __init__(self, arg: str, is_argument: bool = True, module: Hint = None, *, is_class: bool = False) -> None:
        if not isinstance(arg, str):
            raise TypeError(f"Forward reference must be a string -- got {arg!r}")
        try:
            self.__forward_code__ = compile(_rewrite_star_unpack(arg), "<string>", "eval")
        except SyntaxError:
            raise SyntaxError(f"Forward reference must be an expression -- got {arg!r}") from None
        self.__forward_arg__, self.__forward_module__ = arg, module
        self.__forward_is_argument__, self.__forward_is_class__ = is_argument, is_class
        self.__forward_evaluated__, self.__forward_value__ = False, None

    def _evaluate(self, globalns: Hint, localns: Hint, type_params: Hint = NoDefault, *, recursive_guard: Hint) -> Hint:
        from _typing_hints import _evaluate_text, _given

        type_params = _given(type_params, "typing.ForwardRef._evaluate")
        return _evaluate_text(self, globalns, localns, type_params, recursive_guard)

    def _identity(self, with_value: bool) -> Hint:
        return self.__forward_arg__, self.__forward_value__ if with_value else self.__forward_module__

    def __eq__(self, other: Hint) -> Hint:
        if not isinstance(other, ForwardRef):
            return NotImplemented
        both = self.__forward_evaluated__ and other.__forward_evaluated__
        return self._identity(both) == other._identity(both)

    def __hash__(self) -> int:
        return hash(self._identity(False))

    def __repr__(self) -> str:
        module = self.__forward_module__
        return f"ForwardRef({self.__forward_arg__!r}{'' if module is None else f', module={module!r}'})"


class NewType:
    """A type that checkers treat as a subclass of tp. Calling it returns its argument."""

    __call__ = _idfunc
    __or__, __ror__ = _or, _ror

    def __init__(self, name: str, tp: Hint) -> None:
        self.__qualname__, self.__name__, self.__supertype__ = name, name.rpartition(".")[2], tp
        self.__module__ = _caller()

    def __repr__(self) -> str:
        return f"{self.__module__}.{self.__qualname__}"

    def __reduce__(self) -> str:
        return self.__qualname__

    def __mro_entries__(self, bases: Hint) -> Hint:
        # The advice needs the name of the new class, which only __init_subclass__ learns.
        def refuse(cls: type) -> None:
            raise TypeError(
                "Cannot subclass an instance of NewType. Perhaps you were looking for: "
                f"`{cls.__name__} = NewType({cls.__name__!r}, {self.__name__})`"
            )

        return (type(self.__name__, (), {"__init_subclass__": refuse}),)


T, KT, VT = TypeVar("T"), TypeVar("KT"), TypeVar("VT")
T_co, V_co, VT_co = TypeVar("T_co", covariant=True), TypeVar("V_co", covariant=True), TypeVar("VT_co", covariant=True)
T_contra, CT_co = TypeVar("T_contra", contravariant=True), TypeVar("CT_co", covariant=True, bound=type)
AnyStr = TypeVar("AnyStr", bytes, str)
Text = str

_alias = _SpecialGenericAlias
Tuple = _TupleType(tuple, -1, inst=False, name="Tuple")
List = _alias(list, 1, inst=False, name="List")
Set = _alias(set, 1, inst=False, name="Set")
FrozenSet = _alias(frozenset, 1, inst=False, name="FrozenSet")
Dict = _alias(dict, 2, inst=False, name="Dict")
Type = _alias(type, 1, inst=False, name="Type")


def get_origin(tp: Hint) -> Hint:
    """Return what a hint subscripts, or None.

    >>> get_origin(List[int]), get_origin(int)
    (<class 'list'>, None)
    """
    if isinstance(tp, (_BaseGenericAlias, GenericAlias, ParamSpecArgs, ParamSpecKwargs)):
        return Annotated if isinstance(tp, _AnnotatedAlias) else tp.__origin__
    return UnionType if isinstance(tp, UnionType) else Generic if tp is Generic else None


def get_args(tp: Hint) -> tuple[Hint, ...]:
    """Return what a hint is subscripted with.

    >>> get_args(Dict[str, int])
    (<class 'str'>, <class 'int'>)
    """
    if isinstance(tp, _AnnotatedAlias):
        return (tp.__origin__, *tp.__metadata__)
    if not isinstance(tp, (_GenericAlias, GenericAlias, UnionType)):
        return ()
    args = tp.__args__
    nested = not isinstance(tp, UnionType) and _should_unflatten_callable_args(tp, args)
    return (list(args[:-1]), args[-1]) if nested else args


def cast(typ: Hint, val: Hint) -> Hint:
    """Return val, which a checker is to take as having that type."""
    return val


def assert_type(val: Hint, typ: Hint, /) -> Hint:
    """Return val, which a checker is to confirm has that type."""
    return val


def reveal_type(obj: Hint, /) -> Hint:
    """Write an object's class to standard error, and return the object."""
    print(f"Runtime type is {type(obj).__name__!r}", file=sys.stderr)
    return obj


_ASSERT_NEVER_REPR_MAX_LENGTH = 100


def assert_never(arg: Hint, /) -> Hint:
    """Mark code that cannot be reached. If it is, raise AssertionError."""
    shown = repr(arg)
    cut = shown[:_ASSERT_NEVER_REPR_MAX_LENGTH]
    raise AssertionError(f"Expected code to be unreachable, but got: {cut}{'...' * (cut != shown)}")


def final(f: Hint) -> Hint:
    """Mark a method that is not to be overridden, or a class that is not to be subclassed."""
    return _try_to_mark(f, "__final__")


def override(method: Hint, /) -> Hint:
    """Mark a method as overriding one of a base class."""
    return _try_to_mark(method, "__override__")


# By module, by qualified name, and by first line.
_overload_registry: Hint = {}


def _overload_dummy(*args: Hint, **kwds: Hint) -> Hint:
    raise NotImplementedError(
        "You should not call an overloaded function. A series of @overload-decorated functions outside a stub module "
        "should always be followed by an implementation that is not @overload-ed."
    )


def overload(func: Hint) -> Hint:
    """Declare one of the signatures of a function that is defined next."""
    plain = getattr(func, "__func__", func)
    if hasattr(plain, "__code__"):
        siblings = _overload_registry.setdefault(plain.__module__, {}).setdefault(plain.__qualname__, {})
        siblings[plain.__code__.co_firstlineno] = func
    return _overload_dummy


def get_overloads(func: Hint) -> list[Hint]:
    """Return the overloads that were declared for a function."""
    plain = getattr(func, "__func__", func)
    return list(_overload_registry.get(plain.__module__, {}).get(plain.__qualname__, {}).values())


def clear_overloads() -> None:
    """Forget all overloads."""
    _overload_registry.clear()


def dataclass_transform(
    *,
    eq_default: bool = True,
    order_default: bool = False,
    kw_only_default: bool = False,
    frozen_default: bool = False,
    field_specifiers: Hint = (),
    **kwargs: Hint,
) -> Hint:
    """Mark a decorator, a class or a metaclass as making classes that act like dataclasses."""
    settings = dict(eq_default=eq_default, order_default=order_default, kw_only_default=kw_only_default)

    def decorator(cls_or_fn: Hint) -> Hint:
        cls_or_fn.__dataclass_transform__ = dict(
            settings, frozen_default=frozen_default, field_specifiers=field_specifiers, kwargs=kwargs
        )
        return cls_or_fn

    return decorator
