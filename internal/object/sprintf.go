package object

import (
	"fmt"
	"strconv"
	"strings"
)

// Sprintf is fmt.Sprintf for a str.
func (t *Thread) Sprintf(format string, args ...any) Value {
	if len(args) == 0 && strings.IndexByte(format, '%') < 0 {
		return t.NewStr(format).Value()
	}
	var room [128]byte
	text, ok := appendTexts(room[:0], format, args)
	if !ok {
		text = fmt.Appendf(room[:0], format, args...)
	}
	return t.CopyStr(text).Value()
}

// appendTexts is fmt.Appendf for a format that has only %s, %.200s of short text, and %d. Most
// messages are so, and programs that catch them as a matter of course never read them.
func appendTexts(out []byte, format string, args []any) (_ []byte, ok bool) {
	for _, arg := range args {
		before, rest, _ := strings.Cut(format, "%")
		out = append(out, before...)
		if s, isStr := arg.(*Str); isStr {
			arg = s.s
		}
		switch arg := arg.(type) {
		case string:
			if format, ok = strings.CutPrefix(rest, "s"); !ok && len(arg) <= 200 {
				format, ok = strings.CutPrefix(rest, ".200s")
			}
			out = append(out, arg...)
		case int:
			format, ok = strings.CutPrefix(rest, "d")
			out = strconv.AppendInt(out, int64(arg), 10)
		default:
			ok = false
		}
		if !ok {
			return nil, false
		}
	}
	return append(out, format...), strings.IndexByte(format, '%') < 0
}

// Interpolate is Sprintf in which %R and %S give the repr and the str of a Value.
// Every verb must be a single letter.
func (t *Thread) Interpolate(format string, args ...any) (Value, error) {
	verbs := []byte(format)
	for at, i := 0, 0; at < len(verbs); at++ {
		if verbs[at] != '%' {
			continue
		}
		var err error
		switch at++; verbs[at] {
		case '%':
			continue
		case 'R':
			verbs[at] = 's'
			args[i], err = t.Repr(args[i].(Value))
		case 'S':
			verbs[at] = 's'
			args[i], err = t.Str(args[i].(Value))
		}
		if i++; err != nil {
			return Value{}, err
		}
	}
	return t.Sprintf(string(verbs), args...), nil
}

// Plural returns "s" unless n is 1.
func Plural(n int) string {
	if n == 1 {
		return ""
	}
	return "s"
}
