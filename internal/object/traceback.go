package object

//py:def traceback.__new__(tb_next, tb_frame, tb_lasti, tb_lineno)
func tracebackNew(t *Thread, _ *Type, next Value, frame *Frame, offset, line int) (*Traceback, error) {
	following, ok := As[Traceback](next, TracebackType)
	if !ok && !next.IsNone() {
		return nil, t.Raise(TypeError, "expected traceback object or None, got '%s'", next.TypeName())
	}
	t.Charge(48)
	return &Traceback{Header{&tracebackTypeData.root}, following, frame, offset, line}, nil
}

// LineNumber returns tb_lineno, or -1 if the instruction has no line.
func (tb *Traceback) LineNumber() int {
	if tb.Line != -1 {
		return tb.Line
	}
	return tb.Frame.Code.LineAt(tb.Offset)
}

//py:get traceback.tb_lineno
func (tb *Traceback) lineAttr() Value { return knownNumber(tb.LineNumber()) }

// knownNumber returns a line or a column, or None for -1.
func knownNumber[N int | int32](n N) Value {
	if n == -1 {
		return None
	}
	return Int(n)
}

//py:set traceback.tb_next
func (tb *Traceback) setNext(t *Thread, value Value) error {
	if value.IsNil() {
		return t.Raise(TypeError, "can't delete tb_next attribute")
	}
	next, ok := As[Traceback](value, TracebackType)
	if !ok && !value.IsNone() {
		return t.Raise(TypeError, "expected traceback object, got '%s'", value.TypeName())
	}
	for step := next; step != nil; step = step.Next {
		if step == tb {
			return t.Raise(ValueError, "traceback loop detected")
		}
	}
	tb.Next = next
	return nil
}

//py:def traceback.__dir__()
func (*Traceback) dir(t *Thread) *List {
	return t.NewList(t.tupleOfNames([]string{"tb_frame", "tb_next", "tb_lasti", "tb_lineno"}).Items...)
}
