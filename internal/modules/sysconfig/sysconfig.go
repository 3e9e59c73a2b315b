// Package sysconfig is the module _sysconfig.
package sysconfig

import "github.com/pitu/pitu/internal/object"

// The native half of the module sysconfig.
//
//py:module Module _sysconfig

// configVars returns the build variables that the interpreter itself knows.
//
//py:def config_vars()
func configVars(t *object.Thread) *object.Dict {
	vars := t.NewDict()
	vars.SetStr(t, t.Intern("Py_GIL_DISABLED"), object.Int(0))
	return vars
}
