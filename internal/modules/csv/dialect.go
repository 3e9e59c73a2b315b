package csv

import (
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wtf8"
)

// Dialect is a checked set of rules for reading and writing CSV.
//
//py:type DialectType _csv.Dialect subclass
type Dialect struct {
	object.Header
	//py:field Dialect.doublequote
	doubleQuote bool
	//py:field Dialect.skipinitialspace
	skipSpace bool
	//py:field Dialect.strict
	strict bool
	//py:field Dialect.quoting
	quoting int
	//py:field Dialect.lineterminator
	terminator *object.Str

	delimiter, quote, escape rune
	// special marks the first bytes of those three, of line breaks and of the
	// terminator's characters. Runs of other bytes are copied without a look.
	special [256]bool
}

// unset stands for a quote or an escape character of None.
const unset = -1

// The options of a dialect, in the order of Dialect's parameters.
const (
	optionDelimiter = iota
	optionDoubleQuote
	optionEscape
	optionTerminator
	optionQuote
	optionQuoting
	optionSkipSpace
	optionStrict
)

var optionNames = [...]string{
	"delimiter", "doublequote", "escapechar", "lineterminator", "quotechar", "quoting", "skipinitialspace", "strict",
}

// options holds nil for each that was not given.
type options [len(optionNames)]object.Value

//py:def Dialect.__new__(dialect=?, delimiter=?, doublequote=?, escapechar=?, lineterminator=?, quotechar=?, quoting=?, skipinitialspace=?, strict=?)
func newDialect(t *object.Thread, cls *object.Type,
	base, delimiter, doubleQuote, escape, terminator, quote, quoting, skipSpace, strict object.Value,
) (_ *Dialect, err error) {
	given := options{delimiter, doubleQuote, escape, terminator, quote, quoting, skipSpace, strict}
	if !base.IsNil() {
		if _, isName := object.AsStr(base); isName {
			if base, err = getDialect(t, base); err != nil {
				return nil, err
			}
		}
		if d, ok := object.As[Dialect](base, DialectType); ok && given == (options{}) {
			return d, nil
		}
		for i, name := range optionNames {
			if given[i].IsNil() {
				if given[i], err = t.FindAttr(base, t.Intern(name)); err != nil {
					return nil, err
				}
			}
		}
	}
	d := object.New[Dialect](t, cls)
	d.delimiter, d.quote, d.escape, d.doubleQuote, d.terminator = ',', '"', unset, true, t.NewStr("\r\n")
	for i, v := range given {
		if !v.IsNil() {
			if err := d.set(t, i, v); err != nil {
				return nil, err
			}
		}
	}
	if d.quote == unset && given[optionQuoting].IsNil() {
		d.quoting = quoteNone
	}
	if err := d.check(t); err != nil {
		return nil, err
	}
	for _, r := range append(wtf8.Runes(d.terminator.String()), d.delimiter, d.quote, d.escape, '\r', '\n') {
		if r != unset {
			d.special[wtf8.FromRune(r)[0]] = true
		}
	}
	return d, nil
}

// makeDialect returns Dialect(base, **options). base may be nil.
func makeDialect(t *object.Thread, base object.Value, options object.Kwargs) (*Dialect, error) {
	if s := object.State[state](t); options.Len() == 0 && base.IsNil() && s.usual != nil {
		return s.usual, nil
	} else if name, ok := object.AsStr(base.OrNone()); ok && options.Len() == 0 && base.IsExactStr() {
		if d := s.dialects.GetStr(name).OrNone(); d.Type() == DialectType {
			return object.Cast[Dialect](d), nil
		}
	}
	var args []object.Value
	if !base.IsNil() {
		args = append(args, base)
	}
	d, err := t.CallKw(DialectType.Value(), args, options)
	return object.Cast[Dialect](d), err
}

