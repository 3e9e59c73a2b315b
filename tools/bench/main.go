// Bench runs the programs in bench/ on pitu, CPython 3.13 and PyPy 3.9, checks
// that they print the same, and compares whole-process wall time, CPU time and
// peak memory in a Markdown table.
//
//	go run ./tools/bench [flags] [NAME...]
//
// A NAME selects the programs whose name contains it; "startup" is -c pass. The
// tasks with real packages have a table of their own, under the NAME "applications", and so
// have the programs that pitu is never tuned to, under "untuned". The
// peers are conda-forge's builds, which micromamba installs if they are missing.
//
//	go run ./tools/bench [flags] operations [FILE.txt|SECTION|SECTION/CASE...]
//
// times single operations of modules and types inside one process, from bench/operations.
// With -growth it times each at its large size and at ten times that, and lists those whose
// time grows faster than on CPython.
//
//	go run ./tools/bench [flags] subcommands [NAME...]
//
// times a plain run, dis, trace and the rest on programs of several shapes and sizes.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/cpython"
	"github.com/pitu/pitu/tools/internal/project"
)

// startupRuns is higher than for a program, since one run takes milliseconds.
const startupRuns = 30

// A comparison sets pitu beside its rivals. The first rival is CPython, whose
// output is the right one.
type comparison struct {
	pitu   string
	rivals []rival
	env    []string
}

// A rival is an interpreter that runs the programs from source.
type rival struct {
	name, exe string
}

func main() {
	log.SetFlags(0)
	if err := bench(); err != nil {
		log.Fatal("bench: ", err)
	}
}

func bench() error {
	var (
		findPitu = project.PituFlag()
		runs     = flag.Int("n", 3, "runs of each program, of which the least figures count; for an operation, the median ratio")
		withPyPy = flag.Bool("pypy", true, "compare with PyPy too")
		growth   = flag.Bool("growth", false, "list the operations whose time grows faster with size than on CPython")
		pyc      = flag.String("pyc", "", "have pitu run the .pyc that CPython `X.Y` compiles, and compare with pitu on source")
	)
	flag.Parse()
	root, err := project.Root()
	if err != nil {
		return err
	}
	pitu, err := findPitu()
	if err != nil {
		return err
	}
	folder := filepath.Join(root, "bench")
	if isGroup() {
		folder = filepath.Join(folder, flag.Arg(0))
	}
	var c comparison
	if flag.Arg(0) == "applications" {
		c, err = applicationComparison(pitu)
	} else {
		c, err = newComparison(pitu, *withPyPy && flag.Arg(0) != "operations" && flag.Arg(0) != "subcommands")
	}
	if err != nil {
		return err
	}
	if flag.Arg(0) == "operations" {
		sections, err := readSections(filepath.Join(folder, "operations"), flag.Args()[1:])
		if err != nil {
			return err
		}
		if *growth {
			return c.growth(sections, max(1, *runs))
		}
		return c.operations(sections, max(1, *runs))
	}
	scratch, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if flag.Arg(0) == "subcommands" {
		return c.subcommands(scratch, flag.Args()[1:], max(1, *runs))
	}
	var compiler cpython.Python
	if *pyc != "" {
		if compiler, err = cpython.Find(*pyc); err != nil {
			return err
		}
		c.rivals = append(c.rivals, rival{"source", pitu})
	}
	programs, err := filepath.Glob(filepath.Join(folder, "*.py"))
	if err != nil {
		return err
	}
	programs = slices.DeleteFunc(programs, func(path string) bool { return !selected(programName(path)) })
	if len(programs) == 0 && !selected("startup") {
		return fmt.Errorf("no program matches %q", flag.Args())
	}

	var failures error
	table := newTable(os.Stdout, c.rivals)
	for _, source := range programs {
		name, file := programName(source), source
		if *pyc != "" {
			file = filepath.Join(scratch, name+".pyc")
			if compiler.Compile(source, file) != nil {
				table.note(name, "not valid in "+*pyc)
				continue
			}
		}
		own, others, err := c.compare(max(1, *runs), []string{file}, []string{source})
		if err != nil {
			table.note(name, "FAILED")
			failures = errors.Join(failures, fmt.Errorf("%s: %w", name, err))
			continue
		}
		table.add(name, own, others, !strings.HasPrefix(name, "memory_"))
	}
	if selected("startup") {
		args := []string{"-c", "pass"}
		own, others, err := c.compare(startupRuns, args, args)
		if err != nil {
			return errors.Join(failures, err)
		}
		table.add("startup (`-c pass`)", own, others, false)
	}
	table.finish()
	return failures
}

func newComparison(pitu string, withPyPy bool) (comparison, error) {
	py, err := cpython.Optimised()
	if err != nil {
		return comparison{}, err
	}
	// Both import from the same Lib, unless the user has chosen one for pitu.
	c := comparison{pitu, []rival{{"CPython", py.Exe}}, append([]string{"PITU_LIB=" + py.Lib}, os.Environ()...)}
	if withPyPy {
		pypy, err := cpython.PyPy()
		if err != nil {
			return comparison{}, err
		}
		c.rivals = append(c.rivals, rival{"PyPy", pypy.Exe})
	}
	return c, nil
}

func applicationComparison(pitu string) (comparison, error) {
	py, env, err := cpython.WithPackages()
	return comparison{pitu, []rival{{"CPython", py.Exe}}, append(os.Environ(), env...)}, err
}

func programName(path string) string { return strings.TrimSuffix(filepath.Base(path), ".py") }

// isGroup reports whether the first NAME is a folder of programs.
func isGroup() bool { return flag.Arg(0) == "applications" || flag.Arg(0) == "untuned" }

func selected(name string) bool {
	if isGroup() && flag.NArg() == 1 {
		return name != "startup"
	}
	return flag.NArg() == 0 || slices.ContainsFunc(flag.Args(), func(part string) bool { return strings.Contains(name, part) })
}

// compare measures one program everywhere. The interpreters take turns, so that
// a change in the machine's load falls on them alike. A rival other than CPython
// that fails or prints something else gets a zero cost.
func (c comparison) compare(runs int, ownArgs, rivalArgs []string) (own cost, others []cost, err error) {
	others = make([]cost, len(c.rivals))
	for range runs {
		var want []byte
		for i, r := range c.rivals {
			spent, out, err := measure(r.exe, rivalArgs, c.env)
			if i == 0 {
				if err != nil {
					return cost{}, nil, err
				}
				want = out
			}
			if err == nil && bytes.Equal(out, want) {
				others[i] = others[i].least(spent)
			}
		}
		spent, out, err := measure(c.pitu, ownArgs, c.env)
		if err != nil {
			return cost{}, nil, err
		}
		if !bytes.Equal(out, want) {
			return cost{}, nil, fmt.Errorf("pitu printed\n%sbut CPython printed\n%s", out, want)
		}
		own = own.least(spent)
	}
	return own, others, nil
}
