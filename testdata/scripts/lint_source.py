"""Report on the functions in some source code."""
import ast, dis, keyword, textwrap

SOURCE = textwrap.dedent('''
    import os, sys

    def area(w, h=1, *, cache=[]):
        """Multiply."""
        return w * h if w and h else sys.maxsize

    async def type(x):
        for y in x:
            await y
''')

class Checker(ast.NodeVisitor):
    def visit_FunctionDef(self, node):
        branches = sum(isinstance(n, (ast.If, ast.IfExp, ast.For, ast.BoolOp)) for n in ast.walk(node))
        mutable = [ast.get_source_segment(SOURCE, d) for d in node.args.defaults + node.args.kw_defaults if isinstance(d, ast.List)]
        print(f"{node.lineno}-{node.end_lineno} {node.name}", ast.get_docstring(node), branches, mutable, keyword.issoftkeyword(node.name))

    visit_AsyncFunctionDef = visit_FunctionDef

Checker().visit(tree := ast.parse(SOURCE))
used = {n.id for n in ast.walk(tree) if isinstance(n, ast.Name)}
print("unused:", [a.name for a in tree.body[0].names if a.name not in used])
exec(compile(tree, "sample.py", "exec"), space := {})
dis.dis(space["area"])
