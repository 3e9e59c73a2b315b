package object

import (
	"iter"
	"math/bits"

	"github.com/pitu/pitu/internal/arith"
)

// Dict is an insertion-ordered hash table. Its entries lie in order of insertion;
// a deleted one stays as a hole until the next rebuild. A small dict has no index
// and is searched from end to end.
//
//py:type DictType dict subclass kind=KindDict mapping matchself unhashable generic new
type Dict struct {
	Header
	entries []dictEntry
	slots   *uint32 // with mask, the index
	mask    uint32
	used    int32
	room    int32 // insertions left before a rebuild
	first   int32 // all entries before this one are holes

	// Stamp, unless 0, vouches for the caches of global variables: since
	// Thread.DictStamp returned it no entry has moved, none has gone other than by
	// DeleteVariable, and no key has come to a subclass, or that hides a built-in.
	Stamp uint64
}

const (
	maxUnindexed  = 8
	perturbShift  = 5
	dictTagFactor = 0x9E3779B97F4A7C15
)

// NewDict returns an empty dict.
func (t *Thread) NewDict() *Dict {
	t.Charge(64)
	return &Dict{Header: Header{&dictTypeData.root}}
}

// NewDictSized returns an empty dict with room for n keys.
func (t *Thread) NewDictSized(n int) *Dict {
	var d *Dict
	// A small dict and its entries are one allocation.
	switch n {
	case 0:
		return t.NewDict()
	case 1, 2:
		b := new(withEntries[[2]dictEntry])
		d, b.entries = &b.Dict, b.inside[:0]
	case 3:
		b := new(withEntries[[3]dictEntry])
		d, b.entries = &b.Dict, b.inside[:0]
	case 4:
		b := new(withEntries[[4]dictEntry])
		d, b.entries = &b.Dict, b.inside[:0]
	case 5, 6:
		b := new(withEntries[[6]dictEntry])
		d, b.entries = &b.Dict, b.inside[:0]
	case 7, 8:
		b := new(withEntries[[8]dictEntry])
		d, b.entries = &b.Dict, b.inside[:0]
	default:
		d = t.NewDict()
		d.rebuild(t, n)
		return d
	}
	t.ChargeSpace(64 + cap(d.entries)*2*ValueSize)
	d.Shape, d.room = &dictTypeData.root, int32(cap(d.entries))
	return d
}

type withEntries[A any] struct {
	Dict
	inside A
}

// dropEntries keeps entries that may lie inside the dict, or that a cache points at, from holding on to their values.
func (d *Dict) dropEntries() {
	if cap(d.entries) <= maxUnindexed || d.Stamp != 0 {
		clear(d.entries)
	}
}

// AsDict returns v as a dict, of any subclass.
func AsDict(v Value) (*Dict, bool) { return asKind[Dict](v, KindDict) }

// IsExactDict reports whether v's type is dict itself.
func (v Value) IsExactDict() bool { return v.Shape() == &dictTypeData.root }

// Len returns the number of keys.
//
//py:def dict.__len__()
func (d *Dict) Len() int { return int(d.used) }

// tag is what an index slot keeps of the hash, in the bits that the position
// leaves free. It spares most looks at entries that will not match.
func (d *Dict) tag(hash int64) uint32 {
	return uint32(uint64(hash)*dictTagFactor>>32) &^ d.mask
}

// probe walks the positions of the entries that may hold a hash.
type probe struct {
	at, perturb uint64
	tag         uint32
}

func (d *Dict) probe(hash int64) probe {
	if d.mask == 0 {
		return probe{}
	}
	return probe{uint64(hash), uint64(hash), d.tag(hash)}
}

// next returns the next candidate, or nil.
func (d *Dict) next(p *probe) *dictEntry {
	if d.mask == 0 {
		if p.at >= uint64(len(d.entries)) {
			return nil
		}
		p.at++
		return &d.entries[p.at-1]
	}
	for {
		slot := *d.slot(p.at)
		if slot == 0 {
			return nil
		}
		p.perturb >>= perturbShift
		p.at = 5*p.at + 1 + p.perturb
		// A wrong tag leaves high bits set, so one comparison checks it and the bound.
		if i := uint(slot^p.tag) - 1; i < uint(len(d.entries)) {
			return &d.entries[i]
		}
	}
}

