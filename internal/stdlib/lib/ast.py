"""Syntax trees: parsing source into them, walking and changing them, and turning them back into text."""

from _ast import *
from _ast import AST, Constant, Expr, Tuple, expr_context, mod
from _lazy import defer as _defer
from typing import Any

import _ast

_defer(globals(), "_ast_unparse", "unparse _Precedence")
_find_deferred = __getattr__  # type: ignore[name-defined]  # noqa: F821

_POSITION = "lineno", "col_offset", "end_lineno", "end_col_offset"
_ABSENT: Any = object()


def parse(
    source: Any, filename: Any = "<unknown>", mode: str = "exec", *, type_comments: bool = False, feature_version: Any = None, optimize: int = -1
) -> Any:
    """Return the tree of some source."""
    flags = (_ast.PyCF_OPTIMIZED_AST if optimize > 0 else _ast.PyCF_ONLY_AST) | _ast.PyCF_TYPE_COMMENTS * bool(type_comments)
    major, minor = feature_version if isinstance(feature_version, tuple) else (3, feature_version)
    if major != 3:
        raise ValueError(f"Unsupported major version: {major}")
    return compile(source, filename, mode, flags, optimize=optimize, _feature_version=-1 if minor is None else minor)


def _malformed(node: Any) -> ValueError:
    line = getattr(node, "lineno", None)
    return ValueError(f"malformed node or string{f' on line {line}' if line else ''}: {node!r}")


def _number(node: Any, signed: bool) -> Any:
    if signed and isinstance(node, _ast.UnaryOp) and isinstance(node.op, (_ast.UAdd, _ast.USub)):
        return -_number(node.operand, False) if isinstance(node.op, _ast.USub) else +_number(node.operand, False)
    if isinstance(node, Constant) and type(node.value) in (int, float, complex):
        return node.value
    raise _malformed(node)


def _literal(node: Any) -> Any:
    if isinstance(node, Constant):
        return node.value
    match node:
        case _ast.List():
            return [_literal(item) for item in node.elts]
        case _ast.Tuple():
            return tuple([_literal(item) for item in node.elts])
        case _ast.Dict() if len(node.keys) == len(node.values):
            return {_literal(key): _literal(value) for key, value in zip(node.keys, node.values, strict=True)}
        case _ast.Set():
            return {_literal(item) for item in node.elts}
        case _ast.Call(_ast.Name("set"), [], []):
            return set()
        case _ast.BinOp(op=_ast.Add() | _ast.Sub()):
            real, imaginary = _number(node.left, True), _number(node.right, False)
            if type(real) is not complex and type(imaginary) is complex:
                return real + imaginary if isinstance(node.op, _ast.Add) else real - imaginary
    return _number(node, True)


def literal_eval(node_or_string: Any) -> Any:
    """Return the value of an expression that is made only of literals and their containers."""
    node = parse(node_or_string.lstrip(" \t"), mode="eval") if isinstance(node_or_string, str) else node_or_string
    return _literal(node.body if isinstance(node, _ast.Expression) else node)


def dump(node: Any, annotate_fields: bool = True, include_attributes: bool = False, *, indent: Any = None, show_empty: bool = False) -> str:
    """Return a tree as the calls that would make it. With indent, on several lines."""
    if not isinstance(node, AST):
        raise TypeError(f"expected AST, got {type(node).__name__!r}")
    step = indent if indent is None or isinstance(indent, str) else " " * indent

    def arguments(node: Any) -> Any:
        """Yield the text before each argument, and its value."""
        named, held_back = annotate_fields, []
        for name in node._fields:
            value = getattr(node, name, _ABSENT)
            if value is _ABSENT or value is None and getattr(type(node), name, ...) is None:
                named = True
            elif not show_empty and (value is None or value == []) and not isinstance(node, (Constant, _ast.MatchSingleton)):
                held_back.append(("", value))  # a later argument may need it in its place
            else:
                yield from [(f"{name}=", value)] if named else [*held_back, ("", value)]
                held_back = []
        for name in node._attributes if include_attributes else ():
            value = getattr(node, name, _ABSENT)
            if value is not _ABSENT and not (value is None and getattr(type(node), name, ...) is None):
                yield f"{name}=", value

    def is_flat(value: Any) -> bool:
        return not any(arguments(value)) if isinstance(value, AST) else not (isinstance(value, list) and value)

    def shown(value: Any, margin: str) -> str:
        if isinstance(value, AST):
            opening, items, closing = type(value).__name__ + "(", list(arguments(value)), ")"
        elif isinstance(value, list) and value:
            opening, items, closing = "[", [("", item) for item in value], "]"
        else:
            return repr(value)
        inner = margin + (step or "")
        texts = [label + shown(item, inner) for label, item in items]
        if step is None or closing == ")" and len(items) <= 3 and all(is_flat(item) for _, item in items):
            return opening + ", ".join(texts) + closing
        return opening + inner + ("," + inner).join(texts) + closing

    return shown(node, "\n")


