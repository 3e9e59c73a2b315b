package object

// List is a sequence that can change.
//
//py:type ListType list subclass kind=KindList sequence matchself concat unhashable generic new
type List struct {
	Header
	Items []Value
}

// ListOf returns a list that takes items for its own.
func (t *Thread) ListOf(items []Value) *List {
	t.Charge(32)
	return &List{Header{&listTypeData.root}, items}
}

// NewList returns a list of a copy of items.
func (t *Thread) NewList(items ...Value) *List {
	t.Charge(len(items) * ValueSize)
	own := make([]Value, len(items))
	copy(own, items)
	return t.ListOf(own)
}

// AsList returns v as a list, of any subclass.
func AsList(v Value) (*List, bool) { return asKind[List](v, KindList) }

// IsExactList reports whether v's type is list itself.
func (v Value) IsExactList() bool { return v.Shape() == &listTypeData.root }

// grow makes room for extra more items.
func (l *List) grow(t *Thread, extra int) error {
	n := len(l.Items)
	if extra <= cap(l.Items)-n {
		return nil
	}
	room := max(2*n, 4)
	if n > 1<<16 {
		room = n + n/2
	}
	if err := t.Reserve(max(room, extra), ValueSize); err != nil {
		return err
	}
	l.Items = append(make([]Value, 0, max(room, n+extra)), l.Items...)
	return nil
}

// Append adds an item at the end.
//
//py:def list.append(object, /)
func (l *List) Append(t *Thread, v Value) error {
	if len(l.Items) == cap(l.Items) {
		if err := l.grow(t, 1); err != nil {
			return err
		}
	}
	l.Items = append(l.Items, v)
	return nil
}

// Extend adds the items of an iterable at the end.
//
//py:def list.extend(iterable, /)
func (l *List) Extend(t *Thread, v Value) error {
	if v.IsExactList() || v.IsExactTuple() || v == l.Value() {
		items := Cast[List](v).Items
		if err := l.grow(t, len(items)); err != nil {
			return err
		}
		l.Items = append(l.Items, items...)
		return nil
	}
	return t.Iterate(v, func(item Value) error { return l.Append(t, item) })
}
