package jit

import (
	"slices"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/ir"
	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// binding says where a call's arguments go.
type binding struct {
	sources []int // for each named parameter: an index into the arguments, or -1 for its default

	rest     []int // the arguments for *args
	keywords []int // those for **kwargs
	names    []object.Value
}

// bind returns false for a call that fails, or that has too many arguments for machine code.
func (in *invocation) bind(form *ir.Form) (b binding, ok bool) {
	code, positional := form.Code.Data, len(in.args)
	if in.names != nil {
		positional -= len(in.names.Items)
	}
	b.sources = slices.Repeat([]int{-1}, len(form.Params))
	for i := range in.args {
		switch {
		case i < min(positional, code.ArgCount):
			b.sources[i] = i
			continue
		case i < positional:
			b.rest = append(b.rest, i)
			continue
		}
		name := in.names.Items[i-positional]
		switch param := slices.IndexFunc(form.Params, object.Cast[object.Str](name).Equal); {
		case param < code.PosOnlyArgCount:
			b.keywords, b.names = append(b.keywords, i), append(b.names, name)
		case b.sources[param] >= 0:
			return b, false
		default:
			b.sources[param] = i
		}
	}
	for i, source := range b.sources {
		if source < 0 && (i < code.ArgCount-in.defaults || i >= code.ArgCount && (in.kwDefaults == nil || in.kwDefaults.Ref(form.Params[i]) == nil)) {
			return b, false
		}
	}
	return b, !form.UsesNamespace && len(code.Locals) <= maxLocals &&
		(b.rest == nil || code.Flags&bytecode.VarArgs != 0 && len(b.rest) <= object.MaxItemsInside) &&
		(b.keywords == nil || code.Flags&bytecode.VarKeywords != 0 && arePlainKeys(b.names))
}

func (in *invocation) pick(indexes []int) (args []*fact) {
	for _, i := range indexes {
		args = append(args, in.args[i])
	}
	return args
}

// placeArguments gives the callee's variables their values. Only a frame above the
// caller's has guards here, since it overwrites nothing that a failure would need.
func (c *compiler) placeArguments(in invocation, callee *frame, b binding) {
	data := in.code.Data
	variable := func(i int) slot { return callee.base + slot(i)*slotSize }
	c.setSlot(variable(-1), c.copy(in.fn))
	fn := c.atSlot(variable(-1))
	for i := range data.Locals {
		switch {
		case i >= data.Parameters():
			c.setSlot(variable(i), c.constant(object.Value{}))
		case i == len(b.sources) && data.Flags&bytecode.VarArgs != 0:
			c.setSlot(variable(i), c.sequenceOf(object.TupleType, in.pick(b.rest), 0))
		case i >= len(b.sources):
			c.setSlot(variable(i), c.dictOf(b.names, in.pick(b.keywords), 0))
		case b.sources[i] >= 0:
			if !in.inPlace {
				c.setSlot(variable(i), c.copy(in.args[b.sources[i]]))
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
