// Package sqlite is the module _sqlite: databases and prepared statements, on which
// the module _sqlite3, in Python, builds connections and cursors. It is kept out of
// package modules so that a Go program links SQLite only if it asks for it.
package sqlite

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/ext/fts5"
	"github.com/ncruces/go-sqlite3/ext/rtree"
	"github.com/ncruces/go-sqlite3/util/vfsutil"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/iomod"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// setUp offers SQLite's databases.
//
//py:module Module _sqlite
func setUp(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, DatabaseType)
	return nil
}

const (
	engineBytes = 1 << 20   // what a database holds before it has any data
	engineLimit = 2<<30 - 1 // the engine's addresses have 32 bits
	// The engine asks whether to go on after this many of its instructions. Each costs about a step.
	instructionsPerPoll = 1000
	instructionsPerRow  = 10
)

// database is a connection to SQLite. Each has an engine, and memory, of its own.
//
//py:type DatabaseType _sqlite.Database
type database struct {
	object.Header
	conn  *sqlite3.Conn // nil once closed
	files *files
	size  int // of the engine's memory, when it was last measured

	// Threads take turns, since a statement that runs long lets other threads run.
	user  *object.Thread
	depth int   // of the user's calls into the engine
	stop  error // raised inside the engine, to be passed up once out of it
	lost  bool  // the engine failed in mid-call, and can only be closed

	timeout     time.Duration
	waitBegan   time.Time
	running     bool // the engine has begun the work of this call
	interrupted bool
	callbacks
}

// openDatabase opens a file, ":memory:" or a URI.
//
//py:def Database.__new__(name, uri, timeout, /)
func openDatabase(t *object.Thread, cls *object.Type, name oscall.Name, uri bool, timeout float64) (*database, error) {
	if err := t.Reserve(engineBytes, 1); err != nil {
		return nil, err
	}
	iomod.FlushFiles(t)
	db := object.New[database](t, cls)
	db.resize(t, engineBytes)
	db.files, db.timeout = newFiles(t), time.Duration(min(timeout, 1e9)*1e9)
	room := min(cmp.Or(t.Interp.Limits().Memory, engineLimit), engineLimit)
	err := db.guard(t, func() (err error) {
		ctx := sqlite3.WithMaxMemory(context.Background(), int64(max(room, 2*engineBytes)))
		if db.conn, err = sqlite3.OpenContext(ctx, db.files.locate(string(name), uri)); err != nil {
			return err
		}
		return db.configure()
	})
	if err != nil {
		return nil, cmp.Or(err, db.close(t))
	}
	t.WatchFinalizer(db.Value())
	return db, nil
}

// configure gives the engine the defaults of SQLite's own builds, which programs expect.
func (db *database) configure() error {
	for option, on := range map[sqlite3.DBConfig]bool{
		sqlite3.DBCONFIG_ENABLE_FKEY: false, sqlite3.DBCONFIG_TRUSTED_SCHEMA: true,
		sqlite3.DBCONFIG_DQS_DML: true, sqlite3.DBCONFIG_DQS_DDL: true,
	} {
		if _, err := db.conn.Config(option, on); err != nil {
			return err
		}
	}
	if db.files.confined {
		// The name of an attached database could choose the machine's own files.
		db.conn.Limit(sqlite3.LIMIT_ATTACHED, 0)
		if err := db.conn.Exec("PRAGMA temp_store = memory"); err != nil {
			return err
		}
	}
	db.conn.SetInterrupt(poller{context.Background(), db})
	return db.conn.BusyHandler(db.waitForLock)
}

// HiddenBytes counts the engine's memory.
func (db *database) HiddenBytes() int { return db.size }

// measure charges for what the engine's memory has grown by.
func (db *database) measure(t *object.Thread) error {
	if t.Interp.Limits().Memory == 0 {
		return nil
	}
	size := engineBytes
	for _, part := range [...]sqlite3.DBStatus{sqlite3.DBSTATUS_CACHE_USED, sqlite3.DBSTATUS_SCHEMA_USED, sqlite3.DBSTATUS_STMT_USED} {
		used, _, _ := db.conn.Status(part, false) // these cannot fail
		size += int(used)
	}
	grown := size - db.size
	db.resize(t, max(db.size, size))
	return t.Reserve(grown, 1)
}

