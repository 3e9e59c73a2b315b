package jit

// Calls of functions that are written in Go.

import (
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// callBuiltin calls a built-in or a static class that has always been the same.
func (c *compiler) callBuiltin(in invocation) bool {
	seen := c.seen.call
	var name string
	switch n := seen.native; {
	case n == nil:
		name = seen.class.Name
	case n.Owner != nil:
		name = n.Owner.Name + "." + n.Name
	default:
		name = n.Module + "." + n.Name
	}
	if seen.self && (seen.native == nil || seen.isBound()) {
		return false // there is no register for one more argument
	}
	c.guardCallee(in.fn, seen)
	args := in.args
	if seen.isBound() {
		args = append([]*fact{loose(c.read(At(c.pointer(in.fn), object.OffsetBoundSelf)))}, args...)
	}
	if emit := c.intrinsicFor(name, len(args)); emit != nil && in.names == nil && emit(args) {
		return true
	}
	c.mixed = c.seen.mixed
	return c.callNative(args, in.names)
}

// guardCallee fails unless a value is the class or the built-in that a call has seen.
func (c *compiler) guardCallee(callee *fact, seen *callFeedback) {
	switch {
	case seen.class != nil:
		c.guardIdentity(callee, seen.class.Value())
	case seen.shape != shapeOf(object.BuiltinFunctionType):
		c.guardIdentity(callee, seen.native.Value())
	default:
		c.guardShape(callee, seen.shape)
		c.require(8, At(c.pointer(callee), object.OffsetNative), addressOf(seen.native))
	}
}

// callNative calls what guardCallee has checked, past the checks that are made here instead.
func (c *compiler) callNative(args []*fact, names *object.Tuple) bool {
	seen := c.seen.call
	n, callee, count := seen.native, addressOf(seen.native), len(args)
	var helper Helper
	switch {
	case n == nil && count == 1 && names == nil && object.Converts(seen.class):
		helper, callee = c.engine.Conversion(), addressOf(seen.class)
	case n == nil:
		if n = c.engine.SoleMaker(c.t, seen.class); n == nil || seen.class == object.TupleType {
			return false
		}
		callee, count = addressOf(n), count+1
		helper = c.engine.NativeCall(n, count, names != nil)
	case n.Kind >= object.NativeMethod && !seen.isBound():
		if n.Kind != object.NativeMethod || count == 0 || names != nil && len(names.Items) == count {
			return false
		}
		if n.Owner != object.ObjectType {
			among := c.choose(args[0], 0, func(s *object.Shape) bool { return s.Type.IsSubtype(n.Owner) })
			if len(among) == 0 {
				return false
			}
			c.guardAmong(args[0], among)
		}
		fallthrough
	case n.Kind != object.NativeClass:
		helper = c.engine.NativeCall(n, count, names != nil)
	}
	if helper == nil {
		return false
	}
	c.callDirectly(helper, callee, count, func(first Mem) {
		if seen.isBound() {
			c.Load(T1, At(Frame, c.pc.B))
			self := value{p: inReg(T0), n: inReg(T1)}
			c.readInto(self, At(T1, object.OffsetBoundSelf))
			c.write(first, loose(self))
		} else if count > len(args) {
			c.write(first, loose(c.constant(seen.class.Value())))
		}
	})
	return true
}

// makeException calls an exception class that only keeps its arguments.
func (c *compiler) makeException(in invocation, cls *object.Type) bool {
	if cls.IsHeap() {
		c.guardClass(in.fn, cls)
	} else {
		c.guardIdentity(in.fn, cls.Value())
	}
	c.callDirectly(c.engine.ExceptionMaker(), addressOf(cls), len(in.args), func(Mem) {})
	return true
}

// callOwn calls an object, such as a partial, whose type has a __call__ in Go.
func (c *compiler) callOwn(in invocation) bool {
	seen := c.seen.call
	n := seen.shape.Type.OwnCall()
	if n == nil || seen.self {
		return false
	}
	helper := c.engine.NativeCall(n, len(in.args)+1, in.names != nil)
	if helper == nil {
		return false
	}
	c.guardShape(in.fn, seen.shape)
	c.callDirectly(helper, addressOf(n), len(in.args)+1, func(first Mem) { c.write(first, &fact{slot: slot(c.pc.B)}) })
	return true
}

// callDirectly ends a call with a helper that takes count arguments. If that is more than
// the instruction has, fill stores the first one, once the frame is real.
func (c *compiler) callDirectly(helper Helper, callee int64, count int, fill func(first Mem)) {
	c.callHelper(func() Helper {
		first := At(Frame, c.pc.C).Plus((int(c.pc.K) - count) * object.ValueSize)
		fill(first)
		c.Const(HelperNative, uint64(callee))
		c.Address(HelperArgs, first)
		c.Const(HelperCount, uint64(count))
		return helper
	})
}
