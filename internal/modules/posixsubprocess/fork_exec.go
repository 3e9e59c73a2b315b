// Package posixsubprocess is the module _posixsubprocess, with which subprocess starts a child.
package posixsubprocess

import (
	"path"
	"slices"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/iomod"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// Starts child processes for the subprocess module.
//
//py:module Module _posixsubprocess

// The places of fork_exec's arguments. The parent's ends of the pipes need no closing, since no child inherits them.
const (
	argArgs, argPaths, argCloseFDs, argKeep, argDir, argEnv    = 0, 1, 2, 3, 4, 5
	argStdin, argStdout, argStderr, argErrorPipe, argSession   = 6, 9, 11, 13, 15
	argGroup, argGID, argGroups, argUID, argUmask, argCallback = 16, 17, 18, 19, 20, 21
	argCount                                                   = 23
)

// reader converts arguments, and keeps the first error.
type reader struct {
	t   *object.Thread
	err error
}

func (r *reader) names(v object.Value) (names []string) {
	if r.err == nil && !v.IsNone() {
		names, r.err = oscall.Names(r.t, v)
	}
	return names
}

func (r *reader) truth(v object.Value) (yes bool) {
	if r.err == nil {
		yes, r.err = r.t.Truth(v)
	}
	return yes
}

func (r *reader) number(v object.Value) int {
	var id oscall.ID
	if r.err == nil {
		r.err = id.FromPython(r.t, v)
	}
	return int(id)
}

// optional returns nil for None and for -1.
func (r *reader) optional(v object.Value) *int {
	if v.IsNone() || v == object.Int(-1) {
		return nil
	}
	return new(r.number(v))
}

func (r *reader) numbers(v object.Value) (numbers []int) {
	if r.err != nil || v.IsNone() {
		return nil
	}
	numbers = []int{}
	r.err = r.t.Iterate(v, func(item object.Value) error {
		numbers = append(numbers, r.number(item))
		return r.err
	})
	return numbers
}

// forkExec starts a child process, and returns its id. Unlike CPython's, it raises at once if that fails.
//
//py:def fork_exec(*args)
func forkExec(t *object.Thread, args []object.Value) (pid int, err error) {
	if len(args) != argCount {
		return 0, t.Raise(object.TypeError, "fork_exec expected %d arguments, got %d", argCount, len(args))
	}
	if !args[argCallback].IsNone() {
		return 0, t.Raise(object.RuntimeError, "preexec_fn is not supported: Go cannot run code between fork and exec")
	}
	r := reader{t: t}
	cmd := host.Command{
		Args: r.names(args[argArgs]), Paths: r.names(args[argPaths]), Env: r.names(args[argEnv]),
		Streams: [3]int{r.number(args[argStdin]), r.number(args[argStdout]), r.number(args[argStderr])},
		Keep:    r.numbers(args[argKeep]), CloseRest: r.truth(args[argCloseFDs]), NewSession: r.truth(args[argSession]),
		Group: r.optional(args[argGroup]), UID: r.optional(args[argUID]), GID: r.optional(args[argGID]),
		Umask: r.optional(args[argUmask]), Groups: r.numbers(args[argGroups]),
	}
	errorPipe := r.number(args[argErrorPipe])
	var dir oscall.Name
	if r.err == nil && !args[argDir].IsNone() {
		r.err = dir.FromPython(t, args[argDir])
	}
	if r.err != nil {
		return 0, r.err
	}
	cmd.Dir, cmd.Keep = string(dir), slices.DeleteFunc(cmd.Keep, func(fd int) bool { return fd == errorPipe })
	for _, fd := range cmd.Keep {
		if _, err := t.Interp.Host.Fcntl(fd, host.GetFD, 0); err != nil {
			return 0, t.Raise(object.ValueError, "bad value(s) in fds_to_keep")
		}
	}
	iomod.FlushFiles(t)
	err = oscall.WithDescriptor(t, func() (err error) {
		pid, err = t.Interp.Host.Spawn(&cmd)
		return err
	})
	if bad, ok := err.(host.DirError); ok {
		return 0, oscall.Error(t, bad.Errno, args[argDir])
	}
	if err != nil {
		return 0, oscall.Error(t, err, programName(t, &cmd, args[argArgs]))
	}
	return pid, nil
}

// programName is the program as the caller named it, before the search path was put in front.
func programName(t *object.Thread, cmd *host.Command, args object.Value) object.Value {
	if len(cmd.Paths) == 0 {
		return object.None
	}
	name := cmd.Paths[0]
	if len(cmd.Paths) > 1 {
		name = path.Base(name)
	}
	if list, ok := object.AsList(args); ok && len(list.Items) > 0 && len(cmd.Args) > 0 && cmd.Args[0] == name {
		return list.Items[0]
	}
	return t.DecodeFS(name).Value()
}
