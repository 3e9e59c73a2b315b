# Inputs on both sides of the quick ways through loops, patterns and conversions.
def f(b):
    n = 0
    for c in b:
        n = (n * 31 + c) % 1000003
    return n
print([f(x) for x in (bytes(range(256)) * 300, b"", bytearray(b"ab") * 999, [1] * 50, b"\xff" * 999)])
for subject in {"a": 1, "b": 2}, {"a": 1}, {"b": None, "a": 0, "c": 3}:
    match subject:
        case {"a": x, "b": y, **rest}: print(x, y, rest)
        case _: print("no")
class K: one = two = "a"
try:
    match {"a": 1, "b": 2}:
        case {K.one: x, K.two: y}: pass
except ValueError as e: print(e)
print(bytes([0, 255, True]), bytearray((1, 2)), bytes([]), int("f" * 33, 16), int("-1_0" * 1 + "0" * 40, 16), bytes.fromhex("0a 0B"), bytes.fromhex("0aff"))
for bad in lambda: bytes([256]), lambda: bytes([-1]), lambda: bytes.fromhex("0a1"), lambda: bytes.fromhex("0g"):
    try: bad()
    except ValueError as e: print(e)
print("  a b\u2003c ".rsplit(), "a,b,".rsplit(","), ("дж" * 99 + "да" + "ж" * 3000).rfind("да"), ("дж" * 99 + "да").find("да"))
for v in [1, 2, 3, 4], (1, 2), [1], "abcdefghijklmn", iter(range(3)), {1: 2}:
    try:
        a, *b, c = v
        print(a, b, c)
        a, b = v
    except ValueError as e: print(e)
print([[x // y, x % y] for x in (7.5, -7.5, 0.0, 7, float("inf")) for y in (2, -2.0, float("inf"))])
print([0] * 3, [0] * -1, [1, 2] * 2, [round(x) for x in (0.5, 1.5, -2.5, 1e20)], 2.0 in (1, 2), "" in "", [] in [[]])
class Text(str):
    def startswith(self, _): return "own"
def affixes(s):
    return s.startswith("ab"), s.endswith("bcdé"), s.startswith(("x", "abcdéf", "")), s.endswith(("é", "cdéfg")), s.endswith(())
texts = ["", "a", "ab", "xb", "abcdé", "bcdé", "cdé", "abcdéfg", "abcdéfh"]
for _ in range(3000):
    seen = [affixes(s) for s in texts]
print(seen, affixes(Text("ab")), "-" * 3, b"a" + b"b", [1] * 2)
