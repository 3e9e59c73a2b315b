# Finalisers and weak references run at a collection, or at exit, and spare what is in use.
def attempt(action):
    try:
        print(repr(action()))
    except Exception as e:
        print(f"{type(e).__name__}: {e}")


import _weakref
import gc


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("finalised", self.name)


kept = {"deep": [(lambda x: lambda: x)(Noisy("at exit"))]}
cycle = Noisy("cycle")
cycle.me = cycle
ref, proxy = _weakref.ref(cycle), _weakref.proxy(cycle)
print(ref is _weakref.ref(cycle), _weakref.getweakrefcount(cycle), proxy.name, isinstance(proxy, Noisy))
gc.collect()
print(ref().name)
del cycle
gc.collect()
print(ref())
attempt(lambda: proxy.name)
attempt(lambda: _weakref.ref(1))
plain = Noisy("plain")
watcher = _weakref.ref(plain, lambda r: print("callback", r()))
del plain
gc.collect()
part = Noisy("part")
owner = Noisy("owner")
owner.part = part
del part, owner
gc.collect()
first, second = Noisy("first in a cycle"), Noisy("second in a cycle")
first.other, second.other = second, first
del first, second
gc.collect()


def suspended():
    held = Noisy("held by a generator")
    try:
        yield
    finally:
        print("closed")


generator = suspended()
next(generator)
gc.collect()
print("still suspended")
del generator
gc.collect()
gc.collect()


class Counted:
    gone = 0

    def __init__(self):
        self.alive = True

    def __del__(self):
        self.alive = False
        Counted.gone += 1

    def __lt__(self, other):
        Counted()
        assert self.alive and other.alive
        return False


for _ in range(20000):
    Counted()
print("collects by itself:", Counted.gone > 10000)
# Only the native function holds the keys and the best so far.
print(len(sorted(range(5000), key=lambda n: Counted())), min(Counted() for _ in range(5000)).alive)
