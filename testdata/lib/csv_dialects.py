# csv follows each rule of a dialect in both directions, and refuses ambiguous ones.
import csv


def show(f, *args, **kwargs):
    try:
        print(ascii(f(*args, **kwargs)))
    except Exception as e:
        print(type(e).__name__, ascii(str(e)))


class Echo:
    def write(self, line):
        return line


def read(*lines, **options):
    return list(csv.reader(lines, **options))


def write(row, **options):
    return csv.writer(Echo(), **options).writerow(row)


show(read, 'a,"b ""c""",\r\n', "\n", '"two\n', 'lines"x, d')
show(read, "a\\,b,c\\\n", 'd,"e\\"f"', escapechar="\\")
show(read, "a\u20ac  \u20adb\u20ac\u20ad\u20ac\u20ae", delimiter="\u20ac", quotechar="\u20ad", skipinitialspace=True)
show(read, "a\nb")
show(read, b"a")
for strict in False, True:
    show(read, '"a"b', strict=strict)
    show(read, '"a', strict=strict)
for quoting in range(6):
    show(read, '1,,"","2"', quoting=quoting)
    for row in ["a b", 1, 2.5, None, ""], [None], [""], ['a"b', "c,d", "e\nf"]:
        show(write, row, quoting=quoting)
show(write, iter(['a"b', "c\\", "d|"]), escapechar="\\", doublequote=False, lineterminator="|")
show(write, ["", "a"], delimiter=" ", skipinitialspace=True)
show(write, 1)

old = csv.field_size_limit(3)
show(read, "\xe9\xe9\xe9")
show(read, "abcd,e")
print(old, csv.field_size_limit(old))

for options in [
    {"delimiter": ""}, {"delimiter": None}, {"quotechar": 1}, {"lineterminator": 1}, {"quoting": 9}, {"delimiter": "\n"},
    {"quotechar": None, "quoting": 1}, {"escapechar": '"'}, {"lineterminator": ","}, {"dialect": "none"},
]:  # fmt: skip
    show(read, **options)
csv.register_dialect("bars", "unix", delimiter="|")
d = csv.get_dialect("bars")
print(sorted(csv.list_dialects()), [d.delimiter, d.quotechar, d.escapechar, d.lineterminator, d.quoting, d.doublequote])
reader = csv.DictReader(["a|b", "1|2"], dialect="bars")
print(list(reader), reader.line_num)
csv.unregister_dialect("bars")
show(csv.get_dialect, "bars")
