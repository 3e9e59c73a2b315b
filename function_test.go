package pitu_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pitu/pitu"
)

type searchOptions struct {
	Limit    int
	FoldCase bool `py:"fold"`
}

func TestHostFunctionArguments(t *testing.T) {
	py := open(t, pitu.Options{})
	set(t, py, "add", func(a, b int) int { return a + b })
	set(t, py, "join", func(sep string, parts ...string) string { return strings.Join(parts, sep) })
	set(t, py, "cut", strings.Cut)
	set(t, py, "search", func(_ context.Context, query string, o searchOptions) string { return fmt.Sprint(query, o) })
	set(t, py, "named", pitu.Func(func(city string, days int) string { return fmt.Sprint(city, days) }, "city", "days?"))
	set(t, py, "extra", func(n int, kw pitu.Kwargs) string { return fmt.Sprint(n, kw) })
	expect(t, py,
		"add(1, 2), add(True, 2.0), add", "(3, 3, <built-in function add>)",
		"add(1)", "TypeError: add expected 2 arguments, got 1",
		"add(1, 'x')", "TypeError: add() argument 2: cannot convert 'str' to a Go int",
		"add(1, 2**64)", "OverflowError: add() argument 2: 18446744073709551616 does not fit a Go int",
		"add(1, b=2)", "TypeError: add() takes no keyword arguments",
		"join('-'), join('-', 'a', 'b')", "('', 'a-b')",
		"cut('k=v', '=')", "('k', 'v', True)",
		"search('q'), search('q', limit=3, fold=True), search('q', {'limit': 1})", "('q{0 false}', 'q{3 true}', 'q{1 false}')",
		"search('q', limt=3)", "TypeError: search() got an unexpected keyword argument 'limt'. Did you mean 'limit'?",
		"search('q', limit='3')", "TypeError: search().limit: cannot convert 'str' to a Go int",
		"named('Oslo'), named(days=2, city='Rome')", "('Oslo0', 'Rome2')",
		"named(days=2)", "TypeError: named() missing required argument 'city' (pos 1)",
		"extra(1), extra(2, a=[1], b=None)", "('1 map[]', '2 map[a:[1] b:<nil>]')",
	)
	if err := py.Set(ctx, "bad", pitu.Func(strings.Repeat, "s")); err == nil {
		t.Error("too few names were taken")
	}
	run(t, py, "def f(a, *, b): return a, b")
	if v, err := py.Call(ctx, "f", 1, pitu.Kwargs{"b": "x"}); err != nil || v.String() != "(1, 'x')" {
		t.Errorf("got %v, %v", v, err)
	}
}

type scores map[string]int

func (s scores) Total() int { return s["a"] + s["b"] }

func TestMapAsAModule(t *testing.T) {
	all := scores{"a": 1, "b": 2}
	expect(t, open(t, pitu.Options{Modules: map[string]any{"entries": all, "methods": pitu.Object(all)}}),
		"import entries, methods; entries.a, hasattr(entries, 'total'), methods.total(), hasattr(methods, 'a')", "(1, False, 3, False)",
	)
}

func TestGoErrorsComeBack(t *testing.T) {
	py := open(t, pitu.Options{})
	set(t, py, "load", func(name string) (string, error) { return "", &fs.PathError{Op: "load", Path: name, Err: io.EOF} })
	set(t, py, "check", func() error { return &pitu.Error{Type: "ValueError", Message: "too big", Err: io.EOF} })
	for _, source := range []string{"load('a')", "check()", "try: load('a')\nexcept Exception as e: raise KeyError(1) from e"} {
		if _, err := py.Run(ctx, source); !errors.Is(err, io.EOF) {
			t.Errorf("%s: got %v", source, err)
		}
	}
	_, err := py.Run(ctx, "load('a')")
	if e, ok := errors.AsType[*fs.PathError](err); !ok || e.Path != "a" || err.Error() != "RuntimeError: load a: EOF" {
		t.Errorf("got %v", err)
	}
	expect(t, py, "try: check()\nexcept ValueError as e: m = str(e)\nm", "too big")
}

