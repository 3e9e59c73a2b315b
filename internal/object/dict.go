package object

import "slices"

var (
	dictNameKeys    = Name("keys")
	dictNameMissing = Name("__missing__")
)

//py:def dict.__init__(*args, **kwargs)
func (d *Dict) init(t *Thread, args []Value, kw Kwargs) error {
	return d.updateCall(t, "dict", args, kw)
}

// update adds the items of a mapping, or the pairs of an iterable, and then the keyword arguments.
//
//py:def dict.update(*args, **kwargs)
func (d *Dict) update(t *Thread, args []Value, kw Kwargs) error {
	return d.updateCall(t, "update", args, kw)
}

func (d *Dict) updateCall(t *Thread, name string, args []Value, kw Kwargs) error {
	if len(args) > 1 {
		return t.Raise(TypeError, "%s expected at most 1 argument, got %d", name, len(args))
	}
	if len(args) == 1 {
		if err := d.UpdateFrom(t, args[0]); err != nil {
			return err
		}
	}
	d.Reserve(t, kw.Len())
	for i, v := range kw.Values {
		if err := d.Set(t, kw.Name(i).Value(), v); err != nil {
			return err
		}
	}
	return nil
}

// Reserve makes room for extra more keys.
func (d *Dict) Reserve(t *Thread, extra int) {
	if extra > int(d.room) {
		d.rebuild(t, d.Len()+max(extra, d.Len()))
	}
}

// plainDict returns v as a dict whose table shows what iterating it would.
func (t *Thread) plainDict(v Value) (*Dict, bool) {
	d, ok := AsDict(v)
	return d, ok && t.Inherits(v.Type(), DictType, SlotIter)
}

// UpdateFrom adds the items of a mapping or, if v has no keys method, its pairs.
func (d *Dict) UpdateFrom(t *Thread, v Value) error {
	if v.IsExactList() || v.Type() == ZipType {
		return d.updateFromPairs(t, v)
	}
	if !v.IsExactDict() {
		switch keys, err := t.FindAttr(v, dictNameKeys); {
		case err != nil:
			return err
		case keys.IsNil():
			return d.updateFromPairs(t, v)
		}
	}
	return d.Update(t, v)
}

// Update adds the items of a mapping. For anything else it raises AttributeError.
func (d *Dict) Update(t *Thread, mapping Value) error {
	if other, ok := t.plainDict(mapping); ok {
		return d.merge(t, other)
	}
	keys, err := t.MappingList(mapping, dictNameKeys)
	if err != nil {
		return err
	}
	defer t.Unpin(t.Pin(keys.Value()))
	t.Pin(d.Value())
	return t.Iterate(keys.Value(), func(key Value) error {
		v, err := t.GetItem(mapping, key)
		if err != nil {
			return err
		}
		defer t.Unpin(t.Pin(v))
		return d.Set(t, key, v)
	})
}

// MappingList returns what a mapping's method keys, values or items gives, as a list.
func (t *Thread) MappingList(mapping Value, method *Str) (*List, error) {
	result, err := t.CallMethod(mapping, method)
	if err != nil {
		return nil, err
	}
	if !t.IsIterable(result) {
		return nil, t.Raise(TypeError, "%s.%s() returned a non-iterable (type %s)", mapping.TypeName(), method.s, result.TypeName())
	}
	items, err := t.Collect(result)
	return t.ListOf(items), err
}

func (d *Dict) merge(t *Thread, other *Dict) error {
	switch {
	case other == d || other.used == 0:
		return nil
	case d.used == 0:
		d.assign(t, other)
		return t.Step(other.Len() / 8)
	case other.used > d.used:
		d.Reserve(t, other.Len())
	}
	for i, n := 0, len(other.entries); i < n; i++ {
		if e := other.entries[i]; !e.key.IsNil() {
			if err := d.setHashed(t, e.Key(), e.hash(), e.value); err != nil {
				return err
			}
			if len(other.entries) != n {
				return t.Raise(RuntimeError, "dict mutated during update")
			}
		}
	}
	return t.Step(other.Len())
}

func (d *Dict) setHashed(t *Thread, key Value, hash int64, v Value) error {
	e, err := d.find(t, key, hash)
	if e != nil {
		e.value.Set(v)
	} else if err == nil {
		d.insert(t, key, hash, v)
	}
	return err
}

// assign gives an empty dict the items of other, without comparing keys.
func (d *Dict) assign(t *Thread, other *Dict) {
	n := other.Len()
	if n == len(other.entries) && len(d.entries) == 0 && n <= int(d.room) && d.mask == 0 {
		d.entries, d.used, d.room, d.Stamp = append(d.entries, other.entries...), other.used, d.room-other.used, 0
		return
	}
	if n != cap(other.entries)-int(other.room) || n <= maxUnindexed { // its index may have slots that lead nowhere
		d.Reserve(t, n)
		for i := range other.entries {
			if e := &other.entries[i]; !e.key.IsNil() {
				d.insert(t, e.Key(), e.hash(), e.value)
			}
		}
		return
	}
	room := min(max(int(other.mask)*2/3-n, 0), n/16+1) // for the few keys that a copy mostly gains
	t.Charge((n + room) * (2*ValueSize + 8))
	d.entries = append(makePaged[dictEntry](n, n+room)[:0], other.entries...)
	d.copyIndex(other)
	d.used, d.room, d.first, d.Stamp = other.used, int32(room), 0, 0
}

