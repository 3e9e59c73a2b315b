"""The objects that subscripting a type hint makes, and how their type parameters are filled in."""

from __future__ import annotations

import sys
from _functools import _lru_cache_wrapper
from _types import GenericAlias, UnionType
from _typing import Generic, ParamSpec, TypeVar, TypeVarTuple
from typing import Any

__name__ = "typing"

# The special forms, which typing makes from the classes here.
typing: Any = sys.modules.get("typing") or __import__("typing")

_cleanups: list[Any] = []


def _tp_cache(func: Any = None, /, *, typed: bool = False) -> Any:
    """Remember the results of a subscription, where its arguments can be hashed."""
    if func is None:
        return lambda func: _tp_cache(func, typed=typed)
    cached = _lru_cache_wrapper(func, 128, typed, tuple)
    _cleanups.append(cached.cache_clear)

    def inner(*args: Any, **kwds: Any) -> Any:
        try:
            return cached(*args, **kwds)
        except TypeError:
            pass  # a real error comes again
        return func(*args, **kwds)

    def subscript(owner: Any, key: Any) -> Any:
        try:
            return cached(owner, key)
        except TypeError:
            pass
        return func(owner, key)

    code = func.__code__
    if code.co_argcount == 2 and not code.co_flags & 12 and not func.__defaults__:  # it has no *args or **kwargs
        inner = subscript
    inner.__name__, inner.__qualname__, inner.__wrapped__ = func.__name__, func.__qualname__, func
    return inner


def _as_tuple(args: Any) -> Any:
    return args if isinstance(args, tuple) else (args,)


def _is_dunder(attr: str) -> bool:
    return attr[:2] == "__" == attr[-2:]


def _is_protocol_root(cls: Any) -> bool:
    return isinstance(cls, type) and cls.__name__ == "Protocol" and cls.__module__ == "typing"


def _type_repr(obj: Any) -> str:
    from _collections_abc import _type_repr as plain_repr

    return f"[{_listed(obj)}]" if isinstance(obj, tuple) else plain_repr(obj)


def _is_callable_class(origin: Any) -> bool:
    return origin is getattr(sys.modules.get("_collections_abc"), "Callable", NotImplemented)


def _listed(hints: Any) -> str:
    return ", ".join(map(_type_repr, hints))


def _type_convert(arg: Any, module: Any = None, *, allow_special_forms: bool = False) -> Any:
    if isinstance(arg, str):
        return typing.ForwardRef(arg, module=module, is_class=allow_special_forms)
    return type(None) if arg is None else arg


def _type_check(
    arg: Any, msg: str, is_argument: bool = True, module: Any = None, *, allow_special_forms: bool = False
) -> Any:
    """Return a hint with None and text converted, unless it cannot stand where a type is wanted."""
    if type(arg) is type and arg is not Generic:
        return arg
    arg = _type_convert(arg, module, allow_special_forms=allow_special_forms)
    if isinstance(arg, _GenericAlias):
        origin = arg.__origin__
        qualifier = origin is typing.ClassVar or origin is typing.Final and is_argument
        if origin is Generic or _is_protocol_root(origin) or qualifier and not allow_special_forms:
            raise TypeError(f"{arg} is not valid as type argument")
    elif isinstance(arg, typing._SpecialForm):
        if arg._name not in _STANDALONE and not (allow_special_forms and arg._name in ("ClassVar", "Final")):
            raise TypeError(f"Plain {arg} is not valid as type argument")
    elif arg is Generic or _is_protocol_root(arg):
        raise TypeError(f"Plain {arg} is not valid as type argument")
    elif type(arg) is tuple:
        raise TypeError(f"{msg} Got {arg!r:.100}.")
    return arg


_STANDALONE = "LiteralString", "NoReturn", "Never", "Self", "TypeAlias"


def _is_param_expr(arg: Any) -> bool:
    return arg is ... or isinstance(arg, (tuple, list, ParamSpec, _ConcatenateGenericAlias))


def _should_unflatten_callable_args(typ: Any, args: Any) -> bool:
    return _is_callable_class(typ.__origin__) and not (len(args) == 2 and _is_param_expr(args[0]))


def _is_unpacked_typevartuple(x: Any) -> bool:
    return not isinstance(x, type) and getattr(x, "__typing_is_unpacked_typevartuple__", False)


