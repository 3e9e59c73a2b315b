package syntax

import (
	"cmp"
	"math"
	"strings"
	"sync"

	"github.com/pitu/pitu/internal/ucd"
	"github.com/pitu/pitu/internal/wtf8"
)

// Options says how to parse. The zero value parses a module of 3.13.
type Options struct {
	Mode Mode
	// Minor is the Python 3 release whose syntax to accept. For 7, nodes also get
	// the line numbers that 3.7 gave them.
	Minor int
	// Barry spells != as <>, like the future import barry_as_FLUFL.
	Barry bool
	Reading
	// Warn gets each warning. An error that it returns ends the parse, and is
	// returned as it is.
	Warn func(*Error) error
}

// Reading holds the options that mean nothing once there is a tree.
type Reading struct {
	// IsText says that the source is decoded already, so a coding line means nothing.
	IsText bool
	// IsFile says that the source is a script, all of which must decode.
	IsFile bool
	// Decoder decodes a source whose encoding package codec does not have. It may be nil.
	Decoder func(data, encoding string) (string, error)
	// DontImplyDedent makes a compound statement in mode Single incomplete until
	// a line end follows it, as at a prompt.
	DontImplyDedent bool
	// AllowIncomplete makes an Incomplete error an _IncompleteInputError.
	AllowIncomplete bool
	// TypeComments keeps "# type:" comments, and refuses those that are out of place.
	TypeComments bool
	// Feature is the minor number of ast.parse's feature_version, or 0. It refuses
	// less than Minor does, and changes no node.
	Feature int
	// MaxDigits limits a decimal int, whose conversion is not linear. 0 stands for
	// Python's default, and less for no limit.
	MaxDigits int
}

// maxDepth limits the parser's recursion, where neither brackets nor indents do.
// A left-leaning chain such as a+b+c takes none, so a tree can be deeper.
const maxDepth = 6000

// parser descends recursively, with a method for each rule. On meeting a fault it
// panics with a bailout, and a second pass looks for a better message (failure.go).
type parser struct {
	source
	Options
	lexer  *lexer
	tokens []Token
	at     int
	tok    *Token // tokens[at]

	depth       int
	warnedUntil int // the tokens before this have had their warnings
	backtracking

	*scratch
	names     slab[Name]
	constants slab[Constant]
	dots      slab[Attribute]
	calls     slab[Call]
	exprLists slab[Expr]
	stmtLists slab[Stmt]
}

