# Each function hands two pieces of input to one family of parsers.


def attempt(*calls):
    for call in calls:
        try:
            call()
        except SystemError:
            raise
        except Exception:
            pass


def text(data):
    return data.decode("utf-8", "surrogateescape")


def regex(a, b):
    import re

    for pattern, subject in (a, b), (text(a), text(b)):
        attempt(lambda: re.findall(pattern, subject), lambda: re.sub(pattern, subject, subject), lambda: re.fullmatch(pattern, subject, re.I | re.X))


def formats(a, b):
    values = 0, -(10**30), 1.5e-7, float("nan"), 2 - 1j, text(b), True
    for v in values:
        attempt(lambda: format(v, text(a)), lambda: text(a) % v, lambda: a % (v, b))
    attempt(lambda: text(a).format(*values, k=values), lambda: text(a) % {text(b): 1}, lambda: text(a) % values)


def json(a, b):
    import json

    attempt(lambda: json.dumps(json.loads(a), indent=text(b), sort_keys=True), lambda: json.loads(text(a), strict=False, object_pairs_hook=list))


def csv(a, b):
    import csv
    import io

    dialect = dict(zip(("delimiter", "quotechar", "escapechar"), text(b)), quoting=len(b) % 6, strict=len(b) > 6, skipinitialspace=len(b) > 8)
    attempt(lambda: csv.writer(io.StringIO(), **dialect).writerows(csv.reader(io.StringIO(text(a), newline=""), **dialect)))


def struct(a, b):
    import struct

    attempt(lambda: struct.pack(a, *struct.unpack_from(a, b)), lambda: list(struct.iter_unpack(a, b)), lambda: struct.pack(a, *b))


def decimal(a, b):
    from decimal import Context, Decimal

    attempt(lambda: format(Decimal(text(a)), text(b)), lambda: str(Decimal(text(a)) + Decimal(text(b))), lambda: Context(prec=3).create_decimal(text(a)))


def dates(a, b):
    from datetime import date, datetime, time

    for kind in date, datetime, time:
        attempt(lambda: kind.fromisoformat(text(a)).strftime(text(b)))
    attempt(lambda: datetime.strptime(text(a), text(b)), lambda: datetime.min.strftime(text(b)))


ENCODINGS = """utf-8 utf-8-sig utf-16 utf-32 utf-7 ascii cp1252 unicode_escape raw_unicode_escape punycode idna
gbk gb18030 big5 shift_jis euc_jp euc_kr iso2022_jp iso2022_kr hz""".split()
ERRORS = "strict replace ignore surrogateescape surrogatepass backslashreplace xmlcharrefreplace namereplace".split()


def codecs(a, b):
    import codecs

    encoding, errors, cut, *_ = b + bytes(3)
    encoding, errors = ENCODINGS[encoding % len(ENCODINGS)], ERRORS[errors % len(ERRORS)]
    attempt(
        lambda: a.decode(encoding, errors).encode(encoding, errors),
        lambda: text(a).encode(encoding, errors),
        lambda: list(codecs.iterdecode([a[:cut], a[cut:]], encoding, errors)),
        lambda: codecs.escape_decode(a, errors),
    )
