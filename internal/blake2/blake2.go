// Package blake2 is the BLAKE2b and BLAKE2s hashes of RFC 7693, with the salt, the
// personalisation and the tree parameters that Python offers and x/crypto does not.
package blake2

import (
	"encoding/binary"
	"hash"
	"math/bits"
)

// Params is the parameter block. Its fields must be in range.
type Params struct {
	Size                                int
	Key, Salt, Person                   []byte
	Fanout, Depth, NodeDepth, InnerSize byte
	LeafSize                            uint32
	NodeOffset                          uint64
	LastNode                            bool
}

// NewB returns a BLAKE2b hash.
func NewB(p Params) hash.Hash {
	if p.isPlain() {
		return newPlainB(p.Size)
	}
	return start[uint64](p)
}

// NewS returns a BLAKE2s hash.
func NewS(p Params) hash.Hash { return start[uint32](p) }

type word interface{ uint32 | uint64 }

func wordSize[W word]() int { return 4 + 4*int(uint64(^W(0))>>63) }

// initial is SHA-512's first state. Its upper halves are SHA-256's, which BLAKE2s uses.
var initial = [8]uint64{
	0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
	0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
}

func initialWord[W word](i int) W { return W(initial[i] >> (64 - 8*wordSize[W]())) }

// schedule gives the order of the message words in each round, a hexadecimal digit each.
var schedule = [10]uint64{
	0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194, 0x7931dcbe265a40f8, 0x905724afe1bc683d,
	0x2c6a0b834d75fe19, 0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5, 0xa2847615fb9e3cd0,
}

type digest[W word] struct {
	params Params
	state  [8]W
	count  uint64
	block  [128]byte
	held   int
}

func start[W word](p Params) *digest[W] {
	d := &digest[W]{params: p}
	d.Reset()
	return d
}

func load[W word](b []byte, i int) W {
	if wordSize[W]() == 4 {
		return W(binary.LittleEndian.Uint32(b[4*i:]))
	}
	return W(binary.LittleEndian.Uint64(b[8*i:]))
}

// Reset implements [hash.Hash].
func (d *digest[W]) Reset() {
	p, size := d.params, wordSize[W]()
	block := [64]byte{byte(p.Size), byte(len(p.Key)), p.Fanout, p.Depth}
	binary.LittleEndian.PutUint32(block[4:], p.LeafSize)
	binary.LittleEndian.PutUint64(block[8:], p.NodeOffset)
	block[12+size/2], block[13+size/2] = p.NodeDepth, p.InnerSize
	copy(block[4*size:], p.Salt)
	copy(block[6*size:], p.Person)
	*d = digest[W]{params: p}
	for i := range d.state {
		d.state[i] = initialWord[W](i) ^ load[W](block[:], i)
	}
	if copy(d.block[:], p.Key) > 0 {
		d.held = d.BlockSize()
	}
}

// Size implements [hash.Hash].
func (d *digest[W]) Size() int { return d.params.Size }

// BlockSize implements [hash.Hash].
func (d *digest[W]) BlockSize() int { return 16 * wordSize[W]() }

// Clone implements [hash.Cloner].
func (d digest[W]) Clone() (hash.Cloner, error) { return &d, nil }

// Write holds a full block back, since the last one is compressed differently.
func (d *digest[W]) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		if d.held == d.BlockSize() {
			d.compress(false)
		}
		n := copy(d.block[d.held:d.BlockSize()], rest)
		d.held, rest = d.held+n, rest[n:]
	}
	return len(data), nil
}

// Sum implements [hash.Hash].
func (d digest[W]) Sum(out []byte) []byte {
	clear(d.block[d.held:])
	d.compress(true)
	for i, size := 0, wordSize[W](); i < d.Size(); i++ {
		out = append(out, byte(d.state[i/size]>>(8*(i%size))))
	}
	return out
}

// mix is the function G, which rotates by other amounts in each variant.
func mix[W word](a, b, c, d, x, y W) (W, W, W, W) {
	a += b + x
	d = rotate(d^a, 32, 16)
	c += d
	b = rotate(b^c, 24, 12)
	a += b + y
	d = rotate(d^a, 16, 8)
	c += d
	return a, rotate(b^c, 63, 7), c, d
}

func rotate[W word](x W, ofB, ofS int) W {
	if uint64(^W(0))>>32 == 0 {
		return W(bits.RotateLeft32(uint32(x), -ofS))
	}
	return W(bits.RotateLeft64(uint64(x), -ofB))
}

func (d *digest[W]) compress(final bool) {
	var v, m [16]W
	for i := range m {
		m[i] = load[W](d.block[:], i)
	}
	for i, x := range d.state {
		v[i], v[i+8] = x, initialWord[W](i)
	}
	d.count, d.held = d.count+uint64(d.held), 0
	v[12] ^= W(d.count)
	rounds := 12
	if wordSize[W]() == 4 {
		rounds = 10
		v[13] ^= W(d.count >> 32)
	}
	if final {
		if v[14] = ^v[14]; d.params.LastNode {
			v[15] = ^v[15]
		}
	}
	for round := range rounds {
		order := schedule[round%10]
		v[0], v[4], v[8], v[12] = mix(v[0], v[4], v[8], v[12], m[order>>60&15], m[order>>56&15])
		v[1], v[5], v[9], v[13] = mix(v[1], v[5], v[9], v[13], m[order>>52&15], m[order>>48&15])
		v[2], v[6], v[10], v[14] = mix(v[2], v[6], v[10], v[14], m[order>>44&15], m[order>>40&15])
		v[3], v[7], v[11], v[15] = mix(v[3], v[7], v[11], v[15], m[order>>36&15], m[order>>32&15])
		v[0], v[5], v[10], v[15] = mix(v[0], v[5], v[10], v[15], m[order>>28&15], m[order>>24&15])
		v[1], v[6], v[11], v[12] = mix(v[1], v[6], v[11], v[12], m[order>>20&15], m[order>>16&15])
		v[2], v[7], v[8], v[13] = mix(v[2], v[7], v[8], v[13], m[order>>12&15], m[order>>8&15])
		v[3], v[4], v[9], v[14] = mix(v[3], v[4], v[9], v[14], m[order>>4&15], m[order&15])
	}
	for i := range d.state {
		d.state[i] ^= v[i] ^ v[i+8]
	}
}
