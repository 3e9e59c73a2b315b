"""The import system's side that faces files: path finders, loaders and cached bytecode."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any

    sys: Any

sys = __import__("sys")
_bootstrap: "Any" = __import__("_frozen_importlib")
_imp: "Any" = __import__("_imp")
_io: "Any" = __import__("_io")
_os: "Any" = __import__("posix")
marshal: "Any" = __import__("marshal")

path_sep = path_separators = "/"
MAGIC_NUMBER: bytes = _imp._pyc_magic
_RAW_MAGIC_NUMBER = int.from_bytes(MAGIC_NUMBER, "little")
SOURCE_SUFFIXES = [".py"]
BYTECODE_SUFFIXES = DEBUG_BYTECODE_SUFFIXES = OPTIMIZED_BYTECODE_SUFFIXES = [".pyc"]
EXTENSION_SUFFIXES: "list[str]" = _imp.extension_suffixes()

_PYCACHE = "__pycache__"
_HEADER_SIZE = 16
_HASHED, _CHECKED = 1, 2
_UNSET: "Any" = object()
_library = getattr(sys, "_stdlib_dir", None) or _UNSET


def _pack_uint32(number: float) -> bytes:
    return (int(number) % 2**32).to_bytes(4, "little")


def _unpack_uint32(data: bytes) -> int:
    return int.from_bytes(data, "little")


_unpack_uint16 = _unpack_uint64 = _unpack_uint32


def _path_join(*parts: str) -> str:
    return "/".join([part.rstrip("/") for part in parts if part])


def _path_split(path: str) -> "tuple[str, str]":
    folder, _, name = path.rpartition("/")
    return folder, name


def _path_stat(path: str) -> "Any":
    return _os.stat(path)


def _mode_of(path: str, otherwise: int = 0) -> int:
    try:
        mode: int = _os.stat(path).st_mode
    except (OSError, ValueError):
        return otherwise
    return mode


def _path_isfile(path: str) -> bool:
    return _mode_of(path) >> 12 == 0o10


def _path_isdir(path: str) -> bool:
    return _mode_of(path or ".") >> 12 == 0o4


def _path_abspath(path: str) -> str:
    return path if path.startswith("/") else _path_join(_os.getcwd(), path.removeprefix("./"))


def _calc_mode(path: str) -> int:
    """Return the mode for a source's cache: the source's own, and writable by its owner."""
    return _mode_of(path, 0o666) | 0o200


def _write_atomic(path: str, data: bytes, mode: int = 0o666) -> None:
    """Write a file by renaming, so that no reader ever sees part of it."""
    draft = f"{path}.{_os.getpid()}-{id(data)}"
    descriptor = _os.open(draft, _os.O_WRONLY | _os.O_CREAT | _os.O_EXCL, mode & 0o666)
    try:
        with _io.BufferedWriter(_io.FileIO(descriptor, "w")) as file:
            file.write(data)
        _os.replace(draft, path)
    except BaseException:
        _os.unlink(draft)
        raise


def cache_from_source(path: "Any", debug_override: object = None, *, optimization: object = None) -> str:
    """Return where the bytecode of a source file is cached."""
    if debug_override is not None:
        _bootstrap._warn("the debug_override parameter is deprecated; use 'optimization' instead", DeprecationWarning)
        if optimization is not None:
            raise TypeError("debug_override or optimization must be set to None")
        optimization = "" if debug_override else 1
    if sys.implementation.cache_tag is None:
        raise NotImplementedError("sys.implementation.cache_tag is None")
    level = str((sys.flags.optimize or "") if optimization is None else optimization)
    if level and not level.isalnum():
        raise ValueError(f"{level!r} is not alphanumeric")
    folder, name = _path_split(_os.fspath(path))
    stem, dot, suffix = name.rpartition(".")
    name = f"{stem or suffix}{dot}{sys.implementation.cache_tag}{level and '.opt-'}{level}{BYTECODE_SUFFIXES[0]}"
    if sys.pycache_prefix is None:
        return _path_join(folder, _PYCACHE, name)
    return _path_join(sys.pycache_prefix, _path_abspath(folder).lstrip("/"), name)


def source_from_cache(path: "Any") -> str:
    """Return the source file whose bytecode is cached at a path."""
    if sys.implementation.cache_tag is None:
        raise NotImplementedError("sys.implementation.cache_tag is None")
    path = _os.fspath(path)
    folder, name = _path_split(path)
    if sys.pycache_prefix is not None and folder.startswith(prefix := sys.pycache_prefix.rstrip("/") + "/"):
        folder = folder[len(prefix) - 1 :]
    else:
        folder, last = _path_split(folder)
        if last != _PYCACHE:
            raise ValueError(f"{_PYCACHE} not bottom-level directory in {path!r}")
    match name.split("."):
        case [stem, _, _]:
            pass
        case [stem, _, level, _]:
            if not level.startswith("opt-"):
                raise ValueError("optimization portion of filename does not start with 'opt-'")
            if not level[4:].isalnum():
                raise ValueError(f"optimization level {level!r} is not an alphanumeric value")
        case _:
            raise ValueError(f"expected only 2 or 3 dots in {name!r}")
    return _path_join(folder, stem + SOURCE_SUFFIXES[0])


def _get_sourcefile(path: str) -> "str | None":
    """Return the source file of a .pyc if that exists, and otherwise path."""
    if not path.lower().endswith(".pyc"):
        return path or None
    try:
        source = source_from_cache(path)
    except (NotImplementedError, ValueError):
        source = path.removesuffix(path[-1])
    return source if _path_isfile(source) else path


def _get_cached(path: str) -> "str | None":
    if path.endswith(tuple(BYTECODE_SUFFIXES)):
        return path
    if path.endswith(tuple(SOURCE_SUFFIXES)) and sys.implementation.cache_tag is not None:
        return cache_from_source(path)
    return None


def _classify_pyc(data: bytes, name: str, details: "dict[str, Any]") -> int:
    """Return the flags in the header of a .pyc of this version."""
    if data[:4] != MAGIC_NUMBER:
        raise ImportError(f"bad magic number in {name!r}: {data[:4]!r}", **details)
    if len(data) < _HEADER_SIZE:
        raise EOFError(f"reached EOF while reading pyc header of {name!r}")
    flags = _unpack_uint32(data[4:8])
    if flags > _HASHED | _CHECKED:
        raise ImportError(f"invalid flags {flags!r} in {name!r}", **details)
    return flags


def _validate_timestamp_pyc(data: bytes, mtime: int, size: "int | None", name: str, details: "dict[str, Any]") -> None:
    if data[8:12] != _pack_uint32(mtime) or size is not None and data[12:16] != _pack_uint32(size):
        raise ImportError(f"bytecode is stale for {name!r}", **details)


def _validate_hash_pyc(data: bytes, source_hash: bytes, name: str, details: "dict[str, Any]") -> None:
    if data[8:16] != source_hash:
        raise ImportError(f"hash in bytecode doesn't match hash of source {name!r}", **details)


def _pyc(flags: int, stamp: bytes, code: object) -> bytearray:
    return bytearray().join([MAGIC_NUMBER, _pack_uint32(flags), stamp, marshal.dumps(code)])


def _code_to_timestamp_pyc(code: object, mtime: float = 0, source_size: int = 0) -> bytearray:
    return _pyc(0, _pack_uint32(mtime) + _pack_uint32(source_size), code)


def _code_to_hash_pyc(code: object, source_hash: bytes, checked: bool = True) -> bytearray:
    return _pyc(_HASHED | _CHECKED * checked, source_hash, code)


def decode_source(source_bytes: bytes) -> str:
    """Return the text of a source file, with newlines translated."""
    text: str = _imp._decode_source(source_bytes)
    return text


def spec_from_file_location(
    name: str, location: "Any" = None, *, loader: "Any" = None, submodule_search_locations: "Any" = _UNSET
) -> "Any":
    """Return the spec of a module in a file, or None if no loader knows its suffix."""
    if location is None:
        location = _bootstrap._ask(loader, "get_filename", name, "<unknown>")
    else:
        location = _os.fspath(location)
        try:
            location = _path_abspath(location)
        except OSError:
            pass
    if loader is None:
        kinds = [kind for kind, suffixes in _get_supported_file_loaders() if location.endswith(tuple(suffixes))]
        if not kinds:
            return None
        loader = kinds[0](name, location)
    folders = submodule_search_locations
    if folders is _UNSET:
        folders = [] if _bootstrap._ask(loader, "is_package", name, False) else None
    if folders == [] and location:
        folders.append(_path_split(location)[0])
    spec = _bootstrap.ModuleSpec(name, loader, origin=location)
    spec.has_location, spec.submodule_search_locations = True, folders
    return spec


def _bless_my_loader(namespace: object) -> "Any":
    """Return the loader of the module with those globals, and warn if its spec does not agree."""
    if not isinstance(namespace, dict):
        return None
    loader, spec = namespace.get("__loader__"), namespace.get("__spec__", _UNSET)
    named = getattr(spec, "loader", _UNSET)
    if loader is None and spec is not _UNSET and (named is None or named is _UNSET):
        raise (ValueError if spec is None or named is None else AttributeError)("Module globals is missing a __spec__.loader")
    if loader is None:
        return None if spec is _UNSET else named
    if named is None or named is _UNSET:
        _bootstrap._warn("Module globals is missing a __spec__.loader", DeprecationWarning)
    elif named != loader:
        _bootstrap._warn("Module globals; __loader__ != __spec__.loader", DeprecationWarning)
    return loader


def _fix_up_module(namespace: "dict[str, Any]", name: str, path: str, cached: "str | None" = None) -> None:
    """Fill in what a module that was loaded without a spec lacks."""
    spec = namespace.get("__spec__")
    kind = SourcelessFileLoader if path == cached else SourceFileLoader
    loader = namespace.get("__loader__") or (spec.loader if spec else kind(name, path))
    if not spec:
        spec = spec_from_file_location(name, path, loader=loader)
        spec.cached = cached and _path_abspath(cached)
    namespace.update(__spec__=spec, __loader__=loader, __file__=path, __cached__=cached)


class _LoaderBasics:
    """A loader of whatever its get_code() returns."""

    if TYPE_CHECKING:
        get_filename: Any
        get_code: Any

    def is_package(self, fullname: str) -> bool:
        stem = _path_split(self.get_filename(fullname))[1].partition(".")[0]
        return stem == "__init__" != fullname.rpartition(".")[2]

    def create_module(self, spec: object) -> "Any":
        """Leave it to the import system."""

    def exec_module(self, module: "Any") -> None:
        code = self.get_code(module.__name__)
        if code is None:
            raise ImportError(f"cannot load module {module.__name__!r} when get_code() returns None")
        exec(code, module.__dict__)

    def load_module(self, fullname: str) -> "Any":
        return _bootstrap._load_module_shim(self, fullname)


class SourceLoader(_LoaderBasics):
    """A loader of source, which caches its bytecode if it can tell the source's age."""

    if TYPE_CHECKING:
        get_data: Any

    def path_mtime(self, path: str) -> float:
        raise OSError

    def path_stats(self, path: str) -> "dict[str, Any]":
        return {"mtime": self.path_mtime(path)}

    def set_data(self, path: str, data: bytes) -> None:
        """Store nothing."""

    def _cache_bytecode(self, source_path: str, cache_path: str, data: "Any") -> None:
        self.set_data(cache_path, data)

    def get_source(self, fullname: str) -> str:
        path = self.get_filename(fullname)
        try:
            return decode_source(self.get_data(path))
        except OSError as error:
            raise ImportError("source not available through get_data()", name=fullname) from error

    def source_to_code(self, data: "Any", path: "Any", *, _optimize: int = -1) -> "Any":
        return compile(data, path, "exec", dont_inherit=True, optimize=_optimize)

    def _read_cache(self, cache: str, name: str, path: str, stats: "dict[str, Any]") -> "tuple[Any, int]":
        """Return the code in a cache, or None if that is missing, stale or damaged, and its flags."""
        flags = 0
        try:
            data = self.get_data(cache)
            flags = _classify_pyc(data, name, {})
            if not flags & _HASHED:
                _validate_timestamp_pyc(data, stats["mtime"], stats.get("size"), name, {})
            elif {"always": True, "never": False}.get(_imp.check_hash_based_pycs, flags & _CHECKED):
                _validate_hash_pyc(data, _imp.source_hash(_RAW_MAGIC_NUMBER, self.get_data(path)), name, {})
            return _imp._read_pyc(data, path), flags
        except (OSError, ImportError, EOFError):
            return None, flags

    def get_code(self, fullname: str) -> "Any":
        path = self.get_filename(fullname)
        try:
            cache, stats = cache_from_source(path), self.path_stats(path)
        except (NotImplementedError, OSError):
            return self.source_to_code(self.get_data(path), path)
        code, flags = self._read_cache(cache, fullname, path, stats)
        if code is None and type(self) is SourceFileLoader:
            # CPython's bytecode is ours, so its cache serves too. It is never written.
            theirs = ".cpython-313.".join(cache.rsplit(f".{sys.implementation.cache_tag}.", 1))
            code = self._read_cache(theirs, fullname, path, stats)[0]
        if code is not None:
            return code
        source = self.get_data(path)
        code = self.source_to_code(source, path)
        if not sys.dont_write_bytecode:
            if flags & _HASHED:
                data = _code_to_hash_pyc(code, _imp.source_hash(_RAW_MAGIC_NUMBER, source), bool(flags & _CHECKED))
            else:
                data = _code_to_timestamp_pyc(code, stats["mtime"], len(source))
            try:
                self._cache_bytecode(path, cache, data)
            except NotImplementedError:
                pass
        return code


