// Package sqlite gives interpreters the module sqlite3. It is a package of its
// own because SQLite adds some 13 MB to a program.
package sqlite

import (
	"maps"

	"github.com/pitu/pitu"
	"github.com/pitu/pitu/internal/sqlite"
)

// With returns the options with sqlite3 added. A database lies in memory or in a
// granted folder, and keeps to the interpreter's limits.
func With(o pitu.Options) pitu.Options {
	modules := map[string]any{sqlite.Module.Name: sqlite.Module}
	maps.Copy(modules, o.Modules)
	o.Modules = modules
	return o
}
