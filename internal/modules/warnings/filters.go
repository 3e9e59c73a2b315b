package warnings

import "github.com/pitu/pitu/internal/object"

var (
	nameFilters       = object.Name("filters")
	nameOnceRegistry  = object.Name("onceregistry")
	nameDefaultAction = object.Name("defaultaction")
	nameVersion       = object.Name("version")
	nameMatch         = object.Name("match")
	nameDefault       = object.Name("default")
	nameIgnore        = object.Name("ignore")
	nameMain          = object.Name("__main__")
)

// state holds the settings as the module warnings last had them.
type state struct {
	filters, once, defaultAction object.Value

	version int // changes with the filters, which makes every registry stale
}

// The native half of the module warnings.
//
//py:module Module _warnings
func initModule(t *object.Thread, m *object.Module) error {
	s := object.State[state](t)
	if s.filters.IsNil() {
		everywhere := func(action *object.Str, category *object.Type, module object.Value) object.Value {
			return t.NewTuple(action.Value(), object.None, category.Value(), module, object.Int(0)).Value()
		}
		s.filters = t.NewList(
			everywhere(nameDefault, object.DeprecationWarning, nameMain.Value()),
			everywhere(nameIgnore, object.DeprecationWarning, object.None),
			everywhere(nameIgnore, object.PendingDeprecationWarning, object.None),
			everywhere(nameIgnore, object.ImportWarning, object.None),
			everywhere(nameIgnore, object.ResourceWarning, object.None),
		).Value()
		s.once, s.defaultAction = t.NewDict().Value(), nameDefault.Value()
	}
	m.Set(t, "filters", s.filters)
	m.Set(t, "_onceregistry", s.once)
	m.Set(t, "_defaultaction", s.defaultAction)
	return nil
}

// filtersMutated makes every module forget which warnings it has shown.
//
//py:def _filters_mutated()
func filtersMutated(t *object.Thread) { object.State[state](t).version++ }

// refresh takes a setting over from the module warnings, if that has it.
func refresh(t *object.Thread, setting *object.Value, name *object.Str, class *object.Type, complaint string) error {
	v, err := override(t, name)
	if err != nil || v.IsNil() {
		return err
	}
	if !v.IsInstance(class) {
		return t.Raise(object.TypeError, "_warnings.%s must be a %s, not '%s'", name, complaint, v.TypeName())
	}
	*setting = v
	return nil
}

func (s *state) onceRegistry(t *object.Thread) (*object.Dict, error) {
	err := refresh(t, &s.once, nameOnceRegistry, object.DictType, "dict")
	return object.Cast[object.Dict](s.once), err
}

// wasSeen reports whether a registry, which may be nil, has had key marked since the filters last changed.
func (s *state) wasSeen(t *object.Thread, registry *object.Dict, key object.Value) (bool, error) {
	if registry == nil {
		return false, nil
	}
	if version := object.Int(s.version); registry.GetStr(nameVersion) != version {
		registry.Clear()
		registry.SetStr(t, nameVersion, version)
		return false, nil
	}
	mark, err := registry.Get(t, key)
	if err != nil || mark.IsNil() {
		return false, err
	}
	return t.Truth(mark)
}

func markSeen(t *object.Thread, registry *object.Dict, key object.Value) error {
	if registry == nil {
		return nil
	}
	return registry.Set(t, key, object.True)
}

// actionFor returns the first filter that fits a warning, and its action.
func (s *state) actionFor(t *object.Thread, w *warning, text object.Value) (action *object.Str, filter object.Value, err error) {
	if filter, err = override(t, nameFilters); err != nil {
		return nil, filter, err
	} else if !filter.IsNil() {
		s.filters = filter
	}
	filters, ok := object.AsList(s.filters)
	if !ok {
		return nil, filter, t.Raise(object.ValueError, "_warnings.filters must be a list")
	}
	for i := 0; i < len(filters.Items); i++ {
		filter = filters.Items[i]
		parts, ok := object.AsTuple(filter)
		if !ok || len(parts.Items) != 5 {
			return nil, filter, t.Raise(object.ValueError, "_warnings.filters item %d isn't a 5-tuple", i)
		}
		if action, ok = object.AsStr(parts.Items[0]); !ok {
			return nil, filter, t.Raise(object.TypeError, "action must be a string, not '%s'", parts.Items[0].TypeName())
		}
		if fits, err := w.fits(t, text, parts.Items[1:]); fits || err != nil {
			return action, filter, err
		}
	}
	err = refresh(t, &s.defaultAction, nameDefaultAction, object.StrType, "string")
	return object.Cast[object.Str](s.defaultAction), object.None, err
}

// fits tests a filter's conditions: message, category, module and line.
func (w *warning) fits(t *object.Thread, text object.Value, conditions []object.Value) (bool, error) {
	textFits, err := matches(t, conditions[0], text)
	if err != nil {
		return false, err
	}
	moduleFits, err := matches(t, conditions[2], w.module)
	if err != nil {
		return false, err
	}
	categoryFits, err := t.IsSubclass(w.category, conditions[1])
	if err != nil {
		return false, err
	}
	line, err := t.ToInt(conditions[3])
	return textFits && moduleFits && categoryFits && (line == 0 || line == w.line), err
}

// matches takes as its pattern None for anything, a str for itself, or a regular expression.
func matches(t *object.Thread, pattern, v object.Value) (bool, error) {
	if pattern.IsNone() {
		return true, nil
	}
	if pattern.IsExactStr() {
		return t.Equal(pattern, v)
	}
	match, err := t.CallMethod(pattern, nameMatch, v)
	if err != nil {
		return false, err
	}
	return t.Truth(match)
}
