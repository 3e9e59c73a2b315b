"""Take URLs apart, put them together, and quote their parts.

The functions take str or ASCII bytes, and answer in kind.
"""

from collections import namedtuple

import _urlparse
from _collections import _new_record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = [
    "urlparse", "urlunparse", "urljoin", "urldefrag", "urlsplit", "urlunsplit", "urlencode", "parse_qs", "parse_qsl",
    "quote", "quote_plus", "quote_from_bytes", "unquote", "unquote_plus", "unquote_to_bytes", "DefragResult",
    "ParseResult", "SplitResult", "DefragResultBytes", "ParseResultBytes", "SplitResultBytes",
]  # fmt: skip

# Programs add their own schemes to these lists.
uses_relative = ["", *"ftp http gopher nntp imap wais file https shttp mms prospero rtsp rtsps rtspu sftp".split()]
uses_relative += ["svn", "svn+ssh", "ws", "wss"]
uses_netloc = [*uses_relative, *"telnet snews rsync nfs git git+ssh itms-services".split()]
uses_params = ["", *"ftp hdl prospero http imap https shttp rtsp rtsps rtspu sip sips mms sftp tel".split()]
non_hierarchical = "gopher hdl mailto news telnet wais imap snews sip sips".split()
uses_query = ["", *"http wais imap https shttp mms gopher rtsp rtsps rtspu sip sips".split()]
uses_fragment = ["", *"ftp hdl http gopher news nntp wais https shttp snews file prospero".split()]
scheme_chars = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-."
_ALWAYS_SAFE_BYTES = scheme_chars.replace("+", "_~").encode()
_ALWAYS_SAFE = frozenset(_ALWAYS_SAFE_BYTES)


def clear_cache() -> None:
    """Do nothing, since nothing is cached."""


def _same(result: Any) -> Any:
    return result


def _encoded(result: Any) -> Any:
    return result.encode("ascii", "strict")


def _coerce_args(*args: Any) -> tuple[Any, ...]:
    """Return the arguments as text, and then the function that turns a result back."""
    is_text = isinstance(args[0], str)
    for arg in args:
        if arg and isinstance(arg, str) != is_text:
            raise TypeError("Cannot mix str and non-str arguments")
    return (*args, _same) if is_text else (*[arg.decode("ascii", "strict") if arg else "" for arg in args], _encoded)


class _Text:
    __slots__ = ()

    def encode(self: Any, encoding: str = "ascii", errors: str = "strict") -> Any:
        """Return the same result in bytes."""
        return self._encoded_counterpart._make(part.encode(encoding, errors) for part in self)


class _Bytes:
    __slots__ = ()

    def decode(self: Any, encoding: str = "ascii", errors: str = "strict") -> Any:
        """Return the same result in text."""
        return self._decoded_counterpart._make(part.decode(encoding, errors) for part in self)


class _Located:
    """The parts of a netloc. _marks is the punctuation, as str or as bytes."""

    __slots__ = ()
    __class_getitem__ = classmethod(type(list[int]))

    @property
    def _userinfo(self) -> tuple[Any, Any]:
        at, colon = self._marks[:2]
        credentials, found, _ = self.netloc.rpartition(at)
        name, has_password, password = credentials.partition(colon)
        return name if found else None, password if has_password else None

    @property
    def _hostinfo(self) -> tuple[Any, Any]:
        at, colon, opener, closer, _ = self._marks
        place = self.netloc.rpartition(at)[2]
        if opener in place:
            host, _, rest = place.partition(opener)[2].partition(closer)
            return host, rest.partition(colon)[2] or None
        host, _, port = place.partition(colon)
        return host, port or None

    @property
    def username(self) -> Any:
        """The name before the host, or None."""
        return self._userinfo[0]

    @property
    def password(self) -> Any:
        """The password before the host, or None."""
        return self._userinfo[1]

    @property
    def hostname(self) -> Any:
        """The host in lower case, but for the zone of an IPv6 address; or None."""
        host, percent, zone = self._hostinfo[0].partition(self._marks[4])
        return host.lower() + percent + zone or None

    @property
    def port(self) -> int | None:
        """The port, or None."""
        if (text := self._hostinfo[1]) is None:
            return None
        if not (text.isascii() and text.isdigit()):
            raise ValueError(f"Port could not be cast to integer value as {text!r}")
        if int(text) > 65535:
            raise ValueError("Port out of range 0-65535")
        return int(text)


