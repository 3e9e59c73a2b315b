package bytecode

import (
	"fmt"
	"math/bits"
)

// VerifyError says why a code object may not run.
type VerifyError struct {
	Name   string // of the code object
	Offset int    // of the instruction at fault, or -1
	Op     Op
	Reason string
}

func (e *VerifyError) Error() string {
	switch {
	case e.Offset < 0:
		return fmt.Sprintf("bad bytecode in %q: %s", e.Name, e.Reason)
	case e.Op == Invalid:
		return fmt.Sprintf("bad bytecode in %q at offset %d: %s", e.Name, e.Offset, e.Reason)
	}
	return fmt.Sprintf("bad bytecode in %q at offset %d: %v %s", e.Name, e.Offset, e.Op, e.Reason)
}

// Verified is a code object's instructions, decoded and checked.
type Verified struct {
	Instrs   []Instr
	Handlers []Handler // in order, and disjoint

	// Depths holds the stack depth before each instruction, or Unreachable.
	// Before 3.11 a depth can depend on the path, and every reachable one is 0.
	Depths []int32

	code  *Code
	index []int32 // by code unit: 1 + the index of the instruction that starts there, or 0
}

// Unreachable is the depth of an instruction that no path leads to.
const Unreachable = -1

// MaxStackSize bounds Code.StackSize, so that a frame can always be allocated.
const MaxStackSize = 1 << 22

// Runnable reports whether pitu runs the version's bytecode.
func (v Version) Runnable() bool { return v >= V36 && v <= V313 }

// Verify checks that c is well formed: its counts, opcodes, arguments, jumps and
// handlers, and from 3.11 its stack depths. It checks neither the types of
// operands nor the code objects among the constants. A failure is a *VerifyError.
func Verify(c *Code) error {
	_, err := DecodeVerified(c)
	return err
}

// DecodeVerified is Verify, and also returns what it found out.
func DecodeVerified(c *Code) (*Verified, error) {
	v := new(Verified)
	if err := v.Decode(c); err != nil {
		return nil, err
	}
	return v, nil
}

// Decode is DecodeVerified in the memory that v had for some other code.
func (v *Verified) Decode(c *Code) error {
	if reason := c.fieldFault(); reason != "" {
		return &VerifyError{Name: c.Name, Offset: -1, Reason: reason}
	}
	v.code, v.Instrs = c, decode(v.Instrs[:0], c, false)
	if n := len(v.Instrs); n == 0 || v.Instrs[n-1].Next != len(c.Code) {
		return v.fault(nil, "the code ends inside an instruction")
	}
	room := append(v.Depths[:0], make([]int32, len(v.Instrs)+len(c.Code)/2)...)
	v.Depths, v.index = room[:len(v.Instrs)], room[len(v.Instrs):]
	for i := range v.Instrs {
		v.index[v.Instrs[i].Start/2] = int32(i + 1)
		v.Depths[i] = Unreachable
	}
	cellBase := c.CellBase()
	for i := range v.Instrs {
		if reason := v.instrFault(&v.Instrs[i], cellBase); reason != "" {
			return v.fault(&v.Instrs[i], reason)
		}
	}
	if err := v.checkHandlers(); err != nil {
		return err
	}
	return v.checkFlow()
}

// Index returns the index of the instruction whose Start is offset, or -1.
func (v *Verified) Index(offset int) int {
	if offset < 0 || offset%2 != 0 || offset/2 >= len(v.index) {
		return -1
	}
	return int(v.index[offset/2]) - 1
}

func (v *Verified) fault(in *Instr, reason string) error {
	e := &VerifyError{Name: v.code.Name, Offset: -1, Reason: reason}
	if in != nil {
		e.Offset, e.Op = in.Offset, in.Op
	}
	return e
}

func (c *Code) fieldFault() string {
	switch {
	case !c.Version.Runnable():
		return fmt.Sprintf("it is Python %v's, and pitu runs 3.6 to 3.13", c.Version)
	case len(c.Code) == 0:
		return "the code is empty"
	case len(c.Kinds) != len(c.Locals):
		return "variables and their kinds differ in number"
	case c.StackSize < 0 || c.StackSize > MaxStackSize:
		return fmt.Sprintf("the stack size %d is not between 0 and %d", c.StackSize, MaxStackSize)
	case c.PosOnlyArgCount < 0 || c.PosOnlyArgCount > c.ArgCount || c.KwOnlyArgCount < 0:
		return "the argument counts contradict each other"
	case max(c.ArgCount, c.KwOnlyArgCount) > len(c.Locals) || c.Parameters() > len(c.Locals):
		return "there are more parameters than variables"
	case bits.OnesCount32(uint32(c.Flags&suspendable)) > 1:
		return "the flags name more than one kind of generator"
	}
	parameters, firstFree := c.Parameters(), len(c.Kinds)-c.Count(Free)
	for i, kind := range c.Kinds {
		if i < parameters && kind&Local == 0 || kind&(Local|Cell|Free) == 0 || (kind&Free != 0) != (i >= firstFree) {
			return fmt.Sprintf("variable %q is of the wrong kind for its place", c.Locals[i])
		}
	}
	return ""
}

