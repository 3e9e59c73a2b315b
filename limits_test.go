package pitu_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/pitu/pitu"
	"github.com/pitu/pitu/internal/host"
)

const smallMemory = 32 << 20

// slowdown stretches the time that a stop may take, for a run under an emulator.
var slowdown = func() time.Duration {
	factor, _ := strconv.Atoi(os.Getenv("PITU_TEST_SLOWDOWN"))
	return time.Duration(max(factor, 1))
}()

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
			runAwaySoon(t, "", string(file.Data), pitu.Limit(want), allowed)
		})
	}
}

// runAwaySoon tries thrice: the machine's load can make one run late, or starve the collector during it.
func runAwaySoon(t *testing.T, setUp, source string, want pitu.Limit, allowed time.Duration) {
	for attempt := 1; !runAway(t, setUp, source, want, allowed) && !raceDetector; attempt++ {
		if attempt == 3 {
			t.Fatal("it went too far")
		}
	}
}

// runAway checks how a program ends, and reports whether that was soon enough.
func runAway(t *testing.T, setUp, source string, want pitu.Limit, allowed time.Duration) bool {
	debug.FreeOSMemory()
	py := open(t, pitu.Options{Stdout: io.Discard, Stderr: io.Discard, Limits: pitu.Limits{Memory: smallMemory, Output: 1 << 20}})
	goroutines, before := runtime.NumGoroutine(), footprint()
	run(t, py, setUp)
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
	return late <= slowdown*100*time.Millisecond && peak <= 3*smallMemory
}

// The items are made beforehand, so that the time cannot run out before the comparisons begin.
func TestComparisonsOfHugeItemsKeepToTheTime(t *testing.T) {
	for kind, item := range map[string]string{
		"str": "'a' * 10**6 + end", "bytes": "b'a' * 10**6 + end.encode()", "int": "(1 << 8 * 10**6) + ord(end)", "tuple": "('a' * 10**6 + end,)",
	} {
		setUp := "import collections, heapq\nx, y, z = [" + item + " for end in 'aab']\nxs, ys, both = [x] * 50_000, [y] * 50_000, [x, y] * 25_000"
		for _, call := range []string{"z in xs", "xs == ys", "collections.deque(xs).count(z)", "set(both)", "heapq.heapify(both)"} {
			t.Run(kind+"/"+call, func(t *testing.T) { runAwaySoon(t, setUp, call, pitu.TimeLimit, 5*time.Millisecond) })
		}
	}
}

// Each loop first runs for long enough to become machine code, and then never ends.
func TestHotLoopsKeepToTheLimits(t *testing.T) {
	const program = `
import math
class Node:
    def __init__(self, next): self.next = next
    def get(self): return self.next
def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
def count(n):
    for i in range(n): yield i
def loop(n):
    global done
    x, f, s, head, items, table, node = 0, 0.5, "", None, [], {}, Node(1)
    for i in %s:
        done = i
        %s
loop(20_000)`
	for body, grows := range map[string]bool{
		"pass": false, "x = (x * 31 + i) & 0xFFFF": false, "f = math.sqrt(f + 1.5)": false, "x = fib(5)": false, "x = node.get()": false,
		"x = sum(count(5))": false, "while x < i: x += 1": false, "try: x = table[i]\n        except KeyError: pass": false,
		"items.append(i)": true, "table[i] = i": true, "head = Node(head)": true, "head = (head, i)": true, "head = [head]": true,
		"head = {0: head}": true, "s += 'abcdefgh'": true, "head = lambda head=head: i": true, "items.append(f'{i}')": true,
	} {
		for _, over := range []string{"range(n)", "count(n)"} {
			t.Run(body+" over "+over, func(t *testing.T) {
				warm := fmt.Sprintf(program, over, body)
				if grows {
					if over == "range(n)" {
						runAwaySoon(t, "", warm+"\nloop(10**18)", pitu.MemoryLimit, 30*time.Second)
					}
					return
				}
				runAwaySoon(t, warm, "loop(10**18)", pitu.TimeLimit, 10*time.Millisecond)
				var reached [2]int
				for i, first := range []string{"", "loop(20_000)"} {
					py := open(t, pitu.Options{Limits: pitu.Limits{Steps: 500_000}})
					run(t, py, strings.TrimSuffix(warm, "loop(20_000)")+first)
					expect(t, py, "loop(10**18)", "TimeoutError: the step limit was reached")
					reached[i] = check(pitu.Decode[int](ctx, run(t, py, "done")))(t)
				}
				// A first call costs a few steps more.
				if gap := reached[1] - reached[0]; gap < 0 || gap > reached[0]/1000 {
					t.Errorf("the same steps took a cold loop to %d, and a hot one to %d", reached[0], reached[1])
				}
			})
		}
	}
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

// Code that is kept has caches, which point into the globals and the classes that it last ran with.
func TestCachesHoldNoDeadData(t *testing.T) {
	const limit = 16 << 20
	for name, source := range map[string]string{
		"a global":   "big = bytes(2 << 20)\ndef f(): return big\nfor i in range(n): f()",
		"a class":    "class C:\n big = bytes(2 << 20)\n def m(self): pass\ndef f(c): c.a = c.m()\nfor i in range(n): f(C())",
		"a function": "big = bytes(2 << 20)\ndef f(): return sum(1 for _ in 'a')\nfor i in range(n): f()",
	} {
		py := open(t, pitu.Options{Limits: pitu.Limits{Memory: limit}})
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		program := fmt.Sprintf("kept = []\nfor n in [3, 12000] * 40:\n kept.append(compile(%q, '', 'exec'))\n exec(kept[-1], {'n': n})", source)
		if _, err := py.Run(ctx, program); err != nil {
			t.Fatal(name, err)
		}
		runtime.GC()
		if runtime.ReadMemStats(&after); after.HeapAlloc > before.HeapAlloc+2*limit {
			t.Errorf("%s: %d MB are held", name, (after.HeapAlloc-before.HeapAlloc)>>20)
		}
	}
}

func TestCutListsGiveBackTheirMemory(t *testing.T) {
	py := open(t, pitu.Options{})
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	run(t, py, "kept = []\nfor _ in range(40):\n kept.append([0] * 100_000)\n del kept[-1][:-100]")
	runtime.GC()
	if runtime.ReadMemStats(&after); after.HeapAlloc > before.HeapAlloc+8<<20 {
		t.Errorf("%d MB are held", (after.HeapAlloc-before.HeapAlloc)>>20)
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

// Steps stand in for time here: each call is stopped part of the way, though nothing follows it.
func TestLongDigestsAreStopped(t *testing.T) {
	py := open(t, pitu.Options{Limits: pitu.Limits{Steps: 300_000}})
	set(t, py, "big", make([]byte, 20<<20))
	run(t, py, "import binascii, hashlib, hmac, zlib")
	for _, call := range []string{
		"h.update(big)", "hashlib.blake2s(big)", "hashlib.shake_128().digest(len(big))", "hmac.new(big, b'', 'md5')", "hmac.digest(b'', big, 'md5')",
		"hashlib.pbkdf2_hmac('md5', big, b'', 1)", "hashlib.scrypt(big, salt=b'', n=2, r=1, p=1)", "zlib.adler32(big)", "binascii.crc_hqx(big, 0)",
	} {
		expect(t, py, "h = hashlib.md5(); done = False; "+call+"; done = True", "TimeoutError: the step limit was reached", "done", "False")
	}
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
