package warnings

import "github.com/pitu/pitu/internal/object"

// ApplyOptions turns sys.warnoptions into filters, which importing the module warnings does.
func ApplyOptions(t *object.Thread) (err error) {
	if options, ok := object.AsList(t.Sys().GetStr(t.Intern("warnoptions")).OrNone()); ok && len(options.Items) > 0 {
		_, err = t.Import(nameWarnings.String())
	}
	return err
}
