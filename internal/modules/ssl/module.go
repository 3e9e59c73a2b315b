// Package ssl is module _ssl, on crypto/tls. It offers what the Lib's ssl expects
// of OpenSSL, as far as Go's library has a counterpart.
package ssl

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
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

//py:def SSLError.__str__()
func errorText(t *object.Thread, self object.Value) (*object.Str, error) {
	e := object.Cast[object.Exception](self)
	if text := e.Field(object.FieldStrerror); !text.IsNilOrNone() {
		return t.Str(text)
	}
	return t.Str(object.OrNone(e.Args))
}

func raise(t *object.Thread, cls *object.Type, number int, reason, text string) error {
	library, cause := object.None, object.None
	if reason != "" {
		library, cause, text = t.Sprintf("SSL"), t.NewStr(reason).Value(), "[SSL: "+reason+"] "+text
	}
	err := t.RaiseArgs(cls, object.Int(number), t.NewStr(text).Value())
	if e, ok := err.(*object.Exception); ok {
		t.SetOwnAttr(e.Value(), t.Intern("library"), library)
		t.SetOwnAttr(e.Value(), t.Intern("reason"), cause)
	}
	return err
}

func fail(t *object.Thread, number int, text string) error {
	return raise(t, object.State[state](t).classes[number], number, "", text)
}

// refuse returns an SSLError whose reason is the text in OpenSSL's spelling.
func refuse(t *object.Thread, text string) error {
	return raise(t, errorType, errorProtocol, strings.ToUpper(strings.ReplaceAll(text, " ", "_")), text)
}

// distrust is a failure to verify a certificate, with OpenSSL's number and words.
type distrust struct {
	code int
	text string
}

func (d distrust) Error() string { return d.text }

func explainDistrust(err error, chain []*x509.Certificate) distrust {
	last := chain[len(chain)-1]
	selfSigned := string(last.RawIssuer) == string(last.RawSubject)
	invalid, isInvalid := errors.AsType[x509.CertificateInvalidError](err)
	_, unknown := errors.AsType[x509.UnknownAuthorityError](err)
	switch {
	case isInvalid && invalid.Reason == x509.Expired && strings.Contains(invalid.Detail, " is before "):
		return distrust{9, "certificate is not yet valid"}
	case isInvalid && invalid.Reason == x509.Expired:
		return distrust{10, "certificate has expired"}
	case isInvalid && invalid.Reason == x509.IncompatibleUsage:
		return distrust{26, "unsupported certificate purpose"}
	case unknown && selfSigned && len(chain) == 1:
		return distrust{18, "self-signed certificate"}
	case unknown && selfSigned:
		return distrust{19, "self-signed certificate in certificate chain"}
	case unknown:
		return distrust{20, "unable to get local issuer certificate"}
	}
	return distrust{1, strings.TrimPrefix(err.Error(), "x509: ")}
}

// protocolError turns what crypto/tls returned into an SSLError.
func protocolError(t *object.Thread, err error) error {
	if d, ok := errors.AsType[distrust](err); ok {
		err := raise(t, object.State[state](t).verification, errorProtocol, "CERTIFICATE_VERIFY_FAILED", "certificate verify failed: "+d.text)
		if e, ok := err.(*object.Exception); ok {
			t.SetOwnAttr(e.Value(), t.Intern("verify_code"), object.Int(d.code))
			t.SetOwnAttr(e.Value(), t.Intern("verify_message"), t.NewStr(d.text).Value())
		}
		return err
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return refuse(t, "wrong version number")
	}
	if alert, ok := strings.CutPrefix(err.Error(), "remote error: tls: "); ok {
		return refuse(t, "tlsv1 alert "+strings.NewReplacer("certificate authority", "ca", " not supported", "").Replace(alert))
	}
	return raise(t, errorType, errorProtocol, "PROTOCOL_ERROR", strings.TrimPrefix(err.Error(), "tls: "))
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

// identifiers are the object identifiers that have names here, with OpenSSL's numbers.
var identifiers = [...]struct {
	number           int
	short, long, oid string
}{
	{129, "serverAuth", "TLS Web Server Authentication", "1.3.6.1.5.5.7.3.1"},
	{130, "clientAuth", "TLS Web Client Authentication", "1.3.6.1.5.5.7.3.2"},
	{13, "CN", "commonName", "2.5.4.3"},
	{14, "C", "countryName", "2.5.4.6"},
	{15, "L", "localityName", "2.5.4.7"},
	{16, "ST", "stateOrProvinceName", "2.5.4.8"},
	{17, "O", "organizationName", "2.5.4.10"},
	{18, "OU", "organizationalUnitName", "2.5.4.11"},
	{48, "emailAddress", "emailAddress", "1.2.840.113549.1.9.1"},
	{105, "serialNumber", "serialNumber", "2.5.4.5"},
	{391, "DC", "domainComponent", "0.9.2342.19200300.100.1.25"},
	{660, "street", "streetAddress", "2.5.4.9"},
	{661, "postalCode", "postalCode", "2.5.4.17"},
}

// identifierByText returns the number, the names and the digits of an object identifier.
//
//py:def txt2obj(txt, name=False)
func identifierByText(t *object.Thread, text string, byName bool) (*object.Tuple, error) {
	for _, id := range identifiers {
		if text == id.oid || byName && (text == id.short || text == id.long) {
			return t.NewTuple(object.Int(id.number), t.NewStr(id.short).Value(), t.NewStr(id.long).Value(), t.NewStr(id.oid).Value()), nil
		}
	}
	return nil, t.Raise(object.ValueError, "unknown object '%s'", text)
}

// identifierByNumber is txt2obj for a number.
//
//py:def nid2obj(nid, /)
func identifierByNumber(t *object.Thread, number int) (*object.Tuple, error) {
	for _, id := range identifiers {
		if id.number == number {
			return identifierByText(t, id.oid, false)
		}
	}
	return nil, t.Raise(object.ValueError, "unknown NID %d", number)
}

func longName(oid fmt.Stringer) string {
	for _, id := range identifiers {
		if id.oid == oid.String() {
			return id.long
		}
	}
	return oid.String()
}
