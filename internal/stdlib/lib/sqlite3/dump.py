"""Writes a database as SQL."""

from typing import Any


def _quoted(text: str, mark: str = '"') -> str:
    return mark + text.replace(mark, mark * 2) + mark


def _iterdump(connection: Any, *, filter: Any = None) -> Any:
    """Yield the statements that rebuild a database: tables with their rows, and then what depends on them."""
    cursor = connection.cursor()
    cursor.row_factory = None

    def ask(sql: str, *parameters: Any) -> Any:
        return cursor.execute(sql, parameters).fetchall()

    def inserts(table: str) -> Any:
        columns = [f"quote({_quoted(row[1])})" for row in ask(f"PRAGMA table_info({_quoted(table)})")]
        for row in cursor.execute(f"SELECT {', '.join(columns)} FROM {_quoted(table)}"):
            yield f"INSERT INTO {_quoted(table)} VALUES({','.join(row)});"

    schema = "SELECT name, sql FROM sqlite_master WHERE sql NOT NULL AND name LIKE ? AND type "
    if ask("PRAGMA foreign_key_check"):
        yield "PRAGMA foreign_keys=OFF;"
    yield "BEGIN TRANSACTION;"
    counters: list[str] = []  # they can be set only once a table with AUTOINCREMENT exists
    schema_is_writable = False
    for name, sql in ask(schema + "= 'table' ORDER BY name", filter or "%"):
        if name == "sqlite_sequence":
            counters = ['DELETE FROM "sqlite_sequence";', *inserts(name)]
            continue
        if name == "sqlite_stat1":
            yield 'ANALYZE "sqlite_master";'
        elif name.startswith("sqlite_"):
            continue
        elif sql.startswith("CREATE VIRTUAL TABLE"):
            if not schema_is_writable:
                schema_is_writable = True
                yield "PRAGMA writable_schema=ON;"
            label, text = _quoted(name, "'"), _quoted(sql, "'")
            yield f"INSERT INTO sqlite_master(type,name,tbl_name,rootpage,sql)VALUES('table',{label},{label},0,{text});"
        else:
            yield sql + ";"
        yield from inserts(name)
    for _, sql in ask(schema + "IN ('index', 'trigger', 'view')", filter or "%"):
        yield sql + ";"
    if schema_is_writable:
        yield "PRAGMA writable_schema=OFF;"
    yield from counters
    yield "COMMIT;"
