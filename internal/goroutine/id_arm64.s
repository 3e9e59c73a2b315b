#include "textflag.h"

// The address of the runtime's record of a goroutine never changes.
TEXT ·ID(SB), NOSPLIT, $0-8
	MOVD g, R0
	MOVD R0, ret+0(FP)
	RET
