// Package binascii is module binascii: bytes to and from their spellings in ASCII.
package binascii

import (
	"encoding/base64"
	"hash/crc32"
	"slices"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/strops"
	"github.com/pitu/pitu/internal/wtf8"
)

// state is what the module keeps for an interpreter.
type state struct{ errorType, incomplete *object.Type }

// initModule fills the conversions between bytes and their spellings in ASCII.
//
//py:module Module binascii
func initModule(t *object.Thread, m *object.Module) (err error) {
	s := object.State[state](t)
	if s.incomplete == nil {
		if s.errorType, err = t.NewClass("binascii.Error", nil, object.ValueError); err == nil {
			s.incomplete, err = t.NewClass("binascii.Incomplete", nil, object.ExceptionType)
		}
		if err != nil {
			return err
		}
	}
	m.AddTypes(t, s.errorType, s.incomplete)
	return nil
}

// fail returns a binascii.Error.
func fail(t *object.Thread, format string, args ...any) error {
	return t.Raise(object.State[state](t).errorType, format, args...)
}

// ascii is an argument that is bytes-like or an ASCII str.
type ascii []byte

// FromPython converts the argument.
func (a *ascii) FromPython(t *object.Thread, v object.Value) (err error) {
	if s, ok := object.AsStr(v); ok {
		if !s.IsASCII() {
			return t.Raise(object.ValueError, "string argument should contain only ASCII characters")
		}
		*a = wtf8.View(s.String())
		return nil
	}
	if *a, err = t.BytesLike(v); object.Matches(err, object.TypeError) || object.Matches(err, object.BufferError) {
		return t.Raise(object.TypeError, "argument should be bytes, buffer or ASCII string, not '%s'", v.TypeName())
	}
	return err
}

// toHex spells each byte as two hexadecimal digits, with an optional separator between groups.
//
//py:def b2a_hex(data, sep=?, bytes_per_sep=1)
//py:def hexlify(data, sep=?, bytes_per_sep=1)
func toHex(t *object.Thread, data []byte, separator object.Value, group int) (*object.Bytes, error) {
	var sep ascii
	if !separator.IsNil() {
		if err := sep.FromPython(t, separator); err != nil {
			return nil, err
		}
		if len(sep) != 1 {
			return nil, t.Raise(object.ValueError, "sep must be length 1.")
		}
	}
	return t.NewBytes(strops.Hex(data, string(sep), group)), nil
}

// fromHex returns the bytes that pairs of hexadecimal digits spell.
//
//py:def a2b_hex(hexstr, /)
//py:def unhexlify(hexstr, /)
func fromHex(t *object.Thread, text ascii) ([]byte, error) {
	if len(text)%2 != 0 {
		return nil, fail(t, "Odd-length string")
	}
	data, ok := strops.DecodeHex(wtf8.Seal(text))
	if !ok {
		return nil, fail(t, "Non-hexadecimal digit found")
	}
	return data, nil
}

// toBase64 spells the data as one line of base 64.
//
//py:def b2a_base64(data, /, *, newline=True)
func toBase64(t *object.Thread, data []byte, newline bool) *object.Bytes {
	size := base64.StdEncoding.EncodedLen(len(data))
	text, room := t.AllocBytes(size + int(object.Bool(newline).Int()))
	encodeBase64(room, data)
	copy(room[size:], "\n")
	return text
}

func isBase64(c byte) bool { return c|0x20-'a' < 26 || c-'0' < 10 || c == '+' || c == '/' }

// fromBase64 returns the bytes that base 64 spells. It skips what does not belong, unless strict.
//
//py:def a2b_base64(data, /, *, strict_mode=False)
func fromBase64(t *object.Thread, text ascii, strict bool) ([]byte, error) {
	if data, ok := decodeBase64(text); ok && (!strict || len(text) == (len(data)+2)/3*4) {
		return data, nil
	}
	digits, pads := make([]byte, 0, len(text)), 0
	for i, c := range text {
		complaint := ""
		switch held := len(digits) % 4; {
		case c == '=' && held >= 2 && held+pads == 3:
			if !strict || i == len(text)-1 {
				return base64.RawStdEncoding.AppendDecode(nil, digits)
			}
			complaint = "Excess data after padding"
		case c == '=' && i == 0:
			complaint = "Leading padding not allowed"
		case c == '=' && held == 0:
			complaint = "Excess padding not allowed"
		case c == '=':
			pads++
		case !isBase64(c):
			complaint = "Only base64 data is allowed"
		default:
			if pads > 0 {
				complaint = "Discontinuous padding not allowed"
			}
			digits, pads = append(digits, c), 0
		}
		if strict && complaint != "" {
			return nil, fail(t, "%s", complaint)
		}
	}
	switch len(digits) % 4 {
	case 0:
		return base64.RawStdEncoding.AppendDecode(nil, digits)
	case 1:
		return nil, fail(t, "Invalid base64-encoded string: number of data characters (%d) cannot be 1 more than a multiple of 4", len(digits))
	}
	return nil, fail(t, "Incorrect padding")
}

// toUU spells up to 45 bytes as one uuencoded line. With backtick, a zero is ` instead of a space.
//
//py:def b2a_uu(data, /, *, backtick=False)
func toUU(t *object.Thread, data []byte, backtick bool) ([]byte, error) {
	if len(data) > 45 {
		return nil, fail(t, "At most 45 bytes at once")
	}
	line := []byte{byte(len(data))}
	for chunk := range slices.Chunk(data, 3) {
		var b [3]byte
		copy(b[:], chunk)
		line = append(line, b[0]>>2, b[0]<<4|b[1]>>4, b[1]<<2|b[2]>>6, b[2])
	}
	for i, sextet := range line {
		if line[i] = ' ' + sextet&63; backtick && line[i] == ' ' {
			line[i] = '`'
		}
	}
	return append(line, '\n'), nil
}

// fromUU returns the bytes that one uuencoded line spells.
//
//py:def a2b_uu(data, /)
func fromUU(t *object.Thread, line ascii) ([]byte, error) {
	take := func(otherwise byte) (c byte) {
		if len(line) == 0 {
			return otherwise
		}
		c, line = line[0], line[1:]
		return c
	}
	data := make([]byte, (take(0)-' ')&63)
	for i, held, count := 0, 0, 0; i < len(data); {
		c := take(' ') // mail may have dropped spaces from the end
		if c == '\n' || c == '\r' {
			c = ' '
		}
		if c-' ' > 64 {
			return nil, fail(t, "Illegal char")
		}
		if held, count = held<<6|int(c-' ')&63, count+6; count >= 8 {
			count -= 8
			data[i] = byte(held >> count)
			i++
		}
	}
	if slices.ContainsFunc(line, func(c byte) bool { return c != ' ' && c != '`' && c != '\n' && c != '\r' }) {
		return nil, fail(t, "Trailing garbage")
	}
	return data, nil
}

// checksum continues a CRC-32 over the data.
//
//py:def crc32(data, crc=0, /)
func checksum(data []byte, crc object.LowBits) uint32 {
	return crc32.Update(uint32(crc), crc32.IEEETable, data)
}

// checksumHQX continues a 16-bit CRC-CCITT over the data.
//
//py:def crc_hqx(data, crc, /)
func checksumHQX(t *object.Thread, data []byte, start object.LowBits) (int, error) {
	crc := uint16(start)
	err := t.InPieces(data, 8, func(piece []byte) {
		for _, c := range piece {
			x := crc>>8 ^ uint16(c)
			x ^= x >> 4
			crc = crc<<8 ^ x<<12 ^ x<<5 ^ x
		}
	})
	return int(crc), err
}
