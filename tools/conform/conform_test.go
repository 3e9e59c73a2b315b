package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pitu/pitu/internal/cpython"
)

const sampleModule = `
import os, time, unittest

class A(unittest.TestCase):
    def test_1_crash(self): os._exit(3)
    def test_2_pass(self): pass
    def test_3_hang(self): time.sleep(600)
    def test_4_skip(self): self.skipTest("no")
    def test_5_subtest(self):
        with self.subTest(): 1 / 0

class B(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise KeyError(7)
    def test_fixture(self): pass
`

func TestRunGoesOnAfterACrashAndAHang(t *testing.T) {
	py := cpython.Require(t, "3.13")
	dir := t.TempDir()
	files := map[string]string{"__init__.py": "", "support.py": "", "test_sample.py": sampleModule}
	if err := os.Mkdir(filepath.Join(dir, "test"), 0o777); err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, "test", name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PYTHONPATH", dir)
	want := []outcome{
		{test: "A.test_1_crash", cause: "crash: exit status 3"},
		{test: "A.test_2_pass", passed: true},
		{test: "A.test_3_hang", cause: "hang"},
		{test: "A.test_4_skip", cause: "skipped: no"},
		{test: "A.test_5_subtest", cause: "ZeroDivisionError"},
		{test: "B.test_fixture", cause: "KeyError: 7"},
		{test: "B.test_absent", cause: "not found"},
	}
	var names []string
	for _, o := range want {
		names = append(names, o.test)
	}
	got, err := runner{py.Exe, py.Lib, 2 * time.Second, time.Minute}.run(t.Context(), "sample", names)
	if err != nil || !slices.EqualFunc(got, want, func(g, w outcome) bool {
		return g.test == w.test && g.passed == w.passed && strings.HasPrefix(g.cause, w.cause)
	}) {
		t.Errorf("got %v, %v\nwant %v", got, err, want)
	}
}

func TestMergeFindsNewFailuresAndKeepsReasons(t *testing.T) {
	known := parseKnown("m fixed\tx\nm explained\twhy: by design\nm unrun\ty\n")
	broken, fixed := known.merge([]*module{{name: "m", outcomes: []outcome{
		{test: "fixed", passed: true}, {test: "explained", cause: "z"}, {test: "new", cause: "at 0x7f001234"},
	}}})
	want := knownHeader + "m explained\twhy: by design\nm new\tat ...\nm unrun\ty\n"
	if len(broken) != 1 || fixed != 1 || known.String() != want {
		t.Errorf("broken %q, fixed %d, file:\n%s", broken, fixed, known)
	}
}
