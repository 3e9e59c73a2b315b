package interp

import (
	"cmp"

	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/jit"
	"github.com/pitu/pitu/internal/object"
)

// forms holds the forms of one code object that have been needed. Most have one.
type forms struct {
	first *ir.Form
	all   []*ir.Form
	room  [1]*ir.Form // for all
}

// formFor returns the form in which to run code now.
func (t *thread) formFor(code *object.Code, topLevel bool) (*ir.Form, error) {
	if known, ok := code.Run.Forms.(*forms); ok && !t.watched && !topLevel && known.first != nil && known.first.Options == (ir.Options{}) {
		return known.first, nil
	}
	return t.formWith(code, ir.Options{TopLevel: topLevel, Literal: t.watched && t.watches(code)})
}

func (t *thread) formWith(code *object.Code, options ir.Options) (*ir.Form, error) {
	known, _ := code.Run.Forms.(*forms)
	if known == nil {
		known = new(forms)
		known.all = known.room[:0]
		code.Run.Forms = known
	} else if known.first != nil && known.first.Options == options {
		return known.first, nil
	}
	for _, form := range known.all {
		if form.Options == options {
			return form, nil
		}
	}
	form, err := ir.Lower(&t.Thread, code, options)
	if err != nil {
		return nil, err
	}
	known.first = cmp.Or(known.first, form)
	if known.all = append(known.all, form); t.native.mode == jit.Eager && t.startTier() {
		t.native.tier.Sample(&t.Thread, form)
	}
	if data := code.Data; options == (ir.Options{}) && !form.UsesNamespace && data.Parameters() == data.ArgCount {
		setEntry(&code.Run, &form.Instrs[0])
		code.Run.FrameSize, code.Run.Arity, code.Run.Locals = uintptr(form.Size), uint32(data.ArgCount+1), uint32(len(data.Locals))
	}
	return form, nil
}

// locate returns the form that pc lies in, and what it says of pc.
func locate(pc *ir.Instr, r regs) (*ir.Form, *ir.Site) {
	fn := r.function()
	if known, ok := fn.Code.Run.Forms.(*forms); ok && known.first != nil {
		if i := known.first.Index(pc); i >= 0 {
			return known.first, &known.first.Sites[i]
		}
	}
	for code, former := fn.Code, fn.Details().FormerCode; ; code, former = former[len(former)-1], former[:len(former)-1] {
		if known, ok := code.Run.Forms.(*forms); ok {
			for _, form := range known.all {
				if i := form.Index(pc); i >= 0 {
					return form, &form.Sites[i]
				}
			}
		}
	}
}

// divert has a frame, which is in the middle of an instruction, move to the literal
// form as soon as that ends. Until then it runs a copy of its own form.
func (t *thread) divert(rec *record) error {
	form, _ := locate(rec.instr(), rec.regs())
	if form.Literal || form.Departing || !t.watches(form.Code) {
		return nil
	}
	departing, err := t.formWith(form.Code, ir.Options{TopLevel: form.TopLevel, Departing: true})
	if err != nil {
		return err
	}
	i, known := form.Index(rec.instr()), form.Code.Run.Forms.(*forms)
	key := diversion{form, i}
	if t.diversions[key] == nil {
		if t.diversions == nil {
			t.diversions = map[diversion]*ir.Form{}
		}
		t.diversions[key] = departing.Leaving(i)
		known.all = append(known.all, t.diversions[key])
	}
	rec.setInstr(&t.diversions[key].Instrs[i])
	return nil
}

// diversion names an instruction of an ordinary form.
type diversion struct {
	form  *ir.Form
	index int
}

var nameSetState = object.Name("__setstate__")

// switchForm ends a diversion: it puts each stack slot in its own register, and
// goes on in the literal form.
func (t *thread) switchForm(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	departure := ir.Ref[ir.Departure](pc)
	form, _ := locate(pc, r)
	literal, err := t.formWith(form.Code, ir.Options{TopLevel: form.TopLevel, Literal: true})
	if err != nil {
		return t.fail(err)
	}
	values := make([]object.Value, len(departure.Sources))
	for i, source := range departure.Sources {
		if source.Constant != nil {
			values[i] = *source.Constant
		} else if values[i] = *r.at(source.Reg); departure.Role(i) == ir.Iterator && isSequence(values[i]) {
			if values[i], err = t.realIterator(values[i]); err != nil {
				return t.fail(err)
			}
		}
	}
	for in, step := range literal.Steps {
		if step.SamePlace(&departure.Step) {
			copy(r.window(form.Stack, len(values)), values)
			return in, r
		}
	}
	return t.fail(t.Raise(object.SystemError, "bad bytecode: a frame cannot be traced from here"))
}

// realIterator returns the iterator that a cursor stands for.
func (t *thread) realIterator(cursor object.Value) (object.Value, error) {
	sequence, position := cursor.Header().Value(), int(*cursor.Cursor()-1)
	if s, ok := object.AsStr(sequence); ok {
		position = s.IndexOfByte(min(position, len(s.String())))
	}
	it, err := t.Iter(sequence)
	if err == nil {
		_, err = t.CallMethod(it, nameSetState, object.Int(position))
	}
	return it, err
}
