// Package tokenize is module _tokenize: the parser's lexer, as module tokenize uses it.
package tokenize

import (
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/syntax"
	"github.com/pitu/pitu/internal/wtf8"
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

	text   string
	starts []int // the offset of each line, and then the text's length
	tokens []syntax.Token
	fault  error
	line   *object.Str // of the last token, which the next may share

	// The last position counted, so that a long line takes linear time.
	offset, column int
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
	it.text, it.starts = text.String(), []int{0}
	for line := range strings.Lines(it.text) {
		it.starts = append(it.starts, it.starts[len(it.starts)-1]+len(line))
	}
	it.tokens, it.fault = syntax.Tokenize(it.text, "<string>", it.extra)
	return nil
}

// lineStart returns the offset of a line, which may lie past the last.
func (it *Iter) lineStart(line int32) int { return it.starts[min(int(line), len(it.starts))-1] }

// position returns a line and a column, counting that in characters.
func (it *Iter) position(t *object.Thread, line, col int32) object.Value {
	start := it.lineStart(line)
	offset := start + int(col)
	if it.offset <= start || it.offset > offset {
		it.offset, it.column = start, 0
	}
	end := min(offset, len(it.text))
	it.offset, it.column = end, it.column+wtf8.Count(it.text[it.offset:end])
	return t.NewPair(object.Int(line), object.Int(it.column+offset-end))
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
			return object.Value{}, t.RaiseSyntax(fault)
		}
		return object.Value{}, it.fault
	}
	tok := it.tokens[0]
	it.tokens = it.tokens[1:]
	text, start, end := it.text[tok.Start:tok.End], it.position(t, tok.Line, tok.Col), it.position(t, tok.EndLine, tok.EndCol)
	if it.extra && tok.Kind >= syntax.LPAR && tok.Kind < syntax.OP {
		tok.Kind = syntax.OP
	}
	if !it.extra && slices.Contains([]syntax.TokenKind{syntax.INDENT, syntax.DEDENT, syntax.ENDMARKER}, tok.Kind) {
		text, start = "", t.NewPair(object.Int(tok.Line), object.Int(-1))
		end = start
	}
	if lines := it.text[it.lineStart(tok.Line):it.lineStart(tok.EndLine+1)]; it.line == nil || it.line.String() != lines {
		it.line = t.NewStr(lines)
	}
	return t.NewTuple(object.Int(uint8(tok.Kind)), t.NewStr(text).Value(), start, end, it.line.Value()).Value(), nil
}
