package cli

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/importer"
	"github.com/pitu/pitu/internal/launch"
	"github.com/pitu/pitu/internal/marshal"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/syntax"
	"github.com/pitu/pitu/internal/traceback"
)

// load reads the program. It returns the first entry of sys.path, and how to run it.
func (o *options) load() (folder string, run func(*launch.Python) error, err error) {
	switch {
	case o.kind == 'c':
		return "", func(py *launch.Python) error {
			traceback.RegisterSource(py.Thread, "<string>", py.DecodeFS(o.program).String())
			return py.RunSource([]byte(o.program), "<string>")
		}, nil
	case o.kind == 'm':
		folder, _ = os.Getwd()
		return folder, func(py *launch.Python) error { return py.RunModule(o.program) }, nil
	case o.isPromptOnly():
		return "", o.greet, nil
	case o.program == "" || o.program == "-":
		data, err := io.ReadAll(os.Stdin)
		return "", o.runner(data, "<stdin>"), err
	}
	path := o.program
	if cwd, err := os.Getwd(); err == nil && !filepath.IsAbs(path) {
		path = cwd + string(filepath.Separator) + path
	}
	data, err := os.ReadFile(path)
	if info, statErr := os.Stat(path); statErr == nil && info.IsDir() || bytes.Contains(data[max(len(data)-22, 0):], []byte("PK\x05\x06")) {
		o.Path = slices.Insert(o.Path, 0, filepath.Clean(path))
		return noFolder, func(py *launch.Python) error { return py.RunModule("__main__") }, nil
	}
	if err != nil {
		errno := host.ErrnoOf(err)
		return "", nil, fmt.Errorf("can't open file '%s': [Errno %d] %v%s", path, errno, errno, subcommandHint(o.program))
	}
	real, _ := filepath.EvalSymlinks(path)
	return filepath.Dir(real), o.runner(data, path), nil
}

// isPromptOnly reports whether standard input is to be read as it is typed, and not as a script.
func (o *options) isPromptOnly() bool {
	return o.kind == 0 && (o.program == "" || o.program == "-") && (o.Inspect || o.Host.IsTerminal(0))
}

// noFolder says that sys.path needs no other first entry.
const noFolder = "\x00"

// runner returns how to run the contents of a file, source or bytecode.
func (o *options) runner(data []byte, path string) func(*launch.Python) error {
	return func(py *launch.Python) error {
		py.SetFile(path)
		if marshal.StartsWithCode(data) {
			return fmt.Errorf("%s: it is marshal data with no header, which only \"pitu dis --python X.Y\" reads", o.program)
		}
		if !marshal.HasMagic(data) && !strings.HasSuffix(path, ".pyc") {
			if line, _, _ := bytes.Cut(data, []byte("\n")); o.skipFirstLine {
				data = data[len(line):]
			}
			if o.sandbox.On { // where a traceback could not read the file
				text, _ := syntax.Decode(data, path) // RunSource reports the same error
				traceback.RegisterSource(py.Thread, py.DecodeFS(path).String(), text)
			}
			return py.RunSource(data, path)
		}
		code, err := importer.ReadPyc(data)
		if err != nil {
			return fmt.Errorf("%s: %w", o.program, err)
		}
		return py.RunCode(code)
	}
}

func (o *options) run() int {
	// This comes first, since a sandbox's host knows of no terminal.
	prompts := o.Inspect || o.isPromptOnly() || o.getenv("PYTHONINSPECT") != "" && o.Host.IsTerminal(0)
	folder, run, err := o.load()
	if err == nil {
		err = o.sandbox.Apply(&o.Config, os.Stdin, os.Stdout, os.Stderr)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "pitu:", err)
		return statusUsage
	}
	if folder != noFolder && !o.SafePath {
		o.Path = slices.Insert(o.Path, 0, folder)
	}
	if prompts {
		run = o.thenPrompt(run)
	}
	if o.profile != "" {
		run = profiled(run, o.profile)
	}
	return execute(o.Config, run)
}

// execute runs a program in a new interpreter, from start to exit status.
func execute(config launch.Config, run func(*launch.Python) error) (status int) {
	py, err := launch.New(config)
	if err != nil {
		fmt.Fprintln(os.Stderr, "pitu:", err)
		return statusFailed
	}
	defer func() {
		if fault := recover(); fault != nil {
			status = reportFault(py, fault)
		}
	}()
	catchSignals(py)
	defer watchDeadline(py)()
	if err = run(py); py.Halted() != nil {
		return reportHalt(py)
	}
	if e, ok := err.(*object.Exception); ok {
		status = py.Report(e)
	} else if err != nil {
		fmt.Fprintln(os.Stderr, "pitu:", err)
		status = statusFailed
	}
	if !py.Close() {
		status = statusUnflushed
	}
	if py.Halted() != nil {
		return reportHalt(py)
	}
	if object.Matches(err, object.KeyboardInterrupt) {
		return dieOfInterrupt(config.Host)
	}
	return status
}
