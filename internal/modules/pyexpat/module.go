// Package pyexpat is module pyexpat, on the parser of package xmlparse.
package pyexpat

import (
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// faults gives the name and the message of each of Expat's error codes.
var faults = [...]struct{ name, message string }{
	1:  {"NO_MEMORY", "out of memory"},
	2:  {"SYNTAX", "syntax error"},
	3:  {"NO_ELEMENTS", "no element found"},
	4:  {"INVALID_TOKEN", "not well-formed (invalid token)"},
	5:  {"UNCLOSED_TOKEN", "unclosed token"},
	6:  {"PARTIAL_CHAR", "partial character"},
	7:  {"TAG_MISMATCH", "mismatched tag"},
	8:  {"DUPLICATE_ATTRIBUTE", "duplicate attribute"},
	9:  {"JUNK_AFTER_DOC_ELEMENT", "junk after document element"},
	10: {"PARAM_ENTITY_REF", "illegal parameter entity reference"},
	11: {"UNDEFINED_ENTITY", "undefined entity"},
	12: {"RECURSIVE_ENTITY_REF", "recursive entity reference"},
	13: {"ASYNC_ENTITY", "asynchronous entity"},
	14: {"BAD_CHAR_REF", "reference to invalid character number"},
	15: {"BINARY_ENTITY_REF", "reference to binary entity"},
	16: {"ATTRIBUTE_EXTERNAL_ENTITY_REF", "reference to external entity in attribute"},
	17: {"MISPLACED_XML_PI", "XML or text declaration not at start of entity"},
	18: {"UNKNOWN_ENCODING", "unknown encoding"},
	19: {"INCORRECT_ENCODING", "encoding specified in XML declaration is incorrect"},
	20: {"UNCLOSED_CDATA_SECTION", "unclosed CDATA section"},
	21: {"EXTERNAL_ENTITY_HANDLING", "error in processing external entity reference"},
	22: {"NOT_STANDALONE", "document is not standalone"},
	23: {"UNEXPECTED_STATE", "unexpected parser state - please send a bug report"},
	24: {"ENTITY_DECLARED_IN_PE", "entity declared in parameter entity"},
	25: {"FEATURE_REQUIRES_XML_DTD", "requested feature requires XML_DTD support in Expat"},
	26: {"CANT_CHANGE_FEATURE_ONCE_PARSING", "cannot change setting once parsing has begun"},
	27: {"UNBOUND_PREFIX", "unbound prefix"},
	28: {"UNDECLARING_PREFIX", "must not undeclare prefix"},
	29: {"INCOMPLETE_PE", "incomplete markup in parameter entity"},
	30: {"XML_DECL", "XML declaration not well-formed"},
	31: {"TEXT_DECL", "text declaration not well-formed"},
	32: {"PUBLICID", "illegal character(s) in public id"},
	33: {"SUSPENDED", "parser suspended"},
	34: {"NOT_SUSPENDED", "parser not suspended"},
	35: {"ABORTED", "parsing aborted"},
	36: {"FINISHED", "parsing finished"},
	37: {"SUSPEND_PE", "cannot suspend in external parameter entity"},
	38: {"RESERVED_PREFIX_XML", "reserved prefix (xml) must not be undeclared or bound to another namespace name"},
	39: {"RESERVED_PREFIX_XMLNS", "reserved prefix (xmlns) must not be declared or undeclared"},
	40: {"RESERVED_NAMESPACE_URI", "prefix must not be bound to one of the reserved namespace names"},
	41: {"INVALID_ARGUMENT", "invalid argument"},
	42: {"NO_BUFFER", "a successful prior call to function XML_GetBuffer is required"},
	43: {"AMPLIFICATION_LIMIT_BREACH", "limit on input amplification factor (from DTD and entities) breached"},
}

type state struct{ errorType *object.Type }

// setUp parses XML, and calls handlers for what it finds.
//
//py:module Module pyexpat
func setUp(t *object.Thread, m *object.Module) (err error) {
	s := object.State[state](t)
	if s.errorType == nil {
		if s.errorType, err = t.NewClass("xml.parsers.expat.ExpatError", nil, object.ExceptionType); err != nil {
			return err
		}
	}
	m.AddTypes(t, s.errorType)
	m.Set(t, "error", s.errorType.Value())
	m.Set(t, "XMLParserType", parserType.Value())
	// The release of Expat whose behaviour the parser follows.
	m.SetStr(t, "EXPAT_VERSION", "expat_2.6.3")
	m.Set(t, "version_info", t.NewTuple(object.Int(2), object.Int(6), object.Int(3)).Value())
	m.SetStr(t, "native_encoding", "UTF-8")
	m.Set(t, "features", t.NewList().Value())
	oscall.AddNumbers(t, m, "XML_PARAM_ENTITY_PARSING_NEVER 0 XML_PARAM_ENTITY_PARSING_UNLESS_STANDALONE 1 XML_PARAM_ENTITY_PARSING_ALWAYS 2")
	oscall.AddNumbers(t, submodule(t, m, "model"), `
		XML_CTYPE_EMPTY 1 XML_CTYPE_ANY 2 XML_CTYPE_MIXED 3 XML_CTYPE_NAME 4 XML_CTYPE_CHOICE 5 XML_CTYPE_SEQ 6
		XML_CQUANT_NONE 0 XML_CQUANT_OPT 1 XML_CQUANT_REP 2 XML_CQUANT_PLUS 3`)

	errors, codes, messages := submodule(t, m, "errors"), t.NewDict(), t.NewDict()
	errors.Set(t, "codes", codes.Value())
	errors.Set(t, "messages", messages.Value())
	for code := 1; code < len(faults) && err == nil; code++ {
		message := errorString(t, code)
		errors.Set(t, "XML_ERROR_"+faults[code].name, message.Value())
		codes.SetStr(t, message, object.Int(code))
		err = messages.Set(t, object.Int(code), message.Value())
	}
	return err
}

func submodule(t *object.Thread, parent *object.Module, name string) *object.Module {
	m := t.NewModule("pyexpat."+name, nil)
	parent.Set(t, name, m.Value())
	t.Interp.Modules.SetStr(t, t.Intern("pyexpat."+name), m.Value())
	return m
}

// errorString returns the message of an error code.
//
//py:def ErrorString(code, /)
func errorString(t *object.Thread, code int) *object.Str {
	if code < 1 || code >= len(faults) {
		return nil
	}
	return t.NewStr(faults[code].message)
}
