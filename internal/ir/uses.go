package ir

// Use is what becomes of a generator or a coroutine that is an instruction's result.
type Use uint8

// The uses. With all but the first, no variable ever holds it.
const (
	Kept      Use = iota // anything may
	ByLoop               // a loop runs it, and closes it on leaving
	Delegated            // by "yield from"
	Awaited
	Passed // it is the only argument of the next instruction, a call
)

// IsCall reports whether the instruction is a call with its arguments in registers.
func (in *Instr) IsCall() bool { return in.Op >= Call && in.Op <= CallAppend }

// Runs reports whether the instruction is a Run of that routine.
func (in *Instr) Runs(routine Routine) bool { return in.Op == Run && Routine(in.Sub) == routine }

// Use says what becomes of the result of a generator function that the instruction calls.
func (in *Instr) Use() Use {
	next := in.Next()
	for next.Op == Observe {
		next = next.Next()
	}
	switch {
	case in.Op == GetIter:
		if in.Sub&Looped != 0 {
			return ByLoop
		}
	case in.Runs(GetYieldFromIter):
		return Delegated
	case next.IsCall():
		if next.K == 1 && next.C == in.A {
			return Passed
		}
	case next.B != in.A:
	case next.Op == GetIter && next.Sub&Owned != 0:
		return ByLoop
	case next.Runs(GetYieldFromIter):
		return Delegated
	case next.Runs(GetAwaitable):
		return Awaited
	}
	return Kept
}
