// Package opcode is the module _opcode: the table of 3.13's opcodes, as the Lib's
// opcode and dis modules ask for it. pitu never rewrites bytecode, so the
// specialised and instrumented opcodes are not in it.
package opcode

import (
	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/object"
)

const version = bytecode.V313

// Facts about opcodes.
//
//py:module Module _opcode
func initModule(t *object.Thread, m *object.Module) error {
	m.Set(t, "ENABLE_SPECIALIZATION", object.Int(0))
	return nil
}

// numbered returns the operation or pseudo-operation with a number, or Invalid.
func numbered(number int) bytecode.Op {
	for op := range bytecode.NumOps {
		if info := version.Info(op); info.Defined && int(info.Number) == number {
			return op
		}
	}
	return bytecode.Invalid
}

func argKind(number int) bytecode.ArgKind { return version.Info(numbered(number)).Arg }

// stackEffect returns by how much an instruction changes the depth of the stack.
//
//py:def stack_effect(opcode, oparg=None, /, *, jump=None)
func stackEffect(t *object.Thread, number, arg int, jump object.Value) (int, error) {
	if !jump.IsNilOrNone() && !jump.IsBool() {
		return 0, t.Raise(object.ValueError, "stack_effect: jump must be False, True or None")
	}
	op := numbered(number)
	if op == bytecode.Invalid {
		return 0, t.Raise(object.ValueError, "invalid opcode or oparg")
	}
	falling, jumping := bytecode.StackEffect(version, op, arg, false), bytecode.StackEffect(version, op, arg, true)
	switch jump {
	case object.True:
		return jumping, nil
	case object.False:
		return falling, nil
	}
	return max(falling, jumping), nil
}

// isValid reports whether an opcode has that number.
//
//py:def is_valid(opcode)
func isValid(number int) bool { return numbered(number) != bytecode.Invalid }

// hasArg reports whether the opcode uses its argument.
//
//py:def has_arg(opcode)
func hasArg(number int) bool { return argKind(number) != bytecode.ArgNone }

// hasConst reports whether the opcode's argument selects a constant.
//
//py:def has_const(opcode)
func hasConst(number int) bool { return argKind(number) == bytecode.ArgConst }

// hasName reports whether the opcode's argument selects a name.
//
//py:def has_name(opcode)
func hasName(number int) bool { return argKind(number) == bytecode.ArgName }

// hasJump reports whether the opcode can jump.
//
//py:def has_jump(opcode)
func hasJump(number int) bool { return argKind(number) == bytecode.ArgJump }

// hasFree reports whether the opcode's argument selects a cell.
//
//py:def has_free(opcode)
func hasFree(number int) bool { return argKind(number) == bytecode.ArgFree }

// hasLocal reports whether the opcode's argument selects local variables.
//
//py:def has_local(opcode)
func hasLocal(number int) bool {
	kind := argKind(number)
	return kind == bytecode.ArgLocal || kind == bytecode.ArgLocalPair
}

// hasExc reports whether the opcode sets up an exception handler.
//
//py:def has_exc(opcode)
func hasExc(number int) bool {
	op := numbered(number)
	return op == bytecode.SETUP_CLEANUP || op == bytecode.SETUP_FINALLY || op == bytecode.SETUP_WITH
}

// specializationStats returns None, since no such figures are kept.
//
//py:def get_specialization_stats()
func specializationStats() {}

// executor fails, since bytecode is never handed to an optimiser of CPython's kind.
//
//py:def get_executor(code, offset)
func executor(t *object.Thread, _ object.Value, _ int) error {
	return t.Raise(object.RuntimeError, "Executors not available in this build")
}

// binaryOperators returns the name and the symbol for each argument of BINARY_OP.
//
//py:def get_nb_ops()
func binaryOperators(t *object.Thread) *object.List {
	names := [...]string{
		"ADD", "AND", "FLOOR_DIVIDE", "LSHIFT", "MATRIX_MULTIPLY", "MULTIPLY", "REMAINDER",
		"OR", "POWER", "RSHIFT", "SUBTRACT", "TRUE_DIVIDE", "XOR",
	}
	var pairs []object.Value
	for i, symbol := range version.Choices(bytecode.BINARY_OP) {
		prefix := [...]string{"NB_", "NB_INPLACE_"}[i/len(names)]
		pairs = append(pairs, t.NewPair(t.NewStr(prefix+names[i%len(names)]).Value(), t.NewStr(symbol).Value()))
	}
	return t.ListOf(pairs)
}

func choices(t *object.Thread, op bytecode.Op) *object.List {
	var names []object.Value
	for _, name := range version.Choices(op) {
		names = append(names, t.NewStr(name).Value())
	}
	return t.ListOf(names)
}

// unaryIntrinsics returns the name for each argument of CALL_INTRINSIC_1.
//
//py:def get_intrinsic1_descs()
func unaryIntrinsics(t *object.Thread) *object.List { return choices(t, bytecode.CALL_INTRINSIC_1) }

// binaryIntrinsics returns the name for each argument of CALL_INTRINSIC_2.
//
//py:def get_intrinsic2_descs()
func binaryIntrinsics(t *object.Thread) *object.List { return choices(t, bytecode.CALL_INTRINSIC_2) }
