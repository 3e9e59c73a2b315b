package object

import "strings"

var (
	nameAbstractMethods = Name("__abstractmethods__")
	nameAnnotations     = Name("__annotations__")
	nameTypeParams      = Name("__type_params__")
)

const collectionFlags = FlagSequence | FlagMapping

// checkSettable refuses to change a static type, or to delete what every class must have.
func (ty *Type) checkSettable(t *Thread, name string, value Value) error {
	switch {
	case ty.heap == nil:
		return t.Raise(TypeError, "cannot set '%s' attribute of immutable type '%s'", name, ty.Name)
	case value.IsNil():
		return t.Raise(TypeError, "cannot delete '%s' attribute of immutable type '%s'", name, ty.Name)
	}
	return nil
}

// setRequired stores in ty's dict an attribute that cannot be deleted.
func (ty *Type) setRequired(t *Thread, name *Str, value Value) error {
	err := ty.checkSettable(t, name.String(), value)
	if err == nil {
		t.setTypeAttr(ty, name, value)
	}
	return err
}

// setOptional stores or deletes an attribute in ty's dict.
func (ty *Type) setOptional(t *Thread, name *Str, value Value) error {
	err := ty.checkSettable(t, name.String(), None)
	if err == nil && !t.setTypeAttr(ty, name, value) {
		err = t.RaiseArgs(AttributeError, name.Value())
	}
	return err
}

// checkNewName checks what is assigned to __name__ or __qualname__.
func (ty *Type) checkNewName(t *Thread, attribute string, value Value) (*Str, error) {
	if err := ty.checkSettable(t, attribute, value); err != nil {
		return nil, err
	}
	name, ok := AsStr(value)
	if !ok {
		return nil, t.Raise(TypeError, "can only assign string to %s.%s, not '%s'", ty.Name, attribute, value.TypeName())
	}
	return name, nil
}

//py:get type.__name__
func (ty *Type) nameAttr(t *Thread) *Str {
	if ty.heap != nil {
		return ty.heap.name
	}
	return t.Intern(ty.ShortName())
}

//py:set type.__name__
func (ty *Type) setName(t *Thread, value Value) error {
	name, err := ty.checkNewName(t, "__name__", value)
	if err == nil {
		err = t.checkClassName(name)
	}
	if err == nil {
		ty.Name, ty.heap.name = name.String(), name
	}
	return err
}

//py:get type.__qualname__
func (ty *Type) qualNameAttr(t *Thread) *Str {
	if ty.heap != nil {
		return ty.heap.qualName
	}
	return ty.nameAttr(t)
}

//py:set type.__qualname__
func (ty *Type) setQualName(t *Thread, value Value) error {
	name, err := ty.checkNewName(t, "__qualname__", value)
	if err == nil {
		ty.heap.qualName = name
	}
	return err
}

// TypeModule returns ty.__module__, or "" if that is missing or no str.
func (t *Thread) TypeModule(ty *Type) string {
	if ty.heap == nil {
		if dot := strings.LastIndexByte(ty.Name, '.'); dot >= 0 {
			return ty.Name[:dot]
		}
		return "builtins"
	}
	if module, ok := AsStr(ty.heap.dict.GetStr(nameModule).OrNone()); ok {
		return module.String()
	}
	return ""
}

//py:get type.__module__
func (ty *Type) moduleAttr(t *Thread) (Value, error) {
	if ty.heap == nil {
		return t.Intern(t.TypeModule(ty)).Value(), nil
	}
	return ty.heapAttr(t, nameModule)
}

// heapAttr returns what a heap type's own dict has for name, or AttributeError.
func (ty *Type) heapAttr(t *Thread, name *Str) (Value, error) {
	if ty.heap != nil {
		if v := ty.heap.dict.GetStr(name); !v.IsNil() {
			return v, nil
		}
	}
	return Value{}, t.RaiseArgs(AttributeError, name.Value())
}

//py:set type.__module__
func (ty *Type) setModule(t *Thread, value Value) error {
	err := ty.setRequired(t, nameModule, value)
	if line := t.Intern("__firstlineno__"); err == nil && !t.TypeDict(ty).GetStr(line).IsNil() {
		err = t.SetAttr(ty.Value(), line, Value{}) // it was a line of the other module
	}
	return err
}

// typeReprName returns ty's name as a repr gives it: with its module, unless that is builtins.
func (t *Thread) typeReprName(ty *Type) string {
	if module := t.TypeModule(ty); module != "" && module != "builtins" {
		return module + "." + ty.QualName()
	}
	return ty.Name
}

// fullTypeName returns ty's name with its module, unless that is builtins or the main one.
func (t *Thread) fullTypeName(ty *Type) string {
	if module := t.TypeModule(ty); module != "" && module != "builtins" && module != "__main__" {
		return module + "." + ty.QualName()
	}
	return ty.QualName()
}

//py:def type.__repr__()
func (ty *Type) repr(t *Thread) string { return "<class '" + t.typeReprName(ty) + "'>" }

