package operator

import (
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/object"
)

// recipe is the arguments that a getter was made from.
type recipe struct {
	object.Header
	args     *object.Tuple
	keywords *object.Dict // nil if there are none
}

func (r *recipe) init(t *object.Thread, first object.Value, rest []object.Value) {
	r.args = t.NewTupleSized(1 + len(rest))
	r.args.Items[0] = first
	copy(r.args.Items[1:], rest)
}

//py:def itemgetter,attrgetter,methodcaller.__repr__()
func getterRepr(t *object.Thread, self object.Value) (*object.Str, error) {
	if !t.EnterRepr(self) {
		return t.NewStr(self.TypeName() + "(...)"), nil
	}
	defer t.LeaveRepr()
	r := object.Cast[recipe](self)
	return t.ReprCall(self.TypeName(), r.args.Items, r.keywords)
}

//py:def itemgetter,attrgetter,methodcaller.__reduce__()
func getterReduce(t *object.Thread, self object.Value) (*object.Tuple, error) {
	r, cls := object.Cast[recipe](self), self.Type().Value()
	if r.keywords == nil {
		return t.Reduction(cls, r.args.Items...), nil
	}
	partial, err := t.ImportFrom("_functools", "partial")
	if err != nil {
		return nil, err
	}
	maker, err := t.CallKw(partial, []object.Value{cls, r.args.Items[0]}, object.Cast[methodCaller](self).kw)
	return t.Reduction(maker, r.args.Items[1:]...), err
}

//py:get itemgetter,attrgetter,methodcaller.__text_signature__
func getterSignature(object.Value) string { return "(obj, /)" }

// getAll returns the one result of get, or a tuple if the getter has several arguments.
func (r *recipe) getAll(t *object.Thread, get func(i int) (object.Value, error)) (_ object.Value, err error) {
	if len(r.args.Items) == 1 {
		return get(0)
	}
	all := t.NewTupleSized(len(r.args.Items))
	defer t.Unpin(t.Pin(all.Value()))
	for i := range all.Items {
		if all.Items[i], err = get(i); err != nil {
			return object.Value{}, err
		}
	}
	return all.Value(), nil
}

// itemGetter is a function that returns obj[item], or a tuple for several items.
//
//py:type ItemGetterType operator.itemgetter
type itemGetter struct{ recipe }

//py:def itemgetter.__new__(item, /, *items)
func newItemGetter(t *object.Thread, cls *object.Type, first object.Value, rest []object.Value) *itemGetter {
	g := object.New[itemGetter](t, cls)
	g.init(t, first, rest)
	return g
}

//py:def itemgetter.__call__(obj, /)
func (g *itemGetter) call(t *object.Thread, v object.Value) (object.Value, error) {
	if len(g.args.Items) == 1 {
		return itemOf(t, v, g.args.Items[0])
	}
	return g.getAll(t, func(i int) (object.Value, error) { return itemOf(t, v, g.args.Items[i]) })
}

// Peek implements [object.Peeker] for one index of lists and tuples, or one name in dicts.
func (g *itemGetter) Peek(_ *object.Thread, room, items []object.Value) int {
	key := g.args.Items[0]
	for i, v := range items {
		var found object.Value
		switch {
		case len(g.args.Items) > 1:
		case key.IsInt() && (v.IsExactTuple() || v.IsExactList()):
			if row := object.Cast[object.List](v).Items; uint64(key.Int()) < uint64(len(row)) {
				found = row[key.Int()]
			}
		case key.IsExactStr() && v.IsExactDict():
			found = object.Cast[object.Dict](v).GetStr(object.Cast[object.Str](key))
		}
		if found.IsNil() {
			return i
		}
		room[i] = found
	}
	return len(items)
}

func itemOf(t *object.Thread, v, key object.Value) (object.Value, error) {
	if key.IsInt() && (v.IsExactTuple() || v.IsExactList()) && uint64(key.Int()) < uint64(len(object.Cast[object.List](v).Items)) {
		return object.Cast[object.List](v).Items[key.Int()], nil
	}
	return t.GetItem(v, key)
}

// attrGetter is a function that returns an attribute, whose name may be dotted, or a tuple for several.
//
//py:type AttrGetterType operator.attrgetter
type attrGetter struct {
	recipe
	paths [][]*object.Str

	// The usual getter needs no allocation but its own.
	onePath [1][]*object.Str
	oneName [1]*object.Str
}

//py:def attrgetter.__new__(attr, /, *attrs)
func newAttrGetter(t *object.Thread, cls *object.Type, first object.Value, rest []object.Value) (*attrGetter, error) {
	g := object.New[attrGetter](t, cls)
	g.init(t, first, rest)
	g.paths = slices.Grow(g.onePath[:0], len(g.args.Items))[:len(g.args.Items)]
	g.paths[0] = g.oneName[:0]
	for i, arg := range g.args.Items {
		dotted, ok := object.AsStr(arg)
		if !ok {
			return nil, t.Raise(object.TypeError, "attribute name must be a string")
		}
		for name := range strings.SplitSeq(dotted.String(), ".") {
			g.paths[i] = append(g.paths[i], t.Intern(name))
		}
	}
	return g, nil
}

//py:def attrgetter.__call__(obj, /)
func (g *attrGetter) call(t *object.Thread, start object.Value) (object.Value, error) {
	if len(g.paths) == 1 && len(g.paths[0]) == 1 {
		return t.GetAttr(start, g.paths[0][0])
	}
	return g.getAll(t, func(i int) (v object.Value, err error) {
		v = start
		for _, name := range g.paths[i] {
			if v, err = t.GetAttr(v, name); err != nil {
				break
			}
		}
		return v, err
	})
}

// Peek implements [object.Peeker] for one attribute that instances hold themselves.
func (g *attrGetter) Peek(t *object.Thread, room, items []object.Value) int {
	if len(g.paths) > 1 || len(g.paths[0]) > 1 {
		return 0
	}
	var plain *object.Type
	for i, v := range items {
		if cls := v.Type(); cls != plain {
			if !v.HasDict() || !t.Inherits(cls, object.ObjectType, object.SlotGetAttribute) || !t.Lookup(cls, g.paths[0][0]).IsNil() {
				return i
			}
			plain = cls
		}
		if room[i] = v.OwnAttr(g.paths[0][0]); room[i].IsNil() {
			return i
		}
	}
	return len(items)
}

// methodCaller is a function that returns obj.name(*args, **kwargs).
//
//py:type MethodCallerType operator.methodcaller
type methodCaller struct {
	recipe
	kw object.Kwargs
}

//py:def methodcaller.__new__(name, /, *args, **kwargs)
func newMethodCaller(t *object.Thread, cls *object.Type, name object.Value, args []object.Value, kw object.Kwargs) (c *methodCaller, err error) {
	if name.Shape().Kind != object.KindStr {
		return nil, t.Raise(object.TypeError, "method name must be a string")
	}
	c = object.New[methodCaller](t, cls)
	if c.init(t, name, args); kw.Len() > 0 {
		c.keywords = kw.Dict(t)
		c.kw, err = t.KwargsOf(c.keywords)
	}
	return c, err
}

//py:def methodcaller.__call__(obj, /)
func (c *methodCaller) call(t *object.Thread, v object.Value) (object.Value, error) {
	name, args := object.Cast[object.Str](c.args.Items[0]), c.args.Items[1:]
	if c.keywords == nil {
		return t.CallMethod(v, name, args...)
	}
	method, err := t.GetAttr(v, name)
	if err != nil {
		return object.Value{}, err
	}
	return t.CallKw(method, args, c.kw)
}
