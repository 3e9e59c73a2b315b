package stepper

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/cpython"
	"github.com/pitu/pitu/internal/marshal"
)

func TestBreakInFinally(t *testing.T) {
	all, _ := steps(t, compiled(t, example(t, "break_finally.py"), bc.V37), closed(""))
	for offset, want := range map[int]string{
		32: "BREAK_LOOP [<range_iterator>] [{loop 50 0} {finally 38 1}]",
		38: "LOAD_NAME [<range_iterator> 16] [{loop 50 0}]",
		50: "LOAD_NAME [] []",
	} {
		s := all[slices.IndexFunc(all, func(s jsonStep) bool { return s.Function == "<module>" && s.Offset == offset })]
		if got := fmt.Sprint(s.Opname, " ", s.Stack, s.Blocks); got != want {
			t.Errorf("at %d: got %s, want %s", offset, got, want)
		}
	}
}

// The stack must not depend on whether the engine has cached the method yet.
func TestMethodIsShownBesideItsObject(t *testing.T) {
	for _, v := range []bc.Version{bc.V37, bc.V312, bc.V313} {
		all, _ := steps(t, compiled(t, "for _ in 1, 2, 3: [].append(0)", v), closed(""))
		all = slices.DeleteFunc(all, func(s jsonStep) bool { return !strings.HasPrefix(s.Opname, "CALL") })
		if len(all) != 3 {
			t.Fatalf("%v: %d calls", v, len(all))
		}
		for _, s := range all {
			if got := fmt.Sprint(s.Stack[1:]); got != "[<method list.append> [] 0]" {
				t.Errorf("%v: got %s", v, got)
			}
		}
	}
}

// Lowering gives 3.6 the method calls of later versions, which must not show.
func TestMethodOf36IsShownBound(t *testing.T) {
	path := filepath.Join(t.TempDir(), "test.py")
	source := "for _ in 1, 2, 3: print('-'.join(['a'.upper(), 'b'.center('bb'.count('b'.lower()))]), ('x' if _ else str).upper(), (str.upper if _ else 'y'.center)('z'))"
	if err := cmp.Or(os.WriteFile(path, []byte(source), 0o666), cpython.Require(t, "3.6").Compile(path, path+"c")); err != nil {
		t.Fatal(err)
	}
	_, code, err := marshal.ReadPyc([]byte(read(t, path+"c")))
	if err != nil {
		t.Fatal(err)
	}
	all, _ := steps(t, code, closed(""))
	var output string
	for _, s := range all {
		output += s.Output
	}
	all = slices.DeleteFunc(all, func(s jsonStep) bool {
		return len(s.Stack) == 0 || s.Stack[len(s.Stack)-1] != "<built-in method str.lower>"
	})
	if output != strings.Repeat("A-b  X Z\n", 3) || len(all) != 3 || len(all[2].Stack) != 7 {
		t.Errorf("output %q, and steps %v", output, all)
	}
}

