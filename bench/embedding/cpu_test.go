package embedding

import (
	"testing"
	"time"

	"github.com/pitu/pitu/internal/host"
)

func cpuTime() time.Duration { return host.OS().Elapsed(host.ProcessCPU) }

// reportCPU gives the process's CPU time for each item of an operation. Unlike the
// clock, it counts the collector's share, and not that of other processes.
func reportCPU(b *testing.B, start time.Duration, items int) {
	b.ReportMetric(float64(cpuTime()-start)/float64(b.N*items), "cpu-ns/item")
}
