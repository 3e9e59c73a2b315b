# object.__new__ makes an instance of a class that has no __new__ of its own in C.
import collections
import copyreg
import gzip
import io
import operator
from fractions import Fraction


class Half(Fraction):
    def __new__(cls):
        self = object.__new__(cls)
        self._numerator, self._denominator = 1, 2
        return self


class Source(io.RawIOBase):
    def __new__(cls):
        return object.__new__(cls)

    def readinto(self, buffer):
        buffer[:2] = b"ab"
        return 2


print(repr(Half()), Half() + 1, Half() < 1, hash(Half()) == hash(0.5), Source().read(2))
print(type(copyreg._reconstructor(Fraction, object, None)).__name__)

blank = object.__new__(Fraction)
for name in "add sub mul truediv floordiv mod pow lt".split():
    for pair in (blank, 1), (1, blank), (blank, blank), (Half(), blank), (blank, 0.5):
        try:
            print(name, getattr(operator, name)(*pair))
        except (AttributeError, TypeError):
            pass
for use in hash, abs, operator.neg, float, int, round:
    try:
        print(use(blank))
    except (AttributeError, TypeError):
        pass

for cls in (
    io.IOBase, io.RawIOBase, io.BufferedIOBase, io.TextIOBase, io.BufferedReader, io.BufferedWriter, io.BufferedRandom,
    io.BufferedRWPair, io.TextIOWrapper, io.IncrementalNewlineDecoder, io.FileIO, io.BytesIO, io.StringIO, collections.deque,
):
    try:
        print(type(object.__new__(cls)).__name__)
    except TypeError as e:
        print(e)

file = object.__new__(gzip.GzipFile)
file.__init__(fileobj=io.BytesIO(gzip.compress(b"text")))
print(file.read())
