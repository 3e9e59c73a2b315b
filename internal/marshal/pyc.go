package marshal

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/strhash"
)

// Header is the start of a .pyc file. It ties the file to its source, either
// by time and size or, from 3.7, by a hash.
type Header struct {
	Version bytecode.Version

	ModTime    uint32 // in seconds since 1970
	SourceSize uint32 // not in 2.7

	HashBased   bool
	CheckSource bool // whether an import compares Hash with the source's
	Hash        [8]byte
}

// The bits of a header's flags.
const (
	flagHashBased   = 1
	flagCheckSource = 2
)

// Size returns the header's length in bytes.
func (h Header) Size() int {
	switch h.Version {
	case bytecode.V27:
		return 8
	case bytecode.V36:
		return 12
	}
	return 16
}

// HasMagic reports whether data starts as the .pyc of some Python does, known
// or not, and not as text does.
func HasMagic(data []byte) bool {
	if len(data) < 4 || string(data[2:4]) != "\r\n" {
		return false
	}
	// A file of text with CRLF may have a first line of two bytes, but no NUL.
	return bytes.IndexByte(data[:min(len(data), 24)], 0) >= 0
}

// StartsWithCode reports whether data starts as a marshalled code object does.
// Text never does: it would hold a NUL.
func StartsWithCode(data []byte) bool {
	return len(data) > 4 && data[0]&^flagRef == typeCode && data[4] == 0
}

// ReadHeader reads the header at the start of a .pyc file.
func ReadHeader(data []byte) (h Header, err error) {
	if len(data) < 4 {
		return h, fmt.Errorf("not a .pyc file: it has only %d bytes", len(data))
	}
	if string(data[2:4]) != "\r\n" {
		return h, fmt.Errorf("not a .pyc file: it starts with %q, which is no magic number", data[:4])
	}
	if h.Version, err = versionOfMagic(binary.LittleEndian.Uint16(data)); err != nil {
		return h, err
	}
	if len(data) < h.Size() {
		return h, fmt.Errorf("truncated Python %v .pyc: it ends at byte %d, inside the header", h.Version, len(data))
	}
	stamp := data[4:h.Size()]
	if h.Version >= bytecode.V37 {
		flags := binary.LittleEndian.Uint32(stamp)
		if flags&^(flagHashBased|flagCheckSource) != 0 {
			return h, fmt.Errorf("damaged Python %v .pyc: unknown flags %#x at byte 4", h.Version, flags)
		}
		h.HashBased, h.CheckSource, stamp = flags&flagHashBased != 0, flags&flagCheckSource != 0, stamp[4:]
	}
	if h.HashBased {
		h.Hash = [8]byte(stamp)
		return h, nil
	}
	h.ModTime = binary.LittleEndian.Uint32(stamp)
	if h.Version != bytecode.V27 {
		h.SourceSize = binary.LittleEndian.Uint32(stamp[4:])
	}
	return h, nil
}

// ReadPyc reads a whole .pyc file. Its error is one line that says what the
// file is and where it went wrong. The code is not verified.
// The code shares data's memory, which must not change afterwards.
func ReadPyc(data []byte) (Header, *bytecode.Code, error) {
	h, err := ReadHeader(data)
	if err != nil {
		return h, nil, err
	}
	code, err := readCode(data, h.Size(), h.Version, ".pyc")
	return h, code, err
}

// ReadCode reads a marshalled code object that has no header, with errors as ReadPyc's.
func ReadCode(data []byte, v bytecode.Version) (*bytecode.Code, error) {
	return readCode(data, 0, v, "marshal data")
}

func readCode(data []byte, start int, v bytecode.Version, what string) (*bytecode.Code, error) {
	value, err := decode(stringOf(data[start:]), Options{Version: v})
	if e, ok := errors.AsType[*Error](err); ok {
		if e.Class == "EOFError" {
			return nil, fmt.Errorf("truncated Python %v %s: it ends at byte %d, inside the object at byte %d", v, what, len(data), start+e.Offset)
		}
		return nil, fmt.Errorf("damaged Python %v %s at byte %d: %w", v, what, start+e.Offset, e)
	}
	code, ok := value.(*bytecode.Code)
	if !ok {
		return nil, fmt.Errorf("damaged Python %v %s at byte %d: it holds no code object", v, what, start)
	}
	return code, nil
}

// AppendPyc appends a .pyc file for code to data. It takes the version from
// code, not from h.
func AppendPyc(data []byte, h Header, code *bytecode.Code) ([]byte, error) {
	o := Options{Version: code.Version, Format: 4}
	data = binary.LittleEndian.AppendUint32(data, magicWord(code.Version))
	if code.Version >= bytecode.V37 {
		var flags uint32
		if h.HashBased {
			flags = flagHashBased
		}
		if h.CheckSource {
			flags |= flagCheckSource
		}
		data = binary.LittleEndian.AppendUint32(data, flags)
	}
	switch {
	case h.HashBased && code.Version < bytecode.V37:
		return nil, fmt.Errorf("a hash-based .pyc needs Python 3.7, not %v", code.Version)
	case h.HashBased:
		data = append(data, h.Hash[:]...)
	case code.Version == bytecode.V27:
		data, o.Format = binary.LittleEndian.AppendUint32(data, h.ModTime), 2
	default:
		data = binary.LittleEndian.AppendUint64(data, uint64(h.SourceSize)<<32|uint64(h.ModTime))
	}
	return Append(data, code, o)
}

// magicWord returns the first four bytes of a .pyc, as a little-endian number.
func magicWord(v bytecode.Version) uint32 { return uint32(v.Magic()) | '\r'<<16 | '\n'<<24 }

// SourceHash returns the hash of a source file that a version's hash-based .pyc holds.
func SourceHash(v bytecode.Version, source []byte) [8]byte {
	return KeyedHash(v, uint64(magicWord(v)), source)
}

// KeyedHash is _imp.source_hash: SipHash-2-4 before 3.11, and SipHash-1-3 since.
func KeyedHash(v bytecode.Version, key uint64, data []byte) (hash [8]byte) {
	perWord, final := 1, 3
	if v < bytecode.V311 {
		perWord, final = 2, 4
	}
	binary.LittleEndian.PutUint64(hash[:], strhash.Sip(key, 0, perWord, final, data))
	return hash
}
