"""Print the running interpreter's opcode tables as JSON.

It must run on Python 2.7, so its types are in comments.
"""

import dis
import json
import opcode
import py_compile
import struct
import sys

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

VERSION = sys.version_info[:2]
SAMPLES = [0, 1, 2, 3, 4, 5, 6, 7, 8, 15, 16, 33, 258, 515]


def table(name):
    # type: (str) -> Any
    return getattr(opcode, name, [])


def effects(number, has_arg, jump):
    # type: (int, bool, bool) -> list[int]
    options = {"jump": jump} if VERSION >= (3, 8) else {}
    try:
        return [dis.stack_effect(number, a if has_arg else None, **options) for a in SAMPLES]
    except (AttributeError, ValueError):
        return [0] * len(SAMPLES)


def describe(name, number):
    # type: (str, int) -> dict[str, Any]
    has_arg = number in table("hasarg") if VERSION >= (3, 12) else number >= opcode.HAVE_ARGUMENT
    kind = "ArgNumber" if has_arg else "ArgNone"
    for group in ("Const", "Name", "Local", "Free", "Compare"):
        if number in table("has" + group.lower()):
            kind = "Arg" + group
    jump = "NoJump"
    if number in table("hasjabs"):
        kind, jump = "ArgJump", "JumpAbsolute"
    if number in table("hasjrel"):
        backward = "JUMP_BACKWARD" in name or name == "END_ASYNC_FOR"
        kind, jump = "ArgJump", "JumpBackward" if backward else "JumpForward"
    if name.count("_FAST") == 2:
        kind = "ArgLocalPair"
    caches = table("_inline_cache_entries")
    if not isinstance(caches, list):
        size = caches.get(name, 0)
    else:
        size = caches[number] if number < len(caches) else 0
    return {
        "name": name,
        "number": number,
        "kind": kind,
        "jump": jump,
        "caches": size,
        "falling": effects(number, has_arg, False),
        "jumping": effects(number, has_arg, True),
    }


def magic():
    # type: () -> int
    if VERSION < (3, 0):
        number = vars(py_compile)["MAGIC"]
    else:
        number = vars(py_compile)["importlib"].util.MAGIC_NUMBER
    return int(struct.unpack("<H", number[:2])[0])


def main():
    # type: () -> None
    ops = [
        describe(name, number)
        for name, number in sorted(opcode.opmap.items())
        if not name.startswith("INSTRUMENTED_") and name != "ENTER_EXECUTOR"
    ]
    choices = {
        "comparisons": list(opcode.cmp_op),
        "binaryOps": [symbol for _, symbol in table("_nb_ops")],
        "intrinsics1": list(table("_intrinsic_1_descs")),
        "intrinsics2": list(table("_intrinsic_2_descs")),
        "specialMethods": list(table("_special_method_names")),
        "commonConstants": [c.__name__ if isinstance(c, type) else repr(c) for c in table("_common_constants")],
    }
    json.dump({"magic": magic(), "samples": SAMPLES, "ops": ops, "choices": choices}, sys.stdout)


main()
