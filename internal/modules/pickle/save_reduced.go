package pickle

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wtf8"
)

var (
	nameReduceEx = object.Name("__reduce_ex__")
	nameName     = object.Name("__name__")
	nameClass    = object.Name("__class__")
)

// saveOther saves what has no opcode of its own: by its name, or by a call that makes it again.
func (p *pickler) saveOther(t *object.Thread, v object.Value) error {
	reduced, err := p.reduce(t, v)
	if err != nil {
		return err
	}
	if name, ok := object.AsStr(reduced.OrNone()); ok || reduced.IsNil() {
		return p.saveGlobal(t, v, name)
	}
	parts, ok := object.AsTuple(reduced)
	if !ok {
		return t.Raise(p.pickling, "__reduce__ must return a string or tuple")
	}
	defer t.Unpin(t.Pin(reduced))
	return p.saveReduction(t, parts.Items, v)
}

// reduce returns what v.__reduce__() would, or nil for a class or a function.
func (p *pickler) reduce(t *object.Thread, v object.Value) (object.Value, error) {
	if !p.reducerOverride.IsNil() {
		if reduced, err := t.Call(p.reducerOverride, v); !reduced.IsNotImplemented() {
			return reduced, err
		}
	}
	if v.Type() == object.TypeType || v.Type() == object.FunctionType {
		for _, only := range [...]object.Value{object.None, object.Ellipsis, object.NotImplemented} {
			if v == only.Type().Value() {
				return t.Reduction(object.TypeType.Value(), only).Value(), nil
			}
		}
		return object.Value{}, nil
	}
	switch reducer, err := t.FindItem(cmp.Or(p.dispatchTable, p.reducers), v.Type().Value()); {
	case err != nil:
		return object.Value{}, err
	case !reducer.IsNil():
		return t.Call(reducer, v)
	case v.Shape().Kind == object.KindType:
		return object.Value{}, nil
	}
	switch method, err := t.FindAttr(v, nameReduceEx); {
	case err != nil:
		return object.Value{}, err
	case !method.IsNil():
		return t.Call(method, object.Int(p.protocol))
	}
	method, err := t.FindAttr(v, t.Intern("__reduce__"))
	if method.IsNil() {
		return object.Value{}, cmp.Or(err, raise(t, p.pickling, "can't pickle '%s' object: %R", v.TypeName(), v))
	}
	return t.Call(method)
}

// saveReduction saves v by the parts of what __reduce__ returned.
func (p *pickler) saveReduction(t *object.Thread, parts []object.Value, v object.Value) error {
	if len(parts) < 2 || len(parts) > 6 {
		return t.Raise(p.pickling, "tuple returned by __reduce__ must contain 2 through 6 elements")
	}
	var all [6]object.Value
	copy(all[:], parts)
	callable, state, items, pairs, setter := all[0], all[2], all[3], all[4], all[5]
	args, isTuple := object.AsTuple(all[1])
	switch {
	case !t.Callable(callable):
		return t.Raise(p.pickling, "first item of the tuple returned by __reduce__ must be callable")
	case !isTuple:
		return t.Raise(p.pickling, "second item of the tuple returned by __reduce__ must be a tuple")
	case !items.IsNilOrNone() && !t.IsIterator(items):
		return t.Raise(p.pickling, "fourth element of the tuple returned by __reduce__ must be an iterator, not %s", items.TypeName())
	case !pairs.IsNilOrNone() && !t.IsIterator(pairs):
		return t.Raise(p.pickling, "fifth element of the tuple returned by __reduce__ must be an iterator, not %s", pairs.TypeName())
	case !setter.IsNilOrNone() && !t.Callable(setter):
		return t.Raise(p.pickling, "sixth element of the tuple returned by __reduce__ must be a function, not %s", setter.TypeName())
	}
	err := p.saveCall(t, callable, args, v)
	if err == nil && !p.recall(v, opPop) {
		p.remember(v)
	}
	if err == nil && !items.IsNilOrNone() {
		err = p.saveEach(t, items, false)
	}
	if err == nil && !pairs.IsNilOrNone() {
		err = p.saveEach(t, pairs, true)
	}
	switch {
	case err != nil || state.IsNilOrNone():
		return err
	case setter.IsNilOrNone():
		return p.saveAll(t, []object.Value{state}, opBuild)
	}
	return p.saveAll(t, []object.Value{setter, v, state}, opTuple2, opReduce, opPop)
}

