package pitu

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/pitu/pitu/internal/builtins"
	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/importer"
	"github.com/pitu/pitu/internal/marshal"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/syntax"
)

// Program is compiled code. Any number of interpreters may run it at once.
type Program struct{ code *bytecode.Code }

// Compile compiles the contents of a source file, or reads those of a .pyc, within
// the default limits. Tracebacks show the filename. A syntax error is an [*Error].
func Compile(filename string, contents []byte) (*Program, error) {
	in, err := New(Options{})
	if err != nil {
		return nil, err
	}
	defer in.Close()
	var p *Program
	err = in.do(context.Background(), func(t *object.Thread) error {
		code, err := load(t, filename, contents)
		if err == nil {
			p = &Program{code.Data}
		}
		return err
	})
	return p, err
}

func load(t *object.Thread, filename string, contents []byte) (*object.Code, error) {
	if !marshal.HasMagic(contents) && !strings.HasSuffix(filename, ".pyc") {
		return builtins.CompileForHost(t, string(contents), newStr(t, filename).String(), syntax.Exec, true)
	}
	code, err := importer.ReadPyc(bytes.Clone(contents))
	if err != nil {
		return nil, t.RaiseArgs(object.ValueError, newStr(t, fmt.Sprintf("%s: %v", filename, err)).Value())
	}
	return t.NewCode(code), nil
}
