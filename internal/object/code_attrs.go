package object

import (
	"bytes"
	"math"
	"slices"
	"sort"

	"github.com/pitu/pitu/internal/bytecode"
)

func (t *Thread) tupleOfNames(names []string) *Tuple {
	tu := t.NewTupleSized(len(names))
	for i, name := range names {
		tu.Items[i] = t.Intern(name).Value()
	}
	return tu
}

// A lineRun is the instructions of one line, from the run before up to an offset.
type lineRun struct{ end, line int32 }

// LineAt returns the line of the instruction at a byte offset, or -1 if it has none.
func (c *Code) LineAt(offset int) int {
	if offset < 0 {
		return c.Data.FirstLine
	}
	// The line table can be read only from its start.
	if c.lineRuns == nil {
		for span := range c.Data.Spans() {
			if n := len(c.lineRuns); n > 0 && c.lineRuns[n-1].line == span.Line {
				c.lineRuns = c.lineRuns[:n-1]
			}
			c.lineRuns = append(c.lineRuns, lineRun{int32(min(span.End, math.MaxInt32)), span.Line})
		}
	}
	if i := sort.Search(len(c.lineRuns), func(i int) bool { return offset < int(c.lineRuns[i].end) }); i < len(c.lineRuns) {
		return int(c.lineRuns[i].line)
	}
	return -1
}

//py:get code.co_argcount
func (c *Code) argCount() int { return c.Data.ArgCount }

//py:get code.co_posonlyargcount
func (c *Code) posOnlyArgCount() int { return c.Data.PosOnlyArgCount }

//py:get code.co_kwonlyargcount
func (c *Code) kwOnlyArgCount() int { return c.Data.KwOnlyArgCount }

//py:get code.co_nlocals
func (c *Code) localCount() int { return c.Data.Count(bytecode.Local) }

//py:get code.co_stacksize
func (c *Code) stackSize() int { return c.Data.StackSize }

//py:get code.co_flags
func (c *Code) flags() int { return int(c.Data.Flags) }

//py:get code.co_firstlineno
func (c *Code) firstLine() int { return c.Data.FirstLine }

//py:get code.co_code
//py:get code._co_code_adaptive
func (c *Code) instructions() []byte { return c.Data.Code }

//py:get code.co_linetable
func (c *Code) lineTable() []byte { return c.Data.LineTable }

//py:get code.co_exceptiontable
func (c *Code) exceptionTable() []byte { return c.Data.ExceptionTable }

//py:get code.co_filename
func (c *Code) filename(t *Thread) *Str { return t.Intern(c.Data.Filename) }

//py:get code.co_names
func (c *Code) names(t *Thread) *Tuple { return t.tupleOfNames(c.Data.Names) }

//py:get code.co_varnames
func (c *Code) varNames(t *Thread) *Tuple { return t.tupleOfNames(c.Data.VarNames()) }

//py:get code.co_cellvars
func (c *Code) cellVars(t *Thread) *Tuple { return t.tupleOfNames(c.Data.CellVars()) }

//py:get code.co_freevars
func (c *Code) freeVars(t *Thread) *Tuple { return t.tupleOfNames(c.Data.FreeVars()) }

// variableName returns the name of the variable that an instruction's argument stands for.
//
//py:def code._varname_from_oparg(oparg)
func (c *Code) variableName(t *Thread, i int) (*Str, error) {
	if i < 0 || i >= len(c.Data.Locals) {
		return nil, t.Raise(IndexError, "tuple index out of range")
	}
	return t.Intern(c.Data.Locals[i]), nil
}

// lineSpans returns the line table with neighbours on the same line joined.
func (c *Code) lineSpans() (spans []bytecode.Span) {
	for span := range c.Data.Spans() {
		if last := len(spans) - 1; last >= 0 && spans[last].Line == span.Line {
			spans[last].End = span.End
		} else {
			spans = append(spans, span)
		}
	}
	return spans
}

// lines yields the start, the end and the line of each run of instructions.
//
//py:def code.co_lines()
func (c *Code) lines(t *Thread) (Value, error) {
	var items []Value
	for _, span := range c.lineSpans() {
		items = append(items, t.NewTuple(Int(span.Start), Int(span.End), knownNumber(span.Line)).Value())
	}
	return t.Iter(t.TupleOf(items).Value())
}

