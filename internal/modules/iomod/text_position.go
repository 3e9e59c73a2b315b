package iomod

import (
	"encoding/binary"
	"io"
	"math/big"
	"strings"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/wtf8"
)

// cookie is a position in text: go to a byte, give the decoder these flags, feed
// it some bytes and skip part of the result. Most are a plain offset.
type cookie struct {
	start, flags uint64
	feed, skip   uint64 // skip counts bytes of decoded text
	atEnd        uint64 // 1 if the decoder must be told that nothing follows
}

func (c *cookie) words() [5]*uint64 {
	return [...]*uint64{&c.atEnd, &c.skip, &c.feed, &c.flags, &c.start}
}

func (c cookie) value(t *object.Thread) object.Value {
	if c == (cookie{start: c.start}) {
		return t.NewUint(c.start)
	}
	var packed []byte
	for _, word := range c.words() {
		packed = binary.BigEndian.AppendUint64(packed, *word)
	}
	return t.NewInt(new(big.Int).SetBytes(packed))
}

func parseCookie(t *object.Thread, v object.Value) (c cookie, err error) {
	if negative, err := t.CompareBool(object.Lt, v, object.Int(0)); err != nil {
		return c, err
	} else if negative {
		return c, t.Raise(object.ValueError, "negative seek position %s", t.SafeRepr(v))
	}
	if v, err = t.Index(v); err != nil {
		return c, err
	}
	small, large, _ := object.AsInteger(v)
	var packed [5 * 8]byte
	if large == nil {
		return cookie{start: uint64(small)}, nil
	} else if large.BitLen() > 8*len(packed) {
		return c, t.Raise(object.OverflowError, "int too big to convert")
	}
	large.FillBytes(packed[:])
	for i, word := range c.words() {
		*word = binary.BigEndian.Uint64(packed[8*i:])
	}
	return c, nil
}

func (x *Text) checkSeekable(t *object.Thread) error {
	err := x.checkOpen(t)
	if err == nil && !x.canSeek {
		return unsupported(t, "underlying stream is not seekable")
	}
	return err
}

// tell returns a number that seek can come back to.
//
//py:def TextIOWrapper.tell()
func (x *Text) tell(t *object.Thread) (object.Value, error) {
	if err := x.checkSeekable(t); err != nil {
		return object.Value{}, err
	}
	if x.iterating {
		return object.Value{}, t.Raise(object.OSError, "telling position disabled by 'next()' call")
	}
	if err := do(t, x.Value(), nameFlush); err != nil {
		return object.Value{}, err
	}
	position, err := x.forward(t, nameTell)
	if err != nil || !x.hasSnapshot || x.decoded == nil {
		return position, err
	}
	input, text := x.snapshot.pending, x.decoded.String()
	consumed := text[:len(text)-len(x.unread)]
	c := cookie{flags: x.snapshot.flags}
	end, err := t.ToInt64(position)
	if c.start = uint64(end) - uint64(len(input)); err != nil || consumed == "" {
		return c.value(t), err
	}
	if x.encoder.keepsASCII && c.flags == 0 && strings.HasPrefix(input, consumed) {
		return t.NewUint(c.start + uint64(len(consumed))), nil
	}
	saved, err := x.decoder.state(t)
	if err != nil {
		return object.Value{}, err
	}
	c.skip = uint64(len(consumed))
	err = x.narrow(t, &c, input, int(int64(len(consumed))*int64(len(input))/int64(len(text))))
	return c.value(t), chain(err, x.decoder.setState(t, saved))
}

