# io_memory.py: StringIO, BytesIO, and the layers over a raw stream written in Python.
import _io

s = _io.StringIO("héllo\nwörld\n")
print(s.readline(), s.tell(), s.write("€"), s.read(2), s.getvalue())
print(s.seek(15), s.write("!"), repr(s.getvalue()), s.truncate(3), s.tell(), s.seek(0), list(s))
print(repr(_io.StringIO("a\r\nb\r", newline=None).read()), repr(_io.StringIO("a\nb", newline="\r\n").getvalue()))

start = b"abc\ndef"
b = _io.BytesIO(start)
before = b.getvalue()
print(b.write(b"X"), b.readline(), b.seek(9), b.write(b"!"), b.getvalue(), start, before)
with b.getbuffer() as view:
    view[1] = 0
    try:
        b.write(b"more")
    except BufferError as e:
        print(e)
print(b.truncate(3), b.getvalue())


class Dribble(_io._RawIOBase):
    """Moves at most three bytes at a time."""

    def __init__(self, data=b""):
        self.data = data

    def readable(self):
        return True

    writable = readable

    def readinto(self, room):
        part, self.data = self.data[: min(3, len(room))], self.data[min(3, len(room)) :]
        room[: len(part)] = part
        return len(part)

    def write(self, data):
        self.data += bytes(data[:3])
        return min(3, len(data))


print(list(_io.TextIOWrapper(_io.BufferedReader(Dribble("€€\r\nab\r\n".encode()), 4), "utf-8")))
raw = Dribble()
writer = _io.BufferedWriter(raw, 8)
print(writer.write(b"12345"), raw.data, writer.flush(), raw.data, writer.detach() is raw)
try:
    writer.write(b"")
except ValueError as e:
    print(e)