func TestValuesAsText(t *testing.T) {
	const prelude = `
import collections, enum
def trap(*args): raise SystemExit("the program's code ran")
traps = dict.fromkeys("__repr__ __str__ __iter__ __len__ __getattribute__ __eq__ __index__ keys items".split(), trap)
def loud(base, *args): return type("Loud", (base,), traps)(*args)
def itself(box, put): put(box, box); return box
class Point:
    __slots__ = "x", "__dict__"
    def __init__(self, x): self.x, self.y = x, [x]
def doubled():
    x = ()
    for _ in range(60): x = x, x
    return x
`
	for expression, want := range map[string]string{
		`(1, -2.5, None, True, 'é\n', b'\0', 1j, ..., (1,))`: `(1, -2.5, None, True, 'é\n', b'\x00', 1j, Ellipsis, (1,))`,
		`{1: {2}, 'a': set(), 0: frozenset([3])}`:            `{1: {2}, 'a': set(), 0: frozenset({3})}`,
		`'\ud800"\\'`:                       `'\ud800"\\'`,
		`'好' * 10**6`:                       "'" + strings.Repeat("好", 20) + "'...",
		`list(range(10**5))`:                "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, ...]",
		`2 ** 70, 1 << 10**6`:               "(1180591620717411303424, <int of 1000001 bits>)",
		`itself([], list.append)`:           "[[...]]",
		`enum.IntEnum("Colour", "RED").RED`: "<Colour.RED: 1>",
		`Point(1)`:                          "<Point x=1 y=[1]>",
		`[loud(object)]`:                    "[<Loud>]",
		`loud(list, [1])`:                   "Loud([1])",
		`loud(int, 5)`:                      "Loud(5)",
		`KeyError(loud(str, 'k'))`:          "KeyError(Loud('k'))",
		`slice(loud(object))`:               "slice(None, <Loud>, None)",
		`collections.deque([Point])`:        "deque([<class 'Point'>])",
		`collections, [].append`:            "(<module 'collections'>, <built-in method list.append>)",
		`(x for x in ())`:                   "<generator <genexpr>>",
		`doubled()`:                         "(((((((...), (...)), ",
	} {
		all, result := steps(t, compiled(t, prelude+"value = "+expression, bc.V313), closed(""))
		got, _ := all[len(all)-1].Changed["value"].(string)
		if !strings.HasPrefix(got, want) || len(got) > 2*valueRoom || result.Status != 0 {
			t.Errorf("%s: got %s (status %d), want %s", expression, got, result.Status, want)
		}
	}
}

func TestChangedVariables(t *testing.T) {
	const source = `
def f(a):
    global g
    a.append(1)
    g = lambda: a
    b = 2
    del b
class C:
    n = 3
items = []
f(items)
del f
`
	want := map[bc.Version]string{
		bc.V37:  "<module> f=<function f>; C __module__='__main__'; C __qualname__='C'; C n=3; <module> C=<class 'C'>; <module> items=[]; f a=[]; f a=[1]; f global items=[1]; f global g=<function f.<locals>.<lambda>>; f b=2; f b=<nil>; <module> f=<nil>",
		bc.V313: "<module> f=<function f>; C __module__='__main__'; C __qualname__='C'; C __firstlineno__=8; C n=3; C __static_attributes__=(); <module> C=<class 'C'>; <module> items=[]; f a=[]; f a=[1]; f global items=[1]; f global g=<function f.<locals>.<lambda>>; f b=2; f b=<nil>; <module> f=<nil>",
	}
	for v, want := range want {
		var got []string
		all, _ := steps(t, compiled(t, source, v), closed(""))
		for _, s := range all {
			for name, value := range s.Changed {
				got = append(got, fmt.Sprintf("%s %s=%v", s.Function, name, value))
			}
			for name, value := range s.ChangedGlobals {
				got = append(got, fmt.Sprintf("%s global %s=%v", s.Function, name, value))
			}
		}
		if got := strings.Join(got, "; "); got != want {
			t.Errorf("%v:\n got %s\nwant %s", v, got, want)
		}
	}
}

func TestManyVariables(t *testing.T) {
	for _, around := range []string{"if 1:\n%s", "def f():\n%s\nf()", "class C:\n%s"} {
		var body strings.Builder
		for i := range 2 * maxNames {
			fmt.Fprintf(&body, " v%d = [%[1]d]\n", i)
		}
		body.WriteString(" alias = v1500\n v1900.append(1)\n del v1800\n" + strings.Repeat(" v0\n", recentNames) + " alias.append(2)\n for _ in range(100): pass")
		all, _ := steps(t, compiled(t, fmt.Sprintf(around, &body), bc.V313), closed(""))
		after := map[string]string{} // the instruction after which each change shows
		for i, s := range all[1:] {
			for name, text := range s.Changed {
				after[fmt.Sprint(name, "=", text)] = all[i].Opname
			}
		}
		for change, want := range map[string]string{"v1999=[1999]": "STORE", "v1900=[1900, 1]": "CALL", "v1800=<nil>": "DELETE", "alias=[1500, 2]": "CALL", "v1500=[1500, 2]": ""} {
			if got, seen := after[change]; !seen || !strings.HasPrefix(got, want) {
				t.Errorf("%q: %s shows after %q", around, change, got)
			}
		}
	}
}

