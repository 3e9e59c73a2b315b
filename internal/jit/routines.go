package jit

import (
	"math/bits"

	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// routines has the offsets of the code that all forms share. A routine overwrites only the temporaries.
type routines struct {
	callHelper int // holds the address of the way to a helper

	moveLodgers int
	// compareStrs returns in T0 a number with the sign of the str in T0 less that in T1.
	compareStrs int
	// These search the table in T0 for the key whose words are T1 and T2. They return
	// the address of its entry, 0 if it is absent, or -1 if only Go code can tell.
	findInDict, findInSet int
	// These are the same, but add a key that is absent if there is room, with a nil value.
	placeInDict, placeInSet int
	// hashTuple puts in T2 the hash of the tuple in T1, or -1 if only Go code can work that out.
	hashTuple int
	// These set Equal if they have an answer, which is in T1. compareItems orders the sequences in T0 and T1 as
	// compareStrs would. findInItems gives 1 if the one in T0 has the value whose words are T1 and T2, and else 0.
	compareItems, findInItems int
	// joinStrs fills the blank str in T2 with those in T0 and T1. hashStr works out the hash of the one in T1, into T2.
	joinStrs, hashStr int
	// sameTuples sets Equal if the items of the tuples in T0 and T1 are identical, and overwrites nothing.
	sameTuples int
}

// routineWriter lends a routine the registers that it saves.
type routineWriter struct {
	*Assembler
	routines
	saved []Reg
}

func emitRoutines(a *Assembler, layout *Layout) routines {
	w := routineWriter{Assembler: a}
	a.Const(T1, noEntry)
	a.Return()
	w.callHelper = a.Offset()
	a.Word(uint64(callHelperAddress()))
	w.moveLodgers = a.Offset()
	w.emitMoveLodgers(layout)
	w.compareStrs = a.Offset()
	w.emitCompareStrs()
	w.joinStrs = a.Offset()
	w.emitJoinStrs()
	w.hashStr = a.Offset()
	w.emitHashStr()
	w.hashTuple = a.Offset()
	w.emitHashTuple()
	w.sameTuples = a.Offset()
	w.emitSameTuples()
	w.compareItems = a.Offset()
	w.emitCompareItems()
	w.findInItems = a.Offset()
	w.emitFindInItems()
	w.findInDict = a.Offset()
	w.emitFindInDict(false)
	w.placeInDict = a.Offset()
	w.emitFindInDict(true)
	w.findInSet = a.Offset()
	w.emitFindInSet(false)
	w.placeInSet = a.Offset()
	w.emitFindInSet(true)
	return w.routines
}

func (w *routineWriter) save(regs ...*Reg) {
	w.saved = nil
	for set := Integers; len(w.saved) < len(regs); set &= set - 1 {
		r := Reg(bits.TrailingZeros32(set))
		*regs[len(w.saved)], w.saved = r, append(w.saved, r)
		w.Push(r)
	}
}

func (w *routineWriter) restore() {
	for i := range w.saved {
		w.Pop(w.saved[len(w.saved)-1-i])
	}
	w.Return()
}

func (w *routineWriter) here() Label { return w.LabelAt(w.Offset()) }

func (w *routineWriter) emitCompareStrs() {
	var a, b, left, tie Reg
	w.save(&a, &b, &left, &tie)
	w.Load(a, At(T0, object.OffsetText))
	w.Load(b, At(T1, object.OffsetText))
	w.Load(left, At(T0, object.OffsetText+length))
	w.Load(T2, At(T1, object.OffsetText+length))
	w.Move(tie, left)
	w.Op(Sub, tie, T2)
	w.MoveIf(Greater, left, T2)
	bytes, done := w.NewLabel(), w.NewLabel()
	advance := func(n int64, to Label) {
		w.OpConst(Add, a, n)
		w.OpConst(Add, b, n)
		w.OpConst(Sub, left, n)
		w.Jump(to)
	}
	words := w.here()
	w.OpConst(Cmp, left, 8)
	w.JumpIf(Below, bytes)
	w.Load(T0, At(a, 0))
	w.OpMem(Cmp, T0, At(b, 0))
	w.JumpIf(NotEqual, bytes)
	advance(8, words)

	w.Bind(bytes)
	w.Move(T0, tie)
	w.Test(left, left)
	w.JumpIf(Equal, done)
	w.LoadByte(T0, At(a, 0))
	w.LoadByte(T1, At(b, 0))
	w.Op(Sub, T0, T1)
	w.JumpIf(NotEqual, done)
	advance(1, bytes)
	w.Bind(done)
	w.restore()
}

// checkIntHash goes to otherwise unless the int in a register is its own hash, as all
// are but -1 and huge ones. It overwrites T0.
func checkIntHash(a *Assembler, n Reg, otherwise Label) {
	a.Move(T0, n)
	a.ShiftConst(Right, T0, 60)
	a.OpConst(Add, T0, 1)
	a.OpConst(Cmp, T0, 1)
	a.JumpIf(Above, otherwise)
	a.OpConst(Cmp, n, -1)
	a.JumpIf(Equal, otherwise)
}

// maxKeyItems bounds the tuples that machine code hashes, compares or searches. Longer ones cost steps.
const maxKeyItems = 7

func (w *routineWriter) emitHashTuple() {
	var item, left, hash Reg
	w.save(&item, &left, &hash)
	unsure, isStr, mix, done := w.NewLabel(), w.NewLabel(), w.NewLabel(), w.NewLabel()
	w.Load(item, At(T1, object.OffsetItems))
	w.Load(left, At(T1, object.OffsetItems+length))
	w.OpConst(Cmp, left, maxKeyItems)
	w.JumpIf(Above, unsure)
	w.Const(T2, object.TupleHashStart)
	next := w.here()
	w.OpConst(Sub, left, 1)
	w.JumpIf(Negative, done)
	w.MemOpConst(Cmp, 8, At(item, 0), intTag)
	w.JumpIf(NotEqual, isStr)
	w.Load(hash, At(item, number))
	checkIntHash(w.Assembler, hash, unsure)
	w.Bind(mix)
	w.Const(T0, object.TupleHashItem)
	w.Mul(hash, T0)
	w.Op(Add, T2, hash)
	w.ShiftConst(RotateLeft, T2, object.TupleHashTurn)
	w.Const(T0, object.TupleHashRound)
	w.Mul(T2, T0)
	w.OpConst(Add, item, int64(object.ValueSize))
	w.Jump(next)

	w.Bind(isStr)
	w.Load(hash, At(item, 0))
	w.MemOpConst(Cmp, 8, At(hash, 0), addressOf(shapeOf(object.StrType)))
	w.JumpIf(NotEqual, unsure)
	w.Load(hash, At(hash, object.OffsetStrHash))
	w.Test(hash, hash)
	w.JumpIf(NotEqual, mix)
	w.Bind(unsure)
	w.Const(T2, 1<<64-1)
	w.restore()

	w.Bind(done)
	w.Const(T0, object.TupleHashLength)
	w.OpMem(Xor, T0, At(T1, object.OffsetItems+length))
	w.Op(Add, T2, T0)
	w.restore()
}

func (w *routineWriter) emitSameTuples() {
	var a, b, at, word Reg
	w.save(&a, &b, &at, &word)
	done := w.NewLabel()
	w.Load(at, At(T0, object.OffsetItems+length))
	w.OpMem(Cmp, at, At(T1, object.OffsetItems+length))
	w.JumpIf(NotEqual, done)
	w.Load(a, At(T0, object.OffsetItems))
	w.Load(b, At(T1, object.OffsetItems))
	w.Op(Add, at, at)
	next := w.here()
	w.JumpIf(Equal, done)
	w.Load(word, Indexed(a, at, 8).Plus(-8))
	w.OpMem(Cmp, word, Indexed(b, at, 8).Plus(-8))
	w.JumpIf(NotEqual, done)
	w.OpConst(Sub, at, 1)
	w.Jump(next)
	w.Bind(done)
	w.restore()
}

// answer ends a routine that sets Equal unless it has come to unsure.
func (w *routineWriter) answer(done, unsure Label) {
	w.Bind(done)
	w.Op(Cmp, T0, T0)
	w.restore()
	w.Bind(unsure)
	w.Test(Frame, Frame)
	w.restore()
}

// orderStrs puts in T1 the order of the objects in T0 and T1, and sets the conditions by it, if they are short strs.
func (w *routineWriter) orderStrs(unsure Label) {
	for _, r := range [...]Reg{T0, T1} {
		w.MemOpConst(Cmp, 8, At(r, 0), addressOf(shapeOf(object.StrType)))
		w.JumpIf(NotEqual, unsure)
	}
	w.MemOpConst(Cmp, 8, At(T0, object.OffsetText+length), maxComparedBytes)
	w.JumpIf(Above, unsure)
	w.Call(w.LabelAt(w.compareStrs))
	w.Move(T1, T0)
	w.Test(T1, T1)
}

func (w *routineWriter) emitCompareItems() {
	var a, b, left, tie Reg
	w.save(&a, &b, &left, &tie)
	done, unsure, same, objects, floats := w.NewLabel(), w.NewLabel(), w.NewLabel(), w.NewLabel(), w.NewLabel()
	w.Load(a, At(T0, object.OffsetItems))
	w.Load(b, At(T1, object.OffsetItems))
	w.Load(left, At(T0, object.OffsetItems+length))
	w.Load(T2, At(T1, object.OffsetItems+length))
	w.OpConst(Cmp, left, maxKeyItems)
	w.JumpIf(Above, unsure)
	w.Move(tie, left)
	w.Op(Sub, tie, T2)
	w.MoveIf(Greater, left, T2)
	next := w.here()
	w.Move(T1, tie)
	w.OpConst(Sub, left, 1)
	w.JumpIf(Negative, done)
	w.Load(T0, At(a, 0))
	w.Load(T1, At(b, 0))
	w.Op(Cmp, T0, T1)
	w.JumpIf(NotEqual, objects)
	w.Load(T2, At(a, number))
	w.OpMem(Cmp, T2, At(b, number))
	w.JumpIf(Equal, same)
	w.OpConst(Cmp, T0, floatTag)
	w.JumpIf(Equal, floats)
	w.OpMem(Cmp, T2, At(b, number))
	w.Const(T1, 1)
	w.JumpIf(Greater, done)
	w.Const(T1, 1<<64-1)
	w.Jump(done)

	w.Bind(floats)
	w.Load(FloatTemp, At(a, number))
	w.Load(FloatAux, At(b, number))
	w.CompareFloats(FloatTemp, FloatAux)
	w.JumpIf(Equal, unsure) // as for a NaN
	w.Const(T1, 1)
	w.JumpIf(Above, done)
	w.Const(T1, 1<<64-1)
	w.Jump(done)

	w.Bind(objects)
	w.orderStrs(unsure)
	w.JumpIf(NotEqual, done)
	w.Bind(same)
	w.OpConst(Add, a, int64(object.ValueSize))
	w.OpConst(Add, b, int64(object.ValueSize))
	w.Jump(next)
	w.answer(done, unsure)
}

func (w *routineWriter) emitFindInItems() {
	var item, left, wanted, bits Reg
	w.save(&item, &left, &wanted, &bits)
	done, unsure, found, other := w.NewLabel(), w.NewLabel(), w.NewLabel(), w.NewLabel()
	w.Move(wanted, T1)
	w.Move(bits, T2)
	w.Load(left, At(T0, object.OffsetItems+length))
	w.Load(item, At(T0, object.OffsetItems))
	w.OpConst(Cmp, left, maxKeyItems)
	w.JumpIf(Above, unsure)
	w.OpConst(Sub, item, int64(object.ValueSize))
	next := w.here()
	w.Const(T1, 0)
	w.OpConst(Sub, left, 1)
	w.JumpIf(Negative, done)
	w.OpConst(Add, item, int64(object.ValueSize))
	w.Load(T0, At(item, 0))
	w.Op(Cmp, T0, wanted)
	w.JumpIf(NotEqual, other)
	w.OpMem(Cmp, bits, At(item, number))
	w.JumpIf(NotEqual, next)
	w.Jump(found)

	w.Bind(other)
	w.OpConst(Cmp, T0, addressOf(object.None.Header()))
	w.JumpIf(Equal, next)
	w.Load(T2, At(T0, 0))
	w.OpMem(Cmp, T2, At(wanted, 0))
	w.JumpIf(NotEqual, unsure)
	w.OpConst(Cmp, T2, addressOf(shapeOf(object.StrType)))
	w.JumpIf(NotEqual, next)
	w.Load(T2, At(T0, object.OffsetText+length))
	w.OpMem(Cmp, T2, At(wanted, object.OffsetText+length))
	w.JumpIf(NotEqual, next)
	w.Move(T1, wanted)
	w.orderStrs(unsure)
	w.JumpIf(NotEqual, next)
	w.Bind(found)
	w.Const(T1, 1)
	w.answer(done, unsure)
}
