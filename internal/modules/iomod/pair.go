package iomod

import "github.com/pitu/pitu/internal/object"

// Pair makes one buffered stream of two raw ones, one to read and one to write.
//
//py:type PairType _io.BufferedRWPair base=BufferedBaseType subclass new blank
type Pair struct {
	Base
	reader, writer *Buffered
}

//py:def BufferedRWPair.__init__(reader, writer, buffer_size=defaultBufferSize, /)
func (p *Pair) init(t *object.Thread, reader, writer object.Value, size int) error {
	r, w := object.New[Buffered](t, ReaderType), object.New[Buffered](t, WriterType)
	if err := r.init(t, reader, size); err != nil {
		return err
	}
	defer t.Unpin(t.Pin(r.Value()))
	if err := w.init(t, writer, size); err != nil {
		return err
	}
	p.reader, p.writer = r, w
	return nil
}

func callHalf(t *object.Thread, half *Buffered, method *object.Str, args ...object.Value) (object.Value, error) {
	if half == nil {
		return object.Value{}, t.Raise(object.ValueError, "I/O operation on uninitialized object")
	}
	return t.CallMethod(half.Value(), method, args...)
}

//py:def BufferedRWPair.read(*args)
func (p *Pair) read(t *object.Thread, args []object.Value) (object.Value, error) {
	return callHalf(t, p.reader, nameRead, args...)
}

//py:def BufferedRWPair.peek(*args)
func (p *Pair) peek(t *object.Thread, args []object.Value) (object.Value, error) {
	return callHalf(t, p.reader, namePeek, args...)
}

//py:def BufferedRWPair.read1(*args)
func (p *Pair) read1(t *object.Thread, args []object.Value) (object.Value, error) {
	return callHalf(t, p.reader, nameRead1, args...)
}

//py:def BufferedRWPair.readinto(*args)
func (p *Pair) readInto(t *object.Thread, args []object.Value) (object.Value, error) {
	return callHalf(t, p.reader, nameReadInto, args...)
}

//py:def BufferedRWPair.readinto1(*args)
func (p *Pair) readInto1(t *object.Thread, args []object.Value) (object.Value, error) {
	return callHalf(t, p.reader, nameReadInto1, args...)
}

//py:def BufferedRWPair.readable(*args)
func (p *Pair) readable(t *object.Thread, args []object.Value) (object.Value, error) {
	return callHalf(t, p.reader, nameReadable, args...)
}

//py:def BufferedRWPair.write(*args)
func (p *Pair) write(t *object.Thread, args []object.Value) (object.Value, error) {
	return callHalf(t, p.writer, nameWrite, args...)
}

//py:def BufferedRWPair.flush(*args)
func (p *Pair) flush(t *object.Thread, args []object.Value) (object.Value, error) {
	return callHalf(t, p.writer, nameFlush, args...)
}

//py:def BufferedRWPair.writable(*args)
func (p *Pair) writable(t *object.Thread, args []object.Value) (object.Value, error) {
	return callHalf(t, p.writer, nameWritable, args...)
}

//py:def BufferedRWPair.close()
func (p *Pair) close(t *object.Thread) error {
	_, first := callHalf(t, p.writer, nameClose)
	_, second := callHalf(t, p.reader, nameClose)
	return chain(first, second)
}

//py:def BufferedRWPair.isatty()
func (p *Pair) isATTY(t *object.Thread) (object.Value, error) {
	if answer, err := callHalf(t, p.writer, nameIsATTY); answer != object.False {
		return answer, err
	}
	return callHalf(t, p.reader, nameIsATTY)
}

//py:get BufferedRWPair.closed
func (p *Pair) isClosed(t *object.Thread) (bool, error) {
	if p.writer == nil {
		return false, t.Raise(object.RuntimeError, "the BufferedRWPair object is being garbage-collected")
	}
	return p.writer.isClosed(t)
}
