package stepper

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/cpython"
	"github.com/pitu/pitu/internal/flowgen"
	"github.com/pitu/pitu/internal/interp"
	"github.com/pitu/pitu/internal/object"
)

var functions = flag.Int("functions", 40, "how many functions of control flow to generate")

// reported is a sink that keeps the steps which CPython's own tracing reports: docs/stepper.md lists the others.
type reported struct {
	stream
	steps []string
}

func (*reported) reach() int { return 1 }

func (r *reported) step(_ *watcher, f *frame) error {
	before := f.Rows[:f.row.index]
	switch {
	case f.Code.Version < bc.V311 && len(before) > 0 && before[len(before)-1].Op == bc.EXTENDED_ARG:
	case f.Code.Version >= bc.V311 && (f.row.Op == bc.RESUME || f.row.index < slices.IndexFunc(f.rows, func(r row) bool { return r.Op == bc.RESUME })):
	default:
		r.steps = append(r.steps, fmt.Sprintf("%s %d", f.name, f.row.Offset))
	}
	return nil
}

func (*reported) raise(*watcher, *frame, []byte)                         {}
func (*reported) leave(*watcher, *frame, interp.EventKind, object.Value) {}
func (*reported) text(int, []byte)                                       {}

func generated(v bc.Version) string {
	all := make([]flowgen.Function, *functions)
	for i := range all {
		all[i] = flowgen.Generate(4, i, int(v%100))
	}
	return flowgen.Program(all)
}

func TestStepsAreCPythons(t *testing.T) {
	for _, v := range []bc.Version{bc.V37, bc.V313} {
		programs := map[string]string{
			"generated": generated(v),
			"variety":   read(t, "pagetest/testdata/variety.py"),
			"busy":      strings.Replace(read(t, "testdata/busy.py"), "1000", "10", 1),
			"extended":  "for i in range(3):\n  if i:\n" + strings.Repeat("    i += 1\n", 300) + "print(i)\n",
		}
		files, _ := filepath.Glob(examples + "/*.py")
		for _, file := range files {
			programs[filepath.Base(file)] = example(t, filepath.Base(file))
		}
		for name, source := range programs {
			t.Run(v.String()+"/"+name, func(t *testing.T) {
				t.Parallel()
				want := cpythonSteps(t, v, source)
				o, got := closed(""), new(reported)
				o.MaxSteps = 1 << 30
				if _, err := run(compiled(t, source, v), &o, newConsole(&o), got); err != nil {
					t.Fatal(err)
				}
				same := 0
				for same < min(len(want), len(got.steps)) && want[same] == got.steps[same] {
					same++
				}
				if from := max(same-4, 0); same != len(want) || same != len(got.steps) || same == 0 {
					t.Fatalf("step %d differs:\nCPython %q\npitu    %q", same, want[from:min(same+4, len(want))], got.steps[from:min(same+4, len(got.steps))])
				}
				t.Logf("%d steps agree", same)
			})
		}
	}
}

func cpythonSteps(t *testing.T, v bc.Version, source string) []string {
	py, path := cpython.Require(t, v.String()), filepath.Join(t.TempDir(), "test.py")
	if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := py.Compile(path, path+"c"); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command(py.Exe, "testdata/opcodes.py", path+"c", path+".steps").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	text, err := os.ReadFile(path + ".steps")
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}
