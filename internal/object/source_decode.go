package object

import "errors"

// DecodeSource is a syntax.Reading.Decoder that knows the codecs which the
// program has registered. A failure comes back as its message alone, which the
// parser puts in a SyntaxError.
func (t *Thread) DecodeSource(data, encoding string) (string, error) {
	text, err := t.DecodeString(data, encoding, "strict")
	if e, ok := err.(*Exception); ok {
		if text, err = t.Str(e.Value()); err == nil {
			err = errors.New(text.String())
		}
	}
	if err != nil {
		return "", err
	}
	return text.String(), nil
}
