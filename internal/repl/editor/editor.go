// Package editor reads one entry of several lines from a terminal in raw mode,
// with Emacs keys, history, completion and colour. A Language tells it where an
// entry ends; it knows nothing of interpreters.
package editor

import (
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Terminal is a screen and a keyboard that understand the VT100's sequences.
type Terminal interface {
	io.Writer
	// ReadByte reads no further ahead, since what follows an entry may be for the program.
	io.ByteReader
	// Pending reports whether more input has arrived already.
	Pending() bool
	Size() (columns, rows int)
	// Suspend stops the process, as Ctrl-Z does, and returns when it is continued.
	Suspend()
}

// Language says what the text means.
type Language interface {
	// NeedsMore reports whether Enter at the end of text should start another line.
	NeedsMore(text string) bool
	// Indent returns the indentation for a line that follows text.
	Indent(text string) string
	// Complete returns the unfinished word that ends text, and the words that it may become.
	Complete(text string) (stem string, words []string)
	// Paint returns the coloured parts of text, in order.
	Paint(text string) []Span
}

// Span is a range of bytes, and the parameters of the escape sequence that colours it.
type Span struct {
	Start, End int
	Style      string
}

// ErrInterrupt says that the user dropped the entry with Ctrl-C.
var ErrInterrupt = errors.New("interrupted")

// Editor keeps what lasts from one entry to the next.
type Editor struct {
	Terminal Terminal
	Language Language
	// History holds earlier entries, oldest first. The caller adds to it.
	History []string
	// Shortcuts maps a key to the entry that it stands for.
	Shortcuts map[Key]string

	killed string // for Ctrl-Y
}

// entry is the state of one Read.
type entry struct {
	*Editor
	buffer
	screen
	prompts [2]string
	undo    []buffer
	choices []string // shown under the text until the next key
	literal bool     // paste mode: Enter only ends a line

	recalled int            // the index in History of the text, or its length
	drafts   map[int]string // the text that was left at each such index
	search   *search
}

const indentWidth = 4

// Read returns an entry. Its error is io.EOF for Ctrl-D, ErrInterrupt, or the terminal's.
func (e *Editor) Read(prompt, continuation string) (string, error) {
	n := entry{Editor: e, prompts: [2]string{prompt, continuation}, recalled: len(e.History), drafts: map[int]string{}}
	n.open()
	defer n.close()
	for {
		if !e.Terminal.Pending() {
			n.draw()
		}
		key, err := readKey(e.Terminal)
		if err != nil {
			return "", err
		}
		before := n.buffer
		n.choices = nil
		if n.search != nil && n.searchKey(key) {
			continue
		}
		if done, err := n.press(key); done || err != nil {
			return n.text, err
		}
		if n.text != before.text && key != keyUndo {
			n.undo = append(n.undo[max(len(n.undo)-maxUndo, 0):], before)
		}
	}
}

const maxUndo = 200

// press obeys a key, and reports whether it ends the entry.
func (n *entry) press(key Key) (done bool, err error) {
	if text, ok := n.Shortcuts[key]; ok && n.text == "" {
		n.insert(text)
		return true, nil
	}
	switch key {
	case "\r", "\n":
		return n.enter(), nil
	case "\x1b\r":
		return true, nil
	case ctrl('C'):
		return true, ErrInterrupt
	case ctrl('D'):
		if n.text == "" {
			return true, io.EOF
		}
		n.remove(n.right())
	case keyPaste:
		text, err := readPaste(n.Terminal)
		n.insert(text)
		return false, err
	case "\t":
		n.tab()
	case ctrl('L'):
		n.wipe()
	case ctrl('Z'):
		n.close()
		n.Terminal.Suspend()
		n.open()
	case F3:
		n.literal = !n.literal
	default:
		if !n.move(key) && !n.recallKey(key) {
			n.change(key)
		}
	}
	return false, nil
}

func (n *entry) move(key Key) bool {
	switch key {
	case keyLeft, ctrl('B'):
		n.at = n.left()
	case keyRight, ctrl('F'):
		n.at = n.right()
	case keyHome, ctrl('A'):
		n.at = n.lineStart(n.at)
	case keyEnd, ctrl('E'):
		n.at = n.lineEnd(n.at)
	case keyWordLeft:
		n.at = n.wordLeft(isWord)
	case keyWordRight:
		n.at = n.wordRight()
	case keyUp, ctrl('P'):
		if start := n.lineStart(n.at); start > 0 {
			n.toLine(n.lineStart(start - 1))
		} else {
			n.recall(n.recalled - 1)
		}
	case keyDown, ctrl('N'):
		if end := n.lineEnd(n.at); end < len(n.text) {
			n.toLine(end + 1)
		} else {
			n.recall(n.recalled + 1)
		}
	default:
		return false
	}
	return true
}

func (n *entry) change(key Key) {
	switch key {
	case "\x7f", ctrl('H'):
		if indent := n.before(); indent != "" && strings.Trim(indent, " ") == "" {
			n.remove(n.at - 1 - (len(indent)-1)%indentWidth)
		} else {
			n.remove(n.left())
		}
	case keyDelete:
		n.remove(n.right())
	case ctrl('K'):
		n.killed = n.remove(max(n.lineEnd(n.at), n.right()))
	case ctrl('U'):
		n.killed = n.remove(n.lineStart(n.at))
	case ctrl('W'):
		n.killed = n.remove(n.wordLeft(func(r rune) bool { return !unicode.IsSpace(r) }))
	case "\x1b\x7f":
		n.killed = n.remove(n.wordLeft(isWord))
	case "\x1bd":
		n.killed = n.remove(n.wordRight())
	case ctrl('Y'):
		n.insert(n.killed)
	case keyUndo:
		if last := len(n.undo) - 1; last >= 0 {
			n.buffer, n.undo = n.undo[last], n.undo[:last]
		}
	default:
		if key.isText() {
			n.insert(string(key))
		}
	}
}

// enter ends the entry, or only the line. Text that comes faster than anyone
// types was pasted, and brings its own indentation.
func (n *entry) enter() (done bool) {
	typed := !n.literal && !n.Terminal.Pending()
	indent := n.Language.Indent(n.text[:n.at])
	if !n.literal && n.lineEnd(n.at) == len(n.text) {
		text := n.text
		if last := n.lineStart(n.at); typed && strings.TrimSpace(text[last:]) == "" {
			text = text[:last]
		}
		if !n.Language.NeedsMore(text) {
			n.text = text
			return true
		}
	}
	if n.insert("\n"); typed {
		n.insert(indent)
	}
	return false
}

// tab indents, or completes as far as the choices agree, or else lists them.
func (n *entry) tab() {
	if n.Terminal.Pending() && strings.Trim(n.before(), "\t") == "" || n.literal {
		n.insert("\t")
		return
	}
	if indent := n.before(); strings.TrimSpace(indent) == "" {
		n.insert(strings.Repeat(" ", indentWidth-len(indent)%indentWidth))
		return
	}
	stem, words := n.Language.Complete(n.text[:n.at])
	if len(words) == 0 {
		return
	}
	common := words[0]
	for _, word := range words {
		for !strings.HasPrefix(word, common) {
			_, size := utf8.DecodeLastRuneInString(common)
			common = common[:len(common)-size]
		}
	}
	if n.insert(common[len(stem):]); len(words) > 1 && common == stem {
		n.choices = words
	}
}
