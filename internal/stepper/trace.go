package stepper

import (
	"cmp"
	"io"

	"github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/interp"
	"github.com/pitu/pitu/internal/launch"
)

// Table runs code, and writes a row for each step with the program's output in place.
func Table(w io.Writer, code *bytecode.Code, o Options, colour bool) (Result, error) {
	return run(code, &o, newConsole(&o), newTable(w, code, colour))
}

// TableWithin is Table in an interpreter that is running already, as the prompt's is.
// It shows code, and any other whose file name passes isOwn. Its error is the program's.
func TableWithin(py *launch.Python, w io.Writer, code *bytecode.Code, isOwn func(file string) bool, colour bool) error {
	o := &Options{Config: launch.Config{Host: py.Interp.Host}, isOwn: isOwn}
	c, out := newConsole(o), newTable(w, code, colour)
	c.watcher = newWatcher(code, o, out)
	c.watcher.shower.t, py.Interp.Host = py.Thread, c
	interp.Watch(py.Thread, c.watcher)
	err := py.RunCode(code)
	interp.Watch(py.Thread, nil)
	c.watcher.lock.Lock()
	defer c.watcher.lock.Unlock()
	c.watcher.closed, py.Interp.Host = true, o.Host
	return cmp.Or(out.flush(), err)
}

// JSONLines runs code, and writes a line of JSON for each step.
func JSONLines(w io.Writer, code *bytecode.Code, o Options) (Result, error) {
	return run(code, &o, newConsole(&o), &jsonLines{stream: stream{w: w}})
}
