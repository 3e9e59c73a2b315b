package codec

import "strings"

// An Encoder converts a stream piece by piece.
type Encoder struct {
	Codec Codec
	// Started says that the byte order mark, if the codec has one, is already written.
	Started bool
}

// Encode converts the next piece.
func (e *Encoder) Encode(s string, h Handler) (string, error) {
	if e.Started {
		return e.Codec.encodeBody(s, h)
	}
	data, err := e.Codec.Encode(s, h)
	e.Started = err == nil
	return data, err
}

// A Decoder converts a stream piece by piece. Copying one saves its state.
type Decoder struct {
	codec   Codec
	current Codec // what the byte order mark chose; codec until then
	pending string
}

// NewDecoder returns a decoder at the start of a stream.
func (c Codec) NewDecoder() Decoder { return Decoder{codec: c, current: c} }

// Decode converts the next piece, and holds back an incomplete sequence unless final is set.
func (d *Decoder) Decode(data string, h Handler, final bool) (string, error) {
	data = d.pending + data
	text, used, err := d.current.DecodePart(data, h, final)
	if err != nil {
		return "", err
	}
	switch {
	case used == 0:
	case d.current == UTF8Sig:
		d.current = UTF8
	case d.current == UTF16 || d.current == UTF32:
		ordered, markSize := d.current.ByteOrder(data)
		if markSize == 0 {
			size := ordered.wide().size
			return "", &Failure{Decoding: true, Encoding: d.codec.Name(), Reason: "Stream does not start with BOM", Input: data, End: size, Bad: data[:size]}
		}
		d.current = ordered
	}
	d.pending = strings.Clone(data[min(used, len(data)):])
	return text, nil
}

// State returns what getstate does in Python: the bytes held back, and a small number.
func (d *Decoder) State() (pending string, flags int) {
	switch {
	case d.current == UTF16 || d.current == UTF32:
		flags = 2
	case d.current == UTF8Sig, d.current == d.codec.InOrder(true):
		flags = 1
	}
	return d.pending, flags
}

// SetState returns to a state that State reported.
func (d *Decoder) SetState(pending string, flags int) {
	d.pending, d.current = pending, d.codec
	switch {
	case d.codec == UTF8Sig && flags == 0:
		d.current = UTF8
	case (d.codec == UTF16 || d.codec == UTF32) && (flags == 0 || flags == 1):
		d.current = d.codec.InOrder(flags == 1)
	}
}
