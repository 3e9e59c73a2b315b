package editor

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// buffer is a text, and the cursor as a byte offset.
type buffer struct {
	text string
	at   int
}

func (b *buffer) insert(text string) {
	b.text = b.text[:b.at] + text + b.text[b.at:]
	b.at += len(text)
}

// remove deletes and returns the text between the cursor and an offset.
func (b *buffer) remove(to int) string {
	from, to := min(b.at, to), max(b.at, to)
	removed := b.text[from:to]
	b.text, b.at = b.text[:from]+b.text[to:], from
	return removed
}

func (b *buffer) left() int {
	_, size := utf8.DecodeLastRuneInString(b.text[:b.at])
	return b.at - size
}

func (b *buffer) right() int {
	_, size := utf8.DecodeRuneInString(b.text[b.at:])
	return b.at + size
}

func (b *buffer) lineStart(at int) int { return strings.LastIndexByte(b.text[:at], '\n') + 1 }

func (b *buffer) lineEnd(at int) int {
	line, _, _ := strings.Cut(b.text[at:], "\n")
	return at + len(line)
}

// before returns the cursor's line, up to the cursor.
func (b *buffer) before() string { return b.text[b.lineStart(b.at):b.at] }

// toLine moves the cursor to the same column of the line that starts at an offset.
func (b *buffer) toLine(start int) {
	column, end := utf8.RuneCountInString(b.before()), b.lineEnd(start)
	for b.at = start; column > 0 && b.at < end; column-- {
		b.at = b.right()
	}
}

func isWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func (b *buffer) wordLeft(within func(rune) bool) int {
	return len(strings.TrimRightFunc(strings.TrimRightFunc(b.text[:b.at], func(r rune) bool { return !within(r) }), within))
}

func (b *buffer) wordRight() int {
	return len(b.text) - len(strings.TrimLeftFunc(strings.TrimLeftFunc(b.text[b.at:], func(r rune) bool { return !isWord(r) }), isWord))
}
