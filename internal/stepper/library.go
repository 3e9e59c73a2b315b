package stepper

import (
	"reflect"
	"strings"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile"
	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/syntax"
	"github.com/pitu/pitu/internal/syntax/schema"
)

// A library has the source of the code that has run.
type library struct {
	host  host.Host
	files []*sourceFile
	named map[string]*sourceFile
}

func (lib *library) add(name string, data []byte) *sourceFile {
	f := &sourceFile{Name: name, id: len(lib.files), Scopes: map[string][]item{}, columns: map[int32][]int32{}}
	if lib.named == nil {
		lib.named = map[string]*sourceFile{}
	}
	lib.files, lib.named[name] = append(lib.files, f), f
	text, err := syntax.Decode(data, name)
	if data == nil || err != nil {
		return f
	}
	f.data, f.Lines = data, syntax.Lines(text)
	if last := len(f.Lines) - 1; last > 0 && f.Lines[last] == "" {
		f.Lines = f.Lines[:last]
	}
	f.listTokens(text)
	if tree, err := compile.Parse(data, name, compile.Options{}); err == nil {
		f.listNode(schema.New(), reflect.ValueOf(tree), "", 0)
	}
	return f
}

// find returns the file that code came from, with its scopes under that version.
func (lib *library) find(code *bc.Code) *sourceFile {
	f := lib.named[code.Filename]
	if f == nil {
		var data []byte
		if stat, err := lib.host.Stat(host.Named(code.Filename)); err == nil && stat.Mode&host.TypeMask == host.TypeRegular && strings.HasSuffix(code.Filename, ".py") {
			data, _ = host.ReadFile(lib.host, code.Filename) // the page does without
		}
		f = lib.add(code.Filename, data)
	}
	if _, listed := f.Scopes[code.Version.String()]; !listed && f.data != nil {
		f.Scopes[code.Version.String()] = f.listScopes(code.Version)
	}
	return f
}
