# Each opcode of protocol 0 has its own rules for a number.
import pickle


def outcome(template, numeral):
    try:
        return repr(pickle.loads(template % numeral))
    except Exception as e:
        return type(e).__name__


for numeral in [
    *b"0 00 01 000 001 +1 -0 -1 10 010 -010 08 0x10 0o10 0b11 0x 1_0 0_1 0x_1 1L abc".split(),
    b" 1", b"1 ", b" 010", b"0" + b"7" * 30, b"9" * 30,
]:
    print(numeral, *[outcome(template, numeral) for template in (b"I%s\n.", b"L%s\n.", b"Np%s\ng10\n.", b"Np10\ng%s\n.")])
for numeral in b"1.5", b" 1.5", b"1.5 ", b"1_0", b"1e999", b"1e-999", b"-inf", b"Infinity", b"nan", b"1.5x", b"0x1p3":
    print(numeral, outcome(b"F%s\n.", numeral))
for data in b"I08\n.", b"L010\n.", b"Np0x1\n.", b"F1e999\n.":
    try:
        pickle.loads(data)
    except (ValueError, OverflowError) as e:
        print(repr(e))
