"""Connections and cursors of SQLite databases."""

from __future__ import annotations

import sys
from _operator import index as _index
from _sqlite3_codes import CODE_NAMES as _CODE_NAMES
from _sqlite3_codes import CONSTANTS as _CONSTANTS
from _sqlite3_text import after_comments as _after_comments
from _sqlite3_text import check_text as _check_text
from _sqlite3_text import complete_statement
from _thread import get_ident as _get_ident
from _warnings import warn as _warn
from typing import Any

try:
    from _sqlite import Database as _Database
    from _sqlite import version as _engine_version
except ImportError:
    _advice = "No module named 'sqlite3': the Go program must turn it on, with pitu's package sqlite"
    raise ModuleNotFoundError(_advice, name="sqlite3") from None

__name__ = "sqlite3"  # where the classes say that they live
globals().update(_CONSTANTS)

PARSE_DECLTYPES, PARSE_COLNAMES, LEGACY_TRANSACTION_CONTROL = 1, 2, -1
threadsafety = 3
sqlite_version = _engine_version()
_deprecated_version = "2.6.0"
adapters: dict[Any, Any] = {}
converters: dict[str, Any] = {}
_adapts_plain_types = _tracebacks = False
_SQL_LENGTH = _CONSTANTS["SQLITE_LIMIT_SQL_LENGTH"]


class Warning(Exception):
    """A warning from a database."""


class Error(Exception):
    """The base of this module's errors."""


class InterfaceError(Error):
    """SQLite's interface was misused."""


class DatabaseError(Error):
    """The base of the errors that come from a database."""


class DataError(DatabaseError):
    """A value is out of range or too long."""


class OperationalError(DatabaseError):
    """A statement could not be carried out."""


class IntegrityError(DatabaseError):
    """A constraint would be broken."""


class InternalError(DatabaseError):
    """SQLite itself is at fault."""


class ProgrammingError(DatabaseError):
    """The module was misused."""


class NotSupportedError(DatabaseError):
    """SQLite lacks the feature."""


_ERROR_CLASSES = (
    dict.fromkeys((1, 3, 4, 5, 6, 8, 9, 10, 13, 14, 15, 16, 17), OperationalError)
    | {2: InternalError, 12: InternalError, 18: DataError, 19: IntegrityError, 20: IntegrityError}
    | {21: InterfaceError, 25: InterfaceError}
)


def _failure(code: int, message: str) -> Exception:
    error = _ERROR_CLASSES.get(code & 255, DatabaseError)(message)
    error.sqlite_errorcode, error.sqlite_errorname = code, _CODE_NAMES.get(code, "unknown")
    return error


