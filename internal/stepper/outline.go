package stepper

import (
	"fmt"
	"reflect"
	"strings"
	"unicode/utf16"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/cli/scopes"
	"github.com/pitu/pitu/internal/compile"
	"github.com/pitu/pitu/internal/dis"
	"github.com/pitu/pitu/internal/syntax"
	"github.com/pitu/pitu/internal/syntax/schema"
)

// A sourceFile is a file of the program as text, tokens, tree and scopes. It has none of them if it was not found.
type sourceFile struct {
	Name   string            `json:"name"`
	Lines  []string          `json:"lines,omitempty"`
	Tokens []item            `json:"tokens,omitempty"`
	Tree   []item            `json:"tree,omitempty"`
	Scopes map[string][]item `json:"scopes,omitempty"` // by version

	id   int
	data []byte
	// columns has, for each line that is not ASCII and that has been asked about, the column of each byte.
	columns map[int32][]int32
}

// An item is a row of a pane: a token, a node, a scope or a name.
type item struct {
	Depth  int    `json:"depth,omitzero"`
	Lead   string `json:"lead,omitempty"` // a token's colour, a node's field, or "scope"
	Label  string `json:"label"`
	Detail string `json:"detail,omitempty"`
	Hint   string `json:"hint,omitempty"`
	At     extent `json:"at,omitzero"`
}

// An extent is a first line and column, and a last line and the column after.
// Columns count UTF-16 units, as the page does, and are -1 if unknown. The zero extent is none.
type extent [4]int32

func (f *sourceFile) extent(p bc.Position) extent {
	if p.Line < 1 {
		return extent{}
	}
	end := max(p.Line, p.EndLine)
	if p.Col < 0 || p.EndCol < 0 {
		return extent{p.Line, -1, end, -1}
	}
	return extent{p.Line, f.column(p.Line, p.Col), end, f.column(end, p.EndCol)}
}

// column converts a count of bytes.
func (f *sourceFile) column(line, bytes int32) int32 {
	if int(line) > len(f.Lines) {
		return bytes
	}
	columns, known := f.columns[line]
	if text := f.Lines[line-1]; !known {
		if strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
			columns = make([]int32, len(text)+1)
			for i, r := range text {
				columns[len(text)], columns[i] = columns[len(text)]+int32(utf16.RuneLen(r)), columns[len(text)]
			}
		}
		f.columns[line] = columns
	}
	if columns == nil {
		return bytes
	}
	return columns[min(int(bytes), len(columns)-1)]
}

func (f *sourceFile) listTokens(text string) {
	tokens, _ := syntax.Tokenize(text, f.Name, true) // up to any fault
	layout := syntax.NewLayout(text)
	f.Tokens = make([]item, 0, len(tokens))
	for _, token := range tokens {
		it := item{Label: token.Kind.String(), Detail: brief(strings.TrimSpace(layout.Text(token))), At: f.extent(bc.Position(token.Pos))}
		switch it.Label {
		case "NAME":
			if syntax.IsKeyword(it.Detail) {
				it.Lead = "keyword"
			}
		case "STRING", "FSTRING_START", "FSTRING_MIDDLE", "FSTRING_END":
			it.Lead = "string"
		case "NUMBER", "COMMENT":
			it.Lead = strings.ToLower(it.Label)
		}
		f.Tokens = append(f.Tokens, it)
	}
}

func brief(text string) string { return dis.Printable(dis.Shorten(text, valueRoom)) }

// maxTreeDepth is where the tree is cut off. A sum of many terms is as deep as it is long.
const maxTreeDepth = 200

// listNode adds a row for a node, with its plain fields, and then those of its children.
func (f *sourceFile) listNode(classes *schema.Schema, node reflect.Value, field string, depth int) {
	class, row := classes.ClassOf(node), len(f.Tree)
	f.Tree = append(f.Tree, item{Depth: depth, Lead: field, Label: class.Name})
	if class.Positioned {
		f.Tree[row].At = f.extent(bc.Position(node.Interface().(syntax.Node).Position()))
	}
	var details []string
	add := func(field *schema.Field, v reflect.Value) {
		switch plain := field.Plain(v); {
		case plain == nil:
		case field.Type == "constant":
			details = append(details, brief(constantText(plain)))
		case field.Of == nil:
			details = append(details, brief(fmt.Sprint(plain)))
		case field.Of.IsEnum:
			details = append(details, plain.(*schema.Class).Name)
		case depth < maxTreeDepth:
			f.listNode(classes, reflect.ValueOf(plain), field.Name, depth+1)
		}
	}
	for i := range class.Fields {
		field := &class.Fields[i]
		if v := node.Elem().Field(field.Index); !field.List {
			add(field, v)
		} else {
			for k := range v.Len() {
				add(field, v.Index(k))
			}
		}
	}
	f.Tree[row].Detail = strings.Join(details, " ")
}

func constantText(value any) string {
	switch v := value.(type) {
	case syntax.NoneValue:
		value = bc.None{}
	case syntax.EllipsisValue:
		value = bc.Ellipsis{}
	case syntax.BytesValue:
		value = bc.Bytes(v)
	}
	return dis.Repr(bc.V313, value)
}

func (f *sourceFile) listScopes(v bc.Version) (items []item) {
	if !compile.Supports(v) {
		v = bc.V313
	}
	all, _ := scopes.List(f.data, f.Name, v) // none, if that version lacks the syntax
	for _, s := range all {
		items = append(items, item{Lead: "scope", Label: s.Name, Hint: s.Title, At: f.extent(bc.Position(s.At))})
		for _, name := range s.Names {
			items = append(items, item{Depth: 1, Label: name.Name, Detail: name.Kind, Hint: name.Why})
		}
	}
	return items
}
