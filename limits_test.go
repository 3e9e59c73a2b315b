package pitu_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/pitu/pitu"
	"github.com/pitu/pitu/internal/host"
)

const smallMemory = 32 << 20

// footprint is the memory that the process has taken from the system. Go gives it
// back slowly, so just after a run it is that run's peak.
func footprint() int {
	sample := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64() - sample[1].Value.Uint64())
}

func processTime() time.Duration { return host.OS().Elapsed(host.ProcessCPU) }

// overrun runs a program, and returns how long it went on past its time. Where other
// processes have kept it waiting, that is the processor time that it used.
func overrun(py *pitu.Interpreter, source string, allowed time.Duration) (time.Duration, error) {
	limited, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()
	start, used := time.Now(), processTime()
	_, err := py.Run(limited, source)
	return min(time.Since(start), processTime()-used) - allowed, err
}

func limitOf(err error) pitu.Limit {
	if stop, ok := errors.AsType[*pitu.LimitError](err); ok {
		return stop.Limit
	}
	return ""
}

func TestRunawayPrograms(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/sandbox/runaway.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			want, _, _ := strings.Cut(file.Name, "/")
			allowed := 30 * time.Second
			if want == "time" {
				allowed = 40 * time.Millisecond
			}
			// The machine's load can make one run late, or starve the collector during it.
			for attempt := 1; !runAway(t, string(file.Data), pitu.Limit(want), allowed) && !raceDetector; attempt++ {
				if attempt == 3 {
					t.Fatal("it went too far")
				}
			}
		})
	}
}

// runAway checks how a program ends, and reports whether that was soon enough.
func runAway(t *testing.T, source string, want pitu.Limit, allowed time.Duration) bool {
	debug.FreeOSMemory()
	py := open(t, pitu.Options{Stdout: io.Discard, Stderr: io.Discard, Limits: pitu.Limits{Memory: smallMemory, Output: 1 << 20}})
	goroutines, before := runtime.NumGoroutine(), footprint()
	late, err := overrun(py, source, allowed)
	peak := footprint() - before
	t.Logf("%v late, %d MB: %.100v", max(late, 0).Round(time.Millisecond), peak>>20, err)
	if _, crashed := errors.AsType[*pitu.PanicError](err); crashed || want != "any" && limitOf(err) != want {
		t.Fatal("it ended in the wrong way")
	}
	expect(t, py, "import keyword, _thread; len(keyword.softkwlist), _thread._count()", "(4, 0)")
	py.Close()
	for wait := 0; runtime.NumGoroutine() > goroutines; wait++ {
		runtime.GC() // a decompressor's goroutine ends with its object
		if time.Sleep(time.Millisecond); wait == 1000 {
			t.Fatal("a goroutine outlasted it")
		}
	}
	return late <= 100*time.Millisecond && peak <= 3*smallMemory
}

