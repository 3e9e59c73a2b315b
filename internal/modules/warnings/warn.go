// Package warnings is the module _warnings. It decides whether a warning is
// shown, raised or dropped. Once the module warnings has been imported, that
// module's filters and its way of showing take over from the ones here.
package warnings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/traceback"
)

var (
	nameWarnings = object.Name("warnings")
	nameRegistry = object.Name("__warningregistry__")
	nameName     = object.Name("__name__")
	nameShow     = object.Name("_showwarnmsg")
	nameMessage  = object.Name("WarningMessage")
)

// warning is one warning on its way through the filters.
type warning struct {
	message  object.Value // an instance of Warning, or what to make one from
	category object.Value
	filename object.Value
	line     int
	module   object.Value
	registry *object.Dict // what this module has shown already, or nil
	source   object.Value
}

// warn issues a warning, blamed on the code that is stacklevel calls up.
//
//py:def warn(message, category=None, stacklevel=1, source=None, *, skip_file_prefixes=?)
func warn(t *object.Thread, message, category object.Value, stackLevel int, source object.Value, skip *object.Tuple) error {
	if message.IsInstance(object.Warning) {
		category = message.Type().Value()
	} else if category.IsNilOrNone() {
		category = object.UserWarning.Value()
	}
	if class, ok := object.AsType(category); !ok || !class.IsSubtype(object.Warning) {
		return t.Raise(object.TypeError, "category must be a Warning subclass, not '%s'", category.TypeName())
	}
	var prefixes []string
	if skip != nil {
		for _, item := range skip.Items {
			prefix, ok := object.AsStr(item)
			if !ok {
				return t.Raise(object.TypeError, "Found non-str '%s' in skip_file_prefixes.", item.TypeName())
			}
			prefixes, stackLevel = append(prefixes, prefix.String()), max(stackLevel, 2)
		}
	}
	w := warning{message: message, category: category, source: source}
	globals, filename := t.Sys(), "<sys>"
	if f := culprit(t, stackLevel, prefixes); f != nil {
		globals, filename, w.line = f.Func.Globals, f.Code.Data.Filename, f.Line(t)
	}
	w.filename = t.NewStr(filename).Value()
	registry := globals.GetStr(nameRegistry)
	if registry.IsNil() {
		registry = t.NewDict().Value()
		globals.SetStr(t, nameRegistry, registry)
	}
	if w.module = globals.GetStr(nameName); w.module.IsNil() || !w.module.IsNone() && !w.module.IsInstance(object.StrType) {
		w.module = t.Intern("<string>").Value()
	}
	return w.issue(t, registry)
}

// culprit returns the frame that a warning is blamed on, or nil. The import
// system's frames do not count, unless the warning comes from one of them.
func culprit(t *object.Thread, level int, prefixes []string) *object.Frame {
	isImporter := func(f *object.Frame) bool {
		name := f.Code.Data.Filename
		return strings.Contains(name, "importlib") && strings.Contains(name, "_bootstrap")
	}
	isSkipped := func(f *object.Frame) bool {
		return isImporter(f) || slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(f.Code.Data.Filename, p) })
	}
	f := t.Interp.Engine.Frame(t, 0)
	countAll := f == nil || isImporter(f)
	for level > 1 && f != nil {
		if f = f.Back(t); f != nil && (countAll || !isSkipped(f)) {
			level--
		}
	}
	return f
}

// warnExplicit issues a warning, blamed on the given place.
//
//py:def warn_explicit(message, category, filename, lineno, module=?, registry=None, module_globals=None, source=None)
func warnExplicit(t *object.Thread, message, category object.Value, filename *object.Str, line int, module, registry, globals, source object.Value) error {
	if !globals.IsNilOrNone() {
		if !globals.IsInstance(object.DictType) {
			return t.Raise(object.TypeError, "module_globals must be a dict, not '%s'", globals.TypeName())
		}
		if err := cacheSource(t, filename, object.Cast[object.Dict](globals)); err != nil {
			return err
		}
	}
	if module.IsNil() {
		module = t.NewStr(strings.TrimSuffix(filename.String(), ".py")).Value()
		if filename.Len() == 0 {
			module = t.Intern("<unknown>").Value()
		}
	}
	w := warning{message: message, category: category, filename: filename.Value(), line: line, module: module, source: source}
	return w.issue(t, registry)
}

