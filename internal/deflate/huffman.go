package deflate

// subtree is a node of a Huffman tree in a heap. Its key is its count and then its
// height, so that of two equal subtrees the flatter is joined first.
type subtree struct{ key, node int32 }

// sink restores the order of a heap that starts at index 1. Which of two equal
// keys wins decides the codes, so this compares as zlib does.
func sink(heap []subtree, i int) {
	moving := heap[i]
	for child := 2 * i; child < len(heap); i, child = child, 2*child {
		if child+1 < len(heap) && heap[child+1].key <= heap[child].key {
			child++
		}
		if moving.key <= heap[child].key {
			break
		}
		heap[i] = heap[child]
	}
	heap[i] = moving
}

// codeLengths returns the lengths of a Huffman code, up to the last symbol that has one.
func codeLengths(counts []int32, limit int) []uint8 {
	heap, last := make([]subtree, 1, literalSymbols+1), int32(-1)
	for symbol, count := range counts {
		if count > 0 {
			heap, last = append(heap, subtree{count << 8, int32(symbol)}), int32(symbol)
		}
	}
	for len(heap) < 3 { // a code needs two symbols
		filler := int32(0)
		if last < 2 {
			last++
			filler = last
		}
		heap = append(heap, subtree{1 << 8, filler})
	}
	for i := len(heap) / 2; i >= 1; i-- {
		sink(heap, i)
	}
	var parent, depth [2 * literalSymbols]int32
	joined := make([]int32, 0, len(parent)) // rarest first
	for node := last + 1; len(heap) > 2; node++ {
		a := heap[1]
		heap[1], heap = heap[len(heap)-1], heap[:len(heap)-1]
		sink(heap, 1)
		b := heap[1]
		heap[1] = subtree{a.key&^255 + b.key&^255 + max(a.key&255, b.key&255) + 1, node}
		sink(heap, 1)
		parent[a.node], parent[b.node], joined = node, node, append(joined, a.node, b.node)
	}
	lengths, tooDeep := make([]uint8, last+1), 0
	var perLength [maxCodeBits + 1]int
	for i := len(joined) - 1; i >= 0; i-- {
		node := joined[i]
		if depth[node] = depth[parent[node]] + 1; int(depth[node]) > limit {
			depth[node]--
			tooDeep++
		}
		if node <= last {
			lengths[node] = uint8(depth[node])
			perLength[depth[node]]++
		}
	}
	if tooDeep > 0 {
		shorten(lengths, perLength[:limit+1], tooDeep, joined)
	}
	return lengths
}

// shorten makes room for the nodes that lay past the limit by pushing shallower
// leaves down, and deals the lengths out again, the longest to the rarest.
func shorten(lengths []uint8, perLength []int, tooDeep int, rarestFirst []int32) {
	limit := len(perLength) - 1
	for ; tooDeep > 0; tooDeep -= 2 {
		n := limit - 1
		for perLength[n] == 0 {
			n--
		}
		perLength[n]--
		perLength[n+1] += 2
		perLength[limit]--
	}
	for _, node := range rarestFirst {
		if int(node) < len(lengths) {
			for perLength[limit] == 0 {
				limit--
			}
			lengths[node] = uint8(limit)
			perLength[limit]--
		}
	}
}
