// Flowfuzz checks that pitu follows the control flow of each version's bytecode.
// It generates functions of nested loops, try and with that log the path they
// take, has a real CPython compile and run them, and runs the same .pyc on pitu.
//
//	go run ./tools/flowfuzz [flags] [VERSION...]
//
// The default is every version from 3.6 to 3.13. For each, it prints the smallest
// function whose paths differ.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pitu/pitu/internal/cpython"
	"github.com/pitu/pitu/internal/flowgen"
	"github.com/pitu/pitu/tools/internal/project"
)

const (
	batchSize  = 500         // functions in one program
	timeLimit  = time.Minute // for one program, which needs under a second
	maxCrashes = 10          // in one program, after which the rest of it is given up
	crashed    = "crashed: " // starts what stands for the paths of a function that ended its process
)

// A fuzzer holds the settings of a run.
type fuzzer struct {
	pitu, dir  string
	seed       uint64
	count      int
	fromSource bool
}

// A difference is a function and the paths that it took in CPython and in pitu.
type difference struct {
	number            int
	source, want, got string
}

func main() {
	log.SetFlags(0)
	if err := fuzz(); err != nil {
		log.Fatal("flowfuzz: ", err)
	}
}

func fuzz() error {
	var f fuzzer
	findPitu := project.PituFlag()
	flag.Uint64Var(&f.seed, "seed", 1, "the seed")
	flag.IntVar(&f.count, "n", 1000, "functions for each version")
	flag.BoolVar(&f.fromSource, "source", false, "give pitu the source, which tries its compiler too (use with 3.13)")
	flag.StringVar(&f.dir, "keep", "", "keep the programs in this existing `folder`")
	flag.Parse()
	versions := flag.Args()
	if len(versions) == 0 {
		versions = strings.Fields("3.6 3.7 3.8 3.9 3.10 3.11 3.12 3.13")
	}
	var err error
	if f.pitu, err = findPitu(); err != nil {
		return err
	}
	if f.dir == "" {
		if f.dir, err = os.MkdirTemp("", "flowfuzz"); err != nil {
			return err
		}
		defer os.RemoveAll(f.dir)
	}
	var failures error
	for _, version := range versions {
		failures = errors.Join(failures, f.tryVersion(version))
	}
	return failures
}

func (f fuzzer) tryVersion(version string) error {
	var minor int
	if _, err := fmt.Sscanf(version, "3.%d", &minor); err != nil {
		return fmt.Errorf("%q is not a version such as 3.7", version)
	}
	py, err := cpython.Find(version)
	if err != nil {
		return err
	}
	var differences []difference
	compared := 0
	for first := 0; first < f.count; first += batchSize {
		functions := make([]flowgen.Function, min(batchSize, f.count-first))
		for i := range functions {
			functions[i] = flowgen.Generate(f.seed, first+i, minor)
		}
		want, got, err := f.runBoth(py, fmt.Sprintf("flow_3_%d_%d.py", minor, first), flowgen.Program(functions), len(functions))
		if err != nil {
			return err
		}
		for i, function := range functions {
			if strings.HasPrefix(want[i], crashed) {
				continue // a fault of that CPython, so there is nothing to agree with
			}
			compared++
			if got[i] != want[i] {
				differences = append(differences, difference{first + i, function.Source, want[i], got[i]})
			}
		}
	}
	fmt.Printf("%s: %d of %d functions agree", version, compared-len(differences), compared)
	if compared < f.count {
		fmt.Printf("; CPython itself crashed on %d more", f.count-compared)
	}
	fmt.Println()
	if len(differences) > 0 {
		slices.MinFunc(differences, func(a, b difference) int { return a.size() - b.size() }).print()
	}
	if len(differences) > 0 || compared == 0 {
		return fmt.Errorf("%s does not agree", version)
	}
	return nil
}

// runBoth returns the paths of each of a program's functions in CPython and in pitu.
func (f fuzzer) runBoth(py cpython.Python, name, text string, functions int) (want, got []string, err error) {
	source := filepath.Join(f.dir, name)
	pyc := source + "c"
	if err := os.WriteFile(source, []byte(text), 0o666); err != nil {
		return nil, nil, err
	}
	if err := py.Compile(source, pyc); err != nil {
		return nil, nil, err
	}
	subject := pyc
	if f.fromSource {
		subject = source
	}
	return paths(py.Exe, pyc, functions), paths(f.pitu, subject, functions), nil
}

// paths runs a program, starting it again after each function that kills it.
func paths(python, file string, functions int) []string {
	var lines []string
	for crashes := 0; len(lines) < functions; crashes++ {
		if crashes >= maxCrashes {
			lines = append(lines, crashed)
			continue
		}
		ctx, cancel := context.WithTimeout(context.Background(), timeLimit)
		cmd := exec.CommandContext(ctx, python, file, fmt.Sprint(len(lines)))
		var stderr bytes.Buffer
		cmd.Stderr = &stderr
		out, err := cmd.Output()
		cancel()
		for line := range strings.Lines(string(out)) {
			lines = append(lines, strings.TrimSpace(line))
		}
		if len(lines) < functions {
			lines = append(lines, fmt.Sprintf("%s%v\n%.1500s", crashed, err, &stderr))
		}
	}
	return lines
}

// size puts functions that were given up, and so never ran, after all others.
func (d difference) size() int {
	if d.got == crashed {
		return 1 << 30
	}
	return len(d.source)
}

// print shows the function and the first of its runs that differs.
func (d difference) print() {
	want, got := strings.Split(d.want, " | "), strings.Split(d.got, " | ")
	run := 0
	for run < min(len(want), len(got))-1 && want[run] == got[run] {
		run++
	}
	fmt.Printf("\nThe smallest that differs is function %d, in its run %d:\n\n%s\nCPython: %s\npitu:    %s\n\n",
		d.number, run, d.source, want[run], got[run])
}