// saveCall writes the call that makes v. Two functions of copyreg, known by name, have opcodes.
func (p *pickler) saveCall(t *object.Thread, callable object.Value, args *object.Tuple, v object.Value) error {
	if p.protocol >= 2 {
		name, err := t.FindAttr(callable, nameName)
		if err != nil {
			return err
		}
		switch text, ok := object.AsStr(name.OrNone()); {
		case ok && text.String() == "__newobj__":
			return p.saveNew(t, args.Items, v)
		case ok && text.String() == "__newobj_ex__":
			return p.saveNewWithKeywords(t, args.Items)
		}
	}
	return p.saveAll(t, []object.Value{callable, args.Value()}, opReduce)
}

func (p *pickler) saveNew(t *object.Thread, args []object.Value, v object.Value) error {
	if len(args) == 0 {
		return t.Raise(p.pickling, "__newobj__ arglist is empty")
	}
	if args[0].Shape().Kind != object.KindType {
		return t.Raise(p.pickling, "args[0] from __newobj__ args is not a type")
	}
	cls, err := t.FindAttr(v, nameClass)
	if err != nil {
		return err
	}
	if cmp.Or(cls, v.Type().Value()) != args[0] {
		return t.Raise(p.pickling, "args[0] from __newobj__ args has the wrong class")
	}
	return p.saveAll(t, []object.Value{args[0], t.NewTuple(args[1:]...).Value()}, opNewObj)
}

func (p *pickler) saveNewWithKeywords(t *object.Thread, args []object.Value) error {
	switch {
	case len(args) != 3:
		return t.Raise(p.pickling, "length of the NEWOBJ_EX argument tuple must be exactly 3, not %d", len(args))
	case args[0].Shape().Kind != object.KindType:
		return t.Raise(p.pickling, "first item from NEWOBJ_EX argument tuple must be a class, not %s", args[0].TypeName())
	case args[1].Shape().Kind != object.KindTuple:
		return t.Raise(p.pickling, "second item from NEWOBJ_EX argument tuple must be a tuple, not %s", args[1].TypeName())
	case args[2].Shape().Kind != object.KindDict:
		return t.Raise(p.pickling, "third item from NEWOBJ_EX argument tuple must be a dict, not %s", args[2].TypeName())
	case p.protocol >= 4:
		return p.saveAll(t, args, opNewObjEx)
	}
	partial, errA := t.ImportFrom("functools", "partial")
	alloc, errB := t.GetAttr(args[0], t.Intern("__new__"))
	kw, errC := t.KwargsOf(object.Cast[object.Dict](args[2]))
	if err := cmp.Or(errA, errB, errC); err != nil {
		return err
	}
	maker, err := t.CallKw(partial, append([]object.Value{alloc, args[0]}, object.Cast[object.Tuple](args[1]).Items...), kw)
	if err != nil {
		return err
	}
	return p.saveAll(t, []object.Value{maker, object.EmptyTuple.Value()}, opReduce)
}

// follow returns the attribute of v that a path names, or nil, and the object that has it.
func follow(t *object.Thread, v object.Value, path []string) (found, owner object.Value, err error) {
	for _, name := range path {
		owner = v
		if v, err = t.FindAttr(v, t.Intern(name)); v.IsNil() {
			break
		}
	}
	return v, owner, err
}

// moduleOf returns the name of the module in which v is to be found under that path.
func moduleOf(t *object.Thread, v object.Value, path []string) (object.Value, error) {
	if name, err := t.FindAttr(v, t.Intern("__module__")); !name.IsNilOrNone() || err != nil {
		return name, err
	}
	main := t.Intern("__main__")
	for name, module := range t.Interp.Modules.Copy(t).All() {
		if text, ok := object.AsStr(name); module.IsNone() || ok && (text.Equal(main) || text.String() == "__mp_main__") {
			continue
		}
		if found, _, err := follow(t, module, path); found == v || err != nil {
			return name, err
		}
	}
	return main.Value(), nil
}

