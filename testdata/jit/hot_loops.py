# Seeded hot loops whose types, shapes, globals and integer sizes change in mid-run.
# Prints a digest of all that each one computes.
#
#     hot_loops.py [FIRST COUNT [TURNS]]     with a COUNT of 0, shows that program
import sys
import warnings

warnings.simplefilter("ignore")

PRELUDE = """
from collections import Counter, deque, namedtuple
from functools import partial
from math import ceil, floor
G = 3
class View:
    def __get__(self, o, cls): return o.y + cls.scale
class P:
    viewed = View()
    scale = 2
    __match_args__ = ('x', 'y')
    def __init__(self, x, y=1):
        self.x = x
        self.y = y
    def get(self, k=1, *, more=0): return self.x + k + more
    def bump(self, k):
        self.y = k
        return self
    @property
    def area(self): return self.x * self.y
    @area.setter
    def area(self, v): self.x = v if v else 1 // v
    def __setitem__(self, k, v): self.y = v; return k
    def __neg__(self): return self.x
    def __rmul__(self, k): return self.y if k else NotImplemented
    def __iter__(self):
        yield self.x
        yield self.y
    def spread(*args, last=1): return len(args) + last
    @classmethod
    def make(cls, x): return cls(x)
    @staticmethod
    def twice(x): return x + x
    def __add__(self, other):
        if isinstance(other, P): return P(self.x, other.y)
        return NotImplemented
    def __getitem__(self, k): return self.x if k else self.y
    def __call__(self, k): return self.y - k
class Q(P):
    def __init__(self, x):
        self.tag = 'q'
        super().__init__(x, 2)
    def get(self, k=1, *, more=5): return super().get(k) - more
    def __radd__(self, other): return self
class S:
    __slots__ = ('x', 'y')
    scale = 1.5
    def __init__(self, x): self.x = self.y = x
    def get(self, k=2, more=0): return k
class F:
    def __init__(self, x): object.__setattr__(self, 'x', x)
    def __setattr__(self, name, v): raise KeyError
R = namedtuple('R', 'x y')
def gather(a, *rest, **named): return rest[-1] if rest else named.get('k', a)
def wrap(f): return lambda *args, **kwargs: f(*args, **kwargs)
def kind(v):
    match v:
        case Q(x, 2): return x
        case P(y=y): return y
        case R(x, _) | [x]: return x
        case int(n) | (_, n): return n
        case float(): return -1
    return 0
kept = [None]
def same(v): return v
def either(u, v, first): return u if first else v
def keep(u, v):
    kept[0] = u
    return v
def spread(*args): return args
def named(**names): return names.keys()
def filled(d, k):
    d[k] = 1
    return d.keys()
def lazy(seq): return (x for x in seq)
def echo(v):
    v = (yield v) or 1
    return v
def trial(v):
    try: yield v; yield 1 // v
    finally: log(5)
async def later(v): return v + 1
async def twice(v): return await later(await later(v))
def finish(g):
    try: g.send(None)
    except StopIteration as e: return e.value
class L(list): pass
class D(dict):
    def __missing__(self, key): return 9
def pick(a, b=4):
    if a < b: return a
    elif a == b: return 0
    return b - G
def nest(a): return pick(a) + pick(1, a)
def deep(n): return 0 if n <= 0 else deep(n - 1) + 1
def two(v): return v, G
grid = {(x, y): y - len(str(x)) for x in (0, 1, 2, "a") for y in (-1, 0, 1, 2.0, 7)}
wrapped, queue, words = wrap(pick), deque([1]), Counter()
def adder(k):
    def add(v): return v + k
    return add
def items(seq):
    for item in seq:
        got = yield item
def relay(seq):
    yield from items(seq)
    yield G
"""
START = """a, b, c, d = 1, 7, -3, 2.5
xs, ys, table, seen, s, o, p, f = [1, 2, 3, 4], (5, 6.5, 7), {1: 2, 'k': 3, 4: 5}, {1, 2, 'a'}, 'ab c1', P(2), P(3, 4), adder(1)"""

state = 0


def roll(n):
    global state
    state = (state * 6364136223846793005 + 1442695040888963407) % 2**64
    return (state >> 33) % n


