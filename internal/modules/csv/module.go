// Package csv is module _csv: the dialects, reader and writer of module csv.
package csv

import (
	"github.com/pitu/pitu/internal/object"
)

// state is what the module keeps for an interpreter.
type state struct {
	errorType  *object.Type
	dialects   *object.Dict
	usual      *Dialect // that of no options
	fieldLimit int      // in characters
}

// The rules for quoting.
const (
	quoteMinimal = iota
	quoteAll
	quoteNonNumeric
	quoteNone
	quoteStrings
	quoteNotNull
)

var quotingNames = [...]string{"QUOTE_MINIMAL", "QUOTE_ALL", "QUOTE_NONNUMERIC", "QUOTE_NONE", "QUOTE_STRINGS", "QUOTE_NOTNULL"}

// initModule fills the reader and the writer under module csv.
//
//py:module Module _csv
func initModule(t *object.Thread, m *object.Module) (err error) {
	s := object.State[state](t)
	if s.errorType == nil {
		s.dialects, s.fieldLimit = t.NewDict(), 128<<10
		if s.errorType, err = t.NewClass("_csv.Error", nil, object.ExceptionType); err != nil {
			return err
		}
		if s.usual, err = makeDialect(t, object.Value{}, object.Kwargs{}); err != nil {
			return err
		}
	}
	for rule, name := range quotingNames {
		m.Set(t, name, object.Int(rule))
	}
	m.Set(t, "_dialects", s.dialects.Value())
	m.Set(t, "Reader", ReaderType.Value())
	m.Set(t, "Writer", WriterType.Value())
	m.AddTypes(t, DialectType, s.errorType)
	return nil
}

// fail returns a csv.Error.
func fail(t *object.Thread, format string, args ...any) error {
	return t.Raise(object.State[state](t).errorType, format, args...)
}

// fieldSizeLimit returns the most characters that a field may have when read, and may set another limit.
//
//py:def field_size_limit(new_limit=?)
func fieldSizeLimit(t *object.Thread, limit object.Value) (int, error) {
	s := object.State[state](t)
	old := s.fieldLimit
	if limit.IsNil() {
		return old, nil
	}
	if limit.Type() != object.IntType {
		return 0, t.Raise(object.TypeError, "limit must be an integer")
	}
	n, err := t.ToInt(limit)
	if err == nil {
		s.fieldLimit = n
	}
	return old, err
}

// registerDialect gives a name to a dialect.
//
//py:def register_dialect(name, dialect=?, /, **fmtparams)
func registerDialect(t *object.Thread, name, base object.Value, options object.Kwargs) error {
	if _, ok := object.AsStr(name); !ok {
		return t.Raise(object.TypeError, "dialect name must be a string")
	}
	d, err := makeDialect(t, base, options)
	if err != nil {
		return err
	}
	return object.State[state](t).dialects.Set(t, name, d.Value())
}

// unregisterDialect forgets the dialect of that name.
//
//py:def unregister_dialect(name)
func unregisterDialect(t *object.Thread, name object.Value) error {
	_, err := getDialect(t, name)
	if err == nil {
		_, err = object.State[state](t).dialects.Pop(t, name)
	}
	return err
}

// getDialect returns the dialect of that name.
//
//py:def get_dialect(name)
func getDialect(t *object.Thread, name object.Value) (object.Value, error) {
	d, err := object.State[state](t).dialects.Get(t, name)
	if err == nil && d.IsNil() {
		err = fail(t, "unknown dialect")
	}
	return d, err
}

// listDialects returns the names of the registered dialects.
//
//py:def list_dialects()
func listDialects(t *object.Thread) (*object.List, error) {
	names := t.NewList()
	return names, names.Extend(t, object.State[state](t).dialects.Value())
}
