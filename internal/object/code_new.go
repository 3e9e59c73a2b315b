package object

import (
	"math"
	"slices"

	"github.com/pitu/pitu/internal/bytecode"
)

// codeParts names the arguments of code(), in order, as attributes.
var codeParts = [...]string{
	"co_argcount", "co_posonlyargcount", "co_kwonlyargcount", "co_nlocals", "co_stacksize", "co_flags",
	"co_code", "co_consts", "co_names", "co_varnames", "co_filename", "co_name", "co_qualname",
	"co_firstlineno", "co_linetable", "co_exceptiontable", "co_freevars", "co_cellvars",
}

// codeReader converts the arguments of code() one by one, and keeps the first error.
type codeReader struct {
	t    *Thread
	args []Value
	at   int
	err  error
}

func (r *codeReader) next(want *Type, otherwise Value) Value {
	if r.at++; r.at > len(r.args) || r.err != nil {
		return otherwise
	}
	v := r.args[r.at-1]
	if v.Shape().Kind != want.root.Kind {
		r.err = Param{"code", "argument '" + codeParts[r.at-1] + "'"}.WrongType(r.t, want.Name, v)
		return otherwise
	}
	return v
}

func (r *codeReader) number() int {
	n, err := r.t.ToInt(r.next(IntType, Int(0)))
	switch {
	case r.err != nil:
	case err != nil || n > math.MaxInt32:
		r.err = r.t.Raise(OverflowError, "Python int too large to convert to C int")
	case n < 0:
		r.err = r.t.Raise(ValueError, "%s must be a positive integer", codeParts[r.at-1])
	}
	return n
}

func (r *codeReader) text() string { return Cast[Str](r.next(StrType, EmptyStr.Value())).String() }

func (r *codeReader) tuple() *Tuple { return Cast[Tuple](r.next(TupleType, EmptyTuple.Value())) }

func (r *codeReader) bytes() []byte {
	return []byte(Cast[Bytes](r.next(BytesType, r.t.NewBytes("").Value())).String())
}

func (r *codeReader) names() (names []string) {
	for _, v := range r.tuple().Items {
		if name, ok := AsStr(v); ok {
			names = append(names, name.String())
		} else if r.err == nil {
			r.err = r.t.Raise(TypeError, "name tuples must contain only strings, not '%s'", v.TypeName())
		}
	}
	return names
}

//py:def code.__new__(*args)
func codeNew(t *Thread, _ *Type, args []Value) (*Code, error) {
	if len(args) < len(codeParts)-2 {
		return nil, t.Raise(TypeError, "code expected at least %d arguments, got %d", len(codeParts)-2, len(args))
	}
	if len(args) > len(codeParts) {
		return nil, t.Raise(TypeError, "code expected at most %d arguments, got %d", len(codeParts), len(args))
	}
	return t.assembleCode(bytecode.V313, args)
}

