package jit

import (
	"math"
	"slices"
	"strings"

	. "github.com/pitu/pitu/internal/jit/amd64"
	"github.com/pitu/pitu/internal/object"
)

// intrinsicFor returns what emits the commonest cases of one of the commonest built-ins, or nil.
func (c *compiler) intrinsicFor(name string, count int) func([]*fact) bool {
	switch sink, drains := drainers[name]; {
	case count == 1 && drains || (count == 1 || count == 2) && name == "builtins.next":
		return func(args []*fact) bool { return c.drive(args[0], loose(c.constant(object.None)), sink) }
	case count == 2 && name == "generator.send" && c.pc.K == 1:
		return func(args []*fact) bool { return c.drive(args[0], args[1], sink) }
	case count == 1 && name == "builtins.len":
		return c.builtinLen
	case count == 1 && name == "builtins.abs":
		return c.builtinAbs
	case count == 1 && name == "builtins.ord":
		return func(args []*fact) bool {
			c.loadChar(args[0])
			c.setScalar(c.pc.A, intShape, T0)
			return true
		}
	case count == 1 && name == "builtins.chr":
		return c.builtinChr
	case count == 2 && (name == "builtins.min" || name == "builtins.max"):
		return func(args []*fact) bool { return c.extreme(name == "builtins.max", args[0], args[1]) }
	case count > 2 && (name == "builtins.min" || name == "builtins.max"):
		return func(args []*fact) bool { return c.extremeOfInts(name == "builtins.max", args) }
	case count == 2 && name == "builtins.isinstance":
		return c.isInstance
	case count == 2 && name == "builtins.divmod":
		return c.divMod
	case count == 1 && name == "type":
		return c.builtinType
	case count == 1 && name == "int":
		return c.builtinInt
	case count == 1 && (name == "float" || name == "math.sqrt"):
		return func(args []*fact) bool { return c.builtinFloat(args[0], name == "math.sqrt") }
	case count == 1 && name == "reversed":
		return c.builtinReversed
	case count == 2 && name == "zip":
		return func(args []*fact) bool { return c.adapt(object.ZipType, args, nil) }
	case (count == 1 || count == 2) && name == "enumerate":
		return func(args []*fact) bool {
			return c.adapt(object.EnumerateType, args[:1], append(args, loose(c.constant(object.Int(0))))[1])
		}
	case count == 1 && name == "dict.keys":
		return func(args []*fact) bool { return c.dictView(args[0], object.DictKeysType) }
	case count == 1 && name == "dict.values":
		return func(args []*fact) bool { return c.dictView(args[0], object.DictValuesType) }
	case count == 1 && name == "dict.items":
		return func(args []*fact) bool { return c.dictView(args[0], object.DictItemsType) }
	case count == 1 && name == "builtins.hash":
		return c.builtinHash
	case count == 3 && name == "object.__setattr__":
		return c.genericStore
	case count >= 1 && count <= 3 && name == "range":
		return c.builtinRange
	case count == 2 && name == "list.append":
		return func(args []*fact) bool {
			c.appendItem(args[0], args[1])
			c.set(c.pc.A, c.constant(object.None))
			return true
		}
	case count == 2 && name == "set.add":
		return c.setAdd
	case count == 3 && name == "dict.setdefault":
		return c.dictSetDefault
	case count == 1 && (name == "math.floor" || name == "math.ceil" || name == "builtins.round"):
		return func(args []*fact) bool { return c.roundFloat(args[0], name) }
	case count == 1 && name == "list.pop":
		return c.listPop
	case (count == 2 || count == 3) && name == "dict.get":
		return c.dictGet
	case count == 2 && (name == "str.startswith" || name == "str.endswith") && !c.seen.mixed:
		return func(args []*fact) bool { return c.hasAffix(args[0], args[1], name == "str.endswith") }
	case count == 1 && strings.HasPrefix(name, "str.is") && !c.seen.mixed:
		return c.charClass
	}
	return nil
}

func (c *compiler) builtinLen(args []*fact) bool {
	among := c.choose(args[0], 0, func(s *object.Shape) bool {
		_, size := c.sizeField(s)
		return size != 0
	})
	if len(among) > 0 {
		c.byShape(args[0], among, func(s *object.Shape) { c.loadSize(args[0], s) })
		c.setScalar(c.pc.A, intShape, T0)
	}
	return len(among) > 0
}

