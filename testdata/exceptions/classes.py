# The attributes and messages of the built-in exceptions.
def attempt(action):
    try:
        print(repr(action()))
    except Exception as e:
        print(f"{type(e).__name__}: {e}")


for e in [
    KeyError("k"), KeyError(1, 2), ValueError(), StopIteration(3), SystemExit(1, 2), OSError(2, "gone", "a", None, "b"),
    OSError(13, "no"), OSError("text"), BlockingIOError(11, "wait", 5), ImportError("m", name="n", path="p"),
    AttributeError("m", name="n", obj=1), SyntaxError("bad", ("dir/f.py", 3, 4, "text")),
    UnicodeEncodeError("ascii", "é", 0, 1, "why"), UnicodeDecodeError("utf-8", b"abc", 0, 2, "why"),
    UnicodeTranslateError("€", 0, 1, "why"),
]:
    recipe = e.__reduce__()[1:]
    fields = {n: getattr(e, n) for n in dir(e) if n[0] != "_" and hasattr(e, n) and not callable(getattr(e, n))}
    print(repr(e), "|", e, "|", fields, recipe)
attempt(lambda: ValueError(x=1))
attempt(lambda: ImportError(x=1))
attempt(lambda: setattr(e, "__cause__", 1))
attempt(lambda: e.add_note(1))


class Needy(Exception):
    def __init__(self, a, b):
        super().__init__(a + b)


class Both(ValueError, Needy):
    pass


print(repr(Needy(1, 2)), repr(Both("one")))
group = BaseExceptionGroup("top", [ValueError(1), ExceptionGroup("inner", [KeyError(2), TypeError(3)])])
group.add_note("noted")
match, rest = group.split(LookupError)
print(type(group), group, repr(match), repr(rest), match.__notes__, group.subgroup(lambda e: False))
attempt(lambda: ExceptionGroup("x", [SystemExit()]))
attempt(lambda: ExceptionGroup("x", []))
attempt(lambda: group.split(int))
