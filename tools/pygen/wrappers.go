package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	valueType = "object.Value"
	fail      = "return object.Value{}, err"
)

func (e *emitter) addAccessor(m *member, d *def) error {
	if d.verb == "set" && m.hasSetter || d.verb != "set" && m.hasGetter {
		return fmt.Errorf("%s.%s is defined twice", d.owner, d.name)
	}
	if d.verb == "set" {
		name, err := e.wrapper(d, signature{params: []param{{name: "value"}}, posOnly: 1, positional: 1}, true, 2)
		m.hasSetter = true
		m.set("F2: %s", name)
		return err
	}
	name, err := e.wrapper(d, signature{}, true, 1)
	m.hasGetter = true
	m.set("F1: %s, Doc: %q", name, d.fn.doc)
	return err
}

// addCallable describes a function's parameters and gives it its entry point.
func (e *emitter) addCallable(m *member, d *def, selfName string, hasSelf bool) error {
	s := parseSignature(d.signature)
	var names []string
	required := 0
	for i, p := range s.params {
		names = append(names, strconv.Quote(p.name))
		if p.fallback == "" {
			required |= 1 << i
		}
	}
	if len(names) > 0 {
		m.set("PosOnly: %d, Positional: %d, Required: %#b, Params: []string{%s}", s.posOnly, s.positional, required, strings.Join(names, ", "))
	}
	if s.varArgs || s.varKeywords {
		m.set("VarArgs: %t, VarKeywords: %t", s.varArgs, s.varKeywords)
	}
	var text []string
	if selfName != "" {
		text = append(text, selfName)
		if s.posOnly == 0 {
			text = append(text, "/")
		}
	}
	if d.signature != "" {
		text = append(text, strings.ReplaceAll(d.signature, "=?", "=<unrepresentable>"))
	}
	m.set("Doc: %q, Signature: %q", d.fn.doc, "("+strings.Join(text, ", ")+")")

	arity := len(s.params)
	if hasSelf {
		arity++
	}
	if s.varArgs || s.varKeywords || s.posOnly < len(s.params) || required != 1<<len(s.params)-1 || arity > 3 {
		arity = -1
	}
	name, err := e.wrapper(d, s, hasSelf, arity)
	switch {
	case d.name == "__next__":
		m.set("Fn: object.CallNext, Next: %s", name)
	case arity < 0:
		m.set("Fn: %s", name)
	default:
		m.set("F%d: %s", arity, name)
	}
	return err
}

// qualify spells the object package's own names as other packages do.
func (e *emitter) qualify(goType string) string {
	name := strings.TrimLeft(goType, "*[].")
	if e.name == "object" && !strings.Contains(name, ".") && !slices.Contains([]string{"int", "int64", "uint64", "uint32", "int32", "float64", "complex128", "bool", "string", "byte", "error"}, name) {
		return goType[:len(goType)-len(name)] + "object." + name
	}
	return goType
}

// wrapper writes the function that converts the arguments, calls d's function and
// converts its result. An arity of -1 asks for the general form.
func (e *emitter) wrapper(d *def, s signature, hasSelf bool, arity int) (string, error) {
	var params, args []string
	for _, p := range d.fn.params {
		params = append(params, e.qualify(p))
	}
	direct := arity >= 0 && d.fn.receiver == "" && len(d.fn.results) == 2 && e.qualify(d.fn.results[0]) == valueType &&
		slices.Equal(params, append([]string{"*object.Thread"}, slices.Repeat([]string{valueType}, arity)...))
	if direct {
		return d.fn.name, nil
	}
	if len(params) > 0 && params[0] == "*object.Thread" {
		params, args = params[1:], []string{"t"}
	}
	count := len(s.params)
	source := func(i int) string { return fmt.Sprintf("a%d", i) }
	if arity < 0 {
		source = func(i int) string { return fmt.Sprintf("a[%d]", i) }
	}
	callee, first := d.fn.name, 0
	if hasSelf {
		count, first = count+1, 1
		switch {
		case d.fn.receiver != "":
			callee = castSelf(e.qualify(d.fn.receiver), source(0)) + "." + callee
		case len(params) > 0:
			params, args = params[1:], append(args, castSelf(params[0], source(0)))
		default:
			return "", errors.New("a method needs a receiver or a parameter for self")
		}
	}
	var body strings.Builder
	writePrologue(&body, s, arity, count, first)
	for i := 0; i <= len(s.params); i++ {
		if s.varArgs && i == s.positional && len(params) > 0 {
			if args = append(args, "rest"); strings.HasPrefix(params[0], "...") {
				args[len(args)-1] += "..."
			}
			params = params[1:]
		}
		if i == len(s.params) {
			break
		}
		if len(params) == 0 {
			return "", errors.New("the Go function has too few parameters")
		}
		arg, err := e.convertParam(&body, d, s, i, params[0], source(first+i))
		if err != nil {
			return "", err
		}
		params, args = params[1:], append(args, arg)
	}
	if s.varKeywords && len(params) > 0 {
		params, args = params[1:], append(args, "kw")
	}
	if len(params) > 0 {
		return "", errors.New("the Go function has too many parameters")
	}
	if !d.fn.field {
		callee += "(" + strings.Join(args, ", ") + ")"
	}
	if err := e.writeResult(&body, d.fn, callee); err != nil {
		return "", err
	}
	name, ok := e.written[body.String()]
	if !ok {
		// Named for the target, so that an unrelated change leaves the file alone.
		name = strings.NewReplacer("-", "_", ".", "_").Replace(fmt.Sprintf("py_%s_%s_%s", d.verb, d.owner, d.name))
		e.written[body.String()] = name
		fmt.Fprintf(&e.wrappers, "func %s%s}\n\n", name, &body)
	}
	return name, nil
}

