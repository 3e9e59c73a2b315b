package host

import (
	"crypto/rand"
	"time"
)

// waitSlice is how long a system call may block before its Wake is looked at.
// Go restarts calls that signals interrupt, and a pipe to break them with would
// use up descriptors that the program can see.
const waitSlice = 10 * time.Millisecond

// origin is the zero of the monotonic clock.
var origin = time.Now()

// uptime is what the monotonic clock shows at first. Programs use 0 for "long ago",
// as on a machine that has been up a while.
const uptime = 24 * time.Hour

// realClock is what every host shares: time and randomness.
type realClock struct{}

// Now implements [Clock].
func (realClock) Now() time.Time { return time.Now() }

// Elapsed implements [Clock]; the time that has passed stands in for CPU time.
func (realClock) Elapsed(clock ClockID) time.Duration {
	if clock == Monotonic {
		return time.Since(origin) + uptime
	}
	return time.Since(origin)
}

// Sleep implements [Clock].
func (realClock) Sleep(wake Wake, d time.Duration) error {
	var expired <-chan time.Time
	if d >= 0 {
		timer := time.NewTimer(d)
		defer timer.Stop()
		expired = timer.C
	}
	select {
	case <-wake:
		return EINTR
	case <-expired:
		return nil
	}
}

// Waited implements [Clock].
func (realClock) Waited(time.Duration) {}

// Random implements [Environment].
func (realClock) Random(p []byte) error {
	_, err := rand.Read(p)
	return err
}
