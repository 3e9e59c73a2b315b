package posix

import (
	"cmp"
	"strings"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/iomod"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// The kinds of file action.
const (
	spawnOpen = iota
	spawnClose
	spawnDup
)

// spawnFromPath is posix_spawn for a program that is looked for on PATH.
//
//py:def posix_spawnp(path, argv, env, /, *, file_actions=None, setpgroup=?, resetids=False, setsid=False, setsigmask=?, setsigdef=?, scheduler=None)
func spawnFromPath(t *object.Thread, path oscall.Name, argv, env, actions, group object.Value, resetIDs, newSession bool, blocked, restored, scheduler object.Value) (int, error) {
	if strings.Contains(string(path), "/") {
		return spawn(t, path, argv, env, actions, group, resetIDs, newSession, blocked, restored, scheduler)
	}
	folders := "/bin:/usr/bin"
	for _, entry := range t.Interp.Host.Environ() {
		if value, ok := strings.CutPrefix(entry, "PATH="); ok {
			folders = value
		}
	}
	for folder := range strings.SplitSeq(folders, ":") {
		program := cmp.Or(folder, ".") + "/" + string(path)
		if stat, err := t.Interp.Host.Stat(host.Named(program)); err == nil && stat.Mode&host.TypeMask == host.TypeRegular && stat.Mode&0o111 != 0 {
			return spawn(t, oscall.Name(program), argv, env, actions, group, resetIDs, newSession, blocked, restored, scheduler)
		}
	}
	return 0, oscall.Error(t, host.ENOENT, t.DecodeFS(string(path)).Value())
}

// spawn starts a program, and returns its process id.
//
//py:def posix_spawn(path, argv, env, /, *, file_actions=None, setpgroup=?, resetids=False, setsid=False, setsigmask=?, setsigdef=?, scheduler=None)
func spawn(t *object.Thread, path oscall.Name, argv, env, actions, group object.Value, resetIDs, newSession bool, blocked, restored, scheduler object.Value) (int, error) {
	cmd := &host.Command{Paths: []string{string(path)}, Streams: [3]int{-1, -1, -1}, NewSession: newSession, Moved: map[int]int{}}
	if !argv.IsExactList() && !argv.IsExactTuple() {
		return 0, t.Raise(object.TypeError, "posix_spawn: argv must be a tuple or list")
	}
	var err error
	cmd.Args, err = oscall.Names(t, argv)
	if err == nil && len(cmd.Args) == 0 {
		err = t.Raise(object.ValueError, "posix_spawn: argv must not be empty")
	}
	if err == nil && !env.IsNone() {
		cmd.Env, err = environmentOf(t, env)
	}
	if err == nil && !group.IsNil() {
		cmd.Group = new(int)
		*cmd.Group, err = t.ToInt(group)
	}
	if id := t.Interp.Host.Identity(); resetIDs && (id.UID != id.EUID || id.GID != id.EGID) {
		cmd.UID, cmd.GID = &id.UID, &id.GID
	}
	// Go's runtime sets the child's signals and runs nothing of ours before the program.
	for _, signals := range [...]object.Value{blocked, restored} {
		if err == nil && !signals.IsNil() {
			err = t.Iterate(signals, func(v object.Value) error {
				_, err := t.ToInt(v)
				return cmp.Or(err, t.Raise(object.NotImplementedError, "posix_spawn: setsigmask and setsigdef are not supported"))
			})
		}
	}
	if err == nil && !scheduler.IsNone() {
		err = t.Raise(object.NotImplementedError, "The scheduler option is not supported in this system.")
	}
	var opened []int
	defer func() {
		for _, fd := range opened {
			_ = t.Interp.Host.Close(fd) // the child has its own
		}
	}()
	if err == nil && !actions.IsNone() {
		err = t.Iterate(actions, func(action object.Value) error { return addFileAction(t, cmd, action, &opened) })
	}
	if err != nil {
		return 0, err
	}
	iomod.FlushFiles(t)
	pid, err := t.Interp.Host.Spawn(cmd)
	return pid, oscall.Error(t, err, t.DecodeFS(string(path)).Value())
}

// addFileAction works out here what an action would do to the child's descriptors.
func addFileAction(t *object.Thread, cmd *host.Command, action object.Value, opened *[]int) error {
	parts, ok := object.AsTuple(action)
	if !ok || len(parts.Items) == 0 {
		return t.Raise(object.TypeError, "Each file_actions element must be a non-empty tuple")
	}
	kind, err := t.ToInt(parts.Items[0])
	if err != nil {
		return err
	}
	if uint(kind) > spawnDup {
		return t.Raise(object.TypeError, "Unknown file_actions identifier")
	}
	if want := [...]int{spawnOpen: 5, spawnClose: 2, spawnDup: 3}[kind]; len(parts.Items) != want {
		return t.Raise(object.TypeError, "A file action of that kind must have %d elements", want)
	}
	var numbers [5]oscall.Int
	for i, v := range parts.Items {
		if i != 2 || kind != spawnOpen {
			err = cmp.Or(err, numbers[i].FromPython(t, v))
		}
	}
	fd, other := int(numbers[1]), int(numbers[2])
	switch {
	case err != nil:
	case uint(fd) >= maxSpawnFD || uint(other) >= maxSpawnFD:
		err = oscall.Error(t, host.EBADF)
	case kind == spawnClose:
		cmd.Moved[fd] = -1
	case kind == spawnDup:
		if source, moved := cmd.Moved[fd]; moved {
			fd = source
		}
		cmd.Moved[other] = fd
	default:
		if other, err = open(t, parts.Items[2], int(numbers[3]), int(numbers[4]), dirFD{}); err == nil {
			cmd.Moved[fd], *opened = other, append(*opened, other)
		}
	}
	return err
}

// maxSpawnFD is Linux's usual bound on descriptors. The child's table is as long as the highest.
const maxSpawnFD = 1 << 20
