package profile

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"path/filepath"
	"strings"
	"time"

	"github.com/pitu/pitu/internal/object"
)

// functionOf names a function by its file too, since pprof merges those of one
// name. It also takes <...> for C++ and drops it, so <lambda> becomes [lambda].
func functionOf(f *object.Frame) function {
	code := f.Code.Data
	name := strings.TrimSuffix(filepath.Base(code.Filename), ".py") + "." + strings.ReplaceAll(cmp.Or(code.QualName, code.Name), ".<locals>", "")
	return function{strings.ReplaceAll(strings.ReplaceAll(name, "<", "["), ">", "]"), code.Filename, int(code.FirstLine)}
}

// message is a protocol buffer. pprof's own package would cost every run of pitu
// the compiling of its regular expressions.
type message []byte

// numbers returns a message whose fields, from 1, hold these values.
func numbers(values ...int) (m message) {
	for i, v := range values {
		m = m.number(i+1, int64(v))
	}
	return m
}

func (m message) number(field int, v int64) message {
	return binary.AppendUvarint(append(m, byte(field<<3)), uint64(v))
}

func (m message) bytes(field int, data []byte) message {
	return append(binary.AppendUvarint(append(m, byte(field<<3|2)), uint64(len(data))), data...)
}

// The fields of a Profile, in pprof's profile.proto.
const (
	sampleTypeField = 1
	sampleField     = 2
	mappingField    = 3
	locationField   = 4
	functionField   = 5
	stringField     = 6
	timeField       = 9
	durationField   = 10
)

func (p *Profiler) encode() []byte {
	var texts numbering[string]
	text := func(s string) int { return texts.of(s) - 1 }
	text("")
	m := message{}.
		bytes(sampleTypeField, numbers(text("samples"), text("count"))).
		bytes(sampleTypeField, numbers(text("wall"), text("nanoseconds"))).
		number(timeField, p.start.UnixNano()).
		number(durationField, int64(time.Since(p.start))).
		// The last three say that it has its functions, files and lines, so that pprof seeks no binary.
		bytes(mappingField, numbers(1, 0, 0, 0, text("python"), 0, 1, 1, 1))
	for i, stack := range p.stacks.values {
		m = m.bytes(sampleField, message{}.bytes(1, []byte(stack)).number(2, int64(p.totals[i].samples)).number(2, int64(p.totals[i].time)))
	}
	for i, l := range p.locations.values {
		m = m.bytes(locationField, numbers(i+1, 1).bytes(4, numbers(l.function, l.line)))
	}
	for i, f := range p.functions.values {
		m = m.bytes(functionField, numbers(i+1, text(f.name), text(f.name), text(f.file), f.line))
	}
	for _, s := range texts.values {
		m = m.bytes(stringField, []byte(s))
	}
	var file bytes.Buffer
	w := gzip.NewWriter(&file)
	_, _ = w.Write(m) // a Buffer takes everything
	w.Close()
	return file.Bytes()
}
