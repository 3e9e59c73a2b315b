package compressors

import (
	encoder "github.com/dsnet/compress/bzip2"

	"github.com/pitu/pitu/internal/bzip2"
	"github.com/pitu/pitu/internal/feed"
	"github.com/pitu/pitu/internal/object"
)

// initBZ2 compresses and expands the bzip2 format.
//
//py:module BZ2Module _bz2
func initBZ2(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, bz2CompressorType, bz2DecompressorType)
	return nil
}

//py:def BZ2Compressor.__new__(compresslevel=9, /)
func newBZ2Compressor(t *object.Thread, cls *object.Type, level int) (_ *compressor, err error) {
	if level < 1 || level > 9 {
		return nil, t.Raise(object.ValueError, "compresslevel must be between 1 and 9")
	}
	c := object.New[compressor](t, cls)
	c.writer, err = encoder.NewWriter(&c.out, &encoder.WriterConfig{Level: level})
	t.Charge(level * 100_000)
	return c, streamError(t, err)
}

//py:def BZ2Decompressor.__new__()
func newBZ2Decompressor(t *object.Thread, cls *object.Type) *decompressor {
	d := object.New[decompressor](t, cls)
	d.decoder = feed.NewDecoder(bzip2.Decode)
	return d
}
