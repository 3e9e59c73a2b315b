// Package xmlparse is a parser of XML 1.0 that takes its input in pieces and
// tells a Sink what it finds. Its events and its errors are those of Expat.
package xmlparse

import (
	"fmt"
	"strings"
)

// Event is a kind of thing that a Sink can be told of.
type Event uint8

// The events, with their arguments. One that is absent is nil.
const (
	StartElement          Event = iota // Name, []Attribute
	EndElement                         // Name
	ProcessingInstruction              // target, data
	CharacterData                      // text
	UnparsedEntityDecl                 // name, base, system ID, public ID, notation
	NotationDecl                       // name, base, system ID, public ID
	StartNamespaceDecl                 // prefix, URI
	EndNamespaceDecl                   // prefix
	Comment                            // text
	StartCdataSection
	EndCdataSection
	Default           // the text of anything that has no other event wanted; entities stay unexpanded
	DefaultExpand     // the same, with entities expanded
	NotStandalone     // may be refused
	ExternalEntityRef // context, base, system ID, public ID; may be refused
	StartDoctypeDecl  // name, system ID, public ID, has an internal subset
	EndDoctypeDecl
	EntityDecl    // name, is a parameter, value, base, system ID, public ID, notation
	XMLDecl       // version, encoding, standalone
	ElementDecl   // name, *Model
	AttlistDecl   // element, name, type, default, required
	SkippedEntity // name, is a parameter
	Events        // how many there are
)

// Name is an argument that is likely to come again.
type Name string

// Attribute is an attribute of an element.
type Attribute struct {
	Name      Name
	Value     string
	Defaulted bool
}

// Sink receives events. An error from it ends the parse.
type Sink interface {
	Wants(Event) bool
	Handle(e Event, args ...any) (accepted bool, err error)
	// Step is told of work done, in units of about a token.
	Step(n int) error
	// Charset returns the character of each byte in an encoding, or -1.
	Charset(name string) (*[256]rune, error)
}

// Code is the number of an error.
type Code int

// The errors that the parser can give.
const (
	ErrSyntax            Code = 2
	ErrNoElements        Code = 3
	ErrInvalidToken      Code = 4
	ErrUnclosedToken     Code = 5
	ErrPartialChar       Code = 6
	ErrTagMismatch       Code = 7
	ErrDuplicate         Code = 8
	ErrJunk              Code = 9
	ErrParamEntityRef    Code = 10
	ErrUndefinedEntity   Code = 11
	ErrRecursiveEntity   Code = 12
	ErrAsyncEntity       Code = 13
	ErrBadCharRef        Code = 14
	ErrBinaryEntity      Code = 15
	ErrExternalInAttr    Code = 16
	ErrMisplacedDecl     Code = 17
	ErrUnknownEncoding   Code = 18
	ErrIncorrectEncoding Code = 19
	ErrUnclosedCdata     Code = 20
	ErrExternalHandling  Code = 21
	ErrNotStandalone     Code = 22
	ErrUnboundPrefix     Code = 27
	ErrUndeclaringPrefix Code = 28
	ErrXMLDecl           Code = 30
	ErrTextDecl          Code = 31
	ErrFinished          Code = 36
	ErrReservedXML       Code = 38
	ErrReservedXMLNS     Code = 39
	ErrReservedURI       Code = 40
	ErrAmplification     Code = 43
	errIncomplete        Code = -1 // the token goes on in input that is yet to come
)

// The limits on the expansion of entities.
const (
	maxEntityDepth   = 200
	freeExpansion    = 8 << 20 // bytes that entities may add, whatever the input's size
	maxAmplification = 100
)

func (c Code) Error() string { return fmt.Sprint("XML error ", int(c)) }

// Position is a place in the input. Lines count from 1, and columns from 0.
type Position struct{ Line, Column, Offset int }

type phase uint8

const (
	inProlog phase = iota
	inSubset
	inContent
	inCdata
	inEpilog
)

// Parser parses one document, or one external entity of it.
type Parser struct {
	Sink Sink
	// Namespaces makes a name its URI, Separator and local part, and with Prefixes its prefix too.
	Namespaces, Prefixes bool
	Separator            string
	Base                 any // a string, or nil
	ReadsParameters      bool
	ForeignDTD           bool
	// Defers waits for an unfinished token's input to double before it looks again.
	Defers bool

	decoder
	*dtd
	external bool
	phase    phase
	started  bool // the place for an XML declaration has passed
	open     []element
	floor    int // how many of the open elements are outside the entity being expanded
	bindings map[string]string
	depth    int // of entities being expanded
	included int // open INCLUDE sections

	text     string // decoded input
	at       int    // where in it the current token starts
	counted  int    // and how far position has got
	position Position
	stalled  int // the length of what was left unfinished
	failure  error
}

