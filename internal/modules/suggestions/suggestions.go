// Package suggestions is the module _suggestions, with which the Lib's
// traceback module finds its "Did you mean".
package suggestions

import (
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/suggest"
)

// Finds the name that was probably meant.
//
//py:module Module _suggestions

// generate returns the candidate that is nearest to item, or None if none is near.
//
//py:def _generate_suggestions(candidates, item, /)
func generate(t *object.Thread, candidates object.Value, item string) (*object.Str, error) {
	list, ok := object.AsList(candidates)
	if !ok {
		return nil, t.Raise(object.TypeError, "candidates must be a list")
	}
	names := make([]string, len(list.Items))
	for i, candidate := range list.Items {
		name, ok := object.AsStr(candidate)
		if !ok {
			return nil, t.Raise(object.TypeError, "all elements in 'candidates' must be strings")
		}
		names[i] = name.String()
	}
	if best := suggest.Closest(item, names); best != "" {
		return t.NewStr(best), nil
	}
	return nil, nil
}
