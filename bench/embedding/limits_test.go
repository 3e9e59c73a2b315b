package embedding

import (
	"context"
	"io"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/pitu/pitu"
	"github.com/pitu/pitu/internal/cpython"
)

// BenchmarkLimits runs each program in bench/ with no limit, and with all of them.
func BenchmarkLimits(b *testing.B) {
	timed, cancel := context.WithTimeout(ctx, time.Hour)
	defer cancel()
	lib := os.DirFS(cpython.Require(b, "3.13").Lib)
	for _, file := range must(filepath.Glob("../*.py")) {
		run := func(ctx context.Context, limits pitu.Limits) func(*testing.B) {
			return func(b *testing.B) {
				defer reportCPU(b, cpuTime(), 1)
				for b.Loop() {
					in := must(pitu.New(pitu.Options{Stdout: io.Discard, Lib: lib, Limits: limits}))
					must(in.RunFile(ctx, file))
					in.Close()
				}
			}
		}
		b.Run(filepath.Base(file)+"/off", run(ctx, pitu.Limits{Memory: pitu.Unlimited, Output: pitu.Unlimited}))
		b.Run(filepath.Base(file)+"/on", run(timed, pitu.Limits{Steps: math.MaxInt64, Memory: 1 << 30, Depth: 100_000}))
	}
}
