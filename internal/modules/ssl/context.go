package ssl

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net/netip"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

const (
	protocolAny    = 2
	protocolClient = 16
	protocolServer = 17

	certNone     = 0
	certRequired = 2

	lowestVersion  = -2
	highestVersion = -1

	defaultOptions    = 0x82520050
	optionIgnoreEOF   = 0x80
	verifyRevocation  = 4
	neverCheckSubject = 32
)

// context holds the settings and the certificates that connections share.
//
//py:type contextType _ssl._SSLContext subclass weak
type context struct {
	object.Header
	trust
	protocol      int          //py:field _SSLContext.protocol
	options       int64        //py:field _SSLContext.options
	minVersion    int          //py:field _SSLContext.minimum_version
	maxVersion    int          //py:field _SSLContext.maximum_version
	tickets       int          //py:field _SSLContext.num_tickets
	lateAuth      bool         //py:field _SSLContext.post_handshake_auth
	checkHostname bool         //py:field _SSLContext.check_hostname
	verifyMode    int          //py:field _SSLContext.verify_mode
	verifyFlags   int          //py:field _SSLContext.verify_flags
	hostFlags     int          //py:field _SSLContext._host_flags
	sniCallback   object.Value //py:field _SSLContext.sni_callback

	identities []tls.Certificate
	protocols  []string // for ALPN
	suites     []uint16 // nil for Go's choice
	curves     []tls.CurveID
}

// trust is the certificates that a chain may end in.
type trust struct {
	roots  []*x509.Certificate
	system bool
	pool   *x509.CertPool // of both, once needed
}

//py:def _SSLContext.__new__(protocol, /)
func newContext(t *object.Thread, cls *object.Type, protocol int) (_ *context, err error) {
	c := object.New[context](t, cls)
	c.protocol, c.options, c.verifyFlags, c.tickets = protocol, defaultOptions, 0x8000, 2
	c.minVersion, c.maxVersion = tls.VersionTLS12, highestVersion
	switch protocol {
	case protocolClient:
		c.checkHostname, c.verifyMode = true, certRequired
	case protocolServer:
	case protocolAny, 3, 4, 5:
		if protocol != protocolAny {
			c.minVersion = tls.VersionTLS10 + protocol - 3
			c.maxVersion = c.minVersion
		}
		err = t.Warn(object.DeprecationWarning, 2, "ssl.PROTOCOL_TLS%s is deprecated", [...]string{"", "v1", "v1_1", "v1_2"}[protocol-protocolAny])
	default:
		err = t.Raise(object.ValueError, "invalid or unsupported protocol version %d", protocol)
	}
	return c, err
}

//py:set _SSLContext.options
func (c *context) setOptions(t *object.Thread, options int64) error {
	const versionOptions = 0x3E000000
	added := options &^ c.options
	if options < 0 {
		return t.Raise(object.OverflowError, "can't convert negative int to unsigned")
	}
	if c.options = options; added&versionOptions != 0 {
		return t.Warn(object.DeprecationWarning, 2, "ssl.OP_NO_SSL*/ssl.OP_NO_TLS* options are deprecated")
	}
	return nil
}

func (c *context) setVersion(t *object.Thread, bound *int, version int) error {
	if c.protocol != protocolAny && c.protocol < protocolClient {
		return t.Raise(object.ValueError, "The context's protocol doesn't support modification of highest and lowest version.")
	}
	old := version - (tls.VersionTLS10 - 1)
	if version != lowestVersion && version != highestVersion && (old < 0 || version > tls.VersionTLS13) {
		return t.Raise(object.ValueError, "Unsupported TLS/SSL version 0x%x", version)
	}
	if *bound = version; old >= 0 && version < tls.VersionTLS12 {
		return t.Warn(object.DeprecationWarning, 2, "ssl.TLSVersion.%s is deprecated", [...]string{"SSLv3", "TLSv1", "TLSv1_1"}[old])
	}
	return nil
}

//py:set _SSLContext.minimum_version
func (c *context) setMinVersion(t *object.Thread, version int) error {
	if version == highestVersion {
		version = tls.VersionTLS13
	}
	return c.setVersion(t, &c.minVersion, version)
}