func TestPanicEndsTheRun(t *testing.T) {
	py := open(t, pitu.Options{})
	set(t, py, "boom", func(i int) int { return []int{}[i] })
	set(t, py, "booms", iter.Seq[int](func(func(int) bool) { panic("early") }))
	for _, source := range []string{
		"try: boom(1)\nexcept BaseException: pass",
		"import _thread, time; _thread.start_new_thread(boom, (1,)); time.sleep(60)",
		"list(booms)",
	} {
		_, err := py.Run(ctx, source)
		if _, ok := errors.AsType[*pitu.PanicError](err); !ok {
			t.Errorf("%s: got %v", source, err)
		}
		expect(t, py, "1 + 1", "2")
	}
}

type contextKey struct{}

func TestCallsNest(t *testing.T) {
	py := open(t, pitu.Options{})
	set(t, py, "down", func(ctx context.Context, n int) (pitu.Value, error) { return py.Call(ctx, "up", n-1) })
	set(t, py, "careless", func(n int) (pitu.Value, error) { return py.Call(context.Background(), "up", n) })
	set(t, py, "apply", func(f func(int) int, n int) int { return f(n) })
	set(t, py, "twice", func(f func(int) int) func(int) int { return func(n int) int { return f(f(n)) } })
	set(t, py, "show", func(v pitu.Value) string { return v.String() })
	set(t, py, "who", func(ctx context.Context) any { return ctx.Value(contextKey{}) })
	set(t, py, "close", py.Close)
	set(t, py, "parallel", func(ctx context.Context, f pitu.Value) {
		var all sync.WaitGroup
		for i := range 8 {
			all.Go(func() { f.Call(ctx, i) })
		}
		_ = f.String()
		all.Wait()
	})
	set(t, py, "briefly", func(ctx context.Context, f pitu.Value) string {
		ctx, cancel := context.WithTimeout(ctx, 5*time.Millisecond)
		defer cancel()
		_, err := f.Call(ctx)
		return err.Error()
	})
	expect(t, py,
		"def up(n): return n and 1 + down(n)\nup(50), careless(3)", "(50, 3)",
		"up(-1)", "RecursionError: maximum recursion depth exceeded",
		"apply(lambda n: n * 2, 4), twice(lambda n: n + 1)(0), show([1])", "(8, 2, '[1]')",
		"try: apply(lambda n: {}[n], 4)\nexcept KeyError as e: m = repr(e)\nm", "KeyError(4)",
		"apply(lambda n: 'x', 1)", "TypeError: cannot convert 'str' to a Go int",
		"got = []; parallel(lambda i: got.append(careless(i))); sorted(got)", "[0, 1, 2, 3, 4, 5, 6, 7]",
		"import time, _thread\ndef spin():\n    while True: pass\nbriefly(spin), briefly(lambda: time.sleep(60))",
		"('TimeoutError: the time limit was reached', 'TimeoutError: the time limit was reached')",
		`got = []
for i in range(4): _thread.start_new_thread(lambda: got.append(apply(lambda n: time.sleep(0.001) or up(n), 5)), ())
while len(got) < 4: apply(lambda n: time.sleep(0.001) or n, 1)
got`, "[5, 5, 5, 5]",
		"close()", "RuntimeError: pitu: a host function cannot close its interpreter",
	)
	if v, err := py.Eval(context.WithValue(ctx, contextKey{}, "Ada"), "who()"); err != nil || v.String() != "Ada" {
		t.Errorf("got %v, %v", v, err)
	}
}

func TestCallbackOutlivesItsRun(t *testing.T) {
	py := open(t, pitu.Options{})
	var handler func(string) (int, error)
	set(t, py, "register", func(f func(string) (int, error)) { handler = f })
	set(t, py, "emit", func(s string) (int, error) { return handler(s) })
	brief, cancel := context.WithCancel(ctx)
	_, err := py.Run(brief, "register(int)")
	if cancel(); err != nil {
		t.Fatal(err)
	}
	if n, err := handler("12"); n != 12 || err != nil {
		t.Errorf("got %v, %v", n, err)
	}
	expect(t, py, "emit('7')", "7", "emit('x')", "ValueError: invalid literal for int() with base 10: 'x'")
}

type account struct {
	sync.Mutex
	OwnerID  int
	Password string `json:"-"`
	Next     *account
	balance  int
}

func (a *account) Deposit(n int) int { a.balance += n; return a.balance }