// find returns the entry of key, or nil. It settles by itself the searches that need no __eq__.
func (d *Dict) find(t *Thread, key Value, hash int64) (*dictEntry, error) {
	want, entries := keyWords(key, hash), d.entries
	if d.mask == 0 {
		for i := range entries {
			switch have := entries[i].key; {
			case have == want:
				return &entries[i], nil
			case have.IsInt() && key.IsInt() || have.IsNil():
			case have.Int() == hash || have.IsScalar():
				return d.confirm(t, &entries[i], key, hash)
			}
		}
		return nil, nil
	}
	tag := d.tag(hash)
	for at, perturb := uint64(hash), uint64(hash); ; at = 5*at + 1 + perturb {
		slot := *d.slot(at)
		if slot == 0 {
			return nil, nil
		}
		if i := uint(slot^tag) - 1; i < uint(len(entries)) {
			if e := &entries[i]; e.key == want {
				return e, nil
			} else if !e.key.IsNil() {
				return d.confirm(t, e, key, hash)
			}
		}
		perturb >>= perturbShift
	}
}

// confirm goes on with a search that has met a likely entry.
func (d *Dict) confirm(t *Thread, likely *dictEntry, key Value, hash int64) (*dictEntry, error) {
	if !likely.key.IsNil() {
		if same, _ := plainEqual(likely.Key(), key); same {
			return likely, nil
		}
	}
	want := keyWords(key, hash)
	for p := d.probe(hash); ; {
		e := d.next(&p)
		if e == nil || e.key == want {
			return e, nil
		}
		if e.key.IsNil() || e.key.IsInt() && key.IsInt() || e.hash() != hash {
			continue
		}
		other := e.Key()
		if same, known := plainEqual(other, key); same {
			return e, nil
		} else if known {
			continue
		}
		table, count := &d.entries[0], len(d.entries)
		same, err := t.Equal(other, key)
		if err == nil {
			err = t.Step(1)
		}
		switch {
		case err != nil:
			return nil, err
		case len(d.entries) != count || &d.entries[0] != table || e.Key() != other:
			p = d.probe(hash) // __eq__ changed the dict
		case same:
			return e, nil
		}
	}
}

// findStr is find for a name. It runs no Python code, so it matches only str keys.
func (d *Dict) findStr(key *Str) *dictEntry {
	hash, entries := key.Hash(), d.entries
	if d.mask == 0 {
		for i := range entries {
			if e := &entries[i]; e.key.Int() == hash && e.hasName(key) {
				return e
			}
		}
		return nil
	}
	tag := d.tag(hash)
	for at, perturb := uint64(hash), uint64(hash); *d.slot(at) != 0; at = 5*at + 1 + perturb {
		if i := uint(*d.slot(at)^tag) - 1; i < uint(len(entries)) && entries[i].hasName(key) {
			return &entries[i]
		}
		perturb >>= perturbShift
	}
	return nil
}

func (e *dictEntry) hasName(name *Str) bool {
	other := Cast[Str](e.key)
	return other == name || other != nil && other.Shape.Kind == KindStr && e.key.Int() == name.hash && other.s == name.s
}

// insert adds a key that is known to be absent.
func (d *Dict) insert(t *Thread, key Value, hash int64, v Value) {
	if d.Stamp != 0 && d.addVariable(t, key, hash, v) {
		return
	}
	if d.room == 0 {
		d.makeRoom(t)
	}
	n := len(d.entries)
	d.entries = d.entries[:n+1]
	d.place(n, key, hash, v)
}

// makeRoom doubles the table. One that is half holes, as a cache's or a queue's is, closes up where it lies.
func (d *Dict) makeRoom(t *Thread) {
	wanted := max(2*d.Len(), 4)
	if d.Stamp != 0 || cap(d.entries) < wanted-wanted/8 || cap(d.entries) > 2*wanted {
		d.rebuild(t, wanted)
		return
	}
	n := 0
	for _, e := range d.entries[d.first:] {
		if !e.key.IsNil() {
			d.entries[n] = e
			n++
		}
	}
	clear(d.entries[n:])
	d.entries, d.first, d.room = d.entries[:n], 0, int32(cap(d.entries)-n)
	if d.mask != 0 {
		clear(d.index())
		d.linkAll()
	}
}

func (d *Dict) place(n int, key Value, hash int64, v Value) {
	d.entries[n] = dictEntry{keyWords(key, hash), v}
	if d.mask != 0 {
		d.link(hash, n)
	}
	d.used++
	d.room--
}

