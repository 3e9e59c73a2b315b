"""Lists bytecode. The decoding is that of "pitu dis", by way of _dis."""

from __future__ import annotations

import _dis
import _opcode
import sys
from _opcode import stack_effect
from _types import CodeType, FunctionType, MethodType
from collections import namedtuple
from typing import Any

__all__ = """
    code_info dis disassemble distb disco findlinestarts findlabels show_code get_instructions Instruction Bytecode
    cmp_op stack_effect hascompare opname opmap HAVE_ARGUMENT EXTENDED_ARG hasarg hasconst hasname hasjump hasjrel
    hasjabs hasfree haslocal hasexc
""".split()

# pitu never writes these, but tools expect to find their numbers.
_INSTRUMENTED = """
    RESUME END_FOR END_SEND RETURN_VALUE RETURN_CONST YIELD_VALUE LOAD_SUPER_ATTR FOR_ITER CALL CALL_KW CALL_FUNCTION_EX
    INSTRUCTION JUMP_FORWARD JUMP_BACKWARD POP_JUMP_IF_TRUE POP_JUMP_IF_FALSE POP_JUMP_IF_NONE POP_JUMP_IF_NOT_NONE LINE
"""
opmap: dict[str, int] = {f"INSTRUMENTED_{name}": 236 + i for i, name in enumerate(_INSTRUMENTED.split())}
opmap = dict(sorted((opmap | {"RESERVED": 17, "ENTER_EXECUTOR": 70} | _dis.numbers).items(), key=lambda pair: pair[1]))
opname = [f"<{number}>" for number in range(max(opmap.values()) + 1)]
for _name, _number in opmap.items():
    opname[_number] = _name
_all_opmap, _all_opname, deoptmap = opmap, opname, {}

HAVE_ARGUMENT, EXTENDED_ARG = 44, opmap["EXTENDED_ARG"]
cmp_op = "<", "<=", "==", "!=", ">", ">="
hasarg, hasconst, hasname, hasjump, hasfree, haslocal, hasexc = [
    list(filter(getattr(_opcode, f"has_{kind}"), opmap.values())) for kind in "arg const name jump free local exc".split()
]
hasjrel, hasjabs, hascompare = hasjump, [], [opmap["COMPARE_OP"]]

COMPILER_FLAG_NAMES = {
    1 << bit: name
    for bit, name in enumerate(
        "OPTIMIZED NEWLOCALS VARARGS VARKEYWORDS NESTED GENERATOR NOFREE COROUTINE ITERABLE_COROUTINE ASYNC_GENERATOR".split()
    )
}
_OPNAME_WIDTH, _OPARG_WIDTH = 20, 5

# What CPython keeps in an instruction's cache after a counter, and the units of each.
_CACHE_FIELDS = {
    "LOAD_GLOBAL": {"index": 1, "module_keys_version": 1, "builtin_keys_version": 1},
    "LOAD_ATTR": {"version": 2, "keys_version": 2, "descr": 4},
    "STORE_ATTR": {"version": 2, "index": 1},
    "CALL": {"func_version": 2},
    "TO_BOOL": {"version": 2},
}


class _Unknown:
    def __repr__(self) -> str:
        return "<unknown>"


UNKNOWN = _Unknown()
Positions = namedtuple("Positions", "lineno end_lineno col_offset end_col_offset", defaults=[None] * 4)
_Fields: Any = namedtuple(
    "_Instruction",
    "opname opcode arg argval argrepr offset start_offset starts_line line_number label positions cache_info",
    defaults=[None] * 3,
)


class _ExceptionTableEntry(namedtuple("_ExceptionTableEntryBase", "start end target depth lasti")):
    """A handler. It also has the attributes start_label, end_label and target_label."""


