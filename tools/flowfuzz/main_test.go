package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/pitu/pitu/internal/cpython"
	"github.com/pitu/pitu/internal/flowgen"
)

func TestProgramsRunAlikeFromSourceAndBytecode(t *testing.T) {
	py := cpython.Require(t, "3.13")
	var functions []flowgen.Function
	for number := range 100 {
		functions = append(functions, flowgen.Generate(1, number, 13))
	}
	f := fuzzer{pitu: py.Exe, dir: t.TempDir(), fromSource: true}
	want, got, err := f.runBoth(py, "flow.py", flowgen.Program(functions), len(functions))
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(want, got) {
		t.Error("paths differ between two runs of CPython")
	}
	all := strings.Join(want, "\n")
	for _, step := range []string{"returned(", "raised(", "close", "awaits(", "exit", "Thrown", "<Red"} {
		if !strings.Contains(all, step) {
			t.Errorf("no path has %q", step)
		}
	}
	for _, mistake := range []string{crashed, "NameError", "TypeError", "AttributeError"} {
		if strings.Contains(all, mistake) {
			t.Errorf("a path has %q", mistake)
		}
	}
}
