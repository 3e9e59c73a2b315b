package object

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/mergesort"
)

// Sort orders the items in place, by what key returns for each if there is one.
// Items that compare equal keep their order, also with reverse=True.
//
//py:def list.sort(*, key=None, reverse=False)
func (l *List) Sort(t *Thread, key Value, reverse bool) error {
	if key.IsNilOrNone() && len(l.Items) > 1 && allInts(l.Items) {
		return t.SortItems(l.Items, key, reverse) // which then runs no Python code before it is done
	}
	// The list looks empty meanwhile, so that a callback cannot disturb the work.
	held := t.ListOf(l.Items)
	defer t.Unpin(t.Pin(held.Value()))
	l.Items = nil
	err := t.SortItems(held.Items, key, reverse)
	if l.Items != nil && err == nil {
		err = t.Raise(ValueError, "list modified during sort")
	}
	l.Items = held.Items
	return err
}

// SortItems is Sort for items that no program can reach, and that are pinned. It may pin more.
func (t *Thread) SortItems(items []Value, key Value, reverse bool) (err error) {
	s := sorter{t: t, keys: items}
	if !key.IsNilOrNone() {
		keys := t.NewListSized(len(items))
		t.Pin(keys.Value())
		for i, v := range items {
			if keys.Items[i], err = t.Call(key, v); err != nil {
				return err
			}
		}
		s.keys = keys.Items
	}
	if len(items) < 2 {
		return nil
	}
	if key.IsNilOrNone() && len(items) <= 16 && !slices.ContainsFunc(items, func(v Value) bool { return !v.IsExactStr() }) {
		sortFewStrs(items, reverse)
		return t.Step(len(items))
	}
	if key.IsNilOrNone() && allInts(items) {
		if sortInts(items); reverse {
			slices.Reverse(items)
		}
		return t.Step(len(items))
	}
	s.keys = t.baseValues(s.keys)
	if rises, falls, ties := course(s.keys); !rises || !falls {
		if rises && reverse || falls && !reverse {
			turnRound(items, s.keys, ties)
		}
		return t.Step(len(items))
	}
	order := make([]mergesort.Entry, len(items))
	for i := range order {
		order[i].Index = i
	}
	if reverse {
		slices.Reverse(order)
	}
	if s.sort(order, sortLevel{column: wholeKey}); s.err != nil {
		return s.err
	}
	if reverse {
		slices.Reverse(order)
	}
	permute(items, order)
	return t.Step(len(items))
}

// baseValues returns, for instances of one class that orders them as its built-in base
// does, such as named tuples, the same values in that base. It returns other keys as they are.
func (t *Thread) baseValues(keys []Value) []Value {
	ty := keys[0].Type()
	if ty.heap == nil || ty.root.Kind > KindTuple {
		return keys
	}
	base := [...]*Type{KindInt: IntType, KindStr: StrType, KindTuple: TupleType}[ty.root.Kind]
	if base == nil || !t.Inherits(ty, base, SlotLt) || slices.ContainsFunc(keys, func(v Value) bool { return v.Type() != ty }) {
		return keys
	}
	values := t.NewListSized(len(keys)).Items
	for i, v := range keys {
		switch base {
		case IntType:
			values[i] = exactInt(t, v)
		case StrType:
			values[i] = t.NewStrLen(Cast[Str](v).s, Cast[Str](v).n).Value()
		default:
			values[i] = t.TupleOf(Cast[Tuple](v).Items).Value()
		}
	}
	return values
}

// turnRound reverses items whose keys are in order, but leaves those with equal keys in theirs.
func turnRound(items, keys []Value, ties bool) {
	for start, i := 0, 1; ties && i <= len(keys); i++ {
		if i < len(keys) {
			if same, _ := compareSimple(Eq, keys[start], keys[i]); same {
				continue
			}
		}
		slices.Reverse(items[start:i])
		start = i
	}
	slices.Reverse(items)
}

