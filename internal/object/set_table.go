package object

import (
	"iter"
	"math/bits"
	"slices"
)

// Set is a set or a frozenset. Programs print sets and expect CPython's order, so
// the table probes and grows as CPython's does.
//
//py:type SetType set subclass kind=KindSet matchself unhashable generic weak new
//py:type FrozenSetType frozenset subclass kind=KindSet matchself generic weak
type Set struct {
	Header
	setTable
	finger uint32 // where pop looks first
	hash   int64  // of a frozenset, or 0 until needed
}

type setTable struct {
	slots []Value // key words, as in a dict; may be nil if there are none
	used  int32
	fill  int32 // keys and tombstones
	// unscanned says that slots lies where the collector does not look, and so may hold only scalars.
	unscanned bool
}

const (
	minSetSlots = 8
	setRun      = 10 // neighbours that are tried before the next jump
)

// NewSet returns an empty set.
func (t *Thread) NewSet() *Set {
	t.Charge(64 + minSetSlots*ValueSize)
	b := new(struct {
		Set
		inside [minSetSlots]Value
	})
	b.Shape, b.slots = &setTypeData.root, b.inside[:]
	return &b.Set
}

// AsSet returns v as a set or a frozenset, of any subclass.
func AsSet(v Value) (*Set, bool) { return asKind[Set](v, KindSet) }

func (v Value) isExactSet() bool {
	return v.Shape() == &setTypeData.root || v.Shape() == &frozenSetTypeData.root
}

// Len returns the number of items.
//
//py:def set,frozenset.__len__()
func (s *Set) Len() int { return int(s.used) }

func (s *Set) mask() int { return max(len(s.slots), minSetSlots) - 1 }

// runAt returns the slots that a search tries after jumping to at.
func runAt(slots []Value, at uint64) []Value {
	if at+setRun <= uint64(len(slots)) {
		return slots[at : at+setRun]
	}
	return slots[at : at+1]
}

// find returns the slot of key or else, with a nil in it, the one where key would
// go. The table must exist; the slot is nil only with an error.
func (s *Set) find(t *Thread, key Value, hash int64) (*Value, error) {
	want, slots := keyWords(key, hash), s.slots
	mask := uint64(len(slots) - 1)
	var free *Value
	for at, perturb := uint64(hash)&mask, uint64(hash); ; at = (5*at + 1 + perturb) & mask {
		run := runAt(slots, at)
		for i := range run {
			slot := &run[i]
			switch words := *slot; {
			case words == want:
				return slot, nil
			case words == Value{}:
				if free != nil && free.IsNil() {
					return free, nil
				}
				return slot, nil
			case words.IsNil():
				free = slot
			case words.IsInt() && key.IsInt() || hashOf(words) != hash:
			default:
				if same, known := plainEqual(keyOf(words), key); same {
					return slot, nil
				} else if known && t.Countdown > 0 {
					t.Countdown--
					continue
				}
				t.Interp.setSearches++ // which keeps slots from being given to another set
				same, err := t.Equal(keyOf(words), key)
				if err == nil && !same {
					err = t.Step(1)
				}
				if t.Interp.setSearches--; err != nil {
					return nil, err
				}
				if len(s.slots) == 0 || &s.slots[0] != &slots[0] || *slot != words {
					s.ensureTable(t)
					return s.findAgain(t, key, hash)
				}
				if same {
					return slot, nil
				}
			}
		}
		perturb >>= perturbShift
	}
}

// findAgain starts a search anew, after __eq__ has changed the set.
func (s *Set) findAgain(t *Thread, key Value, hash int64) (*Value, error) {
	if err := t.Enter(" in comparison"); err != nil {
		return nil, err
	}
	defer t.Leave()
	return s.find(t, key, hash)
}

func (s *Set) ensureTable(t *Thread) {
	if s.slots == nil {
		t.Charge(minSetSlots * ValueSize)
		s.slots = make([]Value, minSetSlots)
	}
}

func (s *Set) has(t *Thread, key Value, hash int64) (bool, error) {
	if s.used == 0 {
		return false, nil
	}
	slot, err := s.find(t, key, hash)
	return err == nil && !slot.IsNil(), err
}

