package xmlparse

import (
	"slices"
	"strings"
)

const (
	xmlURI   = "http://www.w3.org/XML/1998/namespace"
	xmlnsURI = "http://www.w3.org/2000/xmlns/"
)

// element is one that has not been closed.
type element struct {
	tag    string
	name   Name
	hidden []binding // what its namespace declarations replaced
}

type binding struct{ prefix, uri string }

func (p *Parser) content(s string, final bool) (int, error) {
	switch {
	case s[0] == '&':
		return p.entityInContent(s)
	case s[0] != '<':
		return p.characters(s, final)
	case s[1] == '/':
		return p.endTag(s)
	case s[1] != '!':
		return p.startTag(s)
	}
	n, err := expect(s, 0, "<![CDATA[")
	if err != nil {
		return n, err
	}
	p.phase = inCdata
	return done(n, p.tell(s[:n], StartCdataSection))
}

func (p *Parser) cdata(s string, final bool) (int, error) {
	if !strings.HasPrefix(s, "]]>") {
		return p.characters(s, final)
	}
	p.phase = inContent
	return done(3, p.tell("]]>", EndCdataSection))
}

// characters handles a line's end, or the text up to one.
func (p *Parser) characters(s string, final bool) (int, error) {
	if s == "\r" && !final {
		return 0, errIncomplete
	} else if strings.HasPrefix(s, "\r\n") {
		return done(2, p.tell("\r\n", CharacterData, "\n"))
	} else if s[0] == '\n' || s[0] == '\r' {
		return done(1, p.tell(s[:1], CharacterData, "\n"))
	}
	n := 0
	for n < len(s) {
		c, size := s[n], charSize(s, n)
		if size == 0 || c == '\n' || c == '\r' || p.phase != inCdata && (c == '<' || c == '&') ||
			c == ']' && (strings.HasPrefix(s[n:], "]]>") || !final && strings.HasPrefix("]]", s[n:])) {
			break
		}
		n += size
	}
	switch {
	case n > 0:
		return done(n, p.tell(s[:n], CharacterData, s[:n]))
	case s[0] != ']':
		return 0, ErrInvalidToken
	case len(s) > 2:
		return 2, ErrInvalidToken
	}
	return 0, errIncomplete
}

func (p *Parser) entityInContent(s string) (int, error) {
	char, n, err := reference(s, 0)
	if err != nil {
		return n, err
	} else if char != "" {
		return done(n, p.tell(s[:n], CharacterData, char))
	}
	name := s[1 : n-1]
	switch e := p.entities[name]; {
	case e == nil && p.isComplete():
		err = ErrUndefinedEntity
	case e == nil || e.systemID == nil && p.Sink.Wants(Default):
		err = p.tell(s[:n], SkippedEntity, Name(name), 0)
	case e.notation != nil:
		err = ErrBinaryEntity
	case e.systemID == nil:
		err = p.expand(e, p.parseReplacement)
	case p.Sink.Wants(ExternalEntityRef):
		err = p.expand(e, func(string) error {
			return p.ask(ErrExternalHandling, ExternalEntityRef, name, e.base, e.systemID, e.publicID)
		})
	default:
		err = p.pass(s[:n])
	}
	return done(n, err)
}

// expand runs use on an entity's value, within the limits that keep a small document from becoming a vast one.
func (p *Parser) expand(e *entity, use func(value string) error) error {
	if p.expanded += len(e.value) + 1; e.open {
		return ErrRecursiveEntity
	} else if p.depth == maxEntityDepth || p.expanded > max(freeExpansion, maxAmplification*p.direct) {
		return ErrAmplification
	}
	e.open, p.depth = true, p.depth+1
	err := use(e.value)
	e.open, p.depth = false, p.depth-1
	return err
}

