package object

import (
	"encoding/binary"
	"math"
	"math/big"

	"github.com/pitu/pitu/internal/arith"
)

// A packed item is a number as memoryview, array and struct store it. Its code is
// a letter of module struct.

// LoadItem reads a little-endian item of 1, 2, 4 or 8 bytes.
func LoadItem(item []byte) uint64 {
	switch len(item) {
	case 1:
		return uint64(item[0])
	case 2:
		return uint64(binary.LittleEndian.Uint16(item))
	case 4:
		return uint64(binary.LittleEndian.Uint32(item))
	}
	return binary.LittleEndian.Uint64(item)
}

// StoreItem writes what LoadItem reads.
func StoreItem(item []byte, bits uint64) {
	switch len(item) {
	case 1:
		item[0] = byte(bits)
	case 2:
		binary.LittleEndian.PutUint16(item, uint16(bits))
	case 4:
		binary.LittleEndian.PutUint32(item, uint32(bits))
	default:
		binary.LittleEndian.PutUint64(item, bits)
	}
}

// ItemValue returns the value of an item of that many bytes.
func (t *Thread) ItemValue(code byte, size int, bits uint64) Value {
	switch code {
	case 'c':
		return t.NewBytes(oneByte(byte(bits))).Value()
	case '?':
		return Bool(bits != 0)
	case 'e':
		return t.NewFloat(arith.HalfFromBits(uint16(bits)))
	case 'f':
		return t.NewFloat(float64(math.Float32frombits(uint32(bits))))
	case 'd':
		return t.NewFloat(math.Float64frombits(bits))
	case 'b', 'h', 'i', 'l', 'q', 'n':
		spare := 64 - 8*size
		return Int(int64(bits) << spare >> spare)
	}
	return t.NewUint(bits)
}

// ItemBits returns the bits of an item that holds v. fits is false if none does.
func (t *Thread) ItemBits(code byte, size int, v Value) (bits uint64, fits bool, err error) {
	spare := 64 - 8*size
	switch code {
	case 'c':
		b, ok := AsBytes(v)
		if !ok {
			return 0, false, t.RaiseArgs(TypeError)
		}
		return uint64((b.s + "\x00")[0]), len(b.s) == 1, nil
	case '?':
		truth, err := t.Truth(v)
		return uint64(Bool(truth).Int()), true, err
	case 'e':
		f, err := t.ToFloat(v)
		half, fits := arith.HalfBits(f)
		return uint64(half), fits, err
	case 'f', 'd':
		f, err := t.ToFloat(v)
		if code == 'f' {
			return uint64(math.Float32bits(float32(f))), true, err
		}
		return math.Float64bits(f), true, err
	default:
		small, large := v.Int(), (*big.Int)(nil)
		if !v.IsInt() {
			if v, err = t.Index(v); err != nil {
				return 0, false, err
			}
			small, large, _ = AsInteger(v)
		}
		switch signed := code >= 'a'; {
		case large != nil:
			return large.Uint64(), !signed && spare == 0 && large.IsUint64(), nil
		case signed:
			return uint64(small), small<<spare>>spare == small, nil
		}
		return uint64(small), small >= 0 && uint64(small)<<spare>>spare == uint64(small), nil
	}
}
