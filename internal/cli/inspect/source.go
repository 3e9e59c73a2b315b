package inspect

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile"
	"github.com/pitu/pitu/internal/syntax"
)

// SourceVersion returns the version to read source as, given --python or 0.
func SourceVersion(v bytecode.Version) (bytecode.Version, error) {
	if v = cmp.Or(v, bytecode.V313); compile.Supports(v) {
		return v, nil
	}
	return 0, fmt.Errorf("source compiles as Python 3.7, 3.12 or 3.13; for %v, supply a .pyc", v)
}

func compileSource(f File, v bytecode.Version) (*bytecode.Code, error) {
	v, err := SourceVersion(v)
	if err != nil {
		return nil, err
	}
	code, err := compile.Source(f.Data, f.Name, compile.Options{Version: v})
	return code, InFile(f.Name, err)
}

// InFile names the file in a syntax error, since CPython leaves it out of a few.
func InFile(name string, err error) error {
	if fault, ok := err.(*syntax.Error); ok {
		fault.Filename = name
	}
	return err
}

// SourceLines returns the lines of the program's Source.
func (p *Program) SourceLines() ([]string, error) {
	data, err := p.Source()
	if err != nil {
		return nil, err
	}
	return splitSource(data), nil
}

// Source returns the contents of the program's source file. For compiled code that
// is the .py file that it names, looked for beside the compiled file or
// its __pycache__, and then where it was when it was compiled.
func (p *Program) Source() ([]byte, error) {
	if p.Kind == SourceFile {
		return p.Data, nil
	}
	recorded, folder := p.Code.Filename, filepath.Dir(p.Name)
	base := recorded[strings.LastIndexAny(recorded, `/\`)+1:]
	paths := []string{filepath.Join(folder, base), recorded}
	if filepath.Base(folder) == "__pycache__" {
		paths[0] = filepath.Join(filepath.Dir(folder), base)
	}
	for _, path := range paths {
		// The name comes from the file, so it may not lead to a device or to other data.
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && filepath.Ext(path) == ".py" {
			return os.ReadFile(path)
		}
	}
	return nil, fmt.Errorf("%s: cannot find its source, %q", p.Name, recorded)
}

func splitSource(data []byte) []string {
	text, err := syntax.Decode(data, "")
	if err != nil {
		text = string(data)
	}
	return syntax.Lines(text)
}
