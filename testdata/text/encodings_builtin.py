# The usual codecs and error handlers work without the encodings package.
def show(label, f, *args, **kwargs):
    try:
        print(label, ascii(f(*args, **kwargs)))
    except Exception as e:
        print(label, type(e).__name__, ascii(str(e)))


import _codecs
import unicodedata

for codec in "UTF8", "ascii", "latin_1", "utf-16", "utf-32-be", "utf-7", "cp1252", "shift_jis", "gb18030", "unicode_escape", "no such":
    for handler in "strict", "replace", "xmlcharrefreplace", "unknown":
        show(codec, "a\xe9\u65e5\udc80".encode, codec, handler)
        show(codec, b"a\x81\x00\xff\\x".decode, codec, handler)
_codecs.register_error("count", lambda e: (f"<{e.end - e.start}>", e.end))
show("custom", "a\xe9\xe9b\u20ac".encode, "ascii", "count")
show("custom", b"a\xe2\x82b\xff".decode, "utf-8", "count")
show("standard", _codecs.lookup_error("backslashreplace"), UnicodeEncodeError("ascii", "a\u20ac", 1, 2, "no"))
show("partial", _codecs.utf_8_decode, b"a\xe2\x82")
print(unicodedata.name("\ud55c"), ascii(unicodedata.lookup("euro sign")), unicodedata.numeric("\xbd"), unicodedata.category("a"))
print(ascii(unicodedata.normalize("NFKD", "\ufb01\xe9")), unicodedata.decomposition("\xbd"), unicodedata.decimal("a", None))
