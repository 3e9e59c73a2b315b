package csv

import (
	"unicode/utf8"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wtf8"
)

// A place is where in a record the reader stands.
type place uint8

const (
	beforeRecord place = iota
	beforeField
	inBare            // in a field without quotes
	inBareContinued   // in one that holds an escaped line break, so that the line's end does not end it
	inQuotes          // between quotes
	afterBareEscape   // just after an escape character
	afterQuotedEscape // the same, between quotes
	afterQuote        // just after a quote that either closes the field or is doubled
	afterRecord       // only line breaks may follow
)

// endOfLine is fed to the reader after each line. It differs from unset.
const endOfLine = -2

// Reader yields the records in lines of CSV, each as a list.
//
//py:type ReaderType _csv.reader iterator
type Reader struct {
	object.Header
	//py:field reader.dialect
	dialect *Dialect
	//py:field reader.line_num
	lineNumber int

	lines  object.Value
	module *state

	place  place
	field  []byte
	quoted bool
	record []object.Value

	// A short record needs no allocation but its own.
	fewFields [8]object.Value
	fewBytes  [32]byte
}

// newReader returns an iterator over the records in an iterable of lines.
//
//py:def reader(iterable, dialect=?, /, **fmtparams)
func newReader(t *object.Thread, lines, base object.Value, options object.Kwargs) (_ *Reader, err error) {
	r := object.New[Reader](t, ReaderType)
	r.module, r.record, r.field = object.State[state](t), r.fewFields[:0], r.fewBytes[:0]
	if r.lines, err = t.Iter(lines); err == nil {
		r.dialect, err = makeDialect(t, base, options)
	}
	return r, err
}

//py:def reader.__next__()
func (r *Reader) next(t *object.Thread) (object.Value, error) {
	r.place, r.field, r.quoted, r.record = beforeRecord, r.field[:0], false, r.record[:0]
	for {
		v, err := t.Next(r.lines)
		switch {
		case err != nil:
		case !v.IsNil():
			err = r.line(t, v)
		case len(r.field) == 0 && r.place != inQuotes:
			return object.Value{}, nil
		case r.dialect.strict:
			err = fail(t, "unexpected end of data")
		default:
			err = r.endField(t, endOfLine)
		}
		if err != nil {
			return object.Value{}, err
		}
		if r.place == beforeRecord {
			list := t.NewListSized(len(r.record))
			for i, v := range r.record {
				list.Items[i] = v
			}
			return list.Value(), nil
		}
	}
}

func (r *Reader) line(t *object.Thread, v object.Value) error {
	line, ok := object.AsStr(v)
	if !ok {
		return fail(t, "iterator should return strings, not %s (the file should be opened in text mode)", v.TypeName())
	}
	r.lineNumber++
	t.Charge(len(line.String()))
	for s := line.String(); s != ""; {
		if r.place <= beforeField {
			if s = r.simpleFields(t, line, s); r.place == afterRecord && (s == "" || s == "\n") {
				r.place = beforeRecord
				return t.Step(1 + line.Len()/16)
			} else if s == "" {
				break
			}
		}
		c, size := wtf8.DecodeRune(s)
		if err := r.feed(t, c); err != nil {
			return err
		}
		if s = s[size:]; r.place == inBare || r.place == inQuotes {
			n := r.dialect.plainPrefix(s)
			r.field, s = append(r.field, s[:n]...), s[n:]
		}
	}
	if err := r.feed(t, endOfLine); err != nil {
		return err
	}
	if err := r.checkSize(t); err != nil {
		return err
	}
	return t.Step(1 + line.Len()/16)
}

