package scopes

import (
	"cmp"
	"slices"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/symtable"
)

// EarlyRead is a read of a name that some path reaches before any assignment, or
// after a del.
type EarlyRead struct {
	Name    string
	Line    int32
	Scope   string
	Outcome string // what happens then
}

// earlyReads returns those of one scope.
func (p *program) earlyReads(s *symtable.Scope, code *bc.Code, instrs []bc.Instr) (early []EarlyRead) {
	if s.Kind == symtable.Module && p.importAll {
		return nil
	}
	reads := newPaths(s, code, instrs).unboundReads()
	slices.SortFunc(reads, func(a, b use) int { return cmp.Compare(a.offset, b.offset) })
	for span := range code.Spans() {
		if len(reads) == 0 {
			break
		}
		for ; len(reads) > 0 && int(reads[0].offset) < span.End; reads = reads[1:] {
			name := s.Names.List[reads[0].symbol]
			if outcome := outcome(s, name); outcome != "" {
				early = append(early, EarlyRead{name, span.Line, p.describe(s), outcome})
			}
		}
	}
	return early
}

// outcome says what reading a name does before s has bound it, or "" if it is there from the start.
func outcome(s *symtable.Scope, name string) string {
	switch {
	case s.Kind == symtable.Class:
		return "the global is read"
	case s.Kind != symtable.Module:
		return "UnboundLocalError"
	case isBuiltin(name):
		return "the built-in is read"
	case isModuleName(name):
		return ""
	}
	return "NameError"
}

func compareReads(a, b EarlyRead) int {
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Scope, b.Scope))
}
