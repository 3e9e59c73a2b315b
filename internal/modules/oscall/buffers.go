package oscall

import "github.com/pitu/pitu/internal/object"

// Gather joins the bytes-like objects of an iterable.
func Gather(t *object.Thread, buffers object.Value) (all []byte, err error) {
	err = t.Iterate(buffers, func(item object.Value) error {
		data, err := t.BytesLike(item)
		if err == nil {
			err = t.Reserve(len(all)+len(data), 0)
		}
		all = append(all, data...)
		return err
	})
	return all, err
}

// Buffers is memory to be filled in turn.
type Buffers [][]byte

// WritableBuffers returns the memory of each object of an iterable.
func WritableBuffers(t *object.Thread, buffers object.Value) (all Buffers, err error) {
	err = t.Iterate(buffers, func(item object.Value) error {
		data, ok, err := t.WritableBytes(item)
		if all = append(all, data); !ok && err == nil {
			return t.Raise(object.TypeError, "a read-write bytes-like object is required, not '%s'", item.TypeName())
		}
		return err
	})
	return all, err
}

// Size returns how many bytes they hold.
func (b Buffers) Size() (n int) {
	for _, buffer := range b {
		n += len(buffer)
	}
	return n
}

// Scatter fills them from data, and returns how many bytes that took.
func (b Buffers) Scatter(data string) (n int) {
	for _, buffer := range b {
		n += copy(buffer, data[n:])
	}
	return n
}
