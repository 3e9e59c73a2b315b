package iomod

import (
	"io"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// Buffered gathers small reads or writes of a raw stream into large ones.
//
//py:type ReaderType _io.BufferedReader base=BufferedBaseType subclass new blank solid
//py:type WriterType _io.BufferedWriter base=BufferedBaseType subclass new blank solid
//py:type RandomType _io.BufferedRandom base=BufferedBaseType subclass new blank solid
type Buffered struct {
	Base
	//py:field BufferedReader,BufferedWriter,BufferedRandom.raw
	raw  object.Value
	file *File // raw, if it is exactly that
	size int   // 0 until initialised, and once detached

	// At most one of these holds data. ahead ends at the raw position, and pending starts there.
	ahead   []byte
	used    int // how much of ahead was read
	pending []byte

	detached, listed, writes bool

	owner *object.Thread // the thread that is calling raw
	freed chan struct{}  // made by a thread that waits for the owner
}

//py:def BufferedReader,BufferedWriter,BufferedRandom.__init__(raw, buffer_size=defaultBufferSize)
func (b *Buffered) init(t *object.Thread, raw object.Value, size int) error {
	b.size, b.detached, b.ahead, b.used, b.pending = 0, false, nil, 0, nil
	b.writes = !b.Value().IsInstance(ReaderType)
	reads := !b.Value().IsInstance(WriterType)
	for i, needed := range [...]bool{reads && b.writes, reads, b.writes} {
		if needed {
			if err := require(t, raw, [...]*object.Str{nameSeekable, nameReadable, nameWritable}[i]); err != nil {
				return err
			}
		}
	}
	if size <= 0 {
		return t.Raise(object.ValueError, "buffer size must be strictly positive")
	}
	if size > t.Interp.MaxRequest {
		return t.TooLarge()
	}
	if b.raw, b.file, b.size = raw, nil, size; raw.Type() == FileType {
		b.file = object.Cast[File](raw)
	} else {
		t.WatchFinalizer(b.Value()) // a File looks after itself and what is above it
	}
	return nil
}

func (b *Buffered) checkReady(t *object.Thread) error {
	switch {
	case b.size > 0:
		return nil
	case b.detached:
		return t.Raise(object.ValueError, "raw stream has been detached")
	}
	return t.Raise(object.ValueError, "I/O operation on uninitialized object")
}

// isIdle reports that the buffers can be used with no call to raw, and so with no lock.
func (b *Buffered) isIdle() bool {
	return b.owner == nil && b.file != nil && b.file.isOpen && b.size > 0
}

func (b *Buffered) lock(t *object.Thread) error {
	if b.owner == t {
		return t.Raise(object.RuntimeError, "reentrant call inside %s", t.SafeRepr(b.Value()))
	}
	for b.owner != nil {
		if b.freed == nil {
			b.freed = make(chan struct{})
		}
		freed := b.freed
		err := oscall.Blocking(t, func(wake host.Wake) error {
			select {
			case <-freed:
				return nil
			case <-wake:
				return host.EINTR
			}
		})
		if err != nil {
			return err
		}
	}
	b.owner = t
	return nil
}

func (b *Buffered) unlock() {
	if b.owner = nil; b.freed != nil {
		close(b.freed)
		b.freed = nil
	}
}

// begin takes the lock of a stream that is open. operation names what a closed one refuses.
func (b *Buffered) begin(t *object.Thread, operation string) error {
	if b.isIdle() {
		b.owner = t
		return nil
	}
	if err := b.lock(t); err != nil {
		return err
	}
	closed, err := b.isClosed(t)
	if closed && b.used == len(b.ahead) {
		err = t.Raise(object.ValueError, "%s closed file", operation)
	}
	if err != nil {
		b.unlock()
	}
	return err
}

//py:get BufferedReader,BufferedWriter,BufferedRandom.closed
func (b *Buffered) isClosed(t *object.Thread) (bool, error) {
	if err := b.checkReady(t); err != nil {
		return false, err
	}
	if b.file != nil {
		return !b.file.isOpen, nil
	}
	return isClosed(t, b.raw)
}

// rawTransfer calls raw's readinto or write.
func (b *Buffered) rawTransfer(t *object.Thread, method *object.Str, p []byte) (int, error) {
	if b.file != nil && method == nameWrite {
		return b.file.writeSome(t, p)
	} else if b.file != nil {
		return b.file.readSome(t, p)
	}
	if err := b.checkReady(t); err != nil {
		return 0, err
	}
	result, err := persist(t, b.raw, method, t.MemoryViewOf(p[:len(p):len(p)], method == nameWrite).Value())
	if err != nil {
		return 0, err
	}
	if result.IsNone() {
		return wouldBlock, nil
	}
	n, err := t.IndexOr(result, object.ValueError)
	if err != nil {
		return 0, t.RaiseFrom(err, object.OSError, "raw %s() failed", method)
	}
	if n < 0 || n > len(p) {
		return 0, t.Raise(object.OSError, "raw %s() returned invalid length %d (should have been between 0 and %d)", method, n, len(p))
	}
	return n, nil
}

// rawPosition calls raw's seek or tell.
func (b *Buffered) rawPosition(t *object.Thread, method *object.Str, args ...object.Value) (int, error) {
	result, err := b.forward(t, method, args...)
	if err != nil {
		return 0, err
	}
	position, err := t.IndexOr(result, object.ValueError)
	if position < 0 {
		return 0, t.Raise(object.OSError, "Raw stream returned invalid position %d", position)
	}
	return position, err
}

// sync puts raw where the program takes the stream to be, and empties both buffers.
func (b *Buffered) sync(t *object.Thread) error {
	if unread := len(b.ahead) - b.used; unread > 0 {
		if _, err := b.rawPosition(t, nameSeek, object.Int(-unread), object.Int(io.SeekCurrent)); err != nil {
			return err
		}
	}
	b.ahead, b.used = b.ahead[:0], 0
	return b.writePending(t)
}

// tell returns the position.
//
//py:def BufferedReader,BufferedWriter,BufferedRandom.tell()
func (b *Buffered) tell(t *object.Thread) (int, error) {
	position, err := b.rawPosition(t, nameTell)
	return max(position-len(b.ahead)+b.used+len(b.pending), 0), err
}

// seek moves to an offset from the start (whence 0), the position (1) or the end (2).
//
//py:def BufferedReader,BufferedWriter,BufferedRandom.seek(target, whence=0, /)
func (b *Buffered) seek(t *object.Thread, to object.Value, whence int) (int, error) {
	const seekHole = 4
	if whence < 0 || whence > seekHole {
		return 0, t.Raise(object.ValueError, "whence value %d unsupported", whence)
	}
	if err := b.begin(t, "seek of"); err != nil {
		return 0, err
	}
	defer b.unlock()
	if b.file == nil || b.file.kind != host.TypeRegular {
		if err := require(t, b.raw, nameSeekable); err != nil {
			return 0, err
		}
	}
	offset, err := t.IndexOr(to, object.ValueError)
	if err != nil {
		return 0, err
	}
	if whence <= io.SeekCurrent && b.used < len(b.ahead) {
		here, err := b.tell(t)
		move := offset
		if whence == io.SeekStart {
			move -= here
		}
		if err != nil || move >= -min(b.used, here) && move <= len(b.ahead)-b.used {
			b.used = min(max(b.used+move, 0), len(b.ahead))
			return here + move, err
		}
	}
	if err := b.writePending(t); err != nil {
		return 0, err
	}
	if whence == io.SeekCurrent {
		offset -= len(b.ahead) - b.used
	}
	position, err := b.rawPosition(t, nameSeek, object.Int(offset), object.Int(whence))
	if err == nil {
		b.ahead, b.used = b.ahead[:0], 0
	}
	return position, err
}

// truncate cuts the stream to a size, by default at the position.
//
//py:def BufferedReader,BufferedWriter,BufferedRandom.truncate(pos=None, /)
func (b *Buffered) truncate(t *object.Thread, size object.Value) (object.Value, error) {
	if err := b.begin(t, "truncate of"); err != nil {
		return object.Value{}, err
	}
	defer b.unlock()
	if !b.writes {
		return object.Value{}, unsupported(t, "truncate")
	}
	if err := b.sync(t); err != nil {
		return object.Value{}, err
	}
	return b.forward(t, nameTruncate, size)
}

// close flushes the stream, and closes the raw one even if that fails.
//
//py:def BufferedReader,BufferedWriter,BufferedRandom.close()
func (b *Buffered) close(t *object.Thread) error {
	if closed, err := b.isClosed(t); closed || err != nil {
		return err
	}
	flushErr := do(t, b.Value(), nameFlush)
	if err := b.lock(t); err != nil {
		return err
	}
	defer b.unlock()
	_, err := b.forward(t, nameClose)
	b.ahead, b.used, b.pending = nil, 0, nil
	return chain(flushErr, err)
}

// detach returns the raw stream, and leaves this one unusable.
//
//py:def BufferedReader,BufferedWriter,BufferedRandom.detach()
func (b *Buffered) detach(t *object.Thread) (object.Value, error) {
	if err := b.checkReady(t); err != nil {
		return object.Value{}, err
	}
	if err := do(t, b.Value(), nameFlush); err != nil {
		return object.Value{}, err
	}
	raw := b.raw
	b.raw, b.file, b.size, b.detached = object.Value{}, nil, 0, true
	return raw.OrNone(), nil
}

func (b *Buffered) forward(t *object.Thread, method *object.Str, args ...object.Value) (object.Value, error) {
	if err := b.checkReady(t); err != nil {
		return object.Value{}, err
	}
	return t.CallMethod(b.raw, method, args...)
}

func (b *Buffered) attribute(t *object.Thread, name *object.Str) (object.Value, error) {
	if err := b.checkReady(t); err != nil {
		return object.Value{}, err
	}
	return t.GetAttr(b.raw, name)
}

//py:def BufferedReader.flush()
func (b *Buffered) flushRaw(t *object.Thread) (object.Value, error) { return b.forward(t, nameFlush) }

//py:def BufferedReader,BufferedWriter,BufferedRandom.seekable()
func (b *Buffered) seekable(t *object.Thread) (object.Value, error) {
	return b.forward(t, nameSeekable)
}

//py:def BufferedReader,BufferedRandom.readable()
func (b *Buffered) readable(t *object.Thread) (object.Value, error) {
	return b.forward(t, nameReadable)
}

//py:def BufferedWriter,BufferedRandom.writable()
func (b *Buffered) writable(t *object.Thread) (object.Value, error) {
	return b.forward(t, nameWritable)
}

//py:def BufferedReader,BufferedWriter,BufferedRandom.fileno()
func (b *Buffered) fileno(t *object.Thread) (object.Value, error) { return b.forward(t, nameFileno) }

//py:def BufferedReader,BufferedWriter,BufferedRandom.isatty()
func (b *Buffered) isATTY(t *object.Thread) (object.Value, error) { return b.forward(t, nameIsATTY) }

//py:get BufferedReader,BufferedWriter,BufferedRandom.name
func (b *Buffered) name(t *object.Thread) (object.Value, error) { return b.attribute(t, nameName) }

//py:get BufferedReader,BufferedWriter,BufferedRandom.mode
func (b *Buffered) mode(t *object.Thread) (object.Value, error) { return b.attribute(t, nameMode) }

//py:def BufferedReader,BufferedWriter,BufferedRandom.__repr__()
func (b *Buffered) repr(t *object.Thread) (string, error) {
	text, err := describe(t, b.Value(), nameName)
	return text + ">", err
}
