// Package stringmod is the module _string, which lends str.format's parser to string.Formatter.
package stringmod

import (
	"github.com/pitu/pitu/internal/markup"
	"github.com/pitu/pitu/internal/object"
)

// Takes apart format strings for the string module.
//
//py:module Module _string

// pieces iterates over a format string.
//
//py:type PiecesType formatteriterator iterator
type pieces struct {
	object.Header
	rest string
}

func templateText(t *object.Thread, v object.Value) (string, error) {
	s, ok := object.AsStr(v)
	if !ok {
		return "", t.Raise(object.TypeError, "expected str, got %s", v.TypeName())
	}
	return s.String(), nil
}

// parse returns an iterator of (literal text, field name, format spec, conversion).
//
//py:def formatter_parser(string, /)
func parse(t *object.Thread, template object.Value) (it *pieces, err error) {
	it = object.New[pieces](t, PiecesType)
	it.rest, err = templateText(t, template)
	return it, err
}

//py:def formatteriterator.__next__()
func (it *pieces) next(t *object.Thread) (_ object.Value, err error) {
	if it.rest == "" {
		return object.Value{}, nil
	}
	var p markup.Piece
	if it.rest, err = p.Next(it.rest); err != nil {
		return object.Value{}, t.Raise(object.ValueError, "%s", err)
	}
	name, spec, conversion := object.None, object.None, object.None
	if p.HasField {
		name, spec = t.NewStr(p.Name).Value(), t.NewStr(p.Spec).Value()
	}
	if p.Conversion != 0 {
		conversion = t.Char(p.Conversion).Value()
	}
	return t.NewTuple(t.NewStr(p.Literal).Value(), name, spec, conversion).Value(), nil
}

// steps iterates over the attributes and keys in a field's name.
//
//py:type StepsType fieldnameiterator iterator
type steps struct {
	object.Header
	rest string
}

// splitName returns the argument that a field names, and an iterator of (is attribute, name or key).
//
//py:def formatter_field_name_split(string, /)
func splitName(t *object.Thread, field object.Value) (*object.Tuple, error) {
	name, err := templateText(t, field)
	if err != nil {
		return nil, err
	}
	first, rest, err := markup.FirstStep(name)
	if err != nil {
		return nil, t.Raise(object.ValueError, "%s", err)
	}
	it := object.New[steps](t, StepsType)
	it.rest = rest
	return t.NewTuple(t.FieldKey(first), it.Value()), nil
}

//py:def fieldnameiterator.__next__()
func (it *steps) next(t *object.Thread) (object.Value, error) {
	if it.rest == "" {
		return object.Value{}, nil
	}
	step, rest, err := markup.NextStep(it.rest)
	if it.rest = rest; err != nil {
		return object.Value{}, t.Raise(object.ValueError, "%s", err)
	}
	return t.NewTuple(object.Bool(step.IsAttribute), t.FieldKey(step)).Value(), nil
}
