package syntax

// TokenKind is a token's exact type. The names and values are those of 3.13's token module.
type TokenKind uint8

// The kinds of token.
const (
	ENDMARKER TokenKind = iota
	NAME
	NUMBER
	STRING
	NEWLINE
	INDENT
	DEDENT
	LPAR
	RPAR
	LSQB
	RSQB
	COLON
	COMMA
	SEMI
	PLUS
	MINUS
	STAR
	SLASH
	VBAR
	AMPER
	LESS
	GREATER
	EQUAL
	DOT
	PERCENT
	LBRACE
	RBRACE
	EQEQUAL
	NOTEQUAL
	LESSEQUAL
	GREATEREQUAL
	TILDE
	CIRCUMFLEX
	LEFTSHIFT
	RIGHTSHIFT
	DOUBLESTAR
	PLUSEQUAL
	MINEQUAL
	STAREQUAL
	SLASHEQUAL
	PERCENTEQUAL
	AMPEREQUAL
	VBAREQUAL
	CIRCUMFLEXEQUAL
	LEFTSHIFTEQUAL
	RIGHTSHIFTEQUAL
	DOUBLESTAREQUAL
	DOUBLESLASH
	DOUBLESLASHEQUAL
	AT
	ATEQUAL
	RARROW
	ELLIPSIS
	COLONEQUAL
	EXCLAMATION
	OP
	_
	TYPE_COMMENT
	_
	FSTRING_START
	FSTRING_MIDDLE
	FSTRING_END
	COMMENT
	NL
	ERRORTOKEN

	// The parser's tokens tell keywords from other names.
	kwFalse
	kwNone
	kwTrue
	kwAnd
	kwAs
	kwAssert
	kwAsync
	kwAwait
	kwBreak
	kwClass
	kwContinue
	kwDef
	kwDel
	kwElif
	kwElse
	kwExcept
	kwFinally
	kwFor
	kwFrom
	kwGlobal
	kwIf
	kwImport
	kwIn
	kwIs
	kwLambda
	kwNonlocal
	kwNot
	kwOr
	kwPass
	kwRaise
	kwReturn
	kwTry
	kwWhile
	kwWith
	kwYield
)

// Token is a piece of source.
type Token struct {
	Pos
	Start, End int32 // its text, as byte offsets
	Kind       TokenKind
	level      uint8 // how many brackets are open after it
}

// String returns the name of a kind as tokenize prints it, which is OP for all operators.
func (k TokenKind) String() string {
	if k >= LPAR && k <= OP {
		return "OP"
	}
	return [...]string{
		ENDMARKER: "ENDMARKER", NAME: "NAME", NUMBER: "NUMBER", STRING: "STRING",
		NEWLINE: "NEWLINE", INDENT: "INDENT", DEDENT: "DEDENT", FSTRING_START: "FSTRING_START",
		FSTRING_MIDDLE: "FSTRING_MIDDLE", FSTRING_END: "FSTRING_END", COMMENT: "COMMENT", NL: "NL",
		ERRORTOKEN: "ERRORTOKEN",
	}[k]
}

