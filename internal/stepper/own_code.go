package stepper

import (
	"path/filepath"
	"strings"

	"github.com/pitu/pitu/internal/object"
)

// Watches picks the program's own code, unless the library's is wanted too.
func (w *watcher) Watches(code *object.Code) bool {
	if code == w.lastCode {
		return true
	}
	watched, known := w.watched[code]
	if !known {
		_, watched = w.units[code.Data]
		watched = watched || w.Library || w.isOwnFile(code.Data.Filename)
		w.watched[code] = watched
	}
	if watched {
		w.lastCode = code
	}
	return watched
}

var namePath = object.Name("path")

// isOwnFile reports whether a file is in the program's folder, and not in a library that lies there too.
func (w *watcher) isOwnFile(name string) bool {
	if w.isOwn != nil {
		return w.isOwn(name)
	}
	under := func(path, folder string) bool {
		rest, err := filepath.Rel(folder, path)
		return err == nil && rest != "." && filepath.IsLocal(rest)
	}
	if w.Folder == "" || !under(name, w.Folder) {
		return false
	}
	if path, ok := object.AsList(w.shower.t.Sys().GetStr(namePath).OrNone()); ok {
		for _, entry := range path.Items {
			if s, ok := object.AsStr(entry); ok && isLibrary(s.String()) && under(s.String(), w.Folder) && under(name, s.String()) {
				return false
			}
		}
	}
	return true
}

// isLibrary knows the names that CPython gives to its own folders.
func isLibrary(folder string) bool {
	base := filepath.Base(folder)
	return base == "Lib" || strings.HasPrefix(base, "python3") || strings.HasSuffix(base, "-packages")
}
