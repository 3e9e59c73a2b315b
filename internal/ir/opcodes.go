package ir

import (
	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/object"
)

var assertionError = object.AssertionError.Value()

// lowerStep lowers one of 3.13's instructions.
func (l *lowerer) lowerStep(s step) {
	var name *object.Str
	if l.version.Info(s.op).Arg == bc.ArgName {
		name = l.form.Names[l.version.NameIndex(s.op, s.arg)]
	}
	switch s.op {
	case bc.NOP, bc.RESUME:
	case bc.POP_TOP, bc.END_FOR:
		l.pop()
	case bc.PUSH_NULL:
		l.pushNull()
	case bc.COPY:
		l.copy(s.arg)
	case bc.SWAP:
		l.swap(s.arg)
	case bc.END_SEND:
		l.swap(2)
		l.drop(1)
	case bc.LOAD_CONST:
		if !l.closure(l.at, 0) {
			l.pushConst(&l.consts[s.arg])
		}
	case bc.LOAD_ASSERTION_ERROR:
		l.pushConst(&assertionError)

	case bc.LOAD_FAST, bc.LOAD_FAST_CHECK:
		l.push(slot{reg: l.checked(s.arg)})
	case bc.LOAD_FAST_AND_CLEAR:
		l.push(slot{kind: maybeNull, role: Saved, reg: variable(s.arg)})
		l.clearFast(s.arg)
	case bc.STORE_FAST:
		l.storeFast(s.arg)
	case bc.DELETE_FAST:
		l.checked(s.arg)
		l.clearFast(s.arg)
	case bc.MAKE_CELL:
		l.makeCell(s.arg, s.arg)
	case bc.COPY_FREE_VARS:
		l.copyFreeVars(s.arg)
	case bc.LOAD_DEREF:
		cell := l.cell(s.arg)
		l.take(0)
		l.produce(Instr{Op: LoadCell, B: cell})
	case bc.STORE_DEREF:
		l.emit(Instr{Op: StoreCell, A: l.cell(s.arg), B: l.take(1)[0]})
	case bc.DELETE_DEREF:
		l.run(DeleteCell, 0, 0, Instr{C: l.cell(s.arg)})
	case bc.LOAD_FROM_DICT_OR_DEREF:
		l.run(FromDictOrCell, 1, 1, Instr{C: l.cell(s.arg)})
	case bc.LOAD_GLOBAL:
		pushesNull := l.version >= bc.V311 && s.arg&1 != 0
		if pushesNull && l.version < bc.V313 {
			l.pushNull()
		}
		l.loadGlobal(l.version.NameIndex(s.op, s.arg))
		if pushesNull && l.version >= bc.V313 {
			l.pushNull()
		}
	case bc.STORE_GLOBAL:
		l.storeGlobal(s.arg)
	case bc.DELETE_GLOBAL:
		l.run(DeleteGlobal, 0, 0, with(Instr{}, name))
	case bc.LOAD_NAME:
		if l.form.TopLevel {
			l.loadGlobal(s.arg)
		} else {
			l.onNamespace(LoadName, 0, 1, name)
		}
	case bc.STORE_NAME:
		if l.form.TopLevel {
			l.storeGlobal(s.arg)
		} else {
			l.onNamespace(StoreName, 1, 0, name)
		}
	case bc.DELETE_NAME:
		l.onNamespace(DeleteName, 0, 0, name)
	case bc.LOAD_LOCALS:
		l.onNamespace(LoadLocals, 0, 1, nil)
	case bc.SETUP_ANNOTATIONS:
		l.onNamespace(SetupAnnotations, 0, 0, nil)
	case bc.LOAD_FROM_DICT_OR_GLOBALS:
		l.run(FromDictOrGlobals, 1, 1, with(Instr{}, name))

	case bc.LOAD_ATTR:
		l.loadAttr(l.version.NameIndex(s.op, s.arg), l.version >= bc.V312 && s.arg&1 != 0)
	case bc.STORE_ATTR:
		regs := l.take(2)
		l.emit(with(Instr{Op: StoreAttr, A: regs[0], B: regs[1]}, name))
	case bc.DELETE_ATTR:
		l.run(DeleteAttr, 1, 0, with(Instr{}, name))
	case bc.LOAD_SUPER_ATTR:
		l.loadSuper(name, s.arg)
	case bc.BINARY_SUBSCR:
		l.produce(l.operands(Instr{Op: GetItem}, GetItemK))
	case bc.STORE_SUBSCR:
		regs := l.take(3)
		l.emit(Instr{Op: SetItem, A: regs[0], B: regs[1], C: regs[2]})
	case bc.DELETE_SUBSCR:
		l.run(DeleteItem, 2, 0, Instr{})
	case bc.BINARY_SLICE:
		regs := l.take(3)
		l.produce(Instr{Op: GetSlice, B: regs[0], C: regs[1], K: int32(regs[2])})
	case bc.STORE_SLICE:
		l.run(StoreSlice, 4, 0, Instr{})

	case bc.BINARY_OP:
		l.binary(object.BinaryOp(s.arg%int(object.DivMod)), s.arg >= int(object.DivMod))
	case bc.UNARY_NEGATIVE:
		l.unary(object.SlotNeg)
	case bc.UNARY_INVERT:
		l.unary(object.SlotInvert)
	case bc.UNARY_NOT, bc.TO_BOOL:
		l.truth(s.op == bc.UNARY_NOT)
	case bc.COMPARE_OP:
		l.compare(object.CompareOp(l.version.CompareIndex(s.arg)), l.version >= bc.V313 && s.arg&16 != 0)
	case bc.IS_OP:
		l.is(s.arg == 1)
	case bc.CONTAINS_OP:
		l.produce(l.operands(Instr{Op: Contains, Sub: uint8(s.arg)}, Contains))

	case bc.BUILD_TUPLE:
		if s.arg == 0 || l.follows(bc.LOAD_CONST) == nil || !l.closure(l.next, s.arg) {
			l.build(BuildTuple, s.arg)
		}
	case bc.BUILD_LIST:
		l.build(BuildList, s.arg)
	case bc.BUILD_STRING:
		l.build(BuildString, s.arg)
	case bc.BUILD_SET:
		l.run(BuildSet, s.arg, 1, Instr{})
	case bc.BUILD_MAP:
		if s.arg == 0 && l.forwardsKeywords() {
			l.at, l.next = l.next, l.next+2
			l.lowerStep(l.steps[l.at])
			break
		}
		if next := l.follows(bc.DICT_UPDATE); s.arg == 1 && next != nil && next.arg == 1 { // as in {**d, key: value}
			l.run(MapAdd, 2, 0, Instr{C: l.look(3)})
			l.next++
			break
		}
		l.run(BuildMap, 2*s.arg, 1, Instr{})
		l.noteBuilder()
	case bc.BUILD_CONST_KEY_MAP:
		l.run(BuildKeyedMap, s.arg+1, 1, Instr{})
	case bc.BUILD_SLICE:
		l.run(BuildSlice, s.arg, 1, Instr{N: uint16(flag(l.follows(bc.BINARY_SUBSCR) != nil))})
	case bc.LIST_APPEND:
		l.settleBelow(l.index(1))
		l.load(l.index(s.arg + 1))
		l.emit(Instr{Op: ListAppend, Sub: flag(s.arg == 2 && l.followsEachItem()), B: l.home(l.index(s.arg + 1)), C: l.take(1)[0]})
	case bc.LIST_EXTEND:
		l.expectMore(l.peek(s.arg + 1))
		l.run(ListExtend, 1, 0, Instr{C: l.look(s.arg + 1)})
	case bc.SET_ADD:
		l.run(SetAdd, 1, 0, Instr{C: l.look(s.arg + 1)})
	case bc.SET_UPDATE:
		l.run(SetUpdate, 1, 0, Instr{C: l.look(s.arg + 1)})
	case bc.MAP_ADD:
		l.run(MapAdd, 2, 0, Instr{C: l.look(s.arg + 2)})
	case bc.DICT_UPDATE:
		l.expectMore(l.peek(s.arg + 1))
		l.run(DictUpdate, 1, 0, Instr{C: l.look(s.arg + 1)})
	case bc.DICT_MERGE:
		l.expectMore(l.peek(s.arg + 1))
		l.run(DictMerge, 1, 0, Instr{C: l.look(s.arg + 1), J: int32(l.look(s.arg + 3 + int(flag(l.version >= bc.V313))))})
	case bc.UNPACK_SEQUENCE:
		l.unpack(s.arg, -1)
	case bc.UNPACK_EX:
		l.unpack(s.arg&0xff+1+s.arg>>8, s.arg&0xff)
	case bc.CONVERT_VALUE:
		l.format(s.arg, false)
	case bc.FORMAT_SIMPLE, bc.FORMAT_WITH_SPEC:
		l.format(0, s.op == bc.FORMAT_WITH_SPEC)

	case bc.JUMP_FORWARD, bc.JUMP_BACKWARD:
		l.goTo(s.target)
	case bc.JUMP_BACKWARD_NO_INTERRUPT:
		// Hostile code could loop on this jump alone, but a Send charges a step.
		if l.steps[s.target].op == bc.SEND {
			l.jump(Jump, s.target)
		} else {
			l.goTo(s.target)
		}
	case bc.POP_JUMP_IF_TRUE, bc.POP_JUMP_IF_FALSE:
		l.branchOnTruth(l.branchAt(l.at, s.op == bc.POP_JUMP_IF_TRUE))
	case bc.POP_JUMP_IF_NONE, bc.POP_JUMP_IF_NOT_NONE:
		l.branchOnNone(l.branchAt(l.at, s.op == bc.POP_JUMP_IF_NONE))
	case bc.GET_ITER:
		l.getIter()
	case bc.FOR_ITER:
		l.forIter()
	case bc.RETURN_CONST:
		l.pushConst(&l.consts[s.arg])
		l.doReturn()
	case bc.RETURN_VALUE:
		l.doReturn()

	case bc.CALL:
		l.call(s.arg, true, nil)
	case bc.CALL_KW:
		names := l.keywordNames(l.peek(1).constant)
		l.drop(1)
		l.call(s.arg, true, names)
	case bc.CALL_FUNCTION_EX:
		l.callUnpacked(s.arg&1, l.version >= bc.V311)
	case bc.CALL_INTRINSIC_1:
		l.intrinsic1(s.arg)
	case bc.CALL_INTRINSIC_2:
		l.intrinsic2(s.arg)
	case bc.MAKE_FUNCTION:
		l.run(MakeFunction, 1, 1, Instr{})
	case bc.SET_FUNCTION_ATTRIBUTE:
		l.run(SetFunctionAttr, 2, 1, Instr{C: Reg(s.arg)})
	case bc.LOAD_BUILD_CLASS:
		l.run(LoadBuildClass, 0, 1, Instr{})
	case bc.IMPORT_NAME:
		l.run(ImportName, 2, 1, with(Instr{}, name))
	case bc.IMPORT_FROM:
		l.run(ImportFrom, 0, 1, with(Instr{C: l.look(1)}, name))

	case bc.RAISE_VARARGS:
		l.raise(Raise, s.arg, Instr{})
	case bc.RERAISE:
		l.raise(Reraise, 1, Instr{N: uint16(min(s.arg, 1)), C: l.look(s.arg + 1)})
	case bc.PUSH_EXC_INFO:
		l.run(PushException, 1, 2, Instr{})
		l.peek(1).role, l.peek(2).role = Exception, Exception
	case bc.POP_EXCEPT:
		l.run(RestoreHandled, 0, 0, Instr{C: l.look(1)})
		l.drop(1)
	case bc.CHECK_EXC_MATCH:
		l.run(MatchException, 1, 1, Instr{C: l.look(2)})
	case bc.CHECK_EG_MATCH:
		l.run(MatchGroup, 2, 2, Instr{})
	case bc.BEFORE_WITH, bc.BEFORE_ASYNC_WITH:
		l.run(EnterWith, 1, 2, Instr{N: uint16(flag(s.op == bc.BEFORE_ASYNC_WITH))})
	case bc.WITH_EXCEPT_START:
		l.run(ExitWith, 0, 1, Instr{C: l.look(4), J: int32(l.look(1))})

	case bc.RETURN_GENERATOR:
		l.makeGenerator()
	case bc.YIELD_VALUE:
		l.yield()
	case bc.SEND:
		l.send()
	case bc.GET_YIELD_FROM_ITER:
		l.run(GetYieldFromIter, 1, 1, Instr{})
	case bc.GET_AWAITABLE:
		l.run(GetAwaitable, 1, 1, Instr{C: Reg(s.arg)})
	case bc.GET_AITER:
		l.run(GetAIter, 1, 1, Instr{})
		l.peek(1).role = Iterator
	case bc.GET_ANEXT:
		l.run(GetANext, 0, 1, Instr{C: l.look(1)})
	case bc.END_ASYNC_FOR:
		l.run(EndAsyncFor, 1, 0, Instr{})
		l.drop(1)
	case bc.CLEANUP_THROW:
		l.run(CleanupThrow, 1, 1, Instr{})
		l.swap(2)
		l.drop(1)
		*l.peek(2), l.settled = slot{reg: nowhere, constant: &object.None}, min(l.settled, l.index(2))

	case bc.GET_LEN:
		l.run(GetLen, 0, 1, Instr{C: l.look(1)})
	case bc.MATCH_SEQUENCE:
		l.run(MatchKind, 0, 1, Instr{C: l.look(1), J: int32(object.FlagSequence)})
	case bc.MATCH_MAPPING:
		l.run(MatchKind, 0, 1, Instr{C: l.look(1), J: int32(object.FlagMapping)})
	case bc.MATCH_KEYS:
		l.run(MatchKeys, 0, 1, Instr{C: l.look(2), J: int32(l.look(1))})
	case bc.MATCH_CLASS:
		l.run(MatchClass, 3, 1, Instr{C: Reg(s.arg)})
	default:
		l.refuse("is not an instruction that pitu runs")
	}
}

