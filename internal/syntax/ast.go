// Package syntax turns Python source into tokens and a syntax tree.
//
// The nodes keep the names and fields of CPython's ast module. Where two of its
// classes differ only in a keyword, such as For and AsyncFor, one node has a flag.
package syntax

import "slices"

// Pos is a range of source. Lines count from 1, and columns count UTF-8 bytes
// from 0. Nodes embed it.
type Pos struct{ Line, EndLine, Col, EndCol int32 }

// Position returns the node's range.
func (p *Pos) Position() Pos { return *p }

// Node is any node that has a position.
type Node interface{ Position() Pos }

// Stmt is a statement.
type Stmt interface {
	Node
	stmt()
}

// Expr is an expression.
type Expr interface {
	Node
	expr()
}

// Pattern is a pattern of a match statement.
type Pattern interface {
	Node
	pattern()
}

// Mode says what kind of input a source is, like the argument of compile().
type Mode uint8

// The modes.
const (
	Exec Mode = iota
	Eval
	Single
	FuncType // a signature in a type comment
)

// ModeNamed returns the mode that compile() knows by a name.
func ModeNamed(name string) (Mode, bool) {
	i := slices.Index([]string{Exec: "exec", Eval: "eval", Single: "single", FuncType: "func_type"}, name)
	return Mode(i), i >= 0
}

// Module is the root of a tree: Python's Module, Expression, Interactive or FunctionType.
type Module struct {
	Mode  Mode
	Body  []Stmt // for Exec and Single
	Value Expr   // for Eval, or the result of a FuncType

	ArgTypes    []Expr // for FuncType
	TypeIgnores []*TypeIgnore
}

// TypeIgnore is a "# type: ignore" comment. Like a node's TypeComment, it is kept
// only on request.
type TypeIgnore struct {
	Line int32
	Tag  string // what follows "ignore"
}

// Statements.
type (
	// FunctionDef is a def or an async def.
	FunctionDef struct {
		Pos
		Name        string
		Args        *Arguments
		Body        []Stmt
		Decorators  []Expr
		Returns     Expr
		TypeComment *string
		TypeParams  []*TypeParam
		Async       bool
	}
	// ClassDef is a class statement.
	ClassDef struct {
		Pos
		Name       string
		Bases      []Expr
		Keywords   []*Keyword
		Body       []Stmt
		Decorators []Expr
		TypeParams []*TypeParam
	}
	// Return is a return statement.
	Return struct {
		Pos
		Value Expr // or nil
	}
	// Delete is a del statement.
	Delete struct {
		Pos
		Targets []Expr
	}
	// Assign is "a = b = value".
	Assign struct {
		Pos
		Targets     []Expr
		Value       Expr
		TypeComment *string
	}
	// TypeAlias is a type statement.
	TypeAlias struct {
		Pos
		Name       *Name
		TypeParams []*TypeParam
		Value      Expr
	}
	// AugAssign is "target += value" and its like.
	AugAssign struct {
		Pos
		Target Expr
		Op     Operator
		Value  Expr
	}
	// AnnAssign is "target: annotation = value".
	AnnAssign struct {
		Pos
		Target     Expr
		Annotation Expr
		Value      Expr // or nil
		Simple     bool // the target is a name without brackets
	}
	// For is a for or an async for.
	For struct {
		Pos
		Target, Iter Expr
		Body, Orelse []Stmt
		TypeComment  *string
		Async        bool
	}
	// While is a while statement.
	While struct {
		Pos
		Test         Expr
		Body, Orelse []Stmt
	}
	// If is an if statement. An elif is an If alone in Orelse.
	If struct {
		Pos
		Test         Expr
		Body, Orelse []Stmt
	}
	// With is a with or an async with.
	With struct {
		Pos
		Items       []*WithItem
		Body        []Stmt
		TypeComment *string
		Async       bool
	}
	// Match is a match statement.
	Match struct {
		Pos
		Subject Expr
		Cases   []*MatchCase
	}
	// Raise is a raise statement.
	Raise struct {
		Pos
		Exc, Cause Expr // either may be nil
	}
	// Try is a try statement.
	Try struct {
		Pos
		Body              []Stmt
		Handlers          []*ExceptHandler
		Orelse, Finalbody []Stmt
		Star              bool // the handlers are except*
	}
	// Assert is an assert statement.
	Assert struct {
		Pos
		Test Expr
		Msg  Expr // or nil
	}
	// Import is an import statement.
	Import struct {
		Pos
		Names []*Alias
	}
	// ImportFrom is "from module import names".
	ImportFrom struct {
		Pos
		Module string // empty in "from . import x"
		Names  []*Alias
		Level  int
	}
	// Global is a global statement.
	Global struct {
		Pos
		Names []string
	}
	// Nonlocal is a nonlocal statement.
	Nonlocal struct {
		Pos
		Names []string
	}
	// ExprStmt is an expression used as a statement, which Python calls Expr.
	ExprStmt struct {
		Pos
		Value Expr
	}
	// Pass is a pass statement.
	Pass struct{ Pos }
	// Break is a break statement.
	Break struct{ Pos }
	// Continue is a continue statement.
	Continue struct{ Pos }
)

