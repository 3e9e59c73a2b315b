# Views share memory, change shape, and pin a bytearray's size until released.
def show(label, f, *args, **kwargs):
    try:
        print(label, ascii(f(*args, **kwargs)))
    except Exception as e:
        print(label, type(e).__name__, ascii(str(e)))


data = bytearray(range(12))
with memoryview(data) as view:
    view[0] = 99
    show("resize", data.append, 1)
    show("value", view.__setitem__, 0, 256)
    show("index", view.__getitem__, 12)
    show("hash", hash, view)
    with view[::-2] as odd, view.cast("h", [2, 3]) as table:
        odd[:2] = b"ab"
        print(odd.tolist(), odd.strides, odd.contiguous, bytes(odd), odd == bytes(odd))
        print(table.tolist(), table[1, -1], table.shape, table.nbytes, table.tobytes("F").hex())
        show("cast", table.cast, "i")
show("released", len, view)
data.append(1)
print(data, hash(memoryview(b"abc")) == hash(b"abc"), list(memoryview(b"ab").cast("c")))
show("read-only", memoryview(b"a").__setitem__, 0, 1)
show("type", memoryview, "a")


class Lender:
    def __buffer__(self, flags):
        print("lent", flags)
        return memoryview(b"loan")

    def __release_buffer__(self, view):
        print("returned", view.tobytes())


with memoryview(Lender()) as view:
    print(view.tobytes())
print(b"a " + Lender())
