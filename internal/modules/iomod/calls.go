package iomod

import (
	"github.com/pitu/pitu/internal/host"
	"github.com/pitu/pitu/internal/object"
)

// This file has the ways in which a stream calls on another, which may be any object.

// chain returns the later error, with the earlier as its context. A stop beats both.
func chain(earlier, later error) error {
	first, ok := earlier.(*object.Exception)
	if later == nil || earlier != nil && !ok {
		return earlier
	}
	if second, ok := later.(*object.Exception); ok {
		second.SetContext(first)
	}
	return later
}

// do calls a method for its effect.
func do(t *object.Thread, v object.Value, name *object.Str, args ...object.Value) error {
	_, err := t.CallMethod(v, name, args...)
	return err
}

// ask calls a method for a yes or a no.
func ask(t *object.Thread, v object.Value, name *object.Str) (bool, error) {
	answer, err := t.CallMethod(v, name)
	if err != nil {
		return false, err
	}
	return t.Truth(answer)
}

// persist calls a method, again for as long as a signal interrupts it.
func persist(t *object.Thread, v object.Value, name *object.Str, args ...object.Value) (object.Value, error) {
	for {
		result, err := t.CallMethod(v, name, args...)
		if err == nil || !object.Matches(err, object.InterruptedError) {
			return result, err
		}
		if errno, _ := t.FindAttr(err.(*object.Exception).Value(), t.Intern("errno")); errno != object.Int(host.EINTR) {
			return result, err
		}
		if err := t.Poll(); err != nil {
			return object.Value{}, err
		}
	}
}

func isClosed(t *object.Thread, v object.Value) (bool, error) {
	closed, err := t.GetAttr(v, nameClosed)
	if err != nil {
		return false, err
	}
	return t.Truth(closed)
}
