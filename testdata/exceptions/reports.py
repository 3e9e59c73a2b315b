# What sys.excepthook prints: carets, chains, groups, notes and suggestions.
import sys


class Screen:
    def write(self, text):
        sys.stdout.write(text.replace(__file__, "FILE"))

    def flush(self):
        pass


def report(action, *args):
    try:
        action(*args)
    except BaseException as e:
        sys.excepthook(type(e), e, e.__traceback__.tb_next)
    print()


def divide(a, b):
    return 1 + (a  //  b)


def chained():
    try:
        x = divide(1, 0)
    except ZeroDivisionError as e:
        try:
            raise KeyError("cause") from e
        except KeyError:
            {"日本": [1]}["日本"][5]


def long():
    print(
        1,
        2,
        3,
        4,
        sep=5,
    )


def deep(n):
    if n:
        deep(n - 1)
    error = ValueError("two\nlines")
    error.add_note("a note")
    raise error


def grouped():
    try:
        deep(0)
    except ValueError as e:
        members = [e, ExceptionGroup("inner", [OSError(n) for n in range(17)])]
    raise ExceptionGroup("outer", members)


class Box:
    width = 1

    def area(self):
        return width


sys.stderr = Screen()
report(chained)
report(long)
report(deep, 8)
report(grouped)
report(lambda: Box().widht)
report(Box().area)
report(lambda: reprot)
report(lambda: os.sep)
report(compile, "if x:\n    y = = 1\n", "text", "exec")