//py:get type.__doc__
func (ty *Type) docAttr(t *Thread) (Value, error) {
	if ty.heap == nil {
		return t.strOrNone(ty.Doc), nil
	}
	return t.Bind(ty.heap.dict.GetStr(nameDoc).OrNone(), Value{}, ty)
}

//py:set type.__doc__
func (ty *Type) setDoc(t *Thread, value Value) error { return ty.setRequired(t, nameDoc, value) }

//py:get type.__text_signature__
func (ty *Type) textSignature(t *Thread) Value {
	if ty.heap != nil {
		return None
	}
	if ty == ObjectType {
		return t.NewStr("()").Value()
	}
	for _, slot := range [...]Slot{SlotInit, SlotNew} {
		if h := ty.slots[slot]; h != nil {
			if n := Cast[Native](h.Value()); n.Signature != "" && (len(n.Params) > 0 || !n.VarArgs || !n.VarKeywords) {
				_, params, _ := strings.Cut(n.Signature, ", ")
				return t.NewStr("(" + strings.TrimPrefix(strings.TrimPrefix(params, "/"), ", ")).Value()
			}
		}
	}
	return None
}

//py:get type.__dict__
func (ty *Type) dictProxy(t *Thread) Value { return t.NewMappingProxy(t.TypeDict(ty).Value()) }

//py:get type.__base__
func (ty *Type) baseAttr() *Type { return ty.Base }

//py:get type.__abstractmethods__
func (ty *Type) abstractMethods(t *Thread) (Value, error) { return ty.heapAttr(t, nameAbstractMethods) }

//py:set type.__abstractmethods__
func (ty *Type) setAbstractMethods(t *Thread, value Value) error {
	abstract, err := t.Truth(value.OrNone())
	if err == nil {
		err = ty.setOptional(t, nameAbstractMethods, value)
	}
	if err != nil {
		return err
	}
	if ty.Flags &^= FlagAbstract; abstract {
		ty.Flags |= FlagAbstract
	}
	return nil
}

//py:get type.__annotations__
func (ty *Type) annotations(t *Thread) (Value, error) {
	if ty.heap == nil {
		return Value{}, t.NoAttribute(ty.Value(), nameAnnotations)
	}
	v := ty.heap.dict.GetStr(nameAnnotations)
	if v.IsNil() {
		v = t.NewDict().Value()
		t.setTypeAttr(ty, nameAnnotations, v)
	}
	return t.Bind(v, Value{}, ty)
}

//py:set type.__annotations__
func (ty *Type) setAnnotations(t *Thread, value Value) error {
	return ty.setOptional(t, nameAnnotations, value)
}

//py:get type.__type_params__
func (ty *Type) typeParams() Value {
	if ty.heap != nil {
		if v := ty.heap.dict.GetStr(nameTypeParams); !v.IsNil() {
			return v
		}
	}
	return EmptyTuple.Value()
}

//py:set type.__type_params__
func (ty *Type) setTypeParams(t *Thread, value Value) error {
	return ty.setRequired(t, nameTypeParams, value)
}

// flagsAttr is the class's flags, numbered as in CPython.
//
//py:get type.__flags__
func (ty *Type) flagsAttr() int64 {
	const immutable, ready = 1 << 8, 1 << 12
	family := [...]int64{KindInt: 1 << 24, KindList: 1 << 25, KindTuple: 1 << 26, KindBytes: 1 << 27, KindStr: 1 << 28, KindDict: 1 << 29, KindException: 1 << 30, KindType: 1 << 31}
	flags := int64(uint32(ty.Flags)) | ready | family[ty.root.Kind]
	if ty.heap == nil {
		flags |= immutable
	}
	return flags
}

//py:get type.__basicsize__
func (ty *Type) basicSize() int {
	if ty.heap != nil {
		return int(ty.size) + ty.heap.slotCount*ValueSize
	}
	return int(ty.size)
}

// itemSize is not 0 for the types whose instances vary in size in CPython.
//
//py:get type.__itemsize__
func (ty *Type) itemSize() int {
	return [...]int{KindInt: 4, KindBytes: 1, KindTuple: 8, KindType: 40, KindException: 0}[ty.root.Kind]
}

//py:get type.__dictoffset__
func (ty *Type) dictOffset() int { return -int(ty.Flags & FlagDict / FlagDict) }

//py:get type.__weakrefoffset__
func (ty *Type) weakRefOffset() int { return -32 * int(ty.Flags&FlagWeak/FlagWeak) }

// SetCollectionFlag makes a class and its subclasses match sequence or mapping
// patterns. flag is FlagSequence or FlagMapping. Static types stay as they are.
func (t *Thread) SetCollectionFlag(ty *Type, flag TypeFlags) {
	for pending := []*Type{ty}; len(pending) > 0; pending = pending[1:] {
		if ty := pending[0]; ty.heap != nil && ty.Flags&collectionFlags != flag {
			ty.Flags = ty.Flags&^collectionFlags | flag
			ty.modified()
			pending = append(pending, t.Subclasses(ty)...)
		}
	}
}
