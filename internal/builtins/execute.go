package builtins

import (
	"strings"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/syntax"
)

var nameBuiltins = object.Name("__builtins__")

// globals returns the namespace of the running module.
//
//py:def globals()
func globals(t *object.Thread) (*object.Dict, error) {
	caller := t.Interp.Engine.Caller(t, 0)
	if caller == nil {
		return nil, t.Raise(object.SystemError, "globals(): no current frame")
	}
	return caller.Globals, nil
}

// locals returns the local names. In a function that is a copy, made at each call.
//
//py:def locals()
func locals(t *object.Thread) (object.Value, error) {
	frame := t.Interp.Engine.Frame(t, 0)
	if frame == nil {
		return object.Value{}, t.Raise(object.SystemError, "frame does not exist")
	}
	return frame.Locals(t)
}

// importModule is what an import statement calls.
//
//py:def __import__(name, globals=None, locals=None, fromlist=(), level=0)
func importModule(t *object.Thread, name, globalNames, _, fromList object.Value, level int) (object.Value, error) {
	text, ok := object.AsStr(name)
	if !ok {
		return object.Value{}, t.Raise(object.TypeError, "module name must be a string")
	}
	d, ok := object.AsDict(globalNames)
	switch {
	case level < 0:
		return object.Value{}, t.Raise(object.ValueError, "level must be >= 0")
	case level > 0 && !ok && !globalNames.IsNone():
		return object.Value{}, t.Raise(object.TypeError, "globals must be a dict")
	}
	return t.Interp.Importer.Import(t, text, d, fromList, level)
}

func isMapping(t *object.Thread, v object.Value) bool {
	return !t.Special(v.Type(), object.SlotGetItem).IsNil()
}

// eval returns the value of an expression, given as text or as a code object.
//
//py:def eval(source, /, globals=None, locals=None)
func eval(t *object.Thread, source, globalNames, localNames object.Value) (object.Value, error) {
	switch badGlobals := !globalNames.IsNone() && globalNames.Shape().Kind != object.KindDict; {
	case !localNames.IsNone() && !isMapping(t, localNames):
		return object.Value{}, t.Raise(object.TypeError, "locals must be a mapping")
	case badGlobals && isMapping(t, globalNames):
		return object.Value{}, t.Raise(object.TypeError, "globals must be a real dict; try eval(expr, {}, mapping)")
	case badGlobals:
		return object.Value{}, t.Raise(object.TypeError, "globals must be a dict")
	}
	code, err := codeFor(t, "eval", source, syntax.Eval)
	if err != nil {
		return object.Value{}, err
	}
	if code.Data.Count(bytecode.Free) > 0 {
		return object.Value{}, t.Raise(object.TypeError, "code object passed to eval() may not contain free variables")
	}
	return run(t, code, globalNames, localNames, nil)
}

// exec runs statements, given as text or as a code object.
//
//py:def exec(source, /, globals=None, locals=None, *, closure=None)
func exec(t *object.Thread, source, globalNames, localNames, closure object.Value) error {
	switch {
	case !globalNames.IsNone() && globalNames.Shape().Kind != object.KindDict:
		return t.Raise(object.TypeError, "exec() globals must be a dict, not %s", globalNames.TypeName())
	case !localNames.IsNone() && !isMapping(t, localNames):
		return t.Raise(object.TypeError, "locals must be a mapping or None, not %s", localNames.TypeName())
	case !closure.IsNone() && source.Type() != object.CodeType:
		return t.Raise(object.TypeError, "closure can only be used when source is a code object")
	}
	code, err := codeFor(t, "exec", source, syntax.Exec)
	if err != nil {
		return err
	}
	cells, fits := object.AsTuple(closure)
	if free := code.Data.Count(bytecode.Free); free > 0 {
		fits = fits && len(cells.Items) == free
		for i := 0; fits && i < free; i++ {
			fits = cells.Items[i].Type() == object.CellType
		}
		if !fits {
			return t.Raise(object.TypeError, "code object requires a closure of exactly length %d", free)
		}
	} else if !closure.IsNone() {
		return t.Raise(object.TypeError, "cannot use a closure with this code object")
	}
	_, err = run(t, code, globalNames, localNames, cells)
	return err
}

// codeFor returns the first argument of eval or exec as a code object.
func codeFor(t *object.Thread, function string, source object.Value, mode syntax.Mode) (*object.Code, error) {
	if code, ok := object.As[object.Code](source, object.CodeType); ok {
		return code, nil
	}
	text, err := sourceText(t, source, function+"() arg 1 must be a string, bytes or code object")
	if err != nil {
		return nil, err
	}
	if mode == syntax.Eval {
		text = strings.TrimLeft(text, " \t")
	}
	return compileText(t, text, source.Shape().Kind == object.KindStr, "<string>", options(t, "<string>", mode, inheritedFlags(t)))
}

// run runs code in namespaces that default to the caller's.
func run(t *object.Thread, code *object.Code, globalNames, localNames object.Value, closure *object.Tuple) (result object.Value, err error) {
	d, given := object.AsDict(globalNames)
	if !given {
		if d, err = globals(t); err != nil {
			return result, err
		}
	}
	if localNames.IsNone() {
		if localNames = d.Value(); !given {
			if localNames, err = locals(t); err != nil {
				return result, err
			}
		}
	}
	builtins := t.BuiltinsOf(d)
	if d.Ref(nameBuiltins) == nil {
		d.SetStr(t, nameBuiltins, builtins.Value())
	}
	fn := t.NewFunction(code, d, builtins)
	fn.Closure = closure
	if code.Data.Flags&bytecode.Optimized != 0 || code.Data.Parameters() > 0 {
		return t.Call(fn.Value())
	}
	return t.Interp.Engine.Eval(t, fn, localNames)
}
