"""Write a small PNG image, and read its chunks back."""
import array, binascii, io, struct, zlib

def chunk(kind, data):
    return struct.pack(">I4s", len(data), kind) + data + struct.pack(">I", zlib.crc32(kind + data))

rows = [array.array("B", [0, *(x * y % 256 for x in range(32))]) for y in range(16)]
image = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">2I5B", 32, 16, 8, 0, 0, 0, 0))
image += chunk(b"IDAT", zlib.compress(b"".join(row.tobytes() for row in rows), 9)) + chunk(b"IEND", b"")
file = io.BytesIO(image)
print(binascii.hexlify(file.read(8), " "))
while header := file.read(8):
    size, kind = struct.unpack(">I4s", header)
    data, check = file.read(size), int.from_bytes(file.read(4))
    print(kind.decode(), size, f"{check:08x}", sum(zlib.decompress(data)) if kind == b"IDAT" else data.hex())
for attempt in lambda: zlib.decompress(image), lambda: struct.unpack(">I", b"abc"):
    try:
        attempt()
    except (zlib.error, struct.error) as error:
        print(error)
