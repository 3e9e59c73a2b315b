package schema

import "github.com/pitu/pitu/internal/syntax"

// A row describes a class. Its sample is a Go node of that class, in which the
// fields that tell it from its kin (Async, Kind...) are set.
//
// A field is written "type name" as in the ast module's documentation. After it,
// "=GoName" names a Go field that is spelled otherwise, "@Store" gives the context
// that an expression must have ("@Same" for its parent's, "@Any" for any), "!" forbids an empty
// list, and "~" allows None in a list.
type row struct {
	name   string
	sample any
	fields string
}

// A family is an abstract class with its subclasses, or else one class alone.
type family struct {
	name string // empty for a class alone
	rows []row

	// The subclasses, if they have no fields, in the order of the Go constants for them.
	members string
}

const (
	functionFields = "identifier name, arguments args, stmt* body!, expr* decorator_list=Decorators, expr? returns, string? type_comment, type_param* type_params"
	forFields      = "expr target@Store, expr iter, stmt* body!, stmt* orelse, string? type_comment"
	withFields     = "withitem* items!, stmt* body!, string? type_comment"
	tryFields      = "stmt* body!, excepthandler* handlers, stmt* orelse, stmt* finalbody"
	compFields     = "expr elt, comprehension* generators"
	paramFields    = "identifier name, expr? default_value=Default"
)