// Expressions.
type (
	// BoolOp is a chain of "and", or one of "or".
	BoolOp struct {
		Pos
		Op     BoolOperator
		Values []Expr
	}
	// NamedExpr is "target := value".
	NamedExpr struct {
		Pos
		Target, Value Expr
	}
	// BinOp is a binary operation.
	BinOp struct {
		Pos
		Left  Expr
		Op    Operator
		Right Expr
	}
	// UnaryOp is a unary operation.
	UnaryOp struct {
		Pos
		Op      UnaryOperator
		Operand Expr
	}
	// Lambda is a lambda.
	Lambda struct {
		Pos
		Args *Arguments
		Body Expr
	}
	// IfExp is "body if test else orelse".
	IfExp struct {
		Pos
		Test, Body, Orelse Expr
	}
	// Dict is a dict display.
	Dict struct {
		Pos
		Keys   []Expr // nil for "**value"
		Values []Expr
	}
	// Set is a set display.
	Set struct {
		Pos
		Elts []Expr
	}
	// Comp is a comprehension or a generator expression.
	Comp struct {
		Pos
		Kind       CompKind
		Elt        Expr // a dict's key
		Value      Expr // a dict's value, or else nil
		Generators []*Comprehension
	}
	// Await is an await expression.
	Await struct {
		Pos
		Value Expr
	}
	// Yield is a yield expression.
	Yield struct {
		Pos
		Value Expr // or nil
	}
	// YieldFrom is "yield from value".
	YieldFrom struct {
		Pos
		Value Expr
	}
	// Compare is a chain of comparisons.
	Compare struct {
		Pos
		Left        Expr
		Ops         []CmpOperator
		Comparators []Expr
	}
	// Call is a call.
	Call struct {
		Pos
		Func     Expr
		Args     []Expr
		Keywords []*Keyword
	}
	// FormattedValue is a replacement field of an f-string.
	FormattedValue struct {
		Pos
		Value      Expr
		Conversion rune // 's', 'r', 'a', or -1
		FormatSpec Expr // or nil
	}
	// JoinedStr is an f-string.
	JoinedStr struct {
		Pos
		Values []Expr
	}
	// Constant is a literal.
	Constant struct {
		Pos
		Value any    // NoneValue, EllipsisValue, bool, int64, *big.Int (only outside int64), float64, complex128, string, BytesValue, TupleValue or FrozenSetValue
		Kind  string // "u" for a string with that prefix
	}
	// Attribute is "value.attr".
	Attribute struct {
		Pos
		Value Expr
		Attr  string
		Ctx   Context
	}
	// Subscript is "value[slice]".
	Subscript struct {
		Pos
		Value, Slice Expr
		Ctx          Context
	}
	// Starred is "*value".
	Starred struct {
		Pos
		Value Expr
		Ctx   Context
	}
	// Name is a variable.
	Name struct {
		Pos
		ID  string
		Ctx Context
	}
	// List is a list display.
	List struct {
		Pos
		Elts []Expr
		Ctx  Context
	}
	// Tuple is a tuple display.
	Tuple struct {
		Pos
		Elts []Expr
		Ctx  Context
	}
	// Slice is "lower:upper:step".
	Slice struct {
		Pos
		Lower, Upper, Step Expr // each may be nil
	}
)

// Patterns.
type (
	// MatchValue is a literal or a dotted name.
	MatchValue struct {
		Pos
		Value Expr
	}
	// MatchSingleton is None, True or False.
	MatchSingleton struct {
		Pos
		Value any // as in a Constant
	}
	// MatchSequence is a sequence pattern.
	MatchSequence struct {
		Pos
		Patterns []Pattern
	}
	// MatchMapping is a mapping pattern.
	MatchMapping struct {
		Pos
		Keys     []Expr
		Patterns []Pattern
		Rest     string // or empty
	}
	// MatchClass is a class pattern.
	MatchClass struct {
		Pos
		Cls         Expr
		Patterns    []Pattern
		KwdAttrs    []string
		KwdPatterns []Pattern
	}
	// MatchStar is "*name" in a sequence pattern.
	MatchStar struct {
		Pos
		Name string // empty for "*_"
	}
	// MatchAs is "pattern as name", a capture, or the wildcard.
	MatchAs struct {
		Pos
		Pattern Pattern // or nil
		Name    string  // empty for "_"
	}
	// MatchOr is a choice of patterns.
	MatchOr struct {
		Pos
		Patterns []Pattern
	}
)

