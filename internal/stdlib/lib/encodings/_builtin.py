"""Makes the submodules of the codecs that are built in, from a pair of functions each."""

import codecs
import sys

import _codecs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def define(module: dict[str, Any], name: str, encode: Any, decode: Any, *, text: bool = True, **special: Any) -> None:
    """Fill a module's namespace. special may give, by the name of a class, a base that has its methods."""
    whole = {"encode": staticmethod(encode), "decode": staticmethod(decode)}
    module.update(encode=encode, decode=decode)
    for title, methods in {
        "Codec": whole,
        "IncrementalEncoder": {"encode": lambda self, input, final=False: encode(input, self.errors)[0]},
        "IncrementalDecoder": {"decode": lambda self, input, final=False: decode(input, self.errors)[0]},
        "StreamWriter": whole,
        "StreamReader": whole,
    }.items():
        namespace: Any = {} if title in special else methods
        base = special.get(title) or getattr(codecs, title)
        module[title] = type(title, (base,), namespace | {"__module__": module["__name__"]})
    parts = [module[title] for title in ("StreamReader", "StreamWriter", "IncrementalEncoder", "IncrementalDecoder")]
    module["getregentry"] = lambda: codecs.CodecInfo(encode, decode, *parts, name=name, _is_text_encoding=text)


def _named(module: dict[str, Any], encode: Any, decode: Any) -> tuple[Any, Any]:
    """Have pickle find two functions in the module."""
    for title, function in ("encode", encode), ("decode", decode):
        if hasattr(function, "__code__"):
            function.__module__, function.__name__, function.__qualname__ = module["__name__"], title, title
    return encode, decode


def _resumable(decode_part: Any) -> dict[str, type]:
    """Make the classes for a function of (input, errors, final) that may stop before an incomplete sequence."""

    class Decoder(codecs.BufferedIncrementalDecoder):
        _buffer_decode = staticmethod(decode_part)

    class Reader(codecs.StreamReader):
        def decode(self, input: Any, errors: str = "strict") -> Any:
            return decode_part(input, errors, False)

    return {"IncrementalDecoder": Decoder, "StreamReader": Reader}


def _marked(name: str) -> dict[str, type]:
    """Make the classes for an encoding that starts with a byte order mark."""
    # The codecs for what follows each mark. The first is written, and the number of a state is an index here.
    plain = ["utf_8"] if name == "utf_8_sig" else [name + "_le", name + "_be"]
    marks = ["\ufeff".encode(codec) for codec in plain]
    unknown = len(plain)

    def encode_part(self: Any, input: str, errors: str = "strict") -> tuple[bytes, int]:
        data, self._order = str.encode(input, plain[0] if self._order == 0 else name, errors), 0
        return data, len(input)

    def decode_part(self: Any, input: Any, errors: str = "strict", final: bool = False) -> tuple[str, int]:
        skip = 0
        if self._order == unknown:
            start = bytes(input[: len(marks[0])])
            if start in marks:
                self._order, skip = marks.index(start), len(start)
            elif name == "utf_8_sig":
                if marks[0].startswith(start):
                    return "", 0
                self._order = 0
            else:
                text, used = getattr(_codecs, name + "_decode")(input, errors, final)
                if used >= len(marks[0]):
                    raise UnicodeDecodeError(name.replace("_", "-"), bytes(input), 0, len(start), "Stream does not start with BOM")
                return text, used
        text, used = getattr(_codecs, plain[self._order] + "_decode")(input[skip:], errors, final)
        return text, skip + used

    class Stateful:
        _order = unknown

        def reset(self) -> None:
            super().reset()
            self._order = unknown

    class Encoder(Stateful, codecs.IncrementalEncoder):
        def encode(self, input: str, final: bool = False) -> bytes:
            return encode_part(self, input, self.errors)[0]

        def getstate(self) -> int:
            return self._order

        def setstate(self, state: int) -> None:
            self._order = unknown if state else 0

    class Decoder(Stateful, codecs.BufferedIncrementalDecoder):
        _buffer_decode = decode_part

        def getstate(self) -> tuple[bytes, int]:
            return self.buffer, self._order

        def setstate(self, state: tuple[bytes, int]) -> None:
            self.buffer, self._order = state[0], min(state[1], unknown)

    return {
        "IncrementalEncoder": Encoder,
        "IncrementalDecoder": Decoder,
        "StreamWriter": type("Writer", (Stateful, codecs.StreamWriter), {"encode": encode_part}),
        "StreamReader": type("Reader", (Stateful, codecs.StreamReader), {"decode": decode_part}),
    }


def _multibyte(name: str) -> dict[str, Any]:
    import _codecs_jp
    import _multibytecodec

    codec = _codecs_jp.getcodec(name)  # which knows those of every country
    return {"encode": codec.encode, "decode": codec.decode} | {
        title: type(title, (getattr(_multibytecodec, "Multibyte" + title), getattr(codecs, title)), {"codec": codec})
        for title in ("IncrementalEncoder", "IncrementalDecoder", "StreamReader", "StreamWriter")
    }


def fill(module: dict[str, Any], name: str) -> bool:
    """Fill a module's namespace, if the codec of that name is built in."""
    official, is_multibyte = _codecs._describe(name) or (name.replace("_", "-"), None)
    if is_multibyte is None and name not in ("unicode_escape", "charmap"):
        return False
    if is_multibyte:
        define(module, official, **_multibyte(name))
        return True

    def encode(input: str, errors: str = "strict") -> tuple[bytes, int]:
        return str.encode(input, name, errors or "strict"), len(input)

    def decode(input: Any, errors: str = "strict") -> tuple[str, int]:
        data = input if type(input) is bytes else bytes(memoryview(input))
        return data.decode(name, errors or "strict"), len(data)

    special: dict[str, Any] = {}
    part = getattr(_codecs, name + "_decode", None)
    if name in ("utf_16", "utf_32", "utf_8_sig"):
        special = _marked(name)
    elif name.startswith("utf") or name.endswith("escape"):
        special = _resumable(part)
    elif part is None:
        table = module["decoding_table"] = "".join([bytes([i]).decode(name, "ignore") or "\ufffe" for i in range(256)])
        module["encoding_table"] = _codecs.charmap_build(table)
    functions = getattr(_codecs, name + "_encode", encode), decode if part is None or name.startswith("utf") else part
    define(module, official, *_named(module, *functions), **special)
    return True


def make(name: str) -> Any:
    """Return the new submodule for a codec that is built in or is a transform, or None."""
    module = type(sys)("encodings." + name)
    if name.endswith("_codec") or name in ("rot_13", "undefined"):
        from encodings import _transforms

        found = _transforms.fill(vars(module), name)
    else:
        found = fill(vars(module), name)
    if not found:
        return None
    setattr(sys.modules["encodings"], name, sys.modules.setdefault(module.__name__, module))
    return module