// newDictFor is NewDict for the items of an iterable, which are mostly few.
func (t *Thread) newDictFor(items Value) *Dict {
	if items.IsExactList() || items.IsExactTuple() {
		return t.NewDictSized(min(len(Cast[List](items).Items), maxUnindexed))
	}
	return t.NewDictSized(max(min(likelyLen(items, 2), maxUnindexed), 4))
}

// expect gives an empty dict room for the items of a list, a tuple or a zip of them, as far as a guess should.
func (d *Dict) expect(t *Thread, items Value) {
	if d.used == 0 && (items.IsExactList() || items.IsExactTuple()) {
		d.Reserve(t, min(len(Cast[List](items).Items), 1<<14))
	} else if d.used == 0 {
		d.Reserve(t, min(likelyLen(items, 2), 1<<14))
	}
}

func (d *Dict) updateFromPairs(t *Thread, pairs Value) error {
	d.expect(t, pairs)
	i := 0
	if pairs.IsExactList() || pairs.IsExactTuple() {
		if i = d.takePlainPairs(Cast[List](pairs).Items); i == len(Cast[List](pairs).Items) {
			return t.Step(i)
		}
		t.Countdown -= i
		pairs = t.NewListIter(pairs, i)
	}
	it, err := t.Iter(pairs)
	if err != nil {
		return err
	}
	defer t.Unpin(t.Pin(it))
	t.Pin(d.Value())
	for latest := t.Pin(None); ; i++ {
		key, v, ok, err := t.NextPair(it)
		if !ok && err == nil {
			key, v, err = t.nextDictPair(it, i)
		}
		if key.IsNil() || err != nil {
			return err
		}
		t.Repin(latest, v)
		if d.setPlain(key, v) {
			continue
		}
		if err := d.Set(t, key, v); err != nil {
			return err
		}
	}
}

// takePlainPairs adds tuples of two for as long as that can run no Python code, and returns how many.
func (d *Dict) takePlainPairs(pairs []Value) int {
	for i, item := range pairs {
		if pair := Cast[Tuple](item); !item.IsExactTuple() || len(pair.Items) != 2 || !d.setPlain(pair.Items[0], pair.Items[1]) {
			return i
		}
	}
	return len(pairs)
}

func (t *Thread) nextDictPair(it Value, number int) (key, v Value, err error) {
	item, err := t.Next(it)
	if item.IsNil() || err != nil {
		return key, v, err
	}
	if !item.IsExactTuple() && !t.IsIterable(item) {
		return key, v, t.Raise(TypeError, "cannot convert dictionary update sequence element #%d to a sequence", number)
	}
	pair, err := t.ToTuple(item)
	if err != nil {
		return key, v, err
	}
	if len(pair.Items) != 2 {
		return key, v, t.Raise(ValueError, "dictionary update sequence element #%d has length %d; 2 is required", number, len(pair.Items))
	}
	return pair.Items[0], pair.Items[1], nil
}

// Copy returns a plain dict of the items in d's table.
func (d *Dict) Copy(t *Thread) *Dict {
	room := 0
	if d.used <= maxUnindexed {
		room = d.Len()
	}
	clone := t.NewDictSized(room)
	clone.assign(t, d)
	return clone
}

// copy returns a new dict of the same items.
//
//py:def dict.copy()
func (d *Dict) copy(t *Thread) (*Dict, error) {
	if _, plain := t.plainDict(d.Value()); plain || d.used == 0 {
		return d.Copy(t), t.Step(d.Len() / 8)
	}
	clone := t.NewDict()
	return clone, clone.Update(t, d.Value())
}

// DictFromKeys returns a new mapping in which each of the keys has that one value.
//
//py:classdef dict.fromkeys(iterable, value=None, /)
func DictFromKeys(t *Thread, cls *Type, keys, v Value) (made Value, err error) {
	if cls == DictType {
		made = t.newDictFor(keys).Value()
	} else if made, err = t.Call(cls.Value()); err != nil {
		return Value{}, err
	}
	defer t.Unpin(t.Pin(made))
	if !made.IsExactDict() {
		return made, t.Iterate(keys, func(key Value) error { return t.SetItem(made, key, v) })
	}
	d := Cast[Dict](made)
	if d.expect(t, keys); keys.IsExactList() || keys.IsExactTuple() {
		items := Cast[List](keys).Items
		i := slices.IndexFunc(items, func(key Value) bool { return !d.setPlain(key, v) })
		if i < 0 {
			return made, t.Step(len(items))
		}
		t.Countdown -= i
		keys = t.NewListIter(keys, i)
	}
	return made, t.eachHashed(keys, func(key Value, hash int64) error { return d.setHashed(t, key, hash, v) })
}

