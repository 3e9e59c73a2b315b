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
	// bound says that fn is a method, whose self comes before the arguments.
	bound bool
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
	return c.callSeen(in)
}

// maxUnpacked bounds the arguments of f(*args) that machine code passes on.
const maxUnpacked = 6

// callUnpacked is f(*args), or f(*args, **kwargs) with no keywords, for a Python function.
func (c *compiler) callUnpacked() bool {
	seen := c.seen.call
	if seen == nil || seen.count > maxUnpacked || seen.code == nil || isGenerator(c.frame.form) {
		return false
	}
	// The arguments are laid out where the callee's frame will start.
	in := invocation{target: seen.target, fn: c.at(c.pc.C), first: c.frame.form.Size + ir.Reg(c.Prefix)}
	extent := c.slot(in.first) + slot(seen.count)*slotSize
	if extent > lodging+lodgingSize || seen.varies && seen.notAllPlain || seen.shape != shapeOf(object.FunctionType) || c.seen.mixed {
		return false
	}
	if c.pc.K > 1 {
		keywords := c.at(c.pc.B + ir.RegSize)
		c.guardShape(keywords, shapeOf(object.DictType))
		c.require(4, At(c.pointer(keywords), object.OffsetDictUsed), 0)
	}
	tuple := c.at(c.pc.B)
	among := c.choose(tuple, 0, exactly(object.TupleType, object.ListType))
	if len(among) == 0 {
		return false
	}
	c.guardAmong(tuple, among)
	c.require(8, At(c.pointer(tuple), object.OffsetItems+length), int64(seen.count))
	c.needRoom(c.frame.depth+1, extent)
	c.Load(T1, At(c.pointer(tuple), object.OffsetItems))
	for i := range seen.count {
		c.unlock()
		reg := in.first + ir.Reg(i)*ir.RegSize
		c.set(reg, c.read(At(T1, i*object.ValueSize)))
		in.args = append(in.args, c.at(reg))
	}
	c.unlock()
	return c.callSeen(in)
}

// callSeen calls what the instruction in hand has been seen to call.
func (c *compiler) callSeen(in invocation) bool {
	seen := c.seen.call
	switch {
	case in.fn.object != nil && in.fn.object.Value().IsFunction():
		in.target = targetOf(in.fn.object.Value())
		fallthrough
	case !seen.varies && seen.shape == shapeOf(object.FunctionType):
		in.inPlace = in.names == nil
		return c.invoke(in)
	case seen.varies:
		in.bound = !seen.notAllBound
		return (!seen.notAllPlain || in.bound) && in.names == nil && c.callAny(in)
	case seen.class != nil && seen.class.Type() == object.TypeType && c.t.IsPlainException(seen.class) && in.names == nil && !seen.self:
		return c.makeException(in, seen.class)
	case seen.native != nil || seen.class != nil && !seen.class.IsHeap():
		return c.callBuiltin(in)
	case seen.class != nil:
		return c.construct(in, seen.class)
	case seen.code == nil:
		return c.callOwn(in)
	case seen.shape == shapeOf(object.MethodType):
		c.guardShape(in.fn, seen.shape)
		in.unbind(c)
		return c.invoke(in)
	}
	method := c.t.Special(seen.shape.Type, object.SlotCall)
	c.guardShape(in.fn, seen.shape)
	in.fn, in.target, in.args = loose(c.constant(method)), targetOf(method), slices.Insert(in.args, 0, in.fn)
	return c.invoke(in)
}

// unbind takes a bound method apart.
func (in *invocation) unbind(c *compiler) {
	method := c.pointer(in.fn)
	in.fn = loose(objectIn(c.alloc(Integers), nil))
	c.Load(in.fn.p.reg, At(method, object.OffsetMethodFunc))
	in.args = slices.Insert(in.args, 0, loose(c.read(At(method, object.OffsetMethodSelf))))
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
	var flags int64
	if slot == object.SlotSetItem {
		flags = c.Discarded
	}
	return c.callMethod(c.t.Special(among[0].Type, slot), flags, args...)
}

// guardClass fails unless a value is that class, and calling it does what it does now.
func (c *compiler) guardClass(f *fact, cls *object.Type) {
	c.guardIdentity(f, cls.Value())
	if c.guardVersion(cls); cls.Type().IsHeap() {
		c.guardShape(f, cls.Shape)
	}
	c.require(8, fixed(c, cls).Plus(object.OffsetFresh), keep(c, shapeOf(cls)))
}

