package pitu_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pitu/pitu"
)

func TestRunReturnsTheLastExpression(t *testing.T) {
	py := open(t, pitu.Options{Args: []string{"prog", "-x"}})
	expect(t, py,
		"", "None",
		"x = 20", "None",
		"'only a docstring'", "only a docstring",
		"y: int = x + 1\ny * 2", "42",
		"\ufeffif x:\r\n\tx += 1\r\nx", "21",
		"if x: 5", "None",
		"__name__", "__main__",
		"import sys; sys.argv", "['prog', '-x']",
	)
	if v, err := py.Eval(ctx, "  x + 1"); err != nil || v.String() != "22" {
		t.Errorf("Eval gave %v, %v", v, err)
	}
	if _, err := py.Eval(ctx, "x = 1"); err == nil {
		t.Error("Eval took a statement")
	}
	if _, err := py.Get(ctx, "missing"); fmt.Sprint(err) != "NameError: name 'missing' is not defined" {
		t.Errorf("Get gave %v", err)
	}
}

func TestRunFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.py")
	for _, source := range []string{
		"s = 'é'\ns, __file__[-4:]\n", "\ufeffs = 'é'\r\ns, __file__[-4:]", "# coding: latin-1\ns = '\xe9'\ns, __file__[-4:]",
	} {
		if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
			t.Fatal(err)
		}
		if v, err := open(t, pitu.Options{}).RunFile(ctx, path); err != nil || v.String() != "('é', 'a.py')" {
			t.Errorf("%q gave %v, %v", source, v, err)
		}
	}
	if _, err := open(t, pitu.Options{}).RunFile(ctx, path+"x"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
}

func TestExceptionHasTypeMessageAndTraceback(t *testing.T) {
	py := open(t, pitu.Options{})
	run(t, py, "class Oops(Exception): pass\ndef f():\n    raise Oops('no', 2)")
	_, err := py.Run(ctx, "f()")
	e, ok := errors.AsType[*pitu.Error](err)
	const want = `Traceback (most recent call last):
  File "<string>", line 1, in <module>
    f()
    ~^^
  File "<string>", line 3, in f
    raise Oops('no', 2)
Oops: ('no', 2)
`
	if !ok || e.Type != "Oops" || e.Message != "('no', 2)" || e.Traceback != want || e.Frames[1] != (pitu.Frame{File: "<string>", Function: "f", Line: 3}) {
		t.Fatalf("got %#v", err)
	}
	if args, err := e.Value.Attr(ctx, "args"); err != nil || args.String() != "('no', 2)" {
		t.Errorf("args are %v, %v", args, err)
	}
	_, err = pitu.Compile("rule.py", []byte("x = (1,\n"))
	if e, ok := errors.AsType[*pitu.Error](err); !ok || e.Error() != "SyntaxError: '(' was never closed (rule.py, line 1)" {
		t.Errorf("got %v", err)
	}
	if _, err = pitu.Compile("rule.pyc", []byte("junk")); err == nil {
		t.Error("junk was read as a .pyc")
	}
}

func TestExitEndsOnlyTheRun(t *testing.T) {
	py := open(t, pitu.Options{})
	expect(t, py,
		"import sys, posix, _thread, time; x = 1; sys.exit(3)", "exit status 3",
		"sys.exit('bad input')", "exit status 1: bad input",
		"sys.exit()", "None",
		"try: posix._exit(4)\nfinally: x = 2", "exit status 4",
		"posix.abort()", "exit status 134",
		"_thread.start_new_thread(posix._exit, (5,)); time.sleep(60)", "exit status 5",
		"x", "1",
	)
}

func TestOutputIsCapturedOrSent(t *testing.T) {
	py := open(t, pitu.Options{Limits: pitu.Limits{Output: 10}})
	run(t, py, "import sys; print('a', end=''); print('b', file=sys.stderr); print('c')")
	if got := py.Output() + "|" + py.Output(); got != "ab\nc\n|" {
		t.Errorf("captured %q", got)
	}
	for i := range 100 {
		run(t, py, fmt.Sprintf("print(%d)", i))
	}
	if got := py.Output(); got != "\n97\n98\n99\n" {
		t.Errorf("kept %q", got)
	}
	var out, problems strings.Builder
	py = open(t, pitu.Options{Stdin: strings.NewReader("Ada\n"), Stdout: &out, Stderr: &problems})
	run(t, py, "import sys; print('hi', input()); sys.stderr.write('!')")
	if out.String() != "hi Ada\n" || problems.String() != "!" || py.Output() != "" {
		t.Errorf("wrote %q and %q", &out, &problems)
	}
}

func TestCallsTakeTurns(t *testing.T) {
	py := open(t, pitu.Options{})
	set(t, py, "pause", runtime.Gosched)
	run(t, py, "n = 0\ndef bump():\n    global n\n    old = n\n    pause()\n    n = old + 1")
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			for range 200 {
				if _, err := py.Call(ctx, "bump"); err != nil {
					t.Error(err)
				}
			}
		})
	}
	all.Wait()
	expect(t, py, "n", "1600")
}