class ResultBase(_Located, _Text):
    """The base of the results in text that have a netloc."""

    __slots__ = ()
    _marks = tuple("@:[]%")


class _LocatedBytes(_Located, _Bytes):
    __slots__ = ()
    _marks = b"@", b":", b"[", b"]", b"%"


def _results(name: str, fields: str, bases: tuple[type, type], geturl: Callable[[Any], Any]) -> tuple[Any, Any]:
    """Make a named tuple of text, and its twin of bytes."""
    record: Any = namedtuple(name, fields)
    body = {"__slots__": (), "__module__": __name__, "__doc__": record.__doc__, "geturl": geturl}
    text, data = type(name, (record, bases[0]), body), type(name + "Bytes", (record, bases[1]), body)
    text._encoded_counterpart, data._decoded_counterpart = data, text
    return text, data


def _refragment(parts: Any) -> Any:
    url, fragment = parts
    return url + ("#" if isinstance(url, str) else b"#") + fragment if fragment else url


DefragResult, DefragResultBytes = _results("DefragResult", "url fragment", (_Text, _Bytes), _refragment)
SplitResult, SplitResultBytes = _results(
    "SplitResult", "scheme netloc path query fragment", (ResultBase, _LocatedBytes), lambda self: urlunsplit(self)
)
ParseResult, ParseResultBytes = _results(
    "ParseResult", "scheme netloc path params query fragment", (ResultBase, _LocatedBytes), lambda self: urlunparse(self)
)


def _check_location(netloc: str) -> None:
    if (bracketed := "[" in netloc) != ("]" in netloc):
        raise ValueError("Invalid IPv6 URL")
    if bracketed:
        host = netloc.partition("[")[2].partition("]")[0]
        version, _, rest = host[1:].partition(".")
        if host.startswith("v"):
            if not (version and rest) or version.strip("0123456789abcdefABCDEF"):
                raise ValueError("IPvFuture address is invalid")
        elif not _urlparse.is_ipv6(host):
            if host.count(".") == 3 and _urlparse.is_ipv6("::" + host):
                raise ValueError("An IPv4 address cannot be in brackets")
            raise ValueError(f"{host!r} does not appear to be an IPv4 or IPv6 address")
    if not netloc.isascii():
        from unicodedata import normalize

        # IDNA would turn some characters into punctuation that ends the host elsewhere.
        if set("/?#@:") & set(normalize("NFKC", "".join(c for c in netloc if not c.isascii()))):
            raise ValueError(f"netloc '{netloc}' contains invalid characters under NFKC normalization")


def urlsplit(url: Any, scheme: Any = "", allow_fragments: bool = True) -> Any:
    """Cut a URL into scheme://netloc/path?query#fragment. scheme is the one to assume."""
    if not (isinstance(url, str) and isinstance(scheme, str)):
        url, scheme, restore = _coerce_args(url, scheme)
        return restore(urlsplit(url, scheme or "", allow_fragments))
    parts = _urlparse.split(url, scheme, allow_fragments)
    _check_location(parts[1])
    return _new_record(SplitResult, *parts)


def _splitparams(path: str) -> tuple[str, str]:
    cut = path.find(";", path.rfind("/") + 1)
    return (path, "") if cut < 0 else (path[:cut], path[cut + 1 :])


def urlparse(url: Any, scheme: Any = "", allow_fragments: bool = True) -> Any:
    """Cut a URL into scheme://netloc/path;params?query#fragment."""
    if not isinstance(url, str):
        url, scheme, restore = _coerce_args(url, scheme)
        return restore(urlparse(url, scheme, allow_fragments))
    scheme, netloc, path, query, fragment = urlsplit(url, scheme, allow_fragments)
    path, params = _splitparams(path) if ";" in path and scheme in uses_params else (path, "")
    return _new_record(ParseResult, scheme, netloc, path, params, query, fragment)