//py:set _SSLContext.maximum_version
func (c *context) setMaxVersion(t *object.Thread, version int) error {
	if version == lowestVersion {
		version = tls.VersionTLS10
	}
	return c.setVersion(t, &c.maxVersion, version)
}

//py:set _SSLContext.num_tickets
func (c *context) setTickets(t *object.Thread, n int) error {
	if n < 0 {
		return t.Raise(object.ValueError, "value must be non-negative")
	} else if c.protocol != protocolServer {
		return t.Raise(object.ValueError, "SSLContext is not a server context.")
	}
	c.tickets = n
	return nil
}

//py:set _SSLContext.post_handshake_auth
func (c *context) setLateAuth(on bool) { c.lateAuth = on }

//py:set _SSLContext.check_hostname
func (c *context) setCheckHostname(on bool) {
	if c.checkHostname = on; on && c.verifyMode == certNone {
		c.verifyMode = certRequired
	}
}

//py:set _SSLContext.verify_mode
func (c *context) setVerifyMode(t *object.Thread, mode int) error {
	if mode < certNone || mode > certRequired {
		return t.Raise(object.ValueError, "invalid value for verify_mode")
	} else if mode == certNone && c.checkHostname {
		return t.Raise(object.ValueError, "Cannot set verify_mode to CERT_NONE when check_hostname is enabled.")
	}
	c.verifyMode = mode
	return nil
}

//py:set _SSLContext.verify_flags
func (c *context) setVerifyFlags(flags int) { c.verifyFlags = flags }

//py:set _SSLContext._host_flags
func (c *context) setHostFlags(flags int) { c.hostFlags = flags }

//py:set _SSLContext.sni_callback
func (c *context) setSNICallback(t *object.Thread, callback object.Value) error {
	if c.protocol == protocolClient {
		return t.Raise(object.ValueError, "sni_callback cannot be set on TLS_CLIENT context")
	} else if !callback.IsNilOrNone() && !t.Callable(callback) {
		return t.Raise(object.TypeError, "not a callable object")
	}
	c.sniCallback = callback
	return nil
}

//py:def _SSLContext._set_alpn_protocols(protos, /)
func (c *context) setProtocols(packed []byte) {
	for c.protocols = nil; len(packed) > 0 && int(packed[0]) < len(packed); packed = packed[1+int(packed[0]):] {
		c.protocols = append(c.protocols, string(packed[1:1+int(packed[0])]))
	}
}

// setCurve names the one curve on which keys are agreed.
//
//py:def _SSLContext.set_ecdh_curve(name, /)
func (c *context) setCurve(t *object.Thread, name oscall.Name) error {
	curve, ok := map[oscall.Name]tls.CurveID{"prime256v1": tls.CurveP256, "secp384r1": tls.CurveP384, "secp521r1": tls.CurveP521, "X25519": tls.X25519}[name]
	if !ok {
		return t.Raise(object.ValueError, "unknown elliptic curve name '%s'", name)
	}
	c.curves = []tls.CurveID{curve}
	return nil
}

// loadIdentity loads this end's chain of certificates and its private key.
//
//py:def _SSLContext.load_cert_chain(certfile, keyfile=None, password=None)
func (c *context) loadIdentity(t *object.Thread, chainFile, keyFile, password object.Value) error {
	chain, err := readFile(t, chainFile, "certfile")
	key := chain
	if err == nil && !keyFile.IsNone() {
		key, err = readFile(t, keyFile, "keyfile")
	}
	if err != nil {
		return err
	}
	for block, rest := pem.Decode(key); block != nil; block, rest = pem.Decode(rest) {
		if block.Type != "ENCRYPTED PRIVATE KEY" {
			continue
		}
		text, err := askPassword(t, password)
		if err != nil {
			return err
		}
		key = pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: decryptKey(block.Bytes, text)})
	}
	identity, err := tls.X509KeyPair(chain, key)
	if err != nil && strings.Contains(err.Error(), "does not match") {
		return refuse(t, "key values mismatch")
	} else if err != nil {
		return fail(t, errorProtocol, "[SSL] PEM lib: "+strings.TrimPrefix(err.Error(), "tls: "))
	}
	// There is one for each kind of key.
	c.identities = append(slices.DeleteFunc(slices.Clone(c.identities), func(old tls.Certificate) bool {
		return old.Leaf.PublicKeyAlgorithm == identity.Leaf.PublicKeyAlgorithm
	}), identity)
	return nil
}

