package ssl

import (
	"cmp"
	"crypto/aes"
	"crypto/cipher"
	"crypto/pbkdf2"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/pem"
	"fmt"
	"net"
	"strings"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// certificate is one link of a peer's chain.
//
//py:type certificateType _ssl.Certificate
type certificate struct {
	object.Header
	parsed *x509.Certificate
}

func listChain(t *object.Thread, chain []*x509.Certificate) *object.List {
	if chain == nil {
		return nil
	}
	items := make([]object.Value, len(chain))
	for i, parsed := range chain {
		c := object.New[certificate](t, certificateType)
		c.parsed, items[i] = parsed, c.Value()
	}
	return t.ListOf(items)
}

// encode returns the certificate as PEM text or DER bytes.
//
//py:def Certificate.public_bytes(format=1)
func (c *certificate) encode(t *object.Thread, format int) (object.Value, error) {
	switch format {
	case 1:
		return t.CopyStr(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: c.parsed.Raw})).Value(), nil
	case 2:
		return t.CopyBytes(c.parsed.Raw).Value(), nil
	}
	return object.Value{}, t.Raise(object.ValueError, "Unsupported format")
}

// info returns the certificate's fields, as getpeercert does.
//
//py:def Certificate.get_info()
func (c *certificate) info(t *object.Thread) object.Value { return describe(t, c.parsed) }

func describeName(t *object.Thread, der []byte) object.Value {
	var name pkix.RDNSequence
	_, _ = asn1.Unmarshal(der, &name) // the certificate has been parsed already
	var groups []object.Value
	for _, group := range name {
		var pairs []object.Value
		for _, field := range group {
			pairs = append(pairs, t.NewPair(t.NewStr(longName(field.Type)).Value(), t.DecodeFS(fmt.Sprint(field.Value)).Value()))
		}
		groups = append(groups, t.TupleOf(pairs).Value())
	}
	return t.TupleOf(groups).Value()
}

func formatIP(ip net.IP) string {
	if len(ip) != net.IPv6len {
		return ip.String()
	}
	groups := make([]string, 8)
	for i := range groups {
		groups[i] = fmt.Sprintf("%X", int(ip[2*i])<<8|int(ip[2*i+1]))
	}
	return strings.Join(groups, ":")
}

func describe(t *object.Thread, c *x509.Certificate) object.Value {
	const timeLayout = "Jan _2 15:04:05 2006 GMT"
	d := t.NewDict()
	set := func(key string, v object.Value) { d.SetStr(t, t.Intern(key), v) }
	set("subject", describeName(t, c.RawSubject))
	set("issuer", describeName(t, c.RawIssuer))
	set("version", object.Int(c.Version))
	set("serialNumber", t.NewStr(cmp.Or(fmt.Sprintf("%X", c.SerialNumber.Bytes()), "00")).Value())
	set("notBefore", t.NewStr(c.NotBefore.UTC().Format(timeLayout)).Value())
	set("notAfter", t.NewStr(c.NotAfter.UTC().Format(timeLayout)).Value())
	var names []object.Value
	add := func(kind string, texts ...string) {
		for _, text := range texts {
			names = append(names, t.NewPair(t.NewStr(kind).Value(), t.DecodeFS(text).Value()))
		}
	}
	add("DNS", c.DNSNames...)
	add("email", c.EmailAddresses...)
	for _, uri := range c.URIs {
		add("URI", uri.String())
	}
	for _, ip := range c.IPAddresses {
		add("IP Address", formatIP(ip))
	}
	if names != nil {
		set("subjectAltName", t.TupleOf(names).Value())
	}
	for i, urls := range [...][]string{c.OCSPServer, c.IssuingCertificateURL, c.CRLDistributionPoints} {
		if len(urls) > 0 {
			set([...]string{"OCSP", "caIssuers", "crlDistributionPoints"}[i], t.TupleOf(strs(t, urls)).Value())
		}
	}
	return d.Value()
}

func strs(t *object.Thread, texts []string) (values []object.Value) {
	for _, text := range texts {
		values = append(values, t.DecodeFS(text).Value())
	}
	return values
}

// parsePEM returns the certificates in a text, without those that Go refuses.
func parsePEM(text []byte) (all []*x509.Certificate) {
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		if c, err := x509.ParseCertificate(block.Bytes); err == nil {
			all = append(all, c)
		}
	}
	return all
}

func readFile(t *object.Thread, path object.Value, label string) ([]byte, error) {
	var name oscall.Name
	if !oscall.IsPath(t, path) {
		return nil, t.Raise(object.TypeError, "%s should be a valid filesystem path", label)
	} else if err := name.FromPython(t, path); err != nil {
		return nil, err
	}
	data, err := host.ReadFile(t.Interp.Host, string(name))
	return data, oscall.Error(t, err)
}

//py:def _test_decode_cert(path, /)
func describeFile(t *object.Thread, path object.Value) (object.Value, error) {
	text, err := readFile(t, path, "path")
	if all := parsePEM(text); len(all) > 0 {
		return describe(t, all[0]), nil
	}
	return object.Value{}, cmp.Or(err, fail(t, errorProtocol, "Error decoding PEM-encoded file"))
}

// decryptKey opens a PKCS #8 key that is under PBKDF2 and AES-CBC, as OpenSSL
// writes them. It returns nil for a wrong password, or another scheme.
func decryptKey(der []byte, password string) []byte {
	var file struct {
		Scheme struct {
			ID    asn1.ObjectIdentifier
			Parts struct {
				Derivation struct {
					ID       asn1.ObjectIdentifier
					Settings struct {
						Salt   []byte
						Rounds int
						Length int                      `asn1:"optional"`
						Hash   pkix.AlgorithmIdentifier `asn1:"optional"`
					}
				}
				Cipher struct {
					ID asn1.ObjectIdentifier
					IV []byte
				}
			}
		}
		Data []byte
	}
	_, err := asn1.Unmarshal(der, &file)
	settings, mode, data := file.Scheme.Parts.Derivation.Settings, file.Scheme.Parts.Cipher, file.Data
	size := map[string]int{"2": 16, "22": 24, "42": 32}[strings.TrimPrefix(mode.ID.String(), "2.16.840.1.101.3.4.1.")]
	const maxRounds = 10_000_000
	if err != nil || size == 0 || settings.Rounds > maxRounds || len(mode.IV) != aes.BlockSize || len(data) == 0 || len(data)%aes.BlockSize != 0 {
		return nil
	}
	hash := sha1.New
	if settings.Hash.Algorithm.String() == "1.2.840.113549.2.9" {
		hash = sha256.New
	}
	key, _ := pbkdf2.Key(hash, password, settings.Salt, settings.Rounds, size)
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil
	}
	cipher.NewCBCDecrypter(block, mode.IV).CryptBlocks(data, data)
	return data[:max(len(data)-int(data[len(data)-1]), 0)]
}
