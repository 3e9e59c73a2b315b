package pickle

import (
	"bytes"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/pitu/pitu/internal/object"
)

// widthOf returns how many bytes the number or the length after an opcode takes.
func widthOf(op byte) int {
	switch op {
	case opBinInt2, opExt2:
		return 2
	case opBinInt, opLong4, opBinString, opBinUnicode, opBinBytes, opLongBinGet, opLongBinPut, opExt4:
		return 4
	case opBinUnicode8, opBinBytes8:
		return 8
	}
	return 1
}

// perform carries out one opcode, and returns the value to push, if any.
func (u *unpickler) perform(t *object.Thread, op byte) (none object.Value, err error) {
	switch op {
	case opNone:
		return object.None, nil
	case opNewTrue, opNewFalse:
		return object.Bool(op == opNewTrue), nil
	case opBinInt, opBinInt1, opBinInt2:
		n, err := u.number(t, widthOf(op))
		return object.Int(int32(n)), err
	case opBinFloat:
		n, err := u.number(t, 8)
		return t.NewFloat(math.Float64frombits(bits.ReverseBytes64(n))), err
	case opLong1, opLong4:
		data, err := u.counted(t, widthOf(op), "LONG")
		return fromTwosComplement(t, data), err
	case opShortBinUnicode, opBinUnicode, opBinUnicode8:
		data, err := u.counted(t, widthOf(op), "BINUNICODE")
		if utf8.Valid(data) {
			return t.CopyStr(data).Value(), err
		}
		return decode(t, data, "utf-8", "surrogatepass")
	case opShortBinBytes, opBinBytes, opBinBytes8:
		data, err := u.counted(t, widthOf(op), "BINBYTES")
		return t.NewBytes(string(data)).Value(), err
	case opByteArray8:
		data, err := u.counted(t, 8, "BYTEARRAY8")
		return t.NewByteArray(bytes.Clone(data)).Value(), err
	case opShortBinString, opBinString:
		data, err := u.counted(t, widthOf(op), "BINSTRING")
		if err != nil {
			return none, err
		}
		return u.oldString(t, data)
	case opInt, opLong, opFloat, opString, opUnicode, opPersID:
		return u.parseLine(t, op)
	case opEmptyTuple:
		return object.EmptyTuple.Value(), nil
	case opEmptyList:
		return t.NewList().Value(), nil
	case opEmptyDict:
		return t.NewDict().Value(), nil
	case opEmptySet:
		return t.NewSet().Value(), nil
	case opTuple1, opTuple2, opTuple3:
		items, err := u.pop(t, int(op-opTuple1)+1)
		return t.NewTuple(items...).Value(), err
	case opMark:
		u.marks, u.fence = append(u.marks, u.fence), len(u.stack)
	case opPop:
		if len(u.marks) > 0 && len(u.stack) == u.fence {
			_, err = u.popMarked(t)
		} else {
			_, err = u.pop(t, 1)
		}
	case opDup:
		return u.top(t)
	case opMemoize:
		return none, u.remember(t, u.memo.size())
	case opGet, opBinGet, opLongBinGet, opPut, opBinPut, opLongBinPut:
		return u.useMemo(t, op)
	case opPopMark, opTuple, opList, opDict, opFrozenSet, opAppends, opSetItems, opAddItems, opObj, opInst:
		items, err := u.popMarked(t)
		if err != nil {
			return none, err
		}
		return u.combine(t, op, items)
	case opAppend, opBuild, opBinPersID, opReadOnlyBuffer:
		return u.combineTop(t, op, 1)
	case opSetItem, opReduce, opNewObj, opStackGlobal:
		return u.combineTop(t, op, 2)
	case opNewObjEx:
		return u.combineTop(t, op, 3)
	case opGlobal:
		return u.namedGlobal(t, "utf-8")
	case opExt1, opExt2, opExt4:
		return u.extension(t, widthOf(op))
	case opNextBuffer:
		return u.nextBuffer(t)
	case opProto:
		version, err := u.number(t, 1)
		if u.protocol = int(version); version > highestProtocol {
			err = t.Raise(object.ValueError, "unsupported pickle protocol: %d", version)
		}
		return none, err
	case opFrame:
		size, err := u.length(t, 8, "FRAME length")
		if err != nil {
			return none, err
		}
		return none, u.need(t, size)
	default:
		if op < ' ' || op > '~' || op == '\'' || op == '\\' {
			return none, t.Raise(u.unpickling, `invalid load key, '\x%02x'.`, op)
		}
		return none, t.Raise(u.unpickling, "invalid load key, '%c'.", op)
	}
	return none, err
}

