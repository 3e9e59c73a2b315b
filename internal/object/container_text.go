package object

import (
	"strconv"

	"github.com/pitu/pitu/internal/quote"
)

// AppendRepr appends repr(v).
func (t *Thread) AppendRepr(out []byte, v Value) ([]byte, error) {
	if v.IsInt() && cap(out)-len(out) >= len("-9223372036854775808") {
		return strconv.AppendInt(out, v.Int(), 10), t.Step(1)
	}
	if s := Cast[Str](v); v.IsExactStr() && len(s.s) <= 64 && cap(out)-len(out) >= 4*len(s.s)+2 {
		return quote.AppendStr(out, s.s), t.Step(1)
	}
	s, err := t.Repr(v)
	if err != nil {
		return nil, err
	}
	return t.appendText(out, s.s)
}

// ReprItems returns the reprs of seq's items, parted by commas, between open and
// end. It returns again instead where self's repr is already in progress.
func (t *Thread) ReprItems(self Value, seq *List, open, end, again string) (_ *Str, err error) {
	if !t.EnterRepr(self) {
		return t.NewStr(again), nil
	}
	defer t.LeaveRepr()
	out := append(t.borrowRoom(128), open...)
	for i := 0; i < len(seq.Items); i++ {
		if i > 0 {
			out = append(out, ", "...)
		}
		if out, err = t.AppendRepr(out, seq.Items[i]); err != nil {
			return nil, err
		}
	}
	return t.returnText(append(out, end...)), nil
}

// ReprCall returns "name(arg, ..., key=value, ...)". keywords may be nil.
func (t *Thread) ReprCall(name string, args []Value, keywords *Dict) (_ *Str, err error) {
	out, separator := []byte(name+"("), ""
	for _, v := range args {
		if out, err = t.AppendRepr(append(out, separator...), v); err != nil {
			return nil, err
		}
		separator = ", "
	}
	if keywords != nil {
		for key, v := range keywords.All() {
			label, err := t.Str(key)
			if err != nil {
				return nil, err
			}
			if out, err = t.AppendRepr(append(out, separator+label.s+"="...), v); err != nil {
				return nil, err
			}
			separator = ", "
		}
	}
	return t.CopyStr(append(out, ')')), nil
}

//py:def list.__repr__()
func (l *List) repr(t *Thread) (*Str, error) { return t.ReprItems(l.Value(), l, "[", "]", "[...]") }

//py:def tuple.__repr__()
func (tu *Tuple) repr(t *Thread) (*Str, error) {
	end := ")"
	if len(tu.Items) == 1 {
		end = ",)"
	}
	return t.ReprItems(tu.Value(), Cast[List](tu.Value()), "(", end, "(...)")
}

//py:def set,frozenset.__repr__()
func (s *Set) repr(t *Thread) (*Str, error) {
	name := s.Type().Name
	if s.used == 0 {
		return t.NewStr(name + "()"), nil
	}
	items, err := t.Collect(s.Value())
	if err != nil {
		return nil, err
	}
	open, end := "{", "}"
	if s.Type() != SetType {
		open, end = name+"({", "})"
	}
	return t.ReprItems(s.Value(), t.ListOf(items), open, end, name+"(...)")
}

//py:def dict.__repr__()
func (d *Dict) repr(t *Thread) (_ *Str, err error) {
	if !t.EnterRepr(d.Value()) {
		return t.NewStr("{...}"), nil
	}
	defer t.LeaveRepr()
	out := append(t.borrowRoom(128), '{')
	for key, v, at := d.Entry(0); !key.IsNil(); key, v, at = d.Entry(at) {
		if len(out) > 1 {
			out = append(out, ", "...)
		}
		if out, err = t.AppendRepr(out, key); err != nil {
			return nil, err
		}
		if out, err = t.AppendRepr(append(out, ": "...), v); err != nil {
			return nil, err
		}
	}
	return t.returnText(append(out, '}')), nil
}

//py:def dict_keys,dict_values,dict_items.__repr__()
func (view *DictView) repr(t *Thread) (*Str, error) {
	items, err := t.Collect(view.Value())
	if err != nil {
		return nil, err
	}
	return t.ReprItems(view.Value(), t.ListOf(items), view.Type().Name+"([", "])", "...")
}
