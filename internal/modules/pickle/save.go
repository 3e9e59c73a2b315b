package pickle

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/pitu/pitu/internal/numfmt"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wtf8"
)

// batchSize is the most items that one opcode adds to a container.
const batchSize = 1000

func (p *pickler) save(t *object.Thread, v object.Value) error {
	if !p.persistentID.IsNil() {
		switch id, err := t.Call(p.persistentID, v); {
		case err != nil:
			return err
		case !id.IsNone():
			return p.savePersistentID(t, id)
		}
	}
	return p.saveObject(t, v)
}

func (p *pickler) savePersistentID(t *object.Thread, id object.Value) error {
	if p.protocol > 0 {
		err := p.saveObject(t, id)
		p.emit(opBinPersID)
		return err
	}
	text, err := t.Str(id)
	if err != nil {
		return err
	}
	if !text.IsASCII() {
		return t.Raise(p.pickling, "persistent IDs in protocol 0 must be ASCII strings")
	}
	p.emitLine(opPersID, text.String())
	return nil
}

// saveAll saves each value, and then writes the opcodes.
func (p *pickler) saveAll(t *object.Thread, values []object.Value, code ...byte) error {
	for _, v := range values {
		if err := p.save(t, v); err != nil {
			return err
		}
	}
	p.emit(code...)
	return nil
}

func (p *pickler) saveObject(t *object.Thread, v object.Value) error {
	if err := p.endOpcode(t); err != nil {
		return err
	}
	if err := t.Step(1); err != nil {
		return err
	}
	switch v.Type() {
	case object.IntType:
		return p.saveInt(t, v)
	case object.FloatType:
		f, _ := object.AsFloat(v)
		if p.protocol == 0 {
			p.emitLine(opFloat, numfmt.Repr(f))
		} else {
			p.out = binary.BigEndian.AppendUint64(append(p.out, opBinFloat), math.Float64bits(f))
		}
		return nil
	case object.BoolType:
		if p.protocol < 2 {
			p.emit(opInt, '0', '0'+byte(v.Int()), '\n')
		} else {
			p.emit(opNewFalse - byte(v.Int()))
		}
		return nil
	case object.NoneType:
		p.emit(opNone)
		return nil
	}
	if p.recall(v) {
		return nil
	}
	if v.IsExactStr() {
		return p.saveStr(t, object.Cast[object.Str](v))
	}
	if err := t.Enter(" while pickling an object"); err != nil {
		return err
	}
	err := p.saveCompound(t, v)
	t.Leave()
	return err
}

func (p *pickler) saveCompound(t *object.Thread, v object.Value) error {
	switch v.Type() {
	case object.BytesType:
		return p.saveBytes(t, v, object.Cast[object.Bytes](v).String())
	case object.ByteArrayType:
		return p.saveByteArray(t, v, object.Cast[object.ByteArray](v).Data)
	case object.TupleType:
		return p.saveTuple(t, object.Cast[object.Tuple](v))
	case object.ListType:
		return p.saveList(t, object.Cast[object.List](v))
	case object.DictType:
		return p.saveDict(t, object.Cast[object.Dict](v))
	case object.SetType, object.FrozenSetType:
		return p.saveSet(t, v)
	case BufferType:
		return p.saveBuffer(t, object.Cast[pickleBuffer](v))
	}
	return p.saveOther(t, v)
}

// emitMemoIndex writes a get or a put.
func (p *pickler) emitMemoIndex(textOp, byteOp, wideOp byte, index int) {
	switch {
	case p.protocol == 0:
		p.emitLine(textOp, strconv.Itoa(index))
	case index <= math.MaxUint8:
		p.emit(byteOp, byte(index))
	default:
		p.emitNumber(wideOp, index, 4)
	}
}

// remember notes that v is what was just written.
func (p *pickler) remember(v object.Value) {
	if p.fast {
		return
	}
	if index := p.memo.add(v); p.protocol >= 4 {
		p.emit(opMemoize)
	} else {
		p.emitMemoIndex(opPut, opBinPut, opLongBinPut, index)
	}
}

// recall reports whether v was written before. If so it writes the opcodes, and then a reference to v.
func (p *pickler) recall(v object.Value, code ...byte) bool {
	index := p.memo.find(v)
	if index >= 0 {
		p.emit(code...)
		p.emitMemoIndex(opGet, opBinGet, opLongBinGet, index)
	}
	return index >= 0
}

