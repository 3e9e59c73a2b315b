// Package resource is the module of that name: what a process uses, and its limits.
package resource

import (
	"os"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// initModule tells what a process has used, and sets limits on that.
//
//py:module Module resource
func initModule(t *object.Thread, m *object.Module) error {
	oscall.AddConstants(t, m, constants)
	m.AddTypes(t, usage.Type(t))
	m.Set(t, "error", object.OSError.Value())
	return nil
}

var usage = &object.StructSeq{
	Name: "resource.struct_rusage", Doc: "What a process has used.", InSequence: 16,
	Fields: []string{
		"ru_utime", "ru_stime", "ru_maxrss", "ru_ixrss", "ru_idrss", "ru_isrss", "ru_minflt", "ru_majflt",
		"ru_nswap", "ru_inblock", "ru_oublock", "ru_msgsnd", "ru_msgrcv", "ru_nsignals", "ru_nvcsw", "ru_nivcsw",
	},
}

// failure turns the errors that mean a bad argument into ValueError.
func failure(t *object.Thread, err error, invalid string) error {
	if err == host.EINVAL {
		return t.Raise(object.ValueError, "%s", invalid)
	}
	return oscall.Error(t, err)
}

// getUsage returns what this process (RUSAGE_SELF) or its children (RUSAGE_CHILDREN) have used.
//
//py:def getrusage(who, /)
func getUsage(t *object.Thread, who oscall.Int) (object.Value, error) {
	used, err := t.Interp.Host.Usage(int(who))
	return Describe(t, used), failure(t, err, "invalid who parameter")
}

// Describe returns a struct_rusage.
func Describe(t *object.Thread, used host.Usage) object.Value {
	fields := []object.Value{object.Float(used.User.Seconds()), object.Float(used.System.Seconds())}
	for _, n := range used.Counts {
		fields = append(fields, object.Int(n))
	}
	return usage.New(t, fields...)
}

// getLimit returns the soft and the hard limit on a resource.
//
//py:def getrlimit(resource, /)
func getLimit(t *object.Thread, resource oscall.Int) (*object.Tuple, error) {
	limit, err := t.Interp.Host.Limit(int(resource))
	return t.NewTuple(object.Int(limit.Soft), object.Int(limit.Hard)), failure(t, err, "invalid resource specified")
}

// setLimit sets the soft and the hard limit on a resource.
//
//py:def setrlimit(resource, limits, /)
func setLimit(t *object.Thread, resource oscall.Int, limits object.Value) error {
	if _, err := getLimit(t, resource); err != nil {
		return err
	}
	pair, err := t.Collect(limits)
	if err != nil {
		return err
	}
	if len(pair) != 2 {
		return t.Raise(object.ValueError, "expected a tuple of 2 integers")
	}
	var limit host.Limit
	if limit.Soft, err = t.ToInt64(pair[0]); err == nil {
		limit.Hard, err = t.ToInt64(pair[1])
	}
	if err == nil {
		err = t.Interp.Host.SetLimit(int(resource), limit)
	}
	if err == host.EPERM {
		return t.Raise(object.ValueError, "not allowed to raise maximum limit")
	}
	return failure(t, err, "current limit exceeds maximum limit")
}

// pageSize returns the size of a page of memory.
//
//py:def getpagesize()
func pageSize() int { return os.Getpagesize() }

var constants = []oscall.Constant{
	{Name: "RLIMIT_CPU", Value: 0},
	{Name: "RLIMIT_FSIZE", Value: 1},
	{Name: "RLIMIT_DATA", Value: 2},
	{Name: "RLIMIT_STACK", Value: 3},
	{Name: "RLIMIT_CORE", Value: 4},
	{Name: "RLIMIT_NOFILE", Value: 7},
	{Name: "RLIMIT_OFILE", Value: 7},
	{Name: "RLIMIT_AS", Value: 9},
	{Name: "RLIMIT_RSS", Value: 5},
	{Name: "RLIMIT_NPROC", Value: 6},
	{Name: "RLIMIT_MEMLOCK", Value: 8},
	{Name: "RLIMIT_MSGQUEUE", Value: 12},
	{Name: "RLIMIT_NICE", Value: 13},
	{Name: "RLIMIT_RTPRIO", Value: 14},
	{Name: "RLIMIT_RTTIME", Value: 15},
	{Name: "RLIMIT_SIGPENDING", Value: 11},
	{Name: "RUSAGE_SELF", Value: 0},
	{Name: "RUSAGE_CHILDREN", Value: -1},
	{Name: "RLIM_INFINITY", Value: -1},
}
