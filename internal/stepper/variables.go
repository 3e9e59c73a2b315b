package stepper

import (
	"bytes"
	"slices"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/dis"
	"github.com/pitu/pitu/internal/object"
)

// maxNames bounds how many of a module's or a class's names are followed, as each step may look at them all.
const maxNames = 1000

// A variable is a name in a scope. It is unbound while its value is nil.
type variable struct {
	shown
	key  *object.Str // in a dict
	fast int         // in a frame's variables
	seen int         // the last sweep of a dict that met it

	Name string `json:"name"`
	Kind string `json:"kind"` // local, cell, enclosing or global
	// Preset says that a module had it before its first step.
	Preset bool `json:"preset,omitempty"`
	// Declared says that it is its function's even while it is unbound.
	Declared bool `json:"declared,omitempty"`
	// History has a step and a text for each change.
	History []int32 `json:"history,omitempty"`
}

// A scope is the variables of a frame or of a module.
type scope struct {
	variables []*variable
	fast      int // how many of them are a frame's own; the rest are in dict
	dict      *object.Dict
	kind      string
	byName    map[string]*variable

	sweeps int
	asOf   int // mutations plus bindings, at the last sweep
	id     int // in a recording, from 1
}

// changes appends the variables of f's two scopes that differ from when this was
// last asked, locals first, and returns how many are locals.
func (w *watcher) changes(f *frame, changed []*variable) (_ []*variable, locals int) {
	if f.locals == nil {
		w.findScopes(f)
	}
	changed = w.sweep(f.locals, f.live, changed)
	locals = len(changed)
	return w.sweep(f.globals, nil, changed), locals
}

func (w *watcher) findScopes(f *frame) {
	module := f.live.Func.Globals
	if f.globals = w.modules[module]; f.globals == nil {
		f.globals = &scope{dict: module, kind: "global"}
		w.modules[module] = f.globals
	}
	f.locals = &scope{kind: "local"}
	if names, ok := object.AsDict(f.live.Names.OrNone()); ok && names != module {
		f.locals.dict = names
	}
	code := f.Code
	for i, name := range code.Locals {
		v := &variable{Name: dis.Printable(name), Kind: "local", fast: i, Declared: code.Kinds[i]&bc.Hidden == 0}
		switch kind := code.Kinds[i]; {
		case kind&bc.Free != 0:
			v.Kind = "enclosing"
		case kind&bc.Cell != 0:
			v.Kind = "cell"
		case code.Version < bc.V311 && slices.Contains(code.Locals[max(code.CellBase(), i+1):], name):
			continue // an argument that moves to its cell
		}
		f.locals.variables = append(f.locals.variables, v)
	}
	f.locals.fast = len(f.locals.variables)
}

func (w *watcher) sweep(s *scope, live *object.Frame, changed []*variable) []*variable {
	now := w.mutations + w.bindings
	if s.sweeps > 0 && s.asOf == now {
		return changed
	}
	s.sweeps, s.asOf = s.sweeps+1, now
	for _, v := range s.variables[:s.fast] {
		changed = w.assign(v, live.Variable(v.fast), changed)
	}
	if s.dict == nil {
		return changed
	}
	next, count, met := s.fast, 0, 0
	for key, value, at := s.dict.Entry(0); !key.IsNil() && count < maxNames; key, value, at = s.dict.Entry(at) {
		count++
		name, ok := object.AsStr(key)
		if !ok {
			continue
		}
		// Unless some were deleted, the names come in the order in which they were first met.
		var v *variable
		if next < len(s.variables) && s.variables[next].key == name {
			v = s.variables[next]
		} else {
			v = s.named(name)
		}
		v.seen, next, met = s.sweeps, v.fast+1, met+1
		if v.value != value || !v.isFixed() {
			changed = w.assign(v, value, changed)
		}
	}
	if s.fast+met == len(s.variables) {
		return changed // none was deleted
	}
	for _, v := range s.variables[s.fast:] {
		if v.seen != s.sweeps {
			changed = w.assign(v, object.Value{}, changed)
		}
	}
	return changed
}

func (s *scope) named(name *object.Str) *variable {
	v := s.byName[name.String()]
	if v == nil {
		v = &variable{Name: dis.Printable(name.String()), Kind: s.kind, key: name, fast: len(s.variables), Preset: s.sweeps == 1 && s.kind == "global"}
		if s.byName == nil {
			s.byName = map[string]*variable{}
		}
		s.byName[name.String()], s.variables = v, append(s.variables, v)
	}
	return v
}

// assign gives v a value, and appends it to changed if it now reads differently.
func (w *watcher) assign(v *variable, value object.Value, changed []*variable) []*variable {
	if value.IsNil() && v.value.IsNil() || w.isCurrent(&v.shown, value) {
		return changed
	}
	var buffer [2 * valueRoom]byte
	before := append(buffer[:0], v.text...)
	if w.remake(&v.shown, value); value.IsNil() {
		v.text = v.text[:0]
	}
	if bytes.Equal(before, v.text) {
		return changed
	}
	return append(changed, v)
}
