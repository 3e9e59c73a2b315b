package ssl

import (
	"fmt"

	"github.com/pitu/pitu/internal/object"
)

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
