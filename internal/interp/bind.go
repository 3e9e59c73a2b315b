package interp

import (
	"fmt"
	"strings"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/ir"
	"github.com/pitu/pitu/internal/object"
)

// bind puts a call's arguments into vars, which are nil. It runs no Python code,
// since vars lie above the top of the stack.
func (t *thread) bind(form *ir.Form, fn *object.Function, self object.Value, args []object.Value, names *object.Tuple, vars []object.Value) error {
	code := form.Code.Data
	args, kw := object.SplitArgs(args, names)
	given, filled := len(args), 0
	if !self.IsNil() {
		if given++; code.ArgCount > 0 {
			vars[0], self, filled = self, object.Value{}, 1
		}
	}
	for ; filled < code.ArgCount && len(args) > 0; filled, args = filled+1, args[1:] {
		vars[filled] = args[0]
	}
	next := len(form.Params)
	if code.Flags&bytecode.VarArgs != 0 {
		rest := t.NewTupleSized(given - filled)
		if keepValues(rest.Items[len(rest.Items)-len(args):], args); !self.IsNil() {
			rest.Items[0] = self
		}
		vars[next] = rest.Value()
		next++
	}
	var extra *object.Dict
	if code.Flags&bytecode.VarKeywords != 0 {
		extra = t.NewDictSized(kw.Len())
		vars[next] = extra.Value()
	}
	for k, v := range kw.Values {
		name := kw.Name(k)
		switch i := parameterIndex(form.Params, code.PosOnlyArgCount, name); {
		case i >= 0 && vars[i].IsNil():
			vars[i] = v
		case i >= 0:
			return t.Raise(object.TypeError, "%s() got multiple values for argument '%s'", fn.QualName(&t.Thread), name)
		case extra != nil:
			extra.SetStr(&t.Thread, name, v)
		default:
			return t.unexpectedKeyword(code, fn, name, kw)
		}
	}
	var defaults []object.Value
	if fn.Defaults != nil {
		defaults = fn.Defaults.Items
	}
	if given > code.ArgCount && code.Flags&bytecode.VarArgs == 0 {
		return t.tooManyArguments(code, fn, given, len(defaults), vars)
	}
	complete := true
	for i := filled; i < len(form.Params); i++ {
		switch d := i - code.ArgCount + len(defaults); {
		case !vars[i].IsNil():
		case i < code.ArgCount && d >= 0:
			vars[i] = defaults[d]
		case i >= code.ArgCount && fn.Details().KwDefaults != nil:
			vars[i] = fn.Details().KwDefaults.GetStr(form.Params[i])
		}
		complete = complete && !vars[i].IsNil()
	}
	if !complete {
		return t.missingArguments(code, fn, vars)
	}
	return nil
}

// parameterIndex finds a keyword among params[first:]. Most names are interned.
func parameterIndex(params []*object.Str, first int, name *object.Str) int {
	for i := first; i < len(params); i++ {
		if params[i] == name {
			return i
		}
	}
	for i := first; i < len(params); i++ {
		if params[i].Hash() == name.Hash() && params[i].Equal(name) {
			return i
		}
	}
	return -1
}

func (t *thread) unexpectedKeyword(code *bytecode.Code, fn *object.Function, name *object.Str, kw object.Kwargs) error {
	var misplaced []string
	for _, param := range code.Locals[:code.PosOnlyArgCount] {
		for k := range kw.Len() {
			if kw.Name(k).String() == param {
				misplaced = append(misplaced, param)
			}
		}
	}
	function := fn.QualName(&t.Thread).String()
	if misplaced != nil {
		return t.Raise(object.TypeError, "%s() got some positional-only arguments passed as keyword arguments: '%s'", function, strings.Join(misplaced, ", "))
	}
	return t.UnexpectedKeyword(function, name.String(), code.Locals[code.PosOnlyArgCount:code.ArgCount+code.KwOnlyArgCount])
}

func (t *thread) tooManyArguments(code *bytecode.Code, fn *object.Function, given, defaults int, vars []object.Value) error {
	takes := fmt.Sprintf("%d positional argument%s", code.ArgCount, object.Plural(code.ArgCount))
	if defaults > 0 {
		takes = fmt.Sprintf("from %d to %d positional arguments", code.ArgCount-defaults, code.ArgCount)
	}
	keywordOnly := 0
	for _, v := range vars[code.ArgCount:][:code.KwOnlyArgCount] {
		if !v.IsNil() {
			keywordOnly++
		}
	}
	got := fmt.Sprintf("%d were", given)
	if keywordOnly > 0 {
		got = fmt.Sprintf("%d positional argument%s (and %d keyword-only argument%s) were", given, object.Plural(given), keywordOnly, object.Plural(keywordOnly))
	} else if given == 1 {
		got = "1 was"
	}
	return t.Raise(object.TypeError, "%s() takes %s but %s given", fn.QualName(&t.Thread), takes, got)
}

func (t *thread) missingArguments(code *bytecode.Code, fn *object.Function, vars []object.Value) error {
	missingIn := func(first, count int) (names []string) {
		for i := first; i < first+count; i++ {
			if vars[i].IsNil() {
				names = append(names, "'"+code.Locals[i]+"'")
			}
		}
		return names
	}
	kind, names := "positional", missingIn(0, code.ArgCount)
	if names == nil {
		kind, names = "keyword-only", missingIn(code.ArgCount, code.KwOnlyArgCount)
	}
	list := strings.Join(names, " and ")
	if last := len(names) - 1; last > 1 {
		list = strings.Join(names[:last], ", ") + ", and " + names[last]
	}
	return t.Raise(object.TypeError, "%s() missing %d required %s argument%s: %s", fn.QualName(&t.Thread), len(names), kind, object.Plural(len(names)), list)
}
