package compile

import (
	"math"
	"slices"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/symtable"
	"github.com/pitu/pitu/internal/syntax"
)

func (c *compiler) call(e *syntax.Call) {
	c.checkKeywords(e.Keywords)
	if method, ok := e.Func.(*syntax.Attribute); ok && c.callsMethod(e, method) {
		at := fromAttributeName(method.Pos, method)
		if !c.superAttribute(method, true) {
			c.expr(method.Value)
			c.loadMethod(method.Attr, at)
		}
		c.plainCall(0, e.Args, e.Keywords, at, fromAttributeName(e.Pos, method))
		return
	}
	c.warnOfCall(e.Func)
	c.nullBefore(e.Func.Position())
	c.expr(e.Func)
	c.nullAfter(e.Func.Position())
	c.callWith(0, e.Args, e.Keywords, e.Pos)
}

// callsMethod reports whether a call of an attribute should skip the bound method.
func (c *compiler) callsMethod(e *syntax.Call, method *syntax.Attribute) bool {
	if owner, ok := method.Value.(*syntax.Name); ok && c.table.Top.FlagsOf(owner.ID)&symtable.DefImport != 0 {
		return false // most likely a module's function
	}
	return len(e.Args)+len(e.Keywords)+min(len(e.Keywords), 1) < roomyStack && !spreads(e.Args, e.Keywords)
}

// spreads reports whether there is a "*" or "**" argument.
func spreads(args []syntax.Expr, keywords []*syntax.Keyword) bool {
	return hasStarred(args) || slices.ContainsFunc(keywords, func(k *syntax.Keyword) bool { return k.Name == "" })
}

func (c *compiler) checkKeywords(keywords []*syntax.Keyword) {
	var seen symtable.Names
	for _, k := range keywords {
		c.checkTarget(k.Name, syntax.Store, k.Pos)
		if known := len(seen.List); len(keywords) > 1 && k.Name != "" && seen.Add(k.Name) < known {
			c.fail(k.Pos, "keyword argument repeated: %s", k.Name)
		}
	}
}

// callWith calls what is on the stack, with some arguments already pushed.
func (c *compiler) callWith(pushed int, args []syntax.Expr, keywords []*syntax.Keyword, at syntax.Pos) {
	if !spreads(args, keywords) && (len(args)+2*len(keywords) <= roomyStack || c.version == bc.V37) {
		c.plainCall(pushed, args, keywords, at, at)
		return
	}
	if c.version == bc.V37 {
		c.spreadCall37(pushed, args, keywords)
		return
	}
	if pushed == 0 && len(args) == 1 && isStarred(args[0]) {
		c.expr(args[0].(*syntax.Starred).Value)
	} else {
		c.collect(args, pushed, bc.BUILD_TUPLE, at)
	}
	if len(keywords) > 0 {
		keys, values := keywordItems(keywords, at)
		c.mergeRuns(keys, values, math.MaxInt, bc.DICT_MERGE, at, nowhere)
	}
	c.emitArg(bc.CALL_FUNCTION_EX, min(len(keywords), 1), at)
}

// keywordItems returns keyword arguments as the items of a dict display.
func keywordItems(keywords []*syntax.Keyword, at syntax.Pos) (keys, values []syntax.Expr) {
	keys, values = make([]syntax.Expr, len(keywords)), make([]syntax.Expr, len(keywords))
	for i, k := range keywords {
		if values[i] = k.Value; k.Name != "" {
			keys[i] = &syntax.Constant{Pos: at, Value: k.Name}
		}
	}
	return keys, values
}

// plainCall is callWith where all the arguments go on the stack.
func (c *compiler) plainCall(pushed int, args []syntax.Expr, keywords []*syntax.Keyword, namesAt, at syntax.Pos) {
	c.exprs(args)
	call, callWithNames := bc.CALL, bc.CALL_KW
	if c.version == bc.V37 {
		call, callWithNames = bc.CALL_FUNCTION, bc.CALL_FUNCTION_KW
	}
	if len(keywords) > 0 {
		names := make(bc.Tuple, len(keywords))
		for i, k := range keywords {
			c.expr(k.Value)
			names[i] = k.Name
		}
		if c.version == bc.V312 {
			c.emitArg(bc.KW_NAMES, c.Consts.Add(names), namesAt)
		} else {
			c.loadConst(names, namesAt)
			call = callWithNames
		}
	}
	c.emitArg(call, pushed+len(args)+len(keywords), at)
}
