package posix

// Linux's priorities and processor affinity.

import (
	"cmp"
	"strconv"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// task names the first thread where 0 would name whichever the goroutine is on.
func task(t *object.Thread, id oscall.Int) int { return cmp.Or(int(id), getpid(t)) }

// eachTask makes a call for the task with that id, or for 0 for every thread of this process.
func eachTask(t *object.Thread, id oscall.Int, call func(id any) error) error {
	if id != 0 && int(id) != getpid(t) {
		return call(id)
	}
	threads, _ := t.Interp.Host.ReadDir(host.Named("/proc/self/task")) // without it, the first must do
	for _, thread := range threads {
		if id, err := strconv.Atoi(thread.Name); err == nil {
			_ = call(id) // it may have ended
		}
	}
	return call(getpid(t))
}

// getPriority returns the niceness of a process, a group or a user.
//
//py:def getpriority(which, who)
func getPriority(t *object.Thread, which, who oscall.Int) (int, error) {
	if which == 0 {
		who = oscall.Int(task(t, who))
	}
	n, err := oscall.Call(t, "getpriority", which, who)
	return 20 - n, err
}

// setPriority sets the niceness of a process, a group or a user.
//
//py:def setpriority(which, who, priority)
func setPriority(t *object.Thread, which, who, priority oscall.Int) error {
	set := func(who any) error { return oscall.Do(t, "setpriority", which, who, priority) }
	if which != 0 {
		return set(who)
	}
	return eachTask(t, who, set)
}

// nice adds to the niceness of this process, and returns the sum.
//
//py:def nice(increment, /)
func nice(t *object.Thread, increment oscall.Int) (int, error) {
	now, err := getPriority(t, 0, 0)
	if err = cmp.Or(err, setPriority(t, 0, 0, oscall.Int(now)+increment)); err != nil {
		return 0, err
	}
	return getPriority(t, 0, 0)
}

// yield lets other threads and processes run.
//
//py:def sched_yield()
func yield(t *object.Thread) error {
	_, err := transfer(t, "sched_yield")
	return err
}

const maxCPUs = 8192

// getAffinity returns the set of processors on which a process may run.
//
//py:def sched_getaffinity(pid, /)
func getAffinity(t *object.Thread, pid oscall.Int) (*object.Set, error) {
	mask, cpus := make([]byte, maxCPUs/8), t.NewSet()
	size, err := oscall.Call(t, "sched_getaffinity", task(t, pid), len(mask), mask)
	for cpu := 0; cpu < 8*size && err == nil; cpu++ {
		if mask[cpu/8]>>(cpu%8)&1 == 1 {
			err = cpus.Add(t, object.Int(cpu))
		}
	}
	return cpus, err
}

// setAffinity chooses the processors on which a process may run.
//
//py:def sched_setaffinity(pid, mask, /)
func setAffinity(t *object.Thread, pid oscall.Int, cpus object.Value) error {
	mask := make([]byte, maxCPUs/8)
	err := t.Iterate(cpus, func(item object.Value) error {
		cpu, err := t.ToInt(item)
		if cpu < 0 {
			return t.Raise(object.ValueError, "negative CPU number")
		} else if cpu < maxCPUs {
			mask[cpu/8] |= 1 << (cpu % 8)
		}
		return err
	})
	if err != nil {
		return err
	}
	return eachTask(t, pid, func(id any) error { return oscall.Do(t, "sched_setaffinity", id, len(mask), mask) })
}
