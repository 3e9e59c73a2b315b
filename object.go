package pitu

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/pitu/pitu/internal/object"
)

// Object offers a Go value itself, where a copy of its data is not enough. Python
// can call its exported methods, under their names in snake_case, and read its
// exported fields. A host function that is passed the object gets x back.
func Object(x any) any { return offered{value: x, isObject: true} }

// offered is what Func and Object return.
type offered struct {
	value    any
	names    []string
	isObject bool
}

func (in *Interpreter) offer(t *object.Thread, name string, o offered) (object.Value, error) {
	v := reflect.ValueOf(o.value)
	switch {
	case !o.isObject && (v.Kind() != reflect.Func || v.IsNil()):
		return object.Value{}, t.Raise(object.TypeError, "pitu.Func needs a function, not %T", o.value)
	case !o.isObject:
		return in.newFunction(t, name, v, o.names)
	case !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil():
		return object.None, nil
	}
	made := object.New[goObject](t, goObjectType)
	made.in, made.value = in, v
	return made.Value(), nil
}

// goObject is a value of the host's, with the methods and fields that it offers.
//
//py:type goObjectType pitu.Object
type goObject struct {
	object.Header
	in    *Interpreter
	value reflect.Value
	// methods has those that have been asked for, as making one takes far longer than calling it.
	methods map[string]object.Value
}

// HiddenBytes allows for the methods, which the walk does not see.
func (o *goObject) HiddenBytes() int { return len(o.methods) * methodBytes }

const methodBytes = 512

// members calls f with the name of each method and field of v.
func members(v reflect.Value, f func(name string) error) (err error) {
	all := methodsOf(v.Type())
	if data := reflect.Indirect(v); data.Kind() == reflect.Struct {
		all = append(all[:len(all):len(all)], fieldsOf(data.Type())...)
	}
	for i := 0; i < len(all) && err == nil; i++ {
		err = f(all[i].name)
	}
	return err
}

// member returns a method or a field of v, or nil.
func (in *Interpreter) member(t *object.Thread, v reflect.Value, name string) (object.Value, error) {
	if m := findField(methodsOf(v.Type()), name); m != nil {
		return in.newFunction(t, name, v.Method(m.index[0]), nil)
	}
	if data := reflect.Indirect(v); data.Kind() == reflect.Struct {
		if f := findField(fieldsOf(data.Type()), name); f != nil {
			return in.encodeField(t, data, *f)
		}
	}
	return object.Value{}, nil
}

//py:def Object.__getattribute__(name, /)
func (o *goObject) getAttr(t *object.Thread, name *object.Str) (object.Value, error) {
	if method, made := o.methods[name.String()]; made {
		return method, nil
	}
	v, err := o.in.member(t, o.value, name.String())
	switch {
	case err != nil:
	case v.IsNil():
		return t.GenericGetAttr(o.Value(), name)
	case findField(methodsOf(o.value.Type()), name.String()) != nil:
		if o.methods == nil {
			o.methods = map[string]object.Value{}
		}
		o.methods[name.String()] = v
		t.Charge(methodBytes)
	}
	return v, err
}

//py:def Object.__dir__()
func (o *goObject) dir(t *object.Thread) (*object.List, error) {
	names := t.NewList()
	return names, members(o.value, func(name string) error { return names.Append(t, t.Intern(name).Value()) })
}

//py:def Object.__repr__()
func (o *goObject) repr() string { return fmt.Sprintf("<Go %s>", o.value.Type()) }

// defineModules describes Options.Modules. Each is converted when it is first imported.
func (in *Interpreter) defineModules(modules map[string]any) (defs []*object.ModuleDef, err error) {
	for name, contents := range modules {
		if def, ok := contents.(*object.ModuleDef); ok { // one of pitu's optional modules
			defs = append(defs, def)
			continue
		}
		o, _ := contents.(offered)
		if o.isObject {
			contents = o.value
		}
		v := reflect.ValueOf(contents)
		isMap := !o.isObject && v.Kind() == reflect.Map && v.Type().Key().Kind() == reflect.String
		if name == "" || name == "sys" || name == "builtins" || strings.Contains(name, ".") {
			return nil, fmt.Errorf("pitu: %q cannot be the name of a module of the host's", name)
		}
		if data := reflect.Indirect(v); !isMap && data.Kind() != reflect.Struct && (!data.IsValid() || v.NumMethod() == 0) {
			return nil, fmt.Errorf("pitu: the module %s must be a struct or a map with string keys, not %T", name, contents)
		}
		defs = append(defs, &object.ModuleDef{Name: name, Init: func(t *object.Thread, m *object.Module) error {
			if isMap {
				dict, err := in.encodeMap(t, v)
				if err != nil {
					return err
				}
				return m.Dict(t).Update(t, dict)
			}
			return members(v, func(name string) error {
				member, err := in.member(t, v, name)
				if err == nil {
					m.Set(t, name, member)
				}
				return err
			})
		}})
	}
	return defs, nil
}
