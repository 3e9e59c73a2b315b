package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// shapes are programs that grow in different ways. In each, part is repeated with a number in place of "#",
// and start has the count of parts in place of "@".
var shapes = []struct{ name, start, part, end string }{
	{"functions", "", "def f#(a, b=#):\n    return [a * x for x in range(2) if x < b]\nf#(1)\n", ""},
	{"classes", "", "class C#:\n    def m(self): return lambda: super()\nC#().m()\n", ""},
	{"globals", "", "name# = 'text #', #.5\n", ""},
	{"locals", "def f(a):\n", "    v# = a + #\n", "f(1)\n"},
	{"branches", "def f(a):\n", "    if a == #: return a\n    elif a < 0 or a is None: a += 1\n", "f(0.5)\n"},
	{"handlers", "def f(a):\n  while a:\n", "    try: a -= 1\n    except KeyError as e: continue\n    finally: a += #\n", "    break\nf(1)\n"},
	{"attempts", "def f(a):\n", "    try: v# = a()\n    except KeyError: pass\n", "f(int)\n"},
	{"tracebacks", "", "try: 1 // 0\nexcept ZeroDivisionError as e#: x# = e#.__traceback__.tb_lineno\n", ""},
	{"cases", "def f(a):\n  match a:\n", "    case [#, x] | {'k': x}: return x\n", "f(0)\n"},
	{"lists", "def f(a):\n", "    v# = [a]; v#.append(#)\n", "f(1)\n"},
	{"arguments", "def f(*a): pass\nfor i in [1]: f(", "i + #, ", ")\n"},
	{"recursion", "import sys\nsys.setrecursionlimit(@ + 9)\ndef f(n): return n and f(n - 1) + 1\nf(@)\n", "", ""},
	{"containers", "a, d, s = [], {}, set()\nfor i in range(@): a.append(i); d[i] = a; s.add(i)\nwhile s: del d[s.pop()], a[-1]\n", "", ""},
	{"one line", "table = {", "'key #': [#, str(#)], ", "}\n"},
}

// tasks pairs each subcommand with CPython's arguments for the same, if it has any. "run" is no subcommand at all.
var tasks = []struct{ pitu, cpython string }{
	{"run", "--"},
	{"dis", "-m dis"},
	{"dis --json", ""},
	{"dis --compare 3.12,3.13", ""},
	{"compile", "-m py_compile"},
	{"tokens", "-m tokenize"},
	{"ast", "-m ast"},
	{"scopes", "-m symtable"},
	{"cfg", ""},
	{"cfg --format dot", ""},
	{"cfg --format mermaid", ""},
	{"trace --max-steps 10000000", ""},
	{"trace --max-steps 10000000 --json", ""},
	{"explore --max-steps 10000000 -o page.html", ""},
	{"build -o app", ""},
}

// subcommands times the named subcommands, or all, on each shape: small, large and ten times as large.
func (c comparison) subcommands(scratch string, names []string, runs int) error {
	sizes := [...]int{5, 500, 5000}
	if err := os.Chdir(scratch); err != nil {
		return err
	}
	fmt.Printf("CPU milliseconds for %v parts; the growth of time and of peak memory between the last two; and the least speed beside CPython's.\n\n", sizes)
	fmt.Print("| Command | Program | Small | Large | Ten times | Growth | Of memory | Speed |\n| --- | --- | ---: | ---: | ---: | ---: | ---: | ---: |\n")
	for _, task := range tasks {
		if len(names) > 0 && !slices.Contains(names, strings.Fields(task.pitu)[0]) {
			continue
		}
		for _, shape := range shapes {
			var own [len(sizes)]cost
			speed, shown := math.Inf(1), "-"
			for i, size := range sizes {
				text := []byte(strings.ReplaceAll(shape.start, "@", strconv.Itoa(size)))
				for n := range size {
					text = append(text, strings.ReplaceAll(shape.part, "#", strconv.Itoa(n))...)
				}
				file := filepath.Join(scratch, "program.py")
				err := os.WriteFile(file, append(text, shape.end...), 0o666)
				if err == nil {
					own[i], err = c.least(runs, c.pitu, strings.TrimPrefix(task.pitu, "run"), file)
				}
				if err == nil && task.cpython != "" {
					var other cost
					other, err = c.least(runs, c.rivals[0].exe, task.cpython, file)
					speed = min(speed, other.cpu/own[i].cpu)
					shown = fmt.Sprintf("%.1fx", speed)
				}
				if err != nil {
					return fmt.Errorf("%s on %s: %w", task.pitu, shape.name, err)
				}
			}
			fmt.Printf("| %s | %s | %.0f | %.0f | %.0f | %.1f | %.1f | %s |\n", task.pitu, shape.name,
				own[0].cpu*1e3, own[1].cpu*1e3, own[2].cpu*1e3, own[2].cpu/own[1].cpu, own[2].memory/own[1].memory, shown)
		}
	}
	return nil
}

// least returns the least cost of some runs. Their output is dropped, as a child's peak memory starts from its parent's.
func (c comparison) least(runs int, exe, args, file string) (best cost, err error) {
	for range runs {
		used, err := measureInto(nil, exe, append(strings.Fields(args), file), c.env)
		if err != nil {
			return best, err
		}
		best = best.least(used)
	}
	return best, nil
}
