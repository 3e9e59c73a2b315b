"""Functions that choose their body by the class of the first argument."""

import sys
from _abc import get_cache_token
from _types import MappingProxyType, UnionType
from _weakref import ref
from functools import update_wrapper
from typing import Any

__name__ = "functools"


def _interleave(orders: list[list[type]]) -> list[type]:
    """Return one order that agrees with all of them, by the C3 rule."""
    merged = []
    while orders := [order for order in orders if order]:
        free = [order[0] for order in orders if not any(order[0] in other[1:] for other in orders)]
        if not free:
            raise RuntimeError("Inconsistent hierarchy")
        merged.append(free[0])
        orders = [order[1:] if order[0] == free[0] else order for order in orders]
    return merged


def _c3_mro(cls: type, abcs: Any = None) -> list[type]:
    """Return the order of a class's bases, with each of abcs at the class that first implements it."""
    bases, abcs = list(cls.__bases__), list(abcs or ())
    here = [abc for abc in abcs if issubclass(cls, abc) and not any(issubclass(base, abc) for base in bases)]
    further_up = [abc for abc in abcs if abc not in here]
    # They come after the abstract classes that are named as bases, and before the remaining bases.
    cut = max([i + 1 for i, base in enumerate(bases) if hasattr(base, "__abstractmethods__")], default=0)
    groups = [bases[:cut], here, bases[cut:]]
    return _interleave([[cls], *[_c3_mro(base, further_up) for group in groups for base in group], *groups])


def _compose_mro(cls: type, types: Any) -> list[type]:
    """Return the order of a class's bases together with those of types that it implements."""

    def implied(other: Any) -> bool:
        return other not in cls.__mro__ and hasattr(other, "__mro__") and issubclass(cls, other)

    related = list(filter(implied, types))
    narrowest = [abc for abc in related if not any(abc in other.__mro__[1:] for other in related)]
    ordered = []
    for abc in narrowest:
        # A subclass that cls implements too, and that has several of them as bases, says which comes first.
        hints = [[base for base in sub.__mro__ if base in narrowest] for sub in abc.__subclasses__() if implied(sub)]
        for hint in sorted(hints, key=len, reverse=True) or [[abc]]:
            ordered += hint
    return _c3_mro(cls, dict.fromkeys(ordered))


def _find_impl(cls: type, registry: Any) -> Any:
    order = _compose_mro(cls, registry.keys())
    for best, rival in zip(order, [*order[1:], None], strict=True):
        if best in registry:
            guessed = best not in cls.__mro__ and rival not in cls.__mro__
            if guessed and rival is not None and rival in registry and not issubclass(best, rival):
                raise RuntimeError(f"Ambiguous dispatch: {best} or {rival}")
            return registry[best]
    return None


def _union_members(hint: Any) -> Any:
    typing = sys.modules.get("typing")
    is_union = isinstance(hint, UnionType) or typing is not None and typing.get_origin(hint) is typing.Union
    return hint.__args__ if is_union else None


def _classes_in(hint: Any) -> Any:
    """Return the classes that a class or a union stands for, and None for anything else."""
    members = _union_members(hint) or [hint]
    return members if all(isinstance(member, type) for member in members) else None


def _annotated_classes(func: Any) -> Any:
    if not getattr(func, "__annotations__", None):
        raise TypeError(
            f"Invalid first argument to `register()`: {func!r}. "
            "Use either `@register(some_class)` or plain `@register` on an annotated function."
        )
    from typing import get_type_hints

    name, hint = next(iter(get_type_hints(func).items()))
    if classes := _classes_in(hint):
        return classes
    fault = "not all arguments are classes" if _union_members(hint) else "is not a class"
    raise TypeError(f"Invalid annotation for {name!r}. {hint!r} {fault}.")


def singledispatch(func: Any) -> Any:
    """Make a function generic: its register() adds a body for a class of first argument."""
    registry = {object: func}
    chosen: dict[int, Any] = {}  # by the id of a class, and forgotten when that dies
    watchers: dict[int, Any] = {}
    token = None  # of the last registration with any abstract class, if those matter here
    name = getattr(func, "__name__", "singledispatch function")

    def dispatch(cls: type) -> Any:
        """Return the body for a class."""
        nonlocal token
        if token is not None and token != get_cache_token():
            token = get_cache_token()
            chosen.clear()
        key = id(cls)
        return chosen[key] if key in chosen else choose(cls, key)

    def choose(cls: type, key: int) -> Any:
        body = chosen[key] = registry[cls] if cls in registry else _find_impl(cls, registry)
        watchers[key] = ref(cls, lambda _: (chosen.pop(key, None), watchers.pop(key, None)))
        return body

    def register(cls: Any, func: Any = None) -> Any:
        """Add the body for a class or a union, which may be left to the body's first annotation."""
        nonlocal token
        classes = _classes_in(cls)
        if classes and func is None:
            return lambda body: register(cls, body)
        if not classes:
            if func is not None:
                raise TypeError(f"Invalid first argument to `register()`. {cls!r} is not a class or union type.")
            func, classes = cls, _annotated_classes(cls)
        registry.update(dict.fromkeys(classes, func))
        if any(hasattr(member, "__abstractmethods__") for member in classes):
            token = get_cache_token()
        chosen.clear()
        return func

    def wrapper(*args: Any, **kw: Any) -> Any:
        if len(args) == 1 and not kw:
            return dispatch(args[0].__class__)(args[0])
        if args:
            return dispatch(args[0].__class__)(*args, **kw)
        raise TypeError(f"{name} requires at least 1 positional argument")

    vars(wrapper).update(
        register=register, dispatch=dispatch, registry=MappingProxyType(registry), _clear_cache=chosen.clear
    )
    return update_wrapper(wrapper, func)


class singledispatchmethod:
    """A method that chooses its body by the class of the argument after self or cls."""

    def __init__(self, func: Any) -> None:
        if not (callable(func) or hasattr(func, "__get__")):
            raise TypeError(f"{func!r} is not callable or a descriptor")
        self.func, self.dispatcher = func, singledispatch(func)

    def register(self, cls: Any, method: Any = None) -> Any:
        """Add the body for a class."""
        return self.dispatcher.register(cls, method)

    @property
    def __isabstractmethod__(self) -> Any:
        return getattr(self.func, "__isabstractmethod__", False)

    def __get__(self, obj: Any, cls: Any = None) -> Any:
        def _method(*args: Any, **kwargs: Any) -> Any:
            if args:
                return self.dispatcher.dispatch(args[0].__class__).__get__(obj, cls)(*args, **kwargs)
            name = getattr(self.func, "__name__", "singledispatchmethod method")
            raise TypeError(f"{name} requires at least 1 positional argument")

        _method.__isabstractmethod__, _method.register = self.__isabstractmethod__, self.register
        return update_wrapper(_method, self.func)