// New returns a parser for a document. An encoding, if given, overrides the declared one.
func New(sink Sink, encoding string) *Parser {
	p := &Parser{Sink: sink, Defers: true, dtd: &dtd{entities: map[string]*entity{}, attributes: map[string][]attributeRule{}}}
	p.Encoding, p.position.Line, p.bindings = encoding, 1, map[string]string{"xml": xmlURI}
	return p
}

// NewExternal returns a parser for an entity that p has come to: content, or else a part of the DTD.
func (p *Parser) NewExternal(sink Sink, encoding string, content bool) *Parser {
	child := New(sink, encoding)
	child.Namespaces, child.Prefixes, child.Separator, child.ReadsParameters = p.Namespaces, p.Prefixes, p.Separator, p.ReadsParameters
	child.dtd, child.bindings, child.external, child.phase = p.dtd, p.bindings, true, inSubset
	if content {
		child.phase = inContent
	}
	return child
}

// Position returns where the current event, or the error, is.
func (p *Parser) Position() Position {
	for ; p.counted < p.at; p.counted++ {
		c := p.text[p.counted]
		if p.position.Offset += p.width(c); c == '\n' || c == '\r' && !strings.HasPrefix(p.text[p.counted+1:], "\n") {
			p.position.Line, p.position.Column = p.position.Line+1, 0
		} else if c&0xC0 != 0x80 {
			p.position.Column++
		}
	}
	return p.position
}

// Context returns the input from the current event on.
func (p *Parser) Context() string { return p.text[p.at:] }

// Parse takes in more input. The error is a Code, or the Sink's.
func (p *Parser) Parse(data []byte, final bool) error {
	if p.failure != nil {
		return p.failure
	}
	p.direct += len(data)
	if p.raw = append(p.raw, data...); !final && p.Defers && len(p.raw) < p.stalled {
		return nil
	}
	p.failure = ErrFinished // also for a handler that parses
	p.Position()
	more, err := p.decode(final)
	if p.text, p.at, p.counted = p.text[p.at:]+more, 0, 0; err == nil {
		err = p.consume(final)
	}
	if p.stalled = 0; p.at == 0 {
		p.stalled = len(p.text) + len(p.raw)
	}
	if err != nil || !final {
		p.failure = err
	}
	return err
}

func (p *Parser) consume(final bool) error {
	for p.at < len(p.text) {
		if err := p.Sink.Step(1); err != nil {
			return err
		}
		n, err := p.token(p.text[p.at:], final)
		if err == errIncomplete && !final {
			return nil
		} else if err == errIncomplete && p.phase != inCdata {
			return ErrUnclosedToken
		} else if err == errIncomplete {
			break
		}
		if p.at, p.started = p.at+n, true; err != nil {
			return err
		}
	}
	switch {
	case !final:
		return nil
	case len(p.raw) > 0 && p.order != nil:
		return ErrUnclosedToken
	case len(p.raw) > 0:
		return ErrPartialChar
	case p.phase == inCdata:
		return ErrUnclosedCdata
	case p.external && len(p.open) > 0:
		return ErrAsyncEntity
	case p.phase != inEpilog && !p.external:
		return ErrNoElements
	}
	return nil
}

// token handles the token at the start of s and returns its length, or with an error where that is.
func (p *Parser) token(s string, final bool) (int, error) {
	switch {
	case p.phase == inCdata:
		return p.cdata(s, final)
	case s[0] == '<' && len(s) < 2:
		return 0, errIncomplete
	case strings.HasPrefix(s, "<?"):
		return p.instruction(s)
	case strings.HasPrefix(s, "<!-"):
		return p.comment(s)
	case p.phase == inContent:
		return p.content(s, final)
	case isSpace(s[0]):
		n := skipSpace(s, 0)
		if n == len(s) && s[n-1] == '\r' && !final {
			return 0, errIncomplete
		}
		return n, p.pass(s[:n])
	case p.phase == inSubset:
		return p.subset(s)
	case p.phase == inProlog && strings.HasPrefix(s, "<!"):
		return p.doctype(s)
	}
	return p.outside(s, final)
}

