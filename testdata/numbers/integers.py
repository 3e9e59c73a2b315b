# Every operator, on operands around each size at which the representation changes.
from binascii import crc32

edges = [0, 1, 2, 3, 10, 63, 64, 65, 127, 128, 6364136223846793005, 3**50, 3**80, 7**300]
for bits in (31, 53, 63, 64, 65, 127, 128, 192, 704, 1024):
    edges += [2**bits - 1, 2**bits, 2**bits + 1]
edges += [-n for n in edges]


def attempt(f, *args):
    try:
        return f(*args)
    except Exception as e:
        return e


for text in "a+b a-b a*b a//b a%b divmod(a,b) a/b a&b a|b a^b a>>b a<<b%200 a<b a==b a**(b%5) pow(a,b,1000003) pow(7,a,b) a+0.5 a<b*1.0 round(a,-(b%40))".split():
    f = eval("lambda a, b: " + text)
    print(text, crc32(repr([attempt(f, a, b) for a in edges for b in edges]).encode()))
for text in "-a ~a abs(a) hash(a) float(a) int(str(a)) int(hex(a),0) a.bit_length() a.bit_count() a.to_bytes(16,signed=True) int.from_bytes(a.to_bytes(200,'little',signed=True),'little',signed=True)".split():
    f = eval("lambda a: " + text)
    print(text, crc32(repr([attempt(f, a) for a in edges]).encode()))

for args in [(" -1_000\n",), ("١٢",), ("0x_f", 0), ("010", 0), ("0_0", 0), ("1__0",), ("",), (b"z", 36), ("1", 1), (1.5, 10), (None,), ("9" * 4301,), (1e400,)]:
    print(repr(attempt(int, *args)))
print(attempt(str, 10**4300), 1 / 2**1074, 3 / 2**1076, 1 / 2**1075, 2**-1, (-1) ** 2**70)


class Counter(int):
    def __radd__(self, other):
        return "reflected"


print(1 + Counter(2), Counter(2) * 3, Counter(2**70) - 1, type(+Counter(1)), True & True, True | 2, True + True)
