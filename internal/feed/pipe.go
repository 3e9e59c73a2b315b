package feed

// Pipe is the input and the output of a decoder.
type Pipe struct {
	// BeforeWait, if not nil, is called when the input has run out, to emit what is held back.
	BeforeWait func()

	in      []byte
	at      int // in[at:] is unread
	dropped int64
	out     []byte
	limit   int
	starved bool
	pause   func()
}

// Byte returns the next byte of input.
func (p *Pipe) Byte() byte {
	if p.at == len(p.in) {
		p.wait()
	}
	p.at++
	return p.in[p.at-1]
}

// Bytes returns a copy of the next n bytes of input.
func (p *Pipe) Bytes(n int) []byte {
	data := make([]byte, n)
	for filled := 0; filled < n; {
		p.wait()
		copied := copy(data[filled:], p.in[p.at:])
		p.at, filled = p.at+copied, filled+copied
	}
	return data
}

// Peek returns the next byte of input without taking it.
func (p *Pipe) Peek() byte {
	p.wait()
	return p.in[p.at]
}

// Taken returns how many bytes of input have been read.
func (p *Pipe) Taken() int64 { return p.dropped + int64(p.at) }

func (p *Pipe) wait() {
	if p.at == len(p.in) && p.BeforeWait != nil {
		p.BeforeWait()
	}
	for p.at == len(p.in) {
		p.starved = true
		p.pause()
	}
}

// Emit adds to the output, and pauses while the caller has more than it wants.
func (p *Pipe) Emit(data []byte) {
	for p.out = append(p.out, data...); len(p.out) > p.limit; {
		p.starved = false
		p.pause()
	}
}

// Decoder runs a function over a Pipe.
type Decoder struct {
	pipe    *Pipe
	routine *Routine
}

// NewDecoder returns a Decoder of one stream, at whose end decode returns.
func NewDecoder(decode func(*Pipe) error) *Decoder {
	p := &Pipe{starved: true}
	return &Decoder{p, NewRoutine(func(pause func()) error {
		p.pause = pause
		return decode(p)
	})}
}

// Give adds a copy of data to the input.
func (d *Decoder) Give(data []byte) {
	p := d.pipe
	p.in, p.at, p.dropped = append(p.in[p.at:], data...), 0, p.Taken()
}

// Take appends at most limit bytes of output to dst.
func (d *Decoder) Take(dst []byte, limit int) ([]byte, error) {
	p := d.pipe
	p.limit = limit
	if _, err := d.routine.Resume(); err != nil {
		return dst, err
	}
	n := min(limit, len(p.out))
	dst, p.out = append(dst, p.out[:n]...), p.out[n:]
	return dst, nil
}

// Done reports whether the stream has ended and all of its output was taken.
func (d *Decoder) Done() bool {
	return d.routine.done && d.routine.result.err == nil && len(d.pipe.out) == 0
}

// NeedsInput reports whether there can be no more output without more input.
func (d *Decoder) NeedsInput() bool {
	return !d.routine.done && d.pipe.starved && len(d.pipe.out) == 0
}

// Unread returns the input that has not been looked at.
func (d *Decoder) Unread() []byte { return d.pipe.in[d.pipe.at:] }