def _deduplicate(params: Any, *, unhashable_fallback: bool = False) -> Any:
    try:
        return list(dict.fromkeys(params))
    except TypeError:
        if not unhashable_fallback:
            raise
    return [param for i, param in enumerate(params) if param not in params[:i]]


def _collect_type_parameters(args: Any, *, enforce_default_ordering: bool = True) -> tuple[Any, ...]:
    """Return the type variables in some hints, each once, in the order in which they come."""
    found: list[Any] = []
    after_default = after_variadic = False
    for arg in args:
        if isinstance(arg, type):  # a class's own parameters do not count
            continue
        if isinstance(arg, tuple):
            inner = _collect_type_parameters(arg, enforce_default_ordering=False)
        elif not hasattr(arg, "__typing_subst__"):
            inner = getattr(arg, "__parameters__", ())
            after_variadic = after_variadic or _is_unpacked_typevartuple(arg)
        else:
            inner = (arg,)
            if enforce_default_ordering and arg not in found:
                if arg.has_default() and after_variadic:
                    raise TypeError("Type parameter with a default follows TypeVarTuple")
                if after_default and not arg.has_default():
                    raise TypeError(f"Type parameter {arg!r} without a default follows type parameter with a default")
                after_default = arg.has_default()
        for variable in inner:
            if variable not in found:
                found.append(variable)
    return tuple(found)


def _check_generic_specialization(cls: Any, arguments: Any) -> None:
    variables, given = cls.__parameters__, len(arguments)
    if not variables:
        raise TypeError(f"{cls} is not a generic class")
    if given > len(variables):
        raise TypeError(f"Too many arguments for {cls}; actual {given}, expected {len(variables)}")
    if given < len(variables) and not variables[given].has_default():
        needed = len([variable for variable in variables if not variable.has_default()])
        raise TypeError(f"Too few arguments for {cls}; actual {given}, expected at least {needed}")


def _prepared(alias: Any, args: Any) -> Any:
    """Return the arguments of a subscription, one for each type parameter as far as they can be matched."""
    for variable in alias.__parameters__:
        if prepare := getattr(variable, "__typing_prepare_subst__", None):
            args = prepare(alias, args)
    return args


def _spread(args: Any) -> tuple[Any, ...]:
    """Replace each *tuple[A, B] by A, B."""
    flat = []
    for arg in args:
        inner = getattr(arg, "__typing_unpacked_tuple_args__", None)
        flat += [arg] if inner is None or inner[-1:] == (...,) else inner
    return tuple(flat)


# The classes in _typing call the next seven functions.


def _make_union(left: Any, right: Any) -> Any:
    return typing.Union[left, right]


def _typevar_subst(self: Any, arg: Any) -> Any:
    arg = _type_check(arg, "Parameters to generic types must be types.")
    if isinstance(arg, _UnpackGenericAlias) or isinstance(arg, GenericAlias) and arg.__unpacked__:
        raise TypeError(f"{arg} is not valid as type argument")
    return arg


def _paramspec_subst(self: Any, arg: Any) -> Any:
    if not _is_param_expr(arg):
        raise TypeError(f"Expected a list of types, an ellipsis, ParamSpec, or Concatenate. Got {arg}")
    return tuple([_type_check(hint, "Expected a type.") for hint in arg]) if isinstance(arg, (list, tuple)) else arg


def _paramspec_prepare_subst(self: Any, alias: Any, args: Any) -> Any:
    place, args = alias.__parameters__.index(self), list(args)
    if place == len(args) and self.has_default():
        args.append(self.__default__)
    if place >= len(args):
        raise TypeError(f"Too few arguments for {alias}")
    if len(alias.__parameters__) == 1 and not _is_param_expr(args[0]):
        return (tuple(args),)  # C[int, str] is short for C[[int, str]]
    if isinstance(args[place], list):
        args[place] = tuple(args[place])
    return tuple(args)