def one(options):
    if isinstance(options, str):
        options = options.split(" | ")
    return options[roll(len(options))]


CONSTANTS = "0 | 1 | 2 | 3 | -1 | 7 | 10 | 16 | 63 | 1000003 | 2**31 | 2**53 + 1 | 2**62 | -2**63 | 0.5 | -0.0 | 1e308 | True"
LEAVES = "a | b | c | d | a | b | c | i | i | G | o.x | p.y | o.scale | xs[i % 4] | xs[-1] | ys[1] | len(xs) | len(s)"
NUMBERS = (
    "(N + N) | (N - N) | (N * N) | (N + N) | (N - N) | (N // N) | (N % N) | (N // K) | (N % K) | (N / N) | (N & N) | (N ^ N) | (N|N) | "
    "(N >> i % 70) | (N << i % 66) | (N >> 3) | (N << 2) | (N ** 2) | (-N) | (~N) | abs(N) | min(N, N) | max(N, N) | int(N) | float(N) | "
    "(N if T else N) | (N and N) | (N or N) | (T) | pick(N) | pick(N, N) | pick(b=N, a=N) | nest(N) | deep(i % 5) | f(N) | o.get(N) | "
    "o.get(more=N) | p.get() | o.area | P.twice(N) | P(N, N).area | P.make(N).x | Q(N).get(N) | (o + p).y | o[N] | o(N) | o.bump(N).y | "
    "xs[N] | table[N] | table.get(N, N) | table.get(s[i % 4], 1) | table['k'] | ord(s[i % 4]) | ord(chr(i * 3)) | (N, N)[i & 1] | [N, N][0] | "
    "sum(x for x in xs) | sum([x * N for x in ys]) | len(range(i % 7, 4)) | b'abc'[i % 4] | "
    "grid[i % 3, N] | grid.get((N, i % 2), N) | grid.get((s[i % 4], 1), 0) | divmod(N, N)[i & 1] | two(N)[0] | (d + 0.1 * i) ** 2 | min(N, N, N) | "
    "max(i, 3, a) | len(f'{a}{s}{i}') | sum(xs[::-1]) | len(list(x for x in ys)) | any(x > N for x in xs) | "
    "all(x - N for x in ys) | sum(pick(x, N) for x in xs) | sum(x * y for x, y in zip(xs, ys)) | min(x + N for x in xs) | max(x for x in ys if T) | "
    "max(P(x, N).area for x in xs) | sum(k * x for k, x in enumerate(ys, N)) | sum(sum(x + y for y in range(i % 3)) for x in xs) | sum(v for v in table.values()) | "
    "next((x for x in xs if x > N), N) | next(x for x in reversed(ys) if T) | sum(trial(N)) | sum(relay(ys)) | sum(o) | min(seen) | finish(twice(N)) | "
    "len(set(x % 3 for x in xs)) | tuple(nest(x) for x in ys)[1] | sorted(s)[1] < 'b' | sum(f(x) + o.get(more=x) for x in xs) | sum(kind(x) for x in (o, N)) | "
    "gather(N) | gather(N, N, N) | gather(N, k=N) | gather(a=N, j=1) | gather(N, *ys) | wrapped(N) | wrapped(N, N) | wrapped(b=N, a=N) | pick(*two(N)) | "
    "o.spread(N) | [o.spread][0](N, N) | partial(pick, N)(N) | R(N, N).y | R(y=N, x=N)[0] | F(N).x | (-o) | (N * o) | (2 * p) | kind(N) | kind(o) | kind(R(N, 1)) | "
    "kind([N]) | kind((N, N)) | {'u': N, 'v': N}['v'] | {'u': N}['u'] | {**table, 2: N}[2] | hash((i, -1, 2)) | len(queue) | int(str(N)) | len(range(N, 9, 3)[:9]) | "
    "len(range(7, i % 11, -2)) | [xs.pop, xs.append][1](N) or xs.pop() | "
    "len(s[N:] + s[:2]) | table.get(s[3:] + '', N) | grid.get((s[i % 3 : 1] + s[:0], 1), 5) | ((N + 1j) * (d - 2j) + a).real | abs(1j * N - (0.5 + 2j) * 1j) | "
    "(o.get, p.get)[i & 1](N) | [o.bump, p.bump][i & 1](N).y | pick(*[N, N]) | sum(words[s[: i % 4] + s[i % 5 :]] for _ in 'ab') | "
    "((i * W + W) % W) | ((i * W ^ N) & W) | (((i * W << 13)|N) >> 7) % K | (i * W - N) | ((i * W & W) * W % (i + W) >> 33) | "
    "sum((x, i)[0] for x in (a, N)) | sum((x, y)[1] for x, y in zip((a, i), (N, b))) | sum(len(s[:2] + ch) for ch in s[1:] + 'x') | "
    "sum((k, x)[1] for k, x in enumerate((N, i))) | [(x, 0) for x in (N, i)][1][0] | max((x, i)[0] for x in reversed((i, 2))) | "
    "(P(N) + P(N, N) + P(i)).x | same(P(N)).x + P(i).x | either(P(N), P(i), T).x + P(a).x | keep(P(N), P(i)).x + kept[0].x | either((N, 1), (i, 2), T)[0] + (a, b)[0] | "
    "keep((N, 1), (i, 2))[0] + kept[0][0] | (S(N).y + S(i).x) | same(same(i * W) * 3) % K | spread(N, N)[0] + spread(i, 2)[1] | len(named()) + len(named(u=N)) | "
    "(same(1j * N) + 2j * i).imag | sum(lazy((N, i))) | "
    "(abs(N) + i / 7) ** 0.5 | (i ** 0.5) | ((N % 3000017) ** 3) | round(N + i / 4) | floor(N - i / 3) | ceil(i / 3 * N) | table.setdefault(i % 7, N) | "
    "len({x % 3: N for x in xs}) | sum({x + i for x in range(i % 9)}) | list({k * 9 for k in (i, 3, 1, a % 5)})[0] | len(filled({}, i)) + len({}) | "
    "list(set(x * i % 23 for x in range(i % 14)))[-1] | len(set((x & 1, N) for x in range(6))) | len(set(ch + s[:1] for ch in s)) | o.viewed | "
    "len(type(o).__name__ * 2 + type(N).__name__) | sum(xs[N::-1]) | ys[i % 3 :: K][0]"
)
TESTS = (
    "N < N | N <= N | N == N | N != N | N > N | N >= N | N | not N | (T and T) | (T or T) | xs | o | table | s | a is None | o is p | "
    "o == p | N in table | N not in seen | s[i % 3] in seen | o in seen | s[i % 4] in 'abc' | s[i % 4].isalpha() | s == 'ab c1' | "
    "s < 'ab d' | s[i % 4] >= s[1] | s in ('x', 'ab c1') | i in (3, 50) | isinstance(o, Q) | isinstance(a, (int, str)) | isinstance(b, (type(c), type(d))) | type(b) is int | "
    "(N, N) in grid | (i % 3, -1) not in grid | (N, N) < (N, N) | (i, s) == (a, s[:]) | [N, 1] >= [N] | (s, N) > ('ab c1', 2) | xs == [1, 2, 3, 4] | N in (a, b, None) | "
    "N in xs | s[1] in [s[0], 'b'] | o in (p, None, o) | queue | o.__class__ is P | s[i % 5 : -1] == 'c' | s[:N] + 'x' + s[1:] < s | s[1 : i % 6] + s[0] in words | s[:1] + s[:0] in seen | s[:] is s"
)
SIMPLE = (
    "V = N | V = N | V = N | V += N | V -= N | V *= N | V, V = N, N | V, V, V = ys | G = N | o.x = N | p.y += N | o.z = N | xs[i % 4] = N | "
    "table[i % 6] = N | xs.append(N); V = xs.pop() | o, p = p, o | log(N) | log(T) | log(P(N).x) | V = (lambda: V + N)() | "
    "V, V = two(N) | V, V = divmod(N, K) | grid[i % 5, 1] = i | key = (i % 3, 1); V = grid[key]; log(key[0]) | xs[1:3] = [i, 2] | "
    "o.area = N | o[i] = N | V, V = o | g = echo(N); V = next(g); log(g.send(None) if i % 7 == 0 else finish(g)) | new = []; new.append(N); log(new[0]) | "
    "queue.append(i) if i % 3 else queue.clear() | r = range(i % 3); log(len([x for x in r]) + r.stop) | z = zip(xs, s); log(sum(1 for _, _ in z) + len(list(z))) | "
    "log(s[i % 7 - 4 : N] + s * (i % 4)) | text = s[: i % 3] + s[i % 2 :] + 'é'[: i % 2]; words[text] += 1; log(text) | V, *rest = ys; log(len(rest)) | "
    "seen.add(i * 8 % 50); log(len(seen)) | seen.discard(i * 8 % 50 - 16) | grid[i, s[:2]] = N; log(len(grid)) | table[N] = i; table.popitem() | xs[i % 5 : 2] = (i, 1); del xs[4:]"
)
LOOPS = (
    "for V in xs | for V in ys | for V in range(i % 4) | for V in range(9, 0, -4) | for ch in s | for V, V in enumerate(xs) | "
    "for V, ch in enumerate(s) | for V, V in zip(xs, ys) | for key, V in list(table.items()) | for key, V in dict(table).items() | "
    "for key in dict(table) | for V in items(ys) | for V in relay(xs) | for V in s.encode() | for V in iter(xs) | for V in reversed(xs) | for V, V in [(1, 2), [3, 4.0]] | "
    "for V in o | for V in range(i % 5, 0, -1) | for V in reversed(range(1, i % 9, 3)) | for V, V in zip(ys, xs) | for V, V in zip(range(i % 6), table.values()) | "
    "for V, V in enumerate(range(3), 1) | for V in {1, i, 2.5} | for key, V in {'u': a, 'v': 2}.items() | for V in (x * 2 for x in ys) | for V, V in zip(items(xs), ys)"
)
CHANGES = (
    "V = 2**70 | V = 0.25 | V = None | V = True | V = 2**63 - 5 | V = float('nan') | V = 3 | G = 1.5 | G = -2**62 | del G | o = Q(5) | o = S(4) | "
    "p = Q(0.5) | del o.x | o.__dict__['x'] = 8 | o.get = lambda k=0, more=0: -1 | o.__class__ = Q | P.get = lambda self, k=0, more=1: k | "
    "P.scale = 11 | P.scale = property(lambda self: 5) | P.x = property(lambda self: 6, lambda self, v: None) | del P.__add__ | "
    "P.__bool__ = lambda self: False | P.__eq__ = lambda self, other: True | P.__init__ = S.__init__ | pick.__defaults__ = (9, 2) | "
    "pick.__code__ = (lambda a, b=0: b).__code__ | P.get.__kwdefaults__['more'] = 3 | globals()['pick'] = max | globals()['len'] = lambda v: 2 | "
    "globals()['abs'] = float | globals().update({f'v{n}': n for n in range(40)}) | f = adder(0.5) | f = p.get | f = abs | xs = L([4, 3, 2, 1]) | "
    "xs = (0.5, 1, 2, 3) | xs = [1] | ys = [1, 2**65, 3] | table = D(table) | table = {n: n for n in range(-3, 30)} | table = {1.0: 7, True: 2} | "
    "table.pop(1, 0) | seen = set(range(-2, 40, 3)) | seen = {o, 2.0} | s = 'añb c' | s = ''.join(['ab', ' c1']) | "
    "globals()['sum'] = max | globals()['zip'] = lambda *a: [(1, 2)] | P.__match_args__ = ('y', 'x') | P.area = 4 | R.__init__ = lambda self, x, y: log(8) | "
    "vars(o) | vars(o)['area'] = 1 | vars(o)['scale'] = 0 | P.__iter__ = lambda self: iter(ys) | ys = (1e308, 1e308, -1) | ys = (0.1, 1e16, -1e16) | del P.__rmul__ | "
    "View.__get__ = lambda *a: 3 | del View.__get__ | P.__name__ = 'Long' | o.viewed = 2"
)


