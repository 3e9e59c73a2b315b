package sqlite

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ncruces/go-sqlite3"

	"github.com/pitu/pitu/internal/object"
)

// statement is compiled SQL.
//
//py:type StatementType _sqlite.Statement
type statement struct {
	object.Header
	db    *database
	stmt  *sqlite3.Stmt // nil once closed
	inUse bool          // by a call that has not returned
	// ready tells whether a row waits to be taken.
	//
	//py:field Statement.ready
	ready bool
}

// use runs work on the statement, which no callback may touch meanwhile.
func (s *statement) use(t *object.Thread, work func() error) error {
	return s.db.use(t, func() error {
		if s.stmt == nil || s.inUse {
			return misuse(t, "Recursive use of cursors not allowed.")
		}
		s.inUse = true
		err := work()
		s.inUse = false
		return err
	})
}

// step moves to the next row. After the last, or an error, the statement holds no lock.
func (s *statement) step() error {
	s.db.running = false
	if s.ready = s.stmt.Step(); s.ready {
		return nil
	}
	return cmp.Or(s.stmt.Err(), s.stmt.Reset())
}

// start binds the parameters and runs up to the first row. Unless adapted, it does
// nothing and returns False if a parameter is not of a type that SQLite has.
//
//py:def Statement.start(parameters, adapted, /)
func (s *statement) start(t *object.Thread, parameters *object.Tuple, adapted bool) (bool, error) {
	if !adapted && slices.ContainsFunc(parameters.Items, needsAdapting) {
		return false, nil
	}
	return true, s.use(t, func() error {
		if s.ready {
			s.ready, _ = false, s.stmt.Reset()
		}
		for i, v := range parameters.Items {
			if known, err := put(t, parameter{s.stmt, i + 1}, v); err != nil {
				return err
			} else if !known {
				return misuse(t, fmt.Sprintf("Error binding parameter %d: type '%s' is not supported", i+1, v.TypeName()))
			}
		}
		err := s.step()
		if s.db.remedy(err) {
			err = s.step()
		}
		if err == nil {
			err = s.db.measure(t)
		}
		return err
	})
}

func needsAdapting(v object.Value) bool {
	return !v.IsInt() && !v.IsExactStr() && !v.IsFloat() && !v.IsNone()
}

// A slot is where the engine takes a value: a parameter, or a function's result.
type slot interface {
	null() error
	integer(int64) error
	float(float64) error
	text(string) error
	blob([]byte) error
}

type parameter struct {
	stmt  *sqlite3.Stmt
	index int
}

func (p parameter) null() error           { return p.stmt.BindNull(p.index) }
func (p parameter) integer(n int64) error { return p.stmt.BindInt64(p.index, n) }
func (p parameter) float(f float64) error { return p.stmt.BindFloat(p.index, f) }
func (p parameter) text(s string) error   { return p.stmt.BindText(p.index, s) }
func (p parameter) blob(b []byte) error   { return p.stmt.BindBlob(p.index, b) }

// put hands a value to the engine, and reports whether it has a type that the engine knows.
func put[S slot](t *object.Thread, to S, v object.Value) (known bool, err error) {
	if v.IsNone() {
		return true, to.null()
	}
	if n, large, ok := object.AsInteger(v); ok {
		if large != nil {
			return true, t.Raise(object.OverflowError, "Python int too large to convert to SQLite INTEGER")
		}
		return true, to.integer(n)
	}
	if f, ok := object.AsFloat(v); ok {
		return true, to.float(f)
	}
	if s, ok := object.AsStr(v); ok {
		if !s.IsASCII() && !utf8.ValidString(s.String()) {
			_, err = t.Encode(s, "utf-8", "strict")
			return true, err
		}
		return true, to.text(s.String())
	}
	if !t.IsBytesLike(v) {
		return false, nil
	}
	data, err := t.BytesLike(v)
	if err != nil {
		return true, err
	}
	if data == nil {
		data = []byte{} // nil would be NULL
	}
	return true, to.blob(data)
}

