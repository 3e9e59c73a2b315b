package pickle

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/object"
)

// cSpace is what C takes for white space.
const cSpace = " \t\n\v\f\r"

// parseLine reads a value that protocol 0 writes as text.
func (u *unpickler) parseLine(t *object.Thread, op byte) (object.Value, error) {
	least := 1
	if op == opString || op == opUnicode || op == opPersID {
		least = 0
	}
	line, err := u.line(t, least)
	switch {
	case err != nil:
		return object.Value{}, err
	case op == opUnicode:
		return decode(t, line, "raw-unicode-escape", "strict")
	case op == opFloat:
		return parseFloat(t, line)
	case op == opString:
		return u.quotedString(t, line)
	case op == opPersID:
		id, err := decode(t, line, "ascii", "strict")
		if err != nil {
			return object.Value{}, t.Raise(u.unpickling, "persistent IDs in protocol 0 must be ASCII strings")
		}
		return t.CallMethod(u.Value(), namePersistentLoad, id)
	case op == opLong:
		return parseDigits(t, bytes.TrimSuffix(line, []byte("L")), 0)
	case op == opInt:
		return parseInt(t, line)
	}
	return parseDigits(t, line, 10) // an index of the memo
}

// parseDigits is int(line, base). CPython leaves the line's end on, which shows in an error.
func parseDigits(t *object.Thread, line []byte, base int) (object.Value, error) {
	if n, err := strconv.ParseInt(string(line), 10, 64); err == nil && (base == 10 || !bytes.HasPrefix(bytes.TrimLeft(line, "+-"), []byte("0"))) {
		return object.Int(n), nil
	}
	text, err := decode(t, append(bytes.Clone(line), '\n'), "ascii", "replace")
	if err != nil {
		return text, err
	}
	return t.Call(object.IntType.Value(), text, object.Int(base))
}

// parseInt tries C's spellings, in which 010 is octal, and then Python's. A 0 or a 1 in two characters is a bool.
func parseInt(t *object.Thread, line []byte) (object.Value, error) {
	n, err := strconv.ParseInt(strings.TrimLeft(string(line), cSpace), 0, 64)
	switch {
	case err != nil || bytes.Contains(line, []byte("_")):
	case len(line) == 2 && (n == 0 || n == 1):
		return object.Bool(n == 1), nil
	default:
		return object.Int(n), nil
	}
	v, err := parseDigits(t, line, 0)
	if object.Matches(err, object.ValueError) {
		err = t.Raise(object.ValueError, "could not convert string to int")
	}
	return v, err
}

// parseFloat is stricter than float: it takes no spaces or underscores, and nothing that overflows.
func parseFloat(t *object.Thread, line []byte) (object.Value, error) {
	v, err := t.NumberToFloat(t.NewBytes(string(line)).Value())
	switch {
	case object.Matches(err, object.ValueError) || bytes.ContainsAny(line, cSpace+"_"):
		return v, t.Raise(object.ValueError, "could not convert string to float")
	case err == nil && math.IsInf(v.Float(), 0) && !bytes.ContainsAny(line, "iI"):
		return v, t.Raise(object.OverflowError, "value too large to convert to float: '%s\n'", line)
	}
	return v, err
}

func (u *unpickler) quotedString(t *object.Thread, line []byte) (object.Value, error) {
	last := len(line) - 1
	if last < 1 || line[0] != line[last] || line[0] != '\'' && line[0] != '"' {
		return object.Value{}, t.Raise(u.unpickling, "the STRING opcode argument must be quoted")
	}
	escaped := t.NewBytes(string(line[1:last])).Value()
	codecs, err := t.Import("_codecs")
	if err != nil {
		return object.Value{}, err
	}
	result, err := t.CallMethod(codecs, t.Intern("escape_decode"), escaped)
	if err == nil {
		result, err = t.GetItem(result, object.Int(0))
	}
	if err == nil {
		line, err = t.BytesLike(result)
	}
	if err != nil {
		return object.Value{}, err
	}
	return u.oldString(t, line)
}
