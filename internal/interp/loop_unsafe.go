package interp

// Invariant: as in stack_unsafe.go. An instruction's P is cast to the type that its
// Op implies, and a register only after its shape has been checked.

import (
	"math/bits"
	"unsafe"

	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/jit"
	"github.com/pitu/pitu/internal/object"
)

// run is the interpreter's loop. A case that completes continues; one whose guard
// fails calls the general code. Every call is pc, r = t.f(pc, r), so that neither
// is live across it and both stay in machine registers. Go inlines only the very
// smallest functions into one this big: TestLoopCalls lists the calls that remain.
//
//go:nocheckptr
func (t *thread) run(pc *ir.Instr, r regs) {
	_ = t.fp // one nil check for the whole loop
	for {
		var x, y *object.Value
		op := pc.Case()
	dispatch:
		switch op {
		case ir.Case(ir.Exit):
			return
		case ir.Case(ir.Move):
			r.at(pc.A).Set(*r.at(pc.B))
		case ir.Case(ir.Move2):
			r.at(pc.A).Set(*r.at(pc.B))
			r.at(pc.A + ir.RegSize).Set(*r.at(pc.C))
		case ir.Case(ir.Const):
			r.at(pc.A).Set(*pc.Const())
		case ir.Case(ir.Clear):
			r.at(pc.A).Set(object.Value{})
		case ir.Case(ir.Check):
			if r.at(pc.B).IsNil() {
				pc, r = t.unbound(pc, r)
				continue
			}

		case ir.Case(ir.Jump):
			pc = pc.Target()
			continue
		case ir.Case(ir.Loop):
			goto jump
		case ir.Case(ir.JumpIfTrue):
			if x = r.at(pc.B); !x.IsBool() && !x.IsInt() {
				pc, r = t.jumpOnTruth(pc, r)
				continue
			}
			if x.Int() != 0 {
				goto jump
			}
		case ir.Case(ir.JumpIfFalse):
			if x = r.at(pc.B); !x.IsBool() && !x.IsInt() {
				pc, r = t.jumpOnTruth(pc, r)
				continue
			}
			if x.Int() == 0 {
				goto jump
			}
		case ir.Case(ir.JumpIfIs):
			if (*r.at(pc.B) == *r.at(pc.C)) == (pc.Sub != 0) {
				goto jump
			}
		case ir.Case(ir.JumpIfIsK):
			if (*r.at(pc.B) == *pc.Const()) == (pc.Sub != 0) {
				goto jump
			}
		case ir.Case(ir.CompareJumpK):
			y = pc.Const()
			goto compareJump
		case ir.Case(ir.CompareJump):
			y = r.at(pc.C)
			goto compareJump

		case ir.Case(ir.AddK):
			y = pc.Const()
			goto add
		case ir.Case(ir.Add):
			y = r.at(pc.C)
			goto add
		case ir.Case(ir.SubK):
			y = pc.Const()
			goto subtract
		case ir.Case(ir.Sub):
			y = r.at(pc.C)
			goto subtract
		case ir.Case(ir.MulK):
			y = pc.Const()
			goto multiply
		case ir.Case(ir.Mul):
			y = r.at(pc.C)
			goto multiply
		case ir.Case(ir.ModK):
			y = pc.Const()
			goto modulo
		case ir.Case(ir.Mod):
			y = r.at(pc.C)
			goto modulo
		case ir.Case(ir.FloorDivK):
			y = pc.Const()
			goto floorDivide
		case ir.Case(ir.FloorDiv):
			y = r.at(pc.C)
			goto floorDivide
		case ir.Case(ir.BitwiseK):
			y = pc.Const()
			goto bitwise
		case ir.Case(ir.Bitwise):
			y = r.at(pc.C)
			goto bitwise
		case ir.Case(ir.Div):
			if x, y = r.at(pc.B), r.at(pc.C); !x.IsFloat() || !y.IsFloat() || y.Float() == 0 {
				goto binary
			}
			r.at(pc.A).SetFloat(x.Float() / y.Float())
		case ir.Case(ir.RShiftK):
			if x, y = r.at(pc.B), pc.Const(); !x.IsInt() || !y.IsInt() || y.Int() < 0 {
				goto binary
			}
			r.at(pc.A).SetInt(x.Int() >> uint64(y.Int()))
		case ir.Case(ir.Binary), ir.Case(ir.BinaryK):
			goto binary

		case ir.Case(ir.GetItemK):
			y = pc.Const()
			goto getItem
		case ir.Case(ir.GetItem):
			y = r.at(pc.C)
			goto getItem
		case ir.Case(ir.SetItem):
			if x, y = r.at(pc.B), r.at(pc.C); y.IsInt() && x.IsExactList() {
				if items := (*object.List)(unsafe.Pointer(x.Header())).Items; uint64(y.Int()) < uint64(len(items)) {
					items[y.Int()] = *r.at(pc.A)
					break
				}
			}
			pc, r = t.setItem(pc, r)
			continue

		case ir.Case(ir.CachedGlobal):
			if r.function().Globals.Stamp != *pc.Stamp() || pc.Const().IsNil() {
				pc, r = t.loadGlobal(pc, r)
				continue
			}
			r.at(pc.A).Set(*pc.Const())
		case ir.Case(ir.CachedBuiltin):
			fn, cache := r.function(), (*builtinCache)(pc.P)
			if fn.Globals.Stamp != *pc.Stamp() || fn.Builtins.Stamp != cache.stamp {
				pc, r = t.loadGlobal(pc, r)
				continue
			}
			r.at(pc.A).Set(*cache.ref)
		case ir.Case(ir.CachedStoreGlobal):
			if r.function().Globals.Stamp != *pc.Stamp() || pc.Const().IsNil() {
				pc, r = t.storeGlobal(pc, r)
				continue
			}
			pc.Const().Set(*r.at(pc.B))
		case ir.Case(ir.LoadCell):
			if x = r.at(pc.B); x.IsCell() {
				if v := (*object.Cell)(unsafe.Pointer(x.Header())).Contents; !v.IsNil() {
					r.at(pc.A).Set(v)
					break
				}
			}
			pc, r = t.unbound(pc, r)
			continue
		case ir.Case(ir.StoreCell):
			if x = r.at(pc.A); !x.IsCell() {
				pc, r = t.unbound(pc, r)
				continue
			}
			(*object.Cell)(unsafe.Pointer(x.Header())).Contents.Set(*r.at(pc.B))

		case ir.Case(ir.InlineAttr):
			if h := r.at(pc.B).Header(); h.Shape.Stamp == uint32(pc.K) {
				if v := *inlineAttr(h, pc.J); !v.IsNil() {
					r.at(pc.A).Set(v)
					break
				}
			}
			pc, r = t.cachedAttr(pc, r)
			continue
		case ir.Case(ir.CachedAttr):
			pc, r = t.cachedAttr(pc, r)
			continue
		case ir.Case(ir.CachedMethod):
			if x = r.at(pc.B); x.Shape().Stamp != uint32(pc.K) {
				pc, r = t.cachedAttr(pc, r)
				continue
			}
			r.at(pc.A + ir.RegSize).Set(*x)
			r.at(pc.A).Set((*attrSite)(pc.P).method)
		case ir.Case(ir.InlineStore):
			h := r.at(pc.B).Header()
			if h.Shape.Stamp != uint32(pc.K) {
				pc, r = t.cachedStore(pc, r)
				continue
			}
			inlineAttr(h, pc.J).Set(*r.at(pc.A))
		case ir.Case(ir.InlineAdd):
			h := r.at(pc.B).Header()
			if h.Shape.Stamp != uint32(pc.K) {
				pc, r = t.cachedStore(pc, r)
				continue
			}
			h.Shape, *inlineAttr(h, pc.J) = (*attrSite)(pc.P).next, *r.at(pc.A)

		case ir.Case(ir.Call), ir.Case(ir.CallMethod):
			x = r.at(pc.B)
			first, count := pc.C, uint32(pc.K)
			if pc.Op == ir.CallMethod && !r.at(first-ir.RegSize).IsNil() {
				first, count = first-ir.RegSize, count+1
			}
			if x.IsFunction() {
				run, callee := &(*object.Function)(unsafe.Pointer(x.Header())).Code.Run, regs{unsafe.Add(r.p, first)}
				if top := callee.address() + run.FrameSize; run.Arity == count+1 && top < t.limit && t.fp < t.fpLimit && t.Countdown > 0 {
					r.at(first - ir.RegSize).Set(*x)
					for ; count < run.Locals; count++ {
						callee.at(ir.Reg(count) * ir.RegSize).Set(object.Value{})
					}
					t.Countdown--
					t.current().setInstr(pc)
					t.fp += recordSize
					rec := t.current()
					rec.r, rec.top, rec.flags = callee.address(), top, 0
					pc, r = entryOf(run), callee
					continue
				}
			}
			pc, r = t.call(pc, r)
			continue
		case ir.Case(ir.CallGeneral):
			pc, r = t.call(pc, r)
			continue
		case ir.Case(ir.CallLen):
			if x = r.at(pc.C); unsafe.Pointer(r.at(pc.B).Header()) == pc.P {
				if x.IsExactList() || x.IsExactTuple() {
					r.at(pc.A).SetInt(int64(len((*object.List)(unsafe.Pointer(x.Header())).Items)))
					break
				}
				if x.IsExactStr() {
					r.at(pc.A).SetInt(int64((*object.Str)(unsafe.Pointer(x.Header())).Len()))
					break
				}
			}
			pc, r = t.call(pc, r)
			continue
		case ir.Case(ir.CallAppend):
			if x = r.at(pc.C - ir.RegSize); unsafe.Pointer(r.at(pc.B).Header()) == pc.P && !x.IsNil() && x.IsExactList() {
				if list := (*object.List)(unsafe.Pointer(x.Header())); len(list.Items) < cap(list.Items) {
					n := len(list.Items)
					list.Items = list.Items[:n+1]
					list.Items[n] = *r.at(pc.C)
					r.at(pc.A).Set(object.None)
					break
				}
			}
			pc, r = t.callAppend(pc, r)
			continue
		case ir.Case(ir.ListAppend):
			if x = r.at(pc.B); x.IsExactList() {
				if list := (*object.List)(unsafe.Pointer(x.Header())); len(list.Items) < cap(list.Items) {
					n := len(list.Items)
					list.Items = list.Items[:n+1]
					list.Items[n] = *r.at(pc.C)
					break
				}
			}
			pc, r = t.listAppend(pc, r)
			continue
		case ir.Case(ir.ReturnK):
			x = pc.Const()
			goto leave
		case ir.Case(ir.Return):
			x = r.at(pc.B)
			goto leave

		case ir.Case(ir.ForIter), ir.Case(ir.ForIterPair):
			if x = r.at(pc.B); t.Countdown > 0 {
				if i := *x.Cursor() - 1; x.IsRange() {
					numbers := (*object.Range)(unsafe.Pointer(x.Header()))
					if t.Countdown--; i >= uint64(numbers.Count) {
						break
					}
					*x.Cursor()++
					r.at(pc.A).SetInt(numbers.Start + int64(i)*numbers.Step)
					pc = pc.Target()
					continue
				} else if x.IsExactList() || x.IsExactTuple() {
					items := (*object.List)(unsafe.Pointer(x.Header())).Items
					if t.Countdown--; i >= uint64(len(items)) {
						break
					}
					*x.Cursor()++
					r.at(pc.A).Set(items[i])
					pc = pc.Target()
					continue
				}
			}
			if pc.Op == ir.ForIter {
				pc, r = t.forIter(pc, r)
			} else {
				pc, r = t.forIterPair(pc, r)
			}
			continue
		case ir.Case(ir.Unpack2):
			if x = r.at(pc.B); x.IsExactTuple() || x.IsExactList() {
				if items := (*object.List)(unsafe.Pointer(x.Header())).Items; len(items) == 2 {
					r.at(pc.A).Set(items[0])
					r.at(pc.C).Set(items[1])
					break
				}
			}
			pc, r = t.unpack(pc, r)
			continue
		case ir.Case(ir.Yield):
			pc, r = t.yield(pc, r)
			continue
		case ir.Case(ir.Contains):
			pc, r = t.contains(pc, r)
			continue
		case ir.Case(ir.BuildTuple):
			pc, r = t.buildTuple(pc, r)
			continue
		default:
			if op != ir.Case(pc.Op) {
				if pc.Tier != ir.Compiled || !jit.Paused() {
					pc, r = t.attend(pc, r)
				}
				op = ir.Case(pc.Op)
				goto dispatch
			}
			pc, r = t.execute(pc, r)
			continue
		}
		pc = pc.Next()
		continue

	compareJump:
		if x = r.at(pc.B); x.IsInt() && y.IsInt() {
			relation := uint16(ir.Equal)
			if x.Int() < y.Int() {
				relation = ir.Less
			}
			if x.Int() > y.Int() {
				relation = ir.Greater
			}
			if pc.N&relation == 0 {
				pc = pc.Next()
				continue
			}
		} else if x.IsFloat() && y.IsFloat() {
			relation := uint16(ir.Unordered)
			if x.Float() < y.Float() {
				relation = ir.Less
			} else if x.Float() > y.Float() {
				relation = ir.Greater
			} else if x.Float() == y.Float() {
				relation = ir.Equal
			}
			if pc.N&relation == 0 {
				pc = pc.Next()
				continue
			}
		} else {
			pc, r = t.compareJump(pc, r)
			continue
		}
	jump:
		if t.Countdown += int((pc.J - 1) >> 31); t.Countdown < 0 { // only a jump back is a step
			pc, r = t.pollAndJump(pc, r)
			continue
		}
		pc = pc.Target()
		continue

	leave:
		if t.current().flags != 0 {
			pc, r = t.leave(pc, r)
			continue
		}
		t.fp -= recordSize
		pc, r = t.current().instr(), t.current().regs()
		r.at(pc.A).Set(*x)
		pc = pc.Next()
		continue

	getItem:
		if x = r.at(pc.B); y.IsInt() && (x.IsExactList() || x.IsExactTuple()) {
			items, i := (*object.List)(unsafe.Pointer(x.Header())).Items, y.Int()
			if i += i >> 63 & int64(len(items)); uint64(i) < uint64(len(items)) {
				*r.at(pc.A) = items[i]
				pc = pc.Next()
				continue
			}
		}
		pc, r = t.getItem(pc, r)
		continue

	add:
		if x = r.at(pc.B); x.IsInt() && y.IsInt() {
			if sum := x.Int() + y.Int(); (sum^x.Int())&(sum^y.Int()) >= 0 {
				r.at(pc.A).SetInt(sum)
				pc = pc.Next()
				continue
			}
		} else if x.IsFloat() && y.IsFloat() {
			r.at(pc.A).SetFloat(x.Float() + y.Float())
			pc = pc.Next()
			continue
		}
		goto binary

	subtract:
		if x = r.at(pc.B); x.IsInt() && y.IsInt() {
			if difference := x.Int() - y.Int(); (x.Int()^y.Int())&(difference^x.Int()) >= 0 {
				r.at(pc.A).SetInt(difference)
				pc = pc.Next()
				continue
			}
		} else if x.IsFloat() && y.IsFloat() {
			r.at(pc.A).SetFloat(x.Float() - y.Float())
			pc = pc.Next()
			continue
		}
		goto binary

	multiply:
		if x = r.at(pc.B); x.IsFloat() && y.IsFloat() {
			r.at(pc.A).SetFloat(x.Float() * y.Float())
			pc = pc.Next()
			continue
		} else if a, b := x.Int(), y.Int(); x.IsInt() && y.IsInt() {
			// The signed product fits if its high word is all sign.
			if high, low := bits.Mul64(uint64(a), uint64(b)); int64(high)-a>>63&b-b>>63&a == int64(low)>>63 {
				r.at(pc.A).SetInt(int64(low))
				pc = pc.Next()
				continue
			}
		}
		goto binary

	modulo:
		if x = r.at(pc.B); x.IsInt() && y.IsInt() && y.Int() > 0 {
			rest := x.Int() % y.Int()
			r.at(pc.A).SetInt(rest + rest>>63&y.Int())
			pc = pc.Next()
			continue
		}
		goto binary

	floorDivide:
		if x = r.at(pc.B); x.IsInt() && y.IsInt() && y.Int() > 0 {
			r.at(pc.A).SetInt(x.Int()/y.Int() + x.Int()%y.Int()>>63)
			pc = pc.Next()
			continue
		}
		goto binary

	bitwise:
		if x = r.at(pc.B); x.IsInt() && y.IsInt() {
			switch object.BinaryOp(pc.Sub &^ ir.InPlace) {
			case object.And:
				r.at(pc.A).SetInt(x.Int() & y.Int())
			case object.Or:
				r.at(pc.A).SetInt(x.Int() | y.Int())
			default:
				r.at(pc.A).SetInt(x.Int() ^ y.Int())
			}
			pc = pc.Next()
			continue
		}

	binary:
		pc, r = t.binary(pc, r)
	}
}
