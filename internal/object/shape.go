package object

import "slices"

// Shape is a type together with the places of an instance's attributes. Those
// are numbered: first the class's __slots__, then the names in keys. The first
// few lie inside the instance and the rest in its Attrs. An instance that has
// shown its __dict__, or lost an attribute, is in dict mode: it has no keys, and
// keeps all but its __slots__ in a real dict.
type Shape struct {
	Type  *Type
	Stamp uint32 // see Thread.Stamp
	Kind  Kind

	dictMode    bool
	inline      uint8
	attrsOffset uint32 // of the Attrs in the instance, or 0 if it has none

	keys []*Str
	next []*Shape // those with one more key
}

// Past these counts a class is being used as a table, and a dict serves it better.
const (
	maxShapeKeys  = 64
	maxTypeShapes = 256
)

// Attrs holds the attributes that do not lie inside an instance. A static type
// whose instances have a __dict__ has a field of this type named Attrs.
type Attrs struct{ more *moreAttrs }

type moreAttrs struct {
	dict   *Dict
	values []Value
}

// DictMode reports whether instances of this shape keep their attributes in a dict.
func (s *Shape) DictMode() bool { return s.dictMode }

// Inline returns how many attributes lie inside an instance of this shape.
func (s *Shape) Inline() int { return int(s.inline) }

// Index returns the number of the attribute, or -1.
func (s *Shape) Index(name *Str) int {
	for i, key := range s.keys {
		if key.Equal(name) {
			return s.Type.heap.slotCount + i
		}
	}
	return -1
}

// emptyShape returns a heap type's shape with no keys and, if the layout allows
// it, room for n attributes inline.
func (ty *Type) emptyShape(n int) *Shape {
	if ty.Layout != objectTypeData.Layout {
		n = 0
	}
	return ty.keylessShape(uint8(roundInline(n)), false)
}

func (ty *Type) keylessShape(inline uint8, dictMode bool) *Shape {
	if ty.heap == nil {
		return &ty.root
	}
	for _, s := range ty.heap.shapes {
		if s.keys == nil && s.inline == inline && s.dictMode == dictMode {
			return s
		}
	}
	s := &Shape{Type: ty, Kind: ty.root.Kind, attrsOffset: ty.root.attrsOffset, inline: inline, dictMode: dictMode}
	ty.heap.shapes = append(ty.heap.shapes, s)
	return s
}

// With returns the shape that adds name to s, or nil if the instance should go
// into dict mode instead.
func (s *Shape) With(name *Str) *Shape {
	for _, next := range s.next {
		if next.keys[len(s.keys)].Equal(name) {
			return next
		}
	}
	ty := s.Type
	if len(s.keys) >= maxShapeKeys || len(ty.heap.shapes) >= maxTypeShapes || name.Shape != &strTypeData.root {
		return nil
	}
	next := &Shape{Type: ty, Kind: s.Kind, attrsOffset: s.attrsOffset, inline: s.inline, keys: append(slices.Clip(s.keys), name)}
	s.next = append(s.next, next)
	ty.heap.shapes = append(ty.heap.shapes, next)
	if n := ty.heap.slotCount + len(next.keys); n > int(ty.fresh.inline) {
		// Later instances get room for it. Caches of "calling this class" read fresh anew each time.
		ty.fresh = ty.emptyShape(n)
	}
	return next
}

// AttrAt returns the attribute with that number, which is nil in an empty slot.
func (h *Header) AttrAt(i int) Value {
	inline := h.inline()
	if i < len(inline) {
		return inline[i]
	}
	if more := h.attrs().more; more != nil && i-len(inline) < len(more.values) {
		return more.values[i-len(inline)]
	}
	return Value{}
}

// SetAttrAt stores the attribute with that number.
func (h *Header) SetAttrAt(t *Thread, i int, v Value) {
	inline := h.inline()
	if i < len(inline) {
		inline[i] = v
		return
	}
	i -= len(inline)
	if a := h.attrs(); a.more == nil && i < 2 {
		t.Charge(64)
		b := new(struct {
			moreAttrs
			inside [2]Value
		})
		a.more, b.values = &b.moreAttrs, b.inside[:]
	}
	more := h.attrs().grow()
	if i >= len(more.values) {
		n := max(2*i, 2)
		t.Charge(n * ValueSize)
		old := more.values
		more.values = append(make([]Value, 0, n), old...)[:n]
		clear(old) // they may share an allocation with more
	}
	more.values[i] = v
}