func (db *database) resize(t *object.Thread, size int) {
	t.Interp.OffHeap += size - db.size
	db.size = size
}

func pause(t *object.Thread) error {
	return oscall.Blocking(t, func(wake host.Wake) error { return t.Interp.Host.Sleep(wake, time.Millisecond) })
}

func (db *database) awaitTurn(t *object.Thread) error {
	for db.depth > 0 && db.user != t {
		if err := pause(t); err != nil {
			return err
		}
	}
	return nil
}

// use runs work on the open engine, and turns its errors into exceptions.
func (db *database) use(t *object.Thread, work func() error) error {
	if err := db.awaitTurn(t); err != nil {
		return err
	}
	if db.conn == nil || db.lost {
		return misuse(t, "Cannot operate on a closed database.")
	}
	return db.guard(t, work)
}

func (db *database) guard(t *object.Thread, work func() error) (err error) {
	db.user = t
	db.depth++
	defer func() {
		if db.depth--; db.depth == 0 {
			db.user, db.interrupted = nil, false
		}
		// The engine panics when it runs out of memory or of stack.
		if fault := recover(); fault != nil {
			db.lost = true
			err = t.Raise(object.MemoryError, "SQLite cannot go on with this connection: %v", fault)
		}
		if db.stop != nil {
			err, db.stop = db.stop, nil
		}
		if err != nil {
			err = exception(t, err)
		}
	}()
	return work()
}

// exception turns an error of the engine's into Python's, and leaves any other alone.
func exception(t *object.Thread, err error) error {
	var code sqlite3.ExtendedErrorCode
	switch plain := err.(type) {
	case *object.Exception, *object.Stop:
		return err
	case sqlite3.ErrorCode:
		code = plain.ExtendedCode()
	case sqlite3.ExtendedErrorCode:
		code = plain
	case *sqlite3.Error:
		code = plain.ExtendedCode()
	default:
		if t.Halted() != nil {
			return err
		}
		code = sqlite3.ERROR.ExtendedCode()
	}
	if code.Code() == sqlite3.CANTOPEN {
		code = sqlite3.CANTOPEN.ExtendedCode() // SQLite's own layer for files gives no detail
	}
	message := err.Error()
	if cause := errors.Unwrap(err); cause != nil {
		message = strings.TrimSuffix(message, ": "+cause.Error())
	}
	message = strings.TrimPrefix(strings.TrimPrefix(message, code.Error()+": "), "sqlite3: ")
	return raise(t, "_failure", object.Int(uint32(code)), t.NewStr(strings.ToValidUTF8(message, "\ufffd")).Value())
}

func misuse(t *object.Thread, message string) error {
	return raise(t, "ProgrammingError", t.NewStr(message).Value())
}

// raise throws what a class or a function of _sqlite3 returns.
func raise(t *object.Thread, maker string, args ...object.Value) error {
	made, err := callPython(t, maker, args...)
	if e, ok := object.AsException(made); err == nil && ok {
		return t.Throw(e)
	}
	return cmp.Or(err, t.Raise(object.SystemError, "_sqlite3.%s gave no exception", maker))
}

func callPython(t *object.Thread, name string, args ...object.Value) (object.Value, error) {
	fn, err := t.ImportFrom("_sqlite3", name)
	if err != nil {
		return object.None, err
	}
	return t.Call(fn, args...)
}

// A poller is the context that the engine consults as it runs.
type poller struct {
	context.Context
	db *database
}

func (p poller) Err() error {
	db := p.db
	instructions := instructionsPerPoll
	if !db.running {
		instructions, db.running = instructionsPerRow, true // the first question comes before any work
	}
	if db.stop == nil {
		db.stop = db.user.Step(instructions)
		db.interrupted = db.interrupted || db.stop == nil && db.reportProgress(instructions)
	}
	if db.stop != nil || db.interrupted {
		return context.Canceled
	}
	return nil
}

func (db *database) waitForLock(_ context.Context, tries int) (again bool) {
	t := db.user
	if tries == 0 {
		db.waitBegan = t.Interp.Host.Now()
		_, db.stop = callPython(t, "_reap") // the lock may be held by a cursor that was dropped
		return db.stop == nil
	}
	if t.Interp.Host.Now().Sub(db.waitBegan) >= db.timeout {
		return false
	}
	db.stop = pause(t)
	return db.stop == nil
}

