package main

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// member is one entry of a table of Natives.
type member struct {
	fields    []string // of its Go literal
	hasSetter bool
	hasGetter bool
}

func (m *member) set(format string, args ...any) {
	m.fields = append(m.fields, fmt.Sprintf(format, args...))
}

// emitter writes the generated file of one package. It always writes "object."
// and takes that out at the end if this is the object package.
type emitter struct {
	*pkg
	all      []*pkg
	slots    map[string]string
	wrappers strings.Builder
	written  map[string]string // the name of each wrapper, by its text
}

var flagNames = map[string]string{
	"weak": "Weak", "dict": "Dict", "sequence": "Sequence", "mapping": "Mapping", "subclass": "Subclass",
	"matchself": "MatchSelf", "concat": "Concat", "keyed": "Keyed", "pours": "Pours", "solid": "Solid", "new": "New", "blank": "Blank", "unhashable": "Unhashable", "generic": "Generic",
}

func (c *class) short() string { return c.name[strings.LastIndexByte(c.name, '.')+1:] }

// data names the variable that holds the Type itself, whose address is a constant.
func (c *class) data() string { return strings.ToLower(c.variable[:1]) + c.variable[1:] + "Data" }

func (e *emitter) file() (string, error) {
	e.written = map[string]string{}
	for _, d := range e.defs {
		if err := e.addDef(d); err != nil {
			return "", fmt.Errorf("%s: %w", d.fn.where, err)
		}
	}
	var tables, links strings.Builder
	linked := map[*class]bool{}
	for _, c := range e.types {
		if err := e.classTable(&tables, c); err != nil {
			return "", fmt.Errorf("%s: type %s: %w", e.dir, c.name, err)
		}
		e.link(&links, c, linked)
	}
	for _, m := range e.modules {
		fmt.Fprintf(&tables, "// %s is the module %s.\nvar %[1]s = &object.ModuleDef{Name: %[2]q, Doc: %q}\n\n", m.variable, m.name, m.doc)
		funcs := "funcsOf" + m.variable
		writeMembers(&tables, funcs, m.members)
		fmt.Fprintf(&links, "%s.Funcs, %[1]s.Init = %s[:], %s\n", m.variable, funcs, cmp.Or(m.init, "nil"))
	}
	body := fmt.Sprintf("%s\nfunc init() {\n%s}\n\n%s", &tables, &links, &e.wrappers)
	return e.withImports(body), nil
}

var quoted = regexp.MustCompile(`"(?:[^"\\\n]|\\.)*"|//.*|\bobject\.`)

func (e *emitter) withImports(body string) string {
	e.imports["unsafe"], e.imports["object"] = "unsafe", modulePath+"/internal/object"
	if e.name == "object" {
		body = quoted.ReplaceAllStringFunc(body, func(s string) string { return strings.TrimPrefix(s, "object.") })
	}
	code := quoted.ReplaceAllStringFunc(body, func(s string) string {
		if s == "object." {
			return s
		}
		return ""
	})
	var imports strings.Builder
	for _, name := range slices.Sorted(maps.Keys(e.imports)) {
		if regexp.MustCompile(`[^\w.]` + name + `\.[A-Z]`).MatchString(code) {
			fmt.Fprintf(&imports, "%s %q\n", name, e.imports[name])
		}
	}
	return fmt.Sprintf("%spackage %s\n\nimport (\n%s)\n\n%s", header, e.name, &imports, body)
}

func (e *emitter) classTable(w *strings.Builder, c *class) error {
	fields := fmt.Sprintf("Name: %q, Doc: %q", c.name, c.doc)
	var flags []string
	for _, flag := range c.flags {
		e.addFlagMember(c, flag)
		if name, ok := flagNames[flag]; ok {
			flags = append(flags, "object.Flag"+name)
		} else if flag != "iterator" {
			return fmt.Errorf("unknown flag %q", flag)
		}
	}
	if flags != nil {
		fields += ", Flags: " + strings.Join(flags, " | ")
	}
	if c.layout != "" {
		fields += fmt.Sprintf(", Layout: object.LayoutOf[%s]{}", c.layout)
	}
	if e.hasAttrs[c.layout] {
		fields += fmt.Sprintf(", AttrsOffset: unsafe.Offsetof(%s{}.Attrs)", c.layout)
	}
	fmt.Fprintf(w, "// %s is the type %s.\nvar %[1]s = &%[3]s\n\nvar %[3]s = object.Type{%s}\n\n", c.variable, c.name, c.data(), fields)
	if len(c.members) == 0 {
		return nil
	}
	names := writeMembers(w, "membersOf"+c.variable, c.members)
	fmt.Fprintf(w, "var slotsOf%s = object.Slots{\n", c.variable)
	for i, name := range names {
		if m := c.members[name]; m.hasSetter && !m.hasGetter {
			return fmt.Errorf("%s can be set but not read", name)
		}
		if slot := e.slots[name]; slot != "" && (name != "__hash__" || !slices.Contains(c.flags, "unhashable")) {
			fmt.Fprintf(w, "object.%s: &membersOf%s[%d].Header,\n", slot, c.variable, i)
		}
	}
	w.WriteString("}\n\n")
	return nil
}

