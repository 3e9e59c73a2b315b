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

// Tune takes charge of the heap, unless the user has set GOGC.
func Tune() {
	if os.Getenv("GOGC") != "" {
		return
	}
	collected := make(chan struct{}, 1)
	pace(0, collected)
	time.AfterFunc(4*time.Millisecond, func() { supplyHugePages(collected) })
}

// pace keeps the floor by setting GOGC anew after each collection, which it reports.
func pace(live int, collected chan<- struct{}) {
	// Go scales its floor by GOGC too. A middling heap gets twice its size, as marking is slow.
	debug.SetGCPercent(int(100 * int64(max(floor, min(2*live, 3*floor), live)) / int64(max(live, 4<<20))))
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		pace(total("/gc/heap/live:bytes"), collected)
		select {
		case collected <- struct{}{}:
		default:
		}
	}, struct{}{})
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
