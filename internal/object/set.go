package object

import (
	"errors"
	"math"
	"math/bits"

	"github.com/pitu/pitu/internal/arith"
)

// Each operation visits and inserts keys in the order that CPython's does, since
// that decides the order of the result.

//py:def set.__init__(iterable=(), /)
func (s *Set) init(t *Thread, iterable Value) error {
	s.Clear()
	return s.Update(t, iterable)
}

//py:def frozenset.__new__(*args, **kwargs)
func frozenSetNew(t *Thread, cls *Type, args []Value, kw Kwargs) (*Set, error) {
	switch {
	case kw.Len() > 0 && t.Inherits(cls, FrozenSetType, SlotInit):
		return nil, t.Raise(TypeError, "frozenset() takes no keyword arguments")
	case len(args) > 1:
		return nil, t.Raise(TypeError, "%s expected at most 1 argument, got %d", cls.Name, len(args))
	case len(args) == 1 && cls == FrozenSetType && args[0].Type() == cls:
		return Cast[Set](args[0]), nil
	}
	var s *Set
	if cls == FrozenSetType {
		s = t.NewSet()
		s.Shape = &frozenSetTypeData.root
	} else {
		s = New[Set](t, cls)
	}
	return s, s.updateAll(t, args)
}

// emptyLike returns an empty set or frozenset, whichever s is.
func (s *Set) emptyLike(t *Thread) *Set {
	like := t.NewSet()
	if !s.Value().IsInstance(SetType) {
		like.Shape = &frozenSetTypeData.root
	}
	return like
}

func (s *Set) clone(t *Thread) (*Set, error) {
	like := s.emptyLike(t)
	return like, like.merge(t, s)
}

// copy returns a set of the same items.
//
//py:def set,frozenset.copy()
func (s *Set) copy(t *Thread) (*Set, error) {
	if s.Type() == FrozenSetType {
		return s, nil
	}
	return s.clone(t)
}

// Add puts an item in the set, unless an equal one is there.
//
//py:def set.add(object, /)
func (s *Set) Add(t *Thread, v Value) error {
	if v.IsInt() {
		return s.add(t, v, arith.HashInt(v.Int()))
	}
	if v.IsExactStr() {
		return s.add(t, v, Cast[Str](v).Hash())
	}
	hash, err := t.Hash(v)
	if err != nil {
		return err
	}
	return s.add(t, v, hash)
}

// searchHash is Hash for a key that is only looked for, where a set stands for the equal frozenset.
func (t *Thread) searchHash(v Value) (int64, error) {
	hash, err := t.Hash(v)
	if err != nil && v.IsInstance(SetType) && Matches(err, TypeError) {
		return Cast[Set](v).contentHash(), nil
	}
	return hash, err
}

// Has reports whether the set has an item equal to v.
//
//py:def set,frozenset.__contains__(object, /)
func (s *Set) Has(t *Thread, v Value) (bool, error) {
	hash, err := t.searchHash(v)
	if err != nil {
		return false, err
	}
	return s.has(t, v, hash)
}

// Discard removes v, and reports whether it was there.
func (s *Set) Discard(t *Thread, v Value) (bool, error) {
	hash, err := t.searchHash(v)
	if err != nil {
		return false, err
	}
	return s.discard(t, v, hash)
}

// discardQuietly removes an item if it is there.
//
//py:def set.discard(object, /)
func (s *Set) discardQuietly(t *Thread, v Value) error {
	_, err := s.Discard(t, v)
	return err
}

// remove takes an item out, or raises KeyError.
//
//py:def set.remove(object, /)
func (s *Set) remove(t *Thread, v Value) error {
	found, err := s.Discard(t, v)
	if !found && err == nil {
		err = t.RaiseKeyError(v)
	}
	return err
}

