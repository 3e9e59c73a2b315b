package object

import (
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/symtable"
	"github.com/pitu/pitu/internal/ucd"
)

var (
	nameSlots            = Name("__slots__")
	nameWeakRef          = Name("__weakref__")
	nameClassCell        = Name("__classcell__")
	nameClassDictCell    = Name("__classdictcell__")
	nameInitSubclass     = Name("__init_subclass__")
	nameSetName          = Name("__set_name__")
	nameStaticAttributes = Name("__static_attributes__")
	nameMROEntries       = Name("__mro_entries__")
	nameOrigBases        = Name("__orig_bases__")
	namePrepare          = Name("__prepare__")
)

// NewClass makes a class from "module.Name", a namespace that may be nil, and its bases.
func (t *Thread) NewClass(name string, dict *Dict, bases ...*Type) (*Type, error) {
	if dict == nil {
		dict = t.NewDict()
	}
	module := "builtins"
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		module, name = name[:dot], name[dot+1:]
	}
	dict.SetStr(t, nameModule, t.Intern(module).Value())
	return t.makeClass(TypeType, t.Intern(name), t.tupleOfTypes(bases), dict, Kwargs{})
}

func (t *Thread) tupleOfTypes(types []*Type) *Tuple {
	tu := t.NewTupleSized(len(types))
	for i, ty := range types {
		tu.Items[i] = ty.Value()
	}
	return tu
}

// typeNew makes a class from a name, a tuple of bases and a namespace.
//
//py:def type.__new__(*args, **kwargs)
func typeNew(t *Thread, meta *Type, args []Value, kw Kwargs) (Value, error) {
	switch {
	case meta == TypeType && len(args) == 1 && kw.Len() > 0:
		return Value{}, t.Raise(TypeError, "type() takes no keyword arguments")
	case meta == TypeType && len(args) != 3 && len(args) != 1:
		return Value{}, t.Raise(TypeError, "type() takes 1 or 3 arguments")
	case len(args) != 3:
		return Value{}, t.Raise(TypeError, "type.__new__() takes exactly 3 arguments (%d given)", len(args))
	}
	for i, want := range [...]*Type{StrType, TupleType, DictType} {
		if args[i].Shape().Kind != want.root.Kind {
			return Value{}, Param{"type.__new__", "argument " + "123"[i:i+1]}.WrongType(t, want.Name, args[i])
		}
	}
	bases := Cast[Tuple](args[1])
	for _, base := range bases.Items {
		if base.Shape().Kind == KindType {
			continue
		}
		entries, err := t.FindAttr(base, nameMROEntries)
		if !entries.IsNil() {
			err = t.Raise(TypeError, "type() doesn't support MRO entry resolution; use types.new_class()")
		}
		if err != nil {
			return Value{}, err
		}
	}
	winner, err := t.mostDerivedMetaclass(meta, bases)
	if err != nil {
		return Value{}, err
	}
	if winner != meta && !t.Inherits(winner, TypeType, SlotNew) {
		return winner.callNew(t, args, kw)
	}
	cls, err := t.makeClass(winner, Cast[Str](args[0]), bases, Cast[Dict](args[2]), kw)
	return OrNone(cls), err
}

//py:def type.__init__(*args, **kwargs)
func (*Type) init(t *Thread, args []Value, kw Kwargs) error {
	switch {
	case len(args) == 1 && kw.Len() > 0:
		return t.Raise(TypeError, "type.__init__() takes no keyword arguments")
	case len(args) != 1 && len(args) != 3:
		return t.Raise(TypeError, "type.__init__() takes 1 or 3 arguments")
	}
	return nil
}

// typePrepare returns the namespace in which a class's body runs.
//
//py:classdef type.__prepare__(*args, **kwargs)
func typePrepare(t *Thread, _ *Type) *Dict { return t.NewDictSized(maxUnindexed) }

func (t *Thread) mostDerivedMetaclass(meta *Type, bases *Tuple) (*Type, error) {
	for _, base := range bases.Items {
		switch other := base.Type(); {
		case meta.IsSubtype(other):
		case other.IsSubtype(meta):
			meta = other
		default:
			return nil, t.Raise(TypeError, "metaclass conflict: the metaclass of a derived class "+
				"must be a (non-strict) subclass of the metaclasses of all its bases")
		}
	}
	return meta, nil
}

