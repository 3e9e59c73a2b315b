package posix

import (
	"cmp"
	"strings"
	"time"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/iomod"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/modules/signalmod"
	"github.com/pitu/pitu/internal/object"
)

// getpid returns the id of this process.
//
//py:def getpid()
func getpid(t *object.Thread) int { return t.Interp.Host.Identity().PID }

// getppid returns the id of the parent process.
//
//py:def getppid()
func getppid(t *object.Thread) int { return t.Interp.Host.Identity().ParentPID }

// getuid returns the id of the user.
//
//py:def getuid()
func getuid(t *object.Thread) int { return t.Interp.Host.Identity().UID }

// geteuid returns the id of the user whose rights apply.
//
//py:def geteuid()
func geteuid(t *object.Thread) int { return t.Interp.Host.Identity().EUID }

// getgid returns the id of the user's group.
//
//py:def getgid()
func getgid(t *object.Thread) int { return t.Interp.Host.Identity().GID }

// getegid returns the id of the group whose rights apply.
//
//py:def getegid()
func getegid(t *object.Thread) int { return t.Interp.Host.Identity().EGID }

// getgroups returns the ids of the user's other groups.
//
//py:def getgroups()
func getgroups(t *object.Thread) *object.List {
	var groups []object.Value
	for _, id := range t.Interp.Host.Identity().Groups {
		groups = append(groups, object.Int(id))
	}
	return t.ListOf(groups)
}

// getpgid returns the group of a process.
//
//py:def getpgid(pid)
func getpgid(t *object.Thread, pid oscall.Int) (int, error) {
	group, _, err := t.Interp.Host.ProcessGroup(int(pid))
	return group, oscall.Error(t, err)
}

// getpgrp returns the group of this process.
//
//py:def getpgrp()
func getpgrp(t *object.Thread) (int, error) { return getpgid(t, 0) }

// getsid returns the session of a process.
//
//py:def getsid(pid, /)
func getsid(t *object.Thread, pid oscall.Int) (int, error) {
	_, session, err := t.Interp.Host.ProcessGroup(int(pid))
	return session, oscall.Error(t, err)
}

// setpgid moves a process to a group.
//
//py:def setpgid(pid, pgrp, /)
func setpgid(t *object.Thread, pid, group oscall.Int) error {
	return oscall.Error(t, t.Interp.Host.SetProcessGroup(int(pid), int(group)))
}

// setpgrp makes this process the leader of a group.
//
//py:def setpgrp()
func setpgrp(t *object.Thread) error { return setpgid(t, 0, 0) }

// setsid makes this process the leader of a session.
//
//py:def setsid()
func setsid(t *object.Thread) error { return oscall.Error(t, t.Interp.Host.NewSession()) }

// kill sends a signal to a process.
//
//py:def kill(pid, signal, /)
func kill(t *object.Thread, pid, signal oscall.Int) error {
	if int(pid) == getpid(t) && signal != 0 {
		return signalmod.Raise(t, signal)
	}
	return oscall.Error(t, t.Interp.Host.Kill(int(pid), int(signal)))
}

// killpg sends a signal to a group of processes.
//
//py:def killpg(pgid, signal, /)
func killpg(t *object.Thread, group, signal oscall.Int) error {
	if group < 0 {
		return oscall.Error(t, host.EINVAL)
	}
	return kill(t, -group, signal)
}

// Exit is the stop that os._exit becomes where the host does not let the process end. It holds the status.
type Exit int

func (Exit) Error() string { return "the program called os._exit" }

// exit ends the process at once, with no clean-up.
//
//py:def _exit(status)
func exit(t *object.Thread, status oscall.Int) error {
	iomod.FlushFiles(t)
	t.Interp.Host.Exit(int(status))
	return t.Halt(Exit(status))
}

// abort ends the process with the signal SIGABRT.
//
//py:def abort()
func abort(t *object.Thread) error {
	const sigabrt = 6
	iomod.FlushFiles(t)
	if t.Interp.Host.ResetSignal(sigabrt) == nil {
		if t.Interp.Host.Kill(getpid(t), sigabrt) == nil { // where it is refused, the status tells
			_ = t.Interp.Host.Sleep(nil, time.Second) // another goroutine takes the signal
		}
	}
	return exit(t, 128+sigabrt)
}

// system runs a command in the shell, and returns its wait status.
//
//py:def system(command)
func system(t *object.Thread, command oscall.Name) (int, error) {
	iomod.FlushFiles(t)
	pid, err := t.Interp.Host.Spawn(&host.Command{
		Paths: []string{"/bin/sh"}, Args: []string{"sh", "-c", string(command)}, Streams: [3]int{-1, -1, -1},
	})
	if err != nil {
		return 0, oscall.Error(t, err)
	}
	_, status, _, err := waitFor(t, pid, 0)
	return status, err
}

// execv replaces this process with another program.
//
//py:def execv(path, argv, /)
func execv(t *object.Thread, path, argv object.Value) error {
	return replaceProcess(t, "execv", path, argv, t.Interp.Host.Environ())
}

// execve is execv with a mapping for the environment.
//
//py:def execve(path, argv, env)
func execve(t *object.Thread, path, argv, env object.Value) error {
	entries, err := environmentOf(t, env)
	if err != nil {
		return err
	}
	return replaceProcess(t, "execve", path, argv, entries)
}

// environmentOf turns a mapping into entries of the form "name=value".
func environmentOf(t *object.Thread, env object.Value) ([]string, error) {
	keys, err := t.CallMethod(env, t.Intern("keys"))
	if err != nil {
		return nil, err
	}
	entries := []string{}
	err = t.Iterate(keys, func(key object.Value) error {
		var name, text oscall.Name
		item, err := t.GetItem(env, key)
		if err == nil {
			err = cmp.Or(name.FromPython(t, key), text.FromPython(t, item))
		}
		if err == nil && (name == "" || strings.Contains(string(name[1:]), "=")) {
			err = t.Raise(object.ValueError, "illegal environment variable name")
		}
		entries = append(entries, string(name+"="+text))
		return err
	})
	return entries, err
}

func replaceProcess(t *object.Thread, function string, path, argv object.Value, env []string) error {
	if kind := argv.Shape().Kind; kind != object.KindList && kind != object.KindTuple {
		return t.Raise(object.TypeError, "%s() arg 2 must be a tuple or list", function)
	}
	args, err := oscall.Names(t, argv)
	switch {
	case err != nil:
		return err
	case len(args) == 0:
		return t.Raise(object.ValueError, "%s() arg 2 must not be empty", function)
	case args[0] == "":
		return t.Raise(object.ValueError, "%s() arg 2 first element cannot be empty", function)
	}
	return pathParam{function: function}.apply(t, path, func(p pathArg) error { return t.Interp.Host.Exec(p.Name, args, env) })
}

var timesResult = &object.StructSeq{
	Name: "posix.times_result", Doc: "The time that a process has used, in seconds.", InSequence: 5,
	Fields: []string{"user", "system", "children_user", "children_system", "elapsed"},
}

// times returns the time that this process and its children have used.
//
//py:def times()
func times(t *object.Thread) (object.Value, error) {
	own, ownErr := t.Interp.Host.Usage(host.UsageSelf)
	children, err := t.Interp.Host.Usage(host.UsageChildren)
	return timesResult.New(t, object.Float(own.User.Seconds()), object.Float(own.System.Seconds()),
		object.Float(children.User.Seconds()), object.Float(children.System.Seconds()),
		object.Float(t.Interp.Host.Elapsed(host.Monotonic).Seconds())), oscall.Error(t, cmp.Or(ownErr, err))
}
