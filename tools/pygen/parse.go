package main

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// pkg is what the directives of one Go package declare.
type pkg struct {
	dir, path, name string
	types           []*class
	modules         []*module
	defs            []*def
	imports         map[string]string // path by name
	hasAttrs        map[string]bool   // the structs with an Attrs field
}

type class struct {
	variable, name, doc string
	layout, base, kind  string
	flags               []string
	members             map[string]*member
}

type module struct {
	variable, name, doc, init string
	members                   map[string]*member
}

// def is one directive on a function, for one owner.
type def struct {
	verb, owner, name, signature string
	fn                           *function
}

// function is a Go function or, for a "field" directive, a struct field.
type function struct {
	where, name, doc string
	receiver         string   // its type, or ""
	params, results  []string // their types
	field            bool
}

func parsePackage(dir string) (*pkg, error) {
	names, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	var p *pkg
	files := token.NewFileSet()
	for _, name := range names {
		if strings.HasSuffix(name, "_gen.go") || strings.HasSuffix(name, "_test.go") {
			continue
		}
		source, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		if !bytes.Contains(source, []byte("//py:")) && !bytes.Contains(source, []byte("\tAttrs ")) {
			continue
		}
		file, err := parser.ParseFile(files, name, source, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		if p == nil {
			p = &pkg{dir: dir, name: file.Name.Name, imports: map[string]string{}, hasAttrs: map[string]bool{}}
		}
		if err := p.addFile(files, file); err != nil {
			return nil, err
		}
	}
	if p == nil || len(p.types)+len(p.modules) == 0 {
		return nil, nil
	}
	return p, nil
}

func (p *pkg) addFile(files *token.FileSet, file *ast.File) error {
	for _, spec := range file.Imports {
		path := strings.Trim(spec.Path.Value, `"`)
		if spec.Name != nil {
			p.imports[spec.Name.Name] = path
		} else {
			p.imports[path[strings.LastIndexByte(path, '/')+1:]] = path
		}
	}
	subjects := map[*ast.CommentGroup]*function{}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			fn := &function{name: decl.Name.Name, params: fieldTypes(decl.Type.Params), results: fieldTypes(decl.Type.Results)}
			if decl.Recv != nil {
				fn.receiver = fieldTypes(decl.Recv)[0]
			}
			subjects[decl.Doc] = fn
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if spec, ok := spec.(*ast.TypeSpec); ok {
					subjects[decl.Doc] = &function{name: spec.Name.Name}
					p.addFields(spec, subjects)
				}
			}
		}
	}
	for _, group := range file.Comments {
		subject := subjects[group]
		if subject == nil {
			subject = new(function)
		}
		subject.where, subject.doc = files.Position(group.Pos()).String(), docstring(group.Text(), subject.name)
		for _, comment := range group.List {
			if text, ok := strings.CutPrefix(comment.Text, "//py:"); ok {
				if err := p.addDirective(text, subject); err != nil {
					return fmt.Errorf("%s: %w", subject.where, err)
				}
			}
		}
	}
	return nil
}

func (p *pkg) addFields(spec *ast.TypeSpec, subjects map[*ast.CommentGroup]*function) {
	structure, ok := spec.Type.(*ast.StructType)
	if !ok {
		return
	}
	for _, field := range structure.Fields.List {
		if len(field.Names) == 0 {
			continue
		}
		name := field.Names[0].Name
		if name == "Attrs" {
			p.hasAttrs[spec.Name.Name] = true
		}
		fn := &function{name: name, receiver: "*" + spec.Name.Name, results: []string{types.ExprString(field.Type)}, field: true}
		subjects[field.Doc], subjects[field.Comment] = fn, fn
	}
}

func fieldTypes(list *ast.FieldList) (all []string) {
	if list == nil {
		return nil
	}
	for _, field := range list.List {
		all = append(all, slices.Repeat([]string{types.ExprString(field.Type)}, max(len(field.Names), 1))...)
	}
	return all
}

// docstring turns "name does this" into "Does this".
func docstring(comment, name string) string {
	doc, _, _ := strings.Cut(strings.TrimSpace(comment), "\n\n")
	if rest, ok := strings.CutPrefix(doc, name+" "); ok && name != "" {
		rest = strings.TrimPrefix(rest, "is ")
		return string(unicode.ToUpper(rune(rest[0]))) + rest[1:]
	}
	return doc
}

func (p *pkg) addDirective(text string, subject *function) error {
	verb, rest, _ := strings.Cut(text, " ")
	words := strings.Fields(rest)
	switch verb {
	case "type", "module":
		if len(words) < 2 {
			return fmt.Errorf("want //py:%s VARIABLE NAME", verb)
		}
		if verb == "type" {
			p.addClass(words, subject)
			return nil
		}
		p.modules = append(p.modules, &module{words[0], words[1], subject.doc, subject.name, map[string]*member{}})
	case "def", "classdef", "staticdef", "get", "set", "const", "field":
		if subject.name == "" {
			return fmt.Errorf("//py:%s must stand on a function or a field", verb)
		}
		target, signature, _ := strings.Cut(strings.TrimSpace(rest), "(")
		dot := strings.LastIndexByte(target, '.')
		for owner := range strings.SplitSeq(target[:max(dot, 0)], ",") {
			p.defs = append(p.defs, &def{verb, owner, target[dot+1:], strings.TrimSuffix(signature, ")"), subject})
		}
	default:
		return fmt.Errorf("unknown directive //py:%s", verb)
	}
	return nil
}

func (p *pkg) addClass(words []string, subject *function) {
	c := &class{variable: words[0], name: words[1], doc: subject.doc, layout: subject.name, members: map[string]*member{}}
	for _, word := range words[2:] {
		switch key, value, _ := strings.Cut(word, "="); key {
		case "base":
			c.base = value
		case "layout":
			c.layout = value
		case "kind":
			c.kind = value
		default:
			c.flags = append(c.flags, word)
		}
	}
	p.types = append(p.types, c)
}

// slotConstants reads the Go constant of each special method's slot.
func slotConstants(file string) (map[string]string, error) {
	source, err := os.ReadFile(file)
	slots := map[string]string{}
	for _, m := range regexp.MustCompile(`(Slot\w+):\s+Name\("(\w+)"\)`).FindAllSubmatch(source, -1) {
		slots[string(m[2])] = string(m[1])
	}
	return slots, err
}

// param is one parameter of a Python signature.
type param struct{ name, fallback string }

type signature struct {
	params               []param // without *args and **kwargs
	posOnly, positional  int
	varArgs, varKeywords bool
}

func parseSignature(text string) signature {
	s := signature{positional: -1}
	for _, item := range regexp.MustCompile(`(?:[^,'"\s]|'[^']*'|"[^"]*")+`).FindAllString(text, -1) {
		switch {
		case item == "/":
			s.posOnly = len(s.params)
		case strings.HasPrefix(item, "**"):
			s.varKeywords = true
		case item[0] == '*':
			s.positional, s.varArgs = len(s.params), item != "*"
		default:
			name, fallback, _ := strings.Cut(item, "=")
			s.params = append(s.params, param{name, fallback})
		}
	}
	if s.positional < 0 {
		s.positional = len(s.params)
	}
	return s
}
