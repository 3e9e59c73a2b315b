// Package oscall is what the modules that reach the host share: waiting without
// the interpreter's lock, the arguments of system calls, and tables of constants.
package oscall

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/object"
)

// Blocking runs call while other threads run. If it is interrupted, signal
// handlers run and it is called again. It must touch no object.
func Blocking(t *object.Thread, call func(wake host.Wake) error) error {
	for {
		t.Release()
		err := call(t.Wake())
		t.Acquire()
		if err != host.EINTR {
			return err
		}
		if err := t.Poll(); err != nil {
			return err
		}
	}
}

// Error turns a host's error into an OSError, and leaves any other, or nil, alone.
func Error(t *object.Thread, err error, filenames ...object.Value) error {
	if errno, ok := err.(host.Errno); ok {
		return t.RaiseOS(errno, filenames...)
	}
	if err == host.ErrOutputLimit {
		return t.Exceed(object.OutputLimit)
	}
	return err
}

// WithDescriptor runs a call that makes descriptors. If there are none left, it
// closes the files that the program has dropped, and tries once more.
func WithDescriptor(t *object.Thread, call func() error) error {
	err := call()
	if err != host.EMFILE && err != host.ENFILE {
		return err
	}
	collect, err := t.ImportFrom("gc", "collect")
	if err == nil {
		_, err = t.Call(collect)
	}
	if err != nil {
		return err
	}
	return call()
}

// Open opens a file, which for a FIFO or a device may take long.
func Open(t *object.Thread, path host.Path, flags int, mode uint32) (fd int, err error) {
	err = WithDescriptor(t, func() error {
		return Blocking(t, func(wake host.Wake) (err error) {
			fd, err = t.Interp.Host.Open(wake, path, flags, mode)
			return err
		})
	})
	return fd, err
}

// SetFlag sets or clears one of the flags that the Fcntl command get reads.
func SetFlag(t *object.Thread, fd, get, flag int, on bool) error {
	flags, err := t.Interp.Host.Fcntl(fd, get, 0)
	if flags &^= flag; on {
		flags |= flag
	}
	if err == nil {
		_, err = t.Interp.Host.Fcntl(fd, get+1, flags) // each setter follows its getter
	}
	return Error(t, err)
}

// Duration converts a number of units, rounding away from zero so that no wait is too short.
func Duration(t *object.Thread, v object.Value, unit time.Duration) (time.Duration, error) {
	count, isFloat := object.AsFloat(v)
	if !isFloat {
		n, err := t.IndexOr(v, nil)
		if err != nil {
			return 0, err
		}
		count = float64(n)
	}
	switch length := math.Ceil(math.Abs(count) * float64(unit)); {
	case math.IsNaN(length):
		return 0, t.Raise(object.ValueError, "Invalid value NaN (not a number)")
	case length >= math.MaxInt64:
		return 0, t.Raise(object.OverflowError, "timestamp out of range for platform time_t")
	default:
		return time.Duration(math.Copysign(length, count)), nil
	}
}

// Deadline counts a timeout down across interruptions.
type Deadline struct {
	start   time.Time
	timeout time.Duration
}

// After starts a timeout; a negative one never runs out.
func After(timeout time.Duration) Deadline { return Deadline{time.Now(), timeout} }

// Left returns the time that remains, or [host.Forever].
func (d Deadline) Left() time.Duration {
	if d.timeout < 0 {
		return host.Forever
	}
	return max(d.timeout-time.Since(d.start), 0)
}

// RealTimeout returns how long a wait for another thread really has to last. Under a fixed clock, with no other thread, it is a sleep.
func RealTimeout(t *object.Thread, timeout time.Duration) time.Duration {
	if len(t.Interp.Threads) == 1 && host.HasFixedClock(t.Interp.Host) {
		return min(timeout, 0)
	}
	return timeout
}

// Function returns one function of a module, without the cost of making the module.
func Function(t *object.Thread, def *object.ModuleDef, name string) object.Value {
	i := slices.IndexFunc(def.Funcs, func(n object.Native) bool { return n.Name == name })
	return t.NewBuiltin(&def.Funcs[i], object.None).Value()
}

// Constant is a module's attribute that is a number.
type Constant struct {
	Name  string
	Value int64
}

// AddConstants adds numbers to a module.
func AddConstants(t *object.Thread, m *object.Module, constants []Constant) {
	for _, c := range constants {
		m.Set(t, c.Name, object.Int(c.Value))
	}
}

// AddNumbers adds numbers from a text in which each name is followed by its Go literal.
func AddNumbers(t *object.Thread, m *object.Module, table string) {
	for pair := range slices.Chunk(strings.Fields(table), 2) {
		n, _ := strconv.ParseInt(pair[1], 0, 64)
		m.Set(t, pair[0], object.Int(n))
	}
}

// Timestamp converts seconds since 1970, rounding down.
func Timestamp(t *object.Thread, v object.Value) (host.Timespec, error) {
	f, isFloat := object.AsFloat(v)
	if !isFloat {
		n, err := t.Index(v)
		if err != nil || n.IsInt() {
			return host.Timespec{Sec: n.Int()}, err
		}
		f = math.Inf(1)
	}
	if math.IsNaN(f) {
		return host.Timespec{}, t.Raise(object.ValueError, "Invalid value NaN (not a number)")
	}
	if math.Abs(f) >= math.MaxInt64 {
		return host.Timespec{}, t.Raise(object.OverflowError, "timestamp out of range for platform time_t")
	}
	whole := math.Floor(f)
	return host.Timespec{Sec: int64(whole), Nsec: min(int64((f-whole)*1e9), 1e9-1)}, nil
}

// Control passes a raw request to the system.
func Control(t *object.Thread, call host.ControlCall, fd File, request uint, arg int, buf []byte) (result int, err error) {
	err = Blocking(t, func(host.Wake) (err error) {
		result, err = t.Interp.Host.Control(call, int(fd), request, arg, buf)
		return err
	})
	return result, err
}