func TestDeepStacks(t *testing.T) {
	code := compiled(t, "import sys\nsys.setrecursionlimit(2000)\ndef f(n): n and f(n - 1)\nf(1099)\n["+strings.Repeat("0, ", 1199)+"1]", bc.V37)
	var out strings.Builder
	if _, err := Table(&out, code, closed(""), false); err != nil || !strings.Contains(out.String(), "[<1150 more>, "+strings.Repeat("0, ", 49)+"1]\n") {
		t.Errorf("the table lacks the top of the stack (%v)", err)
	}
	out.Reset()
	_, err := JSONLines(&out, code, closed(""))
	for _, want := range []string{
		`"stack":[` + strings.Repeat(`"0",`, 999) + `"1"],"blocks":[],"frames":["<module>"],"stack_omitted":200,`,
		`"frames":[` + strings.Repeat(`"f",`, 999) + `"f"],"frames_omitted":101,`,
	} {
		if err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("the JSON lacks %.30s (%v)", want, err)
		}
	}
}

func TestTextsFollowMutation(t *testing.T) {
	const source = `
class Box: pass
box, seen, data = Box(), set(), bytearray()
all = [box, {1: seen}, data]
box.n = 1
seen.add(2)
data.append(65)
all[1][1] = 3
`
	var got []any
	all, _ := steps(t, compiled(t, source, bc.V313), closed(""))
	for _, s := range all {
		if text := s.Changed["all"]; text != nil {
			got = append(got, text)
		}
	}
	want := []any{
		"[<Box>, {1: set()}, bytearray(b'')]", "[<Box n=1>, {1: set()}, bytearray(b'')]", "[<Box n=1>, {1: {2}}, bytearray(b'')]",
		"[<Box n=1>, {1: {2}}, bytearray(b'A')]", "[<Box n=1>, {1: 3}, bytearray(b'A')]",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestSetThatIsEmptied(t *testing.T) {
	const source = "s = set(range(1000))\nwhile len(s) > 2: s.pop()\ns.add(5)\ns.remove(998)\ns ^= {5, 6}\ns.clear()\ns.add(1)"
	var got []any
	all, _ := steps(t, compiled(t, source, bc.V313), closed(""))
	for _, s := range all {
		if text := s.Changed["s"]; text != nil {
			got = append(got, text)
		}
	}
	if want := []any{"{997, 998, 999}", "{998, 999}", "{5, 998, 999}", "{5, 999}", "{6, 999}", "set()", "{1}"}; len(got) != 1004 || !slices.Equal(got[997:], want) {
		t.Errorf("%d changes, which end with %q", len(got), got[len(got)-len(want):])
	}
}

func TestEndlessProgramsStop(t *testing.T) {
	const source = "def f(): pass\nf()\nwhile True:\n    try:\n        while True: pass\n    except BaseException: pass\n    finally: pass\n"
	all, result := steps(t, compiled(t, source, bc.V313), Options{Config: closed("").Config, MaxSteps: 500})
	if len(all) != 500 || result.Stopped != StepLimit(500) {
		t.Errorf("%d steps, stopped by %v", len(all), result.Stopped)
	}
	all, result = steps(t, compiled(t, source, bc.V313), Options{Config: closed("").Config, Only: "f"})
	if len(all) != 2 || result.Stopped == nil {
		t.Errorf("with a filter: %d steps, stopped by %v", len(all), result.Stopped)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestFailedWriteEndsTheRun(t *testing.T) {
	result, err := Table(fullDisk{}, compiled(t, "while True: pass", bc.V313), closed(""), false)
	if !errors.Is(err, io.ErrShortWrite) || result.Steps >= DefaultMaxSteps {
		t.Errorf("%d steps, and %v", result.Steps, err)
	}
}

func BenchmarkTable(b *testing.B) {
	code := compiled(b, read(b, "testdata/busy.py"), bc.V313)
	for b.Loop() {
		if _, err := Table(io.Discard, code, closed(""), false); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkJSONLines(b *testing.B) {
	code := compiled(b, read(b, "testdata/busy.py"), bc.V313)
	for b.Loop() {
		if _, err := JSONLines(io.Discard, code, closed("")); err != nil {
			b.Fatal(err)
		}
	}
}
