package astobj

import (
	"math"
	"reflect"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/syntax"
)

// FromPython returns the tree that the ast object v stands for, having checked
// that the compiler can take it. Its root must be the one for mode.
func FromPython(t *object.Thread, v object.Value, mode syntax.Mode) (*syntax.Module, error) {
	r, err := load(t)
	if err != nil {
		return nil, err
	}
	c, root := converter{t, r}, r.classOf(reflect.ValueOf(&syntax.Module{Mode: mode}))
	if !v.IsInstance(root.ty) {
		return nil, t.Raise(object.TypeError, "expected %s node, got %s", root.name, v.Type().ShortName())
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
func (c converter) member(family *class, v object.Value) (int, error) {
	exact := c.byType[v.Type()]
	for i, cls := range family.members {
		if cls == exact {
			return i, nil
		}
	}
	for i, cls := range family.members {
		if ok, err := c.t.IsInstance(v, cls.ty.Value()); ok || err != nil {
			return i, err
		}
	}
	return 0, c.t.RaiseAbout(object.TypeError, "expected some sort of "+family.name+", but got %s", v)
}

// importNode converts an instance of cls, which may be abstract, to a pointer to a Go node.
func (c converter) importNode(cls *class, v object.Value) (node reflect.Value, err error) {
	t := c.t
	if err := t.Step(1); err != nil { // nodes may be shared, so a small graph can be a vast tree
		return node, err
	}
	var pos syntax.Pos
	if cls.members != nil {
		if pos, err = c.importPosition(cls, v); err != nil {
			return node, err
		}
		i, err := c.member(cls, v)
		if err != nil {
			return node, err
		}
		cls = cls.members[i]
	}
	if err := t.Enter(cls.traversing); err != nil {
		return node, err
	}
	defer t.Leave()
	defer t.Unpin(t.Pin(v))
	node = cls.newNode()
	if err := t.Reserve(1, int(cls.sample.Type().Size())); err != nil {
		return node, err
	}
	for i := range cls.fields {
		if err := c.importField(cls, &cls.fields[i], v, node.Elem()); err != nil {
			return node, err
		}
	}
	if cls.base == cls {
		pos, err = c.importPosition(cls, v)
	}
	if cls.positioned {
		*node.Elem().Field(0).Addr().Interface().(*syntax.Pos) = pos
	}
	return node, err
}

func (c converter) importPosition(cls *class, v object.Value) (pos syntax.Pos, err error) {
	if !cls.positioned {
		return pos, nil
	}
	parts := positionFields(&pos)
	for i, name := range positionNames {
		attr, err := c.t.FindAttr(v, name)
		switch {
		case err != nil:
		case i >= 2 && cls.endIsOptional() && attr.IsNilOrNone():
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

func (c converter) missing(cls *class, name *object.Str) error {
	return c.t.Raise(object.TypeError, "required field \"%s\" missing from %s", name, cls.name)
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

func (c converter) importField(cls *class, f *field, owner object.Value, node reflect.Value) error {
	t := c.t
	if f.index < 0 {
		return nil
	}
	v, err := t.FindAttr(owner, f.name)
	switch {
	case err != nil:
		return err
	case v.IsNil() && f.list, v.IsNilOrNone() && f.optional:
		return nil
	case v.IsNil():
		return c.missing(cls, f.name)
	case !f.list && v.IsNone() && (f.typeName == "identifier" || f.of != nil && f.of.members != nil && !f.of.isEnum):
		return t.Raise(object.ValueError, "field '%s' is required for %s", f.name, cls.name)
	case !f.list:
		return c.importItem(f, v, node.Field(f.index))
	}
	list, ok := object.AsList(v)
	if !ok {
		return t.Raise(object.TypeError, "%s field \"%s\" must be a list, not a %s", cls.name, f.name, v.Type().ShortName())
	}
	items, n := node.Field(f.index), len(list.Items)
	items.Grow(n)
	items.SetLen(n)
	for i := range n {
		if err := c.importItem(f, list.Items[i], items.Index(i)); err != nil {
			return err
		}
		if len(list.Items) != n {
			return t.Raise(object.RuntimeError, "%s field \"%s\" changed size during iteration", cls.name, f.name)
		}
	}
	return nil
}

func (c converter) importItem(f *field, v object.Value, into reflect.Value) error {
	switch {
	case f.typeName == "constant":
		k, err := c.importConstant(v)
		if err == nil {
			into.Set(reflect.ValueOf(k))
		}
		return err
	case f.typeName == "int":
		n, err := c.importInt(v)
		if into.Kind() == reflect.Bool {
			into.SetBool(n != 0)
		} else {
			into.SetInt(int64(n))
		}
		return err
	case f.of == nil && v.IsExactStr():
		into.SetString(object.Cast[object.Str](v).String())
		return nil
	case f.of == nil:
		return c.t.Raise(object.TypeError, "AST %s must be of type str", f.typeName)
	case f.of.isEnum:
		i, err := c.member(f.of, v)
		into.SetUint(uint64(i))
		return err
	case v.IsNone() && f.of.members != nil:
		return nil // validate decides whether this list may hold None
	}
	node, err := c.importNode(f.of, v)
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
