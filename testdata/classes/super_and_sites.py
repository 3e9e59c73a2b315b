# super_and_sites.py: what instructions remember about super(), descriptors and many classes stays true.
class Base:
    plain = 1

    def __new__(cls, *args):
        return object.__new__(cls)

    @property
    def size(self):
        return 1

    @classmethod
    def make(cls):
        return cls.__name__

    @staticmethod
    def fixed():
        return "fixed"

    def method(self):
        return "method"


class Derived(Base):
    def __new__(cls, *args):
        return super().__new__(cls)

    def look(self):
        return super().size, super().make(), super().fixed(), super().plain, super().__class__.__name__

    @classmethod
    def look_from_class(cls):
        return type(super().size).__name__, super().make(), super().method(None), super().plain


class Last(Derived):
    pass


for turn in range(4):
    print(*[(cls().look(), cls.look_from_class()) for cls in (Derived, Last) for _ in range(50)][49:51])
    Base.plain += 1
    if turn == 1:
        Base.size, Base.make = property(lambda self: 2), classmethod(lambda cls: "changed")
    if turn == 2:
        Last.__name__ = "Renamed"
        del Base.make
        Base.make = staticmethod(lambda: "static")


class Where:
    def __get__(self, instance, owner):
        if owner.__name__ == "C7":
            raise AttributeError("hidden")
        return instance is None, owner.__name__


classes = [type(f"C{n}", (), {"number": n, "where": Where()}) for n in range(150)]
classes[7].__getattr__ = lambda self, name: "fallback"
for turn in range(3):
    things = [cls() for cls in classes]
    for n, thing in enumerate(things):
        thing.own = n + turn
    print(sum(x.number for x in things + classes), sum(x.own for x in things), [x.where for x in things + classes[8:]][6::145])
    print(things[7].where, "".join(cls.__name__ for cls in classes)[-12:])
    classes[turn].number, classes[-1].__name__ = property(lambda self: 0).fget(None), f"Turn{turn}"
