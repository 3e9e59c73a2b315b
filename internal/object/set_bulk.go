package object

// What is done to all the keys of a set's table at once.

import "math/bits"

// taken returns a bit for each of the first 64 slots that holds a key. Most slots of a
// table are empty, at random, so a loop that branches on each is mostly mispredicted.
func taken(slots []Value) (mask uint64) {
	for n := min(len(slots), 64); n >= minSetSlots; n -= minSetSlots {
		s := (*[minSetSlots]Value)(slots[n-minSetSlots:])
		mask = mask<<8 + holds(s[0]) + 2*(holds(s[1])+2*(holds(s[2])+2*(holds(s[3])+2*(holds(s[4])+2*(holds(s[5])+2*(holds(s[6])+2*holds(s[7])))))))
	}
	return mask
}

func holds(slot Value) uint64 {
	if slot.IsNil() {
		return 0
	}
	return 1
}

// scatter puts distinct keys into a table that has none of them, and no tombstones.
func (s *setTable) scatter(keys []Value) {
	slots := s.slots
	for base := 0; base < len(keys); base += 64 {
		for left := taken(keys[base:]); left != 0; left &= left - 1 {
			words := keys[base+bits.TrailingZeros64(left)]
			if first := &slots[uint64(hashOf(words))&uint64(len(slots)-1)]; first.IsNil() {
				*first = words
			} else {
				*s.seekFree(hashOf(words)) = words
			}
		}
	}
}

// seekFree returns the first slot without a key that a search for that hash meets.
func (s *setTable) seekFree(hash int64) *Value {
	slots, mask, perturb := s.slots, uint64(len(s.slots)-1), uint64(hash)
	for at := perturb & mask; ; at = (5*at + 1 + perturb) & mask {
		run := runAt(slots, at)
		for i := range run {
			if run[i].IsNil() {
				return &run[i]
			}
		}
		perturb >>= perturbShift
	}
}

// sift looks for the keys of s that other has, or else lacks. It adds them to result, a new set,
// until that has enough. With no result, it reports whether there is one.
func (s *Set) sift(t *Thread, result, other *Set, has bool, enough int32) (found bool, err error) {
	for base := 0; base < len(s.slots); base += 64 {
		t.Countdown -= min(len(s.slots), 64) / 4
		for left := taken(s.slots[base:]); left != 0; left &= left - 1 {
			i := base + bits.TrailingZeros64(left)
			if i >= len(s.slots) || s.slots[i].IsNil() { // __eq__ has changed s
				continue
			}
			words := s.slots[i]
			hash, shared := hashOf(words), false
			if slots := other.slots; len(slots) > 0 {
				if first := slots[uint64(hash)&uint64(len(slots)-1)]; first == words {
					shared = true
				} else if first != (Value{}) {
					if shared, err = other.has(t, keyOf(words), hash); err != nil {
						return false, err
					}
				}
			}
			if shared != has {
				continue
			}
			if result == nil {
				return true, nil
			}
			if err := result.occupy(t, result.seekFree(hash), words); err != nil || result.used >= enough {
				return true, err
			}
		}
	}
	return false, nil
}

// setChange says what change does with each key.
type setChange uint8

const (
	addAbsent setChange = 1 << iota
	removePresent
)

// change adds or removes each item of v, or both.
func (s *Set) change(t *Thread, v Value, how setChange) error {
	other, ok := AsSet(v)
	if !ok {
		return t.eachHashed(v, func(key Value, hash int64) error { return s.changeOne(t, key, hash, how) })
	}
	s.ensureTable(t)
	for base := 0; base < len(other.slots); base += 64 {
		left := taken(other.slots[base:])
		for t.Countdown -= bits.OnesCount64(left); left != 0; left &= left - 1 {
			i := base + bits.TrailingZeros64(left)
			if i >= len(other.slots) || other.slots[i].IsNil() { // __eq__ has changed other
				continue
			}
			words := other.slots[i]
			hash := hashOf(words)
			slot := &s.slots[uint64(hash)&uint64(len(s.slots)-1)]
			if *slot != words && *slot != (Value{}) {
				slot = s.seek(words, hash)
			}
			var err error
			switch {
			case slot == nil:
				err = s.changeOne(t, keyOf(words), hash, how)
				s.ensureTable(t)
			case slot.IsNil():
				if how&addAbsent != 0 {
					err = s.occupy(t, slot, words)
				}
			case how&removePresent != 0:
				*slot, s.used = setTombstone, s.used-1
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Set) changeOne(t *Thread, key Value, hash int64, how setChange) error {
	if how&removePresent != 0 {
		if found, err := s.discard(t, key, hash); found || err != nil || how&addAbsent == 0 {
			return err
		}
	}
	return s.add(t, key, hash)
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
		return s.change(t, other.Value(), addAbsent)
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
		return t.eachKey(Cast[Dict](v), f)
	}
	return t.Iterate(v, func(key Value) error {
		hash, err := t.Hash(key)
		if err != nil {
			return err
		}
		return f(key, hash)
	})
}

// eachKey is eachHashed for the keys in a dict's table.
func (t *Thread) eachKey(d *Dict, f func(key Value, hash int64) error) (err error) {
	for i := 0; i < len(d.entries) && err == nil; i++ {
		if e := &d.entries[i]; !e.key.IsNil() {
			t.Countdown--
			err = f(e.Key(), e.hash())
		}
	}
	return err
}
