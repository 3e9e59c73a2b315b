package cpython

import (
	"fmt"
	"os/exec"
)

// Compile has py compile the file source into the file pyc.
func (py Python) Compile(source, pyc string) error {
	const script = "import py_compile, sys; py_compile.compile(sys.argv[1], sys.argv[2], doraise=True)"
	if out, err := exec.Command(py.Exe, "-c", script, source, pyc).CombinedOutput(); err != nil {
		return fmt.Errorf("CPython %s compiling %s: %w\n%s", py.Version, source, err, out)
	}
	return nil
}
