// Package sandbox is the flags that close an interpreter in, for every command
// that runs a program.
package sandbox

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"path"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/importer"
	"github.com/pitu/pitu/internal/launch"
)

// Help is what "pitu --sandbox --help" prints.
const Help = `usage: pitu --sandbox [flags] [script.py | script.pyc | -c CODE] [args...]
Run a program that you do not trust. It gets the standard streams, the clock and
the built-in modules, and no files, variables, network or processes.
Example: pitu --sandbox --timeout 1s --allow-read data report.py

  --timeout TIME      stop after this long (10s)
  --max-memory SIZE   stop if this much is in use (256MB)
  --max-output SIZE   stop after this much, to streams and files (64MB)
  --max-steps N       stop after N loop turns and calls, on any machine
  --allow-read DIR    let it read a folder
  --allow-write DIR   let it read and write a folder
  --allow-env NAME    let it see a variable
  --allow-lib         let it import from CPython's Lib and its site-packages

Each of these implies --sandbox, and the --allow flags may be repeated. A limit
of "none" lifts it. A stop prints a traceback, and exits with status 124.
`

// Usage is the line for the help of a command that takes the flags.
const Usage = "  --sandbox        closed in, with limits: see pitu --sandbox --help\n"

// The limits that hold unless a flag sets another.
const (
	defaultTimeout = 10 * time.Second
	defaultMemory  = 256 << 20
	defaultOutput  = 64 << 20
	// minMemory leaves room for the interpreter itself and a few modules.
	minMemory = 1 << 20
)

// none is the value of a limit that has been lifted.
const none = -1

// Flags is what the command line asks of the sandbox.
type Flags struct {
	// On says that there is to be one. Every flag sets it.
	On bool

	timeout               time.Duration
	memory, output, steps int64
	read, write, env      []string
	lib                   bool
}

// Register adds the flags to a set, but for any whose name the set has already.
func (f *Flags) Register(set *flag.FlagSet) {
	add := func(name string, define func(string, string, func(string) error), take func(string) error) {
		if set.Lookup(name) == nil {
			define(name, "", func(text string) error {
				f.On = true
				return take(text)
			})
		}
	}
	limit := func(name string, to *int64, parse func(string) (int64, error)) {
		add(name, set.Func, func(text string) (err error) {
			if *to = none; text != "none" {
				*to, err = parse(text)
			}
			return err
		})
	}
	list := func(name string, to *[]string) {
		add(name, set.Func, func(text string) error {
			*to = append(*to, text)
			return nil
		})
	}
	add("sandbox", set.BoolFunc, noValue)
	add("allow-lib", set.BoolFunc, func(text string) error {
		f.lib = true
		return noValue(text)
	})
	limit("timeout", (*int64)(&f.timeout), parseTime)
	limit("max-memory", &f.memory, parseMemory)
	limit("max-output", &f.output, parseSize)
	limit("max-steps", &f.steps, parseCount)
	list("allow-read", &f.read)
	list("allow-write", &f.write)
	list("allow-env", &f.env)
}

// Take reads one flag, given without its dashes, for a command with a parser of its
// own. It returns the arguments that are left, and false if the flag is not ours.
func (f *Flags) Take(name string, args []string) (rest []string, ours bool, err error) {
	set := flag.NewFlagSet("", flag.ContinueOnError)
	f.Register(set)
	name, value, attached := strings.Cut(name, "=")
	found := set.Lookup(name)
	if found == nil {
		return args, false, nil
	}
	switch _, isSwitch := found.Value.(interface{ IsBoolFlag() bool }); {
	case attached:
	case isSwitch:
		value = "true"
	case len(args) == 0:
		return nil, true, fmt.Errorf("--%s needs a value", name)
	default:
		value, args = args[0], args[1:]
	}
	if err := found.Value.Set(value); err != nil {
		return nil, true, fmt.Errorf("--%s %s: %w", name, value, err)
	}
	return args, true, nil
}

func noValue(text string) error {
	if text != "true" {
		return errors.New("this flag takes no value")
	}
	return nil
}

func parseTime(text string) (int64, error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	if d, err := time.ParseDuration(text); err == nil && d > 0 {
		return int64(d), nil
	}
	return 0, errors.New("give a time above 0 such as 500ms or 2m, or none")
}