class FileLoader:
    """A loader of one module, from one file."""

    def __init__(self, fullname: str, path: str) -> None:
        self.name, self.path = fullname, path

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.name) ^ hash(self.path)

    def _own(self, name: "str | None") -> str:
        if name not in (None, self.name):
            raise ImportError(f"loader for {self.name} cannot handle {name}", name=name)
        return self.name

    def load_module(self, name: "str | None" = None) -> "Any":
        return _bootstrap._load_module_shim(self, self._own(name))

    def get_filename(self, name: "str | None" = None) -> str:
        self._own(name)
        return self.path

    def get_data(self, path: str) -> "Any":
        with _io.FileIO(str(path)) as file:
            return file.readall()

    def get_resource_reader(self, name: "str | None" = None) -> "Any":
        self._own(name)
        return _bootstrap._gcd_import("importlib.readers").FileReader(self)


class SourceFileLoader(FileLoader, SourceLoader):
    """Loads a .py file."""

    def path_stats(self, path: str) -> "dict[str, Any]":
        status = _os.stat(path)
        return {"mtime": status.st_mtime, "size": status.st_size}

    def _cache_bytecode(self, source_path: str, cache_path: str, data: "Any") -> None:
        self.set_data(cache_path, _imp._seal(data), _mode=_calc_mode(source_path))

    def set_data(self, path: str, data: bytes, *, _mode: int = 0o666) -> None:
        """Write a file, and its folders. A cache that cannot be written is done without."""
        missing = []
        folder = _path_split(path)[0]
        while folder and not _path_isdir(folder):
            missing.append(folder)
            folder = _path_split(folder)[0]
        try:
            for folder in reversed(missing):
                try:
                    _os.mkdir(folder)
                except FileExistsError:  # another process was quicker
                    continue
            _write_atomic(path, data, _mode)
        except OSError as error:
            _bootstrap._verbose_message("could not create {!r}: {!r}", path, error)


