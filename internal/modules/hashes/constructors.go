package hashes

import "github.com/pitu/pitu/internal/object"

// The hashes of MD5.
//
//py:module MD5Module _md5

// The hashes of SHA-1.
//
//py:module SHA1Module _sha1

// The hashes of SHA-2.
//
//py:module SHA2Module _sha2

// The hashes of SHA-3 and SHAKE.
//
//py:module SHA3Module _sha3

// newMD5 returns a md5 hash that has taken in the bytes.
//
//py:def _hashlib.openssl_md5(string=?, *, usedforsecurity=True)
//py:def _md5.md5(string=?, *, usedforsecurity=True)
func newMD5(t *object.Thread, data object.Value, _ bool) (*Hash, error) {
	return newByName(t, "md5", data, true)
}

// newSHA1 returns a sha1 hash that has taken in the bytes.
//
//py:def _hashlib.openssl_sha1(string=?, *, usedforsecurity=True)
//py:def _sha1.sha1(string=?, *, usedforsecurity=True)
func newSHA1(t *object.Thread, data object.Value, _ bool) (*Hash, error) {
	return newByName(t, "sha1", data, true)
}

// newSHA224 returns a sha224 hash that has taken in the bytes.
//
//py:def _hashlib.openssl_sha224(string=?, *, usedforsecurity=True)
//py:def _sha2.sha224(string=?, *, usedforsecurity=True)
func newSHA224(t *object.Thread, data object.Value, _ bool) (*Hash, error) {
	return newByName(t, "sha224", data, true)
}

// newSHA256 returns a sha256 hash that has taken in the bytes.
//
//py:def _hashlib.openssl_sha256(string=?, *, usedforsecurity=True)
//py:def _sha2.sha256(string=?, *, usedforsecurity=True)
func newSHA256(t *object.Thread, data object.Value, _ bool) (*Hash, error) {
	return newByName(t, "sha256", data, true)
}

// newSHA384 returns a sha384 hash that has taken in the bytes.
//
//py:def _hashlib.openssl_sha384(string=?, *, usedforsecurity=True)
//py:def _sha2.sha384(string=?, *, usedforsecurity=True)
func newSHA384(t *object.Thread, data object.Value, _ bool) (*Hash, error) {
	return newByName(t, "sha384", data, true)
}

// newSHA512 returns a sha512 hash that has taken in the bytes.
//
//py:def _hashlib.openssl_sha512(string=?, *, usedforsecurity=True)
//py:def _sha2.sha512(string=?, *, usedforsecurity=True)
func newSHA512(t *object.Thread, data object.Value, _ bool) (*Hash, error) {
	return newByName(t, "sha512", data, true)
}

// newSHA3x224 returns a sha3_224 hash that has taken in the bytes.
//
//py:def _hashlib.openssl_sha3_224(string=?, *, usedforsecurity=True)
//py:def _sha3.sha3_224(string=?, *, usedforsecurity=True)
func newSHA3x224(t *object.Thread, data object.Value, _ bool) (*Hash, error) {
	return newByName(t, "sha3_224", data, true)
}

// newSHA3x256 returns a sha3_256 hash that has taken in the bytes.
//
//py:def _hashlib.openssl_sha3_256(string=?, *, usedforsecurity=True)
//py:def _sha3.sha3_256(string=?, *, usedforsecurity=True)
func newSHA3x256(t *object.Thread, data object.Value, _ bool) (*Hash, error) {
	return newByName(t, "sha3_256", data, true)
}

// newSHA3x384 returns a sha3_384 hash that has taken in the bytes.
//
//py:def _hashlib.openssl_sha3_384(string=?, *, usedforsecurity=True)
//py:def _sha3.sha3_384(string=?, *, usedforsecurity=True)
func newSHA3x384(t *object.Thread, data object.Value, _ bool) (*Hash, error) {
	return newByName(t, "sha3_384", data, true)
}

// newSHA3x512 returns a sha3_512 hash that has taken in the bytes.
//
//py:def _hashlib.openssl_sha3_512(string=?, *, usedforsecurity=True)
//py:def _sha3.sha3_512(string=?, *, usedforsecurity=True)
func newSHA3x512(t *object.Thread, data object.Value, _ bool) (*Hash, error) {
	return newByName(t, "sha3_512", data, true)
}

// newSHAKE128 returns a shake_128 hash that has taken in the bytes.
//
//py:def _hashlib.openssl_shake_128(string=?, *, usedforsecurity=True)
//py:def _sha3.shake_128(string=?, *, usedforsecurity=True)
func newSHAKE128(t *object.Thread, data object.Value, _ bool) (*Hash, error) {
	return newByName(t, "shake_128", data, true)
}

// newSHAKE256 returns a shake_256 hash that has taken in the bytes.
//
//py:def _hashlib.openssl_shake_256(string=?, *, usedforsecurity=True)
//py:def _sha3.shake_256(string=?, *, usedforsecurity=True)
func newSHAKE256(t *object.Thread, data object.Value, _ bool) (*Hash, error) {
	return newByName(t, "shake_256", data, true)
}
