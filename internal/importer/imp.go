package importer

import (
	"encoding/binary"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/marshal"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/stdlib"
	"github.com/pitu/pitu/internal/syntax"
)

// initImp is the native half of the import system.
//
//py:module Module _imp
func initImp(t *object.Thread, m *object.Module) error {
	m.SetStr(t, "check_hash_based_pycs", "default")
	m.Set(t, "_pyc_magic", t.BytesOf(append(binary.LittleEndian.AppendUint16(nil, bytecode.V313.Magic()), "\r\n"...)).Value())
	m.SetStr(t, "_own_entry", ownEntry)
	m.Set(t, "_import", t.Interp.Builtins.GetStr(t.Intern("__import__")).OrNone())
	return nil
}

//py:def _import_module(name, /)
func importModule(t *object.Thread, name *object.Str) (object.Value, error) {
	return of(t).load(t, name)
}

// makeMonitoring makes sys.monitoring, which is a module that cannot be imported.
//
//py:def _monitoring()
func makeMonitoring(t *object.Thread) (*object.Module, error) {
	m := t.NewModule("sys.monitoring", nil)
	t.Sys().SetStr(t, t.Intern("monitoring"), m.Value())
	return m, of(t).builtin("_monitoring").Fill(t, m)
}

// whyMissing explains the absence of a standard module, and is empty for any other.
//
//py:def _why_missing(name, /)
func whyMissing(t *object.Thread, name *object.Str) (string, error) {
	standard := t.Sys().GetStr(t.Intern("stdlib_module_names"))
	if of(t).noLibrary == nil || standard.IsNil() {
		return "", nil
	}
	top, _, _ := strings.Cut(name.String(), ".")
	if is, err := t.Contains(standard, t.NewStr(top).Value()); !is {
		return "", err
	}
	return fmt.Sprintf(": it is not built into pitu, and %s", t.DecodeFS(of(t).noLibrary.Error())), nil
}

func (im *Importer) builtin(name string) *object.ModuleDef {
	if i := slices.IndexFunc(im.Builtin, func(def *object.ModuleDef) bool { return def.Name == name }); i >= 0 {
		return im.Builtin[i]
	}
	return nil
}

// isBuiltin returns 1 if a module of that name is written in Go, and otherwise 0.
//
//py:def is_builtin(name, /)
func isBuiltin(t *object.Thread, name string) int {
	if of(t).builtin(name) == nil {
		return 0
	}
	return 1
}

// createBuiltin returns the empty module for a spec.
//
//py:def create_builtin(spec, /)
func createBuiltin(t *object.Thread, spec object.Value) (*object.Module, error) {
	v, err := t.GetAttr(spec, t.Intern("name"))
	if err != nil {
		return nil, err
	}
	name, ok := object.AsStr(v)
	if !ok {
		return nil, t.Raise(object.TypeError, "name must be string, not %s", v.TypeName())
	}
	im := of(t)
	switch def := im.builtin(name.String()); {
	case def == nil:
		return nil, nil
	case def.Name == "sys" || def.Name == "builtins":
		// There is only one of each, so a second module shares its namespace.
		m, dict := t.NewModule(def.Name, nil), t.Interp.Builtins
		if def.Name == "sys" {
			dict = t.Sys()
		}
		t.SetInstanceDict(m.Value(), dict)
		return m, nil
	default:
		if im.unfilled == nil {
			im.unfilled = map[*object.Module]*object.ModuleDef{}
		}
		m := t.NewModule(def.Name, nil)
		im.unfilled[m] = def
		return m, nil
	}
}

// execBuiltin gives a module from create_builtin its contents.
//
//py:def exec_builtin(mod, /)
func execBuiltin(t *object.Thread, mod object.Value) (int, error) {
	m, _ := object.As[object.Module](mod, object.ModuleType)
	def := of(t).unfilled[m]
	if def == nil {
		return 0, nil
	}
	delete(of(t).unfilled, m)
	return 0, def.Fill(t, m)
}

// isFrozen reports whether a module is a frozen copy of one in the Lib. Those that lie inside pitu are its own.
//
//py:def is_frozen(name, /)
func isFrozen(string) bool { return false }

// findFrozen returns None, as no module is a frozen copy.
//
//py:def find_frozen(name, /, *, withdata=False)
func findFrozen(string, bool) {}

//py:def _has_code(name, /)
func hasCode(name string) bool { return stdlib.Has(name) }

//py:def is_frozen_package(name, /)
func isFrozenPackage(name string) bool { return stdlib.IsPackage(name) }

// overrideFrozen does nothing: the frozen modules are not copies of files, so they cannot be switched off.
//
//py:def _override_frozen_modules_for_tests(override, /)
func overrideFrozen(int) {}

// extensionSuffixes lists the endings by which a C extension is recognised, in order to refuse it.
//
//py:def extension_suffixes()
func extensionSuffixes(t *object.Thread) *object.List {
	machine := strings.NewReplacer("amd64", "x86_64", "arm64", "aarch64").Replace(runtime.GOARCH)
	return t.NewList(t.Sprintf(".cpython-313-%s-linux-gnu.so", machine), t.Sprintf(".cpython-313-darwin.so"), t.Sprintf(".abi3.so"), t.Sprintf(".so"))
}

// sourceHash returns the hash that a hash-based .pyc keeps of its source.
//
//py:def source_hash(key, source)
func sourceHash(key int64, source []byte) []byte {
	hash := marshal.KeyedHash(bytecode.V313, uint64(key), source)
	return hash[:]
}

// decodeSource returns the text of a source file, with every line end made a newline.
//
//py:def _decode_source(data, /)
func decodeSource(t *object.Thread, data []byte) (*object.Str, error) {
	text, err := syntax.Decode(data, "")
	if fault, ok := err.(*syntax.Error); ok {
		return nil, t.RaiseSyntax(fault)
	}
	return t.DecodeString(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "utf-8", "strict")
}
