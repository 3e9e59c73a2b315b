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
func NewB(p Params) hash.Hash { return start[uint64](p) }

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

// halfMix is half of the function G, which rotates by other amounts in each variant.
func halfMix[W word](a, b, c, d, m W, turnD, turnB int) (W, W, W, W) {
	a += b + m
	d = rotate(d^a, turnD)
	c += d
	return a, rotate(b^c, turnB), c, d
}

func rotate[W word](x W, by int) W {
	if uint64(^W(0))>>32 == 0 {
		return W(bits.RotateLeft32(uint32(x), -by))
	}
	return W(bits.RotateLeft64(uint64(x), -by))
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
	rounds, turns := 12, [4]int{32, 24, 16, 63}
	if wordSize[W]() == 4 {
		rounds, turns = 10, [4]int{16, 12, 8, 7}
		v[13] ^= W(d.count >> 32)
	}
	if final {
		if v[14] = ^v[14]; d.params.LastNode {
			v[15] = ^v[15]
		}
	}
	for round := range rounds {
		order := schedule[round%10]
		for i := range 8 { // four columns, then four diagonals
			slant := i >> 2
			ia, ib, ic, id := i&3, 4+(i+slant)&3, 8+(i+2*slant)&3, 12+(i+3*slant)&3
			a, b, c, e := halfMix(v[ia], v[ib], v[ic], v[id], m[order>>60], turns[0], turns[1])
			v[ia], v[ib], v[ic], v[id] = halfMix(a, b, c, e, m[order>>56&15], turns[2], turns[3])
			order <<= 8
		}
	}
	for i := range d.state {
		d.state[i] ^= v[i] ^ v[i+8]
	}
}
