// Package launch puts an interpreter together, runs a main program in it as the
// python command would, and shuts it down.
package launch

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/builtins"
	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/importer"
	"github.com/pitu/pitu/internal/interp"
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
}

// Python is an interpreter with a main module.
type Python struct {
	*object.Thread // the main one
	Main           *object.Module
}

// New starts an interpreter. It runs no Python code, unless there are warning options.
func New(c Config) (*Python, error) {
	imports := &importer.Importer{
		Builtin:     append([]*object.ModuleDef{builtins.Module, importer.Module}, modules.All...),
		FindLibrary: c.FindLibrary,
	}
	in := object.NewInterp(interp.Engine{}, imports, c.Host)
	in.Optimize, in.MaxRequest = c.Optimize, cmp.Or(c.MaxRequest, in.MaxRequest)
	t := in.Main
	if setting, ok := c.XOption("int_max_str_digits"); ok {
		digits, err := strconv.Atoi(setting)
		if err != nil || sys.SetIntMaxDigits(t, digits) != nil {
			return nil, t.Raise(object.ValueError, "-X int_max_str_digits: invalid limit; must be >= 640 or 0 for unlimited.")
		}
	}
	sysModule, builtinsModule, main := t.NewModule("sys", in.Sys), t.NewModule("builtins", in.Builtins), t.NewModule("__main__", nil)
	in.Modules.SetStr(t, t.Intern("sys"), sysModule.Value())
	in.Modules.SetStr(t, t.Intern("builtins"), builtinsModule.Value())
	in.Modules.SetStr(t, t.Intern("__main__"), main.Value())
	main.Set(t, "__annotations__", t.NewDict().Value())
	main.Set(t, "__builtins__", builtinsModule.Value())
	if err := cmp.Or(sys.Module.Fill(t, sysModule), c.Apply(t, sysModule, imports.Builtin), builtins.Module.Fill(t, builtinsModule)); err != nil {
		return nil, err
	}
	builtinsModule.Set(t, "open", iomod.OpenFunction(t))
	if !c.NoSite {
		addSiteBuiltins(t, builtinsModule)
	}
	encoding, errors, _ := strings.Cut(c.IOEncoding, ":")
	for fd, name := range [...]string{"stdin", "stdout", "stderr"} {
		stream, err := iomod.StandardStream(t, fd, encoding, errors, c.Unbuffered)
		if err != nil {
			return nil, err
		}
		sysModule.Set(t, name, stream)
		sysModule.Set(t, "__"+name+"__", stream)
	}
	return &Python{t, main}, warnings.ApplyOptions(t)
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
	stream := py.Interp.Sys.GetStr(py.Intern(name))
	if stream.IsNilOrNone() {
		return nil
	}
	if closed, _ := py.FindAttr(stream, py.Intern("closed")); closed == object.True {
		return nil
	}
	_, err := py.CallMethod(stream, py.Intern("flush"))
	return err
}
