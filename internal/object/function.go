package object

import "github.com/pitu/pitu/internal/bytecode"

// Function is a function written in Python.
//
//py:type FunctionType function dict weak
type Function struct {
	Header
	Code     *Code //py:field function.__code__
	Globals  *Dict
	Builtins *Dict //py:field function.__builtins__
	// Closure is a cell for each of the code's free variables, if it has any.
	//
	//py:field function.__closure__
	Closure  *Tuple
	Defaults *Tuple //py:field function.__defaults__
	Attrs    Attrs
	Module   Value //py:field function.__module__
	rare     *FunctionDetails
}

// FunctionDetails is what most functions never have or are never asked for.
// A field that is nil has its default.
type FunctionDetails struct {
	Name, QualName *Str
	Doc            Value
	KwDefaults     *Dict
	Annotations    Value // a dict, or a tuple of names and values that is yet to become one
	TypeParams     *Tuple

	// FormerCode keeps each earlier __code__, since a frame may still be running it.
	FormerCode []*Code
}

// noDetails is never written to.
var noDetails FunctionDetails

var (
	nameName     = Name("__name__")
	nameBuiltins = Name("__builtins__")
)

// NewFunction returns a function with no defaults and no closure.
func (t *Thread) NewFunction(code *Code, globals, builtins *Dict) *Function {
	return t.NewClosure(code, globals, builtins, 0)
}

// NewClosure is NewFunction with a closure of n nil cells, which the caller must fill.
func (t *Thread) NewClosure(code *Code, globals, builtins *Dict, n int) (f *Function) {
	switch n {
	case 0:
		f = new(Function)
	case 1:
		b := new(withCells[[1]Value])
		f, b.Closure, b.cells.Items = &b.Function, &b.cells.Tuple, b.cells.items[:]
	case 2, 3:
		b := new(withCells[[3]Value])
		f, b.Closure, b.cells.Items = &b.Function, &b.cells.Tuple, b.cells.items[:n:n]
	default:
		f = &Function{Closure: t.NewTupleSized(n)}
	}
	if t.Charge(80); n > 0 {
		f.Closure.Shape = &tupleTypeData.root
		t.Charge(32 + min(n, 3)*ValueSize)
	}
	f.Shape, f.Code, f.Globals, f.Builtins, f.Module = &functionTypeData.root, code, globals, builtins, globals.GetStr(nameName)
	return f
}

type withCells[A any] struct {
	Function
	cells withItems[A]
}

// BuiltinsOf returns the built-in namespace that code run under globals gets.
func (t *Thread) BuiltinsOf(globals *Dict) *Dict {
	if v := globals.GetStr(nameBuiltins); !v.IsNil() {
		if v.Shape().Kind == KindModule {
			return t.InstanceDict(v)
		}
		if d, ok := AsDict(v); ok {
			return d
		}
		// Any other mapping is read once, and what it fails to give is not defined.
		d := t.NewDict()
		if t.Lookup(v.Type(), t.Intern("keys")).IsNil() || d.Update(t, v) != nil {
			d.Clear()
		}
		return d
	}
	if caller := t.Interp.Engine.Caller(t, 0); caller != nil {
		return caller.Builtins
	}
	return t.Interp.Builtins
}

// Details returns the rarer fields, to be read only.
func (f *Function) Details() *FunctionDetails {
	if f.rare == nil {
		return &noDetails
	}
	return f.rare
}

// EditDetails returns the rarer fields, to be changed.
func (f *Function) EditDetails() *FunctionDetails {
	if f.rare == nil {
		f.rare = new(FunctionDetails)
	}
	return f.rare
}

// Name returns __name__.
//
//py:get function.__name__
func (f *Function) Name(t *Thread) *Str {
	if name := f.Details().Name; name != nil {
		return name
	}
	return f.Code.Name(t)
}

// QualName returns __qualname__.
//
//py:get function.__qualname__
func (f *Function) QualName(t *Thread) *Str {
	if name := f.Details().QualName; name != nil {
		return name
	}
	return f.Code.QualName(t)
}

// IsGeneratorFunction reports whether v, which may be nil, is a function whose calls return a generator.
func IsGeneratorFunction(v Value) bool {
	return !v.IsNil() && v.IsFunction() && Cast[Function](v).Code.Data.Flags&bytecode.Generator != 0
}

// Method is a callable bound to its first argument.
//
//py:type MethodType method weak
type Method struct {
	Header
	Func Value //py:field method.__func__
	Self Value //py:field method.__self__
}

// NewMethod binds fn to self.
func (t *Thread) NewMethod(fn, self Value) *Method {
	t.Charge(48)
	return &Method{Header{&methodTypeData.root}, fn, self}
}

// Cell holds a variable that inner functions share.
//
//py:type CellType cell unhashable
type Cell struct {
	Header
	Contents Value // nil when empty
}

// NewCell returns a cell that holds v, which may be nil.
func (t *Thread) NewCell(v Value) *Cell {
	t.Charge(24)
	return &Cell{Header{&cellTypeData.root}, v}
}
