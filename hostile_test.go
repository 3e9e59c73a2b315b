package pitu_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/pitu/pitu"
)

var (
	tries  = flag.Int("tries", 4, "how many calls with two or three hostile arguments each built-in must take")
	python = flag.Bool("python", false, "also probe what is written in Python, which the interpreter's own loop bounds")
	allow  = flag.Duration("allow", 3*time.Millisecond, "how long each of those calls may run")
)

// prober calls all that one module offers, through testdata/sandbox/hostile.txt.
type prober struct {
	t       *testing.T
	module  string
	options pitu.Options
	setUp   string // fills the pool of arguments
	program *pitu.Program

	py      *pitu.Interpreter
	found   [][2]int // the calls of explore that gave more targets
	targets []string
}

func newProber(t *testing.T, module string, o pitu.Options, setUp string) *prober {
	source, err := os.ReadFile("testdata/sandbox/hostile.txt")
	if err != nil {
		t.Fatal(err)
	}
	p := &prober{t: t, module: module, options: o, setUp: setUp}
	if p.program, err = pitu.Compile("hostile.py", source); err != nil {
		t.Fatal(err)
	}
	p.options.Time, p.options.Stdout, p.options.Stderr = time.Unix(1e9, 0), io.Discard, io.Discard
	t.Cleanup(func() { p.py.Close() })
	p.restart()
	return p
}

// restart replaces an interpreter that the calls have spoilt.
func (p *prober) restart() {
	if p.py != nil {
		p.py.Close()
	}
	p.py, _ = pitu.New(p.options)
	set(p.t, p.py, "OFFERED", builtinModules())
	set(p.t, p.py, "IN_PYTHON_TOO", *python)
	if _, err := p.py.Exec(ctx, p.program); err != nil {
		p.t.Fatal(err)
	}
	run(p.t, p.py, p.setUp)
	if _, err := p.py.Call(ctx, "load", p.module); err != nil && strings.HasPrefix(err.Error(), "ModuleNotFoundError") {
		p.t.Skip(err)
	} else if err != nil {
		p.t.Fatal(err)
	}
	for _, call := range p.found {
		p.py.Call(ctx, "explore", call[0], call[1])
	}
}

func (p *prober) list(expression string) []string {
	names, err := pitu.Decode[[]string](ctx, run(p.t, p.py, expression))
	if err != nil {
		p.t.Fatal(err)
	}
	return names
}

// call reports a call that panics or goes far past its limits.
func (p *prober) call(function string, target int, args ...any) (pitu.Value, error) {
	allowed, tooLate := *allow, *allow+slowdown*250*time.Millisecond
	what := func() string { return fmt.Sprintf("%s with %#v", p.targets[target], args) }
	stuck := time.AfterFunc(time.Minute, func() { panic(what() + " does not end") })
	defer stuck.Stop()
	limited, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()
	start := time.Now()
	v, err := p.py.Call(limited, function, append([]any{target}, args...)...)
	if crash, ok := errors.AsType[*pitu.PanicError](err); ok {
		p.t.Errorf("%s: %v\n%.3000s", what(), crash, crash.Stack)
		p.restart()
	}
	if time.Since(start) < time.Millisecond {
		return v, err
	}
	// Only a second run can tell the call's own cost from the garbage and the load around it.
	if time.Since(start) > tooLate || footprint() > 4*smallMemory {
		p.restart()
		debug.FreeOSMemory()
		limited, cancel := context.WithTimeout(ctx, allowed)
		defer cancel()
		start, used := time.Now(), processTime()
		p.py.Call(limited, function, append([]any{target}, args...)...)
		if took, peak := min(time.Since(start), processTime()-used), footprint(); took > tooLate || peak > 4*smallMemory {
			p.t.Errorf("%s took %v and %d MB", what(), took, peak>>20)
		}
	}
	return v, err
}

// each calls f with every function, class and method, those of the objects that they return included.
// It skips those in done, which other modules have offered.
func (p *prober) each(done map[string]bool, f func(target int)) {
	var identities []string
	list := func() {
		p.targets, identities = p.list("[target[0] for target in targets]"), p.list("[target[2] for target in targets]")
	}
	list()
	seeds, _ := pitu.Decode[int](ctx, run(p.t, p.py, "len(SEEDS)"))
	for target := 0; target < len(p.targets); target++ {
		identity := identities[target]
		inPython := strings.Contains(identity, "python:")
		if done[identity] {
			continue
		}
		done[identity] = true
		for seed := range seeds {
			if grew, err := p.call("explore", target, seed); err == nil && !grew.IsNone() {
				p.found = append(p.found, [2]int{target, seed})
				list()
			} else if limitOf(err) != "" {
				break
			}
		}
		if !inPython || *python {
			f(target)
		}
		if v, err := p.py.Eval(ctx, "is_sound()"); err != nil || v.String() != "True" {
			p.restart()
		}
	}
}

func TestEveryBuiltinKeepsToTheLimits(t *testing.T) {
	if raceDetector {
		t.Skip("it takes many minutes under the race detector")
	}
	defer debug.SetMaxStack(debug.SetMaxStack(smallMemory))
	total, done := 0, map[string]bool{}
	for _, module := range builtinModules() {
		t.Run(module, func(t *testing.T) {
			p := newProber(t, module, pitu.Options{Limits: pitu.Limits{Memory: smallMemory}}, "pool = hostile_pool() | PLAIN")
			all, plain := p.list("list(pool)"), p.list("list(PLAIN)")
			hostile, random := all[:len(all)-len(plain)], rand.New(rand.NewPCG(1, 2))
			p.each(done, func(target int) {
				total++
				for _, name := range hostile {
					p.call("attempt", target, name)
				}
				// Most calls are refused at once for their types, and do not count.
				for left, turn := *tries, 0; left > 0 && turn < 30**tries; turn++ {
					args := make([]any, 2+turn%2)
					for i := range args {
						args[i] = [...]string{all[random.IntN(len(all))], plain[random.IntN(len(plain))]}[random.IntN(2)]
					}
					args[random.IntN(len(args))] = hostile[random.IntN(len(hostile))]
					if refused, _ := p.call("attempt", target, args...); refused.IsNone() {
						left--
					}
				}
			})
		})
	}
	t.Logf("%d functions, classes and methods", total)
}
