package inspect

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/compile"
	"github.com/pitu/pitu/internal/marshal"
	"github.com/pitu/pitu/internal/syntax"
	"github.com/pitu/pitu/internal/wholefile"
)

const compileUsage = `usage: pitu compile [options] FILE | DIR...

Write .pyc files that CPython loads, for the files and for every .py under the
folders. They go in __pycache__ beside each source, unless -o is given.

  --python X.Y  compile for 3.7, 3.12 or 3.13 (the default)
  -o OUT        write DIR/a/b.py as OUT/a/b.pyc, and FILE.py as OUT/FILE.pyc;
                for one file, an OUT that ends in .pyc names the result
  -O, -OO       drop asserts; drop docstrings too
  --invalidation-mode timestamp|checked-hash|unchecked-hash
                how an import tells that the source has changed

Example: pitu compile --python 3.7 -o out src
`

type compileCommand struct {
	version  bytecode.Version
	out      string
	optimize int
	header   marshal.Header // how to tie a .pyc to its source

	mu                  sync.Mutex // guards the rest
	stderr              io.Writer
	showsProgress       bool
	total, done, failed int
}

// compileJob is one source file and where its code goes.
type compileJob struct{ source, target string }

// Compile is the subcommand "pitu compile".
func Compile(args []string, _ io.Reader, stdout, stderr io.Writer) int {
	c := compileCommand{stderr: stderr, showsProgress: isTerminal(stderr)}
	operands, err := Parse(c.flags(), args, compileUsage, stdout)
	if err == nil {
		err = c.run(operands)
	}
	if err == nil && c.failed > 0 {
		return 1
	}
	return Status("compile", err, stderr)
}

func (c *compileCommand) flags() *flag.FlagSet {
	flags := flag.NewFlagSet("compile", flag.ContinueOnError)
	flags.Func("python", "", func(s string) (err error) {
		c.version, err = ParseVersion(s)
		return err
	})
	flags.StringVar(&c.out, "o", "", "")
	for _, name := range []string{"O", "OO"} {
		flags.BoolFunc(name, "", func(string) error {
			c.optimize = min(c.optimize+len(name), 2)
			return nil
		})
	}
	flags.Func("invalidation-mode", "", func(mode string) error {
		c.header = marshal.Header{HashBased: mode != "timestamp", CheckSource: mode == "checked-hash"}
		if mode != "timestamp" && mode != "checked-hash" && mode != "unchecked-hash" {
			return errors.New("the modes are timestamp, checked-hash and unchecked-hash")
		}
		return nil
	})
	return flags
}

func (c *compileCommand) run(operands []string) (err error) {
	if len(operands) == 0 {
		return UsageError("give a file or a folder")
	}
	if c.version, err = SourceVersion(c.version); err != nil {
		return err
	}
	jobs := c.plan(operands)
	c.total = len(jobs)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, job := range jobs {
		group.Go(func() error {
			c.finish(c.compile(job))
			return nil
		})
	}
	err = group.Wait()
	if c.showsProgress {
		fmt.Fprintf(c.stderr, "%scompiled %d of %d files\n", clearLine, c.done, c.total)
	}
	return err
}

// plan finds the source files. No two get the same target.
func (c *compileCommand) plan(operands []string) (jobs []compileJob) {
	sources := map[string]string{}
	add := func(source, relative string) {
		target := c.target(source, relative)
		if relative == filepath.Base(operands[0]) && len(operands) == 1 && filepath.Ext(c.out) == ".pyc" {
			target = c.out
		}
		if other, taken := sources[target]; !taken {
			sources[target] = source
			jobs = append(jobs, compileJob{source, target})
		} else if filepath.Clean(other) != filepath.Clean(source) {
			c.finish(fmt.Errorf("%s: not compiled, since %s also becomes %s", source, other, target))
		}
	}
	for _, operand := range operands {
		if info, err := os.Stat(operand); err != nil || !info.IsDir() {
			add(operand, filepath.Base(operand))
			continue
		}
		// The callback reports each failure and goes on, so the walk returns none.
		_ = fs.WalkDir(os.DirFS(operand), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				c.finish(fmt.Errorf("%s: %w", operand, err))
			} else if !entry.IsDir() && strings.HasSuffix(name, ".py") {
				add(filepath.Join(operand, name), name)
			}
			return nil
		})
	}
	return jobs
}

func (c *compileCommand) target(source, relative string) string {
	stem := func(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }
	if c.out != "" {
		return filepath.Join(c.out, stem(relative)+".pyc")
	}
	tag := ".cpython-" + strings.ReplaceAll(c.version.String(), ".", "")
	if c.optimize > 0 {
		tag += fmt.Sprint(".opt-", c.optimize)
	}
	return filepath.Join(filepath.Dir(source), "__pycache__", stem(filepath.Base(source))+tag+".pyc")
}

func (c *compileCommand) compile(job compileJob) error {
	info, err := os.Stat(job.source)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s: not a regular file", job.source)
	}
	source, err := os.ReadFile(job.source)
	if err != nil {
		return err
	}
	if marshal.HasMagic(source) {
		return fmt.Errorf("%s: it is compiled already", job.source)
	}
	code, err := compile.Source(source, job.source, compile.Options{Version: c.version, Optimize: c.optimize, Warn: c.warn})
	if err != nil {
		return InFile(job.source, err)
	}
	header := c.header
	if header.ModTime, header.SourceSize = uint32(info.ModTime().Unix()), uint32(len(source)); header.HashBased {
		header.Hash = marshal.SourceHash(c.version, source)
	}
	pyc, err := marshal.AppendPyc(make([]byte, 0, 2*len(source)), header, code)
	if err != nil {
		return fmt.Errorf("%s: %w", job.source, err)
	}
	if err := os.MkdirAll(filepath.Dir(job.target), 0o777); err != nil {
		return err
	}
	return wholefile.Write(job.target, pyc, info.Mode().Perm()&0o666|0o200)
}

const clearLine = "\r\x1b[K"

func (c *compileCommand) warn(warning *syntax.Error) error {
	if warning.Class == "SyntaxWarning" {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.say(warning)
	}
	return nil
}

// finish counts a file, and reports its failure if it had one.
func (c *compileCommand) finish(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil {
		c.failed++
		c.say(err)
	} else if c.done++; c.showsProgress {
		fmt.Fprintf(c.stderr, "%s%d of %d files", clearLine, c.done, c.total)
	}
}

func (c *compileCommand) say(problem error) {
	if c.showsProgress {
		fmt.Fprint(c.stderr, clearLine)
	}
	fmt.Fprintf(c.stderr, "pitu compile: %v\n", problem)
}
