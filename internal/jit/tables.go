package jit

// The routines that search dicts and sets, and add to them.

import (
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// search holds the ends of a search.
type search struct{ found, absent, unsure Label }

func (w *routineWriter) newSearch() search { return search{w.NewLabel(), w.NewLabel(), w.NewLabel()} }

// match compares the key with that of the entry in T0, and falls through if they differ.
func (w *routineWriter) match(s search, spare Reg) {
	otherHash, differs := w.NewLabel(), w.NewLabel()
	w.Load(spare, At(T0, 0))
	w.OpMem(Cmp, T2, At(T0, number))
	w.JumpIf(NotEqual, otherHash)
	w.Op(Cmp, spare, T1)
	w.JumpIf(Equal, s.found)
	w.Test(spare, spare)
	w.JumpIf(Equal, differs)
	w.Load(spare, At(spare, 0))
	w.OpMem(Cmp, spare, At(T1, 0))
	w.JumpIf(NotEqual, s.unsure)
	isStr := w.NewLabel()
	w.OpConst(Cmp, spare, addressOf(shapeOf(object.StrType)))
	w.JumpIf(Equal, isStr)
	w.OpConst(Cmp, spare, addressOf(shapeOf(object.TupleType)))
	w.JumpIf(NotEqual, s.unsure)
	w.Move(spare, T0)
	w.Load(T0, At(T0, 0))
	w.Call(w.LabelAt(w.sameTuples))
	w.Move(T0, spare)
	w.JumpIf(Equal, s.found)
	w.Jump(s.unsure)

	w.Bind(isStr)
	w.MemOpConst(Cmp, 8, At(T1, object.OffsetText+length), maxComparedBytes)
	w.JumpIf(Above, s.unsure)
	w.Push(T0)
	w.Push(T1)
	w.Push(T2)
	w.Load(T0, At(T0, 0))
	w.Call(w.LabelAt(w.compareStrs))
	w.Test(T0, T0)
	w.Pop(T2)
	w.Pop(T1)
	w.Pop(T0)
	w.JumpIf(Equal, s.found)
	w.Jump(differs)

	w.Bind(otherHash)
	w.OpConst(Cmp, spare, floatTag) // a float keeps no hash, and may equal an int
	w.JumpIf(Equal, s.unsure)
	w.Bind(differs)
}

func (w *routineWriter) end(s search) {
	w.Bind(s.absent)
	w.Const(T0, 0)
	w.Bind(s.found)
	w.restore()
	w.Bind(s.unsure)
	w.Const(T0, 1<<64-1)
	w.restore()
}

// nextProbe moves on as both tables do.
func (w *routineWriter) nextProbe(at, perturb Reg) {
	w.ShiftConst(RightUnsigned, perturb, object.PerturbShift)
	w.Address(at, Indexed(at, at, 4).Plus(1))
	w.Op(Add, at, perturb)
}

// storeKey ends a search by putting the key in the entry in T0.
func (w *routineWriter) storeKey(s search) {
	w.Store(At(T0, 0), T1)
	w.Store(At(T0, number), T2)
	w.Jump(s.found)
}

// requireRoom goes to otherwise unless a key can simply be added to a dict.
func (w *routineWriter) requireRoom(dict Reg, otherwise Label) {
	w.MemOpConst(Cmp, 4, At(dict, object.OffsetDictRoom), 0)
	w.JumpIf(Equal, otherwise)
	w.MemOpConst(Cmp, 8, At(dict, object.OffsetDictStamp), 0)
	w.JumpIf(NotEqual, otherwise)
}

func (w *routineWriter) emitFindInDict(adds bool) {
	var dict, spare, at, perturb, tag Reg
	w.save(&dict, &spare, &at, &perturb, &tag)
	s, unindexed := w.newSearch(), w.NewLabel()
	vacant, atEnd := s.absent, s.absent
	if adds {
		vacant, atEnd = w.NewLabel(), w.NewLabel()
	}
	w.Move(dict, T0)
	w.LoadUint32(spare, At(dict, object.OffsetDictMask))
	w.Test(spare, spare)
	w.JumpIf(Equal, unindexed)
	w.Const(tag, object.DictTagFactor)
	w.Mul(tag, T2)
	w.ShiftConst(RightUnsigned, tag, 32)
	w.Op(Or, tag, spare)
	w.Op(Xor, tag, spare)
	w.Move(at, T2)
	w.Move(perturb, T2)
	probe := w.here()
	w.LoadUint32(T0, At(dict, object.OffsetDictMask))
	w.Op(And, T0, at)
	w.Load(spare, At(dict, object.OffsetDictSlots))
	w.LoadUint32(T0, Indexed(spare, T0, 4))
	w.Test(T0, T0)
	w.JumpIf(Equal, vacant)
	w.nextProbe(at, perturb)
	w.Op(Xor, T0, tag)
	w.OpConst(Sub, T0, 1)
	w.OpMem(Cmp, T0, At(dict, object.OffsetEntries+length))
	w.JumpIf(AboveOrEqual, probe)
	w.MulConst(T0, T0, int32(object.DictEntrySize))
	w.OpMem(Add, T0, At(dict, object.OffsetEntries))
	w.match(s, spare)
	w.Jump(probe)

	w.Bind(unindexed)
	w.Load(T0, At(dict, object.OffsetEntries))
	w.Load(at, At(dict, object.OffsetEntries+length))
	scan := w.here()
	w.OpConst(Sub, at, 1)
	w.JumpIf(Negative, atEnd)
	w.match(s, spare)
	w.OpConst(Add, T0, int64(object.DictEntrySize))
	if w.Jump(scan); adds {
		w.Bind(vacant)
		w.requireRoom(dict, s.unsure)
		w.LoadUint32(T0, At(dict, object.OffsetDictMask))
		w.Op(And, at, T0)
		w.Load(T0, At(dict, object.OffsetEntries+length))
		w.OpConst(Add, T0, 1)
		w.Op(Or, T0, tag)
		w.StoreSized(4, Indexed(spare, at, 4), T0)
		w.Bind(atEnd)
		w.requireRoom(dict, s.unsure)
		w.MemOpConst(Sub, 4, At(dict, object.OffsetDictRoom), 1)
		w.MemOpConst(Add, 4, At(dict, object.OffsetDictUsed), 1)
		w.Load(T0, At(dict, object.OffsetEntries+length))
		w.MemOpConst(Add, 8, At(dict, object.OffsetEntries+length), 1)
		w.MulConst(T0, T0, int32(object.DictEntrySize))
		w.OpMem(Add, T0, At(dict, object.OffsetEntries))
		w.StoreConst(8, At(T0, object.ValueSize), 0)
		w.storeKey(s)
	}
	w.end(s)
}

func (w *routineWriter) emitFindInSet(adds bool) {
	var set, spare, at, perturb, run Reg
	w.save(&set, &spare, &at, &perturb, &run)
	s := w.newSearch()
	w.Move(set, T0)
	noTable, vacant := s.absent, s.absent
	if adds {
		noTable, vacant = s.unsure, w.NewLabel()
	}
	w.MemOpConst(Cmp, 8, At(set, object.OffsetSetSlots+length), 0)
	w.JumpIf(Equal, noTable)
	w.Move(at, T2)
	w.Move(perturb, T2)
	probe := w.here()
	w.Load(spare, At(set, object.OffsetSetSlots+length))
	w.Address(T0, At(spare, -1))
	w.Op(And, at, T0)
	w.Op(Sub, spare, at)
	w.Const(run, object.SetRun)
	w.Const(T0, 1)
	w.Op(Cmp, spare, run)
	w.MoveIf(Below, run, T0)
	w.MulConst(T0, at, int32(object.ValueSize))
	w.OpMem(Add, T0, At(set, object.OffsetSetSlots))
	neighbour := w.here()
	w.Load(spare, At(T0, 0))
	w.OpMem(Or, spare, At(T0, number))
	w.JumpIf(Equal, vacant)
	w.match(s, spare)
	w.OpConst(Add, T0, int64(object.ValueSize))
	w.OpConst(Sub, run, 1)
	w.JumpIf(NotEqual, neighbour)
	w.nextProbe(at, perturb)
	if w.Jump(probe); adds {
		scanned := w.NewLabel()
		w.Bind(vacant)
		w.LoadUint32(at, At(set, object.OffsetSetFill))
		w.LoadUint32(spare, At(set, object.OffsetSetUsed))
		w.Op(Cmp, at, spare)
		w.JumpIf(NotEqual, s.unsure) // the key may belong in a tombstone's place
		w.Address(at, Indexed(at, at, 4).Plus(5+3))
		w.Load(spare, At(set, object.OffsetSetSlots+length))
		w.Address(spare, Indexed(spare, spare, 2))
		w.Op(Cmp, at, spare)
		w.JumpIf(AboveOrEqual, s.unsure) // the table would be three fifths full
		w.MemOpConst(Cmp, 1, At(set, object.OffsetSetUnscanned), 0)
		w.JumpIf(Equal, scanned)
		w.OpConst(Cmp, T1, intTag)
		w.JumpIf(NotEqual, s.unsure)
		w.Bind(scanned)
		w.MemOpConst(Add, 4, At(set, object.OffsetSetFill), 1)
		w.MemOpConst(Add, 4, At(set, object.OffsetSetUsed), 1)
		w.storeKey(s)
	}
	w.end(s)
}
