# Prints seeded conversions with their results: direction, codec, handler, input, outcome.
import random

random.seed(1)
CODECS = """utf-8 UTF8 utf-8-sig ascii latin-1 L1 utf-16 utf-16le utf_16_be utf-32 utf-32-le utf-32-be utf-7
    raw_unicode_escape unicode_escape cp1252 windows-1251 cp037 koi8-r mac-arabic cp875 iso8859-7""".split()
HANDLERS = "strict ignore replace backslashreplace surrogateescape surrogatepass".split()
TEXT = "az+-\\~'\n\0\x7f\x80\xe9\u20ac\u0416\ud800\udc00\ufffe\U0001f389"
DATA = [bytes([b]) for b in b"aA07+-\\\\xuUN{}\n\0\0\0\x10\x80\x81\xa0\xbf\xc2\xd8\xdc\xe0\xed\xf0\xf4\xff"]
DATA += [b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf", b"+2AA", b"+AGE", b"\\N{DASH SIGN}", b"\\N{SPACE}", b"0041", b"\xed\xa0\x80"]


def show(direction, codec, handler, given, convert):
    try:
        outcome = convert().hex()
    except UnicodeError as e:
        outcome = e
    print(direction, codec, handler, given.hex(), outcome, sep="\t")


def raw(text):
    return text.encode("utf-8", "surrogatepass")


for _ in range(15000):
    codec = random.choice(CODECS)
    handler = random.choice(HANDLERS + ["namereplace", "xmlcharrefreplace"])
    text = "".join(random.choices(TEXT, k=random.randrange(6)))
    show("encode", codec, handler, raw(text), lambda: text.encode(codec, handler))
    handler = random.choice(HANDLERS)
    data = b"".join(random.choices(DATA, k=random.randrange(8)))
    show("decode", codec, handler, data, lambda: raw(data.decode(codec, handler)))

for codec in "big5 big5hkscs cp932 cp949 cp950 euc_jp euc_kr gb18030 gb2312 gbk johab shift_jis".split():
    for _ in range(1500):
        handler = random.choice(["strict", "replace", "backslashreplace"])
        text = "".join(random.choice([*TEXT, "\xa5", "\xca\u0304", chr(random.randrange(0x10000))]) for _ in range(3))
        show("encode", codec, handler, raw(text), lambda: text.encode(codec, handler))
        data = text.encode(codec, "ignore")[: random.randrange(12)] + random.randbytes(random.randrange(4))
        show("decode", codec, handler, data, lambda: raw(data.decode(codec, handler)))
