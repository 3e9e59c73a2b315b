// Package gc is the module gc. Go's collector frees memory by itself, so what
// this controls is the walk that runs finalisers and clears weak references.
package gc

import (
	"slices"

	"github.com/pitu/pitu/internal/object"
)

const generations = 3

// state holds the settings that programs can read back. Only a first threshold of 0 has an effect.
type state struct {
	callbacks  *object.List
	thresholds [generations]int
	debug      int
	enabled    bool
	frozen     int
	stats      [generations]struct{ collections, collected int }
}

// fill controls when objects that cannot be reached are finalised.
//
//py:module Module gc
func fill(t *object.Thread, m *object.Module) error {
	s := object.State[state](t)
	if s.callbacks == nil {
		*s = state{callbacks: t.NewList(), thresholds: [...]int{2000, 10, 10}, enabled: t.Interp.AutoCollect()}
	}
	m.Set(t, "garbage", t.NewList().Value())
	m.Set(t, "callbacks", s.callbacks.Value())
	m.Set(t, "DEBUG_STATS", object.Int(1))
	m.Set(t, "DEBUG_COLLECTABLE", object.Int(2))
	m.Set(t, "DEBUG_UNCOLLECTABLE", object.Int(4))
	m.Set(t, "DEBUG_SAVEALL", object.Int(32))
	m.Set(t, "DEBUG_LEAK", object.Int(38))
	return nil
}

func (s *state) apply(t *object.Thread) { t.Interp.SetAutoCollect(s.enabled && s.thresholds[0] != 0) }

func setEnabled(t *object.Thread, on bool) {
	s := object.State[state](t)
	s.enabled = on
	s.apply(t)
}

// enable lets collections start by themselves.
//
//py:def enable()
func enable(t *object.Thread) { setEnabled(t, true) }

// disable leaves collections to collect().
//
//py:def disable()
func disable(t *object.Thread) { setEnabled(t, false) }

// isEnabled reports whether collections start by themselves.
//
//py:def isenabled()
func isEnabled(t *object.Thread) bool { return object.State[state](t).enabled }

func record(t *object.Thread, first string, n, collected int) object.Value {
	d := t.NewDict()
	d.SetStr(t, t.Intern(first), object.Int(n))
	d.SetStr(t, t.Intern("collected"), object.Int(collected))
	d.SetStr(t, t.Intern("uncollectable"), object.Int(0))
	return d.Value()
}

func (s *state) announce(t *object.Thread, phase string, generation, collected int) {
	for _, callback := range slices.Clone(s.callbacks.Items) {
		if _, err := t.Call(callback, t.Intern(phase).Value(), record(t, "generation", generation, collected)); err != nil {
			t.ReportUnraisable(err, "", callback)
		}
	}
}

// collect finalises what cannot be reached, and returns how many finalisers and callbacks that ran.
//
//py:def collect(generation=2)
func collect(t *object.Thread, generation int) (int, error) {
	if generation < 0 || generation >= generations {
		return 0, t.Raise(object.ValueError, "invalid generation")
	}
	s := object.State[state](t)
	s.announce(t, "start", generation, 0)
	n := t.CollectGarbage()
	s.stats[generation].collections++
	s.stats[generation].collected += n
	s.announce(t, "stop", generation, n)
	return n, t.Poll()
}

// stats returns, for each generation, what the calls of collect() have done.
//
//py:def get_stats()
func stats(t *object.Thread) *object.List {
	var all []object.Value
	for _, s := range object.State[state](t).stats {
		all = append(all, record(t, "collections", s.collections, s.collected))
	}
	return t.ListOf(all)
}

// setDebug stores the debugging flags.
//
//py:def set_debug(flags, /)
func setDebug(t *object.Thread, flags int) { object.State[state](t).debug = flags }

// debug returns the debugging flags.
//
//py:def get_debug()
func debug(t *object.Thread) int { return object.State[state](t).debug }

// setThresholds stores the thresholds. A first one of 0 is like disable().
//
//py:def set_threshold(threshold0, threshold1=-1, threshold2=-1, /)
func setThresholds(t *object.Thread, young, middle, old int) {
	s := object.State[state](t)
	for i, n := range [...]int{young, middle, old} {
		if n >= 0 {
			s.thresholds[i] = n
		}
	}
	s.apply(t)
}

// thresholds returns the thresholds.
//
//py:def get_threshold()
func thresholds(t *object.Thread) *object.Tuple {
	n := object.State[state](t).thresholds
	return t.NewTuple(object.Int(n[0]), object.Int(n[1]), object.Int(n[2]))
}

// counts returns zeros, since objects have no generations here.
//
//py:def get_count()
func counts(t *object.Thread) *object.Tuple {
	return t.NewTuple(object.Int(0), object.Int(0), object.Int(0))
}

// isTracked reports whether an object is of a kind that can hold others.
//
//py:def is_tracked(obj, /)
func isTracked(v object.Value) bool {
	ty := v.Type()
	switch v.Shape().Kind {
	case object.KindInt, object.KindFloat, object.KindComplex, object.KindStr, object.KindBytes:
		return ty.IsHeap()
	case object.KindType:
		return object.Cast[object.Type](v).IsHeap()
	}
	return ty != object.ObjectType && ty != object.NoneType && ty != object.RangeType && ty != object.ByteArrayType && ty != object.CodeType
}

// isFinalized reports whether an object's __del__ has been called for it.
//
//py:def is_finalized(obj, /)
func isFinalized(t *object.Thread, v object.Value) bool { return t.WasFinalized(v) }

func tracked(t *object.Thread) (all []object.Value) {
	t.EachObject(func(v object.Value) {
		if isTracked(v) {
			all = append(all, v)
		}
	})
	return all
}

// objects lists all that can be reached and can hold others.
//
//py:def get_objects(generation=None)
func objects(t *object.Thread, generation int) (*object.List, error) {
	if generation < 0 || generation >= generations {
		return nil, t.Raise(object.ValueError, "invalid generation")
	}
	return t.ListOf(tracked(t)), nil
}

// referents lists the objects that the arguments hold.
//
//py:def get_referents(*objs)
func referents(t *object.Thread, holders []object.Value) *object.List {
	var all []object.Value
	heldBy := t.Referents()
	for _, v := range holders {
		if v.IsExactList() || v.IsExactTuple() {
			all = append(all, object.Cast[object.List](v).Items...) // numbers too, which the walk passes over
		} else if v.IsExactDict() {
			for key, item := range object.Cast[object.Dict](v).All() {
				all = append(all, key, item)
			}
		} else {
			all = append(all, heldBy(v)...)
		}
	}
	return t.ListOf(all)
}

// referrers lists the objects that hold one of the arguments.
//
//py:def get_referrers(*objs)
func referrers(t *object.Thread, wanted []object.Value) *object.List {
	heldBy := t.Referents()
	return t.ListOf(slices.DeleteFunc(tracked(t), func(holder object.Value) bool {
		return !slices.ContainsFunc(heldBy(holder), func(v object.Value) bool { return slices.Contains(wanted, v) })
	}))
}

// freeze counts the objects that exist now, for get_freeze_count().
//
//py:def freeze()
func freeze(t *object.Thread) { object.State[state](t).frozen = len(tracked(t)) }

// unfreeze undoes freeze().
//
//py:def unfreeze()
func unfreeze(t *object.Thread) { object.State[state](t).frozen = 0 }

// freezeCount returns how many objects there were at freeze().
//
//py:def get_freeze_count()
func freezeCount(t *object.Thread) int { return object.State[state](t).frozen }