func askPassword(t *object.Thread, password object.Value) (_ string, err error) {
	complaint := "password should be a string or callable"
	if t.Callable(password) {
		complaint = "password callback must return a string"
		if password, err = t.Call(password); err != nil {
			return "", err
		}
	}
	if _, isStr := object.AsStr(password); !isStr && !t.IsBytesLike(password) {
		return "", t.Raise(object.TypeError, "%s", complaint)
	}
	return t.TextOrBytes(password)
}

// add trusts more certificates, and reports whether there were any.
func (tr *trust) add(roots []*x509.Certificate) bool {
	for _, root := range roots {
		if !slices.ContainsFunc(tr.roots, root.Equal) {
			tr.roots, tr.pool = append(tr.roots, root), nil
		}
	}
	return len(roots) > 0
}

func (tr *trust) addFolder(h host.Host, folder string) {
	entries, _ := h.ReadDir(host.Named(folder)) // OpenSSL too accepts a folder that is not there
	for _, entry := range entries {
		// Only the files that are named by their subject's hash count.
		if len(entry.Name) > 9 && entry.Name[8] == '.' && strings.Trim(entry.Name[:8], "0123456789abcdef") == "" {
			text, _ := host.ReadFile(h, folder+"/"+entry.Name)
			tr.add(parsePEM(text))
		}
	}
}

func (tr *trust) certPool() *x509.CertPool {
	if tr.pool != nil {
		return tr.pool
	}
	if tr.pool = x509.NewCertPool(); tr.system {
		if system, err := x509.SystemCertPool(); err == nil {
			tr.pool = system
		}
	}
	for _, root := range tr.roots {
		tr.pool.AddCert(root)
	}
	return tr.pool
}

// loadRoots trusts the certificates in a file, in a folder, or in PEM text or DER bytes.
//
//py:def _SSLContext.load_verify_locations(cafile=None, capath=None, cadata=None)
func (c *context) loadRoots(t *object.Thread, file, folder, data object.Value) error {
	if file.IsNone() && folder.IsNone() && data.IsNone() {
		return t.Raise(object.TypeError, "cafile, capath and cadata cannot be all omitted")
	}
	if text, isText := object.AsStr(data); isText {
		if !c.add(parsePEM([]byte(text.String()))) {
			return fail(t, errorProtocol, "no start line: cadata does not contain a certificate")
		}
	} else if !data.IsNone() {
		der, err := t.CopyBuffer(data)
		if err != nil {
			return t.Raise(object.TypeError, "cadata should be an ASCII string or a bytes-like object")
		}
		if roots, _ := x509.ParseCertificates(der); !c.add(roots) {
			return fail(t, errorProtocol, "not enough data: cadata does not contain a certificate")
		}
	}
	if !file.IsNone() {
		if text, err := readFile(t, file, "cafile"); err != nil {
			return err
		} else if !c.add(parsePEM(text)) {
			return refuse(t, "no certificate or crl found")
		}
	}
	if !folder.IsNone() {
		var name oscall.Name
		if err := name.FromPython(t, folder); err != nil {
			return err
		}
		c.addFolder(t.Interp.Host, string(name))
	}
	return nil
}

// trustSystem trusts the certificates that SSL_CERT_FILE and SSL_CERT_DIR name, or else the system's.
//
//py:def _SSLContext.set_default_verify_paths()
func (c *context) trustSystem(t *object.Thread) {
	h := t.Interp.Host
	file, hasFile := h.Getenv("SSL_CERT_FILE")
	folders, hasFolders := h.Getenv("SSL_CERT_DIR")
	if hasFile {
		text, _ := host.ReadFile(h, file)
		c.add(parsePEM(text))
	}
	for folder := range strings.SplitSeq(folders, ":") {
		c.addFolder(h, folder)
	}
	// Go reads the system's store by itself, so a host that has no files must not get it.
	c.system, c.pool = c.system || !host.IsSandbox(h) && (!hasFile || !hasFolders), nil
}

