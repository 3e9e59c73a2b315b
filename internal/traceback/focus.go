package traceback

import (
	"strings"

	"github.com/pitu/pitu/internal/syntax"
)

// parseFirst returns the first statement of text, or nil, and how many there are.
func parseFirst(text string) (syntax.Stmt, int) {
	tree, err := syntax.Parse([]byte(text), "<unknown>", syntax.Options{})
	if err != nil || len(tree.Body) == 0 {
		return nil, 0
	}
	return tree.Body[0], len(tree.Body)
}

// offsetOf turns a line, counted from 1, and a column into an offset in text.
func offsetOf(text string, line, column int32) int {
	offset := 0
	for ; line > 1; line-- {
		offset += strings.IndexByte(text[offset:], '\n') + 1
	}
	return min(offset+int(column), len(text))
}

// skipTo returns the offset of the first byte from at that is wanted and in no comment.
func skipTo(text string, at int, wanted func(c byte) bool) int {
	for inComment := false; at < len(text); at++ {
		c := text[at]
		if inComment = c == '#' || c == '\\' || inComment && c != '\n'; !inComment && wanted(c) {
			break
		}
	}
	return at
}

// findFocus picks out the operator of a binary operation, or the brackets of a call or a subscript.
func findFocus(text string, whole span) (focus span, found bool) {
	// In parentheses the expression may run over several lines.
	const opening = "(\n"
	wrapped := opening + text[whole.start:whole.end] + "\n)"
	first, count := parseFirst(wrapped)
	statement, ok := first.(*syntax.ExprStmt)
	if !ok || count != 1 {
		return span{}, false
	}
	endOf := func(e syntax.Expr) int { return offsetOf(wrapped, e.Position().EndLine, e.Position().EndCol) }
	switch e := statement.Value.(type) {
	case *syntax.BinOp:
		focus.start = skipTo(wrapped, endOf(e.Left), func(c byte) bool { return c > ' ' && c != ')' })
		focus.end = focus.start + 1
		right := offsetOf(wrapped, e.Right.Position().Line, e.Right.Position().Col)
		if focus.end < right && wrapped[focus.end] > ' ' && wrapped[focus.end] != '#' && wrapped[focus.end] != '\\' {
			focus.end++
		}
	case *syntax.Subscript:
		focus = span{skipTo(wrapped, endOf(e.Value), func(c byte) bool { return c == '[' }), endOf(e)}
	case *syntax.Call:
		focus = span{skipTo(wrapped, endOf(e.Func), func(c byte) bool { return c == '(' }), endOf(e)}
	default:
		return span{}, false
	}
	shift := whole.start - len(opening)
	return span{min(focus.start+shift, whole.end), min(focus.end+shift, whole.end)}, true
}

// isPlainCall reports whether text is "return f(...)" or "x = f(...)" with the call
// as the fault, where carets would tell nothing.
func isPlainCall(text string, whole span) bool {
	var call *syntax.Call
	var name syntax.Expr
	switch first, _ := parseFirst(text); s := first.(type) {
	case *syntax.Return:
		if call, _ = s.Value.(*syntax.Call); call != nil {
			name = call.Func
		}
	case *syntax.Assign:
		if call, _ = s.Value.(*syntax.Call); call != nil && len(s.Targets) == 1 {
			name = s.Targets[0]
		}
	}
	_, plain := name.(*syntax.Name)
	return plain && whole == span{offsetOf(text, call.Line, call.Col), offsetOf(text, call.EndLine, call.EndCol)}
}