func fromTwosComplement(t *object.Thread, data []byte) object.Value {
	data = bytes.Clone(data)
	slices.Reverse(data)
	n := new(big.Int).SetBytes(data)
	if len(data) > 0 && data[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data))))
	}
	return t.NewInt(n)
}

func decode(t *object.Thread, data []byte, encoding, errors string) (object.Value, error) {
	s, err := t.Decode(data, encoding, errors)
	return object.OrNone(s), err
}

// oldString converts a str of Python 2.
func (u *unpickler) oldString(t *object.Thread, data []byte) (object.Value, error) {
	if u.encoding == "bytes" {
		return t.NewBytes(string(data)).Value(), nil
	}
	return decode(t, data, u.encoding, u.errors)
}

func (u *unpickler) remember(t *object.Thread, index int) error {
	v, err := u.top(t)
	if err == nil {
		u.memo.put(index, v)
	}
	return err
}

func (u *unpickler) memoIndex(t *object.Thread, op byte) (int, error) {
	if op != opGet && op != opPut {
		n, err := u.number(t, widthOf(op))
		return int(n), err
	}
	v, err := u.parseLine(t, op)
	if err != nil {
		return 0, err
	}
	return t.ToInt(v)
}

// useMemo carries out a get or a put.
func (u *unpickler) useMemo(t *object.Thread, op byte) (v object.Value, err error) {
	switch index, err := u.memoIndex(t, op); {
	case err != nil:
		return v, err
	case op == opGet || op == opBinGet || op == opLongBinGet:
		if v = u.memo.get(index); v.IsNil() {
			err = t.Raise(u.unpickling, "Memo value not found at index %d", index)
		}
		return v, err
	case index < 0:
		return v, t.Raise(object.ValueError, "negative PUT argument")
	default:
		return v, u.remember(t, index)
	}
}

func (u *unpickler) nextBuffer(t *object.Thread) (object.Value, error) {
	if u.buffers.IsNil() {
		return object.Value{}, t.Raise(u.unpickling, "pickle stream refers to out-of-band data but no *buffers* argument was given")
	}
	v, err := t.Next(u.buffers)
	if v.IsNil() && err == nil {
		err = t.Raise(u.unpickling, "not enough out-of-band buffers")
	}
	return v, err
}

// namedGlobal reads the two lines that name a module and something in it.
func (u *unpickler) namedGlobal(t *object.Thread, encoding string) (object.Value, error) {
	var names [2]object.Value
	for i := range names {
		line, err := u.line(t, 1)
		if err == nil {
			names[i], err = decode(t, line, encoding, "strict")
		}
		if err != nil {
			return object.Value{}, err
		}
	}
	return t.CallMethod(u.Value(), nameFindClass, names[:]...)
}

// extension returns a global by the number that copyreg has for it.
func (u *unpickler) extension(t *object.Thread, width int) (object.Value, error) {
	n, err := u.number(t, width)
	if err != nil {
		return object.Value{}, err
	}
	code := object.Int(int32(n))
	if code.Int() <= 0 {
		return object.Value{}, t.Raise(u.unpickling, "EXT specifies code <= 0")
	}
	if v, err := t.FindItem(u.objectByCode, code); !v.IsNil() || err != nil {
		return v, err
	}
	names, err := t.FindItem(u.nameByCode, code)
	if err != nil {
		return object.Value{}, err
	}
	pair, ok := object.AsTuple(names.OrNone())
	if !ok {
		return object.Value{}, t.Raise(object.ValueError, "unregistered extension code %d", n)
	}
	v, err := t.CallMethod(u.Value(), nameFindClass, pair.Items...)
	if err != nil {
		return object.Value{}, err
	}
	return v, t.SetItem(u.objectByCode, code, v)
}