// cell returns the register of the cell that an instruction's argument names.
func (l *lowerer) cell(arg int) Reg { return l.checked(l.data.CellBase() + arg) }

// copy pushes the n'th slot again.
func (l *lowerer) copy(n int) {
	s := l.peek(n)
	switch s.kind {
	case null:
		l.pushNull()
		return
	case owned:
		s.kind = value
	}
	s.made = false
	l.push(slot{kind: s.kind, reg: s.reg, constant: s.constant})
}

// closure takes up the steps from the LOAD_CONST at i on, if they make a function
// of that constant and of so many cells from the stack.
func (l *lowerer) closure(i, cells int) bool {
	k := l.consts[l.steps[i].arg]
	if k.Type() != object.CodeType || object.Cast[object.Code](k).Data.Count(bc.Free) != cells {
		return false
	}
	code, attributes := object.Cast[object.Code](k), 8*min(cells, 1)
	next := func(op bc.Op, arg int) bool {
		i++
		s := l.foldable(i)
		return s != nil && s.op == op && (arg < 0 || s.arg == arg)
	}
	if l.version < bc.V311 {
		if !next(bc.LOAD_CONST, -1) {
			return false
		}
		if name := l.consts[l.steps[i].arg]; !name.IsExactStr() || !code.AdoptQualName(object.Cast[object.Str](name)) {
			return false
		}
	}
	if l.version < bc.V313 && !next(bc.MAKE_FUNCTION, attributes) ||
		l.version >= bc.V313 && (!next(bc.MAKE_FUNCTION, -1) || cells > 0 && !next(bc.SET_FUNCTION_ATTRIBUTE, attributes)) {
		return false
	}
	l.run(MakeClosure, cells, 1, with(Instr{}, code))
	l.peek(1).made, l.next = true, i+1
	return true
}

