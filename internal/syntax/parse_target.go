package syntax

// A target is parsed as an expression, then checked and given its context.

func isSingleTarget(e Expr) bool {
	switch e.(type) {
	case *Name, *Attribute, *Subscript:
		return true
	}
	return false
}

// invalidTarget returns the first part of e that cannot be stored to or deleted, or nil.
func invalidTarget(e Expr, ctx Context) Expr {
	var items []Expr
	switch e := e.(type) {
	case *Name, *Attribute, *Subscript:
	case *Tuple:
		items = e.Elts
	case *List:
		items = e.Elts
	case *Starred:
		if ctx == Del {
			return e
		}
		return invalidTarget(e.Value, ctx)
	default:
		return e
	}
	for _, item := range items {
		if bad := invalidTarget(item, ctx); bad != nil {
			return bad
		}
	}
	return nil
}

func setContext(e Expr, ctx Context) Expr {
	var items []Expr
	switch e := e.(type) {
	case *Name:
		e.Ctx = ctx
	case *Attribute:
		e.Ctx = ctx
	case *Subscript:
		e.Ctx = ctx
	case *Starred:
		e.Ctx = ctx
		setContext(e.Value, ctx)
	case *Tuple:
		e.Ctx, items = ctx, e.Elts
	case *List:
		e.Ctx, items = ctx, e.Elts
	}
	for _, item := range items {
		setContext(item, ctx)
	}
	return e
}

func (p *parser) makeTarget(e Expr, ctx Context) Expr {
	if bad := invalidTarget(e, ctx); bad != nil && ctx == Del {
		p.fail(bad.Position(), "cannot delete %s", describe(bad))
	} else if bad != nil {
		p.fail(bad.Position(), "cannot assign to %s", describe(bad))
	}
	return setContext(e, ctx)
}

// target: ['*'] primary. The second pass reads on with a wider rule, to name what stands there.
func (p *parser) target(wider func() Expr) Expr {
	switch {
	case p.lenient && p.is(STAR):
		return p.starred(p.bitwiseOr)
	case p.lenient:
		return wider()
	case p.is(STAR):
		return p.starred(p.primary)
	}
	return p.primary()
}

// loopTarget: targets 'in'
func (p *parser) loopTarget(inComprehension bool) Expr {
	e := p.tupleOf(func() Expr { return p.target(p.bitwiseOr) })
	if inComprehension && !p.is(kwIn) {
		p.fail(p.lastRead().Pos, "'in' expected after for-loop variables")
	}
	p.makeTarget(e, Store)
	p.expect(kwIn)
	return e
}

// describe names a kind of expression in a message.
func describe(e Expr) string {
	switch e := e.(type) {
	case *Attribute:
		return "attribute"
	case *Subscript:
		return "subscript"
	case *Starred:
		return "starred"
	case *Name:
		return "name"
	case *List:
		return "list"
	case *Tuple:
		return "tuple"
	case *Lambda:
		return "lambda"
	case *Call:
		return "function call"
	case *Comp:
		return e.Kind.Description()
	case *Yield, *YieldFrom:
		return "yield expression"
	case *Await:
		return "await expression"
	case *Dict:
		return "dict literal"
	case *Set:
		return "set display"
	case *JoinedStr:
		return "f-string expression"
	case *Compare:
		return "comparison"
	case *IfExp:
		return "conditional expression"
	case *NamedExpr:
		return "named expression"
	case *Constant:
		switch e.Value {
		case NoneValue{}:
			return "None"
		case true:
			return "True"
		case false:
			return "False"
		case EllipsisValue{}:
			return "ellipsis"
		}
		return "literal"
	}
	return "expression"
}

// Description names the kind in a message.
func (k CompKind) Description() string {
	return [...]string{
		ListComp: "list comprehension", SetComp: "set comprehension", DictComp: "dict comprehension", GeneratorExp: "generator expression",
	}[k]
}
