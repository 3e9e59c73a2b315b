package posix

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// putenv sets a variable for child processes.
//
//py:def putenv(name, value, /)
func putenv(t *object.Thread, name, text oscall.Name) error {
	if strings.Contains(string(name), "=") {
		return t.Raise(object.ValueError, "illegal environment variable name")
	}
	return oscall.Error(t, t.Interp.Host.Setenv(string(name), string(text)))
}

// unsetenv removes a variable for child processes.
//
//py:def unsetenv(name, /)
func unsetenv(t *object.Thread, name oscall.Name) error {
	if name == "" || strings.Contains(string(name), "=") {
		return oscall.Error(t, host.EINVAL)
	}
	return oscall.Error(t, t.Interp.Host.Unsetenv(string(name)))
}

var unameResult = &object.StructSeq{
	Name: "posix.uname_result", Doc: "The names of the machine and its system.", InSequence: 5,
	Fields: []string{"sysname", "nodename", "release", "version", "machine"},
}

// uname names the machine and its system.
//
//py:def uname()
func uname(t *object.Thread) object.Value {
	u, text := t.Interp.Host.Uname(), func(s string) object.Value { return t.DecodeFS(s).Value() }
	return unameResult.New(t, text(u.System), text(u.Node), text(u.Release), text(u.Version), text(u.Machine))
}

// cpuCount returns the number of processors.
//
//py:def cpu_count()
func cpuCount(t *object.Thread) int {
	if options, ok := object.AsDict(t.Sys().GetStr(t.Intern("_xoptions")).OrNone()); ok {
		if chosen, ok := object.AsStr(options.GetStr(t.Intern("cpu_count")).OrNone()); ok {
			if n, err := strconv.Atoi(chosen.String()); err == nil && n > 0 {
				return n
			}
		}
	}
	return t.Interp.Host.CPUCount()
}

// loadAverage returns how many processes were ready to run, over the last 1, 5 and 15 minutes.
//
//py:def getloadavg()
func loadAverage(t *object.Thread) (*object.Tuple, error) {
	var a, b, c float64
	data, _ := host.ReadFile(t.Interp.Host, "/proc/loadavg") // then there is nothing to scan
	if _, err := fmt.Sscan(string(data), &a, &b, &c); err != nil {
		return nil, t.Raise(object.OSError, "Load averages are unobtainable")
	}
	return t.NewTuple(object.Float(a), object.Float(b), object.Float(c)), nil
}

// sysconf returns a limit of the system, by its name.
//
//py:def sysconf(name, /)
func sysconf(t *object.Thread, name object.Value) (int64, error) {
	const clockTicks, openFiles = 100, 7
	s, ok := object.AsStr(name)
	if !ok {
		return 0, t.Raise(object.TypeError, "configuration names must be strings")
	}
	switch s.String() {
	case "SC_PAGESIZE", "SC_PAGE_SIZE":
		return int64(os.Getpagesize()), nil
	case "SC_NPROCESSORS_ONLN", "SC_NPROCESSORS_CONF":
		return int64(cpuCount(t)), nil
	case "SC_IOV_MAX":
		return 1024, nil
	case "SC_SEM_NSEMS_MAX":
		return -1, nil
	case "SC_CLK_TCK":
		return clockTicks, nil
	case "SC_OPEN_MAX":
		limit, err := t.Interp.Host.Limit(openFiles)
		return limit.Soft, oscall.Error(t, err)
	}
	return 0, t.Raise(object.ValueError, "unrecognized configuration name")
}

// urandom returns random bytes that are fit for keys.
//
//py:def urandom(size, /)
func urandom(t *object.Thread, size int) ([]byte, error) {
	if size < 0 {
		return nil, t.Raise(object.ValueError, "negative argument not allowed")
	}
	if err := t.Reserve(size, 1); err != nil {
		return nil, err
	}
	data := make([]byte, size)
	for part := range slices.Chunk(data, 1<<16) {
		if err := cmp.Or(t.Interp.Host.Random(part), t.Step(len(part)>>4)); err != nil {
			return nil, oscall.Error(t, err)
		}
	}
	return data, nil
}

// strerror returns the message for an error number.
//
//py:def strerror(code, /)
func strerror(code oscall.Int) string { return host.Errno(code).Error() }