func (s *Set) add(t *Thread, key Value, hash int64) (err error) {
	s.ensureTable(t)
	slot := &s.slots[uint64(hash)&uint64(len(s.slots)-1)]
	if *slot != (Value{}) {
		if slot, err = s.find(t, key, hash); err != nil || !slot.IsNil() {
			return err
		}
	}
	if s.unscanned && !key.IsScalar() {
		slot = s.admitObjects(t, slot)
	}
	reused := *slot == setTombstone
	*slot = keyWords(key, hash)
	if s.used++; reused {
		return nil
	}
	if s.fill++; int(s.fill)*5 < (len(s.slots)-1)*3 {
		return nil
	}
	return s.regrow(t)
}

// addQuickly reports whether an int, or a str that has been hashed, was found in its first slot or could be put there.
func (s *Set) addQuickly(key Value) bool {
	var hash int64
	switch {
	case key.IsInt():
		hash = hashOf(key)
	case key.IsExactStr() && !s.unscanned && Cast[Str](key).hash != 0:
		hash = Cast[Str](key).hash
	default:
		return false
	}
	if len(s.slots) == 0 {
		return false
	}
	words, slot := keyWords(key, hash), &s.slots[uint64(hash)&uint64(s.mask())]
	if *slot == (Value{}) && int(s.fill+1)*5 < s.mask()*3 {
		*slot, s.used, s.fill = words, s.used+1, s.fill+1
	}
	return *slot == words
}

// discard reports whether there was a key to remove.
func (s *Set) discard(t *Thread, key Value, hash int64) (bool, error) {
	if s.used == 0 {
		return false, nil
	}
	slot, err := s.find(t, key, hash)
	if err != nil || slot.IsNil() {
		return false, err
	}
	*slot = setTombstone
	s.used--
	return true, nil
}

// regrow sizes the table for a set that is growing.
func (s *Set) regrow(t *Thread) error {
	if s.used > 50_000 {
		return s.resize(t, 2*s.Len())
	}
	return s.resize(t, 4*s.Len())
}

// resize moves the keys to a table of more than n slots.
func (s *Set) resize(t *Thread, n int) error {
	size := max(1<<bits.Len(uint(n)), minSetSlots)
	if size == minSetSlots && len(s.slots) == size && s.fill == s.used {
		return nil
	}
	if err := t.Reserve(size, ValueSize); err != nil {
		return err
	}
	old := s.setTable
	resized := setTable{used: s.used, fill: s.used}
	resized.unscanned = old.unscanned || s.used > 0 && size > 4*minSetSlots && !slices.ContainsFunc(old.slots, isObject)
	resized.slots = t.setSlots(size, resized.unscanned)
	resized.scatter(old.slots)
	s.adopt(resized)
	if n := len(old.slots); n > minSetSlots && n <= maxSpareSlots && t.Interp.setSearches == 0 {
		clear(old.slots)
		*t.spareSlots(n, old.unscanned) = old.slots
	}
	return nil
}

func isObject(words Value) bool { return !words.IsNil() && !words.IsScalar() }

// admitObjects moves the table to memory that the collector scans, and returns where a slot, if one is given, is then.
func (s *Set) admitObjects(t *Thread, slot *Value) *Value {
	t.Charge(len(s.slots) * ValueSize)
	old := s.slots
	if s.slots, s.unscanned = slices.Clone(old), false; slot == nil {
		return nil
	}
	return &s.slots[indexIn(old, slot)]
}

// A set that grows passes through the same sizes as the next one will, so the
// tables that it outgrows are kept, one of each size up to this.
const maxSpareSlots = 1 << 12

func (t *Thread) spareSlots(size int, unscanned bool) *[]Value {
	if t.Interp.spareSlots == nil {
		t.Interp.spareSlots = new([14][2][]Value)
	}
	return &t.Interp.spareSlots[bits.Len(uint(size))][Bool(unscanned).Int()]
}

func (t *Thread) setSlots(size int, unscanned bool) []Value {
	if size <= maxSpareSlots {
		if spare := t.spareSlots(size, unscanned); *spare != nil {
			slots := *spare
			*spare = nil
			return slots
		}
	}
	if unscanned {
		return unscannedValues(size)
	}
	return makePaged[Value](size, size)
}

// adopt replaces the table. The old one may lie inside the set, and must not keep its keys alive.
func (s *Set) adopt(table setTable) {
	if len(s.slots) == minSetSlots {
		clear(s.slots)
	}
	s.setTable = table
}

