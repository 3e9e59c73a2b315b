// Package tokenize is module _tokenize: the parser's lexer, as module tokenize uses it.
package tokenize

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/syntax"
)

// initModule fills the iterator under module tokenize.
//
//py:module Module _tokenize
func initModule(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, IterType)
	return nil
}

// Iter gives the tokens of the lines that a function returns. It reads them all
// when first asked, and keeps a fault back until the tokens before it are used.
//
//py:type IterType _tokenize.TokenizerIter iterator
type Iter struct {
	object.Header
	readline object.Value // nil once it has been read
	encoding string       // empty if lines are str
	extra    bool

	layout *syntax.Layout
	tokens []syntax.Token
	fault  error
	line   *object.Str // of the last token, which the next may share
}

//py:def TokenizerIter.__new__(readline, /, *, extra_tokens, encoding=?)
func newIter(t *object.Thread, cls *object.Type, readline object.Value, extra bool, encoding string) *Iter {
	it := object.New[Iter](t, cls)
	it.readline, it.extra, it.encoding = readline, extra, encoding
	return it
}

// readLine returns "" at the end.
func (it *Iter) readLine(t *object.Thread, readline object.Value) (string, error) {
	v, err := t.Call(readline)
	if object.Matches(err, object.StopIteration) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	line, ok := object.AsStr(v)
	if it.encoding != "" {
		data, ok := object.AsBytes(v)
		if !ok {
			return "", t.Raise(object.TypeError, "readline() returned a non-bytes object")
		}
		if line, err = t.DecodeString(data.String(), it.encoding, "replace"); err != nil {
			return "", err
		}
	} else if !ok {
		return "", t.Raise(object.TypeError, "readline() returned a non-string object")
	}
	if err := t.Step(1); err != nil {
		return "", err
	}
	return line.String(), t.Reserve(line.Len(), 32) // at worst, a token for each character
}

func (it *Iter) read(t *object.Thread) error {
	readline := it.readline
	defer t.Unpin(t.Pin(readline))
	it.readline = object.Value{}
	var text strings.Builder
	for open := false; ; {
		line, err := it.readLine(t, readline)
		if err != nil {
			return err
		}
		if line == "" {
			break
		}
		if open {
			text.WriteByte('\n')
		}
		text.WriteString(line)
		open = !strings.HasSuffix(line, "\n")
	}
	it.layout = syntax.NewLayout(text.String())
	it.tokens, it.fault = syntax.Tokenize(text.String(), "<string>", it.extra)
	return nil
}

func (it *Iter) position(t *object.Thread, line, col int32) object.Value {
	return t.NewPair(object.Int(line), object.Int(it.layout.Column(line, col)))
}

// next returns (type, string, start, end, line).
//
//py:def TokenizerIter.__next__()
func (it *Iter) next(t *object.Thread) (object.Value, error) {
	if !it.readline.IsNil() {
		if err := it.read(t); err != nil {
			return object.Value{}, err
		}
	}
	if len(it.tokens) == 0 {
		if fault, ok := it.fault.(*syntax.Error); ok {
			err := t.RaiseSyntax(fault)
			if e, ok := err.(*object.Exception); ok && object.Matches(e, object.IndentationError) {
				set := func(name string, v object.Value) error { return t.SetAttr(e.Value(), t.Intern(name), v) }
				text := t.NewStr(strings.TrimSuffix(fault.Text, "\n")).Value()
				err = cmp.Or(set("text", text), set("end_lineno", object.None), set("end_offset", object.None), err)
			}
			return object.Value{}, err
		}
		return object.Value{}, it.fault
	}
	tok := it.tokens[0]
	it.tokens = it.tokens[1:]
	text, start, end := it.layout.Text(tok), it.position(t, tok.Line, tok.Col), it.position(t, tok.EndLine, tok.EndCol)
	if it.extra && tok.Kind >= syntax.LPAR && tok.Kind < syntax.OP {
		tok.Kind = syntax.OP
	}
	if !it.extra && slices.Contains([]syntax.TokenKind{syntax.INDENT, syntax.DEDENT, syntax.ENDMARKER}, tok.Kind) {
		line := tok.Line
		if !slices.ContainsFunc(it.tokens, func(later syntax.Token) bool { return later.Line > line || later.Kind == syntax.NEWLINE }) && it.fault == nil {
			line-- // the tokens that close the text belong to its last line
		}
		text, start = "", t.NewPair(object.Int(line), object.Int(-1))
		end = start
	}
	if !it.extra && tok.Kind == syntax.NEWLINE && text != "" {
		text, end = "", start
	} else if tok.Kind == syntax.NL && text == "" { // as if the missing newline were there
		end = t.NewPair(object.Int(tok.Line), object.Int(it.layout.Column(tok.Line, tok.Col)+1))
	}
	if lines := it.layout.Lines(tok); it.line == nil || it.line.String() != lines {
		it.line = t.NewStr(lines)
	}
	return t.NewTuple(object.Int(uint8(tok.Kind)), t.NewStr(text).Value(), start, end, it.line.Value()).Value(), nil
}
