package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/pitu/pitu/internal/cli/profile"
	"github.com/pitu/pitu/internal/launch"
	"github.com/pitu/pitu/internal/wholefile"
)

// profiled returns a program that samples another into the file at path, however that ends.
func profiled(program func(*launch.Python) error, path string) func(*launch.Python) error {
	return func(py *launch.Python) error {
		path, err := filepath.Abs(path) // the program may change folder
		if err == nil {
			_, err = os.Stat(filepath.Dir(path))
		}
		if err == nil && filepath.Ext(path) == ".py" {
			err = fmt.Errorf("it takes the file to write, and %s is source", filepath.Base(path))
		}
		if err != nil {
			return fmt.Errorf("--profile: %w", err)
		}
		profiler := profile.Start(py.Interp)
		outcome := program(py)
		if err = wholefile.Write(path, profiler.Stop(), 0o666); outcome == nil {
			return err
		} else if err != nil {
			fmt.Fprintln(os.Stderr, "pitu:", err)
		}
		return outcome
	}
}
