package object

// A dict that holds global variables keeps its stamp through what scripts do all
// the time: defining another variable, and "except ... as e", which deletes one.

// DictStamp returns d's stamp, which it first gives one if it has none.
func (t *Thread) DictStamp(d *Dict) uint64 {
	if d.Stamp == 0 {
		t.Interp.dictStamps++
		d.Stamp = t.Interp.dictStamps
	}
	return d.Stamp
}

// DeleteVariable removes a name, and reports whether it was there. A cache finds nil in its place.
func (d *Dict) DeleteVariable(t *Thread, name *Str) bool {
	e, stamp := d.findStr(name), d.Stamp
	if e == nil {
		return false
	}
	if d.remove(e); d != t.Interp.Builtins {
		d.Stamp, e.key.n = stamp, uint64(name.Hash())
	}
	return true
}

// addVariable sees to the stamp for a new key. If that was the last one before it
// was deleted, it puts it back in its place and returns true.
func (d *Dict) addVariable(t *Thread, key Value, hash int64, v Value) bool {
	name, ok := AsStr(key)
	if !ok || !d.Value().IsExactDict() {
		d.Stamp = 0 // an OrderedDict's iterators count on that
		return false
	}
	if t.Interp.Builtins.findStr(name) != nil {
		d.Stamp = 0
	}
	last := len(d.entries) - 1
	if last < 0 || hash == 0 || d.entries[last].key != (Value{n: uint64(hash)}) {
		return false
	}
	d.entries[last] = dictEntry{keyWords(key, hash), v}
	d.used, d.first = d.used+1, min(d.first, int32(last))
	return true
}