def urlunsplit(components: Any) -> Any:
    """Join what urlsplit cut, leaving out the marks of empty parts."""
    scheme, netloc, path, query, fragment, restore = _coerce_args(*components)
    return restore(_assemble(scheme, netloc, path or "", query, fragment))


def _assemble(scheme: str, netloc: str, path: str, query: str, fragment: str) -> str:
    if netloc:
        path = f"//{netloc}/{path}" if path[:1] not in "/" else f"//{netloc}{path}"
    elif path[:2] == "//" or scheme and scheme in uses_netloc and path[:1] in "/":
        path = "//" + path
    return f"{scheme + ':' if scheme else ''}{path}{'?' + query if query else ''}{'#' + fragment if fragment else ''}"


def urlunparse(components: Any) -> Any:
    """Join what urlparse cut."""
    scheme, netloc, path, params, query, fragment, restore = _coerce_args(*components)
    return restore(_assemble(scheme, netloc, f"{path};{params}" if params else path or "", query, fragment))


def _resolve(base: str, path: str) -> str:
    """Follow a path from the folder of another, as RFC 3986 does in 5.2."""
    steps = path.split("/")
    if steps[0]:
        steps[:0] = base.split("/")[:-1] if base else [""]
        steps[1:-1] = filter(None, steps[1:-1])
    reached: list[str] = []
    for step in steps:
        if step == "..":
            del reached[-1:]
        elif step != ".":
            reached.append(step)
    return "/".join(reached + [""] * (steps[-1] in (".", ".."))) or "/"


def urljoin(base: Any, url: Any, allow_fragments: bool = True) -> Any:
    """Return where a link, perhaps a relative one, leads from a page."""
    if not base or not url:
        return base or url
    base, url, restore = _coerce_args(base, url)
    page = urlparse(base, "", allow_fragments)
    scheme, netloc, path, params, query, fragment = link = urlparse(url, page.scheme, allow_fragments)
    if scheme != page.scheme or scheme not in uses_relative:
        return restore(url)
    if scheme in uses_netloc:
        if netloc:
            return restore(urlunparse(link))
        netloc = page.netloc
    if path or params:
        path = _resolve(page.path, path or "./")
    else:
        path, params, query = page.path, page.params, query or page.query
    return restore(_assemble(scheme, netloc, f"{path};{params}" if params else path, query, fragment))


def urldefrag(url: Any) -> Any:
    """Return a URL without its fragment, and the fragment."""
    url, restore = _coerce_args(url)
    if "#" not in url:
        return restore(DefragResult(url, ""))
    *parts, fragment = urlparse(url)
    return restore(DefragResult(urlunparse([*parts, ""]), fragment))


def unquote_to_bytes(string: Any) -> bytes:
    """Replace each %XX with its byte."""
    string.split  # noqa: B018 - other objects get the AttributeError that callers catch
    return _urlparse.unquote_bytes(string.encode() if isinstance(string, str) else string)


def unquote(string: Any, encoding: str | None = "utf-8", errors: str | None = "replace") -> str:
    """Replace each run of %XX with the characters that it encodes."""
    if isinstance(string, bytes):
        return unquote_to_bytes(string).decode(encoding or "utf-8", errors or "replace")
    if "%" not in string:
        string.split  # noqa: B018
        return string
    return _urlparse.unquote_text(string, encoding or "utf-8", errors or "replace")


def unquote_plus(string: str, encoding: str = "utf-8", errors: str = "replace") -> str:
    """Like unquote, but a plus sign is a space, as in a form."""
    return unquote(string.replace("+", " "), encoding, errors)