func TestOnlyWhatIsOfferedIsReachable(t *testing.T) {
	a := &account{OwnerID: 7, Password: "x", Next: &account{}}
	py := open(t, pitu.Options{Modules: map[string]any{
		"bank":  a,
		"tools": map[string]any{"upper": strings.ToUpper, "limit": 3},
	}})
	set(t, py, "data", a)
	set(t, py, "live", pitu.Object(a))
	set(t, py, "same", func(b *account) bool { return a == b })
	expect(t, py,
		"data", "{'owner_id': 7, 'next': {'owner_id': 0, 'next': None}}",
		"dir(live), live.deposit(5), live.next, same(live), same(data)", "(['deposit', 'next', 'owner_id'], 5, {'owner_id': 0, 'next': None}, True, False)",
		"live.password", "AttributeError: 'pitu.Object' object has no attribute 'password'",
		"type(live)()", "TypeError: cannot create 'pitu.Object' instances",
		"import bank; from tools import upper, limit; [n for n in dir(bank) if n[0] != '_'], bank.deposit(1), upper('a'), limit",
		"(['deposit', 'next', 'owner_id'], 6, 'A', 3)",
	)
	if _, err := py.Run(ctx, "live.owner_id = 1"); err == nil || a.OwnerID != 7 {
		t.Error("a field was written")
	}
}

func TestIterators(t *testing.T) {
	py := open(t, pitu.Options{})
	running := 0
	set(t, py, "count", func() iter.Seq[int] {
		return func(yield func(int) bool) {
			running++
			defer func() { running-- }()
			for i := 0; yield(i); i++ {
			}
		}
	})
	set(t, py, "pairs", slices.All([]string{"a", "b"}))
	set(t, py, "lines", iter.Seq2[string, error](func(yield func(string, error) bool) { _ = yield("a", nil) && yield("", io.EOF) }))
	set(t, py, "doubled", func(numbers iter.Seq[int]) iter.Seq[int] {
		return func(yield func(int) bool) {
			for n := range numbers {
				if !yield(2 * n) {
					return
				}
			}
		}
	})
	queue := make(chan int, 2)
	queue <- 1
	queue <- 2
	close(queue)
	set(t, py, "queue", queue)
	expect(t, py,
		"it = count(); next(it), next(it), dict(pairs), list(queue)", "(0, 1, {0: 'a', 1: 'b'}, [1, 2])",
		"list(lines)", "RuntimeError: EOF",
		"list(doubled(n + 1 for n in range(3)))", "[2, 4, 6]",
		"list(doubled([1, 'x']))", "TypeError: cannot convert 'str' to a Go int",
		"import gc; next(count()); gc.collect(); None", "None",
	)
	words, err := pitu.Decode[iter.Seq2[string, error]](ctx, run(t, py, "(str(1 // n) for n in (1, 0, 2))"))
	var got []string
	for word, err := range words {
		got = append(got, fmt.Sprint(word, "/", err))
	}
	if want := "1/<nil> /ZeroDivisionError: integer division or modulo by zero"; err != nil || strings.Join(got, " ") != want {
		t.Errorf("got %q, %v", got, err)
	}
	before := running
	if py.Close(); before != 1 || running != 0 {
		t.Errorf("%d sequences ran before Close, and %d after", before, running)
	}
}

func BenchmarkGoCallsPython(b *testing.B) {
	add := run(b, open(b, pitu.Options{}), "lambda a, b: a + b")
	b.ReportAllocs()
	for b.Loop() {
		if _, err := add.Call(ctx, 1, 2); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkPythonCallsGo(b *testing.B) {
	for name, fn := range map[string]any{
		"direct":    func(a, b int) int { return a + b },
		"context":   func(_ context.Context, a, b int) (int, error) { return a + b, nil },
		"reflected": func(a int32, b uint) int { return int(a) + int(b) },
	} {
		b.Run(name, func(b *testing.B) {
			loop := run(b, open(b, pitu.Options{}), "def loop(add, n):\n    for i in range(n): add(i, 1)\nloop")
			b.ReportAllocs()
			if _, err := loop.Call(ctx, fn, b.N); err != nil {
				b.Fatal(err)
			}
		})
	}
}
