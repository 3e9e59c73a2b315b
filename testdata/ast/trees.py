# Syntax trees convert both ways, and one that the compiler cannot take is refused.
import _ast as ast

SOURCE = "def f(a, /, *b, c=-1):\n    return [x * 2 for x in b if x > c]\nprint(f(0, 1, 2), f'{1!r:>3}')"


def show(node):
    if isinstance(node, list):
        return [show(item) for item in node]
    if isinstance(node, ast.AST):
        return type(node).__name__, [(name, show(getattr(node, name))) for name in node._fields + node._attributes]
    return node


tree = compile(SOURCE, "<test>", "exec", ast.PyCF_ONLY_AST)
print(show(tree))
exec(compile(tree, "<test>", "exec"))
print(show(compile("(1, 2 + 3)", "<test>", "eval", ast.PyCF_OPTIMIZED_AST)))
for name, cls in sorted(vars(ast).items()):
    if isinstance(cls, type) and name not in ("AST", "__loader__"):
        print(name, cls.__base__, cls._attributes, getattr(cls, "_field_types", None))
at = {"lineno": 1, "col_offset": 0}
for body in [None, 1, ast.Name("x"), ast.Name("x", ast.Store(), **at), ast.Constant([], **at), ast.List([None], **at), ast.BoolOp(ast.And(), **at)]:
    try:
        compile(ast.Expression(body), "<test>", "eval")
    except (TypeError, ValueError) as e:
        print(repr(e))
