package flow

import bc "github.com/pitu/pitu/internal/bytecode"

// simplifySwaps shortens the run of SWAPs that starts at i, then gets rid of
// those that reordering stores can replace. It returns the run's last index.
func (b *block) simplifySwaps(i int) int {
	end, swaps, depth := i, 0, int32(0)
	for ; b.opAt(end) == bc.SWAP || b.opAt(end) == bc.NOP; end++ {
		if in := &b.instrs[end]; in.op == bc.SWAP {
			swaps++
			depth = max(depth, in.arg)
		}
	}
	if swaps > 1 {
		shortenSwaps(b.instrs[i:end], depth)
		i = end - 1
	}
	for at := i; at >= 0; at-- {
		in := &b.instrs[at]
		if in.op != bc.NOP && !in.consumesTop() && (in.op != bc.SWAP || !b.reorderStores(at)) {
			break
		}
	}
	return i
}

// shortenSwaps rewrites run as the fewest SWAPs that permute the stack the same
// way. It follows each cycle of the permutation, and fills run from its end.
func shortenSwaps(run []instr, depth int32) {
	const done = -1
	source := make([]int32, depth)
	for slot := range source {
		source[slot] = int32(slot)
	}
	for i := range run {
		if in := &run[i]; in.op == bc.SWAP {
			source[0], source[in.arg-1] = source[in.arg-1], source[0]
			in.erase()
		}
	}
	free := len(run)
	for start := range depth {
		if source[start] == done || source[start] == start {
			continue
		}
		for slot := start; slot != done; {
			if slot != 0 {
				free--
				run[free].set(bc.SWAP, slot+1)
			}
			next := source[slot]
			source[slot] = done
			slot = next
		}
	}
}

// consumesTop reports whether the instruction takes the top of the stack
// without running any code, so that its order among its like is free.
func (in *instr) consumesTop() bool {
	return in.op == bc.STORE_FAST || in.op == bc.STORE_FAST_MAYBE_NULL || in.op == bc.POP_TOP
}

// reorderStores replaces the SWAP at i by exchanging the two instructions that
// take the swapped values, if nobody could notice.
func (b *block) reorderStores(i int) bool {
	first, last := -1, i
	for need := b.instrs[i].arg; need > 0; {
		if last++; last == len(b.instrs) {
			return false
		}
		in := &b.instrs[last]
		if first >= 0 && b.instrs[first].pos.Line >= 0 && in.pos.Line != b.instrs[first].pos.Line {
			return false
		}
		if in.op == bc.NOP {
			continue
		}
		if !in.consumesTop() {
			return false
		}
		if first < 0 {
			first = last
		}
		need--
	}
	clash := func(x, y int) bool {
		p, q := &b.instrs[x], &b.instrs[y]
		return p.op != bc.POP_TOP && q.op != bc.POP_TOP && q.op != bc.NOP && p.arg == q.arg
	}
	for between := first + 1; between <= last; between++ {
		if clash(first, between) || between < last && clash(last, between) {
			return false
		}
	}
	b.instrs[i].erase()
	b.instrs[first], b.instrs[last] = b.instrs[last], b.instrs[first]
	return true
}
