package hashes

import (
	"math"
	"slices"

	"github.com/pitu/pitu/internal/blake2"
	"github.com/pitu/pitu/internal/object"
)

// initBlake2 fills the hashes of BLAKE2.
//
//py:module Blake2Module _blake2
func initBlake2(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, Blake2bType, Blake2sType)
	for i, prefix := range [...]string{"BLAKE2B_", "BLAKE2S_"} {
		m.Set(t, prefix+"SALT_SIZE", object.Int(16>>i))
		m.Set(t, prefix+"PERSON_SIZE", object.Int(16>>i))
		m.Set(t, prefix+"MAX_KEY_SIZE", object.Int(64>>i))
		m.Set(t, prefix+"MAX_DIGEST_SIZE", object.Int(64>>i))
	}
	return nil
}

//py:const blake2b.MAX_KEY_SIZE
//py:const blake2b.MAX_DIGEST_SIZE
func blake2bSize(*object.Thread) int { return 64 }

//py:const blake2s.MAX_KEY_SIZE
//py:const blake2s.MAX_DIGEST_SIZE
func blake2sSize(*object.Thread) int { return 32 }

//py:const blake2b.SALT_SIZE
//py:const blake2b.PERSON_SIZE
func blake2bSaltSize(*object.Thread) int { return 16 }

//py:const blake2s.SALT_SIZE
//py:const blake2s.PERSON_SIZE
func blake2sSaltSize(*object.Thread) int { return 8 }

// unsigned is an argument that fits 64 bits and is not negative.
type unsigned uint64

// FromPython converts the argument.
func (u *unsigned) FromPython(t *object.Thread, v object.Value) error {
	switch n, err := t.ToBig(v); {
	case err != nil:
		return err
	case n.Sign() < 0:
		return t.Raise(object.ValueError, "value must be positive")
	case !n.IsUint64():
		return t.Raise(object.OverflowError, "int too big to convert")
	default:
		*u = unsigned(n.Uint64())
		return nil
	}
}

// newBlake2 returns a BLAKE2 hash with these parameters, which has taken in the data.
//
//py:def blake2b.__new__(data=?, /, *, digest_size=64, key=b'', salt=b'', person=b'', fanout=1, depth=1, leaf_size=0, node_offset=0, node_depth=0, inner_size=0, last_node=False, usedforsecurity=True)
//py:def blake2s.__new__(data=?, /, *, digest_size=32, key=b'', salt=b'', person=b'', fanout=1, depth=1, leaf_size=0, node_offset=0, node_depth=0, inner_size=0, last_node=False, usedforsecurity=True)
func newBlake2(t *object.Thread, cls *object.Type, data object.Value, size int, key, salt, person []byte,
	fanout, depth int, leafSize, nodeOffset unsigned, nodeDepth, innerSize int, lastNode, _ bool,
) (*Hash, error) {
	start, most, maxOffset := blake2.NewB, 64, unsigned(math.MaxUint64)
	if cls == Blake2sType {
		start, most, maxOffset = blake2.NewS, 32, 1<<48-1
	}
	for _, p := range [...]struct {
		complaint        string
		value, low, high int
	}{
		{"digest_size must be between 1 and %d bytes", size, 1, most},
		{"maximum salt length is %d bytes", len(salt), 0, most / 4},
		{"maximum person length is %d bytes", len(person), 0, most / 4},
		{"fanout must be between 0 and %d", fanout, 0, 255},
		{"depth must be between 1 and %d", depth, 1, 255},
		{"node_depth must be between 0 and %d", nodeDepth, 0, 255},
		{"inner_size must be between 0 and is %d", innerSize, 0, most},
		{"maximum key length is %d bytes", len(key), 0, most},
	} {
		if p.value < p.low || p.value > p.high {
			return nil, t.Raise(object.ValueError, p.complaint, p.high)
		}
	}
	if leafSize > math.MaxUint32 {
		return nil, t.Raise(object.OverflowError, "leaf_size is too large")
	}
	if nodeOffset > maxOffset {
		return nil, t.Raise(object.OverflowError, "node_offset is too large")
	}
	return newHash(t, cls, cls.ShortName(), start(blake2.Params{
		Size: size, Key: slices.Clone(key), Salt: slices.Clone(salt), Person: slices.Clone(person),
		Fanout: byte(fanout), Depth: byte(depth), NodeDepth: byte(nodeDepth), InnerSize: byte(innerSize),
		LeafSize: uint32(leafSize), NodeOffset: uint64(nodeOffset), LastNode: lastNode,
	}), data)
}