func (d *Dialect) set(t *object.Thread, option int, v object.Value) (err error) {
	switch option {
	case optionDelimiter:
		d.delimiter, err = character(t, option, v)
	case optionEscape:
		d.escape, err = character(t, option, v)
	case optionQuote:
		d.quote, err = character(t, option, v)
	case optionDoubleQuote:
		d.doubleQuote, err = t.Truth(v)
	case optionSkipSpace:
		d.skipSpace, err = t.Truth(v)
	case optionStrict:
		d.strict, err = t.Truth(v)
	case optionTerminator:
		if d.terminator, _ = object.AsStr(v); d.terminator == nil && !v.IsNone() {
			err = t.Raise(object.TypeError, `"lineterminator" must be a string`)
		}
	case optionQuoting:
		if v.Type() != object.IntType {
			return t.Raise(object.TypeError, `"quoting" must be an integer`)
		}
		d.quoting, err = t.ToInt(v)
	}
	return err
}

func character(t *object.Thread, option int, v object.Value) (rune, error) {
	want := "string"
	if option != optionDelimiter {
		if want += " or None"; v.IsNone() {
			return unset, nil
		}
	}
	s, ok := object.AsStr(v)
	if !ok {
		return 0, t.Raise(object.TypeError, `"%s" must be %s, not %s`, optionNames[option], want, v.TypeName())
	}
	if s.Len() != 1 {
		return 0, t.Raise(object.TypeError, `"%s" must be a 1-character string`, optionNames[option])
	}
	return s.Rune(0), nil
}

// check refuses rules that would make a file ambiguous.
func (d *Dialect) check(t *object.Thread) error {
	switch {
	case d.quoting < 0 || d.quoting >= len(quotingNames):
		return t.Raise(object.TypeError, `bad "quoting" value`)
	case d.quote == unset && d.quoting != quoteNone:
		return t.Raise(object.TypeError, "quotechar must be set if quoting enabled")
	case d.terminator == nil:
		return t.Raise(object.TypeError, "lineterminator must be set")
	}
	chars, names := []rune{d.delimiter, d.escape, d.quote}, []string{"delimiter", "escapechar", "quotechar"}
	for i, r := range chars {
		if isLineBreak(r) || r == ' ' && d.skipSpace && i > 0 {
			return t.Raise(object.ValueError, "bad %s value", names[i])
		}
		if r != unset && d.inTerminator(r) {
			return t.Raise(object.ValueError, "bad %s or lineterminator value", names[i])
		}
	}
	for i, r := range chars {
		if later := slices.Index(chars[i+1:], r); later >= 0 && r != unset {
			return t.Raise(object.ValueError, "bad %s or %s value", names[i], names[i+1+later])
		}
	}
	return nil
}

func isLineBreak(r rune) bool { return r == '\n' || r == '\r' }

func (d *Dialect) inTerminator(r rune) bool {
	return strings.Contains(d.terminator.String(), wtf8.FromRune(r))
}

// plainPrefix returns how many bytes at the start of s surely have no special meaning.
func (d *Dialect) plainPrefix(s string) int {
	i := 0
	for i < len(s) && !d.special[s[i]] {
		i++
	}
	return i
}

// marksNone reports whether an empty field without quotes stands for None.
func (d *Dialect) marksNone() bool { return d.quoting == quoteStrings || d.quoting == quoteNotNull }

func charOrNone(t *object.Thread, r rune) *object.Str {
	if r == unset {
		return nil
	}
	return t.Char(r)
}

//py:get Dialect.delimiter
func (d *Dialect) getDelimiter(t *object.Thread) *object.Str { return t.Char(d.delimiter) }

//py:get Dialect.quotechar
func (d *Dialect) getQuote(t *object.Thread) *object.Str { return charOrNone(t, d.quote) }

//py:get Dialect.escapechar
func (d *Dialect) getEscape(t *object.Thread) *object.Str { return charOrNone(t, d.escape) }

// reduce refuses to pickle or copy a dialect.
//
//py:def Dialect.__reduce__(*args)
//py:def Dialect.__reduce_ex__(*args)
func (d *Dialect) reduce(t *object.Thread, _ []object.Value) error {
	return t.Raise(object.TypeError, "cannot pickle '%s' instances", d.Type().ShortName())
}
