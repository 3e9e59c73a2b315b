package syntax

import (
	"strings"
	"unicode/utf8"
)

func (l *lexer) number() {
	start := l.at
	if kind := l.numberBody(); l.err == nil {
		l.checkNumberEnd(kind)
	}
	if l.err == nil {
		l.emit(NUMBER, start)
	}
}

// numberBody passes a number, and returns what to call it in a message.
func (l *lexer) numberBody() (kind string) {
	start := l.at
	if l.peek(0) == '0' {
		switch l.peek(1) | 0x20 {
		case 'x':
			return l.prefixed("hexadecimal", "0123456789abcdefABCDEF")
		case 'o':
			return l.prefixed("octal", "01234567")
		case 'b':
			return l.prefixed("binary", "01")
		}
	}
	l.decimals()
	whole := l.at
	if l.peek(0) == '.' {
		l.at++
		l.decimals()
	}
	if l.peek(0)|0x20 == 'e' {
		if sign := l.peek(1); sign == '+' || sign == '-' {
			if l.at += 2; !isDigit(l.peek(0)) {
				l.badNumber("decimal")
			}
		} else if isDigit(sign) {
			l.at++
		}
		l.decimals()
	}
	if l.peek(0)|0x20 == 'j' {
		l.at++
		return "imaginary"
	}
	if rest := strings.TrimLeft(l.text[start:whole], "0_"); l.at == whole && l.text[start] == '0' && rest != "" && !l.verbatim && l.peek(0)|0x20 != 'e' {
		at := l.point(start)
		at.EndCol = l.point(whole - len(rest)).Col
		l.fail(at, "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers")
	}
	return "decimal"
}

func (l *lexer) badNumber(kind string) { l.fail(l.point(l.at-1), "invalid %s literal", kind) }

// decimals passes digits, with single underscores between them.
func (l *lexer) decimals() {
	for isDigit(l.peek(0)) {
		if l.at++; l.peek(0) == '_' {
			if l.at++; !isDigit(l.peek(0)) {
				l.badNumber("decimal")
			}
		}
	}
}

func (l *lexer) prefixed(kind, digits string) string {
	l.at += 2
	for more := true; more && l.err == nil; more = l.peek(0) == '_' {
		if l.peek(0) == '_' {
			l.at++
		}
		start := l.at
		for strings.IndexByte(digits, l.peek(0)) >= 0 {
			l.at++
		}
		if c := l.peek(0); isDigit(c) {
			l.fail(l.point(l.at), "invalid digit '%c' in %s literal", c, kind)
		} else if l.at == start {
			l.badNumber(kind)
		}
	}
	return kind
}

// checkNumberEnd refuses a letter straight after a number. "1if x else y" is
// still allowed, with a warning.
func (l *lexer) checkNumberEnd(kind string) {
	if c := l.peek(0); !isNameByte(c) || c >= utf8.RuneSelf || l.verbatim {
		return
	}
	for _, keyword := range [...]string{"if", "in", "is", "and", "else", "for", "or", "not"} {
		if strings.HasPrefix(l.text[l.at:], keyword) && (keyword[0] == 'i' || !isNameByte(l.peek(len(keyword)))) {
			warning := ErrorAt(l.filename, l.point(l.at-1), "invalid %s literal", kind)
			warning.Class = "SyntaxWarning"
			l.warnings = append(l.warnings, warning)
			return
		}
	}
	l.badNumber(kind)
}
