// Package localemod is the module _locale. It knows the C locale alone, with and without UTF-8.
package localemod

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pitu/pitu/internal/modules/iomod"
	"github.com/pitu/pitu/internal/object"
)

// categories has the names by their numbers; the last stands for all the others.
var categories = [...]string{"LC_CTYPE", "LC_NUMERIC", "LC_TIME", "LC_COLLATE", "LC_MONETARY", "LC_MESSAGES", "LC_ALL"}

const (
	allCategories = len(categories) - 1
	charMax       = 127 // in localeconv: not available
)

type state struct {
	failure *object.Type
	chosen  [allCategories]string
}

// initModule has the conventions of the C locale.
//
//py:module Module _locale
func initModule(t *object.Thread, m *object.Module) (err error) {
	s := object.State[state](t)
	s.chosen = [...]string{"C.UTF-8", "C", "C", "C", "C", "C"}
	for number, name := range categories {
		m.Set(t, name, object.Int(number))
	}
	for number, item := range items() {
		m.Set(t, item.name, object.Int(number))
	}
	m.Set(t, "CHAR_MAX", object.Int(charMax))
	s.failure, err = t.NewClass("locale.Error", nil, object.ExceptionType)
	m.Set(t, "Error", object.OrNone(s.failure))
	return err
}

// setLocale chooses the locale of a category, and returns its name. With None it only asks.
//
//py:def setlocale(category, locale=None, /)
func setLocale(t *object.Thread, category int, locale *object.Str) (string, error) {
	s := object.State[state](t)
	if category < 0 || category > allCategories {
		return "", t.Raise(s.failure, "locale query failed")
	}
	chosen, affected := s.chosen, []string(nil)
	for i := range chosen {
		if category != i && category != allCategories {
			continue
		}
		if locale != nil {
			if chosen[i] = resolve(locale.String(), i); chosen[i] == "" {
				return "", t.Raise(s.failure, "unsupported locale setting")
			}
		}
		affected = append(affected, chosen[i])
	}
	if s.chosen = chosen; !slices.ContainsFunc(affected, func(name string) bool { return name != affected[0] }) {
		return affected[0], nil
	}
	for i := range affected {
		affected[i] = categories[i] + "=" + affected[i]
	}
	return strings.Join(affected, ";"), nil
}

// resolve returns the locale that a name, or a list of them by category, gives a category; "" if it is unknown.
func resolve(name string, category int) string {
	if _, listed, ok := strings.Cut(name, categories[category]+"="); ok {
		name, _, _ = strings.Cut(listed, ";")
	}
	switch strings.ToUpper(name) {
	case "C", "POSIX":
		return "C"
	case "", "C.UTF-8", "C.UTF8": // whatever the user's own locale is, this is the nearest
		return "C.UTF-8"
	}
	return ""
}

// conventions returns how numbers and money are written.
//
//py:def localeconv()
func conventions(t *object.Thread) *object.Dict {
	d := t.NewDict()
	for name := range strings.FieldsSeq(`int_curr_symbol currency_symbol mon_decimal_point mon_thousands_sep mon_grouping
		positive_sign negative_sign int_frac_digits frac_digits p_cs_precedes p_sep_by_space n_cs_precedes n_sep_by_space
		p_sign_posn n_sign_posn decimal_point thousands_sep grouping`) {
		setting := object.EmptyStr.Value()
		switch {
		case name == "decimal_point":
			setting = object.ASCIIChar('.').Value()
		case strings.HasSuffix(name, "grouping"):
			setting = t.NewList().Value()
		case strings.HasSuffix(name, "digits") || name[1] == '_':
			setting = object.Int(charMax)
		}
		d.SetStr(t, t.Intern(name), setting)
	}
	return d
}

type item struct{ name, text string }

// items lists what nl_langinfo knows; an item's constant is its place here.
func items() []item {
	list := []item{
		{"CODESET", iomod.LocaleEncoding},
		{"RADIXCHAR", "."},
		{"THOUSEP", ""},
		{"CRNCYSTR", "-"},
		{"D_T_FMT", "%a %b %e %H:%M:%S %Y"},
		{"D_FMT", "%m/%d/%y"},
		{"T_FMT", "%H:%M:%S"},
		{"T_FMT_AMPM", "%I:%M:%S %p"},
		{"AM_STR", "AM"},
		{"PM_STR", "PM"},
		{"YESEXPR", "^[yY]"},
		{"NOEXPR", "^[nN]"},
		{"ERA", ""},
		{"ERA_D_FMT", ""},
		{"ERA_D_T_FMT", ""},
		{"ERA_T_FMT", ""},
		{"ALT_DIGITS", ""},
	}
	add := func(prefix string, number int, text string) {
		name := prefix + strconv.Itoa(number)
		list = append(list, item{name, text}, item{"AB" + name, text[:3]})
	}
	for day := range 7 {
		add("DAY_", day+1, time.Weekday(day).String())
	}
	for month := range 12 {
		add("MON_", month+1, time.Month(month+1).String())
	}
	return list
}

// languageInfo returns a name or a format of the locale.
//
//py:def nl_langinfo(key, /)
func languageInfo(t *object.Thread, key int) (string, error) {
	if list := items(); key >= 0 && key < len(list) {
		return list[key].text, nil
	}
	return "", t.Raise(object.ValueError, "unsupported langinfo constant")
}

// getEncoding returns the encoding of the locale.
//
//py:def getencoding()
func getEncoding() string { return iomod.LocaleEncoding }

// collate compares two strings, by code point.
//
//py:def strcoll(os1, os2, /)
func collate(t *object.Thread, a, b string) (int, error) {
	_, err := transform(t, a+b)
	return strings.Compare(a, b), err
}

// transform returns a key that sorts as strcoll does.
//
//py:def strxfrm(string, /)
func transform(t *object.Thread, s string) (string, error) {
	if strings.IndexByte(s, 0) >= 0 {
		return "", t.Raise(object.ValueError, "embedded null character")
	}
	return s, nil
}
