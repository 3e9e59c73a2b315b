package pitu

import (
	"iter"
	"reflect"
	"slices"

	"github.com/pitu/pitu/internal/goroutine"
	"github.com/pitu/pitu/internal/object"
)

// isSeq reports whether a function's type is iter.Seq or iter.Seq2, or has their form and no name.
func isSeq(goType reflect.Type) bool {
	return (goType.CanSeq() || goType.CanSeq2()) && (goType.PkgPath() == "iter" || goType.Name() == "")
}

// yielded describes what a sequence yields as a function's results: a last error stands apart.
func yielded(seqType reflect.Type) signature {
	s := signature{results: slices.Collect(seqType.In(0).Ins())}
	if s.givesError = len(s.results) == 2 && s.results[1] == errorType; s.givesError {
		s.results = s.results[:1]
	}
	return s
}

// goIterator gives the items of a Go sequence or channel, as they are asked for.
//
//py:type goIteratorType pitu.iterator iterator
type goIterator struct {
	object.Header
	in     *Interpreter
	source reflect.Value // zero at the end
	busy   bool

	// Once a sequence has started:
	pull      func() ([]reflect.Value, bool)
	stop      func()
	goroutine uintptr // that it runs on
}

func (in *Interpreter) newIterator(t *object.Thread, source reflect.Value) object.Value {
	it := object.New[goIterator](t, goIteratorType)
	it.in, it.source = in, source
	return it.Value()
}

// HiddenBytes allows for the goroutine's stack.
func (it *goIterator) HiddenBytes() int {
	if it.stop == nil {
		return 0
	}
	return 8 << 10
}

func (it *goIterator) start(t *object.Thread) {
	seq := it.source
	it.pull, it.stop = iter.Pull(func(yield func([]reflect.Value) bool) {
		it.goroutine = goroutine.ID()
		yield(nil)
		if it.source.IsValid() {
			seq.Call([]reflect.Value{reflect.MakeFunc(seq.Type().In(0), func(item []reflect.Value) []reflect.Value {
				return []reflect.Value{reflect.ValueOf(yield(item))}
			})})
		}
	})
	if it.pull(); it.in.iterators == nil {
		it.in.iterators = map[*goIterator]bool{}
	}
	it.in.iterators[it] = true
	t.Charge(it.HiddenBytes())
	t.WatchFinalizer(it.Value())
}

// resume runs f, which lets the sequence go on. That may call the interpreter from its own goroutine.
func (it *goIterator) resume(t *object.Thread, f func() error) error {
	if it.busy {
		return t.Raise(object.ValueError, "iterator already executing")
	}
	it.busy = true
	defer func() { it.busy = false }()
	return it.in.guard(t, false, func(*hostCall) error {
		defer it.in.openCall(t, it.goroutine).close()
		return f()
	})
}

//py:def iterator.__next__()
func (it *goIterator) next(t *object.Thread) (object.Value, error) {
	switch {
	case !it.source.IsValid():
		return object.Value{}, nil
	case it.source.Kind() == reflect.Chan:
		return it.receive(t)
	case it.pull == nil:
		it.start(t)
	}
	var item []reflect.Value
	s := yielded(it.source.Type())
	err := it.resume(t, func() (err error) {
		if item, _ = it.pull(); item != nil && s.givesError {
			err, _ = reflect.TypeAssert[error](item[1])
		}
		return err
	})
	switch {
	case err != nil:
		return object.Value{}, err
	case item == nil:
		return object.Value{}, it.close(t)
	case len(s.results) == 1:
		return it.in.encode(t, "", item[0])
	}
	return it.in.encodeTuple(t, item)
}

func (it *goIterator) receive(t *object.Thread) (object.Value, error) {
	for {
		cases := []reflect.SelectCase{{Dir: reflect.SelectRecv, Chan: it.source}, {Dir: reflect.SelectRecv, Chan: reflect.ValueOf(t.Wake())}}
		t.Release()
		chosen, item, open := reflect.Select(cases)
		t.Acquire()
		if chosen == 0 && open {
			return it.in.encode(t, "", item)
		} else if chosen == 0 {
			return object.Value{}, nil
		}
		if err := t.Poll(); err != nil {
			return object.Value{}, err
		}
	}
}

// close lets the sequence clean up, as breaking out of a range loop does.
//
//py:def iterator.close()
//py:def iterator.__del__()
func (it *goIterator) close(t *object.Thread) error {
	if it.stop == nil {
		it.source = reflect.Value{}
		return nil
	}
	return it.resume(t, func() error {
		stop := it.stop
		it.source, it.stop = reflect.Value{}, nil
		delete(it.in.iterators, it)
		stop()
		return nil
	})
}

// seq returns a Go sequence that iterates over v anew each time. It has the turn only between items.
func (d *decoder) seq(v object.Value, goType reflect.Type) reflect.Value {
	in, iterable, ctx, s := d.in, d.t.Hold(v), d.ctx, yielded(goType)
	return reflect.MakeFunc(goType, func(yield []reflect.Value) []reflect.Value {
		var it *object.Held
		for more := true; more; {
			outputs := zeros(s.results)
			err := in.do(ctx, func(t *object.Thread) (err error) {
				if it == nil {
					if it, err = startIteration(t, iterable.Value, len(outputs) == 2); err != nil {
						return err
					}
				}
				item, err := t.Next(it.Value)
				if more = !item.IsNil(); !more || err != nil {
					return err
				}
				return (&decoder{in: in, t: t, ctx: ctx}).several(item, outputs)
			})
			if more || err != nil {
				more = yield[0].Call(s.withError(outputs, err))[0].Bool() && err == nil
			}
		}
		return nil
	})
}

func startIteration(t *object.Thread, v object.Value, pairs bool) (_ *object.Held, err error) {
	if pairs && v.Shape().Kind == object.KindDict {
		if v, err = t.CallMethod(v, t.Intern("items")); err != nil {
			return nil, err
		}
	}
	v, err = t.Iter(v)
	return t.Hold(v), err
}
