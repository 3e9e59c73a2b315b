package pickle

// The opcodes that came with protocol 0.
const (
	opInt     = 'I'
	opLong    = 'L'
	opString  = 'S'
	opNone    = 'N'
	opUnicode = 'V'
	opFloat   = 'F'
	opAppend  = 'a'
	opList    = 'l'
	opTuple   = 't'
	opDict    = 'd'
	opSetItem = 's'
	opPop     = '0'
	opDup     = '2'
	opMark    = '('
	opGet     = 'g'
	opPut     = 'p'
	opGlobal  = 'c'
	opReduce  = 'R'
	opBuild   = 'b'
	opInst    = 'i'
	opStop    = '.'
	opPersID  = 'P'
)

// The opcodes that came with protocol 1.
const (
	opBinInt         = 'J'
	opBinInt1        = 'K'
	opBinInt2        = 'M'
	opBinString      = 'T'
	opShortBinString = 'U'
	opBinUnicode     = 'X'
	opBinFloat       = 'G'
	opEmptyList      = ']'
	opAppends        = 'e'
	opEmptyTuple     = ')'
	opEmptyDict      = '}'
	opSetItems       = 'u'
	opPopMark        = '1'
	opBinGet         = 'h'
	opLongBinGet     = 'j'
	opBinPut         = 'q'
	opLongBinPut     = 'r'
	opObj            = 'o'
	opBinPersID      = 'Q'
)

// The opcodes that came with protocol 2.
const (
	opLong1    = 0x8a
	opLong4    = 0x8b
	opNewTrue  = 0x88
	opNewFalse = 0x89
	opTuple1   = 0x85
	opTuple2   = 0x86
	opTuple3   = 0x87
	opExt1     = 0x82
	opExt2     = 0x83
	opExt4     = 0x84
	opNewObj   = 0x81
	opProto    = 0x80
)

// The opcodes that came with protocol 3.
const (
	opBinBytes      = 'B'
	opShortBinBytes = 'C'
)

// The opcodes that came with protocol 4.
const (
	opBinBytes8       = 0x8e
	opShortBinUnicode = 0x8c
	opBinUnicode8     = 0x8d
	opEmptySet        = 0x8f
	opAddItems        = 0x90
	opFrozenSet       = 0x91
	opMemoize         = 0x94
	opStackGlobal     = 0x93
	opNewObjEx        = 0x92
	opFrame           = 0x95
)

// The opcodes that came with protocol 5.
const (
	opByteArray8     = 0x96
	opNextBuffer     = 0x97
	opReadOnlyBuffer = 0x98
)