// simpleFields takes the fields at the start of s that hold nothing special, and returns the rest.
func (r *Reader) simpleFields(t *object.Thread, line *object.Str, s string) string {
	d := r.dialect
	if d.quoting > quoteAll || d.skipSpace || d.delimiter >= utf8.RuneSelf || d.quote >= utf8.RuneSelf {
		return s
	}
	record, delimiter, from := r.record, byte(d.delimiter), 0
	for from < len(s) {
		start, end := from, from
		quoted := rune(s[from]) == d.quote
		if quoted {
			start, end = from+1, from+1
		}
		for end < len(s) && (!d.special[s[end]] || quoted && s[end] == delimiter) {
			end++
		}
		after := end + start - from
		if after == 0 && s[0] != delimiter || after >= len(s) || end-start > r.module.fieldLimit || quoted && s[end] != s[from] {
			break
		}
		c := s[after]
		if c != delimiter && !isLineBreak(rune(c)) {
			break
		}
		record, r.place, from = append(record, line.Part(t, s[start:end]).Value()), beforeField, after+1
		if c != delimiter {
			r.place = afterRecord
			break
		}
	}
	r.record = record
	return s[from:]
}

func (r *Reader) checkSize(t *object.Thread) error {
	if limit := r.module.fieldLimit; len(r.field) > max(limit, 0) && wtf8.Count(wtf8.Seal(r.field)) > limit {
		return fail(t, "field larger than field limit (%d)", limit)
	}
	return nil
}

// feed takes one character, or endOfLine.
func (r *Reader) feed(t *object.Thread, c rune) error {
	d, endsRecord := r.dialect, c == endOfLine || isLineBreak(c)
	switch r.place {
	case beforeRecord, afterRecord:
		if endsRecord {
			r.endRecord(c)
			return nil
		}
		if r.place == afterRecord {
			return fail(t, "new-line character seen in unquoted field - do you need to open the file with newline=''?")
		}
		r.place = beforeField
		fallthrough
	case beforeField:
		if c == d.quote && d.quoting != quoteNone {
			r.place, r.quoted = inQuotes, true
			return nil
		}
		if c == ' ' && d.skipSpace {
			return nil
		}
		r.place = inBare
		fallthrough
	case inBare, inBareContinued:
		switch {
		case c == endOfLine && r.place == inBareContinued:
		case endsRecord || c == d.delimiter:
			return r.endField(t, c)
		case c == d.escape:
			r.place = afterBareEscape
		default:
			r.add(c, r.place)
		}
	case afterBareEscape:
		if isLineBreak(c) {
			r.add(c, inBareContinued)
		} else {
			r.add(c, inBare)
		}
	case inQuotes:
		switch {
		case c == endOfLine:
		case c == d.escape:
			r.place = afterQuotedEscape
		case c != d.quote:
			r.add(c, inQuotes)
		case d.doubleQuote:
			r.place = afterQuote
		default:
			r.place = inBare
		}
	case afterQuotedEscape:
		r.add(c, inQuotes)
	case afterQuote:
		switch {
		case c == d.quote:
			r.add(c, inQuotes)
		case endsRecord || c == d.delimiter:
			return r.endField(t, c)
		case d.strict:
			return fail(t, "'%s' expected after '%s'", wtf8.FromRune(d.delimiter), wtf8.FromRune(d.quote))
		default:
			r.add(c, inBare)
		}
	}
	return nil
}

// add puts a character in the field, and moves on to a place.
func (r *Reader) add(c rune, next place) {
	if c == endOfLine {
		c = '\n'
	}
	r.field, r.place = wtf8.AppendRune(r.field, c), next
}

func (r *Reader) endRecord(c rune) {
	if r.place = afterRecord; c == endOfLine {
		r.place = beforeRecord
	}
}

// endField adds the field to the record. c is the delimiter or line's end that closed it.
func (r *Reader) endField(t *object.Thread, c rune) error {
	err := r.checkSize(t)
	if err != nil {
		return err
	}
	d, v := r.dialect, t.CopyStr(r.field).Value()
	switch {
	case r.quoted:
	case len(r.field) == 0:
		if d.marksNone() {
			v = object.None
		}
	case d.quoting == quoteNonNumeric || d.quoting == quoteStrings:
		if v, err = t.Call(object.FloatType.Value(), v); err != nil {
			return err
		}
	}
	r.record, r.field, r.quoted, r.place = append(r.record, v), r.field[:0], false, beforeField
	if c != d.delimiter {
		r.endRecord(c)
	}
	return nil
}