// Update adds the items of an iterable.
func (s *Set) Update(t *Thread, v Value) error {
	if other, ok := AsSet(v); ok {
		return s.merge(t, other)
	}
	if v.IsExactDict() {
		if err := s.reserve(t, Cast[Dict](v).Len()); err != nil {
			return err
		}
	}
	if s.used == 0 && (v.IsExactStr() && Cast[Str](v).IsASCII() || v.Type() == BytesType || v.Type() == ByteArrayType) {
		return s.addBytes(t, v)
	}
	defer t.Unpin(t.Pin(s.Value()))
	if v.Type().Flags&FlagPours != 0 && s.Type() == SetType {
		return t.IteratePast(v, &Sink{Kind: Including, Value: s.Value()}, func(item Value) error { return s.Add(t, item) })
	}
	if !v.IsExactList() && !v.IsExactTuple() {
		return s.change(t, v, addAbsent)
	}
	seq := Cast[List](v)
	for i := 0; i < len(seq.Items); i++ {
		if err := s.Add(t, seq.Items[i]); err != nil {
			return err
		}
		if err := t.Step(1); err != nil {
			return err
		}
	}
	return nil
}

// addBytes is Update of an empty set, for a text whose characters are single bytes.
func (s *Set) addBytes(t *Thread, v Value) (err error) {
	var seen [256]bool
	text, _ := t.textScan(v)
	for i := 0; i < len(text) && err == nil; i++ {
		if c := text[i]; seen[c] {
			continue
		} else if seen[c] = true; isStr(v) {
			err = s.Add(t, ASCIIChar(c).Value())
		} else {
			err = s.Add(t, Int(c))
		}
	}
	return err
}

func (s *Set) changeByEach(t *Thread, others []Value, change func(*Set, *Thread, Value) error) (err error) {
	mark := t.Pin(s.Value())
	for i := 0; i < len(others) && err == nil; i++ {
		err = change(s, t, others[i])
	}
	t.Unpin(mark)
	return err
}

// updateAll adds the items of all the others.
//
//py:def set.update(*others)
func (s *Set) updateAll(t *Thread, others []Value) error {
	return s.changeByEach(t, others, (*Set).Update)
}

// union returns a set of the items that are in this set or in any of the others.
//
//py:def set,frozenset.union(*others)
func (s *Set) union(t *Thread, others []Value) (*Set, error) {
	result, err := s.clone(t)
	for _, other := range others {
		if err == nil && other != s.Value() {
			err = result.Update(t, other)
		}
	}
	return result, err
}

// errSetSearchOver ends a visit to a set's items early.
var errSetSearchOver = errors.New("search over")

// anyItem reports whether test holds for some item of v.
func (t *Thread) anyItem(v Value, test func(key Value, hash int64) (bool, error)) (bool, error) {
	return searchOver(t.eachHashed(v, func(key Value, hash int64) error {
		holds, err := test(key, hash)
		if holds && err == nil {
			return errSetSearchOver
		}
		return err
	}))
}

// searchOver reports whether a visit was ended early, or else returns its error.
func searchOver(err error) (bool, error) {
	if err == errSetSearchOver {
		return true, nil
	}
	return false, err
}

// largerFirst swaps s and other if that is a larger set, so that the smaller is iterated.
func (s *Set) largerFirst(other Value) (*Set, Value) {
	if set, ok := AsSet(other); ok && set.used > s.used {
		return set, s.Value()
	}
	return s, other
}

func (s *Set) intersect(t *Thread, other Value) (*Set, error) {
	if other == s.Value() {
		return s.clone(t)
	}
	result := s.emptyLike(t)
	defer t.Unpin(t.Pin(result.Value()))
	t.Pin(s.Value())
	s, other = s.largerFirst(other)
	if smaller, ok := AsSet(other); ok {
		_, err := smaller.sift(t, result, s, true, s.used)
		return result, err
	}
	_, err := t.anyItem(other, func(key Value, hash int64) (bool, error) {
		if found, err := s.has(t, key, hash); !found {
			return false, err
		}
		err := result.add(t, key, hash)
		return result.used >= s.used, err
	})
	return result, err
}

