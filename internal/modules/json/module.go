// Package json is module _json: the scanner and the encoder that module json prefers to its own.
package json

import (
	"github.com/pitu/pitu/internal/object"
)

// state is what the module keeps for an interpreter.
type state struct {
	// An encoder that is handed one of these skips the call.
	quoteASCII, quoteUnicode object.Value
	errorClass               object.Value
	keys                     keyCache
	workspace                workspace
}

// initModule fills the fast scanner and encoder under module json.
//
//py:module Module _json
func initModule(t *object.Thread, m *object.Module) error {
	m.Set(t, "make_scanner", ScannerType.Value())
	m.Set(t, "make_encoder", EncoderType.Value())
	s, names := object.State[state](t), m.Dict(t)
	s.quoteASCII = names.GetStr(t.Intern("encode_basestring_ascii"))
	s.quoteUnicode = names.GetStr(t.Intern("encode_basestring"))
	return nil
}

// firstString checks an argument that must be a str.
func firstString(t *object.Thread, v object.Value) (*object.Str, error) {
	s, ok := object.AsStr(v)
	if !ok {
		return nil, t.Raise(object.TypeError, "first argument must be a string, not %s", v.TypeName())
	}
	return s, nil
}

// firstErrorClass returns the class that it was first given, so that every copy of module json raises the same one.
//
//py:def first_error_class(cls, /)
func firstErrorClass(t *object.Thread, class object.Value) object.Value {
	s := object.State[state](t)
	if s.errorClass.IsNil() {
		s.errorClass = class
	}
	return s.errorClass
}