// outside handles the root element's start, or what has no place before or after it.
func (p *Parser) outside(s string, final bool) (int, error) {
	end := skipNameChars(s, 0)
	switch {
	case s[0] == '<' && p.phase == inProlog && skipName(s, 1) > 1:
		p.phase = inContent
		return 0, p.readExternalSubset()
	case s[0] == '<' && s[1] != '!' && skipName(s, 1) == 1:
		return 1, ErrInvalidToken
	case end == len(s) && !final:
		return 0, errIncomplete
	case end < len(s) && !isSpace(s[end]) && !strings.ContainsRune(`>),|[%+*?`, rune(s[end])) && (end > 0 || !strings.ContainsRune(`<"'(]#`, rune(s[0]))):
		return end, ErrInvalidToken
	case p.phase == inEpilog:
		return 0, ErrJunk
	}
	return 0, ErrSyntax
}

// pass gives text to the default handler.
func (p *Parser) pass(texts ...string) (err error) {
	for _, e := range [...]Event{Default, DefaultExpand} {
		for i := 0; i < len(texts) && err == nil && p.Sink.Wants(e); i++ {
			_, err = p.Sink.Handle(e, texts[i])
		}
	}
	return err
}

// tell gives an event to the sink if that wants it, and else its source, if any, to the default handler.
func (p *Parser) tell(source string, e Event, args ...any) (err error) {
	if p.Sink.Wants(e) {
		_, err = p.Sink.Handle(e, args...)
	} else if source != "" {
		err = p.pass(source)
	}
	return err
}

// ask is tell for an event that the sink may refuse.
func (p *Parser) ask(refusal Code, e Event, args ...any) error {
	if !p.Sink.Wants(e) {
		return nil
	}
	accepted, err := p.Sink.Handle(e, args...)
	if err == nil && !accepted {
		return refusal
	}
	return err
}

// done returns n, or if there is an error 0, which puts it at the token's start.
func done(n int, err error) (int, error) {
	if err != nil {
		return 0, err
	}
	return n, nil
}

func (p *Parser) comment(s string) (int, error) {
	if n, err := expect(s, 0, "<!--"); err != nil {
		return n, err
	}
	end, err := skipTo(s, 4, "--")
	if err == nil {
		end, err = expect(s, end, "-->")
	}
	if err != nil {
		return end, err
	}
	return done(end, p.tell(s[:end], Comment, plainNewlines(s[4:end-3])))
}

func (p *Parser) instruction(s string) (int, error) {
	nameEnd, err := name(s, 2)
	if err != nil {
		return nameEnd, err
	}
	target, start := s[2:nameEnd], skipSpace(s, nameEnd)
	end, err := skipTo(s, start, "?>")
	switch {
	case start == nameEnd && s[start] != '?' || target != "xml" && strings.EqualFold(target, "xml"):
		return nameEnd, ErrInvalidToken
	case err != nil:
		return end, err
	case target != "xml":
		return done(end+2, p.tell(s[:end+2], ProcessingInstruction, Name(target), plainNewlines(s[start:end])))
	case p.phase == inEpilog:
		return 0, ErrJunk
	case p.started || p.depth > 0:
		return 0, ErrMisplacedDecl
	}
	d, at := parseDeclaration(s[:end], p.external)
	if at >= 0 && p.external {
		return at, ErrTextDecl
	} else if at >= 0 {
		return at, ErrXMLDecl
	}
	standalone := map[any]int{nil: -1, "no": 0, "yes": 1}[d[2]]
	p.standalone = p.standalone || standalone == 1
	return done(end+2, p.tell(s[:end+2], XMLDecl, d[0], d[1], standalone))
}

// parseDeclaration returns the version, the encoding and standalone from "<?xml ...", and where it is wrong, or -1.
func parseDeclaration(s string, external bool) (values [3]any, wrongAt int) {
	at := len("<?xml")
	for i, key := range [...]string{"version", "encoding", "standalone"} {
		start := skipSpace(s, at)
		if start == at || !strings.HasPrefix(s[start:], key) {
			if i == 0 && !external || i == 1 && external {
				return values, start
			}
			continue
		}
		open, err := expect(s, skipSpace(s, start+len(key)), "=")
		if open = skipSpace(s, open); err == nil {
			at, err = literal(s, open)
		}
		if err != nil {
			return values, start
		}
		value := s[open+1 : at-1]
		if values[i] = value; skipNameChars(value, 0) < len(value) || i == 2 && value != "yes" && value != "no" {
			return values, open + 1
		}
	}
	if at = skipSpace(s, at); at < len(s) {
		return values, at
	}
	return values, -1
}