// forwardsKeywords reports whether the next steps load a variable, merge it into an empty
// dict and pass that on as **kwargs. The call copies what it needs, so the dict need not be made.
func (l *lowerer) forwardsKeywords() bool {
	load, merge, call := l.foldable(l.next), l.foldable(l.next+1), l.foldable(l.next+2)
	return load != nil && merge != nil && call != nil && (load.op == bc.LOAD_FAST || load.op == bc.LOAD_DEREF || load.op == bc.LOAD_GLOBAL) &&
		merge.op == bc.DICT_MERGE && merge.arg == 1 && call.op == bc.CALL_FUNCTION_EX && call.arg&1 != 0 && load.handler == l.steps[l.at].handler
}

// callUnpacked lowers f(*args, **kwargs). If paired, a NULL stands beside f.
func (l *lowerer) callUnpacked(hasKwargs int, paired bool) {
	operands := 1 + hasKwargs
	callee := operands + 1
	if paired && l.peek(callee).kind == null {
		callee++
	}
	l.run(CallUnpacked, operands, 1, Instr{C: l.look(callee)})
	p := &l.code[l.result]
	l.drop(2 + int(flag(paired)))
	p.A = l.top()
	l.pushHome(value)
}

func (l *lowerer) intrinsic1(number int) {
	switch number {
	case bc.IntrinsicPrint:
		l.run(PrintExpr, 1, 1, Instr{})
	case bc.IntrinsicImportStar:
		l.onNamespace(ImportStar, 1, 1, nil)
	case bc.IntrinsicStopIterationError:
		l.run(StopIterationError, 1, 1, Instr{})
	case bc.IntrinsicAsyncGenWrap: // a Yield that is not Delegating says the same
	case bc.IntrinsicUnaryPositive:
		l.unary(object.SlotPos)
	case bc.IntrinsicListToTuple:
		l.run(ListToTuple, 1, 1, Instr{N: uint16(flag(l.peek(1).made && !l.form.Literal))})
	default:
		l.run(TypeParameter, 1, 1, Instr{C: Reg(number)})
	}
}

func (l *lowerer) intrinsic2(number int) {
	switch number {
	case bc.IntrinsicPrepReraiseStar:
		l.run(MergeGroups, 2, 1, Instr{})
	case bc.IntrinsicSetFunctionTypeParams:
		l.run(SetTypeParams, 2, 1, Instr{})
	default:
		l.run(TypeParameter, 2, 1, Instr{C: Reg(number)})
	}
}
