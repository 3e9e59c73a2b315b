"""ast.unparse. It works on the Python objects, as programs pass it trees that are incomplete and could not be compiled."""

import _ast as ast
from enum import IntEnum
from typing import Any

__name__ = "ast"


class _Precedence(IntEnum):
    """How tightly an expression binds, from the loosest up."""

    NAMED_EXPR, TUPLE, YIELD, TEST, OR, AND, NOT, CMP, EXPR, BXOR, BAND, SHIFT, ARITH, TERM, FACTOR, POWER, AWAIT, ATOM = range(1, 19)
    BOR = EXPR

    def next(self) -> Any:
        return _Precedence(min(self + 1, _Precedence.ATOM))


# The same levels as plain ints. This module uses only these, and keeps _Precedence for programs that import it from ast.
NAMED, TUPLE, YIELD, TEST, OR, AND, NOT, CMP, BOR, BXOR, BAND, SHIFT, ARITH, TERM, FACTOR, POWER, AWAIT, ATOM = map(int, _Precedence)

_OPERATORS = {
    name: (sign, level)
    for level, pairs in {
        OR: "Or:or",
        AND: "And:and",
        NOT: "Not:not ",
        CMP: "Eq:==,NotEq:!=,Lt:<,LtE:<=,Gt:>,GtE:>=,Is:is,IsNot:is not,In:in,NotIn:not in",
        BOR: "BitOr:|",
        BXOR: "BitXor:^",
        BAND: "BitAnd:&",
        SHIFT: "LShift:<<,RShift:>>",
        ARITH: "Add:+,Sub:-",
        TERM: "Mult:*,MatMult:@,Div:/,Mod:%,FloorDiv://",
        FACTOR: "Invert:~,UAdd:+,USub:-",
        POWER: "Pow:**",
    }.items()
    for name, sign in [pair.split(":") for pair in pairs.split(",")]
}
_QUOTES = "'", '"', '"""', "'''"
_INFINITY = "1e309"


def _operator(op: Any) -> tuple[str, int]:
    return _OPERATORS[type(op).__name__]


def _text(node: Any, context: int = TEST) -> str:
    """Return an expression or a pattern, in brackets if it binds more loosely than its context."""
    result = getattr(_Expressions, type(node).__name__)(node)
    text, level = (result, ATOM) if isinstance(result, str) else result
    return f"({text})" if level < context else text


def _after(prefix: str, node: Any, context: int = TEST) -> str:
    return "" if node is None else prefix + _text(node, context)


def _list(nodes: Any) -> str:
    return ", ".join([_text(node) for node in nodes])


def _tuple_items(texts: list[str]) -> str:
    return ", ".join(texts) + "," * (len(texts) == 1)


def _constant(value: Any) -> str:
    if isinstance(value, (float, complex)):
        return repr(value).replace("inf", _INFINITY).replace("nan", f"({_INFINITY}-{_INFINITY})")
    return "..." if value is ... else repr(value)


def _quotable(text: str, quotes: Any, escape_space: bool) -> tuple[str, list[str]]:
    """Return a string's contents with as few backslashes as can be, and the quotes that may go round it, best first."""
    plain = "" if escape_space else "\n\t"
    body = "".join([c if c in plain or c != "\\" and c.isprintable() else c.encode("unicode_escape").decode() for c in text])
    usable = [quote for quote in quotes if quote not in body and (len(quote) == 3 or "\n" not in body)]
    if not usable:
        shown = repr(text)
        return shown[1:-1], [next((quote for quote in quotes if shown[0] in quote), shown[0])]
    usable.sort(key=lambda quote: quote[0] == body[-1:])
    return (body[:-1] + "\\" + body[-1] if usable[0][0] == body[-1:] else body), usable


def _fstring_part(node: Any, in_spec: bool = False) -> str:
    if isinstance(node, ast.JoinedStr):
        return "".join([_fstring_part(value, in_spec) for value in node.values])
    if isinstance(node, ast.FormattedValue):
        return _Expressions.FormattedValue(node)
    if not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
        raise ValueError(f"Unexpected node inside JoinedStr, {node!r}")
    escapes: Any = {"{": "{{", "}": "}}"} | ({"\\": "\\\\", "'": "\\'", '"': '\\"', "\n": "\\n"} if in_spec else {})
    return node.value.translate(str.maketrans(escapes))


