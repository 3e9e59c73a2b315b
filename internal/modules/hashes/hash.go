// Package hashes is the modules under hashlib and hmac: _hashlib, _blake2, _md5,
// _sha1, _sha2 and _sha3.
package hashes

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"encoding/hex"
	"hash"
	"strings"

	"github.com/pitu/pitu/internal/blake2"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/strops"
)

type algorithm struct {
	name  string
	start func() hash.Hash
}

var algorithms = [...]algorithm{
	{"md5", md5.New},
	{"sha1", sha1.New},
	{"sha224", sha256.New224},
	{"sha256", sha256.New},
	{"sha384", sha512.New384},
	{"sha512", sha512.New},
	{"sha512_224", sha512.New512_224},
	{"sha512_256", sha512.New512_256},
	{"sha3_224", func() hash.Hash { return sha3.New224() }},
	{"sha3_256", func() hash.Hash { return sha3.New256() }},
	{"sha3_384", func() hash.Hash { return sha3.New384() }},
	{"sha3_512", func() hash.Hash { return sha3.New512() }},
	{"shake_128", func() hash.Hash { return &shake{*sha3.NewSHAKE128()} }},
	{"shake_256", func() hash.Hash { return &shake{*sha3.NewSHAKE256()} }},
	{"blake2b", func() hash.Hash { return blake2.NewB(blake2.Params{Size: 64, Fanout: 1, Depth: 1}) }},
	{"blake2s", func() hash.Hash { return blake2.NewS(blake2.Params{Size: 32, Fanout: 1, Depth: 1}) }},
}

// find returns the algorithm of that name, in Python's or OpenSSL's spelling, or nil.
func find(name string) *algorithm {
	name = strings.ToLower(name)
	for i, a := range algorithms {
		if a.name == name {
			return &algorithms[i]
		}
	}
	plain := strings.NewReplacer("sha2-", "sha", "-", "", "_", "", "/", "", "2b512", "2b", "2s256", "2s")
	for i, a := range algorithms {
		if plain.Replace(a.name) == plain.Replace(name) {
			return &algorithms[i]
		}
	}
	return nil
}

// shake is a hash whose digest has no size of its own.
type shake struct{ sha3.SHAKE }

func (*shake) Size() int                    { return 0 }
func (*shake) Sum(out []byte) []byte        { return out }
func (s shake) Clone() (hash.Cloner, error) { return &s, nil }

// Hash is a digest in the making.
//
//py:type HashType _hashlib.HASH subclass
//py:type XOFType _hashlib.HASHXOF base=HashType
//py:type HMACType _hashlib.HMAC
//py:type Blake2bType _blake2.blake2b
//py:type Blake2sType _blake2.blake2s
type Hash struct {
	object.Header
	name  string
	state hash.Hash
}

// newHash returns a hash that has taken in data, which may be nil.
func newHash(t *object.Thread, cls *object.Type, name string, state hash.Hash, data object.Value) (*Hash, error) {
	h := object.New[Hash](t, cls)
	h.name, h.state = name, state
	t.Charge(256)
	if data.IsNil() {
		return h, nil
	}
	return h, h.update(t, data)
}

// update takes in more bytes.
//
//py:def HASH,HMAC,blake2b,blake2s.update(data, /)
func (h *Hash) update(t *object.Thread, v object.Value) error {
	if v.IsInstance(object.StrType) {
		return t.Raise(object.TypeError, "Strings must be encoded before hashing")
	}
	if !t.IsBytesLike(v) {
		return t.Raise(object.TypeError, "object supporting the buffer API required")
	}
	data, err := t.BytesLike(v)
	if err != nil {
		return err
	}
	return absorb(t, h.state, data)
}

// bytesPerStep is about how much a hash takes in, or gives out, in the time of a step.
const bytesPerStep = 16

func absorb(t *object.Thread, h hash.Hash, data []byte) error {
	return t.InPieces(data, bytesPerStep, func(piece []byte) { h.Write(piece) })
}

// digest returns the digest of all that was taken in.
//
//py:def HASH,HMAC,blake2b,blake2s.digest()
func (h *Hash) digest() []byte { return h.state.Sum(nil) }

// hexDigest returns the digest in hexadecimal.
//
//py:def HASH,HMAC,blake2b,blake2s.hexdigest()
func (h *Hash) hexDigest() string { return strops.Hex(h.digest(), "", 0) }

// squeeze returns a digest of that many bytes.
//
//py:def HASHXOF.digest(length)
func (h *Hash) squeeze(t *object.Thread, length int) ([]byte, error) {
	if length < 0 || length >= 1<<29 {
		return nil, t.Raise(object.ValueError, "length is out of range")
	}
	if err := t.Reserve(length, 1); err != nil {
		return nil, err
	}
	state, out := *h.state.(*shake), make([]byte, length)
	return out, t.InPieces(out, bytesPerStep, func(piece []byte) { state.Read(piece) })
}

// hexSqueeze returns a digest of that many bytes, in hexadecimal.
//
//py:def HASHXOF.hexdigest(length)
func (h *Hash) hexSqueeze(t *object.Thread, length int) (string, error) {
	out, err := h.squeeze(t, length)
	if err != nil {
		return "", err
	}
	return hex.EncodeToString(out), nil
}

// clone returns a copy that goes on by itself.
//
//py:def HASH,HMAC,blake2b,blake2s.copy()
func (h *Hash) clone(t *object.Thread) (*Hash, error) {
	state, err := h.state.(hash.Cloner).Clone()
	if err != nil {
		return nil, t.Raise(object.ValueError, "%s", err)
	}
	return newHash(t, h.Type(), h.name, state, object.Value{})
}

//py:get HASH,HMAC,blake2b,blake2s.name
func (h *Hash) getName() string { return h.name }

//py:get HASH,HMAC,blake2b,blake2s.digest_size
func (h *Hash) digestSize() int { return h.state.Size() }

//py:get HASH,HMAC,blake2b,blake2s.block_size
func (h *Hash) blockSize() int { return h.state.BlockSize() }

//py:def HASH.__repr__()
func (h *Hash) repr(t *object.Thread) object.Value {
	return t.Sprintf("<%s %s object @ %#x>", h.name, h.Type().Name, h.Value().ID())
}

//py:def HMAC.__repr__()
func (h *Hash) keyedRepr(t *object.Thread) object.Value {
	return t.Sprintf("<%s HMAC object @ %#x>", strings.TrimPrefix(h.name, "hmac-"), h.Value().ID())
}
