package ssl

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"strings"

	"github.com/pitu/pitu/internal/object"
)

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