// taken returns a bit for each of the first 64 slots that holds a key. Most slots of a
// table are empty, at random, so a loop that branches on each is mostly mispredicted.
func taken(slots []Value) (mask uint64) {
	slots = slots[:min(len(slots), 64)]
	for i := range slots {
		var bit uint64
		if !slots[i].IsNil() {
			bit = 1
		}
		mask |= bit << (i & 63)
	}
	return mask
}

// scatter puts distinct keys into a table that has none of them, and no tombstones.
func (s *setTable) scatter(keys []Value) {
	for base := 0; base < len(keys); base += 64 {
		for left := taken(keys[base:]); left != 0; left &= left - 1 {
			words := keys[base+bits.TrailingZeros64(left)]
			if first := &s.slots[uint64(hashOf(words))&uint64(len(s.slots)-1)]; first.IsNil() {
				*first = words
			} else {
				s.settle(words)
			}
		}
	}
}

// settle is scatter for one key.
func (s *setTable) settle(words Value) {
	slots, mask, perturb := s.slots, uint64(len(s.slots)-1), uint64(hashOf(words))
	for at := perturb & mask; ; at = (5*at + 1 + perturb) & mask {
		run := runAt(slots, at)
		for i := range run {
			if run[i].IsNil() {
				run[i] = words
				return
			}
		}
		perturb >>= perturbShift
	}
}

// filter adds to a new set those of s's keys that other has, or else lacks, until it has enough.
func (s *Set) filter(t *Thread, result, other *Set, has bool, enough int32) error {
	const batch = 16
	for base := 0; base < len(s.slots) && result.used < enough; base += batch {
		t.Countdown -= batch / 4
		var chosen [batch]Value
		n, slots := 0, s.slots[base:min(base+batch, len(s.slots))]
		t.Interp.setSearches++ // __eq__ may change s, and must not pass these slots on
		for left := taken(slots); left != 0 && result.used+int32(n) < enough; left &= left - 1 {
			words := slots[bits.TrailingZeros64(left)]
			if words.IsNil() {
				continue
			}
			hash := hashOf(words)
			found, sure := other.glance(words, hash)
			if !sure {
				var err error
				if found, err = other.has(t, keyOf(words), hash); err != nil {
					t.Interp.setSearches--
					return err
				}
			}
			if chosen[n%batch] = words; found == has {
				n++
			}
		}
		t.Interp.setSearches--
		if err := result.addDistinct(t, chosen[:n]); err != nil {
			return err
		}
	}
	return nil
}

// holdsAny reports whether s has a key that other has too, or else lacks.
func (s *Set) holdsAny(t *Thread, other *Set, has bool) (bool, error) {
	for base := 0; base < len(s.slots); base += 64 {
		t.Countdown -= min(len(s.slots), 64) / 4
		for left := taken(s.slots[base:]); left != 0; left &= left - 1 {
			i := base + bits.TrailingZeros64(left)
			if i >= len(s.slots) || s.slots[i].IsNil() { // __eq__ has changed s
				continue
			}
			words := s.slots[i]
			found, sure := other.glance(words, hashOf(words))
			if !sure {
				var err error
				if found, err = other.has(t, keyOf(words), hashOf(words)); err != nil {
					return false, err
				}
			}
			if found == has {
				return true, nil
			}
		}
	}
	return false, nil
}

// addDistinct adds the words of keys that are known to be absent to a set that has no tombstones.
func (s *Set) addDistinct(t *Thread, keys []Value) error {
	for _, words := range keys {
		if s.unscanned && !words.IsScalar() {
			s.admitObjects(t, nil)
		}
		s.settle(words)
		if s.used, s.fill = s.used+1, s.fill+1; int(s.fill)*5 >= s.mask()*3 {
			if err := s.regrow(t); err != nil {
				return err
			}
		}
	}
	return nil
}

// glance looks for a key in its first slots, where most searches end.
func (s *Set) glance(words Value, hash int64) (found, sure bool) {
	if s.used == 0 {
		return false, true
	}
	run := runAt(s.slots, uint64(hash)&uint64(len(s.slots)-1))
	for len(run) > 1 && words.IsInt() && run[0].IsInt() && run[0].Int() != words.Int() {
		run = run[1:]
	}
	return run[0] == words, run[0] == words || run[0] == Value{}
}