func families() []family {
	return []family{
		{name: "mod", rows: []row{
			{"Module", syntax.Module{Mode: syntax.Exec}, "stmt* body, type_ignore* type_ignores"},
			{"Interactive", syntax.Module{Mode: syntax.Single}, "stmt* body"},
			{"Expression", syntax.Module{Mode: syntax.Eval}, "expr body=Value"},
			{"FunctionType", syntax.Module{Mode: syntax.FuncType}, "expr* argtypes, expr returns=Value"},
		}},
		{name: "stmt", rows: []row{
			{"FunctionDef", syntax.FunctionDef{}, functionFields},
			{"AsyncFunctionDef", syntax.FunctionDef{Async: true}, functionFields},
			{"ClassDef", syntax.ClassDef{}, "identifier name, expr* bases, keyword* keywords, stmt* body!, expr* decorator_list=Decorators, type_param* type_params"},
			{"Return", syntax.Return{}, "expr? value"},
			{"Delete", syntax.Delete{}, "expr* targets@Del!"},
			{"Assign", syntax.Assign{}, "expr* targets@Store!, expr value, string? type_comment"},
			{"TypeAlias", syntax.TypeAlias{}, "expr name@Store, type_param* type_params, expr value"},
			{"AugAssign", syntax.AugAssign{}, "expr target@Store, operator op, expr value"},
			{"AnnAssign", syntax.AnnAssign{}, "expr target@Store, expr annotation, expr? value, int simple"},
			{"For", syntax.For{}, forFields},
			{"AsyncFor", syntax.For{Async: true}, forFields},
			{"While", syntax.While{}, "expr test, stmt* body!, stmt* orelse"},
			{"If", syntax.If{}, "expr test, stmt* body!, stmt* orelse"},
			{"With", syntax.With{}, withFields},
			{"AsyncWith", syntax.With{Async: true}, withFields},
			{"Match", syntax.Match{}, "expr subject, match_case* cases!"},
			{"Raise", syntax.Raise{}, "expr? exc, expr? cause"},
			{"Try", syntax.Try{}, tryFields},
			{"TryStar", syntax.Try{Star: true}, tryFields},
			{"Assert", syntax.Assert{}, "expr test, expr? msg"},
			{"Import", syntax.Import{}, "alias* names!"},
			{"ImportFrom", syntax.ImportFrom{}, "identifier? module, alias* names!, int? level"},
			{"Global", syntax.Global{}, "identifier* names!"},
			{"Nonlocal", syntax.Nonlocal{}, "identifier* names!"},
			{"Expr", syntax.ExprStmt{}, "expr value"},
			{"Pass", syntax.Pass{}, ""},
			{"Break", syntax.Break{}, ""},
			{"Continue", syntax.Continue{}, ""},
		}},
		{name: "expr", rows: []row{
			{"BoolOp", syntax.BoolOp{}, "boolop op, expr* values"},
			{"NamedExpr", syntax.NamedExpr{}, "expr target@Any, expr value"},
			{"BinOp", syntax.BinOp{}, "expr left, operator op, expr right"},
			{"UnaryOp", syntax.UnaryOp{}, "unaryop op, expr operand"},
			{"Lambda", syntax.Lambda{}, "arguments args, expr body"},
			{"IfExp", syntax.IfExp{}, "expr test, expr body, expr orelse"},
			{"Dict", syntax.Dict{}, "expr* keys~, expr* values"},
			{"Set", syntax.Set{}, "expr* elts"},
			{"ListComp", syntax.Comp{Kind: syntax.ListComp}, compFields},
			{"SetComp", syntax.Comp{Kind: syntax.SetComp}, compFields},
			{"DictComp", syntax.Comp{Kind: syntax.DictComp}, "expr key=Elt, expr value, comprehension* generators"},
			{"GeneratorExp", syntax.Comp{Kind: syntax.GeneratorExp}, compFields},
			{"Await", syntax.Await{}, "expr value"},
			{"Yield", syntax.Yield{}, "expr? value"},
			{"YieldFrom", syntax.YieldFrom{}, "expr value"},
			{"Compare", syntax.Compare{}, "expr left, cmpop* ops, expr* comparators"},
			{"Call", syntax.Call{}, "expr func, expr* args, keyword* keywords"},
			{"FormattedValue", syntax.FormattedValue{}, "expr value, int conversion, expr? format_spec"},
			{"JoinedStr", syntax.JoinedStr{}, "expr* values"},
			{"Constant", syntax.Constant{}, "constant value, string? kind"},
			{"Attribute", syntax.Attribute{}, "expr value, identifier attr, expr_context ctx"},
			{"Subscript", syntax.Subscript{}, "expr value, expr slice, expr_context ctx"},
			{"Starred", syntax.Starred{}, "expr value@Same, expr_context ctx"},
			{"Name", syntax.Name{}, "identifier id, expr_context ctx"},
			{"List", syntax.List{}, "expr* elts@Same, expr_context ctx"},
			{"Tuple", syntax.Tuple{}, "expr* elts@Same, expr_context ctx"},
			{"Slice", syntax.Slice{}, "expr? lower, expr? upper, expr? step"},
		}},
		{name: "expr_context", members: "Load Store Del"},
		{name: "boolop", members: "And Or"},
		{name: "operator", members: "Add Sub Mult MatMult Div Mod Pow LShift RShift BitOr BitXor BitAnd FloorDiv"},
		{name: "unaryop", members: "Invert Not UAdd USub"},
		{name: "cmpop", members: "Eq NotEq Lt LtE Gt GtE Is IsNot In NotIn"},
		{rows: []row{{"comprehension", syntax.Comprehension{}, "expr target@Store, expr iter, expr* ifs, int is_async=Async"}}},
		{name: "excepthandler", rows: []row{{"ExceptHandler", syntax.ExceptHandler{}, "expr? type, identifier? name, stmt* body!"}}},
		{rows: []row{{"arguments", syntax.Arguments{}, "arg* posonlyargs=PosOnly, arg* args, arg? vararg, arg* kwonlyargs=KwOnly, expr* kw_defaults~, arg? kwarg, expr* defaults"}}},
		{rows: []row{{"arg", syntax.Arg{}, "identifier arg=Name, expr? annotation, string? type_comment"}}},
		{rows: []row{{"keyword", syntax.Keyword{}, "identifier? arg=Name, expr value"}}},
		{rows: []row{{"alias", syntax.Alias{}, "identifier name, identifier? asname"}}},
		{rows: []row{{"withitem", syntax.WithItem{}, "expr context_expr=Context, expr? optional_vars=Vars@Store"}}},
		{rows: []row{{"match_case", syntax.MatchCase{}, "pattern pattern, expr? guard, stmt* body!"}}},
		{name: "pattern", rows: []row{
			{"MatchValue", syntax.MatchValue{}, "expr value"},
			{"MatchSingleton", syntax.MatchSingleton{}, "constant value"},
			{"MatchSequence", syntax.MatchSequence{}, "pattern* patterns"},
			{"MatchMapping", syntax.MatchMapping{}, "expr* keys, pattern* patterns, identifier? rest"},
			{"MatchClass", syntax.MatchClass{}, "expr cls, pattern* patterns, identifier* kwd_attrs, pattern* kwd_patterns"},
			{"MatchStar", syntax.MatchStar{}, "identifier? name"},
			{"MatchAs", syntax.MatchAs{}, "pattern? pattern, identifier? name"},
			{"MatchOr", syntax.MatchOr{}, "pattern* patterns"},
		}},
		{name: "type_ignore", rows: []row{{"TypeIgnore", syntax.TypeIgnore{}, "int lineno=Line, string tag"}}},
		{name: "type_param", rows: []row{
			{"TypeVar", syntax.TypeParam{Kind: syntax.TypeVar}, "identifier name, expr? bound, expr? default_value=Default"},
			{"ParamSpec", syntax.TypeParam{Kind: syntax.ParamSpec}, paramFields},
			{"TypeVarTuple", syntax.TypeParam{Kind: syntax.TypeVarTuple}, paramFields},
		}},
	}
}

// variant tells apart the classes that share a Go type.
func variant(node any) int {
	second := false
	switch n := node.(type) {
	case *syntax.Module:
		return int(n.Mode)
	case *syntax.Comp:
		return int(n.Kind)
	case *syntax.TypeParam:
		return int(n.Kind)
	case *syntax.FunctionDef:
		second = n.Async
	case *syntax.For:
		second = n.Async
	case *syntax.With:
		second = n.Async
	case *syntax.Try:
		second = n.Star
	}
	if second {
		return 1
	}
	return 0
}