class SourcelessFileLoader(FileLoader, _LoaderBasics):
    """Loads a .pyc file of any version that pitu runs."""

    def get_code(self, fullname: str) -> "Any":
        path = self.get_filename(fullname)
        try:
            return _imp._read_pyc(self.get_data(path), None)
        except ImportError as error:
            if " truncated " in f" {error}":
                raise EOFError(f"{path}: {error}") from None
            raise ImportError(f"{path}: {error}", name=fullname, path=path) from None

    def get_source(self, fullname: str) -> None:
        """There is none."""


class ExtensionFileLoader(SourcelessFileLoader):
    """Stands for a C extension, which it refuses to load."""

    def create_module(self, spec: object) -> "Any":
        message = f"{self.path} is a C extension, and pitu runs pure-Python packages only"
        raise ImportError(message, name=self.name, path=self.path)

    exec_module: "Any" = create_module

    def get_code(self, fullname: str) -> None:
        """There is none."""


class AppleFrameworkLoader(ExtensionFileLoader):
    """Stands for a C extension in a framework."""


class WindowsRegistryFinder:
    """Finds nothing, as pitu keeps no modules in the registry."""

    @classmethod
    def find_spec(cls, fullname: str, path: object = None, target: object = None) -> None:
        return None


class _NamespacePath:
    """The __path__ of a namespace package, which follows changes to its parent's."""

    _epoch = 0  # invalidate_caches() starts a new one

    def __init__(self, name: str, path: "list[str]", path_finder: "Callable[..., Any]") -> None:
        self._name, self._path, self._path_finder = name, path, path_finder
        self._basis = self._current_basis()

    def _current_basis(self) -> "tuple[tuple[str, ...], int]":
        parent = self._name.rpartition(".")[0]
        return tuple(sys.modules[parent].__path__ if parent else sys.path), _NamespacePath._epoch

    def _folders(self) -> "list[str]":
        if (basis := self._current_basis()) != self._basis:
            self._basis = basis
            spec = self._path_finder(self._name, basis[0])
            if spec is not None and spec.loader is None and spec.submodule_search_locations:
                self._path = spec.submodule_search_locations
        return self._path

    def __iter__(self) -> "Iterator[str]":
        return iter(self._folders())

    def __len__(self) -> int:
        return len(self._folders())

    def __getitem__(self, index: int) -> str:
        return self._folders()[index]

    def __setitem__(self, index: int, folder: str) -> None:
        self._path[index] = folder

    def append(self, folder: str) -> None:
        self._path.append(folder)

    def __repr__(self) -> str:
        return f"_NamespacePath({self._path!r})"


