"""What sqlite3 needs to know of the text of SQL."""

from typing import Any


def check_text(text: Any, role: str) -> Any:
    """Return a text, if SQLite can be given it."""
    if not isinstance(text, str):
        raise TypeError(f"{role} must be str, not {'None' if text is None else type(text).__name__}")
    if b"\0" in str.encode(text):
        raise ValueError("embedded null character")
    return text


def after_comments(sql: str) -> str:
    """Return the text from its first token on."""
    while (sql := sql.lstrip(" \t\f\n\r")).startswith(("--", "/*")):
        sql = sql[2:].partition("\n" if sql[0] == "-" else "*/")[2]
    return sql


def complete_statement(statement: str) -> bool:
    """Report whether a text ends with a whole statement and its semicolon."""
    import re

    pattern = r"""(?s)--[^\n]*|/\*.*?\*/|('[^']*'|"[^"]*"|`[^`]*`|\[[^]]*]|/\*|[\w$]+|\S)"""
    current: list[str] = []
    complete = False
    for token in filter(None, re.findall(pattern, check_text(statement, "complete_statement() argument 'statement'"))):
        if token in ("'", '"', "`", "[", "/*"):
            return False
        # The body of a trigger has semicolons of its own.
        in_trigger = re.match(r"(EXPLAIN .*)?CREATE (TEMP |TEMPORARY )?TRIGGER\b", " ".join(current[:6]))
        if complete := token == ";" and (not in_trigger or current[-2:] == [";", "END"]):
            current = []
        else:
            current.append(token.upper())
    return complete
