package oscall

import (
	"strings"

	"github.com/pitu/pitu/internal/object"
)

var (
	nameFSPath = object.Name("__fspath__")
	nameFileno = object.Name("fileno")
)

func isText(v object.Value) bool {
	kind := v.Shape().Kind
	return kind == object.KindStr || kind == object.KindBytes
}

// IsPath reports whether FSPath can try v.
func IsPath(t *object.Thread, v object.Value) bool {
	return isText(v) || !t.Lookup(v.Type(), nameFSPath).IsNilOrNone()
}

// FSPath is os.fspath.
func FSPath(t *object.Thread, v object.Value) (object.Value, error) {
	if isText(v) {
		return v, nil
	}
	if !IsPath(t, v) {
		return v, t.Raise(object.TypeError, "expected str, bytes or os.PathLike object, not %s", v.Type().ShortName())
	}
	path, err := t.CallUnbound(t.Lookup(v.Type(), nameFSPath), v)
	if err == nil && !isText(path) {
		err = t.Raise(object.TypeError, "expected %s.__fspath__() to return str or bytes, not %s", v.Type().ShortName(), path.Type().ShortName())
	}
	return path, err
}

// Encode returns the bytes of what FSPath returned.
func Encode(t *object.Thread, path object.Value) (string, error) {
	if s, ok := object.AsStr(path); ok {
		return t.EncodeFS(s)
	}
	return object.Cast[object.Bytes](path).String(), nil
}

// Name is a parameter that takes str, bytes or a path object, as the system's bytes.
type Name string

// FromPython refuses a null byte, at which the system would stop reading.
func (n *Name) FromPython(t *object.Thread, v object.Value) error {
	path, err := FSPath(t, v)
	if err != nil {
		return err
	}
	text, err := Encode(t, path)
	if *n = Name(text); strings.IndexByte(text, 0) >= 0 {
		return t.Raise(object.ValueError, "embedded null byte")
	}
	return err
}

// Names converts each item of an iterable as [Name] does.
func Names(t *object.Thread, v object.Value) ([]string, error) {
	names := []string{}
	err := t.Iterate(v, func(item object.Value) error {
		var name Name
		err := name.FromPython(t, item)
		names = append(names, string(name))
		return err
	})
	return names, err
}

// Int is a parameter that must fit C's int.
type Int int

// FromPython accepts what has __index__.
func (n *Int) FromPython(t *object.Thread, v object.Value) error {
	i, err := t.IndexOr(v, nil)
	if *n = Int(i); i != int(int32(i)) {
		return t.Raise(object.OverflowError, "Python int too large to convert to C int")
	}
	return err
}

// File is a parameter that takes a descriptor, or an object that has one.
type File int

// FromPython accepts an int, or what has a fileno method.
func (f *File) FromPython(t *object.Thread, v object.Value) error {
	if err := WarnOfBool(t, v); err != nil {
		return err
	}
	if v.Shape().Kind != object.KindInt {
		fileno, err := t.FindAttr(v, nameFileno)
		if err != nil {
			return err
		}
		if fileno.IsNil() {
			return t.Raise(object.TypeError, "argument must be an int, or have a fileno() method.")
		}
		if v, err = t.Call(fileno); err != nil {
			return err
		}
		if v.Shape().Kind != object.KindInt {
			return t.Raise(object.TypeError, "fileno() returned a non-integer")
		}
	}
	err := (*Int)(f).FromPython(t, v)
	if err == nil && *f < 0 {
		return t.Raise(object.ValueError, "file descriptor cannot be a negative integer (%d)", *f)
	}
	return err
}

// WarnOfBool issues the warning that is due if a descriptor is True or False.
func WarnOfBool(t *object.Thread, fd object.Value) error {
	if !fd.IsBool() {
		return nil
	}
	return t.Warn(object.RuntimeWarning, 1, "bool is used as a file descriptor")
}

// ID is a parameter that takes the number of a user or a group, or -1.
type ID int

// FromPython accepts what has __index__.
func (id *ID) FromPython(t *object.Thread, v object.Value) error {
	n, err := t.IndexOr(v, nil)
	if *id = ID(n); n < -1 {
		return t.Raise(object.OverflowError, "uid is less than minimum")
	} else if int64(n) >= 1<<32-1 {
		return t.Raise(object.OverflowError, "uid is greater than maximum")
	}
	return err
}
