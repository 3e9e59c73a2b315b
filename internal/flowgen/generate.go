// Package flowgen writes random Python functions of nested loops, try and with, which
// log the path that they take. Tests and tools run them; the product never imports it.
package flowgen

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"strings"
)

//go:embed prelude.py
var prelude string

// A Function is one generated def, and the name of the prelude's driver for it.
type Function struct {
	Source, driver string
}

// Program joins functions into a script, whose argument is the number of the first one to run.
func Program(functions []Function) string {
	var text strings.Builder
	text.WriteString(prelude + "\ncases = []\n")
	for _, f := range functions {
		fmt.Fprintf(&text, "\n%s\ncases.append((f, %s))\n", f.Source, f.driver)
	}
	text.WriteString("\nmain(cases)\n")
	return text.String()
}

// A generator writes one function.
type generator struct {
	rng           *rand.Rand
	minor         int
	async, yields bool
	budget        int // compound statements still to spend
	label         int // the last number given to a place
	text          strings.Builder
}

// A place is where in the function a statement stands.
type place struct {
	depth                  int
	canBreak, canContinue  bool
	handling, inExceptStar bool
}

// maxDepth keeps within CPython's twenty nested blocks, of which a level takes up to three.
const maxDepth = 6

// Generate returns the function with a given number, for Python 3.minor. The same arguments give the same function.
func Generate(seed uint64, number, minor int) Function {
	rng := rand.New(rand.NewPCG(seed, uint64(number)))
	g := generator{rng: rng, minor: minor, async: rng.IntN(3) == 0, yields: rng.IntN(5) < 2, budget: 1 + rng.IntN(9)}
	driver, def := "drive_function", "def"
	switch {
	case g.async && g.yields:
		driver, def = "drive_async_generator", "async def"
	case g.async:
		driver, def = "drive_generator", "async def"
	case g.yields:
		driver = "drive_generator"
	}
	g.line(place{}, def+" f(t):")
	body := place{depth: 1}
	g.compound(body)
	g.block(body)
	if g.yields {
		g.line(body, "yield #")
	}
	return Function{g.text.String(), driver}
}

// line writes a line in which each # becomes a number of its own.
func (g *generator) line(at place, text string) {
	for strings.Contains(text, "#") {
		g.label++
		text = strings.Replace(text, "#", fmt.Sprint(g.label), 1)
	}
	g.text.WriteString(strings.Repeat("    ", at.depth) + text + "\n")
}

func (g *generator) oneOf(choices ...string) string { return choices[g.rng.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.rng.IntN(n) == 0 }

// clause writes a header at one place, and under it a block.
func (g *generator) clause(at place, header string) {
	g.line(at, header)
	at.depth++
	g.block(at)
}

func (g *generator) block(at place) {
	if g.oneIn(12) { // compilers treat an empty or bare-exit body specially
		g.line(at, g.oneOf("pass", g.exit(at)))
		return
	}
	g.line(at, g.oneOf("t(#)", "t.info(#)"))
	for range g.rng.IntN(3) {
		switch {
		case g.budget > 0 && at.depth < maxDepth && !g.oneIn(3):
			g.compound(at)
		case g.oneIn(2):
			g.line(at, "if t.pick(2): "+g.exit(at))
		default:
			g.line(at, "t("+g.value()+")")
		}
	}
	if g.oneIn(4) {
		g.line(at, g.exit(at))
	}
}

// value gives an expression that may raise or suspend.
func (g *generator) value() string {
	choices := []string{"t.maybe(#)"}
	if g.yields {
		choices = append(choices, "(yield #)", "(#, (yield #))")
	}
	if g.async {
		choices = append(choices, "await Pause(t, #)")
	} else if g.yields {
		choices = append(choices, "(yield from Pause(t, #))")
	}
	return g.oneOf(choices...)
}

// exit gives a statement that leaves the block.
func (g *generator) exit(at place) string {
	choices := []string{g.oneOf("raise Red(#)", "raise Blue(#)", "raise Blue(#) from Red(#)", "raise Red(#) from None")}
	if at.handling || g.oneIn(10) {
		choices = append(choices, "raise")
	}
	if at.canBreak {
		choices = append(choices, "break", "break")
	}
	if at.canContinue {
		choices = append(choices, "continue", "continue")
	}
	switch {
	case at.inExceptStar:
	case g.async && g.yields:
		choices = append(choices, "return")
	default:
		choices = append(choices, g.oneOf("return", "return #", "return t(#)", "return "+g.value()))
	}
	return g.oneOf(choices...)
}

func (g *generator) compound(at place) {
	g.budget--
	async := ""
	if g.async && g.oneIn(2) {
		async = "async "
	}
	switch g.rng.IntN(10) {
	case 0:
		g.clause(at, "if t.pick(2):")
		g.maybeElse(at)
	case 1, 2:
		g.loop(at, async+"for x in Items(t, #):")
	case 3:
		g.loop(at, g.oneOf("while t.more():", "while True:"))
	case 4, 5:
		g.clause(at, async+g.oneOf("with Manager(t, #):", "with Manager(t, #) as x:", "with Manager(t, #), Manager(t, #) as x:"))
	default:
		g.try(at)
	}
}

func (g *generator) loop(at place, header string) {
	g.line(at, header)
	body := at
	body.depth++
	body.canBreak, body.canContinue = true, true
	if header == "while True:" {
		g.line(body, "if not t.more(): break")
	}
	g.block(body)
	g.maybeElse(at)
}

func (g *generator) maybeElse(at place) {
	if g.oneIn(2) {
		g.clause(at, "else:")
	}
}

func (g *generator) try(at place) {
	g.clause(at, "try:")
	handlers := g.rng.IntN(3)
	handler, keyword := at, "except "
	handler.handling = true
	if g.minor >= 11 && g.oneIn(6) {
		handler, keyword = place{depth: at.depth, handling: true, inExceptStar: true}, "except* "
	}
	for i := range handlers {
		if i == handlers-1 && keyword == "except " && g.oneIn(4) {
			g.clause(handler, "except:")
		} else {
			g.clause(handler, keyword+g.oneOf("Red", "Blue", "(Red, Blue)", "BaseException")+g.oneOf(":", " as e:"))
		}
	}
	if handlers > 0 {
		g.maybeElse(at)
	}
	if handlers == 0 || g.oneIn(2) {
		at.canContinue = at.canContinue && g.minor >= 8 // a syntax error before then
		g.clause(at, "finally:")
	}
}
