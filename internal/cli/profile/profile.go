// Package profile samples an interpreter's Python stacks, and writes them in the
// format of "go tool pprof".
//
// A timer asks the main thread to take each sample at its next poll. It holds the
// interpreter's lock there, so the stacks of all threads stand still, and a
// program that is not being profiled pays nothing.
package profile

import (
	"encoding/binary"
	"time"

	"github.com/pitu/pitu/internal/object"
)

const (
	period   = time.Millisecond
	maxDepth = 256 // of a stack, whose outermost frames are dropped
)

// Profiler gathers the wall-clock time that each stack has been seen for.
type Profiler struct {
	timer       *time.Timer
	start, last time.Time
	stopped     bool

	functions numbering[function]
	locations numbering[location]
	stacks    numbering[string] // each the numbers of its locations as varints, innermost first
	totals    []total           // for each stack
}

type (
	function struct {
		name, file string
		line       int
	}
	location struct{ function, line int }
	total    struct {
		samples int
		time    time.Duration
	}
)

// numbering gives values numbers from 1, in the order that they come.
type numbering[T comparable] struct {
	values  []T
	numbers map[T]int
}

func (n *numbering[T]) of(v T) int {
	if n.numbers[v] == 0 {
		if n.values = append(n.values, v); n.numbers == nil {
			n.numbers = map[T]int{}
		}
		n.numbers[v] = len(n.values)
	}
	return n.numbers[v]
}

// Start begins to sample. It and Stop are for the main thread to call.
func Start(in *object.Interp) *Profiler {
	p := &Profiler{start: time.Now(), last: time.Now()}
	p.timer = time.AfterFunc(period, func() { in.Post(p.sample) })
	return p
}

func (p *Profiler) sample(t *object.Thread) error {
	if p.stopped {
		return nil
	}
	elapsed := time.Since(p.last)
	for _, thread := range t.Interp.Threads {
		var stack []byte
		for f, depth := t.Interp.Engine.Frame(thread, 0), 0; f != nil && depth < maxDepth; f, depth = f.Back(t), depth+1 {
			stack = binary.AppendUvarint(stack, uint64(p.locations.of(location{p.functions.of(functionOf(f)), max(f.Line(t), 0)})))
		}
		if stack == nil {
			continue
		}
		number := p.stacks.of(string(stack))
		if number > len(p.totals) {
			p.totals = append(p.totals, total{})
		}
		p.totals[number-1].samples++
		p.totals[number-1].time += elapsed
	}
	p.last = time.Now()
	p.timer.Reset(period)
	return nil
}

// Stop ends the sampling, and returns the contents of a profile.
func (p *Profiler) Stop() []byte {
	p.stopped = true
	p.timer.Stop()
	return p.encode()
}
