"""References, containers and finalisers that do not keep their objects alive."""

import sys
from _collections_abc import Mapping, MutableMapping, MutableSet
from _weakref import (
    CallableProxyType,
    ProxyType,
    ReferenceType,
    _key,
    _remove_dead_weakref,
    getweakrefcount,
    getweakrefs,
    proxy,
    ref,
)
from _weakrefset import WeakSet
from typing import Any

__all__ = (
    "ref proxy getweakrefcount getweakrefs WeakKeyDictionary ReferenceType ProxyType CallableProxyType ProxyTypes "
    "WeakValueDictionary WeakSet WeakMethod finalize"
).split()

ProxyTypes = ProxyType, CallableProxyType
MutableSet.register(WeakSet)


class WeakMethod(ref):
    """A weak reference to a bound method, which lasts as long as its object and its function do."""

    __slots__ = "_function", "_bind", "_alive", "__weakref__"
    __hash__ = ref.__hash__

    def __new__(cls, meth: Any, callback: Any = None) -> Any:
        if not (hasattr(meth, "__self__") and hasattr(meth, "__func__")):
            raise TypeError(f"argument should be a bound method, not {type(meth)}")

        def part_died(_: Any) -> None:
            whole = link()
            if whole is not None and whole._alive:
                whole._alive = False
                if callback is not None:
                    callback(whole)

        made = ref.__new__(cls, meth.__self__, part_died)
        made._function, made._bind, made._alive = ref(meth.__func__, part_died), type(meth), True
        link = ref(made)
        return made

    def __call__(self) -> Any:
        instance, function = ref.__call__(self), self._function()
        return None if instance is None or function is None else self._bind(function, instance)

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, WeakMethod):
            return NotImplemented
        if self._alive and other._alive:
            return ref.__eq__(self, other) and self._function == other._function
        return self is other

    def __ne__(self, other: Any) -> Any:
        return not self == other if isinstance(other, WeakMethod) else NotImplemented


class KeyedRef(ref):
    """A weak reference that knows its key in a dict."""

    __slots__ = ("key",)

    def __new__(cls, ob: Any, callback: Any, key: Any) -> Any:
        made = ref.__new__(cls, ob, callback)
        made.key = key
        return made

    def __init__(self, ob: Any, callback: Any, key: Any) -> None:
        pass


class _WeakMapping(MutableMapping):
    """What the two weak dicts share. An entry may go at any step, so they iterate over copies."""

    data: dict[Any, Any]

    def _start(self, drop: Any) -> None:
        owner = ref(self)

        def forget(dead: Any) -> None:
            if (alive := owner()) is not None:
                drop(alive.data, dead)

        self.data, self._remove = {}, forget

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x}>"

    def keys(self) -> Any:
        return (key for key, _ in self.items())

    __iter__ = keys

    def values(self) -> Any:
        return (value for _, value in self.items())

    def update(self, other: Any = None, /, **kwargs: Any) -> None:
        for source in other or {}, kwargs:
            for key, value in (source if hasattr(source, "items") else dict(source)).items():
                self[key] = value

    def clear(self) -> None:
        self.data.clear()

    def __copy__(self) -> Any:
        return self.copy()

    def __ior__(self, other: Any) -> Any:
        self.update(other)
        return self

    def __or__(self, other: Any) -> Any:
        return self.copy().__ior__(other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)().__ior__(other).__ior__(self) if isinstance(other, Mapping) else NotImplemented


class WeakValueDictionary(_WeakMapping):
    """A dict from which an entry goes when nothing else refers to its value."""

    def __init__(self, other: Any = (), /, **kw: Any) -> None:
        self._start(lambda data, dead: _remove_dead_weakref(data, dead.key))
        self.update(other, **kw)

    def get(self, key: Any, default: Any = None) -> Any:
        link = self.data.get(key)
        value = None if link is None else link()
        return default if value is None else value

    def __getitem__(self, key: Any) -> Any:
        value = self.data[key]()
        if value is None:
            raise KeyError(key)
        return value

    def __contains__(self, key: Any) -> bool:
        link = self.data.get(key)
        return link is not None and link() is not None

    def __setitem__(self, key: Any, value: Any) -> None:
        link = ref.__new__(KeyedRef, value, self._remove)
        link.key = key
        self.data[key] = link

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def setdefault(self, key: Any, default: Any = None) -> Any:
        value = WeakValueDictionary.get(self, key)
        if value is None:
            value = self[key] = default
        return value

    def pop(self, key: Any, *args: Any) -> Any:
        link = self.data.pop(key, None)
        value = None if link is None else link()
        return {}.pop(key, *args) if value is None else value

    def popitem(self) -> Any:
        value = None
        while value is None:
            key, link = self.data.popitem()
            value = link()
        return key, value

    def items(self) -> Any:
        for key, link in self.data.copy().items():
            if (value := link()) is not None:
                yield key, value

    def valuerefs(self) -> list[Any]:
        """Return weak references to the values."""
        return list(self.data.values())

    def itervaluerefs(self) -> Any:
        """Iterate over weak references to the values."""
        yield from self.valuerefs()

    def copy(self) -> Any:
        return WeakValueDictionary(self)

    def __deepcopy__(self, memo: Any) -> Any:
        from copy import deepcopy

        return type(self)().__ior__({deepcopy(key, memo): value for key, value in self.items()})


