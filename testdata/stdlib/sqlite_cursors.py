# Errors, callbacks, copies, and cursors that are dropped with rows left.
import os, sqlite3, tempfile, threading


def attempt(f, *args):
    try:
        print(f(*args))
    except Exception as e:
        print(type(e).__name__, e, getattr(e, "sqlite_errorname", ""))


folder = tempfile.TemporaryDirectory()
path = os.path.join(folder.name, "odd ?#% name.db")
db = sqlite3.connect(path, timeout=0.2)
db.executescript("create table t(id integer primary key, v unique);" + "".join(f"insert into t(v) values ('a;{i}');" for i in range(300)))
print(os.listdir(folder.name), db.total_changes, db.execute("pragma foreign_keys").fetchone(), db.execute('select "text"').fetchone())
for sql, parameters in [
    ("selec 1", ()), ("select * from missing", ()), ("insert into t values (1, 2)", ()), ("select ?", ()),
    ("select ?", (object(),)), ("select ?", (2**64,)), ("select :a", {}), ("select 1; select 2", ()), ("-- nothing", ()),
    ("select ?, ?, ?, ?, ?", (True, b"", "é\0x", None, 1.5)), ("select cast(x'ff' as text) is null", ()),
]:
    attempt(lambda: db.execute(sql, parameters).fetchall())
db.rollback()

print(db.execute("select v from t").fetchone())
other = sqlite3.connect(path, timeout=0.2)
with other:
    other.execute("create table u(x)")
print(db.execute("select v from t").fetchone())
db.execute("drop table u")
for _ in range(1200):
    db.execute("select v from t").fetchone()
db.execute("vacuum")
held = db.execute("select v from t")
attempt(other.executescript, "delete from t")
print(len(held.fetchall()))
other.close()
attempt(other.execute, "select 1")


class Product:
    def __init__(self): self.total = 1
    def step(self, x): self.total *= x
    def inverse(self, x): self.total //= x
    def value(self): return self.total
    finalize = value


db.create_window_function("product", 1, Product)
db.create_function("nested", 1, lambda i: db.execute("select v from t where id = ?", (i,)).fetchone()[0])
db.create_collation("backward", lambda a, b: (a < b) - (a > b))
print(db.execute("select nested(id), product(id) over (rows 1 preceding) from t where id < 5 order by v collate backward").fetchall())
attempt(db.execute, "select nested(-1)")
thread = threading.Thread(target=lambda: attempt(lambda: db.total_changes))
thread.start()
thread.join()

db.execute("create virtual table docs using fts5(body)")
db.execute("insert into docs values ('the quick fox'), ('a lazy dog')")
db.commit()
copy = sqlite3.connect(":memory:")
db.backup(copy)
print(copy.execute("select body from docs where docs match 'dog'").fetchall())
copy.deserialize(db.serialize())
copy.execute("create table b as select zeroblob(4) as v")
with copy.blobopen("b", "v", 1) as blob:
    blob.write(b"ab")
    blob[3] = 33
    print(blob[::3], blob.read())
print(list(copy.iterdump(filter="t"))[:4])
print([sqlite3.complete_statement(s) for s in ("select 1; -- x", "select ';", "create trigger a begin select 1;")])
copy.close()
db.close()
with open(path, "w") as file:
    file.write("not a database, though long enough to have a header" * 5)
db = sqlite3.connect(path)
attempt(db.execute, "select * from t")
db.close()
attempt(sqlite3.connect, os.path.join(folder.name, "no", "such"))
folder.cleanup()
