# Ranges and slices, with bounds on both sides of 64 bits.
for r in [range(10), range(5, -7, -3), range(0), range(2**63 - 2, 2**63 + 2), range(-(2**63), 2**63 - 1, 2**62), range(0, 10**30, 10**29)]:
    print(r, len(r), list(r), list(reversed(r)), r[::-1], r[1:-1:2], r[-(2**70):], hash(r[:3]) == hash(r[:3]))
    print([(n in r, r.count(n)) for n in (0, 2, 2.0, -4, 2**63, 10**29)], r == range(10), r and (r[-1], r.index(r[-1])))
    it = iter(r)
    next(it, None)
    print(it.__length_hint__(), it.__reduce__()[1:])
for s in [slice(3), slice(-3, None), slice(None, None, -2), slice(2**70, -(2**70), -1)]:
    print(s, s.indices(10), s.indices(2**80), s == slice(None, 3), s.start, s.step)
for text in ["range(1, 2, 0)", "range(1.0)", "range(3)[3]", "range(3)['a']", "len(range(2**64))", "range(3).index(5)", "slice(1).indices(-1)", "range()"]:
    try:
        eval(text)
    except Exception as e:
        print(repr(e))
