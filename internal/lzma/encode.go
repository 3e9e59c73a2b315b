package lzma

import (
	"bytes"
	"io"
	"slices"

	"github.com/ulikunitz/xz/lzma"
)

// aloneHeaderSize is the length of what the LZMA1 encoder writes before its data.
const aloneHeaderSize = 13

// Writer compresses one stream.
type Writer struct {
	out    *bytes.Buffer
	format Format
	check  Check
	chain  []Filter

	plain  *summer
	stages []*stage // in the order that data goes through them
	accept func([]byte)
	// The encoder allocates its whole dictionary, so it starts only once the input
	// has filled that or ended.
	early   []byte
	encoder io.WriteCloser
	body    counter
	err     error
}

// counter counts what it passes on, after leaving out the first skip bytes.
type counter struct {
	out        *bytes.Buffer
	skip, size int64
}

func (c *counter) Write(data []byte) (int, error) {
	kept := data[min(c.skip, int64(len(data))):]
	c.skip, c.size = c.skip-int64(len(data)-len(kept)), c.size+int64(len(kept))
	c.out.Write(kept)
	return len(data), nil
}

// NewWriter starts a stream in out.
func NewWriter(out *bytes.Buffer, format Format, check Check, chain []Filter) (*Writer, error) {
	if !ValidChain(chain) {
		return nil, ErrOptions
	}
	last := chain[len(chain)-1]
	if last.DictSize < minDictSize || last.DictSize > maxDictSize || format == XZ && last.ID != LZMA2 {
		return nil, ErrOptions
	}
	w := &Writer{out: out, format: format, check: check, chain: chain, plain: check.newSummer(), body: counter{out: out}}
	w.accept = w.encode
	for _, f := range slices.Backward(chain[:len(chain)-1]) {
		w.stages = slices.Insert(w.stages, 0, newStage(f, true, w.accept))
		w.accept = w.stages[0].write
	}
	switch format {
	case XZ:
		out.Write(streamHeader(check))
	case Alone:
		properties, _ := last.Properties()
		out.Write(append(properties, bytes.Repeat([]byte{0xFF}, 8)...))
	}
	return w, nil
}

func (w *Writer) Write(data []byte) (int, error) {
	w.plain.add(data)
	w.accept(data)
	return len(data), w.err
}

func (w *Writer) encode(data []byte) {
	if w.encoder == nil {
		if w.early = append(w.early, data...); len(w.early) >= int(w.chain[len(w.chain)-1].DictSize) {
			w.start()
		}
	} else if w.err == nil {
		_, w.err = w.encoder.Write(data)
	}
}

func (w *Writer) start() {
	f := w.chain[len(w.chain)-1]
	properties := &lzma.Properties{LC: int(f.LC), LP: int(f.LP), PB: int(f.PB)}
	dictSize := min(int(f.DictSize), max(len(w.early), minDictSize))
	if w.format == XZ {
		w.body.Write(blockHeader(w.chain))
	}
	if f.ID == LZMA1 {
		w.body.skip = aloneHeaderSize
		w.encoder, w.err = lzma.WriterConfig{Properties: properties, DictCap: dictSize}.NewWriter(&w.body)
	} else {
		w.encoder, w.err = lzma.Writer2Config{Properties: properties, DictCap: dictSize, BufSize: chunkSize * 2}.NewWriter2(&w.body)
	}
	w.encode(w.early)
	w.early = nil
}

// Close ends the stream.
func (w *Writer) Close() error {
	if w.format == XZ && w.plain.size == 0 {
		w.out.Write(streamEnd(w.check, nil))
		return nil
	}
	for _, s := range w.stages {
		s.finish()
	}
	if w.encoder == nil {
		w.start()
	}
	if w.err != nil {
		return w.err
	}
	err := w.encoder.Close()
	if sum := w.plain.sum(); w.format == XZ {
		w.out.Write(slices.Concat(padding(w.body.size), sum, streamEnd(w.check, []uint64{uint64(w.body.size) + uint64(len(sum)), w.plain.size})))
	}
	return err
}
