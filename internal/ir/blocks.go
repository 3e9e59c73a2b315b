package ir

// Before 3.11 a frame has a block stack, and a "finally" body finds on the value
// stack why it was entered. Both are simulated here, so neither exists at run time:
// such a body is lowered once for each way in, and each copy knows its way out.

import (
	"slices"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/object"
)

// Block is an entry of the block stack.
type Block struct {
	Type    BlockType
	Handler int // a bytecode offset, or -1
	Level   int // the depth of the value stack under it

	step int
}

// BlockType says what pushed a Block.
type BlockType uint8

// The types of block. From 3.8 an "except" is a FinallyBlock too.
const (
	LoopBlock BlockType = iota
	ExceptBlock
	FinallyBlock
	HandlerBlock // an exception is being handled; the one before it lies in three slots from Level
)

func (b BlockType) String() string {
	return [...]string{"loop", "except", "finally", "except-handler"}[b]
}

// maxBlocks is above what any CPython allows.
const maxBlocks = 42

// The numbers by which 3.6 and 3.7 tell a "finally" body why it runs.
var whyCodes = [...]object.Value{
	PendingReturn: object.Int(0x08), PendingBreak: object.Int(0x10), PendingContinue: object.Int(0x20), Silenced: object.Int(0x80),
}

func (l *lowerer) pushBlock(b Block) {
	if len(l.blocks) >= maxBlocks {
		l.refuse("nests more than %d blocks", maxBlocks)
	}
	l.blocks = append(slices.Clip(l.blocks), b) // states share their blocks
}

// setUp pushes a block that lies under the top few slots.
func (l *lowerer) setUp(kind BlockType, handler, above int) {
	l.pushBlock(Block{kind, int(l.steps[handler].offset), l.index(above), handler})
}

func (l *lowerer) topBlock() Block {
	if len(l.blocks) == 0 {
		l.refuse("finds the block stack empty")
	}
	return l.blocks[len(l.blocks)-1]
}

func (l *lowerer) popBlock() Block {
	b := l.topBlock()
	l.blocks = l.blocks[:len(l.blocks)-1]
	return b
}

// blockGuard returns the handler that the blocks amount to, or -1.
func (l *lowerer) blockGuard() int32 {
	g := guard{Handler: Handler{Target: -1, Restore: -1, Triple: true}, step: -1}
	for i, b := range slices.Backward(l.blocks) {
		if b.Type == HandlerBlock {
			g.Restore = int32(b.Level + 1)
		} else if b.Type != LoopBlock {
			g.Depth, g.step, g.blocks = int32(b.Level), b.step, l.blocks[:i]
			break
		}
	}
	if g.step < 0 && g.Restore < 0 {
		return -1
	}
	// Which copy of the handler is meant depends on the stack too, so only a node's own are reused.
	if last := len(l.guards) - 1; last < l.ownGuards || l.guards[last].Handler != g.Handler || l.guards[last].step != g.step || !slices.Equal(l.guards[last].blocks, g.blocks) {
		l.guards = append(l.guards, g)
	}
	return int32(len(l.guards) - 1)
}

// guardedDepth returns how many slots an exception would find in their own registers.
func (l *lowerer) guardedDepth() (depth int) {
	for _, b := range l.blocks {
		if b.Type == HandlerBlock {
			depth = b.Level + 3
		} else if b.Type != LoopBlock {
			depth = b.Level
		}
	}
	return depth
}

// cutTo pops the slots from level up, but for the top few, which come down.
func (l *lowerer) cutTo(level, kept int) {
	for l.index(kept) > level {
		if kept > 0 {
			l.swap(2)
		}
		l.pop()
	}
}

// leaveHandler pops a HandlerBlock with its slots, but for the top few, and brings
// back the exception that was being handled before.
func (l *lowerer) leaveHandler(kept int) {
	b := l.topBlock()
	if b.Type != HandlerBlock || l.index(kept) < b.Level+3 {
		l.refuse("is not in an except handler")
	}
	l.cutTo(b.Level+3, kept)
	l.restoreHandled(kept)
}

// restoreHandled is leaveHandler where the saved exception lies right under the kept slots.
func (l *lowerer) restoreHandled(kept int) {
	l.settleBelow(len(l.stack))
	saved := l.peek(kept + 2)
	if l.popBlock().Type != HandlerBlock || saved.kind == null || saved.kind == unknown {
		l.refuse("is not in an except handler")
	}
	l.run(RestoreHandled, 0, 0, Instr{C: saved.reg})
	l.cutTo(l.index(kept+3), kept)
}

func (l *lowerer) pushMark(role Role, target int, v *object.Value) {
	l.push(slot{reg: nowhere, constant: v, role: role, target: int32(target)})
}

// unwind leaves blocks for a "return", whose value is on top, a "break", or a
// "continue" to a step, as 3.6 and 3.7 do.
func (l *lowerer) unwind(why Role, target int) {
	kept := int(flag(why == PendingReturn))
	for len(l.blocks) > 0 {
		switch b := l.topBlock(); {
		case b.Type == LoopBlock && why == PendingContinue:
			l.goTo(target)
			return
		case b.Type == HandlerBlock:
			l.leaveHandler(kept)
			continue
		}
		b := l.popBlock()
		l.cutTo(b.Level, kept)
		if b.Type == LoopBlock && why == PendingBreak {
			l.goTo(b.step)
			return
		}
		if b.Type == FinallyBlock {
			if why == PendingContinue {
				l.pushConst(new(object.Int(l.steps[target].offset)))
			}
			l.pushMark(why, target, &whyCodes[why])
			l.goTo(b.step)
			return
		}
	}
	if why != PendingReturn {
		l.refuse("is outside a loop")
	}
	l.doReturn()
}

