package object

import (
	"math"
	"slices"
	"strings"
)

// lookupEntry remembers where a name was found in a type's MRO.
type lookupEntry struct {
	version uint32
	name    *Str
	ref     *Value // nil if it is nowhere
}

// The method cache starts small, so that a new interpreter is cheap.
const (
	minLookupCache = 8
	maxLookupCache = 8192
)

// Lookup finds name in ty's MRO without binding it. It returns nil if there is none.
func (t *Thread) Lookup(ty *Type, name *Str) Value {
	if ref := t.LookupRef(ty, name); ref != nil {
		return *ref
	}
	return Value{}
}

// LookupRef returns the place where Lookup finds name. It is valid as long as
// ty's version stays, and until then only one plain value can replace another in it.
func (t *Thread) LookupRef(ty *Type, name *Str) *Value {
	in := t.Interp
	version := t.Stamp(&ty.root)
	hash := name.Hash()
	if e := &in.lookups[(uint32(hash)^version*31)&uint32(len(in.lookups)-1)]; e.version == version && e.name != nil && e.name.Equal(name) {
		return e.ref
	}
	ref := t.searchMRO(ty, name)
	if version == ty.root.Stamp && version != 0 && name.Shape == &strTypeData.root {
		if in.lookupMisses++; in.lookupMisses > len(in.lookups) && len(in.lookups) < maxLookupCache {
			in.lookups, in.lookupMisses = make([]lookupEntry, 4*len(in.lookups)), 0
		}
		in.lookups[(uint32(hash)^version*31)&uint32(len(in.lookups)-1)] = lookupEntry{version, name, ref}
	}
	return ref
}

func (t *Thread) searchMRO(ty *Type, name *Str) *Value {
	if ty.mro == nil {
		for ; ty != nil; ty = ty.Base {
			if ref := t.ownAttr(ty, name); ref != nil {
				return ref
			}
		}
		return nil
	}
	for _, base := range ty.mro {
		if ref := t.ownAttr(base, name); ref != nil {
			return ref
		}
	}
	return nil
}

// ownAttr finds name in ty itself.
func (t *Thread) ownAttr(ty *Type, name *Str) *Value {
	if ty.heap != nil {
		return ty.heap.dict.Ref(name)
	}
	i, found := slices.BinarySearchFunc(ty.static, name.s, func(n Native, name string) int { return strings.Compare(n.Name, name) })
	if !found {
		return t.impliedAttr(ty, name)
	}
	return t.staticMember(&ty.static[i])
}

// staticMember returns the value that stands for n in its type's dict.
func (t *Thread) staticMember(n *Native) *Value {
	if n.Kind != NativeConst && n.Kind != NativeStatic && n.Kind != NativeNew {
		return new(n.Value())
	}
	ref := t.Interp.members[n]
	if ref == nil {
		if n.Kind == NativeConst {
			v, _ := n.F0(t) // a constant's function has no error to return
			ref = &v
		} else {
			ref = new(t.NewBuiltin(n, n.Owner.Value()).Value())
		}
		if t.Interp.members == nil {
			t.Interp.members = map[*Native]*Value{}
		}
		t.Interp.members[n] = ref
	}
	return ref
}

// Stamp returns the number by which caches know the shape, or 0 if they may not.
// Every change to the shape's class takes the number away.
func (t *Thread) Stamp(s *Shape) uint32 {
	if s.Stamp == 0 && t.Interp.stamps < math.MaxUint32-1 {
		t.Interp.stamps++
		s.Stamp = t.Interp.stamps
		s.Type.markCached()
	}
	return s.Stamp
}

// NoStamp is a number that no shape has, for an empty cache.
const NoStamp = math.MaxUint32

// Version returns the shape whose stamp stands for ty's own attributes.
func (ty *Type) Version() *Shape { return &ty.root }

// markCached notes that a change to ty, or to a base, has caches to clear.
func (ty *Type) markCached() {
	ty.heap.cached = true
	for _, base := range ty.mro {
		if base.heap != nil {
			base.heap.cached = true
		}
	}
}

// modified drops all that is cached about a heap type and its subclasses.
func (ty *Type) modified() {
	for pending := []*Type{ty}; len(pending) > 0; {
		heap := pending[len(pending)-1].heap
		pending = pending[:len(pending)-1]
		if heap == nil || !heap.cached {
			continue
		}
		heap.cached, heap.slots = false, Slots{}
		for _, s := range heap.shapes {
			s.Stamp = 0
		}
		for _, ref := range heap.dependents {
			if sub := ref.Value(); sub != nil {
				pending = append(pending, sub)
			}
		}
	}
}

// isPlain reports whether v is no descriptor and never will be.
func (t *Thread) isPlain(v Value) bool {
	ty := v.Type()
	return ty.heap == nil && t.Special(ty, SlotGet).IsNil() && t.Special(ty, SlotSet).IsNil()
}

// setTypeAttr stores v in a heap type's dict, or deletes the name if v is nil.
// It reports false if there was nothing to delete.
func (t *Thread) setTypeAttr(ty *Type, name *Str, v Value) bool {
	dict := ty.heap.dict
	ref := dict.Ref(name)
	// A counter kept in a class must not clear the caches each time it ticks.
	if ref != nil && !v.IsNil() && !strings.HasPrefix(name.s, "__") && t.isPlain(*ref) && t.isPlain(v) {
		*ref = v
		return true
	}
	ty.modified()
	if v.IsNil() {
		return !dict.PopStr(name).IsNil()
	}
	if dict.SetStr(t, name, v); name.Equal(slotNames[SlotDel]) {
		t.noteFinalizer(ty)
	}
	return true
}