def expand(template, depth):
    pieces = []
    for at, char in enumerate(template):
        alone = not template[at - 1 : at].isalnum() and not template[at + 1 : at + 2].isalnum()
        if char == "N" and alone:
            leaf = depth <= 0 or roll(3) == 0
            char = ("(" + one(CONSTANTS) + ")" if roll(3) == 0 else one(LEAVES)) if leaf else expand(one(NUMBERS), depth - 1)
        elif char == "T" and alone:
            char = "(" + expand(one(TESTS), depth - 1) + ")"
        elif char == "K" and alone:
            char = one("2 | 3 | 7 | 8 | 10 | 1000003 | (2**61 - 1) | -5")
        elif char == "W" and alone:
            char = one("6364136223846793005 | 0xFFFFFFFFFFFFFFFF | 2**64 | 2**63 | 0x9E3779B97F4A7C15 | (2**61 - 1) | 2**100 | (2**127 + 5)")
        elif char == "V" and alone:
            char = one("a | b | c | d")
        pieces.append(char)
    return "".join(pieces)


def block(depth):
    lines = []
    for _ in range(1 + roll(3)):
        kind = roll(8) if depth else 9
        if kind == 0:
            lines += [expand("if T:", 2), *block(depth - 1), "else:", *block(depth - 1)]
        elif kind == 1:
            lines += [expand(one(LOOPS) + ":", 0), *block(depth - 1), *one([[], [expand("    if T: break", 1)]])]
        elif kind == 2:
            lines += ["n = 0", "while n < i % 3:", "    n += 1", *block(depth - 1)]
        else:
            lines.append(expand(one(SIMPLE), 2))
            if "*" in lines[-1] or "<<" in lines[-1] or depth < 2:
                lines.append("a, b, c, d, o.y, p.y = tame(a), tame(b), tame(c), tame(d), tame(o.y), tame(p.y)" if roll(4) == 0 else "pass")
    return ["    " + line for line in lines]