// narrow moves a cookie's start as near to its goal as the decoder can restart.
// guess is about how much of input lies before the goal.
func (x *Text) narrow(t *object.Thread, c *cookie, input string, guess int) error {
	// advance decodes more of the input, and starts the cookie there if that leaves nothing half done.
	produced := uint64(0)
	advance := func(n int) (moved bool, err error) {
		text, err := x.decoder.decode(t, input[c.feed:c.feed+uint64(n)], false)
		if err != nil {
			return false, err
		}
		c.feed, produced = c.feed+uint64(n), produced+uint64(len(text))
		s, err := x.decoder.state(t)
		if moved = err == nil && s.pending == "" && produced <= c.skip; moved {
			input = input[c.feed:]
			*c, produced = cookie{start: c.start + c.feed, flags: s.flags, skip: c.skip - produced}, 0
		}
		return moved, err
	}
	// Step back from the guess until a start is found, then go on byte by byte.
	for back := 1; ; back += 1 + back/2 {
		c.feed, produced = 0, 0
		if err := x.decoder.setState(t, decoderState{flags: c.flags}); err != nil {
			return err
		}
		if back >= guess {
			break
		}
		if moved, err := advance(guess - back); err != nil {
			return err
		} else if moved {
			break
		}
	}
	for produced < c.skip && c.feed < uint64(len(input)) {
		if _, err := advance(1); err != nil {
			return err
		}
	}
	if produced >= c.skip {
		return nil
	}
	c.atEnd = 1
	text, err := x.decoder.decode(t, "", true)
	if err == nil && produced+uint64(len(text)) < c.skip {
		return t.Raise(object.OSError, "can't reconstruct logical file position")
	}
	return err
}

// seek goes to a position that tell gave, or with offset 0 and whence 2, to the end.
//
//py:def TextIOWrapper.seek(cookie, whence=0, /)
func (x *Text) seek(t *object.Thread, to object.Value, whence int) (object.Value, error) {
	if err := x.checkSeekable(t); err != nil {
		return object.Value{}, err
	}
	if whence < io.SeekStart || whence > io.SeekEnd {
		return object.Value{}, t.Raise(object.ValueError, "invalid whence (%d, should be 0, 1 or 2)", whence)
	}
	if whence != io.SeekStart {
		zero, err := t.Equal(to, object.Int(0))
		switch {
		case err != nil:
		case !zero:
			err = unsupported(t, "can't do nonzero "+[...]string{"cur", "end"}[whence-1]+"-relative seeks")
		case whence == io.SeekEnd:
			return x.moveBuffer(t, object.Int(0), io.SeekEnd)
		default:
			to, err = t.CallMethod(x.Value(), nameTell)
		}
		if err != nil {
			return object.Value{}, err
		}
	}
	c, err := parseCookie(t, to)
	if err == nil {
		_, err = x.moveBuffer(t, t.NewUint(c.start), io.SeekStart)
	}
	if err == nil && x.canRead {
		err = x.resume(t, c)
	}
	return to, err
}

// moveBuffer seeks in the bytes, and starts both coders afresh there.
func (x *Text) moveBuffer(t *object.Thread, offset object.Value, whence int) (object.Value, error) {
	if err := do(t, x.Value(), nameFlush); err != nil {
		return object.Value{}, err
	}
	position, err := x.forward(t, nameSeek, offset, object.Int(whence))
	if err != nil {
		return object.Value{}, err
	}
	x.forget()
	return position, chain(x.resetDecoder(t), x.encoder.restart(t, position == object.Int(0)))
}

// resume puts the decoder into the state that a cookie describes.
func (x *Text) resume(t *object.Thread, c cookie) error {
	if c.start != 0 || c.flags != 0 {
		if err := x.decoder.setState(t, decoderState{flags: c.flags}); err != nil {
			return err
		}
	}
	if x.snapshot, x.hasSnapshot = (decoderState{flags: c.flags}), true; c.skip == 0 {
		if c.flags != 0 {
			x.decoded = object.EmptyStr
		}
		return nil
	}
	data, err := x.fetch(t, nameRead, t.NewUint(c.feed))
	if err != nil {
		return err
	}
	text, err := x.decoder.decode(t, data, c.atEnd != 0)
	if err != nil {
		return err
	}
	if c.skip > uint64(len(text)) || !wtf8.Valid(text[c.skip:]) {
		return t.Raise(object.OSError, "can't restore logical file position")
	}
	x.snapshot.pending, x.decoded, x.unread = data, t.NewStr(text), text[c.skip:]
	return nil
}
