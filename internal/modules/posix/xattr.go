package posix

// Linux's extended attributes of files.

import (
	"strings"

	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/modules/oscall"
	"github.com/pitu/pitu/internal/object"
)

// attributeCall makes the variant of a call on extended attributes that suits a path.
func attributeCall(t *object.Thread, name string, path object.Value, follow bool, args ...any) (n int, err error) {
	err = pathParam{function: name, orFD: true, orNone: name == "listxattr", noFollow: !follow}.apply(t, path, func(p pathArg) (err error) {
		var file any = p.Name
		if p.Kind == host.ByFD {
			name, file = "f"+name, p.FD
		} else if !follow {
			name = "l" + name
		}
		n, err = oscall.Kernel(t).Call(name, append([]any{file}, args...)...)
		return err
	})
	return n, err
}

const maxAttribute = 64 << 10

// getAttribute returns an extended attribute of a file.
//
//py:def getxattr(path, attribute, *, follow_symlinks=True)
func getAttribute(t *object.Thread, path object.Value, name oscall.Name, follow bool) (*object.Bytes, error) {
	room := make([]byte, maxAttribute)
	n, err := attributeCall(t, "getxattr", path, follow, string(name), room, len(room))
	return t.CopyBytes(room[:n]), err
}

// setAttribute sets an extended attribute of a file.
//
//py:def setxattr(path, attribute, value, flags=0, *, follow_symlinks=True)
func setAttribute(t *object.Thread, path object.Value, name oscall.Name, value []byte, flags int, follow bool) error {
	_, err := attributeCall(t, "setxattr", path, follow, string(name), value, len(value), flags)
	return err
}

// removeAttribute removes an extended attribute of a file.
//
//py:def removexattr(path, attribute, *, follow_symlinks=True)
func removeAttribute(t *object.Thread, path object.Value, name oscall.Name, follow bool) error {
	_, err := attributeCall(t, "removexattr", path, follow, string(name))
	return err
}

// listAttributes returns the names of a file's extended attributes.
//
//py:def listxattr(path=None, *, follow_symlinks=True)
func listAttributes(t *object.Thread, path object.Value, follow bool) (*object.List, error) {
	size, err := attributeCall(t, "listxattr", path, follow, 0, 0)
	var names []object.Value
	if size > 0 {
		room := make([]byte, maxAttribute)
		size, err = attributeCall(t, "listxattr", path, follow, room, len(room))
		for name := range strings.FieldsFuncSeq(string(room[:size]), func(r rune) bool { return r == 0 }) {
			names = append(names, t.DecodeFS(name).Value())
		}
	}
	return t.ListOf(names), err
}
