package pickle

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/pitu/pitu/internal/object"
)

// pickler writes pickles to a binary file.
//
//py:type PicklerType _pickle.Pickler subclass new
type pickler struct {
	object.Header
	*state
	protocol   int
	fixImports bool
	fast       bool // nothing is memoized
	memo       memo
	out        []byte
	frame      int // where the open frame's header is in out, or noFrame

	// Any of these may be nil.
	write, bufferCallback, dispatchTable object.Value
	persistentID, reducerOverride        object.Value // only during a dump
}

const (
	noFrame     = -1
	frameHeader = 9
	minFrame    = 4 // a shorter one is written without its header
	frameTarget = 64 << 10
)

var (
	namePersistentID    = object.Name("persistent_id")
	nameReducerOverride = object.Name("reducer_override")
	nameDispatchTable   = object.Name("dispatch_table")
)

func (p *pickler) configure(t *object.Thread, protocol object.Value, fixImports bool, bufferCallback object.Value) (err error) {
	version := defaultProtocol
	if !protocol.IsNone() {
		if version, err = t.ToInt(protocol); err != nil {
			return err
		}
	}
	if version < 0 {
		version = highestProtocol
	}
	switch {
	case version > highestProtocol:
		return t.Raise(object.ValueError, "pickle protocol must be <= %d", highestProtocol)
	case version < 5 && !bufferCallback.IsNone():
		return t.Raise(object.ValueError, "buffer_callback needs protocol >= 5")
	}
	p.state, p.protocol, p.fixImports, p.bufferCallback = object.State[state](t), version, fixImports && version < 3, bufferCallback
	p.memo, p.fast = memo{}, false
	return nil
}

//py:def Pickler.__init__(file, protocol=None, fix_imports=True, buffer_callback=None)
func (p *pickler) init(t *object.Thread, file, protocol object.Value, fixImports bool, bufferCallback object.Value) (err error) {
	if err = p.configure(t, protocol, fixImports, bufferCallback); err != nil {
		return err
	}
	if p.write, err = t.FindAttr(file, t.Intern("write")); err != nil {
		return err
	}
	if p.write.IsNil() {
		return t.Raise(object.TypeError, "file must have a 'write' attribute")
	}
	if p.Type() != PicklerType {
		p.dispatchTable, err = t.FindAttr(p.Value(), nameDispatchTable)
	}
	return err
}

// dump writes the pickle of obj to the file.
//
//py:def Pickler.dump(obj, /)
func (p *pickler) dump(t *object.Thread, v object.Value) (err error) {
	if p.write.IsNil() {
		return t.Raise(object.State[state](t).pickling, "Pickler.__init__() was not called by %s.__init__()", p.Type().Name)
	}
	defer func() { p.persistentID, p.reducerOverride = object.Value{}, object.Value{} }()
	if p.persistentID, err = t.FindAttr(p.Value(), namePersistentID); err != nil {
		return err
	}
	if hook, ok := object.As[object.Builtin](p.persistentID.OrNone(), object.BuiltinFunctionType); ok && hook.Native.Owner == PicklerType {
		p.persistentID = object.Value{}
	}
	if p.reducerOverride, err = t.FindAttr(p.Value(), nameReducerOverride); err != nil {
		return err
	}
	if err = p.run(t, v); err != nil {
		return err
	}
	return p.flush(t)
}

func (p *pickler) run(t *object.Thread, v object.Value) error {
	p.out, p.frame = make([]byte, 0, 128), noFrame
	if p.protocol >= 2 {
		p.emit(opProto, byte(p.protocol))
	}
	p.openFrame()
	if err := p.save(t, v); err != nil {
		return err
	}
	p.emit(opStop)
	p.closeFrame()
	return nil
}

func (p *pickler) emit(code ...byte) { p.out = append(p.out, code...) }

func (p *pickler) emitLine(op byte, text string) {
	p.out = append(append(append(p.out, op), text...), '\n')
}

