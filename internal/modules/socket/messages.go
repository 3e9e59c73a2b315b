package socket

import (
	"encoding/binary"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// A control message starts with its length, its level and its type.
const controlHeader = 16

// controlLength returns the length of a control message with so much data.
//
//py:def CMSG_LEN(length, /)
func controlLength(t *object.Thread, n int) (int, error) {
	if n < 0 || n > 1<<31-1-controlHeader {
		return 0, t.Raise(object.OverflowError, "CMSG_LEN() argument out of range")
	}
	return controlHeader + n, nil
}

// controlSpace returns the room that a control message with so much data takes.
//
//py:def CMSG_SPACE(length, /)
func controlSpace(t *object.Thread, n int) (int, error) {
	if n < 0 {
		return controlLength(t, n)
	}
	return controlLength(t, (n+7)&^7)
}

func packControl(t *object.Thread, messages object.Value) (control []byte, err error) {
	if messages.IsNil() {
		return nil, nil
	}
	err = t.Iterate(messages, func(message object.Value) error {
		var level, kind oscall.Int
		parts, err := t.Collect(message)
		if err != nil || len(parts) != 3 || level.FromPython(t, parts[0]) != nil || kind.FromPython(t, parts[1]) != nil {
			return t.Raise(object.TypeError, "sendmsg() ancillary data items must be (level, type, data)")
		}
		data, err := t.BytesLike(parts[2])
		control = binary.NativeEndian.AppendUint64(append(control, make([]byte, -len(control)&7)...), uint64(controlHeader+len(data)))
		control = append(binary.NativeEndian.AppendUint32(binary.NativeEndian.AppendUint32(control, uint32(level)), uint32(kind)), data...)
		return err
	})
	return control, err
}

func unpackControl(t *object.Thread, control []byte) object.Value {
	var messages []object.Value
	for len(control) >= controlHeader {
		end := min(max(int(binary.NativeEndian.Uint64(control)), controlHeader), len(control))
		level, kind := int32(binary.NativeEndian.Uint32(control[8:])), int32(binary.NativeEndian.Uint32(control[12:]))
		messages = append(messages, t.NewTuple(object.Int(level), object.Int(kind), t.CopyBytes(control[controlHeader:end]).Value()).Value())
		control = control[min((end+7)&^7, len(control)):]
	}
	return t.ListOf(messages).Value()
}

// sendMessage sends several buffers as one message, with control messages, and returns how many bytes.
//
//py:def socket.sendmsg(buffers, ancdata=?, flags=0, address=None, /)
func (s *Socket) sendMessage(t *object.Thread, buffers, messages object.Value, flags int, address object.Value) (n int, err error) {
	var to host.Address
	var control []byte
	data, err := oscall.Gather(t, buffers)
	if err == nil {
		control, err = packControl(t, messages)
	}
	if err == nil && !address.IsNone() {
		to, err = parseAddress(t, "sendmsg", s.family, address)
	}
	if err != nil {
		return 0, err
	} else if len(control) == 0 || oscall.Kernel(t) == nil {
		return s.sendOnce(t, data, flags, to, s.Deadline())
	}
	err = s.persist(t, host.PollOut, flags, s.Deadline(), func() (err error) {
		n, err = oscall.Kernel(t).SendMessage(s.fd, data, control, flags, to)
		return err
	})
	return n, err
}

// receiveMessage returns up to so many bytes, the control messages, the flags and the sender.
//
//py:def socket.recvmsg(bufsize, ancbufsize=0, flags=0, /)
func (s *Socket) receiveMessage(t *object.Thread, size, controlSize, flags int) (*object.Tuple, error) {
	if size < 0 || controlSize < 0 {
		return nil, t.Raise(object.ValueError, "negative buffer size in recvmsg()")
	} else if oscall.Kernel(t) == nil {
		return nil, oscall.Error(t, host.ENOSYS)
	} else if err := t.Reserve(max(size, controlSize), 2); err != nil {
		return nil, err
	}
	data, control := make([]byte, size), make([]byte, controlSize)
	var from host.Address
	var result int
	err := s.persist(t, host.PollIn, flags, s.Deadline(), func() (err error) {
		size, controlSize, result, from, err = oscall.Kernel(t).ReceiveMessage(s.fd, data, control, flags)
		return err
	})
	if err != nil {
		return nil, err
	}
	return t.NewTuple(t.CopyBytes(data[:min(size, len(data))]).Value(), unpackControl(t, control[:controlSize]), object.Int(result), addressValue(t, from)), nil
}

// receiveMessageInto is recvmsg into several buffers, and returns the count in place of the bytes.
//
//py:def socket.recvmsg_into(buffers, ancbufsize=0, flags=0, /)
func (s *Socket) receiveMessageInto(t *object.Thread, buffers object.Value, controlSize, flags int) (*object.Tuple, error) {
	targets, err := oscall.WritableBuffers(t, buffers)
	if err != nil {
		return nil, err
	}
	result, err := s.receiveMessage(t, targets.Size(), controlSize, flags)
	if err == nil {
		result.Items[0] = object.Int(targets.Scatter(object.Cast[object.Bytes](result.Items[0]).String()))
	}
	return result, err
}
