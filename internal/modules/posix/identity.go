package posix

// Linux's calls on the user and group ids of this process.

import (
	"encoding/binary"

	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

func threeIDs(t *object.Thread, name string) (*object.Tuple, error) {
	ids := make([]byte, 12)
	err := oscall.Do(t, name, ids, ids[4:], ids[8:])
	id := func(i int) object.Value { return object.Int(binary.NativeEndian.Uint32(ids[4*i:])) }
	return t.NewTuple(id(0), id(1), id(2)), err
}

// userIDs returns the real, effective and saved user ids.
//
//py:def getresuid()
func userIDs(t *object.Thread) (*object.Tuple, error) { return threeIDs(t, "getresuid") }

// groupIDs returns the real, effective and saved group ids.
//
//py:def getresgid()
func groupIDs(t *object.Thread) (*object.Tuple, error) { return threeIDs(t, "getresgid") }

func setIdentity(t *object.Thread, name string, ids ...oscall.ID) error {
	plain := make([]int, len(ids))
	for i, id := range ids {
		plain[i] = int(id)
	}
	return oscall.Error(t, oscall.Kernel(t).SetIdentity(name, plain...))
}

// setuid sets the user id.
//
//py:def setuid(uid, /)
func setuid(t *object.Thread, id oscall.ID) error { return setIdentity(t, "setuid", id) }

// seteuid sets the effective user id.
//
//py:def seteuid(euid, /)
func seteuid(t *object.Thread, id oscall.ID) error { return setresuid(t, -1, id, -1) }

// setreuid sets the real and effective user ids.
//
//py:def setreuid(ruid, euid, /)
func setreuid(t *object.Thread, actual, effective oscall.ID) error {
	return setIdentity(t, "setreuid", actual, effective)
}

// setresuid sets the real, effective and saved user ids.
//
//py:def setresuid(ruid, euid, suid, /)
func setresuid(t *object.Thread, actual, effective, saved oscall.ID) error {
	return setIdentity(t, "setresuid", actual, effective, saved)
}

// setgid sets the group id.
//
//py:def setgid(gid, /)
func setgid(t *object.Thread, id oscall.ID) error { return setIdentity(t, "setgid", id) }

// setegid sets the effective group id.
//
//py:def setegid(egid, /)
func setegid(t *object.Thread, id oscall.ID) error { return setresgid(t, -1, id, -1) }

// setregid sets the real and effective group ids.
//
//py:def setregid(rgid, egid, /)
func setregid(t *object.Thread, actual, effective oscall.ID) error {
	return setIdentity(t, "setregid", actual, effective)
}

// setresgid sets the real, effective and saved group ids.
//
//py:def setresgid(rgid, egid, sgid, /)
func setresgid(t *object.Thread, actual, effective, saved oscall.ID) error {
	return setIdentity(t, "setresgid", actual, effective, saved)
}

// setgroups sets the supplementary groups.
//
//py:def setgroups(groups, /)
func setgroups(t *object.Thread, groups object.Value) error {
	items, err := t.Collect(groups)
	ids := make([]oscall.ID, len(items))
	for i := 0; i < len(items) && err == nil; i++ {
		err = ids[i].FromPython(t, items[i])
	}
	if err != nil {
		return err
	}
	return setIdentity(t, "setgroups", ids...)
}
