package flow

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"slices"

	bc "github.com/pitu/pitu/internal/bytecode"
)

// Pool numbers constants in order of first use. Two constants share a number
// only if no program could tell them apart, so 1, 1.0 and True have three.
type Pool struct {
	values []bc.Const
	index  map[any]int // once there are more than smallPool
	// lastLine is the greatest first line of the code objects here. Code that starts
	// later is new, which spares comparing it. Other code is looked up in byContent,
	// which holds that among the first values, up to compared.
	lastLine, compared int
	byContent          map[any]int
}

// smallPool is the size up to which searching beats hashing.
const smallPool = 24

func (p *Pool) reset() {
	clear(p.values)
	*p = Pool{values: p.values[:0]}
}

// Add returns the number of c.
func (p *Pool) Add(c bc.Const) int {
	if code, ok := c.(*bc.Code); ok {
		return p.addCode(code)
	}
	if p.index == nil {
		for i, v := range p.values {
			if same(c, v) {
				return i
			}
		}
		if len(p.values) >= smallPool {
			p.index = make(map[any]int, 2*smallPool)
			for i, v := range p.values {
				p.index[Key(v)] = i
			}
		}
	}
	if p.index != nil {
		key := Key(c)
		if i, ok := p.index[key]; ok {
			return i
		}
		p.index[key] = len(p.values)
	}
	p.values = append(p.values, c)
	return len(p.values) - 1
}

func (p *Pool) addCode(code *bc.Code) int {
	if code.FirstLine <= p.lastLine {
		if p.byContent == nil {
			p.byContent = map[any]int{}
		}
		for ; p.compared < len(p.values); p.compared++ {
			if known, ok := p.values[p.compared].(*bc.Code); ok {
				p.byContent[Key(bc.Tuple{known})] = p.compared
			}
		}
		if i, ok := p.byContent[Key(bc.Tuple{code})]; ok {
			return i
		}
	}
	p.lastLine = max(p.lastLine, code.FirstLine)
	p.values = append(p.values, code)
	return len(p.values) - 1
}

func same(a, b bc.Const) bool {
	switch a := a.(type) {
	case string:
		b, ok := b.(string)
		return ok && a == b
	case bc.Tuple:
		b, ok := b.(bc.Tuple)
		return ok && slices.EqualFunc(a, b, same)
	case bc.FrozenSet:
		b, ok := b.(bc.FrozenSet)
		return ok && len(a) == len(b) && Key(a) == Key(b)
	case float64:
		b, ok := b.(float64)
		return ok && a == b && math.Signbit(a) == math.Signbit(b)
	case complex128, *big.Int:
		return Key(a) == Key(b)
	}
	return a == b
}

type encodedKey string

// Key returns a map key that is equal for constants that may stand for each other.
func Key(c bc.Const) any {
	switch c.(type) {
	case float64, complex128, *big.Int, bc.Tuple, bc.FrozenSet:
		var buf [128]byte
		if key, ok := appendKey(buf[:0], c); ok {
			return encodedKey(key)
		}
		return new(byte) // a NaN equals nothing
	}
	return c
}

func appendKey(key []byte, c bc.Const) (_ []byte, ok bool) {
	word := func(tag byte, n uint64) []byte { return binary.AppendUvarint(append(key, tag), n) }
	switch c := c.(type) {
	case string:
		return append(word('s', uint64(len(c))), c...), true
	case bc.Bytes:
		return append(word('b', uint64(len(c))), c...), true
	case int64:
		return word('i', uint64(c)), true
	case float64:
		return word('f', math.Float64bits(c)), !math.IsNaN(c)
	case complex128:
		key = word('c', math.Float64bits(real(c)))
		return word('c', math.Float64bits(imag(c))), !math.IsNaN(real(c)) && !math.IsNaN(imag(c))
	case *big.Int:
		return append(c.Append(append(key, 'l'), 16), ';'), true
	case bc.Tuple:
		key = word('(', uint64(len(c)))
		for _, item := range c {
			if key, ok = appendKey(key, item); !ok {
				return nil, false
			}
		}
		return key, true
	case bc.FrozenSet:
		items := make([]string, len(c))
		for i, item := range c {
			text, ok := appendKey(nil, item)
			if !ok {
				return nil, false
			}
			items[i] = string(text)
		}
		slices.Sort(items)
		key = word('{', uint64(len(c)))
		for _, item := range items {
			key = append(key, item...)
		}
		return key, true
	case bc.None:
		return append(key, 'N'), true
	case *bc.Code:
		key = fmt.Append(key, c.Name, c.FirstLine, c.ArgCount, c.PosOnlyArgCount, c.KwOnlyArgCount, c.Flags, c.Names, c.Locals)
		if c.Version > bc.V37 {
			key = append(append(key, c.LineTable...), c.ExceptionTable...)
		}
		return appendKey(append(key, c.Code...), bc.Tuple(c.Consts))
	}
	return append(key, fmt.Sprintf("?%v;", c)...), true // bool and Ellipsis
}

// Truth returns what bool() gives for a constant.
func Truth(c bc.Const) bool {
	switch c := c.(type) {
	case bc.None:
		return false
	case bool:
		return c
	case int64:
		return c != 0
	case float64:
		return c != 0
	case complex128:
		return c != 0
	case string:
		return c != ""
	case bc.Bytes:
		return c != ""
	case bc.Tuple:
		return len(c) > 0
	case bc.FrozenSet:
		return len(c) > 0
	}
	return true
}

// usedConsts renumbers the constants without those that no instruction uses any
// more. The first one always stays, since it may be the docstring.
func (g *graph) usedConsts() []bc.Const {
	all := g.consts.values
	if len(all) == 0 {
		return nil
	}
	number := g.zeroes(len(all))
	number[0] = 1
	g.eachConstUse(func(in *instr) { number[in.arg] = 1 })
	used := make([]bc.Const, 0, len(all))
	for i, c := range all {
		if number[i] != 0 {
			number[i] = int32(len(used))
			used = append(used, c)
		}
	}
	if len(used) < len(all) {
		g.eachConstUse(func(in *instr) { in.arg = number[in.arg] })
	}
	return used
}

func (g *graph) eachConstUse(visit func(*instr)) {
	for b := g.entry; b != nil; b = b.next {
		for i := range b.instrs {
			if in := &b.instrs[i]; in.op == bc.LOAD_CONST || in.op == bc.RETURN_CONST || in.op == bc.KW_NAMES {
				visit(in)
			}
		}
	}
}