def _typevartuple_prepare_subst(self: Any, alias: Any, args: Any) -> Any:
    variables = alias.__parameters__
    before = variables.index(self)
    after = len(variables) - before - 1
    if any(isinstance(variable, TypeVarTuple) for variable in variables[before + 1 :]):
        raise TypeError(f"More than one TypeVarTuple parameter in {alias}")
    inners = [None if isinstance(arg, type) else getattr(arg, "__typing_unpacked_tuple_args__", None) for arg in args]
    open_ended = [i for i, inner in enumerate(inners) if inner and inner[1:] == (...,)]
    if len(open_ended) > 1:
        raise TypeError("More than one unpacked arbitrary-length tuple argument")
    if open_ended:
        # *tuple[X, ...] supplies an X for each plain variable that would otherwise lack an argument.
        at = open_ended[0]
        item = inners[at][:1]  # type: ignore[index]
        args = (*args[:at], *item * (before - at), args[at], *item * (after - (len(args) - at - 1)), *args[at + 1 :])
    if len(args) < before + after:
        raise TypeError(f"Too few arguments for {alias}; actual {len(args)}, expected at least {before + after}")
    middle = tuple(args[before : len(args) - after])
    if not middle and self.has_default():
        middle = _spread([self.__default__])
    return (*args[:before], middle, *args[len(args) - after :])


@_tp_cache
def _generic_class_getitem(cls: Any, args: Any) -> Any:
    args = tuple(map(_type_convert, _as_tuple(args)))
    if cls is Generic or _is_protocol_root(cls):
        name = cls.__name__
        if not args:
            raise TypeError(f"Parameter list to {name}[...] cannot be empty")
        if not all(isinstance(arg, (TypeVar, ParamSpec)) or _is_unpacked_typevartuple(arg) for arg in args):
            raise TypeError(f"Parameters to {name}[...] must all be type variables or parameter specification variables.")
        if len(set(args)) < len(args):
            raise TypeError(f"Parameters to {name}[...] must all be unique")
        return _GenericAlias(cls, args)
    args = _prepared(cls, args)
    _check_generic_specialization(cls, args)
    groups = [arg if isinstance(v, TypeVarTuple) else (arg,) for v, arg in zip(cls.__parameters__, args, strict=False)]
    return _GenericAlias(cls, tuple([arg for group in groups for arg in group]))


def _generic_init_subclass(cls: Any, *args: Any, **kwargs: Any) -> None:
    super(Generic, cls).__init_subclass__(*args, **kwargs)
    written = cls.__dict__.get("__orig_bases__")
    exempt = written is None and (cls.__name__ == "Protocol" or type(cls).__name__ == "_TypedDictMeta")
    if Generic in (written or cls.__bases__) and not exempt:
        raise TypeError("Cannot inherit from plain Generic")
    variables = _collect_type_parameters(written or ())
    declared = [b.__parameters__ for b in written or () if isinstance(b, _GenericAlias) and b.__origin__ is Generic]
    if len(declared) > 1:
        raise TypeError("Cannot inherit from Generic[...] multiple times.")
    if declared and (unlisted := [str(variable) for variable in variables if variable not in declared[0]]):
        listed = ", ".join(map(str, declared[0]))
        raise TypeError(f"Some type variables ({', '.join(unlisted)}) are not listed in Generic[{listed}]")
    cls.__parameters__ = declared[0] if declared else variables


class _Final:
    """A base whose subclasses only typing itself, by passing _root=True, may subclass."""

    __slots__ = ("__weakref__",)

    def __init_subclass__(cls, /, *args: Any, _root: bool = False, **kwds: Any) -> None:
        if not _root:
            raise TypeError("Cannot subclass special typing classes")


class _NotIterable:
    """Keeps iter() from falling back on __getitem__."""

    __slots__ = ()
    __iter__ = None


def _or(self: Any, other: Any) -> Any:
    return typing.Union[self, other]


def _ror(self: Any, other: Any) -> Any:
    return typing.Union[other, self]


_OWN_ATTRIBUTES = "_inst", "_name", "_nparams", "_defaults"


