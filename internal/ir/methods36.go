package ir

import bc "github.com/pitu/pitu/internal/bytecode"

// pairMethods gives 3.6 the LOAD_METHOD and CALL_METHOD that it lacks, so that a
// call makes no bound method. It follows each attribute through straight-line
// code to a call of it. A pair takes a slot more than 3.6 allowed for.
func (l *lowerer) pairMethods() {
	type entry struct {
		step  int // that pushed it
		attrs int // how many of the entries up to this one are attributes
	}
	var stack []entry // the top of the value stack, as far as it is known
	for i := range l.steps {
		s := &l.steps[i]
		operands, known := expressionOperands(*s)
		if s.label || !known {
			stack = stack[:0]
		}
		if !known {
			continue
		}
		base := len(stack) - operands
		if s.op == bc.CALL_FUNCTION && base >= 0 && l.steps[stack[base].step].op == bc.LOAD_ATTR {
			l.steps[stack[base].step].op, s.op = bc.LOAD_METHOD, bc.CALL_METHOD
			l.stackSize = max(l.stackSize, l.data.StackSize+stack[base].attrs)
		}
		result := entry{i, int(flag(s.op == bc.LOAD_ATTR))}
		if base > 0 {
			result.attrs += stack[base-1].attrs
		}
		stack = append(stack[:max(base, 0)], result)
	}
}

// expressionOperands returns how many values a step pops, if it then pushes one and goes on to the next.
func expressionOperands(s step) (count int, known bool) {
	switch s.op {
	case bc.LOAD_CONST, bc.LOAD_FAST, bc.LOAD_DEREF, bc.LOAD_GLOBAL, bc.LOAD_NAME:
		return 0, true
	case bc.LOAD_ATTR, bc.GET_ITER, bc.UNARY_NEGATIVE, bc.UNARY_NOT, bc.UNARY_INVERT:
		return 1, true
	case bc.BINARY_OP, bc.BINARY_SUBSCR, bc.COMPARE_OP, bc.CONTAINS_OP, bc.IS_OP:
		return 2, true
	case bc.BUILD_TUPLE, bc.BUILD_LIST, bc.BUILD_SET, bc.BUILD_STRING, bc.BUILD_SLICE, bc.BUILD_MAP, bc.BUILD_CONST_KEY_MAP,
		bc.FORMAT_VALUE, bc.MAKE_FUNCTION, bc.CALL_FUNCTION, bc.CALL_FUNCTION_KW:
		return 1 - bc.StackEffect(bc.V36, s.op, s.arg, false), true
	}
	return 0, false
}

// loadBound fills a pair with the bound method that a watcher expects of 3.6, and nil.
func (l *lowerer) loadBound(name int) {
	l.loadAttr(name, false)
	l.emitSafe(Instr{Op: Clear, A: l.top()})
	l.pushHome(maybeNull)
	l.peek(1).role = SelfOrNull
}
