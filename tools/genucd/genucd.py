"""Print the tables of internal/ucd, from what the running CPython knows of Unicode."""

import ctypes
import os.path
import sys
import unicodedata
from collections.abc import Iterable
from typing import Any

CODES = range(sys.maxunicode + 1)
BLOCK = 128  # ucd.blockSize
HANGUL = range(0xAC00, 0xD7A4)
# CPython files aliases and named sequences under private-use code points.
ALIASES = range(0xF0000, 0xF0200)
SEQUENCES = range(0xF0200, 0xF1000)
IDEOGRAPH = "CJK UNIFIED IDEOGRAPH-"


def quoted(data: bytes) -> str:
    """Spell data as a Go string literal."""
    plain = set(range(32, 127)) - set(b'"\\')
    return '"' + "".join(chr(b) if b in plain else f"\\x{b:02x}" for b in data) + '"'


def emit_trie(name: str, values: list[int]) -> None:
    """Print a two-level table of 16-bit values, in which equal blocks are shared."""
    blocks: dict[tuple[int, ...], int] = {}
    index = [blocks.setdefault(tuple(values[i : i + BLOCK]), len(blocks)) for i in CODES[::BLOCK]]
    # Adding 0x4141 makes most bytes letters, which keeps the source short.
    for suffix, numbers in ("Index", index), ("Blocks", [v for block in blocks for v in block]):
        data = b"".join(((n + 0x4141) & 0xFFFF).to_bytes(2, "little") for n in numbers)
        print(f"const {name}{suffix} = {quoted(data)}\n")


def emit_list(name: str, kind: str, items: Iterable[str]) -> None:
    """Print an array with one item to a line."""
    print(f"var {name} = [...]{kind}{{", *(item + "," for item in items), "}\n", sep="\n")


def ends_in_final_sigma(prefix: str) -> bool:
    """Report whether a sigma after prefix is taken to end a word."""
    return (prefix + "\u03a3").lower()[-1] == "\u03c2"


def class_record(code: int) -> str:
    """Describe a code point as a ucd.class."""
    c = chr(code)
    mapped = c.lower(), c.upper(), c.title(), c.casefold()
    flags = {
        "alpha": c.isalpha(),
        "decimal": c.isdecimal(),
        "digit": c.isdigit(),
        "numeric": c.isnumeric(),
        "lower": c.islower(),
        "upper": c.isupper(),
        "title": c.istitle() and not c.isupper(),
        "space": c.isspace(),
        "printable": c.isprintable(),
        "idStart": c.isidentifier(),
        "idContinue": ("a" + c).isidentifier(),
        "caseIgnorable": ends_in_final_sigma("A" + c) and not ends_in_final_sigma(c),
    }
    names = " | ".join(name for name, on in flags.items() if on) or "0"
    deltas = ", ".join(str(ord(text[0]) - code) for text in mapped)
    full = "nil"
    if any(len(text) > 1 for text in mapped):
        full = "&[4]string{" + ", ".join(quoted(text.encode()) for text in mapped) + "}"
    return f"{{{names}, {unicodedata.digit(c, -1)}, [4]int32{{{deltas}}}, {full}}}"


def properties_record(db: Any, code: int) -> str:
    """Describe a code point as a ucd.Properties, according to one version."""
    c = chr(code)
    number = db.numeric(c, None)
    return (
        f'{{"{db.category(c)}", "{db.bidirectional(c)}", "{db.east_asian_width(c)}", '
        f"{db.combining(c)}, {db.decimal(c, -1)}, {str(bool(db.mirrored(c))).lower()}, "
        f"{str(number is not None).lower()}, {number or 0}}}"
    )


