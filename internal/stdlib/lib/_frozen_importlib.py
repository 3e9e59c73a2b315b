"""The import system's protocol: specs, the search of sys.meta_path, and loading."""

import _imp
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from types import CodeType
    from typing import Any

_Module: "Any" = type(sys)
_bootstrap_external: "Any" = None
_MISSING = object()

__import__ = _imp._import
_resolve_name = _imp._resolve_name


def _warn(message: str, category: "type[Warning]") -> None:
    _gcd_import("_warnings").warn(message, category, 2)


def _class_name(thing: "Any") -> "Any":
    return getattr(thing, "__qualname__", None) or type(thing).__qualname__


def _verbose_message(message: str, *args: object, verbosity: int = 1) -> None:
    if sys.flags.verbose >= verbosity:
        mark = "" if message.startswith(("#", "import ")) else "# "
        print(mark + message.format(*args), file=sys.stderr)


def _call_with_frames_removed(function: "Callable[..., Any]", /, *args: object, **kwargs: object) -> "Any":
    return function(*args, **kwargs)


class _DeadlockError(RuntimeError):
    """Waiting for a module's lock would never end."""


class _ModuleLock:
    """A module's lock, as an object. The lock itself is the interpreter's."""

    def __init__(self, name: str) -> None:
        self.name, self._key, self.count = name, f"{name} {id(self)}", 0

    def acquire(self) -> bool:
        if not _imp._lock_module(self._key):
            raise _DeadlockError(f"deadlock detected by {self!r}")
        self.count += 1
        return True

    def release(self) -> None:
        _imp._unlock_module(self._key)
        self.count -= 1

    def __repr__(self) -> str:
        return f"_ModuleLock({self.name!r}) at {id(self)}"


_module_locks: "dict[str, Any]" = {}


def _get_module_lock(name: str) -> "Any":
    """Return the lock that importing that module takes."""
    lock = _module_locks[name]() if name in _module_locks else None
    if lock is None:
        lock = _ModuleLock(name)
        lock._key = name
        _module_locks[name] = _gcd_import("_weakref").ref(lock, lambda _: _module_locks.pop(name, None))
    return lock


class _ModuleLockManager:
    """Holds the lock that keeps two threads from loading one module."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __enter__(self) -> None:
        # Where waiting would deadlock, the thread goes on with a partial module.
        self._held = _imp._lock_module(self._name)

    def __exit__(self, *details: object) -> None:
        if self._held:
            _imp._unlock_module(self._name)


class ModuleSpec:
    """All that is needed to load a module: its name, its loader and where it comes from."""

    def __init__(
        self, name: str, loader: "Any", *, origin: "Any" = None, loader_state: object = None, is_package: object = None
    ) -> None:
        self.name, self.loader, self.origin, self.loader_state = name, loader, origin, loader_state
        self.submodule_search_locations: Any = [] if is_package else None
        self._uninitialized_submodules: list[str] = []
        self._set_fileattr = False
        self._cached: str | None = None

    def __repr__(self) -> str:
        shown = ["name", "loader"] + [a for a in ("origin", "submodule_search_locations") if getattr(self, a) is not None]
        return "{}({})".format(type(self).__name__, ", ".join([f"{a}={getattr(self, a)!r}" for a in shown]))

    def __eq__(self, other: object) -> "Any":
        compared = "name", "loader", "origin", "submodule_search_locations", "cached", "has_location"
        try:
            return all(getattr(self, a) == getattr(other, a) for a in compared)
        except AttributeError:
            return NotImplemented

    @property
    def cached(self) -> "str | None":
        if self._cached is None and self._set_fileattr and self.origin is not None:
            self._cached = _bootstrap_external._get_cached(self.origin)
        return self._cached

    @cached.setter
    def cached(self, path: "str | None") -> None:
        self._cached = path

    @property
    def parent(self) -> str:
        return self.name if self.submodule_search_locations is not None else self.name.rpartition(".")[0]

    @property
    def has_location(self) -> bool:
        return self._set_fileattr

    @has_location.setter
    def has_location(self, value: object) -> None:
        self._set_fileattr = bool(value)


def _ask(loader: "Any", question: str, name: str, otherwise: object) -> "Any":
    """Return the answer of a method that a loader need not have, and that may fail."""
    try:
        return getattr(loader, question)(name) if hasattr(loader, question) else otherwise
    except ImportError:
        return otherwise


def spec_from_loader(name: str, loader: "Any", *, origin: object = None, is_package: object = None) -> "Any":
    """Return a spec made of what the loader can tell."""
    if origin is None:
        origin = getattr(loader, "_ORIGIN", None)
    if not origin and hasattr(loader, "get_filename"):
        known: Any = {} if is_package is None else {"submodule_search_locations": [] if is_package else None}
        return _bootstrap_external.spec_from_file_location(name, loader=loader, **known)
    if is_package is None:
        is_package = _ask(loader, "is_package", name, False)
    return ModuleSpec(name, loader, origin=origin, is_package=is_package)


def _init_module_attrs(spec: "Any", module: "Any", *, override: bool = False) -> "Any":
    locations = spec.submodule_search_locations
    if spec.loader is None and locations is not None:
        spec.loader = _bootstrap_external.NamespaceLoader._over(locations)
        module.__file__ = None
    attributes = {"__name__": spec.name, "__loader__": spec.loader, "__package__": spec.parent, "__spec__": spec}
    if locations is not None:
        attributes["__path__"] = locations
    if spec.has_location:
        attributes["__file__"] = spec.origin
        if spec.cached is not None:
            attributes["__cached__"] = spec.cached
    for attribute, value in attributes.items():
        if override or value is spec or getattr(module, attribute, None) is None:
            try:
                setattr(module, attribute, value)
            except AttributeError:
                continue
    return module


def module_from_spec(spec: "Any") -> "Any":
    """Return the module that a spec describes, not yet run."""
    module = None
    if hasattr(spec.loader, "create_module"):
        module = spec.loader.create_module(spec)
    elif hasattr(spec.loader, "exec_module"):
        raise ImportError("loaders that define exec_module() must also define create_module()")
    return _init_module_attrs(spec, _Module(spec.name) if module is None else module)


def _is_legacy(spec: "Any") -> bool:
    """Report whether the spec's loader has only load_module(), with a warning if so."""
    if spec.loader is None:
        if spec.submodule_search_locations is None:
            raise ImportError("missing loader", name=spec.name)
    elif not hasattr(spec.loader, "exec_module"):
        _warn(f"{_class_name(spec.loader)}.exec_module() not found; falling back to load_module()", ImportWarning)
        return True
    return False


