"""Seeded ints and floats through the conversions that have a short way."""

import random
import zlib

rng = random.Random(3)
checksum = 0
for _ in range(1500):
    a, b = (rng.getrandbits(rng.choice([3, 40, 62, 63, 64, 65, 128, 800, 3000])) * rng.choice([1, -1]) for _ in "ab")
    digits = f"{rng.getrandbits(rng.choice([4, 53, 60, 64])):x}"
    cut = rng.randrange(len(digits) + 1)
    results = (
        (hash(a), -a, -(-a), abs(a), a | b, a ^ b, hex(a), oct(a), bin(a), f"{a:_X}", int(hex(a), 16), int(f"{a:030x}", 16)),
        [round(n, -rng.randrange(22)) for n in (a, a * 5, a // 10 * 10 + 5)],
        (str(a), int(str(a)), int(f"{a:0900}"), str(10 ** (abs(b) % 330)), str(10 ** (abs(b) % 330) - 1), a < b, a == -(-a)),
        [round(x, -rng.randrange(1, 18)) for x in (a % 10**15 / 8, -(b % 200) * 25.0, a % 2**53 + 0.0)],
        a.to_bytes(a.bit_length() // 8 + 1, rng.choice(["big", "little"]), signed=True),
        float.fromhex(f"{digits[:cut]}.{digits[cut:]}p{rng.randrange(-1150, 950)}"),
    )
    checksum = zlib.crc32(repr(results).encode(), checksum)
print(checksum, hash(2**61 - 1), hash(-(2**61) + 2), hash(2**640 - 1), round(25, -1), round(-35, -1), bin(0), hex(2**64))
