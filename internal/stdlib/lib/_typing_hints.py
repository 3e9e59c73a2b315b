"""Evaluates annotations: get_type_hints and what it needs."""

import _types as types
import sys
import typing
from _functools import reduce
from _operator import or_
from _types import GenericAlias, UnionType
from _typing_aliases import _AnnotatedAlias, _GenericAlias, _should_unflatten_callable_args, _type_check
from typing import Any

__name__ = "typing"

_allowed_types = (
    types.FunctionType,
    types.BuiltinFunctionType,
    types.MethodType,
    types.ModuleType,
    types.WrapperDescriptorType,
    types.MethodWrapperType,
    types.MethodDescriptorType,
)


def _given(type_params: Any, function: str) -> Any:
    if type_params is not typing.NoDefault:
        return type_params
    typing._warn(
        f"Failing to pass a value to the 'type_params' parameter of {function!r} is deprecated, as it leads to "
        f"incorrect behaviour when calling {function} on a stringified annotation that references a PEP 695 type "
        "parameter. It will be disallowed in Python 3.15.",
        4,
    )
    return ()


def _evaluate_text(ref: Any, globalns: Any, localns: Any, type_params: Any, under_way: Any) -> Any:
    """Return what a ForwardRef stands for. One whose text is under_way refers to itself, and stays."""
    if ref.__forward_arg__ in under_way:
        return ref
    if ref.__forward_evaluated__ and localns is globalns:
        return ref.__forward_value__
    globalns = globalns if globalns is not None else localns if localns is not None else {}
    localns = globalns if localns is None else localns
    if ref.__forward_module__ is not None:
        globalns = getattr(sys.modules.get(ref.__forward_module__), "__dict__", globalns)
    # Type parameters hide the module's names, but not those of a class's body.
    shown = {p.__name__: p for p in type_params or () if not (ref.__forward_is_class__ and p.__name__ in globalns)}
    if shown:
        globalns, localns = {**globalns, **shown}, {k: v for k, v in localns.items() if k not in shown}
    hint = _type_check(
        eval(ref.__forward_code__, globalns, localns),
        "Forward references must evaluate to types.",
        ref.__forward_is_argument__,
        allow_special_forms=ref.__forward_is_class__,
    )
    hint = _eval_type(hint, globalns, localns, type_params, recursive_guard={*under_way, ref.__forward_arg__})
    ref.__forward_value__, ref.__forward_evaluated__ = hint, True
    return hint


def _map_arguments(hint: Any, change: Any) -> Any:
    """Return a hint with a function applied to each of its arguments, if it has any."""
    if not isinstance(hint, (_GenericAlias, GenericAlias, UnionType)):
        return hint
    args = tuple([change(arg) for arg in hint.__args__])
    if args == hint.__args__:
        return hint
    if isinstance(hint, _GenericAlias):
        return hint.copy_with(args)
    return GenericAlias(hint.__origin__, args) if isinstance(hint, GenericAlias) else reduce(or_, args)


def _eval_type(
    t: Any, globalns: Any, localns: Any, type_params: Any = typing.NoDefault, *, recursive_guard: Any = frozenset()
) -> Any:
    """Return a hint with every forward reference in it evaluated."""
    type_params = _given(type_params, "typing._eval_type")
    if isinstance(t, typing.ForwardRef):
        return _evaluate_text(t, globalns, localns, type_params, recursive_guard)
    if isinstance(t, GenericAlias):  # list["X"] keeps its text as it is
        args: Any = tuple([typing.ForwardRef(arg) if isinstance(arg, str) else arg for arg in t.__args__])
        rebuilt = t.__origin__[(args[:-1], args[-1]) if _should_unflatten_callable_args(t, args) else args]
        t = typing.Unpack[rebuilt] if t.__unpacked__ else rebuilt
    return _map_arguments(t, lambda arg: _eval_type(arg, globalns, localns, type_params, recursive_guard=recursive_guard))


def _strip_annotations(t: Any) -> Any:
    """Return a hint without Annotated, Required, NotRequired and ReadOnly."""
    if isinstance(t, _AnnotatedAlias) or getattr(t, "__origin__", None) in (typing.Required, typing.NotRequired, typing.ReadOnly):
        return _strip_annotations(t.__args__[0])
    return _map_arguments(t, _strip_annotations)


def _evaluate_all(owner: Any, written: Any, globalns: Any, localns: Any) -> dict[str, Any]:
    in_class, in_function = isinstance(owner, type), not isinstance(owner, (type, types.ModuleType))
    type_params, hints = getattr(owner, "__type_params__", ()), {}
    for name, hint in written.items():
        if isinstance(hint, str):
            hint = typing.ForwardRef(hint, in_function, is_class=in_class)
        hints[name] = type(None) if hint is None else _eval_type(hint, globalns, localns, type_params)
    return hints


def get_type_hints(obj: Any, globalns: Any = None, localns: Any = None, include_extras: bool = False) -> dict[str, Any]:
    """Return the annotations of a function, a module or a class and its bases, with text evaluated."""
    hints: dict[str, Any] = {}
    if getattr(obj, "__no_type_check__", None):
        return hints
    if isinstance(obj, type):
        for base in obj.__mro__[::-1]:
            written = base.__dict__.get("__annotations__")
            if not written or isinstance(written, types.GetSetDescriptorType):
                continue
            outer = getattr(sys.modules.get(base.__module__), "__dict__", {}) if globalns is None else globalns
            inner = dict(vars(base)) if localns is None else localns
            # Left to itself, a name is looked for in the module first: a field may share the name of its type.
            scopes = (inner, outer) if globalns is None and localns is None else (outer, inner)
            hints |= _evaluate_all(base, written, *scopes)
    elif (written := getattr(obj, "__annotations__", None)) is not None:
        if globalns is None:
            home = obj
            while not isinstance(home, types.ModuleType) and hasattr(home, "__wrapped__"):
                home = home.__wrapped__
            globalns = vars(home) if isinstance(home, types.ModuleType) else getattr(home, "__globals__", {})
        hints = _evaluate_all(obj, written, globalns, globalns if localns is None else localns)
    elif not isinstance(obj, _allowed_types):
        raise TypeError(f"{obj!r} is not a module, class, method, or function.")
    return hints if include_extras else {name: _strip_annotations(hint) for name, hint in hints.items()}


def no_type_check(arg: Any) -> Any:
    """Mark a function, or a class and all that it defines, as having annotations that are not hints."""
    for name in dir(arg) if isinstance(arg, type) else ():
        member = getattr(arg, name)
        home = getattr(member, "__module__", None), getattr(member, "__qualname__", None)
        if home == (arg.__module__, f"{arg.__qualname__}.{getattr(member, '__name__', None)}"):
            member = member.__func__ if isinstance(member, types.MethodType) else member
            if isinstance(member, (type, types.FunctionType)):
                no_type_check(member)
    return typing._try_to_mark(arg, "__no_type_check__")


def no_type_check_decorator(decorator: Any) -> Any:
    """Deprecated: make a decorator apply no_type_check too."""
    from functools import wraps

    typing._warn("'typing.no_type_check_decorator' is deprecated and slated for removal in Python 3.15")
    return wraps(decorator)(lambda *args, **kwds: no_type_check(decorator(*args, **kwds)))
