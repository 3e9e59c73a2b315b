package heapq

import (
	"cmp"
	"slices"

	"github.com/pitu/pitu/internal/object"
)

// A merger yields the items of sorted iterables in order.
//
//py:type mergerType _heapq.merge iterator weak
type merger struct {
	ranking
	waiting []object.Value // the iterables, until the first item is asked for
	running bool
}

// merge returns an iterator over the items of some sorted iterables, in order.
//
//py:def merge(*iterables, key=None, reverse=False)
func merge(t *object.Thread, iterables []object.Value, key object.Value, reverse bool) *merger {
	m := object.New[merger](t, mergerType)
	m.waiting, m.key, m.descending = slices.Clone(iterables), key, reverse
	return m
}

// refill has the i'th entry take the next item of its source, if there is one.
func (m *merger) refill(t *object.Thread, i int) (ok bool, err error) {
	e := &m.entries[i]
	item, err := t.Next(e.source)
	if item.IsNil() || err != nil {
		return false, err
	}
	if e.item = item; len(m.entries) > 1 || m.waiting != nil {
		e.key, err = m.keyOf(t, item)
	}
	return true, err
}

func (m *merger) advance(t *object.Thread) error {
	if m.waiting == nil {
		if ok, err := m.refill(t, 0); err != nil {
			return err
		} else if !ok {
			return m.dropFirst(t)
		}
		return m.settle(t, 0)
	}
	for order, iterable := range m.waiting {
		source, err := t.Iter(iterable)
		if err != nil {
			return err
		}
		last := len(m.entries)
		m.entries = append(m.entries, entry{source: source, order: order})
		if ok, err := m.refill(t, last); err != nil {
			return err
		} else if !ok {
			m.entries = m.entries[:last]
		}
	}
	m.waiting = nil
	return m.arrange(t)
}

//py:def mergerType.__next__()
func (m *merger) next(t *object.Thread) (v object.Value, err error) {
	if m.running {
		return v, t.Raise(object.ValueError, "generator already executing")
	} else if len(m.waiting)+len(m.entries) == 0 {
		return v, nil
	} else if err := t.Enter(" in heapq.merge"); err != nil {
		return v, err
	}
	m.running = true
	err = m.advance(t)
	t.Leave()
	if m.running = false; err != nil || len(m.entries) == 0 {
		return v, cmp.Or(err, m.close(t))
	}
	return m.entries[0].item, nil
}

// close ends the iteration.
//
//py:def mergerType.close()
func (m *merger) close(t *object.Thread) error {
	if m.running {
		return t.Raise(object.ValueError, "generator already executing")
	}
	m.waiting, m.entries = nil, nil
	return nil
}
