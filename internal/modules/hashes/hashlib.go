package hashes

import (
	"crypto/hmac"
	"crypto/subtle"
	"encoding/binary"
	"hash"
	"math"
	"strings"

	"golang.org/x/crypto/scrypt"

	"github.com/pitu/pitu/internal/object"
)

// state is what _hashlib keeps for an interpreter.
type state struct{ unsupported *object.Type }

// initHashlib fills the hashes, keyed hashes and key derivations under hashlib and hmac.
//
//py:module HashlibModule _hashlib
func initHashlib(t *object.Thread, m *object.Module) error {
	names := t.NewListSized(len(algorithms))
	for i, a := range algorithms {
		names.Items[i] = t.NewStr(a.name).Value()
	}
	known, err := t.Call(object.FrozenSetType.Value(), names.Value())
	if s := object.State[state](t); err == nil && s.unsupported == nil {
		s.unsupported, err = t.NewClass("_hashlib.UnsupportedDigestmodError", nil, object.ValueError)
	}
	if err == nil {
		m.Set(t, "openssl_md_meth_names", known)
		m.AddTypes(t, HashType, XOFType, HMACType, object.State[state](t).unsupported)
	}
	return err
}

func unsupported(t *object.Thread, format, name string) error {
	return t.Raise(object.State[state](t).unsupported, format, name)
}

// newByName returns a hash of the algorithm of that name, which has taken in the bytes.
//
//py:def _hashlib.new(name, string=?, *, usedforsecurity=True)
func newByName(t *object.Thread, name string, data object.Value, _ bool) (*Hash, error) {
	a := find(name)
	if a == nil {
		return nil, unsupported(t, "unsupported hash type %s", name)
	}
	cls, state := HashType, a.start()
	if state.Size() == 0 {
		cls = XOFType
	}
	return newHash(t, cls, a.name, state, data)
}

// digestMod is an argument that names an algorithm with a digest of fixed size.
type digestMod struct{ *algorithm }

// FromPython accepts a name or one of the module's constructors.
func (d *digestMod) FromPython(t *object.Thread, v object.Value) error {
	if s, ok := object.AsStr(v); ok {
		d.algorithm = find(s.String())
	} else if f, ok := object.As[object.Builtin](v, object.BuiltinFunctionType); ok && f.Native.Module == "_hashlib" {
		d.algorithm = find(strings.TrimPrefix(f.Native.Name, "openssl_"))
	}
	if d.algorithm == nil || strings.HasPrefix(d.name, "shake") {
		return unsupported(t, "unsupported digestmod %s", t.SafeRepr(v))
	}
	return nil
}

// keyed starts an HMAC. A key that is longer than any block stands for its digest,
// which is made here so that it can be interrupted.
func (d digestMod) keyed(t *object.Thread, key []byte) (hash.Hash, error) {
	if len(key) > 1024 {
		h := d.start()
		if err := absorb(t, h, key); err != nil {
			return nil, err
		}
		key = h.Sum(nil)
	}
	return hmac.New(d.start, key), nil
}

// newHMAC returns a keyed hash that has taken in the message.
//
//py:def _hashlib.hmac_new(key, msg=None, digestmod=?)
func newHMAC(t *object.Thread, key []byte, message object.Value, mod digestMod) (*Hash, error) {
	if mod.algorithm == nil {
		return nil, t.Raise(object.TypeError, "Missing required parameter 'digestmod'.")
	}
	if message.IsNone() {
		message = object.Value{}
	}
	h, err := mod.keyed(t, key)
	if err != nil {
		return nil, err
	}
	return newHash(t, HMACType, "hmac-"+mod.name, h, message)
}

// digestHMAC returns the keyed digest of a message.
//
//py:def _hashlib.hmac_digest(key, msg, digest)
func digestHMAC(t *object.Thread, key, message []byte, mod digestMod) ([]byte, error) {
	h, err := mod.keyed(t, key)
	if err != nil {
		return nil, err
	}
	err = absorb(t, h, message)
	return h.Sum(nil), err
}