class Instruction(_Fields):
    """One instruction, with what its argument means."""

    oparg = property(lambda self: self.arg, doc="The same as arg.")
    baseopcode = property(lambda self: self.opcode, doc="The opcode before specialisation, which pitu does not do.")
    baseopname = property(lambda self: opname[self.opcode], doc="The name of baseopcode.")
    cache_offset = property(lambda self: self.offset + 2, doc="Where its cache starts.")
    end_offset = property(lambda self: self.offset + 2 + 2 * _dis.caches.get(opname[self.opcode], 0), doc="Where its cache ends.")
    is_jump_target = property(lambda self: self.label is not None, doc="Whether it has a label.")

    @property
    def jump_target(self) -> Any:
        """The offset to which it jumps, or None."""
        if self.opcode not in hasjump:
            return None
        return self.end_offset + 2 * (-self.arg if "BACKWARD" in opname[self.opcode] else self.arg)

    def __str__(self) -> str:
        return _Layout(0, 0, 0, False).row(self, False)


class _Layout:
    """The columns of a listing. One whose width is zero is left out."""

    def __init__(self, lines: int, labels: int, offsets: int, caches: bool) -> None:
        self.lines, self.labels, self.offsets, self.caches = lines, labels, offsets, caches

    def row(self, each: Any, is_current: bool) -> str:
        line = "" if not each.starts_line else "--" if each.line_number is None else each.line_number
        columns = [f"{line:>{self.lines}}"] * bool(self.lines) + [(f"L{each.label}:" if each.label else "").rjust(self.labels)]
        columns += [f"{each.offset:>{self.offsets}}  "] * bool(self.offsets)
        columns += "-->" if is_current else "   ", each.opname.ljust(_OPNAME_WIDTH)
        if each.arg is not None:
            columns.append(repr(each.arg).rjust(_OPARG_WIDTH - max(len(each.opname) - _OPNAME_WIDTH, 0)))
            columns += [f"({each.argrepr})"] * bool(each.argrepr)
        text = "\n" * bool(self.lines and each.starts_line and each.offset) + " ".join(columns).rstrip() + "\n"
        notes = [f"{name}: 0" * (not i) for name, size, _ in self.caches and each.cache_info or () for i in range(size)]
        for unit, note in enumerate(notes, 1):
            text += self.row(Instruction("CACHE", 0, 0, None, note, each.offset + 2 * unit, 0, False, None, None, None, None), False)
        return text


def _argument(code: Any, op: int, arg: Any, text: str, target: Any) -> Any:
    """Return what an argument means, and its text."""
    name = opname[op]
    if target is not None or arg is None:
        return target, text
    if op in hascompare:
        return cmp_op[arg >> 5], text
    if name == "CONVERT_VALUE":
        return (None, str, repr, ascii)[arg], text
    if op not in _INDEXED:
        return arg, text
    if not isinstance(code, CodeType):
        return UNKNOWN, ""
    if op in hasconst:
        return code.co_consts[arg], repr(code.co_consts[arg])
    if op in hasname:
        return text.partition(" + ")[0], text
    return tuple(text.split(", ")) if ", " in text else text, text


_INDEXED = {*hasconst, *hasname, *haslocal, *hasfree}


def _instructions(code: Any, line_offset: int = 0) -> Any:
    for op, arg, text, offset, start, starts_line, label, target, *position in _dis.rows(code):
        name, line = opname[op], position[0]
        fields = {"counter": 1, **_CACHE_FIELDS.get(name, {})} if _dis.caches.get(name) else {}
        cache = [(field, size, bytes(2 * size)) for field, size in fields.items()] or None
        place = offset, start, starts_line, None if line is None else line + line_offset, label
        yield Instruction(name, op, arg, *_argument(code, op, arg, text, target), *place, Positions(*position), cache)  # type: ignore[call-arg]


def _parse_exception_table(code: Any) -> list[Any]:
    entries = []
    for row in _dis.handlers(code):
        entries.append(entry := _ExceptionTableEntry(*row[:5]))
        entry.start_label, entry.end_label, entry.target_label = row[5:]
    return entries


