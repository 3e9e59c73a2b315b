"""Random numbers and tokens that are strong enough for passwords and keys."""

from random import SystemRandom

from _hashlib import compare_digest

__all__ = ["SystemRandom", "choice", "compare_digest", "randbelow", "randbits", "token_bytes", "token_hex", "token_urlsafe"]

DEFAULT_ENTROPY = 32  # bytes

_sysrand = SystemRandom()
choice, randbits = _sysrand.choice, _sysrand.getrandbits


def randbelow(exclusive_upper_bound: int) -> int:
    """Return an int from 0 to below the bound."""
    if exclusive_upper_bound > 0:
        return _sysrand._randbelow(exclusive_upper_bound)
    raise ValueError("Upper bound must be positive.")


def token_bytes(nbytes: int | None = None) -> bytes:
    """Return so many random bytes, or a sensible number of them."""
    return _sysrand.randbytes(DEFAULT_ENTROPY if nbytes is None else nbytes)


def token_hex(nbytes: int | None = None) -> str:
    """Return token_bytes in hexadecimal."""
    return token_bytes(nbytes).hex()


def token_urlsafe(nbytes: int | None = None) -> str:
    """Return token_bytes in the base 64 that suits a URL."""
    from base64 import urlsafe_b64encode

    return urlsafe_b64encode(token_bytes(nbytes)).decode().rstrip("=")
