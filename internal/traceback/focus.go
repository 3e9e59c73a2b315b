package traceback

import "strings"

// These wait for the parser.

func findFocus(string, span) (span, bool) { return span{}, false }

func isPlainCall(string, span) bool { return false }

func decodeSource(data []byte) string { return strings.ToValidUTF8(string(data), "\uFFFD") }
