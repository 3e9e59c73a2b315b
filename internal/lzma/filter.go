package lzma

import "encoding/binary"

// The IDs of filters.
const (
	LZMA1    = 0x4000000000000001
	LZMA2    = 0x21
	Delta    = 3
	X86      = 4
	PowerPC  = 5
	IA64     = 6
	ARM      = 7
	ARMThumb = 8
	SPARC    = 9
)

const (
	// MaxFilters is the longest that a chain may be.
	MaxFilters = 4
	// PresetExtreme is a flag on a preset.
	PresetExtreme = 1 << 31

	minDictSize = 4096
	maxDictSize = 1536 << 20 // for encoding
)

// Filter is one step of a chain, which ends with LZMA1 or LZMA2.
type Filter struct {
	ID                   uint64
	DictSize, LC, LP, PB uint32 // of LZMA1 and LZMA2
	Distance             uint32 // of Delta
	StartOffset          uint32 // of the filters for machine code
}

// Preset returns the settings of a level from 0 to 9.
func Preset(id uint64, level uint32) (f Filter, ok bool) {
	if level &^= PresetExtreme; level > 9 {
		return f, false
	}
	return Filter{ID: id, DictSize: 1 << [...]int{18, 20, 21, 22, 22, 23, 23, 24, 25, 26}[level], LC: 3, PB: 2}, true
}

func (f *Filter) isLZMA() bool { return f.ID == LZMA1 || f.ID == LZMA2 }

func (f *Filter) valid() bool {
	switch f.ID {
	case LZMA1, LZMA2:
		return f.LC <= 4 && f.LP <= 4 && f.LC+f.LP <= 4 && f.PB <= maxPosBits
	case Delta:
		return f.Distance-1 < 256
	}
	return f.ID >= X86 && f.ID <= SPARC
}

// ValidChain reports whether the filters can work together.
func ValidChain(chain []Filter) bool {
	for i, f := range chain {
		if !f.valid() || f.isLZMA() != (i == len(chain)-1) {
			return false
		}
	}
	return len(chain) > 0
}

func (f *Filter) setModelByte(b byte) bool {
	f.LC, f.LP, f.PB = uint32(b%9), uint32(b/9%5), uint32(b/45)
	return f.valid()
}

func codedDictSize(code byte) uint32 { return uint32(min(uint64(2|code&1)<<(code/2+11), 0xFFFFFFFF)) }

// Properties returns the settings as a file's header holds them.
func (f Filter) Properties() ([]byte, error) {
	switch {
	case !f.valid():
		return nil, ErrOptions
	case f.ID == LZMA1:
		return binary.LittleEndian.AppendUint32([]byte{byte((f.PB*5+f.LP)*9 + f.LC)}, f.DictSize), nil
	case f.ID == LZMA2:
		code := byte(0)
		for codedDictSize(code) < f.DictSize {
			code++
		}
		return []byte{code}, nil
	case f.ID == Delta:
		return []byte{byte(f.Distance - 1)}, nil
	case f.StartOffset == 0:
		return nil, nil
	}
	return binary.LittleEndian.AppendUint32(nil, f.StartOffset), nil
}

// ParseProperties undoes Properties.
func ParseProperties(id uint64, data []byte) (Filter, error) {
	f := Filter{ID: id}
	switch {
	case id == LZMA1 && len(data) == 5 && f.setModelByte(data[0]):
		f.DictSize = binary.LittleEndian.Uint32(data[1:])
	case id == LZMA2 && len(data) == 1 && data[0] <= 40:
		f.DictSize = codedDictSize(data[0])
	case id == Delta && len(data) == 1:
		f.Distance = uint32(data[0]) + 1
	case f.isLZMA() || !f.valid() || len(data) != 0 && len(data) != 4:
		return f, ErrOptions
	case len(data) == 4:
		f.StartOffset = binary.LittleEndian.Uint32(data)
	}
	return f, nil
}
