// Package unicodedata is the module unicodedata: the properties, names and normal
// forms of characters, from the tables of package ucd.
package unicodedata

import (
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/ucd"
)

// The properties, names and normal forms of Unicode characters.
//
//py:module Module unicodedata
func setUp(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, DatabaseType)
	old := object.New[database](t, DatabaseType)
	old.version = ucd.Old
	m.Set(t, "ucd_3_2_0", old.Value())
	// The module's functions are the methods of the current version.
	current := object.New[database](t, DatabaseType).Value()
	for _, name := range [...]string{
		"bidirectional", "category", "combining", "decimal", "decomposition", "digit", "east_asian_width",
		"is_normalized", "lookup", "mirrored", "name", "normalize", "numeric", "unidata_version",
	} {
		v, err := t.GetAttr(current, t.Intern(name))
		if err != nil {
			return err
		}
		m.Set(t, name, v)
	}
	return nil
}

// database is one version of the Unicode Character Database.
//
//py:type DatabaseType unicodedata.UCD
type database struct {
	object.Header
	version ucd.Database
}

// versionName is the version of Unicode.
//
//py:get UCD.unidata_version
func (db *database) versionName() string {
	if db.version == ucd.Old {
		return "3.2.0"
	}
	return ucd.Version
}

// codePoint converts the argument that is a str of one character.
func codePoint(t *object.Thread, function, label string, v object.Value) (rune, error) {
	s, ok := object.AsStr(v)
	if !ok || s.Len() != 1 {
		return 0, object.Param{Function: function, Label: label}.WrongType(t, "a unicode character", v)
	}
	return s.Rune(0), nil
}

func (db *database) properties(t *object.Thread, function string, char object.Value) (*ucd.Properties, error) {
	r, err := codePoint(t, function, "argument", char)
	return db.version.Properties(r), err
}

// category returns the general category of a character, such as 'Lu'.
//
//py:def UCD.category(chr, /)
func (db *database) category(t *object.Thread, char object.Value) (*object.Str, error) {
	p, err := db.properties(t, "category", char)
	if err != nil {
		return nil, err
	}
	name := &object.State[categoryNames](t)[p.Category[0]-'A'][p.Category[1]-'a']
	if *name == nil {
		*name = t.NewStr(p.Category)
	}
	return *name, nil
}

// bidirectional returns the bidirectional class of a character, which may be empty.
//
//py:def UCD.bidirectional(chr, /)
func (db *database) bidirectional(t *object.Thread, char object.Value) (string, error) {
	p, err := db.properties(t, "bidirectional", char)
	return p.Bidirectional, err
}

// width returns the East Asian width of a character, such as 'W'.
//
//py:def UCD.east_asian_width(chr, /)
func (db *database) width(t *object.Thread, char object.Value) (string, error) {
	p, err := db.properties(t, "east_asian_width", char)
	return p.Width, err
}

// combining returns the canonical combining class of a character.
//
//py:def UCD.combining(chr, /)
func (db *database) combining(t *object.Thread, char object.Value) (int, error) {
	p, err := db.properties(t, "combining", char)
	return int(p.Combining), err
}

// mirrored returns 1 for a character that is mirrored in right-to-left text, and otherwise 0.
//
//py:def UCD.mirrored(chr, /)
func (db *database) mirrored(t *object.Thread, char object.Value) (int64, error) {
	p, err := db.properties(t, "mirrored", char)
	return object.Bool(p.Mirrored).Int(), err
}

// decomposition returns the codes that a character decomposes into, after any tag.
//
//py:def UCD.decomposition(chr, /)
func (db *database) decomposition(t *object.Thread, char object.Value) (string, error) {
	r, err := codePoint(t, "decomposition", "argument", char)
	return db.version.Decomposition(r), err
}

// optional looks up a property that a character may lack.
func optional(t *object.Thread, function, complaint string, char, fallback object.Value, find func(rune) (object.Value, bool)) (object.Value, error) {
	r, err := codePoint(t, function, "argument 1", char)
	switch v, found := find(r); {
	case err != nil || found:
		return v, err
	case fallback.IsNil():
		return fallback, t.Raise(object.ValueError, "%s", complaint)
	}
	return fallback, nil
}

// decimal returns the value of a decimal digit. For another character it returns default or raises ValueError.
//
//py:def UCD.decimal(chr, default=?, /)
func (db *database) decimal(t *object.Thread, char, fallback object.Value) (object.Value, error) {
	return optional(t, "decimal", "not a decimal", char, fallback, func(r rune) (object.Value, bool) {
		n := db.version.Properties(r).Decimal
		return object.Int(n), n >= 0
	})
}

// digit returns the value of a digit. For another character it returns default or raises ValueError.
//
//py:def UCD.digit(chr, default=?, /)
func (db *database) digit(t *object.Thread, char, fallback object.Value) (object.Value, error) {
	return optional(t, "digit", "not a digit", char, fallback, func(r rune) (object.Value, bool) {
		return object.Int(ucd.Digit(r)), ucd.IsDigit(r)
	})
}

// numeric returns the number that a character stands for. If none, it returns default or raises ValueError.
//
//py:def UCD.numeric(chr, default=?, /)
func (db *database) numeric(t *object.Thread, char, fallback object.Value) (object.Value, error) {
	return optional(t, "numeric", "not a numeric character", char, fallback, func(r rune) (object.Value, bool) {
		p := db.version.Properties(r)
		return object.Float(p.Numeric), p.IsNumeric
	})
}

// name returns the name of a character. If it has none, it returns default or raises ValueError.
//
//py:def UCD.name(chr, default=?, /)
func (db *database) name(t *object.Thread, char, fallback object.Value) (object.Value, error) {
	return optional(t, "name", "no such name", char, fallback, func(r rune) (object.Value, bool) {
		name := db.version.Name(r)
		return t.NewStr(name).Value(), name != ""
	})
}

// lookup returns the character or the sequence of that name, or raises KeyError.
//
//py:def UCD.lookup(name, /)
func (db *database) lookup(t *object.Thread, v object.Value) (string, error) {
	name, err := t.TextOrBytes(v)
	if err != nil {
		return "", err
	}
	text, ok := db.version.Lookup(name)
	if !ok {
		return "", t.Raise(object.KeyError, "undefined character name '%s'", t.DecodeFS(name))
	}
	return text, nil
}

// normalize returns a string in the form 'NFC', 'NFKC', 'NFD' or 'NFKD'.
//
//py:def UCD.normalize(form, unistr, /)
func (db *database) normalize(t *object.Thread, formName string, s *object.Str) (*object.Str, error) {
	var form ucd.Form
	switch formName {
	case "NFC":
		form = ucd.NFC
	case "NFKC":
		form = ucd.NFKC
	case "NFD":
		form = ucd.NFD
	case "NFKD":
		form = ucd.NFKD
	default:
		if s.Len() > 0 {
			return nil, t.Raise(object.ValueError, "invalid normalization form")
		}
	}
	if text := db.version.Normalize(form, s.String()); text != s.String() {
		return t.NewStr(text), t.Step(s.Len())
	}
	return s, nil
}

// isNormalized tells whether normalize would leave a string as it is.
//
//py:def UCD.is_normalized(form, unistr, /)
func (db *database) isNormalized(t *object.Thread, formName string, s *object.Str) (bool, error) {
	normal, err := db.normalize(t, formName, s)
	return normal == s, err
}

// categoryNames holds the names of the categories, by their two letters.
type categoryNames [26][26]*object.Str