// close closes the statements and the database. It undoes a transaction that is open.
//
//py:def Database.close()
//py:def Database.__del__()
func (db *database) close(t *object.Thread) error {
	if err := db.awaitTurn(t); err != nil {
		return err
	} else if db.depth > 0 {
		return misuse(t, "Cannot close a database from inside one of its statements.")
	}
	defer db.files.release()
	return db.guard(t, func() error {
		conn := db.conn
		db.resize(t, 0)
		if db.conn, db.callbacks = nil, (callbacks{}); conn != nil && !db.lost {
			for _, stmt := range slices.Collect(conn.Stmts()) {
				_ = stmt.Close() // that only repeats its last error
			}
		}
		return conn.Close()
	})
}

// Free is for the host's Close: the engine's memory lies outside Go's heap.
func (db *database) Free(t *object.Thread) { _ = db.close(t) } // nobody is left to tell

// prepare compiles the first statement of sql, and returns it, or None, and the rest.
//
//py:def Database.prepare(sql, /)
func (db *database) prepare(t *object.Thread, sql string) (object.Value, error) {
	var stmt *sqlite3.Stmt
	var rest string
	err := db.use(t, func() (err error) {
		stmt, rest, err = db.compile(sql)
		return err
	})
	if stmt == nil || err != nil {
		return t.NewPair(object.None, t.NewStr(rest).Value()), err
	}
	s := object.New[statement](t, StatementType)
	s.db, s.stmt = db, stmt
	return t.NewPair(s.Value(), t.NewStr(rest).Value()), nil
}

func (db *database) compile(sql string) (stmt *sqlite3.Stmt, rest string, err error) {
	db.running = false
	if stmt, rest, err = db.conn.Prepare(sql); db.remedy(err) {
		return db.conn.Prepare(sql)
	}
	return stmt, rest, err
}

// script runs statements, and drops their rows.
//
//py:def Database.script(sql, /)
func (db *database) script(t *object.Thread, sql string) error {
	return db.use(t, func() error {
		for sql != "" {
			// The engine is given a copy of the text, so it gets only as much as the statement may need.
			var stmt *sqlite3.Stmt
			var rest string
			var err error
			part := ""
			for size := 1024; len(part) < len(sql) && rest == ""; size *= 4 {
				if stmt != nil {
					_ = stmt.Close() // it has not run
				}
				_, after, _ := strings.Cut(sql[min(size, len(sql)):], ";")
				part = sql[:len(sql)-len(after)]
				stmt, rest, err = db.compile(part)
			}
			if stmt == nil {
				return err
			}
			sql = sql[len(part)-len(rest):]
			if err = stmt.Exec(); db.remedy(err) {
				err = stmt.Exec()
			}
			if err = cmp.Or(err, stmt.Close(), t.Step(100)); err != nil {
				return err
			}
		}
		return db.measure(t)
	})
}

// version returns that of SQLite.
//
//py:def version()
func version(t *object.Thread) (string, error) {
	conn, err := sqlite3.Open(":memory:")
	if err != nil {
		return "", exception(t, err)
	}
	defer conn.Close()
	stmt, _, err := conn.Prepare("SELECT sqlite_version()")
	if err != nil {
		return "", exception(t, err)
	}
	defer stmt.Close()
	stmt.Step()
	return stmt.ColumnText(0), nil
}

// remedy removes the cause of an error if it can, and reports whether to try again.
// The cause may be a cursor that was dropped, or an extension that is not yet loaded.
func (db *database) remedy(err error) bool {
	if err == nil || db.stop != nil {
		return false
	}
	if errors.Is(err, sqlite3.LOCKED) || strings.HasSuffix(err.Error(), "statements in progress") {
		var freed object.Value
		freed, db.stop = callPython(db.user, "_reap")
		return db.stop == nil && freed == object.True
	}
	_, name, _ := strings.Cut(err.Error(), "no such module: ")
	switch strings.ToLower(name) {
	case "fts5", "fts5vocab":
		return fts5.Register(db.conn) == nil
	case "rtree", "rtree_i32", "geopoly":
		return rtree.Register(db.conn) == nil
	}
	return false
}

// ask returns a number that the open engine knows.
func (db *database) ask(t *object.Thread, question func(*sqlite3.Conn) int64) (n int64, err error) {
	err = db.use(t, func() error {
		n = question(db.conn)
		return nil
	})
	return n, err
}

