package astobj

import (
	"reflect"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/syntax"
)

// converter carries a tree one way or the other.
type converter struct {
	t *object.Thread
	*registry
}

// ToPython returns a tree as objects of the ast module.
func ToPython(t *object.Thread, mod *syntax.Module) (object.Value, error) {
	r, err := load(t)
	if err != nil {
		return object.Value{}, err
	}
	return converter{t, r}.exportNode(reflect.ValueOf(mod))
}

func (c converter) exportNode(node reflect.Value) (object.Value, error) {
	t := c.t
	if err := t.Enter(" during ast construction"); err != nil {
		return object.Value{}, err
	}
	defer t.Leave()
	cls := c.classOf(node)
	result := object.New[Node](t, cls.ty).Value()
	for i := range cls.fields {
		v, err := c.exportField(&cls.fields[i], node.Elem())
		if err != nil {
			return object.Value{}, err
		}
		t.SetOwnAttr(result, cls.fields[i].name, v)
	}
	if cls.positioned {
		pos := node.Interface().(syntax.Node).Position()
		for i, part := range positionFields(&pos) {
			t.SetOwnAttr(result, positionNames[i], object.Int(*part))
		}
	}
	return result, nil
}

func (c converter) exportField(f *field, node reflect.Value) (_ object.Value, err error) {
	switch {
	case f.index < 0 && f.list:
		return c.t.NewList().Value(), nil
	case f.index < 0:
		return object.None, nil
	case !f.list:
		return c.exportItem(f, node.Field(f.index))
	}
	items := node.Field(f.index)
	list := c.t.NewListSized(items.Len())
	for i := range list.Items {
		if list.Items[i], err = c.exportItem(f, items.Index(i)); err != nil {
			return object.Value{}, err
		}
	}
	return list.Value(), nil
}

func (c converter) exportItem(f *field, v reflect.Value) (object.Value, error) {
	switch kind := v.Kind(); {
	case f.typeName == "constant":
		return c.exportConstant(v.Interface())
	case kind == reflect.Uint8:
		return f.of.members[v.Uint()].instance, nil
	case kind == reflect.Bool && v.Bool():
		return object.Int(1), nil
	case kind == reflect.Bool:
		return object.Int(0), nil
	case v.CanInt():
		return object.Int(v.Int()), nil
	case v.IsZero():
		return object.None, nil
	case kind == reflect.String:
		return c.t.Intern(v.String()).Value(), nil
	case kind == reflect.Interface:
		v = v.Elem()
	}
	return c.exportNode(v)
}

func (c converter) exportConstant(k any) (object.Value, error) {
	switch k := k.(type) {
	case syntax.NoneValue:
		return object.None, nil
	case syntax.EllipsisValue:
		return object.Ellipsis, nil
	case syntax.BytesValue:
		return c.t.NewBytes(string(k)).Value(), nil
	case syntax.TupleValue:
		tuple := c.t.NewTupleSized(len(k))
		for i, item := range k {
			var err error
			if tuple.Items[i], err = c.exportConstant(item); err != nil {
				return object.Value{}, err
			}
		}
		return tuple.Value(), nil
	case syntax.FrozenSetValue:
		items, err := c.exportConstant(syntax.TupleValue(k))
		if err != nil {
			return object.Value{}, err
		}
		return c.t.Call(object.FrozenSetType.Value(), items)
	}
	return c.t.Constant(k)
}