// link adds an entry to the index. It takes over the slot that the same hash left
// behind, or a key that comes and goes would make its own search ever longer.
func (d *Dict) link(hash int64, position int) {
	at, perturb, tag := uint64(hash), uint64(hash), d.tag(hash)
	for slot := *d.slot(at); slot != 0; slot = *d.slot(at) {
		if i := int(slot^tag) - 1; slot&^d.mask == tag && (i == position || i >= len(d.entries) || d.entries[i].key.IsNil()) {
			break
		}
		perturb >>= perturbShift
		at = 5*at + 1 + perturb
	}
	*d.slot(at) = tag | uint32(position+1)
}

// linkAll fills an empty index from entries whose only holes are the first few.
func (d *Dict) linkAll() {
	index, mask := d.index(), uint64(d.mask)
	for i := int(d.first); i < len(d.entries); i++ {
		hash := d.entries[i].hash()
		at := uint64(hash) & mask
		for perturb := uint64(hash); index[at] != 0; at = (5*at + 1 + perturb) & mask {
			perturb >>= perturbShift
		}
		index[at] = d.tag(hash) | uint32(i+1)
	}
}

// rebuild drops the holes and makes room for capacity keys in all.
func (d *Dict) rebuild(t *Thread, capacity int) {
	t.Charge(capacity * (2*ValueSize + 8))
	entries := makePaged[dictEntry](min(d.Len(), capacity), capacity)[:0]
	if int(d.used) == len(d.entries) {
		entries = append(entries, d.entries...)
	} else {
		for _, e := range d.entries {
			if !e.key.IsNil() {
				entries = append(entries, e)
			}
		}
	}
	d.dropEntries()
	d.adopt(entries, 0)
}

// adopt indexes entries, whose only holes are the first few.
func (d *Dict) adopt(entries []dictEntry, holes int) {
	capacity := cap(entries)
	d.entries, d.slots, d.mask, d.room, d.first, d.Stamp = entries, nil, 0, int32(capacity-len(entries)), int32(holes), 0
	if capacity > maxUnindexed {
		size := 1 << bits.Len(uint(capacity+capacity/2))
		d.slots, d.mask = &makePaged[uint32](size, size)[0], uint32(size-1)
		d.linkAll()
	}
}

// remove makes a hole of e and returns its value. Its index slot stays, and no
// longer matches anything.
func (d *Dict) remove(e *dictEntry) Value {
	v := e.value
	*e = dictEntry{}
	d.used--
	d.Stamp = 0
	for int(d.first) < len(d.entries) && d.entries[d.first].key.IsNil() {
		d.first++
	}
	return v
}

// PopEnd removes the last entry or the first, and returns it. The key is nil if there is none.
func (d *Dict) PopEnd(last bool) (key, value Value) {
	if d.used == 0 {
		return Value{}, Value{}
	}
	e := &d.entries[d.first]
	if last {
		n := len(d.entries) - 1
		for d.entries[n].key.IsNil() {
			n--
		}
		e, d.entries = &d.entries[n], d.entries[:n]
	}
	key = e.Key()
	return key, d.remove(e)
}

// MoveToEnd makes key the last or the first, and returns its value, or nil if it is absent.
func (d *Dict) MoveToEnd(t *Thread, key Value, hash int64, last bool) (Value, error) {
	e, err := d.find(t, key, hash)
	if e == nil {
		return Value{}, err
	}
	key, v := e.Key(), e.value
	switch {
	case last && e != &d.entries[len(d.entries)-1]:
		d.insert(t, key, hash, d.remove(e))
	case !last && e != &d.entries[d.first]:
		d.prepend(t, key, hash, d.remove(e))
	}
	return v, nil
}

// prepend is insert at the front, where it keeps holes for the next time.
func (d *Dict) prepend(t *Thread, key Value, hash int64, v Value) {
	if d.first == 0 || d.room == 0 {
		d.rebuild(t, d.Len())
		holes := d.Len()/2 + 1
		d.adopt(append(make([]dictEntry, holes, d.Len()+2*holes), d.entries...), holes)
	}
	d.first, d.Stamp = d.first-1, 0
	d.place(int(d.first), key, hash, v)
}

// GetHashed is Get for a key whose hash is known.
func (d *Dict) GetHashed(t *Thread, key Value, hash int64) (Value, error) {
	e, err := d.find(t, key, hash)
	if e == nil {
		return Value{}, err
	}
	return e.value, nil
}

// Insert adds a key that Find has just missed, with the hash that it returned.
func (d *Dict) Insert(t *Thread, key Value, hash int64, v Value) { d.insert(t, key, hash, v) }

