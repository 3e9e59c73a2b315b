package jit

import (
	"slices"

	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

// profile is what is known about how a form runs.
type profile struct {
	form *ir.Form
	seen []feedback // for each instruction
	flow *flow

	globals, builtins *object.Dict
	callsOut          bool // it needs a frame of its own, so it is not inlined

	compilations, exits, patience int
	failures                      int   // how often its code was replaced for its exits
	kept                          []any // what its machine code points at

	newLoop bool // one has become hot that its code lacks
	samples int  // since then
}

// feedback is what one instruction has been seen to do.
type feedback struct {
	runs     uint16
	wide     bool      // it has met or made an int beyond 64 bits
	long     uint16    // how many of them made a str or an int that machine code would not
	operands [2]shapes // for a call, of the first two arguments; for a loop, of the iterator and its sources
	accesses []access
	call     *callFeedback
	flags    []int64 // of the frames that returned or yielded here

	failures int  // of its guards, since it was last compiled
	learnt   bool // something new has been seen since then
	mixed    bool // a guard that fails calls the slow path, and is no reason to compile again

	wantsEntry bool
	doubted    []slot // facts about these have failed on entry here
}

// shapes lists the shapes of an operand.
type shapes []*object.Shape

// maxShapes bounds the shapes that an instruction tests for.
const maxShapes = 8

type access struct {
	ir.Access
	name  *object.Str
	shape *object.Shape
	class *object.Type // the object, if it is one
}

// callFeedback describes what a call instruction has called.
type callFeedback struct {
	callee
	varies         bool
	count          int  // of the arguments, the first time
	notAllPlain    bool // some were not Python functions that take just these arguments
	notAllBound    bool // some were not bound methods of such functions
	self, noSelf   bool
	classes        object.Value // the second argument of isinstance
	classesVarying bool
}

// callee is a callable, without what it closes over.
type callee struct {
	shape  *object.Shape
	class  *object.Type
	native *object.Native
	target
}

// target is what a call needs to know of a Python function.
type target struct {
	code       *object.Code
	defaults   int
	kwDefaults *object.Dict
}

func targetOf(fn object.Value) target {
	if fn.IsNil() || !fn.IsFunction() {
		return target{}
	}
	f := object.Cast[object.Function](fn)
	to := target{code: f.Code, kwDefaults: f.Details().KwDefaults}
	if f.Defaults != nil {
		to.defaults = len(f.Defaults.Items)
	}
	return to
}

func newProfile(form *ir.Form, patience int) *profile {
	return &profile{form: form, seen: make([]feedback, len(form.Instrs)), patience: patience}
}

func profileOf(form *ir.Form) *profile {
	p, _ := form.Profile.(*profile)
	return p
}

func (p *profile) dropEntries() {
	for i := range p.form.Instrs {
		if in := &p.form.Instrs[i]; in.Tier == ir.Compiled {
			in.Tier, in.Native = ir.Interpreted, 0
		}
	}
}

// learn adds x to a list unless it is there or the list is full.
func learn[T comparable, L ~[]T](f *feedback, list *L, x T) {
	if len(*list) <= maxShapes && !slices.Contains(*list, x) {
		*list, f.learnt = append(*list, x), true
	}
}

func (f *feedback) see(operand int, v object.Value) { learn(f, &f.operands[operand], v.Shape()) }

func (f *feedback) seeInts(pc *ir.Instr, a, b object.Value) {
	result, fits := object.WideResult(pc.Operator(), a, b)
	if !f.wide && (!a.IsInt() || !b.IsInt() || fits && !result.IsSmall()) {
		f.wide, f.learnt = true, true
	}
	f.seeLong(f.wide && !fits)
}

func (f *feedback) seeLong(long bool) {
	if long {
		f.long, f.learnt = min(f.long+1, f.runs), f.learnt || f.long == 0
	}
}

// second returns an instruction's right operand.
func second(pc *ir.Instr, r Registers) object.Value {
	if pc.P != nil {
		return *pc.Const()
	}
	return r.at(pc.C)
}

// record notes the operands of the instruction that is about to run. It runs no Python code.
func (j *Tier) record(t *object.Thread, p *profile, i int, r Registers) {
	f, pc := &p.seen[i], &p.form.Instrs[i]
	f.runs = min(f.runs+1, 1<<15)
	p.globals, p.builtins = r.function().Globals, r.function().Builtins
	switch op := pc.Op; {
	case op >= ir.Add && op <= ir.BinaryK:
		a, b := r.at(pc.B), second(pc, r)
		if a.Type() == object.IntType && b.Type() == object.IntType {
			f.seeInts(pc, a, b)
		} else if a.IsExactStr() && b.IsExactStr() {
			x, y := len(object.Cast[object.Str](a).String()), len(object.Cast[object.Str](b).String())
			f.seeLong(x+y > object.BlankStrSize)
		}
		f.see(0, a)
		if f.see(1, b); a.Type().IsHeap() {
			j.warmFunction(t, t.OperatorFunction(pc.Operator(), pc.Sub&ir.InPlace != 0, a.Type(), b.Type()))
			j.warmFunction(t, t.ReflectedFunction(pc.Operator(), a.Type()))
		} else if b.Type().IsHeap() {
			j.warmFunction(t, t.ReflectedFunction(pc.Operator(), b.Type()))
		}
	case op == ir.CompareJump || op == ir.CompareJumpK || op == ir.Compare || op == ir.Contains:
		f.see(0, r.at(pc.B))
		f.see(1, second(pc, r))
	case op == ir.GetSlice:
		if f.see(0, r.at(pc.B)); r.at(pc.B).IsExactStr() {
			s := object.Cast[object.Str](r.at(pc.B))
			low, okLow := object.SliceBound(r.at(pc.C), s.Len(), 0)
			high, okHigh := object.SliceBound(r.at(ir.Reg(pc.K)), s.Len(), s.Len())
			f.seeLong(!s.IsASCII() || !okLow || !okHigh || high-low > object.BlankStrSize)
		}
	case op == ir.SetItem:
		f.see(0, r.at(pc.B))
		f.see(1, r.at(pc.C))
		j.warmFunction(t, t.Special(r.at(pc.B).Type(), object.SlotSetItem))
	case op == ir.Unary:
		f.see(0, r.at(pc.B))
		j.warmFunction(t, t.Special(r.at(pc.B).Type(), object.Slot(pc.Sub)))
	case pc.Runs(ir.SetAdd) || pc.Runs(ir.MapAdd):
		f.see(0, r.at(pc.C))
		f.see(1, r.at(pc.B))
	case pc.Runs(ir.GetLen):
		f.see(0, r.at(pc.C))
	case pc.Runs(ir.MatchClass):
		if cls, ok := object.AsType(r.at(pc.B + ir.RegSize)); ok && f.call == nil {
			f.call = &callFeedback{callee: callee{class: cls}}
		}
		f.see(0, r.at(pc.B))
	case pc.Runs(ir.CallUnpacked):
		j.recordUnpackedCall(t, f, pc, r)
	case op == ir.GetItem || op == ir.GetItemK:
		f.see(0, r.at(pc.B))
		f.see(1, second(pc, r))
		j.warmFunction(t, t.Special(r.at(pc.B).Type(), object.SlotGetItem))
	case op == ir.JumpIfTrue || op == ir.JumpIfFalse || op == ir.Truth || op == ir.GetIter || op == ir.Unpack || op == ir.Unpack2 || op == ir.Send || op == ir.Format ||
		pc.Runs(ir.GetYieldFromIter) || pc.Runs(ir.GetAwaitable):
		f.see(0, r.at(pc.B))
	case op == ir.ForIter || op == ir.ForIterPair:
		f.see(0, r.at(pc.B))
		for _, source := range object.Sources(r.at(pc.B)) {
			if !source.IsNil() {
				f.see(1, source)
			}
		}
	case op >= ir.LoadAttr && op <= ir.CachedStore:
		j.recordAccess(t, f, pc, r.at(pc.B))
	case op == ir.LoadSuper:
		f.see(0, r.at(pc.B+2*ir.RegSize))
	case op >= ir.Call && op <= ir.CallAppend:
		j.recordCall(t, f, pc, r)
	case op == ir.Return || op == ir.ReturnK || op == ir.Yield:
		flags := j.frameFlags(t)
		if flags >= j.Pouring { // once the caller is compiled, it may resume the generator itself
			learn(f, &f.flags, flags^j.Entered)
		}
		if learn(f, &f.flags, flags); op == ir.Yield {
			f.see(0, r.at(pc.B))
		}
	case op == ir.Run && ir.Routine(pc.Sub) == ir.MatchException && !r.at(pc.C).IsNil():
		f.see(0, r.at(pc.C))
		if cls, ok := object.AsType(r.at(pc.B)); ok && f.call == nil {
			f.call = &callFeedback{callee: callee{class: cls}}
		}
	}
}

// warmFunction starts profiling a callee, so that it is ready to be inlined with its caller.
func (j *Tier) warmFunction(t *object.Thread, fn object.Value) {
	if code := targetOf(fn).code; code != nil {
		if form := j.engine.Form(t, code); form != nil && len(form.Instrs) <= maxInlinedInstrs {
			j.warm(form)
		}
	}
}

// isStale reports whether the class has changed since.
func (a *access) isStale() bool {
	return a.Stamp != a.shape.Stamp || a.Version != 0 && a.Version != a.class.Version().Stamp
}

func (j *Tier) recordAccess(t *object.Thread, f *feedback, pc *ir.Instr, v object.Value) {
	class, _ := object.AsType(v)
	f.accesses = slices.DeleteFunc(f.accesses, func(a access) bool { return a.isStale() })
	known := func(a access) bool { return a.shape == v.Shape() && (a.Version == 0 || a.class == class) }
	if len(f.accesses) > maxShapes || slices.ContainsFunc(f.accesses, known) {
		return
	}
	a := access{shape: v.Shape(), class: class}
	a.Access, a.name = j.engine.Access(t, pc, v)
	if f.accesses, f.learnt = append(f.accesses, a), true; a.How == ir.Descriptor && a.Ref.Type() == object.PropertyType {
		j.warmFunction(t, object.Cast[object.Property](*a.Ref).Getter)
		j.warmFunction(t, object.Cast[object.Property](*a.Ref).Setter)
	} else if a.How == ir.Descriptor {
		j.warmFunction(t, t.Special(a.Ref.Type(), object.SlotGet))
	}
}

func (j *Tier) recordUnpackedCall(t *object.Thread, f *feedback, pc *ir.Instr, r Registers) {
	count, args := -1, r.at(pc.B)
	if (args.IsExactTuple() || args.IsExactList()) && (pc.K == 1 || r.at(pc.B+ir.RegSize).IsExactDict() && object.Cast[object.Dict](r.at(pc.B+ir.RegSize)).Len() == 0) {
		count = len(object.Cast[object.Tuple](args).Items)
	}
	if count < 0 || f.call != nil && f.call.count != count {
		f.mixed = true
		return
	}
	f.see(0, args)
	j.recordCallee(t, f, r.at(pc.C), count)
}

func (j *Tier) recordCall(t *object.Thread, f *feedback, pc *ir.Instr, r Registers) {
	first, count := pc.C, int(pc.K)
	hasSelf := pc.Sub&ir.CallsMethod != 0 && !r.at(first-ir.RegSize).IsNil()
	if hasSelf {
		first, count = first-ir.RegSize, count+1
	}
	j.recordCallee(t, f, r.at(pc.B), count)
	seen := f.call
	was := *seen
	seen.self, seen.noSelf = seen.self || hasSelf, seen.noSelf || !hasSelf
	if callee := r.at(pc.B); seen.isBound() && !seen.varies {
		if f.see(0, object.Cast[object.Builtin](callee).Self); count > 0 {
			f.see(1, r.at(first))
		}
	} else {
		for i := range min(count, 2) {
			f.see(i, r.at(first+ir.Reg(i)*ir.RegSize))
		}
	}
	if seen.native != nil && seen.native.Name == "isinstance" && count == 2 {
		if classes := r.at(first + ir.RegSize); seen.classes.IsNil() {
			seen.classes = classes
		} else if !slices.Equal(classesIn(classes), classesIn(seen.classes)) {
			seen.classesVarying = true
		}
	}
	f.learnt = f.learnt || *seen != was
}

// isBound reports whether it is a built-in method together with its first argument.
func (to *callee) isBound() bool {
	return to.shape == shapeOf(object.BuiltinFunctionType) && to.native.Kind >= object.NativeMethod && to.native.Kind != object.NativeNew
}

func (j *Tier) recordCallee(t *object.Thread, f *feedback, v object.Value, count int) {
	to, fn := callee{shape: v.Shape()}, v
	switch {
	case v.IsFunction():
	case v.IsMethod():
		fn = object.Cast[object.Method](v).Func
	case v.IsBuiltin():
		to.native = object.Cast[object.Builtin](v).Native
	case v.IsMethodDescriptor() || v.Shape() == object.WrapperDescriptorShape():
		to.native = object.Cast[object.Native](v)
	case v.Shape().Kind == object.KindType:
		to.class = object.Cast[object.Type](v)
		fn = t.Special(to.class, object.SlotInit)
	default:
		fn = t.Special(v.Type(), object.SlotCall)
	}
	to.target = targetOf(fn)
	j.warmFunction(t, fn)
	if f.call == nil {
		f.call = &callFeedback{callee: to, count: count}
	}
	seen := f.call
	was := *seen
	to.kwDefaults = seen.kwDefaults // each closure has its own, and the first serves as a hint
	seen.varies = seen.varies || to != seen.callee
	seen.notAllBound = seen.notAllBound || !v.IsMethod() || to.code == nil || to.code.Data.ArgCount != count+1 || to.code.Data.Parameters() != count+1
	seen.notAllPlain = seen.notAllPlain || !v.IsFunction() || to.code.Data.ArgCount != count || to.code.Data.Parameters() != count
	f.learnt = f.learnt || *seen != was
}

// classesIn lists the second argument of isinstance.
func classesIn(v object.Value) []object.Value {
	if v.IsExactTuple() {
		return object.Cast[object.Tuple](v).Items
	}
	return []object.Value{v}
}
