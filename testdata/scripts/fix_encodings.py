"""Guess the encodings of files, and repair garbled text."""
import codecs, io, unicodedata

def guess(data):
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    try:
        data.decode()
    except UnicodeDecodeError as error:
        print("  ", error)
        return "windows-1252"
    return "utf-8-sig"

TEXT = "“Naïve” café – 5 €\r\n"
for data in (TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")):
    print(codecs.lookup(name := guess(data)).name, repr(io.TextIOWrapper(io.BytesIO(data), name).read()))
print("cafÃ©".encode("latin-1").decode(), codecs.encode("Hello", "rot13"), "bücher.example".encode("idna"), "Привет".encode("koi8-r"))
print(*(TEXT[8:].encode("ascii", how) for how in ("replace", "xmlcharrefreplace", "backslashreplace", "namereplace")), sep="\n")
decoder = codecs.getincrementaldecoder("utf-8")()
print([decoder.decode(bytes([b])) for b in "a€".encode()], [(unicodedata.name(c), unicodedata.east_asian_width(c)) for c in "ï漢"])
