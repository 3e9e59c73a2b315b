package libm

import (
	"fmt"
	"math"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/pitu/pitu/internal/cpython"
)

func unary(f func(float64) float64) func(x, _ float64) float64 {
	return func(x, _ float64) float64 { return f(x) }
}

var functions = map[string]func(x, y float64) float64{
	"pow": Pow, "atan2": Atan2, "hypot": func(x, y float64) float64 { return Hypot(x, y) },
	"exp": unary(Exp), "exp2": unary(Exp2), "log": unary(Log), "log2": unary(Log2), "log10": unary(Log10),
	"sin": unary(Sin), "cos": unary(Cos), "tan": unary(Tan), "asin": unary(Asin), "acos": unary(Acos), "atan": unary(Atan),
	"sinh": unary(Sinh), "cosh": unary(Cosh), "tanh": unary(Tanh), "asinh": unary(Asinh), "acosh": unary(Acosh),
	"gamma": unary(Gamma), "lgamma": unary(Lgamma),
}

func TestAgreesWithCPython(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the reference is CPython on glibc")
	}
	const samples = 2000
	out, err := exec.Command(cpython.Require(t, "3.13").Exe, "testdata/samples.py", fmt.Sprint(samples)).Output()
	if err != nil {
		t.Fatal(err)
	}
	differences := map[string]int{}
	for line := range strings.Lines(string(out)) {
		var name string
		var x, y, want float64
		if _, err := fmt.Sscan(line, &name, &x, &y, &want); err != nil {
			t.Fatal(err)
		}
		got := functions[name](x, y)
		if got != want {
			differences[name]++
		}
		if ulps := int64(math.Float64bits(got) - math.Float64bits(want)); max(ulps, -ulps) > 4 && name != "lgamma" {
			t.Errorf("%s(%v, %v) = %v, want %v", name, x, y, got, want)
		}
	}
	t.Log(differences)
	for name, count := range differences {
		if count > samples/100 {
			t.Errorf("%s differs in %d of %d samples", name, count, samples)
		}
	}
}

func BenchmarkFunctions(b *testing.B) {
	for _, name := range []string{"pow", "exp", "log", "sin", "tan", "atan2", "hypot"} {
		b.Run(name, func(b *testing.B) {
			for f := functions[name]; b.Loop(); {
				f(1.7, 2.3)
			}
		})
	}
}
