package compile

import (
	"math"
	"slices"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile/flow"
	"github.com/pitu/pitu/internal/syntax"
)

// expr37 emits the expressions that 3.7 has its own way with, and reports whether e was one.
func (c *compiler) expr37(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Call:
		c.checkKeywords(e.Keywords)
		if method, ok := e.Func.(*syntax.Attribute); ok && len(e.Keywords) == 0 && !hasStarred(e.Args) {
			c.expr(method.Value)
			c.loadMethod(method.Attr, e.Pos)
			c.exprs(e.Args)
			c.emitArg(bc.CALL_METHOD, len(e.Args), e.Pos)
		} else {
			c.expr(e.Func)
			c.callWith(0, e.Args, e.Keywords, e.Pos)
		}
	case *syntax.Dict:
		if n := c.dictRuns37(e.Keys, e.Values, 0xffff); n == 0 {
			c.emit(bc.BUILD_MAP, e.Pos)
		} else if n > 1 || e.Keys[0] == nil {
			c.emitArg(bc.BUILD_MAP_UNPACK, n, e.Pos)
		}
	default:
		return false
	}
	return true
}

// dictRuns37 pushes a dict for each run of items and each "**" operand, and counts them.
func (c *compiler) dictRuns37(keys, values []syntax.Expr, longest int) (n int) {
	for start := 0; start < len(keys); n++ {
		end := runEnd(keys, start, longest)
		c.dictRun(keys[start:end], values[start:end], nowhere, nowhere)
		start = end
	}
	return n
}

// runs37 pushes a collection for each run of items and each "*" operand, and counts them.
func (c *compiler) runs37(elts []syntax.Expr, pushed int, build bc.Op) (n int) {
	endRun := func() {
		if pushed > 0 {
			c.emitArg(build, pushed, nowhere)
			n, pushed = n+1, 0
		}
	}
	for _, e := range elts {
		if starred, ok := e.(*syntax.Starred); ok {
			endRun()
			c.expr(starred.Value)
			n++
		} else {
			c.expr(e)
			pushed++
		}
	}
	endRun()
	return n
}

func (c *compiler) collect37(elts []syntax.Expr, build bc.Op) {
	switch {
	case !hasStarred(elts):
		c.exprs(elts)
		c.emitArg(build, len(elts), nowhere)
	case build == bc.BUILD_SET:
		c.emitArg(bc.BUILD_SET_UNPACK, c.runs37(elts, 0, bc.BUILD_SET), nowhere)
	case build == bc.BUILD_LIST:
		c.emitArg(bc.BUILD_LIST_UNPACK, c.runs37(elts, 0, bc.BUILD_TUPLE), nowhere)
	default:
		c.emitArg(bc.BUILD_TUPLE_UNPACK, c.runs37(elts, 0, bc.BUILD_TUPLE), nowhere)
	}
}

func (c *compiler) spreadCall37(pushed int, args []syntax.Expr, keywords []*syntax.Keyword) {
	if n := c.runs37(args, pushed, bc.BUILD_TUPLE); n == 0 {
		c.emit(bc.BUILD_TUPLE, nowhere)
	} else if n > 1 {
		c.emitArg(bc.BUILD_TUPLE_UNPACK_WITH_CALL, n, nowhere)
	}
	keys, values := keywordItems(keywords, nowhere)
	n := c.dictRuns37(keys, values, math.MaxInt)
	if n > 1 {
		c.emitArg(bc.BUILD_MAP_UNPACK_WITH_CALL, n, nowhere)
	}
	c.emitArg(bc.CALL_FUNCTION_EX, min(n, 1), nowhere)
}

func hasSlice(e *syntax.Tuple) bool {
	return slices.ContainsFunc(e.Elts, func(e syntax.Expr) bool {
		_, ok := e.(*syntax.Slice)
		return ok
	})
}

// index37 pushes a subscript's index. Slices were not expressions, and had no line.
func (c *compiler) index37(e syntax.Expr) {
	if slice, ok := e.(*syntax.Slice); ok {
		c.emitArg(bc.BUILD_SLICE, c.sliceParts(slice), nowhere)
	} else if tuple, ok := e.(*syntax.Tuple); ok && hasSlice(tuple) {
		for _, item := range tuple.Elts {
			c.index37(item)
		}
		c.emitArg(bc.BUILD_TUPLE, len(tuple.Elts), nowhere)
	} else {
		c.expr(e)
	}
}

func (c *compiler) loop37(e *syntax.Comp, i int) {
	loop := e.Generators[i]
	if i > 0 {
		c.iterate(e, i)
	}
	c.iterations37(loop.Async, loop.Target, func(flow.Label) { c.loopBody(e, i, i+1, c.NewLabel()) })
}
