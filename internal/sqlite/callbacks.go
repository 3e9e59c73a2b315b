package sqlite

// What the engine calls back: functions, aggregates, collations and observers.

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/pitu/pitu/internal/object"
)

// callbacks keeps what the engine's closures use where the finaliser's walk finds it.
type callbacks struct {
	defined    map[string]object.Value
	aggregates map[*aggregate]struct{}

	progress      object.Value
	progressEvery int
	progressDue   int
}

func (db *database) keep(key string, v object.Value) {
	if db.defined == nil {
		db.defined, db.aggregates = map[string]object.Value{}, map[*aggregate]struct{}{}
	}
	db.defined[strings.ToLower(key)] = v
}

// failed deals with a callback's error, and reports whether there was one. An exception goes no further.
func (db *database) failed(err error, culprit object.Value) bool {
	if db.lost {
		panic("a statement that it called back failed") // the engine must not resume
	}
	if _, isException := err.(*object.Exception); isException {
		if report, _ := db.user.ImportFrom("_sqlite3", "_tracebacks"); report == object.True {
			db.user.ReportUnraisable(err, "", culprit)
		}
	} else if err != nil {
		db.stop = err
	}
	return err != nil
}

// answer calls a function, or a method of it, for the engine. An error becomes the complaint.
func (db *database) answer(ctx sqlite3.Context, fn object.Value, method string, args []sqlite3.Value, isResult bool) (v object.Value) {
	t, callable, values := db.user, fn, make([]object.Value, len(args))
	var err error
	for i := 0; i < len(args) && err == nil; i++ {
		values[i], err = argument(t, args[i])
	}
	complaint := "user-defined function raised exception"
	if method != "" {
		complaint = fmt.Sprintf("user-defined aggregate's '%s' method raised error", method)
	}
	if method != "" && method != "__init__" && err == nil {
		if callable, err = t.GetAttr(fn, t.Intern(method)); err != nil {
			complaint = fmt.Sprintf("user-defined aggregate's '%s' method not defined", method)
		}
	}
	if err == nil {
		v, err = t.Call(callable, values...)
	}
	if err == nil && isResult {
		var known bool
		if known, err = put(t, result{ctx}, v); !known {
			err = misuse(t, fmt.Sprintf("User-defined functions cannot return '%s' values to SQLite", v.TypeName()))
		}
	}
	switch {
	case !db.failed(err, cmp.Or(callable, fn)):
		return v
	case object.Matches(err, object.OverflowError):
		ctx.ResultError(sqlite3.TOOBIG)
	default:
		ctx.ResultError(errors.New(complaint))
	}
	return object.Value{}
}

func argument(t *object.Thread, v sqlite3.Value) (object.Value, error) {
	switch v.Type() {
	case sqlite3.INTEGER:
		return object.Int(v.Int64()), nil
	case sqlite3.FLOAT:
		return object.Float(v.Float()), nil
	case sqlite3.BLOB:
		return t.CopyBytes(v.RawBlob()).Value(), nil
	case sqlite3.TEXT:
		text, err := t.Decode(v.RawText(), "utf-8", "strict")
		return object.OrNone(text), err
	}
	return object.None, nil
}

type result struct{ sqlite3.Context }

func (r result) null() error           { r.ResultNull(); return nil }
func (r result) integer(n int64) error { r.ResultInt64(n); return nil }
func (r result) float(f float64) error { r.ResultFloat(f); return nil }
func (r result) text(s string) error   { r.ResultText(s); return nil }
func (r result) blob(b []byte) error   { r.ResultBlob(b); return nil }

// defineFunction offers a function to SQL.
//
//py:def Database.function(name, count, fn, deterministic, /)
func (db *database) defineFunction(t *object.Thread, name string, count int, fn object.Value, deterministic bool) error {
	var flags sqlite3.FunctionFlag
	if deterministic {
		flags = sqlite3.DETERMINISTIC
	}
	return db.use(t, func() error {
		db.keep(fmt.Sprint(count, name), fn)
		return db.conn.CreateFunction(name, count, flags, func(ctx sqlite3.Context, args ...sqlite3.Value) {
			db.answer(ctx, fn, "", args, true)
		})
	})
}

// An aggregate is an instance of a class, made at the first row of a group.
type aggregate struct {
	db              *database
	class, instance object.Value
	isWindow        bool
}

func (a *aggregate) call(ctx sqlite3.Context, method string, args []sqlite3.Value, isResult bool) {
	if !a.instance.IsNil() {
		a.db.answer(ctx, a.instance, method, args, isResult)
	}
}

func (a *aggregate) Step(ctx sqlite3.Context, args ...sqlite3.Value) {
	if a.instance.IsNil() {
		a.instance = a.db.answer(ctx, a.class, "__init__", nil, false)
		a.db.aggregates[a] = struct{}{}
	}
	a.call(ctx, "step", args, false)
}