class WeakKeyDictionary(_WeakMapping):
    """A dict from which an entry goes when nothing else refers to its key."""

    def __init__(self, dict: Any = None) -> None:
        self._start(lambda data, dead: data.pop(dead, None))
        if dict is not None:
            self.update(dict)

    def get(self, key: Any, default: Any = None) -> Any:
        return self.data.get(_key(key), default)

    def __getitem__(self, key: Any) -> Any:
        return self.data[_key(key)]

    __contains__ = WeakSet.__contains__

    def __setitem__(self, key: Any, value: Any) -> None:
        self.data[ref(key, self._remove)] = value

    def __delitem__(self, key: Any) -> None:
        del self.data[_key(key)]

    def setdefault(self, key: Any, default: Any = None) -> Any:
        return self.data.setdefault(ref(key, self._remove), default)

    def pop(self, key: Any, *args: Any) -> Any:
        return self.data.pop(_key(key), *args)

    def popitem(self) -> Any:
        key = None
        while key is None:
            link, value = self.data.popitem()
            key = link()
        return key, value

    def items(self) -> Any:
        for link, value in self.data.copy().items():
            if (key := link()) is not None:
                yield key, value

    def keyrefs(self) -> list[Any]:
        """Return weak references to the keys."""
        return list(self.data)

    def copy(self) -> Any:
        return WeakKeyDictionary(self)

    def __deepcopy__(self, memo: Any) -> Any:
        from copy import deepcopy

        return type(self)().__ior__({key: deepcopy(value, memo) for key, value in self.items()})


class finalize:
    """Calls func(*args, **kwargs) once: when obj is collected, when it is called itself, or at exit."""

    __slots__ = ("_at_exit",)
    _registry: dict[Any, Any] = {}  # those that are alive, oldest first, each with its link and its call
    _shutdown = _registered_with_atexit = False

    def __init__(self, obj: Any, func: Any, /, *args: Any, **kwargs: Any) -> None:
        if not finalize._registered_with_atexit:
            from atexit import register

            finalize._registered_with_atexit = bool(register(finalize._exitfunc))
        self._at_exit = True
        self._registry[self] = ref(obj, self), func, args, kwargs

    def __call__(self, _: Any = None) -> Any:
        entry = self._registry.pop(self, None)
        return None if entry is None or self._shutdown else entry[1](*entry[2], **entry[3])

    def peek(self) -> Any:
        """Return (obj, func, args, kwargs), or None once it is dead."""
        entry = self._registry.get(self)
        obj = entry and entry[0]()
        return None if obj is None else (obj, *entry[1:])  # type: ignore[index]

    def detach(self) -> Any:
        """Return what peek() does, and cancel the call."""
        details = self.peek()
        return details if details and self._registry.pop(self, None) else None

    @property
    def alive(self) -> bool:
        """Whether the call is still to come."""
        return self in self._registry

    @property
    def atexit(self) -> bool:
        """Whether the call is made at exit, if the object is still alive then."""
        return self._at_exit and self.alive

    @atexit.setter
    def atexit(self, value: Any) -> None:
        self._at_exit = bool(value)

    def __repr__(self) -> str:
        details = self.peek()
        state = f"for {type(details[0]).__name__!r} at {id(details[0]):#x}" if details else "dead"
        return f"<{type(self).__name__} object at {id(self):#x}; {state}>"

    @classmethod
    def _exitfunc(cls) -> None:
        # Newest first, which includes any that one of them makes.
        while due := [entry for entry in list(cls._registry) if entry._at_exit]:
            while due:
                entry = due.pop()
                newest = next(reversed(cls._registry), None)
                try:
                    entry()
                except Exception:
                    sys.excepthook(*sys.exc_info())
                latest = next(reversed(cls._registry), None)
                if latest is not newest and latest is not (due[-1] if due else None) and latest and latest._at_exit:
                    break
        finalize._shutdown = True
