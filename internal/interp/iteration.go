package interp

import (
	"math"

	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wtf8"
)

// isSequence reports whether v can be a cursor: a register that holds a sequence
// in place of its iterator, with one more than its position in the second word.
func isSequence(v object.Value) bool {
	return v.IsExactList() || v.IsExactTuple() || v.IsExactStr() || v.Type() == object.BytesType ||
		v.IsRange() && object.Cast[object.Range](v).Large == nil
}

func (t *thread) getIter(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	t.save(pc)
	v := *r.at(pc.B)
	switch {
	case pc.Sub&ir.Cursor != 0 && isSequence(v):
		*r.at(pc.A) = v
		*r.at(pc.A).Cursor() = 1
		return pc.Next(), r
	case v.Type() == GeneratorType:
		return t.finish(v, nil)
	}
	return t.iterate(v)
}

// iterate ends the saved instruction with iter(v).
func (t *thread) iterate(v object.Value) (*ir.Instr, regs) {
	if v.Type().IsHeap() {
		if fn := t.Special(v.Type(), object.SlotIter); object.IsGeneratorFunction(fn) {
			return t.descend(object.Cast[object.Function](fn), v, nil, nil, 0)
		}
	}
	return t.finish(t.Iter(v))
}

// itemsLeft returns how many items a cursor has yet to give, or else 0.
func itemsLeft(it *object.Value) int {
	switch at := int(*it.Cursor() - 1); {
	case it.IsExactList() || it.IsExactTuple():
		return len(object.Cast[object.List](*it).Items) - at
	case it.IsRange():
		return int(min(object.Cast[object.Range](*it).Count, math.MaxInt32)) - at
	case it.IsExactStr():
		return object.Cast[object.Str](*it).Len() - at
	}
	return 0
}

// advance returns a cursor's next item, or nil.
func (t *thread) advance(cursor *object.Value) (item object.Value) {
	at, step := *cursor.Cursor()-1, 1
	switch {
	case cursor.IsExactStr():
		if text := object.Cast[object.Str](*cursor).String(); at < uint64(len(text)) {
			if c := text[at]; c < 0x80 {
				item = object.ASCIIChar(c).Value()
				break
			}
			var char rune
			char, step = wtf8.DecodeRune(text[at:])
			item = t.Char(char).Value()
		}
	case cursor.IsRange():
		if numbers := object.Cast[object.Range](*cursor); at < uint64(numbers.Count) {
			item = object.Int(numbers.Start + int64(at)*numbers.Step)
		}
	case cursor.Type() == object.BytesType:
		if data := object.Cast[object.Bytes](*cursor).String(); at < uint64(len(data)) {
			item = object.Int(data[at])
		}
	default:
		if items := object.Cast[object.List](*cursor).Items; at < uint64(len(items)) {
			item = items[at]
		}
	}
	*cursor.Cursor() += uint64(step)
	return item
}

func (t *thread) forIter(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	t.save(pc)
	if err := t.step(); err != nil {
		return t.fail(err)
	}
	var item object.Value
	switch it := r.at(pc.B); {
	case it.Type() == GeneratorType:
		if g := object.Cast[generator](*it); g.state != finished {
			return t.resumeInline(g, object.None)
		}
	case isSequence(*it):
		item = t.advance(it)
	default:
		t.Countdown++ // it is charged again
		var err error
		if !t.watched {
			if item, err = t.Next(*it); err != nil {
				return t.fail(err)
			}
		} else if item, err = t.NextOrStop(*it); err != nil {
			if object.Matches(err, object.StopIteration) {
				item, err = object.Value{}, t.traceException(err.(*object.Exception))
			}
			if err != nil {
				return t.fail(err)
			}
		}
		pc, r = t.here()
	}
	if item.IsNil() {
		return pc.Next(), r
	}
	*r.at(pc.A) = item
	return pc.Target(), r
}

// pairIterator is an iterator of pairs that can hand one over without a tuple.
type pairIterator interface {
	NextPair(t *object.Thread) (a, b object.Value, ok bool, err error)
}