func castSelf(goType, source string) string {
	if layout, ok := strings.CutPrefix(goType, "*"); ok {
		return fmt.Sprintf("object.Cast[%s](%s)", layout, source)
	}
	return source
}

func writePrologue(w *strings.Builder, s signature, arity, count, selves int) {
	const results = "(_ object.Value, err error) {\n"
	if arity >= 0 {
		w.WriteString("(t *object.Thread")
		for i := range arity {
			fmt.Fprintf(w, ", a%d object.Value", i)
		}
		w.WriteString(") " + results)
		return
	}
	fmt.Fprintf(w, "(t *object.Thread, n *object.Native, args []object.Value, names *object.Tuple) %svar a [%d]object.Value\n", results, count)
	// The commonest call gives just the required arguments, by position, and is bound here.
	fixed := 0
	for i, p := range s.params {
		if p.fallback == "" {
			fixed = i + 1
		}
	}
	simple, test := fixed <= s.positional, "=="
	if s.varArgs {
		fixed, test = s.positional, ">="
	}
	if s.varArgs || s.varKeywords {
		w.WriteString("var rest []object.Value\nvar kw object.Kwargs\n")
	}
	if fixed += selves; simple {
		fmt.Fprintf(w, "if names == nil && len(args) %s %d {\n", test, fixed)
		for i := range fixed {
			fmt.Fprintf(w, "a[%d] = args[%[1]d]\n", i)
		}
		if s.varArgs {
			fmt.Fprintf(w, "rest = args[%d:]\n", fixed)
		}
		w.WriteString("} else ")
	}
	if s.varArgs || s.varKeywords {
		w.WriteString("if rest, kw, err = n.BindRest(t, args, names, a[:]); err != nil {\n" + fail + "\n}\n_, _ = rest, kw\n")
	} else {
		w.WriteString("if err = n.Bind(t, args, names, a[:]); err != nil {\n" + fail + "\n}\n")
	}
}

var converters = map[string]string{"int": "ToInt", "int64": "ToInt64", "float64": "ToFloat", "bool": "Truth", "[]byte": "BytesLike"}

// convertParam writes the conversion of one argument and returns its expression.
func (e *emitter) convertParam(w *strings.Builder, d *def, s signature, i int, goType, source string) (string, error) {
	p, variable := s.params[i], fmt.Sprintf("p%d", i)
	if goType == valueType {
		if p.fallback == "" || p.fallback == "?" {
			return source, nil
		}
		fallback, err := valueLiteral(p.fallback)
		fmt.Fprintf(w, "if %s.IsNil() {\n%[1]s = %s\n}\n", source, fallback)
		return source, err
	}
	label := fmt.Sprintf("argument '%s'", p.name)
	if i < s.posOnly {
		if label = fmt.Sprintf("argument %d", i+1); len(s.params) == 1 && p.fallback == "" {
			label = "argument"
		}
	}
	function := d.name
	if d.name == "__new__" || d.name == "__init__" {
		function = d.owner
	}
	wrongType := func(want string) string {
		if p.fallback == "None" {
			want += " or None"
		}
		if d.verb == "set" {
			return fmt.Sprintf("return object.Value{}, t.Raise(object.TypeError, %q, %s.TypeName())", d.name+" must be "+want+", not %s", source)
		}
		return fmt.Sprintf("return object.Value{}, object.Param{Function: %q, Label: %q}.WrongType(t, %q, %s)", function, label, want, source)
	}
	var convert string
	switch layout, isPointer := strings.CutPrefix(goType, "*"); {
	case converters[goType] != "":
		convert = fmt.Sprintf("if %s, err = t.%s(%s); err != nil {\n%s\n}\n", variable, converters[goType], source, fail)
	case goType == "string":
		convert = fmt.Sprintf("if %s.Shape().Kind != object.KindStr {\n%s\n}\n%s = object.Cast[object.Str](%[1]s).String()\n", source, wrongType("str"), variable)
	case isPointer:
		c, name := e.classOf(layout)
		if c == nil {
			return "", fmt.Errorf("no //py:type has the layout %s", layout)
		}
		convert = fmt.Sprintf("if !%s.IsInstance(%s) {\n%s\n}\n%s = object.Cast[%s](%[1]s)\n", source, name, wrongType(c.name), variable, layout)
	default:
		// A converter of the package's own also sees None, and a default that is not "?".
		if p.fallback != "" && p.fallback != "?" {
			if _, err := e.convertParam(w, d, s, i, valueType, source); err != nil {
				return "", err
			}
			p.fallback = ""
		}
		convert = fmt.Sprintf("if err = %s.FromPython(t, %s); err != nil {\n%s\n}\n", variable, source, fail)
	}
	if d.verb == "set" {
		fmt.Fprintf(w, "if %s.IsNil() {\nreturn object.Value{}, t.Raise(object.TypeError, %q)\n}\n", source, "cannot delete attribute '"+d.name+"'")
	}
	fmt.Fprintf(w, "var %s %s\n", variable, goType)
	switch p.fallback {
	case "":
		w.WriteString(convert)
	case "?":
		fmt.Fprintf(w, "if !%s.IsNil() {\n%s}\n", source, convert)
	case "None":
		fmt.Fprintf(w, "if !%s.IsNilOrNone() {\n%s}\n", source, convert)
	default:
		fallback := goLiteral(p.fallback)
		if isPointer := goType[0] == '*'; isPointer {
			boxed, err := valueLiteral(p.fallback)
			if err != nil {
				return "", err
			}
			fallback = castSelf(goType, boxed)
		}
		fmt.Fprintf(w, "if %s.IsNil() {\n%s = %s(%s)\n} else {\n%s}\n", source, variable, "("+goType+")", fallback, convert)
	}
	return variable, nil
}

