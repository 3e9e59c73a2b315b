package deflate

import (
	"bytes"
	"compress/zlib"
	"io"
	"math/rand/v2"
	"testing"
)

// sample returns data with skewed bytes and repeats at many distances.
func sample(r *rand.Rand) []byte {
	data, size, spread := []byte{}, r.IntN(1<<r.IntN(18)), 1+r.Float64()*40
	for len(data) < size {
		if from := r.IntN(len(data) + 1); r.IntN(20) == 0 {
			data = append(data, data[from:min(len(data), from+r.IntN(1<<r.IntN(10)))]...)
		}
		data = append(data, byte(r.ExpFloat64()*spread))
	}
	return data
}

func TestRoundTripsInAnyPieces(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		data := sample(r)
		o := Options{Wrapper(r.IntN(3)), r.IntN(10), 9 + r.IntN(7), 1 + r.IntN(9), Strategy(r.IntN(5)), nil}
		c := NewCompressor(o)
		for rest := data; len(rest) > 0; {
			n := r.IntN(len(rest) + 1)
			c.Write(rest[:n])
			c.Flush([]Flush{NoFlush, NoFlush, PartialFlush, SyncFlush, FullFlush, BlockFlush}[r.IntN(6)])
			rest = rest[n:]
		}
		c.Flush(Finish)
		stream := c.Output()
		if o.Wrapper == Zlib {
			reader, _ := zlib.NewReader(bytes.NewReader(stream))
			if got, err := io.ReadAll(reader); err != nil || !bytes.Equal(got, data) {
				t.Fatalf("%+v: Go's reader gives other data, %v", o, err)
			}
		}
		var got []byte
		for e := NewExpander(o.Wrapper, 15, nil); !e.Done(); {
			n := min(len(stream), r.IntN(1<<r.IntN(12)))
			out, rest, err := e.Expand(got, stream[:n], 1+r.IntN(1<<r.IntN(14)))
			if err != nil {
				t.Fatalf("%+v: %v", o, err)
			}
			got, stream = out, stream[n-len(rest):]
		}
		if !bytes.Equal(got, data) || len(stream) > 0 {
			t.Fatalf("%+v: the data came back changed", o)
		}
	}
}

func TestDamageIsNoticed(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		data, c := sample(r), NewCompressor(Options{Zlib, 6, 15, 8, Default, nil})
		c.Write(data)
		c.Flush(Finish)
		stream := c.Output()
		stream[r.IntN(min(len(stream), 100))] ^= 1 << r.IntN(8)
		e := NewExpander(Zlib, 15, nil)
		if got, _, err := e.Expand(nil, stream, 1<<20); err == nil && e.Done() && !bytes.Equal(got, data) {
			t.Fatal("damaged data passed")
		}
	}
}
