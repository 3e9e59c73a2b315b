package object

import (
	"strings"

	"github.com/pitu/pitu/internal/markup"
	"github.com/pitu/pitu/internal/wtf8"
)

// strFormatter holds the arguments of one call of str.format or str.format_map.
type strFormatter struct {
	args    []Value
	kw      Kwargs
	mapping Value // for format_map

	automatic int  // fields numbered so far by their order
	manual    bool // some field gave its own number
}

// format replaces each field in braces by an argument, formatted as the field says.
//
//py:def str.format(*args, **kwargs)
func (s *Str) format(t *Thread, args []Value, kw Kwargs) (*Str, error) {
	return (&strFormatter{args: args, kw: kw}).run(t, s)
}

// formatMap is format, with the named fields looked up in a mapping.
//
//py:def str.format_map(mapping, /)
func (s *Str) formatMap(t *Thread, mapping Value) (*Str, error) {
	return (&strFormatter{mapping: mapping}).run(t, s)
}

func (f *strFormatter) run(t *Thread, template *Str) (*Str, error) {
	if strings.IndexByte(template.s, '{') < 0 && strings.IndexByte(template.s, '}') < 0 {
		t.Countdown -= len(template.s) >> 8
		return template.Exact(t), nil
	}
	out, err := f.expand(t, t.borrowText(), template.s, 2)
	if fault, ok := err.(markup.Error); ok {
		err = t.Raise(ValueError, "%s", fault)
	}
	return t.returnText(out), err
}

// expand appends template with its fields replaced. depth is how many levels of template may still begin.
func (f *strFormatter) expand(t *Thread, out []byte, template string, depth int) (_ []byte, err error) {
	if depth == 0 {
		return nil, markup.Error("Max string recursion exceeded")
	}
	var piece markup.Piece
	for template != "" {
		if template, err = piece.Next(template); err != nil {
			return nil, err
		}
		if out = append(out, piece.Literal...); !piece.HasField {
			continue
		}
		v, err := f.field(t, piece.Name)
		if err == nil && piece.Conversion != 0 {
			v, err = t.convertField(v, piece.Conversion)
		}
		if err == nil && piece.Nested {
			var spec []byte
			spec, err = f.expand(t, nil, piece.Spec, depth-1)
			piece.Spec = stringOf(spec)
		}
		if err == nil {
			out, err = t.AppendFormat(out, v, piece.Spec)
		}
		if err != nil {
			return nil, err
		}
	}
	return out, nil
}

// FieldKey returns what a step of a field's name looks up: an int or a str.
func (t *Thread) FieldKey(step markup.Step) Value {
	if step.Index >= 0 {
		return Int(step.Index)
	}
	return t.NewStr(step.Name).Value()
}

// field returns the value that a field's name leads to.
func (f *strFormatter) field(t *Thread, name string) (v Value, err error) {
	if name == "" && !f.manual && f.automatic < len(f.args) {
		f.automatic++
		return f.args[f.automatic-1], nil
	}
	step, rest := markup.Step{Index: -1}, ""
	if name != "" {
		if step, rest, err = markup.FirstStep(name); err != nil {
			return v, err
		}
	}
	for v, err = f.argument(t, step); err == nil && rest != ""; {
		if step, rest, err = markup.NextStep(rest); err != nil {
			break
		}
		if step.IsAttribute {
			v, err = t.GetAttr(v, t.Intern(step.Name))
		} else {
			v, err = t.GetItem(v, t.FieldKey(step))
		}
	}
	return v, err
}

func (f *strFormatter) argument(t *Thread, step markup.Step) (Value, error) {
	switch {
	case step.Name == "" && f.manual:
		return Value{}, markup.Error("cannot switch from manual field specification to automatic field numbering")
	case step.Name == "":
		step.Index = f.automatic
		f.automatic++
	case step.Index >= 0 && f.automatic > 0:
		return Value{}, markup.Error("cannot switch from automatic field numbering to manual field specification")
	case step.Index >= 0:
		f.manual = true
	case !f.mapping.IsNil():
		return t.GetItem(f.mapping, t.FieldKey(step))
	default:
		for i, v := range f.kw.Values {
			if f.kw.Name(i).s == step.Name {
				return v, nil
			}
		}
		return Value{}, t.RaiseKeyError(t.FieldKey(step))
	}
	switch {
	case !f.mapping.IsNil():
		return Value{}, markup.Error("Format string contains positional fields")
	case step.Index >= len(f.args):
		return Value{}, t.Raise(IndexError, "Replacement index %d out of range for positional args tuple", step.Index)
	}
	return f.args[step.Index], nil
}

// convertField applies the conversion 'r', 's' or 'a'.
func (t *Thread) convertField(v Value, conversion rune) (_ Value, err error) {
	var s *Str
	switch {
	case conversion == 'r':
		s, err = t.Repr(v)
	case conversion == 's':
		s, err = t.Str(v)
	case conversion == 'a':
		s, err = t.ASCII(v)
	case conversion > ' ' && conversion <= '~':
		err = t.Raise(ValueError, "Unknown conversion specifier %s", wtf8.FromRune(conversion))
	default:
		err = t.Raise(ValueError, `Unknown conversion specifier \x%x`, conversion)
	}
	return OrNone(s), err
}
