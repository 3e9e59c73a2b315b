package iomod

import "github.com/pitu/pitu/internal/object"

// textEncoding returns encoding, or the name of the default one if that is None.
//
//py:def text_encoding(encoding, stacklevel=2, /)
func textEncoding(t *object.Thread, encoding object.Value, stackLevel int) (object.Value, error) {
	if !encoding.IsNone() {
		return encoding, nil
	}
	return t.NewStr(defaultEncoding(t)).Value(), warnOfDefaultEncoding(t, stackLevel)
}

func defaultEncoding(t *object.Thread) string {
	if sysFlag(t, nameUTF8Mode) {
		return "utf-8"
	}
	return "locale"
}

func warnOfDefaultEncoding(t *object.Thread, stackLevel int) error {
	if !sysFlag(t, nameWarnEncoding) {
		return nil
	}
	return t.Warn(object.EncodingWarning, stackLevel, "'encoding' argument not specified")
}

// sysFlag reports whether a field of sys.flags is set.
func sysFlag(t *object.Thread, name *object.Str) bool {
	flags := t.Sys().GetStr(nameFlags)
	if flags.IsNil() {
		return false
	}
	flag, err := t.FindAttr(flags, name)
	return err == nil && flag.IsScalar() && flag.Int() != 0
}
