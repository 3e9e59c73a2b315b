// Package typing is the module _typing, which offers the classes of package typeparams.
package typing

import (
	"github.com/pitu/pitu/internal/object"
	"github.com/pitu/pitu/internal/typeparams"
)

// fill holds the classes behind type parameters and type statements.
//
//py:module Module _typing
func fill(t *object.Thread, m *object.Module) error {
	m.AddTypes(t, typeparams.TypeVarType, typeparams.TypeVarTupleType, typeparams.ParamSpecType,
		typeparams.ParamSpecArgsType, typeparams.ParamSpecKwargsType, typeparams.TypeAliasType, typeparams.Generic(t))
	m.Set(t, "NoDefault", typeparams.NoDefault(t))
	return nil
}

// identity returns its argument.
//
//py:def _idfunc(x, /)
func identity(x object.Value) object.Value { return x }
