package array

import (
	"encoding/binary"
	"slices"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wtf8"
)

// toList returns the items as a list.
//
//py:def array.tolist()
func (a *Array) toList(t *object.Thread) (_ *object.List, err error) {
	if err := t.Reserve(a.length(), object.ValueSize); err != nil {
		return nil, err
	}
	items := make([]object.Value, a.length())
	for i := range items {
		if items[i], err = a.at(t, i); err != nil {
			return nil, err
		}
	}
	return t.ListOf(items), nil
}

// fromList adds the items of a list, or none if one does not fit.
//
//py:def array.fromlist(list, /)
func (a *Array) fromList(t *object.Thread, v object.Value) error {
	list, ok := object.AsList(v)
	if !ok {
		return t.Raise(object.TypeError, "arg must be list")
	}
	added, count := newArray(t, ArrayType, a.code, nil), len(list.Items)
	for i := range count {
		if err := added.append(t, list.Items[i]); err != nil {
			return err
		}
		if len(list.Items) != count {
			return t.Raise(object.RuntimeError, "list changed size during iteration")
		}
	}
	return a.appendData(t, added.data)
}

// toBytes returns the memory of the items.
//
//py:def array.tobytes()
func (a *Array) toBytes() []byte { return slices.Clone(a.data) }

// fromBytes adds the items whose memory is given.
//
//py:def array.frombytes(buffer, /)
func (a *Array) fromBytes(t *object.Thread, v object.Value) error {
	switch b, err := t.GetBuffer(v); {
	case err != nil:
		return err
	case b.ItemSize != 1:
		return t.Raise(object.TypeError, "a bytes-like object is required")
	case len(b.Data)%a.size != 0:
		return t.Raise(object.ValueError, "bytes length not a multiple of item size")
	default:
		return a.appendData(t, b.Data)
	}
}

// toFile writes the memory of the items to a file.
//
//py:def array.tofile(f, /)
func (a *Array) toFile(t *object.Thread, file object.Value) error {
	_, err := t.CallMethod(file, t.Intern("write"), t.BytesOf(a.toBytes()).Value())
	return err
}

// fromFile adds n items whose memory it reads from a file.
//
//py:def array.fromfile(f, n, /)
func (a *Array) fromFile(t *object.Thread, file object.Value, n int) error {
	if n < 0 {
		return t.Raise(object.ValueError, "negative count")
	}
	if err := t.Reserve(n, a.size); err != nil {
		return err
	}
	read, err := t.CallMethod(file, t.Intern("read"), object.Int(n*a.size))
	if err != nil {
		return err
	}
	b, ok := object.AsBytes(read)
	if !ok {
		return t.Raise(object.TypeError, "read() didn't return bytes")
	}
	if err = a.fromBytes(t, read); err == nil && len(b.String()) != n*a.size {
		return t.Raise(object.EOFError, "read() didn't return enough bytes")
	}
	return err
}

func (a *Array) checkText(t *object.Thread, method string) error {
	if a.isText() {
		return nil
	}
	return t.Raise(object.ValueError, "%s() may only be called on unicode type arrays ('u' or 'w')", method)
}

// toUnicode returns the characters as a str.
//
//py:def array.tounicode()
func (a *Array) toUnicode(t *object.Thread) (*object.Str, error) {
	if err := a.checkText(t, "tounicode"); err != nil {
		return nil, err
	}
	list, err := a.toList(t)
	if err != nil {
		return nil, err
	}
	return t.ConcatStrs(list.Items)
}

// fromUnicode adds the characters of a str.
//
//py:def array.fromunicode(ustr, /)
func (a *Array) fromUnicode(t *object.Thread, text string) error {
	if err := a.checkText(t, "fromunicode"); err != nil {
		return err
	}
	data, _ := binary.Append(nil, binary.LittleEndian, wtf8.Runes(text))
	return a.appendData(t, data)
}

//py:def array.__repr__()
func (a *Array) repr(t *object.Thread) (*object.Str, error) {
	args := []object.Value{object.ASCIIChar(a.code).Value()}
	if len(a.data) > 0 && a.isText() {
		text, err := a.toUnicode(t)
		if err != nil {
			return nil, err
		}
		args = append(args, text.Value())
	} else if len(a.data) > 0 {
		list, err := a.toList(t)
		if err != nil {
			return nil, err
		}
		args = append(args, list.Value())
	}
	return t.ReprCall(a.Type().ShortName(), args, nil)
}

//py:def array.__reduce_ex__(protocol, /)
func (a *Array) reduce(t *object.Thread, protocol int) (*object.Tuple, error) {
	state, err := t.FindAttr(a.Value(), t.Intern("__dict__"))
	if err != nil {
		return nil, err
	}
	cls, code := a.Type().Value(), object.ASCIIChar(a.code).Value()
	if protocol < 3 {
		list, err := a.toList(t)
		return t.Reduction(cls, code, object.OrNone(list)).With(t, state.OrNone()), err
	}
	rebuild, err := t.ImportFrom("array", "_array_reconstructor")
	return t.Reduction(rebuild, cls, code, object.Int(a.kind().machine), t.BytesOf(a.toBytes()).Value()).With(t, state.OrNone()), err
}

// machineCodes gives the type code for each of a pickle's formats of numbers.
// From the third on, the odd ones are big-endian.
const machineCodes = "BbHHhhIIiiQQqqffdd"

var machineEncodings = [...]string{"utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"}

// reconstruct makes an array from a pickle, which may come from another kind of machine.
//
//py:def _array_reconstructor(arraytype, typecode, mformat_code, items, /)
func reconstruct(t *object.Thread, cls *object.Type, code typeCode, machine int, items *object.Bytes) (*Array, error) {
	switch {
	case !cls.IsSubtype(ArrayType):
		return nil, t.Raise(object.TypeError, "%s is not a subtype of array.array", cls.Name)
	case code == 0:
		return nil, t.Raise(object.ValueError, "second argument must be a valid type code")
	case machine < 0 || machine >= len(machineCodes)+len(machineEncodings):
		return nil, t.Raise(object.ValueError, "third argument must be a valid machine format code.")
	}
	a := newArray(t, cls, byte(code), nil)
	if machine == a.kind().machine {
		return a, a.fromBytes(t, items.Value())
	}
	if machine >= len(machineCodes) {
		text, err := t.Decode([]byte(items.String()), machineEncodings[machine-len(machineCodes)], "surrogatepass")
		if err != nil {
			return nil, err
		}
		return a, a.fromUnicode(t, text.String())
	}
	a = newArray(t, cls, machineCodes[machine], nil)
	err := a.fromBytes(t, items.Value())
	if machine%2 == 1 {
		a.byteSwap()
	}
	return a, err
}
