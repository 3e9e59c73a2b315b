// Package tracebackmod is the module _traceback, through which traceback shares the interpreter's layout of reports.
package tracebackmod

import (
	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/traceback"
)

// The native half of traceback.
//
//py:module Module _traceback

func listOf(t *object.Thread, texts []string) *object.List {
	list := t.NewListSized(len(texts))
	for i, text := range texts {
		list.Items[i] = t.NewStr(text).Value()
	}
	return list
}

// position returns the lines and the columns of the instruction at an offset, each of which may be None.
//
//py:def position(code, offset, /)
func position(t *object.Thread, code *object.Code, offset int) *object.Tuple {
	at := bytecode.NoPosition
	if offset >= 0 {
		at = code.Data.PositionAt(offset)
	}
	result := t.NewTuple(object.None, object.None, object.None, object.None)
	for i, n := range [...]int32{at.Line, at.EndLine, at.Col, at.EndCol} {
		if n >= 0 {
			result.Items[i] = object.Int(n)
		}
	}
	return result
}

// entry returns the text of one call in a stack.
//
//py:def entry(file, number, function, source, start, end, colour, /)
func entry(t *object.Thread, file, number, function, source string, start, end int, colour bool) string {
	return traceback.Entry(t, file, number, function, source, start, end, colour)
}

// registered returns the text of a program that came in no file, or "".
//
//py:def registered(name, /)
func registered(t *object.Thread, name string) string { return traceback.Registered(t, name) }

// suggestion returns what to add to the message of an exception about a missing name.
//
//py:def suggestion(exception, tb, /)
func suggestion(t *object.Thread, e *object.Exception, tb object.Value) string {
	entries, _ := object.As[object.Traceback](tb, object.TracebackType)
	return traceback.Suggestion(t, e, entries)
}

// syntaxError returns the lines that show where a fault is, and then its message.
//
//py:def syntax_error(fault, colour, /)
func syntaxError(t *object.Thread, fault object.Value, colour bool) *object.List {
	return listOf(t, traceback.SyntaxError(t, fault, colour))
}

// gatherer turns Python's summaries of exceptions into the printer's.
type gatherer struct {
	t       *object.Thread
	known   map[object.Value]*traceback.Kept
	pending []object.Value
}

func (g *gatherer) kept(v object.Value) *traceback.Kept {
	if !v.IsNone() && g.known[v] == nil {
		g.known[v], g.pending = new(traceback.Kept), append(g.pending, v)
	}
	return g.known[v]
}

func (g *gatherer) fill(k *traceback.Kept, result object.Value) error {
	parts, ok := object.AsTuple(result)
	if !ok || len(parts.Items) != 5 {
		return g.t.Raise(object.TypeError, "parts() must return five items")
	}
	k.Cause, k.Context, k.HasStack = g.kept(parts.Items[0]), g.kept(parts.Items[1]), !parts.Items[3].IsNone()
	for i, v := range parts.Items[2:] {
		if v.IsNone() {
			continue
		}
		err := g.t.Iterate(v, func(item object.Value) error {
			switch text, isText := object.AsStr(item); {
			case i == 0 && !item.IsNone():
				k.Members = append(k.Members, g.kept(item))
			case !isText:
				return g.t.Raise(object.TypeError, "a piece of a report must be str, not %s", item.TypeName())
			case i == 1:
				k.Stack = append(k.Stack, text.String())
			default:
				k.Summary = append(k.Summary, text.String())
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// layOut returns a report in pieces. parts(summary) gives a summary's cause, context, members, stack and last lines.
//
//py:def lay_out(summary, parts, max_width, max_depth, /)
func layOut(t *object.Thread, summary, parts object.Value, maxWidth, maxDepth int) (*object.List, error) {
	g := gatherer{t: t, known: map[object.Value]*traceback.Kept{summary: {}}, pending: []object.Value{summary}}
	for i := 0; i < len(g.pending); i++ {
		result, err := t.Call(parts, g.pending[i])
		if err == nil {
			err = g.fill(g.known[g.pending[i]], result)
		}
		if err != nil {
			return nil, err
		}
	}
	return listOf(t, traceback.LayOut(t, g.known[summary], maxWidth, maxDepth)), nil
}