// scratch is the memory that one parse can leave to the next.
type scratch struct {
	spareTokens []Token
	exprStack   []Expr
	stmtStack   []Stmt
	// interned gives most repeats of a name the same memory, which is not the source's.
	interned [2048]string
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// slab hands out pieces of a few large allocations, since a tree's nodes die together.
type slab[T any] struct {
	free []T
	size int
}

func (s *slab[T]) take(n int) []T {
	if n > len(s.free) {
		s.size = min(2*s.size+4, 256)
		s.free = make([]T, max(n, s.size))
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func (s *slab[T]) hold(value T) *T {
	place := &s.take(1)[0]
	*place = value
	return place
}

// collect moves what was pushed on a stack since mark into a list of its own.
func (s *slab[T]) collect(stack *[]T, mark int) []T {
	list := s.take(len(*stack) - mark)
	copy(list, (*stack)[mark:])
	clear((*stack)[mark:])
	*stack = (*stack)[:mark]
	return list
}

func (p *parser) push(e Expr)             { p.exprStack = append(p.exprStack, e) }
func (p *parser) collect(mark int) []Expr { return p.exprLists.collect(&p.exprStack, mark) }

// Parse returns the tree of a source file. A fault in it is an *Error.
func Parse(src []byte, filename string, opts Options) (mod *Module, err error) {
	text, err := opts.read(src, filename)
	if err != nil {
		return nil, err
	}
	if len(text) >= math.MaxInt32 {
		return nil, &Error{Class: "OverflowError", Msg: "source is longer than 2 GiB", Filename: filename}
	}
	if opts.Mode == Exec && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	opts.Minor, opts.MaxDigits = cmp.Or(opts.Minor, 13), cmp.Or(opts.MaxDigits, 4300)
	opts.Feature = min(cmp.Or(opts.Feature, opts.Minor), opts.Minor)
	p := parser{source: source{text, filename}, Options: opts, scratch: scratches.Get().(*scratch)}
	p.lexer = &lexer{source: p.source, typeComments: opts.TypeComments, endsAsIs: opts.Mode != Exec, tokens: p.spareTokens[:0]}
	// Real code has a token for every five bytes or more, and growing to that would allocate five times as much.
	if room := min(len(text)/5, 1<<20); cap(p.lexer.tokens) < room {
		p.lexer.tokens = make([]Token, 0, room)
	}
	p.lexer.run()
	p.tokens = p.lexer.tokens
	defer func() {
		p.spareTokens, p.exprStack, p.stmtStack = p.tokens, p.exprStack[:0], p.stmtStack[:0]
		scratches.Put(p.scratch)
	}()
	p.plain = true
	stop, failed := p.pass(func() {
		if opts.Minor < 8 {
			p.dateStrings()
		} else {
			for _, warning := range p.lexer.warnings {
				p.warn(warning)
			}
		}
		mod = p.module()
	})
	if failed {
		p.Barry = opts.Barry
		return nil, p.explain(stop)
	}
	return mod, nil
}

func (p *parser) warn(warning *Error) {
	if p.Warn != nil {
		if err := p.Warn(warning); err != nil {
			panic(bailout{err: err, final: true})
		}
	}
}

func (p *parser) module() *Module {
	mod := &Module{Mode: p.Mode, TypeIgnores: p.lexer.ignores}
	switch p.Mode {
	case Eval, FuncType:
		if p.Mode == Eval {
			mod.Value = p.tupleOf(p.expression)
		} else {
			mod.ArgTypes, mod.Value = p.argumentTypes(), p.expression()
		}
		for p.accept(NEWLINE) {
		}
		p.expect(ENDMARKER)
		return mod
	case Single:
		compound := p.statement()
		if compound && p.DontImplyDedent && p.is(ENDMARKER) && !strings.HasSuffix(p.text, "\n") {
			p.invalid()
		}
		if !p.is(ENDMARKER) && compound {
			p.invalid()
		} else if !p.is(ENDMARKER) {
			p.fail(p.tokens[p.at-1].Pos, "multiple statements found while compiling a single statement")
		}
	default:
		for !p.is(ENDMARKER) {
			p.statement()
		}
	}
	mod.Body = p.stmtLists.collect(&p.stmtStack, 0)
	return mod
}

func (p *parser) seek(at int) { p.at, p.tok = at, &p.tokens[at] }

// next passes the current token and returns it. It must not be the last.
func (p *parser) next() *Token {
	tok := p.tok
	p.seek(p.at + 1)
	return tok
}

func (p *parser) is(kind TokenKind) bool { return p.tok.Kind == kind }

// peek returns the token n ahead, or the last.
func (p *parser) peek(n int) *Token { return &p.tokens[min(p.at+n, len(p.tokens)-1)] }

func (p *parser) accept(kind TokenKind) bool {
	if p.tok.Kind != kind {
		return false
	}
	p.seek(p.at + 1)
	return true
}

func (p *parser) expect(kind TokenKind) {
	if !p.is(kind) {
		p.invalid()
	}
	if kind != ENDMARKER {
		p.next()
	}
}

// demand is expect for a token that nothing else could stand in place of.
func (p *parser) demand(kind TokenKind, spelling string) {
	if !p.accept(kind) {
		p.fail(p.tok.Pos, "expected '%s'", spelling)
	}
}

func (p *parser) textOf(tok *Token) string { return p.text[tok.Start:tok.End] }

// isWord reports whether the current token is a soft keyword.
func (p *parser) isWord(word string) bool { return p.is(NAME) && p.textOf(p.tok) == word }

// since returns the range from a token to the last one passed that is not layout.
func (p *parser) since(start *Token) Pos {
	last := p.at - 1
	for kind := p.tokens[last].Kind; kind >= NEWLINE && kind <= DEDENT; kind = p.tokens[last].Kind {
		last--
	}
	return between(start.Pos, p.tokens[last].Pos)
}

func between(from, to Pos) Pos { return Pos{from.Line, to.EndLine, from.Col, to.EndCol} }

// identifier passes a name, and returns it in its normal form.
func (p *parser) identifier() string {
	if !p.is(NAME) {
		p.invalid()
	}
	name := p.textOf(p.next())
	hash := uint(len(name))*131 + uint(name[0])*31 + uint(name[len(name)/2])*521 + uint(name[len(name)-1])*7 + uint(name[len(name)/3])*1031
	slot := &p.interned[hash%uint(len(p.interned))]
	if *slot != name {
		if !wtf8.IsASCII(name) {
			return strings.Clone(ucd.NormalizeName(name))
		}
		*slot = strings.Clone(name)
	}
	return *slot
}

// descend counts a level of recursion. The caller takes it off depth again.
func (p *parser) descend() {
	if p.depth++; p.depth > maxDepth {
		panic(bailout{final: true, err: &Error{
			Class: "MemoryError", Msg: "Parser stack overflowed - Python source too complex to parse", Filename: p.filename,
		}})
	}
}

// needs refuses syntax that is newer than the target or the feature version.
func (p *parser) needs(minor int, at Pos, what string) {
	if p.Feature < minor {
		p.fail(at, "%s only supported in Python 3.%d and greater", what, minor)
	}
}

// targetNeeds is needs for syntax that CPython allows under any feature version.
func (p *parser) targetNeeds(minor int, at Pos, what string) {
	if p.Minor < minor {
		p.needs(minor, at, what)
	}
}
