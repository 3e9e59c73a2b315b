# json reads and writes every kind of value, and names the place of an error.
import collections
import enum
import json


def show(f, *args, **kwargs):
    try:
        print(ascii(f(*args, **kwargs)))
    except Exception as e:
        print(type(e).__name__, ascii(str(e)))


for text in [
    ' {"a": [1, -0, 2.5e3, 1E400, 123456789012345678901234567890], "a\\n": {}, "b": [null, true, false, [ ]]} ',
    '"\\ud83d\\ude00 \\ud83d \\u00e9\\/\\b \xe9"', "[NaN, Infinity, -Infinity]",
    '["\xe9",]', '{"a":1,}', '{"a" 1}', "{1:2}", "[1 2]", "[1,", "-", "1.e", "01", "nul", "",
    '"\\u12"', '"\\ud800\\u12zz"', '"\\x"', '"a\n"', '"\\', '["\u20ac", "a',
]:  # fmt: skip
    show(json.loads, text)
show(json.loads, '"a\tb"', strict=False)
show(json.loads, '{"a": 1, "a": 2.0, "b": NaN}', object_pairs_hook=tuple, parse_int=str, parse_float=len, parse_constant=list)
decoder = json.JSONDecoder(object_hook=lambda d: {k: decoder.decode(v) for k, v in d.items()})
show(decoder.decode, '[0, {"a": "[1, 2]"}, 3]')
show(decoder.raw_decode, '\xe9["\xe9"] rest', 1)
show(json.loads, "[" * 200_000)


class Level(enum.IntEnum):
    LOW = 1


value = {"z": (1, 2.0, 1e22, 10**30, Level.LOW), "\xe9\U0001f600\x7f": '"\\\n\x01', "e": [[], {}], "n": None}
show(json.dumps, value)
show(json.dumps, value, sort_keys=True, ensure_ascii=False, separators=(",", ":"))
print(json.dumps(value, indent=2))
show(json.dumps, {2: 0, 1.5: 0, True: 0}, sort_keys=True)
ordered = collections.OrderedDict(a=1, b=2)
ordered.move_to_end("a")
show(json.dumps, ordered)
show(json.dumps, {(1,): 0, None: 1}, skipkeys=True)
show(json.dumps, {(1,): 0})
show(json.dumps, [float("nan"), -float("inf")])
show(json.dumps, [float("inf")], allow_nan=False)
show(json.dumps, [1j])
show(json.dumps, [1j], default=lambda c: json.dumps([c.real, c.imag]))
show(json.dumps, 1j, default=lambda c: c)
cycle = []
cycle.append(cycle)
show(json.dumps, cycle)
show(json.dumps, cycle, check_circular=False)
