# The built-in functions, with good and bad arguments.
def attempt(action):
    try:
        print(repr(action()))
    except Exception as e:
        print(f"{type(e).__name__}: {e}")


for source in """
sum([0.1] * 10), sum([2**62] * 4), sum([[1], [2]], []), sum([1, 2.5, True]), sum([1e100, 1.0, -1e100])
sum(["a"], "")
min(3, 1, 2), max("ab", "c", key=len), max([], default=0), min(1, 1.0), max([1, 1.0])
min([])
max(1, 2, default=0)
all([]), any([0, ""]), sorted("bca", reverse=True), list(iter([1, 2, 3].pop, 1)), next(iter(()), "end")
next([])
bin(-5), oct(8), hex(2**70), chr(233), ord("€"), ord(b"a"), ascii("é"), format(1.5, "6.2f")
chr(-1)
ord("ab")
round(2.5), round(1234, -2), pow(2, -1), pow(3, -1, 7), divmod(-7, 2), abs(-2j)
round("a")
getattr(1, "x", None), hasattr(1, "real"), callable(len), vars(type("T", (), {})())
getattr(1, 2)
vars(1)
eval(" a + b", {"a": 1}, {"b": 2}), eval(b"1"), eval(compile("2", "f", "eval"))
eval("len", {"__builtins__": {}})
eval("1", [])
eval("1 +")
exec("x = 1", names := {}), sorted(names)
exec(1)
compile("1", "f", "run")
print(1, "a", None, sep="-", end="!\\n")
print(sep=1)
aiter([])
""".strip().splitlines():
    attempt(lambda: eval(source))