def _joined(node: Any) -> str:
    parts = [(_fstring_part(value), isinstance(value, ast.Constant)) for value in node.values]
    quotes, bodies = list(_QUOTES), []
    for text, is_literal in parts:
        if is_literal:
            text, usable = _quotable(text, quotes, True)
            if set(usable).isdisjoint(quotes):  # nothing fits, so every literal part gets backslashes
                quotes, bodies = ["'''"], [repr('"' + t)[2:-1] if literal else t for t, literal in parts]
                break
            quotes = usable
        else:
            quotes = [quote for quote in quotes if len(quote) == 3 or "\n" not in text]
        bodies.append(text)
    return f"f{quotes[0]}{''.join(bodies)}{quotes[0]}"


def _parameters(node: Any) -> str:
    positional = [*node.posonlyargs, *node.args]
    defaults = [None] * (len(positional) - len(node.defaults)) + node.defaults
    shown = [_text(arg) + _after("=", default) for arg, default in zip(positional, defaults, strict=False)]
    if node.posonlyargs:
        shown.insert(len(node.posonlyargs), "/")
    if node.vararg or node.kwonlyargs:
        shown.append("*" + _after("", node.vararg))
    shown += [_text(arg) + _after("=", default) for arg, default in zip(node.kwonlyargs, node.kw_defaults, strict=False)]
    return ", ".join(shown + ([_after("**", node.kwarg)] if node.kwarg else []))


def _clauses(node: Any) -> str:
    return "".join([_text(clause) for clause in node.generators])


