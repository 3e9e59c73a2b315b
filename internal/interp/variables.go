package interp

import (
	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

// builtinCache is the P of a CachedBuiltin.
type builtinCache struct {
	stamp uint64 // of the builtins
	ref   *object.Value
}

func (t *thread) loadGlobal(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	t.save(pc)
	fn := r.function()
	// Machine code that runs under many dicts comes here even when the cache holds.
	if fn.Globals.Stamp == *pc.Stamp() && pc.Op == ir.CachedGlobal && !pc.Const().IsNil() {
		return t.finish(*pc.Const(), nil)
	}
	form, _ := locate(pc, r)
	name := form.Names[pc.C]
	if !fn.Globals.Value().IsExactDict() || !fn.Builtins.Value().IsExactDict() {
		return t.finish(t.findName(fn.Globals.Value(), fn, name))
	}
	ref := fn.Globals.Ref(name)
	if ref != nil {
		pc.Op = ir.CachedGlobal
		ir.SetRef(pc, ref)
	} else if ref = fn.Builtins.Ref(name); ref != nil && fn.Builtins != t.Interp.Builtins {
		return t.finish(*ref, nil)
	} else if ref != nil {
		if pc.Op != ir.CachedBuiltin {
			pc.Op = ir.CachedBuiltin
			ir.SetRef(pc, new(builtinCache))
		}
		*ir.Ref[builtinCache](pc) = builtinCache{t.DictStamp(fn.Builtins), ref}
	} else {
		return t.fail(t.undefined(name))
	}
	*pc.Stamp() = t.DictStamp(fn.Globals)
	return t.finish(*ref, nil)
}

func (t *thread) storeGlobal(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	form, _ := locate(pc, r)
	globals, name := r.function().Globals, form.Names[pc.C]
	if ref := globals.Ref(name); ref != nil {
		*ref = *r.at(pc.B)
		pc.Op, *pc.Stamp() = ir.CachedStoreGlobal, t.DictStamp(globals)
		ir.SetRef(pc, ref)
	} else {
		globals.SetStr(&t.Thread, name, *r.at(pc.B))
	}
	return pc.Next(), r
}

// findName looks in a namespace, then fn's globals, then its builtins.
func (t *thread) findName(namespace object.Value, fn *object.Function, name *object.Str) (object.Value, error) {
	v, err := t.FindItem(namespace, name.Value())
	if v.IsNil() && err == nil {
		v = fn.Globals.GetStr(name)
	}
	if v.IsNil() && err == nil {
		v, err = t.FindItem(fn.Builtins.Value(), name.Value())
	}
	if v.IsNil() && err == nil {
		err = t.undefined(name)
	}
	return v, err
}

func (t *thread) undefined(name *object.Str) error {
	return t.nameError(object.NameError, "name '%s' is not defined", name)
}

func (t *thread) nameError(ty *object.Type, format string, name *object.Str) error {
	err := t.Raise(ty, format, name)
	if e, ok := err.(*object.Exception); ok && ty == object.NameError {
		e.SetField(object.FieldName, name.Value())
	}
	return err
}

// unbound raises for a variable or a cell that is empty.
func (t *thread) unbound(pc *ir.Instr, r regs) (*ir.Instr, regs) {
	t.save(pc)
	if pc.Op == ir.StoreCell {
		return t.fail(t.unboundError(pc.A))
	}
	return t.fail(t.unboundError(pc.B))
}

func (t *thread) unboundError(reg ir.Reg) error {
	pc, r := t.here()
	if v := *r.at(reg); !v.IsNil() && !v.IsCell() {
		return t.badOperand("a cell", v)
	}
	form, _ := locate(pc, r)
	code, i := form.Code.Data, reg/ir.RegSize
	name := t.Intern(code.Locals[i])
	if code.Kinds[i]&bytecode.Free != 0 {
		return t.nameError(object.NameError, "cannot access free variable '%s' where it is not associated with a value in enclosing scope", name)
	}
	return t.nameError(object.UnboundLocalError, "cannot access local variable '%s' where it is not associated with a value", name)
}

// fullCell returns the cell in a register, which must hold a value.
func (t *thread) fullCell(r regs, reg ir.Reg) (*object.Cell, error) {
	if v := *r.at(reg); v.IsCell() && !object.Cast[object.Cell](v).Contents.IsNil() {
		return object.Cast[object.Cell](v), nil
	}
	return nil, t.unboundError(reg)
}

// fromDictOrCell reads a variable of an enclosing function from a class body.
func (t *thread) fromDictOrCell(namespace object.Value, pc *ir.Instr, r regs) (object.Value, error) {
	form, _ := locate(pc, r)
	v, err := t.FindItem(namespace, t.Intern(form.Code.Data.Locals[pc.C/ir.RegSize]).Value())
	if !v.IsNil() || err != nil {
		return v, err
	}
	cell, err := t.fullCell(r, pc.C)
	if err != nil {
		return object.Value{}, err
	}
	return cell.Contents, nil
}

var nameAnnotations = object.Name("__annotations__")

func (t *thread) setupAnnotations(namespace object.Value) error {
	if v, err := t.FindItem(namespace, nameAnnotations.Value()); !v.IsNil() || err != nil {
		return err
	}
	return t.SetItem(namespace, nameAnnotations.Value(), t.NewDict().Value())
}
