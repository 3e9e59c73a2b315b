package scopes

import bc "github.com/pitu/pitu/internal/bytecode"

// Effect is what an instruction does to a variable.
type Effect uint8

// The effects.
const (
	Reads Effect = iota
	Binds
	Unbinds
)

// Access is an instruction's use of a variable.
type Access struct {
	Op     bc.Op // half of it, if it is a pair
	Effect Effect
	// Variable is an index into the code's Locals, or past them into its Names.
	Variable int
}

// Name returns the variable's name.
func (a Access) Name(code *bc.Code) string {
	if a.Variable < len(code.Locals) {
		return code.Locals[a.Variable]
	}
	return code.Names[a.Variable-len(code.Locals)]
}

// AppendAccesses appends those of an instruction of verified code, which are two at most.
// cellBase is the code's.
func AppendAccesses(all []Access, code *bc.Code, cellBase int, in *bc.Instr) []Access {
	a := Access{Op: in.Op, Variable: in.Arg}
	switch first, second := in.Arg>>4, in.Arg&15; in.Op {
	case bc.LOAD_FAST_LOAD_FAST:
		return append(all, Access{bc.LOAD_FAST, Reads, first}, Access{bc.LOAD_FAST, Reads, second})
	case bc.STORE_FAST_LOAD_FAST:
		return append(all, Access{bc.STORE_FAST, Binds, first}, Access{bc.LOAD_FAST, Reads, second})
	case bc.STORE_FAST_STORE_FAST:
		return append(all, Access{bc.STORE_FAST, Binds, first}, Access{bc.STORE_FAST, Binds, second})
	case bc.STORE_FAST, bc.STORE_DEREF, bc.STORE_NAME, bc.STORE_GLOBAL:
		a.Effect = Binds
	case bc.DELETE_FAST, bc.DELETE_DEREF, bc.DELETE_NAME, bc.DELETE_GLOBAL:
		a.Effect = Unbinds
	case bc.LOAD_FAST:
		if code.Kinds[in.Arg]&(bc.Cell|bc.Free) != 0 {
			return all // it loads the cell itself, for a closure
		}
	case bc.LOAD_FAST_CHECK, bc.LOAD_DEREF, bc.LOAD_CLASSDEREF, bc.LOAD_FROM_DICT_OR_DEREF,
		bc.LOAD_NAME, bc.LOAD_GLOBAL, bc.LOAD_FROM_DICT_OR_GLOBALS:
	default:
		return all
	}
	switch code.Version.Info(in.Op).Arg {
	case bc.ArgName:
		a.Variable = len(code.Locals) + code.Version.NameIndex(in.Op, in.Arg)
	case bc.ArgFree:
		a.Variable += cellBase
	}
	return append(all, a)
}