func parseCount(text string) (int64, error) {
	if n, err := strconv.ParseInt(strings.NewReplacer(",", "", "_", "").Replace(text), 10, 64); err == nil && n > 0 {
		return n, nil
	}
	return 0, errors.New("give a whole number above 0, or none")
}

func parseSize(text string) (int64, error) {
	number, unit := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(text), "B"), "I"), 1.0
	if i := strings.LastIndexAny(number, "KMG"); i >= 0 && i == len(number)-1 {
		number, unit = number[:i], math.Pow(1024, float64(1+strings.IndexByte("KMG", number[i])))
	}
	if n, err := strconv.ParseFloat(strings.TrimSpace(number), 64); err == nil && n*unit >= 1 && n*unit < math.MaxInt/4 {
		return int64(n * unit), nil
	}
	return 0, errors.New("give a size such as 512KB, 128MB or 2GB, or none")
}

func parseMemory(text string) (int64, error) {
	n, err := parseSize(text)
	if err == nil && n < minMemory {
		err = errors.New("give at least 1MB")
	}
	return n, err
}

// Apply closes in the interpreter that c describes, if the flags are on. The program
// gets the given streams, and sees each folder where the machine has it.
func (f *Flags) Apply(c *launch.Config, stdin io.Reader, stdout, stderr io.Writer) error {
	if !f.On {
		return nil
	}
	grants := host.Grants{Stdin: stdin, Stdout: stdout, Stderr: stderr, Env: map[string]string{}, MaxOutput: max(cmp.Or(f.output, defaultOutput), 0)}
	for _, name := range f.env {
		if value, ok := os.LookupEnv(name); ok {
			grants.Env[name] = value
		}
	}
	library, noLibrary := importer.Library{}, errors.New("the sandbox has no CPython library without --allow-lib")
	if f.lib {
		if library, noLibrary = c.FindLibrary(); noLibrary != nil {
			return fmt.Errorf("--allow-lib: %w", noLibrary)
		}
		for _, dir := range append([]string{library.Dir}, library.Packages...) {
			_ = mount(&grants, dir, false) // a site-packages need not exist
		}
	}
	for i, dirs := range [...][]string{f.read, f.write} {
		for _, dir := range dirs {
			if err := mount(&grants, dir, i == 1); err != nil {
				return fmt.Errorf("%s %s: %w", [...]string{"--allow-read", "--allow-write"}[i], dir, host.ErrnoOf(err))
			}
		}
	}
	if cwd, err := os.Getwd(); err == nil {
		grants.Dir = inside(cwd)
	}
	// The program cannot tell that it has a terminal, but its user can.
	c.Unbuffered = c.Unbuffered || c.Host.IsTerminal(1)
	c.Host, c.DontWriteBytecode, c.Executable, c.OrigArgv = host.NewSandbox(grants), true, "", nil
	c.FindLibrary = func() (importer.Library, error) { return library, noLibrary }
	if c.Timeout = cmp.Or(f.timeout, defaultTimeout); c.Timeout == none {
		c.Timeout = math.MaxInt64 // which still lets the run be cancelled
	}
	c.Limits.Steps, c.Limits.Memory = max(f.steps, 0), int(max(cmp.Or(f.memory, defaultMemory), 0))
	if c.Limits.Memory > 0 {
		// Garbage is collected sooner as the process nears twice the limit.
		debug.SetMemoryLimit(2*int64(c.Limits.Memory) + 8<<20)
	}
	return nil
}

// inside returns the sandbox's name for an absolute path of this machine.
func inside(name string) string { return path.Join("/", filepath.ToSlash(name)) }

// mount grants a folder, under the name that it was given and under its real one.
func mount(grants *host.Grants, dir string, writable bool) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return host.ENOTDIR
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	given, _ := filepath.Abs(dir)
	real, _ := filepath.EvalSymlinks(given)
	for _, name := range [...]string{given, cmp.Or(real, given)} {
		m := host.Mount{Path: inside(name), Root: root}
		if !writable {
			m.FS, m.Root = root.FS(), nil
		}
		grants.Mounts = append(grants.Mounts, m)
	}
	return nil
}
