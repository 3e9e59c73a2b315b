package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/pitu/pitu/internal/launch"
	"github.com/pitu/pitu/internal/modules/sys"
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/repl"
	"github.com/pitu/pitu/internal/traceback"
)

const banner = `Python 3.13.0 (pitu %s) on %s
Type "help" or "exit", or put %%dis, %%trace or %%time before a statement.
`

// greet is the program that runs before the prompt if no other is named.
func (o *options) greet(py *launch.Python) error {
	if !o.Quiet {
		fmt.Fprintf(os.Stderr, banner, sys.Version, runtime.GOOS)
	}
	path := o.getenv("PYTHONSTARTUP")
	if path == "" {
		return nil
	}
	source, err := os.ReadFile(path)
	if err != nil {
		fmt.Fprintln(os.Stderr, "pitu: PYTHONSTARTUP:", err)
		return nil
	}
	return py.RunSource(source, path)
}

// thenPrompt returns a program that opens the prompt after another, however that ends.
func (o *options) thenPrompt(program func(*launch.Python) error) func(*launch.Python) error {
	return func(py *launch.Python) error {
		err := program(py)
		if e, raised := err.(*object.Exception); raised && object.Matches(e, object.SystemExit) {
			_ = py.WriteStderr(traceback.Format(py.Thread, e)) // the prompt opens anyway
		} else if raised {
			py.Report(e)
		} else if err != nil {
			return err
		}
		history, chosen := os.LookupEnv("PITU_HISTORY")
		if home, err := os.UserHomeDir(); err == nil && !chosen {
			history = filepath.Join(home, ".pitu_history")
		}
		return repl.Run(py, repl.Options{
			// Windows's console edits lines itself.
			Plain:  os.Getenv("TERM") == "dumb" || o.getenv("PYTHON_BASIC_REPL") != "" || runtime.GOOS == "windows",
			Colour: traceback.Colours(py.Thread, "stdout"), History: history,
		})
	}
}
