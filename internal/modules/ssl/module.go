// Package ssl is module _ssl, on crypto/tls. It offers what the Lib's ssl expects
// of OpenSSL, as far as Go's library has a counterpart.
package ssl

import (
	"runtime"
	"strings"

	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

//py:type errorType ssl.SSLError base=object.OSError subclass

// The numbers of the SSL_ERROR constants.
const (
	errorProtocol   = 1
	errorWantRead   = 2
	errorWantWrite  = 3
	errorSystem     = 5
	errorZeroReturn = 6
	errorEOF        = 8
)

type state struct {
	classes      [errorEOF + 1]*object.Type // by error number
	verification *object.Type
}

// setUp speaks TLS for the module ssl.
//
//py:module Module _ssl
func setUp(t *object.Thread, m *object.Module) (err error) {
	s := object.State[state](t)
	s.classes[errorProtocol] = errorType
	for number, name := range [...]string{errorWantRead: "WantRead", errorWantWrite: "WantWrite", errorSystem: "Syscall", errorZeroReturn: "ZeroReturn", errorEOF: "EOF"} {
		if name != "" && s.classes[number] == nil && err == nil {
			s.classes[number], err = t.NewClass("ssl.SSL"+name+"Error", nil, errorType)
		}
		if s.classes[number] != nil {
			m.AddTypes(t, s.classes[number])
		}
	}
	if s.verification == nil && err == nil {
		s.verification, err = t.NewClass("ssl.SSLCertVerificationError", nil, errorType, object.ValueError)
	}
	if err != nil {
		return err
	}
	m.AddTypes(t, s.verification, contextType, connectionType, bioType, sessionType, certificateType)
	oscall.AddNumbers(t, m, `
		SSL_ERROR_SSL 1 SSL_ERROR_WANT_READ 2 SSL_ERROR_WANT_WRITE 3 SSL_ERROR_WANT_X509_LOOKUP 4 SSL_ERROR_SYSCALL 5
		SSL_ERROR_ZERO_RETURN 6 SSL_ERROR_WANT_CONNECT 7 SSL_ERROR_EOF 8 SSL_ERROR_INVALID_ERROR_CODE 10
		CERT_NONE 0 CERT_OPTIONAL 1 CERT_REQUIRED 2 ENCODING_PEM 1 ENCODING_DER 2 HOSTFLAG_NEVER_CHECK_SUBJECT 32
		VERIFY_DEFAULT 0 VERIFY_CRL_CHECK_LEAF 4 VERIFY_CRL_CHECK_CHAIN 12 VERIFY_X509_STRICT 32
		VERIFY_ALLOW_PROXY_CERTS 64 VERIFY_X509_TRUSTED_FIRST 0x8000 VERIFY_X509_PARTIAL_CHAIN 0x80000
		PROTOCOL_SSLv23 2 PROTOCOL_TLS 2 PROTOCOL_TLSv1 3 PROTOCOL_TLSv1_1 4 PROTOCOL_TLSv1_2 5
		PROTOCOL_TLS_CLIENT 16 PROTOCOL_TLS_SERVER 17
		PROTO_MINIMUM_SUPPORTED -2 PROTO_MAXIMUM_SUPPORTED -1 PROTO_SSLv3 0x300 PROTO_TLSv1 0x301
		PROTO_TLSv1_1 0x302 PROTO_TLSv1_2 0x303 PROTO_TLSv1_3 0x304
		OP_ALL 0x80000050 OP_NO_SSLv2 0 OP_NO_SSLv3 0x2000000 OP_NO_TLSv1 0x4000000 OP_NO_TLSv1_1 0x10000000
		OP_NO_TLSv1_2 0x8000000 OP_NO_TLSv1_3 0x20000000 OP_CIPHER_SERVER_PREFERENCE 0x400000 OP_SINGLE_DH_USE 0
		OP_SINGLE_ECDH_USE 0 OP_NO_TICKET 0x4000 OP_NO_COMPRESSION 0x20000 OP_ENABLE_MIDDLEBOX_COMPAT 0x100000
		OP_NO_RENEGOTIATION 0x40000000 OP_IGNORE_UNEXPECTED_EOF 0x80 OP_LEGACY_SERVER_CONNECT 4
		ALERT_DESCRIPTION_CLOSE_NOTIFY 0 ALERT_DESCRIPTION_HANDSHAKE_FAILURE 40 ALERT_DESCRIPTION_BAD_CERTIFICATE 42
		ALERT_DESCRIPTION_UNKNOWN_CA 48 ALERT_DESCRIPTION_ACCESS_DENIED 49 ALERT_DESCRIPTION_PROTOCOL_VERSION 70
		ALERT_DESCRIPTION_INTERNAL_ERROR 80 ALERT_DESCRIPTION_UNRECOGNIZED_NAME 112
		OPENSSL_VERSION_NUMBER 0x30000000`)
	for name := range strings.FieldsSeq("SNI ECDH ALPN TLS_UNIQUE TLSv1 TLSv1_1 TLSv1_2 TLSv1_3 -NPN -PSK -SSLv2 -SSLv3") {
		name, lacking := strings.CutPrefix(name, "-")
		m.Set(t, "HAS_"+name, object.Bool(!lacking))
	}
	// Packages look for the word and the number to learn which interface they have.
	m.SetStr(t, "OPENSSL_VERSION", "OpenSSL 3.0.0 interface on crypto/tls of "+runtime.Version())
	zero := object.Int(0)
	version := t.NewTuple(object.Int(3), zero, zero, zero, zero).Value()
	m.Set(t, "OPENSSL_VERSION_INFO", version)
	m.Set(t, "_OPENSSL_API_VERSION", version)
	m.SetStr(t, "_DEFAULT_CIPHERS", "DEFAULT")
	return nil
}

// randomBytes returns n bytes that are fit for keys.
//
//py:def RAND_bytes(n, /)
func randomBytes(t *object.Thread, n int) ([]byte, error) {
	if n < 0 {
		return nil, t.Raise(object.ValueError, "num must be positive")
	}
	if err := t.Reserve(n, 1); err != nil {
		return nil, err
	}
	data := make([]byte, n)
	return data, oscall.Error(t, t.Interp.Host.Random(data))
}

// randomStatus is always true: the system's generator needs no seeding.
//
//py:def RAND_status()
func randomStatus() bool { return true }

// addRandomness does nothing: the system's generator needs no seeding.
//
//py:def RAND_add(string, entropy, /)
func addRandomness(_ object.Value, _ float64) {}

// defaultVerifyPaths names the variables and the usual places that hold trusted certificates.
//
//py:def get_default_verify_paths()
func defaultVerifyPaths(t *object.Thread) *object.Tuple {
	return t.NewTuple(t.Sprintf("SSL_CERT_FILE"), t.Sprintf("/etc/ssl/certs/ca-certificates.crt"), t.Sprintf("SSL_CERT_DIR"), t.Sprintf("/etc/ssl/certs"))
}
