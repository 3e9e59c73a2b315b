package object

// The items of the built-in containers can be listed with no iterator, and with no Python code run.

import "math/bits"

// maxUnasked is how many items are allocated without a Reserve, or made without a poll.
const maxUnasked = 1 << 16

// plainLen returns how many items v has if listPlainly takes it, and else -1.
func plainLen(v Value) int {
	switch v.Shape() {
	case &dictTypeData.root:
		return Cast[Dict](v).Len()
	case &dictKeysTypeData.root, &dictValuesTypeData.root:
		return Cast[DictView](v).length()
	case &setTypeData.root, &frozenSetTypeData.root:
		return Cast[Set](v).Len()
	case &dictItemsTypeData.root:
		if n := Cast[DictView](v).length(); n <= maxUnasked {
			return n
		}
	case &listReverseIterTypeData.root:
		return Cast[ListIter](v).lengthHint()
	case &strTypeData.root:
		if s := Cast[Str](v); s.IsASCII() {
			return s.n
		}
	case &rangeTypeData.root:
		if r := Cast[Range](v); r.Large == nil && r.Count <= maxUnasked {
			return int(r.Count)
		}
	}
	return -1
}

// listPlainly fills items, of which there are plainLen(v), from v.
func (t *Thread) listPlainly(items []Value, v Value) error {
	switch v.Shape() {
	case &dictTypeData.root:
		t.listEntries(items, Cast[Dict](v), DictKeys)
	case &strTypeData.root:
		for i, c := range bytesOf(Cast[Str](v).s)[:len(items)] {
			items[i] = ASCIIChar(c).Value()
		}
	case &listReverseIterTypeData.root:
		it := Cast[ListIter](v)
		for i := range items {
			items[i] = it.Seq.Items[len(items)-1-i]
		}
		it.Seq = nil
	case &rangeTypeData.root:
		Progression(items, Cast[Range](v).Start, Cast[Range](v).Step)
	case &setTypeData.root, &frozenSetTypeData.root:
		slots, n := Cast[Set](v).slots, 0
		for base := 0; base < len(slots); base += 64 {
			for left := taken(slots[base:]); left != 0; left, n = left&(left-1), n+1 {
				items[n] = keyOf(slots[base+bits.TrailingZeros64(left)])
			}
		}
		t.Countdown -= len(slots) / 16
	default:
		t.listEntries(items, Cast[DictView](v).Dict, Cast[DictView](v).Part)
	}
	return t.Step(len(items) / 8)
}

func (t *Thread) listEntries(items []Value, d *Dict, part DictPart) {
	entries, n := d.entries[min(int(d.first), len(d.entries)):], 0
	if part == DictItems {
		for i := range entries {
			if e := &entries[i]; !e.key.IsNil() {
				items[n], n = t.NewPair(e.Key(), e.value), n+1
			}
		}
		t.Countdown -= n
		return
	}
	for i := range entries {
		if e := &entries[i]; e.key.IsNil() {
			continue
		} else if part == DictKeys {
			items[n] = e.Key()
		} else {
			items[n] = e.value
		}
		n++
	}
}
