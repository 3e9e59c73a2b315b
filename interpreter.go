package pitu

import (
	"context"
	"os"
	"slices"
	"sync/atomic"

	"github.com/pitu/pitu/internal/builtins"
	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/interp"
	"github.com/pitu/pitu/internal/jit"
	"github.com/pitu/pitu/internal/launch"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/syntax"
)

// Interpreter is one Python world. Calls from several goroutines take turns. It
// stays usable, with its globals, after an exception or a stop.
//
// Python's own threads run only during a call, and a stop ends them all.
type Interpreter struct {
	turns     turnLock
	hostCalls atomic.Pointer[hostCall] // the latest; see turn.go
	captured  capture

	// These belong to whoever has the turn.
	py        *launch.Python // nil once closed
	globals   *object.Dict
	host      *host.Sandbox
	nesting   int // calls in progress within host functions
	writable  bool
	paused    bool  // the host is, since threads are left
	fault     error // of a bug in pitu, which a host function may have been handed
	iterators map[*goIterator]bool
}

// New returns an interpreter, which takes microseconds. It fails only for faulty options.
func New(o Options) (*Interpreter, error) {
	mounts, packages, err := o.mounts()
	if err != nil {
		return nil, err
	}
	in := &Interpreter{writable: len(o.Writable) > 0}
	in.captured.limit = orDefault(o.Limits.Output, defaultOutput)
	in.host = host.NewSandbox(o.grants(mounts, &in.captured))
	config := launch.Config{
		Host: in.host, FindLibrary: noLibrary, Unbuffered: true,
		Limits: object.Limits{Steps: max(o.Limits.Steps, 0), Memory: orDefault(o.Limits.Memory, defaultMemory), Depth: max(o.Limits.Depth, 0)},
	}
	config.Argv, config.Path, config.DontWriteBytecode = slices.Clone(o.Args), packages, true
	if len(o.Args) == 0 {
		config.Argv = []string{""}
	}
	if o.NoJIT {
		config.JIT = jit.Off
	}
	if o.Lib != nil {
		config.FindLibrary = grantedLibrary
	}
	if config.Modules, err = in.defineModules(o.Modules); err != nil {
		return nil, err
	}
	if in.py, err = launch.New(config); err != nil {
		return nil, err
	}
	if in.globals = in.py.Main.Dict(in.py.Thread); o.Observer != nil {
		interp.WatchAll(in.py.Thread, &observer{in: in, tell: o.Observer})
	}
	return in, nil
}

// Run runs statements. If the last is an expression, it returns the value of that.
func (in *Interpreter) Run(ctx context.Context, source string) (Value, error) {
	return succeeded(in.runText(ctx, source, syntax.Exec))
}

// Eval returns the value of an expression.
func (in *Interpreter) Eval(ctx context.Context, expression string) (Value, error) {
	return in.runText(ctx, expression, syntax.Eval)
}

func (in *Interpreter) runText(ctx context.Context, source string, mode syntax.Mode) (Value, error) {
	return in.result(ctx, func(t *object.Thread) (object.Value, error) {
		code, err := builtins.CompileForHost(t, source, "<string>", mode, false)
		if err != nil {
			return object.Value{}, err
		}
		return in.eval(t, code)
	})
}

// RunFile is Run for a source file or a .pyc. The host reads it, so it needs no grant.
func (in *Interpreter) RunFile(ctx context.Context, path string) (Value, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Value{}, err
	}
	return succeeded(in.result(ctx, func(t *object.Thread) (object.Value, error) {
		code, err := load(t, path, data)
		if err != nil {
			return object.Value{}, err
		}
		in.py.SetFile(path)
		return in.eval(t, code)
	}))
}

// Exec is Run for a program that has been compiled.
func (in *Interpreter) Exec(ctx context.Context, p *Program) (Value, error) {
	return succeeded(in.result(ctx, func(t *object.Thread) (object.Value, error) { return in.eval(t, t.NewCode(p.code)) }))
}

func (in *Interpreter) eval(t *object.Thread, code *object.Code) (object.Value, error) {
	return t.Interp.Engine.Eval(t, t.NewFunction(code, in.globals, t.Interp.Builtins), in.globals.Value())
}

// succeeded lets a program end with sys.exit(0).
func succeeded(v Value, err error) (Value, error) {
	if exit, ok := err.(*ExitError); ok && exit.Code == 0 {
		return v, nil
	}
	return v, err
}

// Call calls the global of that name, as [Value.Call] does.
func (in *Interpreter) Call(ctx context.Context, name string, args ...any) (Value, error) {
	return in.result(ctx, func(t *object.Thread) (object.Value, error) {
		fn, err := in.global(t, name)
		if err != nil {
			return fn, err
		}
		return in.call(t, fn, args)
	})
}

// Get returns a global.
func (in *Interpreter) Get(ctx context.Context, name string) (Value, error) {
	return in.result(ctx, func(t *object.Thread) (object.Value, error) { return in.global(t, name) })
}

func (in *Interpreter) global(t *object.Thread, name string) (object.Value, error) {
	key := newStr(t, name)
	if v := in.globals.GetStr(key); !v.IsNil() {
		return v, nil
	}
	return object.Value{}, t.Raise(object.NameError, "name '%s' is not defined", key)
}

// Set converts a Go value and makes it a global.
func (in *Interpreter) Set(ctx context.Context, name string, value any) error {
	return in.do(ctx, func(t *object.Thread) error {
		v, err := in.toPython(t, name, value)
		if err == nil {
			in.globals.SetStr(t, t.InternStr(newStr(t, name)), v)
		}
		return err
	})
}

// Output returns what has been written since it was last called to a stream that
// has no writer. Of that, no more is kept than the limit on output allows one call.
func (in *Interpreter) Output() string { return in.captured.take() }

// Shutdown ends the program as the python command would, and then closes the
// interpreter: it waits for threads, and runs atexit functions and finalisers.
func (in *Interpreter) Shutdown(ctx context.Context) error {
	err := in.do(ctx, func(t *object.Thread) error {
		if in.nesting > 0 {
			return errInside
		}
		in.py.Close()
		return nil
	})
	if closing := in.Close(); err == nil {
		return closing
	}
	return err
}

// Close frees the interpreter's threads, files and memory, once the call in
// progress has ended. It runs no Python code. Later calls fail with [ErrClosed].
func (in *Interpreter) Close() (err error) {
	outcome := in.do(context.Background(), func(t *object.Thread) error {
		if in.nesting > 0 {
			return errInside
		}
		err = in.free(t)
		return nil
	})
	if outcome != nil && outcome != ErrClosed {
		return outcome
	}
	return err
}

func (in *Interpreter) free(t *object.Thread) error {
	_ = t.Halt(ErrClosed)
	t.EndThreads()
	for it := range in.iterators {
		_ = it.close(t) // nobody is left to tell
	}
	t.FreeOutside()
	t.Interp.CancelTimers()
	interp.FreeNative(t)
	in.py, in.globals = nil, nil
	in.hostCalls.Store(nil)
	return in.host.CloseAll()
}
