package sre

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"flag"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/pitu/pitu/internal/cpython"
	"github.com/pitu/pitu/internal/wtf8"
)

var (
	seed     = flag.String("seed", "1", "seed of the random patterns")
	patterns = flag.String("patterns", "1000", "how many random patterns to compare with CPython")
)

var errSpent = errors.New("budget spent")

// A budget is a Host that allows so many steps, and bytes of stack.
type budget struct{ steps, memory int }

func (b *budget) Step(n int) error {
	if b.steps -= n; b.steps < 0 {
		return errSpent
	}
	return nil
}

func (b *budget) Reserve(count, size int) error {
	if count*size > b.memory {
		return errSpent
	}
	return nil
}

// find returns the spans and last group of the first match, or in a search of all.
func find(m *Matcher, mode Mode, pos int) (out []int, err error) {
	for advance := false; ; {
		if found, err := m.Find(mode, pos, advance); !found {
			return out, err
		}
		spans := m.Spans()
		if out = append(append(out, spans...), m.LastGroup()); mode != Search {
			return out, nil
		}
		pos, advance = spans[1], spans[0] == spans[1]
	}
}

func TestAgreesWithCPython(t *testing.T) {
	out, err := exec.Command(cpython.Require(t, "3.13").Exe, "testdata/cases.py", *seed, *patterns).Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(out) {
		var c struct {
			Source string
			Hex    string
			Flags  int
			Code   []uint32
			Groups int
			Text   bool
			Trials []struct {
				Subject          string
				Start            int
				Match, Full, All []int
			}
		}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		source, _ := hex.DecodeString(c.Hex)
		own, err := Translate(&budget{1 << 30, 1 << 30}, string(source), c.Text, c.Flags)
		if err != nil {
			t.Fatalf("%s: %v", c.Source, err)
		}
		for i, trial := range slices.Concat(c.Trials, c.Trials) {
			prog, err := Compile([][]uint32{c.Code, own.Code}[i/len(c.Trials)], c.Groups, c.Text)
			if err != nil {
				t.Fatalf("%s: %v", c.Source, err)
			}
			m := prog.NewMatcher()
			subject, _ := hex.DecodeString(trial.Subject)
			m.Reset(&budget{1 << 30, 1 << 30}, string(subject), wtf8.IsASCII(string(subject)))
			for mode, want := range [][]int{Search: trial.All, Match: trial.Match, FullMatch: trial.Full} {
				if got, err := find(m, Mode(mode), trial.Start); err != nil || !slices.Equal(got, want) {
					t.Errorf("%s on %q from %d, mode %d: got %v, %v, want %v", c.Source, subject, trial.Start, mode, got, err, want)
				}
			}
		}
	}
}

// nestedLoops is (?:a*)*[bc], which takes exponential time on a run of a's.
var nestedLoops = []uint32{
	codeRepeat, 10, 0, MaxRepeat, codeRepeatOne, 6, 0, MaxRepeat, codeLiteral, 'a', codeSuccess, codeMaxUntil,
	codeIn, 5, codeRange, 'b', 'c', codeFailure, codeSuccess,
}

// groupLoop is (a)*, which keeps a record of each round.
var groupLoop = []uint32{codeRepeat, 9, 0, MaxRepeat, codeMark, 0, codeLiteral, 'a', codeMark, 1, codeMaxUntil, codeSuccess}

func TestHostStopsRunawayMatch(t *testing.T) {
	for name, c := range map[string]struct {
		code []uint32
		budget
	}{"time": {nestedLoops, budget{1e5, 1 << 30}}, "memory": {groupLoop, budget{1 << 30, 1e5}}} {
		prog, err := Compile(c.code, 1, true)
		if err != nil {
			t.Fatal(err)
		}
		m := prog.NewMatcher()
		m.Reset(&c.budget, strings.Repeat("a", 1e5), true)
		if _, err := m.Find(Match, 0, false); err != errSpent {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestRefusesDeepNesting(t *testing.T) {
	const depth = maxNesting + 1
	var code []uint32
	for i := range uint32(depth) {
		code = append(code, codeAtomicGroup, 3*(depth-i)-1)
	}
	code = append(code, slices.Repeat([]uint32{codeSuccess}, depth+1)...)
	if _, err := Compile(code, 0, true); err != ErrTooDeep {
		t.Errorf("got %v", err)
	}
}

// FuzzCode checks that any code is refused or runs, and finds only whole characters.
func FuzzCode(f *testing.F) {
	for _, code := range [][]uint32{nestedLoops, groupLoop, {
		codeGroupRefExists, 0, 5, codeAny, codeJump, 3, codeGroupRefUniIgnore, 0, codeAssertNot, 4, 1, codeAnyAll, codeSuccess,
		codeBranch, 5, codeAt, atUniBoundary, codeJump, 5, 3, codeJump, 2, codeFailure, codeSuccess,
	}} {
		var short []byte
		for _, word := range code {
			short = append(short, byte(word))
		}
		f.Add(short, "aaébc", true)
	}
	f.Fuzz(func(t *testing.T, short []byte, subject string, text bool) {
		code := make([]uint32, len(short))
		for i, b := range short {
			code[i] = uint32(int8(b))
		}
		prog, err := Compile(code, 2, text)
		if err != nil || text && !wtf8.Valid(subject) {
			return
		}
		m := prog.NewMatcher()
		m.Reset(&budget{1e4, 1e6}, subject, false)
		found, _ := m.Find(Search, 0, false)
		for _, offset := range m.Spans() {
			if found && offset >= 0 && (offset > len(subject) || text && !wtf8.Valid(subject[:offset])) {
				t.Errorf("spans %v in %q", m.Spans(), subject)
			}
		}
	})
}

// FuzzTranslate checks that a pattern is refused or gives code that compiles and runs.
func FuzzTranslate(f *testing.F) {
	for _, seed := range []string{`(?i)(?P<a>[^\d-]+?)\b(?(a)x|y){2,}+`, `(?x) a # b`, `(?<=\x41|\N{DIGIT ONE})(?s-i:.)\1`, `\g<1>\07`} {
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, source string, text bool) {
		if text && !wtf8.Valid(source) {
			return
		}
		if literals, groups, err := ParseTemplate(source, text, 2, func(string) int { return 0 }); err == nil && len(literals) != len(groups)+1 {
			t.Errorf("template has %d literals and %d groups", len(literals), len(groups))
		}
		own, err := Translate(&budget{1e5, 1e7}, source, text, 0)
		if err != nil {
			return
		}
		prog, err := Compile(own.Code, len(own.Names)-1, text)
		if err != nil {
			t.Fatal(err)
		}
		m := prog.NewMatcher()
		m.Reset(&budget{1e4, 1e6}, source, false)
		if _, err := m.Find(Search, 0, false); err != nil && err != errSpent {
			t.Error(err)
		}
	})
}
