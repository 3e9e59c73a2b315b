# zlib gives the very bytes that CPython's does, and reads them in pieces.
import zlib

text = b" ".join(b"%d" % (n * n % 1009 * (n % 7)) for n in range(30000))
for level in range(1, 10):
    stream = zlib.compress(text, level)
    print(level, len(stream), zlib.adler32(stream), zlib.decompress(stream) == text)
for strategy in range(5):
    c = zlib.compressobj(wbits=-12, memLevel=5, strategy=strategy, zdict=text[-500:])
    stream = c.compress(text[:5000]) + c.flush(zlib.Z_SYNC_FLUSH) + c.compress(text[5000:]) + c.flush()
    d = zlib.decompressobj(-12, text[-500:])
    first = d.decompress(stream + b"more", 100)
    print(strategy, zlib.crc32(stream), first + d.decompress(d.unconsumed_tail) == text, d.eof, d.unused_data)
print(zlib.compress(b"abc", 0), zlib.decompress(zlib.compress(b"abc", wbits=31), 47))
good = zlib.compress(b"abc")
for bad in (b"", b"abcd", good[:-1], good[:-1] + b"!", good[:2] + b"\x07"):
    try:
        zlib.decompress(bad)
    except zlib.error as e:
        print(e)
