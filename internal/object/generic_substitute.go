package object

import "slices"

// typeParametersIn returns the type variables that stand in args, each once, and keeps them in cache.
func (t *Thread) typeParametersIn(args *Tuple, cache **Tuple) (*Tuple, error) {
	if *cache != nil {
		return *cache, nil
	}
	var found []Value
	for _, arg := range args.Items {
		subst, inner, err := t.inspectTypeArgument(arg)
		if err != nil {
			return nil, err
		}
		if !subst.IsNil() {
			inner = []Value{arg}
		}
		for _, param := range inner {
			if !slices.Contains(found, param) {
				found = append(found, param)
			}
		}
	}
	*cache = t.TupleOf(found)
	return *cache, nil
}

// inspectTypeArgument returns the __typing_subst__ of a type variable, or else
// the variables within arg. A class's own do not count.
func (t *Thread) inspectTypeArgument(arg Value) (subst Value, inner []Value, err error) {
	if arg.Shape().Kind == KindType {
		return subst, nil, nil
	}
	if subst, err = t.FindAttr(arg, aliasNameSubst); !subst.IsNil() || err != nil {
		return subst, nil, err
	}
	if err := t.Enter(" while looking for type parameters"); err != nil {
		return subst, nil, err
	}
	params, err := t.FindAttr(arg, aliasNameParameters)
	t.Leave()
	if tu, ok := AsTuple(params.OrNone()); ok {
		inner = tu.Items
	}
	return subst, inner, err
}

// spreadTuples replaces each *tuple[A, B] in a subscript by A, B.
func (t *Thread) spreadTuples(subscript Value) (Value, error) {
	var items []Value
	for _, item := range oneOrMany(subscript) {
		var inner Value
		if item.Shape().Kind != KindType {
			var err error
			if inner, err = t.FindAttr(item, aliasNameTupleArgs); err != nil {
				return Value{}, err
			}
		}
		if tu, ok := AsTuple(inner.OrNone()); ok && (len(tu.Items) == 0 || tu.Items[len(tu.Items)-1] != Ellipsis) {
			items = append(items, tu.Items...)
		} else {
			items = append(items, item)
		}
	}
	return t.TupleOf(items).Value(), nil
}

// matchParameters returns one value from subscript for each of params.
func (t *Thread) matchParameters(alias Value, params []Value, subscript Value) ([]Value, error) {
	if len(params) == 0 {
		return nil, t.Raise(TypeError, "%s is not a generic class", t.SafeRepr(alias))
	}
	subscript, err := t.spreadTuples(subscript)
	for i := 0; i < len(params) && err == nil; i++ {
		var prepare Value
		if prepare, err = t.FindAttr(params[i], aliasNamePrepare); !prepare.IsNilOrNone() {
			subscript, err = t.Call(prepare, alias, t.asArguments(subscript).Value())
		}
	}
	if err != nil {
		return nil, err
	}
	values, amount := oneOrMany(subscript), "few"
	if len(values) > len(params) {
		amount = "many"
	}
	if len(values) != len(params) {
		return nil, t.Raise(TypeError, "Too %s arguments for %s; actual %d, expected %d", amount, t.SafeRepr(alias), len(values), len(params))
	}
	return values, nil
}

// substitute returns the arguments of alias[subscript].
func (t *Thread) substitute(alias Value, args *Tuple, cache **Tuple, subscript Value) (result []Value, err error) {
	if err := t.Enter(" while substituting type parameters"); err != nil {
		return nil, err
	}
	defer t.Leave()
	params, err := t.typeParametersIn(args, cache)
	if err != nil {
		return nil, err
	}
	values, err := t.matchParameters(alias, params.Items, subscript)
	if err != nil {
		return nil, err
	}
	for _, arg := range args.Items {
		made, err := t.substituteOne(arg, params.Items, values)
		if err != nil {
			return nil, err
		}
		mark, err := t.FindAttr(arg, aliasNameIsUnpacked)
		if err != nil {
			return nil, err
		}
		if mark == True && arg.Shape().Kind != KindType {
			result = append(result, oneOrMany(made)...)
		} else {
			result = append(result, made)
		}
	}
	return result, nil
}

func (t *Thread) substituteOne(arg Value, params, values []Value) (Value, error) {
	subst, inner, err := t.inspectTypeArgument(arg)
	if i := slices.Index(params, arg); i >= 0 && !subst.IsNil() {
		return t.Call(subst, values[i])
	}
	if len(inner) == 0 || err != nil {
		return arg, err
	}
	var subscript []Value
	for _, param := range inner {
		switch i := slices.Index(params, param); {
		case i < 0:
			subscript = append(subscript, param)
		case !t.Special(param.Type(), SlotIter).IsNil(): // a TypeVarTuple
			subscript = append(subscript, oneOrMany(values[i])...)
		default:
			subscript = append(subscript, values[i])
		}
	}
	return t.GetItem(arg, t.TupleOf(subscript).Value())
}
