# Seeded inputs around the limits of the shortcuts for short numbers, words of text and runs of items.
import binascii, copy, csv, decimal, fnmatch, functools, hashlib, io, itertools, operator, pprint, random, string, struct, textwrap, zlib
from array import array
from collections import OrderedDict, namedtuple
from datetime import datetime
from decimal import Decimal

rng = random.Random(11)


def check(title, function, make, count=1500):
    results = []
    for _ in range(count):
        inputs = make()
        try:
            results.append(function(*inputs))
        except Exception as error:
            results.append(type(error).__name__)
    print(title, zlib.crc32(ascii(results).encode()))


def number():
    size = rng.choice([1, 1, 2, 3, 5, 9, 18, 19, 20, 28, 37, 38, 39])
    digits = rng.choice(["".join(rng.choices("0123456789", k=size)), "9" * size, "5".ljust(size, "0"), str(2**64 + rng.randint(-2, 2))])
    return Decimal(f"{rng.choice('+-')}{digits}E{rng.choice([0, 0, -1, -2, -2, -7, -18, -19, -20, 3, -95, 95])}")


def context():
    rounding = getattr(decimal, "ROUND_" + rng.choice("UP DOWN CEILING FLOOR HALF_UP HALF_DOWN HALF_EVEN 05UP".split()))
    limit = rng.choice([99, 999999])
    return decimal.Context(rng.choice([1, 3, 9, 19, 20, 28, 28, 35, 37, 40]), rounding, -limit, limit, traps=[], clamp=rng.randint(0, 1))


def flagged(function):
    def run(c, *args):
        with decimal.localcontext(c) as c:
            return str(function(*args)), sorted(flag.__name__ for flag, on in c.flags.items() if on)

    return run


for title, function in {
    "add": lambda a, b: a + b,
    "subtract": lambda a, b: (a - b, a - a, 3 - a),
    "multiply": lambda a, b: a * b,
    "divide": lambda a, b: a / b,
    "quantize": lambda a, b: a.quantize(b),
    "sqrt": lambda a, b: (abs(a).sqrt(), (b * b).sqrt()),
    "compare": lambda a, b: (a < b, a == b),
    "format": lambda a, b: (f"{a:,.2f} {b:.0f} {a:.9f} {a:f} {a:08.1f}", str(b)),
}.items():
    check(title, flagged(function), lambda: (context(), number(), number()))


def text(alphabet, longest=40):
    return "".join(rng.choices(alphabet, k=rng.randint(0, rng.choice([2, 9, longest]))))


check("parse", Decimal, lambda: [text("0123456789990.-", 22)])

ALPHABETS = "ab \n", "aB9 \t\r\n\x1c@[`{", "aΣßǅé中 \x85\u2028\u3000\n\tZ😀"


def texts():
    alphabet = rng.choice(ALPHABETS)
    strings = text(alphabet, 500), text(alphabet, 3)[:3], text(alphabet, 20)
    kind = rng.choice([str, str, bytes, bytearray])
    return [*(s if kind is str else kind(s.encode()) for s in strings), rng.choice([-1, 0, 1, 3, 15, 16, 17, 30, 31, 32, 62])]


def sized(*results):
    return [(result, len(result)) for result in results]


for title, function in {
    "case": lambda s, *_: sized(s.lower(), s.upper(), s.title(), s.swapcase(), s.capitalize()),
    "classes": lambda _, s, *__: (s.islower(), s.isupper(), s.istitle(), s.isalpha(), s.isspace()),
    "search": lambda s, sub, long, n: (s.find(sub), s.rfind(sub), s.count(sub), s.find(s[n : n + 9]), s.rfind(long), s.find(sub, n)),
    "replace": lambda s, old, new, n: sized(s.replace(old, new, n), s.replace(old, old[:1])),
    "fields": lambda s, _, __, n: (s.split(None, n), s.rsplit(None, n), s.splitlines(), s.splitlines(True)),
    "split": lambda s, sep, _, n: (s.split(sep, n), s.rsplit(sep, n), s.partition(sep), s.rpartition(sep)),
    "strip": lambda s, chars, *_: sized(s.strip(), s.lstrip(), s.strip(chars), s.rstrip(chars)),
    "join": lambda s, sep, long, _: sized(sep.join(s.split()), long.join(s.splitlines()), sep.join([s[:0], s[:0]])),
    "shape": lambda s, sub, _, n: sized(s.expandtabs(n), sub.center(n), sub.zfill(n), sub * n, s[::-1], s + sub),
}.items():
    check(title, function, texts, 400)

check("utf-8", lambda b: sized(b.decode()), lambda: [b"".join(rng.choices([b"abc", "é".encode(), "中".encode(), b"\xc1\x80", b"\xc3", b"\xa9", b"\xed\xa0\x80"], [40, 40, 5, 1, 1, 1, 1], k=14))])
check("hex", lambda s: (b := bytes.fromhex(s), b.hex()), lambda: [text("0123456789abcdefABCDEF" * 9 + " /:`gG@", 30)])
check("csv", lambda s: list(csv.reader(io.StringIO(s, newline=""))), lambda: [text('ab,,""\n\ré')])
check("struct", struct.pack, lambda: ("<" + rng.choice("bBhHiIqQ"), rng.choice([1, -1]) * 2 ** rng.choice([0, 7, 8, 15, 16, 31, 32, 62, 63]) - rng.randint(0, 1)))


