// Package sysconfig is the module _sysconfig, and the build variables that sysconfig imports.
package sysconfig

import "github.com/pitu/pitu/internal/object"

// The native half of the module sysconfig.
//
//py:module Module _sysconfig

// configVars returns the build variables that the interpreter itself knows.
//
//py:def _sysconfig.config_vars()
func configVars(t *object.Thread) *object.Dict {
	vars := t.NewDict()
	vars.SetStr(t, t.Intern("Py_GIL_DISABLED"), object.Int(0))
	return vars
}
