package compile

import (
	"fmt"
	"math/big"
	"strings"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/numfmt"
	"github.com/pitu/pitu/internal/quote"
	"github.com/pitu/pitu/internal/syntax"
)

// How tightly each kind of expression binds.
const (
	bindsTuple = iota
	bindsTest
	bindsOr
	bindsAnd
	bindsNot
	bindsCompare
	bindsBitOr
	bindsBitXor
	bindsBitAnd
	bindsShift
	bindsSum
	bindsProduct
	bindsSign
	bindsPower
	bindsAwait
	bindsAtom
)

var operatorText = [...]struct {
	text  string
	binds int
}{
	syntax.Add: {" + ", bindsSum}, syntax.Sub: {" - ", bindsSum}, syntax.Mult: {" * ", bindsProduct},
	syntax.MatMult: {" @ ", bindsProduct}, syntax.Div: {" / ", bindsProduct}, syntax.Mod: {" % ", bindsProduct},
	syntax.FloorDiv: {" // ", bindsProduct}, syntax.Pow: {" ** ", bindsPower}, syntax.LShift: {" << ", bindsShift},
	syntax.RShift: {" >> ", bindsShift}, syntax.BitOr: {" | ", bindsBitOr}, syntax.BitXor: {" ^ ", bindsBitXor},
	syntax.BitAnd: {" & ", bindsBitAnd},
}

var comparisonText = [...]string{
	syntax.Eq: " == ", syntax.NotEq: " != ", syntax.Lt: " < ", syntax.LtE: " <= ", syntax.Gt: " > ", syntax.GtE: " >= ",
	syntax.Is: " is ", syntax.IsNot: " is not ", syntax.In: " in ", syntax.NotIn: " not in ",
}

// unparse returns the text that stands for an annotation that is not evaluated.
func unparse(e syntax.Expr, v bc.Version) string { return unparseAt(e, bindsTest, v) }

func unparseAt(e syntax.Expr, context int, v bc.Version) string {
	u := unparser{version: v}
	u.expr(e, context)
	return u.String()
}

type unparser struct {
	strings.Builder
	version bc.Version
}

func binding(e syntax.Expr) int {
	switch e := e.(type) {
	case *syntax.Tuple:
		if len(e.Elts) > 0 {
			return bindsTuple
		}
	case *syntax.NamedExpr:
		return bindsTuple
	case *syntax.Lambda, *syntax.IfExp:
		return bindsTest
	case *syntax.BoolOp:
		if e.Op == syntax.Or {
			return bindsOr
		}
		return bindsAnd
	case *syntax.UnaryOp:
		if e.Op == syntax.Not {
			return bindsNot
		}
		return bindsSign
	case *syntax.Compare:
		return bindsCompare
	case *syntax.BinOp:
		return operatorText[e.Op].binds
	case *syntax.Await:
		return bindsAwait
	}
	return bindsAtom
}

// after writes text and then e, if there is an e.
func (u *unparser) after(text string, e syntax.Expr, context int) {
	if e != nil {
		u.WriteString(text)
		u.expr(e, context)
	}
}

// separator returns a function that writes text on each call but the first.
func (u *unparser) separator(text string) func() {
	next := ""
	return func() {
		u.WriteString(next)
		next = text
	}
}

func (u *unparser) list(open string, list []syntax.Expr, between string, context int, end string) {
	u.WriteString(open)
	next := u.separator(between)
	for _, e := range list {
		next()
		u.expr(e, context)
	}
	u.WriteString(end)
}

