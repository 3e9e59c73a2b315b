package embedding

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/pitu/pitu"
)

type record struct {
	Name  string
	Count int
	Tags  []string
}

func (r *record) Double() int { return 2 * r.Count }

func numbered[T any](n int, f func(i int) T) []T {
	all := make([]T, n)
	for i := range all {
		all[i] = f(i)
	}
	return all
}

func keyed[T any](n int, v T) map[string]T {
	all := map[string]T{}
	for i := range n {
		all[fmt.Sprint("k", i)] = v
	}
	return all
}

func source(n int) string {
	return strings.Join(numbered(n, func(i int) string { return fmt.Sprintf("x%d = len('%[1]d') + 1\n", i) }), "")
}

// A use prepares a call of the API on n items, and returns it. The interpreter has n as a global.
type use func(b *testing.B, in *pitu.Interpreter, n int) func()

func setting[T any](build func(n int) T) use {
	return func(_ *testing.B, in *pitu.Interpreter, n int) func() {
		v := build(n)
		return func() { must(0, in.Set(ctx, "v", v)) }
	}
}

func decoding[T any](expression string) use {
	return func(_ *testing.B, in *pitu.Interpreter, _ int) func() {
		v := must(in.Run(ctx, expression))
		return func() { must(pitu.Decode[T](ctx, v)) }
	}
}

// looping runs statements that can use host, and then takes their output.
func looping(offered any, statements string) use {
	return func(_ *testing.B, in *pitu.Interpreter, _ int) func() {
		must(0, in.Set(ctx, "host", offered))
		program := must(pitu.Compile("loop.py", []byte(statements)))
		return func() { must(in.Exec(ctx, program)); in.Output() }
	}
}

// repeating makes a call n times, on an object that has a method and an attribute.
func repeating(call func(in *pitu.Interpreter, v pitu.Value)) use {
	return func(_ *testing.B, in *pitu.Interpreter, n int) func() {
		v := must(in.Run(ctx, "def f(a, b=0): return [a]\nf.size = 1\nf"))
		return func() {
			for range n {
				call(in, v)
			}
		}
	}
}

// calling calls a function with arguments that are made once.
func calling(function string, args func(n int) []any) use {
	return func(_ *testing.B, in *pitu.Interpreter, n int) func() {
		f, args := must(in.Eval(ctx, function)), args(n)
		return func() { must(f.Call(ctx, args...)) }
	}
}

// endless is input of empty lines.
type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, "\n\n\n\n\n\n\n\n"), nil }

// starting makes an interpreter, runs statements in it, and shuts it down.
func starting(options func(n int) pitu.Options, statements string) use {
	return func(_ *testing.B, _ *pitu.Interpreter, n int) func() {
		o := options(n)
		return func() {
			in := must(pitu.New(o))
			must(0, in.Set(ctx, "n", n))
			must(in.Run(ctx, statements))
			must(0, in.Shutdown(ctx))
		}
	}
}

