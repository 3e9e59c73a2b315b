// Package base64 is module _base64: the encodings of module base64 that binascii lacks.
package base64

import (
	"encoding/base32"
	"encoding/binary"
	"math"
	"strings"

	"github.com/pitu/pitu/internal/object"
)

// Base 32 and base 85, in any alphabet.
//
//py:module Module _base64

// spend asks for room and time for an output of about n bytes.
func spend(t *object.Thread, n int) error {
	if err := t.Reserve(n, 1); err != nil {
		return err
	}
	return t.Step(n >> 5)
}

// digitValues maps the characters of an alphabet to 1 more than their values, and others to 0.
func digitValues(alphabet string) (values [256]byte) {
	for i := range len(alphabet) {
		values[alphabet[i]] = byte(i + 1)
	}
	return values
}

// encode32 returns data in base 32, with the standard alphabet or the hexadecimal one.
//
//py:def encode32(data, hexadecimal, /)
func encode32(t *object.Thread, data []byte, hexadecimal bool) ([]byte, error) {
	if err := spend(t, 2*len(data)); err != nil {
		return nil, err
	} else if hexadecimal {
		return base32.HexEncoding.AppendEncode(nil, data), nil
	}
	return base32.StdEncoding.AppendEncode(nil, data), nil
}

// decode32 returns the whole bytes that digits of base 32 spell, or None if there is another character.
//
//py:def decode32(digits, alphabet, /)
func decode32(t *object.Thread, digits []byte, alphabet string) (object.Value, error) {
	values, out := digitValues(alphabet), make([]byte, 0, len(digits)*5/8)
	var held, count uint
	for _, c := range digits {
		if values[c] == 0 {
			return object.None, nil
		}
		if held, count = held<<5|uint(values[c]-1), count+5; count >= 8 {
			count -= 8
			out = append(out, byte(held>>count))
		}
	}
	return t.BytesOf(out).Value(), t.Step(len(digits) >> 5)
}

// encode85 writes each four bytes as five digits. folds lists which of "z" for
// zeros and "y" for spaces may stand for a whole group.
//
//py:def encode85(data, alphabet, pad, folds, /)
func encode85(t *object.Thread, data []byte, alphabet string, pad bool, folds string) ([]byte, error) {
	if len(alphabet) != 85 {
		return nil, t.Raise(object.ValueError, "the alphabet must have 85 characters")
	} else if err := spend(t, 2*len(data)); err != nil {
		return nil, err
	}
	out := make([]byte, 0, len(data)/4*5+5)
	for zeros, spaces := strings.Contains(folds, "z"), strings.Contains(folds, "y"); len(data) > 0; {
		var group [4]byte
		n := copy(group[:], data)
		if data = data[n:]; pad {
			n = 4
		}
		switch w := binary.BigEndian.Uint32(group[:]); {
		case w == 0 && zeros && n == 4:
			out = append(out, 'z')
		case w == 0x20202020 && spaces:
			out = append(out, 'y')
		default:
			out = append(out, alphabet[w/(85*85*85*85)], alphabet[w/(85*85*85)%85], alphabet[w/(85*85)%85], alphabet[w/85%85], alphabet[w%85])
			out = out[:len(out)-4+n]
		}
	}
	return out, nil
}

// decode85 is the inverse of encode85. kind names the encoding in errors.
//
//py:def decode85(text, alphabet, kind, folds='', ignored=b'', /)
func decode85(t *object.Thread, text []byte, alphabet, kind, folds string, ignored []byte) ([]byte, error) {
	if err := spend(t, len(text)*(1+3*min(len(folds), 1))); err != nil {
		return nil, err
	}
	values, out := digitValues(alphabet), make([]byte, 0, len(text)/5*4+4)
	var group uint64
	count, missing := 0, 0
	for i := 0; i < len(text) || count > 0; i++ {
		digit := byte(85) // a short last group is filled with the highest digit
		if i < len(text) {
			digit = values[text[i]]
		} else {
			missing++
		}
		switch {
		case digit > 0:
			group, count = group*85+uint64(digit-1), count+1
		case strings.IndexByte(folds, text[i]) >= 0 && count > 0:
			return nil, t.Raise(object.ValueError, "%c inside %s 5-tuple", text[i], kind)
		case strings.IndexByte(folds, text[i]) >= 0:
			group, count = 0x20202020*uint64('z'-text[i]), 5
		case strings.IndexByte(string(ignored), text[i]) >= 0:
		case folds != "":
			return nil, t.Raise(object.ValueError, "Non-%s digit found: %c", kind, text[i])
		default:
			return nil, t.Raise(object.ValueError, "bad %s character at position %d", kind, i)
		}
		switch {
		case count < 5:
		case group <= math.MaxUint32:
			out, group, count = binary.BigEndian.AppendUint32(out, uint32(group)), 0, 0
		case folds != "":
			return nil, t.Raise(object.ValueError, "%s overflow", kind)
		default:
			return nil, t.Raise(object.ValueError, "%s overflow in hunk starting at byte %d", kind, i-4)
		}
	}
	return out[:len(out)-missing], nil
}
