package listing

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/pitu/pitu/internal/quote"
	"github.com/pitu/pitu/internal/syntax"
)

// Tokens prints the tokens of a source file, up to its first fault. With exact set,
// each operator has a name of its own.
func Tokens(w io.Writer, src []byte, filename string, exact bool) error {
	text, err := syntax.DecodeFile(src, filename)
	if err != nil {
		return err
	}
	// The tokenize module makes nonsense of a lone CR, so this reads it as the compiler does.
	text = strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text)
	out, layout := bufio.NewWriter(w), syntax.NewLayout(text)
	row := func(place, kind, text string) { fmt.Fprintf(out, "%-20s%-15s%-15s\n", place, kind, quote.Str(text)) }
	row("0,0-0,0:", "ENCODING", syntax.DecodedFrom(string(src)))
	tokens, fault := syntax.Tokenize(text, filename, true)
	for _, tok := range tokens {
		kind := tok.Kind.String()
		if exact && layout.Text(tok) != "<>" {
			kind = tok.Kind.ExactName()
		}
		row(fmt.Sprintf("%d,%d-%d,%d:", tok.Line, layout.Column(tok.Line, tok.Col), tok.EndLine, layout.Column(tok.EndLine, tok.EndCol)), kind, layout.Text(tok))
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return fault
}
