package compile

import (
	"math/bits"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/symtable"
	"github.com/pitu/pitu/internal/syntax"
)

// enterGeneric starts the hidden function that makes a definition's type
// parameters, and then the definition itself. callGeneric ends and calls it.
func (c *compiler) enterGeneric(s syntax.Stmt, name string, line int32) {
	c.enter(c.table.Scope(s, symtable.TypeParams), "<generic parameters of "+name+">", line)
}

// enterGenericFunction also hands in the defaults, which were evaluated outside.
func (c *compiler) enterGenericFunction(s *syntax.FunctionDef, parts int, line int32) {
	args := bits.OnesCount(uint(parts))
	c.sink(args, s.Pos)
	c.enterGeneric(s, s.Name, line)
	c.typeParams(s.TypeParams)
	for i := range args {
		c.emitArg(bc.LOAD_FAST, i, s.Pos)
	}
	c.code.ArgCount = args
}

func (c *compiler) callGeneric(at syntax.Pos) {
	args := c.code.ArgCount
	c.closeFunction(valueOnStack, 0, at)
	if args == 0 {
		c.nullAfter(at)
	} else {
		c.emitArg(bc.SWAP, args+1, at)
		if c.version >= bc.V313 {
			args-- // the first stands in the slot for "self"
		}
	}
	c.emitArg(bc.CALL, args, at)
}

// typeParams binds each type parameter, and pushes a tuple of them.
func (c *compiler) typeParams(params []*syntax.TypeParam) {
	for i, p := range params {
		c.loadConst(p.Name, p.Pos)
		if p.Bound == nil {
			c.emitArg(bc.CALL_INTRINSIC_1, [...]int{
				syntax.TypeVar: bc.IntrinsicTypeVar, syntax.ParamSpec: bc.IntrinsicParamSpec, syntax.TypeVarTuple: bc.IntrinsicTypeVarTuple,
			}[p.Kind], p.Pos)
		} else {
			c.lazily(p, p.Bound)
			intrinsic := bc.IntrinsicTypeVarWithBound
			if _, ok := p.Bound.(*syntax.Tuple); ok {
				intrinsic = bc.IntrinsicTypeVarWithConstraints
			}
			c.emitArg(bc.CALL_INTRINSIC_2, intrinsic, p.Pos)
		}
		if p.Default != nil {
			c.lazily(p, p.Default)
			c.emitArg(bc.CALL_INTRINSIC_2, bc.IntrinsicSetTypeParamDefault, p.Pos)
		} else if i > 0 && params[i-1].Default != nil {
			c.fail(p.Pos, "non-default type parameter '%s' follows default type parameter", p.Name)
		}
		c.dup(p.Pos)
		c.store(p.Name, p.Pos)
	}
	c.emitArg(bc.BUILD_TUPLE, len(params), params[0].Pos)
}

// lazily pushes a function that evaluates a type parameter's bound or default.
func (c *compiler) lazily(p *syntax.TypeParam, e syntax.Expr) {
	at := e.Position()
	c.enter(c.table.Scope(e, symtable.TypeVariable), p.Name, at.Line)
	if p.Kind == syntax.TypeVarTuple {
		c.exprOrUnpacked(e, at)
	} else {
		c.expr(e)
	}
	at = c.since313(at, p.Pos)
	c.emit(bc.RETURN_VALUE, at)
	c.makeFunction(0, at)
}

// exprOrUnpacked pushes e, or for "*Ts" the one item that Ts gives.
func (c *compiler) exprOrUnpacked(e syntax.Expr, at syntax.Pos) {
	if starred, ok := e.(*syntax.Starred); ok {
		c.expr(starred.Value)
		c.emitArg(bc.UNPACK_SEQUENCE, 1, at)
	} else {
		c.expr(e)
	}
}

func (c *compiler) typeAlias(s *syntax.TypeAlias) {
	name, generic := s.Name.ID, len(s.TypeParams) > 0
	if generic {
		c.nullBefore(s.Pos)
		c.enterGeneric(s, name, s.Line)
	}
	c.loadConst(name, s.Pos)
	if generic {
		c.typeParams(s.TypeParams)
	} else {
		c.loadNone(s.Pos)
	}
	c.enter(c.table.Scope(s, symtable.TypeAlias), name, s.Line)
	c.Consts.Add(bc.None{}) // so that no string is taken for its docstring
	c.expr(s.Value)
	c.emit(bc.RETURN_VALUE, s.Pos)
	c.makeFunction(0, s.Pos)
	c.emitArg(bc.BUILD_TUPLE, 3, s.Pos)
	c.emitArg(bc.CALL_INTRINSIC_1, bc.IntrinsicTypeAlias, s.Pos)
	if generic {
		c.callGeneric(s.Pos)
	}
	c.store(name, s.Pos)
}
