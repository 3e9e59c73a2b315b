"""Secure hashes, and functions that derive keys from passwords."""

import _hashlib
from _blake2 import blake2b, blake2s
from _hashlib import pbkdf2_hmac, scrypt  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PLAIN = "md5 sha1 sha224 sha256 sha384 sha512 sha3_224 sha3_256 sha3_384 sha3_512 shake_128 shake_256".split()
_CONSTRUCTORS = {name: getattr(_hashlib, "openssl_" + name) for name in _PLAIN} | {"blake2b": blake2b, "blake2s": blake2s}
globals().update(_CONSTRUCTORS)

algorithms_guaranteed = set(_CONSTRUCTORS)
algorithms_available = algorithms_guaranteed | set(_hashlib.openssl_md_meth_names)
__all__ = ("new", "algorithms_guaranteed", "algorithms_available", "file_digest", "pbkdf2_hmac")
__all__ += tuple(_CONSTRUCTORS)


# Programs add algorithms here, for new to find.
__builtin_constructor_cache: dict[str, Any] = {}


def __get_builtin_constructor(name: str) -> Any:
    """Return a constructor from the module of its own family, such as _md5."""
    import sys

    known, plain = __builtin_constructor_cache, str.lower(name)
    if name not in known and plain in _CONSTRUCTORS:
        family = "_sha3" if "_" in plain else "_sha2" if len(plain) == 6 else "_" + plain.rstrip("bs")
        if sys.modules.get(family, sys) is not None:
            known[plain] = known[plain.upper()] = getattr(__import__(family), plain)
    if name not in known:
        raise ValueError(f"unsupported hash type {name}")
    return known[name]


def new(name: str, data: Any = b"", **kwargs: Any) -> Any:
    """Start a hash by the name of its algorithm."""
    if isinstance(name, str) and name in _CONSTRUCTORS:
        return _CONSTRUCTORS[name](data, **kwargs)
    try:
        return _hashlib.new(name, data, **kwargs)
    except ValueError:
        pass
    return __get_builtin_constructor(name)(data)


def file_digest(fileobj: Any, digest: Any, /, *, _bufsize: int = 2**18) -> Any:
    """Hash a binary file. digest is the name of an algorithm, or a function that starts a hash."""
    result = new(digest) if isinstance(digest, str) else digest()
    if hasattr(fileobj, "getbuffer"):
        with memoryview(fileobj.getbuffer()) as view:
            result.update(view)
    elif hasattr(fileobj, "readinto") and hasattr(fileobj, "readable") and fileobj.readable():
        view = memoryview(bytearray(_bufsize))
        while size := fileobj.readinto(view):
            result.update(view[:size])
    else:
        raise ValueError(f"'{fileobj!r}' is not a file-like object in binary reading mode.")
    return result
