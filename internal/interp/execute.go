package interp

import (
	"github.com/pitu/pitu/internal/arith"
	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

// slowPath returns the function that runs an instruction in full, whatever it has
// been rewritten to since, or nil if only the loop does.
func slowPath(op ir.Op) func(*thread, *ir.Instr, regs) (*ir.Instr, regs) {
	switch op {
	case ir.Exit, ir.Move, ir.Move2, ir.Const, ir.Clear, ir.Check, ir.Jump, ir.Loop, ir.JumpIfIs, ir.JumpIfIsK, ir.LoadCell, ir.StoreCell:
		return nil
	case ir.JumpIfTrue, ir.JumpIfFalse:
		return (*thread).jumpOnTruth
	case ir.CompareJump, ir.CompareJumpK:
		return (*thread).compareJump
	case ir.Contains:
		return (*thread).contains
	case ir.GetItem, ir.GetItemK:
		return (*thread).getItem
	case ir.SetItem:
		return (*thread).setItem
	case ir.LoadGlobal, ir.CachedGlobal, ir.CachedBuiltin:
		return (*thread).loadGlobal
	case ir.StoreGlobal, ir.CachedStoreGlobal:
		return (*thread).storeGlobal
	case ir.LoadAttr, ir.LoadMethod:
		return (*thread).loadAttr
	case ir.InlineAttr, ir.CachedAttr, ir.CachedMethod:
		return (*thread).cachedAttr
	case ir.StoreAttr, ir.InlineStore, ir.InlineAdd, ir.CachedStore:
		return (*thread).storeAttr
	case ir.Call, ir.CallMethod, ir.CallGeneral, ir.CallLen:
		return (*thread).call
	case ir.CallAppend:
		return (*thread).callAppend
	case ir.Return, ir.ReturnK:
		return (*thread).leave
	case ir.GetIter:
		return (*thread).getIter
	case ir.ForIter:
		return (*thread).forIter
	case ir.ForIterPair:
		return (*thread).forIterPair
	case ir.Unpack2, ir.Unpack:
		return (*thread).unpack
	case ir.Yield:
		return (*thread).yield
	case ir.BuildTuple:
		return (*thread).buildTuple
	case ir.ListAppend:
		return (*thread).listAppend
	case ir.GetSlice:
		return (*thread).slice
	case ir.BuildString:
		return (*thread).joinParts
	case ir.Run:
		return (*thread).runRoutine
	}
	if op >= ir.Add && op <= ir.BinaryK {
		return (*thread).binary
	}
	return (*thread).execute
}

// execute runs an instruction for which the loop has no case.
func (t *thread) execute(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	t.save(pc)
	switch pc.Op {
	case ir.Unary:
		return t.finish(t.unary(object.Slot(pc.Sub), *r.at(pc.B)))
	case ir.Truth:
		truth, err := t.Truth(*r.at(pc.B))
		return t.finish(object.Bool(truth != (pc.Sub != 0)), err)
	case ir.Compare:
		if pc.N == 0 {
			return t.finish(t.Compare(object.CompareOp(pc.Sub), *r.at(pc.B), *r.at(pc.C)))
		}
		truth, err := t.CompareBool(object.CompareOp(pc.Sub), *r.at(pc.B), *r.at(pc.C))
		return t.finish(object.Bool(truth), err)
	case ir.Is:
		return t.finish(object.Bool((*r.at(pc.B) == *r.at(pc.C)) != (pc.Sub != 0)), nil)
	case ir.GetSlice:
		return t.slice(pc, r)
	case ir.LoadGlobal:
		return t.loadGlobal(pc, r)
	case ir.StoreGlobal:
		return t.storeGlobal(pc, r)
	case ir.LoadAttr, ir.LoadMethod:
		return t.loadAttr(pc, r)
	case ir.StoreAttr:
		return t.storeAttr(pc, r)
	case ir.CachedStore:
		return t.cachedStore(pc, r)
	case ir.LoadSuper:
		return t.loadSuper(pc, r)
	case ir.GetIter:
		return t.getIter(pc, r)
	case ir.DropIter:
		return t.proceed(t.closeOwned(*r.at(pc.B)))
	case ir.Unpack:
		return t.unpack(pc, r)
	case ir.MakeGenerator:
		return t.makeGenerator(pc, r)
	case ir.Send:
		return t.send(pc, r)
	case ir.BuildList:
		return t.finish(t.NewListWithRoom(r.window(pc.B, int(pc.K)), int(pc.N)).Value(), nil)
	case ir.BuildString:
		return t.joinParts(pc, r)
	case ir.Format:
		return t.finish(t.format(pc, r))
	case ir.Observe:
		return t.observe(pc, r)
	case ir.Switch:
		return t.switchForm(pc, r)
	case ir.Run:
		return t.runRoutine(pc, r)
	}
	return t.fail(t.Raise(object.SystemError, "unknown register instruction %d", pc.Op))
}

func (t *thread) pollAndJump(pc *ir.Instr, _ regs) (*ir.Instr, regs) {
	t.save(pc)
	if err := t.poll(); err != nil {
		return t.fail(err)
	}
	pc, r := t.here()
	return pc.Target(), r
}

func (t *thread) jumpOnTruth(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	t.save(pc)
	truth, err := t.Truth(*r.at(pc.B))
	return t.branch(truth == (pc.Op == ir.JumpIfTrue), err)
}

// second returns an instruction's right operand.
func second(pc *ir.Instr, r regs) object.Value {
	if pc.P != nil {
		return *pc.Const()
	}
	return *r.at(pc.C)
}

func (t *thread) compareJump(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	t.save(pc)
	truth, err := t.CompareBool(object.CompareOp(pc.Sub), *r.at(pc.B), second(pc, r))
	return t.branch(truth == (pc.N&ir.Jumps != 0), err)
}

func (t *thread) contains(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	t.save(pc)
	found, err := t.Contains(*r.at(pc.C), *r.at(pc.B))
	return t.finish(object.Bool(found != (pc.Sub != 0)), err)
}

// exactFloat returns a float, or an int that is one exactly.
func exactFloat(v object.Value) (float64, bool) {
	if v.IsInt() {
		return float64(v.Int()), uint64(v.Int()+1<<53) <= 1<<54
	}
	return v.Float(), v.IsFloat()
}

// mixedArithmetic does the commonest operations on a float and an int.
func mixedArithmetic(op object.BinaryOp, a, b object.Value) (float64, bool) {
	x, okX := exactFloat(a)
	y, okY := exactFloat(b)
	switch {
	case !okX || !okY:
	case op == object.TrueDiv:
		return x / y, y != 0
	case a.IsInt() && b.IsInt():
	case op == object.Add:
		return x + y, true
	case op == object.Sub:
		return x - y, true
	case op == object.Mul:
		return x * y, true
	case op == object.Mod && y != 0:
		return arith.FloatMod(x, y), true
	case op == object.FloorDiv && y != 0:
		quotient, _ := arith.FloatDivMod(x, y)
		return quotient, true
	}
	return 0, false
}

// operands returns those of an arithmetic instruction, left first.
func operands(pc *ir.Instr, r regs) (a, b object.Value) {
	if a, b = *r.at(pc.B), second(pc, r); pc.Sub&ir.Swapped != 0 {
		return b, a
	}
	return a, b
}

func (t *thread) binary(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	a, b := operands(pc, r)
	op := pc.Operator()
	if a.IsScalar() && b.IsScalar() {
		if f, ok := mixedArithmetic(op, a, b); ok {
			r.at(pc.A).SetFloat(f)
			return pc.Next(), r
		}
		if n := uint64(b.Int()); a.IsInt() && b.IsInt() && n < 64 {
			if op == object.RShift {
				r.at(pc.A).SetInt(a.Int() >> n)
				return pc.Next(), r
			}
			if op == object.LShift && a.Int()<<n>>n == a.Int() {
				r.at(pc.A).SetInt(a.Int() << n)
				return pc.Next(), r
			}
		}
	}
	if t.save(pc); a.Type().IsHeap() && pc.Sub&ir.Swapped == 0 {
		if method := t.OperatorFunction(op, pc.Sub&ir.InPlace != 0, a.Type(), b.Type()); !method.IsNil() {
			return t.descend(object.Cast[object.Function](method), a, []object.Value{b}, nil, operator)
		}
	}
	switch {
	case a.Type() == object.IntType && b.Type() == object.IntType && op != object.Pow && op != object.MatMul:
		return t.finish(t.IntBinary(op, a, b))
	case op == object.Add && a.IsExactStr() && b.IsExactStr():
		return t.finish(strResult(t.Concat(object.Cast[object.Str](a), object.Cast[object.Str](b))))
	case op == object.Add && (a.IsExactTuple() || a.IsExactList() && pc.Sub&ir.InPlace == 0) && b.Shape() == a.Shape():
		return t.finish(t.ConcatSequences(a, b))
	case op == object.Mul && b.IsInt() && (a.IsExactTuple() || a.IsExactList() && pc.Sub&ir.InPlace == 0):
		return t.finish(t.RepeatSequence(a, b))
	case op == object.Mul && b.IsInt() && (a.IsExactStr() || a.Type() == object.BytesType):
		return t.finish(t.RepeatText(a, b))
	case pc.Sub&ir.InPlace != 0:
		return t.finish(t.InPlace(op, a, b))
	}
	return t.finish(t.Binary(op, a, b))
}

func strResult(s *object.Str, err error) (object.Value, error) { return object.OrNone(s), err }

func (t *thread) unary(slot object.Slot, v object.Value) (object.Value, error) {
	switch {
	case slot == object.SlotNeg && v.IsFloat():
		return object.Float(-v.Float()), nil
	case slot == object.SlotNeg && v.IsInt() && v.Int() != -1<<63:
		return object.Int(-v.Int()), nil
	}
	return t.Unary(slot, v)
}

func (t *thread) getItem(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	t.save(pc)
	v, key := *r.at(pc.B), second(pc, r)
	switch {
	case v.IsExactDict():
		item, err := object.Cast[object.Dict](v).Get(&t.Thread, key)
		if item.IsNil() && err == nil {
			err = t.RaiseKeyError(key)
		}
		return t.finish(item, err)
	case v.IsExactStr() && key.IsInt():
		if s := object.Cast[object.Str](v); uint64(key.Int()) < uint64(s.Len()) {
			return t.finish(s.At(&t.Thread, int(key.Int())).Value(), nil)
		}
	case v.Type().IsHeap():
		if method := t.Special(v.Type(), object.SlotGetItem); !method.IsNil() && method.IsFunction() {
			return t.descend(object.Cast[object.Function](method), v, []object.Value{key}, nil, 0)
		}
	}
	return t.finish(t.GetItem(v, key))
}

func (t *thread) setItem(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	t.save(pc)
	v, key, x := *r.at(pc.B), *r.at(pc.C), *r.at(pc.A)
	if v.IsExactDict() {
		return t.proceed(object.Cast[object.Dict](v).Set(&t.Thread, key, x))
	}
	if method := t.Special(v.Type(), object.SlotSetItem); !method.IsNil() && method.IsFunction() {
		return t.descend(object.Cast[object.Function](method), v, []object.Value{key, x}, nil, discarded)
	}
	return t.proceed(t.SetItem(v, key, x))
}

func (t *thread) buildTuple(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	*r.at(pc.A) = t.NewTuple(r.window(pc.B, int(pc.K))...).Value()
	return pc.Next(), r
}

func (t *thread) listAppend(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	t.save(pc)
	list, ok := object.AsList(*r.at(pc.B))
	if !ok {
		return t.fail(t.badOperand("a list", *r.at(pc.B)))
	}
	if pc.Sub != 0 && len(list.Items) <= 4 {
		if err := list.Expect(&t.Thread, 1+itemsLeft(r.at(pc.B+ir.RegSize))); err != nil {
			return t.fail(err)
		}
	}
	return t.proceed(list.Append(&t.Thread, *r.at(pc.C)))
}

// badOperand reports what only hand-made bytecode can cause.
func (t *thread) badOperand(want string, got object.Value) error {
	return t.Raise(object.SystemError, "bad bytecode: expected %s, got %s", want, got.TypeName())
}

func (t *thread) joinParts(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	t.save(pc)
	return t.finish(t.buildString(r.window(pc.B, int(pc.K))))
}

func (t *thread) buildString(parts []object.Value) (object.Value, error) {
	ints := false
	for i, part := range parts {
		if ints = ints || part.IsInt(); !part.IsInt() && part.Shape().Kind != object.KindStr {
			return object.Value{}, t.Raise(object.TypeError, "sequence item %d: expected str instance, %s found", i, part.TypeName())
		}
	}
	if ints {
		return strResult(t.ConcatWithInts(parts))
	}
	return strResult(t.ConcatStrs(parts))
}

func (t *thread) format(pc *ir.Instr, r regs) (v object.Value, err error) {
	switch v = *r.at(pc.B); pc.Sub {
	case 0:
		if pc.K == ir.KeepsInt && v.IsInt() {
			return v, nil
		}
	case 1:
		v, err = strResult(t.Str(v))
	case 2:
		v, err = strResult(t.Repr(v))
	case 3:
		v, err = strResult(t.ASCII(v))
	}
	if err != nil || pc.Sub != 0 && pc.N == 0 {
		return v, err
	}
	spec, ok := object.EmptyStr, true
	if pc.N != 0 {
		if spec, ok = object.AsStr(*r.at(pc.C)); !ok {
			return object.Value{}, t.badOperand("a format", *r.at(pc.C))
		}
	}
	return strResult(t.Format(v, spec))
}
