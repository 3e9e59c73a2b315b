package interp

import (
	"slices"

	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

// build makes the container of a display from its operands. n is the instruction's N.
func (t *thread) build(routine ir.Routine, args []object.Value, n int) (object.Value, error) {
	switch routine {
	case ir.BuildSet:
		set := t.NewSet()
		for _, item := range args {
			if err := set.Add(&t.Thread, item); err != nil {
				return object.Value{}, err
			}
		}
		return set.Value(), nil
	case ir.BuildMap:
		return t.buildDict(len(args)/2, n, func(i int) (key, v object.Value) { return args[2*i], args[2*i+1] })
	case ir.BuildKeyedMap:
		count := len(args) - 1
		keys, ok := object.AsTuple(args[count])
		if !ok || len(keys.Items) != count {
			return object.Value{}, t.badOperand("a tuple of keys", args[count])
		}
		return t.buildDict(count, n, func(i int) (key, v object.Value) { return keys.Items[i], args[i] })
	}
	list, ok := object.AsList(args[0])
	if !ok {
		return object.Value{}, t.badOperand("a list", args[0])
	}
	if n != 0 && len(list.Items) > 0 && args[0].IsExactList() { // nothing else holds it, and the two have one layout
		list.Shape, list.Items = object.TupleType.InstanceShape(), slices.Clip(list.Items)
		return args[0], nil
	}
	return t.NewTuple(list.Items...).Value(), nil
}

func (t *thread) buildDict(count, room int, entry func(i int) (key, v object.Value)) (object.Value, error) {
	d := t.NewDictSized(max(count, room))
	for i := range count {
		key, v := entry(i)
		if err := d.Set(&t.Thread, key, v); err != nil {
			return object.Value{}, err
		}
	}
	return d.Value(), nil
}

// addTo adds to the container of a display or a comprehension. For DictMerge,
// callee is the function that is being called.
func (t *thread) addTo(routine ir.Routine, container object.Value, args []object.Value, callee object.Value) error {
	list, isList := object.AsList(container)
	dict, isDict := object.AsDict(container)
	isSet := container.Type() == object.SetType
	switch {
	case routine == ir.MapAdd && isDict:
		return dict.Set(&t.Thread, args[0], args[1])
	case routine == ir.SetAdd && isSet:
		return object.Cast[object.Set](container).Add(&t.Thread, args[0])
	case routine == ir.SetUpdate && isSet:
		return object.Cast[object.Set](container).Update(&t.Thread, args[0])
	case routine == ir.ListExtend && isList:
		if !args[0].IsExactTuple() && !t.IsIterable(args[0]) {
			return t.Raise(object.TypeError, "Value after * must be an iterable, not %s", args[0].TypeName())
		}
		return list.Extend(&t.Thread, args[0])
	case routine == ir.DictMerge && isDict:
		return t.mergeKeywords(dict, args[0], callee)
	case routine == ir.DictUpdate && isDict:
		if !args[0].IsExactDict() {
			if keys, err := t.FindAttr(args[0], nameKeys); err != nil {
				return err
			} else if keys.IsNil() {
				return t.Raise(object.TypeError, "'%s' object is not a mapping", args[0].TypeName())
			}
		}
		return dict.Update(&t.Thread, args[0])
	}
	return t.badOperand("the container being built", container)
}
