package interp

// Invariant: machine code does to threads, records and generators, at the offsets
// given here, only what the Go code for the same instruction would.

import (
	"unsafe"

	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/jit"
	"github.com/pitu/pitu/internal/object"
)

// native is an interpreter's JIT, which is started when something is first hot.
type native struct {
	mode jit.Mode
	tier *jit.Tier
}

// NativeStatus returns why a JIT in that mode would not run here, or nil.
func NativeStatus(mode jit.Mode) error {
	_, err := jit.New(tierEngine{}, mode, jit.MaxSize)
	return err
}

// FreeNative frees the machine code of an interpreter that will never run again.
func FreeNative(t *object.Thread) {
	if tier := threadOf(t).native.tier; tier != nil {
		tier.Close()
	}
}

// minCodeSize is the room for machine code under the smallest memory limit.
const minCodeSize = 128 << 10

func (t *thread) startTier() bool {
	if n := t.native; n.tier == nil && n.mode != jit.Off {
		size := jit.MaxSize
		if limit := t.Interp.Limits().Memory; limit > 0 {
			size = min(max(limit/8, minCodeSize), size)
		}
		var err error
		if n.tier, err = jit.New(tierEngine{}, n.mode, size); err != nil {
			n.mode = jit.Off
		}
	}
	return t.native.tier != nil
}

// warm tells the JIT of code that is taking time. Polls find that by sampling, so
// the loop needs no counters.
func (t *thread) warm(pc *ir.Instr, r regs) {
	if t.startTier() {
		form, _ := locate(pc, r)
		t.native.tier.Sample(&t.Thread, form)
	}
}

// attend hands the JIT an instruction whose Tier is set.
func (t *thread) attend(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	pc, at := t.native.tier.Attend(&t.Thread, pc, jit.Registers{First: r.p})
	return pc, regs{at.First}
}

// tierEngine implements [jit.Engine].
type tierEngine struct{}

func (tierEngine) Layout() *jit.Layout {
	var t *thread
	var rec *record
	var g *generator
	return &jit.Layout{
		Record: int(unsafe.Offsetof(t.fp)), RecordLimit: int(unsafe.Offsetof(t.fpLimit)),
		Limit: int(unsafe.Offsetof(t.limit)), Result: int(unsafe.Offsetof(t.result)),

		RecordInstr: int(unsafe.Offsetof(rec.pc)), RecordRegs: int(unsafe.Offsetof(rec.r)),
		RecordTop: int(unsafe.Offsetof(rec.top)), RecordFlags: int(unsafe.Offsetof(rec.flags)), RecordSize: int(recordSize),
		Entered: int64(entered), Initializer: int64(initializer), Operator: int64(operator), Discarded: int64(discarded), Resumed: int64(resumed),
		Pouring: int64(pouring), Prefix: int(framePrefix),

		Generator: GeneratorType.InstanceShape(), Coroutine: CoroutineType.InstanceShape(),
		GenForm: int(unsafe.Offsetof(g.form)), GenInstr: int(unsafe.Offsetof(g.pc)), GenRegs: int(unsafe.Offsetof(g.r)),
		GenFrame: int(unsafe.Offsetof(g.frame)), GenHandled: int(unsafe.Offsetof(g.handled)),
		GenName: int(unsafe.Offsetof(g.name)), GenQualName: int(unsafe.Offsetof(g.qualName)),
		GenOrigin: int(unsafe.Offsetof(g.origin)), GenNextSpare: int(unsafe.Offsetof(g.nextSpare)), GenSize: generatorBytes,
		SinkKind:  int(unsafe.Offsetof(g.sink) + unsafe.Offsetof(g.sink.Kind)),
		SinkValue: int(unsafe.Offsetof(g.sink) + unsafe.Offsetof(g.sink.Value)),
		SinkLost:  int(unsafe.Offsetof(g.sink) + unsafe.Offsetof(g.sink.Lost)),
		GenState:  int(unsafe.Offsetof(g.state)), GenOwned: int(unsafe.Offsetof(g.owned)), GenUnseen: int(unsafe.Offsetof(g.unseen)),
		GenWatched: int(unsafe.Offsetof(g.watched)), GenSwaps: int(unsafe.Offsetof(g.swapsHandled)),
		Created: int64(created), Suspended: int64(suspended), Running: int64(running), Finished: int64(finished),

		Exit: &exit,
	}
}

func (tierEngine) Spares(form *ir.Form) (offset int, refill func(*object.Thread)) {
	class := sizeClass(2 + int(form.Size/ir.RegSize))
	if class == len(generatorSizes) {
		return 0, nil
	}
	var t *thread
	return int(unsafe.Offsetof(t.spareGenerators)) + class*int(unsafe.Sizeof(t.spareGenerators[0])), func(ot *object.Thread) {
		t := threadOf(ot)
		for range 32 {
			g := t.allocateGenerator(class)
			g.nextSpare, t.spareGenerators[class] = t.spareGenerators[class], g
		}
	}
}