// authorities lists the authorities that were loaded.
//
//py:def _SSLContext.get_ca_certs(binary_form=False)
func (c *context) authorities(t *object.Thread, binary bool) *object.List {
	var items []object.Value
	for _, root := range c.roots {
		if root.IsCA && binary {
			items = append(items, t.CopyBytes(root.Raw).Value())
		} else if root.IsCA {
			items = append(items, describe(t, root))
		}
	}
	return t.ListOf(items)
}

// countRoots counts the certificates that were loaded.
//
//py:def _SSLContext.cert_store_stats()
func (c *context) countRoots(t *object.Thread) *object.Dict {
	d := t.NewDict()
	d.SetStr(t, t.Intern("x509"), object.Int(len(c.roots)))
	d.SetStr(t, t.Intern("crl"), object.Int(0))
	d.SetStr(t, t.Intern("x509_ca"), object.Int(len(c.authorities(t, true).Items)))
	return d
}

// versions returns the range of TLS versions that the bounds and the options leave.
func (c *context) versions() (low, high uint16) {
	low = 0xFFFF
	for i, option := range [...]int64{0x4000000, 0x10000000, 0x8000000, 0x20000000} {
		if v := tls.VersionTLS10 + i; c.options&option == 0 && v >= c.minVersion && (v <= c.maxVersion || c.maxVersion == highestVersion) {
			low, high = min(low, uint16(v)), uint16(v)
		}
	}
	return low, high
}

// config returns the settings of one handshake, which leaves the verified chain in w.
func (c *context) config(w *wire, server bool, hostname string) *tls.Config {
	config := &tls.Config{
		Certificates: c.identities, NextProtos: c.protocols, CipherSuites: c.suites, CurvePreferences: c.curves,
		ServerName: hostname, SessionTicketsDisabled: true,
		InsecureSkipVerify: true, // VerifyConnection does it: Python can check the chain without the name
	}
	config.MinVersion, config.MaxVersion = c.versions()
	if c.verifyMode == certNone {
		return config
	}
	options := x509.VerifyOptions{Roots: c.certPool(), Intermediates: x509.NewCertPool()}
	if server {
		options.KeyUsages, config.ClientAuth = []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth}, tls.RequestClientCert
		if c.verifyMode == certRequired {
			config.ClientAuth = tls.RequireAnyClientCert
		}
	}
	checksName, checksSubject, needsCRL := c.checkHostname && !server, c.hostFlags&neverCheckSubject == 0, c.verifyFlags&verifyRevocation != 0
	config.VerifyConnection = func(state tls.ConnectionState) error {
		chain := state.PeerCertificates
		if len(chain) == 0 { // crypto/tls allows that only of a client, where ClientAuth does
			return nil
		}
		for _, link := range chain[1:] {
			options.Intermediates.AddCert(link)
		}
		verified, err := chain[0].Verify(options)
		if err != nil {
			return explainDistrust(err, chain)
		} else if needsCRL {
			return distrust{3, "unable to get certificate CRL"}
		}
		if w.verified = verified[0]; checksName {
			return verifyName(*chain[0], hostname, checksSubject)
		}
		return nil
	}
	return config
}

func verifyName(leaf x509.Certificate, hostname string, checksSubject bool) error {
	if len(leaf.DNSNames) == 0 && checksSubject && leaf.Subject.CommonName != "" {
		leaf.DNSNames = []string{leaf.Subject.CommonName}
	}
	if leaf.VerifyHostname(hostname) == nil {
		return nil
	} else if _, err := netip.ParseAddr(hostname); err == nil {
		return distrust{64, "IP address mismatch, certificate is not valid for '" + hostname + "'."}
	}
	return distrust{62, "Hostname mismatch, certificate is not valid for '" + hostname + "'."}
}
