# Modules _struct, array and binascii.
import binascii
from _struct import *
from array import array


def show(*texts):
    for text in texts:
        try:
            print(text, "->", repr(eval(text)))
        except Exception as e:
            print(text, "->", repr(e))


for order in "<>=":
    s = Struct(order + "bxHiQ?efd3s4p")
    data = s.pack(-1, 513, -2, 2**64 - 1, 5, 0.1, 0.1, 0.1, b"abcd", b"z")
    print(s, s.size, data.hex(), s.unpack(data))
show("calcsize('bib0i')", "pack('b', 128)", "pack('<H', -1)", "pack('i', 1.0)", "pack('<e', 65520.0)", "pack('2i', 1)", "calcsize('3')")
show("unpack('i', b'')", "unpack_from('>h', b'abcd', -2)", "list(iter_unpack('BB', b'abcd'))")

a = array("h", range(8))
a[1:3] = array("h", [-1])
del a[::3]
a += a
a.insert(-1, 9)
print(a, a.pop(), a.index(5), a.tobytes(), a[::-2], a * 0, a < a * 2, memoryview(a).tolist())
show("array('w', 'añ')", "array('f', [0.1])", "array('B', [256])", "array('i', 'a')", "array('x')", "a[99]", "array('d', bytes(7))")

show("binascii.b2a_base64(b'\\xff\\0')", "binascii.a2b_base64('Y Q\\n==x')", "binascii.a2b_base64('YQ')", "binascii.a2b_base64('YQ==x', strict_mode=True)")
show("binascii.hexlify(b'abc', ':')", "binascii.unhexlify('0g')", "binascii.a2b_uu(binascii.b2a_uu(b'four'))", "binascii.crc32(b'a', -1)", "binascii.crc_hqx(b'abc', 0)")
show("binascii.b2a_qp(b'a=\\xe9 \\n' + b'x' * 80)", "binascii.a2b_qp(b'a=3D=\\nb=zz')")
