package astobj

import (
	"math"
	"reflect"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/syntax"
	"github.com/pitu/pitu/internal/syntax/schema"
)

// FromPython returns the tree that the ast object v stands for, having checked
// that the compiler can take it. Its root must be the one for mode.
func FromPython(t *object.Thread, v object.Value, mode syntax.Mode) (*syntax.Module, error) {
	r, err := load(t)
	if err != nil {
		return nil, err
	}
	c, root := converter{t, r}, r.ClassOf(reflect.ValueOf(&syntax.Module{Mode: mode}))
	if !v.IsInstance(r.of(root).ty) {
		return nil, t.Raise(object.TypeError, "expected %s node, got %s", root.Name, v.Type().ShortName())
	}
	node, err := c.importNode(root, v)
	if err == nil {
		err = c.validate(node, "Load")
	}
	if err != nil {
		return nil, err
	}
	return node.Interface().(*syntax.Module), nil
}

// member returns the index in family of v's class.
func (c converter) member(family *schema.Class, v object.Value) (int, error) {
	for i, cls := range family.Members {
		if c.of(cls).ty == v.Type() {
			return i, nil
		}
	}
	for i, cls := range family.Members {
		if ok, err := c.t.IsInstance(v, c.of(cls).ty.Value()); ok || err != nil {
			return i, err
		}
	}
	return 0, c.t.RaiseAbout(object.TypeError, "expected some sort of "+family.Name+", but got %s", v)
}

// importNode converts an instance of cls, which may be abstract, to a pointer to a Go node.
func (c converter) importNode(cls *schema.Class, v object.Value) (node reflect.Value, err error) {
	t := c.t
	if err := t.Step(1); err != nil { // nodes may be shared, so a small graph can be a vast tree
		return node, err
	}
	var pos syntax.Pos
	if cls.Members != nil {
		if pos, err = c.importPosition(cls, v); err != nil {
			return node, err
		}
		i, err := c.member(cls, v)
		if err != nil {
			return node, err
		}
		cls = cls.Members[i]
	}
	if err := t.Enter(c.of(cls).traversing); err != nil {
		return node, err
	}
	defer t.Leave()
	defer t.Unpin(t.Pin(v))
	node = cls.NewNode()
	if err := t.Reserve(1, int(node.Elem().Type().Size())); err != nil {
		return node, err
	}
	for i := range cls.Fields {
		if err := c.importField(cls, &cls.Fields[i], c.of(cls).names[i], v, node.Elem()); err != nil {
			return node, err
		}
	}
	if cls.Base == cls {
		pos, err = c.importPosition(cls, v)
	}
	if cls.Positioned {
		*node.Elem().Field(0).Addr().Interface().(*syntax.Pos) = pos
	}
	return node, err
}

func (c converter) importPosition(cls *schema.Class, v object.Value) (pos syntax.Pos, err error) {
	if !cls.Positioned {
		return pos, nil
	}
	parts := schema.Parts(&pos)
	for i, name := range c.attributes {
		attr, err := c.t.FindAttr(v, name)
		switch {
		case err != nil:
		case i >= 2 && endIsOptional(cls) && attr.IsNilOrNone():
			*parts[i] = *parts[i-2]
		case attr.IsNil():
			err = c.missing(cls, name)
		default:
			*parts[i], err = c.importInt(attr)
		}
		if err != nil {
			return pos, err
		}
	}
	return pos, nil
}

func (c converter) missing(cls *schema.Class, name *object.Str) error {
	return c.t.Raise(object.TypeError, "required field \"%s\" missing from %s", name, cls.Name)
}

func (c converter) importInt(v object.Value) (int32, error) {
	n, large, ok := object.AsInteger(v)
	switch {
	case !ok:
		return 0, c.t.RaiseAbout(object.ValueError, "invalid integer value: %s", v)
	case large != nil || n < math.MinInt32 || n > math.MaxInt32:
		return 0, c.t.Raise(object.OverflowError, "Python int too large to convert to C int")
	}
	return int32(n), nil
}