// addFlagMember adds the member that a flag stands for, if there is one.
func (e *emitter) addFlagMember(c *class, flag string) {
	switch flag {
	case "new":
		e.newMember(c, "__new__", "New").set("VarArgs: true, VarKeywords: true, Fn: object.NewZeroed")
	case "unhashable":
		e.newMember(c, "__hash__", "Const").set("F0: object.ConstNone")
	case "generic":
		e.newMember(c, "__class_getitem__", "Class").set(`PosOnly: 1, Positional: 1, Required: 1, Params: []string{"item"}, F2: object.ClassGetItem`)
	case "iterator":
		e.newMember(c, "__iter__", "Method").set("F1: object.IterSelf")
	}
}

func (e *emitter) newMember(c *class, name, kind string) *member {
	shape := "Method"
	switch {
	case kind == "Class":
		shape = "ClassMethod"
	case kind == "GetSet":
		shape = "GetSet"
	case kind == "Method" && e.slots[name] != "":
		shape = "Wrapper"
	}
	address := "object." + shape + "DescriptorShape()"
	m := new(member)
	m.set("Header: object.Header{Shape: %s}, Kind: object.Native%s, Owner: &%s, Name: %q", address, kind, c.data(), name)
	c.members[name] = m
	return m
}

func writeMembers(w *strings.Builder, variable string, members map[string]*member) []string {
	names := slices.Sorted(maps.Keys(members))
	fmt.Fprintf(w, "var %s = [...]object.Native{\n", variable)
	for _, name := range names {
		fmt.Fprintf(w, "{%s},\n", strings.Join(members[name].fields, ", "))
	}
	w.WriteString("}\n\n")
	return names
}

// link writes the call that completes c, after that of its base.
func (e *emitter) link(w *strings.Builder, c *class, linked map[*class]bool) {
	if linked[c] {
		return
	}
	linked[c] = true
	base := cmp.Or(c.base, "object.ObjectType")
	if c.name == "object" {
		base = "nil"
	}
	for _, other := range e.types {
		if base == other.variable || e.name == "object" && base == "object."+other.variable {
			e.link(w, other, linked)
		}
	}
	tables := "nil, nil"
	if len(c.members) > 0 {
		tables = fmt.Sprintf("membersOf%s[:], &slotsOf%[1]s", c.variable)
	}
	fmt.Fprintf(w, "object.Link(&%s, %s, object.%s, %s)\n", c.data(), base, cmp.Or(c.kind, "KindOther"), tables)
}

// addDef puts a directive's function in the table of its owner.
func (e *emitter) addDef(d *def) error {
	for _, c := range e.types {
		if d.owner == c.short() || d.owner == c.name || d.owner == c.variable {
			return e.addMethod(c, d)
		}
	}
	for _, m := range e.modules {
		if d.owner != m.name && (d.owner != "" || len(e.modules) > 1) {
			continue
		}
		if d.verb != "def" || m.members[d.name] != nil {
			return fmt.Errorf("%s is defined twice, or not with //py:def", d.name)
		}
		entry := new(member)
		m.members[d.name] = entry
		entry.set("Name: %q, Module: %q", d.name, m.name)
		return e.addCallable(entry, d, "$module", false)
	}
	return fmt.Errorf("no type or module %q in this package", d.owner)
}

func (e *emitter) addMethod(c *class, d *def) error {
	m := c.members[d.name]
	if d.verb == "get" || d.verb == "set" || d.verb == "field" {
		if m == nil {
			m = e.newMember(c, d.name, "GetSet")
		}
		return e.addAccessor(m, d)
	}
	if m != nil {
		return fmt.Errorf("%s.%s is defined twice", c.name, d.name)
	}
	switch {
	case d.verb == "const":
		name, err := e.wrapper(d, signature{}, false, 0)
		e.newMember(c, d.name, "Const").set("F0: %s", name)
		return err
	case d.verb == "staticdef":
		return e.addCallable(e.newMember(c, d.name, "Static"), d, "", false)
	case d.verb == "classdef":
		return e.addCallable(e.newMember(c, d.name, "Class"), d, "$type", true)
	case d.name == "__new__":
		return e.addCallable(e.newMember(c, d.name, "New"), d, "$type", true)
	}
	return e.addCallable(e.newMember(c, d.name, "Method"), d, "$self", true)
}