// makeRecord calls the class of a named tuple, with an argument for each field.
func (c *compiler) makeRecord(in invocation, cls *object.Type, maker *object.Function) bool {
	form, fields := c.engine.Form(c.t, maker.Code), in.args
	if form == nil || len(fields) == 0 || len(fields) > object.MaxItemsInside || !cls.IsBareTuple() {
		return false
	}
	in.target, in.args = target{}, append([]*fact{nil}, fields...)
	bound, ok := in.bind(form)
	if !ok {
		return false
	}
	c.guardClass(in.fn, cls)
	c.require(8, fixed(c, maker).Plus(object.OffsetCode), keep(c, maker.Code))
	items := make([]*fact, len(fields))
	for i := range items {
		items[i] = in.args[bound.sources[i+1]]
	}
	record := c.sequenceOf(object.TupleType, items, 0)
	c.StoreConst(8, At(record.p.reg, 0), addressOf(shapeOf(cls)))
	c.stamp(shapeOf(cls))
	c.set(c.pc.A, objectIn(record.p.reg, shapeOf(cls)))
	return true
}

func (c *compiler) construct(in invocation, cls *object.Type) bool {
	if maker := c.t.RecordMaker(cls); maker != nil {
		return c.makeRecord(in, cls, maker)
	}
	init := c.t.Special(cls, object.SlotInit)
	isBare := len(in.args) == 0 && c.t.Inherits(cls, object.ObjectType, object.SlotInit)
	if !c.t.IsPlainClass(cls) || cls.HasFinalizer() || targetOf(init).code == nil && !isBare {
		return false
	}
	if c.guardClass(in.fn, cls); isBare {
		c.set(c.pc.A, c.newInstance(cls))
		return true
	}
	in.fn, in.target, in.class, in.flags = loose(c.constant(init)), targetOf(init), cls, c.Initializer
	in.args = slices.Insert(in.args, 0, nil)
	return c.invoke(in)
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
	bound, ok := in.bind(form)
	if !ok || len(form.Params) > 0 && len(bound.rest) > 0 && bound.rest[0] == 0 { // see placeArguments
		return false
	}
	data := in.code.Data
	callee := &frame{profile: &profile{form: form}, parent: c.frame, call: c.index, flags: in.flags, depth: c.frame.depth + 1, constructs: in.class != nil}
	callee.base = c.frame.base + slot(c.frame.form.Size) + slot(c.Prefix)
	if n := len(in.args); n > 0 && in.args[n-1] != nil && in.args[n-1].slot >= callee.base { // they were unpacked
		callee.base = in.args[n-1].slot + slotSize + slot(c.Prefix)
	}
	if in.inPlace = in.inPlace && data.Parameters() == data.ArgCount && !isGenerator(c.frame.form); in.inPlace {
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
	if slices.Contains(bound.sources[:data.ArgCount], -1) {
		c.loadNonNil(T1, At(c.pointerIn(in.fn, T1), object.OffsetDefaults))
		c.require(8, At(T1, object.OffsetItems+length), int64(in.defaults))
	}
	c.needRoom(callee.depth, callee.base+slot(form.Size))
	c.charge(1)
	if in.class != nil {
		c.setSlot(callee.base-2*slotSize, c.newInstance(in.class))
		in.args[0] = c.atSlot(callee.base - 2*slotSize)
	}
	c.placeArguments(in, callee, bound)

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

// needRoom is checkRoom, unless that is known to succeed.
func (c *compiler) needRoom(depth int, extent slot) {
	if depth > c.depth || extent > c.extent {
		c.depth, c.extent = max(c.depth, depth), max(c.extent, extent)
		c.checkRoom(c.depth, c.extent, c.failure())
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
	if in.bound {
		c.guardShape(in.fn, shapeOf(object.MethodType))
		in.unbind(c)
	}
	c.guardShape(in.fn, shapeOf(object.FunctionType))
	fn, code, base := c.pointer(in.fn), c.alloc(Integers), c.alloc(Integers)
	c.Load(code, At(fn, object.OffsetCode))
	c.require(4, At(code, object.OffsetArity), int64(len(in.args)+1))
	c.checkRoom(1, 0, c.failure())
	// A generator's registers lie outside the stack, and a self has no place among the arguments.
	outside := isGenerator(c.frame.form) || in.bound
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