// reraiseTriple raises the exception whose traceback, value and type are on top.
func (l *lowerer) reraiseTriple() {
	l.drop(1)
	l.raise(Reraise, 1, Instr{})
}

func (l *lowerer) endFinally() {
	switch top := *l.peek(1); top.role {
	case ExceptionType:
		l.reraiseTriple()
	case ReturnAddress:
		l.drop(1)
		l.goTo(int(top.target))
	case Silenced:
		l.leaveHandler(0)
	case PendingReturn, PendingBreak, PendingContinue:
		l.drop(1 + int(flag(top.role == PendingContinue)))
		l.unwind(top.role, int(top.target))
	default:
		l.drop(1)
	}
}

// startCleanup calls the __exit__ that lies under the reason for leaving a "with",
// and pushes the exception's type, or None, and the result.
func (l *lowerer) startCleanup() {
	role, under := l.peek(1).role, 2
	switch role {
	case PendingReturn, PendingContinue:
		under = 3
	case ExceptionType:
		under = 7
	}
	for n := 2; n <= under; n++ { // bring __exit__ to the top
		l.swap(n)
	}
	if role != ExceptionType {
		l.pushConst(&object.None)
		l.swap(2)
		l.run(ExitWith, 1, 1, Instr{N: 1})
		return
	}
	// CPython leaves NULL between the two exceptions, and moves the block down.
	l.pushNull()
	for n := 5; n > 1; n-- {
		l.swap(n)
	}
	b := l.popBlock()
	if b.Level--; b.Level < 0 {
		l.refuse("is not in an except handler")
	}
	l.pushBlock(b)
	l.copy(2)
	l.swap(2)
	l.run(ExitWith, 1, 1, Instr{N: 2, J: int32(l.look(4))})
}

// finishCleanup swallows the exception if __exit__ said so.
func (l *lowerer) finishCleanup() {
	l.swap(2)
	l.drop(1)
	if l.peek(2).role != ExceptionType {
		l.drop(1)
		return
	}
	l.branchOnTruth(branching{target: l.next, rest: l.next})
	if l.version < bc.V38 {
		l.pushMark(Silenced, 0, &whyCodes[Silenced])
	} else {
		l.leaveHandler(0)
		l.pushNull()
	}
}

// lowerBlockStep lowers an instruction that has to do with the block stack. It
// reports false for any other.
func (l *lowerer) lowerBlockStep(s step) bool {
	unwinds := l.version < bc.V38 // later compilers leave each block by instructions
	switch s.op {
	case bc.SETUP_LOOP:
		l.setUp(LoopBlock, s.target, 0)
	case bc.SETUP_EXCEPT:
		l.setUp(ExceptBlock, s.target, 0)
	case bc.SETUP_FINALLY:
		l.setUp(FinallyBlock, s.target, 0)
	case bc.SETUP_WITH:
		l.run(EnterWith, 1, 2, Instr{})
		fallthrough
	case bc.SETUP_ASYNC_WITH:
		l.setUp(FinallyBlock, s.target, 1)
	case bc.POP_BLOCK:
		if b := l.popBlock(); unwinds {
			l.cutTo(b.Level, 0)
		}
	case bc.POP_EXCEPT:
		if unwinds {
			l.leaveHandler(0)
		} else {
			l.restoreHandled(0)
		}
	case bc.BREAK_LOOP:
		l.unwind(PendingBreak, 0)
	case bc.CONTINUE_LOOP:
		l.unwind(PendingContinue, s.target)
	case bc.RETURN_VALUE:
		l.unwind(PendingReturn, 0)
	case bc.BEGIN_FINALLY:
		l.pushNull()
	case bc.CALL_FINALLY:
		if l.next >= len(l.steps) {
			l.refuse("runs off the end of the code")
		}
		l.pushMark(ReturnAddress, l.next, new(object.Int(s.offset+2)))
		l.goTo(s.target)
	case bc.END_FINALLY:
		l.endFinally()
	case bc.POP_FINALLY:
		kept := min(s.arg, 1)
		if l.peek(kept+1).role == ExceptionType {
			l.cutTo(l.index(kept+3), kept)
			l.restoreHandled(kept)
		} else {
			l.cutTo(l.index(kept+1), kept)
		}
	case bc.WITH_CLEANUP_START:
		l.startCleanup()
	case bc.WITH_CLEANUP_FINISH:
		l.finishCleanup()
	case bc.WITH_EXCEPT_START:
		l.run(ExitWith, 0, 1, Instr{C: l.look(7), J: int32(l.look(2))})
	case bc.RERAISE:
		l.reraiseTriple()
	case bc.END_ASYNC_FOR:
		l.drop(1)
		l.run(EndAsyncFor, 1, 0, Instr{})
		l.leaveHandler(0)
		l.drop(1)
	default:
		return false
	}
	return true
}

// SwapsHandled reports whether a generator of this code trades the handled exception
// with its caller at each yield, as in 3.6. That cannot show unless it has a handler.
func (f *Form) SwapsHandled() bool { return f.Code.Data.Version == bc.V36 && len(f.Handlers) > 0 }