class PrepareProtocol:
    """The protocol for which values are adapted."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        pass


def register_adapter(type: Any, adapter: Any, /) -> None:
    """Have a function turn the parameters of a type into values that SQLite knows."""
    global _adapts_plain_types
    _adapts_plain_types |= type in (int, float, str, None.__class__)
    adapters[type, PrepareProtocol] = adapter


def register_converter(typename: str, converter: Any, /) -> None:
    """Have a function turn the bytes of the columns of a type into objects."""
    converters[str.upper(typename)] = converter


def enable_callback_tracebacks(enable: bool, /) -> None:
    """Choose whether exceptions in the functions that SQLite calls are reported."""
    global _tracebacks
    _tracebacks = bool(enable)


def adapt(obj: Any, proto: Any = PrepareProtocol, alt: Any = ..., /) -> Any:
    """Adapt an object to a protocol, or else return alt."""
    if (adapter := adapters.get((type(obj), proto))) is not None:
        return adapter(obj)
    for owner, method, other in (proto, "__adapt__", obj), (obj, "__conform__", proto):
        try:
            if hasattr(owner, method) and (adapted := getattr(owner, method)(other)) is not None:
                return adapted
        except TypeError:
            pass
    if alt is ...:
        raise ProgrammingError("can't adapt")
    return alt


class Row:
    """A row whose values can be had by position or by the name of their column."""

    __slots__ = "_description", "_values"

    def __new__(cls, cursor: Cursor, data: tuple[Any, ...], /) -> Row:
        if not isinstance(cursor, Cursor) or not isinstance(data, tuple):
            raise TypeError("Row() needs a sqlite3.Cursor and a tuple")
        self = object.__new__(cls)
        self._description, self._values = cursor._description or (), data
        return self

    def keys(self) -> list[str]:
        """Return the names of the columns."""
        return [column[0] for column in self._description]

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            if isinstance(key, (int, slice)):
                return self._values[key]
            raise IndexError("Index must be int or string")
        for i, column in enumerate(self._description):
            name = column[0]
            if name == key or len(name) == len(key) and key.isascii() and name.isascii() and name.lower() == key.lower():
                return self._values[i]
        raise IndexError("No item with that key")

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Any:
        return iter(self._values)

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, Row):
            return NotImplemented
        return self._description == other._description and self._values == other._values

    def __hash__(self) -> int:
        return hash(self._description) ^ hash(self._values)


class _Query:
    """A compiled statement, and what is known of it."""

    def __init__(self, sql: str, statement: Any) -> None:
        self.sql, self.statement = sql, statement
        self.parameters = statement.parameters
        self.first_named = next((i for i, name in enumerate(self.parameters) if name[:1] not in "?"), None)
        self.changes_rows = _after_comments(sql)[:7].lower().startswith(("insert", "update", "delete", "replace"))
        self.describe(0)

    def describe(self, detect_types: int) -> None:
        names, found = list(self.statement.columns), []
        for i, declared in enumerate(self.statement.declared_types if detect_types else ()):
            convert = None
            if detect_types & PARSE_COLNAMES and "[" in names[i]:
                name, _, kind = names[i].partition("[")
                names[i] = name.removesuffix(" ")
                convert = converters.get(kind.partition("]")[0].rpartition("[")[2].upper()) if "]" in kind else None
            if convert is None and detect_types & PARSE_DECLTYPES:
                convert = converters.get(declared.partition(" ")[0].partition("(")[0].upper())
            found.append(convert)
        self.description = tuple([(name, None, None, None, None, None, None) for name in names]) or None
        self.converters, self.compilations = tuple(found), self.statement.compilations

    def values(self, given: Any) -> tuple[Any, ...]:
        """Put the parameters in a tuple."""
        if isinstance(given, dict):
            return tuple([_named(given, name, i) for i, name in enumerate(self.parameters, 1)])
        if not hasattr(type(given), "__getitem__"):
            raise ProgrammingError("parameters are of unsupported type")
        if len(given) != len(self.parameters):
            raise ProgrammingError(
                "Incorrect number of bindings supplied. "
                f"The current statement uses {len(self.parameters)}, and there are {len(given)} supplied."
            )
        if self.first_named is not None:
            _warn(
                f"Binding {self.first_named + 1} ({self.parameters[self.first_named]!r}) is a named parameter, but you "
                "supplied a sequence which requires nameless (qmark) placeholders. Starting with Python 3.14 an "
                "sqlite3.ProgrammingError will be raised.",
                DeprecationWarning, 1, skip_file_prefixes=_HERE,
            )  # fmt: skip
        return tuple([given[i] for i in range(len(given))])

    def start(self, given: Any) -> None:
        if type(given) is not tuple or len(given) != len(self.parameters) or self.first_named is not None:
            given = self.values(given)
        if _adapts_plain_types or not self.statement.start(given, False):
            self.statement.start(tuple([adapt(value, PrepareProtocol, value) for value in given]), True)


# Warnings skip the frames of this file, and so name the caller's line.
_HERE = (_failure.__code__.co_filename[:-1],)


def _named(given: dict[str, Any], name: str, place: int) -> Any:
    if not name:
        raise ProgrammingError(f"Binding {place} has no name, but you supplied a dictionary (which has only names).")
    try:
        return given[name[1:]]
    except LookupError:
        raise ProgrammingError(f"You did not supply a value for binding parameter :{name[1:]}.") from None


# A query with rows left holds a lock, which CPython drops with the cursor's last reference. Here the cursor lives on
# until a collection, so one is made whenever such a lock is in the way, or many have gathered.
_unfinished: dict[_Query, Any] = {}
_reap_at = 500


def _reap() -> bool:
    """Finish the queries of the cursors that were dropped, and report whether there were any."""
    import gc
    from _weakref import ref

    global _reap_at
    watched = [(query, ref(cursor)) for query, cursor in _unfinished.items()]
    _unfinished.clear()
    gc.collect()
    for query, watch in watched:
        if (cursor := watch()) is None:
            query.statement.close()
        elif cursor._query is query:
            _unfinished[query] = cursor
    _reap_at = 500 + 2 * len(_unfinished)
    return len(_unfinished) < len(watched)


class Cursor:
    """Runs statements, and hands out their rows."""

    _connection: Any = None

    def __init__(self, connection: Connection, /) -> None:
        if not isinstance(connection, Connection):
            raise TypeError(f"Cursor() argument 1 must be sqlite3.Connection, not {type(connection).__name__}")
        self._connection, self._closed, self._busy = connection, False, False
        self._query: Any = None
        self._description: Any = None
        self._lastrowid: Any = None
        self._rowcount, self.arraysize, self.row_factory = -1, 1, None

    connection = property(lambda self: self._connection, doc="The connection that made it.")
    description = property(lambda self: self._description, doc="For each column, its name and six Nones.")
    lastrowid = property(lambda self: self._lastrowid, doc="The rowid of the last row that execute() inserted.")
    rowcount = property(lambda self: self._rowcount, doc="How many rows the last statement changed, or -1.")

    def _usable(self) -> Any:
        if self._connection is None:
            raise ProgrammingError("Base Cursor.__init__ not called.")
        if self._closed:
            raise ProgrammingError("Cannot operate on a closed cursor.")
        if self._busy:
            raise ProgrammingError("Recursive use of cursors not allowed.")
        return self._connection._open()

    def _finish(self) -> None:
        if (query := self._query) is not None:
            self._query = None
            _unfinished.pop(query, None)
            self._connection._put_back(query)

    def _run(self, sql: str, rows: Any, many: bool) -> None:
        database, connection = self._usable(), self._connection
        self._finish()
        self._description, self._rowcount = None, -1
        query = self._query = connection._take(sql)
        if query is None:
            return
        self._busy, statement = True, query.statement
        try:
            if query.changes_rows:
                self._rowcount = 0
                connection._begin()
            elif many:
                raise ProgrammingError("executemany() can only execute DML statements.")
            for parameters in rows:
                query.start(parameters)
                if many and statement.ready:
                    statement.take(-1, (), None)
                if query.changes_rows and not statement.ready:
                    self._rowcount += database.changes
            if query.description:
                if connection._detect_types or query.compilations != statement.compilations:
                    query.describe(connection._detect_types)
                self._description = query.description
            if not many:
                self._lastrowid = database.last_rowid
        except BaseException:
            self._rowcount = -1
            raise
        finally:
            self._busy = False
            if not statement.ready:
                self._finish()
            else:
                _unfinished[query] = self
        if len(_unfinished) > _reap_at:
            _reap()

    def execute(self, sql: str, parameters: Any = (), /) -> Cursor:
        """Run one statement."""
        if not isinstance(sql, str):
            _check_text(sql, "execute() argument 1")
        self._run(sql, (parameters,), False)
        return self

    def executemany(self, sql: str, seq_of_parameters: Any, /) -> Cursor:
        """Run a statement that changes rows, once for each set of parameters."""
        if not isinstance(sql, str):
            _check_text(sql, "executemany() argument 1")
        self._run(sql, iter(seq_of_parameters), True)
        return self

    def executescript(self, sql_script: str, /) -> Cursor:
        """Commit, unless autocommit is in use, and run statements."""
        _check_text(sql_script, "executescript() argument")
        if len(sql_script) > self._usable().limit(_SQL_LENGTH, -1):
            raise DataError("query string is too large")
        if self._connection._autocommit == LEGACY_TRANSACTION_CONTROL:
            Connection.commit(self._connection)
        self._connection._database.script(sql_script)
        return self

    def _fetch(self, count: int) -> list[Any]:
        database, query = self._usable(), self._query
        if query is None:
            return []
        decode = self._connection.text_factory
        self._busy = True
        try:
            rows = query.statement.take(count, query.converters, None if decode is str else decode)
        finally:
            self._busy = False
            if not query.statement.ready:
                self._finish()
        if self._query is None and query.changes_rows:
            self._rowcount += database.changes
        make = self.row_factory
        return rows if make is None else [make(self, row) for row in rows]

    def fetchone(self) -> Any:
        """Return the next row, or None."""
        rows = self._fetch(1)
        return rows[0] if rows else None

    def fetchmany(self, size: Any = ...) -> list[Any]:
        """Return the next rows, by default arraysize of them."""
        return self._fetch(_index(self.arraysize if size is ... else size) or -1)

    def fetchall(self) -> list[Any]:
        """Return the rows that are left."""
        return self._fetch(-1)

    def __iter__(self) -> Cursor:
        return self

    def __next__(self) -> Any:
        if rows := self._fetch(1):
            return rows[0]
        raise StopIteration

    def close(self) -> None:
        """Drop the rows that are left, and refuse further use."""
        if self._connection is None or not self._closed:
            self._usable()
            self._finish()
            self._closed = True

    def setinputsizes(self, sizes: Any, /) -> None:
        """Do nothing: SQLite needs no such hint."""

    def setoutputsize(self, size: Any, column: Any = None, /) -> None:
        """Do nothing: SQLite needs no such hint."""


def _isolation(level: Any) -> Any:
    if level is None:
        return None
    if not isinstance(level, str):
        raise TypeError("isolation_level must be str or None")
    if str.upper(_check_text(level, "")) not in ("", "DEFERRED", "IMMEDIATE", "EXCLUSIVE") or not level.isascii():
        raise ValueError("isolation_level string must be '', 'DEFERRED', 'IMMEDIATE', or 'EXCLUSIVE'")
    return str.upper(level)


def _autocommit(value: Any) -> Any:
    if isinstance(value, bool) or isinstance(value, int) and value == LEGACY_TRANSACTION_CONTROL:
        return value
    raise ValueError("autocommit must be True, False, or sqlite3.LEGACY_TRANSACTION_CONTROL")


class Connection:
    """An open database."""

    Warning, Error, InterfaceError, DatabaseError, DataError = Warning, Error, InterfaceError, DatabaseError, DataError
    OperationalError, IntegrityError, InternalError = OperationalError, IntegrityError, InternalError
    ProgrammingError, NotSupportedError = ProgrammingError, NotSupportedError
    row_factory = _database = _thread = _queries = None
    text_factory = str

    def __init__(
        self, database: Any, timeout: float = 5.0, detect_types: int = 0, isolation_level: Any = "",
        check_same_thread: bool = True, factory: Any = None, cached_statements: int = 128, uri: bool = False,
        *, autocommit: Any = LEGACY_TRANSACTION_CONTROL,
    ) -> None:  # fmt: skip
        from posix import fspath

        self._isolation_level, self._autocommit = _isolation(isolation_level), _autocommit(autocommit)
        sys.audit("sqlite3.connect", database)
        self._shut()
        self._queries = None
        self._database = _Database(fspath(database), uri, timeout)
        self._queries, self._cache_size, self._detect_types = {}, _index(cached_statements), _index(detect_types)
        self._thread = _get_ident() if check_same_thread else None
        self.row_factory, self.text_factory = None, str
        sys.audit("sqlite3.connect/handle", self)
        if autocommit is False:
            self._database.script("BEGIN")

    def _check_thread(self) -> None:
        if self._queries is None:
            raise ProgrammingError("Base Connection.__init__ not called.")
        if self._thread is not None and self._thread != _get_ident():
            raise ProgrammingError(
                "SQLite objects created in a thread can only be used in that same thread. "
                f"The object was created in thread id {self._thread} and this is thread id {_get_ident()}."
            )

    def _open(self, any_thread: bool = False) -> Any:
        if not any_thread or self._queries is None:
            self._check_thread()
        if self._database is None:
            raise ProgrammingError("Cannot operate on a closed database.")
        return self._database

    def _take(self, sql: str) -> _Query | None:
        """Take a query out of the cache, or compile it. Without a statement there is none."""
        if (query := self._queries.pop(sql, None)) is not None:
            return query
        if "\0" in sql:
            raise ProgrammingError("the query contains a null character")
        if len(sql.encode()) > self._database.limit(_SQL_LENGTH, -1):
            raise DataError("query string is too large")
        statement, rest = self._database.prepare(sql)
        if statement is not None and _after_comments(rest):
            statement.close()
            raise ProgrammingError("You can only execute one statement at a time.")
        return statement and _Query(sql, statement)

    def _put_back(self, query: _Query) -> None:
        query.statement.reset()
        queries = self._queries
        if queries.setdefault(query.sql, query) is not query:
            query.statement.close()
        elif len(queries) > self._cache_size:
            queries.pop(next(iter(queries))).statement.close()

    def _begin(self) -> None:
        if self._autocommit == LEGACY_TRANSACTION_CONTROL and self._isolation_level is not None and not self._database.in_transaction:
            self._database.script("BEGIN " + self._isolation_level)

    def _end(self, verb: str) -> None:
        if self._open().in_transaction and self._autocommit is not True:
            self._database.script(verb)
        if self._autocommit is False:
            self._database.script("BEGIN")

    def _shut(self) -> None:
        if (database := self._database) is not None:
            if self._autocommit is False and database.in_transaction:
                database.script("ROLLBACK")
            database.close()
            self._database = None
            for query in [query for query, cursor in _unfinished.items() if cursor._connection is self]:
                del _unfinished[query]

    def commit(self) -> None:
        """Make the changes of the open transaction last."""
        self._end("COMMIT")

    def rollback(self) -> None:
        """Undo the changes of the open transaction."""
        self._end("ROLLBACK")

    def close(self) -> None:
        """Close the database. Changes that were not committed are lost."""
        self._check_thread()
        self._shut()

    def __del__(self) -> None:
        if self._database is not None:
            _warn(f"unclosed database in {self!r}", ResourceWarning, 1, self)

    def __enter__(self) -> Connection:
        self._open(any_thread=True)
        return self

    def __exit__(self, type: Any, value: Any, traceback: Any, /) -> Any:
        try:
            self._end("COMMIT" if type is None else "ROLLBACK")
        except Error:
            if type is None:
                self._end("ROLLBACK")
            raise
        return False

    @property
    def isolation_level(self) -> Any:
        """How the transactions begin that start by themselves. With None, none does."""
        self._open(any_thread=True)
        return self._isolation_level

    @isolation_level.setter
    def isolation_level(self, level: Any) -> None:
        self._isolation_level = _isolation(level)
        if level is None:
            self._end("COMMIT")

    @property
    def autocommit(self) -> Any:
        """With False, a transaction is always open. With True, none starts by itself."""
        self._open()
        return self._autocommit

    @autocommit.setter
    def autocommit(self, value: Any) -> None:
        self._autocommit = _autocommit(value)
        if self._open().in_transaction is value:
            self._database.script("COMMIT" if value else "BEGIN")

    in_transaction = property(lambda self: self._open(True).in_transaction, doc="Whether a transaction is open.")
    total_changes = property(lambda self: self._open(True).total_changes, doc="How many rows it has changed in all.")

    def cursor(self, factory: Any = Cursor) -> Any:
        """Return a new cursor."""
        self._open()
        if not isinstance(cursor := factory(self), Cursor):
            raise TypeError(f"factory must return a cursor, not {type(cursor).__name__}")
        if self.row_factory is not None:
            cursor.row_factory = self.row_factory
        return cursor

    def execute(self, sql: str, parameters: Any = (), /) -> Any:
        """Run a statement in a new cursor, and return that."""
        return Connection.cursor(self).execute(sql, parameters)

    def executemany(self, sql: str, parameters: Any, /) -> Any:
        """Run a statement for each set of parameters in a new cursor, and return that."""
        return Connection.cursor(self).executemany(sql, parameters)

    def executescript(self, sql_script: str, /) -> Any:
        """Run statements in a new cursor, and return that."""
        return Connection.cursor(self).executescript(sql_script)

    def __call__(self, sql: str, /) -> Any:
        self._open()
        if (query := self._take(_check_text(sql, "argument 1"))) is not None:
            self._put_back(query)
        return query

    def _define(self, kind: str, name: str, *details: Any) -> None:
        define = getattr(self._open(), kind)
        try:
            define(_check_text(name, "argument 'name'"), *details)
        except InterfaceError:
            if kind == "aggregate" and details[-1]:
                raise ProgrammingError("bad parameter or other API misuse") from None
            raise OperationalError(f"Error creating {kind}") from None

    def create_function(self, name: str, narg: int, func: Any, *, deterministic: bool = False) -> None:
        """Offer a function to SQL. With a narg of -1 it takes any number of arguments."""
        self._define("function", name, narg, func, deterministic)

    def create_aggregate(self, name: str, n_arg: int, aggregate_class: Any) -> None:
        """Offer to SQL a class with step() and finalize()."""
        self._define("aggregate", name, n_arg, aggregate_class, False)

    def create_window_function(self, name: str, num_params: int, aggregate_class: Any, /) -> None:
        """Offer to SQL a class with step(), inverse() and value()."""
        self._define("aggregate", name, num_params, aggregate_class, True)

    def create_collation(self, name: str, callback: Any, /) -> None:
        """Offer to SQL a function that compares two texts."""
        self._open()
        if callback is not None and not callable(callback):
            raise TypeError("parameter must be callable")
        self._define("collation", name, callback)

    def set_authorizer(self, authorizer_callback: Any) -> None:
        """Have a function allow, deny or ignore each action of a statement."""
        self._open().authorize(authorizer_callback)

    def set_progress_handler(self, progress_handler: Any, n: int) -> None:
        """Have a function called after about n instructions. A true result cuts the statement short."""
        self._open().watch(progress_handler, n)

    def set_trace_callback(self, trace_callback: Any) -> None:
        """Have a function told the text of each statement that runs."""
        self._open().trace(trace_callback)

    def interrupt(self) -> None:
        """Cut short the statement that is running. Any thread may call this."""
        self._open(any_thread=True).interrupt()

    def setlimit(self, category: int, limit: int, /) -> int:
        """Set one of SQLite's limits, and return what it was."""
        if (old := self._open().limit(category, limit)) < 0:
            raise ProgrammingError("'category' is out of bounds")
        return old

    def getlimit(self, category: int, /) -> int:
        """Return one of SQLite's limits."""
        return Connection.setlimit(self, category, -1)

    def _option(self, op: int, *value: bool) -> bool:
        if not any(name.startswith("SQLITE_DBCONFIG") and number == op for name, number in _CONSTANTS.items()):
            raise ValueError(f"unknown config 'op': {op}")
        return self._open().option(op, *value)

    def setconfig(self, op: int, enable: bool = True, /) -> None:
        """Turn one of SQLite's options on or off."""
        self._option(op, bool(enable))

    def getconfig(self, op: int, /) -> bool:
        """Report whether one of SQLite's options is on."""
        return self._option(op)

    def serialize(self, *, name: str = "main") -> bytes:
        """Return the bytes that the database would have as a file."""
        return self._open().save(name, -1, None)

    def deserialize(self, data: Any, /, *, name: str = "main") -> None:
        """Close the database's file, and go on with these bytes in memory."""
        if any(path for _, label, path in Cursor(self).execute("PRAGMA database_list") if label.lower() == name.lower()):
            if name != "main":
                raise NotSupportedError("cannot deserialize into an attached file")
            self._shut()
            self._database, self._queries = _Database(":memory:", False, 0), {}
        self._open().load(name, data)

    def backup(self, target: Connection, *, pages: int = -1, progress: Any = None, name: str = "main", sleep: float = 0.25) -> None:
        """Copy the database into another connection."""
        if not isinstance(target, Connection):
            raise TypeError(f"backup() argument 'target' must be sqlite3.Connection, not {type(target).__name__}")
        source, destination = self._open(), target._open(any_thread=True)
        if target is self:
            raise ValueError("target cannot be the same connection instance")
        if progress is not None and not callable(progress):
            raise TypeError("progress argument must be a callable")
        _reap()
        destination.load("main", source.save(name, pages or -1, progress))

    def blobopen(self, table: str, column: str, row: int, /, *, readonly: bool = False, name: str = "main") -> Blob:
        """Open a cell as a file of fixed length."""
        blob = object.__new__(Blob)
        blob._connection, blob._cell, blob._offset = self, (name, table, column, row, not readonly), 0
        blob._length = blob._access()[0]
        return blob

    def iterdump(self, *, filter: Any = None) -> Any:
        """Yield the statements that would rebuild the database, or the objects whose names are LIKE filter."""
        from sqlite3.dump import _iterdump

        self._open(any_thread=True)
        return _iterdump(self, filter=filter)


