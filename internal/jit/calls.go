package jit

import (
	"slices"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/ir"
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// What is inlined.
const (
	maxInlinedInstrs = 64
	maxInlinedDepth  = 4
	// maxLocals bounds the code that sets up a callee's frame.
	maxLocals = 64
)

// invocation is a call of a Python function.
type invocation struct {
	target
	fn    *fact
	args  []*fact
	names *object.Tuple
	flags int64
	// class, unless it is nil, has a new instance put before the arguments.
	class *object.Type
	// inPlace says that the arguments lie in the registers from first on, where the callee's frame may start.
	inPlace bool
	first   ir.Reg
}

func (c *compiler) call() bool {
	pc, seen := c.pc, c.seen.call
	in := invocation{target: seen.target, fn: c.at(pc.B), first: pc.C}
	if pc.Op == ir.CallGeneral {
		in.names = ir.Ref[object.Tuple](pc)
	}
	count := int(pc.K)
	if pc.Sub&ir.CallsMethod != 0 {
		switch self := c.at(pc.C - ir.RegSize); {
		case seen.self && seen.noSelf:
			return false
		case seen.self:
			c.guardNonNil(self)
			in.first, count = in.first-ir.RegSize, count+1
		case !self.p.is(0):
			c.comparePointer(self, 0)
			c.failIf(NotEqual)
		}
	}
	for i := range count {
		in.args = append(in.args, c.at(in.first+ir.Reg(i)*ir.RegSize))
	}
	switch {
	case in.fn.object != nil && in.fn.object.Value().IsFunction():
		in.target = targetOf(in.fn.object.Value())
		fallthrough
	case !seen.varies && seen.shape == shapeOf(object.FunctionType):
		in.inPlace = in.names == nil
		return c.invoke(in)
	case seen.varies:
		return !seen.notAllPlain && in.names == nil && c.callAny(in)
	case seen.native != nil || seen.class != nil && !seen.class.IsHeap():
		return in.names == nil && c.intrinsic(in.fn, in.args)
	case seen.class != nil:
		return c.construct(in, seen.class)
	case seen.code == nil:
		return false
	case seen.shape == shapeOf(object.MethodType):
		c.guardShape(in.fn, seen.shape)
		method := c.pointer(in.fn)
		in.fn = loose(objectIn(c.alloc(Integers), nil))
		c.Load(in.fn.p.reg, At(method, object.OffsetMethodFunc))
		in.args = slices.Insert(in.args, 0, loose(c.read(At(method, object.OffsetMethodSelf))))
		return c.invoke(in)
	}
	method := c.t.Special(seen.shape.Type, object.SlotCall)
	c.guardShape(in.fn, seen.shape)
	in.fn, in.target, in.args = loose(c.constant(method)), targetOf(method), slices.Insert(in.args, 0, in.fn)
	return c.invoke(in)
}

// callMethod calls what a class has, if that is a Python function.
func (c *compiler) callMethod(method object.Value, flags int64, args ...*fact) bool {
	return c.invoke(invocation{target: targetOf(method), fn: loose(c.constant(method)), args: args, flags: flags})
}

// callSpecial calls a special method of the first operand, if that is a Python function.
func (c *compiler) callSpecial(slot object.Slot, args ...*fact) bool {
	c.mixed = c.seen.mixed
	among := c.possible(args[0], 0)
	if len(among) != 1 || targetOf(c.t.Special(among[0].Type, slot)).code == nil {
		return false
	}
	c.guardShape(args[0], among[0])
	return c.callMethod(c.t.Special(among[0].Type, slot), 0, args...)
}

func (c *compiler) construct(in invocation, cls *object.Type) bool {
	init := c.t.Special(cls, object.SlotInit)
	isBare := len(in.args) == 0 && c.t.Inherits(cls, object.ObjectType, object.SlotInit)
	if !c.t.IsPlainClass(cls) || cls.HasFinalizer() || targetOf(init).code == nil && !isBare {
		return false
	}
	c.guardIdentity(in.fn, cls.Value())
	if c.guardVersion(cls); cls.Type().IsHeap() {
		c.guardShape(in.fn, cls.Shape)
	}
	c.require(8, fixed(c, cls).Plus(object.OffsetFresh), keep(c, shapeOf(cls)))
	if isBare {
		c.set(c.pc.A, c.newInstance(cls))
		return true
	}
	in.fn, in.target, in.class, in.flags = loose(c.constant(init)), targetOf(init), cls, c.Initializer
	in.args = slices.Insert(in.args, 0, nil)
	return c.invoke(in)
}

// bind returns the argument for each parameter: an index into args, or -1 for its
// default. It returns false unless the call needs no more than that.
func (in *invocation) bind(form *ir.Form) ([]int, bool) {
	code, positional := form.Code.Data, len(in.args)
	if in.names != nil {
		positional -= len(in.names.Items)
	}
	if code.Parameters() != len(form.Params) || positional > code.ArgCount || form.UsesNamespace || len(code.Locals) > maxLocals {
		return nil, false
	}
	sources := slices.Repeat([]int{-1}, len(form.Params))
	for i := range in.args {
		param := i
		if i >= positional {
			if param = slices.IndexFunc(form.Params, object.Cast[object.Str](in.names.Items[i-positional]).Equal); param < code.PosOnlyArgCount {
				return nil, false
			}
		}
		if sources[param] >= 0 {
			return nil, false
		}
		sources[param] = i
	}
	for i, source := range sources {
		if source < 0 && (i < code.ArgCount-in.defaults || i >= code.ArgCount && (in.kwDefaults == nil || in.kwDefaults.Ref(form.Params[i]) == nil)) {
			return nil, false
		}
	}
	return sources, true
}

func isGenerator(form *ir.Form) bool {
	return form.Code.Data.Flags&(bytecode.Generator|bytecode.Coroutine|bytecode.AsyncGenerator) != 0
}

// invoke sets up the callee's frame as facts, and then either compiles the callee
// in place or makes the frame real and jumps.
func (c *compiler) invoke(in invocation) bool {
	if in.code == nil {
		return false
	}
	form := c.engine.Form(c.t, in.code)
	if form == nil {
		return false
	}
	sources, ok := in.bind(form)
	if !ok {
		return false
	}
	data := in.code.Data
	callee := &frame{profile: &profile{form: form}, parent: c.frame, call: c.index, flags: in.flags, depth: c.frame.depth + 1, constructs: in.class != nil}
	callee.base = c.frame.base + slot(c.frame.form.Size) + slot(c.Prefix)
	if in.inPlace = in.inPlace && data.KwOnlyArgCount == 0 && !isGenerator(c.frame.form); in.inPlace {
		callee.base = c.slot(in.first)
	} else if isGenerator(c.frame.form) {
		callee.base = lodging + slot(c.Prefix)
	}
	fits := func(size ir.Reg) bool { return callee.base < lodging || callee.base+slot(size) <= lodging+lodgingSize }
	p, creates := profileOf(form), in.flags == 0 && c.canCreate(form)
	inlines := c.canInline(p, callee.depth) && fits(form.Size) && (callee.base < lodging || form.Size-form.Stack <= 32*ir.RegSize)
	if !inlines && !creates && isGenerator(c.frame.form) && in.flags == 0 && in.names == nil && int(in.code.Run.Arity) == len(in.args)+1 {
		return c.callAny(in)
	}
	if !fits(form.Namespace) {
		return false
	}

	c.guardShape(in.fn, shapeOf(object.FunctionType))
	c.require(8, At(c.pointerIn(in.fn, T1), object.OffsetCode), keep(c, in.code))
	c.kept = append(c.kept, form)
	if slices.Contains(sources[:data.ArgCount], -1) {
		c.loadNonNil(T1, At(c.pointerIn(in.fn, T1), object.OffsetDefaults))
		c.require(8, At(T1, object.OffsetItems+length), int64(in.defaults))
	}
	if extent := callee.base + slot(form.Size); callee.depth > c.depth || extent > c.extent {
		c.depth, c.extent = max(c.depth, callee.depth), max(c.extent, extent)
		c.checkRoom(c.depth, c.extent, c.failure())
	}
	c.charge(1)
	if in.class != nil {
		c.setSlot(callee.base-2*slotSize, c.newInstance(in.class))
		in.args[0] = c.atSlot(callee.base - 2*slotSize)
	}
	for _, arg := range in.args {
		arg.pool = nil
	}
	c.placeArguments(in, callee, sources)

	if creates {
		c.createGenerator(callee)
		return true
	}
	if inlines {
		inlined := newFrame(p)
		callee.profile, callee.points = p, inlined.points
		c.compileFrame(callee)
		c.frame, c.index, c.next = callee.parent, callee.call, callee.call+1
		return true
	}
	c.needFrame()
	c.expectReturn()
	for _, f := range c.facts {
		c.flushFact(f)
	}
	c.pushFrames(callee, -1)
	c.Const(T0, uint64(addressOf(&form.Instrs[0])))
	c.dispatch()
	c.dead = true
	return true
}

// placeArguments gives the callee's variables their values. Only a frame above the
// caller's has guards here, since it overwrites nothing that a failure would need.
func (c *compiler) placeArguments(in invocation, callee *frame, sources []int) {
	data := in.code.Data
	variable := func(i int) slot { return callee.base + slot(i)*slotSize }
	c.setSlot(variable(-1), c.copy(in.fn))
	fn := c.atSlot(variable(-1))
	for i := range data.Locals {
		switch {
		case i >= len(sources):
			c.setSlot(variable(i), c.constant(object.Value{}))
		case sources[i] >= 0:
			if !in.inPlace {
				c.setSlot(variable(i), c.copy(in.args[sources[i]]))
			}
		case i < data.ArgCount:
			c.Load(T1, At(c.pointerIn(fn, T1), object.OffsetDefaults))
			c.Load(T1, At(T1, object.OffsetItems))
			c.setSlot(variable(i), c.read(At(T1, (i-data.ArgCount+in.defaults)*object.ValueSize)))
		default:
			c.loadNonNil(T1, At(c.pointerIn(fn, T1), object.OffsetDetails))
			c.loadNonNil(T1, At(T1, object.OffsetKwDefaults))
			c.setSlot(variable(i), c.read(c.hinted(in.kwDefaults.Hint(callee.form.Params[i]))))
		}
		c.unlock() // a bound method's self, the one argument that is in no slot, comes first
	}
}

func (c *compiler) canInline(p *profile, depth int) bool {
	if p == nil || p.callsOut || p.seen[0].runs == 0 || len(p.form.Instrs) > maxInlinedInstrs || depth > maxInlinedDepth || isGenerator(p.form) {
		return false
	}
	for f := c.frame; f != nil; f = f.parent {
		if f.profile == p {
			return false
		}
	}
	if p.flow == nil {
		p.flow = newFlow(p.form)
	}
	return !p.flow.loops
}

// needFrame notes that the code in hand is better off in a real frame.
func (c *compiler) needFrame() {
	for f := c.frame; f.parent != nil; f = f.parent {
		f.callsOut, c.again = true, true
	}
}

// checkRoom goes to otherwise unless so many more frames, and registers up to a slot, can be had.
func (c *compiler) checkRoom(depth int, extent slot, otherwise Label) {
	if c.Load(T0, At(Thread, c.Record)); depth > 1 {
		c.OpConst(Add, T0, int64((depth-1)*c.RecordSize))
	}
	c.OpMem(Cmp, T0, At(Thread, c.RecordLimit))
	c.JumpIf(AboveOrEqual, otherwise)
	if extent > 0 {
		if c.Address(T0, At(Frame, extent)); extent >= lodging {
			c.Load(T0, At(Thread, c.Record))
			c.Load(T0, At(T0, c.RecordTop))
			c.OpConst(Add, T0, int64(extent-lodging))
		}
		c.OpMem(Cmp, T0, At(Thread, c.Limit))
		c.JumpIf(AboveOrEqual, otherwise)
	}
}

// callAny calls whichever Python function takes just these arguments.
func (c *compiler) callAny(in invocation) bool {
	c.needFrame()
	if c.frame != c.root {
		return false
	}
	c.guardShape(in.fn, shapeOf(object.FunctionType))
	fn, code, base := c.pointer(in.fn), c.alloc(Integers), c.alloc(Integers)
	c.Load(code, At(fn, object.OffsetCode))
	c.require(4, At(code, object.OffsetArity), int64(len(in.args)+1))
	c.checkRoom(1, 0, c.failure())
	// A generator's registers lie outside the stack.
	outside := isGenerator(c.frame.form)
	if outside {
		c.Load(T0, At(Thread, c.Record))
		c.Load(base, At(T0, c.RecordTop))
		c.OpConst(Add, base, int64(c.Prefix))
	} else {
		c.Address(base, c.slot(in.first).mem())
	}
	c.Move(T2, base)
	c.OpMem(Add, T2, At(code, object.OffsetFrameSize))
	c.OpMem(Cmp, T2, At(Thread, c.Limit))
	c.failIf(AboveOrEqual)
	c.charge(1)
	for _, f := range c.facts {
		c.flushFact(f)
	}
	for i := 0; outside && i < len(in.args); i++ {
		c.write(At(base, i*object.ValueSize), in.args[i])
	}
	c.write(At(base, -object.ValueSize), loose(objectIn(fn, nil)))
	c.Move(Frame, base)
	c.pushRecord(c.pc, 0)

	cleared := c.NewLabel()
	c.LoadUint32(T1, At(code, object.OffsetLocals))
	c.ShiftConst(Left, T1, 4)
	clear := c.LabelAt(c.Offset())
	c.OpConst(Cmp, T1, int64(len(in.args)*object.ValueSize))
	c.JumpIf(BelowOrEqual, cleared)
	c.OpConst(Sub, T1, int64(object.ValueSize))
	c.write(Indexed(Frame, T1, 1), loose(c.constant(object.Value{})))
	c.Jump(clear)
	c.Bind(cleared)
	c.Load(T0, At(code, object.OffsetEntry))
	c.dispatch()
	c.expectReturn()
	c.dead = true
	return true
}
