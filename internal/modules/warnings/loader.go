package warnings

import "github.com/pitu/pitu/internal/object"

var (
	nameLoader     = object.Name("__loader__")
	nameSpec       = object.Name("__spec__")
	nameSpecLoader = object.Name("loader")
)

// cacheSource lets linecache ask a module's loader for source that is in no file.
func cacheSource(t *object.Thread, filename *object.Str, globals *object.Dict) error {
	if found, err := hasLoader(t, globals); !found || err != nil {
		return err
	}
	lazyCache, err := t.ImportFrom("linecache", "lazycache")
	if err == nil {
		_, err = t.Call(lazyCache, filename.Value(), globals.Value())
	} else if object.Matches(err, object.ImportError) {
		return nil
	}
	return err
}

// hasLoader reports whether globals name a loader, and complains unless
// __loader__ and __spec__.loader agree on it.
func hasLoader(t *object.Thread, globals *object.Dict) (bool, error) {
	const missing = "Module globals is missing a __spec__.loader"
	own, spec := globals.GetStr(nameLoader), globals.GetStr(nameSpec)
	if own.IsNilOrNone() && spec.IsNil() {
		return false, nil
	}
	ofSpec, err := t.FindAttr(spec.OrNone(), nameSpecLoader)
	switch {
	case err != nil:
		return false, err
	case !own.IsNilOrNone() && ofSpec.IsNilOrNone():
		return true, t.Warn(object.DeprecationWarning, 1, missing)
	case spec.IsNone() || ofSpec.IsNone():
		return false, t.Raise(object.ValueError, missing)
	case ofSpec.IsNil():
		return false, t.Raise(object.AttributeError, missing)
	case own.IsNilOrNone():
		return true, nil
	}
	if same, err := t.Equal(own, ofSpec); same || err != nil {
		return true, err
	}
	return true, t.Warn(object.DeprecationWarning, 1, "Module globals; __loader__ != __spec__.loader")
}
