package zlib

import (
	"slices"

	"github.com/pitu/pitu/internal/deflate"
	"github.com/pitu/pitu/internal/object"
)

// compressor compresses data that comes in pieces.
//
//py:type compressorType zlib.Compress
type compressor struct {
	object.Header
	stream *deflate.Compressor // nil once finished
}

func newCompressor(t *object.Thread, stream *deflate.Compressor) *compressor {
	c := object.New[compressor](t, compressorType)
	c.stream = stream
	t.Charge(256 << 10)
	return c
}

// compressObj returns an object that compresses data piece by piece.
//
//py:def compressobj(level=-1, method=8, wbits=15, memLevel=8, strategy=0, zdict=?)
func compressObj(t *object.Thread, level, method, wbits, memoryLevel, strategy int, dictionary []byte) (*compressor, error) {
	wrapper, bits, ok := splitWindowBits(wbits)
	if level == -1 {
		level = 6
	}
	if wbits == 8 {
		bits = 9
	}
	if !ok || wrapper == deflate.Either || bits < 9 || uint(level) > 9 || method != 8 || uint(memoryLevel-1) > 8 || uint(strategy) > uint(deflate.Fixed) {
		return nil, t.Raise(object.ValueError, "Invalid initialization option")
	}
	if wrapper == deflate.Gzip && dictionary != nil {
		return nil, t.Raise(object.ValueError, "Invalid dictionary")
	}
	return newCompressor(t, deflate.NewCompressor(deflate.Options{
		Wrapper: wrapper, Level: level, WindowBits: bits, MemoryLevel: memoryLevel, Strategy: deflate.Strategy(strategy), Dictionary: dictionary,
	})), nil
}

// compress returns the data as one whole stream.
//
//py:def compress(data, /, level=-1, wbits=15)
func compress(t *object.Thread, data []byte, level, wbits int) ([]byte, error) {
	c, err := compressObj(t, level, 8, wbits, 8, 0, nil)
	if err != nil {
		return nil, fail(t, "Bad compression level")
	}
	if err := c.write(t, data); err != nil {
		return nil, err
	}
	return c.flush(t, int(deflate.Finish))
}

func (c *compressor) write(t *object.Thread, data []byte) error {
	for part := range slices.Chunk(data, piece) {
		if c.stream == nil {
			break
		}
		c.stream.Write(part)
		if err := t.Step(len(part)); err != nil {
			return err
		}
	}
	if c.stream == nil {
		return fail(t, "Error -2 while compressing data: inconsistent stream state")
	}
	return nil
}

// compress takes in data, and returns as much of the stream as is ready.
//
//py:def Compress.compress(data, /)
func (c *compressor) compress(t *object.Thread, data []byte) ([]byte, error) {
	if err := c.write(t, data); err != nil {
		return nil, err
	}
	return c.stream.Output(), nil
}

// flush returns the rest of the stream so far, and by default ends it.
//
//py:def Compress.flush(mode=4, /)
func (c *compressor) flush(t *object.Thread, mode int) ([]byte, error) {
	stream := c.stream
	switch {
	case mode == int(deflate.NoFlush):
		return nil, nil
	case stream == nil || uint(mode) > uint(deflate.BlockFlush):
		return nil, fail(t, "Error -2 while flushing: inconsistent stream state")
	case mode == int(deflate.Finish):
		c.stream = nil
		defer stream.Release()
	}
	stream.Flush(deflate.Flush(mode))
	return stream.Output(), nil
}

// clone returns a copy that goes on by itself.
//
//py:def Compress.copy()
//py:def Compress.__copy__()
func (c *compressor) clone(t *object.Thread) (*compressor, error) {
	if c.stream == nil {
		return nil, t.Raise(object.ValueError, "Inconsistent stream state")
	}
	return newCompressor(t, c.stream.Clone()), nil
}

//py:def Compress.__deepcopy__(memo, /)
func (c *compressor) deepCopy(t *object.Thread, _ object.Value) (*compressor, error) {
	return c.clone(t)
}
