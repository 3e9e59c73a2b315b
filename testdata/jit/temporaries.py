# An object that machine code takes back for reuse must be one that nothing holds.
import zlib


def check(f):
    results = [f(i) for i in range(3000)]
    print(f.__name__, results[:3], zlib.crc32(repr(results).encode()))


class Affix:
    def __init__(self, text):
        self.text = text

    def __radd__(self, other):
        return other + self.text

    def __getitem__(self, key):
        return self.text + key


EMPTY = Affix("")


@check
def joined_to_an_empty_str(i):
    word = "abcdefgh"[i % 3 :]
    return word[:3] + "x" + EMPTY, EMPTY[word[1:4]], word[:2] + word[4:]


def stores(key, **options):
    options[key] = 1
    return len(options)


def sets_default(key, **options):
    options.setdefault(key, 1)
    return len(options)


@check
def changed_keywords(i):
    return stores(i), sets_default(i)


@check
def named_in_a_loop_header(i):
    for _ in (numbers := range(i % 7)):
        pass
    for _ in range(3):
        pass
    return numbers


class Whole:
    def __getitem__(self, key):
        return key[0:]


WHOLE = Whole()


@check
def sliced_whole(i):
    word = "abcdefgh"[i % 3 :]
    return WHOLE[word[1:4]], word[:2] + word[4:]
