package warnings

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/object"
)

// ApplyOptions turns sys.warnoptions into filters. Importing the module warnings
// does that; without a Lib it is done here.
func ApplyOptions(t *object.Thread) error {
	options, ok := object.AsList(t.Sys().GetStr(t.Intern("warnoptions")).OrNone())
	if !ok || len(options.Items) == 0 {
		return nil
	}
	if _, err := t.Import(nameWarnings.String()); !object.Matches(err, object.ImportError) {
		return err
	}
	native, err := t.ImportFrom(Module.Name, nameFilters.String())
	if err != nil {
		return err
	}
	filters, ok := object.AsList(native)
	for i := 0; ok && i < len(options.Items); i++ {
		option, err := t.Str(options.Items[i])
		if err != nil {
			return err
		}
		if filter, complaint := parseOption(t, option.String()); complaint != "" {
			err = t.WriteStderr("Invalid -W option ignored: " + complaint + "\n")
		} else {
			err = filters.Insert(t, 0, filter)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// parseOption reads action:message:category:module:line, of which any part may be empty.
func parseOption(t *object.Thread, option string) (filter object.Value, complaint string) {
	var parts [5]string
	for i, part := range strings.Split(option, ":") {
		if i == len(parts) {
			return filter, fmt.Sprintf("too many fields (max 5): '%s'", option)
		}
		parts[i] = strings.TrimSpace(part)
	}
	actions := []string{"default", "always", "all", "ignore", "module", "once", "error"}
	action := slices.IndexFunc(actions, func(name string) bool { return strings.HasPrefix(name, parts[0]) })
	if action < 0 {
		return filter, fmt.Sprintf("invalid action: '%s'", parts[0])
	}
	message, category, module, line := object.None, object.Warning.Value(), object.None, 0
	if parts[1] != "" {
		start := object.New[opening](t, OpeningType)
		start.text, message = strings.ToLower(parts[1]), start.Value()
	}
	if parts[2] != "" {
		if category = t.Interp.Builtins.GetStr(t.Intern(parts[2])); category.IsNil() {
			return filter, fmt.Sprintf("unknown warning category: '%s'", parts[2])
		}
		if class, ok := object.AsType(category); !ok || !class.IsSubtype(object.Warning) {
			return filter, fmt.Sprintf("invalid warning category: '%s'", parts[2])
		}
	}
	if parts[3] != "" {
		module = t.NewStr(parts[3]).Value()
	}
	if parts[4] != "" {
		var err error
		if line, err = strconv.Atoi(parts[4]); err != nil || line < 0 {
			return filter, fmt.Sprintf("invalid lineno '%s'", parts[4])
		}
	}
	return t.NewTuple(t.Intern(actions[action]).Value(), message, category, module, object.Int(line)).Value(), ""
}

// opening is the words with which a message must start, in either case.
//
//py:type OpeningType _warnings.opening
type opening struct {
	object.Header
	text string
}

// match reports whether a message starts with these words.
//
//py:def opening.match(message, /)
func (o *opening) match(message string) bool {
	return strings.HasPrefix(strings.ToLower(message), o.text)
}