class NamespaceLoader(_LoaderBasics):
    """The loader of a package that is only folders."""

    def __init__(self, name: str, path: "list[str]", path_finder: "Callable[..., Any]") -> None:
        self._path = _NamespacePath(name, path, path_finder)

    @classmethod
    def _over(cls, path: _NamespacePath) -> "NamespaceLoader":
        loader = cls.__new__(cls)
        loader._path = path
        return loader

    def is_package(self, fullname: str) -> bool:
        return True

    def get_source(self, fullname: str) -> str:
        return ""

    def get_code(self, fullname: str) -> "Any":
        return compile("", "<string>", "exec", dont_inherit=True)

    def exec_module(self, module: object) -> None:
        """There is nothing to run."""

    def get_resource_reader(self, module: object) -> "Any":
        return _bootstrap._gcd_import("importlib.readers").NamespaceReader(self._path)


_NamespaceLoader = NamespaceLoader


class PathFinder:
    """Searches sys.path, or a package's __path__, with the finders that sys.path_hooks make."""

    @staticmethod
    def invalidate_caches() -> None:
        for entry, finder in list(sys.path_importer_cache.items()):
            if finder is None or not entry.startswith("/"):
                del sys.path_importer_cache[entry]
            elif hasattr(finder, "invalidate_caches"):
                finder.invalidate_caches()
        _NamespacePath._epoch += 1
        if metadata := sys.modules.get("importlib.metadata"):
            metadata.MetadataPathFinder.invalidate_caches()

    @staticmethod
    def _path_hooks(entry: str) -> "Any":
        if sys.path_hooks == []:
            _bootstrap._warn("sys.path_hooks is empty", ImportWarning)
        for hook in sys.path_hooks:
            try:
                return hook(entry)
            except ImportError:
                pass
        return None

    @classmethod
    def _path_importer_cache(cls, entry: str) -> "Any":
        try:
            entry = entry or _os.getcwd()
        except FileNotFoundError:
            return None
        if entry not in sys.path_importer_cache:
            sys.path_importer_cache[entry] = cls._path_hooks(entry)
        return sys.path_importer_cache[entry]

    @classmethod
    def _get_spec(cls, fullname: str, path: "Sequence[object]", target: object = None) -> "Any":
        """Return the first module on a path, or else a spec with no loader that lists the folders of that name."""
        namespace = _bootstrap.ModuleSpec(fullname, None, is_package=True)
        for entry in path:
            finder = cls._path_importer_cache(entry) if isinstance(entry, str) else None
            if entry == _library and _imp._own_entry in path:
                # An editor may put the Lib early on the path, but its modules and ours do not mix.
                if (spec := _bootstrap.OwnFinder("").find_spec(fullname)) is not None:
                    return spec
            spec = None if finder is None else finder.find_spec(fullname, target)
            if spec is None:
                continue
            if spec.loader is not None:
                return spec
            if spec.submodule_search_locations is None:
                raise ImportError("spec missing loader")
            namespace.submodule_search_locations += spec.submodule_search_locations
        return namespace

    @classmethod
    def find_spec(cls, fullname: str, path: "Sequence[object] | None" = None, target: object = None) -> "Any":
        spec = cls._get_spec(fullname, sys.path if path is None else path, target)
        if spec.loader is None:
            if not spec.submodule_search_locations:
                return None
            spec.submodule_search_locations = _NamespacePath(fullname, spec.submodule_search_locations, cls._get_spec)
        return spec

    @staticmethod
    def find_distributions(*args: object, **kwargs: object) -> "Any":
        return _bootstrap._gcd_import("importlib.metadata").MetadataPathFinder.find_distributions(*args, **kwargs)


