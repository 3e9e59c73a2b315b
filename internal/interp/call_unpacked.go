package interp

import (
	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

// callUnpacked does f(*args, **kwargs).
func (t *thread) callUnpacked(callee object.Value, operands []object.Value) (*ir.Instr, regs) {
	if m := object.Cast[object.Method](callee); len(operands) == 1 && !t.watched && (operands[0].IsExactTuple() || operands[0].IsExactList()) {
		// A frame takes the arguments before any code can change the list.
		if args := object.Cast[object.List](operands[0]).Items; callee.IsFunction() {
			return t.descend(object.Cast[object.Function](callee), object.Value{}, args, nil, 0)
		} else if callee.IsMethod() && m.Func.IsFunction() {
			return t.descend(object.Cast[object.Function](m.Func), m.Self, args, nil, 0)
		}
	}
	if !operands[0].IsExactTuple() || len(operands) > 1 && !operands[1].IsExactDict() {
		if err := t.unpackOperands(callee, operands); err != nil {
			return t.fail(err)
		}
	}
	args, invoke := object.Cast[object.Tuple](operands[0]).Items, (*thread).invoke
	if t.watched {
		invoke = (*thread).watchedCall
	}
	if len(operands) == 1 || object.Cast[object.Dict](operands[1]).Len() == 0 {
		return invoke(t, callee, args, nil)
	}
	// A Python function's frame takes the arguments before any code can run, so one buffer serves.
	var names *object.Tuple
	dict, borrowed := object.Cast[object.Dict](operands[1]), callee.IsFunction() && len(args) < maxSpareArgs
	if borrowed = borrowed && dict.Len() < maxSpareArgs; borrowed {
		names, args = &t.spareNames, append(t.spareArgs[:0], args...)
	} else {
		names, args = t.NewTupleSized(dict.Len()), append(make([]object.Value, 0, len(args)+dict.Len()), args...)
	}
	names.Items = names.Items[:0]
	for key, v, at := dict.Entry(0); !key.IsNil(); key, v, at = dict.Entry(at) {
		if key.Shape().Kind != object.KindStr {
			return t.fail(t.Raise(object.TypeError, "keywords must be strings"))
		}
		names.Items, args = append(names.Items, key), append(args, v)
	}
	if !borrowed {
		return invoke(t, callee, args, names)
	}
	pc, r, err := t.push(object.Cast[object.Function](callee), object.Value{}, args, names, 0)
	clear(args)
	t.spareArgs = args
	return t.begin(pc, r, err)
}

// maxSpareArgs bounds the buffer that a thread keeps for calls with * and **.
const maxSpareArgs = 256

// unpackOperands turns the operands of f(*args, **kwargs) into a tuple and a dict.
func (t *thread) unpackOperands(callee object.Value, operands []object.Value) error {
	if len(operands) > 1 { // a copy in any case, since iterating could change it
		dict := t.NewDict()
		defer t.Unpin(t.Pin(dict.Value()))
		if err := t.mergeKeywords(dict, operands[1], callee); err != nil {
			return err
		}
		operands[1] = dict.Value()
	}
	if operands[0].IsExactTuple() {
		return nil
	}
	if !t.IsIterable(operands[0]) {
		return t.Raise(object.TypeError, "%s argument after * must be an iterable, not %s", t.describeCallable(callee), operands[0].TypeName())
	}
	tuple, err := t.ToTuple(operands[0])
	if err == nil {
		operands[0] = tuple.Value()
	}
	return err
}

var (
	nameQualName = object.Name("__qualname__")
	nameModule   = object.Name("__module__")
	nameKeys     = object.Name("keys")
)

// describeCallable names a callable in a message: "module.f()".
func (t *thread) describeCallable(callee object.Value) string {
	text := func(v object.Value) string {
		s, err := t.Str(v)
		if err != nil {
			return "?"
		}
		return s.String()
	}
	name, _ := t.FindAttr(callee, nameQualName)
	if name.IsNil() {
		return text(callee)
	}
	if module, _ := t.FindAttr(callee, nameModule); !module.IsNilOrNone() && text(module) != "builtins" {
		return text(module) + "." + text(name) + "()"
	}
	return text(name) + "()"
}

// mergeKeywords adds a ** argument to those of a call.
func (t *thread) mergeKeywords(dict *object.Dict, mapping, callee object.Value) error {
	add := func(key, v object.Value) error {
		size := dict.Len()
		if err := dict.Set(&t.Thread, key, v); err != nil || dict.Len() > size {
			return err
		}
		name, err := t.Str(key)
		if err != nil {
			return err
		}
		return t.Raise(object.TypeError, "%s got multiple values for keyword argument '%s'", t.describeCallable(callee), name)
	}
	if dict.Len() == 0 && mapping.IsExactDict() {
		return dict.Update(&t.Thread, mapping)
	}
	if source, ok := object.AsDict(mapping); ok && t.Inherits(mapping.Type(), object.DictType, object.SlotIter) {
		for key, v := range source.All() {
			if err := add(key, v); err != nil {
				return err
			}
		}
		return nil
	}
	keys, err := t.CallMethod(mapping, nameKeys)
	if object.Matches(err, object.AttributeError) {
		return t.Raise(object.TypeError, "%s argument after ** must be a mapping, not %s", t.describeCallable(callee), mapping.TypeName())
	}
	if err != nil {
		return err
	}
	return t.Iterate(keys, func(key object.Value) error {
		v, err := t.GetItem(mapping, key)
		if err != nil {
			return err
		}
		return add(key, v)
	})
}