var uses = []struct {
	name string
	use  use
}{
	{"Compile", func(_ *testing.B, _ *pitu.Interpreter, n int) func() {
		text := []byte(source(n))
		return func() { must(pitu.Compile("x.py", text)) }
	}},
	{"Compile,pyc", func(_ *testing.B, in *pitu.Interpreter, n int) func() {
		must(0, in.Set(ctx, "text", source(n)))
		data := must(pitu.Decode[[]byte](ctx, must(in.Run(ctx, "import marshal\nb'\\xf3\\r\\r\\n' + bytes(12) + marshal.dumps(compile(text, 'x.py', 'exec'))"))))
		return func() { must(pitu.Compile("x.pyc", data)) }
	}},
	{"Run", func(_ *testing.B, in *pitu.Interpreter, n int) func() {
		text := source(n)
		return func() { must(in.Run(ctx, text)) }
	}},
	{"RunFile", func(b *testing.B, in *pitu.Interpreter, n int) func() {
		path := filepath.Join(b.TempDir(), "x.py")
		must(0, os.WriteFile(path, []byte(source(n)), 0o666))
		return func() { must(in.RunFile(ctx, path)) }
	}},
	{"Exec", func(b *testing.B, in *pitu.Interpreter, n int) func() { return looping(0, source(n))(b, in, n) }},
	{"Eval", repeating(func(in *pitu.Interpreter, _ pitu.Value) { must(in.Eval(ctx, "n + 1")) })},
	{"Get", repeating(func(in *pitu.Interpreter, _ pitu.Value) { must(in.Get(ctx, "f")) })},
	{"Call", repeating(func(in *pitu.Interpreter, _ pitu.Value) { must(in.Call(ctx, "f", "a")) })},
	{"Call,keywords", repeating(func(_ *pitu.Interpreter, v pitu.Value) { must(v.Call(ctx, 1, pitu.Kwargs{"b": 2})) })},
	{"Call,deadline", repeating(func(_ *pitu.Interpreter, v pitu.Value) {
		limited, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		must(v.Call(limited, 1))
	})},
	{"Call,error", repeating(func(_ *pitu.Interpreter, v pitu.Value) { _, err := v.Call(ctx); _ = err.Error() })},
	{"Call,many", calling("lambda *a: 0", func(n int) []any { return slices.Repeat([]any{"a"}, n) })},
	{"Call,manyKeywords", calling("lambda **k: 0", func(n int) []any { return []any{pitu.Kwargs(keyed[any](n, 1))} })},
	{"Call,deepError", func(_ *testing.B, in *pitu.Interpreter, n int) func() {
		must(in.Run(ctx, "import sys\nsys.setrecursionlimit(n + 9)\ndef f(n): g(n // n - 1 + n)\ndef g(n): f(n - 1)"))
		return func() { _, err := in.Call(ctx, "f", n/2); _ = err.(*pitu.Error) }
	}},
	{"Attr", repeating(func(_ *pitu.Interpreter, v pitu.Value) { must(v.Attr(ctx, "size")) })},
	{"String", repeating(func(_ *pitu.Interpreter, v pitu.Value) { _ = v.String() })},
	{"String,list", func(_ *testing.B, in *pitu.Interpreter, _ int) func() {
		v := must(in.Eval(ctx, "list(range(n))"))
		return func() { _ = v.String() }
	}},
	{"String,number", repeating(func(in *pitu.Interpreter, _ pitu.Value) { _ = must(in.Get(ctx, "n")).String() })},
	{"Decode,int32", repeating(func(in *pitu.Interpreter, _ pitu.Value) { must(pitu.Decode[int32](ctx, must(in.Get(ctx, "n")))) })},
	{"Decode,any", repeating(func(in *pitu.Interpreter, _ pitu.Value) { must(pitu.Decode[any](ctx, must(in.Get(ctx, "n")))) })},
	{"Set,ints", setting(func(n int) []int { return make([]int, n) })},
	{"Set,strings", setting(func(n int) []string { return strings.Fields(strings.Repeat("naïve ", n)) })},
	{"Set,bytes", setting(func(n int) []byte { return make([]byte, 100*n) })},
	{"Set,big", setting(func(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(64*n)) })},
	{"Set,map", setting(func(n int) map[string]any { return keyed[any](n, 1.5) })},
	{"Set,pairKeys", setting(func(n int) map[[2]int]bool {
		all := map[[2]int]bool{}
		for i := range n {
			all[[2]int{i % 100, i}] = true
		}
		return all
	})},
	{"Set,structs", setting(func(n int) []record { return slices.Repeat([]record{{"a", 1, []string{"b"}}}, n) })},
	{"Set,times", setting(func(n int) []time.Time { return slices.Repeat([]time.Time{time.Unix(1e9, 0).UTC()}, n) })},
	{"Decode,ints", decoding[[]int]("list(range(n))")},
	{"Decode,strings", decoding[[]string]("['naïve'] * n")},
	{"Decode,bytes", decoding[[]byte]("bytes(100 * n)")},
	{"Decode,big", decoding[*big.Int]("1 << 64 * n")},
	{"Decode,map", decoding[any]("{str(i): [i] for i in range(n)}")},
	{"Decode,structs", decoding[[]record]("[{'name': 'a', 'count': 1, 'tags': ['b']}] * n")},
	{"Decode,values", decoding[[]pitu.Value]("[[] for _ in range(n)]")},
	{"Decode,times", decoding[[]time.Time]("import datetime as d\n[d.datetime(2030, 1, 2, tzinfo=d.UTC)] * n")},
	{"Decode,iterator", func(_ *testing.B, in *pitu.Interpreter, _ int) func() {
		items := must(pitu.Decode[iter.Seq[int]](ctx, must(in.Eval(ctx, "range(n)"))))
		return func() { _ = slices.Collect(items) }
	}},
	{"Decode,function", func(_ *testing.B, in *pitu.Interpreter, n int) func() {
		f := must(pitu.Decode[func(int) int](ctx, must(in.Eval(ctx, "lambda a: a"))))
		return func() { numbered(n, f) }
	}},
	{"Func", looping(pitu.Func(func(a int, b string) bool { return true }, "a", "b"), "for i in range(n): host(i, b='')")},
	{"Func,callback", looping(func(f func(int) int) int { return f(1) }, "for i in range(n): host(abs)")},
	{"Func,error", looping(func() error { return io.EOF }, "for i in range(n):\n try: host()\n except Exception: pass")},
	{"Func,iterator", looping(func(n int) iter.Seq[int] { return slices.Values(make([]int, n)) }, "sum(host(n))")},
	{"Func,variadic", looping(func(...int) {}, "host(*range(n))")},
	{"Func,keywords", looping(func(pitu.Kwargs) {}, "host(**{str(i): i for i in range(n)})")},
	{"Func,channel", looping(func(n int) <-chan int {
		c := make(chan int, n)
		for i := range n {
			c <- i
		}
		close(c)
		return c
	}, "sum(host(n))")},
	{"Object", looping(pitu.Object(&record{}), "for i in range(n): host.double() + host.count")},
	{"Output", looping(0, "for i in range(n): print(i)")},
	{"New,modules", starting(func(n int) pitu.Options {
		return pitu.Options{Modules: map[string]any{"m": keyed(n, strings.ToUpper)}}
	}, "import m")},
	{"New,environment", starting(func(n int) pitu.Options { return pitu.Options{Env: keyed(n, "v")} }, "import os; dict(os.environ)")},
	{"New,arguments", starting(func(n int) pitu.Options { return pitu.Options{Args: slices.Repeat([]string{"a"}, n)} }, "")},
	{"New,stdin", starting(func(n int) pitu.Options { return pitu.Options{Stdin: endless{}} }, "for i in range(n): input()")},
	{"New,folders", starting(func(n int) pitu.Options {
		folders := map[string]fs.FS{}
		for name := range keyed(n, 0) {
			folders["/"+name] = fstest.MapFS{"f": {}}
		}
		return pitu.Options{ReadOnly: folders}
	}, "open('/k0/f').close()")},
	{"New,input", starting(func(n int) pitu.Options {
		return pitu.Options{ReadOnly: map[string]fs.FS{"/d": fstest.MapFS{"f": {Data: []byte(source(n))}}}}
	}, "list(open('/d/f'))")},
	{"Observer", starting(func(int) pitu.Options {
		return pitu.Options{Observer: func(_ context.Context, e *pitu.Event) error { e.Stack(); e.Locals(); return nil }}
	}, "def f():\n for i in range(n): pass\nf()")},
	{"Observer,long", func(b *testing.B, in *pitu.Interpreter, n int) func() {
		return starting(func(int) pitu.Options {
			return pitu.Options{Observer: func(context.Context, *pitu.Event) error { return nil }}
		}, source(n))(b, in, n)
	}},
	{"Shutdown", starting(func(int) pitu.Options { return pitu.Options{} }, "class A:\n def __del__(self): pass\nkept = [A() for _ in range(n)]")},
}

// BenchmarkAPI gives each call's time for one item, which should not rise with their number.
func BenchmarkAPI(b *testing.B) {
	for _, u := range uses {
		for _, n := range []int{3, 3000, 30_000} {
			b.Run(fmt.Sprint(u.name, "/", n), func(b *testing.B) {
				in := must(pitu.New(pitu.Options{}))
				defer in.Close()
				must(0, in.Set(ctx, "n", n))
				call := u.use(b, in, n)
				defer reportCPU(b, cpuTime(), n)
				for b.Loop() {
					call()
				}
			})
		}
	}
}