// course tells how each key stands to the one before it. For keys other than floats or short strs, all hold.
func course(keys []Value) (rises, falls, ties bool) {
	for i := 1; i < len(keys) && !(rises && falls); i++ {
		var order int
		switch a, b := keys[i-1], keys[i]; {
		case a.IsFloat() && b.IsFloat() && !math.IsNaN(a.Float()+b.Float()):
			order = cmp.Compare(a.Float(), b.Float())
		case a.IsExactStr() && b.IsExactStr() && len(Cast[Str](a).s) < bytesPerComparingStep:
			order = strings.Compare(Cast[Str](a).s, Cast[Str](b).s)
		default:
			return true, true, true
		}
		rises, falls, ties = rises || order < 0, falls || order > 0, ties || order == 0
	}
	return rises, falls, ties
}

func sortFewStrs(items []Value, reverse bool) {
	for i := 1; i < len(items); i++ {
		v, at := items[i], i
		for ; at > 0; at-- {
			a, b := Cast[Str](v).s, Cast[Str](items[at-1]).s
			if reverse {
				a, b = b, a
			}
			if a != "" && b != "" && a[0] != b[0] { // which spares a call
				if a[0] > b[0] {
					break
				}
			} else if a >= b {
				break
			}
			items[at] = items[at-1]
		}
		items[at] = v
	}
}

func allInts(items []Value) bool {
	return !slices.ContainsFunc(items, func(v Value) bool { return !v.IsInt() })
}

// sortInts moves only the numbers, which takes no write barrier.
func sortInts(items []Value) {
	var few [64]int64
	if numbers := few[:min(len(items), len(few))]; len(numbers) == len(items) {
		for i, v := range items {
			at := i
			for ; at > 0 && v.Int() < numbers[at-1]; at-- {
				numbers[at] = numbers[at-1]
			}
			numbers[at] = v.Int()
		}
		for i, n := range numbers {
			items[i].SetInt(n)
		}
		return
	}
	// Insertion needs no memory, and is the quickest where few are out of place.
	for i, moves := 1, 256+len(items)/4; moves > 0; i++ {
		if i == len(items) {
			return
		}
		v, at := items[i], i
		for ; at > 0 && v.Int() < items[at-1].Int(); at-- {
			items[at].Set(items[at-1])
		}
		items[at].Set(v)
		moves -= i - at
	}
	order := make([]mergesort.Entry, len(items))
	for i, v := range items {
		order[i].Rank = uint64(v.Int()) ^ signBit
	}
	mergesort.ByRank(order)
	for i, e := range order {
		items[i].Set(Int(int64(e.Rank ^ signBit)))
	}
}

// permute makes items[i] what items[order[i].Index] was.
func permute(items []Value, order []mergesort.Entry) {
	old := append(make([]Value, 0, 16), items...)
	for i, e := range order {
		items[i].Set(old[e.Index])
	}
}

// sorter finds the order of keys. Where they are all ints, floats or strs, or
// tuples that start so, it gives each a number of 64 bits that sorts the same way,
// and then looks closer only at those that tie.
type sorter struct {
	t    *Thread
	keys []Value
	err  error // the first that a comparison raised
}

// sortLevel says what keys are ranked by, when all before it is known to be equal.
type sortLevel struct {
	column int // which item of a tuple, or wholeKey
	offset int // the first byte of a str
}

const (
	signBit  = 1 << 63
	wholeKey = -1
	// These bound the recursion. Keys that tie for longer are compared.
	maxSortColumn, maxSortOffset = 8, 256
)

// part returns the part of a key that the level looks at, or None if it has none.
func (s *sorter) part(e mergesort.Entry, level sortLevel) Value {
	key := s.keys[e.Index]
	switch {
	case level.column == wholeKey:
		return key
	case key.IsExactTuple() && level.column < len(Cast[Tuple](key).Items):
		return Cast[Tuple](key).Items[level.column]
	}
	return None
}

