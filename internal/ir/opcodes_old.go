package ir

import (
	"slices"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/object"
)

var nameAnnotations = object.Name("__annotations__")

// lowerOldStep lowers an instruction that 3.13 lacks or does differently. It
// reports false for any other.
func (l *lowerer) lowerOldStep(s step) bool {
	if l.version < bc.V311 && l.lowerBlockStep(s) {
		return true
	}
	if (s.op == bc.CALL_FUNCTION || s.op == bc.CALL && l.version == bc.V311) && s.arg == 0 && l.superAttr(s.op == bc.CALL) {
		return true
	}
	switch s.op {
	case bc.ROT_N:
		for n := s.arg; n > 1; n-- {
			l.swap(n)
		}
	case bc.MAKE_CELL:
		// Before 3.11 an argument that is a cell stands twice among the variables.
		argument := slices.Index(l.data.Locals[:l.data.Parameters()], l.data.Locals[s.arg])
		if l.version >= bc.V311 || argument < 0 {
			return false
		}
		l.makeCell(s.arg, argument)
		l.clearFast(argument)
	case bc.JUMP_IF_TRUE_OR_POP, bc.JUMP_IF_FALSE_OR_POP:
		in := Instr{Op: JumpIfFalse, B: l.look(1)}
		if s.op == bc.JUMP_IF_TRUE_OR_POP {
			in.Op = JumpIfTrue
		}
		l.branch(in, branching{target: s.target, rest: l.next})
		l.drop(1)
	case bc.BUILD_SLICE:
		if s.arg != 2 || l.follows(bc.BINARY_SUBSCR) == nil {
			return false
		}
		l.at, l.next = l.next, l.next+1
		l.lowerStep(step{op: bc.BINARY_SLICE})
	case bc.MAP_ADD:
		if l.version < bc.V38 {
			l.swap(2)
		}
		return false
	case bc.FORMAT_VALUE:
		l.format(s.arg&3, s.arg&4 != 0)
	case bc.STORE_ANNOTATION:
		l.onNamespace(LoadName, 0, 1, nameAnnotations)
		l.pushConst(new(l.form.Names[s.arg].Value()))
		l.lowerStep(step{op: bc.STORE_SUBSCR})

	case bc.LOAD_METHOD:
		if l.version == bc.V36 && l.form.Literal {
			l.loadBound(s.arg)
		} else {
			l.loadAttr(s.arg, true)
		}
	case bc.KW_NAMES:
		l.keywords = l.keywordNames(&l.consts[s.arg])
	case bc.CALL, bc.CALL_METHOD:
		l.call(s.arg, true, l.keywords)
		l.keywords = nil
	case bc.CALL_FUNCTION:
		l.call(s.arg, false, nil)
	case bc.CALL_FUNCTION_KW:
		names := l.keywordNames(l.peek(1).constant)
		l.drop(1)
		l.call(s.arg, false, names)
	case bc.MAKE_FUNCTION:
		// Before 3.11 the qualified name lies on the code.
		l.run(MakeFunction, 1+int(flag(l.version < bc.V311)), 1, Instr{})
		for attribute := 8; attribute > 0; attribute >>= 1 {
			if s.arg&attribute != 0 {
				l.run(SetFunctionAttr, 2, 1, Instr{C: Reg(attribute)})
			}
		}

	case bc.BUILD_LIST_UNPACK, bc.BUILD_TUPLE_UNPACK, bc.BUILD_TUPLE_UNPACK_WITH_CALL:
		l.build(BuildList, 0)
		if l.gather(ListExtend, s.arg); s.op != bc.BUILD_LIST_UNPACK {
			l.run(ListToTuple, 1, 1, Instr{})
		}
	case bc.BUILD_SET_UNPACK:
		l.run(BuildSet, 0, 1, Instr{})
		l.gather(SetUpdate, s.arg)
	case bc.BUILD_MAP_UNPACK:
		l.run(BuildMap, 0, 1, Instr{})
		l.gather(DictUpdate, s.arg)
	case bc.BUILD_MAP_UNPACK_WITH_CALL:
		l.run(BuildMap, 0, 1, Instr{})
		l.gather(DictMerge, s.arg)

	case bc.GET_AITER:
		// In 3.6 the result is awaited.
		l.run(GetAIter, 1, 1, Instr{N: uint16(flag(l.version == bc.V36))})
	case bc.MATCH_KEYS, bc.MATCH_CLASS:
		// In 3.10 they also say whether they matched.
		if l.lowerStep(s); l.version == bc.V310 {
			l.copy(1)
			l.pushConst(&object.None)
			l.is(true)
		}
	case bc.COPY_DICT_WITHOUT_KEYS:
		l.run(RestOfMapping, 1, 1, Instr{C: l.look(2)})
	default:
		return false
	}
	return true
}

// superAttr lowers super().name as 3.12's LOAD_SUPER_ATTR would, if that is what
// the call in hand is part of. If paired, a NULL lies under super.
func (l *lowerer) superAttr(paired bool) bool {
	load, attr, class := l.at-1-int(flag(paired)), l.foldable(l.next), slices.Index(l.data.Locals, "__class__")
	switch {
	case load < 0 || attr == nil || attr.op != bc.LOAD_ATTR && attr.op != bc.LOAD_METHOD:
		return false
	case l.steps[load].op != bc.LOAD_GLOBAL || l.data.Names[l.version.NameIndex(bc.LOAD_GLOBAL, l.steps[load].arg)] != "super":
		return false
	case class < 0 || l.data.Kinds[class] != bc.Free || !l.bound.has(class) || l.data.ArgCount == 0 || !l.bound.has(0) || l.data.Kinds[0] != bc.Local:
		return false
	}
	if paired {
		l.swap(2)
		l.drop(1)
	}
	l.take(0)
	l.produce(Instr{Op: LoadCell, B: variable(class)})
	l.push(slot{reg: variable(0)})
	l.next++
	l.loadSuper(l.form.Names[attr.arg], int(flag(attr.op == bc.LOAD_METHOD)))
	return true
}

// gather adds the count slots under a new container to it, and leaves only the container.
func (l *lowerer) gather(routine Routine, count int) {
	for n := count + 1; n > 1; n-- {
		l.copy(n)
		in := Instr{C: l.look(2)}
		if routine == DictMerge {
			in.J = int32(l.look(count + 4))
		}
		l.run(routine, 1, 0, in)
	}
	l.swap(count + 1)
	l.drop(count)
}