// assembleCode makes a code object. Its instructions are verified only when it is first run.
func (t *Thread) assembleCode(version bytecode.Version, args []Value) (*Code, error) {
	r, d := codeReader{t: t, args: args}, &bytecode.Code{Version: version}
	d.ArgCount, d.PosOnlyArgCount, d.KwOnlyArgCount = r.number(), r.number(), r.number()
	localCount := r.number()
	d.StackSize, d.Flags, d.Code = r.number(), bytecode.Flags(r.number()), r.bytes()
	consts := r.tuple()
	d.Names, d.Locals = r.names(), r.names()
	d.Filename, d.Name, d.QualName = r.text(), r.text(), r.text()
	d.FirstLine, d.LineTable, d.ExceptionTable = r.number(), r.bytes(), r.bytes()
	free, cells := r.names(), r.names()
	switch {
	case r.err != nil:
		return nil, r.err
	case localCount != len(d.Locals):
		return nil, t.Raise(ValueError, "code: co_nlocals != len(co_varnames)")
	case len(d.Code)%2 != 0:
		return nil, t.Raise(ValueError, "code: co_code is malformed")
	case d.Parameters() > localCount || d.PosOnlyArgCount > d.ArgCount:
		return nil, t.Raise(ValueError, "code: co_varnames is too small")
	}
	d.Kinds = slices.Repeat([]bytecode.Kind{bytecode.Local}, localCount)
	for _, name := range cells {
		if i := slices.Index(d.Locals[:localCount], name); i >= 0 && version >= bytecode.V311 {
			d.Kinds[i] |= bytecode.Cell
		} else {
			d.Locals, d.Kinds = append(d.Locals, name), append(d.Kinds, bytecode.Cell)
		}
	}
	for _, name := range free {
		d.Locals, d.Kinds = append(d.Locals, name), append(d.Kinds, bytecode.Free)
	}
	if d.Flags&bytecode.Optimized == 0 {
		// Such code has variables only for its inlined comprehensions.
		for _, in := range bytecode.Decode(d) {
			if in.Op == bytecode.LOAD_FAST_AND_CLEAR && in.Arg < len(d.Kinds) {
				d.Kinds[in.Arg] |= bytecode.Hidden
			}
		}
	}
	d.Consts = slices.Repeat([]bytecode.Const{bytecode.None{}}, len(consts.Items))
	c := t.NewCode(d)
	c.consts, c.assembled = t.NewTuple(consts.Items...), true
	return c, nil
}

// replace returns a copy of the code in which the named attributes have other values.
//
//py:def code.replace(**changes)
//py:def code.__replace__(**changes)
func (c *Code) replace(t *Thread, changes Kwargs) (*Code, error) {
	var args [len(codeParts)]Value
	for i, v := range changes.Values {
		part := slices.Index(codeParts[:], changes.Name(i).String())
		if part < 0 {
			return nil, t.UnexpectedKeyword("replace", changes.Name(i).String(), codeParts[:])
		}
		args[part] = v
	}
	for i, name := range codeParts {
		if args[i].IsNil() {
			var err error
			if args[i], err = t.GetAttr(c.Value(), t.Intern(name)); err != nil {
				return nil, err
			}
		}
	}
	return t.assembleCode(c.Data.Version, args[:])
}

// CodeData returns c as plain data, constants included, which the caller must not change.
func (t *Thread) CodeData(c *Code) (*bytecode.Code, error) {
	if !c.assembled {
		return c.Data, nil
	}
	data := *c.Data
	var err error
	data.Consts, err = t.plainConstants(c.consts.Value())
	return &data, err
}

func (t *Thread) plainConstants(collection Value) (plain []bytecode.Const, err error) {
	if err := t.Enter(" while saving constants"); err != nil {
		return nil, err
	}
	defer t.Leave()
	err = t.Iterate(collection, func(v Value) error {
		k, err := t.PlainConstant(v)
		plain = append(plain, k)
		return err
	})
	return plain, err
}

// PlainConstant is the inverse of Constant. It raises ValueError for what cannot be a constant.
func (t *Thread) PlainConstant(v Value) (bytecode.Const, error) {
	switch v.Type() {
	case NoneType:
		return bytecode.None{}, nil
	case EllipsisType:
		return bytecode.Ellipsis{}, nil
	case BoolType:
		return v == True, nil
	case IntType:
		if !v.IsInt() {
			return &Cast[BigInt](v).N, nil
		}
		return v.Int(), nil
	case FloatType:
		f, _ := AsFloat(v)
		return f, nil
	case ComplexType:
		return Cast[Complex](v).C, nil
	case StrType:
		return Cast[Str](v).String(), nil
	case BytesType:
		return bytecode.Bytes(Cast[Bytes](v).String()), nil
	case TupleType:
		items, err := t.plainConstants(v)
		return bytecode.Tuple(items), err
	case FrozenSetType:
		items, err := t.plainConstants(v)
		return bytecode.FrozenSet(items), err
	case CodeType:
		return t.CodeData(Cast[Code](v))
	}
	return nil, t.Raise(ValueError, "unmarshallable object")
}
