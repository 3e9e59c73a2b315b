# Pattern and Match count in characters, take any buffer, and refuse the wrong kind of subject.
import copy
import re


def show(f, *args, **kwargs):
    try:
        print(ascii(f(*args, **kwargs)))
    except Exception as e:
        print(type(e).__name__, ascii(str(e)))


p = re.compile(r"(?P<word>\w+)(?:-(?P<n>\d))?")
m = p.search("\u20ac\u20ac \xe9t\xe9 x-1", 1, 7)
print(ascii([m, m.span(), m.regs, m.pos, m.endpos, m.start("word"), m.end(2), m.lastindex, m.lastgroup]))
print(ascii([m[0], m.group(), m.group(1, "n"), m.groups("?"), m.groupdict(), m.expand(r"<\g<word>\2>")]))
print(p, p.groups, p.flags, dict(p.groupindex), m.re is p, copy.copy(m) is m, copy.deepcopy(p) is p)
print(re.compile(b"a", re.I | re.M | 0x1000), re.Pattern[str], re.Match[bytes])
re.purge()
print(p == re.compile(p.pattern), hash(p) == hash(re.compile(p.pattern)), p == re.compile(p.pattern, re.A), p == 1)
for key in 3, -1, "none", 1.0, 1 << 70:
    show(m.group, key)

for pattern in "x*", "(a)|b", "(a)|(b)", r"\b":
    print(re.findall(pattern, "axb a"), re.split(pattern, "axb a"), re.subn(pattern, "-", "axb a", count=3))
    print([m.span() for m in re.finditer(pattern, "axb a")], re.split(pattern, "axb a", maxsplit=1))
show(re.sub, r"(\w)(\d)?", r"\2\1\n", "a1\xe9")
show(re.sub, r"\w", lambda m: None if m[0] == "b" else re.sub(r"\w", "<\\g<0>>", m[0]), "abc")
show(re.sub, b"(a)", bytearray(rb"\1\1"), memoryview(b"bab"))
show(re.findall, b".", bytearray(b"\xff\n\x00"))
show(re.sub, "a", lambda m: 1, "ba")
show(re.sub, b"a", "b", b"ba")
show(re.match, "a", b"a")
show(re.match, b"a", "a")
show(re.match, "a", 1)

data = bytearray(b"abcdef")
m = re.match(b"...(...)", data)
del data[4:]
print(m.group(), m.groups())

scanner = re.compile(r"\d").scanner("12a3")
print([m and m[0] for m in (scanner.match(), scanner.match(), scanner.search(), scanner.search(), scanner.match())])
print(re.Scanner([(r"\d+", lambda _, s: int(s)), (r"[a-z]+", lambda _, s: s), (" ", None)]).scan("ab 12 c!"))
