package lzma

import (
	"encoding/binary"
	"slices"
)

// stage applies a filter that keeps the data's length.
type stage struct {
	Filter
	encoding bool
	next     func([]byte)
	held     []byte // may be the start of an instruction
	position uint32 // of held

	history  [256]byte // for Delta
	lastCall uint32    // for X86: where the last call opcode was,
	calls    uint32    // and a bit for each of those lately passed over
}

func newStage(f Filter, encoding bool, next func([]byte)) *stage {
	return &stage{Filter: f, encoding: encoding, next: next, position: f.StartOffset, lastCall: f.StartOffset - 5}
}

func (s *stage) write(data []byte) {
	s.held = append(s.held, data...)
	var n int
	switch s.ID {
	case Delta:
		n = s.delta(s.held)
	case X86:
		n = s.x86(s.held)
	case IA64:
		n = s.bundles(s.held)
	case ARMThumb:
		n = s.thumb(s.held)
	default:
		n = s.words(s.held)
	}
	s.next(s.held[:n])
	s.held, s.position = slices.Delete(s.held, 0, n), s.position+uint32(n)
}

func (s *stage) finish() { s.next(s.held) }

func (s *stage) delta(data []byte) int {
	for i, b := range data {
		at := byte(s.position) + byte(i)
		if before := s.history[at-byte(s.Distance)]; s.encoding {
			data[i], s.history[at] = b-before, b
		} else {
			data[i], s.history[at] = b+before, b+before
		}
	}
	return len(data)
}

// move turns a branch's relative target into an absolute one, or back.
func (s *stage) move(target uint32, offset int) uint32 {
	if s.encoding {
		return target + (s.position + uint32(offset))
	}
	return target - (s.position + uint32(offset))
}

func (s *stage) words(data []byte) (i int) {
	for ; i+4 <= len(data); i += 4 {
		switch word := binary.BigEndian.Uint32(data[i:]); {
		case s.ID == PowerPC && word&0xFC000003 == 0x48000001:
			binary.BigEndian.PutUint32(data[i:], 0x48000001|s.move(word&0x03FFFFFC, i)&0x03FFFFFF)
		case s.ID == ARM && byte(word) == 0xEB:
			binary.LittleEndian.PutUint32(data[i:], 0xEB000000|s.move(binary.LittleEndian.Uint32(data[i:])<<2, i+8)>>2&0xFFFFFF)
		case s.ID == SPARC && (word>>22 == 0x100 || word>>22 == 0x1FF):
			target := s.move(word<<2, i) >> 2
			binary.BigEndian.PutUint32(data[i:], 0x40000000|uint32(int32(target<<9)>>9)&0x3FFFFFFF)
		}
	}
	return i
}

func (s *stage) bundles(data []byte) (i int) {
	for ; i+16 <= len(data); i += 16 {
		branchSlots := [16]byte{8: 4, 9: 6, 11: 7, 12: 4, 14: 4}[data[i]&31>>1]
		for slot := range 3 {
			at := min((5+41*slot)/8, 8)
			word, shift := binary.LittleEndian.Uint64(data[i+at:]), 5+41*slot-8*at
			if op := word >> shift; branchSlots>>slot&1 == 1 && op>>37&15 == 5 && op>>9&7 == 0 {
				target := uint64(s.move(uint32(op>>13&0xFFFFF|op>>36&1<<20)<<4, i) >> 4)
				binary.LittleEndian.PutUint64(data[i+at:], word&^(0x8FFFFF<<13<<shift)|(target&0xFFFFF<<13|target&0x100000<<16)<<shift)
			}
		}
	}
	return i
}

func (s *stage) thumb(data []byte) (i int) {
	for ; i+4 <= len(data); i += 2 {
		if word := binary.LittleEndian.Uint32(data[i:]); word&0xF800F800 == 0xF800F000 {
			target := s.move((word&0x7FF<<11|word>>16&0x7FF)<<1, i+4) >> 1
			binary.LittleEndian.PutUint32(data[i:], 0xF800F000|target>>11&0x7FF|target&0x7FF<<16)
			i += 2
		}
	}
	return i
}

func (s *stage) x86(data []byte) (i int) {
	isNear := func(top byte) bool { return top == 0 || top == 0xFF }
	for ; i+5 <= len(data); i++ {
		if data[i]&0xFE != 0xE8 {
			continue
		}
		here := s.position + uint32(i)
		for range min(here-s.lastCall, 6) {
			s.calls = s.calls & 0x77 << 1
		}
		s.lastCall = here
		overlap := s.calls >> 1
		if !isNear(data[i+4]) || overlap > 4 || overlap == 3 {
			if s.calls |= 1; isNear(data[i+4]) {
				s.calls |= 0x10
			}
			continue
		}
		target := s.move(binary.LittleEndian.Uint32(data[i+1:]), i+5)
		// The result must not make an opcode that was passed over look like a call.
		if shift := 24 - 8*[...]int{0, 1, 2, 2, 3}[overlap]; overlap != 0 && isNear(byte(target>>shift)) {
			target = s.move(target^(1<<(shift+8)-1), i+5)
		}
		binary.LittleEndian.PutUint32(data[i+1:], uint32(int32(target<<7)>>7))
		s.calls, i = 0, i+4
	}
	return i
}
