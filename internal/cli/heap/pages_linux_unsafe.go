//go:build linux

// Invariant: the advice given here changes how memory is backed, never what it holds.

package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	hugePage = 2 << 20
	// reach is how much of the heap can get huge pages.
	reach = 256 << 20
)

// supplyHugePages has the kernel back the heap with huge pages, just ahead of the
// allocator. A program that allocates spends a fifth of its time on the faults and
// address translations of small ones. Where huge pages come slowly, as under a
// hypervisor that takes back free memory, it gives up.
func supplyHugePages(collected <-chan struct{}) {
	start := awaitGrowth(2*hugePage, 0, collected)
	if isLimited() {
		return
	}
	base, allowance := mapAhead(), 8*time.Millisecond
	for offset := hugePage; offset < reach-hugePage && allowance > 0; offset += hugePage {
		if awaitGrowth(start+offset, 2*hugePage+offset/16, collected) > start+offset {
			continue // small pages are there already
		}
		began := time.Now()
		for _, advice := range [...]uintptr{unix.MADV_HUGEPAGE, unix.MADV_POPULATE_WRITE} {
			if _, _, errno := unix.Syscall(unix.SYS_MADVISE, base+uintptr(offset), hugePage, advice); errno != 0 {
				return
			}
		}
		allowance = min(allowance+time.Millisecond-time.Since(began), 8*time.Millisecond)
	}
}

// awaitGrowth returns the size of the heap, once it is within lead of that size and will grow so far.
func awaitGrowth(size, lead int, collected <-chan struct{}) int {
	const shortest, longest = time.Millisecond, 50 * time.Millisecond
	for pause, most := shortest, 0; ; pause *= 2 {
		now := total("/memory/classes/heap/objects:bytes", "/memory/classes/heap/unused:bytes")
		if now >= size || now >= size-lead && total("/gc/heap/goal:bytes") >= size+hugePage {
			return now
		}
		if now > most+hugePage/16 {
			pause, most = shortest, now
		}
		if pause < longest {
			time.Sleep(pause)
		} else { // an idle process should not keep waking
			<-collected
			pause = longest / 2
		}
	}
}

// isLimited reports whether memory that is only mapped could count against the process.
func isLimited() bool {
	for _, resource := range [...]int{unix.RLIMIT_AS, unix.RLIMIT_DATA} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) != nil || limit.Cur != unix.RLIM_INFINITY {
			return true
		}
	}
	var system unix.Sysinfo_t
	const strict = "2\n"
	policy, err := os.ReadFile("/proc/sys/vm/overcommit_memory")
	return err != nil || string(policy) == strict || debug.SetMemoryLimit(-1) < 4*reach ||
		unix.Sysinfo(&system) != nil || uint64(system.Totalram)*uint64(system.Unit) < 4*reach
}

// mapAhead makes Go map the heap's next addresses, and returns about the first. Go
// otherwise maps each piece just as it is needed, which undoes any earlier advice.
func mapAhead() uintptr {
	percent := debug.SetGCPercent(-1) // a collection that began now would find it alive
	first := uintptr(unsafe.Pointer(unsafe.SliceData(make([]byte, reach))))
	debug.SetGCPercent(percent)
	runtime.GC()
	return first &^ (hugePage - 1)
}
