// Package compressors is the modules _bz2 and _lzma, whose objects work alike.
package compressors

import (
	"bytes"
	"io"
	"math"
	"slices"

	"github.com/pitu/pitu/internal/feed"
	"github.com/pitu/pitu/internal/lzma"
	"github.com/pitu/pitu/internal/object"
)

// piece is how many plain bytes are worked on between polls.
const piece = 1 << 17

// compressor compresses data that comes in pieces.
//
//py:type bz2CompressorType _bz2.BZ2Compressor
//py:type lzmaCompressorType _lzma.LZMACompressor
type compressor struct {
	object.Header
	out    bytes.Buffer
	writer io.WriteCloser `walk:"-"` // nil once flushed
	taken  int
}

// compress takes in data, and returns as much of the stream as is ready.
//
//py:def BZ2Compressor,LZMACompressor.compress(data, /)
func (c *compressor) compress(t *object.Thread, data []byte) ([]byte, error) {
	for c.writer != nil {
		if len(data) == 0 {
			return c.take(), nil
		}
		part := data[:min(len(data), piece)]
		if _, err := c.writer.Write(part); err != nil {
			return nil, streamError(t, err)
		}
		if err := t.Step(len(part)); err != nil {
			return nil, err
		}
		data, c.taken = data[len(part):], c.taken+len(part)
	}
	return nil, t.Raise(object.ValueError, "Compressor has been flushed")
}

func (c *compressor) take() []byte { return slices.Clone(c.out.Next(c.out.Len())) }

// flush ends the stream, and returns the rest of it.
//
//py:def BZ2Compressor,LZMACompressor.flush()
func (c *compressor) flush(t *object.Thread) ([]byte, error) {
	writer := c.writer
	if c.writer = nil; writer == nil {
		return nil, t.Raise(object.ValueError, "Repeated call to flush()")
	}
	if err := writer.Close(); err != nil {
		return nil, streamError(t, err)
	}
	return c.take(), nil
}

// decompressor expands one stream that comes in pieces.
//
//py:type bz2DecompressorType _bz2.BZ2Decompressor
//py:type lzmaDecompressorType _lzma.LZMADecompressor
type decompressor struct {
	object.Header
	decoder  *feed.Decoder
	stream   *lzma.Stream // nil for bzip2
	produced int
}

// decompress returns the plain data that is ready, or at most max_length bytes of it unless that is negative.
//
//py:def BZ2Decompressor,LZMADecompressor.decompress(data, max_length=-1)
func (d *decompressor) decompress(t *object.Thread, data []byte, limit int) (out []byte, err error) {
	if d.eof() && d.stream == nil {
		return nil, t.Raise(object.EOFError, "End of stream already reached")
	} else if d.eof() {
		return nil, t.Raise(object.EOFError, "Already at end of stream")
	}
	if limit < 0 {
		limit = math.MaxInt
	}
	d.decoder.Give(data)
	for {
		before := len(out)
		if out, err = d.decoder.Take(out, min(limit-before, piece)); err != nil {
			return nil, streamError(t, err)
		}
		d.produced += len(out) - before
		if t.Charge(len(out) - before); len(out) == limit || d.eof() || d.needsInput() {
			return out, nil
		}
		if len(out)+piece > cap(out) {
			if err := t.Reserve(len(out), 2); err != nil {
				return nil, err
			}
			out = slices.Grow(out, len(out))
		}
		if err := t.Step(piece); err != nil {
			return nil, err
		}
	}
}

//py:get BZ2Decompressor,LZMADecompressor.eof
func (d *decompressor) eof() bool { return d.decoder.Done() }

//py:get BZ2Decompressor,LZMADecompressor.needs_input
func (d *decompressor) needsInput() bool { return d.decoder.NeedsInput() }

//py:get BZ2Decompressor,LZMADecompressor.unused_data
func (d *decompressor) unused() []byte {
	if !d.eof() {
		return nil
	}
	return slices.Clone(d.decoder.Unread())
}

// HiddenBytes estimates the window, which grows with the output.
func (d *decompressor) HiddenBytes() int { return len(d.decoder.Unread()) + min(d.produced, maxWindow) }

// HiddenBytes estimates the encoder's tables, which grow with the input.
func (c *compressor) HiddenBytes() int { return c.out.Cap() + 6*min(c.taken, maxWindow/16) }

// maxWindow is twice the dictionary of the highest preset.
const maxWindow = 128 << 20
