// Package pitu runs Python 3.13 inside a Go program.
//
// An [Interpreter] is closed: its code has the built-in modules, a clock and
// randomness, and reaches nothing else unless [Options] grants it. Every call
// takes a context and runs under [Limits], which Python code can neither catch
// nor outlast. Interpreters share nothing that can change, and run in parallel.
//
//	py, err := pitu.New(pitu.Options{})
//	defer py.Close()
//	py.Set(ctx, "greet", func(name string) string { return "hello, " + name })
//	v, err := py.Run(ctx, "[greet(n) for n in ('Ada', 'Grace')]")
//	lines, err := pitu.Decode[[]string](ctx, v)
//
// # Values
//
// Data is copied as it crosses, and a conversion that would lose something fails.
//
//	Go                          Python
//	nil                         None
//	bool, integers, *big.Int    bool, int
//	floats, complex numbers     float, complex
//	string, []byte              str, bytes
//	slice, array                list (back: any iterable but text and dicts)
//	map, struct                 dict (back to a struct: any object, too)
//	time.Time, time.Duration    datetime, timedelta
//	iter.Seq, iter.Seq2, chan   iterator (back: any iterable)
//	func                        function (back: any callable)
//	Value                       the object itself
//
// A struct shows its exported fields and no methods; [Object] offers those. A
// field's name is its `py` tag, else its `json` tag, else its own in snake_case.
// The tag "-" hides it.
//
// # Functions
//
// Any Go function can be offered. If its first parameter is a context, it gets that
// of the run. If its last is a struct or [Kwargs], that takes the keyword arguments;
// [Func] names the other parameters. A last result of type error becomes an
// exception, and several other results become a tuple. The function may call the
// interpreter in turn. Other goroutines that it waits for may too, with its context.
package pitu
