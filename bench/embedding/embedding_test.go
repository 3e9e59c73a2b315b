// Package embedding times pitu beside other interpreters that Go programs embed.
// Each is used in the quickest way that its documentation gives.
package embedding

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/dop251/goja"
	"github.com/go-python/gpython/py"
	_ "github.com/go-python/gpython/stdlib"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/pitu/pitu"
)

var ctx = context.Background()

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// A script is loaded and ready. It has add(a, b), and loop(n), which counts to n with the host's own add.
type script struct {
	add  func(a, b int) int
	loop func(n int) int
}

const python = `
def add(a, b):
    return a + b

def loop(n):
    total = 0
    for i in range(n):
        total = host_add(total, 1)
    return total
`

const javaScript = `
function add(a, b) { return a + b }
function loop(n) {
	let total = 0
	for (let i = 0; i < n; i++) total = host_add(total, 1)
	return total
}`

var engines = []struct {
	name  string
	start func() int // evaluates 1+1 in a new interpreter
	load  func() script
}{
	{"pitu", startPitu, loadPitu},
	{"gpython", startGpython, loadGpython},
	{"starlark", startStarlark, loadStarlark},
	{"goja", startGoja, loadGoja},
}

func pituInt(v pitu.Value, err error) int { return must(pitu.Decode[int](ctx, must(v, err))) }

func startPitu() int {
	in := must(pitu.New(pitu.Options{}))
	defer in.Close()
	return pituInt(in.Eval(ctx, "1+1"))
}

func loadPitu() script {
	in := must(pitu.New(pitu.Options{}))
	must(0, in.Set(ctx, "host_add", func(a, b int) int { return a + b }))
	must(in.Run(ctx, python))
	add, loop := must(in.Get(ctx, "add")), must(in.Get(ctx, "loop"))
	return script{
		func(a, b int) int { return pituInt(add.Call(ctx, a, b)) },
		func(n int) int { return pituInt(loop.Call(ctx, n)) },
	}
}

func gpythonInt(v py.Object, err error) int { return int(must(v, err).(py.Int)) }

func startGpython() int {
	c := py.NewContext(py.DefaultContextOpts())
	defer c.Close()
	globals := py.StringDict{}
	return gpythonInt(c.RunCode(must(py.Compile("1+1", "<string>", py.EvalMode, 0, true)), globals, globals, nil))
}

func loadGpython() script {
	globals := py.StringDict{"host_add": py.MustNewMethod("host_add", func(_ py.Object, args py.Tuple) (py.Object, error) {
		return args[0].(py.Int) + args[1].(py.Int), nil
	}, 0, "")}
	globals["host_add"].(*py.Method).Module = &py.Module{}
	must(py.NewContext(py.DefaultContextOpts()).RunCode(must(py.Compile(python, "<string>", py.ExecMode, 0, true)), globals, globals, nil))
	add, loop := globals["add"], globals["loop"]
	return script{
		func(a, b int) int { return gpythonInt(py.Call(add, py.Tuple{py.Int(a), py.Int(b)}, nil)) },
		func(n int) int { return gpythonInt(py.Call(loop, py.Tuple{py.Int(n)}, nil)) },
	}
}

func starlarkInt(v starlark.Value, err error) int { return must(starlark.AsInt32(must(v, err))) }

func startStarlark() int {
	return starlarkInt(starlark.EvalOptions(&syntax.FileOptions{}, &starlark.Thread{}, "<string>", "1+1", nil))
}

func loadStarlark() script {
	thread := &starlark.Thread{}
	hostAdd := starlark.NewBuiltin("host_add", func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		return starlark.MakeInt(starlarkInt(args[0], nil) + starlarkInt(args[1], nil)), nil
	})
	globals := must(starlark.ExecFileOptions(&syntax.FileOptions{}, thread, "<string>", python, starlark.StringDict{"host_add": hostAdd}))
	add, loop := globals["add"], globals["loop"]
	return script{
		func(a, b int) int {
			return starlarkInt(starlark.Call(thread, add, starlark.Tuple{starlark.MakeInt(a), starlark.MakeInt(b)}, nil))
		},
		func(n int) int {
			return starlarkInt(starlark.Call(thread, loop, starlark.Tuple{starlark.MakeInt(n)}, nil))
		},
	}
}

func gojaInt(v goja.Value, err error) int { return int(must(v, err).ToInteger()) }

func startGoja() int { return gojaInt(goja.New().RunString("1+1")) }

func loadGoja() script {
	vm := goja.New()
	must(0, vm.Set("host_add", func(call goja.FunctionCall) goja.Value {
		return vm.ToValue(call.Argument(0).ToInteger() + call.Argument(1).ToInteger())
	}))
	must(vm.RunString(javaScript))
	add, _ := goja.AssertFunction(vm.Get("add"))
	loop, _ := goja.AssertFunction(vm.Get("loop"))
	return script{
		func(a, b int) int { return gojaInt(add(goja.Undefined(), vm.ToValue(a), vm.ToValue(b))) },
		func(n int) int { return gojaInt(loop(goja.Undefined(), vm.ToValue(n))) },
	}
}

func TestAllDoTheSameWork(t *testing.T) {
	for _, e := range engines {
		if s := e.load(); e.start() != 2 || s.add(1000, 234) != 1234 || s.loop(5000) != 5000 {
			t.Errorf("%s gives a wrong result", e.name)
		}
	}
}

func BenchmarkStart(b *testing.B) {
	for _, e := range engines {
		b.Run(e.name, func(b *testing.B) {
			b.ReportAllocs()
			defer reportCPU(b, cpuTime(), 1)
			for b.Loop() {
				e.start()
			}
		})
	}
}

func BenchmarkGoCallsScript(b *testing.B) {
	for _, e := range engines {
		b.Run(e.name, func(b *testing.B) {
			b.ReportAllocs()
			s := e.load()
			defer reportCPU(b, cpuTime(), 1)
			for total := 0; b.Loop(); {
				total = s.add(total, 1)
			}
		})
	}
}

func BenchmarkScriptCallsGo(b *testing.B) {
	for _, e := range engines {
		b.Run(e.name, func(b *testing.B) {
			s := e.load()
			b.ReportAllocs()
			b.ResetTimer()
			defer reportCPU(b, cpuTime(), 1)
			s.loop(b.N)
		})
	}
}

// BenchmarkParallel shares a fixed amount of work among one interpreter, and among two.
func BenchmarkParallel(b *testing.B) {
	for name, source := range map[string]string{
		"calls":   "def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)\ndef work(): fib(25)",
		"objects": "def work(): len({str(i): [i] for i in range(5000)})",
	} {
		for _, count := range []int{1, 2} {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				defer reportCPU(b, cpuTime(), 1)
				var all sync.WaitGroup
				for range count {
					all.Go(func() {
						in := must(pitu.New(pitu.Options{}))
						defer in.Close()
						must(in.Run(ctx, source))
						for range b.N / count {
							must(in.Call(ctx, "work"))
						}
					})
				}
				all.Wait()
			})
		}
	}
}