func (p *pickler) saveInt(t *object.Thread, v object.Value) error {
	n, large, _ := object.AsInteger(v)
	switch narrow := large == nil && n == int64(int32(n)); {
	case narrow && p.protocol == 0:
		p.emitLine(opInt, strconv.Itoa(int(n)))
	case narrow && n>>8 == 0:
		p.emit(opBinInt1, byte(n))
	case narrow && n>>16 == 0:
		p.emitNumber(opBinInt2, int(n), 2)
	case narrow:
		p.emitNumber(opBinInt, int(n), 4)
	case p.protocol < 2:
		digits, err := t.Repr(v)
		if err != nil {
			return err
		}
		p.emitLine(opLong, digits.String()+"L")
	default:
		if large == nil {
			large = big.NewInt(n)
		}
		return p.emitCounted(t, counted{opLong1, opLong4, 0}, wtf8.Seal(twosComplement(large)))
	}
	return nil
}

// twosComplement returns the fewest bytes that hold n, the lowest first.
func twosComplement(n *big.Int) []byte {
	var flip byte
	if n.Sign() < 0 {
		n, flip = new(big.Int).Not(n), 0xff
	}
	data := n.FillBytes(make([]byte, n.BitLen()/8+1))
	for i := range data {
		data[i] ^= flip
	}
	slices.Reverse(data)
	return data
}

func (p *pickler) saveStr(t *object.Thread, s *object.Str) (err error) {
	switch {
	case p.protocol >= 4:
		err = p.emitCounted(t, counted{opShortBinUnicode, opBinUnicode, opBinUnicode8}, s.String())
	case p.protocol > 0:
		err = p.emitCounted(t, counted{0, opBinUnicode, opBinUnicode8}, s.String())
	default:
		p.emit(opUnicode)
		for _, r := range wtf8.Runes(s.String()) {
			switch {
			case r > math.MaxUint16:
				p.out = fmt.Appendf(p.out, `\U%08x`, r)
			case r > math.MaxUint8 || r == '\\' || r == 0 || r == '\n' || r == '\r' || r == 0x1a:
				p.out = fmt.Appendf(p.out, `\u%04x`, r)
			default:
				p.emit(byte(r))
			}
		}
		p.emit('\n')
	}
	p.remember(s.Value())
	return err
}

func (p *pickler) saveBytes(t *object.Thread, v object.Value, data string) error {
	if p.protocol >= 3 {
		err := p.emitCounted(t, counted{opShortBinBytes, opBinBytes, opBinBytes8}, data)
		p.remember(v)
		return err
	}
	// Python 2 has no bytes, so they travel as text.
	if data == "" {
		return p.saveReduction(t, t.Reduction(object.BytesType.Value()).Items, v)
	}
	text, err := t.DecodeString(data, "latin-1", "strict")
	if err != nil {
		return err
	}
	encode, err := t.ImportFrom("_codecs", "encode")
	if err != nil {
		return err
	}
	return p.saveReduction(t, t.Reduction(encode, text.Value(), t.Intern("latin1").Value()).Items, v)
}

func (p *pickler) saveByteArray(t *object.Thread, v object.Value, data []byte) error {
	switch {
	case p.protocol >= 5:
		err := p.emitCounted(t, counted{long: opByteArray8}, string(data))
		p.remember(v)
		return err
	case len(data) == 0:
		return p.saveReduction(t, t.Reduction(object.ByteArrayType.Value()).Items, v)
	}
	return p.saveReduction(t, t.Reduction(object.ByteArrayType.Value(), t.NewBytes(string(data)).Value()).Items, v)
}

func (p *pickler) saveBuffer(t *object.Thread, b *pickleBuffer) error {
	if p.protocol < 5 {
		return t.Raise(p.pickling, "PickleBuffer can only be pickled with protocol >= 5")
	}
	memory, err := b.Buffer(t)
	if object.Matches(err, object.BufferError) {
		return t.Raise(p.pickling, "PickleBuffer can not be pickled when pointing to a non-contiguous buffer")
	}
	inBand := true
	if err == nil && !p.bufferCallback.IsNone() {
		inBand, err = t.CallBool(p.bufferCallback, b.Value())
	}
	switch {
	case err != nil:
		return err
	case inBand && memory.ReadOnly:
		return p.saveBytes(t, b.Value(), string(memory.Data))
	case inBand:
		return p.saveByteArray(t, b.Value(), memory.Data)
	case memory.ReadOnly:
		p.emit(opNextBuffer, opReadOnlyBuffer)
	default:
		p.emit(opNextBuffer)
	}
	return nil
}