// operatorKind returns the kind of the operator that is spelled s, or OP.
func operatorKind(s string) TokenKind {
	switch s {
	case "(":
		return LPAR
	case ")":
		return RPAR
	case "[":
		return LSQB
	case "]":
		return RSQB
	case ":":
		return COLON
	case ",":
		return COMMA
	case ";":
		return SEMI
	case "+":
		return PLUS
	case "-":
		return MINUS
	case "*":
		return STAR
	case "/":
		return SLASH
	case "|":
		return VBAR
	case "&":
		return AMPER
	case "<":
		return LESS
	case ">":
		return GREATER
	case "=":
		return EQUAL
	case ".":
		return DOT
	case "%":
		return PERCENT
	case "{":
		return LBRACE
	case "}":
		return RBRACE
	case "==":
		return EQEQUAL
	case "!=", "<>":
		return NOTEQUAL
	case "<=":
		return LESSEQUAL
	case ">=":
		return GREATEREQUAL
	case "~":
		return TILDE
	case "^":
		return CIRCUMFLEX
	case "<<":
		return LEFTSHIFT
	case ">>":
		return RIGHTSHIFT
	case "**":
		return DOUBLESTAR
	case "+=":
		return PLUSEQUAL
	case "-=":
		return MINEQUAL
	case "*=":
		return STAREQUAL
	case "/=":
		return SLASHEQUAL
	case "%=":
		return PERCENTEQUAL
	case "&=":
		return AMPEREQUAL
	case "|=":
		return VBAREQUAL
	case "^=":
		return CIRCUMFLEXEQUAL
	case "<<=":
		return LEFTSHIFTEQUAL
	case ">>=":
		return RIGHTSHIFTEQUAL
	case "**=":
		return DOUBLESTAREQUAL
	case "//":
		return DOUBLESLASH
	case "//=":
		return DOUBLESLASHEQUAL
	case "@":
		return AT
	case "@=":
		return ATEQUAL
	case "->":
		return RARROW
	case "...":
		return ELLIPSIS
	case ":=":
		return COLONEQUAL
	case "!":
		return EXCLAMATION
	}
	return OP
}

// Keywords lists the names that are reserved everywhere.
func Keywords() []string {
	return []string{
		"False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del", "elif", "else", "except", "finally",
		"for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal", "not", "or", "pass", "raise", "return", "try", "while", "with", "yield",
	}
}

// IsKeyword reports whether name is one of [Keywords].
func IsKeyword(name string) bool { return nameKind(name) != NAME }

// nameKind returns the kind of a keyword, or NAME.
func nameKind(s string) TokenKind {
	switch s {
	case "False":
		return kwFalse
	case "None":
		return kwNone
	case "True":
		return kwTrue
	case "and":
		return kwAnd
	case "as":
		return kwAs
	case "assert":
		return kwAssert
	case "async":
		return kwAsync
	case "await":
		return kwAwait
	case "break":
		return kwBreak
	case "class":
		return kwClass
	case "continue":
		return kwContinue
	case "def":
		return kwDef
	case "del":
		return kwDel
	case "elif":
		return kwElif
	case "else":
		return kwElse
	case "except":
		return kwExcept
	case "finally":
		return kwFinally
	case "for":
		return kwFor
	case "from":
		return kwFrom
	case "global":
		return kwGlobal
	case "if":
		return kwIf
	case "import":
		return kwImport
	case "in":
		return kwIn
	case "is":
		return kwIs
	case "lambda":
		return kwLambda
	case "nonlocal":
		return kwNonlocal
	case "not":
		return kwNot
	case "or":
		return kwOr
	case "pass":
		return kwPass
	case "raise":
		return kwRaise
	case "return":
		return kwReturn
	case "try":
		return kwTry
	case "while":
		return kwWhile
	case "with":
		return kwWith
	case "yield":
		return kwYield
	}
	return NAME
}

// ExactName is String, except that it tells operators apart.
func (k TokenKind) ExactName() string {
	if k < LPAR || k >= OP {
		return k.String()
	}
	return [...]string{
		"LPAR", "RPAR", "LSQB", "RSQB", "COLON", "COMMA", "SEMI", "PLUS", "MINUS", "STAR",
		"SLASH", "VBAR", "AMPER", "LESS", "GREATER", "EQUAL", "DOT", "PERCENT", "LBRACE", "RBRACE",
		"EQEQUAL", "NOTEQUAL", "LESSEQUAL", "GREATEREQUAL", "TILDE", "CIRCUMFLEX", "LEFTSHIFT", "RIGHTSHIFT", "DOUBLESTAR", "PLUSEQUAL",
		"MINEQUAL", "STAREQUAL", "SLASHEQUAL", "PERCENTEQUAL", "AMPEREQUAL", "VBAREQUAL", "CIRCUMFLEXEQUAL", "LEFTSHIFTEQUAL", "RIGHTSHIFTEQUAL", "DOUBLESTAREQUAL",
		"DOUBLESLASH", "DOUBLESLASHEQUAL", "AT", "ATEQUAL", "RARROW", "ELLIPSIS", "COLONEQUAL", "EXCLAMATION",
	}[k-LPAR]
}
