package traceback

import (
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/suggest"
)

// suggestion returns what to add to the message of an exception about a missing name.
func (p *printer) suggestion(e *object.Exception, tb *object.Traceback) (advice string) {
	v, attribute := e.Value(), "name"
	if v.IsInstance(object.ImportError) {
		attribute = "name_from"
	} else if !v.IsInstance(object.NameError) && !v.IsInstance(object.AttributeError) {
		return ""
	}
	name, ok := object.AsStr(p.attr(v, attribute))
	if !ok {
		return ""
	}
	var innermost *object.Frame
	for ; tb != nil; tb = tb.Next {
		innermost = tb.Frame
	}
	if near := p.nearName(v, name, innermost); near != "" {
		advice = ". Did you mean: '" + near + "'?"
	}
	if !v.IsInstance(object.NameError) {
		return advice
	}
	modules := p.t.Sys().GetStr(p.t.Intern("stdlib_module_names")).OrNone()
	switch standard, _ := p.t.Contains(modules, name.Value()); {
	case !standard:
		return advice
	case advice == "":
		return ". Did you forget to import '" + name.String() + "'?"
	}
	return advice + " Or did you forget to import '" + name.String() + "'?"
}

func (p *printer) nearName(e object.Value, name *object.Str, frame *object.Frame) string {
	locals, self := object.None, object.Value{}
	if frame != nil {
		if names, err := frame.Locals(p.t); err == nil {
			locals = names
			self, _ = p.t.FindItem(locals, p.t.Intern("self").Value())
		}
	}
	owner := p.attr(e, "obj")
	switch {
	case e.IsInstance(object.ImportError):
		var err error
		if owner, err = p.t.Import(p.str(p.attr(e, "name"))); err != nil {
			return ""
		}
	case e.IsInstance(object.AttributeError):
	case frame == nil:
		return ""
	default:
		if !self.IsNil() {
			if found, _ := p.t.FindAttr(self, name); !found.IsNil() {
				return "self." + name.String()
			}
		}
		return suggest.Closest(name.String(), slices.Concat(p.names(locals), p.names(frame.Func.Globals.Value()), p.names(frame.Func.Builtins.Value())))
	}
	listed, err := p.t.Dir(owner)
	if err != nil {
		return ""
	}
	candidates := p.names(listed.Value())
	if !strings.HasPrefix(name.String(), "_") && self != owner {
		candidates = slices.DeleteFunc(candidates, func(s string) bool { return strings.HasPrefix(s, "_") })
	}
	return suggest.Closest(name.String(), candidates)
}

// names returns the strs among the items of v.
func (p *printer) names(v object.Value) (names []string) {
	items, _ := p.t.Collect(v) // with none there is just no suggestion
	for _, item := range items {
		if s, ok := object.AsStr(item); ok {
			names = append(names, s.String())
		}
	}
	return names
}