def iter_fields(node: Any) -> Any:
    """Yield the name and the value of each field that a node has."""
    for name in node._fields:
        if (value := getattr(node, name, _ABSENT)) is not _ABSENT:
            yield name, value


def _children(node: Any, found: list[Any]) -> list[Any]:
    for name in node._fields:
        value = getattr(node, name, None)
        if isinstance(value, list):
            found += [item for item in value if isinstance(item, AST)]
        elif isinstance(value, AST):
            found.append(value)
    return found


def iter_child_nodes(node: Any) -> Any:
    """Yield the nodes directly below a node."""
    yield from _children(node, [])


def walk(node: Any) -> Any:
    """Yield a node and all those below it, level by level."""
    level = [node]
    while level:
        below: list[Any] = []
        for each in level:
            _children(each, below)
            yield each
        level = below


def copy_location(new_node: Any, old_node: Any) -> Any:
    """Give a node the position of another, and return it."""
    for name in set(_POSITION).intersection(old_node._attributes, new_node._attributes):
        value = getattr(old_node, name, _ABSENT)
        if value is not _ABSENT and (value is not None or name[:3] == "end"):
            setattr(new_node, name, value)
    return new_node


def fix_missing_locations(node: Any) -> Any:
    """Give each node that lacks a position that of the node above it. Return the tree."""
    pending = [(node, (1, 0, 1, 0))]
    while pending:
        each, above = pending.pop()
        position = list(above)
        for i, name in enumerate(_POSITION):
            if name in each._attributes:
                own = getattr(each, name, _ABSENT)
                if own is _ABSENT or own is None and i >= 2:
                    setattr(each, name, above[i])
                else:
                    position[i] = own
        pending += [(child, tuple(position)) for child in _children(each, [])]
    return node


def increment_lineno(node: Any, n: int = 1) -> Any:
    """Move every node of a tree down by n lines. Return the tree."""
    for each in walk(node):
        if "lineno" in each._attributes or isinstance(each, _ast.TypeIgnore):
            each.lineno = getattr(each, "lineno", 0) + n
        if "end_lineno" in each._attributes and getattr(each, "end_lineno", 0) is not None:
            each.end_lineno = getattr(each, "end_lineno", 0) + n
    return node


def get_docstring(node: Any, clean: bool = True) -> Any:
    """Return the docstring of a module, a class or a function, or None. If clean, without its indentation."""
    if not isinstance(node, (_ast.Module, _ast.ClassDef, _ast.FunctionDef, _ast.AsyncFunctionDef)):
        raise TypeError(f"{type(node).__name__!r} can't have docstrings")
    match node.body:
        case [Expr(Constant(str(text))), *_]:
            first, *rest = text.expandtabs().split("\n")
            margin = min([len(line) - len(line.lstrip(" ")) for line in rest if line.strip(" ")], default=0)
            return "\n".join([first.lstrip(" "), *[line[margin:] for line in rest]]).strip("\n") if clean else text
    return None


def get_source_segment(source: str, node: Any, *, padded: bool = False) -> Any:
    """Return the text of a node, or None if it lacks a position. padded keeps the first line in its column."""
    position: Any = [getattr(node, name, None) for name in _POSITION]
    if None in position:
        return None
    first, start, last, end = position
    lines = source.encode("utf-8", "surrogatepass").splitlines(True)[first - 1 : last]  # columns count bytes
    before, text = lines[0][:start], (b"".join(lines[:-1]) + lines[-1][:end])[start:]
    padding = [c if c in "\f\t" else " " for c in before.decode()] if padded and last > first else []
    return "".join(padding) + text.decode()


# The classes that Constant has replaced, and the types of value that each stood for.
_OLD_CONSTANTS: Any = {
    "NameConstant": (bool, type(None)),
    "Num": (int, float, complex),
    "Str": (str,),
    "Bytes": (bytes,),
    "Ellipsis": (type(...),),
}


def _deprecated(message: str, depth: int = 3) -> None:
    from _warnings import warn

    warn(message, DeprecationWarning, depth)