func (p *pickler) saveTuple(t *object.Thread, tuple *object.Tuple) error {
	n := len(tuple.Items)
	short := n <= 3 && p.protocol >= 2
	switch {
	case n == 0 && p.protocol > 0:
		p.emit(opEmptyTuple)
		return nil
	case n == 0:
		p.emit(opMark, opTuple)
		return nil
	case !short:
		p.emit(opMark)
	}
	if err := p.saveAll(t, tuple.Items); err != nil {
		return err
	}
	// A tuple that is within itself has been written by now, and these items are of no use.
	switch known := p.memo.find(tuple.Value()) >= 0; {
	case known && short:
		p.recall(tuple.Value(), slices.Repeat([]byte{opPop}, n)...)
	case known && p.protocol == 0:
		p.recall(tuple.Value(), slices.Repeat([]byte{opPop}, n+1)...)
	case known:
		p.recall(tuple.Value(), opPopMark)
	case short:
		p.emit(opTuple1 + byte(n-1))
		p.remember(tuple.Value())
	default:
		p.emit(opTuple)
		p.remember(tuple.Value())
	}
	return nil
}

// emitEmpty writes an empty container.
func (p *pickler) emitEmpty(v object.Value, op, fromMark byte) {
	if p.protocol == 0 {
		p.emit(opMark, fromMark)
	} else {
		p.emit(op)
	}
	p.remember(v)
}

func (p *pickler) saveList(t *object.Thread, list *object.List) error {
	if p.emitEmpty(list.Value(), opEmptyList, opList); p.protocol == 0 || len(list.Items) == 1 {
		return p.saveEach(t, t.NewListIter(list.Value(), 0), false)
	}
	for i := 0; i < len(list.Items); {
		p.emit(opMark)
		for end := i + batchSize; i < min(end, len(list.Items)); i++ {
			if err := p.save(t, list.Items[i]); err != nil {
				return err
			}
		}
		p.emit(opAppends)
	}
	return nil
}

func (p *pickler) saveDict(t *object.Thread, d *object.Dict) error {
	size := d.Len()
	if p.emitEmpty(d.Value(), opEmptyDict, opDict); p.protocol == 0 || size == 1 {
		return p.saveEach(t, d.Iterator(t, object.DictItems, false).Value(), true)
	}
	for at, n := 0, batchSize; n == batchSize && size > 0; {
		p.emit(opMark)
		for n = 0; n < batchSize; n++ {
			var pair [2]object.Value
			if pair[0], pair[1], at = d.Entry(at); pair[0].IsNil() {
				break
			}
			if err := p.saveAll(t, pair[:]); err != nil {
				return err
			}
		}
		if p.emit(opSetItems); d.Len() != size {
			return t.Raise(object.RuntimeError, "dictionary changed size during iteration")
		}
	}
	return nil
}

func (p *pickler) saveSet(t *object.Thread, set object.Value) error {
	items, err := t.Collect(set)
	switch {
	case err != nil:
		return err
	case p.protocol < 4:
		return p.saveReduction(t, t.Reduction(set.Type().Value(), t.ListOf(items).Value()).Items, set)
	case set.Type() == object.FrozenSetType:
		p.emit(opMark)
		if err = p.saveAll(t, items); err == nil && !p.recall(set, opPopMark) {
			p.emit(opFrozenSet)
			p.remember(set)
		}
		return err
	}
	p.emit(opEmptySet)
	p.remember(set)
	for i := 0; i <= len(items) && len(items) > 0 && err == nil; i += batchSize {
		p.emit(opMark)
		err = p.saveAll(t, items[i:min(i+batchSize, len(items))], opAddItems)
	}
	if err == nil && object.Cast[object.Set](set).Len() != len(items) {
		err = t.Raise(object.RuntimeError, "set changed size during iteration")
	}
	return err
}

// saveEach adds what an iterator yields to the list or, if those are pairs, the dict that was just written.
func (p *pickler) saveEach(t *object.Thread, it object.Value, pairs bool) error {
	one, many := byte(opAppend), byte(opAppends)
	if pairs {
		one, many = opSetItem, opSetItems
	}
	for n := 0; ; {
		item, err := t.Next(it)
		if item.IsNil() || err != nil {
			if n > 0 {
				p.emit(many)
			}
			return err
		}
		// A batch starts only if it will have a second item.
		var second object.Value
		if n == 0 && p.protocol > 0 {
			if second, err = t.Next(it); err != nil {
				return err
			}
		}
		if !second.IsNil() {
			p.emit(opMark)
			if err := p.saveItem(t, item, pairs); err != nil {
				return err
			}
			item, n = second, 1
		}
		switch err := p.saveItem(t, item, pairs); {
		case err != nil:
			return err
		case n == 0:
			if p.emit(one); p.protocol > 0 {
				return nil
			}
		case n+1 == batchSize:
			p.emit(many)
			n = 0
		default:
			n++
		}
	}
}

func (p *pickler) saveItem(t *object.Thread, item object.Value, isPair bool) error {
	if !isPair {
		return p.save(t, item)
	}
	pair, ok := object.AsTuple(item)
	if !ok || len(pair.Items) != 2 {
		return t.Raise(object.TypeError, "dict items iterator must return 2-tuples")
	}
	return p.saveAll(t, pair.Items)
}
