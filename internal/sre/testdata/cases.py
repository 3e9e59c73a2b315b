"""Print seeded random patterns and what CPython finds with them, a JSON object a line.

Usage: cases.py SEED COUNT. Subjects are in hex, and offsets are in their bytes.
"""

import json
import random
import re
import sys
import warnings
from re import _compiler, _parser

rng = random.Random(int(sys.argv[1]))
ATOMS = [*"aaabbbck. ", "ab", "A", r"\n", r"\w", r"\W", r"\d", r"\s", r"\S", "[ab]", "[^a]", "[^a-c1]", r"[\dA-Z_]", r"\xe9"]
WIDE = ["\u212a", "\u017f", "\U00010400", "[\u0100-\u0200a\u4e00\u4e02]", "[^\xe9]", "[\U00010400-\U00010410]", "\ud800"]
ANCHORS = ["^", "$", r"\b", r"\B", r"\A", r"\Z", r"\1", r"\2", "(?!)"]
COUNTS = ["*", "*", "+", "+", "?", "?", "{2}", "{,2}", "{1,3}", "{2,}", "{0}"]
OPENERS = ["(", "(", "(", "(?:", "(?:", "(?>", "(?=", "(?!", "(?<=", "(?<!", "(?i:", "(?(1)", "(?(2)"]


def pattern(atoms, depth):
    return "|".join(
        "".join(piece(atoms, depth) for _ in range(rng.choice([0, 1, 1, 2, 2, 3, 4]))) for _ in range(rng.choice([1, 1, 1, 2, 3]))
    )


def piece(atoms, depth):
    roll = rng.random()
    if roll < 0.12:
        return rng.choice(ANCHORS)
    text = rng.choice(OPENERS) + pattern(atoms, depth - 1) + ")" if depth and roll < 0.45 else rng.choice(atoms)
    return text + rng.choice(COUNTS) + rng.choice(["", "", "", "?", "+"]) if rng.random() < 0.45 else text


def raw(s):
    return s if isinstance(s, bytes) else s.encode("utf-8", "surrogatepass")


def describe(match):
    if match is None:
        return []
    return [len(raw(match.string[:i])) if i >= 0 else -1 for span in match.regs for i in span] + [match.lastindex or 0]


def trial(compiled, text):
    letters = rng.choice(["ab", "aabbc", "aabbcAkK1 _\n", "aab \xe9\xc9\u212ak\u017fs\U00010428\ud800\u0664" if text else "ab\xe9B"])
    subject = "".join(rng.choices(letters, k=rng.randrange(9)))
    subject = subject if text else subject.encode("latin-1")
    pos = rng.choice([0, 0, rng.randint(0, len(subject))])
    return {
        "Subject": raw(subject).hex(),
        "Start": len(raw(subject[:pos])),
        "Match": describe(compiled.match(subject, pos)),
        "Full": describe(compiled.fullmatch(subject, pos)),
        "All": [n for match in compiled.finditer(subject, pos) for n in describe(match)],
    }


warnings.simplefilter("ignore")
left = int(sys.argv[2])
while left:
    text = rng.random() < 0.8
    source = pattern(ATOMS + WIDE if text and rng.random() < 0.4 else ATOMS, rng.randint(0, 3))
    source = source if text else source.encode()
    flags = sum(flag for flag in (re.I, re.M, re.S, re.A if text else re.L) if rng.random() < 0.2)
    try:
        compiled = re.compile(source, flags)
        trials = [trial(compiled, text) for _ in range(6)]
    except (re.error, SystemError):
        continue
    code = _compiler._code(_parser.parse(source, flags), flags)
    print(json.dumps({"Source": ascii(compiled), "Hex": raw(source).hex(), "Flags": flags, "Code": code, "Groups": compiled.groups, "Text": text, "Trials": trials}))
    left -= 1