func (tierEngine) Locate(pc *ir.Instr, r jit.Registers) *ir.Form {
	form, _ := locate(pc, regs{r.First})
	return form
}

func (tierEngine) Form(t *object.Thread, code *object.Code) *ir.Form {
	form, _ := threadOf(t).formWith(code, ir.Options{}) // the call itself will report bad code
	return form
}

func (tierEngine) SlowPath(pc *ir.Instr) jit.Helper {
	if f := slowPath(pc.Op); f != nil {
		return jit.HelperOf(f)
	}
	return nil
}

func (tierEngine) NativeCall(n *object.Native, count int, hasNames bool) jit.Helper {
	switch {
	case n.Kind > object.NativeNew || n.Kind >= object.NativeMethod && count == 0:
	case n.Fn != nil && hasNames:
		return jit.HelperOf(func(t *thread, pc *ir.Instr, _ regs, n *object.Native, args *object.Value, count int) (*ir.Instr, regs) {
			t.save(pc)
			return t.finish(n.Fn(&t.Thread, n, unsafe.Slice(args, count), ir.Ref[object.Tuple](pc)))
		})
	case hasNames:
	case n.Fn != nil:
		return jit.HelperOf(func(t *thread, pc *ir.Instr, _ regs, n *object.Native, args *object.Value, count int) (*ir.Instr, regs) {
			t.save(pc)
			return t.finish(n.Fn(&t.Thread, n, unsafe.Slice(args, count), nil))
		})
	case count == 0 && n.F0 != nil:
		return jit.HelperOf(func(t *thread, pc *ir.Instr, _ regs, n *object.Native) (*ir.Instr, regs) {
			t.save(pc)
			return t.finish(n.F0(&t.Thread))
		})
	case count == 1 && n.F1 != nil:
		return jit.HelperOf(func(t *thread, pc *ir.Instr, _ regs, n *object.Native, arg *object.Value) (*ir.Instr, regs) {
			t.save(pc)
			return t.finish(n.F1(&t.Thread, *arg))
		})
	case count == 2 && n.F2 != nil:
		return jit.HelperOf(func(t *thread, pc *ir.Instr, _ regs, n *object.Native, args *[2]object.Value) (*ir.Instr, regs) {
			t.save(pc)
			return t.finish(n.F2(&t.Thread, args[0], args[1]))
		})
	case count == 3 && n.F3 != nil:
		return jit.HelperOf(func(t *thread, pc *ir.Instr, _ regs, n *object.Native, args *[3]object.Value) (*ir.Instr, regs) {
			t.save(pc)
			return t.finish(n.F3(&t.Thread, args[0], args[1], args[2]))
		})
	}
	return nil
}

func (tierEngine) Conversion() jit.Helper {
	return jit.HelperOf(func(t *thread, pc *ir.Instr, _ regs, cls *object.Type, arg *object.Value) (*ir.Instr, regs) {
		t.save(pc)
		return t.finish(t.Convert(cls, *arg))
	})
}

func (tierEngine) ExceptionMaker() jit.Helper {
	return jit.HelperOf(func(t *thread, pc *ir.Instr, r regs, cls *object.Type, args *object.Value, count int) (*ir.Instr, regs) {
		*r.at(pc.A) = t.NewException(cls, unsafe.Slice(args, count)).Value()
		return pc.Next(), r
	})
}

func (tierEngine) SoleMaker(t *object.Thread, cls *object.Type) *object.Native {
	return soleMaker(t, cls)
}

func (tierEngine) Named(ot *object.Thread, shape *object.Shape, name *object.Str, store bool) (a ir.Access) {
	t, v := threadOf(ot), (&object.Header{Shape: shape}).Value()
	switch {
	case !shape.Type.IsHeap() || shape.Type.Layout != object.ObjectType.Layout && shape.Kind != object.KindTuple:
	case store:
		a = t.learnGenericStore(v, name)
	default:
		a = t.learnLoad(v, name)
	}
	if a.Stamp == 0 || a.InDict {
		return ir.Access{}
	}
	return a
}

func (tierEngine) Access(ot *object.Thread, pc *ir.Instr, v object.Value) (a ir.Access, name *object.Str) {
	t, name := threadOf(ot), pc.Name()
	if pc.Op != ir.LoadAttr && pc.Op != ir.LoadMethod && pc.Op != ir.StoreAttr {
		name = ir.Ref[attrSite](pc).name
	}
	if pc.Op < ir.StoreAttr {
		a = t.learnLoad(v, name)
	} else {
		a = t.learnStore(v, name)
	}
	if a.Stamp == 0 || a.Ref != nil && a.RefStamp == 0 {
		return ir.Access{}, name
	}
	if a.InDict {
		findInDict(&a, v, name)
	}
	return a, name
}

func (tierEngine) Super(pc *ir.Instr) (cls object.Value, name *object.Str) {
	if pc.K == 0 {
		return cls, nil
	}
	site := ir.Ref[superSite](pc)
	return site.cls, site.name
}
