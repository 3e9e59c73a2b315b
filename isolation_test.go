package pitu_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pitu/pitu"
)

// census imports every module, and lists by address all that can be reached, with whether it can be changed.
const census = `
import gc, sys
for name in modules:
    try: __import__(name)
    except ImportError: pass
def can_change(x):
    if isinstance(x, type): return bool(x.__flags__ & 1 << 9 and not x.__flags__ & 1 << 8)
    return type(x).__name__ not in fixed and x != ()
fixed = """str bytes int float bool NoneType ellipsis NotImplementedType
    method_descriptor wrapper_descriptor classmethod_descriptor getset_descriptor""".split()
kept, pending = {}, [sys.modules, object]
while pending:
    x = pending.pop()
    if id(x) not in kept:
        kept[id(x)] = x
        pending += gc.get_referents(x)
        if isinstance(x, type): pending += [*vars(x).values(), *type.__subclasses__(x)]
{address: type(x).__name__ for address, x in kept.items() if x is not kept and can_change(x)}`

func TestInterpretersShareNothingThatCanChange(t *testing.T) {
	var found [2]map[uint64]string
	for i := range found {
		py := open(t, pitu.Options{})
		set(t, py, "modules", builtinModules())
		found[i] = check(pitu.Decode[map[uint64]string](ctx, run(t, py, census)))(t)
	}
	for address, class := range found[0] {
		if found[1][address] != "" {
			t.Errorf("two interpreters have the same %s", class)
		}
	}
	if len(found[0]) < 5000 {
		t.Errorf("only %d objects were found", len(found[0]))
	}
}

func TestChangesDoNotShow(t *testing.T) {
	const look = `
import builtins, sys, math, os, gc, _codecs, time, _signal, warnings, _csv, numbers, _locale
(len("ab"), math.pi, hasattr(int, "mark"), hasattr(ExceptionGroup, "mark"), hasattr(type(sys.flags), "mark"), [c for c in int.__subclasses__() if c.__name__ == "Mine"],
 sys.getrecursionlimit(), sys.get_int_max_str_digits(), os.getcwd(), os.getenv("A"), os.umask(0o22), gc.isenabled(), time.tzname, _signal.getsignal(10),
 "é".encode("ascii", "replace"), len(warnings.filters), _csv.field_size_limit(), isinstance("", numbers.Number), print.__self__ is builtins, sys.stdout.closed)`
	const change = `
class Mine(int): pass
def spoil(owner):
    for attack in (lambda: setattr(owner, "mark", 1), lambda: gc.get_referents(vars(owner))[0].update(mark=1)):
        try: attack()
        except TypeError: pass
for owner in (int, ExceptionGroup, type(sys.flags)): spoil(owner)
builtins.len, math.pi, os.environ["A"], os.environ["TZ"] = repr, 3, "1", "EST5"
sys.setrecursionlimit(77), sys.set_int_max_str_digits(0), os.chdir("/usr"), os.umask(0), gc.disable(), time.tzset(), _signal.signal(10, print)
_codecs.register_error("replace", lambda e: ("!", e.end)), warnings.simplefilter("error"), _csv.field_size_limit(1), numbers.Number.register(str)
sys.stdout.close()`
	options := pitu.Options{Packages: folder("a.py", "")}
	first, second := open(t, options), open(t, options)
	before := run(t, first, look).String()
	run(t, second, look)
	run(t, first, change)
	if outcome(first, look) == before {
		t.Fatal("nothing was changed")
	}
	expect(t, second, look, before)
	expect(t, open(t, options), look, before)
}

// Under -race this finds any write to what interpreters share, such as a compiled program.
func TestManyInterpretersAtOnce(t *testing.T) {
	var programs []*pitu.Program
	for _, name := range check(filepath.Glob("testdata/*/*.out"))(t) {
		name = strings.TrimSuffix(name, ".out") + ".py"
		if filepath.Base(filepath.Dir(name)) != "lib" { // those need CPython's Lib
			programs = append(programs, check(pitu.Compile(name, check(os.ReadFile(name))(t)))(t))
		}
	}
	shared := run(t, open(t, pitu.Options{}), "'é' * 1000")
	hot := check(pitu.Compile("hot.py", []byte("def f(n): return sum(len([i, str(i)]) for i in range(n))\nf(30_000)")))(t)
	var all sync.WaitGroup
	for i := range 64 {
		all.Go(func() {
			if v, err := open(t, pitu.Options{}).Exec(ctx, hot); err != nil || v.String() != "60000" {
				t.Errorf("got %v, %v", v, err)
			}
			// Each program runs in two interpreters. It may well miss its files: that is not the point.
			for some := range slices.Chunk(programs, 32) {
				py, _ := pitu.New(pitu.Options{Time: time.Unix(1e9, 0), Limits: pitu.Limits{Steps: 300_000}})
				py.Set(ctx, "shared", shared)
				if got := outcome(py, "hash(shared) and shared[999] + str(len(shared))"); got != "é1000" {
					t.Error(got)
				}
				limited, cancel := context.WithTimeout(ctx, time.Minute)
				_, err := py.Exec(limited, some[i/2%len(some)])
				if crash, ok := errors.AsType[*pitu.PanicError](err); ok {
					t.Errorf("%v\n%s", crash, crash.Stack)
				}
				cancel()
				py.Close()
			}
		})
	}
	all.Wait()
}

func TestClosingLeaksNothing(t *testing.T) {
	dir := tempFolder(t, "a", "text")
	root := check(os.OpenRoot(dir))(t)
	defer root.Close()
	const busy = `
import _thread, _signal, time
files = [open("/data/a"), open("/data/b", "w")]
_thread.start_new_thread(time.sleep, (1000,))
_thread.start_new_thread(sum, (iter(int, 1),))
_signal.alarm(1000)
time.sleep(0)
it = endless; next(it)
big = bytes(1_000_000)`
	measure := func() (heap, goroutines, files int) {
		runtime.GC()
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		entries, _ := os.ReadDir("/dev/fd") // not every system has it
		return int(stats.HeapAlloc), runtime.NumGoroutine(), len(entries)
	}
	var closed []*pitu.Interpreter // even one that the host keeps must let go
	cycle := func(count int) {
		for i := range count {
			py, source := check(pitu.New(pitu.Options{Writable: map[string]*os.Root{"/data": root}}))(t), "[1 + 1]"
			if i%1000 == 0 {
				source, closed = busy, append(closed, py)
				set(t, py, "endless", slices.Values(make([]int, 100)))
			}
			run(t, py, source)
			check(0, py.Close())(t)
		}
	}
	cycle(1)
	heap, goroutines, files := measure()
	if raceDetector {
		cycle(5000)
	} else {
		cycle(100_000)
	}
	if h, g, f := measure(); h > heap+1<<20 || g > goroutines || f > files {
		t.Errorf("%d bytes, %d goroutines and %d files were left", h-heap, g-goroutines, f-files)
	}
	runtime.KeepAlive(closed)
}

func TestClosingUnmapsMachineCode(t *testing.T) {
	mappings := func() int {
		list, err := os.ReadFile("/proc/self/maps")
		if err != nil {
			t.Skip(err)
		}
		return strings.Count(string(list), "\n")
	}
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	before := mappings()
	for range 100 {
		py := open(t, pitu.Options{})
		run(t, py, "def f():\n    for i in range(100_000): pass\nf()")
		py.Close()
	}
	if left := mappings() - before; left > 50 {
		t.Errorf("%d mappings were left", left)
	}
}
