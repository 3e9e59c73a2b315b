package object

import (
	"strings"
	"weak"
)

// lastStatic starts the list of all static types, which Link makes.
var lastStatic *Type

// staticTypeState is what one interpreter knows of a static type.
type staticTypeState struct {
	dependents []weak.Pointer[Type]
	mro        *Tuple
	dict       *Dict

	doc, module, instanceDict Value
}

func (t *Thread) staticState(ty *Type) *staticTypeState {
	in := t.Interp
	state := in.statics[ty]
	if state == nil {
		if in.statics == nil {
			in.statics = map[*Type]*staticTypeState{}
		}
		state = new(staticTypeState)
		if ty == BaseExceptionGroup || ty == ExceptionType {
			state.dependents = append(state.dependents, t.ExceptionGroupType().weakSelf())
		}
		in.statics[ty] = state
	}
	return state
}

// impliedAttr finds the attributes that a static type has with no entry in its table.
func (t *Thread) impliedAttr(ty *Type, name *Str) (ref *Value) {
	switch name.String() {
	case "__doc__":
		if ref = &t.staticState(ty).doc; ref.IsNil() {
			*ref = t.strOrNone(ty.Doc)
		}
	case "__module__":
		// In CPython the classes of extension modules are heap types, and so have it.
		if strings.Contains(ty.Name, ".") && !strings.HasPrefix(ty.Name, "types.") {
			if ref = &t.staticState(ty).module; ref.IsNil() {
				*ref = t.Intern(t.TypeModule(ty)).Value()
			}
		}
	case "__init__":
		// In CPython each exception class has its own, which hides that of a later base.
		if ty.root.Kind == KindException {
			ref = new(t.Special(ty, SlotInit))
		}
	case "__dict__":
		if ty.Base != nil && ty.Flags&^ty.Base.Flags&FlagDict != 0 {
			if ref = &t.staticState(ty).instanceDict; ref.IsNil() {
				*ref = dictDescriptor(ty)
			}
		}
	}
	return ref
}

func (t *Thread) strOrNone(s string) Value {
	if s == "" {
		return None
	}
	return t.NewStr(s).Value()
}

// TypeDict returns the attributes that ty itself defines, which the caller must not change.
func (t *Thread) TypeDict(ty *Type) *Dict {
	if ty.heap != nil {
		return ty.heap.dict
	}
	state := t.staticState(ty)
	if state.dict == nil {
		dict := t.NewDictSized(len(ty.static) + 2)
		for i := range ty.static {
			dict.SetStr(t, t.Intern(ty.static[i].Name), *t.staticMember(&ty.static[i]))
		}
		for _, name := range [...]*Str{nameDict, nameDoc, nameModule} {
			if ref := t.ownAttr(ty, name); ref != nil {
				dict.SetStr(t, name, *ref)
			}
		}
		state.dict = dict
	}
	return state.dict
}

// TypeRef names a class without keeping it alive. It can be a map's key.
type TypeRef struct {
	static *Type
	heap   weak.Pointer[Type]
}

// Ref returns the TypeRef of ty.
func (ty *Type) Ref() TypeRef {
	if ty.heap == nil {
		return TypeRef{static: ty}
	}
	return TypeRef{heap: ty.weakSelf()}
}

// Type returns the class, or nil if it is gone.
func (r TypeRef) Type() *Type {
	if r.static != nil {
		return r.static
	}
	return r.heap.Value()
}
