package amd64

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/arch/x86/x86asm"
)

// decode lists code as another project's decoder reads it.
func decode(t *testing.T, code []byte) string {
	var lines []string
	for len(code) > 0 {
		in, err := x86asm.Decode(code, 64)
		if err != nil {
			t.Fatalf("% x: %v", code, err)
		}
		lines, code = append(lines, x86asm.IntelSyntax(in, 0, nil)), code[in.Len:]
	}
	return strings.Join(lines, "; ")
}

func TestEachInstruction(t *testing.T) {
	m := At(Frame, 16)
	for want, emit := range map[string]func(*Assembler){
		"mov r9, rsi":                           func(a *Assembler) { a.Move(9, 6) },
		"movaps xmm13, xmm1":                    func(a *Assembler) { a.Move(FloatTemp, X0+1) },
		"movq xmm9, r10":                        func(a *Assembler) { a.Move(X0+9, 10) },
		"movq rax, xmm9":                        func(a *Assembler) { a.Move(T0, X0+9) },
		"mov r8d, 0x7":                          func(a *Assembler) { a.Const(8, 7) },
		"mov rdx, -0x2":                         func(a *Assembler) { a.Const(T2, 1<<64-2) },
		"mov rcx, 0x100000000":                  func(a *Assembler) { a.Const(T1, 1<<32) },
		"movsd xmm8, qword ptr [r13+0x10]":      func(a *Assembler) { a.Load(X0+8, m) },
		"movsd qword ptr [r13+0x10], xmm0":      func(a *Assembler) { a.Store(m, X0) },
		"movzx eax, byte ptr [r13+0x10]":        func(a *Assembler) { a.LoadByte(T0, m) },
		"mov r15d, dword ptr [r13+0x10]":        func(a *Assembler) { a.LoadUint32(15, m) },
		"movsxd rcx, dword ptr [r13+0x10]":      func(a *Assembler) { a.LoadInt32(T1, m) },
		"mov byte ptr [rax], sil":               func(a *Assembler) { a.StoreSized(1, At(T0, 0), 6) },
		"mov byte ptr [r13+0x10], 0x2":          func(a *Assembler) { a.StoreConst(1, m, 2) },
		"mov qword ptr [r13+0x10], 0x2":         func(a *Assembler) { a.StoreConst(8, m, 2) },
		"lea rax, ptr [r13+0x10]":               func(a *Assembler) { a.Address(T0, m) },
		"xor r10, rbx":                          func(a *Assembler) { a.Op(Xor, 10, 3) },
		"cmp rdi, qword ptr [r13+0x10]":         func(a *Assembler) { a.OpMem(Cmp, 7, m) },
		"sub rax, 0x80":                         func(a *Assembler) { a.OpConst(Sub, T0, 128) },
		"mov r11, 0x100000000; and rax, r11":    func(a *Assembler) { a.OpConst(And, T0, 1<<32) },
		"cmp dword ptr [r13+0x10], 0x10000":     func(a *Assembler) { a.MemOpConst(Cmp, 4, m, 1<<16) },
		"imul rax, r9":                          func(a *Assembler) { a.Mul(T0, 9) },
		"imul rbx, rax, 0x30":                   func(a *Assembler) { a.MulConst(3, T0, 48) },
		"mul rdx":                               func(a *Assembler) { a.MulHigh(T2) },
		"cqo; idiv r8":                          func(a *Assembler) { a.Divide(8) },
		"neg rax":                               func(a *Assembler) { a.Negate(T0) },
		"sar rdx, cl":                           func(a *Assembler) { a.Shift(Right, T2) },
		"shr r9, 0x5":                           func(a *Assembler) { a.ShiftConst(RightUnsigned, 9, 5) },
		"setl dil; movzx edi, dil":              func(a *Assembler) { a.SetIf(Less, 7) },
		"cmovs rcx, r8":                         func(a *Assembler) { a.MoveIf(Negative, T1, 8) },
		"divsd xmm13, xmm2":                     func(a *Assembler) { a.FloatOp(FloatDiv, FloatTemp, X0+2) },
		"ucomisd xmm1, xmm15":                   func(a *Assembler) { a.CompareFloats(X0+1, FloatZero) },
		"movaps xmm1, xmm15; cvtsi2sd xmm1, r9": func(a *Assembler) { a.IntToFloat(X0+1, 9) },
		"cvttsd2si rax, xmm13":                  func(a *Assembler) { a.FloatToInt(T0, FloatTemp) },
		"jmp rcx; push r9; pop rbx; ret":        func(a *Assembler) { a.JumpTo(T1); a.Push(9); a.Pop(3); a.Return() },
		"jnz .+0x5; jmp .-0xb": func(a *Assembler) {
			end := a.NewLabel()
			a.JumpIf(NotEqual, end)
			a.Jump(a.LabelAt(0))
			a.Bind(end)
		},
	} {
		var a Assembler
		emit(&a)
		if got := decode(t, a.Finish()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAddresses(t *testing.T) {
	names := strings.Fields("rax rcx rdx rbx rsp rbp rsi rdi r8 r9 r10 r11 r12 r13 r14 r15")
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		to, base, index := Reg(random.IntN(16)), Reg(random.IntN(16)), Reg(random.IntN(16))
		offset, scale := []int{0, 1, 127, 128, 1 << 20}[random.IntN(5)], uint8(1)<<random.IntN(4)
		m, want := At(base, offset), names[base]
		if index != 4 && random.IntN(2) == 0 {
			m, want = Indexed(base, index, scale).Plus(offset), want+strings.Replace(fmt.Sprintf("+%d*%s", scale, names[index]), "+1*", "+", 1)
		}
		if offset != 0 {
			want += fmt.Sprintf("+%#x", offset)
		}
		var a Assembler
		a.Load(to, m)
		if got, want := decode(t, a.Finish()), fmt.Sprintf("mov %s, qword ptr [%s]", names[to], want); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}
