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
    yield s.rsplit(None, 3), s.rsplit(None, 0), s.split(wrap(" "), 1), s.replace(wrap("a"), wrap("-")), s.replace(wrap("a"), wrap("-"), 9)
    yield s.swapcase(), s.capitalize(), s[1::3], s[::20], s[-2::-3], sorted(set(s)), max(s, default=0), min(s or [0])
    yield [(s.find(s[at:at + 40]), s.rfind(s[at:at + 40]), s.count(s[at:at + 33])) for at in (1, 50)]
    plain = s[:0].join(s.split()).replace(wrap("'"), wrap("")) * 3
    for part in (s.lower(), s.upper(), s.title(), plain[:24], plain[5:14], wrap("7" * len(s)) + s[:1], wrap("Ab" * len(s)) + s[:1]):
        yield part.isalpha(), part.isalnum(), part.isdigit(), part.islower(), part.isupper(), part.istitle()
        if isinstance(s, str):
            yield part.isidentifier(), part.isprintable(), part.isdecimal(), part.isnumeric()
    if isinstance(s, str):
        yield [s.encode(name, errors) for name in ("ascii", "latin-1") for errors in ("ignore", "replace", "xmlcharrefreplace")]
        yield s.casefold(), s.count("é中"), s.translate(str.maketrans("ab\t", "xé ", "z")), [s], {s: s}
    else:
        yield s.decode('ascii', 'replace'), s.hex(':'), s.hex(' ', 3), s.hex('_', -4)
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

# A long needle that nearly matches everywhere.
needle = "a" * 40 + "b" + "a" * 40
print([(text.find(needle), text.rfind(needle), text.count(needle)) for text in ("a" * 9000, ("a" * 900 + "b") * 20)])

# Sums of bytes that share their start.
data, kept = b"", []
for i in range(600):
    data += b"%d," % i
    if i % 7 == 0:
        kept.append(data + b"branch")
    kept.append(data)
print(zlib.crc32(b"".join(kept)), len(data + data))
sums = [b""] * 6
for i in range(3000):
    sums[i % (3 if i < 2000 else 6)] += b"%d," % i
print(zlib.crc32(b"|".join(sums)))
