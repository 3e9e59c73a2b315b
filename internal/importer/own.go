package importer

import (
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/stdlib"
)

// ownEntry stands in sys.path, just before the Lib, for the modules of ours that
// replace the Lib's. It is absolute, so it survives programs that tidy the list.
const ownEntry = "/<pitu>/lib"

// A place says where in the order of search one of our modules comes.
type place uint8

const (
	absent    place = iota
	beforeAll       // as in CPython's executable: no file can shadow it
	atEntry         // at ownEntry
)

// placeOf says where the module with that absolute name comes, if it is ours.
func (im *Importer) placeOf(t *object.Thread, name string) place {
	// Our asyncio has no sockets, and our dis lacks the private classes that tools build on.
	// The Lib's asyncio cannot start without a socket.
	h := t.Interp.Host
	if top, _, _ := strings.Cut(name, "."); top == "asyncio" && !host.IsSandbox(h) && im.library.has(h, top) || name == "dis" && im.library.has(h, "dis.py") {
		return absent
	}
	native := im.builtin(name) != nil
	if !native && !stdlib.Has(name) {
		return absent
	}
	switch name {
	case "abc", "codecs", "genericpath", "io", "os", "posixpath", "stat",
		"atexit", "builtins", "errno", "faulthandler", "gc", "itertools", "marshal", "posix", "pwd", "sys", "time":
		return beforeAll
	}
	if name[0] == '_' {
		return beforeAll
	}
	return atEntry
}

// ownFile returns the __file__ of a module of ours. Programs find the Lib by such
// names, so it is that of the module that ours replaces.
//
//py:def _own_file(name, /)
func ownFile(t *object.Thread, name string) *object.Str {
	root, suffix := of(t).library.Dir, ".py"
	if root == "" {
		root = ownEntry
	}
	if stdlib.IsPackage(name) {
		suffix = "/__init__.py"
	}
	return t.DecodeFS(root + "/" + strings.ReplaceAll(name, ".", "/") + suffix)
}

// ownPath returns the __path__ of a package of ours, which extends into the Lib, and None for a module.
//
//py:def _own_path(name, /)
func ownPath(t *object.Thread, name string) *object.List {
	if !stdlib.IsPackage(name) {
		return nil
	}
	folder := "/" + strings.ReplaceAll(name, ".", "/")
	if dir := of(t).library.Dir; dir != "" {
		return t.NewList(t.NewStr(ownEntry+folder).Value(), t.DecodeFS(dir+folder).Value())
	}
	return t.NewList(t.NewStr(ownEntry + folder).Value())
}

// ownNames lists the modules that stand at our entry of sys.path, and their submodules.
//
//py:def _own_names()
func ownNames(t *object.Thread) *object.List {
	names := stdlib.Names()
	for _, def := range of(t).Builtin {
		names = append(names, def.Name)
	}
	slices.Sort(names)
	var listed []object.Value
	for _, name := range names {
		if atOwnEntry(t, name) {
			listed = append(listed, t.NewStr(name).Value())
		}
	}
	return t.ListOf(listed)
}

//py:def _at_own_entry(name, /)
func atOwnEntry(t *object.Thread, name string) bool { return of(t).placeOf(t, name) == atEntry }

//py:def _comes_first(name, /)
func comesFirst(t *object.Thread, name string) bool { return of(t).placeOf(t, name) == beforeAll }

// loadOwn imports one of our modules without the Python half of the import system,
// which must not have started, so that nothing can have hooked into it. It returns
// nil if the module is not ours, or if a file might shadow it.
func (im *Importer) loadOwn(t *object.Thread, name *object.Str) (module object.Value, err error) {
	full := name.String()
	parent, path, dot := object.Value{}, t.Sys().GetStr(nameSysPath), strings.LastIndexByte(full, '.')
	if dot > 0 {
		if parent, err = im.Module(t, full[:dot]); err != nil {
			return object.Value{}, err
		}
		if module = t.Interp.Modules.GetStr(name); !module.IsNil() && !module.IsNone() && im.locks[full] == nil {
			return module, nil
		}
		if path, err = t.FindAttr(parent, namePath); err != nil {
			return object.Value{}, err
		}
	}
	if p := im.placeOf(t, full); p == absent || p == atEntry && mayBeShadowed(t, full[dot+1:], path) {
		return object.Value{}, nil
	}
	held, err := lockModule(t, full)
	if err != nil {
		return object.Value{}, err
	}
	if held {
		defer im.unlock(full)
	}
	if module = t.Interp.Modules.GetStr(name); !module.IsNil() {
		return module, nil // another thread was first
	}
	if module, err = im.runOwn(t, name, full[:max(dot, 0)]); err != nil {
		t.Interp.Modules.PopStr(name)
		return object.Value{}, err
	}
	if dot > 0 {
		err = t.SetAttr(parent, t.Intern(full[dot+1:]), module)
	}
	return module, err
}

// mayBeShadowed reports whether anything on a path before our entry could be the module.
func mayBeShadowed(t *object.Thread, name string, path object.Value) bool {
	entries, ok := object.AsList(path.OrNone())
	for i := 0; ok && i < len(entries.Items); i++ {
		entry, ok := object.AsStr(entries.Items[i])
		if !ok {
			continue
		}
		if strings.HasPrefix(entry.String(), ownEntry) {
			return false
		}
		folder, err := t.EncodeFS(entry)
		if err != nil {
			return true
		}
		if folder != "" {
			folder += "/"
		}
		for _, suffix := range [...]string{"", ".py", ".pyc"} {
			// A zip file gives ENOTDIR.
			if _, err := t.Interp.Host.Stat(host.Path{Name: folder + name + suffix}); err == nil || host.ErrnoOf(err) == host.ENOTDIR {
				return true
			}
		}
	}
	return true
}

// runOwn makes and runs a module. It gets its spec when the Python half starts.
func (im *Importer) runOwn(t *object.Thread, name *object.Str, parent string) (object.Value, error) {
	m := t.NewModule(name.String(), nil)
	globals := m.Dict(t)
	awaitSpec(globals)
	m.SetStr(t, "__package__", parent)
	t.Interp.Modules.SetStr(t, name, m.Value())
	if def := im.builtin(name.String()); def != nil {
		return m.Value(), def.Fill(t, m)
	}
	if path := ownPath(t, name.String()); path != nil {
		globals.SetStr(t, namePackage, name.Value())
		globals.SetStr(t, namePath, path.Value())
	}
	m.Set(t, "__file__", ownFile(t, name.String()).Value())
	m.Set(t, "__builtins__", t.Interp.Builtins.Value())
	code, err := frozenCode(t, name.String())
	if err == nil {
		_, err = t.Interp.Engine.Eval(t, t.NewFunction(code, globals, t.Interp.Builtins), globals.Value())
	}
	if left := t.Interp.Modules.GetStr(name); !left.IsNil() {
		return left, err
	}
	return m.Value(), err
}

// nativeHalf returns a module in Go that a module of ours asks for, though
// sys.modules bars it, and otherwise nil. Programs bar such a module to get the
// Lib's slower code in Python, and ours has none to fall back on.
func (im *Importer) nativeHalf(t *object.Thread, name string) (object.Value, error) {
	def, caller := im.builtin(name), t.Interp.Engine.Caller(t, 0)
	if def == nil || caller == nil || !strings.HasPrefix(caller.Code.Data.Filename, "<frozen ") || isImportSystem(caller.Code) {
		return object.Value{}, nil
	}
	m := t.NewModule(name, nil)
	return m.Value(), def.Fill(t, m)
}