//py:def dict.__getitem__(key, /)
func (d *Dict) getItem(t *Thread, key Value) (Value, error) {
	v, err := d.Get(t, key)
	if !v.IsNil() || err != nil {
		return v, err
	}
	if !d.Value().IsExactDict() {
		if missing := t.Lookup(d.Type(), dictNameMissing); !missing.IsNil() {
			return t.CallUnbound(missing, d.Value(), key)
		}
	}
	return Value{}, t.RaiseKeyError(key)
}

//py:def dict.__setitem__(key, value, /)
func dictSetItem(t *Thread, self, key, v Value) (Value, error) {
	return None, Cast[Dict](self).Set(t, key, v)
}

//py:def dict.__delitem__(key, /)
func (d *Dict) delItem(t *Thread, key Value) error {
	v, err := d.Pop(t, key)
	if v.IsNil() && err == nil {
		err = t.RaiseKeyError(key)
	}
	return err
}

//py:def dict.__contains__(key, /)
func (d *Dict) contains(t *Thread, key Value) (bool, error) {
	ref, _, err := d.Find(t, key)
	return ref != nil, err
}

// getOr returns the value of key, or default if it is absent.
//
//py:def dict.get(key, default=None, /)
func (d *Dict) getOr(t *Thread, key, fallback Value) (Value, error) {
	ref, _, err := d.Find(t, key)
	if ref != nil {
		return *ref, nil
	}
	return fallback, err
}

// SetDefault returns the value of key, which it first sets to default if it is absent.
//
//py:def dict.setdefault(key, default=None, /)
func (d *Dict) SetDefault(t *Thread, key, fallback Value) (Value, error) {
	ref, hash, err := d.Find(t, key)
	if ref != nil {
		return *ref, nil
	}
	if err == nil {
		d.insert(t, key, hash, fallback)
	}
	return fallback, err
}

// PopOr removes key and returns its value. If it is absent, it returns default or raises KeyError.
//
//py:def dict.pop(key, default=?, /)
func (d *Dict) PopOr(t *Thread, key, fallback Value) (Value, error) {
	if d.used > 0 {
		if v, err := d.Pop(t, key); !v.IsNil() || err != nil {
			return v, err
		}
	}
	if fallback.IsNil() {
		return Value{}, t.RaiseKeyError(key)
	}
	return fallback, nil
}

// popItem removes the newest key and returns it with its value.
//
//py:def dict.popitem()
func (d *Dict) popItem(t *Thread) (Value, error) {
	if d.used == 0 {
		return Value{}, t.Raise(KeyError, "popitem(): dictionary is empty")
	}
	return t.NewPair(d.PopEnd(true)), nil
}

//py:def dict.__sizeof__()
func (d *Dict) sizeOf() int { return 64 + cap(d.entries)*2*ValueSize + int(d.mask)*4 }

// Equal reports whether the two have equal keys with equal values.
func (d *Dict) Equal(t *Thread, other *Dict) (bool, error) {
	if d.used != other.used {
		return false, nil
	}
	for i := 0; i < len(d.entries); i++ {
		mine := d.entries[i]
		if mine.key.IsNil() {
			continue
		}
		theirs, err := other.find(t, mine.Key(), mine.hash())
		if theirs == nil {
			return false, err
		}
		if same, err := t.Equal(mine.value, theirs.value); !same || err != nil {
			return false, err
		}
	}
	return true, t.Step(d.Len())
}

//py:def dict.__eq__(value, /)
func (d *Dict) eq(t *Thread, v Value) (Value, error) {
	other, ok := AsDict(v)
	if !ok {
		return NotImplemented, nil
	}
	same, err := d.Equal(t, other)
	return Bool(same), err
}

//py:def dict.__ne__(value, /)
func (d *Dict) ne(t *Thread, v Value) (Value, error) { return Negated(d.eq(t, v)) }

// Negated turns the result of a built-in __eq__ into that of __ne__.
func Negated(result Value, err error) (Value, error) {
	if result.IsBool() {
		result = Bool(result == False)
	}
	return result, err
}

//py:def dict.__or__(value, /)
func dictOr(t *Thread, left, right Value) (Value, error) {
	if left.Shape().Kind != KindDict || right.Shape().Kind != KindDict {
		return NotImplemented, nil
	}
	union, err := Cast[Dict](left).copy(t)
	if err != nil {
		return Value{}, err
	}
	return union.Value(), union.UpdateFrom(t, right)
}

//py:def dict.__ror__(value, /)
func dictReflectedOr(t *Thread, self, other Value) (Value, error) { return dictOr(t, other, self) }

//py:def dict.__ior__(value, /)
func (d *Dict) inPlaceOr(t *Thread, v Value) (*Dict, error) { return d, d.UpdateFrom(t, v) }
