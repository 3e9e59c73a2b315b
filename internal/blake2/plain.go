package blake2

import (
	"encoding"
	"hash"

	"golang.org/x/crypto/blake2b"
)

// plainB is BLAKE2b with no parameter but its size, which x/crypto does with vector instructions.
type plainB struct{ hash.Hash }

func newPlainB(size int) plainB {
	h, _ := blake2b.New(size, nil) // the size is in range
	return plainB{h}
}

func (p *Params) isPlain() bool {
	return len(p.Key)+len(p.Salt)+len(p.Person) == 0 && p.Fanout == 1 && p.Depth == 1 && !p.LastNode &&
		p.NodeDepth|p.InnerSize == 0 && p.LeafSize == 0 && p.NodeOffset == 0
}

// Clone implements [hash.Cloner].
func (h plainB) Clone() (hash.Cloner, error) {
	clone := newPlainB(h.Size())
	state, err := h.Hash.(encoding.BinaryMarshaler).MarshalBinary()
	if err != nil {
		return nil, err
	}
	return clone, clone.Hash.(encoding.BinaryUnmarshaler).UnmarshalBinary(state)
}
