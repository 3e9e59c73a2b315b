package astobj

import (
	"slices"

	"github.com/pitu/pitu/internal/object"
)

// Node is the base class of every node in a syntax tree.
//
//py:type NodeType ast.AST subclass dict new
type Node struct {
	object.Header
	Attrs object.Attrs
}

// noNames is empty, since AST itself has no fields and no position.
//
//py:const AST._fields
//py:const AST._attributes
//py:const AST.__match_args__
func noNames(*object.Thread) object.Value { return object.EmptyTuple.Value() }

// listedNames returns the items of a class's _fields or _attributes.
func listedNames(t *object.Thread, cls *object.Type, list *object.Str) ([]object.Value, error) {
	names, err := t.FindAttr(cls.Value(), list)
	if err != nil || names.IsNil() {
		return nil, err
	}
	return t.Collect(names)
}

func indexOfName(names []object.Value, name *object.Str) int {
	return slices.IndexFunc(names, func(v object.Value) bool {
		s, ok := object.AsStr(v)
		return ok && s.Equal(name)
	})
}

// init sets the fields, which are given in order or by name.
//
//py:def AST.__init__(*args, **kwargs)
func (n *Node) init(t *object.Thread, args []object.Value, kw object.Kwargs) error {
	self, cls := n.Value(), n.Type()
	fields, err := listedNames(t, cls, nameFields)
	if err != nil {
		return err
	}
	if len(args) > len(fields) {
		atMost := "at most "
		if len(fields) == 0 {
			atMost = ""
		}
		return t.Raise(object.TypeError, "%s constructor takes %s%d positional argument%s", cls.ShortName(), atMost, len(fields), object.Plural(len(fields)))
	}
	names, given := make([]object.AttrName, len(fields)), make([]bool, len(fields))
	for i, name := range fields {
		if err := names[i].FromPython(t, name); err != nil {
			return err
		}
	}
	for i, v := range args {
		given[i] = true
		if err := t.SetAttr(self, names[i].Str, v); err != nil {
			return err
		}
	}
	for k, v := range kw.Values {
		switch i := indexOfName(fields, kw.Name(k)); {
		case i < 0:
			err = warnUnlessAttribute(t, cls, kw.Name(k))
		case given[i]:
			err = t.Raise(object.TypeError, "%s got multiple values for argument '%s'", cls.Name, kw.Name(k))
		default:
			given[i] = true
		}
		if err == nil {
			err = t.SetAttr(self, kw.Name(k), v)
		}
		if err != nil {
			return err
		}
	}
	for i, name := range names {
		if !given[i] {
			if err := n.setDefault(t, name.Str); err != nil {
				return err
			}
		}
	}
	return nil
}

func warnUnlessAttribute(t *object.Thread, cls *object.Type, name *object.Str) error {
	attributes, err := listedNames(t, cls, nameAttributes)
	if err != nil || indexOfName(attributes, name) >= 0 {
		return err
	}
	return t.Warn(object.DeprecationWarning, 1, "%s.__init__ got an unexpected keyword argument '%s'. "+
		"Support for arbitrary keyword arguments is deprecated and will be removed in Python 3.15.", cls.Name, name)
}

// setDefault fills a field that the caller left out, going by its entry in _field_types.
func (n *Node) setDefault(t *object.Thread, name *object.Str) error {
	const later = "This will become an error in Python 3.15."
	cls := n.Type()
	listed, err := t.FindAttr(cls.Value(), nameFieldTypes)
	if err != nil || listed.IsNil() {
		return err
	}
	r, err := load(t)
	if err != nil {
		return err
	}
	ty, err := t.FindItem(listed, name.Value())
	switch {
	case err != nil:
		return err
	case ty.IsNil():
		return t.Warn(object.DeprecationWarning, 1, "Field '%s' is missing from %s._field_types. "+later, name, cls.Name)
	case ty.IsInstance(object.UnionType):
		return nil // the class supplies None
	case ty.Type() == object.GenericAliasType:
		return t.SetAttr(n.Value(), name, t.NewList().Value())
	case ty == r.of(r.Named("expr_context")).ty.Value():
		return t.SetAttr(n.Value(), name, r.of(r.Named("Load")).instance)
	}
	return t.Warn(object.DeprecationWarning, 1, "%s.__init__ missing 1 required positional argument: '%s'. "+later, cls.Name, name)
}

// reduce describes the node to pickle and copy.
//
//py:def AST.__reduce__()
func (n *Node) reduce(t *object.Thread) (*object.Tuple, error) {
	fields, err := listedNames(t, n.Type(), nameFields)
	if err != nil {
		return nil, err
	}
	// None stands in for each field until the state arrives, so that __init__ does not warn.
	dict, placeholders := t.InstanceDict(n.Value()), []object.Value(nil)
	for _, name := range fields {
		v, err := dict.Get(t, name)
		if err != nil {
			return nil, err
		}
		if v.IsNil() {
			break
		}
		placeholders = append(placeholders, object.None)
	}
	return t.NewTuple(n.Type().Value(), t.NewTuple(placeholders...).Value(), dict.Value()), nil
}
