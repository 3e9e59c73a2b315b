"""The old functions of urllib.parse that cut one piece off a URL. The Lib's modules use them, with an underscore."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _before(text: str, mark: str) -> tuple[str, str | None]:
    head, found, tail = text.partition(mark)
    return head, tail if found else None


def _before_last(text: str, mark: str) -> tuple[str, str | None]:
    head, found, tail = text.rpartition(mark)
    return (head, tail) if found else (text, None)


def _type(url: str) -> tuple[str | None, str]:
    scheme, rest = _before(url, ":")
    return (scheme.lower(), rest) if rest is not None and scheme and "/" not in scheme else (None, url)


def _host(url: str) -> tuple[str | None, str]:
    if not url.startswith("//"):
        return None, url
    host = url[2:].partition("/")[0].partition("?")[0].partition("#")[0]
    rest = url[2 + len(host) :]
    return host, rest if rest[:1] in "/" else "/" + rest


def _port(host: str) -> tuple[str, str | None]:
    name, port = _before_last(host, ":")
    return (host, None) if port is None or port.strip("0123456789") else (name, port or None)


def _numeric_port(host: str, defport: Any = -1) -> tuple[str, Any]:
    name, port = _before_last(host, ":")
    return name, defport if not port else None if port.strip("0123456789") else int(port)


def _to_bytes(url: Any) -> Any:
    if isinstance(url, str) and not url.isascii():
        raise UnicodeError(f"URL {url!r} contains non-ASCII characters")
    return url


_FUNCTIONS: dict[str, Any] = {
    "splittype": _type,
    "splithost": _host,
    "splitport": _port,
    "splitnport": _numeric_port,
    "splituser": lambda host: _before_last(host, "@") if "@" in host else (None, host),
    "splitpasswd": lambda user: _before(user, ":"),
    "splitquery": lambda url: _before_last(url, "?"),
    "splittag": lambda url: _before_last(url, "#"),
    "splitattr": lambda url: (url.split(";")[0], url.split(";")[1:]),
    "splitvalue": lambda attr: _before(attr, "="),
    "to_bytes": _to_bytes,
}


def find(name: str) -> Any:
    """Return a function by its name in urllib.parse. Those without an underscore warn."""
    function = _FUNCTIONS.get(name.removeprefix("_"))
    if function is None:
        raise AttributeError(f"module 'urllib.parse' has no attribute {name!r}")
    advice = f", use urllib.parse.{'parse_qsl' if name == 'splitvalue' else 'urlparse'}() instead" * (name != "to_bytes")

    def deprecated(*args: Any, **kwargs: Any) -> Any:
        import warnings

        warnings.warn(f"urllib.parse.{name}() is deprecated as of 3.8{advice}", DeprecationWarning, 2)
        return function(*args, **kwargs)

    return function if name.startswith("_") else deprecated
