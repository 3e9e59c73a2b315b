package symtable

// Names numbers strings in the order in which they were added.
type Names struct {
	List  []string
	index map[string]int32
}

// shortList is the length up to which searching beats hashing.
const shortList = 24

// Index returns the number of name, or -1.
func (n *Names) Index(name string) int {
	if n.index != nil {
		return int(n.index[name]) - 1
	}
	for i, known := range n.List {
		if known == name {
			return i
		}
	}
	return -1
}

// Emptied returns an empty Names that takes over n's memory.
func (n *Names) Emptied() Names { return Names{List: n.List[:0]} }

// Add returns the number of name, giving it the next if it has none.
func (n *Names) Add(name string) int {
	if i := n.Index(name); i >= 0 {
		return i
	}
	if n.List == nil {
		n.List = make([]string, 0, 8)
	}
	n.List = append(n.List, name)
	if n.index != nil {
		n.index[name] = int32(len(n.List))
	} else if len(n.List) > shortList {
		n.index = make(map[string]int32, 2*shortList)
		for i, known := range n.List {
			n.index[known] = int32(i + 1)
		}
	}
	return len(n.List) - 1
}
