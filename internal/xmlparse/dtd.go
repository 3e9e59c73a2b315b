package xmlparse

import (
	"cmp"
	"slices"
	"strings"
)

// dtd is what a document has declared. Its external entities share it.
type dtd struct {
	entities   map[string]*entity // a parameter entity's name starts with %
	attributes map[string][]attributeRule
	outer      *entity // the external subset, until it has been read
	declared   bool
	standalone bool
	partial    bool // there are declarations elsewhere
	unread     bool // and some were skipped, so later ones may be wrong

	direct, expanded int // bytes of input, and of entities' values
}

type entity struct {
	value                              string
	base, systemID, publicID, notation any
	open                               bool
}

type attributeRule struct {
	name     Name
	isText   bool
	fallback any
}

// Model is what an element may contain.
type Model struct {
	Type, Quantity int // as Expat numbers them
	Name           any
	Children       []*Model
}

const (
	modelEmpty = iota + 1
	modelAny
	modelMixed
	modelName
	modelChoice
	modelSequence
)

// isComplete reports whether an entity that is unknown cannot be declared anywhere.
func (d *dtd) isComplete() bool { return !d.partial || d.standalone }

func collapse(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return r == ' ' }), " ")
}

func (p *Parser) applyRules(tag string, attributes []Attribute) ([]Attribute, error) {
	given := len(attributes) // no two rules share a name, so the defaults added need no search
	for _, rule := range p.attributes[tag] {
		if err := p.Sink.Step(1 + given/16); err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(attributes[:given], func(a Attribute) bool { return a.Name == rule.name }); i >= 0 && !rule.isText {
			attributes[i].Value = collapse(attributes[i].Value)
		} else if value, ok := rule.fallback.(string); i < 0 && ok {
			attributes = append(attributes, Attribute{rule.name, value, true})
		}
	}
	return attributes, nil
}

// declaration is the words, literals and signs of a markup declaration.
type declaration struct {
	source []string // with the white space
	words  []string // those that have not been taken
	wrong  bool
}

// split adds the tokens of s, up to and with the first that is one of the closers.
func (p *Parser) split(d *declaration, s, closers string) (end int, err error) {
	for start := 0; start < len(s); start = end {
		switch c := s[start]; {
		case isSpace(c):
			end = skipSpace(s, start)
			d.source = append(d.source, s[start:end])
			continue
		case c == '"' || c == '\'':
			end, err = literal(s, start)
		case c == '%' && skipName(s, start+1) > start+1:
			if _, end, err = reference(s, start); err != nil {
				return end, err
			} else if e := p.entities[s[start:end-1]]; !p.external {
				return start, ErrParamEntityRef
			} else if e != nil {
				if err := p.expand(e, func(value string) error { _, err := p.split(d, value, ""); return err }); err != nil {
					return start, err
				}
			}
			continue
		case strings.HasPrefix(s[start:], "<!"):
			end = skipNameChars(s, start+2)
		case strings.IndexByte("()|,?*+[>%", c) >= 0:
			end = start + 1
		case c == '#':
			end = skipNameChars(s, start+1)
		default:
			if end = skipNameChars(s, start); end == start {
				err = ErrInvalidToken
			}
		}
		if err != nil {
			return end, err
		}
		d.source, d.words = append(d.source, s[start:end]), append(d.words, s[start:end])
		if strings.IndexByte(closers, s[start]) >= 0 {
			return end, nil
		}
	}
	if closers != "" {
		return 0, errIncomplete
	}
	return end, nil
}

func (d *declaration) next() (word string) {
	if len(d.words) == 0 {
		d.wrong = true
		return ">"
	}
	word, d.words = d.words[0], d.words[1:]
	return word
}

func (d *declaration) accept(word string) bool {
	found := len(d.words) > 0 && d.words[0] == word
	if found {
		d.next()
	}
	return found
}

func (d *declaration) require(word string) { d.wrong = !d.accept(word) || d.wrong }

func (d *declaration) name() Name {
	word := d.next()
	d.wrong = d.wrong || skipName(word, 0) < len(word)
	return Name(word)
}

func (d *declaration) atLiteral() bool {
	return len(d.words) > 0 && (d.words[0][0] == '"' || d.words[0][0] == '\'')
}

func (d *declaration) literal() string {
	if !d.atLiteral() {
		d.wrong = true
		return ""
	}
	word := d.next()
	return word[1 : len(word)-1]
}

// identifiers reads SYSTEM "..." or PUBLIC "..." "...", if either comes next.
func (d *declaration) identifiers(mayLackSystem bool) (system, public any) {
	if d.accept("PUBLIC") {
		if public = strings.Join(strings.Fields(d.literal()), " "); mayLackSystem && !d.atLiteral() {
			return nil, public
		}
	} else if !d.accept("SYSTEM") {
		return nil, nil
	}
	return d.literal(), public
}