class FileFinder:
    """Finds modules in one folder, whose listing it keeps until the folder changes."""

    def __init__(self, path: str, *loader_details: "tuple[Any, Sequence[str]]") -> None:
        self.path = _os.getcwd() if not path or path == "." else _path_abspath(path)
        self._loaders = [(suffix, loader) for loader, suffixes in loader_details for suffix in suffixes]
        self._path_cache: set[str] = set()
        self.invalidate_caches()

    def __repr__(self) -> str:
        return f"FileFinder({self.path!r})"

    def invalidate_caches(self) -> None:
        self._path_mtime = -1

    def _listing(self) -> "set[str]":
        try:
            if (mtime := _os.stat(self.path).st_mtime) != self._path_mtime:
                self._path_cache, self._path_mtime = set(_os.listdir(self.path)), mtime
        except OSError:
            self._path_cache, self._path_mtime = set(), -1
        return self._path_cache

    def find_spec(self, fullname: str, target: object = None) -> "Any":
        name, listing = fullname.rpartition(".")[2], self._listing()
        base = _path_join(self.path, name)
        candidates: list[tuple[str, Any, list[str] | None]] = []
        if name in listing:
            candidates += [(f"{base}/__init__{suffix}", loader, [base]) for suffix, loader in self._loaders]
        candidates += [(base + suffix, loader, None) for suffix, loader in self._loaders if name + suffix in listing]
        for path, loader, folders in candidates:
            if _path_isfile(path):
                return spec_from_file_location(fullname, path, loader=loader(fullname, path), submodule_search_locations=folders)
        if name not in listing or not _path_isdir(base):
            return None
        portion = _bootstrap.ModuleSpec(fullname, None)
        portion.submodule_search_locations = [base]
        return portion

    @classmethod
    def path_hook(cls, *loader_details: "tuple[Any, Sequence[str]]") -> "Callable[[str], FileFinder]":
        def path_hook_for_FileFinder(path: str) -> FileFinder:
            if _path_isdir(path):
                return cls(path, *loader_details)
            raise ImportError("only directories are supported", path=path)

        return path_hook_for_FileFinder