func TestGarbageIsNotCounted(t *testing.T) {
	if raceDetector {
		t.Skip("it takes minutes under the race detector")
	}
	for name, program := range map[string]string{
		"10 GB in a loop":     "for i in range(10_000): junk = bytes(1_000_000)",
		"small objects":       "for i in range(1_000_000): junk = [i, str(i), {i: i}]",
		"within one built-in": "sum(map(len, map(bytes, [1_000_000] * 500)))",
		"with no loop":        "exec('len(bytes(20_000_000));' * 10)",
		"in frames that left": "def f(n):\n    if n: f(n - 1)\n    junk = bytes(1_000_000)\nf(300)",
		"with finalisers":     "class A:\n    def __del__(self): pass\nfor i in range(100): A().junk = bytes(5_000_000)",
	} {
		py := open(t, pitu.Options{Limits: pitu.Limits{Memory: 64 << 20}})
		run(t, py, "held = [bytes(1000) + b'a' for _ in range(10_000)]")
		if _, err := py.Run(ctx, program); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestStopSaysWhichAndWhere(t *testing.T) {
	py := open(t, pitu.Options{Limits: pitu.Limits{Steps: 1000}})
	_, err := py.Run(ctx, "n = 0\ndef count():\n    global n\n    while True: n += 1\ntry: 1 / 0\nexcept ArithmeticError: count()")
	stop, ok := errors.AsType[*pitu.LimitError](err)
	const want = `Traceback (most recent call last):
  File "<string>", line 6, in <module>
    except ArithmeticError: count()
  File "<string>", line 4, in count
    while True: n += 1
TimeoutError: the step limit was reached
`
	if !ok || stop.Limit != pitu.StepLimit || stop.Traceback != want || stop.Frames[1].Function != "count" {
		t.Fatalf("got %#v", err)
	}
	expect(t, py, "900 < n <= 1000", "True", "import sys; sys.exception()", "None")
	for range 50 {
		expect(t, py, "for i in range(900): pass", "None", "for i in range(1100): pass", "TimeoutError: the step limit was reached")
	}
}

func TestCancellation(t *testing.T) {
	py := open(t, pitu.Options{})
	for _, program := range []string{
		"while True: pass", "import time; time.sleep(1000)", "x = (1 << 60_000_000) - 1; x * x",
		"while True:\n    try: wait()\n    except BaseException: pass",
	} {
		set(t, py, "wait", func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() })
		running, cancel := context.WithCancel(ctx)
		time.AfterFunc(5*time.Millisecond, cancel)
		if _, err := py.Run(running, program); !errors.Is(err, context.Canceled) || limitOf(err) != pitu.TimeLimit {
			t.Errorf("%s: got %v", program, err)
		}
		if _, err := py.Run(running, "ran = True"); !errors.Is(err, context.Canceled) {
			t.Errorf("under a cancelled context: %v", err)
		}
	}
	expect(t, py, "'ran' in globals()", "False")
}

func TestDepthLimit(t *testing.T) {
	expect(t, open(t, pitu.Options{Limits: pitu.Limits{Depth: 50}}),
		"import sys; sys.setrecursionlimit(10**6)\ndef f(n): return n and 1 + f(n - 1)\nf(40)", "40",
		"f(60)", "RecursionError: maximum recursion depth exceeded",
	)
}

func TestMemoryCanBeFreedAfterAStop(t *testing.T) {
	expect(t, open(t, pitu.Options{Limits: pitu.Limits{Memory: 4 << 20}}),
		"x = []\nwhile True: x.append(bytes(10_000))", "MemoryError: the memory limit was reached",
		"bytes(3_000_000)", "MemoryError: the memory limit was reached",
		"del x", "None",
		"len(bytes(3_000_000))", "3000000",
	)
}

// A stop at any step of an import must leave no lock held and no module half made.
func TestImportAfterAStop(t *testing.T) {
	const program = "import json, slow; json.dumps(slow.done)"
	for events := 1; events < 12; events += 2 {
		left := events
		py := open(t, pitu.Options{
			Packages: folder("slow.py", "import inner\ndone = inner.done", "inner.py", "done = True"),
			Observer: func(context.Context, *pitu.Event) error {
				if left--; left == -10 {
					return io.EOF
				}
				return nil
			},
		})
		if _, err := py.Run(ctx, program); err != io.EOF {
			t.Fatalf("got %v", err)
		}
		expect(t, py, program, "true")
	}
	const steps = 10_000
	for spent := steps; ; spent -= 23 {
		py := open(t, pitu.Options{Packages: folder("slow.py", "done = True"), Limits: pitu.Limits{Steps: steps}})
		if _, err := py.Run(ctx, fmt.Sprintf("for _ in range(%d): pass\n%s", spent, program)); err == nil {
			break
		}
		if expect(t, py, program, "true"); t.Failed() {
			t.Fatalf("that was after %d steps", steps-spent)
		}
		py.Close()
	}
}
