package fold

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/syntax"
)

// percentToFString turns '%s and %r' % (a, b) into an f-string, which is faster.
// It returns e itself if that does anything but %s, %r and %a on a tuple display.
func percentToFString(e *syntax.BinOp) syntax.Expr {
	format, isText := valueOf(e.Left).(string)
	tuple, isTuple := e.Right.(*syntax.Tuple)
	if !isText || !isTuple || slices.ContainsFunc(tuple.Elts, isStarred) {
		return e
	}
	nowhere := syntax.Pos{Line: -1, EndLine: -1, Col: -1, EndCol: -1}
	var parts []syntax.Expr
	args := tuple.Elts
	for format != "" {
		end := 0
		for end < len(format) && (format[end] != '%' || strings.HasPrefix(format[end:], "%%")) {
			if format[end] == '%' {
				end++
			}
			end++
		}
		if end > 0 {
			parts = append(parts, &syntax.Constant{Pos: nowhere, Value: strings.ReplaceAll(format[:end], "%%", "%")})
			format = format[end:]
			continue
		}
		spec, conversion, rest := readField(format[1:])
		if conversion == 0 || len(args) == 0 {
			return e
		}
		field := &syntax.FormattedValue{Pos: args[0].Position(), Value: args[0], Conversion: conversion}
		if spec != "" {
			field.FormatSpec = &syntax.Constant{Pos: nowhere, Value: spec}
		}
		parts, args, format = append(parts, field), args[1:], rest
	}
	if len(args) > 0 {
		return e
	}
	return &syntax.JoinedStr{Pos: e.Pos, Values: parts}
}

// readField reads what follows a '%', and gives it as a format specification. The
// conversion is 0 for a field that has no such form.
func readField(format string) (spec string, conversion rune, rest string) {
	const longestNumber = 2
	rest = strings.TrimLeft(format, "-+ #0")
	alignLeft := strings.Contains(format[:len(format)-len(rest)], "-")
	digits := func() string {
		after := strings.TrimLeft(rest, "0123456789")
		number := rest[:min(len(rest)-len(after), longestNumber)]
		rest = rest[len(number):]
		return number
	}
	if spec = digits(); spec != "" && !alignLeft {
		spec = ">" + spec
	}
	if strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		precision, _ := strconv.Atoi(digits()) // none means 0
		spec += "." + strconv.Itoa(precision)
	}
	if rest == "" || !strings.Contains("sra", rest[:1]) {
		return "", 0, ""
	}
	return spec, rune(rest[0]), rest[1:]
}
