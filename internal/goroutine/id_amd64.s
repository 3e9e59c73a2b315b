#include "textflag.h"

// The address of the runtime's record of a goroutine never changes.
TEXT ·ID(SB), NOSPLIT, $0-8
	MOVQ (TLS), AX
	MOVQ AX, ret+0(FP)
	RET
