// Package termios is the module of that name: the settings of a terminal. It
// speaks Linux's requests, and cannot be imported elsewhere.
package termios

import (
	"encoding/binary"
	"runtime"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

type state struct{ failure *object.Type }

// initModule reads and changes the settings of a terminal.
//
//py:module Module termios
func initModule(t *object.Thread, m *object.Module) (err error) {
	if runtime.GOOS != "linux" {
		return t.Raise(object.ModuleNotFoundError, "No module named 'termios'")
	}
	oscall.AddConstants(t, m, constants)
	s := object.State[state](t)
	s.failure, err = t.NewClass("termios.error", nil, object.ExceptionType)
	m.Set(t, "error", object.OrNone(s.failure))
	return err
}

// The requests.
const (
	getSettings = 0x5401
	setSettings = 0x5402 // and the next two, by when
	sendBreak   = 0x5409
	flow        = 0x540A
	flush       = 0x540B
	getSize     = 0x5413
	setSize     = 0x5414
)

// The kernel's struct termios has four words of flags and one byte before its characters.
const (
	controlFlags, localFlags = 2 * 4, 3 * 4
	firstCharacter           = 4*4 + 1
	characterCount           = 32
	readTime, readMinimum    = 5, 6 // the two characters that are numbers
	canonical                = 0x2
	speedMask                = 0x100F
)

var order = binary.NativeEndian

func request(t *object.Thread, fd oscall.File, code uint, arg int, buf []byte) error {
	_, err := oscall.Control(t, host.CallIoctl, fd, code, arg, buf)
	if errno, ok := err.(host.Errno); ok {
		return t.RaiseArgs(object.State[state](t).failure, object.Int(errno), t.NewStr(errno.Error()).Value())
	}
	return err
}

// getAttributes returns [iflag, oflag, cflag, lflag, ispeed, ospeed, cc].
//
//py:def tcgetattr(fd, /)
func getAttributes(t *object.Thread, fd oscall.File) (*object.List, error) {
	raw := make([]byte, firstCharacter+characterCount)
	err := request(t, fd, getSettings, 0, raw)
	word := func(at int) object.Value { return object.Int(order.Uint32(raw[at:])) }
	var characters []object.Value
	for i, c := range raw[firstCharacter:] {
		characters = append(characters, t.BytesOf([]byte{c}).Value())
		if word(localFlags).Int()&canonical == 0 && (i == readTime || i == readMinimum) {
			characters[i] = object.Int(c)
		}
	}
	speed := object.Int(word(controlFlags).Int() & speedMask)
	return t.NewList(word(0), word(4), word(controlFlags), word(localFlags), speed, speed, t.ListOf(characters).Value()), err
}

// setAttributes applies what tcgetattr returns: TCSANOW, after output (TCSADRAIN), or also dropping input (TCSAFLUSH).
//
//py:def tcsetattr(fd, when, attributes, /)
func setAttributes(t *object.Thread, fd oscall.File, when int, attributes object.Value) error {
	list, ok := object.AsList(attributes)
	if !ok || len(list.Items) != 7 {
		return t.Raise(object.TypeError, "tcsetattr, arg 3: must be 7 element list")
	}
	items := [7]object.Value(list.Items)
	raw := make([]byte, firstCharacter+characterCount)
	if err := request(t, fd, getSettings, 0, raw); err != nil {
		return err
	}
	var words [6]int
	for i := range words {
		var err error
		if words[i], err = t.ToInt(items[i]); err != nil {
			return err
		}
	}
	words[2] = words[2]&^speedMask | words[5]&speedMask
	for i, word := range words[:4] {
		order.PutUint32(raw[4*i:], uint32(word))
	}
	characters, ok := object.AsList(items[6])
	if !ok || len(characters.Items) != characterCount {
		return t.Raise(object.TypeError, "tcsetattr: attributes[6] must be %d element list", characterCount)
	}
	for i, c := range characters.Items {
		if b, ok := object.AsBytes(c); ok && len(b.String()) == 1 {
			raw[firstCharacter+i] = b.String()[0]
		} else if c.IsInt() {
			raw[firstCharacter+i] = byte(c.Int())
		} else {
			return t.Raise(object.TypeError, "tcsetattr: elements of attributes must be characters or integers")
		}
	}
	if when < 0 || when > 2 {
		return request(t, fd, flush, -1, nil) // which is as invalid
	}
	return request(t, fd, setSettings+uint(when), 0, raw)
}

// breakLine sends a break.
//
//py:def tcsendbreak(fd, duration, /)
func breakLine(t *object.Thread, fd oscall.File, _ oscall.Int) error {
	return request(t, fd, sendBreak, 0, nil)
}

// drain waits until all output has been sent.
//
//py:def tcdrain(fd, /)
func drain(t *object.Thread, fd oscall.File) error { return request(t, fd, sendBreak, 1, nil) }

// discard drops the input (TCIFLUSH), the output (TCOFLUSH) or both (TCIOFLUSH) that wait.
//
//py:def tcflush(fd, queue, /)
func discard(t *object.Thread, fd oscall.File, queue oscall.Int) error {
	return request(t, fd, flush, int(queue), nil)
}

// controlFlow suspends or resumes input or output.
//
//py:def tcflow(fd, action, /)
func controlFlow(t *object.Thread, fd oscall.File, action oscall.Int) error {
	return request(t, fd, flow, int(action), nil)
}

// getWindowSize returns the rows and the columns of a terminal.
//
//py:def tcgetwinsize(fd, /)
func getWindowSize(t *object.Thread, fd oscall.File) (*object.Tuple, error) {
	raw := make([]byte, 8)
	err := request(t, fd, getSize, 0, raw)
	return t.NewTuple(object.Int(order.Uint16(raw)), object.Int(order.Uint16(raw[2:]))), err
}

// setWindowSize sets the rows and the columns of a terminal.
//
//py:def tcsetwinsize(fd, winsize, /)
func setWindowSize(t *object.Thread, fd oscall.File, size object.Value) error {
	items, err := t.Collect(size)
	if err != nil {
		return err
	}
	if len(items) != 2 {
		return t.Raise(object.TypeError, "tcsetwinsize, arg 2: must be a two-item sequence")
	}
	raw := make([]byte, 8)
	if err := request(t, fd, getSize, 0, raw); err != nil {
		return err
	}
	for i, item := range items {
		n, err := t.ToInt(item)
		if err != nil {
			return err
		}
		if n != int(uint16(n)) {
			return t.Raise(object.OverflowError, "winsize value(s) out of range.")
		}
		order.PutUint16(raw[2*i:], uint16(n))
	}
	return request(t, fd, setSize, 0, raw)
}