def parse_qsl(
    qs: Any, keep_blank_values: bool = False, strict_parsing: bool = False, encoding: str = "utf-8",
    errors: str = "replace", max_num_fields: int | None = None, separator: Any = "&",
) -> list[tuple[Any, Any]]:  # fmt: skip
    """List the names and values of a query."""
    if not separator or not isinstance(separator, (str, bytes)):
        raise ValueError("Separator must be of type string or bytes.")
    if not qs:
        return []
    if is_text := isinstance(qs, str):
        equals, separator = "=", separator if isinstance(separator, str) else separator.decode("ascii")
    else:
        qs = bytes(memoryview(qs))
        equals, separator = b"=", separator.encode("ascii") if isinstance(separator, str) else separator
    if max_num_fields is not None and qs.count(separator) >= max_num_fields:
        raise ValueError("Max number of fields exceeded")
    pairs: list[tuple[Any, Any]] = []
    for field in qs.split(separator):
        name, found, value = field.partition(equals)
        if strict_parsing and not found:
            raise ValueError(f"bad query field: {field!r}")
        if not (value or field and keep_blank_values):
            continue
        if is_text:
            pairs.append((unquote_plus(name, encoding, errors), unquote_plus(value, encoding, errors)))
        else:
            pairs.append((unquote_to_bytes(name.replace(b"+", b" ")), unquote_to_bytes(value.replace(b"+", b" "))))
    return pairs


def parse_qs(
    qs: Any, keep_blank_values: bool = False, strict_parsing: bool = False, encoding: str = "utf-8",
    errors: str = "replace", max_num_fields: int | None = None, separator: Any = "&",
) -> dict[Any, list[Any]]:  # fmt: skip
    """Map each name in a query to the list of its values."""
    fields: dict[Any, list[Any]] = {}
    for name, value in parse_qsl(qs, keep_blank_values, strict_parsing, encoding, errors, max_num_fields, separator):
        fields.setdefault(name, []).append(value)
    return fields


def quote_from_bytes(bs: Any, safe: Any = "/") -> str:
    """Write bytes as %XX, except letters, digits, _.-~ and those in safe."""
    if not isinstance(bs, (bytes, bytearray)):
        raise TypeError("quote_from_bytes() expected bytes")
    return _urlparse.quote(bs, safe if isinstance(safe, str) else bytes(safe).decode("latin-1")) if bs else ""


def quote(string: Any, safe: Any = "/", encoding: str | None = None, errors: str | None = None) -> str:
    """Like quote_from_bytes, but text is first encoded, by default as UTF-8."""
    if isinstance(string, str):
        string = string.encode(encoding or "utf-8", errors or "strict")
    elif encoding is not None or errors is not None:
        raise TypeError(f"quote() doesn't support '{'errors' if encoding is None else 'encoding'}' for bytes")
    return quote_from_bytes(string, safe)


def quote_plus(string: Any, safe: Any = "", encoding: str | None = None, errors: str | None = None) -> str:
    """Like quote, but a space becomes a plus sign, as in a form."""
    return quote(string, safe + " " if isinstance(safe, str) else [*safe, 32], encoding, errors).replace(" ", "+")


def urlencode(
    query: Any, doseq: bool = False, safe: Any = "", encoding: str | None = None, errors: str | None = None,
    quote_via: Any = quote_plus,
) -> str:  # fmt: skip
    """Make a query of a mapping or a sequence of pairs. With doseq, each item of a value that is a sequence gets a field."""

    def quoted(x: Any) -> str:
        if isinstance(x, bytes):
            return quote_via(x, safe)
        return quote_via(x if doseq and isinstance(x, str) else str(x), safe, encoding, errors)

    if hasattr(query, "items"):
        query = query.items()
    else:
        try:
            if len(query) and not isinstance(query[0], tuple):
                raise TypeError
        except TypeError as error:
            raise TypeError("not a valid non-string sequence or mapping object") from error
    fields = []
    for key, value in query:
        start = quoted(key) + "="
        if doseq and not isinstance(value, (str, bytes)) and hasattr(type(value), "__len__"):
            fields += [start + quoted(item) for item in value]
        else:
            fields.append(start + quoted(value))
    return "&".join(fields)


def unwrap(url: Any) -> str:
    """Take a URL out of <URL:...>."""
    text = str(url).strip()
    if text[:1] + text[-1:] == "<>":
        text = text[1:-1].strip()
    return text.removeprefix("URL:").strip()


def __getattr__(name: str) -> Any:
    if "split" not in name and "to_bytes" not in name:
        raise AttributeError(f"module 'urllib.parse' has no attribute {name!r}")
    from urllib import _pieces

    return _pieces.find(name)