// Find returns the place of key's value, or nil. The place is valid until a key
// is added or removed.
func (d *Dict) Find(t *Thread, key Value) (ref *Value, hash int64, err error) {
	if key.IsExactStr() {
		hash = Cast[Str](key).Hash()
	} else if key.IsInt() {
		hash = arith.HashInt(key.Int())
	} else {
		if key.IsExactTuple() {
			hash, err = Cast[Tuple](key).hash(t)
		} else {
			hash, err = t.Hash(key)
		}
		if err != nil {
			return nil, 0, err
		}
	}
	e, err := d.find(t, key, hash)
	if e == nil {
		return nil, hash, err
	}
	return &e.value, hash, nil
}

// Get returns d[key], or nil.
func (d *Dict) Get(t *Thread, key Value) (Value, error) {
	ref, _, err := d.Find(t, key)
	if ref == nil {
		return Value{}, err
	}
	return *ref, nil
}

// Set does d[key] = v.
func (d *Dict) Set(t *Thread, key, v Value) error {
	ref, hash, err := d.Find(t, key)
	if ref != nil {
		ref.Set(v)
	} else if err == nil {
		d.insert(t, key, hash, v)
	}
	return err
}

// setPlain adds a str or a small int, if there is room and it is plain to see that the key is new.
// It reports whether it did.
func (d *Dict) setPlain(key, v Value) bool {
	var hash int64
	switch {
	case d.room == 0 || d.Stamp != 0:
		return false
	case key.IsInt():
		hash = hashOf(key)
	case key.IsExactStr():
		hash = Cast[Str](key).Hash()
	default:
		return false
	}
	n := len(d.entries)
	if d.mask == 0 {
		for i := range d.entries {
			if d.entries[i].hash() == hash {
				return false
			}
		}
	} else {
		at, tag := uint64(hash), d.tag(hash)
		for perturb := at; *d.slot(at) != 0; at = 5*at + 1 + perturb {
			if perturb >>= perturbShift; *d.slot(at)&^d.mask == tag {
				return false
			}
		}
		*d.slot(at) = tag | uint32(n+1)
	}
	d.entries = d.entries[:n+1]
	d.entries[n], d.used, d.room = dictEntry{keyWords(key, hash), v}, d.used+1, d.room-1
	return true
}

// Pop removes key and returns its value, or nil.
func (d *Dict) Pop(t *Thread, key Value) (Value, error) {
	hash, err := t.Hash(key)
	if err != nil {
		return Value{}, err
	}
	return d.PopHashed(t, key, hash)
}

// PopHashed is Pop for a key whose hash is known.
func (d *Dict) PopHashed(t *Thread, key Value, hash int64) (Value, error) {
	e, err := d.find(t, key, hash)
	if e == nil {
		return Value{}, err
	}
	return d.remove(e), nil
}

// Ref is Find for a name.
func (d *Dict) Ref(name *Str) *Value {
	if e := d.findStr(name); e != nil {
		return &e.value
	}
	return nil
}

// GetStr is Get for a name.
func (d *Dict) GetStr(name *Str) Value {
	if e := d.findStr(name); e != nil {
		return e.value
	}
	return Value{}
}

// SetStr is Set for a name.
func (d *Dict) SetStr(t *Thread, name *Str, v Value) {
	if e := d.findStr(name); e != nil {
		e.value.Set(v)
	} else {
		d.insert(t, name.Value(), name.Hash(), v)
	}
}

// PopStr is Pop for a name.
func (d *Dict) PopStr(name *Str) Value {
	if e := d.findStr(name); e != nil {
		return d.remove(e)
	}
	return Value{}
}

// Clear removes all keys.
//
//py:def dict.clear()
func (d *Dict) Clear() {
	d.dropEntries()
	*d = Dict{Header: d.Header}
}

// Entry returns the first key at or after a position, with its value and the
// position after it. The key is nil at the end.
func (d *Dict) Entry(position int) (key, value Value, after int) {
	for i := max(position, int(d.first)); i < len(d.entries); i++ {
		if e := &d.entries[i]; !e.key.IsNil() {
			return e.Key(), e.value, i + 1
		}
	}
	return Value{}, Value{}, len(d.entries)
}

// All yields the keys and values in order. The dict may change meanwhile.
func (d *Dict) All() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		for key, value, at := d.Entry(0); !key.IsNil() && yield(key, value); {
			key, value, at = d.Entry(at)
		}
	}
}
