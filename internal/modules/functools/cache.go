package functools

import (
	"math"

	"github.com/pitu/pitu/internal/object"
)

// cache is a function that remembers its results, or those that were used last.
//
//py:type CacheType functools._lru_cache_wrapper dict weak
type cache struct {
	object.Header
	Attrs        object.Attrs
	fn, infoType object.Value
	results      *object.Dict // with a limit, their places in entries
	entries      []entry
	newest       int32         // the oldest follows it in their ring
	spareKey     *object.Tuple // left over from a hit, so that the next one allocates nothing
	limit        int           // or unlimited
	hits, misses int
	typed        bool
}

// An entry is a result in a cache that has a limit.
type entry struct {
	key, result  object.Value
	hash         int64
	older, newer int32
}

// renew makes an entry the one that was used last.
func (c *cache) renew(i int32) {
	e, newest := &c.entries[i], &c.entries[c.newest]
	if i != c.newest && i != newest.newer {
		c.entries[e.older].newer, c.entries[e.newer].older = e.newer, e.older
		e.older, e.newer = c.newest, newest.newer
		c.entries[newest.newer].older, newest.newer = i, i
	}
	c.newest = i
}

// store adds a result to a cache that has a limit, in the place of the oldest if it is full.
func (c *cache) store(t *object.Thread, key object.Value, hash int64, result object.Value) error {
	i := int32(len(c.entries))
	if len(c.entries) < min(c.limit, math.MaxInt32) {
		t.Charge(3 * object.ValueSize)
		c.entries = append(c.entries, entry{older: i, newer: i})
	} else {
		oldest := &c.entries[c.entries[c.newest].newer]
		place, err := c.results.PopHashed(t, oldest.key, oldest.hash)
		if place.IsNil() {
			return err // an __eq__ has changed the cache
		}
		i = int32(place.Int())
	}
	c.renew(i)
	e := &c.entries[i]
	e.key, e.hash, e.result = key, hash, result
	c.results.Insert(t, key, hash, object.Int(i))
	return nil
}

const unlimited = -1

// keywordMark parts the positional arguments in a key from the keywords. No program can pass it.
var keywordMark = (&object.Instance{Header: object.Header{Shape: object.ObjectType.InstanceShape()}}).Value()

//py:def _lru_cache_wrapper.__new__(user_function, maxsize, typed, cache_info_type)
func newCache(t *object.Thread, cls *object.Type, fn, maxSize object.Value, typed bool, infoType object.Value) (c *cache, err error) {
	if !t.Callable(fn) {
		return nil, t.Raise(object.TypeError, "the first argument must be callable")
	}
	c = object.New[cache](t, cls)
	c.fn, c.infoType, c.typed, c.results, c.limit = fn, infoType, typed, t.NewDict(), unlimited
	if maxSize.IsNone() {
		return c, nil
	}
	if !t.HasIndex(maxSize) {
		return nil, t.Raise(object.TypeError, "maxsize should be integer or None")
	}
	c.limit, err = t.IndexOr(maxSize, object.OverflowError)
	c.limit = max(c.limit, 0)
	return c, err
}

func (c *cache) key(t *object.Thread, args []object.Value, kw object.Kwargs) object.Value {
	if kw.Len() > 0 || c.typed {
		parts := append(make([]object.Value, 0, 16), args...)
		if kw.Len() > 0 {
			parts = append(append(append(parts, keywordMark), kw.Names.Items...), kw.Values...)
		}
		for _, some := range [...][]object.Value{args, kw.Values} {
			for i := 0; c.typed && i < len(some); i++ {
				parts = append(parts, some[i].Type().Value())
			}
		}
		return c.tupleKey(t, parts)
	}
	return c.tupleKey(t, args)
}

func (c *cache) tupleKey(t *object.Thread, args []object.Value) object.Value {
	key := c.spareKey
	if c.spareKey = nil; key == nil || len(key.Items) != len(args) {
		return t.NewTuple(args...).Value()
	}
	for i, v := range args {
		key.Items[i].Set(v)
	}
	return key.Value()
}

//py:def _lru_cache_wrapper.__call__(*args, **kwargs)
func (c *cache) call(t *object.Thread, args []object.Value, kw object.Kwargs) (result object.Value, err error) {
	if c.limit == 0 {
		c.misses++
		return t.CallKw(c.fn, args, kw)
	}
	var key object.Value
	if len(args) == 1 && kw.Len() == 0 && !c.typed && (args[0].Type() == object.IntType || args[0].IsExactStr()) {
		key = args[0]
	} else {
		key = c.key(t, args, kw)
	}
	found, hash, err := c.results.Find(t, key)
	if err != nil {
		return object.Value{}, err
	}
	if found != nil {
		if c.hits++; key.IsExactTuple() {
			c.spareKey = object.Cast[object.Tuple](key)
		}
		if c.limit == unlimited {
			return *found, nil
		}
		c.renew(int32(found.Int()))
		return c.entries[c.newest].result, nil
	}
	c.misses++
	if result, err = t.CallKw(c.fn, args, kw); err != nil {
		return object.Value{}, err
	}
	// The call may itself have stored this key.
	if stored, err := c.results.GetHashed(t, key, hash); !stored.IsNil() || err != nil {
		return result, err
	}
	if c.limit != unlimited {
		return result, c.store(t, key, hash, result)
	}
	c.results.Insert(t, key, hash, result)
	return result, nil
}

// info returns the hits, the misses, the limit and the present size.
//
//py:def _lru_cache_wrapper.cache_info()
func (c *cache) info(t *object.Thread) (object.Value, error) {
	limit := object.None
	if c.limit != unlimited {
		limit = object.Int(c.limit)
	}
	return t.Call(c.infoType, object.Int(c.hits), object.Int(c.misses), limit, object.Int(c.results.Len()))
}

// clear forgets all results, and the counts of hits and misses.
//
//py:def _lru_cache_wrapper.cache_clear()
func (c *cache) clear() {
	c.results.Clear()
	c.hits, c.misses, c.spareKey, c.entries, c.newest = 0, 0, nil, nil, 0
}

//py:def _lru_cache_wrapper.__get__(instance, owner=None, /)
func (c *cache) get(t *object.Thread, instance, _ object.Value) object.Value {
	if instance.IsNone() {
		return c.Value()
	}
	return t.NewMethod(c.Value(), instance).Value()
}

//py:def _lru_cache_wrapper.__reduce__()
func (c *cache) reduce(t *object.Thread) (object.Value, error) {
	return t.GetAttr(c.Value(), t.Intern("__qualname__"))
}

//py:def _lru_cache_wrapper.__copy__()
func (c *cache) copy() *cache { return c }

//py:def _lru_cache_wrapper.__deepcopy__(memo, /)
func (c *cache) deepCopy(object.Value) *cache { return c }
