package object

import "math"

// Sink does what a built-in such as list, sum or any does with an item, in the cases
// where no program could tell when it is done. A generator that is given one yields
// only the items that it does not take, and so runs as fast as a plain loop.
type Sink struct {
	Kind  SinkKind
	Value Value   // the list, the set, the item to skip, the sum, or the best so far, which is nil at first
	Lost  float64 // what rounding has dropped from a sum of floats
}

// SinkKind says what a Sink does.
type SinkKind uint8

// The kinds of Sink.
const (
	NoSink    SinkKind = iota
	Appending          // to a list, while it has room
	Including          // in a set, if that is quickly done
	Skipping           // True, or False
	Adding
	Least    // of ints, or of floats
	Greatest // likewise
)

// Sum returns the sink that adds to sum.
func Sum(sum Value) Sink {
	if sum.IsInt() || sum.IsFloat() {
		return Sink{Kind: Adding, Value: sum}
	}
	return Sink{Value: sum}
}

// Drains reports whether a built-in function, or else a class, takes the items of its
// one argument and shows the argument itself to no one.
func Drains(function *Native, class *Type) bool {
	if function == nil {
		return class == ListType || class == TupleType || class == SetType || class == FrozenSetType
	}
	switch function.Name {
	case "sum", "all", "any", "min", "max", "sorted":
		return function.Module == "builtins"
	}
	return function.Owner == StrType && function.Name == "join"
}

// Take reports whether the sink has dealt with an item.
func (s *Sink) Take(item Value) bool {
	switch small := item.IsInt() || item.IsBool(); {
	case s.Kind == Appending:
		list := Cast[List](s.Value)
		n := len(list.Items)
		if n == cap(list.Items) {
			return false
		}
		list.Items = list.Items[:n+1]
		list.Items[n] = item
	case s.Kind == Including:
		return Cast[Set](s.Value).addQuickly(item)
	case s.Kind == Skipping:
		return item == s.Value
	case s.Kind >= Least:
		return s.takeIfComparable(item)
	case s.Kind != Adding:
		return false
	case small && s.Value.IsInt():
		a, b := s.Value.Int(), item.Int()
		if (a+b > a) != (b > 0) {
			return false
		}
		s.Value.SetInt(a + b)
	case small:
		s.Value.SetFloat(s.Value.Float() + float64(item.Int()))
	case item.IsFloat() && s.Value.IsInt():
		s.Value.SetFloat(float64(s.Value.Int()) + item.Float())
	case item.IsFloat():
		sum, lost := addCompensated(s.Value.Float(), s.Lost, item.Float())
		s.Value.SetFloat(sum)
		s.Lost = lost
	default:
		return false
	}
	return true
}

func (s *Sink) takeIfComparable(item Value) bool {
	low, high := item, s.Value
	if s.Kind == Greatest {
		low, high = high, low
	}
	switch {
	case !item.IsInt() && !item.IsFloat() || !s.Value.IsNil() && s.Value.Header() != item.Header():
		return false
	case s.Value.IsNil() || item.IsInt() && low.Int() < high.Int() || item.IsFloat() && low.Float() < high.Float():
		s.Value.Set(item)
	}
	return true
}

// takeRun takes items for as long as it can, and returns how many.
func (s *Sink) takeRun(items []Value) (n int) {
	if s.Kind == Adding && s.Value.IsInt() {
		sum := s.Value.Int()
		for ; n < len(items) && (items[n].IsInt() || items[n].IsBool()) && (sum+items[n].Int() > sum) == (items[n].Int() > 0); n++ {
			sum += items[n].Int()
		}
		s.Value.SetInt(sum)
	}
	if s.Kind == Adding && s.Value.IsFloat() {
		sum, lost := s.Value.Float(), s.Lost
		for ; n < len(items) && items[n].IsFloat(); n++ {
			sum, lost = addCompensated(sum, lost, items[n].Float())
		}
		s.Value.SetFloat(sum)
		s.Lost = lost
	}
	if s.Kind == Skipping {
		for truth := s.Value == True; n < len(items) && (items[n].IsInt() || items[n].IsBool()) && (items[n].Int() != 0) == truth; {
			n++
		}
	}
	for n < len(items) && s.Take(items[n]) {
		n++
	}
	return n
}

// NextPast returns the iterator's next item that the sink does not take, or nil at its end.
func (t *Thread) NextPast(it Value, sink *Sink) (item Value, err error) {
	var ahead Foreseer
	for taken, misses := 0, 0; ; taken++ {
		// A few items are not worth the search, nor is an iterator that keeps failing to foresee.
		if taken == 1 && sink.Kind != NoSink {
			ahead = AsForeseer(it)
		}
		if ahead != nil && (misses < 4 || taken%64 == 0) {
			if misses++; t.pourAhead(ahead, sink) > 0 {
				misses = 0
			}
		}
		if it.Type().Flags&FlagPours != 0 {
			if item, *sink, err = t.Interp.Engine.Pour(t, it, *sink); err != nil && Matches(err, StopIteration) {
				err = nil
			}
		} else {
			item, err = t.Next(it)
		}
		if item.IsNil() || err != nil || !sink.Take(item) {
			return item, err
		}
	}
}

// IteratePast is Iterate for the items that the sink does not take.
func (t *Thread) IteratePast(v Value, sink *Sink, f func(item Value) error) error {
	if v.IsExactList() || v.IsExactTuple() {
		// f may change a list, so its length is read each time.
		for seq, i := Cast[List](v), 0; i < len(seq.Items); {
			start := i
			if sink.Kind != NoSink {
				i += sink.takeRun(seq.Items[i:min(i+1024, len(seq.Items))])
			}
			if i == start {
				if err := f(seq.Items[i]); err != nil {
					return err
				}
				i++
			}
			if err := t.Step(i - start); err != nil {
				return err
			}
		}
		return nil
	}
	if v.Type().Flags&FlagPours == 0 {
		var err error
		if v, err = t.Iter(v); err != nil {
			return err
		}
	}
	defer t.Unpin(t.Pin(v))
	for latest := t.Pin(None); ; {
		item, err := t.NextPast(v, sink)
		if item.IsNil() || err != nil {
			return err
		}
		t.Repin(latest, item)
		if err := f(item); err != nil {
			return err
		}
	}
}

// addCompensated is a step of Neumaier's summation, which keeps what rounding drops.
func addCompensated(sum, lost, x float64) (_, _ float64) {
	if math.Abs(sum) < math.Abs(x) {
		sum, x = x, sum
	}
	return sum + x, lost + (sum - (sum + x) + x)
}
