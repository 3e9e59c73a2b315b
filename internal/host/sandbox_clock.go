package host

import (
	"time"
)

// HasFixedClock reports whether h is a sandbox with [Grants.Time].
func HasFixedClock(h Host) bool {
	s, ok := Base(h).(*Sandbox)
	return ok && !s.grants.Time.IsZero()
}

// Now implements [Clock].
func (h *Sandbox) Now() time.Time {
	if h.grants.Time.IsZero() {
		return time.Now()
	}
	return h.grants.Time.Add(h.Elapsed(ProcessCPU))
}

// Elapsed implements [Clock].
func (h *Sandbox) Elapsed(clock ClockID) time.Duration {
	if h.grants.Time.IsZero() {
		return h.Closed.Elapsed(clock)
	}
	h.state.Lock()
	defer h.state.Unlock()
	if clock == Monotonic {
		return h.slept + uptime
	}
	return h.slept
}

// Usage implements [Processes], by the sandbox's own clock.
func (h *Sandbox) Usage(who int) (Usage, error) { return usageByClock(h, who), nil }

// Sleep implements [Clock].
func (h *Sandbox) Sleep(wake Wake, d time.Duration) error {
	if h.grants.Time.IsZero() || d < 0 {
		return h.Closed.Sleep(wake, d)
	}
	h.Waited(d)
	return nil
}

// Poll implements [Descriptors]. With nothing ready, it is a sleep.
func (h *Sandbox) Poll(wake Wake, fds []PollFD, timeout time.Duration) (int, error) {
	if ready, err := h.Closed.Poll(wake, fds, 0); ready > 0 || err != nil {
		return ready, err
	}
	return 0, h.Sleep(wake, timeout)
}

// Waited implements [Clock].
func (h *Sandbox) Waited(d time.Duration) {
	const century = 100 * 365 * 24 * time.Hour // a Duration holds under three
	h.state.Lock()
	defer h.state.Unlock()
	h.slept = min(h.slept+min(d, century), century)
}
