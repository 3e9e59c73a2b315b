# Functions, code objects, frames and modules as objects.
def attempt(action):
    try:
        print(repr(action()))
    except Exception as e:
        print(f"{type(e).__name__}: {e}")


import sys


def outer(a: int, b=2, *, c=3) -> str:
    "Says little."
    def inner():
        return a
    return inner


inner, code = outer(1), outer.__code__
print(outer.__doc__, outer.__defaults__, outer.__kwdefaults__, outer.__annotations__, inner.__qualname__)
print(code.co_varnames, code.co_cellvars, inner.__code__.co_freevars, code.co_argcount, list(inner.__code__.co_lines()))
inner.__closure__[0].cell_contents = 7
print(inner(), code == code.replace(), code.replace(co_name="x") == code, hash(code) == hash(code.replace()))
attempt(lambda: setattr(outer, "__code__", inner.__code__))
attempt(lambda: setattr(outer, "__name__", 1))
attempt(lambda: code.replace(co_nlocals=9))


def constant():
    return "old"


constant.__code__ = constant.__code__.replace(co_consts=(None, ["any object"]))
print(constant(), type(outer)(inner.__code__, {}, "copy", None, inner.__closure__)())


def poke():
    names = sys._getframe(1).f_locals
    names["x"] += 1
    names["extra"] = 0
    return sorted(names.items())


def poked():
    x = 1
    before = locals()
    print(poke()[1:], x, before, sys._getframe().f_lineno - poked.__code__.co_firstlineno)


poked()
module = type(sys)("m", "About m.")
print(module, module.__doc__, dir(module))
attempt(lambda: module.missing)
module.__getattr__ = str.upper
print(module.missing)
space = type(sys.implementation)({"a": 1}, b=[])
space.b.append(space)
print(space, space.__replace__(a=2).a)
