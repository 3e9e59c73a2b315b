package astobj

import (
	"reflect"
	"strings"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/syntax"
)

var (
	nameFields     = object.Name("_fields")
	nameFieldTypes = object.Name("_field_types")
	nameAttributes = object.Name("_attributes")

	// positionNames are the attributes of a node that has a position.
	positionNames = [...]*object.Str{object.Name("lineno"), object.Name("col_offset"), object.Name("end_lineno"), object.Name("end_col_offset")}
)

// positionFields returns the parts of p in the order of positionNames.
func positionFields(p *syntax.Pos) [4]*int32 {
	return [...]*int32{&p.Line, &p.Col, &p.EndLine, &p.EndCol}
}

// registry holds an interpreter's classes.
type registry struct {
	all    []*class
	byName map[string]*class
	byNode map[nodeKey]*class
	byType map[*object.Type]*class
	ready  bool
}

// nodeKey identifies the class of a Go node.
type nodeKey struct {
	pointer reflect.Type
	variant int
}

// classOf returns the class of a pointer to a Go node.
func (r *registry) classOf(node reflect.Value) *class {
	return r.byNode[nodeKey{node.Type(), variant(node.Interface())}]
}

// Classes returns the subclasses of AST that the ast module offers.
func Classes(t *object.Thread) ([]*object.Type, error) {
	r, err := load(t)
	if err != nil {
		return nil, err
	}
	types := make([]*object.Type, len(r.all))
	for i, c := range r.all {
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
	*r = registry{byName: map[string]*class{}, byNode: map[nodeKey]*class{}, byType: map[*object.Type]*class{}}
	for _, f := range families() {
		if err := r.addFamily(t, f); err != nil {
			return nil, err
		}
	}
	for _, c := range r.all {
		if err := r.describeFields(t, c); err != nil {
			return nil, err
		}
	}
	r.ready = true
	return r, nil
}

func (r *registry) addFamily(t *object.Thread, f family) error {
	for name := range strings.FieldsSeq(f.members) {
		f.rows = append(f.rows, row{name: name})
	}
	members, signatures := make([]*class, len(f.rows)), make([]string, len(f.rows))
	for i, row := range f.rows {
		c := &class{name: row.name, sample: reflect.ValueOf(row.sample)}
		c.fields, signatures[i] = parseFields(t, row)
		if c.sample.IsValid() {
			node := c.newNode()
			r.byNode[nodeKey{node.Type(), variant(node.Interface())}] = c
			_, c.positioned = node.Interface().(syntax.Node)
		}
		members[i] = c
	}
	if f.name == "" {
		return r.add(t, members[0], members[0], signatures[0])
	}
	base := &class{name: f.name, members: members, positioned: members[0].positioned, isEnum: f.members != ""}
	separator := " | "
	if !base.isEnum {
		separator = "\n" + strings.Repeat(" ", len(f.name)) + separator
	}
	if err := r.add(t, base, base, f.name+" = "+strings.Join(signatures, separator)); err != nil {
		return err
	}
	for i, c := range members {
		if err := r.add(t, c, base, signatures[i]); err != nil {
			return err
		}
		if base.isEnum {
			c.instance = object.New[Node](t, c.ty).Value()
		}
	}
	return nil
}

// newNode returns a pointer to a new Go node of the class.
func (c *class) newNode() reflect.Value {
	node := reflect.New(c.sample.Type())
	node.Elem().Set(c.sample)
	return node
}

// endIsOptional reports whether a positioned node may lack end_lineno and end_col_offset.
func (c *class) endIsOptional() bool { return c.base.name != "pattern" && c.base.name != "type_param" }

// add makes the Python class for c.
func (r *registry) add(t *object.Thread, c, base *class, doc string) (err error) {
	c.base, c.traversing = base, " while traversing '"+c.name+"' node"
	dict, names := t.NewDict(), t.NewTupleSized(len(c.fields))
	for i, f := range c.fields {
		names.Items[i] = f.name.Value()
		if f.optional {
			dict.SetStr(t, f.name, object.None)
		}
	}
	dict.SetStr(t, nameFields, names.Value())
	dict.SetStr(t, t.Intern("__match_args__"), names.Value())
	dict.SetStr(t, t.Intern("__doc__"), t.NewStr(doc).Value())
	parent := base.ty
	if c == base {
		parent = NodeType
		var attributes []object.Value
		for i, name := range positionNames {
			if c.positioned {
				attributes = append(attributes, name.Value())
				if i >= 2 && c.endIsOptional() {
					dict.SetStr(t, name, object.None)
				}
			}
		}
		dict.SetStr(t, nameAttributes, t.NewTuple(attributes...).Value())
	}
	if c.ty, err = t.NewClass("ast."+c.name, dict, parent); err != nil {
		return err
	}
	r.all, r.byName[c.name], r.byType[c.ty] = append(r.all, c), c, c
	return nil
}

// describeFields links c's fields to their classes, and sets its _field_types.
func (r *registry) describeFields(t *object.Thread, c *class) (err error) {
	if c.members != nil {
		return nil
	}
	types := t.NewDict()
	for i := range c.fields {
		f := &c.fields[i]
		ty := object.StrType.Value()
		switch f.of = r.byName[f.typeName]; {
		case f.of != nil:
			ty = f.of.ty.Value()
		case f.typeName == "int":
			ty = object.IntType.Value()
		case f.typeName == "constant":
			ty = object.ObjectType.Value()
		}
		if f.list {
			ty = t.NewGenericAlias(object.ListType.Value(), ty)
		} else if f.optional {
			if ty, err = object.UnionOf(t, ty, object.None); err != nil {
				return err
			}
		}
		types.SetStr(t, f.name, ty)
	}
	if err := t.SetAttr(c.ty.Value(), nameFieldTypes, types.Value()); err != nil {
		return err
	}
	return t.SetAttr(c.ty.Value(), t.Intern("__annotations__"), types.Value())
}
