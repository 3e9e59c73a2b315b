# Metaclasses, the order of bases, hooks and layouts.
def attempt(action):
    try:
        print(repr(action()))
    except Exception as e:
        print(f"{type(e).__name__}: {e}")


class Meta(type):
    @classmethod
    def __prepare__(cls, name, bases, **kw):
        return {"prepared": sorted(kw)}

    def __new__(cls, name, bases, namespace, **kw):
        print("new", name, list(namespace))
        return super().__new__(cls, name, bases, namespace, **kw)


class Named:
    def __set_name__(self, owner, name):
        print("named", owner.__name__, name)


class Base(metaclass=Meta):
    def __init_subclass__(cls, colour=None, **kw):
        print("subclass", cls.__qualname__, colour)
        super().__init_subclass__(**kw)


class Child(Base, colour="red"):
    "Has a docstring."
    part = Named()

    def __eq__(self, other):
        return __class__ is type(other)


print(type(Child), Child.prepared, Child.__hash__, Child.__doc__, Child() == Child(), list(vars(Child)))
A, B = type("A", (), {}), type("B", (), {})
AB, BA = type("AB", (A, B), {}), type("BA", (B, A), {})
print(type("D", (type("L", (AB,), {}), type("R", (B,), {})), {}).__mro__, A.__subclasses__())
for bases in [(AB, BA), (A, A), (int, str), (bool,), (A, 1), (KeyError, OSError), (OSError, SyntaxError), (A, dict)]:
    attempt(lambda: type("X", bases, {}).__base__)
attempt(lambda: type("X", (Base, type("M", (type,), {})("Y", (), {})), {}))
attempt(lambda: type("X", (), {}, colour=1))
attempt(lambda: A(1))
attempt(lambda: object.__new__(int))
attempt(lambda: type(1, 2))


class Lying(type):
    def mro(cls):
        return [cls, list, object]


attempt(lambda: Lying("X", (), {}))


class Reversed(type):
    def mro(cls):
        return [cls, B, A, object]


class Custom(metaclass=Reversed):
    pass


A.x = "a"
print(Custom().x, issubclass(Custom, B))
B.x = "b"
print(Custom().x)


class Entries:
    def __mro_entries__(self, bases):
        return (A,)


class FromEntries(Entries(), B):
    pass


print(FromEntries.__bases__, len(FromEntries.__orig_bases__))
FromEntries.__bases__ = (B,)
print(FromEntries.__mro__, FromEntries().x)
attempt(lambda: setattr(FromEntries, "__bases__", (FromEntries,)))
attempt(lambda: setattr(int, "x", 1))
a = A()
a.p, a.q = 1, 2
a.__class__ = B
print(type(a), a.x, vars(a))
attempt(lambda: setattr(a, "__class__", type("S", (), {"__slots__": ("p",)})))
attempt(lambda: setattr(a, "__class__", int))