func (s *sorter) sort(order []mergesort.Entry, level sortLevel) {
	if level.offset > 0 && s.err == nil { // keys with a long prefix in common take dozens of passes
		s.err = s.t.Step(len(order))
	}
	if s.err != nil {
		return
	}
	if level.column == wholeKey && s.keys[order[0].Index].IsExactTuple() {
		level.column = 0
	}
	if level.column > maxSortColumn || level.offset > maxSortOffset || !s.rank(order, level) {
		mergesort.Sort(order, s.less)
		return
	}
	mergesort.ByRank(order)
	isText := s.part(order[0], level).IsExactStr()
	if !isText && level.column == wholeKey {
		return
	}
	for len(order) > 0 {
		n, rank := 1, order[0].Rank
		for n < len(order) && order[n].Rank == rank {
			n++
		}
		switch {
		case n == 1:
		case isText && byte(rank) > textRankBytes:
			s.sort(order[:n], sortLevel{level.column, level.offset + textRankBytes})
		case level.column != wholeKey:
			s.sort(order[:n], sortLevel{column: level.column + 1})
		}
		order = order[n:]
	}
}

// rank gives each entry its rank, and reports whether all could have one.
func (s *sorter) rank(order []mergesort.Entry, level sortLevel) bool {
	first := s.part(order[0], level)
	shape, ranker := first.Shape(), Ranker(nil)
	if shape.Type.heap == nil && !first.IsScalar() && !first.IsExactStr() {
		ranker, _ = first.Go().(Ranker)
	}
	for i, e := range order {
		switch v := s.part(e, level); {
		case v.Shape() != shape:
			return false
		case v.IsInt() || v.IsBool():
			order[i].Rank = uint64(v.Int()) ^ signBit
		case v.IsFloat() && !math.IsNaN(v.Float()):
			// Zeros of both signs come out the same.
			magnitude := math.Float64bits(v.Float()) &^ signBit
			if v.Float() < 0 {
				magnitude = -magnitude
			}
			order[i].Rank = magnitude ^ signBit
		case ranker != nil:
			rank, ok := ranker.RankOf(v)
			if !ok {
				return false
			}
			order[i].Rank = uint64(rank) ^ signBit
		case v.IsExactStr():
			order[i].Rank = textRank(Cast[Str](v).s[level.offset:])
		default:
			return false
		}
	}
	return true
}

const textRankBytes = 7

// textRank packs the first bytes of s with its length, which is capped just above their number.
func textRank(s string) uint64 {
	if len(s) > textRankBytes {
		return binary.BigEndian.Uint64(bytesOf(s))&^0xff | (textRankBytes + 1)
	}
	rank := uint64(len(s))
	for i := range len(s) {
		rank |= uint64(s[i]) << (56 - 8*i)
	}
	return rank
}

func (s *sorter) less(a, b mergesort.Entry) (less bool) {
	if s.err == nil {
		s.err = s.t.Step(1)
	}
	if s.err == nil {
		less, s.err = s.t.Less(s.keys[a.Index], s.keys[b.Index])
	}
	return less
}

// Less returns bool(a < b), quickly for what is most often sorted.
func (t *Thread) Less(a, b Value) (bool, error) {
	x, y := a, b
	if a.IsExactTuple() && b.IsExactTuple() {
		xs, ys := Cast[Tuple](a).Items, Cast[Tuple](b).Items
		for i := 0; i < len(xs) && i < len(ys) && (i == 0 || x == y); i++ {
			x, y = xs[i], ys[i]
		}
	}
	switch {
	case x == y:
	case x.IsInt() && y.IsInt():
		return x.Int() < y.Int(), nil
	case x.IsFloat() && y.IsFloat() && x.Float() != y.Float():
		return x.Float() < y.Float(), nil
	}
	return t.CompareBool(Lt, a, b)
}

// Ranker is a layout whose instances can be sorted by numbers.
type Ranker interface {
	// RankOf returns a number for v, which has the receiver's type, if v is enough like the receiver.
	// Any two values that get a number compare as their numbers do.
	RankOf(v Value) (int64, bool)
}