// Parts of statements and expressions.
type (
	// Arguments is a parameter list. It is never nil.
	Arguments struct {
		PosOnly, Args []*Arg
		Vararg        *Arg // or nil
		KwOnly        []*Arg
		KwDefaults    []Expr // one for each of KwOnly; nil where there is none
		Kwarg         *Arg   // or nil
		Defaults      []Expr
	}
	// Arg is a parameter.
	Arg struct {
		Pos
		Name        string
		Annotation  Expr // or nil
		TypeComment *string
	}
	// Keyword is a keyword argument.
	Keyword struct {
		Pos
		Name  string // empty for "**value"
		Value Expr
	}
	// Alias is one name of an import.
	Alias struct {
		Pos
		Name   string
		AsName string // or empty
	}
	// WithItem is "context as vars".
	WithItem struct {
		Context Expr
		Vars    Expr // or nil
	}
	// ExceptHandler is an except clause.
	ExceptHandler struct {
		Pos
		Type Expr   // or nil
		Name string // or empty
		Body []Stmt
	}
	// MatchCase is a case clause.
	MatchCase struct {
		Pattern Pattern
		Guard   Expr // or nil
		Body    []Stmt
	}
	// Comprehension is a for clause with its if clauses.
	Comprehension struct {
		Target, Iter Expr
		Ifs          []Expr
		Async        bool
	}
	// TypeParam is a type parameter.
	TypeParam struct {
		Pos
		Kind           TypeParamKind
		Name           string
		Bound, Default Expr // each may be nil
	}
)

// The values of a Constant that Go has no type for.
type (
	// NoneValue is None.
	NoneValue struct{}
	// EllipsisValue is "...".
	EllipsisValue struct{}
	// BytesValue is a bytes value.
	BytesValue string
	// TupleValue is a tuple of constants. Only folding makes one.
	TupleValue []any
	// FrozenSetValue is a frozenset of constants, in the order in which to insert it.
	FrozenSetValue []any
)

// Context says whether an expression is read, assigned to or deleted.
type Context uint8

// The values of Context.
const (
	Load Context = iota
	Store
	Del
)

// BoolOperator is the operator of a BoolOp.
type BoolOperator uint8

// The values of BoolOperator.
const (
	And BoolOperator = iota
	Or
)

// Operator is a binary operator.
type Operator uint8

// The values of Operator.
const (
	Add Operator = iota
	Sub
	Mult
	MatMult
	Div
	Mod
	Pow
	LShift
	RShift
	BitOr
	BitXor
	BitAnd
	FloorDiv
)

// UnaryOperator is a unary operator.
type UnaryOperator uint8

// The values of UnaryOperator.
const (
	Invert UnaryOperator = iota
	Not
	UAdd
	USub
)

// CmpOperator is a comparison.
type CmpOperator uint8

// The values of CmpOperator.
const (
	Eq CmpOperator = iota
	NotEq
	Lt
	LtE
	Gt
	GtE
	Is
	IsNot
	In
	NotIn
)

// CompKind says which of Python's nodes a Comp is.
type CompKind uint8

// The values of CompKind.
const (
	ListComp CompKind = iota
	SetComp
	DictComp
	GeneratorExp
)

// TypeParamKind says which of Python's nodes a TypeParam is.
type TypeParamKind uint8

// The values of TypeParamKind.
const (
	TypeVar TypeParamKind = iota
	ParamSpec
	TypeVarTuple
)

func (*FunctionDef) stmt() {}
func (*ClassDef) stmt()    {}
func (*Return) stmt()      {}
func (*Delete) stmt()      {}
func (*Assign) stmt()      {}
func (*TypeAlias) stmt()   {}
func (*AugAssign) stmt()   {}
func (*AnnAssign) stmt()   {}
func (*For) stmt()         {}
func (*While) stmt()       {}
func (*If) stmt()          {}
func (*With) stmt()        {}
func (*Match) stmt()       {}
func (*Raise) stmt()       {}
func (*Try) stmt()         {}
func (*Assert) stmt()      {}
func (*Import) stmt()      {}
func (*ImportFrom) stmt()  {}
func (*Global) stmt()      {}
func (*Nonlocal) stmt()    {}
func (*ExprStmt) stmt()    {}
func (*Pass) stmt()        {}
func (*Break) stmt()       {}
func (*Continue) stmt()    {}

func (*BoolOp) expr()         {}
func (*NamedExpr) expr()      {}
func (*BinOp) expr()          {}
func (*UnaryOp) expr()        {}
func (*Lambda) expr()         {}
func (*IfExp) expr()          {}
func (*Dict) expr()           {}
func (*Set) expr()            {}
func (*Comp) expr()           {}
func (*Await) expr()          {}
func (*Yield) expr()          {}
func (*YieldFrom) expr()      {}
func (*Compare) expr()        {}
func (*Call) expr()           {}
func (*FormattedValue) expr() {}
func (*JoinedStr) expr()      {}
func (*Constant) expr()       {}
func (*Attribute) expr()      {}
func (*Subscript) expr()      {}
func (*Starred) expr()        {}
func (*Name) expr()           {}
func (*List) expr()           {}
func (*Tuple) expr()          {}
func (*Slice) expr()          {}

func (*MatchValue) pattern()     {}
func (*MatchSingleton) pattern() {}
func (*MatchSequence) pattern()  {}
func (*MatchMapping) pattern()   {}
func (*MatchClass) pattern()     {}
func (*MatchStar) pattern()      {}
func (*MatchAs) pattern()        {}
func (*MatchOr) pattern()        {}