def _get_supported_file_loaders() -> "list[tuple[Any, list[str]]]":
    # Extensions come last, so that a package which also ships the source gets that.
    return [
        (SourceFileLoader, SOURCE_SUFFIXES),
        (SourcelessFileLoader, BYTECODE_SUFFIXES),
        (ExtensionFileLoader, EXTENSION_SUFFIXES),
    ]


def _archive_hook(path: str) -> "Any":
    """Return the finder for a path into the interpreter, or into a file. Only that imports zipimport."""
    if path.startswith(_imp._own_entry):
        return _bootstrap.OwnFinder(path)
    archive = path
    while archive and not _mode_of(archive):
        archive = _path_split(archive)[0]
    if not _path_isfile(archive) or _imp._is_loading("zipimport"):
        raise ImportError("not a Zip file", path=path)
    sys.path_importer_cache[path] = None  # zipimport's own imports pass this entry by
    try:
        return _bootstrap._gcd_import("zipimport").zipimporter(path)
    finally:
        sys.path_importer_cache.pop(path, None)


def _read_pth_files(folder: str) -> None:
    """Do what the .pth files in a folder of packages say."""
    if not _path_isdir(folder):
        return
    for name in sorted(_os.listdir(folder)):
        if name.endswith(".pth") and not name.startswith("."):
            try:
                with _io.FileIO(_path_join(folder, name)) as file:
                    lines = file.readall().decode().removeprefix("\ufeff").splitlines()
                for line in lines:
                    _follow_pth_line(line.rstrip(), folder)
            except Exception as error:
                print(f"Error processing {_path_join(folder, name)}: {error!r}", file=sys.stderr)


def _follow_pth_line(line: str, sitedir: str) -> None:
    # The code in a .pth file may read "sitedir" from the frame above its own.
    if line.startswith(("import ", "import\t")):
        exec(line, {})
    elif line and not line.startswith("#"):
        entry = line if line.startswith("/") else _path_join(sitedir, line)
        if entry not in sys.path and _mode_of(entry):
            sys.path.append(entry)


def _install(bootstrap: object = None) -> None:
    hooks = [_archive_hook, FileFinder.path_hook(*_get_supported_file_loaders())]
    finders = [_bootstrap.BuiltinImporter, _bootstrap.FrozenImporter, PathFinder]
    vars(sys).update({"meta_path": finders, "path_hooks": hooks, "path_importer_cache": {}} | vars(sys))
    main = getattr(sys.modules.get("__main__"), "__dict__", {})
    if main.get("__loader__", _UNSET) is None:
        path = main.get("__file__", "")
        kind = SourcelessFileLoader if path.endswith(".pyc") else SourceFileLoader
        main["__loader__"] = kind("__main__", path) if path.startswith("/") else _bootstrap.BuiltinImporter