class _BaseGenericAlias(_Final, _root=True):
    """A stand-in for the class __origin__, to which it passes on all but its special attributes."""

    __origin__: Any
    _name: Any
    __or__, __ror__ = _or, _ror

    def __init__(self, origin: Any, *, inst: bool = True, name: Any = None) -> None:
        self.__dict__.update(_inst=inst, _name=name, __origin__=origin, __slots__=None)

    def __getattr__(self, attr: str) -> Any:
        if attr in ("__name__", "__qualname__"):
            return self._name or self.__origin__.__name__
        if _is_dunder(attr) or "__origin__" not in self.__dict__:
            raise AttributeError(attr)
        return getattr(self.__origin__, attr)

    def __setattr__(self, attr: str, val: Any) -> None:
        if _is_dunder(attr) or attr in _OWN_ATTRIBUTES:
            object.__setattr__(self, attr, val)
        else:
            setattr(self.__origin__, attr, val)

    def __dir__(self) -> list[str]:
        return list({*object.__dir__(self), *[name for name in dir(self.__origin__) if not _is_dunder(name)]})

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if not self._inst:
            raise TypeError(f"Type {self._name} cannot be instantiated; use {self.__origin__.__name__}() instead")
        made = self.__origin__(*args, **kwargs)
        try:
            made.__orig_class__ = self
        except Exception:  # the instance may refuse new attributes in any way
            pass
        return made

    def __mro_entries__(self, bases: Any) -> tuple[Any, ...]:
        entries = () if self.__origin__ in bases else (self.__origin__,)
        later = bases[bases.index(self) + 1 :]
        return entries if any(_brings_generic(base, bases) for base in later) else (*entries, Generic)

    def __instancecheck__(self, obj: Any) -> bool:
        return self.__subclasscheck__(type(obj))

    def __subclasscheck__(self, cls: Any) -> bool:
        raise TypeError("Subscripted generics cannot be used with class and instance checks")


def _brings_generic(base: Any, bases: Any) -> bool:
    if isinstance(base, _BaseGenericAlias):
        return True
    entries = (base,) if isinstance(base, type) or not hasattr(base, "__mro_entries__") else base.__mro_entries__(bases)
    return isinstance(entries, tuple) and any(isinstance(e, type) and issubclass(e, Generic) for e in entries)


def _subscription(target: Any, args: Any) -> Any:
    """Return the recipe by which pickle makes target[args]."""
    from _operator import getitem

    return getitem, (target, args)


class _GenericAlias(_BaseGenericAlias, _root=True):
    """A hint with its arguments, such as List[int] or Box[T]."""

    __args__: Any
    __parameters__: Any

    def __init__(self, origin: Any, args: Any, *, inst: bool = True, name: Any = None) -> None:
        super().__init__(origin, inst=inst, name=name)
        args, declares = _as_tuple(args), origin is Generic or _is_protocol_root(origin)
        own = self.__dict__
        own["__args__"], own["__parameters__"] = args, _collect_type_parameters(args, enforce_default_ordering=declares)
        if not name:
            own["__module__"] = origin.__module__

    def copy_with(self, args: Any) -> Any:
        return type(self)(self.__origin__, args, name=self._name, inst=self._inst)

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, _GenericAlias):
            return (self.__origin__, self.__args__) == (other.__origin__, other.__args__)
        return NotImplemented

    def __hash__(self) -> int:
        return hash((self.__origin__, self.__args__))

    def __repr__(self) -> str:
        head = f"typing.{self._name}" if self._name else _type_repr(self.__origin__)
        return f"{head}[{_listed(self.__args__) or '()'}]"

    def __reduce__(self) -> Any:
        args = self.__args__
        alone = len(args) == 1 and not isinstance(args[0], tuple)
        return _subscription(getattr(typing, self._name) if self._name else self.__origin__, args[0] if alone else args)

    def __iter__(self) -> Any:
        yield typing.Unpack[self]

    def __mro_entries__(self, bases: Any) -> tuple[Any, ...]:
        if isinstance(self.__origin__, typing._SpecialForm):
            raise TypeError(f"Cannot subclass {self!r}")
        if self._name:
            return super().__mro_entries__(bases)
        if self.__origin__ is Generic:
            later = bases[bases.index(self) + 1 :]
            if any(map(_is_protocol_root, bases)) or any(isinstance(b, _BaseGenericAlias) and b is not self for b in later):
                return ()
        return (self.__origin__,)

    @_tp_cache
    def __getitem__(self, args: Any) -> Any:
        if self.__origin__ is Generic or _is_protocol_root(self.__origin__):
            raise TypeError(f"Cannot subscript already-subscripted {self}")
        if not self.__parameters__:
            raise TypeError(f"{self} is not a generic class")
        args = _prepared(self, _spread(map(_type_convert, _as_tuple(args))))
        given, wanted = len(args), len(self.__parameters__)
        if given != wanted:
            raise TypeError(f"Too {'many' if given > wanted else 'few'} arguments for {self}; actual {given}, expected {wanted}")
        values = dict(zip(self.__parameters__, args, strict=True))
        return self.copy_with(_substitute(self.__args__, values, _is_callable_class(self.__origin__)))