def _settle(name: str) -> "Any":
    """Return what a module left in sys.modules, moved after all that it imported."""
    module = sys.modules[name] = sys.modules.pop(name)
    return module


def _exec(spec: "Any", module: "Any") -> "Any":
    """Run a module again in its own namespace."""
    with _ModuleLockManager(spec.name):
        if sys.modules.get(spec.name) is not module:
            raise ImportError(f"module {spec.name!r} not in sys.modules", name=spec.name)
        legacy = _is_legacy(spec)
        _init_module_attrs(spec, module, override=True)
        if legacy:
            spec.loader.load_module(spec.name)
        else:
            spec.loader.exec_module(module)
        return _settle(spec.name)


def _load_unlocked(spec: "Any") -> "Any":
    if _is_legacy(spec):
        spec.loader.load_module(spec.name)
        return _init_module_attrs(spec, _settle(spec.name))
    module = module_from_spec(spec)
    spec._initializing = True
    sys.modules[spec.name] = module
    try:
        spec.loader.exec_module(module)
    except BaseException:
        sys.modules.pop(spec.name, None)
        raise
    finally:
        spec._initializing = False
    _verbose_message("import {!r} # {!r}", spec.name, spec.loader)
    return _settle(spec.name)


def _load(spec: "Any") -> "Any":
    with _ModuleLockManager(spec.name):
        return _load_unlocked(spec)


def _load_module_shim(loader: "Any", fullname: str) -> "Any":
    """Load a module in the way that came before specs."""
    _warn(
        "the load_module() method is deprecated and slated for removal in Python 3.15; use exec_module() instead",
        DeprecationWarning,
    )
    spec = spec_from_loader(fullname, loader)
    return _exec(spec, sys.modules[fullname]) if fullname in sys.modules else _load(spec)


class _InnerImporter:
    """What the importers of modules that lie inside the interpreter share."""

    _ORIGIN: str

    @classmethod
    def _has(cls, name: str) -> bool:
        return bool(_imp.is_builtin(name) if cls._ORIGIN == "built-in" else _imp._has_code(name))

    @classmethod
    def _require(cls, name: str) -> None:
        if not cls._has(name):
            raise ImportError(f"{name!r} is not a {cls._ORIGIN} module", name=name)

    @classmethod
    def find_spec(cls, fullname: str, path: object = None, target: object = None) -> "ModuleSpec | None":
        return cls._spec(fullname) if _imp._comes_first(fullname) and cls._has(fullname) else None

    @classmethod
    def _spec(cls, name: str) -> "ModuleSpec":
        spec = ModuleSpec(name, cls, origin=cls._ORIGIN)
        spec.submodule_search_locations = _imp._own_path(name)
        return spec

    @classmethod
    def get_source(cls, fullname: str) -> None:
        cls._require(fullname)

    @classmethod
    def is_package(cls, fullname: str) -> bool:
        cls._require(fullname)
        return _imp.is_frozen_package(fullname)

    @classmethod
    def load_module(cls, fullname: str) -> "Any":
        return _load_module_shim(cls, fullname)


class BuiltinImporter(_InnerImporter):
    """Finds and loads the modules that are written in Go."""

    _ORIGIN = "built-in"

    @classmethod
    def create_module(cls, spec: "Any") -> "Any":
        cls._require(spec.name)
        return _imp.create_builtin(spec)

    @staticmethod
    def exec_module(module: "Any") -> None:
        _imp.exec_builtin(module)

    @classmethod
    def get_code(cls, fullname: str) -> None:
        cls._require(fullname)


