"""The functions of shutil that make and unpack archives, by way of tarfile and zipfile."""

import os
import sys
from collections import namedtuple
from shutil import ReadError, RegistryError, _get_gid, _get_uid, copyfileobj
from typing import Any

__name__ = "shutil"

_ntuple_diskusage = namedtuple("usage", "total used free")


def _ensure_directory(path: str) -> None:
    os.makedirs(os.path.dirname(path) or os.curdir, exist_ok=True)


def _begin(archive: str, dry_run: bool, logger: Any) -> None:
    if logger is not None:
        logger.info("creating %s", archive)
    if not dry_run:
        _ensure_directory(archive)


def _make_tarball(
    base_name: Any,
    base_dir: Any,
    compress: Any = "gzip",
    verbose: Any = 0,
    dry_run: Any = 0,
    owner: Any = None,
    group: Any = None,
    logger: Any = None,
    root_dir: Any = None,
) -> str:
    import tarfile

    uid, gid = _get_uid(owner), _get_gid(group)

    def owned(info: Any) -> Any:
        if uid is not None:
            info.uid, info.uname = uid, owner
        if gid is not None:
            info.gid, info.gname = gid, group
        return info

    suffix = {None: "", "gzip": "gz", "bzip2": "bz2", "xz": "xz"}[compress]
    archive = f"{os.fspath(base_name)}.tar.{suffix}".removesuffix(".")
    _begin(archive, dry_run, logger)
    if not dry_run:
        with tarfile.open(archive, f"w|{suffix}") as tar:
            tar.add(os.path.join(root_dir or "", base_dir), base_dir, filter=owned)
    return archive if root_dir is None else os.path.abspath(archive)


def _make_zipfile(
    base_name: Any,
    base_dir: Any,
    verbose: Any = 0,
    dry_run: Any = 0,
    logger: Any = None,
    owner: Any = None,
    group: Any = None,
    root_dir: Any = None,
) -> str:
    import zipfile

    archive, top = f"{os.fspath(base_name)}.zip", os.path.join(root_dir or "", base_dir)
    _begin(archive, dry_run, logger)
    if not dry_run:
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
            paths = [top] * (os.path.normpath(base_dir) != ".")
            for folder, folders, files in os.walk(top):
                paths += [os.path.join(folder, name) for name in sorted(folders)]
                paths += filter(os.path.isfile, [os.path.join(folder, name) for name in files])
            for path in paths:
                if not os.path.samefile(path, archive):
                    packed.write(path, os.path.normpath(os.path.relpath(path, root_dir) if root_dir else path))
    return archive if root_dir is None else os.path.abspath(archive)


def _unpack_tarfile(filename: str, extract_dir: str, *, filter: Any = None) -> None:
    import tarfile

    try:
        tar = tarfile.open(filename)
    except tarfile.TarError:
        raise ReadError(f"{filename} is not a compressed or uncompressed tar file") from None
    with tar:
        tar.extractall(extract_dir, filter=filter)


def _unpack_zipfile(filename: str, extract_dir: str) -> None:
    import zipfile

    if not zipfile.is_zipfile(filename):
        raise ReadError(f"{filename} is not a zip file")
    with zipfile.ZipFile(filename) as packed:
        for member in packed.infolist():
            if member.filename[:1] == "/" or ".." in member.filename.split("/"):  # it could land outside
                continue
            path = os.path.join(extract_dir, member.filename)
            _ensure_directory(path)
            if not member.is_dir():
                with packed.open(member) as source, open(path, "wb") as target:
                    copyfileobj(source, target)


_make_tarball.supports_root_dir = _make_zipfile.supports_root_dir = True

# By name: the function, its extra arguments and a description. For unpacking, the extensions come first.
_ARCHIVE_FORMATS: dict[str, Any] = {"zip": (_make_zipfile, [], "ZIP file")}
_UNPACK_FORMATS: dict[str, Any] = {"zip": ([".zip"], _unpack_zipfile, [], "ZIP file")}
for _name, _compression, _extensions in (
    ("tar", None, ".tar"),
    ("gztar", "gzip", ".tar.gz .tgz"),
    ("bztar", "bzip2", ".tar.bz2 .tbz2"),
    ("xztar", "xz", ".tar.xz .txz"),
):
    _description = f"{_compression}'ed tar-file" if _compression else "uncompressed tar file"
    _ARCHIVE_FORMATS[_name] = _make_tarball, [("compress", _compression)], _description
    _UNPACK_FORMATS[_name] = _extensions.split(), _unpack_tarfile, [], _description