// expr writes e, in brackets if it binds less tightly than its context asks.
func (u *unparser) expr(e syntax.Expr, context int) {
	binds := binding(e)
	if binds < context {
		u.WriteByte('(')
		defer u.WriteByte(')')
	}
	switch e := e.(type) {
	case *syntax.Name:
		u.WriteString(e.ID)
	case *syntax.Constant:
		u.constant(e)
	case *syntax.BoolOp:
		u.list("", e.Values, [...]string{syntax.And: " and ", syntax.Or: " or "}[e.Op], binds+1, "")
	case *syntax.BinOp:
		left, right := binds, binds+1
		if e.Op == syntax.Pow {
			left, right = right, left
		}
		u.expr(e.Left, left)
		u.after(operatorText[e.Op].text, e.Right, right)
	case *syntax.UnaryOp:
		u.after([...]string{syntax.Invert: "~", syntax.Not: "not ", syntax.UAdd: "+", syntax.USub: "-"}[e.Op], e.Operand, binds)
	case *syntax.NamedExpr:
		u.expr(e.Target, bindsAtom)
		u.after(" := ", e.Value, bindsAtom)
	case *syntax.Lambda:
		u.lambda(e)
	case *syntax.IfExp:
		u.expr(e.Body, bindsOr)
		u.after(" if ", e.Test, bindsOr)
		u.after(" else ", e.Orelse, bindsTest)
	case *syntax.Dict:
		u.dict(e)
	case *syntax.Set:
		u.list("{", e.Elts, ", ", bindsTest, "}")
	case *syntax.List:
		u.list("[", e.Elts, ", ", bindsTest, "]")
	case *syntax.Tuple:
		u.list("", e.Elts, ", ", bindsTest, [...]string{"()", ",", ""}[min(len(e.Elts), 2)])
	case *syntax.Comp:
		u.comprehension(e)
	case *syntax.Await:
		u.after("await ", e.Value, bindsAtom)
	case *syntax.Yield:
		u.WriteString("(yield")
		u.after(" ", e.Value, bindsTest)
		u.WriteByte(')')
	case *syntax.YieldFrom:
		u.after("(yield from ", e.Value, bindsTest)
		u.WriteByte(')')
	case *syntax.Compare:
		u.expr(e.Left, binds+1)
		for i, op := range e.Ops {
			u.after(comparisonText[op], e.Comparators[i], binds+1)
		}
	case *syntax.Call:
		u.call(e)
	case *syntax.JoinedStr:
		body := unparser{version: u.version}
		body.fstringPart(e)
		u.WriteString("f" + quote.Str(body.String()))
	case *syntax.FormattedValue:
		u.fstringPart(e)
	case *syntax.Attribute:
		u.expr(e.Value, bindsAtom)
		if evidentType(e.Value) == "int" {
			u.WriteByte(' ')
		}
		u.WriteString("." + e.Attr)
	case *syntax.Subscript:
		u.expr(e.Value, bindsAtom)
		u.after("[", e.Slice, bindsTuple)
		u.WriteByte(']')
	case *syntax.Starred:
		u.after("*", e.Value, bindsBitOr)
	case *syntax.Slice:
		u.after("", e.Lower, bindsTest)
		u.WriteByte(':')
		u.after("", e.Upper, bindsTest)
		u.after(":", e.Step, bindsTest)
	}
}

func (u *unparser) constant(e *syntax.Constant) {
	switch text := reprOf(e.Value); e.Value.(type) {
	case syntax.EllipsisValue:
		u.WriteString("...")
	case float64, complex128:
		if u.version > bc.V37 {
			text = strings.ReplaceAll(text, "inf", "1e309")
		}
		u.WriteString(text)
	default:
		if u.version > bc.V37 {
			u.WriteString(e.Kind)
		}
		u.WriteString(text)
	}
}

// reprOf returns what repr() gives for a literal's value.
func reprOf(value any) string {
	switch v := value.(type) {
	case string:
		return quote.Str(v)
	case syntax.BytesValue:
		return quote.Bytes(string(v))
	case float64:
		return numfmt.Repr(v)
	case complex128:
		return numfmt.ComplexRepr(v)
	case int64, *big.Int:
		return fmt.Sprint(v)
	case bool:
		if v {
			return "True"
		}
		return "False"
	case syntax.TupleValue:
		items := make([]string, len(v))
		for i, item := range v {
			items[i] = reprOf(item)
		}
		if len(v) == 1 {
			items[0] += ","
		}
		return "(" + strings.Join(items, ", ") + ")"
	case syntax.EllipsisValue:
		return "Ellipsis"
	}
	return "None"
}

