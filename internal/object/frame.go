package object

import (
	"slices"

	"github.com/pitu/pitu/internal/bytecode"
)

// Frame is a call in progress, or what is left of one. The engine makes it only
// when a program or a traceback asks.
//
//py:type FrameType frame
type Frame struct {
	Header
	Func *Function // has the globals and the builtins
	Code *Code

	// Vars has a variable for each of Code.Data.Locals: nil if unbound, and for a
	// cell or free variable the Cell once the code has made it. While the frame is
	// live these are its registers, so a write shows in the running code. Never
	// store nil in a live frame: the code may have been proved not to meet it.
	Vars []Value
	// Names is the local namespace of module or class code, or nil in a function.
	Names Value
	// ExtraLocals holds what was written to f_locals under other names, or is nil.
	ExtraLocals *Dict

	// A live frame is running at that depth of a thread's stack, or belongs to a
	// generator that has not finished.
	Thread    *Thread
	Generator Value
	Depth     int

	// What was so when the frame ended.
	LastBack   *Frame
	LastOffset int

	Trace Value // f_trace, or nil
	// TracedLine is the line of the last instruction that a trace function could
	// have been told of: 0 if unknown, -1 if it had none.
	TracedLine              int32
	SkipLines, TraceOpcodes bool // not f_trace_lines; f_trace_opcodes

	// Seen says that a program has had the frame other than from a traceback.
	Seen bool
}

// IsLive reports whether the frame is running or can be resumed.
func (f *Frame) IsLive() bool { return f.Thread != nil || !f.Generator.IsNil() }

// Offset returns f_lasti.
//
//py:get frame.f_lasti
func (f *Frame) Offset(t *Thread) int {
	if f.IsLive() {
		return t.Interp.Engine.Offset(f)
	}
	return f.LastOffset
}

// Back returns f_back.
//
//py:get frame.f_back
func (f *Frame) Back(t *Thread) *Frame {
	if f.IsLive() {
		return t.Interp.Engine.Back(f)
	}
	return f.LastBack
}

// cellAt returns the cell of the i'th variable, or nil if it has none, or none yet.
func (f *Frame) cellAt(i int) *Cell {
	if i >= len(f.Vars) || f.Vars[i].IsNil() || f.Code.Data.Kinds[i]&(bytecode.Cell|bytecode.Free) == 0 {
		return nil
	}
	cell, _ := As[Cell](f.Vars[i], CellType)
	return cell
}

// Variable returns the value of the i'th variable, looking into its cell, or nil if it is unbound.
func (f *Frame) Variable(i int) Value {
	if cell := f.cellAt(i); cell != nil {
		return cell.Contents
	}
	if i >= len(f.Vars) {
		return Value{}
	}
	return f.Vars[i]
}

// variableIndex finds a variable that the code is known to have. Before 3.11 an
// argument that is also a cell stands twice, and the cell is the later one.
func (f *Frame) variableIndex(name string) int {
	code := f.Code.Data
	if code.Version < bytecode.V311 {
		for i := code.CellBase(); i < len(code.Locals); i++ {
			if code.Locals[i] == name {
				return i
			}
		}
	}
	return slices.Index(code.Locals, name)
}
