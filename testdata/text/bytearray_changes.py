# Making bytes, and changing a bytearray.
def show(label, f, *args, **kwargs):
    try:
        print(label, ascii(f(*args, **kwargs)))
    except Exception as e:
        print(label, type(e).__name__, ascii(str(e)))


for args in [(), (3,), (-1,), ([1, 2],), ([256],), ("a",), ("\xe9", "utf-8"), (b"a", "utf-8"), (1.5,), (range(3),), (memoryview(b"abcd")[::2],)]:
    show("bytes", bytes, *args)
    show("bytearray", bytearray, *args)
a = bytearray(b"0123456789")
for name, *args in [
    ("append", 65), ("append", 256), ("extend", [1, 2]), ("extend", a), ("extend", "a"), ("insert", -1, 66), ("pop",), ("pop", 0), ("pop", 99),
    ("remove", 49), ("remove", 200), ("reverse",), ("__setitem__", slice(0, 3), b"x"), ("__setitem__", slice(1, 1), b"yyy"),
    ("__setitem__", slice(None, None, 2), b"a"), ("__delitem__", slice(None, None, -3)), ("__delitem__", slice(0, 2)), ("__setitem__", slice(2, 4), a),
    ("__imul__", 2), ("__iadd__", "a"), ("__setitem__", 0, 300), ("clear",), ("pop",),
]:
    show(name, getattr(a, name), *args)
    print(a)
show("hex", b"abcde".hex, ":", 2)
show("hex", b"abcde".hex, b"-", -2)
show("fromhex", bytes.fromhex, "0a ff\n10")
show("fromhex", bytearray.fromhex, "0a f")
show("translate", b"abc".translate, bytes.maketrans(b"a", b"x"), b"c")
