// Package launch puts an interpreter together, runs a main program in it as the
// python command would, and shuts it down.
package launch

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/pitu/pitu/internal/builtins"
	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/importer"
	"github.com/pitu/pitu/internal/interp"
	"github.com/pitu/pitu/internal/jit"
	"github.com/pitu/pitu/internal/modules"
	"github.com/pitu/pitu/internal/modules/atexit"
	"github.com/pitu/pitu/internal/modules/iomod"
	"github.com/pitu/pitu/internal/modules/sys"
	"github.com/pitu/pitu/internal/modules/warnings"
	"github.com/pitu/pitu/internal/object"
)

// Config says how to start an interpreter.
type Config struct {
	sys.Settings
	Host host.Host
	// FindLibrary looks for a CPython Lib at the first import. It may be nil.
	FindLibrary func() (importer.Library, error)
	Unbuffered  bool
	IOEncoding  string // as in PYTHONIOENCODING
	MaxRequest  int    // see object.Interp; 0 keeps the default

	Modules []*object.ModuleDef // more built-in ones, which win over those of the same name
	Limits  object.Limits
	JIT     jit.Mode
	Roomy   bool // see interp.Engine
	// Timeout, unless 0, makes the interpreter's whole life one run, of that length.
	Timeout time.Duration
}

// Python is an interpreter with a main module.
type Python struct {
	*object.Thread // the main one
	Main           *object.Module

	// Cancel stops the run from any goroutine. It is nil unless there is a Config.Timeout.
	Cancel context.CancelFunc
}

// New starts an interpreter. It runs no Python code, unless there are warning options.
func New(c Config) (*Python, error) {
	imports := &importer.Importer{Builtin: standardModules(), FindLibrary: c.FindLibrary}
	if len(c.Modules) > 0 {
		imports.Builtin = slices.Concat(c.Modules, imports.Builtin)
	}
	in := object.NewInterp(interp.Engine{JIT: c.JIT, Roomy: c.Roomy}, imports, c.Host)
	in.Optimize, in.MaxRequest = c.Optimize, cmp.Or(c.MaxRequest, in.MaxRequest)
	in.SetLimits(c.Limits)
	t := in.Main
	if setting, ok := c.XOption("int_max_str_digits"); ok {
		digits, err := strconv.Atoi(setting)
		if err != nil || sys.SetIntMaxDigits(t, digits) != nil {
			return nil, t.Raise(object.ValueError, "-X int_max_str_digits: invalid limit; must be >= 640 or 0 for unlimited.")
		}
	}
	var sysErr error
	sysModule := t.NewSys(func(t *object.Thread, m *object.Module) { sysErr = c.fillSys(t, m, imports.Builtin) })
	builtinsModule, main := newBuiltins(t, !c.NoSite), t.NewModule("__main__", t.NewDictSized(8))
	in.Modules.SetStr(t, nameSys, sysModule.Value())
	in.Modules.SetStr(t, nameBuiltinsModule, builtinsModule.Value())
	in.Modules.SetStr(t, nameMain, main.Value())
	main.Dict(t).SetStr(t, nameAnnotations, t.NewDict().Value())
	main.Dict(t).SetStr(t, nameBuiltins, builtinsModule.Value())
	py := &Python{Thread: t, Main: main}
	if c.Timeout > 0 {
		var ctx context.Context
		ctx, py.Cancel = context.WithTimeout(context.Background(), c.Timeout)
		t.Begin(ctx)
	}
	// Only these can make filling sys fail.
	if encoding, _, _ := strings.Cut(c.IOEncoding, ":"); encoding == "" && len(c.WarnOptions) == 0 {
		return py, nil
	}
	if t.Sys(); sysErr != nil {
		return nil, sysErr
	}
	return py, warnings.ApplyOptions(t)
}

var (
	nameSys            = object.Name("sys")
	nameBuiltinsModule = object.Name("builtins")
	nameMain           = object.Name("__main__")
	nameAnnotations    = object.Name("__annotations__")
	nameBuiltins       = object.Name("__builtins__")

	standardModules = sync.OnceValue(func() []*object.ModuleDef {
		return append([]*object.ModuleDef{builtins.Module, importer.Module}, modules.All...)
	})
)

func (c *Config) fillSys(t *object.Thread, m *object.Module, builtin []*object.ModuleDef) error {
	if err := cmp.Or(sys.Module.Fill(t, m), c.Apply(t, m, builtin)); err != nil {
		return err
	}
	encoding, errors, _ := strings.Cut(c.IOEncoding, ":")
	for fd, name := range [...]string{"stdin", "stdout", "stderr"} {
		stream, err := iomod.StandardStream(t, fd, encoding, errors, c.Unbuffered)
		if err != nil {
			return err
		}
		m.Set(t, name, stream)
		m.Set(t, "__"+name+"__", stream)
	}
	return nil
}

// Close waits for the program's threads, runs its exit functions and finalisers,
// and writes out what is buffered. It reports whether standard output took it all.
func (py *Python) Close() (flushed bool) {
	if threading := py.Interp.Modules.GetStr(py.Intern("threading")); !threading.IsNilOrNone() {
		if _, err := py.CallMethod(threading, py.Intern("_shutdown")); err != nil {
			py.ReportUnraisable(err, "Exception ignored on threading shutdown", object.Value{})
		}
	}
	if stop := atexit.Run(py.Thread); stop != nil {
		py.ReportUnraisable(stop, "", object.Value{})
	}
	sys.BeginFinalizing(py.Thread)
	py.EndDaemons()
	py.FinalizeAll()
	err := py.flush("stdout")
	if err != nil {
		py.ReportUnraisable(err, "Exception ignored on flushing sys.stdout", object.Value{})
	}
	flushed = cmp.Or(py.flush("stderr"), err) == nil
	iomod.FlushAtExit(py.Thread)
	return flushed
}

func (py *Python) flush(name string) error {
	if !py.HasSys() {
		return nil
	}
	stream := py.Sys().GetStr(py.Intern(name))
	if stream.IsNilOrNone() {
		return nil
	}
	if closed, _ := py.FindAttr(stream, py.Intern("closed")); closed == object.True {
		return nil
	}
	_, err := py.CallMethod(stream, py.Intern("flush"))
	return err
}
