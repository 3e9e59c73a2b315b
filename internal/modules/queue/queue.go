// Package queue is the module _queue: a queue that threads share.
package queue

import (
	"math"
	"slices"
	"time"

	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

type state struct{ empty *object.Type }

// setUp offers a queue that threads share.
//
//py:module Module _queue
func setUp(t *object.Thread, m *object.Module) (err error) {
	s := object.State[state](t)
	if s.empty == nil {
		if s.empty, err = t.NewClass("_queue.Empty", nil, object.ExceptionType); err != nil {
			return err
		}
	}
	m.AddTypes(t, s.empty, QueueType)
	return nil
}

// simpleQueue hands out items in the order in which they came, and has no bound.
//
//py:type QueueType _queue.SimpleQueue subclass weak generic
type simpleQueue struct {
	object.Header
	items   *object.List
	waiting []chan struct{} // one for each thread that is blocked in get, oldest first
}

//py:def SimpleQueue.__new__(*args, **kwargs)
func newQueue(t *object.Thread, cls *object.Type, args []object.Value, kw object.Kwargs) (*simpleQueue, error) {
	if len(args)+kw.Len() > 0 && t.Inherits(cls, QueueType, object.SlotInit) {
		return nil, t.Raise(object.TypeError, "SimpleQueue() takes no positional arguments")
	}
	q := object.New[simpleQueue](t, cls)
	q.items = t.NewList()
	return q, nil
}

// put adds an item. It never blocks, so block and timeout do not matter.
//
//py:def SimpleQueue.put(item, block=True, timeout=None)
func (q *simpleQueue) put(t *object.Thread, item object.Value, _ bool, _ object.Value) error {
	return q.putNow(t, item)
}

// putNow adds an item.
//
//py:def SimpleQueue.put_nowait(item)
func (q *simpleQueue) putNow(t *object.Thread, item object.Value) error {
	err := q.items.Append(t, item)
	q.wakeOne()
	return err
}

func (q *simpleQueue) wakeOne() {
	if len(q.waiting) > 0 && !q.isEmpty() {
		close(q.waiting[0])
		q.waiting = q.waiting[1:]
	}
}

// get removes the oldest item and returns it. If block is true it waits for one,
// for at most timeout seconds. It raises Empty if there is none.
//
//py:def SimpleQueue.get(block=True, timeout=None)
func (q *simpleQueue) get(t *object.Thread, block bool, timeout object.Value) (object.Value, error) {
	var expired <-chan time.Time
	var length time.Duration
	if block && !timeout.IsNone() {
		switch seconds, err := t.ToFloat(timeout); {
		case err != nil:
			return object.Value{}, err
		case !(seconds >= 0):
			return object.Value{}, t.Raise(object.ValueError, "'timeout' must be a non-negative number")
		case seconds >= math.MaxInt64/1e9:
			return object.Value{}, t.Raise(object.OverflowError, "timeout value is too large")
		case q.isEmpty():
			length = time.Duration(math.Ceil(seconds * 1e9))
			expired = time.After(oscall.RealTimeout(t, length))
		}
	}
	for block && q.isEmpty() {
		ready := make(chan struct{})
		q.waiting = append(q.waiting, ready)
		t.Release()
		select {
		case <-ready:
		case <-t.Wake():
		case <-expired:
			block = false
			t.Interp.Host.Waited(length)
		}
		t.Acquire()
		q.waiting = slices.DeleteFunc(q.waiting, func(c chan struct{}) bool { return c == ready })
		if err := t.Poll(); err != nil {
			q.wakeOne() // the item that this thread was woken for must not be stranded
			return object.Value{}, err
		}
	}
	return q.getNow(t)
}

// getNow removes the oldest item and returns it, or raises Empty.
//
//py:def SimpleQueue.get_nowait()
func (q *simpleQueue) getNow(t *object.Thread) (object.Value, error) {
	if q.isEmpty() {
		return object.Value{}, t.RaiseArgs(object.State[state](t).empty)
	}
	return q.items.Pop(t, 0)
}

// isEmpty reports whether there is no item just now.
//
//py:def SimpleQueue.empty()
func (q *simpleQueue) isEmpty() bool { return len(q.items.Items) == 0 }

// size returns how many items there are just now.
//
//py:def SimpleQueue.qsize()
func (q *simpleQueue) size() int { return len(q.items.Items) }
