// Package stdlib holds the standard modules that are written in Python, and the
// Python half of the import system. The sources are in lib, and their bytecode,
// which is what the interpreter embeds, is in frozen.
package stdlib

//go:generate go run ../../tools/genfrozen .

import (
	"embed"
	"io/fs"
	"strings"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/marshal"
)

//go:embed all:frozen
var frozen embed.FS

const (
	moduleSuffix  = ".marshal"
	packageSuffix = ".__init__.marshal"
)

func exists(file string) bool {
	_, err := fs.Stat(frozen, "frozen/"+file)
	return err == nil
}

// Has reports whether there is a module or a package with that dotted name.
func Has(name string) bool { return exists(name+moduleSuffix) || IsPackage(name) }

// IsPackage reports whether there is a package with that name.
func IsPackage(name string) bool { return exists(name + packageSuffix) }

// Code returns the bytecode of a module or a package.
func Code(name string) (*bytecode.Code, error) {
	data, err := frozen.ReadFile("frozen/" + name + moduleSuffix)
	if err != nil {
		if data, err = frozen.ReadFile("frozen/" + name + packageSuffix); err != nil {
			return nil, err
		}
	}
	return marshal.ReadCode(data, bytecode.V313)
}

// Names lists the modules and packages.
func Names() (names []string) {
	files, _ := frozen.ReadDir("frozen")
	for _, file := range files {
		names = append(names, strings.TrimSuffix(strings.TrimSuffix(file.Name(), packageSuffix), moduleSuffix))
	}
	return names
}