// suspendable holds the flags of code that may yield.
const suspendable = Generator | Coroutine | AsyncGenerator

func (v *Verified) instrFault(in *Instr, cellBase int) string {
	c, arg := v.code, in.Arg
	info := c.Version.Info(in.Op)
	ok := true
	switch info.Arg {
	case ArgConst:
		ok = arg < len(c.Consts) && (in.Op != KW_NAMES || isNameTuple(c.Consts[arg]))
	case ArgName:
		ok = c.Version.NameIndex(in.Op, arg) < len(c.Names)
	case ArgLocal:
		ok = arg < len(c.Locals) && (c.Version >= V311 || arg < cellBase)
	case ArgLocalPair:
		ok = max(arg>>4, arg&15) < len(c.Locals)
	case ArgFree:
		ok = cellBase+arg < len(c.Locals) && c.Kinds[cellBase+arg]&(Cell|Free) != 0
	case ArgCompare:
		// The old tables end with an entry that names no comparison.
		choices, i := c.Version.Choices(in.Op), c.Version.CompareIndex(arg)
		ok = i < len(choices) && choices[i] != "BAD"
	case ArgJump:
		if v.Index(in.Target) < 0 {
			return fmt.Sprintf("jumps to %d, where no instruction starts", in.Target)
		}
	case ArgNumber:
		ok = c.numberFits(in.Op, arg) && (info.effect.scale == 0 || info.effect.term.of(arg) <= c.mostOperands())
	}
	if !ok {
		return fmt.Sprintf("cannot have the argument %d", arg)
	}
	switch in.Op {
	case Invalid:
		return fmt.Sprintf("unknown opcode %d", c.Code[in.Offset])
	case CACHE, RESERVED, INTERPRETER_EXIT, EXIT_INIT_CHECK:
		return "is not for use in a code object"
	case YIELD_VALUE, YIELD_FROM, RETURN_GENERATOR, GEN_START:
		if c.Flags&suspendable == 0 {
			return "is outside a generator or coroutine"
		}
	}
	return ""
}

// mostOperands bounds an argument that counts stack slots. Before 3.10, dead code
// may be left in place without counting toward StackSize.
func (c *Code) mostOperands() int {
	if c.Version < V310 {
		return max(c.StackSize, len(c.Code))
	}
	return c.StackSize
}

func isNameTuple(c Const) bool {
	names, ok := c.(Tuple)
	for i := 0; ok && i < len(names); i++ {
		_, ok = names[i].(string)
	}
	return ok
}

// numberFits checks an argument of kind ArgNumber.
func (c *Code) numberFits(op Op, arg int) bool {
	switch op {
	case BINARY_OP:
		return arg < len(c.Version.Choices(op))
	case CALL_INTRINSIC_1, CALL_INTRINSIC_2:
		return arg > 0 && arg < len(c.Version.Choices(op))
	case IS_OP, CONTAINS_OP, CALL_FUNCTION_EX:
		return arg <= 1
	case RAISE_VARARGS, GEN_START, GET_AWAITABLE:
		return arg <= 2
	case BUILD_SLICE:
		return arg == 2 || arg == 3
	case CONVERT_VALUE:
		return arg >= 1 && arg <= 3
	case FORMAT_VALUE:
		return arg < 8
	case MAKE_FUNCTION:
		return arg < 16
	case SET_FUNCTION_ATTRIBUTE:
		return arg < 16 && bits.OnesCount(uint(arg)) == 1
	case COPY_FREE_VARS:
		return arg == c.Count(Free)
	case COPY, SWAP, ROT_N, LIST_APPEND, LIST_EXTEND, SET_ADD, SET_UPDATE, MAP_ADD, DICT_MERGE, DICT_UPDATE:
		return arg >= 1 && arg <= c.mostOperands()
	}
	return true
}

func (v *Verified) checkHandlers() error {
	var ok bool
	if v.Handlers, ok = v.code.Handlers(); !ok || v.code.Version < V311 && len(v.Handlers) > 0 {
		return v.fault(nil, "the exception table is damaged")
	}
	end := 0
	for i, h := range v.Handlers {
		if h.Start < end || v.Index(h.Start) < 0 || v.Index(h.Target) < 0 || h.End != len(v.code.Code) && v.Index(h.End) < 0 {
			return v.fault(nil, fmt.Sprintf("entry %d of the exception table is out of order or between instructions", i))
		}
		end = h.End
	}
	return nil
}
