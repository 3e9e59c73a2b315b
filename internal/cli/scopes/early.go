package scopes

import (
	"cmp"
	"math/big"
	"slices"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/symtable"
)

// EarlyRead is a read of a name that some path reaches before any assignment, or
// after a del.
type EarlyRead struct {
	Name    string
	Line    int32
	Scope   string
	Outcome string // what happens then
}

type effect uint8

const (
	reads effect = iota
	binds
	unbinds
)

// access is what an instruction does with a variable.
type access struct {
	name   string
	op     bc.Op
	effect effect
}

func accesses(code *bc.Code, in bc.Instr) []access {
	pair := func(first bc.Op, one effect, second bc.Op, two effect) []access {
		return []access{{code.Locals[in.Arg>>4], first, one}, {code.Locals[in.Arg&15], second, two}}
	}
	var does effect
	switch in.Op {
	case bc.LOAD_FAST_LOAD_FAST:
		return pair(bc.LOAD_FAST, reads, bc.LOAD_FAST, reads)
	case bc.STORE_FAST_LOAD_FAST:
		return pair(bc.STORE_FAST, binds, bc.LOAD_FAST, reads)
	case bc.STORE_FAST_STORE_FAST:
		return pair(bc.STORE_FAST, binds, bc.STORE_FAST, binds)
	case bc.STORE_FAST, bc.STORE_DEREF, bc.STORE_NAME:
		does = binds
	case bc.DELETE_FAST, bc.DELETE_DEREF, bc.DELETE_NAME:
		does = unbinds
	case bc.LOAD_FAST, bc.LOAD_FAST_CHECK, bc.LOAD_DEREF, bc.LOAD_CLASSDEREF, bc.LOAD_FROM_DICT_OR_DEREF,
		bc.LOAD_NAME, bc.LOAD_GLOBAL, bc.LOAD_FROM_DICT_OR_GLOBALS:
	default:
		return nil
	}
	switch code.Version.Info(in.Op).Arg {
	case bc.ArgName:
		return []access{{code.Names[code.Version.NameIndex(in.Op, in.Arg)], in.Op, does}}
	case bc.ArgFree:
		in.Arg += code.CellBase()
	}
	if in.Op == bc.LOAD_FAST && code.Kinds[in.Arg]&(bc.Cell|bc.Free) != 0 {
		return nil // it loads the cell itself, for a closure
	}
	return []access{{code.Locals[in.Arg], in.Op, does}}
}

func (p *program) earlyReads() (early []EarlyRead) {
	p.each(p.top, func(s *symtable.Scope, code *bc.Code) {
		if s.Kind == symtable.Module && p.importAll {
			return
		}
		for name, line := range unboundReads(s, code) {
			outcome := "UnboundLocalError"
			switch {
			case s.Kind == symtable.Class:
				outcome = "the global is read"
			case s.Kind == symtable.Module && isAmong(builtinNames, name):
				outcome = "the built-in is read"
			case s.Kind == symtable.Module && isAmong(moduleNames, name):
				continue
			case s.Kind == symtable.Module:
				outcome = "NameError"
			}
			early = append(early, EarlyRead{name, line, p.describe(s), outcome})
		}
	})
	slices.SortFunc(early, func(a, b EarlyRead) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Scope, b.Scope))
	})
	return early
}

// unboundReads returns the scope's own names that can be read while unbound, each
// with the first line where that is so. It spreads the set of names that may be
// unbound along every path, until no set grows.
func unboundReads(s *symtable.Scope, code *bc.Code) map[string]int32 {
	program, err := bc.DecodeVerified(code)
	if err != nil {
		return nil
	}
	entry := new(big.Int)
	own := func(sym *symtable.Symbol) bool {
		return (sym.Binding == symtable.Local || sym.Binding == symtable.Cell) && !sym.Inlined
	}
	for i := range s.Symbols {
		if sym := &s.Symbols[i]; own(sym) && sym.Flags&symtable.DefParam == 0 {
			entry.SetBit(entry, i, 1)
		}
	}
	before := make([]*big.Int, len(program.Instrs)) // by the index of an instruction that is jumped to
	var work []int
	grown := new(big.Int)
	reach := func(offset int, unbound *big.Int) {
		at := program.Index(offset)
		known := before[at]
		if known == nil {
			before[at] = new(big.Int).Set(unbound)
		} else if grown.Or(known, unbound).Cmp(known) != 0 {
			known.Set(grown)
		} else {
			return
		}
		work = append(work, at)
	}
	joins := make([]bool, len(code.Code)+1)
	for _, in := range program.Instrs {
		if in.Target != bc.NoTarget {
			joins[in.Target] = true
		}
	}
	offsets := map[string]int{}
	for reach(0, entry); len(work) > 0; work = work[1:] {
		unbound := new(big.Int).Set(before[work[0]])
		for i, in := range program.Instrs[work[0]:] {
			if i > 0 && joins[in.Start] {
				reach(in.Start, unbound)
				break
			}
			if handler := program.HandlerAt(in.Offset); handler != nil {
				reach(handler.Target, unbound)
			}
			for _, a := range accesses(code, in) {
				bit := s.Names.Index(a.name)
				if bit < 0 || !own(&s.Symbols[bit]) {
					continue
				}
				if first, seen := offsets[a.name]; a.effect == reads && unbound.Bit(bit) == 1 && (!seen || in.Offset < first) {
					offsets[a.name] = in.Offset
				}
				// In a function, a read that did not raise shows that it is bound. Elsewhere it may have found another.
				if a.effect == unbinds {
					unbound.SetBit(unbound, bit, 1)
				} else if a.effect == binds || s.FunctionLike() {
					unbound.SetBit(unbound, bit, 0)
				}
			}
			if in.Target != bc.NoTarget {
				reach(in.Target, unbound)
			}
			if !in.Op.FallsThrough() {
				break
			}
		}
	}
	lines := map[string]int32{}
	for name, offset := range offsets {
		lines[name] = code.PositionAt(offset).Line
	}
	return lines
}