func (c *compiler) builtinAbs(args []*fact) bool {
	switch x := args[0]; c.oneNumber(x, 0) {
	case intShape:
		c.moveNumber(T1, x)
		c.Move(T0, T1)
		c.Negate(T0)
		c.failIf(Overflow)
		c.MoveIf(Negative, T0, T1)
		c.setScalar(c.pc.A, intShape, T0)
	case floatShape:
		c.changeSign(And, math.MaxInt64, x)
	default:
		return c.callSpecial(object.SlotAbs, x)
	}
	return true
}

// builtinHash takes a tuple.
func (c *compiler) builtinHash(args []*fact) bool {
	if len(c.choose(args[0], 0, exactly(object.TupleType))) == 0 {
		return false
	}
	c.guardShape(args[0], shapeOf(object.TupleType))
	c.movePointer(T1, args[0])
	c.Call(c.LabelAt(c.routines.hashTuple))
	c.OpConst(Cmp, T2, -1)
	c.failIf(Equal)
	c.Move(T1, T2)
	c.giveBack(args[0])
	c.setScalar(c.pc.A, intShape, T1)
	return true
}

func (c *compiler) builtinChr(args []*fact) bool {
	c.guardShape(args[0], intShape)
	c.moveNumber(T0, args[0])
	c.OpConst(Cmp, T0, 0x80)
	c.failIf(AboveOrEqual)
	c.set(c.pc.A, c.charFrom())
	return true
}

// extreme is min or max. The second operand wins only if it is strictly better.
func (c *compiler) extreme(isMax bool, a, b *fact) bool {
	x, y := c.numeric(a, 0), c.numeric(b, 1)
	if len(x.among) == 0 || len(y.among) == 0 {
		return false
	}
	better := object.Lt
	if isMax {
		better = object.Gt
	}
	cond := c.compareNumbers(better, y, x)
	if a.shape == floatShape && b.shape == floatShape {
		op := FloatMin
		if isMax {
			op = FloatMax
		}
		c.moveNumber(FloatTemp, b)
		c.moveNumber(FloatAux, a)
		c.FloatOp(op, FloatTemp, FloatAux)
		c.setScalar(c.pc.A, floatShape, FloatTemp)
		return true
	}
	c.moveNumber(T0, a)
	c.moveNumber(T1, b)
	if c.MoveIf(cond, T0, T1); a.shape == b.shape && a.shape != nil {
		c.setScalar(c.pc.A, a.shape, T0)
		return true
	}
	v := c.newValue()
	c.Move(v.n.reg, T0)
	c.movePointer(v.p.reg, a)
	c.movePointer(T1, b)
	c.MoveIf(cond, v.p.reg, T1)
	c.set(c.pc.A, v)
	return true
}

func (c *compiler) extremeOfInts(isMax bool, args []*fact) bool {
	if !slices.Equal(c.possible(args[0], 0), shapes{intShape}) || !slices.Equal(c.possible(args[1], 1), shapes{intShape}) {
		return false
	}
	for _, arg := range args {
		c.guardShape(arg, intShape)
	}
	c.moveNumber(T0, args[0])
	for _, arg := range args[1:] {
		c.moveNumber(T1, arg)
		c.Op(Cmp, T1, T0)
		c.MoveIf(negateIf(isMax, Less), T0, T1)
	}
	c.setScalar(c.pc.A, intShape, T0)
	return true
}

func (c *compiler) divMod(args []*fact) bool {
	if c.oneNumber(args[0], 0) != intShape || c.oneNumber(args[1], 1) != intShape {
		return false
	}
	pair := c.newSequence(object.TupleType, 2)
	for i, op := range [...]object.BinaryOp{object.FloorDiv, object.Mod} {
		c.intOp(op, args[0], args[1])
		c.Load(T1, At(pair.p.reg, object.OffsetItems))
		c.write(At(T1, i*object.ValueSize), loose(scalar(intShape, inReg(T0))))
	}
	c.set(c.pc.A, pair)
	return true
}

func (c *compiler) isInstance(args []*fact) bool {
	seen := c.seen.call
	classes := classesIn(seen.classes)
	for _, cls := range classes {
		if cls.Type() != object.TypeType || seen.classesVarying {
			return false
		}
	}
	among := c.choose(args[0], 0, func(s *object.Shape) bool { return c.t.ClaimsOwnClass(s.Type) })
	if len(among) == 0 {
		return false
	}
	if seen.classes.IsExactTuple() { // which is mostly made anew for each call
		c.guardShape(args[1], shapeOf(object.TupleType))
		items := At(c.pointer(args[1]), object.OffsetItems)
		c.require(8, items.Plus(length), int64(len(classes)))
		c.Load(T1, items)
		for i, cls := range classes {
			c.require(8, At(T1, i*object.ValueSize), keep(c, cls.Header()))
		}
	} else {
		c.guardIdentity(args[1], seen.classes)
	}
	c.byShape(args[0], among, func(s *object.Shape) {
		var found uint64
		for _, cls := range classes {
			if s.Type.IsSubtype(object.Cast[object.Type](cls)) {
				found = 1
			}
		}
		c.Const(T1, found)
	})
	c.giveBack(args[1])
	c.Move(T0, T1)
	c.setScalar(c.pc.A, boolShape, T0)
	return true
}