def get_archive_formats() -> list[Any]:
    """Return the name and the description of each format that make_archive() knows."""
    return sorted([(name, entry[2]) for name, entry in _ARCHIVE_FORMATS.items()])


def get_unpack_formats() -> list[Any]:
    """Return the name, the extensions and the description of each format that unpack_archive() knows."""
    return sorted([(name, entry[0], entry[3]) for name, entry in _UNPACK_FORMATS.items()])


def register_archive_format(name: str, function: Any, extra_args: Any = None, description: str = "") -> None:
    """Add a format to make_archive(). extra_args are pairs of a keyword and its value."""
    if not callable(function):
        raise TypeError(f"The {function} object is not callable")
    if not isinstance(extra_args or [], (tuple, list)):
        raise TypeError("extra_args needs to be a sequence")
    if not all(isinstance(pair, (tuple, list)) and len(pair) == 2 for pair in extra_args or ()):
        raise TypeError("extra_args elements are : (arg_name, value)")
    _ARCHIVE_FORMATS[name] = function, extra_args or [], description


def register_unpack_format(name: str, extensions: Any, function: Any, extra_args: Any = None, description: str = "") -> None:
    """Add a format to unpack_archive()."""
    for other, entry in _UNPACK_FORMATS.items():
        for extension in set(extensions).intersection(entry[0]):
            raise RegistryError(f'{extension} is already registered for "{other}"')
    if not callable(function):
        raise TypeError("The registered function must be a callable")
    _UNPACK_FORMATS[name] = extensions, function, extra_args or [], description


def unregister_archive_format(name: str) -> None:
    """Take a format from make_archive()."""
    del _ARCHIVE_FORMATS[name]


def unregister_unpack_format(name: str) -> None:
    """Take a format from unpack_archive()."""
    del _UNPACK_FORMATS[name]


def make_archive(
    base_name: Any,
    format: str,
    root_dir: Any = None,
    base_dir: Any = None,
    verbose: Any = 0,
    dry_run: Any = 0,
    owner: Any = None,
    group: Any = None,
    logger: Any = None,
) -> Any:
    """Pack base_dir, which is named from root_dir, and return the archive's path: base_name with an extension."""
    sys.audit("shutil.make_archive", base_name, format, root_dir, base_dir)
    if format not in _ARCHIVE_FORMATS:
        raise ValueError(f"unknown archive format '{format}'")
    pack, extra, _ = _ARCHIVE_FORMATS[format]
    options = dict(dry_run=dry_run, logger=logger, owner=owner, group=group) | dict(extra)
    base_dir = os.curdir if base_dir is None else base_dir
    if root_dir is None:
        return pack(base_name, base_dir, **options)
    if os.stat(root_dir).st_mode >> 12 != 0o4:
        raise NotADirectoryError(20, "Not a directory", root_dir)
    if getattr(pack, "supports_root_dir", False):
        return pack(os.fspath(base_name), base_dir, root_dir=root_dir, **options)
    base_name, before = os.path.abspath(base_name), os.getcwd()
    try:
        if not dry_run:
            os.chdir(root_dir)
        return pack(base_name, base_dir, **options)
    finally:
        os.chdir(before)


def unpack_archive(filename: Any, extract_dir: Any = None, format: Any = None, *, filter: Any = None) -> None:
    """Unpack an archive, by default into the working directory. Its extension tells the format, if that is not given."""
    sys.audit("shutil.unpack_archive", filename, extract_dir, format)
    filename = os.fspath(filename)
    if format is None:
        format = next((name for name, entry in _UNPACK_FORMATS.items() if filename.endswith(tuple(entry[0]))), None)
        if format is None:
            raise ReadError(f"Unknown archive format '{filename}'")
    if format not in _UNPACK_FORMATS:
        raise ValueError(f"Unknown unpack format '{format}'")
    _, unpack, extra, _ = _UNPACK_FORMATS[format]
    options = dict(extra) | ({} if filter is None else {"filter": filter})
    unpack(filename, os.getcwd() if extract_dir is None else os.fspath(extract_dir), **options)
