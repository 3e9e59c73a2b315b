# Slots, properties, class and static methods, and super.
def attempt(action):
    try:
        print(repr(action()))
    except Exception as e:
        print(f"{type(e).__name__}: {e}")


class Point:
    __slots__ = ("y", "x", "__hidden")

    def __init__(self):
        self.x = self.__hidden = 1

    @property
    def size(self):
        "How big."
        return self.x

    @size.setter
    def size(self, value):
        self.x = value

    @classmethod
    def make(cls):
        return cls.__name__

    @staticmethod
    def plain(*args):
        return args


class Wide(Point):
    def __init__(self):
        super().__init__()
        self.more = super().size + 1

    @classmethod
    def make(cls):
        return "wide " + super().make()

    def outside(self):
        return super(), super(Point, self).__thisclass__


p, w = Point(), Wide()
p.size = 5
print(p.x, p._Point__hidden, Point.x, Point.size.__doc__, Point.size.__name__, vars(w), w.make(), w.plain(1), w.outside())
attempt(lambda: p.y)
attempt(lambda: setattr(p, "z", 1))
attempt(lambda: delattr(p, "y"))
attempt(lambda: delattr(p, "size"))
attempt(lambda: Point.x.__get__(1))
attempt(lambda: super(Wide, p))
attempt(lambda: super())
for slots in [("a b",), (1,), ("__dict__", "__dict__")]:
    attempt(lambda: type("X", (), {"__slots__": slots}))
attempt(lambda: type("X", (), {"__slots__": "a", "a": 1}))
attempt(lambda: type("X", (int,), {"__slots__": "a"}))
print(w.__getstate__(), [n for n in dir(w) if not n.startswith("_")])
print(list.append, int.__add__, len, dict.fromkeys.__qualname__, [].append.__qualname__, w.make == Wide.make)
print(isinstance(w, (int, (str, Point))), isinstance(None, int | None), issubclass(Wide, Point | int))
attempt(lambda: isinstance(1, 2))
attempt(lambda: issubclass(1, int))
attempt(lambda: isinstance(1, list[int]))
