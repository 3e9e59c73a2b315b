// Command checkcompile compares pitu's code objects with CPython's, over every
// .py file in CPython's Lib, or under the given paths.
//
//	go run ./tools/checkcompile [-python 3.13.0,3.12.1,3.7.16] [-sample N] [-seed N] [-O N] [-errors] [PATH...]
//
// CPython's results are kept in the user's cache directory.
package main

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile"
	"github.com/pitu/pitu/internal/cpython"
	"github.com/pitu/pitu/internal/marshal"
	"github.com/pitu/pitu/internal/syntax"
	"github.com/pitu/pitu/tools/internal/corpus"
)

//go:embed oracle.py
var oracle string

// releases are the ones whose code generation pitu follows.
const releases = "3.13.0,3.12.1,3.7.16"

type check struct {
	python   cpython.Python
	paths    []string
	sample   int
	seed     uint64
	optimize int
	errors   bool
	cache    string
}

func main() {
	log.SetFlags(0)
	var c check
	pythons := flag.String("python", releases, "the CPython `releases` to compare with")
	flag.IntVar(&c.sample, "sample", 0, "check only `N` files of each")
	flag.Uint64Var(&c.seed, "seed", 1, "the seed that picks the sample")
	flag.IntVar(&c.optimize, "O", 0, "the optimisation `level`")
	flag.BoolVar(&c.errors, "errors", false, "also compare the errors for files that CPython refuses")
	flag.Parse()
	c.paths = flag.Args()
	cache, err := os.UserCacheDir()
	if err != nil {
		log.Fatal(err)
	}
	c.cache = filepath.Join(cache, "pitu", "checkcompile")
	status := 0
	for release := range strings.SplitSeq(*pythons, ",") {
		if c.python, err = cpython.Find(release); err != nil {
			log.Fatal(err)
		}
		equal, total, err := c.run(os.Stdout)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %d of %d files compile to equal code\n", release, equal, total)
		if equal < total {
			status = 1
		}
	}
	os.Exit(status)
}

// run reports each difference, and counts the files that CPython compiles.
func (c *check) run(report io.Writer) (equal, total int, err error) {
	files, err := c.files()
	if err != nil {
		return 0, 0, err
	}
	results, err := c.askCPython(files)
	if err != nil {
		return 0, 0, err
	}
	version, _ := bytecode.ParseVersion(c.python.Version)
	for i, file := range files {
		data, err := os.ReadFile(results[i])
		if err != nil {
			return 0, 0, err
		}
		result, err := marshal.Decode(data, marshal.Options{Version: version})
		if err != nil {
			return 0, 0, fmt.Errorf("%s: %w", results[i], err)
		}
		want, warnings := result.(bytecode.Tuple)[0], result.(bytecode.Tuple)[1].(bytecode.Tuple)
		if _, refused := want.(string); refused && !c.errors {
			continue
		}
		total++
		if problem := c.compare(file, version, want, warnings); problem != "" {
			fmt.Fprintf(report, "%s: %s\n", file, problem)
		} else {
			equal++
		}
	}
	return equal, total, nil
}

func (c *check) compare(file string, version bytecode.Version, want bytecode.Const, wantWarnings bytecode.Tuple) string {
	source, err := os.ReadFile(file)
	if err != nil {
		return err.Error()
	}
	var warnings bytecode.Tuple
	got, err := compile.Source(source, file, compile.Options{Version: version, Optimize: c.optimize, Warn: func(w *syntax.Error) error {
		if w.Class == "SyntaxWarning" {
			warnings = append(warnings, fmt.Sprintf("%d: %s", w.Line, w.Msg))
		}
		return nil
	}})
	wantCode, ok := want.(*bytecode.Code)
	if !ok && (err == nil || err.Error() != want) {
		return fmt.Sprintf("\n  got  %v\n  want %s", err, want)
	} else if !ok {
		return ""
	} else if err != nil {
		return err.Error()
	}
	if problem := difference(got, wantCode); problem != "" {
		return problem
	}
	if !slices.Equal(warnings, wantWarnings) {
		return fmt.Sprintf("warnings are %q, want %q", warnings, wantWarnings)
	}
	return ""
}

func (c *check) files() ([]string, error) {
	roots := c.paths
	if len(roots) == 0 {
		roots = []string{c.python.Lib}
	}
	return corpus.Sample(c.sample, c.seed, roots...)
}

// askCPython returns the file that holds CPython's result for each source file.
func (c *check) askCPython(files []string) (results []string, err error) {
	if err := os.MkdirAll(c.cache, 0o777); err != nil {
		return nil, err
	}
	var missing bytes.Buffer
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		key := sha256.Sum256(fmt.Append(source, oracle, c.python.Exe, c.optimize, file))
		result := filepath.Join(c.cache, fmt.Sprintf("%x", key[:16]))
		results = append(results, result)
		if _, err := os.Stat(result); err != nil {
			fmt.Fprintf(&missing, "%s\t%s\n", file, result)
		}
	}
	cmd := exec.Command(c.python.Exe, "-I", "-X", "utf8", "-c", oracle, strconv.Itoa(c.optimize))
	cmd.Stdin, cmd.Stderr = &missing, os.Stderr
	return results, cmd.Run()
}
