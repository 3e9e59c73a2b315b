"""Keep loans of books in SQLite."""
import sqlite3
from contextlib import closing
from datetime import date

sqlite3.register_adapter(date, date.isoformat)
sqlite3.register_converter("day", lambda text: date.fromisoformat(text.decode()))
with closing(sqlite3.connect(":memory:", detect_types=sqlite3.PARSE_DECLTYPES)) as db:
    db.row_factory = sqlite3.Row
    db.executescript("""
        PRAGMA foreign_keys = ON;
        CREATE TABLE book(id INTEGER PRIMARY KEY, title TEXT UNIQUE NOT NULL);
        CREATE TABLE loan(book REFERENCES book, reader TEXT, due DAY);
    """)
    with db:
        db.executemany("INSERT INTO book(title) VALUES (?)", [("Emma",), ("Walden",), ("Ulysses",)])
        for i, reader in enumerate(["Ann", "Bo", "Ann", "Cy"]):
            db.execute("INSERT INTO loan VALUES (:book, :reader, :due)", {"book": i % 2 + 1, "reader": reader, "due": date(2024, 1 + i, 9)})
    try:
        with db:
            db.execute("DELETE FROM loan WHERE reader = 'Cy'")
            db.execute("INSERT INTO loan VALUES (9, 'Di', NULL)")
    except sqlite3.IntegrityError as error:
        print("rolled back:", error)
    for row in db.execute("SELECT title, count(reader) AS loans FROM book LEFT JOIN loan ON book = id GROUP BY id ORDER BY 2 DESC, 1"):
        print(dict(row), row["LOANS"])
    print(tuple(db.execute("SELECT reader, due FROM loan ORDER BY due DESC").fetchone()))
