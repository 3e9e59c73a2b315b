# Floats and complex numbers: division, rounding, powers and their spellings.
def show(*texts):
    for text in texts:
        try:
            print(text, "->", repr(eval(text)))
        except Exception as e:
            print(text, "->", repr(e))


inf, nan, zero = float("inf"), float("nan"), 0.0
for a in (5.5, -5.5, -0.0, 1e300, inf):
    print([divmod(a, b) for b in (0.1, -2.0, inf, 3)])
for x in (0.5, 2.5, 2.675, 1.005, -0.045, 1e22, 125.0, 5e-324):
    print([round(x, n) for n in (None, 0, 1, 2, -1, 30, 323)], x.hex(), float.fromhex(x.hex()) == x)
show("1 / zero", "1 // zero", "1 % zero", "zero ** -1", "10.0 ** 400", "(-8) ** (1 / 3)", "1.1 ** 100", "10.0 ** 23", "2 ** 0.5")
show("2.0 ** 53 == 2**53 + 1", "10**400 < inf", "1.0 + 10**400", "round(inf)", "int(nan)", "0.1.as_integer_ratio()", "hash(1.5)")
show("float(' 1_0.5e-1 ')", "float('-Infinity')", "float('1_')", "float('0x1')", "float(b'.5')", "float('0.' + '0' * 999 + '1e1000')", "float([])")
show("complex(' (1-j) ')", "complex('1e3j')", "complex('1+')", "complex(1j, 1j)", "complex(-zero, -zero)", "complex(nan, -inf)", "complex('1', 1)")
show("(1+2j) / (3-4j)", "1j / zero", "(1+1j) ** -3", "1j ** 0.5", "0j ** -1", "abs(3+4j)", "1+0j == 1", "hash(2+3j)", "1j < 2j", "1j // 1")
