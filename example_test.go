package pitu_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"log"
	"os"
	"strings"
	"testing/fstest"
	"time"

	"github.com/pitu/pitu"
)

func Example() {
	ctx := context.Background()
	py, err := pitu.New(pitu.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer py.Close()

	if err := py.Set(ctx, "greet", func(name string) string { return "hello, " + name }); err != nil {
		log.Fatal(err)
	}
	v, err := py.Run(ctx, "[greet(name) for name in ('Ada', 'Grace')]")
	if err != nil {
		log.Fatal(err)
	}
	lines, err := pitu.Decode[[]string](ctx, v)
	fmt.Printf("%q %v\n", lines, err)
	// Output: ["hello, Ada" "hello, Grace"] <nil>
}

func ExampleInterpreter_Call() {
	ctx := context.Background()
	py, _ := pitu.New(pitu.Options{})
	defer py.Close()

	py.Run(ctx, "def total(prices, *, tax=0): return sum(prices) * (1 + tax)")
	fmt.Println(py.Call(ctx, "total", []int{10, 30}, pitu.Kwargs{"tax": 0.25}))
	// Output: 50.0 <nil>
}

func ExampleCompile() {
	ctx := context.Background()
	program, err := pitu.Compile("square.py", []byte("n * n"))
	if err != nil {
		log.Fatal(err)
	}
	for n := range 3 {
		py, _ := pitu.New(pitu.Options{})
		py.Set(ctx, "n", n)
		fmt.Println(py.Exec(ctx, program))
		py.Close()
	}
	// Output:
	// 0 <nil>
	// 1 <nil>
	// 4 <nil>
}

func ExampleDecode() {
	type Task struct {
		Title    string `py:"name"`
		TimeLeft time.Duration
	}
	ctx := context.Background()
	py, _ := pitu.New(pitu.Options{})
	defer py.Close()

	v, _ := py.Run(ctx, "from datetime import timedelta\n{'name': 'review', 'time_left': timedelta(minutes=90)}")
	fmt.Println(pitu.Decode[Task](ctx, v))

	v, _ = py.Eval(ctx, "[1, 300]")
	fmt.Println(pitu.Decode[[]int8](ctx, v))
	// Output:
	// {review 1h30m0s} <nil>
	// [] OverflowError: [1]: 300 does not fit a Go int8
}

func ExampleDecode_functionsAndIterators() {
	ctx := context.Background()
	py, _ := pitu.New(pitu.Options{})
	defer py.Close()

	v, _ := py.Eval(ctx, "lambda text: (word.title() for word in text.split())")
	words, _ := pitu.Decode[func(string) iter.Seq2[string, error]](ctx, v)
	for word, err := range words("one two") {
		fmt.Println(word, err)
	}
	// Output:
	// One <nil>
	// Two <nil>
}

func ExampleFunc() {
	ctx := context.Background()
	py, _ := pitu.New(pitu.Options{})
	defer py.Close()

	py.Set(ctx, "repeat", pitu.Func(strings.Repeat, "text", "times"))
	fmt.Println(py.Eval(ctx, "repeat(times=3, text='ab')"))
	// Output: ababab <nil>
}

type Account struct {
	Owner   string
	balance int
}

var ErrNoFunds = errors.New("not enough money")

func (a *Account) Withdraw(amount int) (int, error) {
	if amount > a.balance {
		return 0, ErrNoFunds
	}
	a.balance -= amount
	return a.balance, nil
}

func ExampleObject() {
	ctx := context.Background()
	py, _ := pitu.New(pitu.Options{})
	defer py.Close()

	py.Set(ctx, "account", pitu.Object(&Account{"Ada", 100}))
	fmt.Println(py.Eval(ctx, "account.owner, account.withdraw(30), hasattr(account, 'balance')"))

	_, err := py.Eval(ctx, "account.withdraw(500)")
	fmt.Println(err, errors.Is(err, ErrNoFunds))
	// Output:
	// ('Ada', 70, False) <nil>
	// RuntimeError: not enough money true
}

func ExampleError() {
	py, _ := pitu.New(pitu.Options{})
	defer py.Close()

	_, err := py.Run(context.Background(), "stock = {}\nprint(stock['tea'])")
	if e, ok := errors.AsType[*pitu.Error](err); ok {
		fmt.Println(e.Type, e.Message, "on line", e.Frames[0].Line)
	}
	// Output: KeyError 'tea' on line 2
}

func ExampleLimits() {
	py, _ := pitu.New(pitu.Options{Limits: pitu.Limits{Memory: 16 << 20}})
	defer py.Close()

	for _, source := range []string{"'a' * 10**10", "while True:\n  try: pass\n  except BaseException: pass"} {
		ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
		_, err := py.Run(ctx, source)
		cancel()
		if stop, ok := errors.AsType[*pitu.LimitError](err); ok {
			fmt.Println(stop.Limit, "-", stop)
		}
	}
	// Output:
	// memory - MemoryError: the memory limit was reached
	// time - TimeoutError: the time limit was reached
}

func ExampleOptions() {
	py, _ := pitu.New(pitu.Options{
		Stdout:   os.Stdout,
		Env:      map[string]string{"UNIT": "kg"},
		ReadOnly: map[string]fs.FS{"/data": fstest.MapFS{"weights.json": {Data: []byte("[2, 5]")}}},
		Packages: []fs.FS{fstest.MapFS{"scales.py": {Data: []byte("weigh = sum")}}},
		Modules:  map[string]any{"text": map[string]any{"shout": strings.ToUpper}},
		Time:     time.Date(2030, 1, 2, 0, 0, 0, 0, time.UTC),
	})
	defer py.Close()

	_, err := py.Run(context.Background(), `
import datetime, json, os, scales, text
print(datetime.date.today(), scales.weigh(json.load(open("/data/weights.json"))), text.shout(os.environ["UNIT"]))
open("/data/weights.json", "w")`)
	fmt.Println(err)
	// Output:
	// 2030-01-02 7 KG
	// PermissionError: [Errno 13] Permission denied: '/data/weights.json'
}

func ExampleEvent() {
	py, _ := pitu.New(pitu.Options{Observer: func(_ context.Context, e *pitu.Event) error {
		if e.Kind == pitu.Instruction && e.Function == "double" {
			fmt.Println(e.Opcode, e.Stack())
		}
		return nil
	}})
	defer py.Close()

	py.Run(context.Background(), "def double(n): return n * 2\ndouble(21)")
	// Output:
	// RESUME []
	// LOAD_FAST []
	// LOAD_CONST [21]
	// BINARY_OP [21 2]
	// RETURN_VALUE [42]
}