def _substitute(hints: Any, values: dict[Any, Any], of_callable: bool) -> tuple[Any, ...]:
    """Return the hints with each type variable replaced by its value."""
    result: list[Any] = []
    for hint in hints:
        filled = hint
        if isinstance(hint, type):
            pass
        elif isinstance(hint, tuple):
            result.append(_substitute(hint, values, of_callable))
            continue
        elif hasattr(hint, "__typing_subst__"):
            filled = hint.__typing_subst__(values[hint])
        elif variables := getattr(hint, "__parameters__", ()):
            groups = [values[v] if isinstance(v, TypeVarTuple) else (values[v],) for v in variables]
            filled = hint[tuple([value for group in groups for value in group])]
        if of_callable and isinstance(filled, tuple) or _is_unpacked_typevartuple(hint):
            result += filled
        else:
            result.append(filled)
    return tuple(result)


class _SpecialGenericAlias(_NotIterable, _BaseGenericAlias, _root=True):
    """A name such as List, which stands for a class and takes a known number of arguments."""

    _nparams: int
    _defaults: Any

    def __init__(self, origin: Any, nparams: int, *, inst: bool = True, name: Any = None, defaults: Any = ()) -> None:
        super().__init__(origin, inst=inst, name=name or origin.__name__)
        doc = f"A generic version of {origin.__module__}.{origin.__qualname__}.".replace("builtins.", "")
        self.__dict__.update(_nparams=nparams, _defaults=defaults, __doc__=doc)

    def copy_with(self, params: Any) -> Any:
        return _GenericAlias(self.__origin__, params, name=self._name, inst=self._inst)

    @_tp_cache
    def __getitem__(self, params: Any) -> Any:
        args = tuple([_type_check(p, "Parameters to generic types must be types.") for p in _as_tuple(params)])
        given, wanted, optional = len(args), self._nparams, len(self._defaults)
        if not wanted and given:
            raise TypeError(f"{self} is not a generic class")
        if not wanted - optional <= given <= wanted:
            expected = f"at least {wanted - optional}" if optional and given < wanted else wanted
            raise TypeError(f"Too {'many' if given > wanted else 'few'} arguments for {self}; actual {given}, expected {expected}")
        return self.copy_with(args + self._defaults[optional - (wanted - given) :])

    def __repr__(self) -> str:
        return f"typing.{self._name}"

    def __reduce__(self) -> Any:
        return self._name

    def __subclasscheck__(self, cls: Any) -> bool:
        if isinstance(cls, _GenericAlias):
            return super().__subclasscheck__(cls)
        return issubclass(cls.__origin__ if isinstance(cls, _SpecialGenericAlias) else cls, self.__origin__)


class _TupleType(_SpecialGenericAlias, _root=True):
    @_tp_cache
    def __getitem__(self, params: Any) -> Any:
        args = _as_tuple(params)
        if len(args) > 1 and args[-1] is ...:
            return self.copy_with((*[_type_check(a, "Tuple[t, ...]: t must be a type.") for a in args[:-1]], ...))
        return self.copy_with(tuple([_type_check(a, "Tuple[t0, t1, ...]: each t must be a type.") for a in args]))


class _CallableGenericAlias(_NotIterable, _GenericAlias, _root=True):
    def _as_written(self) -> Any:
        args = self.__args__
        return (list(args[:-1]), args[-1]) if _should_unflatten_callable_args(self, args) else args

    def __repr__(self) -> str:
        taken, result = self._as_written()
        return f"typing.Callable[{_listed([tuple(taken) if isinstance(taken, list) else taken, result])}]"

    def __reduce__(self) -> Any:
        return _subscription(typing.Callable, self._as_written())


