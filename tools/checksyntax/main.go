// Command checksyntax compares pitu's parser with CPython 3.13.0's.
//
//	go run ./tools/checksyntax [-n COUNT] [-seed N] [-agree PERCENT] KIND...
//
// The kinds of input are:
//
//	files     files of the Lib: the output of "pitu ast -a" and "pitu tokens -e"
//	snippets  the strings in CPython's tests of syntax: every field of the error
//	mutants   statements of the Lib with one token changed: likewise
//	prefixes  statements of the Lib cut short: whether a prompt would ask for more
//
// It prints each difference. CPython's results are kept in the user's cache directory.
package main

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/pitu/pitu/internal/cli/inspect"
	"github.com/pitu/pitu/internal/compile"
	"github.com/pitu/pitu/internal/cpython"
	"github.com/pitu/pitu/internal/syntax"
)

//go:embed oracle.py
var oracle string

// A sample is a file with the hashes of its listings, or a source with its error.
type sample struct {
	Path, Tree, Tokens string

	Source, Mode string
	Prompt       bool
	Error        *syntax.Error
}

func main() {
	log.SetFlags(0)
	count := flag.Int("n", 1000, "how many inputs of each kind")
	seed := flag.Int("seed", 1, "the seed that picks them")
	agree := flag.Float64("agree", 100, "fail unless this `percent` of each kind agree")
	flag.Parse()
	status := 0
	for _, kind := range flag.Args() {
		data, err := ask(kind, fmt.Sprint(*count), fmt.Sprint(*seed))
		if err != nil {
			log.Fatal(err)
		}
		equal, total := 0, 0
		for line := range bytes.Lines(data) {
			var s sample
			if err := json.Unmarshal(line, &s); err != nil {
				log.Fatal(err)
			}
			if total++; s.Path != "" && s.checkFile() || s.Path == "" && s.checkSource() {
				equal++
			}
		}
		fmt.Printf("%s: %d of %d agree\n", kind, equal, total)
		if float64(100*equal) < *agree*float64(total) {
			status = 1
		}
	}
	os.Exit(status)
}

// ask runs the oracle, unless its answer is in the cache.
func ask(args ...string) ([]byte, error) {
	python, err := cpython.Find("3.13.0")
	if err != nil {
		return nil, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	cache = filepath.Join(cache, "pitu", "checksyntax")
	path := filepath.Join(cache, fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, python.Exe, oracle, args))))
	if data, err := os.ReadFile(path); err == nil {
		return data, nil
	}
	command := exec.Command(python.Exe, append([]string{"-c", oracle}, args...)...)
	command.Stderr = os.Stderr
	data, err := command.Output()
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(cache, 0o777); err != nil {
		return nil, err
	}
	return data, os.WriteFile(path, data, 0o666)
}

func (s *sample) checkFile() bool {
	same := func(want, command string, run inspect.Command, option string) bool {
		hash, got := sha256.New(), ""
		if run([]string{option, s.Path}, nil, hash, io.Discard) == 0 {
			got = fmt.Sprintf("%x", hash.Sum(nil))
		}
		if got != want {
			fmt.Printf("pitu %s %s %s: got %.8q, want %.8q\n", command, option, s.Path, got, want)
		}
		return got == want
	}
	tree := same(s.Tree, "ast", inspect.AST, "-a")
	return same(s.Tokens, "tokens", inspect.Tokens, "-e") && tree
}

func (s *sample) checkSource() bool {
	opts := compile.Options{Reading: syntax.Reading{IsText: true, DontImplyDedent: s.Prompt, AllowIncomplete: s.Prompt}}
	opts.Mode, _ = syntax.ModeNamed(s.Mode)
	_, err := compile.Source([]byte(s.Source), "<case>", opts)
	fault, _ := err.(*syntax.Error)
	got, want := describe(fault), describe(s.Error)
	if got != want {
		fmt.Printf("%q\n\tgot  %s\n\twant %s\n", s.Source, got, want)
	}
	return got == want
}

func describe(e *syntax.Error) string {
	switch {
	case e == nil:
		return "no error"
	case e.Class == "_IncompleteInputError": // nothing shows its position
		return e.Msg
	}
	// After a long string or a backslash CPython's text takes in earlier lines. Ours never does.
	text := e.Text[strings.LastIndexByte(strings.TrimSuffix(e.Text, "\n"), '\n')+1:]
	return fmt.Sprintf("%s: %s | %d:%d-%d:%d %q", e.Class, e.Msg, e.Line, e.Offset, e.EndLine, e.EndOffset, text)
}
