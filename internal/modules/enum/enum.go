// Package enum is the module _enum: the properties name and value of an enumeration's members.
package enum

import "github.com/pitu/pitu/internal/object"

// The native half of enum.
//
//py:module Module _enum

var nameName, nameValue = object.Name("_name_"), object.Name("_value_")

func stored(t *object.Thread, member, class object.Value, name *object.Str) (object.Value, error) {
	if member.IsNone() {
		return object.Value{}, t.Raise(object.AttributeError, "%s has no attribute '%s'", t.SafeRepr(class), name.String()[1:name.Len()-1])
	}
	return t.GetAttr(member, name)
}

// getName is the __get__ of Enum.name.
//
//py:def get_name(self, instance, owner, /)
func getName(t *object.Thread, _, member, class object.Value) (object.Value, error) {
	return stored(t, member, class, nameName)
}

// getValue is the __get__ of Enum.value.
//
//py:def get_value(self, instance, owner, /)
func getValue(t *object.Thread, _, member, class object.Value) (object.Value, error) {
	return stored(t, member, class, nameValue)
}
