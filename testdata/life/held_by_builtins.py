# An object that only a built-in function holds is alive, even to gc.collect().
import _collections
import _functools
import _heapq
import _operator
import gc
import itertools


class Item:
    def __init__(self, n):
        gc.collect()
        self.n = n

    def __del__(self):
        self.n = None

    def number(self):
        gc.collect()
        assert self.n is not None, "used after it was finalised"
        return self.n

    def __hash__(self):
        return self.number()

    def __eq__(self, other):
        return self.number() == other.number()

    def __lt__(self, other):
        return self.number() < other.number()

    def __add__(self, other):
        return Item(self.number() + other.number())

    def __repr__(self):
        return str(self.number())


class Items:
    """Its iterator has a finally block, and only the consumer holds it."""

    def __iter__(self):
        done = False
        try:
            yield from map(Item, [2, 1, 3, 2])
            done = True
        finally:
            if not done:
                print("closed early")


class Pairs:
    def __iter__(self):
        return zip(Items(), Items(), strict=True)


class Mapping:
    def keys(self):
        return Items()

    def __getitem__(self, key):
        return Item(key.number())


def star(*args):
    return args


def unpack():
    a, b, *rest = Items()
    return a, b, rest


def assign_slice():
    items = [0]
    items[:] = Items()
    return items


def drain_heap():
    heap = list(Items())
    _heapq.heapify(heap)
    return [_heapq.heappop(heap), _heapq.heapreplace(heap, Item(9)), _heapq.heappushpop(heap, Item(8))]


def copy(item):
    return Item(item.number())


USES = """
list(Items())
tuple(Items())
sorted(set(Items()))
sorted(frozenset(Items()))
sorted(Items(), key=copy)
min(Items())
max(Items(), key=copy)
sum(Items(), Item(0))
all(Items())
dict(Pairs())
dict(Mapping())
{**Mapping()}
dict.fromkeys(Items())
[*Items(), *Items()]
sorted({*Items()})
star(*Items())
unpack()
assign_slice()
list(zip(Items(), Items(), Items(), strict=True))
list(map(star, Items(), map(Item, range(9))))
list(zip(Items(), map(Item, range(9))))
sorted(set(Items()).intersection(map(Item, [3, 5, 1])))
list(filter(copy, Items()))
list(enumerate(Items()))
sorted(set().union(Items(), Items()))
sorted(set(Items()).difference(map(Item, [1, 5])))
sorted(set(Items()).symmetric_difference(Items()))
set(Items()).issubset([*Items()])
sorted({}.keys() | Items())
_functools.reduce(_operator.add, Items())
_collections.deque(Items())
dict(_collections.OrderedDict(Pairs()))
drain_heap()
list(itertools.accumulate(Items()))
list(itertools.batched(Items(), 3))
list(itertools.chain(Items(), Items()))
list(itertools.pairwise(Items()))
list(itertools.product(Items(), Items()))[:3]
list(itertools.starmap(star, Pairs()))
list(itertools.zip_longest(Items(), Items()))
[key for key, _ in itertools.groupby(Items(), copy)]
_operator.itemgetter(Item(1), Item(2), Item(3))(Mapping())
"""

for use in USES.strip().splitlines():
    try:
        print(use, eval(use))
    except AssertionError as e:
        print(use, e)