class _CallableType(_SpecialGenericAlias, _root=True):
    def copy_with(self, params: Any) -> Any:
        return _CallableGenericAlias(self.__origin__, params, name=self._name, inst=self._inst)

    def __getitem__(self, params: Any) -> Any:
        if not isinstance(params, tuple) or len(params) != 2:
            raise TypeError("Callable must be used as Callable[[arg, ...], result].")
        return self._signature(tuple(params[0]) if isinstance(params[0], list) else params[0], params[1])

    @_tp_cache
    def _signature(self, taken: Any, result: Any) -> Any:
        result = _type_check(result, "Callable[args, result]: result must be a type.")
        return self.copy_with((*map(_type_convert, _as_tuple(taken)), result))


class _UnionGenericAlias(_NotIterable, _GenericAlias, _root=True):
    def copy_with(self, params: Any) -> Any:
        return typing.Union[params]

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, (_UnionGenericAlias, UnionType)):
            return NotImplemented
        mine, theirs = self.__args__, other.__args__
        try:
            return set(mine) == set(theirs)
        except TypeError:
            return len(mine) == len(theirs) and all(member in theirs for member in mine)

    def __hash__(self) -> int:
        return hash(frozenset(self.__args__))

    def __repr__(self) -> str:
        others = [member for member in self.__args__ if member is not type(None)]
        if len(self.__args__) == 2 and len(others) == 1:
            return f"typing.Optional[{_type_repr(others[0])}]"
        return f"typing.Union[{_listed(self.__args__)}]"

    def __reduce__(self) -> Any:
        return _subscription(typing.Union, self.__args__)

    def __subclasscheck__(self, cls: Any) -> bool:
        return any(issubclass(cls, member) for member in self.__args__)


class _LiteralGenericAlias(_GenericAlias, _root=True):
    def _values(self) -> Any:
        return frozenset([(value, type(value)) for value in self.__args__])  # 0 is not False

    def __eq__(self, other: Any) -> Any:
        return self._values() == other._values() if isinstance(other, _LiteralGenericAlias) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._values())


class _ConcatenateGenericAlias(_GenericAlias, _root=True):
    def copy_with(self, params: Any) -> Any:
        *first, last = params
        if isinstance(last, (list, tuple)):
            return (*first, *last)
        return super().copy_with((*first, *last.__args__) if isinstance(last, _ConcatenateGenericAlias) else params)


class _UnpackGenericAlias(_GenericAlias, _root=True):
    def __repr__(self) -> str:
        return f"typing.Unpack[{_type_repr(self.__args__[0])}]"

    def __getitem__(self, args: Any) -> Any:
        return args if self.__typing_is_unpacked_typevartuple__ else super().__getitem__(args)

    @property
    def __typing_is_unpacked_typevartuple__(self) -> bool:
        return isinstance(self.__args__[0], TypeVarTuple)

    @property
    def __typing_unpacked_tuple_args__(self) -> Any:
        (packed,) = self.__args__
        if not isinstance(packed, (_GenericAlias, GenericAlias)):
            return None
        if packed.__origin__ is not tuple:
            raise TypeError("Unpack[...] must be used with a tuple type")
        return packed.__args__


class _AnnotatedAlias(_NotIterable, _GenericAlias, _root=True):
    """Annotated[X, ...], whose __origin__ is X and whose __metadata__ is the rest."""

    __metadata__: Any

    def __init__(self, origin: Any, metadata: Any) -> None:
        if isinstance(origin, _AnnotatedAlias):
            origin, metadata = origin.__origin__, origin.__metadata__ + metadata
        super().__init__(origin, (origin,), name="Annotated")
        self.__metadata__ = metadata

    def copy_with(self, params: Any) -> Any:
        (hint,) = params
        return _AnnotatedAlias(hint, self.__metadata__)

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, _AnnotatedAlias):
            return (self.__origin__, self.__metadata__) == (other.__origin__, other.__metadata__)
        return NotImplemented

    def __hash__(self) -> int:
        return hash((self.__origin__, self.__metadata__))

    def __repr__(self) -> str:
        return f"typing.Annotated[{', '.join([_type_repr(self.__origin__), *map(repr, self.__metadata__)])}]"

    def __reduce__(self) -> Any:
        return _subscription(typing.Annotated, (self.__origin__, *self.__metadata__))

    def __mro_entries__(self, bases: Any) -> tuple[Any, ...]:
        return (self.__origin__,)
