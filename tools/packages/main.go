// Packages runs a real task with each of several well-known packages, unchanged, on
// pitu and on CPython, and fails if the two print anything different.
//
//	go run ./tools/packages [flags] [NAME...]
//
// The tasks are those of bench/applications, and "pip", which installs a wheel. A
// NAME selects those whose name contains it. With -own, it runs the packages' own
// tests instead. micromamba installs the packages from conda-forge if they are missing.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/cpython"
	"github.com/pitu/pitu/tools/internal/project"
)

// ownTests are the folders of site-packages that hold tests.
var ownTests = []string{"sympy/core/tests"}

// A trial has the two interpreters, and what they run under.
type trial struct {
	pitu string
	py   cpython.Python
	env  []string
}

func main() {
	log.SetFlags(0)
	if err := packages(); err != nil {
		log.Fatal("packages: ", err)
	}
}

func packages() (err error) {
	findPitu, own := project.PituFlag(), flag.Bool("own", false, "run the packages' own tests, or those in the NAMEd folders of site-packages")
	flag.Parse()
	var tr trial
	if tr.pitu, err = findPitu(); err != nil {
		return err
	}
	if tr.py, tr.env, err = cpython.WithPackages(); err != nil {
		return err
	}
	if *own {
		if flag.NArg() > 0 {
			ownTests = flag.Args()
		}
		for _, folder := range ownTests {
			err = errors.Join(err, tr.compareTests(folder))
		}
		return err
	}
	root, err := project.Root()
	if err != nil {
		return err
	}
	tasks, err := filepath.Glob(filepath.Join(root, "bench", "applications", "*.py"))
	for _, task := range append(tasks, filepath.Join(root, "tools", "packages", "pip_install.py")) {
		name := strings.TrimSuffix(filepath.Base(task), ".py")
		if flag.NArg() == 0 || slices.ContainsFunc(flag.Args(), func(part string) bool { return strings.Contains(name, part) }) {
			err = errors.Join(err, tr.compareTask(name, task))
		}
	}
	return err
}

// both runs the same arguments on CPython and on pitu, each in an empty folder, and returns what they printed.
func (tr trial) both(args ...string) (outputs [2]string, failures [2]error) {
	for i, exe := range [...]string{tr.py.Exe, tr.pitu} {
		dir, err := os.MkdirTemp("", "packages")
		if err == nil {
			var stdout, stderr bytes.Buffer
			cmd := exec.Command(exe, args...)
			cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, append(os.Environ(), tr.env...), &stdout, &stderr
			if err = cmd.Run(); err != nil {
				err = fmt.Errorf("%s: %w\n%.4000s", exe, err, &stderr)
			}
			outputs[i], err = stdout.String(), errors.Join(err, os.RemoveAll(dir))
		}
		failures[i] = err
	}
	return outputs, failures
}

func (tr trial) compareTask(name, file string) error {
	outputs, failures := tr.both(file)
	err := errors.Join(failures[:]...)
	if err == nil && outputs[0] != outputs[1] {
		err = fmt.Errorf("CPython printed\n%s\nbut pitu printed\n%s", outputs[0], outputs[1])
	}
	if err != nil {
		fmt.Printf("%-20s DIFFERS\n", name)
		return fmt.Errorf("%s: %w", name, err)
	}
	fmt.Printf("%-20s the same %d lines\n", name, strings.Count(outputs[0], "\n"))
	return nil
}

var passLine = regexp.MustCompile(`(?m)^PASSED (.*)$`)

// compareTests fails unless pitu passes 99% of the tests that CPython passes.
func (tr trial) compareTests(folder string) error {
	// pytest fails if any test does, so only its list counts.
	outputs, _ := tr.both("-m", "pytest", "-q", "-rp", "--tb=no", "-p", "no:cacheprovider", "-m", "not slow and not tooslow", filepath.Join(tr.py.Lib, "site-packages", folder))
	counted, passed := passLine.FindAllString(outputs[0], -1), passLine.FindAllString(outputs[1], -1)
	missed := slices.DeleteFunc(slices.Clone(counted), func(line string) bool { return slices.Contains(passed, line) })
	for _, line := range missed {
		fmt.Println("FAIL", strings.TrimPrefix(line, "PASSED "))
	}
	fmt.Printf("%s: %d/%d\n", folder, len(counted)-len(missed), len(counted))
	if len(counted) == 0 || 100*len(missed) > len(counted) {
		return fmt.Errorf("%s: under 99%% of the tests pass", folder)
	}
	return nil
}
