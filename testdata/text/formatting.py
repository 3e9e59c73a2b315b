# str.format, format and the % operator.
def show(label, f, *args, **kwargs):
    try:
        print(label, ascii(f(*args, **kwargs)))
    except Exception as e:
        print(label, type(e).__name__, ascii(str(e)))


for template in ["{} {}", "{1}{0!r:>6}", "{k[0]}{k[1]:.2f}", "{0:{w}}|", "{{{}}}", "{1.real:+08,d}", "{0}{}", "{", "}", "{!x}", "{2}", "{z}",
                 "{:d}", "{1:s}", "{1:.2}", "{:+}", "{:{:{}}}", "{1:c}", "{1:#_b}", "{1:e}", "{:xx}", "{1:,x}", "{0!a:*^9.3}"]:
    show(ascii(template), template.format, "\xe9t\xe9", 1234, k=[1, 2.5], w=6)
show("map", "{a}".format_map, {"a": 1})
print(format(10**25, ",d"), format(-(10**25), "#x"), format(True, ""), format(True, "d"), format(1 - 2j, "8.1f"))
for template, args in [
    ("%s %r %a", ("\xe9", "\xe9", "\xe9")), ("%5d|%-5d|%05d|%+d|% d|%.3d", (1, 2, -3, 4, 5, 6)), ("%#x %#o %X", (255, 8, -255)),
    ("%e %.2f %g %#g", (1.5, 2.675, 1e20, 1.0)), ("%*d %.*s", (-4, 1, 2, "abc")), ("%(a)s %(b)d%%", {"a": 1, "b": 2.9}), ("%c%c", (65, "b")),
    ("%d", "a"), ("%x", 1.5), ("%f", "a"), ("%s %s", (1,)), ("%s", (1, 2)), ("%", ()), ("%y", 1), ("%(a", {}), ("%(a)s", 1), ("%c", -1), ("x", []),
    ("%05s|%-05d", ("a", 1)), ("%d", 10**30), ("%010f", float("inf")),
]:
    show(ascii(template), template.__mod__, args)
for template, args in [(b"%s %b %a %5d", (b"a", bytearray(b"b"), "\xe9", 7)), (b"%s", "a"), (b"%c%c", (65, b"b")), (b"%(k)s", {b"k": b"v"})]:
    show(template, template.__mod__, args)
