# bz2 and lzma: round trips, streams from the C libraries, input in pieces, and damaged input.
import bz2
import lzma
import random

rng = random.Random(1)
text = b" ".join(rng.choice([b"red", b"green", b"blue", b"\xe8\0\0\0\0", b"z" * 300]) for _ in range(3000))
for data in b"", b"a", text, rng.randbytes(70_000):
    print(len(data), bz2.decompress(bz2.compress(data, 1)) == data, end=" ")
    for options in {}, {"format": lzma.FORMAT_ALONE}, {"check": lzma.CHECK_SHA256, "preset": 0}:
        print(lzma.decompress(lzma.compress(data, **options)) == data, end=" ")
    print()
for first in lzma.FILTER_DELTA, lzma.FILTER_X86, lzma.FILTER_ARM, lzma.FILTER_IA64:
    print(lzma.decompress(lzma.compress(text, filters=[{"id": first}, {"id": lzma.FILTER_LZMA2}])) == text)

for decompressor, stream in [
    (bz2.BZ2Decompressor(), bytes.fromhex("425a6839314159265359bf92371000000bd1800100400432019400200021a69a99a6a10030498e70e53ae07c0c622f8bb9229c28485fc91b8800")),
    (lzma.LZMADecompressor(), bytes.fromhex("fd377a585a000004e6d6b4460200210116000000742fe5a3e0001d00185d003a1bc00521e50a4d8c928b5ec36640d71d3ca9098c015c00009609b3ed6e08d1ea0001341ebf7ba3611fb6f37d010000000004595a")),
]:
    out = b"".join(decompressor.decompress(stream[i : i + 1], 3) for i in range(len(stream) - 1))
    out += decompressor.decompress(stream[-1:] + b"rest")
    print(out, decompressor.eof, decompressor.unused_data)

for module in bz2, lzma:
    good, refused = module.compress(text[:500]), 0
    for at in range(12, len(good) - 1):
        damaged = bytearray(good)
        damaged[at] ^= 0x55
        try:
            assert module.decompress(damaged) == text[:500]
        except (OSError, ValueError, lzma.LZMAError):
            refused += 1
    print(module.__name__, refused > len(good) // 2)
