package main

import (
	"reflect"
	"slices"

	"github.com/pitu/pitu/internal/syntax"
)

// stripTypes takes annotations out of a block, and the statements that only serve
// them: "from __future__ import annotations", "from typing import Any", and those
// that set or test TYPE_CHECKING.
func stripTypes(body []syntax.Stmt) (kept []syntax.Stmt) {
	for _, stmt := range body {
		switch s := stmt.(type) {
		case *syntax.If:
			if isTypeChecking(s.Test) {
				kept = append(kept, stripTypes(s.Orelse)...)
				continue
			}
		case *syntax.Assign:
			if isTypeChecking(s.Targets[0]) {
				continue
			}
		case *syntax.ImportFrom:
			if s.Module == "__future__" || s.Module == "typing" && len(s.Names) == 1 && s.Names[0].Name == "Any" {
				continue
			}
		case *syntax.AnnAssign:
			if s.Value == nil {
				continue
			}
			stmt = &syntax.Assign{Pos: s.Pos, Targets: []syntax.Expr{s.Target}, Value: s.Value}
		case *syntax.ClassDef:
			// The module's __file__ is the Lib's, where inspect would find another class at this line.
			firstLine := &syntax.Name{Pos: s.Pos, ID: "__firstlineno__", Ctx: syntax.Del}
			s.Body = append(s.Body, &syntax.Delete{Pos: s.Pos, Targets: []syntax.Expr{firstLine}})
		case *syntax.FunctionDef:
			s.Returns = nil
			for _, arg := range slices.Concat(s.Args.PosOnly, s.Args.Args, s.Args.KwOnly, []*syntax.Arg{s.Args.Vararg, s.Args.Kwarg}) {
				if arg != nil {
					arg.Annotation = nil
				}
			}
		}
		stripBlocks(reflect.ValueOf(stmt).Elem())
		kept = append(kept, stmt)
	}
	return kept
}

func isTypeChecking(e syntax.Expr) bool {
	name, ok := e.(*syntax.Name)
	return ok && name.ID == "TYPE_CHECKING"
}

// stripBlocks strips the blocks of a statement, and of its handlers and cases.
func stripBlocks(node reflect.Value) {
	for i := range node.NumField() {
		switch field := node.Field(i); block := field.Interface().(type) {
		case []syntax.Stmt:
			kept := stripTypes(block)
			if len(kept) == 0 && len(block) > 0 {
				kept = []syntax.Stmt{&syntax.Pass{Pos: node.FieldByName("Pos").Interface().(syntax.Pos)}}
			}
			field.Set(reflect.ValueOf(kept))
		case []*syntax.ExceptHandler, []*syntax.MatchCase:
			for j := range field.Len() {
				stripBlocks(field.Index(j).Elem())
			}
		}
	}
}
