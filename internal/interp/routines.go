package interp

import (
	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/typeparams"
)

var (
	nameBuildClass  = object.Name("__build_class__")
	nameDisplayHook = object.Name("displayhook")
)

// runRoutine runs one of the rarer operations. [ir.Routine] gives the operands of each.
func (t *thread) runRoutine(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	t.save(pc)
	args := r.window(pc.B, int(pc.K))
	switch routine := ir.Routine(pc.Sub); routine {
	case ir.LoadName:
		return t.finish(t.findName(*r.at(pc.C), r.function(), pc.Name()))
	case ir.FromDictOrGlobals:
		if v, err := t.FindItem(args[0], pc.Name().Value()); !v.IsNil() || err != nil {
			return t.finish(v, err)
		}
		return t.finish(t.findName(r.function().Globals.Value(), r.function(), pc.Name()))
	case ir.FromDictOrCell:
		return t.finish(t.fromDictOrCell(args[0], pc, r))
	case ir.StoreName:
		return t.proceed(t.SetItem(*r.at(pc.C), pc.Name().Value(), args[0]))
	case ir.DeleteName:
		if names := *r.at(pc.C); names.IsExactDict() && object.Cast[object.Dict](names).DeleteVariable(&t.Thread, pc.Name()) {
			break
		}
		err := t.DelItem(*r.at(pc.C), pc.Name().Value())
		if _, ok := err.(*object.Exception); ok {
			err = t.undefined(pc.Name())
		}
		return t.proceed(err)
	case ir.DeleteGlobal:
		if !r.function().Globals.DeleteVariable(&t.Thread, pc.Name()) {
			return t.fail(t.undefined(pc.Name()))
		}
	case ir.DeleteAttr:
		return t.proceed(t.SetAttr(args[0], pc.Name(), object.Value{}))
	case ir.DeleteItem:
		return t.proceed(t.DelItem(args[0], args[1]))
	case ir.StoreSlice:
		return t.proceed(t.storeSlice(args[1], args[2], args[3], args[0]))
	case ir.LoadLocals:
		return t.finish(*r.at(pc.C), nil)
	case ir.SetupAnnotations:
		return t.proceed(t.setupAnnotations(*r.at(pc.C)))
	case ir.MakeCell:
		return t.finish(t.NewCell(*r.at(pc.C)).Value(), nil)
	case ir.CopyFreeVars:
		closure := r.function().Closure
		if closure == nil || len(closure.Items) != int(pc.J) {
			return t.fail(t.Raise(object.SystemError, "bad bytecode: the closure does not fit the code"))
		}
		for i, cell := range closure.Items {
			*r.at(pc.C + ir.Reg(i)*ir.RegSize) = cell
		}
	case ir.DeleteCell:
		cell, err := t.fullCell(r, pc.C)
		if err != nil {
			return t.fail(err)
		}
		cell.Contents = object.Value{}

	case ir.LoadBuildClass:
		build, err := t.FindItem(r.function().Builtins.Value(), nameBuildClass.Value())
		if build.IsNil() && err == nil {
			err = t.Raise(object.NameError, "__build_class__ not found")
		}
		return t.finish(build, err)
	case ir.MakeFunction:
		code, ok := object.As[object.Code](args[0], object.CodeType)
		if !ok {
			return t.fail(t.badOperand("a code object", args[0]))
		}
		fn := t.NewFunction(code, r.function().Globals, r.function().Builtins)
		if qualName, ok := object.AsStr(args[len(args)-1]); ok && qualName.String() != code.Data.QualName {
			fn.EditDetails().QualName = qualName
		}
		return t.finish(fn.Value(), nil)
	case ir.MakeClosure:
		return t.finish(t.makeClosure(ir.Ref[object.Code](pc), r.function(), args))
	case ir.SetFunctionAttr:
		return t.finish(args[1], t.setFunctionAttr(args[1], int(pc.C), args[0]))
	case ir.SetTypeParams:
		return t.finish(args[0], t.setFunctionAttr(args[0], typeParamsFlag, args[1]))
	case ir.TypeParameter:
		return t.finish(t.typeParameter(int(pc.C), args))
	case ir.CallUnpacked:
		return t.callUnpacked(*r.at(pc.C), args)
	case ir.ImportName:
		return t.finish(t.importName(pc.Name(), args[0], args[1]))
	case ir.ImportFrom:
		return t.finish(t.importFrom(*r.at(pc.C), pc.Name()))
	case ir.ImportStar:
		return t.finish(object.None, t.importStar(args[0], *r.at(pc.C)))
	case ir.PrintExpr:
		hook := t.Sys().GetStr(nameDisplayHook)
		if hook.IsNil() {
			return t.fail(t.Raise(object.RuntimeError, "lost sys.displayhook"))
		}
		return t.finish(t.Call(hook, args[0]))

	case ir.BuildSlice:
		return t.buildSlice(pc, r)
	case ir.BuildSet, ir.BuildMap, ir.BuildKeyedMap, ir.ListToTuple:
		return t.finish(t.build(routine, args, int(pc.N)))
	case ir.ListExtend, ir.SetAdd, ir.SetUpdate, ir.MapAdd, ir.DictUpdate, ir.DictMerge:
		return t.proceed(t.addTo(routine, *r.at(pc.C), args, *r.at(ir.Reg(pc.J))))

	case ir.Raise:
		return t.raise(args)
	case ir.Reraise:
		return t.reraise(args[0])
	case ir.PushException:
		e, ok := object.AsException(args[0])
		if !ok {
			return t.fail(t.badOperand("an exception", args[0]))
		}
		results := r.window(pc.B, 2)
		results[0], results[1] = object.OrNone(t.setHandled(e)), e.Value()
	case ir.RestoreHandled:
		t.restoreHandled(*r.at(pc.C))
	case ir.MatchException:
		matches, err := t.matchException(*r.at(pc.C), args[0])
		return t.finish(object.Bool(matches), err)
	case ir.MatchGroup:
		rest, match, err := t.matchGroup(args[0], args[1])
		if err != nil {
			return t.fail(err)
		}
		if args[0], args[1] = rest, match; match.Shape().Kind == object.KindException {
			t.setHandled(object.Cast[object.Exception](match))
		}
		return t.proceed(nil)
	case ir.MergeGroups:
		return t.finish(t.mergeGroups(args[0], args[1]))
	case ir.EnterWith:
		return t.enterWith(r.window(pc.B, 2), pc.N)
	case ir.ExitWith:
		switch pc.N {
		case 1:
			return t.invokeWith(args[0], object.None, object.None, object.None)
		case 2:
			return t.exitWith(args[0], *r.at(ir.Reg(pc.J)))
		}
		return t.exitWith(*r.at(pc.C), *r.at(ir.Reg(pc.J)))

	case ir.StopIterationError:
		e, ok := object.AsException(args[0])
		if ok && t.current().flags&resumed != 0 {
			e, ok = t.escape(r.generator(), e).(*object.Exception)
		}
		if !ok {
			return t.fail(t.badOperand("an exception", args[0]))
		}
		return t.finish(e.Value(), nil)
	case ir.GetAwaitable:
		return t.finish(t.getAwaitable(args[0], int(pc.C)))
	case ir.GetYieldFromIter:
		return t.getYieldFromIter(args[0], r)
	case ir.GetAIter:
		if pc.N != 0 {
			return t.finish(t.awaitedAIter(args[0]))
		}
		return t.finish(t.getAIter(args[0]))
	case ir.GetANext:
		return t.finish(t.getANext(*r.at(pc.C)))
	case ir.EndAsyncFor:
		if !args[0].IsInstance(object.StopAsyncIteration) {
			return t.reraise(args[0])
		}
	case ir.CleanupThrow:
		if !args[0].IsInstance(object.StopIteration) {
			return t.reraise(args[0])
		}
		return t.finish(stopValue(object.Cast[object.Exception](args[0])), nil)

	case ir.GetLen:
		n, err := t.Len(*r.at(pc.C))
		return t.finish(object.Int(n), err)
	case ir.MatchKind:
		return t.finish(object.Bool(r.at(pc.C).Type().Flags&object.TypeFlags(pc.J) != 0), nil)
	case ir.MatchKeys:
		return t.finish(t.matchKeys(*r.at(pc.C), *r.at(ir.Reg(pc.J))))
	case ir.RestOfMapping:
		return t.finish(t.restOfMapping(*r.at(pc.C), args[0]))
	case ir.MatchClass:
		return t.finish(t.matchClass(args[0], args[1], int(pc.C), args[2]))
	}
	return pc.Next(), r
}