// emitNumber writes an opcode and the low bytes of n.
func (p *pickler) emitNumber(op byte, n, width int) {
	p.out = binary.LittleEndian.AppendUint64(append(p.out, op), uint64(n))
	p.out = p.out[:len(p.out)-8+width]
}

func (p *pickler) openFrame() {
	if p.protocol >= 4 {
		p.frame = len(p.out)
		p.emitNumber(opFrame, 0, 8)
	}
}

func (p *pickler) closeFrame() {
	if p.frame == noFrame {
		return
	}
	if size := len(p.out) - p.frame - frameHeader; size < minFrame {
		p.out = slices.Delete(p.out, p.frame, p.frame+frameHeader)
	} else {
		binary.LittleEndian.PutUint64(p.out[p.frame+1:], uint64(size))
	}
	p.frame = noFrame
}

// flush hands what has been written to the file, if there is one. No frame may be open.
func (p *pickler) flush(t *object.Thread) (err error) {
	if p.write.IsNil() {
		// Go would grow a long slice by a quarter, and copy it too often.
		if cap(p.out)-len(p.out) < 2*frameTarget {
			if err = t.Reserve(len(p.out), 2); err == nil {
				p.out = slices.Grow(p.out, max(len(p.out), 2*frameTarget))
			}
		}
		return err
	}
	chunk := t.BytesOf(p.out)
	p.out = nil
	_, err = t.Call(p.write, chunk.Value())
	return err
}

// endOpcode starts a new frame if this one is full.
func (p *pickler) endOpcode(t *object.Thread) error {
	if p.frame == noFrame || len(p.out)-p.frame-frameHeader < frameTarget {
		return nil
	}
	p.closeFrame()
	err := p.flush(t)
	p.openFrame()
	return err
}

// counted names the opcodes for a payload whose length takes 1, 4 or 8 bytes. 0 marks one that is not to be used.
type counted struct{ short, middling, long byte }

// emitCounted writes a payload after its length. A long one stays outside any frame.
func (p *pickler) emitCounted(t *object.Thread, ops counted, payload string) (err error) {
	long := len(payload) >= frameTarget
	if long {
		p.closeFrame()
	}
	switch n := len(payload); {
	case n <= math.MaxUint8 && ops.short != 0:
		p.emit(ops.short, byte(n))
	case uint64(n) <= math.MaxUint32 && ops.middling != 0:
		p.emitNumber(ops.middling, n, 4)
	default:
		p.emitNumber(ops.long, n, 8)
	}
	switch {
	case !long:
		p.out = append(p.out, payload...)
		return nil
	case p.write.IsNil():
		if err = t.Reserve(len(p.out)+len(payload), 1); err == nil {
			p.out = append(p.out, payload...)
		}
	default:
		if err = p.flush(t); err == nil {
			_, err = t.Call(p.write, t.NewBytes(payload).Value())
		}
	}
	p.openFrame()
	return err
}

// clearMemo forgets the objects that were written, so that they are written in full again.
//
//py:def Pickler.clear_memo()
func (p *pickler) clearMemo() { p.memo = memo{} }

//py:get Pickler.bin
func (p *pickler) isBinary() int { return min(p.protocol, 1) }

//py:get Pickler.fast
func (p *pickler) getFast() int64 { return object.Bool(p.fast).Int() }

//py:set Pickler.fast
func (p *pickler) setFast(fast bool) { p.fast = fast }

//py:get Pickler.dispatch_table
func (p *pickler) getDispatchTable(t *object.Thread) (object.Value, error) {
	if p.dispatchTable.IsNil() {
		return p.dispatchTable, t.Raise(object.AttributeError, "dispatch_table")
	}
	return p.dispatchTable, nil
}

//py:set Pickler.dispatch_table
func (p *pickler) setDispatchTable(table object.Value) { p.dispatchTable = table }

// noPersistentID returns None. A subclass returns an ID for an object that is stored elsewhere.
//
//py:def Pickler.persistent_id(obj, /)
func (*pickler) noPersistentID(object.Value) {}