// announce tells of a declaration that has been read to its end.
func (p *Parser) announce(d *declaration, e Event, args ...any) error {
	if d.wrong || len(d.words) != 1 {
		return ErrSyntax
	} else if !p.Sink.Wants(e) {
		return p.pass(d.source...)
	}
	return p.tell("", e, args...)
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (p *Parser) doctype(s string) (int, error) {
	var d declaration
	n, err := p.split(&d, s, "[>")
	if err != nil {
		return n, err
	}
	d.require("<!DOCTYPE")
	d.wrong, p.declared = d.wrong || p.declared, true
	name, hasSubset := d.name(), s[n-1] == '['
	system, public := d.identifiers(false)
	if system != nil {
		if p.outer, p.partial = (&entity{base: p.Base, systemID: system, publicID: public}), true; !p.standalone && !p.ReadsParameters {
			err = p.ask(ErrNotStandalone, NotStandalone)
		}
	}
	if err == nil {
		err = p.announce(&d, StartDoctypeDecl, name, system, public, bit(hasSubset))
	}
	if p.phase = inSubset; err == nil && !hasSubset {
		err = p.endDoctype()
	}
	return done(n, err)
}

func (p *Parser) readExternalSubset() error {
	e := p.outer
	if e == nil && p.ForeignDTD {
		e = &entity{base: p.Base}
	}
	if p.outer, p.ForeignDTD = nil, false; e == nil || !p.ReadsParameters {
		return nil
	}
	p.partial = true
	return p.ask(ErrExternalHandling, ExternalEntityRef, nil, e.base, e.systemID, e.publicID)
}

func (p *Parser) endDoctype(source ...string) error {
	if p.phase = inProlog; !p.Sink.Wants(EndDoctypeDecl) {
		return cmp.Or(p.readExternalSubset(), p.pass(source...))
	}
	if err := p.readExternalSubset(); err != nil {
		return err
	}
	return p.tell("", EndDoctypeDecl)
}

func (p *Parser) subset(s string) (n int, err error) {
	var d declaration
	switch {
	case s[0] == '%':
		if _, n, err = reference(s, 0); err != nil {
			return n, err
		}
		return done(n, p.parameter(s[:n]))
	case s[0] == ']' && p.included > 0:
		if n, err = expect(s, 0, "]]>"); err == nil {
			p.included--
		}
		return n, err
	case s[0] == ']' && !p.external && p.depth == 0:
		if n, err = expect(s, skipSpace(s, 1), ">"); err != nil {
			return n, err
		}
		return done(n, p.endDoctype("]", ">"))
	case strings.HasPrefix(s, "<![") && p.external:
		return p.conditional(s)
	}
	if n, err = p.split(&d, s, ">"); err != nil {
		return n, err
	}
	switch d.next() {
	case "<!ENTITY":
		err = p.declareEntity(&d)
	case "<!ATTLIST":
		err = p.declareAttributes(&d)
	case "<!ELEMENT":
		err = p.announce(&d, ElementDecl, d.name(), d.contentModel())
	case "<!NOTATION":
		name := d.name()
		system, public := d.identifiers(true)
		err = p.announce(&d, NotationDecl, name, p.Base, system, public)
	default:
		err = ErrSyntax
	}
	return done(n, err)
}

func (p *Parser) conditional(s string) (int, error) {
	var d declaration
	n, err := p.split(&d, s[3:], "[")
	if n += 3; err != nil {
		return 0, err
	} else if d.accept("INCLUDE") {
		p.included++
		return n, nil
	} else if !d.accept("IGNORE") {
		return 0, ErrSyntax
	}
	for depth := 1; depth > 0; {
		end, err := skipTo(s, n, "]]>")
		if err != nil {
			return end, err
		}
		depth, n = depth+strings.Count(s[n:end], "<![")-1, end+3
	}
	return n, nil
}

// parameter handles "%name;" between declarations.
func (p *Parser) parameter(source string) error {
	p.partial = true
	name := source[:len(source)-1]
	e := p.entities[name]
	switch {
	case !p.ReadsParameters:
	case e == nil && p.standalone:
		return ErrUndefinedEntity
	case e == nil:
		p.unread = true
		return p.tell(source, SkippedEntity, Name(name[1:]), 1)
	case e.systemID == nil:
		return p.expand(e, p.parseReplacement)
	case p.Sink.Wants(ExternalEntityRef):
		return p.expand(e, func(string) error {
			return p.ask(ErrExternalHandling, ExternalEntityRef, nil, e.base, e.systemID, e.publicID)
		})
	}
	if p.unread = !p.standalone; p.unread {
		if err := p.ask(ErrNotStandalone, NotStandalone); err != nil {
			return err
		}
	}
	return p.pass(source)
}

// entityValue replaces the references to characters and to parameter entities.
func (p *Parser) entityValue(s string) (string, error) {
	var value strings.Builder
	for s = plainNewlines(s); ; {
		at := strings.IndexAny(s, "&%")
		if at < 0 {
			return value.String() + s, nil
		}
		text, end, err := reference(s, at)
		switch {
		case err == errIncomplete:
			err = ErrInvalidToken
		case err != nil || s[at+1] == '#':
		case s[at] == '&':
			text = s[at:end]
		case !p.external:
			err = ErrParamEntityRef
		case p.entities[s[at:end-1]] != nil:
			err = p.expand(p.entities[s[at:end-1]], func(own string) error { text = own; return nil })
		}
		if err != nil {
			return "", err
		}
		value.WriteString(s[:at] + text)
		s = s[end:]
	}
}

func (p *Parser) declareEntity(d *declaration) (err error) {
	isParameter := d.accept("%")
	name, e := d.name(), &entity{base: p.Base}
	key := "%"[:bit(isParameter)] + string(name)
	var value any
	if e.systemID, e.publicID = d.identifiers(false); e.systemID == nil {
		if e.value, err = p.entityValue(d.literal()); err != nil {
			return err
		}
		value = e.value
	} else if !isParameter && d.accept("NDATA") {
		e.notation = d.name()
	}
	if char, _, _ := reference("&"+key+";", 0); char != "" || p.unread || p.entities[key] != nil {
		return p.pass(d.source...)
	}
	if p.entities[key] = e; e.notation != nil && p.Sink.Wants(UnparsedEntityDecl) {
		return p.announce(d, UnparsedEntityDecl, name, e.base, e.systemID, e.publicID, e.notation)
	}
	return p.announce(d, EntityDecl, name, bit(isParameter), value, e.base, e.systemID, e.publicID, e.notation)
}

func (d *declaration) attributeType() string {
	kind := d.next()
	if kind == "NOTATION" || kind == "(" {
		end := slices.Index(d.words, ")") + 1
		kind, d.words, d.wrong = kind+strings.Join(d.words[:end], ""), d.words[end:], d.wrong || end == 0
	} else if !slices.Contains([]string{"CDATA", "ID", "IDREF", "IDREFS", "ENTITY", "ENTITIES", "NMTOKEN", "NMTOKENS"}, kind) {
		d.wrong = true
	}
	return kind
}

func (p *Parser) declareAttributes(d *declaration) error {
	tag := d.name()
	for !d.wrong && !d.accept(">") {
		name, kind, required := d.name(), d.attributeType(), d.accept("#REQUIRED")
		rule := attributeRule{name: name, isText: kind == "CDATA"}
		if !required && !d.accept("#IMPLIED") {
			required = d.accept("#FIXED")
			value, err := p.attributeValue(d.literal())
			if rule.fallback = value; err != nil {
				return err
			} else if !rule.isText {
				rule.fallback = collapse(value)
			}
		}
		if d.wrong || p.unread {
			continue
		}
		if err := p.Sink.Step(len(p.attributes[string(tag)]) / 16); err != nil {
			return err
		}
		if rules := p.attributes[string(tag)]; !slices.ContainsFunc(rules, func(r attributeRule) bool { return r.name == name }) {
			p.attributes[string(tag)] = append(rules, rule)
		}
		if err := p.tell("", AttlistDecl, tag, name, kind, rule.fallback, bit(required)); err != nil {
			return err
		}
	}
	if d.wrong {
		return ErrSyntax
	} else if p.Sink.Wants(AttlistDecl) {
		return nil
	}
	return p.pass(d.source...)
}

func (d *declaration) contentModel() *Model {
	switch {
	case d.accept("EMPTY"):
		return &Model{Type: modelEmpty}
	case d.accept("ANY"):
		return &Model{Type: modelAny}
	}
	m := d.particle(0)
	d.wrong = d.wrong || m.Type == modelName
	return m
}

func (d *declaration) particle(depth int) *Model {
	m := &Model{Type: modelSequence}
	if d.wrong = d.wrong || depth > maxEntityDepth; d.wrong || !d.accept("(") {
		m.Type, m.Name = modelName, d.name()
	} else {
		separator := ","
		if depth == 0 && d.accept("#PCDATA") {
			m.Type, separator = modelMixed, "|"
		} else if m.Children = []*Model{d.particle(depth + 1)}; len(d.words) > 0 && d.words[0] == "|" {
			m.Type, separator = modelChoice, "|"
		}
		for d.accept(separator) {
			m.Children = append(m.Children, d.particle(depth+1))
		}
		d.require(")")
	}
	for i, sign := range [...]string{"?", "*", "+"} {
		if m.Quantity == 0 && d.accept(sign) {
			m.Quantity = i + 1
		}
	}
	return m
}
