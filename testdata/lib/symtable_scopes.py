# The Lib's symtable and opcode modules, over the native ones.
import opcode
import symtable

SOURCE = """
import os
def outer(a, *rest):
    global g
    def inner():
        return a + os.sep
class C[T]:
    x: int = (i for i in ())
"""


def show(table, depth):
    print("  " * depth, table.get_type(), table.get_name(), table.get_lineno(), table.is_nested())
    for symbol in sorted(table.get_symbols(), key=lambda s: s.get_name()):
        print("  " * depth, " ", symbol)
    for child in table.get_children():
        show(child, depth + 1)


show(symtable.symtable(SOURCE, "<source>", "exec"), 0)
for args in ("def f(a): global a", "f", "exec"), ("1", "f", "run"), (1, "f", "exec"):
    try:
        symtable.symtable(*args)
    except (SyntaxError, ValueError, TypeError) as e:
        print(type(e).__name__, e)

for group in opcode.hasname, opcode.hasjump, opcode.hasfree, opcode.haslocal, opcode.hasexc:
    print([opcode.opname[op] for op in group])
print([opcode.stack_effect(opcode.opmap["SETUP_CLEANUP"], 0, jump=j) for j in (None, False, True)])
print(opcode.stack_effect(opcode.opmap["BUILD_MAP"], 3), opcode._nb_ops)
