package sysconfig

import (
	"path"
	"strconv"

	"github.com/pitu/pitu/internal/object"
)

// The variables that the module sysconfig expects a build to leave behind.
//
//py:module LinuxData _sysconfigdata__linux_
func fillLinux(t *object.Thread, m *object.Module) error { return fillData(t, m) }

// The variables that the module sysconfig expects a build to leave behind.
//
//py:module DarwinData _sysconfigdata__darwin_
func fillDarwin(t *object.Thread, m *object.Module) error { return fillData(t, m) }

// fillData leaves out what describes a C compiler, since pitu loads no extension modules.
func fillData(t *object.Thread, m *object.Module) error {
	setting := func(name string) string {
		if s, ok := object.AsStr(t.Sys().GetStr(t.Intern(name)).OrNone()); ok {
			return s.String()
		}
		return ""
	}
	vars, prefix := configVars(t), setting("base_prefix")
	for _, pair := range [...][2]string{
		{"ABIFLAGS", ""},
		{"BINDIR", path.Dir(setting("executable"))},
		{"EXE", ""},
		{"EXT_SUFFIX", ".pitu-313.so"},
		{"INCLUDEPY", path.Join(prefix, "include/python3.13")},
		{"LDVERSION", "3.13"},
		{"LIBDEST", path.Join(prefix, "lib/python3.13")},
		{"LIBDIR", path.Join(prefix, "lib")},
		{"MACHDEP", setting("platform")},
		{"PYTHONFRAMEWORK", ""},
		{"SOABI", "pitu-313"},
		{"TZPATH", "/usr/share/zoneinfo:/usr/lib/zoneinfo:/usr/share/lib/zoneinfo:/etc/zoneinfo"},
		{"VERSION", "3.13"},
	} {
		vars.SetStr(t, t.Intern(pair[0]), t.NewStr(pair[1]).Value())
	}
	vars.SetStr(t, t.Intern("Py_DEBUG"), object.Int(0))
	vars.SetStr(t, t.Intern("Py_ENABLE_SHARED"), object.Int(0))
	vars.SetStr(t, t.Intern("SIZEOF_VOID_P"), object.Int(strconv.IntSize/8))
	m.Set(t, "build_time_vars", vars.Value())
	return nil
}
