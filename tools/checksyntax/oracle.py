"""Print, as lines of JSON, sources and what this CPython makes of each.

usage: oracle.py files|snippets|mutants|prefixes COUNT SEED
"""

import ast
import contextlib
import doctest
import hashlib
import io
import json
import keyword
import random
import runpy
import sys
import sysconfig
import textwrap
import tokenize
import warnings
from collections.abc import Iterator
from pathlib import Path

LIB = Path(sysconfig.get_path("stdlib"))
SYNTAX_TESTS = """syntax exceptions fstring grammar eof patma named_expressions generators genexps unpack_ex type_params
    type_aliases positional_only_arg keywordonlyarg string_literals except_star coroutines with tokenize codeop compile"""
EXTRA_TOKENS = [*keyword.kwlist, *keyword.softkwlist, *tokenize.EXACT_TOKEN_TYPES, "x", "1", "'s'", "f'{x}'", "print", "\n", "\n  "]
PROMPT_FLAGS = 0x200 | 0x4000  # as module codeop compiles


def verdict(source: str, mode: str = "exec", flags: int = 0) -> dict[str, object]:
    error: dict[str, object] | None = None
    try:
        compile(source, "<case>", mode, flags)
    except SyntaxError as e:
        error = {"Class": type(e).__name__, "Msg": e.msg, "Text": e.text}
        error |= {"Line": e.lineno, "Offset": e.offset, "EndLine": e.end_lineno, "EndOffset": e.end_offset}
    except (ValueError, MemoryError, RecursionError) as e:
        error = {"Class": type(e).__name__, "Msg": str(e)}
    return {"Source": source, "Mode": mode, "Prompt": flags != 0, "Error": error}


def digest(module: str, *args: str) -> str | None:
    """Return the hash of what "python -m module args" prints, if it succeeds."""
    sys.argv, out = [module, *args], io.StringIO()
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(io.StringIO()):
            runpy.run_module(module, run_name="__main__")
    except (Exception, SystemExit):
        return None
    return hashlib.sha256(out.getvalue().encode()).hexdigest()


def snippets() -> Iterator[str]:
    """Yield the strings and doctest examples in CPython's tests of syntax."""
    for name in SYNTAX_TESTS.split():
        for node in ast.walk(ast.parse((LIB / "test" / f"test_{name}.py").read_bytes())):
            if isinstance(node, ast.Constant) and isinstance(text := node.value, str):
                if ">>> " in text:
                    with contextlib.suppress(ValueError):
                        yield from (example.source for example in doctest.DocTestParser().get_examples(text))
                elif not any("\ud800" <= c <= "\udfff" for c in text):
                    yield textwrap.dedent(text)


def statements(files: list[Path], rng: random.Random) -> Iterator[str]:
    """Yield short statements, a few from each file, without end."""
    recent = [LIB / "test" / f"test_{name}.py" for name in ("patma", "fstring", "grammar", "type_params", "except_star")]
    while True:
        with contextlib.suppress(SyntaxError, ValueError):
            text = rng.choice(recent if rng.random() < 0.1 else files).read_text("utf-8")
            lines = text.split("\n")
            spans = [(n.lineno - 1, n.end_lineno or 0) for n in ast.walk(ast.parse(text)) if isinstance(n, ast.stmt)]
            spans = [(start, end) for start, end in spans if end - start < 9]
            for start, end in rng.choices(spans, [min(end - start, 3) ** 2 for start, end in spans], k=min(len(spans), 150)) if spans else []:
                yield textwrap.dedent("\n".join(lines[start:end])) + "\n"


def mutate(source: str, rng: random.Random) -> str:
    """Delete, replace or add one token."""
    lines = source.split("\n")
    with contextlib.suppress(tokenize.TokenError, SyntaxError, IndexError):
        token = rng.choice([t for t in tokenize.generate_tokens(io.StringIO(source).readline) if t.string])
        start, end = (sum(len(line) + 1 for line in lines[: row - 1]) + col for row, col in (token.start, token.end))
        extra = f" {rng.choice(EXTRA_TOKENS)} " if token.start[1] else f"{rng.choice(EXTRA_TOKENS)} "
        return source[:start] + rng.choice(["", extra, extra + token.string]) + source[end:]
    return source


def cases(kind: str, count: int, rng: random.Random) -> Iterator[dict[str, object]]:
    files = sorted(LIB.rglob("*.py"))
    if kind == "files":
        for path in map(str, rng.sample(files, min(count, len(files)))):
            yield {"Path": path, "Tree": digest("ast", "-a", path), "Tokens": digest("tokenize", "-e", path)}
    elif kind == "snippets":
        yield from map(verdict, dict.fromkeys(snippets()))
    else:
        for _, source in zip(range(count), statements(files, rng), strict=False):
            if kind == "mutants":
                yield verdict(mutate(source, rng))
            else:
                yield verdict(source[: rng.randrange(len(source) + 1)] + rng.choice(["", "\n"]), "single", PROMPT_FLAGS)


warnings.simplefilter("ignore")
for case in cases(sys.argv[1], int(sys.argv[2]), random.Random(int(sys.argv[3]))):
    print(json.dumps(case))
