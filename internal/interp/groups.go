package interp

import "github.com/pitu/pitu/internal/object"

var (
	nameSplit      = object.Name("split")
	nameSubgroup   = object.Name("subgroup")
	nameExceptions = object.Name("exceptions")
)

// matchGroup parts an exception into what an "except*" leaves and what it catches.
func (t *thread) matchGroup(e, classes object.Value) (rest, match object.Value, err error) {
	all, err := t.checkCatchable(&[1]object.Value{classes})
	for _, cls := range all {
		if object.Cast[object.Type](cls).IsSubtype(object.BaseExceptionGroup) {
			err = t.Raise(object.TypeError, "catching ExceptionGroups with except* is not allowed. Use except instead.")
		}
	}
	if err != nil || e.IsNone() {
		return object.None, object.None, err
	}
	whole, _ := t.matchException(e, classes)
	switch isGroup := e.IsInstance(object.BaseExceptionGroup); {
	case whole && isGroup:
		return object.None, e, nil
	case whole:
		match, err = t.newGroup(t.NewTuple(e).Value())
		return object.None, match, err
	case !isGroup:
		return e, object.None, nil
	}
	result, err := t.CallMethod(e, nameSplit, classes)
	if err != nil {
		return rest, match, err
	}
	pair, ok := object.AsTuple(result)
	if !ok || len(pair.Items) < 2 {
		return rest, match, t.Raise(object.TypeError, "%s.split must return a 2-tuple", e.TypeName())
	}
	return pair.Items[1], pair.Items[0], nil
}

func (t *thread) newGroup(exceptions object.Value) (object.Value, error) {
	return t.Call(object.BaseExceptionGroup.Value(), object.EmptyStr.Value(), exceptions)
}

// mergeGroups returns what a "try" with "except*" clauses raises in the end, or
// None. outcomes lists what each clause raised and what none caught. Parts of the
// original that are raised again go back into its structure.
func (t *thread) mergeGroups(original, outcomes object.Value) (object.Value, error) {
	group, isException := object.AsException(original)
	list, isList := object.AsList(outcomes)
	switch {
	case !isException || !isList:
		return object.Value{}, t.badOperand("an exception and a list", outcomes)
	case len(list.Items) == 0:
		return object.None, nil
	case !original.IsInstance(object.BaseExceptionGroup):
		return list.Items[0], nil
	}
	var raised []object.Value
	again := map[object.Value]bool{}
	for _, outcome := range list.Items {
		switch e, ok := object.AsException(outcome); {
		case !ok:
		case e.Traceback != group.Traceback || e.Cause != group.Cause || e.Context != group.Context:
			raised = append(raised, outcome)
		default:
			if err := t.collectLeaves(outcome, again); err != nil {
				return object.Value{}, err
			}
		}
	}
	keeps := &object.Native{Name: "keeps", F1: func(_ *object.Thread, e object.Value) (object.Value, error) { return object.Bool(again[e]), nil }}
	kept, err := t.CallUnbound(t.Lookup(object.BaseExceptionGroup, nameSubgroup), original, t.NewBuiltin(keeps, object.None).Value())
	if err != nil || len(raised) == 0 {
		return kept, err
	}
	if !kept.IsNone() {
		raised = append(raised, kept)
	}
	if len(raised) == 1 {
		return raised[0], nil
	}
	return t.newGroup(t.ListOf(raised).Value())
}

func (t *thread) collectLeaves(e object.Value, leaves map[object.Value]bool) error {
	if !e.IsInstance(object.BaseExceptionGroup) {
		leaves[e] = true
		return nil
	}
	members, err := t.Bind(t.Lookup(object.BaseExceptionGroup, nameExceptions), e, e.Type())
	if err == nil {
		err = t.Enter(" in collect_exception_group_leaf_ids")
	}
	if err != nil {
		return err
	}
	defer t.Leave()
	return t.Iterate(members, func(member object.Value) error { return t.collectLeaves(member, leaves) })
}
