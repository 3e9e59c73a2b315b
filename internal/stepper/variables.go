package stepper

// An instruction that binds a variable names it. Any other change, to an object or
// through globals(), is found by a sweep of the scope.

import (
	"bytes"
	"slices"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/cli/scopes"
	"github.com/pitu/pitu/internal/dis"
	"github.com/pitu/pitu/internal/object"
)

const (
	// maxNames bounds how far into a dict a sweep looks for new names. It is also
	// the size up to which a scope is swept whenever something may have changed.
	maxNames = 1000
	// A larger scope waits until its sweep comes to sweepRate variables for each step.
	// Meanwhile it follows the recentNames that were last used.
	sweepRate   = 16
	recentNames = 8
)

// A variable is a name in a scope. It is unbound while its value is nil.
type variable struct {
	shown `json:"-"`
	key   *object.Str // in a dict
	at    int         // in a frame's variables, or else in its scope's
	seen  int         // the last sweep of a dict that met it

	Name string `json:"name"`
	Kind string `json:"kind"` // local, cell, enclosing or global
	// Preset says that a module had it before its first step.
	Preset bool `json:"preset,omitzero"`
	// Declared says that it is its function's even while it is unbound.
	Declared bool `json:"declared,omitzero"`
	// History has a step and a text for each change.
	History []int32 `json:"history,omitzero"`
}

// A scope is the variables of a frame or of a module.
type scope struct {
	variables []*variable
	fast      int        // how many of them are a frame's own; the rest are in dict
	own       []variable // by index in the frame
	dict      *object.Dict
	kind      string
	byName    map[string]*variable

	named  []*variable // by the latest instructions
	sweeps int
	asOf   int // the count of mutations at the last sweep
	due    int // the count of instructions before which there is no other
	id     int // in a recording, from 1
}

func (s *scope) isLarge() bool { return len(s.variables) > maxNames }

// changes appends the variables of f's two scopes that differ from when this was
// last asked, locals first, and returns how many are locals.
func (w *watcher) changes(f *frame, changed []*variable) (_ []*variable, locals int) {
	if f.locals == nil {
		w.findScopes(f)
	}
	changed = w.refresh(f.locals, f.live, changed)
	locals = len(changed)
	return w.refresh(f.globals, nil, changed), locals
}

// noteNames has the next call of changes look at the variables that f.row names.
func (w *watcher) noteNames(f *frame) {
	var room [2]scopes.Access
	for _, a := range scopes.AppendAccesses(room[:0], f.Code, f.cellBase, &f.row.Instr) {
		s := f.locals
		if a.Variable < len(s.own) {
			if a.Effect != scopes.Reads || s.isLarge() {
				s.named = append(s.named, &s.own[a.Variable])
			}
			continue
		}
		if s.dict == nil || a.Op == bc.LOAD_GLOBAL || a.Op == bc.STORE_GLOBAL || a.Op == bc.DELETE_GLOBAL {
			s = f.globals
		}
		if a.Effect == scopes.Reads && !s.isLarge() {
			continue
		}
		v := s.byName[a.Name(f.Code)]
		if v == nil && a.Effect == scopes.Binds {
			v = s.add(w.shower.t.Intern(a.Name(f.Code)))
		}
		if v != nil {
			s.named = append(s.named, v)
		}
	}
}

func (w *watcher) findScopes(f *frame) {
	module := f.live.Func.Globals
	if f.globals = w.modules[module]; f.globals == nil {
		f.globals = &scope{dict: module, kind: "global"}
		w.modules[module] = f.globals
	}
	code := f.Code
	s := &scope{kind: "local", own: make([]variable, len(code.Locals)), variables: make([]*variable, 0, len(code.Locals))}
	if names, ok := object.AsDict(f.live.Names.OrNone()); ok && names != module {
		s.dict = names
	}
	for i, name := range code.Locals {
		v := &s.own[i]
		v.Name, v.Kind, v.at, v.Declared = dis.Printable(name), "local", i, code.Kinds[i]&bc.Hidden == 0
		switch kind := code.Kinds[i]; {
		case kind&bc.Free != 0:
			v.Kind = "enclosing"
		case kind&bc.Cell != 0:
			v.Kind = "cell"
		case code.Version < bc.V311 && i < code.Parameters() && slices.Contains(code.Locals[max(f.cellBase, i+1):], name):
			continue // an argument that moves to its cell
		}
		s.variables = append(s.variables, v)
	}
	f.locals, s.fast = s, len(s.variables)
}

func (w *watcher) refresh(s *scope, live *object.Frame, changed []*variable) []*variable {
	if s.asOf != w.mutations && s.due <= w.instructions {
		changed = w.sweep(s, live, changed)
	} else if len(s.named) == 0 {
		return changed
	}
	for _, v := range s.named {
		if v.key == nil {
			changed = w.assign(v, live.Variable(v.at), changed)
		} else {
			changed = w.assign(v, s.dict.GetStr(v.key), changed)
		}
	}
	if s.isLarge() {
		s.named = slices.Delete(s.named, 0, max(len(s.named)-recentNames, 0))
	} else {
		s.named = s.named[:0]
	}
	return changed
}

func (w *watcher) sweep(s *scope, live *object.Frame, changed []*variable) []*variable {
	if s.sweeps, s.asOf = s.sweeps+1, w.mutations; s.isLarge() {
		s.due = w.instructions + len(s.variables)/sweepRate
	}
	for _, v := range s.variables[:s.fast] {
		changed = w.assign(v, live.Variable(v.at), changed)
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
		} else if v = s.byName[name.String()]; v == nil {
			v = s.add(name)
			v.Preset = s.sweeps == 1 && s.kind == "global"
		}
		v.seen, next, met = s.sweeps, v.at+1, met+1
		if v.value != value || !v.isFixed() {
			changed = w.assign(v, value, changed)
		}
	}
	if s.fast+met == len(s.variables) {
		return changed
	}
	for _, v := range s.variables[s.fast:] {
		switch {
		case v.seen == s.sweeps:
		case count == maxNames: // it may lie further on
			changed = w.assign(v, s.dict.GetStr(v.key), changed)
		case !v.value.IsNil():
			changed = w.assign(v, object.Value{}, changed)
		}
	}
	return changed
}

func (s *scope) add(name *object.Str) *variable {
	v := &variable{Name: dis.Printable(name.String()), Kind: s.kind, key: name, at: len(s.variables)}
	if s.byName == nil {
		s.byName = map[string]*variable{}
	}
	s.byName[name.String()], s.variables = v, append(s.variables, v)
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