class _Expressions:
    """For each class of node, a function that returns its text, or that and its precedence if it is no atom."""

    Name = lambda n: n.id
    List, MatchSequence = lambda n: f"[{_list(n.elts)}]", lambda n: f"[{_list(n.patterns)}]"
    Set = lambda n: f"{{{_list(n.elts) or '*()'}}}"
    ListComp = lambda n: f"[{_text(n.elt)}{_clauses(n)}]"
    SetComp = lambda n: f"{{{_text(n.elt)}{_clauses(n)}}}"
    GeneratorExp = lambda n: f"({_text(n.elt)}{_clauses(n)})"
    DictComp = lambda n: f"{{{_text(n.key)}: {_text(n.value)}{_clauses(n)}}}"
    Tuple = lambda n: (_tuple_items([_text(item) for item in n.elts]), TUPLE) if n.elts else "()"
    NamedExpr = lambda n: (f"{_text(n.target, ATOM)} := {_text(n.value, ATOM)}", NAMED)
    Await = lambda n: ("await" + _after(" ", n.value, ATOM), AWAIT)
    Yield = lambda n: ("yield" + _after(" ", n.value, ATOM), YIELD)
    IfExp = lambda n: (f"{_text(n.body, OR)} if {_text(n.test, OR)} else {_text(n.orelse)}", TEST)
    Lambda = lambda n: (f"{f'lambda {_parameters(n.args)}'.rstrip()}: {_text(n.body)}", TEST)
    Starred = lambda n: "*" + _text(n.value, BOR)
    Slice = lambda n: f"{_after('', n.lower)}:{_after('', n.upper)}{_after(':', n.step)}"
    Call = lambda n: f"{_text(n.func, ATOM)}({_list([*n.args, *n.keywords])})"
    JoinedStr, arguments = _joined, _parameters
    arg = lambda n: n.arg + _after(": ", n.annotation)
    keyword = lambda n: ("**" if n.arg is None else n.arg + "=") + _text(n.value)
    alias = lambda n: n.name + (f" as {n.asname}" if n.asname else "")
    withitem = lambda n: _text(n.context_expr) + _after(" as ", n.optional_vars)
    TypeVar = lambda n: n.name + _after(": ", n.bound) + _after(" = ", n.default_value)
    TypeVarTuple = lambda n: f"*{n.name}{_after(' = ', n.default_value)}"
    ParamSpec = lambda n: f"**{n.name}{_after(' = ', n.default_value)}"
    MatchValue, MatchSingleton = lambda n: _text(n.value), lambda n: _constant(n.value)
    MatchStar = lambda n: f"*{n.name or '_'}"
    MatchAs = lambda n: (f"{_text(n.pattern, BOR)} as {n.name}", TEST) if n.name and n.pattern else n.name or "_"
    MatchOr = lambda n: (" | ".join([_text(pattern, BXOR) for pattern in n.patterns]), BOR)
    Expression = lambda n: _text(n.body)
    FunctionType = lambda n: f"({_list(n.argtypes)}) -> {_text(n.returns)}"

    @staticmethod
    def Constant(n: Any) -> str:
        if isinstance(n.value, tuple):
            return f"({_tuple_items([_constant(item) for item in n.value])})"
        return "u" * (n.kind == "u") + _constant(n.value)

    @staticmethod
    def YieldFrom(n: Any) -> Any:
        if not n.value:
            raise ValueError("Node can't be used without a value attribute.")
        return "yield from " + _text(n.value, ATOM), YIELD

    @staticmethod
    def Dict(n: Any) -> str:
        pairs = zip(n.keys, n.values, strict=False)
        return "{" + ", ".join(["**" + _text(v, BOR) if k is None else f"{_text(k)}: {_text(v)}" for k, v in pairs]) + "}"

    @staticmethod
    def comprehension(n: Any) -> str:
        conditions = "".join([" if " + _text(condition, OR) for condition in n.ifs])
        return f"{' async' * bool(n.is_async)} for {_text(n.target, TUPLE)} in {_text(n.iter, OR)}{conditions}"

    @staticmethod
    def UnaryOp(n: Any) -> Any:
        sign, level = _operator(n.op)
        return sign + _text(n.operand, level), level

    @staticmethod
    def BinOp(n: Any) -> Any:
        sign, level = _operator(n.op)
        return f"{_text(n.left, level + (level == POWER))} {sign} {_text(n.right, level + (level != POWER))}", level

    @staticmethod
    def BoolOp(n: Any) -> Any:
        sign, level = _operator(n.op)  # as in CPython, each later operand is held to a tighter level
        return f" {sign} ".join([_text(value, min(level + i, ATOM)) for i, value in enumerate(n.values, 1)]), level

    @staticmethod
    def Compare(n: Any) -> Any:
        rest = [f" {_operator(op)[0]} {_text(right, BOR)}" for op, right in zip(n.ops, n.comparators, strict=False)]
        return _text(n.left, BOR) + "".join(rest), CMP

    @staticmethod
    def Attribute(n: Any) -> str:
        gap = " " * (isinstance(n.value, ast.Constant) and isinstance(n.value.value, int))  # "1.real" is a fault
        return f"{_text(n.value, ATOM)}{gap}.{n.attr}"

    @staticmethod
    def Subscript(n: Any) -> str:
        return f"{_text(n.value, ATOM)}[{_text(n.slice, TUPLE if isinstance(n.slice, ast.Tuple) else TEST)}]"

    @staticmethod
    def FormattedValue(n: Any) -> str:
        inner = _text(n.value, OR)
        conversion = "" if n.conversion == -1 else "!" + chr(n.conversion)
        spec = ":" + _fstring_part(n.format_spec, True) if n.format_spec else ""
        return "{" + " " * (inner[:1] == "{") + inner + conversion + spec + "}"

    @staticmethod
    def MatchMapping(n: Any) -> str:
        items = [f"{_text(key)}: {_text(pattern)}" for key, pattern in zip(n.keys, n.patterns, strict=True)]
        return "{" + ", ".join(items + ([] if n.rest is None else [f"**{n.rest}"])) + "}"

    @staticmethod
    def MatchClass(n: Any) -> str:
        named = [f"{name}={_text(pattern)}" for name, pattern in zip(n.kwd_attrs, n.kwd_patterns, strict=True)]
        return f"{_text(n.cls, ATOM)}({', '.join([*map(_text, n.patterns), *named])})"


def _type_parameters(node: Any) -> str:
    return f"[{_list(node.type_params)}]" if getattr(node, "type_params", None) else ""


def _raise(n: Any) -> str:
    if n.cause and not n.exc:
        raise ValueError("Node can't use cause without an exception.")
    return "raise" + _after(" ", n.exc) + _after(" from ", n.cause)


def _annotated(n: Any) -> str:
    target = f"({n.target.id})" if isinstance(n.target, ast.Name) and not n.simple else _text(n.target)
    return f"{target}: {_text(n.annotation)}{_after(' = ', n.value)}"


_SIMPLE_STATEMENTS: Any = {
    ast.Expr: lambda n: _text(n.value, YIELD),
    ast.Assign: lambda n: "".join([_text(target, TUPLE) + " = " for target in n.targets]) + _text(n.value),
    ast.AugAssign: lambda n: f"{_text(n.target)} {_operator(n.op)[0]}= {_text(n.value)}",
    ast.AnnAssign: _annotated,
    ast.TypeAlias: lambda n: f"type {_text(n.name)}{_type_parameters(n)} = {_text(n.value)}",
    ast.Import: lambda n: f"import {_list(n.names)}",
    ast.ImportFrom: lambda n: f"from {'.' * (n.level or 0)}{n.module or ''} import {_list(n.names)}",
    ast.Return: lambda n: "return" + _after(" ", n.value),
    ast.Raise: _raise,
    ast.Delete: lambda n: f"del {_list(n.targets)}",
    ast.Assert: lambda n: f"assert {_text(n.test)}{_after(', ', n.msg)}",
    ast.Global: lambda n: f"global {', '.join(n.names)}",
    ast.Nonlocal: lambda n: f"nonlocal {', '.join(n.names)}",
    ast.Pass: lambda n: "pass",
    ast.Break: lambda n: "break",
    ast.Continue: lambda n: "continue",
}


