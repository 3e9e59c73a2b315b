//go:build linux && gc && go1.27 && !go1.28 && !nojit

#include "go_asm.h"
#include "funcdata.h"
#include "textflag.h"

// func enter(thread, pc, regs, arena uintptr, marking *uint32) (nextPC, nextRegs, exit uintptr)
// Generated code runs as if it were a leaf function that this one has called.
// The frame is three words, and then lodgingSize bytes for that code.
TEXT ·enter(SB), 0, $792-64
	NO_LOCAL_POINTERS
	MOVQ  TLS, R14 // this calling convention promises neither g nor the zero register
	MOVQ  0(R14)(TLS*1), R14
	XORPS X15, X15
	MOVQ  thread+0(FP), R12
	MOVQ  pc+8(FP), AX
	MOVQ  regs+16(FP), R13
	MOVQ  arena+24(FP), DX
	MOVQ  marking+32(FP), BX
	MOVQ  R12, 0(SP)
	MOVQ  DX, 8(SP)
	MOVQ  BX, 16(SP)
	XORL  CX, CX
	CMPL  (BX), $0
	JNE   done
	MOVL  const_instrNative(AX), CX
	ADDQ  DX, CX
	CALL  CX

done:
	MOVQ AX, nextPC+40(FP)
	MOVQ R13, nextRegs+48(FP)
	MOVQ CX, exit+56(FP)
	RET

// callHelper does pc, regs = DX(thread, BX, regs...), and goes on at that instruction.
// Go must find only its own addresses on the stack, so the return address into generated
// code gives way to one in standIn. Leaving by RET keeps the processor's prediction in step.
TEXT callHelper<>(SB), NOSPLIT|NOFRAME, $0-0
	NO_LOCAL_POINTERS
	LEAQ  standIn<>+1(SB), AX
	MOVQ  AX, 0(SP)
	ADJSP $56 // for the helper to spill its arguments, and where Go looks for a frame pointer
	MOVQ  R12, AX
	MOVQ  R13, CX
	MOVQ  (DX), R12
	CALL  R12
	ADJSP $-56
	MOVQ  BX, R13
	MOVQ  16(SP), R12 // enter's words
	MOVQ  32(SP), BX
	MOVL  const_instrNative(AX), CX
	CMPL  (BX), $0
	JEQ   resume
	XORL  CX, CX // while the collector marks, leave as if there were no entry

resume:
	ADDQ 24(SP), CX
	MOVQ CX, 0(SP)
	RET

// standIn is never run. It has no frame, as generated code has none.
TEXT standIn<>(SB), NOSPLIT|NOFRAME, $0-0
	NO_LOCAL_POINTERS
	BYTE $0x90
	RET

// func callHelperAddress() uintptr
TEXT ·callHelperAddress(SB), NOSPLIT, $0-8
	LEAQ callHelper<>(SB), AX
	MOVQ AX, ret+0(FP)
	RET
