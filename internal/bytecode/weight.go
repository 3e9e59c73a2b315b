package bytecode

import "math/big"

// OwnWeight estimates the bytes that the code takes without its constants.
func (c *Code) OwnWeight() int {
	const fields, perEntry = 256, 24
	return fields + len(c.Code) + len(c.LineTable) + len(c.ExceptionTable) + perEntry*(len(c.Names)+len(c.Locals)+len(c.Consts))
}

// Weight estimates the bytes that the code takes with all that is in it. What a
// .pyc shares is counted each time, so the search is cut short at some point.
func (c *Code) Weight() (size int) {
	const maxItems = 1 << 20
	pending := []Const{c}
	for seen := 0; len(pending) > 0 && seen < maxItems; {
		var inner []Const
		switch k := pending[len(pending)-1].(type) {
		case *Code:
			size, inner = size+k.OwnWeight(), k.Consts
		case Tuple:
			size, inner = size+24*len(k), k
		case FrozenSet:
			size, inner = size+24*len(k), k
		case string:
			size += len(k)
		case Bytes:
			size += len(k)
		case *big.Int:
			size += k.BitLen() / 8
		}
		pending, seen = append(pending[:len(pending)-1], inner...), seen+len(inner)
	}
	return size
}
