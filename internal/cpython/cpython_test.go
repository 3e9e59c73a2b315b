package cpython

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestFindGivesTheVersionAndItsLib(t *testing.T) {
	py := Require(t, "3.13")
	out, err := exec.Command(py.Exe, "-V").Output()
	if err != nil || !strings.HasPrefix(string(out), "Python 3.13.") {
		t.Errorf("%s -V = %q, %v", py.Exe, out, err)
	}
	if _, err := os.Stat(filepath.Join(py.Lib, "os.py")); err != nil {
		t.Error(err)
	}
}

func TestFindDoesNotMatchAPrefixOfTheVersion(t *testing.T) {
	t.Setenv("PITU_PEERS", t.TempDir())
	if py, err := Find("3.1"); err == nil {
		t.Errorf("Find(3.1) = %v", py)
	}
}