// saveGlobal saves v by its name in its module. name is nil if that is its own.
func (p *pickler) saveGlobal(t *object.Thread, v object.Value, name *object.Str) error {
	if name == nil {
		own, err := t.FindAttr(v, t.Intern("__qualname__"))
		if own.IsNil() && err == nil {
			own, err = t.GetAttr(v, nameName)
		}
		if err == nil {
			name, err = t.Str(own)
		}
		if err != nil {
			return err
		}
	}
	path := strings.Split(name.String(), ".")
	if slices.Contains(path, "<locals>") {
		return raise(t, object.AttributeError, "Can't get local object %R", name.Value())
	}
	moduleName, err := moduleOf(t, v, path)
	if err != nil {
		return err
	}
	var module object.Value
	if text, ok := object.AsStr(moduleName); ok {
		if module, err = t.Import(text.String()); err != nil && !object.Matches(err, object.ExceptionType) {
			return err
		}
	}
	if module.IsNil() {
		return raise(t, p.pickling, "Can't pickle %R: import of module %R failed", v, moduleName)
	}
	switch found, owner, err := follow(t, module, path); {
	case err != nil && !object.Matches(err, object.ExceptionType):
		return err
	case found.IsNil():
		return raise(t, p.pickling, "Can't pickle %R: attribute lookup %S on %S failed", v, name.Value(), moduleName)
	case found != v:
		return raise(t, p.pickling, "Can't pickle %R: it's not the same object as %S.%S", v, moduleName, name.Value())
	case owner == module && len(path) > 1:
		path = path[len(path)-1:]
		name = t.Intern(path[0])
	}
	if p.protocol >= 2 {
		if code, err := t.FindItem(p.codeByName, t.NewPair(moduleName, name.Value())); err != nil {
			return err
		} else if !code.IsNil() {
			return p.saveExtension(t, code)
		}
	}
	if p.protocol >= 4 {
		err = p.saveAll(t, []object.Value{moduleName, name.Value()}, opStackGlobal)
	} else {
		err = p.savePath(t, object.Cast[object.Str](moduleName).String(), path)
	}
	p.remember(v)
	return err
}

func (p *pickler) saveExtension(t *object.Thread, v object.Value) error {
	switch code, err := t.ToInt(v); {
	case err != nil:
		return err
	case code <= 0 || code > math.MaxInt32:
		return t.Raise(object.RuntimeError, "extension code %d is out of range", code)
	case code <= math.MaxUint8:
		p.emitNumber(opExt1, code, 1)
	case code <= math.MaxUint16:
		p.emitNumber(opExt2, code, 2)
	default:
		p.emitNumber(opExt4, code, 4)
	}
	return nil
}

// savePath writes a global in a protocol that knows no dotted names, with getattr for each dot.
func (p *pickler) savePath(t *object.Thread, module string, path []string) (err error) {
	if last := len(path) - 1; last > 0 {
		if err := p.save(t, t.Interp.Builtins.GetStr(t.Intern("getattr")).OrNone()); err != nil {
			return err
		}
		if err := t.Enter(" while pickling an object"); err != nil {
			return err
		}
		defer t.Leave()
		pair := byte(opTuple2)
		if p.protocol < 2 {
			p.emit(opMark)
			pair = opTuple
		}
		if err := p.savePath(t, module, path[:last]); err != nil {
			return err
		}
		return p.saveAll(t, []object.Value{t.NewStr(path[last]).Value()}, pair, opReduce)
	}
	name := path[0]
	if p.fixImports {
		if module, name, err = translate(t, "REVERSE_", module, name); err != nil {
			return err
		}
	}
	for i, part := range [...]string{module, name} {
		if p.protocol < 3 && !wtf8.IsASCII(part) || !utf8.ValidString(part) {
			return t.Raise(p.pickling, "can't pickle %s identifier '%s' using pickle protocol %d", [...]string{"module", "global"}[i], part, p.protocol)
		}
	}
	p.emitLine(opGlobal, module+"\n"+name)
	return nil
}

// translate gives a global of Python 2 its name in Python 3 or, with the prefix "REVERSE_", the other way round.
func translate(t *object.Thread, prefix, module, name string) (_, _ string, err error) {
	names, errA := t.ImportFrom("_compat_pickle", prefix+"NAME_MAPPING")
	modules, errB := t.ImportFrom("_compat_pickle", prefix+"IMPORT_MAPPING")
	if err := cmp.Or(errA, errB); err != nil {
		return "", "", err
	}
	text := func(v object.Value, otherwise string) string {
		if s, ok := object.AsStr(v.OrNone()); ok {
			return s.String()
		}
		return otherwise
	}
	found, err := t.FindItem(names, t.NewPair(t.NewStr(module).Value(), t.NewStr(name).Value()))
	if pair, ok := object.AsTuple(found.OrNone()); ok && len(pair.Items) == 2 {
		return text(pair.Items[0], module), text(pair.Items[1], name), nil
	}
	if err == nil {
		found, err = t.FindItem(modules, t.NewStr(module).Value())
	}
	return text(found, module), name, err
}
