package posix

// Linux's timers that are read as files.

import (
	"encoding/binary"
	"math"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// timerFile returns the descriptor of a new timer.
//
//py:def timerfd_create(clockid, /, *, flags=0)
func timerFile(t *object.Thread, clock, flags oscall.Int) (int, error) {
	return oscall.Call(t, "timerfd_create", clock, flags|host.CloseExec)
}

// timerCall makes a call whose last argument receives a timer's setting, and returns that.
func timerCall(t *object.Thread, inSeconds bool, name string, args ...any) (object.Value, error) {
	setting := make([]byte, 32)
	err := oscall.Do(t, name, append(args, setting)...)
	span := func(data []byte) object.Value {
		ns := int64(binary.NativeEndian.Uint64(data)*1e9 + binary.NativeEndian.Uint64(data[8:]))
		if inSeconds {
			return object.Float(float64(ns) / 1e9)
		}
		return object.Int(ns)
	}
	return t.NewPair(span(setting[16:]), span(setting)), err
}

func timerSetting(initial, interval int64) (setting []byte) {
	for _, n := range [...]int64{interval / 1e9, interval % 1e9, initial / 1e9, initial % 1e9} {
		setting = binary.NativeEndian.AppendUint64(setting, uint64(n))
	}
	return setting
}

// setTimer sets a timer's first and later periods in seconds, and returns what they were.
//
//py:def timerfd_settime(fd, /, *, flags=0, initial=0.0, interval=0.0)
func setTimer(t *object.Thread, fd oscall.File, flags oscall.Int, initial, interval float64) (object.Value, error) {
	return timerCall(t, true, "timerfd_settime", fd, flags, timerSetting(int64(math.Floor(initial*1e9)), int64(math.Floor(interval*1e9))))
}

// setTimerNS is timerfd_settime in nanoseconds.
//
//py:def timerfd_settime_ns(fd, /, *, flags=0, initial=0, interval=0)
func setTimerNS(t *object.Thread, fd oscall.File, flags oscall.Int, initial, interval int64) (object.Value, error) {
	return timerCall(t, false, "timerfd_settime", fd, flags, timerSetting(initial, interval))
}

// readTimer returns the seconds until a timer next fires, and its period.
//
//py:def timerfd_gettime(fd, /)
func readTimer(t *object.Thread, fd oscall.File) (object.Value, error) {
	return timerCall(t, true, "timerfd_gettime", fd)
}

// readTimerNS is timerfd_gettime in nanoseconds.
//
//py:def timerfd_gettime_ns(fd, /)
func readTimerNS(t *object.Thread, fd oscall.File) (object.Value, error) {
	return timerCall(t, false, "timerfd_gettime", fd)
}