//py:get Database.in_transaction
func (db *database) inTransaction(t *object.Thread) (open bool, err error) {
	err = db.use(t, func() error {
		open = !db.conn.GetAutocommit()
		return nil
	})
	return open, err
}

//py:get Database.changes
func (db *database) changes(t *object.Thread) (int64, error) {
	return db.ask(t, (*sqlite3.Conn).Changes)
}

//py:get Database.total_changes
func (db *database) totalChanges(t *object.Thread) (int64, error) {
	return db.ask(t, (*sqlite3.Conn).TotalChanges)
}

//py:get Database.last_rowid
func (db *database) lastRowID(t *object.Thread) (int64, error) {
	return db.ask(t, (*sqlite3.Conn).LastInsertRowID)
}

// limit returns one of the engine's limits, or -1 if there is no such, and sets it unless value is negative.
//
//py:def Database.limit(category, value, /)
func (db *database) limit(t *object.Thread, category, value oscall.Int) (int64, error) {
	if db.files.confined && sqlite3.LimitCategory(category) == sqlite3.LIMIT_ATTACHED {
		value = -1
	}
	return db.ask(t, func(c *sqlite3.Conn) int64 { return int64(c.Limit(sqlite3.LimitCategory(category), int(value))) })
}

// option returns one of the engine's switches, after setting it if a value is given.
//
//py:def Database.option(op, value=?, /)
func (db *database) option(t *object.Thread, op oscall.Int, value object.Value) (on bool, err error) {
	var setting []bool
	if !value.IsNil() {
		setting = []bool{value == object.True}
	}
	err = db.use(t, func() (err error) {
		on, err = db.conn.Config(sqlite3.DBConfig(op), setting...)
		return err
	})
	return on, err
}

// interrupt cuts short the statement that is running, if there is one.
//
//py:def Database.interrupt()
func (db *database) interrupt() { db.interrupted = db.depth > 0 }

// save returns the bytes of a database's file. After each so many pages it calls
// progress with a status, the pages left and their total.
//
//py:def Database.save(name, pages, progress, /)
func (db *database) save(t *object.Thread, name string, pages int, progress object.Value) (image *object.Bytes, err error) {
	err = db.use(t, func() error {
		file := new(vfsutil.SliceFile)
		backup, err := db.conn.BackupInit(name, db.files.lend(file))
		if err != nil {
			return err
		}
		defer backup.Close()
		for done := false; !done && err == nil; {
			if done, err = backup.Step(min(pages, math.MaxInt32)); err == nil && !progress.IsNone() {
				status := map[bool]int{true: 101}[done] // SQLITE_DONE or SQLITE_OK
				_, err = t.Call(progress, object.Int(status), object.Int(backup.Remaining()), object.Int(backup.PageCount()))
			}
		}
		if err == nil {
			image, err = t.BytesOf(*file), t.Reserve(len(*file), 1)
		}
		return err
	})
	return image, err
}

// load replaces a database's contents by the bytes of a file.
//
//py:def Database.load(name, image, /)
func (db *database) load(t *object.Thread, name string, image []byte) error {
	file := vfsutil.SliceFile(slices.Clone(image))
	return db.use(t, func() error {
		if err := db.conn.Restore(name, db.files.lend(&file)+"&immutable=1"); err != nil {
			return err
		}
		return db.measure(t)
	})
}

// blob opens a cell, writes data at offset unless that is None, and returns the cell's length and up to count bytes from offset.
//
//py:def Database.blob(name, table, column, row, writable, offset=0, count=0, data=None, /)
func (db *database) blob(t *object.Thread, name, table, column string, row int64, writable bool, offset, count int64, data []byte) (result object.Value, err error) {
	err = db.use(t, func() error {
		cell, err := db.conn.OpenBlob(name, table, column, row, writable)
		if err != nil {
			return err
		}
		part := make([]byte, max(0, min(count, cell.Size()-offset)))
		result = object.Int(cell.Size())
		if _, err = cell.Seek(offset, io.SeekStart); err == nil && len(data) > 0 {
			_, err = cell.Write(data)
		} else if err == nil {
			_, err = io.ReadFull(cell, part)
		}
		result = t.NewPair(result, t.BytesOf(part).Value())
		return cmp.Or(err, cell.Close())
	})
	return result, err
}