// classOf finds the first type declared with a layout, and its variable as seen from here.
func (e *emitter) classOf(layout string) (*class, string) {
	home, name, qualified := strings.Cut(layout, ".")
	for _, p := range e.all {
		for _, c := range p.types {
			if qualified && p.path == e.importPath(home) && c.layout == name {
				return c, home + "." + c.variable
			}
			if !qualified && p == e.pkg && c.layout == layout {
				return c, c.variable
			}
		}
	}
	return nil, ""
}

func (e *emitter) importPath(name string) string {
	if name == e.name && name == "object" {
		return e.path
	}
	return e.imports[name]
}

// goLiteral translates a default to Go. A name stands for a constant of the package.
func goLiteral(python string) string {
	switch text := strings.TrimPrefix(python, "b"); {
	case python == "True" || python == "False":
		return strings.ToLower(python)
	case python == "sys.maxsize":
		return "int(^uint(0) >> 1)"
	case strings.HasPrefix(text, "'"):
		return `"` + strings.ReplaceAll(text[1:len(text)-1], `"`, `\"`) + `"`
	case strings.HasPrefix(text, `"`):
		return text
	}
	return python
}

func valueLiteral(python string) (string, error) {
	literal := goLiteral(python)
	_, intErr := strconv.ParseInt(literal, 0, 64)
	_, floatErr := strconv.ParseFloat(literal, 64)
	switch {
	case python == "None" || python == "True" || python == "False":
		return "object." + python, nil
	case python == "()":
		return "object.EmptyTuple.Value()", nil
	case literal[0] == '"' && python[0] == 'b':
		return "t.NewBytes(" + literal + ").Value()", nil
	case literal[0] == '"':
		return "t.NewStr(" + literal + ").Value()", nil
	case intErr == nil || python == "sys.maxsize":
		return "object.Int(" + literal + ")", nil
	case floatErr == nil:
		return "object.Float(" + literal + ")", nil
	}
	return "", fmt.Errorf("cannot make a Value of the default %s", python)
}

var boxers = map[string]string{
	"int": "object.Int(r)", "int64": "object.Int(r)", "int32": "object.Int(r)", "uint32": "object.Int(r)", "uint64": "t.NewUint(r)",
	"float64": "object.Float(r)", "complex128": "t.NewComplex(r)", "bool": "object.Bool(r)", "*big.Int": "t.NewInt(r)",
	"string": "t.NewStr(r).Value()", "[]byte": "t.BytesOf(r).Value()", valueType: "r",
}

func (e *emitter) writeResult(w *strings.Builder, fn *function, call string) error {
	results := fn.results
	fails := len(results) > 0 && results[len(results)-1] == "error"
	if fails {
		results = results[:len(results)-1]
	}
	switch {
	case len(results) == 0 && fails:
		fmt.Fprintf(w, "if err = %s; err != nil {\n%s\n}\nreturn object.None, nil\n", call, fail)
		return nil
	case len(results) == 0:
		fmt.Fprintf(w, "%s\nreturn object.None, nil\n", call)
		return nil
	}
	result := e.qualify(results[0])
	boxed := boxers[result]
	switch {
	case len(results) > 1 || boxed == "" && result[0] != '*':
		return fmt.Errorf("cannot return %s to Python", strings.Join(results, ", "))
	case boxed == "":
		boxed = "object.OrNone(r)"
	case fn.field && result == valueType:
		boxed = "r.OrNone()"
	}
	switch {
	case fails && result == valueType:
		fmt.Fprintf(w, "return %s\n", call)
	case fails:
		fmt.Fprintf(w, "r, err := %s\nif err != nil {\n%s\n}\nreturn %s, nil\n", call, fail, boxed)
	default:
		fmt.Fprintf(w, "r := %s\nreturn %s, nil\n", call, boxed)
	}
	return nil
}
