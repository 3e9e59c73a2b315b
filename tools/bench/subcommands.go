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

// shapes are programs that grow in different ways. In each, part is repeated with a number in place of "#".
var shapes = []struct{ name, start, part, end string }{
	{"functions", "", "def f#(a, b=#):\n    return [a * x for x in range(2) if x < b]\nf#(1)\n", ""},
	{"classes", "", "class C#:\n    def m(self): return lambda: super()\nC#().m()\n", ""},
	{"globals", "", "name# = 'text #', #.5\n", ""},
	{"locals", "def f(a):\n", "    v# = a + #\n", "f(1)\n"},
	{"branches", "def f(a):\n", "    if a == #: return a\n    elif a < 0 or a is None: a += 1\n", "f(0.5)\n"},
	{"handlers", "def f(a):\n  while a:\n", "    try: a -= 1\n    except KeyError as e: continue\n    finally: a += #\n", "    break\nf(1)\n"},
	{"one line", "table = {", "'key #': [#, str(#)], ", "}\n"},
}

// tasks pairs each subcommand with the module of CPython's that does the same, if there is one.
var tasks = []struct{ pitu, cpython string }{
	{"dis", "dis"},
	{"compile", "py_compile"},
	{"tokens", "tokenize"},
	{"ast", "ast"},
	{"scopes", "symtable"},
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
	fmt.Printf("CPU milliseconds for %v parts; the growth between the last two; and the least speed beside CPython's.\n\n", sizes)
	fmt.Print("| Command | Program | Small | Large | Ten times | Growth | Speed |\n| --- | --- | ---: | ---: | ---: | ---: | ---: |\n")
	for _, task := range tasks {
		if len(names) > 0 && !slices.Contains(names, strings.Fields(task.pitu)[0]) {
			continue
		}
		for _, shape := range shapes {
			var own [len(sizes)]float64
			speed, shown := math.Inf(1), "-"
			for i, size := range sizes {
				text := []byte(shape.start)
				for n := range size {
					text = append(text, strings.ReplaceAll(shape.part, "#", strconv.Itoa(n))...)
				}
				file := filepath.Join(scratch, "program.py")
				err := os.WriteFile(file, append(text, shape.end...), 0o666)
				if err == nil {
					own[i], err = c.leastCPU(runs, c.pitu, append(strings.Fields(task.pitu), file))
				}
				if err == nil && task.cpython != "" {
					var other float64
					other, err = c.leastCPU(runs, c.rivals[0].exe, []string{"-m", task.cpython, file})
					speed = min(speed, other/own[i])
					shown = fmt.Sprintf("%.1fx", speed)
				}
				if err != nil {
					return fmt.Errorf("%s on %s: %w", task.pitu, shape.name, err)
				}
			}
			fmt.Printf("| %s | %s | %.0f | %.0f | %.0f | %.1f | %s |\n", task.pitu, shape.name, own[0]*1e3, own[1]*1e3, own[2]*1e3, own[2]/own[1], shown)
		}
	}
	return nil
}

func (c comparison) leastCPU(runs int, exe string, args []string) (float64, error) {
	var best cost
	for range runs {
		used, _, err := measure(exe, args, c.env)
		if err != nil {
			return 0, err
		}
		best = best.least(used)
	}
	return best.cpu, nil
}
