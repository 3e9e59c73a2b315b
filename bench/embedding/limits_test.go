package embedding

import (
	"context"
	"io"
	"math"
	"path/filepath"
	"testing"
	"time"

	"github.com/pitu/pitu"
)

// BenchmarkLimits runs each program in bench/ with no limit, and with all of them.
func BenchmarkLimits(b *testing.B) {
	timed, cancel := context.WithTimeout(ctx, time.Hour)
	defer cancel()
	for _, file := range must(filepath.Glob("../*.py")) {
		run := func(ctx context.Context, limits pitu.Limits) func(*testing.B) {
			return func(b *testing.B) {
				for b.Loop() {
					in := must(pitu.New(pitu.Options{Stdout: io.Discard, Limits: limits}))
					must(in.RunFile(ctx, file))
					in.Close()
				}
			}
		}
		b.Run(filepath.Base(file)+"/off", run(ctx, pitu.Limits{Memory: pitu.Unlimited, Output: pitu.Unlimited}))
		b.Run(filepath.Base(file)+"/on", run(timed, pitu.Limits{Steps: math.MaxInt64, Depth: 100_000}))
	}
}
