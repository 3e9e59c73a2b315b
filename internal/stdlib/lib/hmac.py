"""Keyed hashes that authenticate messages, as RFC 2104 defines them."""

import _hashlib
from _hashlib import compare_digest  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

trans_5C, trans_36 = (bytes([byte ^ pad for byte in range(256)]) for pad in (0x5C, 0x36))
digest_size = None


def _constructor(digestmod: Any) -> Any:
    if isinstance(digestmod, str):
        import hashlib

        return lambda *data: hashlib.new(digestmod, *data)
    return digestmod if callable(digestmod) else digestmod.new


class HMAC:
    """A keyed hash in progress. digestmod is the name of a hash, a function that starts one, or a module."""

    blocksize = 64
    # For a hash of hashlib's there is only _hmac. For any other, _inner and _outer.
    __slots__ = "_hmac", "_inner", "_outer", "block_size", "digest_size"

    def __init__(self, key: Any, msg: Any = None, digestmod: Any = "") -> None:
        if not isinstance(key, (bytes, bytearray)):
            raise TypeError(f"key: expected bytes or bytearray, but got {type(key).__name__!r}")
        if not digestmod:
            raise TypeError("Missing required argument 'digestmod'.")
        try:
            self._init_hmac(key, msg, digestmod)
        except _hashlib.UnsupportedDigestmodError:
            self._init_old(key, msg, digestmod)

    def _init_hmac(self, key: Any, msg: Any, digestmod: Any) -> None:
        self._hmac = whole = _hashlib.hmac_new(key, msg, digestmod)
        self._inner = self._outer = None
        self.block_size, self.digest_size = whole.block_size, whole.digest_size

    def _init_old(self, key: Any, msg: Any, digestmod: Any) -> None:
        start = _constructor(digestmod)
        self._hmac, self._inner, self._outer = None, start(), start()
        size = getattr(self._inner, "block_size", None)
        if size is None or size < 16:
            import warnings

            fault = "No block_size attribute on given digest object; Assuming"
            if size is not None:
                fault = f"block_size of {size} seems too small; using our default of"
            warnings.warn(f"{fault} {self.blocksize}.", RuntimeWarning, 3)
            size = self.blocksize
        self.block_size, self.digest_size = size, self._inner.digest_size
        block = (start(key).digest() if len(key) > size else key).ljust(size, b"\0")
        self._inner.update(block.translate(trans_36))
        self._outer.update(block.translate(trans_5C))
        if msg is not None:
            self.update(msg)

    @property
    def name(self) -> str:
        """Such as 'hmac-sha256'."""
        return self._hmac.name if self._hmac else "hmac-" + self._inner.name

    def update(self, msg: Any) -> None:
        """Hash more of the message."""
        (self._hmac or self._inner).update(msg)

    def copy(self) -> Self:
        """Return a hash in the same state."""
        twin = type(self).__new__(type(self))
        twin._hmac, twin._inner, twin._outer = (part and part.copy() for part in (self._hmac, self._inner, self._outer))
        twin.block_size, twin.digest_size = self.block_size, self.digest_size
        return twin

    def digest(self) -> bytes:
        """Return the hash of the message so far."""
        if self._hmac:
            return self._hmac.digest()
        last = self._outer.copy()
        last.update(self._inner.digest())
        return last.digest()

    def hexdigest(self) -> str:
        """Return the digest in hexadecimal."""
        return self.digest().hex()


def new(key: Any, msg: Any = None, digestmod: Any = "") -> HMAC:
    """Start a keyed hash."""
    return HMAC(key, msg, digestmod)


def digest(key: Any, msg: Any, digest: Any) -> bytes:
    """Return the keyed hash of a whole message."""
    try:
        return _hashlib.hmac_digest(key, msg, digest)
    except _hashlib.UnsupportedDigestmodError:
        return HMAC(key, msg, digest).digest()
