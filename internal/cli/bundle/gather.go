package bundle

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/cli/inspect"
	"github.com/pitu/pitu/internal/compile"
	"github.com/pitu/pitu/internal/dis"
	"github.com/pitu/pitu/internal/importer"
	"github.com/pitu/pitu/internal/marshal"
	"github.com/pitu/pitu/internal/modules"
	"github.com/pitu/pitu/internal/modules/sys"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/stdlib"
	"github.com/pitu/pitu/internal/ucd"
)

// Plan says what an executable is to carry.
type Plan struct {
	Program string   // a script, a .pyc, or a folder with a __main__.py
	Include []string // modules that it imports in ways that cannot be seen
	Path    []string // the folders of PYTHONPATH
	Library importer.Library
	Output  string // where the executable will go, which is never carried
	// Warn is told of what is left out.
	Warn func(string)
}

// gatherer follows imports. It takes a package whole, with its data, so only the
// first part of a dotted name matters.
type gatherer struct {
	Plan
	folder string            // the program's
	files  map[string][]byte // by their names in the archive
	found  map[string]bool   // for each module that has been looked for

	verified bytecode.Verified // kept for its memory
}

func (p Plan) gather() (map[string][]byte, error) {
	g := gatherer{Plan: p, files: map[string][]byte{}, found: map[string]bool{"sys": true, "builtins": true, "__main__": true}}
	info, err := os.Stat(p.Program)
	if err != nil {
		return nil, err
	}
	main, tree := "__main__.py", "."
	if g.folder = p.Program; !info.IsDir() {
		main = filepath.Base(p.Program)
		g.folder, tree = filepath.Dir(p.Program), main
	} else if _, err := os.Stat(filepath.Join(g.folder, main)); err != nil {
		return nil, fmt.Errorf("%s has no __main__.py to run", p.Program)
	}
	g.files[mainEntry] = []byte(main)
	if err := g.addTree(g.folder, tree, ProgramFolder); err != nil {
		return nil, err
	}
	for _, name := range p.Include {
		if found, err := g.addModule(name); !found || err != nil {
			return nil, errors.Join(err, fmt.Errorf("there is no module %s to include", name))
		}
	}
	_, err = g.addModule("encodings") // which codecs import by name
	return g.files, err
}

// addModule adds the module or package that an import of name would start from.
func (g *gatherer) addModule(name string) (found bool, err error) {
	name, _, _ = strings.Cut(name, ".")
	if found, known := g.found[name]; known || !ucd.IsIdentifier(name) {
		return found, nil
	}
	own := stdlib.Has(name) || slices.ContainsFunc(modules.All, func(def *object.ModuleDef) bool { return def.Name == name })
	g.found[name] = own
	if err := g.scanOwn(name); err != nil {
		return false, err
	}
	for i, folder := range slices.Concat([]string{g.folder}, g.Path, []string{g.Library.Dir}, g.Library.Packages) {
		into, candidates := LibraryFolder, []string{name + "/__init__.py", name + "/__init__.pyc", name + ".py", name + ".pyc", name + "/"}
		if i <= len(g.Path) {
			into = ProgramFolder // these come before pitu's own modules
		} else if own {
			candidates = candidates[:1] // a package of pitu's may have more parts in the Lib
		}
		// The Lib mentions these only to test or to show itself, and pitu has no Tk.
		if folder == "" || folder == g.Library.Dir && slices.Contains([]string{"test", "idlelib", "tkinter"}, name) {
			continue
		}
		for _, candidate := range candidates {
			if _, err := os.Stat(folder + "/" + candidate); err != nil {
				continue
			}
			g.found[name] = true
			tree, _, _ := strings.Cut(candidate, "/")
			metadata, _ := fs.Glob(os.DirFS(folder), name+"-*.dist-info")
			for _, tree := range append(metadata, tree) {
				if err := g.addTree(folder, tree, into); err != nil {
					return false, err
				}
			}
			if candidate != name+"/" { // a namespace package goes on in later folders
				return true, nil
			}
		}
	}
	return g.found[name], nil
}

