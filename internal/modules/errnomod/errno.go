// Package errnomod is the module errno: the names of the system's error numbers.
package errnomod

import (
	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/object"
)

// initModule names the error numbers of the system. errorcode maps each to its name.
//
//py:module Module errno
func initModule(t *object.Thread, m *object.Module) error {
	names := t.NewDict()
	for e := range host.MaxErrno + 1 {
		if name := e.Name(); name != "" {
			m.Set(t, name, object.Int(e))
			if err := names.Set(t, object.Int(e), t.Intern(name).Value()); err != nil {
				return err
			}
		}
	}
	m.Set(t, "EWOULDBLOCK", object.Int(host.EAGAIN))
	m.Set(t, "EDEADLOCK", object.Int(host.EDEADLK))
	m.Set(t, "EOPNOTSUPP", object.Int(host.ENOTSUP))
	m.Set(t, "errorcode", names.Value())
	return nil
}
