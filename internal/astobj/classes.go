// Package astobj converts syntax trees to and from the objects of Python's ast
// module, and checks that a tree which a program built is fit to compile.
//
// The classes, both conversions and most of the checks follow package schema.
package astobj

import (
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/syntax/schema"
)

var (
	nameFields     = object.Name("_fields")
	nameFieldTypes = object.Name("_field_types")
	nameAttributes = object.Name("_attributes")
)

// registry holds an interpreter's classes.
type registry struct {
	*schema.Schema `walk:"-"`
	python         []pythonClass // by Class.Index
	attributes     [4]*object.Str
	ready          bool
}

// pythonClass holds the objects that belong to a class.
type pythonClass struct {
	ty         *object.Type
	names      []*object.Str // of its fields
	instance   object.Value  // the only one that a parse gives, for a member of an enum
	traversing string        // ends the message of a RecursionError
}

func (r *registry) of(c *schema.Class) *pythonClass { return &r.python[c.Index] }

// Classes returns the subclasses of AST that the ast module offers.
func Classes(t *object.Thread) ([]*object.Type, error) {
	r, err := load(t)
	if err != nil {
		return nil, err
	}
	types := make([]*object.Type, len(r.python))
	for i, c := range r.python {
		types[i] = c.ty
	}
	return types, nil
}

// load makes the classes when they are first needed.
func load(t *object.Thread) (*registry, error) {
	r := object.State[registry](t)
	if r.ready {
		return r, nil
	}
	r.Schema = schema.New()
	r.python = make([]pythonClass, len(r.Classes))
	for i, name := range schema.Attributes {
		r.attributes[i] = t.Intern(name)
	}
	for _, c := range r.Classes {
		if err := r.makeClass(t, c); err != nil {
			return nil, err
		}
	}
	for _, c := range r.Classes {
		if err := r.setFieldTypes(t, c); err != nil {
			return nil, err
		}
	}
	r.ready = true
	return r, nil
}

// endIsOptional reports whether a positioned node may lack end_lineno and end_col_offset.
func endIsOptional(c *schema.Class) bool {
	return c.Base.Name != "pattern" && c.Base.Name != "type_param"
}

func (r *registry) makeClass(t *object.Thread, c *schema.Class) (err error) {
	made, dict, names := r.of(c), t.NewDict(), t.NewTupleSized(len(c.Fields))
	made.traversing = " while traversing '" + c.Name + "' node"
	for i, f := range c.Fields {
		name := t.Intern(f.Name)
		made.names, names.Items[i] = append(made.names, name), name.Value()
		if f.Optional {
			dict.SetStr(t, name, object.None)
		}
	}
	dict.SetStr(t, nameFields, names.Value())
	dict.SetStr(t, t.Intern("__match_args__"), names.Value())
	dict.SetStr(t, t.Intern("__doc__"), t.NewStr(c.Doc).Value())
	parent := r.of(c.Base).ty
	if c == c.Base {
		parent = NodeType
		var attributes []object.Value
		for i, name := range r.attributes {
			if c.Positioned {
				attributes = append(attributes, name.Value())
				if i >= 2 && endIsOptional(c) {
					dict.SetStr(t, name, object.None)
				}
			}
		}
		dict.SetStr(t, nameAttributes, t.NewTuple(attributes...).Value())
	}
	if made.ty, err = t.NewClass("ast."+c.Name, dict, parent); err == nil && c.Base.IsEnum {
		made.instance = object.New[Node](t, made.ty).Value()
	}
	return err
}

func (r *registry) setFieldTypes(t *object.Thread, c *schema.Class) (err error) {
	if c.Members != nil {
		return nil
	}
	made, types := r.of(c), t.NewDict()
	for i, f := range c.Fields {
		ty := object.StrType.Value()
		switch {
		case f.Of != nil:
			ty = r.of(f.Of).ty.Value()
		case f.Type == "int":
			ty = object.IntType.Value()
		case f.Type == "constant":
			ty = object.ObjectType.Value()
		}
		if f.List {
			ty = t.NewGenericAlias(object.ListType.Value(), ty)
		} else if f.Optional {
			if ty, err = object.UnionOf(t, ty, object.None); err != nil {
				return err
			}
		}
		types.SetStr(t, made.names[i], ty)
	}
	if err := t.SetAttr(made.ty.Value(), nameFieldTypes, types.Value()); err != nil {
		return err
	}
	return t.SetAttr(made.ty.Value(), t.Intern("__annotations__"), types.Value())
}
