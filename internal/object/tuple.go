package object

import "slices"

// Tuple is a fixed sequence. Its layout is List's, so that code which only reads
// may treat the two alike.
//
//py:type TupleType tuple subclass kind=KindTuple sequence matchself concat generic
type Tuple struct {
	Header
	Items []Value
}

// EmptyTuple is ().
var EmptyTuple = &Tuple{Header: Header{&tupleTypeData.root}}

// NewTupleSized returns a tuple of n nil items, which the caller must fill.
func (t *Thread) NewTupleSized(n int) *Tuple {
	t.Charge(32 + n*ValueSize)
	var tu *Tuple
	// A short tuple and its items are one allocation.
	switch n {
	case 0:
		return EmptyTuple
	case 1:
		b := new(withItems[[1]Value])
		tu, b.Items = &b.Tuple, b.items[:]
	case 2:
		b := new(withItems[[2]Value])
		tu, b.Items = &b.Tuple, b.items[:]
	case 3:
		b := new(withItems[[3]Value])
		tu, b.Items = &b.Tuple, b.items[:]
	case 4:
		b := new(withItems[[4]Value])
		tu, b.Items = &b.Tuple, b.items[:]
	case 5:
		b := new(withItems[[5]Value])
		tu, b.Items = &b.Tuple, b.items[:]
	case 6:
		b := new(withItems[[6]Value])
		tu, b.Items = &b.Tuple, b.items[:]
	case 7, 8:
		b := new(withItems[[8]Value])
		tu, b.Items = &b.Tuple, b.items[:n:n]
	case 9, 10:
		b := new(withItems[[10]Value])
		tu, b.Items = &b.Tuple, b.items[:n:n]
	case 11, 12:
		b := new(withItems[[12]Value])
		tu, b.Items = &b.Tuple, b.items[:n:n]
	case 13, 14:
		b := new(withItems[[14]Value])
		tu, b.Items = &b.Tuple, b.items[:n:n]
	default:
		tu = &Tuple{Items: makePaged[Value](n, n)}
	}
	tu.Shape = &tupleTypeData.root
	return tu
}

type withItems[A any] struct {
	Tuple
	items A
}

// NewTuple returns a tuple of a copy of items.
func (t *Thread) NewTuple(items ...Value) *Tuple {
	tu := t.NewTupleSized(len(items))
	copyValues(tu.Items, items)
	return tu
}

// TupleOf returns a tuple that takes items for its own.
func (t *Thread) TupleOf(items []Value) *Tuple {
	if len(items) == 0 {
		return EmptyTuple
	}
	t.Charge(32)
	return &Tuple{Header{&tupleTypeData.root}, items[:len(items):len(items)]}
}

// AsTuple returns v as a tuple, of any subclass.
func AsTuple(v Value) (*Tuple, bool) { return asKind[Tuple](v, KindTuple) }

// IsExactTuple reports whether v's type is tuple itself.
func (v Value) IsExactTuple() bool { return v.Shape() == &tupleTypeData.root }

// IsBareTuple reports whether the instances of a subclass of tuple differ from tuples only in their shape.
func (ty *Type) IsBareTuple() bool {
	return ty.fresh.attrsOffset == 0 && ty.size == TupleType.size && ty.Flags&flagFinalizer == 0
}

// NewRecord is NewTuple for a subclass.
func (t *Thread) NewRecord(cls *Type, items ...Value) *Tuple {
	if len(items) > 0 && cls.IsBareTuple() {
		record := t.NewTuple(items...)
		record.Shape = cls.fresh
		return record
	}
	record := New[Tuple](t, cls)
	t.Charge(len(items) * ValueSize)
	record.Items = make([]Value, len(items))
	copy(record.Items, items)
	return record
}

// tupleNew returns a tuple of the items of an iterable.
//
//py:def tuple.__new__(iterable=(), /, **kwargs)
func tupleNew(t *Thread, cls *Type, iterable Value, kw Kwargs) (*Tuple, error) {
	if kw.Len() > 0 && t.Inherits(cls, TupleType, SlotInit) {
		return nil, t.Raise(TypeError, "tuple() takes no keyword arguments")
	}
	tu, err := t.ToTuple(iterable)
	if err != nil || cls == TupleType {
		return tu, err
	}
	derived := New[Tuple](t, cls)
	derived.Items = tu.Items
	return derived, nil
}

// ToTuple returns tuple(v).
func (t *Thread) ToTuple(v Value) (*Tuple, error) {
	switch {
	case v.IsExactTuple():
		return Cast[Tuple](v), nil
	case v.IsExactList():
		return t.NewTuple(Cast[List](v).Items...), nil
	}
	if n := plainLen(v); uint(n) <= maxUnasked {
		tuple := t.NewTupleSized(n)
		return tuple, t.listPlainly(tuple.Items, v)
	}
	list, err := t.gather(v)
	if cap(list.Items) != spareListSize && cap(list.Items) <= 2*len(list.Items) {
		return t.TupleOf(list.Items), err
	}
	defer t.giveBack(list)
	return t.NewTuple(list.Items...), err
}

//py:def tuple.__getnewargs__()
func (tu *Tuple) getNewArgs(t *Thread) *Tuple { return t.NewTuple(t.TupleOf(tu.Items).Value()) }

// NewPair returns (a, b).
func (t *Thread) NewPair(a, b Value) Value {
	t.Charge(32 + 2*ValueSize)
	pair := &withItems[[2]Value]{items: [2]Value{a, b}}
	pair.Shape, pair.Items = &tupleTypeData.root, pair.items[:]
	return pair.Value()
}

// Reduction returns (callable, (args...)), a result for __reduce__.
func (t *Thread) Reduction(callable Value, args ...Value) *Tuple {
	return t.NewTuple(callable, t.NewTuple(args...).Value())
}

// With returns a tuple of tu's items and then more.
func (tu *Tuple) With(t *Thread, more ...Value) *Tuple {
	return t.TupleOf(slices.Concat(tu.Items, more))
}
