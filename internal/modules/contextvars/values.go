package contextvars

import (
	"slices"

	"github.com/pitu/pitu/internal/object"
)

// values maps variables to what they hold. Copies share one dict, and each keeps its few
// changes beside it, so that a task which sets a variable does not pay for all the others.
type values struct {
	dict    *object.Dict
	shared  bool // a copy or an iterator has dict too
	changes []change
	latest  change // what find returned last
}

type change struct {
	variable *variable
	value    object.Value // nil for one that was taken away
}

const maxChanges = 8

// find returns a variable's value, or nil.
func (vs *values) find(t *object.Thread, v *variable) object.Value {
	if vs.latest.variable != v {
		vs.latest = change{v, vs.search(t, v)}
	}
	return vs.latest.value
}

func (vs *values) search(t *object.Thread, v *variable) object.Value {
	for i := range vs.changes {
		if vs.changes[i].variable == v {
			return vs.changes[i].value
		}
	}
	value, _ := vs.dict.GetHashed(t, v.Value(), object.IdentityHash(v.Value())) // variables compare by identity
	return value
}

// store gives a variable a value, or none if that is nil, and returns the one that it had.
func (vs *values) store(t *object.Thread, v *variable, value object.Value) (old object.Value) {
	old = vs.find(t, v)
	vs.latest.value = value
	if i := slices.IndexFunc(vs.changes, func(c change) bool { return c.variable == v }); i >= 0 {
		vs.changes[i].value = value
	} else if !vs.shared {
		vs.write(t, change{v, value})
	} else if vs.changes = append(vs.changes, change{v, value}); len(vs.changes) > maxChanges {
		vs.settle(t)
	}
	return old
}

func (vs *values) write(t *object.Thread, c change) {
	if c.value.IsNil() {
		_, _ = vs.dict.Pop(t, c.variable.Value())
		return
	}
	if ref, hash, _ := vs.dict.Find(t, c.variable.Value()); ref != nil {
		*ref = c.value
	} else {
		vs.dict.Insert(t, c.variable.Value(), hash, c.value)
	}
}

// settle moves the changes into a dict of its own.
func (vs *values) settle(t *object.Thread) {
	if len(vs.changes) > 0 {
		vs.dict, vs.shared = vs.dict.Copy(t), false
		for _, c := range vs.changes {
			vs.write(t, c)
		}
		vs.changes = nil
	}
}

// frozen returns the values in a dict that will not change.
func (vs *values) frozen(t *object.Thread) *object.Dict {
	vs.settle(t)
	vs.shared = true
	return vs.dict
}

func (vs *values) clone() values {
	vs.shared = true
	return values{vs.dict, true, slices.Clone(vs.changes), vs.latest}
}
