package pitu

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"time"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/importer"
)

// Options says what an interpreter may reach. The zero value grants nothing.
type Options struct {
	// Stdin is empty if nil. Output with no writer is kept for [Interpreter.Output].
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	Args []string          // sys.argv
	Env  map[string]string // os.environ

	// ReadOnly and Writable are folders, by the absolute path at which Python sees
	// each. Neither ".." nor a symbolic link leads out. The working directory is "/".
	ReadOnly map[string]fs.FS
	Writable map[string]*os.Root

	// Lib is a CPython 3.13 library, for the standard modules that are not built in.
	Lib fs.FS
	// Packages are more folders to import from.
	Packages []fs.FS
	// Modules are modules written in Go, by name. Each is a map with string keys,
	// or a value whose exported methods and fields are offered as by [Object].
	Modules map[string]any

	// Time, unless zero, fixes the clock. Sleeping moves it on, and returns at once.
	// A timeout moves it too, but takes real time if another thread could end the wait.
	Time time.Time
	// Seed, unless 0, fixes all randomness, that of os.urandom and secrets included.
	Seed uint64

	Limits Limits

	// Observer is told of each instruction, call, return and exception, apart from
	// those in the standard library. An error from it ends the run.
	Observer func(context.Context, *Event) error

	// NoJIT interprets all code, so that the process never maps executable memory.
	NoJIT bool
}

// Limits bounds each call of an interpreter, whose context bounds its time. Zero
// stands for the default, and [Unlimited] for none.
type Limits struct {
	// Steps counts loop turns, calls and the work of built-in functions. Default: none.
	Steps int64
	// Memory is the bytes that Python objects may hold at once. Default: 256 MB.
	Memory int
	// Output is the bytes written to streams and files. Default: 16 MB.
	Output int
	// Depth is how far calls may nest before a RecursionError, which can be caught.
	// Default: 1000, which the program may raise for as long as Memory lasts.
	Depth int
}

// Unlimited lifts one of the [Limits].
const Unlimited = -1

const (
	defaultMemory = 256 << 20
	defaultOutput = 16 << 20
)

// orDefault turns a field of Limits into a bound where 0 is none.
func orDefault(limit, fallback int) int { return max(cmp.Or(limit, fallback), 0) }

// Where Python sees Options.Lib and Options.Packages.
const (
	libPrefix      = "/usr"
	libFolder      = "/usr/lib/python3.13"
	packagesFolder = "/usr/packages/"
)

// mounts returns the granted folders, and those of them that are on sys.path.
func (o *Options) mounts() (mounts []host.Mount, packages []string, err error) {
	for name, files := range o.ReadOnly {
		mounts = append(mounts, host.Mount{Path: name, FS: files})
	}
	for name, root := range o.Writable {
		mounts = append(mounts, host.Mount{Path: name, Root: root})
	}
	if o.Lib != nil {
		if _, err := fs.Stat(o.Lib, "_opcode_metadata.py"); err != nil {
			if _, err := fs.Stat(o.Lib, "os.py"); err == nil {
				return nil, nil, fmt.Errorf("pitu: Options.Lib is the library of a CPython before 3.13")
			}
		}
		mounts = append(mounts, host.Mount{Path: libFolder, FS: o.Lib})
	}
	for i, files := range o.Packages {
		packages = append(packages, packagesFolder+strconv.Itoa(i))
		mounts = append(mounts, host.Mount{Path: packages[i], FS: files})
	}
	for i, m := range mounts {
		switch mounts[i].Path = path.Clean(m.Path); {
		case !path.IsAbs(m.Path):
			return nil, nil, fmt.Errorf("pitu: the path %q of a folder must start with /", m.Path)
		case m.FS == nil && m.Root == nil:
			return nil, nil, fmt.Errorf("pitu: the folder at %s is nil", m.Path)
		}
	}
	slices.SortFunc(mounts, func(a, b host.Mount) int { return cmp.Compare(a.Path, b.Path) })
	for i := 1; i < len(mounts); i++ {
		if mounts[i].Path == mounts[i-1].Path {
			return nil, nil, fmt.Errorf("pitu: two folders are granted at %s", mounts[i].Path)
		}
	}
	return mounts, packages, nil
}

func (o *Options) grants(mounts []host.Mount, captured io.Writer) host.Grants {
	g := host.Grants{
		Stdin: o.Stdin, Stdout: o.Stdout, Stderr: o.Stderr, Env: maps.Clone(o.Env), Mounts: mounts,
		MaxOutput: int64(orDefault(o.Limits.Output, defaultOutput)), Time: o.Time, Seed: o.Seed,
	}
	if g.Stdout == nil {
		g.Stdout = captured
	}
	if g.Stderr == nil {
		g.Stderr = captured
	}
	return g
}

func grantedLibrary() (importer.Library, error) {
	return importer.Library{Dir: libFolder, BasePrefix: libPrefix, Prefix: libPrefix}, nil
}

func noLibrary() (importer.Library, error) {
	return importer.Library{}, fmt.Errorf("this interpreter was given no CPython library (Options.Lib)")
}