// reserve grows the table once if extra more keys would make it grow.
func (s *Set) reserve(t *Thread, extra int) error {
	if (int(s.fill)+extra)*5 < s.mask()*3 {
		return nil
	}
	return s.resize(t, 2*(s.Len()+extra))
}

// merge adds the keys of other.
func (s *Set) merge(t *Thread, other *Set) error {
	if other == s || other.used == 0 {
		return nil
	}
	if err := s.reserve(t, other.Len()); err != nil {
		return err
	}
	if s.fill > 0 {
		return t.eachHashed(other.Value(), func(key Value, hash int64) error { return s.add(t, key, hash) })
	}
	if s.unscanned && !other.unscanned {
		s.admitObjects(t, nil)
	}
	if s.ensureTable(t); len(s.slots) == len(other.slots) && other.fill == other.used {
		copy(s.slots, other.slots)
	} else {
		s.scatter(other.slots)
	}
	s.used, s.fill = other.used, other.used
	return t.Step(s.Len() / 8)
}

// eachHashed calls f with each item of v and its hash, which a set or an exact dict already knows.
func (t *Thread) eachHashed(v Value, f func(key Value, hash int64) error) (err error) {
	if s, ok := AsSet(v); ok {
		for base := 0; base < len(s.slots); base += 64 {
			for left := taken(s.slots[base:]); left != 0 && err == nil; left &= left - 1 {
				if i := base + bits.TrailingZeros64(left); i < len(s.slots) && !s.slots[i].IsNil() { // f may change s
					t.Countdown--
					err = f(keyOf(s.slots[i]), hashOf(s.slots[i]))
				}
			}
			if err != nil {
				break
			}
		}
		return err
	}
	if v.IsExactDict() {
		for d, i := Cast[Dict](v), 0; i < len(d.entries) && err == nil; i++ {
			if e := &d.entries[i]; !e.key.IsNil() {
				t.Countdown--
				err = f(e.Key(), e.hash())
			}
		}
		return err
	}
	return t.Iterate(v, func(key Value) error {
		hash, err := t.Hash(key)
		if err != nil {
			return err
		}
		return f(key, hash)
	})
}

// All yields the items. The set may change meanwhile.
func (s *Set) All() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for i := 0; i < len(s.slots); i++ {
			if !s.slots[i].IsNil() && !yield(keyOf(s.slots[i])) {
				return
			}
		}
	}
}

// pop removes some item and returns it.
//
//py:def set.pop()
func (s *Set) pop(t *Thread) (Value, error) {
	if s.used == 0 {
		return Value{}, t.Raise(KeyError, "pop from an empty set")
	}
	at := int(s.finger) & s.mask()
	for s.slots[at].IsNil() {
		at = (at + 1) & s.mask()
	}
	key := keyOf(s.slots[at])
	s.slots[at], s.finger = setTombstone, uint32(at+1)
	s.used--
	return key, nil
}

// Clear removes all items.
//
//py:def set.clear()
func (s *Set) Clear() { s.adopt(setTable{}) }

// SetIter iterates over a set.
//
//py:type SetIterType set_iterator iterator
type SetIter struct {
	Header
	set  *Set // nil once exhausted
	at   int
	used int32 // the set's size at the start, or -1 once it was seen to change
	left int32
}

//py:def set,frozenset.__iter__()
func (s *Set) iter(t *Thread) *SetIter {
	t.Charge(32)
	return &SetIter{Header{&setIterTypeData.root}, s, 0, s.used, s.used}
}

// Next returns the next item, or nil at the end.
//
//py:def set_iterator.__next__()
func (it *SetIter) Next(t *Thread) (Value, error) {
	if it.set == nil {
		return Value{}, nil
	}
	if it.set.used != it.used {
		it.used = -1
		return Value{}, t.Raise(RuntimeError, "Set changed size during iteration")
	}
	for slots, i := it.set.slots, it.at; i < len(slots); i++ {
		if !slots[i].IsNil() {
			it.at, it.left = i+1, it.left-1
			return keyOf(slots[i]), nil
		}
	}
	it.set = nil
	return Value{}, nil
}

//py:def set_iterator.__length_hint__()
func (it *SetIter) lengthHint() int {
	if it.set == nil || it.set.used != it.used {
		return 0
	}
	return max(int(it.left), 0)
}

//py:def set_iterator.__reduce__()
func (it *SetIter) reduce(t *Thread) (*Tuple, error) { return t.ReduceToList(new(*it).Value()) }