func (t *thread) makeClosure(code *object.Code, maker *object.Function, cells []object.Value) (object.Value, error) {
	fn := code.Run.Spare
	if code.Run.Spare = nil; fn == nil || fn.Globals != maker.Globals || fn.Builtins != maker.Builtins {
		fn = t.NewClosure(code, maker.Globals, maker.Builtins, len(cells))
	}
	for i, cell := range cells {
		if !cell.IsCell() {
			return object.Value{}, t.badOperand("a cell", cell)
		}
		fn.Closure.Items[i] = cell
	}
	return fn.Value(), nil
}

// The arguments of SET_FUNCTION_ATTRIBUTE, and one of our own.
const (
	defaultsFlag = 1 << iota
	kwDefaultsFlag
	annotationsFlag
	closureFlag
	typeParamsFlag
)

func (t *thread) setFunctionAttr(function object.Value, flag int, v object.Value) error {
	if !function.IsFunction() {
		return t.badOperand("a function", function)
	}
	fn := object.Cast[object.Function](function)
	tuple, isTuple := object.AsTuple(v)
	dict, isDict := object.AsDict(v)
	switch {
	case flag == defaultsFlag && isTuple:
		fn.Defaults = tuple
	case flag == kwDefaultsFlag && isDict:
		fn.EditDetails().KwDefaults = dict
	case flag == annotationsFlag && (isDict || isTuple && len(tuple.Items)%2 == 0):
		fn.EditDetails().Annotations = v
	case flag == typeParamsFlag && isTuple:
		fn.EditDetails().TypeParams = tuple
	case flag == closureFlag && isTuple && len(tuple.Items) == fn.Code.Data.Count(bytecode.Free):
		for _, cell := range tuple.Items {
			if !cell.IsCell() {
				return t.badOperand("a cell", cell)
			}
		}
		fn.Closure = tuple
	default:
		return t.badOperand("a function's attribute", v)
	}
	return nil
}

// typeParameter runs the intrinsics of the type parameter syntax, by their numbers.
func (t *thread) typeParameter(number int, args []object.Value) (object.Value, error) {
	if len(args) == 1 {
		return [...]func(*object.Thread, object.Value) (object.Value, error){
			bytecode.IntrinsicTypeVar:          typeparams.TypeVar,
			bytecode.IntrinsicParamSpec:        typeparams.ParamSpec,
			bytecode.IntrinsicTypeVarTuple:     typeparams.TypeVarTuple,
			bytecode.IntrinsicSubscriptGeneric: typeparams.SubscriptGeneric,
			bytecode.IntrinsicTypeAlias:        typeparams.TypeAlias,
		}[number](&t.Thread, args[0])
	}
	return [...]func(*object.Thread, object.Value, object.Value) (object.Value, error){
		bytecode.IntrinsicTypeVarWithBound:       typeparams.TypeVarWithBound,
		bytecode.IntrinsicTypeVarWithConstraints: typeparams.TypeVarWithConstraints,
		bytecode.IntrinsicSetTypeParamDefault:    typeparams.SetDefault,
	}[number](&t.Thread, args[0], args[1])
}