func (c converter) importField(cls *schema.Class, f *schema.Field, name *object.Str, owner object.Value, node reflect.Value) error {
	t := c.t
	v, err := t.FindAttr(owner, name)
	switch {
	case err != nil:
		return err
	case v.IsNil() && f.List, v.IsNilOrNone() && f.Optional:
		return nil
	case v.IsNil():
		return c.missing(cls, name)
	case !f.List && v.IsNone() && (f.Type == "identifier" || f.Of != nil && f.Of.Members != nil && !f.Of.IsEnum):
		return t.Raise(object.ValueError, "field '%s' is required for %s", f.Name, cls.Name)
	case !f.List:
		return c.importItem(f, v, node.Field(f.Index))
	}
	list, ok := object.AsList(v)
	if !ok {
		return t.Raise(object.TypeError, "%s field \"%s\" must be a list, not a %s", cls.Name, f.Name, v.Type().ShortName())
	}
	items, n := node.Field(f.Index), len(list.Items)
	items.Grow(n)
	items.SetLen(n)
	for i := range n {
		if err := c.importItem(f, list.Items[i], items.Index(i)); err != nil {
			return err
		}
		if len(list.Items) != n {
			return t.Raise(object.RuntimeError, "%s field \"%s\" changed size during iteration", cls.Name, f.Name)
		}
	}
	return nil
}

func (c converter) importItem(f *schema.Field, v object.Value, into reflect.Value) error {
	switch {
	case f.Type == "constant":
		k, err := c.importConstant(v)
		if err == nil {
			into.Set(reflect.ValueOf(k))
		}
		return err
	case f.Type == "int":
		n, err := c.importInt(v)
		if into.Kind() == reflect.Bool {
			into.SetBool(n != 0)
		} else {
			into.SetInt(int64(n))
		}
		return err
	case f.Of == nil && v.IsExactStr():
		if into.Kind() == reflect.Pointer {
			into.Set(reflect.ValueOf(new(string)))
		}
		reflect.Indirect(into).SetString(object.Cast[object.Str](v).String())
		return nil
	case f.Of == nil:
		return c.t.Raise(object.TypeError, "AST %s must be of type str", f.Type)
	case f.Of.IsEnum:
		i, err := c.member(f.Of, v)
		into.SetUint(uint64(i))
		return err
	case v.IsNone() && f.Of.Members != nil:
		return nil // validate decides whether this list may hold None
	}
	node, err := c.importNode(f.Of, v)
	if err != nil {
		return err
	}
	if !node.Type().AssignableTo(into.Type()) { // the one field that Go types more narrowly
		return c.t.Raise(object.TypeError, "TypeAlias with non-Name name")
	}
	into.Set(node)
	return nil
}

func (c converter) importConstant(v object.Value) (any, error) {
	t := c.t
	switch v.Type() {
	case object.NoneType:
		return syntax.NoneValue{}, nil
	case object.EllipsisType:
		return syntax.EllipsisValue{}, nil
	case object.BytesType:
		return syntax.BytesValue(object.Cast[object.Bytes](v).String()), nil
	case object.BoolType, object.IntType, object.FloatType, object.ComplexType, object.StrType:
		return t.PlainConstant(v)
	case object.TupleType, object.FrozenSetType:
	default:
		return nil, t.Raise(object.TypeError, "got an invalid type in Constant: %s", v.Type().ShortName())
	}
	if err := t.Enter(" during compilation"); err != nil {
		return nil, err
	}
	defer t.Leave()
	items := []any{}
	err := t.Iterate(v, func(item object.Value) error {
		k, err := c.importConstant(item)
		if err != nil {
			return err
		}
		items = append(items, k)
		return t.Step(1)
	})
	if v.IsExactTuple() {
		return syntax.TupleValue(items), err
	}
	return syntax.FrozenSetValue(items), err
}