func (t *Thread) makeClass(meta *Type, name *Str, bases *Tuple, namespace *Dict, kw Kwargs) (*Type, error) {
	if len(bases.Items) == 0 {
		bases = t.NewTuple(ObjectType.Value())
	}
	base, err := t.bestBase(bases)
	if err != nil {
		return nil, err
	}
	if meta.root.Kind != KindType {
		return nil, t.Raise(TypeError, "%s is not a metaclass", meta.Name)
	}
	if err := t.checkClassName(name); err != nil {
		return nil, err
	}
	// Python code may run in reading __slots__, so the class exists only after that.
	heap := &heapType{name: name, qualName: name, bases: bases, dict: namespace.Copy(t)}
	flags, err := t.readSlots(heap, base)
	if err != nil {
		return nil, err
	}
	ty := New[Type](t, meta)
	t.Charge(1024)
	ty.Name, ty.Base, ty.heap = name.String(), base, heap
	ty.Flags = FlagHeap | FlagSubclass | flags | base.Flags&FlagMatchSelf
	ty.layOut()
	defer t.Unpin(t.Pin(ty.Value()))
	if err := t.completeNamespace(ty); err != nil {
		return nil, err
	}
	if err := t.updateMRO(ty); err != nil {
		return nil, err
	}
	ty.expect(ty.guessAttributes())
	for _, base := range ty.mro[1:] {
		if ty.Flags&collectionFlags == 0 {
			ty.Flags |= base.Flags & collectionFlags
		}
	}
	if err := t.setNames(ty); err != nil {
		return nil, err
	}
	return ty, t.initSubclass(ty, kw)
}

func (t *Thread) checkClassName(name *Str) error {
	if strings.IndexByte(name.String(), 0) >= 0 {
		return t.Raise(ValueError, "type name must not contain null characters")
	}
	_, err := t.Encode(name, "utf-8", "strict")
	return err
}

// guessAttributes counts the names that the methods of ty and its bases assign to self.
func (ty *Type) guessAttributes() int {
	seen := make([]Value, 0, maxInline)
	for _, cls := range ty.mro {
		if cls.heap == nil {
			continue
		}
		if names := cls.heap.dict.GetStr(nameStaticAttributes); !names.IsNil() && names.IsExactTuple() {
			for _, name := range Cast[Tuple](names).Items {
				if len(seen) < maxInline && !slices.Contains(seen, name) {
					seen = append(seen, name)
				}
			}
		}
	}
	return len(seen)
}

// readSlots numbers the __slots__ of a new class, and returns which of FlagDict
// and FlagWeak it has.
func (t *Thread) readSlots(heap *heapType, base *Type) (flags TypeFlags, err error) {
	if base.heap != nil {
		heap.slotCount = base.heap.slotCount
	}
	mayAdd := (FlagDict | FlagWeak) &^ base.Flags
	if base.itemSize() != 0 {
		mayAdd &^= FlagWeak
	}
	flags = base.Flags & (FlagDict | FlagWeak)
	declared := heap.dict.GetStr(nameSlots)
	if declared.IsNil() {
		return flags | mayAdd, nil
	}
	names := []Value{declared}
	if declared.Shape().Kind != KindStr {
		if names, err = t.Collect(declared); err != nil {
			return 0, err
		}
	}
	if len(names) > 0 && base.itemSize() != 0 {
		return 0, t.Raise(TypeError, "nonempty __slots__ not supported for subtype of '%s'", base.Name)
	}
	for _, v := range names {
		name, ok := AsStr(v)
		switch {
		case !ok:
			return 0, t.Raise(TypeError, "__slots__ items must be strings, not '%s'", v.TypeName())
		case !ucd.IsIdentifier(name.String()):
			return 0, t.Raise(TypeError, "__slots__ must be identifiers")
		case name.Equal(nameDict):
			if flags&FlagDict != 0 {
				return 0, t.Raise(TypeError, "__dict__ slot disallowed: we already got one")
			}
			flags |= FlagDict
		case name.Equal(nameWeakRef):
			if flags&FlagWeak != 0 {
				return 0, t.Raise(TypeError, "__weakref__ slot disallowed: we already got one")
			}
			flags |= FlagWeak
		default:
			name = t.Intern(symtable.Mangle(heap.name.String(), name.String()))
			if heap.dict.Ref(name) != nil && !name.Equal(nameQualName) && !name.Equal(nameClassCell) && !name.Equal(nameClassDictCell) {
				return 0, t.Raise(ValueError, "%s in __slots__ conflicts with class variable", t.SafeRepr(name.Value()))
			}
			heap.slotNames = append(heap.slotNames, name)
		}
	}
	slices.SortFunc(heap.slotNames, func(a, b *Str) int { return strings.Compare(a.String(), b.String()) })
	heap.slotCount += len(heap.slotNames)
	for _, other := range heap.bases.Items {
		flags |= Cast[Type](other).Flags & mayAdd
	}
	return flags, nil
}