// scanOwn follows the imports of a module that pitu has in Python, and of its parts.
func (g *gatherer) scanOwn(name string) error {
	for _, part := range stdlib.Names() {
		if part != name && !strings.HasPrefix(part, name+".") {
			continue
		}
		code, err := stdlib.Code(part)
		if err == nil {
			err = g.scan(code, false)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addTree adds a file, or a folder with all that is in it, under the folder into.
func (g *gatherer) addTree(folder, tree, into string) error {
	output, _ := os.Stat(g.Output)
	return fs.WalkDir(os.DirFS(folder), tree, func(name string, entry fs.DirEntry, err error) error {
		source := filepath.Join(folder, name)
		if err != nil {
			return err
		}
		info, err := os.Stat(source)
		switch {
		case name != tree && isClutter(source):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case err != nil:
			return err
		case info.IsDir() && !entry.IsDir():
			return g.addTree(folder, name, into) // a link, whose depth the system limits
		case path.Ext(name) == ".so" || path.Ext(name) == ".pyd":
			g.Warn(source + " is a C extension, and is left out")
		case info.Mode().IsRegular() && !os.SameFile(info, output):
			return g.addFile(source, path.Join(into, name), folder == g.folder)
		}
		return nil
	})
}

// isClutter reports whether a file is hidden, a cache or a virtual environment.
func isClutter(file string) bool {
	_, err := os.Stat(filepath.Join(file, "pyvenv.cfg"))
	return err == nil || strings.HasPrefix(filepath.Base(file), ".") || filepath.Base(file) == "__pycache__"
}

// addFile adds a file, and for code its bytecode and what that imports.
func (g *gatherer) addFile(source, name string, isUsers bool) error {
	if _, added := g.files[name]; added {
		return nil
	}
	data, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	g.files[name] = data
	var code *bytecode.Code
	isMain := name == path.Join(ProgramFolder, string(g.files[mainEntry]))
	switch {
	case path.Ext(name) == ".pyc" || isMain && marshal.HasMagic(data):
		if code, err = importer.ReadPyc(data); err != nil {
			err = fmt.Errorf("%s: %w", source, err)
		}
	case path.Ext(name) == ".py" || isMain:
		if code, err = compile.Source(data, name, compile.Options{}); err == nil {
			cache := path.Join(path.Dir(name), "__pycache__", strings.TrimSuffix(path.Base(name), ".py")+"."+sys.CacheTag+".pyc")
			g.files[cache], err = marshal.AppendPyc(nil, marshal.Header{HashBased: true, Hash: marshal.SourceHash(code.Version, data)}, code)
		}
		err = inspect.InFile(source, err)
	default:
		return nil
	}
	switch {
	case err != nil && isUsers:
		return err
	case err != nil, !isUsers && (strings.Contains(name, "/tests/") || strings.Contains(name, "/test/")):
		return nil // a library may hold templates, and tests that would bring in their tools
	}
	return g.scan(code, isUsers)
}

// scan adds what code imports.
func (g *gatherer) scan(module *bytecode.Code, isUsers bool) error {
	for _, unit := range dis.Units(module) {
		stated, guessed, err := g.imports(unit.Code)
		if err != nil {
			return fmt.Errorf("%s: %w", unit.Code.Filename, err)
		}
		for i, name := range append(stated, guessed...) {
			found, err := g.addModule(name)
			if err != nil {
				return err
			}
			if !found && isUsers && name != "" && i < len(stated) {
				g.Warn(fmt.Sprintf("%s imports %s, which was not found", strings.TrimPrefix(unit.Code.Filename, ProgramFolder+"/"), name))
			}
		}
	}
	return nil
}

// imports returns the names in code's absolute import statements, and, if it mentions the importer, its constant strings.
func (g *gatherer) imports(code *bytecode.Code) (stated, guessed []string, err error) {
	if err := g.verified.Decode(code); err != nil {
		return nil, nil, err
	}
	dynamic := slices.Contains(code.Names, "import_module") || slices.Contains(code.Names, "__import__")
	instrs := g.verified.Instrs
	for i, in := range instrs {
		if in.Op == bytecode.IMPORT_NAME && i >= 2 && instrs[i-2].Op == bytecode.LOAD_CONST && code.Consts[instrs[i-2].Arg] == int64(0) {
			stated = append(stated, code.Names[in.Arg])
		} else if in.Op == bytecode.LOAD_CONST && dynamic {
			if name, ok := code.Consts[in.Arg].(string); ok {
				guessed = append(guessed, name)
			}
		}
	}
	return stated, guessed, nil
}
