package pitu

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// field is an exported field of a struct, or a method, under its Python name.
type field struct {
	name  string
	index []int // for a method, one number
}

var fieldCache, methodCache sync.Map // from reflect.Type to []field

func cached(cache *sync.Map, goType reflect.Type, list func(reflect.Type) []field) []field {
	known, ok := cache.Load(goType)
	if !ok {
		known, _ = cache.LoadOrStore(goType, list(goType))
	}
	return known.([]field)
}

func fieldsOf(structType reflect.Type) []field { return cached(&fieldCache, structType, listFields) }
func methodsOf(goType reflect.Type) []field    { return cached(&methodCache, goType, listMethods) }

func findField(fields []field, name string) *field {
	if i := slices.IndexFunc(fields, func(f field) bool { return f.name == name }); i >= 0 {
		return &fields[i]
	}
	return nil
}

func tagOf(f reflect.StructField) string {
	tag, ok := f.Tag.Lookup("py")
	if !ok {
		tag = f.Tag.Get("json")
	}
	name, _, _ := strings.Cut(tag, ",")
	return name
}

func pointee(goType reflect.Type) reflect.Type {
	if goType.Kind() == reflect.Pointer {
		return goType.Elem()
	}
	return goType
}

// listFields flattens an embedded struct that has no tag, as encoding/json does.
func listFields(structType reflect.Type) (fields []field) {
	var closed [][]int // the embedded structs that are not flattened
	for _, f := range reflect.VisibleFields(structType) {
		tag := tagOf(f)
		if slices.ContainsFunc(closed, func(outer []int) bool { return len(f.Index) > len(outer) && slices.Equal(f.Index[:len(outer)], outer) }) {
			continue
		}
		if inner := pointee(f.Type); f.Anonymous && inner.Kind() == reflect.Struct && inner != timeType && tag == "" {
			continue
		}
		closed = append(closed, f.Index)
		if name := cmp.Or(tag, snakeCase(f.Name)); f.IsExported() && tag != "-" && findField(fields, name) == nil {
			fields = append(fields, field{name, f.Index})
		}
	}
	return fields
}

// listMethods leaves out what comes from an embedded field that is hidden or is of
// package sync: unlocking a mutex twice would end the process.
func listMethods(goType reflect.Type) (methods []field) {
	hidden := map[string]bool{}
	if pointee(goType).Kind() == reflect.Struct {
		for _, f := range reflect.VisibleFields(pointee(goType)) {
			if inner := pointee(f.Type); f.Anonymous && (tagOf(f) == "-" || inner.PkgPath() == "sync") {
				if inner.Kind() != reflect.Interface {
					inner = reflect.PointerTo(inner)
				}
				for m := range inner.Methods() {
					hidden[m.Name] = true
				}
			}
		}
	}
	for m := range goType.Methods() {
		if !hidden[m.Name] {
			methods = append(methods, field{snakeCase(m.Name), []int{m.Index}})
		}
	}
	return methods
}

// snakeCase turns UserID into user_id, HTTPServer into http_server, and IDs into ids.
func snakeCase(name string) string {
	var out []rune
	letters := []rune(name)
	for i, r := range letters {
		if i > 0 && unicode.IsUpper(r) && letters[i-1] != '_' {
			rest := string(letters[i+1:])
			startsWord := rest != "" && rest != "s" && unicode.IsLower(letters[i+1])
			if !unicode.IsUpper(letters[i-1]) || startsWord {
				out = append(out, '_')
			}
		}
		out = append(out, unicode.ToLower(r))
	}
	return string(out)
}
