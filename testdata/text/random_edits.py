"""Seeded texts through the methods that work on many bytes at a time."""

import random
import zlib

rng = random.Random(8)
PIECES = [*"abAB z\t\t\n\r\v\f\x1c\x1f\x00'\\1", "\r\n", "ab", "word", "a longer word", "abc"]
WIDE = [*"éÉñ中ßΣσİŉǅɐ\x85\u2028\u3000\U00010400\ud800"]


def results(s, wrap):
    yield s.split(), s.rsplit(), s.split(wrap("a")), s.splitlines(), s.splitlines(True), s.partition(wrap("b"))
    yield s.lower(), s.upper(), s.title(), s * 2, s[::-1]
    yield [s.count(wrap(part)) for part in ("ab", "aa", "abc", "aba", "word", "\r\n", " a")]
    yield [s.expandtabs(size) for size in (-1, 0, 1, 3, 8, 11)]
    if isinstance(s, str):
        yield s.casefold(), s.count("é中"), s.translate(str.maketrans("ab\t", "xé ", "z")), [s], {s: s}
    else:
        yield s.hex(), memoryview(s)[1::2].tolist(), list(memoryview(s)[2:]), bytes(list(s))


for name, pieces, wrap in [
    ("ASCII", PIECES, str),
    ("wide", PIECES + WIDE, str),
    ("bytes", PIECES + WIDE[:4], str.encode),
    ("bytearray", PIECES, lambda text: bytearray(text, "ascii")),
]:
    checksum = 0
    for _ in range(400):
        text = wrap("".join(rng.choices(pieces, k=rng.choice([0, 1, 2, 5, 12, 40, 200]))))
        checksum = zlib.crc32(ascii(list(results(text, wrap))).encode(), checksum)
    print(name, checksum)

# Equal parts of a bytearray are separate objects.
first, second = bytearray(b"x x").split()
first[0] = 33
print(first, second, "a\0 a\0\0 a\0\0\0 aaaaaaaa aaaaaaaaa".split())