class Blob:
    """The bytes of one cell, as a file of fixed length."""

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        raise TypeError("cannot create 'sqlite3.Blob' instances")

    def _access(self, *args: Any) -> Any:
        return self._usable().blob(*self._cell, *args)

    def _usable(self) -> Any:
        database = self._connection._open()
        if self._cell is None:
            raise ProgrammingError("Cannot operate on a closed blob.")
        return database

    __iter__ = None

    def __len__(self) -> int:
        self._usable()
        return self._length

    def __enter__(self) -> Blob:
        self._usable()
        return self

    def __exit__(self, *details: Any) -> Any:
        self._usable()
        self._cell = None
        return False

    def close(self) -> None:
        """Refuse further use."""
        self._connection._open()
        self._cell = None

    def tell(self) -> int:
        """Return the offset."""
        self._usable()
        return self._offset

    def seek(self, offset: int, origin: int = 0, /) -> None:
        """Move to an offset from the start (0), from here (1) or from the end (2)."""
        starts = 0, self._offset, len(self)
        if origin not in (0, 1, 2):
            raise ValueError("'origin' should be os.SEEK_SET, os.SEEK_CUR, or os.SEEK_END")
        if (offset := _index(offset) + starts[origin]) >= 1 << 31:
            raise OverflowError("seek offset results in overflow")
        if not 0 <= offset <= self._length:
            raise ValueError("offset out of blob range")
        self._offset = offset

    def read(self, length: int = -1, /) -> bytes:
        """Return up to length bytes, or all that are left."""
        data = self._access(self._offset, self._length if length < 0 else length)[1]
        self._offset += len(data)
        return data

    def write(self, data: Any, /) -> None:
        """Write over bytes at the offset."""
        size = memoryview(data).nbytes
        if size > len(self) - self._offset:
            raise ValueError("data longer than blob length")
        self._access(self._offset, 0, data)
        self._offset += size

    def _places(self, key: Any) -> range:
        everywhere = range(len(self))
        if isinstance(key, slice):
            return everywhere[key]
        if not hasattr(key, "__index__"):
            raise TypeError("Blob indices must be integers")
        if not -len(everywhere) <= _index(key) < len(everywhere):
            raise IndexError("Blob index out of range")
        return everywhere[everywhere[key] :][:1]

    def _span(self, places: range) -> tuple[int, bytes]:
        first, last = sorted((places[0], places[-1])) if places else (0, -1)
        return first, self._access(first, last + 1 - first)[1]

    def __getitem__(self, key: Any) -> Any:
        places = self._places(key)
        data = self._span(places)[1]
        return data[:: places.step] if isinstance(key, slice) else data[0]

    def __setitem__(self, key: Any, value: Any) -> None:
        places = self._places(key)
        if not isinstance(key, slice):
            if not 0 <= _index(value) < 256:
                raise ValueError("byte must be in range(0, 256)")
            value = bytes([value])
        if memoryview(value).nbytes != len(places):
            raise IndexError("Blob slice assignment is wrong size")
        first, old = self._span(places)
        data = bytearray(old)
        data[:: places.step] = bytes(value)
        self._access(first, 0, data)

    def __delitem__(self, key: Any) -> None:
        self._usable()
        raise TypeError(f"Blob doesn't support {'slice' if isinstance(key, slice) else 'item'} deletion")


def connect(database: Any, *args: Any, **options: Any) -> Any:
    """Open a database. The arguments are those of Connection, and factory may be a subclass of that."""
    if args:
        _warn(
            "Passing more than 1 positional argument to sqlite3.connect() is deprecated. Parameters 'timeout', "
            "'detect_types', 'isolation_level', 'check_same_thread', 'factory', 'cached_statements' and 'uri' will "
            "become keyword-only parameters in Python 3.15.",
            DeprecationWarning, 2,
        )  # fmt: skip
    return (args[4] if len(args) > 4 else options.get("factory", Connection))(database, *args, **options)
