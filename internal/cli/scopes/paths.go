package scopes

import (
	"math/bits"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/symtable"
)

// paths is a code object of 3.13 cut down to its basic blocks, and what they do to the scope's own names.
type paths struct {
	scope  *symtable.Scope
	blocks []block
	uses   []use

	// For spread.
	states []state // by block
	work   []int32
}

type state struct {
	unbound         uint64
	reached, queued bool
}

// A block has one handler, and can unbind a name only at its end. So whatever may
// be unbound when it raises may be so at its start.
type block struct {
	firstUse, endUse int32
	// The blocks that it leads to. 0 is none, as nothing leads back to the start.
	next, target, handler int32
}

type use struct {
	symbol, offset int32
	effect         Effect
}

func isOwn(sym *symtable.Symbol) bool {
	return (sym.Binding == symtable.Local || sym.Binding == symtable.Cell) && !sym.Inlined
}

func newPaths(s *symtable.Scope, code *bc.Code, instrs []bc.Instr) *paths {
	handlers, _ := code.Handlers() // the compiler has just made them
	blockAt := make([]int32, len(code.Code)/2+1)
	count := 1
	mark := func(offset int) {
		if blockAt[offset/2] == 0 {
			blockAt[offset/2], count = 1, count+1
		}
	}
	mark(len(code.Code))
	for _, h := range handlers {
		mark(h.Start)
		mark(h.End)
		mark(h.Target)
	}
	for i := range instrs {
		switch in := &instrs[i]; {
		case in.Target != bc.NoTarget:
			mark(in.Target)
			fallthrough
		case !in.Op.FallsThrough(), in.Op == bc.DELETE_FAST, in.Op == bc.DELETE_DEREF, in.Op == bc.DELETE_NAME:
			mark(in.Next)
		}
	}
	p := &paths{scope: s, blocks: make([]block, 1, count)}
	for i, n := 1, int32(0); i < len(blockAt); i++ {
		if blockAt[i] != 0 {
			n++
			blockAt[i] = n
		}
	}
	symbols := ownSymbols(s, code)
	for i := range instrs {
		in := &instrs[i]
		b := &p.blocks[len(p.blocks)-1]
		var room [2]Access
		for _, a := range AppendAccesses(room[:0], code, 0, in) {
			if symbol := symbols[a.Variable]; symbol >= 0 {
				p.uses = append(p.uses, use{symbol, int32(in.Offset), a.Effect})
			}
		}
		next := blockAt[in.Next/2]
		if b.endUse = int32(len(p.uses)); next == 0 {
			continue
		}
		for len(handlers) > 0 && handlers[0].End <= in.Offset {
			handlers = handlers[1:]
		}
		if len(handlers) > 0 && handlers[0].Start <= in.Offset {
			b.handler = blockAt[handlers[0].Target/2]
		}
		if in.Target != bc.NoTarget {
			b.target = blockAt[in.Target/2]
		}
		if in.Op.FallsThrough() {
			b.next = next
		}
		p.blocks = append(p.blocks, block{firstUse: b.endUse, endUse: b.endUse})
	}
	return p
}

// ownSymbols returns for each Access.Variable the index of its symbol, or -1 if that is not the scope's own.
func ownSymbols(s *symtable.Scope, code *bc.Code) []int32 {
	symbols := make([]int32, len(code.Locals)+len(code.Names))
	for i := range symbols {
		index := s.Names.Index(Access{Variable: i}.Name(code))
		if symbols[i] = -1; index >= 0 && isOwn(&s.Symbols[index]) {
			symbols[i] = int32(index)
		}
	}
	return symbols
}

// doubtful returns the symbols with a read that no binding comes before in a run of blocks that has one way in.
func (p *paths) doubtful() (symbols []int32) {
	joins := make([]bool, len(p.blocks))
	for _, b := range p.blocks {
		joins[b.target], joins[b.handler] = true, true
	}
	boundIn, listed := make([]int, len(p.scope.Symbols)), make([]bool, len(p.scope.Symbols))
	run := 1
	for i, b := range p.blocks {
		if joins[i] {
			run++
		}
		for _, u := range p.uses[b.firstUse:b.endUse] {
			switch {
			case u.effect == Binds:
				boundIn[u.symbol] = run
			case u.effect == Unbinds:
				boundIn[u.symbol] = 0
			case boundIn[u.symbol] != run && !listed[u.symbol]:
				listed[u.symbol], symbols = true, append(symbols, u.symbol)
			}
		}
	}
	return symbols
}

// unboundReads returns, for each name that can be read while unbound, the first read at which it can.
func (p *paths) unboundReads() (reads []use) {
	masks := make([]uint64, len(p.scope.Symbols))
	for rest := p.doubtful(); len(rest) > 0; {
		group := rest[:min(len(rest), 64)]
		rest = rest[len(group):]
		var unbound uint64
		for i, symbol := range group {
			if masks[symbol] = 1 << i; p.scope.Symbols[symbol].Flags&symtable.DefParam == 0 {
				unbound |= 1 << i
			}
		}
		for i, offset := range p.spread(unbound, masks) {
			if offset > 0 {
				reads = append(reads, use{symbol: group[i], offset: offset})
			}
		}
		for _, symbol := range group {
			masks[symbol] = 0
		}
	}
	return reads
}

// spread follows up to 64 names, each of which has a bit in masks. It carries the set of those that may be unbound
// along every path until no set grows, and returns by bit the offset of the first read that meets one, or 0.
func (p *paths) spread(atStart uint64, masks []uint64) (first [64]int32) {
	states, work := append(p.states[:0], make([]state, len(p.blocks))...), append(p.work[:0], 0)
	states[0].unbound = atStart
	reach := func(b int32, unbound uint64) {
		s := &states[b]
		if b == 0 || s.reached && unbound&^s.unbound == 0 {
			return
		}
		if s.unbound, s.reached = s.unbound|unbound, true; !s.queued {
			s.queued, work = true, append(work, b)
		}
	}
	// In a function, a read that did not raise shows that it is bound. Elsewhere it may have found another.
	readBinds := p.scope.FunctionLike()
	for i := 0; i < len(work); i++ {
		b, unbound := p.blocks[work[i]], states[work[i]].unbound
		states[work[i]].queued = false
		reach(b.handler, unbound)
		for _, u := range p.uses[b.firstUse:b.endUse] {
			mask := masks[u.symbol]
			if u.effect == Reads && unbound&mask != 0 {
				if at := &first[bits.TrailingZeros64(mask)]; *at == 0 || u.offset < *at {
					*at = u.offset
				}
			}
			if u.effect == Unbinds {
				unbound |= mask
			} else if u.effect == Binds || readBinds {
				unbound &^= mask
			}
		}
		reach(b.target, unbound)
		reach(b.next, unbound)
	}
	p.states, p.work = states, work
	return first
}
