package compile

import (
	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile/flow"
	"github.com/pitu/pitu/internal/compile/fold"
	"github.com/pitu/pitu/internal/syntax"
)

// The arguments of RESUME.
const (
	resumeAtStart = iota
	resumeAfterYield
	resumeAfterYieldFrom
	resumeAfterAwait
)

// The arguments of GET_AWAITABLE, which choose its error message.
const (
	awaitExpression = iota
	awaitEnter
	awaitExit
)

// position returns what to record for an instruction. 3.7 ignores where that
// comes from, and marks only the first one after the current line was set.
func (c *compiler) position(at syntax.Pos) bc.Position {
	if c.emitted++; c.version > bc.V37 {
		return bc.Position(at)
	}
	if c.lineTaken {
		return bc.Position{}
	}
	c.lineTaken = true
	return bc.Position{Line: c.line}
}

func (c *compiler) emit(op bc.Op, at syntax.Pos) { c.emitArg(op, 0, at) }

func (c *compiler) emitArg(op bc.Op, arg int, at syntax.Pos) { c.Emit(op, arg, c.position(at)) }

func (c *compiler) emitAll(at syntax.Pos, ops ...bc.Op) {
	for _, op := range ops {
		c.emit(op, at)
	}
}

func (c *compiler) jump(op bc.Op, to flow.Label, at syntax.Pos) { c.Jump(op, to, c.position(at)) }

// skipTo jumps forward, past the other arms of a branch.
func (c *compiler) skipTo(to flow.Label) {
	switch c.version {
	case bc.V37:
		c.jump(bc.JUMP_FORWARD, to, nowhere)
	case bc.V312:
		c.jump(bc.JUMP, to, nowhere)
	default:
		c.jump(bc.JUMP_NO_INTERRUPT, to, nowhere)
	}
}

// here returns a label for the next instruction. In 3.12 a label ends a block
// even if nothing jumps to it, which shows in the code, so some calls are only for that.
func (c *compiler) here() flow.Label {
	l := c.NewLabel()
	c.Bind(l)
	return l
}

// branch pops a value, and jumps if its truth is as given.
func (c *compiler) branch(truth bool, to flow.Label, at syntax.Pos) {
	c.toBool(at)
	if truth {
		c.jump(bc.POP_JUMP_IF_TRUE, to, at)
	} else {
		c.jump(bc.POP_JUMP_IF_FALSE, to, at)
	}
}

func (c *compiler) toBool(at syntax.Pos) {
	if c.version >= bc.V313 {
		c.emit(bc.TO_BOOL, at)
	}
}

// dup pushes the top of the stack again.
func (c *compiler) dup(at syntax.Pos) {
	if c.version == bc.V37 {
		c.emit(bc.DUP_TOP, at)
	} else {
		c.emitArg(bc.COPY, 1, at)
	}
}

// sink moves the top of the stack down to place n.
func (c *compiler) sink(n int, at syntax.Pos) {
	if c.version == bc.V37 {
		c.emit([...]bc.Op{2: bc.ROT_TWO, 3: bc.ROT_THREE}[n], at)
		return
	}
	for ; n > 1; n-- {
		c.emitArg(bc.SWAP, n, at)
	}
}

func (c *compiler) loadConst(value bc.Const, at syntax.Pos) {
	c.emitArg(bc.LOAD_CONST, c.Consts.Add(value), at)
}

func (c *compiler) loadNone(at syntax.Pos) { c.loadConst(bc.None{}, at) }

// constant translates a value of the tree.
func (c *compiler) constant(value any) bc.Const {
	switch v := value.(type) {
	case syntax.NoneValue:
		return bc.None{}
	case syntax.EllipsisValue:
		return bc.Ellipsis{}
	case syntax.BytesValue:
		return bc.Bytes(v)
	case syntax.TupleValue:
		return bc.Tuple(c.constants(v))
	case syntax.FrozenSetValue:
		if c.version == bc.V37 {
			return bc.FrozenSet(c.constants(v))
		}
		// CPython rebuilds the set from its own iteration, and shares it with all
		// equal ones in the module. Both can change the order that a program sees.
		set := bc.FrozenSet(c.constants(fold.IterationOrder(v)))
		key := flow.Key(set)
		if first, ok := c.frozenSets[key]; ok {
			return first
		}
		if c.frozenSets == nil {
			c.frozenSets = map[any]bc.FrozenSet{}
		}
		c.frozenSets[key] = set
		return set
	}
	return value
}

func (c *compiler) constants(values []any) []bc.Const {
	consts := make([]bc.Const, len(values))
	for i, v := range values {
		consts[i] = c.constant(v)
	}
	return consts
}

// await waits for the top of the stack.
func (c *compiler) await(reason int, at syntax.Pos) {
	if c.version == bc.V37 {
		reason = 0
	}
	c.emitArg(bc.GET_AWAITABLE, reason, at)
	c.delegate(resumeAfterAwait, at)
}

// delegate runs the iterator on top of the stack to its end, yielding what it
// yields, and leaves its result.
func (c *compiler) delegate(resume int, at syntax.Pos) {
	c.loadNone(at)
	if c.version == bc.V37 {
		c.emit(bc.YIELD_FROM, at)
		return
	}
	send, thrown, done := c.here(), c.NewLabel(), c.NewLabel()
	c.jump(bc.SEND, done, at)
	c.jump(bc.SETUP_FINALLY, thrown, at)
	c.emitArg(bc.YIELD_VALUE, 1, at)
	c.emit(bc.POP_BLOCK, nowhere)
	c.emitArg(bc.RESUME, resume, at)
	c.jump(bc.JUMP_NO_INTERRUPT, send, at)
	c.Bind(thrown)
	c.emit(bc.CLEANUP_THROW, at)
	c.Bind(done)
	c.emit(bc.END_SEND, at)
}

func (c *compiler) yield(at syntax.Pos) {
	if c.version == bc.V37 {
		c.emit(bc.YIELD_VALUE, at)
		return
	}
	if c.scope.Generator && c.scope.Coroutine {
		c.emitArg(bc.CALL_INTRINSIC_1, bc.IntrinsicAsyncGenWrap, at)
	}
	c.emit(bc.YIELD_VALUE, at)
	c.emitArg(bc.RESUME, resumeAfterYield, at)
}

// nullBefore and nullAfter push the empty slot for "self" that goes beside a
// callable: under it in 3.12, and over it in 3.13.
func (c *compiler) nullBefore(at syntax.Pos) {
	if c.version == bc.V312 {
		c.emit(bc.PUSH_NULL, at)
	}
}

func (c *compiler) nullAfter(at syntax.Pos) {
	if c.version >= bc.V313 {
		c.emit(bc.PUSH_NULL, at)
	}
}

// callWithOne calls the value under the top of the stack with the top, which
// from 3.11 stands in the slot for "self".
func (c *compiler) callWithOne(at syntax.Pos) {
	if c.version == bc.V37 {
		c.emitArg(bc.CALL_FUNCTION, 1, at)
	} else {
		c.emitArg(bc.CALL, 0, at)
	}
}

// since313 picks between the positions that 3.13 and 3.12 give an instruction.
func (c *compiler) since313(now, before syntax.Pos) syntax.Pos {
	if c.version >= bc.V313 {
		return now
	}
	return before
}
