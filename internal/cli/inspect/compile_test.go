package inspect

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pitu/pitu/internal/cpython"
	"github.com/pitu/pitu/internal/marshal"
)

// inProject moves the test into a folder with two good files and a bad one.
func inProject(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"src/main.py": "import a.b\n", "src/a/b.py": "assert 0, 'kept'\nprint(6 * 7)\n", "bad/b.py": "x = = 1\n"} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestCompile(t *testing.T) {
	for _, c := range []struct {
		args    string
		status  int
		message string
		written []string
	}{
		{"src", 0, "", []string{"src/__pycache__/main.cpython-313.pyc", "src/a/__pycache__/b.cpython-313.pyc"}},
		{"--python 3.7 -OO src/main.py", 0, "", []string{"src/__pycache__/main.cpython-37.opt-2.pyc"}},
		{"src -o out", 0, "", []string{"out/a/b.pyc", "out/main.pyc"}},
		{"src/a/b.py -o c.pyc", 0, "", []string{"c.pyc"}},
		{"bad src -o out", 1, "b.py:1:5: SyntaxError: invalid syntax", []string{"out/a/b.pyc", "out/main.pyc"}},
		{"src/a bad -o out", 1, "also becomes", []string{"out/b.pyc"}},
		{"missing.py src/main.py -o out", 1, "missing.py", []string{"out/main.pyc"}},
		{"--python 3.9 src", 1, "3.7, 3.12 or 3.13", nil},
		{"--invalidation-mode never src", 2, "the modes are", nil},
		{"", 2, "give a file", nil},
	} {
		t.Run(c.args, func(t *testing.T) {
			inProject(t)
			var stderr strings.Builder
			status := Compile(strings.Fields(c.args), nil, nil, &stderr)
			var written []string
			err := filepath.WalkDir(".", func(path string, _ os.DirEntry, err error) error {
				if strings.Contains(path, ".pyc") {
					written = append(written, filepath.ToSlash(path))
				}
				return err
			})
			if err != nil || status != c.status || !strings.Contains(stderr.String(), c.message) || !slices.Equal(written, c.written) {
				t.Errorf("status %d, wrote %q, %v\n%s", status, written, err, &stderr)
			}
		})
	}
}

func TestCompileWithHash(t *testing.T) {
	inProject(t)
	Compile([]string{"--invalidation-mode", "checked-hash", "-o", "main.pyc", "src/main.py"}, nil, nil, t.Output())
	data, _ := os.ReadFile("main.pyc")
	h, err := marshal.ReadHeader(data)
	if err != nil || !h.HashBased || !h.CheckSource || h.Hash != marshal.SourceHash(h.Version, []byte("import a.b\n")) {
		t.Errorf("header %+v, %v", h, err)
	}
}

// Without -O, CPython would compile b.py itself and fail its assert. So it prints
// only if it takes the cache, which is moved to where that Python looks.
func TestCPythonTakesTheCache(t *testing.T) {
	for _, version := range []string{"3.7", "3.12", "3.13"} {
		t.Run(version, func(t *testing.T) {
			python := cpython.Require(t, version)
			inProject(t)
			Compile([]string{"--python", version, "-O", "src"}, nil, nil, t.Output())
			cache := "src/a/__pycache__/b.cpython-" + strings.ReplaceAll(version, ".", "")
			if err := os.Rename(cache+".opt-1.pyc", cache+".pyc"); err != nil {
				t.Fatal(err)
			}
			if out, err := exec.Command(python.Exe, "-E", "src/main.py").CombinedOutput(); err != nil || strings.TrimSpace(string(out)) != "42" {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}