func (a *aggregate) Inverse(ctx sqlite3.Context, args ...sqlite3.Value) {
	a.call(ctx, "inverse", args, false)
}

// Value serves for a window's value so far and for the last one: the engine's binding does not say which it wants.
func (a *aggregate) Value(ctx sqlite3.Context) {
	if a.isWindow {
		a.call(ctx, "value", nil, true)
	} else {
		a.call(ctx, "finalize", nil, true)
	}
}

func (a *aggregate) Close() error {
	delete(a.db.aggregates, a)
	return nil
}

// defineAggregate offers a class to SQL as an aggregate, or a window function. None takes it away.
//
//py:def Database.aggregate(name, count, cls, window, /)
func (db *database) defineAggregate(t *object.Thread, name string, count int, class object.Value, isWindow bool) error {
	var start sqlite3.AggregateConstructor
	if !class.IsNone() {
		start = func() sqlite3.AggregateFunction { return &aggregate{db: db, class: class, isWindow: isWindow} }
	}
	return db.use(t, func() error {
		db.keep(fmt.Sprint(count, name), class)
		return db.conn.CreateWindowFunction(name, count, 0, start)
	})
}

// tell calls an observer with texts, and returns its answer, or nil if it failed.
func (db *database) tell(fn object.Value, args ...object.Value) object.Value {
	v, err := db.user.Call(fn, args...)
	if db.failed(err, fn) {
		return object.Value{}
	}
	return v
}

// defineCollation offers an order of texts to SQL. None takes it away.
//
//py:def Database.collation(name, fn, /)
func (db *database) defineCollation(t *object.Thread, name string, fn object.Value) error {
	var compare sqlite3.CollatingFunction
	if !fn.IsNone() {
		compare = func(a, b []byte) int {
			order := db.tell(fn, db.user.DecodeFS(string(a)).Value(), db.user.DecodeFS(string(b)).Value())
			if order.IsNil() || !order.IsInstance(object.IntType) {
				return 0
			}
			return object.IntSign(order)
		}
	}
	return db.use(t, func() error {
		db.keep("collation "+name, fn)
		return db.conn.CreateCollation(name, compare)
	})
}

// setAuthorizer has a function judge each action of the statements that are compiled. None stops that.
//
//py:def Database.authorize(fn, /)
func (db *database) setAuthorizer(t *object.Thread, fn object.Value) error {
	judge := func(action sqlite3.AuthorizerActionCode, third, fourth, schema, inner string) sqlite3.AuthorizerReturnCode {
		args := []object.Value{object.Int(uint32(action)), object.None, object.None, object.None, object.None}
		for i, text := range [...]string{third, fourth, schema, inner} {
			if text != "" {
				args[i+1] = db.user.DecodeFS(text).Value()
			}
		}
		if verdict := db.tell(fn, args...); verdict.IsInt() && verdict.Int() == int64(int32(verdict.Int())) {
			return sqlite3.AuthorizerReturnCode(verdict.Int())
		}
		return sqlite3.AUTH_DENY
	}
	if fn.IsNone() {
		judge = nil
	}
	return db.use(t, func() error {
		db.keep("authorizer", fn)
		return db.conn.SetAuthorizer(judge)
	})
}

// setTracer has a function told the text of each statement that starts. None stops that.
//
//py:def Database.trace(fn, /)
func (db *database) setTracer(t *object.Thread, fn object.Value) error {
	return db.use(t, func() error {
		if db.keep("tracer", fn); fn.IsNone() {
			return db.conn.Trace(0, nil)
		}
		return db.conn.Trace(sqlite3.TRACE_STMT, func(_ sqlite3.TraceEvent, stmt, _ any) error {
			db.tell(fn, db.user.DecodeFS(expanded(stmt.(*sqlite3.Stmt))).Value())
			return nil
		})
	})
}

// expanded returns a statement's text with its parameters filled in, or without if that is too long.
func expanded(stmt *sqlite3.Stmt) (sql string) {
	defer func() {
		if recover() != nil {
			sql = stmt.SQL()
		}
	}()
	return stmt.ExpandedSQL()
}

// setProgress has a function called after about so many instructions. If its result is true, the statement is cut short.
//
//py:def Database.watch(fn, every, /)
func (db *database) setProgress(fn object.Value, every int) {
	db.progress, db.progressEvery, db.progressDue = fn, every, every
}

// reportProgress reports whether the program wants the statement cut short.
func (db *database) reportProgress(instructions int) bool {
	if db.progressDue -= instructions; db.progress.IsNilOrNone() || db.progressEvery < 1 || db.progressDue > 0 {
		return false
	}
	db.progressDue = db.progressEvery
	verdict := db.tell(db.progress)
	if verdict.IsNil() {
		return true
	}
	stop, err := db.user.Truth(verdict)
	return db.failed(err, db.progress) || stop
}
