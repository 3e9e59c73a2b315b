package editor

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"
)

// Key is a character, or the escape sequence that xterm sends for a key.
type Key string

// The function keys.
const (
	F1 Key = "\x1bOP"
	F2 Key = "\x1bOQ"
	F3 Key = "\x1bOR"
)

const (
	keyUp        Key = "\x1b[A"
	keyDown      Key = "\x1b[B"
	keyRight     Key = "\x1b[C"
	keyLeft      Key = "\x1b[D"
	keyEnd       Key = "\x1b[F"
	keyHome      Key = "\x1b[H"
	keyDelete    Key = "\x1b[3~"
	keyPageUp    Key = "\x1b[5~"
	keyPageDown  Key = "\x1b[6~"
	keyWordLeft  Key = "\x1bb"
	keyWordRight Key = "\x1bf"
	keyUndo      Key = "\x1f"
	keyPaste     Key = "\x1b[200~"

	endOfPaste = "\x1b[201~"
	escape     = 0x1b
)

func ctrl(letter rune) Key { return Key(letter - '@') }

func (k Key) isText() bool { return k[0] >= ' ' && k[0] != 0x7f }

// usual gives one name to the keys for which terminals differ.
func (k Key) usual() Key {
	switch k {
	case "\x1bOA", "\x1bOB", "\x1bOC", "\x1bOD", "\x1bOF", "\x1bOH":
		return "\x1b[" + k[2:]
	case "\x1b[1~", "\x1b[7~":
		return keyHome
	case "\x1b[4~", "\x1b[8~":
		return keyEnd
	case "\x1b[1;5D", "\x1b[1;3D":
		return keyWordLeft
	case "\x1b[1;5C", "\x1b[1;3C":
		return keyWordRight
	case "\x1b[11~", "\x1b[12~", "\x1b[13~":
		return "\x1bO" + Key(rune(k[3]-'1'+'P'))
	}
	return k
}

func readKey(r io.ByteReader) (Key, error) {
	var key []byte
	for !isWhole(key) {
		b, err := r.ReadByte()
		if err != nil {
			return "", err
		}
		key = append(key, b)
	}
	return Key(strings.ToValidUTF8(string(key), "\ufffd")).usual(), nil
}

func isWhole(key []byte) bool {
	switch {
	case len(key) == 0:
		return false
	case key[0] != escape:
		return utf8.FullRune(key)
	case len(key) > 1 && (key[1] == '[' || key[1] == 'O'):
		last := key[len(key)-1]
		return len(key) > 2 && (last < '0' || last > '?') // what is not a parameter ends it
	}
	return utf8.FullRune(key[1:])
}

// readPaste returns the text that follows keyPaste.
func readPaste(r io.ByteReader) (string, error) {
	var text []byte
	for !bytes.HasSuffix(text, []byte(endOfPaste)) {
		b, err := r.ReadByte()
		if err != nil {
			return "", err
		}
		text = append(text, b)
	}
	pasted := strings.ToValidUTF8(strings.TrimSuffix(string(text), endOfPaste), "\ufffd")
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(pasted), nil
}
