// Package sre matches Python's regular expressions by backtracking.
//
// [Translate] turns a pattern into code words, in the format that programs may also
// hand to _sre.compile. Those are parsed into a tree, which checks them, and the
// tree is emitted as instructions of our own. The speed comes from one analysis: for every point in the pattern,
// which bytes can come next if the rest is to match. It picks a branch without
// trying the others, spares most loops a backtracking record, and lets a search
// skip hopeless starts.
//
// Text is matched in place as [wtf8], and all positions are byte offsets.
package sre

import "errors"

// Facts about the code words, which module re reads from _sre.
const (
	Magic     = 20230612  // the version of their format
	MaxRepeat = 1<<32 - 1 // a count that stands for "no limit"
	MaxGroups = 1<<30 - 1
)

// maxNesting is far above what module re's recursive parser reaches at the usual recursion limit.
const maxNesting = 10_000

// The errors of [Compile].
var (
	ErrInvalid = errors.New("invalid SRE code")
	ErrTooDeep = errors.New("regular expression is nested too deeply")
)

// Program is a compiled pattern. It never changes, so matchers may share it.
type Program struct {
	insts     []inst
	text      bool
	groups    int
	registers int

	// What a search can tell without running the instructions.
	minWidth int
	anchored bool      // only offset 0 can match
	prefix   string    // every match starts with this
	required string    // every match holds this
	starts   [256]bool // the bytes at which a match may start
}

// Compile translates the code of a pattern with that many groups, for matching
// either text or bytes. The code may be hostile.
func Compile(code []uint32, groups int, text bool) (*Program, error) {
	if groups < 0 || groups > MaxGroups {
		return nil, ErrInvalid
	}
	p := parser{groups: groups, text: text, classes: map[string]*class{}}
	body := p.pattern(code)
	if p.err != nil {
		return nil, p.err
	}
	// The whole match is group 0, and one spare pair of marks is tolerated.
	prog := &Program{text: text, groups: groups, registers: 2*groups + 4, minWidth: p.minWidth}
	e := emitter{Program: prog, readsMarks: p.readsMarks}
	e.pattern(body)
	return prog, nil
}
