package ir

import "github.com/pitu/pitu/internal/object"

// checked returns a variable's register, after a check unless it is known to be bound.
func (l *lowerer) checked(i int) Reg {
	if !l.bound.has(i) {
		l.emit(Instr{Op: Check, B: variable(i)})
		l.bound.add(i)
	}
	return variable(i)
}

func (l *lowerer) storeFast(i int) {
	to, top := variable(i), l.peek(1)
	switch {
	case top.kind == unknown:
		l.refuse("may get no value")
	case l.canRedirect(to):
		l.code[l.result].A, l.departure = to, nil
	case top.reg != to:
		l.vacate(to, l.index(1))
		switch {
		case top.kind == null:
			l.emitSafe(Instr{Op: Clear, A: to})
		case top.reg == nowhere:
			l.emitSafe(with(Instr{Op: Const, A: to}, top.constant))
		default:
			l.move(to, top.reg)
		}
	}
	if l.bound.add(i); top.kind > owned {
		l.bound.remove(i)
	}
	l.result = -1
	l.drop(1)
}

// canRedirect reports whether the last instruction made the top of the stack, and
// could write it straight to a variable.
func (l *lowerer) canRedirect(to Reg) bool {
	top := l.peek(1)
	if l.form.Literal || l.result < 0 || l.result != len(l.code)-1 || l.code[l.result].A != top.reg || top.reg != l.home(l.index(1)) {
		return false
	}
	for _, s := range l.stack[min(l.settled, l.index(1)):l.index(1)] {
		if s.reg == to || s.reg == top.reg {
			return false
		}
	}
	return true
}

func (l *lowerer) clearFast(i int) {
	l.vacate(variable(i), len(l.stack))
	l.emitSafe(Instr{Op: Clear, A: variable(i)})
	l.bound.remove(i)
}

// makeCell replaces a variable with a cell that holds the variable from.
func (l *lowerer) makeCell(i, from int) {
	l.window(0)
	l.emit(Instr{Op: Run, Sub: uint8(MakeCell), A: variable(i), B: l.top(), C: variable(from)})
	l.bound.add(i)
}

func (l *lowerer) copyFreeVars(count int) {
	first := len(l.data.Locals) - count
	l.run(CopyFreeVars, 0, 0, Instr{C: variable(first), J: int32(count)})
	for i := range count {
		l.bound.add(first + i)
	}
}

func (l *lowerer) loadGlobal(name int) {
	l.take(0)
	l.produce(Instr{Op: LoadGlobal, C: Reg(name)})
}

func (l *lowerer) storeGlobal(name int) {
	l.emit(Instr{Op: StoreGlobal, B: l.take(1)[0], C: Reg(name)})
}

// onNamespace emits a routine that uses the local namespace.
func (l *lowerer) onNamespace(routine Routine, operands, results int, name *object.Str) {
	l.form.UsesNamespace = true
	l.run(routine, operands, results, with(Instr{C: l.form.Namespace}, name))
}

func (l *lowerer) loadAttr(name int, method bool) {
	in := with(Instr{Op: LoadAttr}, l.form.Names[name])
	if !method {
		in.B = l.take(1)[0]
		l.produce(in)
		return
	}
	l.vacate(l.top(), l.index(1))
	in.Op, in.B = LoadMethod, l.take(1)[0]
	if l.form.Literal {
		in.N = 1 // as if it had run before: a first run binds the method, and a watcher would see that
	}
	l.produceMethod(in)
}

// loadSuper takes LOAD_SUPER_ATTR's flags: 1 for a method, 2 if super had arguments.
func (l *lowerer) loadSuper(name *object.Str, flags int) {
	in := with(Instr{Op: LoadSuper, Sub: uint8(flags & 1), N: uint16(flags & 2), B: l.window(3)}, name)
	if in.Sub == CallsMethod {
		l.produceMethod(in)
	} else {
		l.produce(in)
	}
}

// produceMethod emits an instruction that leaves a callable, and self or nil.
func (l *lowerer) produceMethod(in Instr) {
	in.A = l.top()
	l.emit(in)
	l.pushHome(value)
	l.pushHome(maybeNull)
	l.peek(1).role = SelfOrNull
}

// run emits a routine, with the other fields of in. A routine with several
// results leaves them where its operands began.
func (l *lowerer) run(routine Routine, operands, results int, in Instr) {
	in.Op, in.Sub, in.K, in.B = Run, uint8(routine), int32(operands), l.window(operands)
	if results == 1 {
		l.produce(in)
		return
	}
	in.A = in.B + Reg(results-1)*RegSize // where a call that it makes leaves the last
	if results == 0 {
		in.A = l.form.Stack - RegSize
	}
	l.emit(in)
	for range results {
		l.pushHome(value)
	}
}
