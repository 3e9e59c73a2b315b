package stepper

import (
	"strings"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/object"
)

// An effect says which objects an instruction may change.
type effect uint8

const (
	mutates   effect = iota // any
	computes                // none, if its two operands are numbers or text
	consumes                // none, if its one operand is
	iterates                // none, if it draws on a plain sequence
	preserves               // none, though it may bind a variable that it names
)

func effectOf(op bc.Op) effect {
	switch op {
	case bc.LOAD_CONST, bc.LOAD_FAST, bc.LOAD_FAST_LOAD_FAST, bc.LOAD_FAST_CHECK, bc.LOAD_DEREF, bc.LOAD_GLOBAL, bc.LOAD_NAME, bc.LOAD_CLOSURE,
		bc.STORE_FAST, bc.STORE_FAST_LOAD_FAST, bc.STORE_FAST_STORE_FAST, bc.STORE_GLOBAL,
		bc.NOP, bc.EXTENDED_ARG, bc.PUSH_NULL, bc.COPY, bc.SWAP, bc.DUP_TOP, bc.ROT_TWO, bc.ROT_THREE, bc.BUILD_TUPLE, bc.BUILD_LIST,
		bc.MAKE_FUNCTION, bc.SET_FUNCTION_ATTRIBUTE, bc.IS_OP, bc.RESUME,
		bc.JUMP_FORWARD, bc.JUMP_BACKWARD, bc.JUMP_ABSOLUTE, bc.SETUP_LOOP, bc.SETUP_EXCEPT, bc.SETUP_FINALLY:
		return preserves
	case bc.FOR_ITER:
		return iterates
	case bc.BINARY_SLICE:
		return mutates
	}
	switch name := op.String(); {
	case op == bc.TO_BOOL, op == bc.POP_TOP, strings.HasPrefix(name, "POP_JUMP_"):
		return consumes
	case op == bc.COMPARE_OP, strings.HasPrefix(name, "BINARY_"), strings.HasPrefix(name, "INPLACE_"):
		return computes
	}
	return mutates
}

// mutatesWith reports whether an instruction with this effect may change an object, given its operands.
func (e effect) mutatesWith(stack []object.Value) bool {
	plain := func(down int) bool {
		v := stack[len(stack)-down]
		return !v.IsNil() && (v.IsScalar() || v.IsBool() || v.IsNone() || v.IsExactStr())
	}
	switch e {
	case computes:
		return len(stack) < 2 || !plain(1) || !plain(2)
	case consumes:
		return len(stack) < 1 || !plain(1)
	case iterates:
		top := stack[len(stack)-1].OrNone().Type()
		return top != object.RangeIterType && top != object.ListIterType && top != object.TupleIterType
	}
	return e == mutates
}