func (u *unparser) lambda(e *syntax.Lambda) {
	a := e.Args
	u.WriteString("lambda")
	positional := append(a.PosOnly[:len(a.PosOnly):len(a.PosOnly)], a.Args...)
	if len(positional) > 0 {
		u.WriteByte(' ')
	}
	next := u.separator(", ")
	for i, arg := range positional {
		next()
		u.WriteString(arg.Name)
		if at := i - len(positional) + len(a.Defaults); at >= 0 {
			u.after("=", a.Defaults[at], bindsTest)
		}
		if i+1 == len(a.PosOnly) {
			u.WriteString(", /")
		}
	}
	if a.Vararg != nil || len(a.KwOnly) > 0 {
		next()
		u.WriteByte('*')
		if a.Vararg != nil {
			u.WriteString(a.Vararg.Name)
		}
	}
	for i, arg := range a.KwOnly {
		next()
		u.WriteString(arg.Name)
		u.after("=", a.KwDefaults[i], bindsTest)
	}
	if a.Kwarg != nil {
		next()
		u.WriteString("**" + a.Kwarg.Name)
	}
	u.after(": ", e.Body, bindsTest)
}

func (u *unparser) dict(e *syntax.Dict) {
	u.WriteByte('{')
	next := u.separator(", ")
	for i, key := range e.Keys {
		if next(); key == nil {
			u.after("**", e.Values[i], bindsBitOr)
		} else {
			u.expr(key, bindsTest)
			u.after(": ", e.Values[i], bindsTest)
		}
	}
	u.WriteByte('}')
}

func (u *unparser) comprehension(e *syntax.Comp) {
	brackets := [...]string{syntax.ListComp: "[]", syntax.SetComp: "{}", syntax.DictComp: "{}", syntax.GeneratorExp: "()"}[e.Kind]
	u.after(brackets[:1], e.Elt, bindsTest)
	u.after(": ", e.Value, bindsTest)
	for _, loop := range e.Generators {
		if loop.Async {
			u.WriteString(" async")
		}
		u.after(" for ", loop.Target, bindsTuple)
		u.after(" in ", loop.Iter, bindsOr)
		for _, test := range loop.Ifs {
			u.after(" if ", test, bindsOr)
		}
	}
	u.WriteString(brackets[1:])
}

func (u *unparser) call(e *syntax.Call) {
	u.expr(e.Func, bindsAtom)
	if len(e.Args) == 1 && len(e.Keywords) == 0 && evidentType(e.Args[0]) == "generator" {
		u.expr(e.Args[0], bindsAtom)
		return
	}
	u.WriteByte('(')
	next := u.separator(", ")
	for _, arg := range e.Args {
		next()
		u.expr(arg, bindsTest)
	}
	for _, k := range e.Keywords {
		if next(); k.Name == "" {
			u.after("**", k.Value, bindsTest)
		} else {
			u.after(k.Name+"=", k.Value, bindsTest)
		}
	}
	u.WriteByte(')')
}

// fstringPart writes what stands between an f-string's quotes.
func (u *unparser) fstringPart(e syntax.Expr) {
	switch e := e.(type) {
	case *syntax.Constant:
		text, _ := e.Value.(string)
		u.WriteString(strings.NewReplacer("{", "{{", "}", "}}").Replace(text))
	case *syntax.JoinedStr:
		for _, part := range e.Values {
			u.fstringPart(part)
		}
	case *syntax.FormattedValue:
		u.WriteByte('{')
		text := unparseAt(e.Value, bindsOr, u.version)
		if strings.HasPrefix(text, "{") {
			u.WriteByte(' ')
		}
		u.WriteString(text)
		if e.Conversion > 0 {
			u.WriteString("!" + string(e.Conversion))
		}
		if e.FormatSpec != nil {
			u.WriteByte(':')
			u.fstringPart(e.FormatSpec)
		}
		u.WriteByte('}')
	}
}
