package object

import (
	"cmp"
	"math/big"

	"github.com/pitu/pitu/internal/bytecode"
)

// Code is a code object as one interpreter sees it. Most functions of a library
// never run, so its constants become objects only when first needed.
//
//py:type CodeType code weak
type Code struct {
	Header
	Run  Runnable
	Data *bytecode.Code

	consts *Tuple
	// MakesRecord says that all it does is to pass its arguments to NewRecord.
	MakesRecord    bool
	assembled      bool // a program put it together
	name, qualName *Str
	lineRuns       []lineRun // made for LineAt
	weight         int       // Data.Weight, once it is known
}

// Runnable is what the engine keeps in a Code, so that a call reaches it in one step.
type Runnable struct {
	// Entry is the first instruction, and FrameSize the bytes of registers.
	Entry     *byte
	FrameSize uintptr
	// Arity is one more than the number of arguments with which a call needs no
	// binding, or 0 if there is none or the code has not been lowered.
	Arity uint32
	// Locals is the number of registers that a call must set: arguments, or nil.
	Locals uint32
	// Spare is a function that was made only to be called at once, and can serve again.
	Spare *Function
	// Forms is the engine's own record of the lowered code.
	Forms any
}

// NewCode returns the code object for data.
func (t *Thread) NewCode(data *bytecode.Code) *Code {
	t.Charge(96 + data.OwnWeight())
	return &Code{Header: Header{&codeTypeData.root}, Data: data}
}

// HiddenBytes implements [Weigher].
func (c *Code) HiddenBytes() int {
	// The register form and its maps take about this many times the bytecode.
	const loweredFactor = 16
	if c.weight == 0 {
		c.weight = c.Data.Weight()
	}
	size := c.weight
	if c.consts != nil {
		size = c.Data.OwnWeight() // the constants are objects now
	}
	if c.Run.Forms != nil {
		size += 512 + loweredFactor*len(c.Data.Code)
	}
	return size
}

// Name returns co_name.
//
//py:get code.co_name
func (c *Code) Name(t *Thread) *Str {
	if c.name == nil {
		c.name = t.Intern(c.Data.Name)
	}
	return c.name
}

// QualName returns co_qualname.
//
//py:get code.co_qualname
func (c *Code) QualName(t *Thread) *Str {
	if c.qualName == nil {
		c.qualName = t.NewStr(c.Data.QualName)
	}
	return c.qualName
}

// AdoptQualName offers code from before 3.11, which has none, the qualified name of
// its functions. It reports whether that is the code's name now.
func (c *Code) AdoptQualName(name *Str) bool {
	c.qualName = cmp.Or(c.qualName, name)
	return c.qualName.Equal(name)
}

// Consts returns co_consts. For a code object that a program put together, these
// are any objects, and Data.Consts is only of the same length.
//
//py:get code.co_consts
func (c *Code) Consts(t *Thread) (*Tuple, error) {
	if c.consts == nil {
		v, err := t.Constant(bytecode.Tuple(c.Data.Consts))
		if err != nil {
			return nil, err
		}
		c.consts = Cast[Tuple](v)
	}
	return c.consts, nil
}

// Constant returns the object for a constant of a code object or a syntax tree.
func (t *Thread) Constant(k bytecode.Const) (Value, error) {
	switch k := k.(type) {
	case bytecode.None:
		return None, nil
	case bytecode.Ellipsis:
		return Ellipsis, nil
	case bool:
		return Bool(k), nil
	case int64:
		return Int(k), nil
	case *big.Int:
		return t.NewInt(k), nil
	case float64:
		return t.NewFloat(k), nil
	case complex128:
		return t.NewComplex(k), nil
	case string:
		if looksLikeName(k) {
			return t.Intern(k).Value(), nil
		}
		return t.NewStr(k).Value(), nil
	case bytecode.Bytes:
		return t.NewBytes(string(k)).Value(), nil
	case bytecode.Tuple:
		return t.constantTuple(k)
	case bytecode.FrozenSet:
		items, err := t.constantTuple(k)
		if err != nil {
			return Value{}, err
		}
		return t.Call(FrozenSetType.Value(), items)
	case *bytecode.Code:
		return t.NewCode(k).Value(), nil
	}
	return Value{}, t.Raise(SystemError, "a code object has a constant of an unknown kind")
}

func (t *Thread) constantTuple(items []bytecode.Const) (Value, error) {
	// A .pyc can share one tuple so many times that it stands for billions of items.
	if err := t.Step(len(items)); err != nil {
		return Value{}, err
	}
	if err := t.Enter(" while loading constants"); err != nil {
		return Value{}, err
	}
	defer t.Leave()
	tu := t.NewTupleSized(len(items))
	for i, k := range items {
		var err error
		if tu.Items[i], err = t.Constant(k); err != nil {
			return Value{}, err
		}
	}
	return tu.Value(), nil
}

// looksLikeName picks the constants that CPython interns.
func looksLikeName(s string) bool {
	for i := range len(s) {
		if c := s[i]; c != '_' && c-'0' > 9 && c|0x20-'a' > 'z'-'a' {
			return false
		}
	}
	return true
}