class FrozenImporter(_InnerImporter):
    """Finds and loads the modules whose bytecode lies inside the interpreter."""

    _ORIGIN = "frozen"

    @staticmethod
    def create_module(spec: object) -> None:
        """Leave it to the import system."""

    @classmethod
    def exec_module(cls, module: "Any") -> None:
        name = module.__spec__.name
        module.__file__ = _imp._own_file(name)
        exec(cls.get_code(name), module.__dict__)

    @classmethod
    def get_code(cls, fullname: str) -> "CodeType":
        cls._require(fullname)
        code: CodeType = _imp.get_frozen_object(fullname)
        return code


def _own_spec(name: str) -> ModuleSpec:
    return (BuiltinImporter if _imp.is_builtin(name) else FrozenImporter)._spec(name)


class OwnFinder:
    """Finds the modules that replace the Lib's, at the entry of sys.path that stands for them."""

    def __init__(self, path: str) -> None:
        self._package = path[len(_imp._own_entry) + 1 :].replace("/", ".")

    def find_spec(self, fullname: str, target: object = None) -> "ModuleSpec | None":
        return _own_spec(fullname) if _imp._at_own_entry(fullname) else None

    def iter_modules(self, prefix: str = "") -> "list[tuple[str, bool]]":
        names = [name.rpartition(".") for name in _imp._own_names()]
        return [(prefix + n[2], _imp.is_frozen_package("".join(n))) for n in names if n[0] == self._package]


def _find_spec(name: str, path: "Sequence[str] | None", target: "Any" = None) -> "Any":
    finders = sys.meta_path
    if finders is None:
        raise ImportError("sys.meta_path is None, Python is likely shutting down")
    if not finders:
        _warn("sys.meta_path is empty", ImportWarning)
    was_loaded = name in sys.modules
    for finder in list(finders):
        if (find_spec := getattr(finder, "find_spec", None)) is None:
            continue
        _imp.acquire_lock()  # finders count on being asked by one thread at a time
        try:
            spec = find_spec(name, path, target)
        finally:
            _imp.release_lock()
        if spec is None:
            continue
        if not was_loaded and name in sys.modules:  # the finder itself imported it
            return getattr(sys.modules[name], "__spec__", None) or spec
        return spec
    return None


def _load_new(name: str) -> "Any":
    parent_name, _, child = name.rpartition(".")
    parent = path = None
    loading: list[str] = []
    if parent_name:
        parent = sys.modules[parent_name] if parent_name in sys.modules else _find_and_load(parent_name)
        if name in sys.modules:
            return sys.modules[name]
        path = getattr(parent, "__path__", None)
        if path is None and not hasattr(parent, "__path__"):
            raise ModuleNotFoundError(f"No module named {name!r}; {parent_name!r} is not a package", name=name)
        loading = getattr(getattr(parent, "__spec__", None), "_uninitialized_submodules", loading)
    spec = _find_spec(name, path)
    if spec is None:
        raise ModuleNotFoundError(f"No module named {name!r}{_imp._why_missing(name)}", name=name)
    loading.append(child)
    try:
        module = _load_unlocked(spec)
    finally:
        loading.pop()
    if name == "multiprocessing.context":  # Go cannot fork, so processes start as they do on macOS
        module._default_context._default_context = module._concrete_contexts["spawn"]
        del module._concrete_contexts["fork"], module._concrete_contexts["forkserver"]
        module.DefaultContext.get_all_start_methods = lambda self: ["spawn"]
    if parent_name:
        try:
            setattr(sys.modules.get(parent_name, parent), child, module)
        except AttributeError:
            _warn(f"Cannot set an attribute on {parent_name!r} for child module {child!r}", ImportWarning)
    return module


def _find_and_load(name: str) -> "Any":
    """Return the module with that absolute name, once no other thread is loading it."""
    with _ModuleLockManager(name):
        module = sys.modules.get(name, _MISSING)
        if module is _MISSING:
            return _load_new(name)
    if module is None:
        raise ModuleNotFoundError(f"import of {name} halted; None in sys.modules", name=name)
    return module


def _gcd_import(name: str, package: "str | None" = None, level: int = 0) -> "Any":
    return _imp._import_module(_resolve_name(name, package, level))


def _install() -> "Callable[[str], Any]":
    """Set up both halves of the import system, give a spec to the modules made before, and return the way in."""
    global _bootstrap_external
    _bootstrap_external = _gcd_import("_frozen_importlib_external")
    _bootstrap_external._install()
    for name, module in list(sys.modules.items()):
        names = module.__dict__ if isinstance(module, _Module) else {}
        if "__spec__" not in names and (_imp._comes_first(name) or _imp._at_own_entry(name)):
            spec = names["__spec__"] = _own_spec(name)
            names["__loader__"] = spec.loader
    return _find_and_load