func (c *compiler) builtinType(args []*fact) bool {
	c.Load(T0, At(c.pointerIn(args[0], T0), 0))
	c.Load(T0, At(T0, object.OffsetShapeType))
	c.setObject(c.pc.A, nil, T0)
	return true
}

func (c *compiler) builtinInt(args []*fact) bool {
	x := c.numeric(args[0], 0)
	if len(x.among) == 0 {
		return false
	}
	c.byShape(x.fact, x.among, func(s *object.Shape) {
		if s != floatShape {
			c.moveNumber(T0, x.fact)
			return
		}
		c.moveNumber(FloatTemp, x.fact)
		c.FloatToInt(T0, FloatTemp)
		c.OpConst(Cmp, T0, 1) // overflows only for the lowest integer
		c.failIf(Overflow)
	})
	c.setScalar(c.pc.A, intShape, T0)
	return true
}

// roundFloat is round, floor or ceil.
func (c *compiler) roundFloat(x *fact, name string) bool {
	if c.oneNumber(x, 0) != floatShape {
		return false
	}
	c.moveNumber(FloatTemp, x)
	c.RoundToInt(T0, FloatTemp)
	c.OpConst(Cmp, T0, 1) // overflows only for the lowest integer
	c.failIf(Overflow)
	switch c.IntToFloat(FloatAux, T0); name {
	case "math.floor":
		c.CompareFloats(FloatTemp, FloatAux)
		c.OpConst(SubBorrow, T0, 0)
	case "math.ceil":
		c.CompareFloats(FloatAux, FloatTemp)
		c.OpConst(AddCarry, T0, 0)
	}
	c.setScalar(c.pc.A, intShape, T0)
	return true
}

func (c *compiler) builtinFloat(arg *fact, root bool) bool {
	x := c.numeric(arg, 0)
	if len(x.among) == 0 {
		return false
	}
	c.prepare(x)
	if c.Move(FloatTemp, c.toFloat(x, FloatTemp, false)); root {
		c.CompareFloats(FloatTemp, FloatZero)
		c.failIf(Below)
		c.FloatOp(Sqrt, FloatTemp, FloatTemp)
	}
	c.setScalar(c.pc.A, floatShape, FloatTemp)
	return true
}

func (c *compiler) listPop(args []*fact) bool {
	c.guardShape(args[0], shapeOf(object.ListType))
	list, v := c.pointer(args[0]), c.newValue()
	items := At(list, object.OffsetItems)
	c.Load(T1, items.Plus(length))
	c.OpConst(Sub, T1, 1)
	c.failIf(Negative)
	c.Address(T0, Indexed(T1, T1, 4).Plus(64)) // a list that is mostly empty may be due to shrink
	c.OpMem(Cmp, T0, items.Plus(room))
	c.failIf(Below)
	c.Store(items.Plus(length), T1)
	last := c.itemAt(list)
	c.readInto(v, last)
	c.write(last, loose(c.constant(object.Value{})))
	c.set(c.pc.A, v)
	return true
}

func (c *compiler) dictGet(args []*fact) bool {
	among := c.choose(args[0], 0, isDict)
	if len(among) == 0 || !c.lookUp(c.routines.findInDict, args[0], among, args[1], 1) {
		return false
	}
	fallback := loose(c.constant(object.None))
	if len(args) == 3 {
		fallback = args[2]
	}
	c.unlock()
	v, absent := c.newValue(), c.NewLabel()
	c.movePointer(v.p.reg, fallback)
	c.moveNumber(v.n.reg, fallback)
	c.JumpIf(Equal, absent)
	c.readInto(v, At(T0, object.ValueSize))
	c.Bind(absent)
	fallback.escape()
	c.giveBack(args[1])
	c.set(c.pc.A, v)
	return true
}

// charClass is a method such as isdigit, on one ASCII character. It asks the method itself for each.
func (c *compiler) charClass(args []*fact) bool {
	members := new([128]bool)
	for i := range members {
		v, err := c.seen.call.native.Call(c.t, []object.Value{object.ASCIIChar(byte(i)).Value()}, nil)
		if err != nil || !v.IsBool() {
			return false
		}
		members[i] = v == object.True
	}
	return c.setBool(c.charIn(args[0], members))
}