def _listing(code: Any, lasti: int, line_offset: int, show_caches: bool, show_offsets: bool) -> str:
    instructions, handlers = list(_instructions(code, line_offset)), _parse_exception_table(code)
    starts = [each.positions.lineno for each in instructions if each.starts_line]
    numbers = [line for line in starts if line is not None]
    lines = max(len(str(max(numbers))), 3 + (None in starts)) if numbers and max(numbers) else 0
    labels = {each.label for each in instructions if each.label} | {entry.end_label for entry in handlers}
    offsets = len(str(max(len(getattr(code, "co_code", code)) - 2, 9999))) if show_offsets else 0
    layout = _Layout(lines, 4 + len(str(len(labels))), offsets, show_caches)
    text = "".join([layout.row(e, e.offset == lasti or not show_caches and e.offset < lasti < e.end_offset) for e in instructions])
    table = [f"  L{e.start_label} to L{e.end_label} -> L{e.target_label} [{e.depth}]{' lasti' * e.lasti}\n" for e in handlers]
    return text + "ExceptionTable:\n" * bool(table) + "".join(table)


def _try_compile(source: str, name: str) -> Any:
    try:
        return compile(source, name, "eval")
    except SyntaxError:
        pass  # it may be statements
    return compile(source, name, "exec")


def _code_in(x: Any) -> Any:
    x = getattr(x, "__func__", x)
    return next((getattr(x, name) for name in ("__code__", "gi_code", "ag_code", "cr_code") if hasattr(x, name)), x)


def _get_code_object(x: Any, name: str = "<disassembly>") -> Any:
    x = _try_compile(x, name) if isinstance(x, str) else _code_in(x)
    if not hasattr(x, "co_code"):
        raise TypeError(f"don't know how to disassemble {type(x).__name__} objects")
    return x


def disassemble(
    co: Any, lasti: int = -1, *, file: Any = None, show_caches: bool = False, adaptive: bool = False, show_offsets: bool = False
) -> None:
    """Write the listing of one code object, with a mark at the offset lasti."""
    print(_listing(co, lasti, 0, show_caches, show_offsets), end="", file=file)


disco = disassemble


def _innermost(tb: Any) -> Any:
    while tb.tb_next:
        tb = tb.tb_next
    return tb


def distb(tb: Any = None, *, file: Any = None, show_caches: bool = False, adaptive: bool = False, show_offsets: bool = False) -> None:
    """Write the listing of the code in a traceback, by default that of the last exception which reached the prompt."""
    if tb is None:
        if not hasattr(sys, "last_exc") and not hasattr(sys, "last_traceback"):
            raise RuntimeError("no last traceback to disassemble")
        tb = _innermost(sys.last_exc.__traceback__ if hasattr(sys, "last_exc") else sys.last_traceback)
    disassemble(tb.tb_frame.f_code, tb.tb_lasti, file=file, show_caches=show_caches, show_offsets=show_offsets)


def dis(
    x: Any = None, *, file: Any = None, depth: Any = None, show_caches: bool = False, adaptive: bool = False, show_offsets: bool = False
) -> None:
    """Write the listing of a function, a class, a module, source or bytecode, and of the code nested in it."""
    options: Any = {"file": file, "show_caches": show_caches, "show_offsets": show_offsets}
    if x is None:
        return distb(**options)
    x = _code_in(x)
    if isinstance(x, (bytes, bytearray)):
        return disassemble(x, **options)
    if not hasattr(x, "__dict__"):
        disassemble(x := _get_code_object(x, "<dis>"), **options)
        for inner in x.co_consts if depth is None or depth > 0 else ():
            if isinstance(inner, CodeType):
                print(f"\nDisassembly of {inner!r}:", file=file)
                dis(inner, depth=depth and depth - 1, **options)
        return
    for name, member in sorted(vars(x).items()):
        if isinstance(member, (type, CodeType, FunctionType, MethodType, classmethod, staticmethod)):
            print(f"Disassembly of {name}:", file=file)
            try:
                dis(member, depth=depth, **options)
            except TypeError as error:
                print("Sorry:", error, file=file)
            print(file=file)


def get_instructions(x: Any, *, first_line: Any = None, show_caches: Any = None, adaptive: bool = False) -> Any:
    """Iterate over the instructions of a function, a code object or source."""
    code = _get_code_object(x)
    jumps_only = code.replace(co_exceptiontable=b"")  # here handlers have no labels
    return _instructions(jumps_only, 0 if first_line is None else first_line - code.co_firstlineno)