def _old_name_of(value: Any) -> Any:
    return next((name for name, kinds in _OLD_CONSTANTS.items() if isinstance(value, kinds)), None)


class NodeVisitor:
    """Walks a tree, and calls visit_NAME for each node of the class NAME, or else generic_visit."""

    def visit(self, node: Any) -> Any:
        """Visit one node."""
        return getattr(self, "visit_" + node.__class__.__name__, self.generic_visit)(node)

    def generic_visit(self, node: Any) -> Any:
        """Visit the nodes directly below a node."""
        for name in node._fields:
            value = getattr(node, name, None)
            for child in value if isinstance(value, list) else (value,):
                if isinstance(child, AST):
                    self.visit(child)

    def visit_Constant(self, node: Any) -> Any:
        method = f"visit_{_old_name_of(node.value)}"
        if not hasattr(self, method):
            return self.generic_visit(node)
        _deprecated(f"{method} is deprecated; add visit_Constant")
        return getattr(self, method)(node)


class NodeTransformer(NodeVisitor):
    """A visitor that replaces each node by what its method returns: a node, several statements, or None for nothing."""

    def generic_visit(self, node: Any) -> Any:
        for name, value in iter_fields(node):
            if isinstance(value, AST):
                result = self.visit(value)
                delattr(node, name) if result is None else setattr(node, name, result)
            elif isinstance(value, list):
                items = []
                for item in value:
                    result = self.visit(item) if isinstance(item, AST) else [item]
                    items += [result] if isinstance(result, AST) else result or ()
                value[:] = items
        return node


def _alias_of_value(name: str) -> property:
    message = f"Attribute {name} is deprecated and will be removed in Python 3.14; use value instead"

    def read(self: Any) -> Any:
        _deprecated(message)
        return self.value

    def write(self: Any, value: Any) -> None:
        _deprecated(message)
        self.value = value

    return property(read, write, doc="Deprecated: the same as value.")


Constant.n, Constant.s = _alias_of_value("n"), _alias_of_value("s")
Tuple.dims = property(lambda self: self.elts, lambda self, value: setattr(self, "elts", value), doc="Deprecated: the same as elts.")

_old_classes: dict[str, Any] = {}


def _warn_of_class(name: str) -> None:
    _deprecated(f"ast.{name} is deprecated and will be removed in Python 3.14; use ast.Constant instead", 4)


class _OldConstantType(type):
    def __instancecheck__(cls, node: Any) -> bool:
        if _old_classes.get(cls.__name__) is not cls:
            return type.__instancecheck__(cls, node)
        _warn_of_class(cls.__name__)
        return isinstance(node, Constant) and hasattr(node, "value") and _old_name_of(node.value) == cls.__name__


def _new_old_constant(cls: Any, *args: Any, **kwargs: Any) -> Any:
    for name in kwargs.keys() & cls._fields[: len(args)]:
        raise TypeError(f"{cls.__name__} got multiple values for argument {name!r}")
    if _old_classes.get(cls.__name__) is not cls:
        return Constant.__new__(cls, *args, **kwargs)
    _warn_of_class(cls.__name__)
    return Constant(..., *args, **kwargs) if cls.__name__ == "Ellipsis" else Constant(*args, **kwargs)


def __getattr__(name: str) -> Any:
    if name not in _OLD_CONSTANTS:
        return _find_deferred(name)
    if name not in _old_classes:
        fields = {"Num": ("n",), "Str": ("s",), "Bytes": ("s",), "Ellipsis": ()}.get(name, Constant._fields)
        body = {"_fields": fields, "__new__": _new_old_constant, "__doc__": "Deprecated: use Constant.", "__module__": __name__}
        _old_classes[name] = _OldConstantType(name, (Constant,), body)
    _warn_of_class(name)
    return globals().setdefault(name, _old_classes[name])


class slice(AST):
    """Deprecated: a subscript is an ordinary expression."""


class Index(slice):
    """Deprecated: use the value itself."""

    def __new__(cls, value: Any, **kwargs: Any) -> Any:
        return value


class ExtSlice(slice):
    """Deprecated: use Tuple."""

    def __new__(cls, dims: Any = (), **kwargs: Any) -> Any:
        return Tuple(list(dims), _ast.Load(), **kwargs)


class Suite(mod):
    """Deprecated: no tree has one."""


class AugLoad(expr_context):
    """Deprecated: no tree has one."""


class AugStore(expr_context):
    """Deprecated: no tree has one."""


class Param(expr_context):
    """Deprecated: no tree has one."""
