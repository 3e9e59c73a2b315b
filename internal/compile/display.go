package compile

import (
	"slices"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile/fold"
	"github.com/pitu/pitu/internal/syntax"
)

// roomyStack is how many items a display or call may push. A longer one is built
// an item at a time, which keeps frames small.
const roomyStack = 30

func isStarred(e syntax.Expr) bool {
	_, ok := e.(*syntax.Starred)
	return ok
}

func hasStarred(list []syntax.Expr) bool { return slices.ContainsFunc(list, isStarred) }

func isConstant(e syntax.Expr) bool {
	_, ok := e.(*syntax.Constant)
	return ok
}

// sequence handles a list or tuple, in any context.
func (c *compiler) sequence(elts []syntax.Expr, ctx syntax.Context, build bc.Op, at syntax.Pos) {
	switch ctx {
	case syntax.Load:
		c.collect(elts, 0, build, at)
	case syntax.Del:
		c.exprs(elts)
	default:
		star := slices.IndexFunc(elts, isStarred)
		c.unpack(len(elts), star, "assignment", at)
		if hasStarred(elts[star+1:]) {
			if c.version == bc.V37 {
				c.fail(at, "two starred expressions in assignment")
			}
			c.fail(at, "multiple starred expressions in assignment")
		}
		for _, target := range elts {
			if starred, ok := target.(*syntax.Starred); ok {
				target = starred.Value
			}
			c.expr(target)
		}
	}
}

// unpack spreads the top of the stack over n targets, of which one may be starred.
func (c *compiler) unpack(n, star int, what string, at syntax.Pos) {
	if star < 0 {
		c.emitArg(bc.UNPACK_SEQUENCE, n, at)
		return
	}
	after := n - star - 1
	if star >= 1<<8 || after >= 1<<23-1 {
		c.fail(at, "too many expressions in star-unpacking %s", what)
	}
	c.emitArg(bc.UNPACK_EX, after<<8|star, at)
}

// collect builds a list, set or tuple from some values already pushed and elts.
func (c *compiler) collect(elts []syntax.Expr, pushed int, build bc.Op, at syntax.Pos) {
	if c.version == bc.V37 {
		c.collect37(elts, build)
		return
	}
	start, add, extend := bc.BUILD_LIST, bc.LIST_APPEND, bc.LIST_EXTEND
	if build == bc.BUILD_SET {
		start, add, extend = bc.BUILD_SET, bc.SET_ADD, bc.SET_UPDATE
	}
	if values, ok := fold.Constants(elts); ok && len(elts) > 2 {
		var whole any = values
		if build == bc.BUILD_SET {
			whole = fold.FrozenSet(values)
		}
		if build == bc.BUILD_TUPLE && pushed == 0 {
			c.loadConst(c.constant(whole), at)
			return
		}
		c.emitArg(start, pushed, at)
		c.loadConst(c.constant(whole), at)
		c.emitArg(extend, 1, at)
	} else {
		direct := 0 // how many go on the stack before the collection is made
		if len(elts)+pushed <= roomyStack {
			if direct = slices.IndexFunc(elts, isStarred); direct < 0 {
				c.exprs(elts)
				c.emitArg(build, len(elts)+pushed, at)
				return
			}
		}
		c.exprs(elts[:direct])
		c.emitArg(start, direct+pushed, at)
		for _, e := range elts[direct:] {
			if starred, ok := e.(*syntax.Starred); ok {
				c.expr(starred.Value)
				c.emitArg(extend, 1, at)
			} else {
				c.expr(e)
				c.emitArg(add, 1, at)
			}
		}
	}
	if build == bc.BUILD_TUPLE {
		c.emitArg(bc.CALL_INTRINSIC_1, bc.IntrinsicListToTuple, at)
	}
}

// longestDictRun is how many items of a dict display go into one dict, before
// that is merged into the result.
const longestDictRun = roomyStack/2 + 2

func (c *compiler) dict(e *syntax.Dict) {
	c.mergeRuns(e.Keys, e.Values, longestDictRun, bc.DICT_UPDATE, e.Pos, e.Pos)
}

// mergeRuns builds a dict from runs of items and from "**" operands, whose key is nil.
func (c *compiler) mergeRuns(keys, values []syntax.Expr, longest int, merge bc.Op, at, addAt syntax.Pos) {
	if len(keys) == 0 || keys[0] == nil {
		c.emit(bc.BUILD_MAP, at)
	}
	for start := 0; start < len(keys); {
		end := runEnd(keys, start, longest)
		c.dictRun(keys[start:end], values[start:end], at, addAt)
		if start > 0 || keys[0] == nil {
			c.emitArg(merge, 1, at)
		}
		start = end
	}
}

// runEnd returns where the run of items at start ends. A "**" operand stands alone.
func runEnd(keys []syntax.Expr, start, longest int) int {
	end := start + 1
	for keys[start] != nil && end < len(keys) && keys[end] != nil && end-start < longest {
		end++
	}
	return end
}

func (c *compiler) dictRun(keys, values []syntax.Expr, at, addAt syntax.Pos) {
	if keys[0] == nil {
		c.expr(values[0])
		return
	}
	n := len(keys)
	if 2*n > roomyStack && c.version > bc.V37 {
		c.emit(bc.BUILD_MAP, addAt)
		for i := range n {
			c.expr(keys[i])
			c.expr(values[i])
			c.emitArg(bc.MAP_ADD, 1, addAt)
		}
		return
	}
	if constants, ok := fold.Constants(keys); ok && n > 1 {
		c.exprs(values)
		c.loadConst(c.constant(constants), at)
		c.emitArg(bc.BUILD_CONST_KEY_MAP, n, at)
		return
	}
	for i := range n {
		c.expr(keys[i])
		c.expr(values[i])
	}
	c.emitArg(bc.BUILD_MAP, n, at)
}
