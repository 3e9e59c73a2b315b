package codec

import "github.com/pitu/pitu/internal/wtf8"

// A stop says why a run of conversion ended, in byte offsets into the run's input.
// With start == end there is no fault, and start bytes were converted.
type stop struct {
	start, end int
	reason     string // for decoding
	err        error  // from a mapping
}

func stopAt(offset int) stop { return stop{start: offset, end: offset} }

// incomplete ends a run at a sequence that the input cuts short: a fault only if no more will come.
func incomplete(start, end int, reason string, final bool) stop {
	if !final {
		return stopAt(start)
	}
	return stop{start: start, end: end, reason: reason}
}

// An encoder alternates between runs of encodable text and the error handler.
type encoder struct {
	name, reason string
	// unit is the size of a code unit in the UTF codecs, and otherwise 0. Their
	// handlers must give ASCII text or whole units.
	unit int
	run  func(out []byte, s string) ([]byte, stop)
}

func (e encoder) encode(s string, h Handler) (string, error) {
	out := wtf8.Room(len(s) * max(e.unit, 1))[:0]
	offset, index := 0, 0 // the same place, in bytes and in code points
	for f := (*Failure)(nil); ; {
		rest := s[offset:]
		var at stop
		if out, at = e.run(out, rest); at.err != nil || at.start == at.end {
			return wtf8.Seal(out), at.err
		}
		if f == nil {
			f = &Failure{Encoding: e.name, Reason: e.reason, Input: s}
		}
		f.Bad, f.Start = rest[at.start:at.end], index+wtf8.Count(rest[:at.start])
		f.End = f.Start + wtf8.Count(f.Bad)
		fix, err := h.call(f)
		if err != nil {
			return "", err
		}
		if out, err = e.appendFix(out, fix, f); err != nil {
			return "", err
		}
		if index = fix.Resume; index == f.End {
			offset += at.end
		} else if index >= f.Start {
			offset += at.start + wtf8.Offset(rest[at.start:], index-f.Start)
		} else {
			offset = wtf8.Offset(s, index)
		}
	}
}

// appendFix appends a replacement. If that cannot be encoded either, the first failure stands.
func (e encoder) appendFix(out []byte, fix Fix, f *Failure) ([]byte, error) {
	switch {
	case fix.IsBytes && len(fix.Text)%max(e.unit, 1) == 0:
		return append(out, fix.Text...), nil
	case fix.IsBytes, e.unit > 0 && !wtf8.IsASCII(fix.Text):
		return nil, f
	}
	out, at := e.run(out, fix.Text)
	if at.start != at.end {
		return nil, f
	}
	return out, at.err
}

// A decodeRun appends the text of data up to its first fault.
type decodeRun func(out []byte, data string, final bool) ([]byte, stop)

// decode alternates between runs of good data, from offset on, and the error handler.
func decode(name, data string, offset int, h Handler, final bool, run decodeRun) (string, int, error) {
	out := wtf8.Room(len(data) + len(data)/4)[:0]
	for f := (*Failure)(nil); ; {
		var at stop
		if out, at = run(out, data[offset:], final); at.err != nil || at.start == at.end {
			return wtf8.Seal(out), offset + at.start, at.err
		}
		if f == nil {
			f = &Failure{Decoding: true, Encoding: name, Input: data}
		}
		f.Reason, f.Start, f.End = at.reason, offset+at.start, offset+at.end
		f.Bad = data[f.Start:f.End]
		fix, err := h.call(f)
		if err != nil {
			return "", 0, err
		}
		out, data, offset = append(out, fix.Text...), f.Input, fix.Resume
	}
}