func (a *Attrs) grow() *moreAttrs {
	if a.more == nil {
		a.more = new(moreAttrs)
	}
	return a.more
}

// AttrDict returns the dict of an object in dict mode, or nil if it is not made yet.
func (h *Header) AttrDict() *Dict {
	if more := h.attrs().more; more != nil {
		return more.dict
	}
	return nil
}

// HasDict reports whether v keeps attributes of its own. A class does not count.
func (v Value) HasDict() bool {
	s := v.Shape()
	return s.Type.Flags&FlagDict != 0 && s.attrsOffset != 0 && s.Kind != KindType
}

// InstanceDict returns v.__dict__, or nil if v has none.
func (t *Thread) InstanceDict(v Value) *Dict {
	if !v.HasDict() {
		return nil
	}
	h := v.Header()
	if h.Shape.dictMode {
		if d := h.AttrDict(); d != nil {
			return d
		}
	}
	d := t.dictOfKeys(h)
	t.SetInstanceDict(v, d)
	return d
}

// dictOfKeys returns a new dict of the attributes that h's shape names.
func (t *Thread) dictOfKeys(h *Header) *Dict {
	d := t.NewDictSized(len(h.Shape.keys))
	for i, key := range h.Shape.keys {
		d.SetStr(t, key, h.AttrAt(h.Shape.Type.heap.slotCount+i))
	}
	return d
}

// SetInstanceDict replaces the __dict__ of v, which must be able to have one.
func (t *Thread) SetInstanceDict(v Value, d *Dict) {
	h := v.Header()
	if s := h.Shape; !s.dictMode {
		for i := range s.keys {
			h.SetAttrAt(t, s.Type.heap.slotCount+i, Value{})
		}
		h.Shape = s.Type.keylessShape(s.inline, true)
	}
	h.attrs().grow().dict = d
}

// OwnAttr returns the attribute in v's own __dict__, or nil.
func (v Value) OwnAttr(name *Str) Value {
	h := v.Header()
	if h.Shape.dictMode {
		if d := h.AttrDict(); d != nil {
			return d.GetStr(name)
		}
	} else if i := h.Shape.Index(name); i >= 0 {
		return h.AttrAt(i)
	}
	return Value{}
}

// OwnAttrs yields the attributes that an instance of a heap type holds: its slots,
// then its __dict__. Unlike InstanceDict, it leaves the instance as it is.
func (v Value) OwnAttrs(yield func(*Str, Value) bool) {
	h := v.Header()
	for ty := h.Shape.Type; ty.heap != nil; ty = ty.Base {
		for i, name := range ty.heap.slotNames {
			if x := h.AttrAt(ty.heap.slotCount - len(ty.heap.slotNames) + i); !x.IsNil() && !yield(name, x) {
				return
			}
		}
	}
	for _, name := range h.Shape.keys {
		if x := v.OwnAttr(name); !x.IsNil() && !yield(name, x) {
			return
		}
	}
	if v.HasDict() && h.Shape.dictMode && h.AttrDict() != nil {
		for key, x := range h.AttrDict().All() {
			if name, ok := AsStr(key); ok && !yield(name, x) {
				return
			}
		}
	}
}

// SetOwnAttr stores x in the __dict__ of v, which must be able to have one.
func (t *Thread) SetOwnAttr(v Value, name *Str, x Value) {
	if h := v.Header(); !h.Shape.dictMode {
		if i := h.Shape.Index(name); i >= 0 {
			h.SetAttrAt(t, i, x)
			return
		}
		if next := h.Shape.With(name); next != nil {
			h.SetAttrAt(t, next.Type.heap.slotCount+len(h.Shape.keys), x)
			h.Shape = next
			return
		}
	}
	t.InstanceDict(v).SetStr(t, name, x)
}
