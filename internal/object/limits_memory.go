package object

// Go has no heap for each interpreter. So allocations are counted, and when they
// may have passed the limit a walk finds what is really alive.

import (
	"math/bits"
	"reflect"
	"runtime"
	"runtime/metrics"
	"time"
)

// What Go's stacks are taken to need.
const (
	threadBytes      = 16 << 10
	nativeLevelBytes = 1 << 10
)

// Charge counts an allocation of n bytes whose size the program did not choose.
// A large one takes time too, and so brings the next poll nearer.
func (t *Thread) Charge(n int) {
	t.allocated += n
	t.Countdown -= n >> 8
}

// ChargeSpace is Charge without the steps, for what only some ways of running a program
// allocate. A limit on steps must stop it at the same place in all.
func (t *Thread) ChargeSpace(n int) { t.allocated += n }

// Reserve asks before allocating count items of that size, and charges for them.
// It runs no Python code.
func (t *Thread) Reserve(count, size int) error {
	if over, total := bits.Mul(uint(max(count, 0)), uint(max(size, 1))); over != 0 || total > uint(t.Interp.MaxRequest) {
		return t.TooLarge()
	}
	n := max(count, 0) * size
	t.Charge(n)
	if t.reserved += n; t.allocated > t.Interp.budget.headroom {
		t.account()
		return t.measure(n)
	}
	return nil
}

// Grow makes room in a buffer for n more bytes, and asks first.
func (t *Thread) Grow(buffer []byte, n int) ([]byte, error) {
	if n <= cap(buffer)-len(buffer) {
		return buffer, nil
	}
	return t.regrow(buffer, n)
}

func (t *Thread) regrow(buffer []byte, n int) ([]byte, error) {
	if n > t.Interp.MaxRequest-len(buffer) {
		return nil, t.TooLarge()
	}
	size := min(len(buffer)+max(n, len(buffer), 32), t.Interp.MaxRequest)
	if err := t.Reserve(size, 1); err != nil {
		return nil, err
	}
	return append(make([]byte, 0, size), buffer...), nil
}

// Tally stands for a buffer that code with no thread grows, and that no walk sees.
type Tally struct{ size, reserved int }

// Add asks before the buffer takes n more bytes.
func (b *Tally) Add(t *Thread, n int) error {
	if b.size += n; b.size <= b.reserved {
		t.Countdown -= n >> 6
		return nil
	}
	// append grows a large buffer by a quarter, and needs the old one meanwhile.
	b.reserved = b.size + b.size/4
	return t.Reserve(b.size+b.reserved, 1)
}

// reserveLarge is Reserve for a hot path, where a small size is charged anyway.
func (t *Thread) reserveLarge(size int) error {
	if size < 4096 {
		return nil
	}
	return t.Reserve(size, 1)
}

// TooLarge returns the error for a request above MaxRequest.
func (t *Thread) TooLarge() error {
	if t.Interp.budget.Memory > 0 {
		return t.Exceed(MemoryLimit)
	}
	return t.RaiseArgs(MemoryError)
}

// accountMemory also keeps unsettled: the bytes that one instruction has allocated
// without going back to Python code. No walk sees those that only Go variables hold.
func (t *Thread) accountMemory() {
	if position := t.Interp.Engine.Position(t); position != t.position {
		t.position, t.unsettled = position, 0
	} else {
		// What was reserved is usually charged again when it becomes an object.
		t.unsettled += max(t.reserved, t.allocated-t.reserved)
	}
	t.Interp.budget.headroom -= t.allocated + max(t.nativeDepth-t.chargedDepth, 0)*nativeLevelBytes
	t.chargedDepth = t.nativeDepth
}

// settle notes that all that the thread needs can be reached from the roots.
func (t *Thread) settle() {
	t.account()
	t.unsettled = 0
}

// processHeap returns the bytes in all of Go's objects, garbage included.
func processHeap() int {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(sample)
	return int(sample[0].Value.Uint64() + sample[1].Value.Uint64())
}

// measure fails if what is alive, and request bytes more, would pass the limit.
// What is held but dead, or perhaps so, may take half as much again.
func (t *Thread) measure(request int) error {
	b := &t.Interp.budget
	limit, live, doubtful := b.Memory, processHeap()+t.Interp.OffHeap, 0
	if limit == 0 {
		return nil
	}
	// If the whole process is within the limit, there is no need to walk.
	if t.unsettled = min(t.unsettled, live+request); live+request <= limit {
		b.headroom = max(limit-live-request, limit/4)
		return nil
	}
	// A far larger heap is the host's, and not for a program to have collected.
	if live+request > limit+limit/2 && live/4 < limit {
		awaitCollector()
	}
	if live, doubtful = t.weigh(); live < 0 {
		return t.checkAhead(0)
	}
	b.headroom = max(limit-live-request, limit/4)
	if live+request <= limit && live+doubtful+max(request, t.unsettled) <= limit+limit/2 {
		return nil
	}
	// Later runs get room to free something, but ever less of it.
	b.headroom = max(min(limit/4, limit+limit/2-live), 64<<10)
	return t.Exceed(MemoryLimit)
}

// awaitCollector has garbage freed before more is made, since on a busy machine
// Go's collector lags. The wait is short, so that a deadline is still kept.
func awaitCollector() {
	done := make(chan struct{})
	go func() {
		runtime.GC()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(20 * time.Millisecond):
	}
}

// weigh returns the bytes that programs can reach, and those that only dead registers
// and the list for finalising hold. live is negative if time ran out first.
func (t *Thread) weigh() (live, dead int) {
	in, w := t.Interp, t.newWalker()
	w.abandon = func() bool { return t.checkAhead(0) != nil }
	t.walkRoots(w)
	for _, name := range in.interned {
		w.visit(name.Value())
		w.bytes += mapEntryBytes(reflect.TypeOf(in.interned))
	}
	live = w.bytes
	for _, entry := range in.life.watched {
		w.visit(entry.object.Value())
	}
	w.finish()
	in.budget.crowded = w.bytes-live > in.budget.Memory/16
	stacks := 0
	for _, thread := range in.Threads {
		stacks += in.Engine.Registers(thread, w.visit) + threadBytes + thread.nativeDepth*nativeLevelBytes
		w.bytes += cap(thread.textBuffer)
	}
	if w.finish(); w.abandoned {
		return -1, 0
	}
	dead = w.bytes - live
	t.trimCaches(w)
	return live + stacks, dead
}

// trimCaches keeps caches from holding much that a finished walk has not counted.
func (t *Thread) trimCaches(w *walker) {
	in, counted := t.Interp, w.bytes
	clear(in.lookups)
	for i := 0; i < len(w.lowered); i++ {
		in.Engine.ClearCaches(w.lowered[i], w.visit)
		w.finish()
	}
	if w.bytes-counted > in.budget.Memory/8 {
		for _, code := range w.lowered {
			in.Engine.DropMachineCode(code)
		}
	}
}