// intersection returns a set of the items that are in this set and in all the others.
//
//py:def set,frozenset.intersection(*others)
func (s *Set) intersection(t *Thread, others []Value) (_ *Set, err error) {
	if len(others) == 0 {
		return s.clone(t)
	}
	for _, other := range others {
		if s, err = s.intersect(t, other); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// intersectionUpdate keeps only the items that are in all the others.
//
//py:def set.intersection_update(*others)
func (s *Set) intersectionUpdate(t *Thread, others []Value) error {
	result, err := s.intersection(t, others)
	if err == nil {
		s.adopt(result.setTable)
	}
	return err
}

// subtract removes the items of other.
func (s *Set) subtract(t *Thread, other Value) (err error) {
	if other == s.Value() {
		s.Clear()
		return nil
	}
	if set, ok := AsSet(other); ok && set.used>>3 > s.used {
		if set, err = s.intersect(t, other); err != nil {
			return err
		}
		other = set.Value()
	}
	err = s.change(t, other, removePresent)
	if err == nil && int(s.fill-s.used) > s.mask()/4 {
		err = s.regrow(t)
	}
	return err
}

// differenceUpdate removes the items of all the others.
//
//py:def set.difference_update(*others)
func (s *Set) differenceUpdate(t *Thread, others []Value) error {
	return s.changeByEach(t, others, (*Set).subtract)
}

func (s *Set) minus(t *Thread, other Value) (*Set, error) {
	if set, ok := AsSet(other); ok && s.used>>2 <= set.used {
		result := s.emptyLike(t)
		_, err := s.sift(t, result, set, false, math.MaxInt32)
		return result, err
	}
	d, ok := AsDict(other)
	if !ok || !other.IsExactDict() || s.used>>2 > d.used {
		result, err := s.clone(t)
		if err != nil {
			return nil, err
		}
		return result, result.subtract(t, other)
	}
	result := s.emptyLike(t)
	return result, t.eachHashed(s.Value(), func(key Value, hash int64) error {
		if e, err := d.find(t, key, hash); e != nil || err != nil {
			return err
		}
		return result.add(t, key, hash)
	})
}

// difference returns a set of the items that are in this set and in none of the others.
//
//py:def set,frozenset.difference(*others)
func (s *Set) difference(t *Thread, others []Value) (*Set, error) {
	if len(others) == 0 {
		return s.clone(t)
	}
	result, err := s.minus(t, others[0])
	if err != nil {
		return nil, err
	}
	return result, result.differenceUpdate(t, others[1:])
}

// toggle removes the items of other that the set has, and adds the rest.
//
//py:def set.symmetric_difference_update(other, /)
func (s *Set) toggle(t *Thread, other Value) error {
	if other == s.Value() {
		s.Clear()
		return nil
	}
	if other.Shape().Kind != KindSet && !other.IsExactDict() {
		distinct := t.NewSet()
		if err := distinct.Update(t, other); err != nil {
			return err
		}
		other = distinct.Value()
	}
	return s.change(t, other, addAbsent|removePresent)
}

// symmetricDifference returns a set of the items that are in just one of the two.
//
//py:def set,frozenset.symmetric_difference(other, /)
func (s *Set) symmetricDifference(t *Thread, other Value) (*Set, error) {
	result := s.emptyLike(t)
	defer t.Unpin(t.Pin(result.Value()))
	if err := result.Update(t, other); err != nil {
		return nil, err
	}
	return result, result.toggle(t, s.Value())
}

// isDisjoint reports whether the two have no item in common.
//
//py:def set,frozenset.isdisjoint(other, /)
func (s *Set) isDisjoint(t *Thread, other Value) (bool, error) {
	s, other = s.largerFirst(other)
	if smaller, ok := AsSet(other); ok {
		shared, err := smaller.sift(t, nil, s, true, 0)
		return !shared, err
	}
	shared, err := t.anyItem(other, func(key Value, hash int64) (bool, error) { return s.has(t, key, hash) })
	return !shared, err
}

// isSuperset reports whether this set has every item of other.
//
//py:def set,frozenset.issuperset(other, /)
func (s *Set) isSuperset(t *Thread, other Value) (bool, error) {
	if set, ok := AsSet(other); ok {
		if set.used > s.used {
			return false, nil
		}
		lacking, err := set.sift(t, nil, s, false, 0)
		return !lacking, err
	}
	lacking, err := t.anyItem(other, func(key Value, hash int64) (bool, error) {
		found, err := s.has(t, key, hash)
		return !found, err
	})
	return !lacking, err
}

// isSubset reports whether other has every item of this set.
//
//py:def set,frozenset.issubset(other, /)
func (s *Set) isSubset(t *Thread, other Value) (bool, error) {
	if set, ok := AsSet(other); ok {
		return set.isSuperset(t, s.Value())
	}
	shared, err := s.intersect(t, other)
	return err == nil && shared.used == s.used, err
}

func (t *Thread) setCompare(op CompareOp, self, other Value) (Value, error) {
	b, ok := AsSet(other)
	switch a := Cast[Set](self); {
	case !ok:
		return NotImplemented, nil
	case op == Ne:
		return Negated(t.setCompare(Eq, self, other))
	case !Ordered(op, a.used, b.used):
		return False, nil
	case op == Gt || op == Ge:
		self, b = other, a
	}
	within, err := b.isSuperset(t, self)
	return Bool(within), err
}

// setBinary applies one of the operators |, &, - and ^.
func (t *Thread) setBinary(op BinaryOp, left, right Value) (_ Value, err error) {
	s, ok := AsSet(left)
	if !ok || right.Shape().Kind != KindSet {
		return NotImplemented, nil
	}
	switch op {
	case Or:
		s, err = s.union(t, []Value{right})
	case And:
		s, err = s.intersect(t, right)
	case Sub:
		s, err = s.minus(t, right)
	default:
		s, err = s.symmetricDifference(t, right)
	}
	return OrNone(s), err
}

// inPlace applies one of the operators |=, &=, -= and ^=.
func (s *Set) inPlace(t *Thread, op BinaryOp, other Value) (Value, error) {
	switch {
	case other.Shape().Kind != KindSet:
		return NotImplemented, nil
	case op == Or:
		return s.Value(), s.Update(t, other)
	case op == And:
		return s.Value(), s.intersectionUpdate(t, []Value{other})
	case op == Sub:
		return s.Value(), s.subtract(t, other)
	}
	return s.Value(), s.toggle(t, other)
}

// contentHash is CPython's hash of a frozenset, which does not depend on order.
func (s *Set) contentHash() int64 {
	var sum uint64
	for base := 0; base < len(s.slots); base += 64 {
		for left := taken(s.slots[base:]); left != 0; left &= left - 1 {
			h := uint64(hashOf(s.slots[base+bits.TrailingZeros64(left)]))
			sum ^= (h ^ 89869747 ^ h<<16) * 3644798167
		}
	}
	sum ^= uint64(s.used+1) * 1927868237
	sum ^= sum>>11 ^ sum>>25
	if sum = sum*69069 + 907133923; int64(sum) == -1 {
		return 590923713
	}
	return int64(sum)
}

//py:def frozenset.__hash__()
func (s *Set) frozenHash() int64 {
	if s.hash == 0 {
		s.hash = s.contentHash()
	}
	return s.hash
}

//py:def set,frozenset.__reduce__()
func (s *Set) reduce(t *Thread) (*Tuple, error) {
	items, err := t.Collect(s.Value())
	if err != nil {
		return nil, err
	}
	state, err := t.GetState(s.Value())
	return t.Reduction(s.Type().Value(), t.ListOf(items).Value()).With(t, state), err
}

//py:def set,frozenset.__sizeof__()
func (s *Set) sizeOf() int { return 64 + len(s.slots)*ValueSize }
