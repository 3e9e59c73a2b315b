package repl

import (
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/repl/editor"
	"github.com/pitu/pitu/internal/syntax"
	"github.com/pitu/pitu/internal/ucd"
)

// language tells the editor about Python.
type language struct{ *session }

func lastLine(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }

// NeedsMore implements [editor.Language].
func (language) NeedsMore(text string) bool { return needsMore(text) }

// needsMore holds inside brackets and strings, and in a block until an empty line.
func needsMore(text string) bool {
	_, text = splitCommand(text)
	if _, err := syntax.Tokenize(text+"\n", "", false); err != nil && err.(*syntax.Error).Incomplete {
		return true
	}
	last := lastLine(text)
	if last == "" {
		return false
	}
	tree, err := syntax.Parse([]byte(text+"\n"), "", syntax.Options{Reading: syntax.Reading{IsText: true}})
	if fault, ok := err.(*syntax.Error); ok {
		// The rest of a block that has a mistake must not run as statements of its own.
		return fault.Incomplete || last != text && (last[0] == ' ' || last[0] == '\t')
	}
	if err != nil || len(tree.Body) == 0 {
		return false
	}
	switch tree.Body[len(tree.Body)-1].(type) {
	case *syntax.If, *syntax.For, *syntax.While, *syntax.Try, *syntax.With, *syntax.Match, *syntax.FunctionDef, *syntax.ClassDef:
		return true
	}
	return false
}

// Indent implements [editor.Language].
func (language) Indent(text string) string {
	line := lastLine(text)
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	tokens, _ := syntax.Tokenize(line[len(indent):], "", false) // those before a fault will do
	for _, token := range slices.Backward(tokens) {
		if token.Kind == syntax.COLON {
			return indent + "    "
		}
		if token.Kind != syntax.NEWLINE && token.Kind != syntax.ENDMARKER {
			break
		}
	}
	return indent
}

// Paint implements [editor.Language].
func (l language) Paint(text string) (spans []editor.Span) {
	const keyword, literal, number, comment = "1;34", "32", "33", "31"
	if !l.Colour {
		return nil
	}
	tokens, _ := syntax.Tokenize(text, "", true) // those before a fault will do
	for _, token := range tokens {
		span := editor.Span{Start: int(token.Start), End: min(int(token.End), len(text))}
		switch token.Kind {
		case syntax.NAME:
			if syntax.IsKeyword(text[span.Start:span.End]) {
				span.Style = keyword
			}
		case syntax.STRING, syntax.FSTRING_START, syntax.FSTRING_MIDDLE, syntax.FSTRING_END:
			span.Style = literal
		case syntax.NUMBER:
			span.Style = number
		case syntax.COMMENT:
			span.Style = comment
		}
		if span.Style != "" {
			spans = append(spans, span)
		}
	}
	return spans
}

// Complete implements [editor.Language]. It follows attributes, but calls nothing that the text names.
func (l language) Complete(text string) (stem string, words []string) {
	before := strings.TrimRightFunc(text, func(r rune) bool { return r == '.' || ucd.IsIDContinue(r) })
	owner, stem := "", text[len(before):]
	if dot := strings.LastIndexByte(stem, '.'); dot >= 0 {
		owner, stem = stem[:dot+1], stem[dot+1:]
	}
	switch fields := strings.Fields(lastLine(before)); {
	case before == "%":
		words = strings.Fields(strings.ReplaceAll(commandList, "%", ""))
	case owner != "":
		if v := l.lookUp(strings.TrimSuffix(owner, ".")); !v.IsNil() {
			if names, err := l.Dir(v); err == nil {
				words = l.names(names.Value())
			}
		}
	case len(fields) == 1 && (fields[0] == "import" || fields[0] == "from"):
		words = slices.Concat(l.names(l.sys("stdlib_module_names")), l.names(l.Interp.Modules.Value()))
	default:
		words = slices.Concat(syntax.Keywords(), l.names(l.Main.Dict(l.Thread).Value()), l.names(l.Interp.Builtins.Value()))
	}
	words = slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, stem) || stem == "" && word[0] == '_' })
	slices.Sort(words)
	return stem, slices.Compact(words)
}

// names returns the identifiers among the items of v.
func (s *session) names(v object.Value) (names []string) {
	_ = s.Iterate(v.OrNone(), func(item object.Value) error { // those before a failure will do
		if name, ok := object.AsStr(item); ok && ucd.IsIdentifier(name.String()) {
			names = append(names, name.String())
		}
		return nil
	})
	return names
}

// lookUp returns the value of a dotted name, or nil.
func (s *session) lookUp(dotted string) object.Value {
	parts := strings.Split(dotted, ".")
	v := s.Main.Dict(s.Thread).GetStr(s.NewStr(parts[0]))
	if v.IsNil() {
		v = s.Interp.Builtins.GetStr(s.NewStr(parts[0]))
	}
	for _, name := range parts[1:] {
		if v.IsNil() {
			break
		}
		v, _ = s.FindAttr(v, s.NewStr(name)) // a failure gives nil too
	}
	return v
}
