package fuzz

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/pitu/pitu"
	"github.com/pitu/pitu/internal/cpython"
)

var limits = pitu.Limits{Steps: 1_000_000, Memory: 32 << 20}

// patience is far longer than limits.Steps takes.
const patience = 30 * time.Second

func checkEnding(t *testing.T, err error) {
	t.Helper()
	if fault, ok := errors.AsType[*pitu.PanicError](err); ok {
		t.Fatalf("%v\n%s", fault, fault.Stack)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		t.Fatal("the step limit did not end it")
	}
}

var programs = []struct{ version, file string }{
	{"3.6", "classic.py"},
	{"3.7", "classic.py"},
	{"3.8", "classic.py"},
	{"3.9", "classic.py"},
	{"3.10", "classic.py"},
	{"3.11", "classic.py"},
	{"3.12", "classic.py"},
	{"3.13", "classic.py"},
	{"3.12", "recent.py"},
	{"3.13", "recent.py"},
}

// FuzzBytecode runs a real .pyc with some of its bytes changed. Each three bytes
// of the input are a place and a value, so most results still unmarshal.
func FuzzBytecode(f *testing.F) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range uint8(len(programs)) {
		f.Add(i, false, []byte{})
		for range 20 {
			f.Add(i, random.IntN(4) == 0, []byte{byte(random.Int()), byte(random.Int()), byte(random.Int())})
		}
	}
	compiled := make([][]byte, len(programs))
	f.Fuzz(func(t *testing.T, choice uint8, watched bool, changes []byte) {
		i := int(choice) % len(programs)
		if compiled[i] == nil {
			compiled[i] = compileWith(t, programs[i].version, programs[i].file)
		}
		pyc := slices.Clone(compiled[i])
		for c := changes; len(c) >= 3; c = c[3:] {
			pyc[(int(c[0])<<8|int(c[1]))%len(pyc)] = c[2]
		}
		err := run(t, pyc, watched)
		if checkEnding(t, err); err != nil && len(changes) < 3 {
			t.Fatal("unchanged, it fails: ", err)
		}
	})
}

func compileWith(t *testing.T, version, file string) []byte {
	target := filepath.Join(t.TempDir(), "program.pyc")
	if err := cpython.Require(t, version).Compile(filepath.Join("testdata", file), target); err != nil {
		t.Fatal(err)
	}
	pyc, err := os.ReadFile(target)
	if err != nil {
		t.Fatal(err)
	}
	return pyc
}

func run(t *testing.T, pyc []byte, watched bool) error {
	program, err := pitu.Compile("program.pyc", pyc)
	if err != nil {
		return err
	}
	options := pitu.Options{Limits: limits}
	if watched {
		options.Limits.Steps /= 20 // a step may be a long loop's turn, and each instruction is now an event
		options.Observer = func(context.Context, *pitu.Event) error { return nil }
	}
	py, err := pitu.New(options)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	_, err = py.Exec(ctx, program)
	checkEnding(t, py.Close())
	return err
}
