# Long and non-ASCII strings index, slice and grow without disturbing each other.
def show(label, f, *args, **kwargs):
    try:
        print(label, ascii(f(*args, **kwargs)))
    except Exception as e:
        print(label, type(e).__name__, ascii(str(e)))


pieces = ["a", "\xe9", "\u20ac", "\ud800", "\U0001f389", "xyz"]
text, chars, kept = "", [], []
for n in range(700):
    piece = pieces[n * n % 7 % 6]
    text += piece
    chars += piece
    if text[len(text) // 2] != chars[len(chars) // 2]:
        print("wrong at", n)
    if n % 100 == 50:
        kept.append((text, text + "!", text + "?", "".join(chars)))
print([a == d and b == d + "!" and c == d + "?" and list(a) == [a[i] for i in range(len(a))] for a, b, c, d in kept])
print(text[::-1] == "".join(reversed(chars)), text[100:900:7] == "".join(chars[100:900:7]))
print([text.find("\u20ac", i) for i in range(0, 700, 97)], [text.rfind("a", 0, i) for i in range(0, 700, 97)])
it = iter(text)
for _ in range(300):
    next(it)
print(it.__length_hint__(), it.__reduce__()[2])


class Name(str):
    pass


name = Name("abc")
print([type(x).__name__ for x in (name, name[:], name + "", name * 1, name.strip(), str(name), "".join([name]), f"{name}")])
show("translate", "abc\xe9".translate, {97: None, 98: "BB", 0xE9: 0x20AC})
show("maketrans", str.maketrans, "ab", "cd", "e")
show("bad table", "a".translate, {97: 1.5})
show("decode", str, b"\xc3\xa9", "utf-8")
show("decode str", str, "a", "utf-8")
