package dis

import (
	"strings"

	"github.com/pitu/pitu/internal/bytecode"
)

// Unit is a code object in its place among the others of a file.
type Unit struct {
	Code *bytecode.Code
	// QualName is the code's own from 3.11, and is worked out from the nesting before that.
	QualName string
	Depth    int // how many code objects enclose it
}

// Units returns code and all that is nested in it, in the order of dis: each
// code object before those among its constants.
func Units(code *bytecode.Code) []Unit { return appendUnits(nil, code, "", 0) }

// appendUnits recurses no deeper than the compiler or marshal let code nest.
func appendUnits(units []Unit, code *bytecode.Code, prefix string, depth int) []Unit {
	name := code.QualName
	if code.Version < bytecode.V311 {
		name = prefix + code.Name
		if code.Flags&bytecode.Optimized != 0 {
			prefix = name + ".<locals>."
		} else if depth > 0 {
			prefix = name + "."
		}
		prefix = prefix[max(len(prefix)-maxPrefix, 0):]
	}
	units = append(units, Unit{code, name, depth})
	for _, c := range code.Consts {
		if inner, ok := c.(*bytecode.Code); ok {
			units = appendUnits(units, inner, prefix, depth+1)
		}
	}
	return units
}

// maxPrefix keeps the names of absurdly nested code from taking quadratic space.
const maxPrefix = 1024

// Named reports whether name picks u: it is u's name or qualified name, with
// or without the "<locals>" parts.
func (u Unit) Named(name string) bool {
	return name == u.Code.Name || name == u.QualName || name == strings.ReplaceAll(u.QualName, ".<locals>", "")
}

// Select returns the units that name picks, each with those nested in it.
func Select(units []Unit, name string) []Unit {
	var picked []Unit
	within := -1 // the depth of the picked unit that encloses this one
	for _, u := range units {
		if u.Depth <= within {
			within = -1
		}
		if within < 0 && u.Named(name) {
			within = u.Depth
		}
		if within >= 0 {
			picked = append(picked, u)
		}
	}
	return picked
}
