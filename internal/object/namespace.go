package object

import "strings"

// namespace is an object with nothing but the attributes that it is given.
//
//py:type NamespaceType types.SimpleNamespace subclass dict new unhashable solid
type namespace struct {
	Header
	Attrs Attrs
}

// NewNamespace returns a SimpleNamespace whose __dict__ is d.
func (t *Thread) NewNamespace(d *Dict) Value {
	v := t.NewInstance(NamespaceType)
	t.SetInstanceDict(v, d)
	return v
}

//py:def SimpleNamespace.__init__(mapping_or_iterable=?, /, **kwargs)
func namespaceInit(t *Thread, self, initial Value, kw Kwargs) error {
	if h := self.Header(); h.Shape.dictMode && h.AttrDict() == nil && initial.IsNil() {
		t.SetInstanceDict(self, kw.Dict(t))
		return nil
	}
	if !initial.IsNil() {
		items, err := t.Call(DictType.Value(), initial)
		if err != nil {
			return err
		}
		given, err := t.KwargsOf(Cast[Dict](items))
		if err != nil {
			return err
		}
		t.setOwnAttrs(self, given)
	}
	t.setOwnAttrs(self, kw)
	return nil
}

func (t *Thread) setOwnAttrs(v Value, kw Kwargs) {
	for i, x := range kw.Values {
		t.SetOwnAttr(v, kw.Name(i), x)
	}
}

//py:def SimpleNamespace.__repr__()
func namespaceRepr(t *Thread, self Value) (Value, error) {
	name := self.TypeName()
	if self.Type() == NamespaceType {
		name = "namespace"
	}
	if !t.EnterRepr(self) {
		return t.Sprintf("%s(...)", name), nil
	}
	defer t.LeaveRepr()
	var items []string
	for key, v := range t.InstanceDict(self).All() {
		if s, ok := AsStr(key); ok && s.Len() > 0 {
			shown, err := t.Repr(v)
			if err != nil {
				return Value{}, err
			}
			items = append(items, s.String()+"="+shown.String())
		}
	}
	return t.Sprintf("%s(%s)", name, strings.Join(items, ", ")), nil
}

//py:def SimpleNamespace.__eq__(value, /)
func namespaceEq(t *Thread, self, other Value) (Value, error) {
	if !other.IsInstance(NamespaceType) {
		return NotImplemented, nil
	}
	return t.Compare(Eq, t.InstanceDict(self).Value(), t.InstanceDict(other).Value())
}

//py:def SimpleNamespace.__reduce__()
func namespaceReduce(t *Thread, self Value) *Tuple {
	return t.NewTuple(self.Type().Value(), EmptyTuple.Value(), t.InstanceDict(self).Value())
}

// namespaceReplace returns a copy in which the named attributes have other values.
//
//py:def SimpleNamespace.__replace__(**changes)
func namespaceReplace(t *Thread, self Value, changes Kwargs) (Value, error) {
	made, err := t.Call(self.Type().Value())
	if err != nil {
		return Value{}, err
	}
	if !made.IsInstance(NamespaceType) {
		return Value{}, t.Raise(TypeError, "expect types.SimpleNamespace type, but %s() returned '%s' object", self.TypeName(), made.TypeName())
	}
	err = t.InstanceDict(made).Update(t, t.InstanceDict(self).Value())
	t.setOwnAttrs(made, changes)
	return made, err
}
