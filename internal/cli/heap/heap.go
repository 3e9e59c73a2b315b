// Package heap suits Go's heap to a process that runs one Python program.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// floor is how far the heap may grow before any collection. Go's own floor,
// 4 MB, has a small program collect hundreds of times a second.
const floor = 32 << 20

// maxBonus is how much further it may grow for a program that keeps the collector busy.
const maxBonus = 4 * floor

// Tune takes charge of the heap, unless the user has set GOGC.
func Tune() {
	if os.Getenv("GOGC") != "" {
		return
	}
	collected := make(chan struct{}, 1)
	(&pacer{collected: collected, last: time.Now(), bonus: -2 * floor}).pace(0)
	time.AfterFunc(4*time.Millisecond, func() { supplyHugePages(collected) })
}

// A pacer sets GOGC anew after each collection, which it reports.
type pacer struct {
	collected chan<- struct{}
	last      time.Time // when it last did
	spent     float64   // by the collector until then, in CPU seconds
	bonus     int       // bytes of growth that slow collections have earned; it starts in debt, so that a short run takes none
}

func (p *pacer) pace(live int) {
	// A middling heap gets twice its size, as marking is slow. Go scales its floor by GOGC too.
	growth := max(floor, min(2*live, 3*floor), live) + min(max(p.bonus, 0), 3*live)
	debug.SetGCPercent(int(100 * int64(growth) / int64(max(live, 4<<20))))
	runtime.AddCleanup(new([32]byte), func(p *pacer) {
		p.earn()
		p.pace(total("/gc/heap/live:bytes"))
		select {
		case p.collected <- struct{}{}:
		default:
		}
	}, p)
}

// earn trades memory for time while the collector takes over a quarter of it. A
// millisecond buys half a megabyte, which costs less than that to fault in.
func (p *pacer) earn() {
	sample := []metrics.Sample{{Name: "/cpu/classes/gc/total:cpu-seconds"}}
	metrics.Read(sample)
	spent, now := sample[0].Value.Float64(), time.Now()
	if excess := spent - p.spent - now.Sub(p.last).Seconds()/4; excess > 0 {
		p.bonus = min(p.bonus+int(excess*500*(1<<20)), maxBonus)
	}
	p.spent, p.last = spent, now
}

// total adds up some of the runtime's metrics.
func total(names ...string) (sum int) {
	samples := make([]metrics.Sample, len(names))
	for i, name := range names {
		samples[i].Name = name
	}
	metrics.Read(samples)
	for _, sample := range samples {
		sum += int(sample.Value.Uint64())
	}
	return sum
}