// pbkdf2 derives a key from a password by PBKDF2. It has its own loop so that it can be interrupted.
//
//py:def _hashlib.pbkdf2_hmac(hash_name, password, salt, iterations, dklen=None)
func pbkdf2(t *object.Thread, name *object.Str, password, salt []byte, iterations int, length object.Value) ([]byte, error) {
	var mod digestMod
	if err := mod.FromPython(t, name.Value()); err != nil {
		return nil, err
	}
	h, err := mod.keyed(t, password)
	if err != nil {
		return nil, err
	}
	size := h.Size()
	if !length.IsNone() {
		size, err = t.ToInt(length)
	}
	switch {
	case err != nil:
		return nil, err
	case iterations < 1:
		return nil, t.Raise(object.ValueError, "iteration value must be greater than 0.")
	case size < 1:
		return nil, t.Raise(object.ValueError, "key length must be greater than 0.")
	case iterations > math.MaxInt32 || size > math.MaxInt32:
		return nil, t.Raise(object.OverflowError, "iteration value or key length is too great.")
	}
	if err := t.Reserve(size, 1); err != nil {
		return nil, err
	}
	key, link := make([]byte, 0, size), []byte(nil)
	for block := uint32(1); len(key) < size; block++ {
		h.Reset()
		if err := absorb(t, h, salt); err != nil {
			return nil, err
		}
		h.Write(binary.BigEndian.AppendUint32(nil, block))
		link = h.Sum(link[:0])
		start := len(key)
		key = append(key, link[:min(len(link), size-start)]...)
		for i, last := 0, key[start:]; i < iterations; i++ {
			if i > 0 {
				h.Reset()
				h.Write(link)
				link = h.Sum(link[:0])
				subtle.XORBytes(last, last, link)
			}
			if err := t.Step(16); err != nil {
				return nil, err
			}
		}
	}
	return key, nil
}

// deriveScrypt derives a key from a password by scrypt.
//
//py:def _hashlib.scrypt(password, *, salt, n, r, p, maxmem=0, dklen=64)
func deriveScrypt(t *object.Thread, password, salt []byte, n, r, p, maxMemory, size int) ([]byte, error) {
	if maxMemory == 0 {
		maxMemory = 32 << 20
	}
	switch memory := 128 * float64(r) * (float64(n) + float64(p) + 2); {
	case n < 2 || n&(n-1) != 0:
		return nil, t.Raise(object.ValueError, "n must be a power of 2.")
	case maxMemory < 0 || maxMemory > math.MaxInt32:
		return nil, t.Raise(object.ValueError, "maxmem must be positive and smaller than %d", math.MaxInt32)
	case size < 1 || size > math.MaxInt32:
		return nil, t.Raise(object.ValueError, "dklen must be greater than 0 and smaller than %d", math.MaxInt32)
	case r < 1 || p < 1 || memory > float64(maxMemory):
		return nil, t.Raise(object.ValueError, "Invalid parameter combination for n, r, p, maxmem.")
	default:
		if err := t.Reserve(max(int(memory), size), 1); err != nil {
			return nil, err
		}
	}
	// It cannot be interrupted. Each of its r*p blocks is mixed 2n times, and hashed with the salt and for each part of the key.
	steps := float64(r)*float64(p)*(8*float64(n)+float64(len(salt)/8+size/8)) + float64(len(password)/8)
	if err := t.Afford(int(min(steps, math.MaxInt/4))); err != nil {
		return nil, err
	}
	key, err := scrypt.Key(password, salt, n, r, p, size)
	if err != nil {
		return nil, t.Raise(object.ValueError, "%s", err)
	}
	return key, t.Step(0)
}

// compareDigest reports whether a equals b, in a time that does not depend on where they differ.
//
//py:def _hashlib.compare_digest(a, b, /)
func compareDigest(t *object.Thread, a, b object.Value) (object.Value, error) {
	compare, err := t.ImportFrom("_operator", "_compare_digest")
	if err != nil {
		return object.Value{}, err
	}
	return t.Call(compare, a, b)
}

// fipsMode returns 0: no algorithm is barred.
//
//py:def _hashlib.get_fips_mode()
func fipsMode() int { return 0 }