func (p *Parser) parseReplacement(s string) error {
	floor, phase := p.floor, p.phase
	for p.floor = len(p.open); s != ""; {
		n, err := p.token(s, true)
		if s = s[n:]; err == errIncomplete {
			return ErrUnclosedToken
		} else if err != nil {
			return err
		}
	}
	if len(p.open) != p.floor || p.phase != phase {
		return ErrAsyncEntity
	}
	p.floor = floor
	return nil
}

// appendValue adds an attribute's value, with its references replaced and its white space made spaces.
func (p *Parser) appendValue(value []byte, s string) ([]byte, error) {
	for i := 0; i < len(s); {
		switch c := s[i]; {
		case c == '<':
			return nil, ErrInvalidToken
		case isSpace(c):
			if i++; c != '\r' || !strings.HasPrefix(s[i:], "\n") {
				value = append(value, ' ')
			}
		case c != '&':
			value, i = append(value, c), i+1
		default:
			char, end, err := reference(s, i)
			if err == errIncomplete {
				return nil, ErrInvalidToken
			} else if value = append(value, char...); err == nil && char == "" {
				value, err = p.appendEntity(value, p.entities[s[i+1:end-1]])
			}
			if i = end; err != nil {
				return nil, err
			}
		}
	}
	return value, nil
}

func (p *Parser) appendEntity(value []byte, e *entity) ([]byte, error) {
	switch {
	case e == nil && p.isComplete():
		return nil, ErrUndefinedEntity
	case e == nil:
		return value, nil
	case e.notation != nil:
		return nil, ErrBinaryEntity
	case e.systemID != nil:
		return nil, ErrExternalInAttr
	}
	err := p.expand(e, func(s string) (err error) {
		value, err = p.appendValue(value, s)
		return err
	})
	return value, err
}

func (p *Parser) attributeValue(s string) (string, error) {
	if !strings.ContainsAny(s, "<&\t\r\n") {
		return s, nil
	}
	value, err := p.appendValue(nil, s)
	return string(value), err
}

// scanAttribute scans name="value" from i.
func scanAttribute(s string, i int) (a Attribute, end int, err error) {
	if end, err = name(s, i); err == nil {
		a.Name = Name(s[i:end])
		end, err = expect(s, skipSpace(s, end), "=")
	}
	if err != nil {
		return a, end, err
	}
	open := skipSpace(s, end)
	if end, err = literal(s, open); err == nil {
		a.Value = s[open+1 : end-1]
		if at := strings.IndexByte(a.Value, '<'); at >= 0 {
			return a, open + 1 + at, ErrInvalidToken
		}
	}
	return a, end, err
}

// nameSet finds repeats among attributes, in linear time however many there are.
type nameSet map[Name]bool

func (set *nameSet) repeats(earlier []Attribute, name Name) bool {
	if len(earlier) < 16 {
		return slices.ContainsFunc(earlier, func(a Attribute) bool { return a.Name == name })
	}
	if *set == nil {
		*set = nameSet{}
	}
	for _, a := range earlier[len(*set):] {
		(*set)[a.Name] = true
	}
	return (*set)[name]
}

func (p *Parser) startTag(s string) (int, error) {
	end, err := name(s, 1)
	if err != nil {
		return end, err
	}
	e := element{tag: s[1:end], name: Name(s[1:end])}
	var attributes []Attribute
	var seen nameSet
	for start := skipSpace(s, end); start > end && skipName(s, start) > start; start = skipSpace(s, end) {
		var a Attribute
		if a, end, err = scanAttribute(s, start); err != nil {
			return end, err
		} else if seen.repeats(attributes, a.Name) {
			return start, ErrDuplicate
		}
		attributes = append(attributes, a)
	}
	end, closer := skipSpace(s, end), ">"
	if strings.HasPrefix(s[end:], "/") {
		closer = "/>"
	}
	if end, err = expect(s, end, closer); err != nil {
		return end, err
	}
	for i := range attributes {
		if attributes[i].Value, err = p.attributeValue(attributes[i].Value); err != nil {
			return 0, err
		}
	}
	if attributes, err = p.applyRules(e.tag, attributes); err != nil {
		return 0, err
	}
	if p.Namespaces {
		if attributes, err = p.resolveNames(&e, attributes); err != nil {
			return 0, err
		}
	}
	source := s[:end]
	if closer == "/>" && p.Sink.Wants(EndElement) {
		source = ""
	}
	p.open = append(p.open, e)
	if err := p.tell(source, StartElement, e.name, attributes); err != nil || closer == ">" {
		return done(end, err)
	}
	if p.depth == 0 { // the end of an empty element is placed after it
		p.at, end = p.at+end, 0
	}
	return done(end, p.closeElement(""))
}

