package astobj

import (
	"fmt"
	"math/big"
	"reflect"
	"slices"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/syntax"
	"github.com/pitu/pitu/internal/syntax/schema"
)

// validate refuses what the parser would never make and the compiler does not
// expect. An expression must have the context named. importNode has bounded the depth.
func (c converter) validate(node reflect.Value, context string) error {
	cls, n := c.ClassOf(node), node.Interface()
	if complaint := wrongKind(n); complaint != "" {
		return c.t.Raise(object.TypeError, "%s", complaint)
	}
	complaint := ""
	if cls.Positioned && cls.Name != "alias" && cls.Name != "keyword" {
		complaint = badPosition(n.(syntax.Node).Position())
	}
	if complaint == "" && cls.Base.Name == "expr" && context != "Any" {
		complaint = badContext(cls, node.Elem(), context)
	}
	if complaint == "" {
		complaint = badShape(cls, n)
	}
	// Of several faults, CPython names first those inside arguments, and in a comprehension's loops.
	if complaint != "" && !is[*syntax.Arguments](n) {
		return c.t.Raise(object.ValueError, "%s", complaint)
	}
	for i := range cls.Fields {
		if is[*syntax.Comp](n) {
			i = len(cls.Fields) - 1 - i
		}
		f := &cls.Fields[i]
		if err := c.validateField(cls, f, node.Elem().Field(f.Index), context); err != nil {
			return err
		}
	}
	if complaint != "" {
		return c.t.Raise(object.ValueError, "%s", complaint)
	}
	return nil
}

func (c converter) validateField(cls *schema.Class, f *schema.Field, v reflect.Value, context string) error {
	if f.NonEmpty && v.Len() == 0 {
		return c.t.Raise(object.ValueError, "empty %s on %s", f.Name, cls.Name)
	}
	if f.Of == nil || f.Of.IsEnum {
		return nil
	}
	if f.Context == "" {
		context = "Load"
	} else if f.Context != "Same" {
		context = f.Context
	}
	if !f.List {
		return c.validateItem(cls, f, v, context)
	}
	for i := range v.Len() {
		if err := c.validateItem(cls, f, v.Index(i), context); err != nil {
			return err
		}
	}
	return nil
}

func (c converter) validateItem(cls *schema.Class, f *schema.Field, v reflect.Value, context string) error {
	if v.IsNil() {
		what := f.Type
		switch {
		case f.Optional || f.Holes:
			return nil
		case what == "expr":
			what = "expression"
		case what == "stmt":
			what = "statement"
		}
		return c.t.Raise(object.ValueError, "None disallowed in %s list", what)
	}
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if is[*syntax.MatchStar](v.Interface()) && cls.Name != "MatchSequence" {
		return c.t.Raise(object.ValueError, "can't use MatchStar here")
	}
	return c.validate(v, context)
}

func is[T any](v any) bool {
	_, ok := v.(T)
	return ok
}

// wrongKind returns the message of a TypeError, or "".
func wrongKind(node any) string {
	switch n := node.(type) {
	case *syntax.NamedExpr:
		if !is[*syntax.Name](n.Target) {
			return "NamedExpr target must be a Name"
		}
	case *syntax.AnnAssign:
		if n.Simple && !is[*syntax.Name](n.Target) {
			return "AnnAssign with simple non-Name target"
		}
	}
	return ""
}

func badPosition(p syntax.Pos) string {
	switch {
	case p.Line > p.EndLine:
		return fmt.Sprintf("AST node line range (%d, %d) is not valid", p.Line, p.EndLine)
	case p.Line < 0 && p.EndLine != p.Line, p.Col < 0 && p.EndCol != p.Col:
		return fmt.Sprintf("AST node column range (%d, %d) for line range (%d, %d) is not valid", p.Col, p.EndCol, p.Line, p.EndLine)
	case p.Line == p.EndLine && p.Col > p.EndCol:
		return fmt.Sprintf("line %d, column %d-%d is not a valid range", p.Line, p.Col, p.EndCol)
	}
	return ""
}

func badContext(cls *schema.Class, node reflect.Value, want string) string {
	last := cls.Fields[len(cls.Fields)-1]
	if last.Type != "expr_context" {
		return when(want != "Load", "expression which can't be assigned to in "+want+" context")
	}
	if got := last.Of.Members[node.Field(last.Index).Uint()].Name; got != want {
		return "expression must have " + want + " context but has " + got + " instead"
	}
	return ""
}

func when(fault bool, complaint string) string {
	if fault {
		return complaint
	}
	return ""
}