// cell converts a column of the current row. Raw asks for text as bytes.
func (s *statement) cell(t *object.Thread, column int, raw bool) (object.Value, error) {
	switch kind := s.stmt.ColumnType(column); {
	case kind == sqlite3.NULL:
		return object.None, nil
	case raw || kind == sqlite3.BLOB:
		return t.CopyBytes(s.stmt.ColumnRawBlob(column)).Value(), nil
	case kind == sqlite3.INTEGER:
		return object.Int(s.stmt.ColumnInt64(column)), nil
	case kind == sqlite3.FLOAT:
		return object.Float(s.stmt.ColumnFloat(column)), nil
	}
	text := s.stmt.ColumnRawText(column)
	if !utf8.Valid(text) {
		message := fmt.Sprintf("Could not decode to UTF-8 column '%s' with text '%s'", s.stmt.ColumnName(column), text)
		return object.None, raise(t, "OperationalError", t.NewStr(strings.ToValidUTF8(message, "\ufffd")).Value())
	}
	return t.CopyStr(text).Value(), nil
}

// row converts the current row. A column's converter, or else decode for a text, is called with its bytes.
func (s *statement) row(t *object.Thread, converters []object.Value, decode object.Value) (*object.Tuple, error) {
	row := t.NewTupleSized(s.stmt.DataCount())
	if len(converters) > 0 || !decode.IsNone() {
		defer t.Unpin(t.Pin(row.Value()))
	}
	for i := range row.Items {
		convert := object.None
		if i < len(converters) {
			convert = converters[i]
		}
		if convert.IsNone() && !decode.IsNone() && s.stmt.ColumnType(i) == sqlite3.TEXT {
			convert = decode
		}
		v, err := s.cell(t, i, !convert.IsNone())
		if data, ok := object.AsBytes(v); ok && !convert.IsNone() {
			if v = object.None; data.String() != "" || convert == decode {
				v, err = t.Call(convert, data.Value())
			}
		}
		if err != nil {
			return nil, err
		}
		row.Items[i] = v
	}
	return row, nil
}

// take returns up to count rows, or all if that is negative.
//
//py:def Statement.take(count, converters, decode, /)
func (s *statement) take(t *object.Thread, count int, converters *object.Tuple, decode object.Value) (*object.List, error) {
	if count < 0 {
		count = math.MaxInt
	}
	rows := t.NewList()
	defer t.Unpin(t.Pin(rows.Value()))
	return rows, s.use(t, func() error {
		for ; count > 0 && s.ready; count-- {
			row, err := s.row(t, converters.Items, decode)
			if err != nil {
				return err
			}
			if err := cmp.Or(rows.Append(t, row.Value()), t.Step(10*len(row.Items))); err != nil {
				return err
			}
			if err := s.step(); err != nil {
				return err
			}
		}
		return nil
	})
}

// names returns the texts that the engine has for each of so many things.
func (s *statement) names(t *object.Thread, count func(*sqlite3.Stmt) int, name func(int) string) (names *object.Tuple, err error) {
	err = s.use(t, func() error {
		names = t.NewTupleSized(count(s.stmt))
		for i := range names.Items {
			names.Items[i] = t.DecodeFS(name(i)).Value()
		}
		return nil
	})
	return names, err
}

//py:get Statement.columns
func (s *statement) columns(t *object.Thread) (*object.Tuple, error) {
	return s.names(t, (*sqlite3.Stmt).ColumnCount, s.stmt.ColumnName)
}

//py:get Statement.declared_types
func (s *statement) declaredTypes(t *object.Thread) (*object.Tuple, error) {
	return s.names(t, (*sqlite3.Stmt).ColumnCount, s.stmt.ColumnDeclType)
}

//py:get Statement.parameters
func (s *statement) parameters(t *object.Thread) (*object.Tuple, error) {
	return s.names(t, (*sqlite3.Stmt).BindCount, func(i int) string { return s.stmt.BindName(i + 1) })
}

// compilations counts the times that a change of the schema had the statement compiled again.
//
//py:get Statement.compilations
func (s *statement) compilations(t *object.Thread) (n int, err error) {
	err = s.use(t, func() error {
		n = s.stmt.Status(sqlite3.STMTSTATUS_REPREPARE, false)
		return nil
	})
	return n, err
}

// reset drops the rows that are left.
//
//py:def Statement.reset()
func (s *statement) reset(t *object.Thread) error {
	if !s.ready || s.db.conn == nil || s.db.lost {
		return nil
	}
	return s.use(t, func() error {
		s.ready = false
		return s.stmt.Reset()
	})
}

// close frees the statement.
//
//py:def Statement.close()
func (s *statement) close(t *object.Thread) error {
	if s.stmt == nil || s.db.conn == nil || s.db.lost {
		return nil
	}
	return s.use(t, func() error {
		stmt := s.stmt
		s.stmt, s.ready = nil, false
		return stmt.Close()
	})
}
