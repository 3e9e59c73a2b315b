package object

var nameIsAbstractMethod = Name("__isabstractmethod__")

// Property is an attribute that functions compute.
//
// Those it lacks are nil.
//
//py:type PropertyType property subclass new
type Property struct {
	Header
	Getter  Value //py:field property.fget
	Setter  Value //py:field property.fset
	Deleter Value //py:field property.fdel

	doc          Value //py:field property.__doc__
	name         Value
	docIsGetters bool
}

func nilIfNone(v Value) Value {
	if v.IsNone() {
		return Value{}
	}
	return v
}

//py:def property.__init__(fget=None, fset=None, fdel=None, doc=None)
func (p *Property) init(t *Thread, getter, setter, deleter, doc Value) (err error) {
	*p = Property{Header: p.Header, Getter: nilIfNone(getter), Setter: nilIfNone(setter), Deleter: nilIfNone(deleter)}
	if doc.IsNone() && !getter.IsNone() {
		if doc, err = t.FindAttr(getter, nameDoc); err != nil {
			return err
		}
		p.docIsGetters = !doc.IsNilOrNone()
	}
	if p.Type() == PropertyType {
		p.doc = doc
		return nil
	}
	// A subclass's own __doc__ would hide the field.
	if err = t.SetAttr(p.Value(), nameDoc, doc.OrNone()); !p.docIsGetters && Matches(err, AttributeError) {
		return nil
	}
	return err
}

//py:set property.fget
//py:set property.fset
//py:set property.fdel
func (*Property) refuseChange(t *Thread, _ Value) error {
	return t.Raise(AttributeError, "readonly attribute")
}

//py:set property.__doc__
func (p *Property) setDoc(value Value) { p.doc = value }

// findName returns nil if neither the property nor its getter has a name.
func (p *Property) findName(t *Thread) (Value, error) {
	if !p.name.IsNil() || p.Getter.IsNil() {
		return p.name, nil
	}
	return t.FindAttr(p.Getter, nameName)
}

//py:get property.__name__
func (p *Property) nameAttr(t *Thread) (Value, error) {
	name, err := p.findName(t)
	if name.IsNil() && err == nil {
		err = t.Raise(AttributeError, "'property' object has no attribute '__name__'")
	}
	return name, err
}

//py:set property.__name__
func (p *Property) setName(value Value) { p.name = value }

// learnName tells the property what it is called in its class.
//
//py:def property.__set_name__(*args)
func (p *Property) learnName(t *Thread, args []Value) error {
	if len(args) != 2 {
		return t.Raise(TypeError, "__set_name__() takes 2 positional arguments but %d were given", len(args))
	}
	p.name = args[1]
	return nil
}

// use calls one of the property's functions, which role names.
func (p *Property) use(t *Thread, fn Value, role string, args ...Value) (Value, error) {
	if !fn.IsNil() {
		return t.Call(fn, args...)
	}
	name, err := p.findName(t)
	if err != nil {
		return Value{}, err
	}
	owner := t.SafeRepr(args[0].Type().qualNameAttr(t).Value())
	if name.IsNil() {
		return Value{}, t.Raise(AttributeError, "property of %s object has no %s", owner, role)
	}
	return Value{}, t.Raise(AttributeError, "property %s of %s object has no %s", t.SafeRepr(name), owner, role)
}

// checkGet refuses a call of __get__ that has neither an instance nor a class.
func (t *Thread) checkGet(instance, owner Value) error {
	if instance.IsNone() && owner.IsNone() {
		return t.Raise(TypeError, "__get__(None, None) is invalid")
	}
	return nil
}

//py:def property.__get__(instance, owner=None, /)
func (p *Property) get(t *Thread, instance, owner Value) (Value, error) {
	if instance.IsNone() {
		return p.Value(), t.checkGet(instance, owner)
	}
	return p.use(t, p.Getter, "getter", instance)
}

//py:def property.__set__(instance, value, /)
func (p *Property) set(t *Thread, instance, value Value) error {
	_, err := p.use(t, p.Setter, "setter", instance, value)
	return err
}

//py:def property.__delete__(instance, /)
func (p *Property) delete(t *Thread, instance Value) error {
	_, err := p.use(t, p.Deleter, "deleter", instance)
	return err
}

// with returns a property like p with fn as its i'th function.
func (p *Property) with(t *Thread, i int, fn Value) (Value, error) {
	args := [...]Value{p.Getter.OrNone(), p.Setter.OrNone(), p.Deleter.OrNone(), p.doc.OrNone()}
	if !fn.IsNone() {
		args[i] = fn
	}
	if p.docIsGetters && !args[0].IsNone() {
		args[3] = None
	}
	v, err := t.Call(p.Type().Value(), args[:]...)
	if err != nil {
		return Value{}, err
	}
	if made, ok := As[Property](v, PropertyType); ok {
		made.name = p.name
	}
	return v, nil
}

// withGetter returns a copy of the property that is read by another function.
//
//py:def property.getter(object, /)
func (p *Property) withGetter(t *Thread, fn Value) (Value, error) { return p.with(t, 0, fn) }

// withSetter returns a copy of the property that is assigned by another function.
//
//py:def property.setter(object, /)
func (p *Property) withSetter(t *Thread, fn Value) (Value, error) { return p.with(t, 1, fn) }

// withDeleter returns a copy of the property that is deleted by another function.
//
//py:def property.deleter(object, /)
func (p *Property) withDeleter(t *Thread, fn Value) (Value, error) { return p.with(t, 2, fn) }

//py:get property.__isabstractmethod__
func (p *Property) isAbstract(t *Thread) (bool, error) {
	for _, fn := range [...]Value{p.Getter, p.Setter, p.Deleter} {
		if abstract, err := t.IsAbstract(fn); abstract || err != nil {
			return abstract, err
		}
	}
	return false, nil
}

// IsAbstract reports whether v, which may be nil, is marked as an abstract method.
func (t *Thread) IsAbstract(v Value) (bool, error) {
	if v.IsNil() {
		return false, nil
	}
	mark, err := t.FindAttr(v, nameIsAbstractMethod)
	if mark.IsNil() {
		return false, err
	}
	return t.Truth(mark)
}
