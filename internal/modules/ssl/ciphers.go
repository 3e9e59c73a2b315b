package ssl

import (
	"crypto/tls"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/object"
)

// suiteName returns OpenSSL's name for a cipher suite.
func suiteName(id uint16) string {
	name := tls.CipherSuiteName(id)
	if !strings.Contains(name, "_WITH_") { // of TLS 1.3
		return name
	}
	return strings.NewReplacer("TLS_", "", "WITH_", "", "AES_", "AES", "CBC_", "", "POLY1305_SHA256", "POLY1305", "_", "-").Replace(name)
}

func suiteBits(id uint16) object.Value {
	if strings.Contains(tls.CipherSuiteName(id), "_128_") {
		return object.Int(128)
	}
	return object.Int(256)
}

// suiteMatches reports whether a word of OpenSSL's cipher list takes in the suite of that name.
func suiteMatches(name, word string) bool {
	for term := range strings.SplitSeq(word, "+") {
		switch term {
		case name, "ALL", "DEFAULT", "HIGH", "ECDH", "EECDH", "kEECDH", "kECDHE":
			continue
		case "AESGCM":
			term = "GCM"
		case "aRSA", "aECDSA":
			term = term[1:]
		case "SHA1":
			term = "SHA"
		}
		if !slices.Contains(strings.Split(name, "-"), term) && (term != "AES" || !strings.Contains(name, term)) {
			return false
		}
	}
	return true
}

// setSuites chooses among the secure suites of TLS 1.2 and before, by a list in OpenSSL's format.
//
//py:def _SSLContext.set_ciphers(cipherlist, /)
func (c *context) setSuites(t *object.Thread, list string) error {
	if err := t.Afford(16 * len(list)); err != nil {
		return err
	}
	var chosen []uint16
	for _, suite := range tls.CipherSuites() {
		name, wanted, banned := suiteName(suite.ID), false, false
		for word := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune(":, @", r) }) {
			if suiteMatches(name, strings.TrimLeft(word, "!-")) {
				wanted, banned = word[0] != '-', banned || word[0] == '!'
			}
		}
		if wanted && !banned && !strings.HasPrefix(name, "TLS_") {
			chosen = append(chosen, suite.ID)
		}
	}
	if chosen == nil {
		return t.RaiseArgs(errorType, t.Sprintf("No cipher can be selected."))
	}
	c.suites = chosen
	return nil
}

// listSuites describes the cipher suites that may be used.
//
//py:def _SSLContext.get_ciphers()
func (c *context) listSuites(t *object.Thread) *object.List {
	var items []object.Value
	for _, suite := range tls.CipherSuites() {
		if since := suite.SupportedVersions[0]; c.suites == nil || since == tls.VersionTLS13 || slices.Contains(c.suites, suite.ID) {
			d := t.NewDict()
			d.SetStr(t, t.Intern("id"), object.Int(0x3000000|int(suite.ID)))
			d.SetStr(t, t.Intern("name"), t.NewStr(suiteName(suite.ID)).Value())
			d.SetStr(t, t.Intern("protocol"), versionName(t, since))
			d.SetStr(t, t.Intern("description"), t.NewStr(suite.Name).Value())
			d.SetStr(t, t.Intern("strength_bits"), suiteBits(suite.ID))
			d.SetStr(t, t.Intern("alg_bits"), suiteBits(suite.ID))
			items = append(items, d.Value())
		}
	}
	return t.ListOf(items)
}

func versionName(t *object.Thread, version uint16) object.Value {
	return t.NewStr(strings.NewReplacer(" ", "v", ".0", "").Replace(tls.VersionName(version))).Value()
}
