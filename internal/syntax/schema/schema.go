// Package schema describes the nodes of package syntax as the classes of Python's
// ast module, so that what treats all nodes alike can reach their fields by reflection.
package schema

import (
	"reflect"
	"strings"

	"github.com/pitu/pitu/internal/syntax"
)

// Schema holds every class.
type Schema struct {
	Classes []*Class // each after its base
	byName  map[string]*Class
	byNode  map[nodeKey]*Class
}

// nodeKey identifies the class of a Go node.
type nodeKey struct {
	pointer reflect.Type
	variant int
}

// Class is one of the ast module's classes.
type Class struct {
	Name, Doc string
	Index     int      // in Schema.Classes
	Base      *Class   // the class itself, unless it has an abstract one
	Members   []*Class // of an abstract class
	Fields    []Field

	Positioned bool // its Go node starts with a syntax.Pos
	IsEnum     bool // it is abstract, and in Go a member is its index
	sample     reflect.Value
}

// Field is a field of a class.
type Field struct {
	Name, Type string
	Of         *Class // nil for identifier, string, int and constant
	Index      int    // in the Go node
	Context    string // that of an expression, if not Load: Store, Del, Same as its parent's, or Any

	List, Optional bool
	NonEmpty       bool // the list may not be empty
	Holes          bool // the list may hold None
}

// Attributes holds the names of a position's parts, in the order of Parts.
var Attributes = [...]string{"lineno", "col_offset", "end_lineno", "end_col_offset"}

// Parts returns the parts of a position.
func Parts(p *syntax.Pos) [4]*int32 { return [...]*int32{&p.Line, &p.Col, &p.EndLine, &p.EndCol} }

// New builds the schema.
func New() *Schema {
	s := &Schema{byName: map[string]*Class{}, byNode: map[nodeKey]*Class{}}
	for _, f := range families() {
		s.addFamily(f)
	}
	for _, c := range s.Classes {
		for i := range c.Fields {
			c.Fields[i].Of = s.byName[c.Fields[i].Type]
		}
	}
	return s
}

// Named returns the class with a name.
func (s *Schema) Named(name string) *Class { return s.byName[name] }

// ClassOf returns the class of a pointer to a Go node.
func (s *Schema) ClassOf(node reflect.Value) *Class { return s.byNode[keyOf(node)] }

func keyOf(node reflect.Value) nodeKey { return nodeKey{node.Type(), variant(node.Interface())} }

// NewNode returns a pointer to a new Go node of the class.
func (c *Class) NewNode() reflect.Value {
	node := reflect.New(c.sample.Type())
	node.Elem().Set(c.sample)
	return node
}

func (s *Schema) add(c *Class) *Class {
	c.Index, c.Base = len(s.Classes), c
	s.Classes, s.byName[c.Name] = append(s.Classes, c), c
	return c
}

func (s *Schema) addFamily(f family) {
	for name := range strings.FieldsSeq(f.members) {
		f.rows = append(f.rows, row{name: name})
	}
	if f.name == "" {
		s.addRow(f.rows[0])
		return
	}
	base, docs := s.add(&Class{Name: f.name, IsEnum: f.members != ""}), []string(nil)
	for _, r := range f.rows {
		c := s.addRow(r)
		c.Base, base.Positioned = base, c.Positioned
		base.Members, docs = append(base.Members, c), append(docs, c.Doc)
	}
	separator := " | "
	if !base.IsEnum {
		separator = "\n" + strings.Repeat(" ", len(f.name)) + separator
	}
	base.Doc = f.name + " = " + strings.Join(docs, separator)
}

func (s *Schema) addRow(r row) *Class {
	c := s.add(&Class{Name: r.name, Doc: r.name, sample: reflect.ValueOf(r.sample)})
	if r.sample != nil {
		node := c.NewNode()
		s.byNode[keyOf(node)] = c
		_, c.Positioned = node.Interface().(syntax.Node)
	}
	if r.fields == "" {
		return c
	}
	var plain []string
	for text := range strings.SplitSeq(r.fields, ", ") {
		typeName, name, _ := strings.Cut(text, " ")
		f := parseField(typeName, name, c.sample.Type())
		c.Fields, plain = append(c.Fields, f), append(plain, typeName+" "+f.Name)
	}
	c.Doc += "(" + strings.Join(plain, ", ") + ")"
	return c
}

func parseField(typeName, name string, node reflect.Type) (f Field) {
	f.Type, f.List = strings.CutSuffix(typeName, "*")
	f.Type, f.Optional = strings.CutSuffix(f.Type, "?")
	name, f.NonEmpty = strings.CutSuffix(name, "!")
	name, f.Holes = strings.CutSuffix(name, "~")
	name, f.Context, _ = strings.Cut(name, "@")
	name, goName, renamed := strings.Cut(name, "=")
	if f.Name = name; !renamed {
		goName = strings.ReplaceAll(name, "_", "")
	}
	for !strings.EqualFold(node.Field(f.Index).Name, goName) {
		f.Index++
	}
	return f
}

// Plain returns what a field, or an item of a list field, holds: nil for None, an
// int64, a string, the *Class of an enum's member, or else the value of a
// constant or a pointer to a node.
func (f *Field) Plain(v reflect.Value) any {
	switch kind := v.Kind(); {
	case kind == reflect.Uint8:
		return f.Of.Members[v.Uint()]
	case kind == reflect.Bool && v.Bool():
		return int64(1)
	case kind == reflect.Bool:
		return int64(0)
	case v.CanInt():
		return v.Int()
	case v.IsZero() && f.Optional:
		return nil
	case f.Of == nil && kind == reflect.Pointer:
		return v.Elem().String()
	}
	return v.Interface()
}
