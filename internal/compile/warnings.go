package compile

import (
	"math/big"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/syntax"
)

// evidentType names the type of e's value where its form shows that, or is "".
func evidentType(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Tuple:
		return "tuple"
	case *syntax.List:
		return "list"
	case *syntax.Dict:
		return "dict"
	case *syntax.Set:
		return "set"
	case *syntax.Comp:
		return [...]string{syntax.ListComp: "list", syntax.SetComp: "set", syntax.DictComp: "dict", syntax.GeneratorExp: "generator"}[e.Kind]
	case *syntax.Lambda:
		return "function"
	case *syntax.JoinedStr, *syntax.FormattedValue:
		return "str"
	case *syntax.Constant:
		switch e.Value.(type) {
		case syntax.NoneValue:
			return "NoneType"
		case syntax.EllipsisValue:
			return "ellipsis"
		case bool:
			return "bool"
		case int64, *big.Int:
			return "int"
		case float64:
			return "float"
		case complex128:
			return "complex"
		case string:
			return "str"
		case syntax.BytesValue:
			return "bytes"
		case syntax.TupleValue:
			return "tuple"
		case syntax.FrozenSetValue:
			return "frozenset"
		}
	}
	return ""
}

func (c *compiler) warnOfIdentity(e *syntax.Compare) {
	left := e.Left
	for i, op := range e.Ops {
		right := e.Comparators[i]
		if (op == syntax.Is || op == syntax.IsNot) && c.version > bc.V37 {
			for _, side := range [...]syntax.Expr{left, right} {
				kind := evidentType(side)
				if !isConstant(side) || kind == "NoneType" || kind == "bool" || kind == "ellipsis" {
					continue
				}
				if op == syntax.Is {
					c.warn(e.Pos, `"is" with '%s' literal. Did you mean "=="?`, kind)
				} else {
					c.warn(e.Pos, `"is not" with '%s' literal. Did you mean "!="?`, kind)
				}
				return
			}
		}
		left = right
	}
}

func (c *compiler) warnOfCall(callee syntax.Expr) {
	if kind := evidentType(callee); kind != "" && kind != "function" {
		c.warn(callee.Position(), "'%s' object is not callable; perhaps you missed a comma?", kind)
	}
}

func (c *compiler) warnOfSubscript(e *syntax.Subscript) {
	switch kind := evidentType(e.Value); {
	case kind == "" || kind == "dict" || c.version == bc.V37:
	case kind == "str" || kind == "bytes" || kind == "tuple" || kind == "list":
		if index := evidentType(e.Slice); index != "" && index != "int" && index != "bool" {
			c.warn(e.Value.Position(), "%s indices must be integers or slices, not %s; perhaps you missed a comma?", kind, index)
		}
	default:
		c.warn(e.Value.Position(), "'%s' object is not subscriptable; perhaps you missed a comma?", kind)
	}
}

func (c *compiler) warnOfAssert(s *syntax.Assert) {
	items := 0
	switch test := s.Test.(type) {
	case *syntax.Tuple:
		items = len(test.Elts)
	case *syntax.Constant:
		if tuple, ok := test.Value.(syntax.TupleValue); ok && c.version > bc.V37 {
			items = len(tuple)
		}
	}
	if items > 0 {
		c.warn(s.Pos, "assertion is always true, perhaps remove parentheses?")
	}
}