func (p *Parser) endTag(s string) (int, error) {
	nameEnd, err := name(s, 2)
	if err != nil {
		return nameEnd, err
	}
	switch end, err := expect(s, skipSpace(s, nameEnd), ">"); {
	case err != nil:
		return end, err
	case len(p.open) == p.floor:
		return 0, ErrAsyncEntity
	case s[2:nameEnd] != p.open[len(p.open)-1].tag:
		return 2, ErrTagMismatch
	default:
		return done(end, p.closeElement(s[:end]))
	}
}

func (p *Parser) closeElement(source string) error {
	e := p.open[len(p.open)-1]
	if p.open = p.open[:len(p.open)-1]; len(p.open) == 0 && !p.external {
		p.phase = inEpilog
	}
	err := p.tell(source, EndElement, e.name)
	for _, b := range slices.Backward(e.hidden) {
		if p.bindings[b.prefix] = b.uri; err == nil {
			err = p.tell("", EndNamespaceDecl, optional(b.prefix))
		}
	}
	return err
}

func optional(s string) any {
	if s == "" {
		return nil
	}
	return Name(s)
}

func (p *Parser) declare(e *element, prefix, uri string) error {
	switch {
	case uri == "" && prefix != "":
		return ErrUndeclaringPrefix
	case prefix == "xmlns":
		return ErrReservedXMLNS
	case prefix == "xml" && uri != xmlURI:
		return ErrReservedXML
	case prefix != "xml" && uri == xmlURI || uri == xmlnsURI:
		return ErrReservedURI
	case (p.Separator == " " || p.Separator == "}") && strings.Contains(uri, p.Separator):
		return ErrSyntax // the names could not be taken apart again
	}
	e.hidden = append(e.hidden, binding{prefix, p.bindings[prefix]})
	p.bindings[prefix] = uri
	return p.tell("", StartNamespaceDecl, optional(prefix), optional(uri))
}

// resolveNames acts on an element's namespace declarations, and returns its other attributes.
func (p *Parser) resolveNames(e *element, all []Attribute) (_ []Attribute, err error) {
	attributes := all[:0]
	for _, a := range all {
		if head, prefix, _ := strings.Cut(string(a.Name), ":"); head != "xmlns" {
			attributes = append(attributes, a)
		} else if err := p.declare(e, prefix, a.Value); err != nil {
			return nil, err
		}
	}
	var seen nameSet
	for i := range attributes {
		if a := &attributes[i]; strings.Contains(string(a.Name), ":") {
			if a.Name, err = p.resolve(a.Name); err != nil {
				return nil, err
			} else if seen.repeats(attributes[:i], a.Name) {
				return nil, ErrDuplicate
			}
		}
	}
	e.name, err = p.resolve(e.name)
	return attributes, err
}

func (p *Parser) resolve(name Name) (Name, error) {
	prefix, local, prefixed := strings.Cut(string(name), ":")
	if !prefixed {
		prefix, local = "", prefix
	}
	switch uri := p.bindings[prefix]; {
	case prefixed && (prefix == "" || local == "" || strings.Contains(local, ":")):
		return "", ErrInvalidToken
	case uri == "" && prefixed:
		return "", ErrUnboundPrefix
	case uri == "":
		return name, nil
	case prefixed && p.Prefixes:
		return Name(uri + p.Separator + local + p.Separator + prefix), nil
	default:
		return Name(uri + p.Separator + local), nil
	}
}
