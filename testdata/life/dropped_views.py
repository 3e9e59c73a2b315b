# A memoryview forbids resizing only while the program can still reach it.
import _io

data = bytearray(b"abc")
view = memoryview(data)[1:]
try:
    data.append(0)
except BufferError as e:
    print(e)
del view
data.append(100)
print(data)


def first(buffer):
    return memoryview(buffer)[0]


for _ in range(20000):
    data.append(first(data))
print(len(data))

stream = _io.BytesIO(b"xy")
print(stream.getbuffer().nbytes, stream.write(b"longer"))