// issue does with the warning what the filters say.
func (w *warning) issue(t *object.Thread, registry object.Value) (err error) {
	if w.module.IsNone() {
		return nil
	}
	if !registry.IsNilOrNone() {
		if w.registry, _ = object.AsDict(registry); w.registry == nil {
			return t.Raise(object.TypeError, "'registry' must be a dict or None")
		}
	}
	s := object.State[state](t)
	text, err := w.instantiate(t)
	if err != nil {
		return err
	}
	defer t.Unpin(t.Pin(w.message))
	place := t.NewTuple(text, w.category, object.Int(w.line)).Value()
	if seen, err := s.wasSeen(t, w.registry, place); seen || err != nil {
		return err
	}
	action, filter, err := s.actionFor(t, w, text)
	switch {
	case err != nil, action.String() == "ignore":
		return err
	case action.String() == "error":
		return w.raise(t)
	case action.String() == "always", action.String() == "all":
		return w.show(t, text)
	}
	if err := markSeen(t, w.registry, place); err != nil {
		return err
	}
	switch action.String() {
	case "default":
		return w.show(t, text)
	case "once":
		if w.registry == nil {
			if w.registry, err = s.onceRegistry(t); err != nil {
				return err
			}
		}
	case "module":
	default:
		return t.Raise(object.RuntimeError, "Unrecognized action (%s) in warnings.filters:\n %s", t.SafeRepr(action.Value()), t.SafeRepr(filter))
	}
	anywhere := t.NewPair(text, w.category)
	if seen, err := s.wasSeen(t, w.registry, anywhere); seen || err != nil {
		return err
	}
	if err := markSeen(t, w.registry, anywhere); err != nil {
		return err
	}
	return w.show(t, text)
}

// instantiate makes message an instance of category, and returns its text.
func (w *warning) instantiate(t *object.Thread) (text object.Value, err error) {
	if w.message.IsInstance(object.Warning) {
		w.category = w.message.Type().Value()
		s, err := t.Str(w.message)
		return object.OrNone(s), err
	}
	text = w.message
	w.message, err = t.Call(w.category, text)
	return text, err
}

func (w *warning) raise(t *object.Thread) error {
	if e, ok := object.AsException(w.message); ok {
		return t.Throw(e)
	}
	return t.Raise(object.TypeError, "exceptions must derive from BaseException")
}

func (w *warning) show(t *object.Thread, text object.Value) error {
	show, err := override(t, nameShow)
	switch {
	case err != nil:
		return err
	case show.IsNil():
		return w.print(t, text)
	case !t.Callable(show):
		return t.Raise(object.TypeError, "warnings._showwarnmsg() must be set to a callable")
	}
	class, err := override(t, nameMessage)
	if err != nil {
		return err
	}
	if class.IsNil() {
		return t.Raise(object.RuntimeError, "unable to get warnings.WarningMessage")
	}
	record, err := t.Call(class, w.message, w.category, w.filename, object.Int(w.line), object.None, object.None, w.source.OrNone())
	if err == nil {
		_, err = t.Call(show, record)
	}
	return err
}

// print writes the warning as warnings.showwarning would.
func (w *warning) print(t *object.Thread, text object.Value) error {
	category, err := t.GetAttr(w.category, nameName)
	if err != nil {
		return err
	}
	heading, err := t.Interpolate("%S:%d: %S: %S\n", w.filename, w.line, category, text)
	if err != nil {
		return err
	}
	report := object.Cast[object.Str](heading).String()
	if line := traceback.SourceLine(t, object.Cast[object.Str](w.filename).String(), w.line); line != "" {
		report += fmt.Sprintf("  %s\n", line)
	}
	if err := t.WriteStderr(report); !object.Matches(err, object.OSError) {
		return err
	}
	return nil
}

// override returns an attribute of the module warnings, or nil if that lacks it
// or has not been imported.
func override(t *object.Thread, name *object.Str) (object.Value, error) {
	module := t.Interp.Modules.GetStr(nameWarnings)
	if module.IsNil() {
		return object.Value{}, nil
	}
	return t.FindAttr(module, name)
}
