# Seeded inputs that fall on both sides of the modules' shortcuts. Each line is a checksum of the results.
import contextvars, csv, gzip, io, os, random, string, unicodedata, weakref, zlib
from collections import Counter
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal

rng = random.Random(5)


def check(title, function, inputs):
    results = []
    for item in inputs:
        try:
            results.append(function(item))
        except Exception as error:
            results.append(f"{type(error).__name__} {error}")
    print(title, zlib.crc32(ascii(results).encode()))


def texts(alphabet, count=300, longest=12):
    return ["".join(rng.choices(alphabet, k=rng.randrange(longest))) for _ in range(count)]


lines = texts(['a', 'bc', ',', ',', '"', '","', '\n', '\r\n', ' ', '\\', 'é'], 1500)
for options in {}, {"strict": True}, {"escapechar": "\\", "doublequote": False}, {"quoting": csv.QUOTE_ALL, "delimiter": " "}:
    check("csv.reader", lambda text: list(csv.reader(io.StringIO(text, newline=""), **options)), lines)
for delimiter in ",.-e":
    csv.writer(out := io.StringIO(), delimiter=delimiter).writerow([-1, 2.5, 1e100, True, 2**70])
    print(repr(out.getvalue()))
for form in "NFC", "NFD", "NFKC", "NFKD":
    check(form, lambda text: unicodedata.normalize(form, text), texts("ae<\u0301\u0323\u0338é\u1100\u1161\u11a8ﬁ\u212b"))
for name in "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp037", "mac-arabic", "KOI8_R":
    check(name, lambda text: text.encode(name), texts("ab (é€ж\ud800😀", longest=5))
    check(name, lambda text: text.encode(name, "replace").decode(name), texts("ab (é€ж😀"))
    check(name, lambda text: text.encode("latin-1").decode(name), texts("a\0\0\x81\xd8\xdc\xe9"))
check("relpath", lambda pair: os.path.relpath(*pair), [("/" + a, "/" + b) for a, b in zip(texts(["a", "/", "..", "b/"]), texts(["a", "/", "b/"]))])
check("int", lambda text: int(text, 16), texts("0123456789abcDEF" * 9 + "_g", longest=40))
check("sum", sum, [rng.choices([1, True, -7, 2**62, 0.5, 2**70], [9, 9, 9, 9, 1, 1], k=6) for _ in range(200)])
start = datetime(2024, 1, 1)
kinds = [
    lambda n: Decimal(n).scaleb(-2), lambda n: Decimal(n).scaleb(n % 2), lambda n: Decimal(n * 10**18), lambda n: Decimal("-0") * n,
    lambda n: date.fromordinal(700000 + n * 20), lambda n: start + timedelta(hours=n * 7, microseconds=n),
    lambda n: start.replace(tzinfo=timezone(timedelta(hours=n)) if n % 2 else UTC), lambda n: start.replace(tzinfo=UTC if n > 8 else None),
]
check("sort", lambda make: sorted([(make(rng.randint(-9, 9)), i % 3) for i in range(40)], reverse=True), kinds[:-1] * 3)
check("sort", lambda make: sorted([make(rng.randint(-9, 9)) for _ in range(40)]), kinds * 3)
check("most_common", lambda text: [Counter(text).most_common(n) for n in (-1, 0, 1, 3, 20, 99)], texts(string.ascii_letters, 60, 200))
packed = gzip.compress(b"some text " * 50, mtime=0)
check("gzip", gzip.decompress, [b"", packed, packed * 2, packed + b"\0", packed + b"x", packed[:-1], packed[:-5] + b"?" + packed[-4:]])

variables = [contextvars.ContextVar(f"v{i}") for i in range(20)]
contexts = [contextvars.Context()]


def change(step):
    context, variable = rng.choice(contexts), rng.choice(variables)
    token = context.run(variable.set, step)
    if step % 7 == 0:
        contexts.append(context.copy())
    if step % 3 == 0:
        context.run(variable.reset, token)
    return [context.get(v) for v in variables], step % 25 or (len(context), sorted(context.values()))


check("contextvars", change, range(600))


class Unequal:
    __hash__ = object.__hash__
    __eq__ = lambda self, other: False


key, twin = frozenset([1]), frozenset([1.0])
table = weakref.WeakKeyDictionary({key: 1})
print(table[twin], twin in table, 1 in table, table.pop(twin), len(table))
odd = Unequal()
table[odd] = 2
print(table.get(odd), odd in table)