// positions yields the line, end line, column and end column of each code unit.
//
//py:def code.co_positions()
func (c *Code) positions(t *Thread) (Value, error) {
	var items []Value
	for span := range c.Data.Spans() {
		item := t.NewTuple(knownNumber(span.Line), knownNumber(span.EndLine), knownNumber(span.Col), knownNumber(span.EndCol))
		for at := span.Start; at < min(span.End, len(c.Data.Code)); at += 2 {
			items = append(items, item.Value())
		}
	}
	return t.Iter(t.TupleOf(items).Value())
}

//py:get code.co_lnotab
func (c *Code) oldLineTable(t *Thread) ([]byte, error) {
	var table []byte
	offset, line := 0, c.Data.FirstLine
	for _, span := range c.lineSpans() {
		if span.Line < 0 || int(span.Line) == line {
			continue
		}
		bytesLeft, linesLeft := span.Start-offset, int(span.Line)-line
		for offset, line = span.Start, int(span.Line); bytesLeft > math.MaxUint8; bytesLeft -= math.MaxUint8 {
			table = append(table, math.MaxUint8, 0)
		}
		for linesLeft != 0 {
			step := max(min(linesLeft, math.MaxInt8), math.MinInt8)
			table, bytesLeft, linesLeft = append(table, byte(bytesLeft), byte(step)), 0, linesLeft-step
		}
	}
	return table, t.Warn(DeprecationWarning, 1, "co_lnotab is deprecated, use co_lines instead.")
}

//py:def code.__repr__()
func (c *Code) repr(t *Thread) Value {
	line := c.Data.FirstLine
	if line == 0 {
		line = -1
	}
	return t.Sprintf(`<code object %s at %s, file "%s", line %d>`, c.Data.Name, c.Value().Address(), c.Data.Filename, line)
}

//py:def code.__eq__(value, /)
func (c *Code) eq(t *Thread, v Value) (Value, error) {
	other, ok := As[Code](v, CodeType)
	if !ok {
		return NotImplemented, nil
	}
	a, b := c.Data, other.Data
	if a.Name != b.Name || a.FirstLine != b.FirstLine || a.Flags != b.Flags || a.Version != b.Version ||
		a.ArgCount != b.ArgCount || a.PosOnlyArgCount != b.PosOnlyArgCount || a.KwOnlyArgCount != b.KwOnlyArgCount ||
		!bytes.Equal(a.Code, b.Code) || !bytes.Equal(a.LineTable, b.LineTable) || !bytes.Equal(a.ExceptionTable, b.ExceptionTable) ||
		!slices.Equal(a.Names, b.Names) || !slices.Equal(a.Locals, b.Locals) {
		return False, nil
	}
	mine, err := c.Consts(t)
	if err != nil {
		return Value{}, err
	}
	theirs, err := other.Consts(t)
	if err != nil {
		return Value{}, err
	}
	same, err := t.sameConstant(mine.Value(), theirs.Value())
	return Bool(same), err
}

// sameConstant is equality that tells 1 from 1.0, and 0.0 from -0.0.
func (t *Thread) sameConstant(a, b Value) (bool, error) {
	switch {
	case a == b || a.Type() != b.Type():
		return a == b, nil
	case a.Type() == FloatType || a.Type() == ComplexType:
		return t.SafeRepr(a) == t.SafeRepr(b), nil
	case !a.IsExactTuple():
		return t.Equal(a, b)
	}
	if err := t.Enter(" in comparison"); err != nil {
		return false, err
	}
	defer t.Leave()
	left, right := Cast[Tuple](a).Items, Cast[Tuple](b).Items
	for i := range min(len(left), len(right)) {
		if same, err := t.sameConstant(left[i], right[i]); !same || err != nil {
			return false, err
		}
	}
	return len(left) == len(right), nil
}

//py:def code.__hash__()
func (c *Code) hash(t *Thread) (int64, error) {
	consts, err := c.Consts(t)
	if err != nil {
		return 0, err
	}
	d := c.Data
	return t.Hash(t.NewTuple(c.Name(t).Value(), consts.Value(), Int(d.FirstLine), Int(d.ArgCount), Int(d.PosOnlyArgCount), Int(d.KwOnlyArgCount), Int(d.Flags),
		t.BytesOf(d.Code).Value(), t.BytesOf(d.LineTable).Value(), c.names(t).Value(), c.varNames(t).Value()).Value())
}
