package csv

import (
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wtf8"
)

// Writer writes records to a file as lines of CSV.
//
//py:type WriterType _csv.writer
type Writer struct {
	object.Header
	//py:field writer.dialect
	dialect *Dialect

	write object.Value
	spare []byte   // nil while in use, since a field's __str__ may write a row too
	few   [96]byte // the first spare
}

var nameWrite = object.Name("write")

// newWriter returns a writer for anything that has a write method.
//
//py:def writer(fileobj, dialect=?, /, **fmtparams)
func newWriter(t *object.Thread, file, base object.Value, options object.Kwargs) (_ *Writer, err error) {
	w := object.New[Writer](t, WriterType)
	w.spare = w.few[:0]
	if w.write, err = t.FindAttr(file, nameWrite); err != nil {
		return nil, err
	}
	if w.write.IsNil() || !t.Callable(w.write) {
		return nil, t.Raise(object.TypeError, `argument 1 must have a "write" method`)
	}
	w.dialect, err = makeDialect(t, base, options)
	return w, err
}

// writeRows writes each record of an iterable.
//
//py:def writer.writerows(rows, /)
func (w *Writer) writeRows(t *object.Thread, rows object.Value) error {
	return t.Iterate(rows, func(row object.Value) error {
		_, err := w.writeRow(t, row)
		return err
	})
}

// writeRow writes an iterable of fields as one record, and returns what the file's write does.
//
//py:def writer.writerow(row, /)
func (w *Writer) writeRow(t *object.Thread, row object.Value) (object.Value, error) {
	if !row.IsExactList() && !row.IsExactTuple() {
		fields, err := t.Iter(row)
		if object.Matches(err, object.TypeError) {
			err = fail(t, "iterable expected, not %s", row.TypeName())
		}
		if err != nil {
			return object.Value{}, err
		}
		row = fields
	}
	d, line, count, last := w.dialect, w.spare[:0], 0, object.Value{}
	w.spare = nil
	err := t.Iterate(row, func(field object.Value) (err error) {
		if count > 0 {
			line = wtf8.AppendRune(line, d.delimiter)
		}
		count, last = count+1, field
		line, err = d.appendField(t, line, field)
		return err
	})
	if err == nil && count == 1 && len(line) == 0 { // it would read back as no field at all
		line, err = d.appendEmpty(t, line, last, "single empty field record must be quoted")
	}
	if err != nil {
		return object.Value{}, err
	}
	w.spare = append(line, d.terminator.String()...)
	return t.Call(w.write, t.CopyStr(w.spare).Value())
}

// appendEmpty writes an empty field that needs quotes, or fails with the message if it may have none.
func (d *Dialect) appendEmpty(t *object.Thread, line []byte, field object.Value, message string) ([]byte, error) {
	if d.quoting == quoteNone || field.IsNone() && d.marksNone() {
		return nil, fail(t, "%s", message)
	}
	return wtf8.AppendRune(wtf8.AppendRune(line, d.quote), d.quote), nil
}

// alwaysQuotes reports whether a field gets quotes whatever its text.
func (d *Dialect) alwaysQuotes(t *object.Thread, field object.Value) bool {
	switch kind := field.Shape().Kind; d.quoting {
	case quoteNonNumeric:
		return kind != object.KindComplex && !t.HasIndex(field) &&
			t.Special(field.Type(), object.SlotFloat).IsNil() && t.Special(field.Type(), object.SlotInt).IsNil()
	case quoteStrings:
		return kind == object.KindStr
	case quoteNotNull:
		return !field.IsNone()
	}
	return d.quoting == quoteAll
}

func (d *Dialect) appendField(t *object.Thread, line []byte, field object.Value) (_ []byte, err error) {
	switch {
	case d.quoting != quoteMinimal:
	case field.IsExactStr():
		if s := object.Cast[object.Str](field).String(); s != "" && len(s) <= cap(line)-len(line) && d.plainPrefix(s) == len(s) {
			return append(line, s...), nil
		}
	case field.IsInt() || field.IsFloat():
		if longer, err := t.AppendRepr(line, field); err == nil && d.plainPrefix(wtf8.Seal(longer[len(line):])) == len(longer)-len(line) {
			t.Charge(len(longer) - len(line))
			return longer, nil
		}
	}
	text, isText := object.AsStr(field)
	if field.IsNone() {
		text = object.EmptyStr
	} else if !isText {
		if text, err = t.Str(field); err != nil {
			return nil, err
		}
	}
	s, start, quoted := text.String(), len(line), d.alwaysQuotes(t, field)
	if s == "" && d.delimiter == ' ' && d.skipSpace {
		return d.appendEmpty(t, line, field, "empty field must be quoted if delimiter is a space and skipinitialspace is true")
	}
	if line, err = t.Grow(line, len(s)); err != nil {
		return nil, err
	}
	for {
		n := d.plainPrefix(s)
		if line = append(line, s[:n]...); n == len(s) {
			break
		}
		c, size := wtf8.DecodeRune(s[n:])
		switch {
		case c != d.delimiter && c != d.quote && c != d.escape && !isLineBreak(c) && !d.inTerminator(c):
		case d.quoting == quoteNone || c == d.escape || c == d.quote && !d.doubleQuote:
			if d.escape == unset {
				return nil, fail(t, "need to escape, but no escapechar set")
			}
			line = wtf8.AppendRune(line, d.escape)
		case c == d.quote:
			line, quoted = wtf8.AppendRune(line, c), true
		default:
			quoted = true
		}
		line, s = wtf8.AppendRune(line, c), s[n+size:]
	}
	if quoted {
		var room [4]byte
		quote := wtf8.AppendRune(room[:0], d.quote)
		line = append(append(line, quote...), quote...)
		copy(line[start+len(quote):len(line)-len(quote)], line[start:])
		copy(line[start:], quote)
	}
	return line, nil
}
