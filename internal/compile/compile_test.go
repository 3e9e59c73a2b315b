package compile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	bc "github.com/pitu/pitu/internal/bytecode"
	"github.com/pitu/pitu/internal/cpython"
	"github.com/pitu/pitu/internal/marshal"
	"github.com/pitu/pitu/internal/syntax"
)

// Equality with CPython's code objects is tested in tools/checkcompile.

// outcome spells the warnings and the error that a source gets, as faults.txt has them.
func outcome(source string, opts Options) string {
	var notes []string
	spell := func(e *syntax.Error) error {
		notes = append(notes, fmt.Sprintf("%s %d:%d-%d:%d %s", e.Class, e.Line, e.Offset, e.EndLine, e.EndOffset, e.Msg))
		return nil
	}
	opts.Warn = spell
	if _, err := Source([]byte(source), "x.py", opts); err != nil {
		_ = spell(err.(*syntax.Error))
	}
	return strings.Join(notes, "; ")
}

func TestFaults(t *testing.T) {
	data, err := os.ReadFile("testdata/faults.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range syntax.Lines(strings.TrimSpace(string(data)))[1:] {
		source, want, _ := strings.Cut(line, "\t")
		if got := outcome(strings.ReplaceAll(source, `\n`, "\n"), Options{}); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestNewSyntaxNamesItsVersion(t *testing.T) {
	for source, needs := range map[string]string{
		"(a := 1)": "3.8", "def f(a, /): pass": "3.8", "f'{a=}'": "3.8", "def f(): return *a, b": "3.8", "def f(): yield *a, g(b)": "3.8",
		"@a[0]\ndef f(): pass": "3.9", "with (a as b, c): pass": "3.9", "match a:\n case 1: pass": "3.10",
		"try: pass\nexcept* A: pass": "3.11", "a[*b]": "3.11", "type A = int": "3.12", "f'{'a'}'": "3.12", "def f[T](): pass": "3.12",
	} {
		if got := outcome(source, Options{Version: bc.V37}); !strings.Contains(got, "Python "+needs+" and greater") {
			t.Errorf("%q under 3.7: %q, want it to name %s", source, got, needs)
		}
	}
	if got := outcome("def f[T = int](): pass", Options{Version: bc.V312}); !strings.Contains(got, "Python 3.13 and greater") {
		t.Errorf("a type parameter's default under 3.12: %q", got)
	}
}

func TestWarningCanStopCompilation(t *testing.T) {
	stop := errors.New("stop")
	if _, err := Source([]byte("x is 1"), "x.py", Options{Warn: func(*syntax.Error) error { return stop }}); err != stop {
		t.Errorf("got %v", err)
	}
}

func TestTopLevelAwait(t *testing.T) {
	for _, source := range []string{"await x", "async for a in b: pass", "async with a: pass", "[a async for a in b]"} {
		code, err := Source([]byte(source), "x.py", Options{TopLevelAwait: true})
		if err != nil || code.Flags != bc.Coroutine || bc.Verify(code) != nil {
			t.Errorf("%s: error %v, code %v", source, err, code)
		}
	}
}

// CPython makes the set from its items, and then again from that set's own order.
func TestFrozenSetKeepsCPythonsOrder(t *testing.T) {
	code, err := Source([]byte("a in {64, 8, 0, 1.0, 1, 40, 32, 7}"), "x.py", Options{Mode: syntax.Eval})
	if want := (bc.FrozenSet{int64(64), int64(0), 1.0, int64(32), int64(7), int64(8), int64(40)}); err != nil || !slices.Equal(code.Consts[0].(bc.FrozenSet), want) {
		t.Errorf("got %v, %v; want %v", code.Consts, err, want)
	}
}

func TestBlockLimitIsPerFunction(t *testing.T) {
	if got := outcome(strings.Repeat("def g(): yield\n", 100), Options{}); got != "" {
		t.Error(got)
	}
}

func TestDeepInputIsRefused(t *testing.T) {
	const n = 100_000
	finally := ""
	for depth := range 20 {
		finally += fmt.Sprintf("%stry: a\n%[1]sfinally:\n", strings.Repeat(" ", depth))
	}
	for _, source := range []string{
		finally + strings.Repeat(" ", 20) + strings.Repeat("a;", 100),
		"a" + strings.Repeat("+a", n), "a" + strings.Repeat(".a", n), "a" + strings.Repeat("()", n), strings.Repeat("-", n) + "a",
		strings.Repeat("lambda:", n) + "a", "if a: pass\n" + strings.Repeat("elif a: pass\n", n), "[a" + strings.Repeat(" for a in a", n) + "]",
		"with a" + strings.Repeat(",a", n) + ": pass", strings.Repeat("(", n), "a" + strings.Repeat("**a", n),
	} {
		if got := outcome(source, Options{}); !strings.Contains(got, "Error") {
			t.Errorf("%.20q...: got %q", source, got)
		}
	}
}

// generated returns programs of n repeated parts, in each way that could be slow.
func generated(n int) map[string]string {
	repeat := func(format string) string {
		var out strings.Builder
		for i := range n {
			fmt.Fprintf(&out, format, i)
		}
		return out.String()
	}
	return map[string]string{
		"locals":         "def f():\n" + repeat(" v%d = g%[1]d.a%[1]d\n"),
		"cells":          "def f():\n" + repeat(" v%d = lambda: v%[1]d\n"),
		"branches":       "def f(a):\n while a:\n" + repeat("  if a == %d: continue\n"),
		"returns":        "def f(a):\n" + repeat(" if a == %d: return\n"),
		"handlers":       "def f(a):\n" + repeat(" try: a(%d)\n except E as e: pass\n"),
		"dead":           "def f(a):\n" + repeat(" if 0: a(%d)\n"),
		"constants":      "x = [" + repeat("(%d, %[1]d.5, 's%[1]d'),") + "]",
		"dict":           "x = {" + repeat("%d: a,") + "}",
		"set":            "x in {" + repeat("%d,") + "}",
		"lambdas":        "x = [" + repeat("lambda: %d,") + "]",
		"comprehensions": "def f():\n" + repeat(" [v%d for v%[1]d in a]\n"),
		"keywords":       "f(" + repeat("k%d=1,") + ")",
		"conditions":     "x = a" + repeat(" or a%d"),
		"unpack":         "def f():\n " + repeat("v%d,") + " = a",
		"strings":        "x = " + repeat("'%d' "),
		"fields":         "x = f'''" + repeat("{a}%d\n") + "'''",
	}
}

func TestBigCodeVerifies(t *testing.T) {
	for name, source := range generated(700) {
		for _, v := range []bc.Version{bc.V37, bc.V312, bc.V313} {
			code, err := Source([]byte(source), "x.py", Options{Version: v})
			if err == nil {
				err = verifyAll(code)
			}
			if err != nil {
				t.Errorf("%s under %v: %v", name, v, err)
			}
		}
	}
}

func verifyAll(code *bc.Code) error {
	err := bc.Verify(code)
	for _, c := range code.Consts {
		if inner, ok := c.(*bc.Code); ok && err == nil {
			err = verifyAll(inner)
		}
	}
	return err
}

// FuzzSource checks that any source gives an error or code that verifies.
func FuzzSource(f *testing.F) {
	files, _ := filepath.Glob("testdata/*.py")
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		for part := range strings.SplitSeq(string(source), "\n\n\n") {
			f.Add(part)
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, v := range []bc.Version{bc.V37, bc.V312, bc.V313} {
			if code, err := Source([]byte(source), "x.py", Options{Version: v}); err == nil {
				if err := verifyAll(code); err != nil {
					t.Errorf("under %v: %v", v, err)
				}
			}
		}
	})
}

// BenchmarkGenerated shows growth: ten times the size should take ten times as long.
func BenchmarkGenerated(b *testing.B) {
	for _, n := range []int{5_000, 50_000} {
		for name, source := range generated(n) {
			for _, v := range []bc.Version{bc.V37, bc.V312, bc.V313} {
				b.Run(fmt.Sprint(name, "/", v, "/", n), func(b *testing.B) {
					for b.Loop() {
						if _, err := Source([]byte(source), "x.py", Options{Version: v}); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		}
	}
}

// BenchmarkLib compiles and marshals the top level of CPython's Lib.
func BenchmarkLib(b *testing.B) {
	files, _ := filepath.Glob(filepath.Join(cpython.Require(b, "3.13").Lib, "*.py"))
	var sources [][]byte
	size := 0
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			b.Fatal(err)
		}
		sources, size = append(sources, source), size+len(source)
	}
	b.SetBytes(int64(size))
	b.ReportAllocs()
	var pyc []byte
	for b.Loop() {
		for _, source := range sources {
			code, err := Source(source, "x.py", Options{})
			if err == nil {
				pyc, err = marshal.AppendPyc(pyc[:0], marshal.Header{}, code)
			}
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}

func TestNestedBlocksAreLimitedByVersion(t *testing.T) {
	for v, most := range map[bc.Version]int{bc.V37: 20, bc.V312: 20, bc.V313: 21} {
		source := ""
		for depth := range most + 1 {
			source += strings.Repeat(" ", depth) + "while a:\n"
			got := outcome(source+strings.Repeat(" ", depth+1)+"b", Options{Version: v})
			if strings.Contains(got, "too many statically nested blocks") != (depth == most) {
				t.Errorf("%v, with %d loops: %q", v, depth+1, got)
			}
		}
	}
}