class _Page:
    """The lines of some statements."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.margin, self.ignores = "", {}

    def add(self, text: str, node: Any = None) -> None:
        """Add a line, with the type comment of a node that can have one."""
        if node is not None and "type_comment" in node._fields:
            comment = self.ignores.get(getattr(node, "lineno", None)) or node.type_comment
            text += "" if comment is None else f" # type: {comment}"
        self.lines.append(self.margin + text)

    def body(self, nodes: Any, may_have_docstring: bool = False) -> None:
        match nodes:
            case [ast.Expr(ast.Constant(str(text), kind)), *rest] if may_have_docstring:
                text, (quote, *_) = _quotable(text, _QUOTES[2:], False)
                self.add("u" * (kind == "u") + quote + text + quote)
                nodes = rest
        for node in nodes:
            self.node(node)

    def block(self, head: str, nodes: Any, owner: Any = None) -> None:
        self.add(head + ":", owner)
        outer, self.margin = self.margin, self.margin + "    "
        self.body(nodes, hasattr(owner, "decorator_list"))
        self.margin = outer

    def definition(self, node: Any, head: str) -> None:
        self.lines += [""] * bool(self.lines)
        for decorator in node.decorator_list:
            self.add("@" + _text(decorator))
        self.block(head, node.body, node)

    def handler(self, node: Any, keyword: str) -> None:
        self.block(keyword + _after(" ", node.type) + (f" as {node.name}" if node.name else ""), node.body)

    def node(self, node: Any) -> None:
        start = "async " * isinstance(node, (ast.AsyncFunctionDef, ast.AsyncFor, ast.AsyncWith))
        match node:
            case list():
                self.body(node)
            case ast.Module() | ast.Interactive():
                self.ignores = {ignore.lineno: f"ignore{ignore.tag}" for ignore in getattr(node, "type_ignores", ())}
                self.body(node.body, isinstance(node, ast.Module))
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                signature = f"{_type_parameters(node)}({_parameters(node.args)}){_after(' -> ', node.returns)}"
                self.definition(node, f"{start}def {node.name}{signature}")
            case ast.ClassDef():
                bases = _list([*node.bases, *node.keywords])
                self.definition(node, f"class {node.name}{_type_parameters(node)}{bases and f'({bases})'}")
            case ast.If():
                self.block(f"if {_text(node.test)}", node.body)
                while len(node.orelse) == 1 and isinstance(node.orelse[0], ast.If):
                    node = node.orelse[0]
                    self.block(f"elif {_text(node.test)}", node.body)
            case ast.For() | ast.AsyncFor():
                self.block(f"{start}for {_text(node.target, TUPLE)} in {_text(node.iter)}", node.body, node)
            case ast.While():
                self.block(f"while {_text(node.test)}", node.body)
            case ast.With() | ast.AsyncWith():
                self.block(f"{start}with {_list(node.items)}", node.body, node)
            case ast.Try() | ast.TryStar():
                self.block("try", node.body)
                for handler in node.handlers:
                    self.handler(handler, "except*" if isinstance(node, ast.TryStar) else "except")
            case ast.ExceptHandler():
                self.handler(node, "except")
            case ast.Match():
                self.block(f"match {_text(node.subject)}", node.cases)
            case ast.match_case():
                self.block(f"case {_text(node.pattern)}{_after(' if ', node.guard)}", node.body)
            case ast.stmt():
                self.add(_SIMPLE_STATEMENTS[type(node)](node), node)
            case _:
                self.add(_text(node) if hasattr(_Expressions, type(node).__name__) else "")
        for keyword, field in ("else", "orelse"), ("finally", "finalbody"):
            if isinstance(node, ast.stmt) and getattr(node, field, None):
                self.block(keyword, getattr(node, field))


def unparse(ast_obj: Any) -> str:
    """Return source that parses to a tree."""
    page = _Page()
    page.node(ast_obj)
    return "\n".join(page.lines)
