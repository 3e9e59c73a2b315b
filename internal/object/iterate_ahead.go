package object

import "github.com/pitu/pitu/internal/arith"

// Foreseer is the layout of an iterator that can often tell its next items with no
// effect that a program could see. list, sum and their kin then take many at a time.
type Foreseer interface {
	// Ahead returns some of the next items, perhaps none, and may put them in room. It runs no Python code.
	Ahead(t *Thread, room []Value) []Value
	// Skip goes past the first n of those, of which last is the last. n is not 0.
	Skip(t *Thread, n int, last Value)
}

// maxAhead bounds the items that are taken between two polls.
const maxAhead = 1024

// AsForeseer returns an iterator's layout if that is a Foreseer whose __next__ is its own, or else nil.
func AsForeseer(it Value) Foreseer {
	switch shape := it.Shape(); {
	case shape == &listIterTypeData.root || shape == &tupleIterTypeData.root:
		return Cast[ListIter](it)
	case shape.Type.heap != nil || shape == &listReverseIterTypeData.root:
		return nil
	}
	f, _ := it.Go().(Foreseer)
	return f
}

// Ahead is [Foreseer.Ahead] for any iterator, or for nil.
func (t *Thread) Ahead(it Value, room []Value) (items []Value) {
	if it.IsNil() || t.nativeDepth >= t.maxDepth {
		return nil
	}
	if f := AsForeseer(it); f != nil {
		t.nativeDepth++
		items = f.Ahead(t, room)
		t.nativeDepth--
	}
	return items
}

// pourAhead gives a sink what an iterator foresees, and returns how many items it took.
func (t *Thread) pourAhead(f Foreseer, sink *Sink) (n int) {
	if t.aheadRoom == nil {
		t.aheadRoom = new([64]Value)
	}
	room := t.aheadRoom[:]
	items := f.Ahead(t, room)
	if len(items) == 0 {
		return 0
	}
	if sink.Kind == Appending {
		list := Cast[List](sink.Value)
		n = copy(list.Items[len(list.Items):cap(list.Items)], items)
		list.Items = list.Items[:len(list.Items)+n]
	} else {
		n = sink.takeRun(items)
	}
	if n > 0 {
		f.Skip(t, n, items[n-1])
		t.Countdown -= n
	}
	if &items[0] == &room[0] {
		clear(items)
	}
	return n
}

// Ahead implements [Foreseer].
func (it *ListIter) Ahead(*Thread, []Value) []Value {
	if it.Seq == nil || uint(it.Index) >= uint(len(it.Seq.Items)) {
		return nil
	}
	return it.Seq.Items[it.Index:min(it.Index+maxAhead, len(it.Seq.Items))]
}

// Skip implements [Foreseer].
func (it *ListIter) Skip(_ *Thread, n int, _ Value) { it.Index += n }

// Ahead implements [Foreseer].
func (it *RangeIter) Ahead(_ *Thread, room []Value) []Value {
	return Progression(room[:max(min(int64(len(room)), it.Left), 0)], it.Next, it.Step)
}

// Skip implements [Foreseer].
func (it *RangeIter) Skip(_ *Thread, n int, last Value) {
	it.Next, it.Left = last.Int()+it.Step, it.Left-int64(n)
}

// Progression fills room with ints, from first on and step apart, and returns it.
func Progression(room []Value, first, step int64) []Value {
	for i := range room {
		room[i] = Int(first)
		first += step
	}
	return room
}

// Ahead implements [Foreseer].
func (it *memoryIter) Ahead(t *Thread, room []Value) []Value {
	if it.view.source == nil {
		return nil
	}
	room = room[:min(len(room), it.count-it.index)]
	it.view.unpackRun(t, room, &it.view.view, it.index)
	return room
}

// Skip implements [Foreseer].
func (it *memoryIter) Skip(_ *Thread, n int, _ Value) { it.index += n }

// Ahead implements [Foreseer].
func (it *bytesIter) Ahead(_ *Thread, room []Value) []Value {
	if it.seq.IsNil() {
		return nil
	}
	s, _ := textOf(it.seq)
	s = s[min(it.index, len(s)):]
	room = room[:min(len(room), len(s))]
	for i := range room {
		room[i] = Int(s[i])
	}
	return room
}

// Skip implements [Foreseer].
func (it *bytesIter) Skip(_ *Thread, n int, _ Value) { it.index += n }

// Peeker is the layout of a function of one argument that can often tell its results with no Python code run.
type Peeker interface {
	// Peek puts the results for the first few items in room, which is no shorter, and returns how many.
	Peek(t *Thread, room, items []Value) int
}

// Ahead implements [Foreseer], for a [Peeker] or an operator over lists and tuples.
func (it *mapIter) Ahead(t *Thread, room []Value) []Value {
	if it.fn.Type().heap != nil || len(it.sources) > 2 {
		return nil
	}
	var columns [2][]Value
	for i, source := range it.sources {
		if shape := source.Shape(); shape != &listIterTypeData.root && shape != &tupleIterTypeData.root {
			return nil
		}
		columns[i] = Cast[ListIter](source).Ahead(t, nil)
		room = room[:min(len(room), len(columns[i]))]
	}
	if len(it.sources) == 1 {
		if peeker, ok := it.fn.Go().(Peeker); ok {
			return room[:peeker.Peek(t, room, columns[0][:len(room)])]
		}
		return nil
	}
	if !it.fn.IsBuiltin() || Cast[Builtin](it.fn).Native.Module != "_operator" || it.sources[0] == it.sources[1] {
		return nil
	}
	switch Cast[Builtin](it.fn).Native.Name {
	case "add":
		return combine(room, columns, arith.Add, func(a, b float64) float64 { return a + b })
	case "sub":
		return combine(room, columns, arith.Sub, func(a, b float64) float64 { return a - b })
	case "mul":
		return combine(room, columns, arith.Mul, func(a, b float64) float64 { return a * b })
	}
	return nil
}

// combine applies an operator to pairs of small ints, or of floats, for as long as the results are such too.
func combine(room []Value, columns [2][]Value, onInts func(a, b int64) (int64, bool), onFloats func(a, b float64) float64) []Value {
	for i := range room {
		switch a, b := columns[0][i], columns[1][i]; {
		case a.IsInt() && b.IsInt():
			if n, ok := onInts(a.Int(), b.Int()); ok {
				room[i] = Int(n)
				continue
			}
		case a.IsFloat() && b.IsFloat():
			if f := onFloats(a.Float(), b.Float()); f == f {
				room[i] = Float(f)
				continue
			}
		}
		return room[:i]
	}
	return room
}

// Skip implements [Foreseer].
func (it *mapIter) Skip(_ *Thread, n int, _ Value) {
	for _, source := range it.sources {
		Cast[ListIter](source).Index += n
	}
}
