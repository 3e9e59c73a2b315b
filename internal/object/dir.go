package object

var nameDir = Name("__dir__")

// Dir returns dir(v).
func (t *Thread) Dir(v Value) (*List, error) {
	result, err := t.CallUnbound(t.Lookup(v.Type(), nameDir), v)
	if err != nil {
		return nil, err
	}
	names := t.ListOf(nil)
	if err := names.Extend(t, result); err != nil {
		return nil, err
	}
	return names, names.Sort(t, Value{}, false)
}

// objectDir lists the names in the object, its class and that class's bases.
//
//py:def object.__dir__()
func objectDir(t *Thread, self Value) (*List, error) {
	own, err := t.FindAttr(self, nameDict)
	if err != nil {
		return nil, err
	}
	names := t.NewDict()
	if d, ok := AsDict(own.OrNone()); ok {
		names = d.Copy(t)
	}
	cls, err := t.FindAttr(self, nameClass)
	if !cls.IsNil() {
		err = t.addClassNames(names, cls)
	}
	return t.listOfKeys(names), err
}

// dir lists the names in the class and its bases.
//
//py:def type.__dir__()
func (ty *Type) dir(t *Thread) (*List, error) {
	names := t.NewDict()
	err := t.addClassNames(names, ty.Value())
	return t.listOfKeys(names), err
}

// addClassNames goes by attributes, since cls may only be posing as a class.
func (t *Thread) addClassNames(names *Dict, cls Value) error {
	if err := t.Enter(" while listing attributes"); err != nil {
		return err
	}
	defer t.Leave()
	own, err := t.FindAttr(cls, nameDict)
	if !own.IsNil() {
		if proxy := Cast[MappingProxy](own); own.Type() == MappingProxyType && proxy.Mapping.IsExactDict() {
			own = proxy.Mapping
		}
		err = names.Update(t, own)
	}
	if err != nil {
		return err
	}
	bases, err := t.FindAttr(cls, nameBases)
	if bases.IsNil() {
		return err
	}
	return t.Iterate(bases, func(base Value) error { return t.addClassNames(names, base) })
}

func (t *Thread) listOfKeys(d *Dict) *List {
	keys := t.NewListSized(d.Len())
	t.listEntries(keys.Items, d, DictKeys)
	return keys
}
