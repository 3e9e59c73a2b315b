package object

import (
	"slices"
	"weak"
)

// Held is a value in the hands of the Go program that embeds the interpreter. It
// is not finalised while that program keeps the Held.
type Held struct{ Value Value }

// holdList does not keep its entries alive, so the program need not give them back.
type holdList struct {
	entries []weak.Pointer[Held]
	pruned  int // how many were left when the dead were last taken out
}

// Hold returns a new Held.
func (t *Thread) Hold(v Value) *Held {
	list, held := &t.Interp.life.held, &Held{v}
	if len(list.entries) >= 2*list.pruned+64 {
		list.entries = slices.DeleteFunc(list.entries, func(entry weak.Pointer[Held]) bool { return entry.Value() == nil })
		list.pruned = len(list.entries)
	}
	list.entries = append(list.entries, weak.Make(held))
	return held
}

// CopyNumber returns a boxed int, float or complex of another interpreter as one of t's.
func (t *Thread) CopyNumber(v Value) Value {
	if f, ok := AsFloat(v); ok {
		return t.NewFloat(f)
	}
	if _, large, ok := AsInteger(v); ok {
		return t.NewInt(large)
	}
	c, _ := t.ToComplex(v)
	return t.NewComplex(c)
}

func (list *holdList) visit(w *walker) {
	for _, entry := range list.entries {
		if held := entry.Value(); held != nil {
			w.visit(held.Value)
		}
	}
}
