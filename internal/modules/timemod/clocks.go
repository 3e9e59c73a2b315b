// Package timemod is the module time: clocks, sleeping, and calendar time.
package timemod

import (
	"encoding/binary"
	"time"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// The clocks of clock_gettime.
const (
	clockRealtime = iota
	clockMonotonic
	clockProcess
	clockThread // meaningless for a goroutine
)

// initModule tells the time, as seconds since 1970 or as a date, and lets it pass.
//
//py:module Module time
func initModule(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, structTime.Type(t))
	oscall.AddConstants(t, m, []oscall.Constant{
		{Name: "CLOCK_REALTIME", Value: clockRealtime},
		{Name: "CLOCK_MONOTONIC", Value: clockMonotonic},
		{Name: "CLOCK_PROCESS_CPUTIME_ID", Value: clockProcess},
		{Name: "_STRUCT_TM_ITEMS", Value: int64(len(structTime.Fields))},
	})
	if oscall.Kernel(t) != nil {
		oscall.AddNumbers(t, m, "CLOCK_MONOTONIC_RAW 4 CLOCK_BOOTTIME 7 CLOCK_TAI 11")
	}
	object.State[state](t).module = m
	tzset(t)
	return nil
}

// now returns the seconds since the start of 1970, UTC.
//
//py:def time()
func now(t *object.Thread) float64 { return time.Duration(nowNS(t)).Seconds() }

// nowNS is time in nanoseconds.
//
//py:def time_ns()
func nowNS(t *object.Thread) int64 { return t.Interp.Host.Now().UnixNano() }

// monotonic reads a clock that only goes forward, in seconds from no certain start.
//
//py:def monotonic()
//py:def perf_counter()
func monotonic(t *object.Thread) float64 { return t.Interp.Host.Elapsed(host.Monotonic).Seconds() }

// monotonicNS reads a clock that only goes forward, in nanoseconds.
//
//py:def monotonic_ns()
//py:def perf_counter_ns()
func monotonicNS(t *object.Thread) int64 { return int64(t.Interp.Host.Elapsed(host.Monotonic)) }

// processTime returns the processor time that the process has used, in seconds.
//
//py:def process_time()
func processTime(t *object.Thread) float64 { return t.Interp.Host.Elapsed(host.ProcessCPU).Seconds() }

// processTimeNS is process_time in nanoseconds.
//
//py:def process_time_ns()
func processTimeNS(t *object.Thread) int64 { return int64(t.Interp.Host.Elapsed(host.ProcessCPU)) }

// readClockNS reads one of the CLOCK_ clocks, in nanoseconds.
//
//py:def clock_gettime_ns(clk_id, /)
func readClockNS(t *object.Thread, id int) (int64, error) {
	switch id {
	case clockRealtime:
		return nowNS(t), nil
	case clockMonotonic:
		return monotonicNS(t), nil
	case clockProcess:
		return processTimeNS(t), nil
	}
	if oscall.Kernel(t) == nil || id == clockThread {
		return 0, oscall.Error(t, host.EINVAL)
	}
	spec := make([]byte, 16)
	err := oscall.Do(t, "clock_gettime", id, spec)
	return int64(binary.NativeEndian.Uint64(spec)*1e9 + binary.NativeEndian.Uint64(spec[8:])), err
}

// readClock reads one of the CLOCK_ clocks, in seconds.
//
//py:def clock_gettime(clk_id, /)
func readClock(t *object.Thread, id int) (float64, error) {
	ns, err := readClockNS(t, id)
	return time.Duration(ns).Seconds(), err
}

const resolution = 1e-9

// clockResolution returns the smallest step of one of the CLOCK_ clocks.
//
//py:def clock_getres(clk_id, /)
func clockResolution(t *object.Thread, id int) (float64, error) {
	_, err := readClockNS(t, id)
	return resolution, err
}

// clockInfo describes the clock that the function of that name reads.
//
//py:def get_clock_info(name, /)
func clockInfo(t *object.Thread, name string) (object.Value, error) {
	var source string
	switch name {
	case "time":
		source = "REALTIME"
	case "monotonic", "perf_counter":
		source = "MONOTONIC"
	case "process_time":
		source = "PROCESS_CPUTIME_ID"
	default:
		return object.Value{}, t.Raise(object.ValueError, "unknown clock")
	}
	info := t.NewDict()
	info.SetStr(t, t.Intern("adjustable"), object.Bool(name == "time"))
	info.SetStr(t, t.Intern("implementation"), t.Sprintf("clock_gettime(CLOCK_%s)", source))
	info.SetStr(t, t.Intern("monotonic"), object.Bool(name != "time"))
	info.SetStr(t, t.Intern("resolution"), object.Float(resolution))
	return t.NewNamespace(info), nil
}

// sleep waits for a number of seconds, while other threads run.
//
//py:def sleep(seconds, /)
func sleep(t *object.Thread, seconds object.Value) error {
	length, err := oscall.Duration(t, seconds, time.Second)
	if err != nil {
		return err
	}
	if length < 0 {
		return t.Raise(object.ValueError, "sleep length must be non-negative")
	}
	deadline := oscall.After(length)
	return oscall.Blocking(t, func(wake host.Wake) error {
		err := t.Interp.Host.Sleep(wake, length)
		length = deadline.Left()
		return err
	})
}
