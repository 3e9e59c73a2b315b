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

// seek is find for the searches that need no __eq__, and else returns nil.
func (s *setTable) seek(want Value, hash int64) *Value {
	slot, sure := s.seekIdentical(want, hash)
	if !sure {
		if same, _ := plainEqual(keyOf(*slot), keyOf(want)); !same {
			return nil
		}
	}
	return slot
}

// seekIdentical stops, unsure, at a key that might be equal without being identical. It
// calls nothing, and so keeps all in registers.
func (s *setTable) seekIdentical(want Value, hash int64) (free *Value, sure bool) {
	slots := s.slots
	mask := uint64(len(slots) - 1)
	for at, perturb := uint64(hash)&mask, uint64(hash); ; at = (5*at + 1 + perturb) & mask {
		end := at
		if at+setRun-1 <= mask {
			end += setRun - 1
		}
		for i := at; i <= end; i++ {
			switch slot := &slots[i]; {
			case *slot == want:
				return slot, true
			case *slot == Value{}:
				if free != nil {
					return free, true
				}
				return slot, true
			case slot.IsNil():
				free = slot
			case !slot.IsScalar():
				if slot.Int() == hash {
					return slot, false
				}
			case slot.Header() != want.Header() || want.IsFloat() && slot.Float() == want.Float():
				return slot, false
			}
		}
		perturb >>= perturbShift
	}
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

func (s *Set) has(t *Thread, key Value, hash int64) (_ bool, err error) {
	if s.used == 0 {
		return false, nil
	}
	slot := s.seek(keyWords(key, hash), hash)
	if slot == nil {
		slot, err = s.find(t, key, hash)
	}
	return err == nil && !slot.IsNil(), err
}

func (s *Set) add(t *Thread, key Value, hash int64) (err error) {
	s.ensureTable(t)
	words, slot := keyWords(key, hash), &s.slots[uint64(hash)&uint64(len(s.slots)-1)]
	if *slot != (Value{}) {
		if slot = s.seek(words, hash); slot == nil {
			slot, err = s.find(t, key, hash)
		}
		if err != nil || !slot.IsNil() {
			return err
		}
	}
	return s.occupy(t, slot, words)
}

// occupy puts a key's words in the free slot that a search for it has given.
func (s *Set) occupy(t *Thread, slot *Value, words Value) error {
	if s.unscanned && !words.IsScalar() {
		slot = s.admitObjects(t, slot)
	}
	reused := *slot == setTombstone
	*slot = words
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
func (s *Set) discard(t *Thread, key Value, hash int64) (_ bool, err error) {
	if s.used == 0 {
		return false, nil
	}
	slot := s.seek(keyWords(key, hash), hash)
	if slot == nil {
		slot, err = s.find(t, key, hash)
	}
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
	resized.unscanned = old.unscanned || s.used > 0 && size > minSetSlots && !slices.ContainsFunc(old.slots, isObject)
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
const maxSpareSlots = 1 << 13

func (t *Thread) spareSlots(size int, unscanned bool) *[]Value {
	if t.Interp.spareSlots == nil {
		t.Interp.spareSlots = new([15][2][]Value)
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

// reserve grows the table once if extra more keys would make it grow.
func (s *Set) reserve(t *Thread, extra int) error {
	if (int(s.fill)+extra)*5 < s.mask()*3 {
		return nil
	}
	return s.resize(t, 2*(s.Len()+extra))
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

// Entry returns the first item at or after a position in the table, and the position after that. At the end it returns nil.
func (s *Set) Entry(position int) (item Value, after int) {
	for i := position; i < len(s.slots); i++ {
		if !s.slots[i].IsNil() {
			return keyOf(s.slots[i]), i + 1
		}
	}
	return Value{}, len(s.slots)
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