def pipeline():
    items = rng.choices([1, 2, 2**62, 0.5, True, "x"], [60, 60, 1, rng.randint(0, 60), 1, 1], k=rng.randint(0, 300))
    first = it = rng.choice([iter(items), iter(range(5, 400, 3)), itertools.count(rng.choice([0, 2**63 - 90])), iter(array("h", range(99))), map(operator.mul, items, items[::-1])])
    for _ in range(rng.randint(0, 2)):
        it = rng.choice([itertools.chain(it, items), itertools.accumulate(it), itertools.islice(it, rng.randint(0, 70), None, rng.randint(1, 3))])
    return first, itertools.islice(it, rng.randint(0, 200)), rng.choice([list, sum, max, all])


def drain(first, it, consume):
    try:
        result = consume(it)
    except TypeError:
        result = None
    return result, next(first, None), next(it, None)


check("runs", drain, pipeline, 600)


def caches(size, keys):
    misses, table = [], OrderedDict()
    cached = functools.lru_cache(size)(misses.append)
    for key in keys:
        cached(key)
        table[key] = key
        table.move_to_end(key)
        if len(table) > size:
            table.popitem(last=False)
    return misses, cached.cache_info(), table


check("caches", caches, lambda: (rng.choice([1, 2, 5, 20]), rng.choices(range(30), k=200)), 40)


def stream(start, steps):
    file, seen = io.StringIO(start), []
    for step, n in steps:
        seen.append([lambda: file.write("é" * n), lambda: file.seek(n), lambda: file.truncate(n), file.getvalue, lambda: file.seek(0, 2)][step]())
    return start, seen, file.getvalue()


check("StringIO", stream, lambda: (text("ab", 600), [(rng.randrange(5), rng.choice([0, 1, 5, 300])) for _ in range(12)]), 150)
Point = namedtuple("Point", "x y")
print(Point(1, 2), type("Tagged", (Point,), {})(3, 4).__dict__)


def packing(data, level, step):
    packed, stream = zlib.compress(data, level), zlib.decompressobj()
    parts = [stream.decompress(packed[: len(packed) // 2], step)]
    parts.append(stream.copy().decompress(stream.unconsumed_tail + packed[len(packed) // 2 :]))
    return packed, zlib.decompress(packed) == data == b"".join(parts), zlib.adler32(data)


check("zlib", packing, lambda: ((text("aab\xff", 900) + text("abcdefgh", 3000)).encode() * rng.choice([1, 1, 60]), rng.randint(1, 9), rng.randint(1, 999)), 150)
check("base64", lambda b, flaw: (spelt := binascii.b2a_base64(b), binascii.a2b_base64(spelt[:21] + flaw + spelt[21:])), lambda: (rng.randbytes(rng.randint(0, 150)), rng.choice([b"", b"", b"\n", b"=", b"!"])), 400)
check("blake2b", lambda b, n: hashlib.blake2b(b, digest_size=n).copy().hexdigest(), lambda: (rng.randbytes(rng.randint(0, 300)), rng.randint(1, 64)), 30)
check("utf-16", lambda s: (b := s.encode("utf-16"), b.decode("utf-16")), lambda: [text(["abc", "d", "é", "Ā", "中", "\ud7ff", "\ue000", "😀"][: rng.randint(1, 8)], 90)], 400)
check("one byte", lambda b, name: b.decode(name, "replace"), lambda: (rng.randbytes(rng.choice([9, 1500])), rng.choice(["latin-1", "cp1252", "koi8-r"])), 30)
check("words", lambda s, *_: (textwrap.indent(s, "é "), string.capwords(s)), lambda: [text(rng.choice(ALPHABETS), 300)], 200)
check("fnmatch", fnmatch.fnmatchcase, lambda: (text("ab*?", 4)[:5], text("ab**?", 4)[:5]))


def nested(depth=3):
    items = [nested(depth - 1) for _ in range(rng.randint(0, 4))] if depth else []
    keys = rng.sample(rng.choice(["abcde", range(9), ["a", 1, 2.5, None]]), len(items))
    return rng.choice([items, tuple(items), dict(zip(keys, items)), OrderedDict(zip(keys, items)), Decimal(1), text("ab ")])


check("pprint", lambda v, ordered: pprint.pformat(v, sort_dicts=ordered), lambda: (nested(), rng.random() < 0.5), 200)


class Node:
    pass


node = Node()
node.me, node.items = node, [1]
shallow, deep = copy.copy(node), copy.deepcopy(node)
print(shallow.me is node, shallow.items is node.items, deep.me is deep, deep.items is node.items)
Node.__getstate__ = lambda self: {"changed": True}
print(vars(copy.copy(node)))


class Shown:
    items = property(lambda self: "property")


rows = [(1, 2)] * 70 + [{"a": 3}, [4], "xy", ()]
keyed = map(operator.itemgetter(0), rows)
check("itemgetter", list, lambda: [keyed], 4)
print(list(map(operator.attrgetter("items"), [node, node, shallow, Shown(), deep])))
numbers = iter([0.1] * 200)
print(sum(map(operator.add, numbers, numbers)), sum(array("d", [1e100, 0.1, -1e100] * 50)))
check("isoformat", datetime.fromisoformat, lambda: ["{:04}-{:02}-{:02}{}{:02}:{:02}:{:02}".format(*map(rng.randrange, [3, 14, 33]), rng.choice("T _"), *map(rng.randrange, [26, 62, 62]))], 300)
