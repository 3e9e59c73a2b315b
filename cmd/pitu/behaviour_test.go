package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/pitu/pitu/internal/behaviour"
	"github.com/pitu/pitu/internal/cpython"
)

// asPitu makes the test binary the command under any name, as what "pitu build" writes must be.
const asPitu = "PITU_TEST_AS_COMMAND"

// TestMain puts the test binary on PATH as "pitu", which saves a second link.
func TestMain(m *testing.M) {
	if os.Getenv(asPitu) != "" {
		main()
	}
	testscript.Main(m, map[string]func(){"pitu": main})
}

// TestBehaviour holds each program in the repository's testdata folder to the
// output that CPython gave. Each runs again with the JIT at its lowest
// threshold. Only those under lib/ may use CPython's Lib.
func TestBehaviour(t *testing.T) {
	root := filepath.Join("..", "..", "testdata")
	programs, err := behaviour.Programs(root)
	if err != nil {
		t.Fatal(err)
	}
	pitu, err := exec.LookPath("pitu")
	if err != nil {
		t.Fatal(err)
	}
	for _, program := range programs {
		name := filepath.ToSlash(strings.TrimSuffix(program[len(root)+1:], ".py"))
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			lib := "off"
			if strings.HasPrefix(name, "lib/") {
				lib = cpython.Require(t, "3.13").Lib
			}
			want, err := os.ReadFile(behaviour.OutFile(program))
			if err != nil {
				t.Fatal(err)
			}
			for _, mode := range []string{"PITU_JIT=", "PITU_JIT=eager"} {
				got, err := behaviour.Run(pitu, program, "PITU_LIB="+lib, mode)
				if err != nil {
					t.Error(mode, err)
				}
				if changes := diff.Diff("CPython", want, mode, got); changes != nil {
					t.Errorf("%s", changes)
				}
			}
		})
	}
}

// TestCommandLine runs the scripts in testdata with PITU_LIB=off. In a script,
// the command "uselib" turns CPython's Lib on, or skips if there is none.
func TestCommandLine(t *testing.T) {
	cache, _ := exec.Command("go", "env", "GOCACHE").Output() // without Go, no script needs it
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PITU_LIB", "off")
			env.Setenv("GOCACHE", strings.TrimSpace(string(cache))) // "go tool pprof" is built on first use
			env.Values["test"] = env.T()
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"uselib": func(ts *testscript.TestScript, _ bool, _ []string) {
				ts.Setenv("PITU_LIB", cpython.Require(ts.Value("test").(testing.TB), "3.13").Lib)
			},
		},
	})
}
