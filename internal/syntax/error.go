package syntax

import (
	"fmt"
	"strings"
)

// Error is a fault in the source, with the fields of Python's SyntaxError. A
// warning has the same form.
type Error struct {
	Class    string // "SyntaxError", "IndentationError", "RecursionError", "SyntaxWarning"...
	Msg      string
	Filename string

	// Offsets count characters from 1. A field is 0 where it is unknown.
	Line, Offset       int
	EndLine, EndOffset int
	Text               string // the line of source, if known

	// Incomplete is set if the source ended too soon, so that more could mend it.
	Incomplete bool
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return strings.TrimPrefix(e.Filename+": ", ": ") + e.Class + ": " + e.Msg
	}
	return fmt.Sprintf("%s:%d:%d: %s: %s", e.Filename, e.Line, e.Offset, e.Class, e.Msg)
}

// ErrorAt returns a SyntaxError for a fault that is found after parsing. As in
// CPython, its offsets count bytes.
func ErrorAt(filename string, at Pos, format string, args ...any) *Error {
	return &Error{
		Class: "SyntaxError", Msg: fmt.Sprintf(format, args...), Filename: filename,
		Line: int(at.Line), Offset: int(at.Col) + 1, EndLine: int(at.EndLine), EndOffset: int(at.EndCol) + 1,
	}
}
