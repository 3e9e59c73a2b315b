# Generators that machine code makes, drains and reuses, seen from inside and from outside.
import gc
import sys
import traceback
import weakref

TURNS = 3000


def hot(f):
    """Print what the last few turns give, once the rest have made f hot."""
    for i in range(TURNS):
        try:
            result = f(TURNS - i)
        except Exception as e:
            result = type(e).__name__, e.args, [frame.name for frame in traceback.extract_tb(e.__traceback__)[1:]]
        if TURNS - i <= 2:
            print(f.__name__, result)


def ratio(a, b):
    return a // b


def outer(a, b):
    c = a + 1
    return ratio(c, b) + c


@hot
def error_in_inlined_callee(left):
    return sum(outer(x, left - 1) for x in (1, 2))


class Adds:
    def __radd__(self, other):
        return other, sys._getframe(1).f_code.co_name


@hot
def sink_refuses_an_item(left):
    return sum(x for x in (0.1, 0.2, 0.3, 1 if left > 2 else Adds() if left > 1 else "a"))


@hot
def sum_outgrows_ints(left):
    return sum(x for x in (1, 2**62, 1 if left > 2 else 2**62, 0.5 if left == 1 else 1))


@hot
def extremes(left):
    items = (3, 1, 2) if left > 2 else (2, 2.0, True, 1.0) if left == 2 else ()
    return min(x for x in items), max(x for x in items)


def look(n):
    caller = sys._getframe(1) if n <= 2 else None
    return caller and (caller.f_code.co_name, caller.f_back.f_code.co_name, caller.f_locals["x"])


@hot
def frames(left):
    return list(look(left) for x in "a")


def counts(n):
    yield n
    return n if n == 1 else None


@hot
def next_at_the_end(left):
    g = counts(left)
    return next(g), next(g, "default"), next(g, 0), g.gi_frame


@hot
def next_raises(left):
    g = counts(left)
    next(g)
    return next(g) if left <= 2 else 0


@hot
def any_leaves_the_rest(left):
    g = (x for x in (0, "", left, 5, 6))
    return any(g), all(g), list(g)


@hot
def stop_inside(left):
    return sum(next(iter([1] * (left - 1))) for _ in "a")


@hot
def names(left):
    if left == 1:
        counts.__name__, counts.__qualname__ = "new", "q.new"
    g = counts(left)
    return g.__name__, g.__qualname__, (x for x in "a").__qualname__


kept = []


@hot
def kept_generators_are_not_reused(left):
    def keep(g):
        kept.append(g)
        return g

    total = sum(keep(x * left for x in (1, 2)))
    return total, len({id(g) for g in kept}) == len(kept) if left <= 2 else None


@hot
def iterator_seen_through_its_frame(left):
    def peek():
        if left <= 2:
            kept.append(sys._getframe(1).f_locals[".0"])
        return 1

    total = sum(peek() * a * b for a, b in zip([1, 2], [3, left]))
    return total, [list(kept[-1]) for a, b in zip([1, 2], [3, 4]) if left <= 2]


@hot
def recursion(left):
    def size(n):
        return 1 + sum(size(k) for k in range(n) if n > k)

    return size(left % 4 + 2)


class Box:
    pass


@hot
def cells_are_let_go(left):
    def use(box):
        return sum(1 for _ in "ab" if box), weakref.ref(box)

    n, ref = use(Box())
    if left <= 2:
        gc.collect()
        return n, ref()


@hot
def traced_in_mid_run(left):
    events = []

    def tracer(frame, event, arg):
        events.append((frame.f_code.co_name, event))

    def start(x):
        if left == 1 and x == 2:
            sys.settrace(tracer)
        return x

    total = sum(start(x) for x in (1, 2, 3))
    sys.settrace(None)
    return total, events


@hot
def running_twice(left):
    g = (sum(g) if left == 1 else x for x in (1, 2))
    return sum(g)
