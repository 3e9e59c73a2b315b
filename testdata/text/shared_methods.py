# The methods that str, bytes and bytearray share, with good and bad arguments.
def show(label, f, *args, **kwargs):
    try:
        print(label, ascii(f(*args, **kwargs)))
    except Exception as e:
        print(label, type(e).__name__, ascii(str(e)))


CALLS = [
    ("find", "a"), ("find", "", 99), ("find", "b", -4, None), ("rfind", "a", 0, -2), ("index", "zz"), ("rindex", "b"),
    ("count", "a"), ("count", "", 2, 5), ("count", 97), ("find", 300), ("find", None), ("find", "a", 1.5),
    ("startswith", " a"), ("startswith", "", 99), ("endswith", "b", 0, 3), ("endswith", 5), ("startswith", (1,)),
    ("split",), ("split", None, 1), ("split", "a"), ("split", ""), ("split", 5), ("rsplit", None, 1), ("rsplit", "a", 1),
    ("splitlines",), ("splitlines", True), ("partition", "a"), ("rpartition", "zz"), ("partition", ""), ("partition", None),
    ("strip",), ("lstrip", " a"), ("rstrip", "\n B"), ("strip", 5), ("removeprefix", " a"), ("removesuffix", None),
    ("replace", "a", "\xe9"), ("replace", "", "-", 3), ("replace", "a", ""), ("replace", 1, "a"),
    ("center", 21, "*"), ("center", 22), ("ljust", 20, "ab"), ("rjust", 20, 5), ("zfill", 20), ("expandtabs", 4), ("expandtabs", -1),
    ("lower",), ("upper",), ("title",), ("swapcase",), ("capitalize",), ("isalpha",), ("isspace",), ("islower",), ("istitle",),
    ("isascii",), ("__contains__", "ab"), ("__contains__", 97), ("__contains__", None), ("__mul__", 2), ("__mul__", -1), ("__add__", 5),
    ("__getitem__", -2), ("__getitem__", 99), ("__getitem__", None), ("__getitem__", slice(None, None, -3)), ("__getitem__", slice(2, 7)),
    ("__lt__", "b"), ("__eq__", 5), ("join", 5), ("join", [5]),
]
for make in str, lambda s: s.encode("latin-1"), lambda s: bytearray(s, "latin-1"):
    for text in "", " ab\tc\xe9a\r\nB\x1c'b \n":
        for name, *args in CALLS:
            show(f"{name}{args!a}", getattr(make(text), name), *[make(a) if type(a) is str else a for a in args])
