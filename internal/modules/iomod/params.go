package iomod

import (
	"strings"

	"github.com/pitu/pitu/internal/object"
)

// optionalText is a parameter that is a str or None.
func optionalText(t *object.Thread, v object.Value, function, name string) (text string, given bool, err error) {
	if v.IsNilOrNone() {
		return "", false, nil
	}
	s, ok := object.AsStr(v)
	switch {
	case !ok:
		return "", false, object.Param{Function: function, Label: "argument '" + name + "'"}.WrongType(t, "str or None", v)
	case strings.IndexByte(s.String(), 0) >= 0:
		return "", false, t.Raise(object.ValueError, "embedded null character")
	}
	text, err = t.TextOrBytes(v)
	return text, true, err
}

// limit is a parameter for how much to read, where None or a negative number is all.
type limit int

// FromPython accepts an integer or None.
func (n *limit) FromPython(t *object.Thread, v object.Value) error {
	if *n = -1; v.IsNone() {
		return nil
	}
	if !t.HasIndex(v) {
		return t.Raise(object.TypeError, "argument should be integer or None, not '%s'", v.TypeName())
	}
	i, err := t.IndexOr(v, object.OverflowError)
	*n = limit(i)
	return err
}

// of returns how many out of available the limit allows.
func (n limit) of(available int) int {
	if n < 0 {
		return available
	}
	return min(int(n), available)
}

// target is a parameter that is read into.
type target []byte

// FromPython accepts a bytes-like object that can be written to.
func (p *target) FromPython(t *object.Thread, v object.Value) error {
	data, ok, err := t.WritableBytes(v)
	if *p = data; !ok && err == nil {
		return object.Param{Function: "readinto", Label: "argument"}.WrongType(t, "read-write bytes-like object", v)
	}
	return err
}