def emit_records() -> None:
    """Print the character classes and the properties."""
    classes: dict[str, int] = {}
    emit_trie("class", [classes.setdefault(class_record(code), len(classes)) for code in CODES])
    emit_list("classes", "class", classes)
    records: dict[str, int] = {}
    for name, db in ("current", unicodedata), ("old", unicodedata.ucd_3_2_0):
        emit_trie(name, [records.setdefault(properties_record(db, c), len(records)) for c in CODES])
    emit_list("properties", "Properties", records)


def emit_normalisation() -> None:
    """Print the decompositions, the pairs that compose, and what Unicode 3.2 had otherwise."""
    tags = {"": 0}
    data = bytearray(2)
    offsets = [0] * len(CODES)
    pairs, corrections = [], []
    for code in CODES:
        c = chr(code)
        if code in HANGUL or not (fields := unicodedata.decomposition(c).split()):
            continue
        tag = fields.pop(0) if fields[0].startswith("<") else ""
        parts = "".join(chr(int(field, 16)) for field in fields)
        offsets[code] = len(data)
        data += bytes([tags.setdefault(tag, len(tags)), len(parts.encode())]) + parts.encode()
        if not tag and len(parts) == 2 and unicodedata.normalize("NFC", c) == c:
            pairs.append(parts[::-1] + c)
        old = unicodedata.ucd_3_2_0.normalize("NFD", c)
        if old not in (c, unicodedata.normalize("NFD", c)):
            corrections.append(f"{{{code:#x}, {ord(old):#x}}}")
    emit_trie("decomposition", offsets)
    print(f"const decompositions = {quoted(bytes(data))}\n")
    emit_list("decompositionTags", "string", (f'"{tag}"' for tag in tags))
    emit_list("compositions", "[3]rune", ("{" + ", ".join(hex(ord(c)) for c in p) + "}" for p in sorted(pairs)))
    emit_list("corrections", "[2]rune", corrections)


def hidden_names(codes: range) -> list[str]:
    """List the names that only CPython's C interface enumerates."""
    pointer = ctypes.pythonapi.PyCapsule_GetPointer
    pointer.argtypes = [ctypes.py_object, ctypes.c_char_p]
    signature = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_uint32, ctypes.c_char_p, ctypes.c_int, ctypes.c_int)
    pointer.restype = ctypes.POINTER(signature)
    get_name = pointer(vars(unicodedata)["_ucnhash_CAPI"], b"unicodedata._ucnhash_CAPI")[0]
    buffer = ctypes.create_string_buffer(256)
    return [buffer.value.decode() for code in codes if get_name(code, buffer, 255, 1)]


def emit_names() -> None:
    """Print the names in the format that ucd.loadNames reads."""
    entries = []
    ideographs: list[list[int]] = []
    for code in CODES:
        name = unicodedata.name(chr(code), "")
        if name.startswith(IDEOGRAPH):
            if not ideographs or ideographs[-1][1] != code - 1:
                ideographs.append([code, code])
            ideographs[-1][1] = code
        elif name and code not in HANGUL:
            entries.append((name, "=", chr(code)))
    for mark, codes in ("~", ALIASES), ("+", SEQUENCES):
        entries += [(name, mark, unicodedata.lookup(name)) for name in hidden_names(codes)]
    packed, previous = [], ""
    for name, mark, text in sorted(entries):
        shared = len(os.path.commonprefix([previous, name]))
        packed.append(chr(35 + shared) + name[shared:] + mark + ",".join(f"{ord(c):x}" for c in text) + "!")
        previous = name
    print(f"const packedNames = {quoted(''.join(packed).encode('ascii'))}\n")
    emit_list("ideographs", "[2]rune", (f"{{{first:#x}, {last:#x}}}" for first, last in ideographs))


if __name__ == "__main__":
    print("// Code generated by tools/genucd from the Unicode Character Database. DO NOT EDIT.\n\npackage ucd\n")
    print("// Version is the version of Unicode that the tables describe.")
    print(f'const Version = "{unicodedata.unidata_version}"\n')
    emit_records()
    emit_normalisation()
    emit_names()
