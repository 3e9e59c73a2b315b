package functools

import "github.com/pitu/pitu/internal/object"

// cache is a function that remembers its results, or those that were used last.
//
//py:type CacheType functools._lru_cache_wrapper dict weak
type cache struct {
	object.Header
	Attrs        object.Attrs
	fn, infoType object.Value
	results      *object.Dict  // the least recently used first
	spareKey     *object.Tuple // left over from a hit, so that the next one allocates nothing
	limit        int           // or unlimited
	hits, misses int
	typed        bool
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
	if len(args) == 1 && (args[0].Type() == object.IntType || args[0].IsExactStr()) {
		return args[0]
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
	key := c.key(t, args, kw)
	hash, err := t.Hash(key)
	switch {
	case err != nil:
	case c.limit == unlimited:
		result, err = c.results.GetHashed(t, key, hash)
	default:
		result, err = c.results.MoveToEnd(t, key, hash, true)
	}
	if err != nil {
		return object.Value{}, err
	}
	if !result.IsNil() {
		c.hits++
		c.spareKey, _ = object.AsTuple(key)
		return result, nil
	}
	c.misses++
	if result, err = t.CallKw(c.fn, args, kw); err != nil {
		return object.Value{}, err
	}
	// The call may itself have stored this key.
	if stored, err := c.results.GetHashed(t, key, hash); !stored.IsNil() || err != nil {
		return result, err
	}
	if c.results.Len() == c.limit {
		c.results.PopEnd(false)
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
	c.hits, c.misses, c.spareKey = 0, 0, nil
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