// badShape checks the rules that belong to one class.
func badShape(cls *schema.Class, node any) string {
	switch n := node.(type) {
	case *syntax.Name:
		return badName(n.ID)
	case *syntax.TypeParam:
		return badName(n.Name)
	case *syntax.BoolOp:
		return when(len(n.Values) < 2, "BoolOp with less than 2 values")
	case *syntax.Dict:
		return when(len(n.Keys) != len(n.Values), "Dict doesn't have the same number of keys as values")
	case *syntax.Comp:
		return when(len(n.Generators) == 0, "comprehension with no generators")
	case *syntax.Compare:
		if len(n.Comparators) == 0 {
			return "Compare with no comparators"
		}
		return when(len(n.Comparators) != len(n.Ops), "Compare has a different number of comparators and operands")
	case *syntax.Arguments:
		if len(n.Defaults) > len(n.PosOnly)+len(n.Args) {
			return "more positional defaults than args on arguments"
		}
		return when(len(n.KwDefaults) != len(n.KwOnly), "length of kwonlyargs is not the same as kw_defaults on arguments")
	case *syntax.Raise:
		return when(n.Exc == nil && n.Cause != nil, "Raise with cause but no exception")
	case *syntax.ImportFrom:
		return when(n.Level < 0, "Negative ImportFrom level")
	case *syntax.Try:
		if len(n.Handlers) > 0 || len(n.Body) == 0 {
			return ""
		}
		if len(n.Finalbody) == 0 {
			return cls.Name + " has neither except handlers nor finalbody"
		}
		return when(len(n.Orelse) > 0, cls.Name+" has orelse but no except handlers")
	case syntax.Pattern:
		return badPattern(n)
	}
	return ""
}

func badName(name string) string {
	if name == "None" || name == "True" || name == "False" {
		return "identifier field can't represent '" + name + "' constant"
	}
	return ""
}

func badCapture(name string) string {
	if name == "_" {
		return "can't capture name '_' in patterns"
	}
	return badName(name)
}

func badPattern(pattern syntax.Pattern) string {
	switch n := pattern.(type) {
	case *syntax.MatchValue:
		return badLiteral(n.Value)
	case *syntax.MatchSingleton:
		return when(!isSingleton(n.Value), "MatchSingleton can only contain None, True and False")
	case *syntax.MatchMapping:
		if len(n.Keys) != len(n.Patterns) {
			return "MatchMapping doesn't have the same number of keys as patterns"
		}
		for _, key := range n.Keys {
			if complaint := badLiteral(key); complaint != "" && !isSingleton(constantIn(key)) {
				return complaint
			}
		}
		return badCapture(n.Rest)
	case *syntax.MatchClass:
		if len(n.KwdAttrs) != len(n.KwdPatterns) {
			return "MatchClass doesn't have the same number of keyword attributes as patterns"
		}
		if i := slices.IndexFunc(n.KwdAttrs, func(name string) bool { return badName(name) != "" }); i >= 0 {
			return badName(n.KwdAttrs[i])
		}
		cls := n.Cls
		for is[*syntax.Attribute](cls) {
			cls = cls.(*syntax.Attribute).Value
		}
		return when(!is[*syntax.Name](cls), "MatchClass cls field can only contain Name or Attribute nodes.")
	case *syntax.MatchStar:
		return badCapture(n.Name)
	case *syntax.MatchAs:
		if n.Pattern != nil && n.Name == "" {
			return "MatchAs must specify a target name if a pattern is given"
		}
		return badCapture(n.Name)
	case *syntax.MatchOr:
		return when(len(n.Patterns) < 2, "MatchOr requires at least 2 patterns")
	}
	return ""
}

// badLiteral checks an expression that a pattern compares with.
func badLiteral(e syntax.Expr) string {
	ok := false
	switch e := e.(type) {
	case *syntax.Constant:
		k := e.Value
		return when(!isReal(k) && !is[complex128](k) && !is[string](k) && !is[syntax.BytesValue](k), "unexpected constant inside of a literal pattern")
	case *syntax.Attribute, *syntax.JoinedStr:
		ok = true
	case *syntax.UnaryOp:
		k := negatedConstantIn(e)
		ok = isReal(k) || is[complex128](k)
	case *syntax.BinOp:
		ok = (e.Op == syntax.Add || e.Op == syntax.Sub) && is[complex128](constantIn(e.Right)) &&
			(isReal(constantIn(e.Left)) || isReal(negatedConstantIn(e.Left)))
	}
	return when(!ok, "patterns may only match literals and attribute lookups")
}

func constantIn(e syntax.Expr) any {
	if k, ok := e.(*syntax.Constant); ok {
		return k.Value
	}
	return nil
}

func negatedConstantIn(e syntax.Expr) any {
	if op, ok := e.(*syntax.UnaryOp); ok && op.Op == syntax.USub {
		return constantIn(op.Operand)
	}
	return nil
}

func isSingleton(k any) bool { return is[bool](k) || is[syntax.NoneValue](k) }

func isReal(k any) bool { return is[int64](k) || is[float64](k) || is[*big.Int](k) }
