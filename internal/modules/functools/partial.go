package functools

import "github.com/pitu/pitu/internal/object"

// partial is a function with some of its arguments already given.
//
//py:type PartialType functools.partial subclass dict weak generic
type partial struct {
	object.Header
	Attrs object.Attrs
	//py:field partial.func
	fn object.Value
	//py:field partial.args
	args *object.Tuple
	//py:field partial.keywords
	keywords *object.Dict
}

//py:def partial.__new__(*args, **keywords)
func newPartial(t *object.Thread, cls *object.Type, args []object.Value, kw object.Kwargs) (*partial, error) {
	if len(args) == 0 {
		return nil, t.Raise(object.TypeError, "type 'partial' takes at least one argument")
	}
	if !t.Callable(args[0]) {
		return nil, t.Raise(object.TypeError, "the first argument must be callable")
	}
	p := object.New[partial](t, cls)
	inner, nested := object.As[partial](args[0], PartialType)
	if !nested || !t.Inherits(inner.Type(), PartialType, object.SlotCall) || t.InstanceDict(args[0]).Len() > 0 {
		p.fn, p.args, p.keywords = args[0], t.NewTuple(args[1:]...), kw.Dict(t)
		return p, nil
	}
	p.fn, p.args, p.keywords = inner.fn, inner.args.With(t, args[1:]...), inner.keywordsWith(t, kw)
	return p, nil
}

func (p *partial) keywordsWith(t *object.Thread, kw object.Kwargs) *object.Dict {
	all := p.keywords.Copy(t)
	for i, v := range kw.Values {
		all.SetStr(t, kw.Name(i), v)
	}
	return all
}

//py:def partial.__call__(*args, **kwargs)
func (p *partial) call(t *object.Thread, args []object.Value, kw object.Kwargs) (_ object.Value, err error) {
	if keywords := p.keywords; keywords.Len() > 0 {
		if kw.Len() > 0 {
			keywords = p.keywordsWith(t, kw)
		}
		if kw, err = t.KwargsOf(keywords); err != nil {
			return object.Value{}, err
		}
	}
	if len(p.args.Items) == 1 {
		return t.CallWithSelf(p.fn, p.args.Items[0], args, kw)
	}
	return t.CallKw(p.fn, append(append(make([]object.Value, 0, 8), p.args.Items...), args...), kw)
}

//py:def partial.__get__(instance, owner=None, /)
func (p *partial) get(t *object.Thread, instance, _ object.Value) (*partial, error) {
	if instance.IsNone() {
		return p, nil
	}
	return p, t.Warn(object.FutureWarning, 1, "functools.partial will be a method descriptor in future Python versions; "+
		"wrap it in staticmethod() if you want to preserve the old behavior")
}

//py:def partial.__repr__()
func (p *partial) repr(t *object.Thread) (*object.Str, error) {
	if !t.EnterRepr(p.Value()) {
		return t.NewStr("..."), nil
	}
	defer t.LeaveRepr()
	return t.ReprCall(t.TypeModule(p.Type())+"."+p.Type().QualName(), append([]object.Value{p.fn}, p.args.Items...), p.keywords)
}

//py:def partial.__reduce__()
func (p *partial) reduce(t *object.Thread) *object.Tuple {
	attrs := object.None
	if d := t.InstanceDict(p.Value()); d.Len() > 0 {
		attrs = d.Value()
	}
	return t.Reduction(p.Type().Value(), p.fn).With(t, t.NewTuple(p.fn, p.args.Value(), p.keywords.Value(), attrs).Value())
}

//py:def partial.__setstate__(state, /)
func (p *partial) setState(t *object.Thread, state object.Value) error {
	dictOrNone := func(v object.Value) bool { return v.IsNone() || v.Shape().Kind == object.KindDict }
	parts, ok := object.AsTuple(state)
	if !ok || len(parts.Items) != 4 || !t.Callable(parts.Items[0]) || parts.Items[1].Shape().Kind != object.KindTuple ||
		!dictOrNone(parts.Items[2]) || !dictOrNone(parts.Items[3]) {
		return t.Raise(object.TypeError, "invalid partial state")
	}
	if p.fn, p.args = parts.Items[0], object.Cast[object.Tuple](parts.Items[1]); !parts.Items[1].IsExactTuple() {
		p.args = t.NewTuple(p.args.Items...)
	}
	if p.keywords, ok = object.AsDict(parts.Items[2]); !ok {
		p.keywords = t.NewDict()
	} else if !parts.Items[2].IsExactDict() {
		p.keywords = p.keywords.Copy(t)
	}
	attrs, ok := object.AsDict(parts.Items[3])
	if !ok {
		attrs = t.NewDict()
	}
	t.SetInstanceDict(p.Value(), attrs)
	return nil
}
