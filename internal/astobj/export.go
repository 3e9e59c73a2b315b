package astobj

import (
	"reflect"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/syntax"
	"github.com/pitu/pitu/internal/syntax/schema"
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
	cls := c.ClassOf(node)
	result := object.New[Node](t, c.of(cls).ty).Value()
	for i := range cls.Fields {
		v, err := c.exportField(&cls.Fields[i], node.Elem())
		if err != nil {
			return object.Value{}, err
		}
		t.SetOwnAttr(result, c.of(cls).names[i], v)
	}
	if cls.Positioned {
		pos := node.Interface().(syntax.Node).Position()
		for i, part := range schema.Parts(&pos) {
			t.SetOwnAttr(result, c.attributes[i], object.Int(*part))
		}
	}
	return result, nil
}

func (c converter) exportField(f *schema.Field, node reflect.Value) (_ object.Value, err error) {
	if !f.List {
		return c.exportItem(f, node.Field(f.Index))
	}
	items := node.Field(f.Index)
	list := c.t.NewListSized(items.Len())
	for i := range list.Items {
		if list.Items[i], err = c.exportItem(f, items.Index(i)); err != nil {
			return object.Value{}, err
		}
	}
	return list.Value(), nil
}

func (c converter) exportItem(f *schema.Field, v reflect.Value) (object.Value, error) {
	plain := f.Plain(v)
	if f.Type == "constant" {
		return c.exportConstant(plain)
	}
	switch plain := plain.(type) {
	case nil:
		return object.None, nil
	case int64:
		return object.Int(plain), nil
	case string:
		return c.t.Intern(plain).Value(), nil
	case *schema.Class:
		return c.of(plain).instance, nil
	}
	return c.exportNode(reflect.ValueOf(plain))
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