func (t *thread) forIterPair(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	it := *r.at(pc.B)
	if it.Shape().Kind != object.KindOther || it.Type().IsHeap() || it.Type() == GeneratorType {
		return t.forIter(pc, r)
	}
	t.save(pc)
	if err := t.step(); err != nil {
		return t.fail(err)
	}
	a, b, ok, err := t.NextPair(it)
	if !ok {
		if pairs, can := it.Go().(pairIterator); can {
			a, b, ok, err = pairs.NextPair(&t.Thread)
		}
	}
	switch pc, r = t.here(); {
	case err != nil && !object.Matches(err, object.StopIteration):
		return t.fail(err)
	case err == nil && !ok:
		t.Countdown++
		return t.forIter(pc, r)
	case a.IsNil():
		return t.proceed(nil)
	}
	*r.at(pc.C) = a
	*r.at(ir.Reg(pc.N)) = b
	return pc.PairTarget(), r
}

func (t *thread) unpack(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	t.save(pc)
	targets := []ir.Reg{pc.A, pc.C}
	if pc.Op == ir.Unpack {
		targets = *ir.Ref[[]ir.Reg](pc)
	}
	var items []object.Value
	v := *r.at(pc.B)
	if last := len(targets) - 1; pc.Op == ir.Unpack && int(pc.K) == last && last >= 0 && (v.IsExactTuple() || v.IsExactList()) { // as in head, *rest
		if items = object.Cast[object.List](v).Items; len(items) >= last {
			rest := t.NewList(items[last:]...)
			for i, target := range targets[:last] {
				*r.at(target) = items[i]
			}
			*r.at(targets[last]) = rest.Value()
			return t.proceed(nil)
		}
	}
	if (v.IsExactTuple() || v.IsExactList() || v.Shape().Kind == object.KindTuple && t.Inherits(v.Type(), object.TupleType, object.SlotIter)) &&
		pc.K < 0 && len(object.Cast[object.List](v).Items) == len(targets) {
		items = object.Cast[object.List](v).Items
	} else {
		var room [8]object.Value
		var err error
		if items, err = t.spread(room[:0], v, len(targets), int(pc.K)); err != nil {
			return t.fail(err)
		}
	}
	for i, target := range targets {
		*r.at(target) = items[i]
	}
	return t.proceed(nil)
}

// spread appends count items of v to out. The one at starred, unless that is -1, is a
// list of those that the others leave.
func (t *thread) spread(out []object.Value, v object.Value, count, starred int) ([]object.Value, error) {
	most := count + 1
	if starred >= 0 {
		most = math.MaxInt
	}
	items, err := t.firstItems(v, most)
	switch {
	case err != nil:
		return nil, err
	case starred >= 0 && len(items) < count-1:
		return nil, t.Raise(object.ValueError, "not enough values to unpack (expected at least %d, got %d)", count-1, len(items))
	case starred >= 0:
		end := len(items) - (count - 1 - starred)
		out = append(append(out, items[:starred]...), t.NewList(items[starred:end]...).Value())
		return append(out, items[end:]...), nil
	case len(items) < count:
		return nil, t.Raise(object.ValueError, "not enough values to unpack (expected %d, got %d)", count, len(items))
	case len(items) > count:
		return nil, t.Raise(object.ValueError, "too many values to unpack (expected %d)", count)
	}
	return append(out, items...), nil
}

// firstItems returns v's items, and may stop once it has so many. They must not be changed.
func (t *thread) firstItems(v object.Value, most int) ([]object.Value, error) {
	if v.IsExactList() || v.IsExactTuple() {
		return object.Cast[object.List](v).Items, nil
	}
	it, err := t.Iter(v)
	if err != nil {
		if object.Matches(err, object.TypeError) && !t.IsIterable(v) {
			err = t.Raise(object.TypeError, "cannot unpack non-iterable %s object", v.TypeName())
		}
		return nil, err
	}
	list := t.NewListSized(min(most, 4))
	list.Items = list.Items[:0]
	defer t.Unpin(t.Pin(list.Value()))
	t.Pin(it)
	for len(list.Items) < most {
		item, err := t.Next(it)
		if !item.IsNil() {
			err = list.Append(&t.Thread, item)
		}
		if err != nil {
			return nil, err
		}
		if item.IsNil() {
			break
		}
	}
	return list.Items, nil
}
