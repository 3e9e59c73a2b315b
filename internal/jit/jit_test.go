package jit_test

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"runtime/pprof"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/interp"
	"github.com/pitu/pitu/internal/jit"
	"github.com/pitu/pitu/internal/launch"
	"github.com/pitu/pitu/internal/object"
)

var stressFor = flag.Duration("stress", 3*time.Second, "how long TestStress runs")

func requireJIT(t *testing.T) {
	if err := interp.NativeStatus(jit.Hot); err != nil {
		t.Skip("no JIT here: ", err)
	}
}

// run returns what a program prints, and the interpreter, which is still open.
func run(mode jit.Mode, limits object.Limits, source string) (string, *launch.Python, error) {
	var out bytes.Buffer
	py, err := launch.New(launch.Config{Host: host.NewSandbox(host.Grants{Stdout: &out, Stderr: &out}), JIT: mode, Limits: limits, Unbuffered: true})
	if err == nil {
		err = py.RunSource([]byte(source), "test.py")
	}
	return out.String(), py, err
}

func program(t *testing.T, name string) string {
	source, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

// codePages returns the bytes of anonymous executable memory, and fails if any is writable.
func codePages(t *testing.T) (size uint64) {
	maps, err := os.ReadFile("/proc/self/maps")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(maps)) {
		var start, end uint64
		var rights string
		if _, err := fmt.Sscanf(line, "%x-%x %s", &start, &end, &rights); err != nil {
			t.Fatal(err)
		}
		if strings.HasPrefix(rights, "rwx") {
			t.Errorf("writable and executable: %s", line)
		}
		if rights[2] == 'x' && len(strings.Fields(line)) == 5 {
			size += end - start
		}
	}
	return size
}

func awaitNoCode(t *testing.T) {
	for tries := 0; codePages(t) > 0; tries++ {
		if tries == 2000 {
			t.Fatal("code outlives its interpreter")
		}
		runtime.GC()
		time.Sleep(5 * time.Millisecond)
	}
}

func TestCodeLivesWithItsInterpreter(t *testing.T) {
	requireJIT(t)
	awaitNoCode(t)
	for _, mode := range []jit.Mode{jit.Off, jit.Hot} {
		out, py, err := run(mode, object.Limits{}, "n = 0\nfor i in range(100000): n += i\nprint(n)")
		if out != "4999950000\n" || err != nil {
			t.Fatal(out, err)
		}
		if size := codePages(t); (size > 0) != (mode == jit.Hot) {
			t.Errorf("mode %d has %d bytes of code", mode, size)
		}
		py.Close()
	}
	awaitNoCode(t)
}

func TestLaterLoopIsCompiled(t *testing.T) {
	requireJIT(t)
	codeFor := func(turns int) uint64 {
		awaitNoCode(t)
		source := fmt.Sprintf("n = 0\nfor i in range(100000): n += i\nfor i in range(%d):\n%s", turns, strings.Repeat(" n ^= i + 1\n", 200))
		_, py, err := run(jit.Hot, object.Limits{}, source)
		if err != nil {
			t.Fatal(err)
		}
		defer py.Close()
		return codePages(t)
	}
	if cold, hot := codeFor(0), codeFor(500000); hot <= cold {
		t.Errorf("%d bytes of code with the second loop hot, %d without it", hot, cold)
	}
}

func TestStepLimitStopsAtTheSamePlace(t *testing.T) {
	requireJIT(t)
	source := program(t, "steps.py")
	for _, steps := range []int64{1000, 54321, 200003} {
		var want string
		for _, mode := range []jit.Mode{jit.Off, jit.Hot, jit.Eager} {
			_, py, err := run(mode, object.Limits{Steps: steps}, source)
			stop, ok := err.(*object.Stop)
			if !ok {
				t.Fatal(err)
			}
			got := fmt.Sprint("turn ", py.Main.Dict(py.Thread).GetStr(py.Intern("turns")).Int())
			for tb := stop.Where; tb != nil; tb = tb.Next {
				got += fmt.Sprint(", line ", tb.LineNumber())
			}
			if mode == jit.Off {
				want = got
			} else if got != want {
				t.Errorf("%d steps: mode %d stops at %s, the interpreter at %s", steps, mode, got, want)
			}
		}
	}
}

// Under a small memory limit the arena fills and is emptied many times, under running frames.
func TestFullArena(t *testing.T) {
	requireJIT(t)
	const source = `
total = 0
for k in range(600):
    scope = {}
    exec(f"def f(n):\n s = 0\n for i in range(n): s += i % {k + 1} + len([i]) + len(str(i))\n return s", scope)
    total += scope["f"](9)
print(total)`
	want, _, _ := run(jit.Off, object.Limits{}, source)
	if got, _, err := run(jit.Eager, object.Limits{Memory: 2 << 20}, source); got != want || want == "" || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

// TestStress runs in a process of its own, whose collector checks each cycle and spoils what it frees.
func TestStress(t *testing.T) {
	requireJIT(t)
	const debug = "gccheckmark=1,clobberfree=1"
	if os.Getenv("GODEBUG") != debug {
		// At 1 the collector hardly rests, and machine code runs only while it does.
		for _, percent := range []string{"1", "25"} {
			child := exec.Command(os.Args[0], "-test.run=^TestStress$", "-test.timeout=0", fmt.Sprint("-stress=", *stressFor/2))
			child.Env = append(os.Environ(), "GOGC="+percent, "GODEBUG="+debug)
			if out, err := child.CombinedOutput(); err != nil {
				t.Fatalf("GOGC=%s: %v\n%.4000s", percent, err, out)
			}
		}
		return
	}
	if err := pprof.StartCPUProfile(io.Discard); err != nil {
		t.Fatal(err)
	}
	defer pprof.StopCPUProfile()
	source, deadline := program(t, "churn.py"), time.Now().Add(*stressFor)
	want, _, err := run(jit.Off, object.Limits{}, source)
	if err != nil {
		t.Fatal(err)
	}
	var all sync.WaitGroup
	for _, mode := range []jit.Mode{jit.Eager, jit.Eager, jit.Hot} {
		all.Go(func() {
			for more := true; more && !t.Failed(); more = time.Now().Before(deadline) {
				if got, _, err := run(mode, object.Limits{}, source); got != want || err != nil {
					t.Errorf("got %q, %v; want %q", got, err, want)
				}
			}
		})
	}
	all.Wait()
}