// completeNamespace takes out of a new class's dict what was meant for
// type.__new__, and puts in what every class has.
func (t *Thread) completeNamespace(ty *Type) error {
	heap, dict := ty.heap, ty.heap.dict
	setDefault := func(name *Str, v Value) {
		if dict.Ref(name) == nil {
			dict.SetStr(t, name, v)
		}
	}
	if dict.Ref(nameModule) == nil {
		if caller := t.Interp.Engine.Caller(t, 0); caller != nil && caller.Globals.Ref(nameName) != nil {
			dict.SetStr(t, nameModule, caller.Globals.GetStr(nameName))
		}
	}
	if v := dict.PopStr(nameQualName); !v.IsNil() {
		qualName, ok := AsStr(v)
		if !ok {
			return t.Raise(TypeError, "type __qualname__ must be a str, not %s", v.TypeName())
		}
		heap.qualName = qualName
	}
	if err := t.fillClassCell(dict, nameClassCell, ty.Value()); err != nil {
		return err
	}
	if err := t.fillClassCell(dict, nameClassDictCell, dict.Value()); err != nil {
		return err
	}
	t.wrapImplicitly(dict, slotNames[SlotNew], StaticMethodType)
	t.wrapImplicitly(dict, nameInitSubclass, ClassMethodType)
	t.wrapImplicitly(dict, nameClassGetItem, ClassMethodType)
	for i, name := range heap.slotNames {
		member := New[Member](t, MemberDescriptorType)
		member.Owner, member.Name, member.Index = ty, name, heap.slotCount-len(heap.slotNames)+i
		setDefault(name, member.Value())
	}
	if ty.Flags&^ty.Base.Flags&FlagDict != 0 {
		setDefault(nameDict, dictDescriptor(ty))
	}
	if ty.Flags&^ty.Base.Flags&FlagWeak != 0 {
		setDefault(nameWeakRef, weakRefDescriptor(ty))
	}
	setDefault(nameDoc, None)
	if dict.Ref(slotNames[SlotEq]) != nil {
		setDefault(slotNames[SlotHash], None)
	}
	return nil
}

func (t *Thread) fillClassCell(dict *Dict, name *Str, contents Value) error {
	v := dict.PopStr(name)
	if v.IsNil() {
		return nil
	}
	cell, ok := As[Cell](v, CellType)
	if !ok {
		return t.Raise(TypeError, "%s must be a nonlocal cell, not %s", name, t.SafeRepr(v.Type().Value()))
	}
	cell.Contents = contents
	return nil
}

// wrapImplicitly makes a plain function a static method or a class method.
func (t *Thread) wrapImplicitly(dict *Dict, name *Str, wrapper *Type) {
	if ref := dict.Ref(name); ref != nil && ref.Type() == FunctionType {
		wrapped := New[ClassMethod](t, wrapper)
		wrapped.Func, *ref = *ref, wrapped.Value()
	}
}

// setNames calls the __set_name__ of the values in a new class.
func (t *Thread) setNames(ty *Type) error {
	var pairs []Value
	plainKeys := true
	for name, v := range ty.heap.dict.All() {
		plainKeys = plainKeys && name.Shape().Kind == KindStr
		if cls := v.Type(); cls != FunctionType && !t.Lookup(cls, nameSetName).IsNil() {
			pairs = append(pairs, name, v)
		}
	}
	if !plainKeys {
		if err := t.Warn(RuntimeWarning, 1, "non-string key in the __dict__ of class %s", ty.Name); err != nil {
			return err
		}
	}
	for pair := range slices.Chunk(pairs, 2) {
		name, v := pair[0], pair[1]
		_, err := t.callSpecialIfAny(v, nameSetName, ty.Value(), name)
		if e, ok := err.(*Exception); ok {
			note := t.Sprintf("Error calling __set_name__ on '%s' instance %s in '%s'", v.TypeName(), t.SafeRepr(name), ty.Name)
			if err := e.AddNote(t, note); err != nil {
				return err
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *Thread) initSubclass(ty *Type, kw Kwargs) error {
	hook := t.LookupAfter(ty, ty, nameInitSubclass)
	if hook.IsNil() {
		return nil // only a custom MRO can lose it
	}
	if n, ok := AsNative(hook); ok && n.Owner == ObjectType && kw.Len() == 0 {
		return nil
	}
	hook, err := t.Bind(hook, Value{}, ty)
	if err == nil {
		_, err = t.CallKw(hook, nil, kw)
	}
	return err
}