func TestWaitingForATurnEndsWithTheContext(t *testing.T) {
	py := open(t, pitu.Options{})
	entered, leave := make(chan bool), make(chan bool)
	set(t, py, "hold", func() { entered <- true; <-leave })
	go py.Run(ctx, "hold()")
	<-entered
	soon, cancel := context.WithTimeout(ctx, time.Millisecond)
	defer cancel()
	if _, err := py.Eval(soon, "1"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	close(leave)
	expect(t, py, "1", "1")
}

func TestCloseAndShutdown(t *testing.T) {
	const program = `
import atexit
class A:
    def __del__(self): print("del")
a = A()
atexit.register(print, "atexit")
[a]`
	py := open(t, pitu.Options{})
	kept, number := run(t, py, program), run(t, py, "2**70")
	if err := py.Close(); err != nil || py.Output() != "" {
		t.Errorf("Close gave %v, or ran Python code", err)
	}
	if _, err := pitu.Decode[any](ctx, kept); err != pitu.ErrClosed || outcome(py, "1") != pitu.ErrClosed.Error() {
		t.Errorf("after Close: %v", err)
	}
	if got := fmt.Sprint(kept, " ", number); got != "<list object> 1180591620717411303424" {
		t.Errorf("after Close the values are %s", got)
	}
	py = open(t, pitu.Options{})
	run(t, py, program)
	if err, got := py.Shutdown(ctx), py.Output(); err != nil || got != "atexit\ndel\n" {
		t.Errorf("Shutdown gave %v, and printed %q", err, got)
	}
}

func TestHeldValuesAreNotFinalised(t *testing.T) {
	py := open(t, pitu.Options{})
	v := run(t, py, "import gc\nclass A:\n    def __del__(self): print('gone')\nA()")
	if run(t, py, "gc.collect()"); py.Output() != "" {
		t.Error("it was finalised in the host's hands")
	}
	runtime.KeepAlive(v)
	runtime.GC()
	if run(t, py, "gc.collect()"); py.Output() != "gone\n" {
		t.Error("it was not finalised once the host had dropped it")
	}
}

func TestShortCallsStillRunFinalisers(t *testing.T) {
	py := open(t, pitu.Options{})
	run(t, py, "dead = []\nclass A:\n    def __del__(self): dead.append(1)\ndef make(): A()")
	for range 20_000 {
		if _, err := py.Call(ctx, "make"); err != nil {
			t.Fatal(err)
		}
	}
	expect(t, py, "len(dead) > 10_000", "True")
}

func TestFixedClockAndSeed(t *testing.T) {
	const program = `
import time, posix, _random
start = time.time(), time.monotonic()
time.sleep(3600)
start[0], time.time(), time.monotonic() - start[1], _random.Random().random(), posix.urandom(4)`
	with := func(seed uint64) string {
		return outcome(open(t, pitu.Options{Time: time.Unix(1e9, 0), Seed: seed}), program)
	}
	if first, unseeded := with(1), with(0); !strings.HasPrefix(first, "(1000000000.0, 1000003600.0, 3600.0, 0.") || first != with(1) || first == with(2) || unseeded == with(0) {
		t.Errorf("got %s, then %s", first, with(1))
	}
}

func TestTimeoutsMoveAFixedClock(t *testing.T) {
	for wait, seconds := range map[string]string{
		"queue.Queue().get(timeout=0.02)":       "0.02",
		"queue.SimpleQueue().get(timeout=0.02)": "0.02",
		"threading.Event().wait(0.02)":          "0.02",
		"stuck.start(); stuck.join(0.02)":       "0.02",
		"select.select([], [], [], 3600)":       "3600.0",
		"asyncio.run(asyncio.sleep(3600))":      "3600.0",
	} {
		py := open(t, pitu.Options{Time: time.Unix(1e9, 0), Limits: pitu.Limits{Steps: 100_000}})
		run(t, py, "import asyncio, queue, select, threading, time\nstuck = threading.Thread(target=threading.Event().wait)\nstart = time.monotonic()")
		expect(t, py, "try: "+wait+"\nexcept queue.Empty: pass\nround(time.monotonic() - start, 6)", seconds)
	}
}

func TestObserver(t *testing.T) {
	var seen []string
	enough := errors.New("enough")
	py := open(t, pitu.Options{Observer: func(_ context.Context, e *pitu.Event) error {
		switch {
		case e.Function == "spin":
			return enough
		case e.Function != "f":
		case e.Opcode == "BINARY_OP":
			seen = append(seen, fmt.Sprint(e.Line, e.Stack(), e.Locals()))
		case e.Kind != pitu.Instruction:
			seen = append(seen, fmt.Sprint(e.Kind, " ", e.Value))
		}
		return nil
	}})
	run(t, py, "def f(a):\n    return a + [2]\nf([1])")
	if got := strings.Join(seen, "; "); got != "enter None; 2 [[1] [2]] map[a:[1]]; return [1, 2]" {
		t.Errorf("saw %s", got)
	}
	for _, call := range []string{"try: spin()\nexcept BaseException: pass", "import _thread, time; _thread.start_new_thread(spin, ()); time.sleep(5)"} {
		if _, err := py.Run(ctx, "def spin(): pass\n"+call); err != enough {
			t.Errorf("%s: got %v", call, err)
		}
	}
}

func TestFaultyOptions(t *testing.T) {
	for want, o := range map[string]pitu.Options{
		"must start with /": {ReadOnly: map[string]fs.FS{"data": os.DirFS(".")}},
		"is nil":            {Writable: map[string]*os.Root{"/out": nil}},
		"two folders":       {ReadOnly: map[string]fs.FS{"/a": os.DirFS("."), "/a/": os.DirFS(".")}},
		"must be a struct":  {Modules: map[string]any{"m": 3}},
		"cannot be the":     {Modules: map[string]any{"sys": struct{}{}}},
	} {
		if _, err := pitu.New(o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func BenchmarkNewAndEval(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		py, _ := pitu.New(pitu.Options{})
		if _, err := py.Eval(ctx, "1+1"); err != nil {
			b.Fatal(err)
		}
		py.Close()
	}
}

func BenchmarkNewAndPrint(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		py, _ := pitu.New(pitu.Options{})
		run(b, py, "print(1)")
		py.Close()
	}
}
