package object

// A thread keeps one buffer in which strs are built, so that only the result is allocated.

import (
	"slices"
	"strconv"

	"github.com/pitu/pitu/internal/wtf8"
)

// borrowText returns an empty buffer in which to build a str.
func (t *Thread) borrowText() []byte {
	b := t.textBuffer
	t.textBuffer = nil // Python code that runs meanwhile gets one of its own
	return b
}

// borrowRoom is borrowText for a text of about that many bytes.
func (t *Thread) borrowRoom(size int) []byte {
	if size > maxTextBuffer {
		return wtf8.Room(size)[:0]
	}
	return slices.Grow(t.borrowText(), size)
}

// maxTextBuffer is the size of the largest buffer that a thread keeps.
const maxTextBuffer = 4096

// ConcatWithInts is ConcatStrs for parts of which some are small ints.
func (t *Thread) ConcatWithInts(parts []Value) (_ *Str, err error) {
	out := t.borrowText()
	for _, part := range parts {
		if part.IsInt() {
			out = strconv.AppendInt(out, part.Int(), 10)
		} else if out, err = t.appendText(out, Cast[Str](part).s); err != nil {
			return nil, err
		}
	}
	return t.returnText(out), nil
}

// returnText turns a borrowed buffer into a str, and keeps the buffer for next time unless it is large.
func (t *Thread) returnText(b []byte) *Str {
	if cap(b) > maxTextBuffer {
		return t.NewStr(stringOf(b))
	}
	t.textBuffer = b[:0]
	return t.CopyStr(b)
}