def findlabels(code: Any) -> list[int]:
    """Return the offsets to which some bytecode jumps."""
    return list(dict.fromkeys([row[7] for row in _dis.rows(code) if row[7] is not None]))


def findlinestarts(code: Any) -> Any:
    """Yield each offset at which the line changes, with the new line."""
    previous: Any = False
    for offset, _, line in code.co_lines():
        if previous is False or line != previous:
            yield offset, (previous := line)


def _find_imports(co: Any) -> Any:
    """Yield the name, the level and the names after "import" of each import statement."""
    steps = [each for each in _instructions(co) if each.opcode != EXTENDED_ARG]
    for level, names, step in zip(steps, steps[1:], steps[2:], strict=False):
        if step.opname == "IMPORT_NAME" and level.opcode in hasconst and names.opcode in hasconst:
            yield step.argval, level.argval, names.argval


def _find_store_names(co: Any) -> Any:
    return (each.argval for each in _instructions(co) if each.opname in ("STORE_NAME", "STORE_GLOBAL"))


def pretty_flags(flags: int) -> str:
    """Return the names of a code object's flags."""
    bits = [1 << place for place in range(flags.bit_length()) if flags >> place & 1]
    return ", ".join([COMPILER_FLAG_NAMES.get(bit, hex(bit)) for bit in bits]) or "0x0"


def code_info(x: Any) -> str:
    """Return a description of a code object's fields."""
    co = _get_code_object(x)
    figures = {"Name": co.co_name, "Filename": co.co_filename, "Argument count": co.co_argcount}
    figures |= {"Positional-only arguments": co.co_posonlyargcount, "Kw-only arguments": co.co_kwonlyargcount}
    figures |= {"Number of locals": co.co_nlocals, "Stack size": co.co_stacksize, "Flags": pretty_flags(co.co_flags)}
    tables = {"Constants": list(map(repr, co.co_consts)), "Names": co.co_names, "Variable names": co.co_varnames}
    tables |= {"Free variables": co.co_freevars, "Cell variables": co.co_cellvars}
    lines = [f"{label + ':':18} {figure}" for label, figure in figures.items()]
    for label, items in tables.items():
        lines += [label + ":"] * bool(items) + [f"{i:4}: {item}" for i, item in enumerate(items)]
    return "\n".join(lines)


def show_code(co: Any, *, file: Any = None) -> None:
    """Write what code_info() returns."""
    print(code_info(co), file=file)


class Bytecode:
    """The instructions of a function, a code object or source."""

    def __init__(
        self,
        x: Any,
        *,
        first_line: Any = None,
        current_offset: Any = None,
        show_caches: bool = False,
        adaptive: bool = False,
        show_offsets: bool = False,
    ) -> None:
        self._original_object, self.codeobj = x, _get_code_object(x)
        self.first_line = self.codeobj.co_firstlineno if first_line is None else first_line
        self.current_offset, self.exception_entries = current_offset, _parse_exception_table(self.codeobj)
        self.show_caches, self.adaptive, self.show_offsets = show_caches, adaptive, show_offsets

    @classmethod
    def from_traceback(cls, tb: Any, *, show_caches: bool = False, adaptive: bool = False) -> Any:
        """Make one for the code in which an exception was raised."""
        tb = _innermost(tb)
        return cls(tb.tb_frame.f_code, current_offset=tb.tb_lasti, show_caches=show_caches, adaptive=adaptive)

    def __iter__(self) -> Any:
        return _instructions(self.codeobj, self.first_line - self.codeobj.co_firstlineno)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._original_object!r})"

    def info(self) -> str:
        """Return what code_info() does."""
        return code_info(self.codeobj)

    def dis(self) -> str:
        """Return the listing."""
        lasti, shift = -1 if self.current_offset is None else self.current_offset, self.first_line - self.codeobj.co_firstlineno
        return _listing(self.codeobj, lasti, shift, self.show_caches, self.show_offsets)