def program(seed, turns):
    global state
    state = seed * 2654435761 + 1
    body = []
    for _ in range(1 + roll(4)):
        body += ["try:", *block(1 + roll(2)), "except Exception as e:", "    log(type(e).__name__)"]
    for _ in range(roll(4)):
        body += [f"if i == {turns * (1 + roll(7)) // 8}:", "    try: " + expand(one(CHANGES), 0), "    except Exception: pass"]
    body.append("if i % 2: log(a); log(b); log(c); log(d)")
    body.append("if huge(a) or huge(b) or huge(c) or huge(d) or huge(globals().get('G')) or check(o, p, xs, table): a, b, c, d, G = i, 7, -3, 2.5, 3")
    lines = [*START.splitlines(), f"for i in range({turns}):", *["    " + line for line in body]]
    style = roll(4)
    if style:
        lines = ["def main():", "    global G", *["    " + line for line in lines]]
        lines += ["        yield", "for _ in main(): pass"] if style == 1 else ["main()"]
    return "\n".join(lines)


def huge(v):
    return type(v) is int and v.bit_length() > 80


def tame(v):
    return v % 1009 if huge(v) else v


def check(o, p, xs, table):
    """Keep the numbers inside objects from growing for ever."""
    for owner in o, p:
        for name in "x", "y":
            if huge(getattr(owner, name, 0)):
                setattr(owner, name, 5)
    for container, keys in (xs, range(len(xs))), (table, list(table)):
        for key in keys:
            if huge(container[key]) and type(container) is not tuple:
                container[key] = 6


def run(source):
    digest = count = 0

    def log(v):
        nonlocal digest, count
        if type(v) in (int, bool):
            code = v % (2**61 - 1) * 2 + (type(v) is bool)
        else:
            code = int.from_bytes((repr(v) if type(v) in (float, str) else type(v).__name__).encode())
        digest, count = (digest * 1000003 + code) % (2**61 - 1), count + 1

    scope = {"log": log, "huge": huge, "tame": tame, "check": check}
    exec(prelude, scope)
    exec(source, scope)
    return count, digest


prelude = compile(PRELUDE, "<prelude>", "exec")
first, count, turns = [*map(int, sys.argv[1:]), *[0, 250, 48][len(sys.argv) - 1 :]]
if count == 0:
    print(PRELUDE + program(first, turns))
for seed in range(first, first + count):
    print(seed, *run(program(seed, turns)), flush=True)
