package object

// MappingProxy is a read-only view of a mapping.
//
//py:type MappingProxyType mappingproxy mapping generic
type MappingProxy struct {
	Header
	Mapping Value
}

// NewMappingProxy returns a read-only view of a mapping.
func (t *Thread) NewMappingProxy(mapping Value) Value {
	proxy := New[MappingProxy](t, MappingProxyType)
	proxy.Mapping = mapping
	return proxy.Value()
}

//py:def mappingproxy.__new__(mapping)
func mappingProxyNew(t *Thread, _ *Type, mapping Value) (Value, error) {
	if kind := mapping.Shape().Kind; kind == KindList || kind == KindTuple || t.Special(mapping.Type(), SlotGetItem).IsNil() {
		return Value{}, t.Raise(TypeError, "mappingproxy() argument must be a mapping, not %s", mapping.TypeName())
	}
	return t.NewMappingProxy(mapping), nil
}

// inner returns the mapping behind any number of proxies.
func (p *MappingProxy) inner() Value { return withoutProxy(p.Mapping) }

func withoutProxy(v Value) Value {
	for v.Type() == MappingProxyType {
		v = Cast[MappingProxy](v).Mapping
	}
	return v
}

//py:def mappingproxy.__len__()
func (p *MappingProxy) length(t *Thread) (int, error) { return t.Len(p.inner()) }

//py:def mappingproxy.__getitem__(key, /)
func (p *MappingProxy) getItem(t *Thread, key Value) (Value, error) {
	if p.Mapping.IsExactDict() {
		return Cast[Dict](p.Mapping).getItem(t, key)
	}
	return t.GetItem(p.inner(), key)
}

//py:def mappingproxy.__contains__(key, /)
func (p *MappingProxy) contains(t *Thread, key Value) (bool, error) {
	return t.Contains(p.inner(), key)
}

//py:def mappingproxy.__iter__()
func (p *MappingProxy) iter(t *Thread) (Value, error) { return t.Iter(p.inner()) }

//py:def mappingproxy.__hash__()
func (p *MappingProxy) hash(t *Thread) (int64, error) { return t.Hash(p.inner()) }

//py:def mappingproxy.__str__()
func (p *MappingProxy) str(t *Thread) (*Str, error) { return t.Str(p.inner()) }

//py:def mappingproxy.__repr__()
func (p *MappingProxy) repr(t *Thread) (*Str, error) {
	return t.ReprCall("mappingproxy", []Value{p.Mapping}, nil)
}

func (p *MappingProxy) forward(t *Thread, method string, args ...Value) (Value, error) {
	return t.CallMethod(p.inner(), t.Intern(method), args...)
}

// get returns the value of key, or default if it is absent.
//
//py:def mappingproxy.get(key, default=None, /)
func (p *MappingProxy) get(t *Thread, key, fallback Value) (Value, error) {
	if p.Mapping.IsExactDict() {
		return Cast[Dict](p.Mapping).getOr(t, key, fallback)
	}
	return p.forward(t, "get", key, fallback)
}

// keys returns the mapping's keys.
//
//py:def mappingproxy.keys()
func (p *MappingProxy) keys(t *Thread) (Value, error) { return p.forward(t, "keys") }

// values returns the mapping's values.
//
//py:def mappingproxy.values()
func (p *MappingProxy) values(t *Thread) (Value, error) { return p.forward(t, "values") }

// items returns the mapping's (key, value) pairs.
//
//py:def mappingproxy.items()
func (p *MappingProxy) items(t *Thread) (Value, error) { return p.forward(t, "items") }

// copy returns a copy of the mapping.
//
//py:def mappingproxy.copy()
func (p *MappingProxy) copy(t *Thread) (Value, error) { return p.forward(t, "copy") }

//py:def mappingproxy.__reversed__()
func (p *MappingProxy) reversed(t *Thread) (Value, error) { return p.forward(t, "__reversed__") }

//py:def mappingproxy.__or__(value, /)
func mappingProxyOr(t *Thread, self, other Value) (Value, error) {
	return t.Binary(Or, withoutProxy(self), withoutProxy(other))
}

//py:def mappingproxy.__ror__(value, /)
func mappingProxyROr(t *Thread, self, other Value) (Value, error) {
	return mappingProxyOr(t, other, self)
}

//py:def mappingproxy.__ior__(value, /)
func mappingProxyIOr(t *Thread, _, _ Value) (Value, error) {
	return Value{}, t.Raise(TypeError, "'|=' is not supported by mappingproxy; use '|' instead")
}

func (t *Thread) mappingProxyCompare(op CompareOp, self, other Value) (Value, error) {
	return t.Compare(op, withoutProxy(self), other)
}

//py:def mappingproxy.__eq__(value, /)
func mappingProxyEq(t *Thread, self, other Value) (Value, error) {
	return t.mappingProxyCompare(Eq, self, other)
}

//py:def mappingproxy.__ne__(value, /)
func mappingProxyNe(t *Thread, self, other Value) (Value, error) {
	return t.mappingProxyCompare(Ne, self, other)
}

//py:def mappingproxy.__lt__(value, /)
func mappingProxyLt(t *Thread, self, other Value) (Value, error) {
	return t.mappingProxyCompare(Lt, self, other)
}

//py:def mappingproxy.__le__(value, /)
func mappingProxyLe(t *Thread, self, other Value) (Value, error) {
	return t.mappingProxyCompare(Le, self, other)
}

//py:def mappingproxy.__gt__(value, /)
func mappingProxyGt(t *Thread, self, other Value) (Value, error) {
	return t.mappingProxyCompare(Gt, self, other)
}

//py:def mappingproxy.__ge__(value, /)
func mappingProxyGe(t *Thread, self, other Value) (Value, error) {
	return t.mappingProxyCompare(Ge, self, other)
}
