// Package textwrapmod is module _textwrap: the changes to whole texts that would take a str for each line or word.
package textwrapmod

import (
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/strops"
)

// The native parts of textwrap and string.
//
//py:module Module _textwrap

// batch is how many lines or words are cut at a time.
const batch = 31

// eachPiece calls visit with every piece of s. cut appends at most batch of them, and then the rest.
func eachPiece(t *object.Thread, s string, cut func(few []string, s string) []string, visit func(piece string) error) error {
	for few := make([]string, 0, batch+1); s != ""; {
		pieces := cut(few, s)
		if s = ""; len(pieces) > batch {
			pieces, s = pieces[:batch], pieces[batch]
		}
		for _, piece := range pieces {
			if err := visit(piece); err != nil {
				return err
			}
		}
		if err := t.Step(batch); err != nil {
			return err
		}
	}
	return nil
}

// indent puts a prefix before each line that is not all white space.
//
//py:def indent(text, prefix, /)
func indent(t *object.Thread, text, prefix string) (*object.Str, error) {
	out, err := t.Grow(nil, len(text)+len(text)/4+len(prefix))
	if err != nil {
		return nil, err
	}
	cut := func(few []string, s string) []string { return strops.Text.Lines(few, s, true, batch) }
	err = eachPiece(t, text, cut, func(line string) (err error) {
		if out, err = t.Grow(out, len(prefix)+len(line)); err == nil {
			if !strops.Text.IsSpace(line) {
				out = append(out, prefix...)
			}
			out = append(out, line...)
		}
		return err
	})
	return t.CopyStr(out), err
}

// capWords capitalises each word of a text, and puts one space between them.
//
//py:def capwords(text, /)
func capWords(t *object.Thread, text string) (*object.Str, error) {
	out, err := t.Grow(nil, len(text))
	if err != nil {
		return nil, err
	}
	cut := func(few []string, s string) []string { return strops.Text.Fields(few, s, batch) }
	err = eachPiece(t, text, cut, func(word string) error {
		if len(out) > 0 {
			out = append(out, ' ')
		}
		out = strops.Capitalize.AppendText(out, word)
		return nil
	})
	return t.CopyStr(out), err
}
