// Command checkdis compares pitu with each real CPython over that CPython's
// compiled library. For every file, the listing must equal its dis's, the code
// must verify and survive marshalling, and its tables must encode as they were.
//
// Usage:
//
//	go run ./tools/checkdis [-n FILES] [-seed N] [VERSION...]
//	go run ./tools/checkdis -save FILE.py [VERSION...]
//
// The second form checks one file, and keeps FILE-X.Y.pyc and its reference
// listing FILE-X.Y.txt as data for tests.
package main

import (
	"bufio"
	_ "embed"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/cpython"
	"github.com/pitu/pitu/tools/internal/corpus"
)

//go:embed reference.py
var reference string

func main() {
	log.SetFlags(0)
	count := flag.Int("n", 0, "check a sample of this many files for each version (0 for all)")
	seed := flag.Uint64("seed", 1, "the seed of the sample")
	save := flag.String("save", "", "check only this source file, and keep its .pyc and listing")
	flag.Parse()
	versions := flag.Args()
	if len(versions) == 0 {
		for _, v := range bytecode.Versions {
			versions = append(versions, v.String())
		}
	}
	status := 0
	for _, version := range versions {
		python, err := cpython.Find(version)
		if err != nil {
			log.Fatal(err)
		}
		var checked, failed int
		if *save != "" {
			stem := strings.TrimSuffix(*save, ".py") + "-" + version
			checked, failed, err = checkFiles(python, []string{*save}, stem, os.Stdout)
		} else {
			checked, failed, err = checkLibrary(python, *count, *seed, os.Stdout)
		}
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %d of %d files agree\n", version, checked-failed, checked)
		if failed > 0 {
			status = 1
		}
	}
	os.Exit(status)
}

func checkLibrary(python cpython.Python, count int, seed uint64, report io.Writer) (checked, failed int, err error) {
	files, err := corpus.Sample(count, seed, python.Lib)
	if err != nil {
		return 0, 0, err
	}
	scratch, err := os.MkdirTemp("", "checkdis")
	if err != nil {
		return 0, 0, err
	}
	defer os.RemoveAll(scratch)
	return checkFiles(python, files, filepath.Join(scratch, "file"), report)
}

// checkFiles checks each file that python can compile, and reports differences.
// It passes each through stem.pyc and stem.txt.
func checkFiles(python cpython.Python, files []string, stem string, report io.Writer) (checked, failed int, err error) {
	cmd := exec.Command(python.Exe, "-B", "-c", reference)
	cmd.Env, cmd.Stderr = append(os.Environ(), "LC_ALL=C.UTF-8", "PYTHONUTF8=1"), os.Stderr
	requests, _ := cmd.StdinPipe() // these fail only after Start
	pipe, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		return 0, 0, err
	}
	answers := bufio.NewScanner(pipe)
	for _, file := range files {
		fmt.Fprintf(requests, "%s\t%s\n", file, stem)
		if !answers.Scan() {
			break // Wait says why
		}
		if answers.Text() == "ok" {
			checked++
			if err := check(stem); err != nil {
				failed++
				fmt.Fprintf(report, "%s: %v\n", file, err)
			}
		}
	}
	requests.Close()
	return checked, failed, cmd.Wait()
}
